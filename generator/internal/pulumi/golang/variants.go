package golang

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

// findVariants resolves which pointer, array and map variants each type has: those that the schema uses.
func (g *Go) findVariants(decls []*GoDecl) {
	for _, d := range decls {
		if d.Resource != nil && !d.Resource.IsProvider && g.Settings.GenerateResourceContainerTypes {
			d.addCollection("Array")
			d.addCollection("Map")
		}
		g.visitUses(d, g.requireVariant)
		// Pulumi's generator reads a function's one value out of a map, and declares that map.
		if f := d.Function; f != nil && f.Returns != nil && f.Returns.Object == nil {
			g.requireVariant(&pulumi.Type{Kind: model.Map, Elem: f.Returns}, false)
		}
	}
	for _, p := range g.pkg.Config {
		g.requireVariant(p.Type, false)
	}
}

func (g *Go) requireVariant(t *pulumi.Type, optional bool) {
	inner := t.Innermost()
	// A union is untyped in Go, and programs build its members.
	for _, member := range inner.Members {
		g.requireVariant(member, optional && inner == t)
	}
	switch d := g.findDecl(inner); {
	case d == nil:
	case inner != t:
		for ; t != inner; t = t.Elem {
			d.addCollection(formatGoCollections(t))
		}
	case optional && d.Object != nil && !d.HasPointer:
		// The accessors of a pointer give pointers.
		d.HasPointer = true
		for _, p := range d.Object.Properties {
			g.requireVariant(p.Type, true)
		}
	}
}

func (d *GoDecl) addCollection(suffix string) {
	if i, found := slices.BinarySearch(d.Collections, suffix); !found {
		d.Collections = slices.Insert(d.Collections, i, suffix)
	}
}

// ContainsDefaults reports whether a property is an object whose defaults the SDK fills in.
func (g *Go) ContainsDefaults(p *pulumi.Property) bool {
	return g.hasDefaults[p.Type.Resolve().Object] && (p.Type.Import != nil || g.findDecl(p.Type) != nil)
}
