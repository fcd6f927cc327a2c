package pulumi

import (
	"strconv"
	"strings"
)

// resolveObjectNames gives each object a name of its own. Where several collide, the plugin's
// choice keeps it, and represents each of the others whose values are all assignable to it. The rest are numbered.
func resolveObjectNames(declared []*declaration) []*Object {
	byToken := make(map[string]*declaration, len(declared))
	for _, d := range declared {
		if existing := byToken[d.Token]; existing == nil || d.takesPrecedence(existing) {
			byToken[d.Token] = d
		}
	}
	var kept []*declaration
	numbers := map[string]int{}
	for _, d := range declared {
		switch parent := byToken[d.Token]; {
		case parent == d:
		case d.isSynthesized:
			head, original := d.Token[:strings.IndexByte(d.Token, '/')+1], d.Token
			for byToken[d.Token] != nil {
				numbers[original]++
				name := d.nameStem.pluginName + strconv.Itoa(numbers[original]+1)
				d.Token = head + name + ":" + name
			}
			d.hasDisplacedToken, byToken[d.Token] = true, d
		case !isSupertype(&parent.Object, &d.Object, map[[2]*Object]bool{}):
			d.hasDisplacedToken, d.IsDisplaced = true, true
		case parent.Module == d.Module && parent.Name == d.Name:
			d.reference.Object = &parent.Object
			continue
		}
		kept = append(kept, d)
	}
	return nameObjects(kept)
}

// takesPrecedence reports whether d, declared after its existing, takes a token from it.
// The plugin keeps the last declaration.
func (d *declaration) takesPrecedence(existing *declaration) bool {
	if d.isSynthesized != existing.isSynthesized {
		return existing.isSynthesized
	}
	return d.Owner != existing.Owner || d.Path > existing.Path
}

// nameObjects keeps the names in each module distinct. Pins choose first, then those that hold the plugin's token.
func nameObjects(declared []*declaration) []*Object {
	type key struct{ module, name string }
	taken, objects := make(map[key]int, len(declared)), make([]*Object, len(declared))
	var late []*declaration
	for rank := range 3 {
		for i, d := range declared {
			if objects[i] != nil || rank == 0 && !d.isPinned || rank == 1 && d.hasDisplacedToken {
				continue
			}
			if objects[i] = &d.Object; taken[key{d.Module, d.Name}] > 0 {
				late = append(late, d)
			} else {
				taken[key{d.Module, d.Name}] = 1
			}
		}
	}
	for _, d := range late {
		for original := (key{d.Module, d.Name}); taken[key{d.Module, d.Name}] > 0; {
			taken[original]++
			d.Name = original.name + strconv.Itoa(taken[original])
		}
		taken[key{d.Module, d.Name}] = 1
	}
	return objects
}

// isSupertype reports whether every value of narrow is one of wide too, under the same names.
// It records the pairs that it has seen, because folded types are reached by many paths.
func isSupertype(wide, narrow *Object, seen map[[2]*Object]bool) bool {
	if wide == narrow || seen[[2]*Object{wide, narrow}] {
		return true
	}
	seen[[2]*Object{wide, narrow}] = true
	rest := narrow.Properties
	for _, x := range wide.Properties {
		if len(rest) == 0 || rest[0].Name != x.Name {
			if x.Required {
				return false
			}
			continue
		}
		y := rest[0]
		if x.Required && !y.Required || y.Secret && !x.Secret || x.Field.Name != y.Field.Name || !isTypeSupertype(x.Type, y.Type, seen) {
			return false
		}
		rest = rest[1:]
	}
	return len(rest) == 0
}

func isTypeSupertype(wide, narrow *Type, seen map[[2]*Object]bool) bool {
	switch {
	case wide.Kind != narrow.Kind:
		return false
	case wide.Object != nil:
		return isSupertype(wide.Object, narrow.Object, seen)
	}
	return wide.Elem == nil || isTypeSupertype(wide.Elem, narrow.Elem, seen)
}
