package pulumi

import "slices"

// HasDefault reports whether the SDK fills the property in, from a value or from the environment.
func (p *Property) HasDefault() bool { return p.Default != "" || len(p.Environment) > 0 }

// ObjectsWithDefaults returns the objects that have a property with a
// default, or that hold such an object directly and not in a collection.
func (p *Package) ObjectsWithDefaults() map[*Object]bool { return p.Whole.getObjectsWithDefaults() }

func (p *Package) findObjectsWithDefaults() map[*Object]bool {
	return p.findContainers((*Property).HasDefault, func(t *Type, visit func(*Type)) { visit(t) })
}

// findContainers returns the objects that have a matching property, or that contain such an object in a type that walk visits.
func (p *Package) findContainers(matches func(*Property) bool, walk func(t *Type, visit func(*Type))) map[*Object]bool {
	var found []*Object
	objects := p.Whole.Objects
	if p.importedObjects != nil {
		objects = slices.Concat(objects, p.importedObjects)
	}
	for _, object := range objects {
		if slices.ContainsFunc(object.Properties, matches) {
			found = append(found, object)
		}
	}
	if found == nil {
		return nil
	}
	// The parents of an object form a linked list, which ends at index zero.
	type parentLink struct {
		parent *Object
		next   int
	}
	links, firstLink := make([]parentLink, 1, len(objects)+1), NewSymbolMap[int](p)
	var parent *Object
	addLink := func(t *Type) {
		if child := t.Resolve().Object; child != nil {
			links = append(links, parentLink{parent, firstLink.Get(&child.Symbol)})
			firstLink.Set(&child.Symbol, len(links)-1)
		}
	}
	for _, parent = range objects {
		for _, property := range parent.Properties {
			walk(property.Type, addLink)
		}
	}
	marked := map[*Object]bool{}
	for i := 0; i < len(found); i++ {
		if object := found[i]; !marked[object] {
			marked[object] = true
			for link := firstLink.Get(&object.Symbol); link != 0; link = links[link].next {
				found = append(found, links[link].parent)
			}
		}
	}
	return marked
}
