package golang

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

// breakStructCycles makes optional each required property by which a struct would contain itself.
func (g *Go) breakStructCycles(decls []*GoDecl) {
	eachMember := func(d *GoDecl, visit func(*pulumi.Property, *GoDecl)) {
		if d.Object == nil {
			return
		}
		for _, p := range d.Object.Properties {
			if p.Required && p.Type.Object != nil && g.findDecl(p.Type) != nil {
				visit(p, g.findDecl(p.Type))
			}
		}
	}
	// Few objects have such a property, and only those can be on a cycle.
	var parents []*GoDecl
	for _, d := range decls {
		eachMember(d, func(*pulumi.Property, *GoDecl) { parents = append(parents, d) })
	}
	parents = slices.Compact(parents)
	cycle := pulumi.FindStrongComponents(parents, func(d *GoDecl, follow func(*GoDecl)) {
		eachMember(d, func(_ *pulumi.Property, member *GoDecl) { follow(member) })
	})
	g.isOnCycle = map[*pulumi.Property]bool{}
	for _, d := range parents {
		eachMember(d, func(p *pulumi.Property, member *GoDecl) {
			if cycle[d] == cycle[member] {
				g.isOnCycle[p] = true
			}
		})
	}
}

// VisitReferences visits the declarations that d names in Go.
func (g *Go) VisitReferences(d *GoDecl, visit func(*GoDecl)) {
	g.visitUses(d, func(t *pulumi.Type, _ bool) {
		if named := g.findDecl(t.Innermost()); named != nil {
			visit(named)
		}
	})
}

// breakImportCycles lets packages that would import one another compile. Among them, a package imports
// only those that sort before it, and inlines the declarations that it needs from the others, under their names.
func (g *Go) breakImportCycles(decls []*GoDecl) {
	imports := map[*GoPackage][]*GoPackage{}
	for _, d := range decls {
		g.VisitReferences(d, func(named *GoDecl) {
			if named.Package != d.Package && !slices.Contains(imports[d.Package], named.Package) {
				imports[d.Package] = append(imports[d.Package], named.Package)
			}
		})
	}
	cycle := pulumi.FindStrongComponents(g.Packages, func(p *GoPackage, follow func(*GoPackage)) {
		for _, imported := range imports[p] {
			follow(imported)
		}
	})
	var moved []string
	held := map[*GoPackage][]*GoDecl{}
	for _, d := range decls {
		if imports[d.Package] != nil {
			held[d.Package] = append(held[d.Package], d)
		}
	}
	for _, p := range g.Packages {
		if !slices.ContainsFunc(imports[p], func(imported *GoPackage) bool { return cycle[imported] == cycle[p] }) {
			continue
		}
		queue := slices.DeleteFunc(held[p], func(d *GoDecl) bool { return d.Package != p })
		for i := 0; i < len(queue); i++ {
			g.VisitReferences(queue[i], func(named *GoDecl) {
				if from := named.Package; cycle[from] == cycle[p] && from.Dir > p.Dir {
					named.Package, named.Name = p, toGoTitleCase(from.Alias)+named.Name
					queue, moved = append(queue, named), append(moved, named.Symbol.Token+" to package "+p.Name)
				}
			})
		}
	}
	if len(moved) > 0 {
		const shown = 3
		g.Notes = append(g.Notes, model.Notef("Go forbids import cycles, so pulumi-go moves %d of the types, such as %s",
			len(moved), strings.Join(moved[:min(len(moved), shown)], ", ")))
	}
}
