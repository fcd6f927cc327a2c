package pulumi

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Resource returns the binding of a resource or of the provider, or nil.
func (p *Package) Resource(owner *model.Owner) *Resource {
	if owner.Kind == model.Provider {
		return p.Provider
	}
	return p.resources[owner]
}

// Function returns the binding of a data source, provider function, Pulumi function or method, or nil.
func (p *Package) Function(owner *model.Owner) *Function { return p.functions[owner] }

// Property returns the binding of the field at a dotted path of source names, or nil when
// Pulumi has none. A field that is both an input and an output is returned as the input.
func (p *Package) Property(owner *model.Owner, path string) *Property {
	var views [][]*Property
	if r := p.Resource(owner); r != nil {
		views = [][]*Property{r.Inputs, r.Outputs, r.State}
	} else if f := p.Function(owner); f != nil {
		views = [][]*Property{f.Inputs, f.Outputs}
	}
	for _, view := range views {
		if found := p.findNestedProperty(view, path); found != nil {
			return found
		}
	}
	return nil
}

func (p *Package) findNestedProperty(properties []*Property, path string) *Property {
	name, rest, nested := strings.Cut(path, ".")
	found := p.FindFieldProperty(properties, name)
	if found == nil || !nested {
		return found
	}
	if object := found.Type.Innermost().Object; object != nil {
		return p.findNestedProperty(object.Properties, rest)
	}
	return nil
}

// FindFieldProperty returns the property of a view that represents the field of that source name, or nil.
func (p *Package) FindFieldProperty(view []*Property, name string) *Property {
	if len(view) <= minIndexedViewLength {
		return xslices.Find(view, func(property *Property) bool { return property.Field != nil && property.Field.Name == name })
	}
	return p.longViews.Get(&view[0], func() map[string]*Property { return indexByField(view) })[name]
}

// minIndexedViewLength is the length past which a view is indexed, since callers search it once for each of its fields.
const minIndexedViewLength = 64

func indexByField(view []*Property) map[string]*Property {
	byField := make(map[string]*Property, len(view))
	for _, property := range slices.Backward(view) {
		if property.Field != nil {
			byField[property.Field.Name] = property
		}
	}
	return byField
}

// Result returns the properties of a function's result, and whether that is an object at all.
func (f *Function) Result() (properties []*Property, isObject bool) {
	if f.Returns != nil && f.Returns.Object != nil {
		return f.Returns.Object.Properties, true
	}
	return f.Outputs, len(f.Outputs) > 0 || f.EmptyOutputs
}
