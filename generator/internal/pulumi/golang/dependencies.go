package golang

import (
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// findImportedDecl returns the declaration that t names in the SDK of another package, or nil.
func (g *Go) findImportedDecl(t *pulumi.Type) *GoDecl {
	if t.Import == nil {
		return nil
	}
	return g.dependencies[t.Import.Dependency].findDecl(t.Import.Type)
}

// nameDependencyImports gives each package of a dependency an alias that is unique in this SDK.
func (g *Go) nameDependencyImports(aliases *casing.Set) {
	for _, dependency := range g.pkg.Dependencies {
		other := g.dependencies[dependency]
		for _, p := range other.Packages {
			preferred := p.Alias
			if configured := g.Settings.PackageImportAliases[p.ImportPath]; configured != "" {
				preferred = strings.ToLower(gosyntax.ToPackageName(configured))
			}
			if aliases.Has(preferred) || gosyntax.IsReserved(preferred) {
				preferred = other.Packages[0].Alias + preferred
			}
			p.Alias, p.isImported = aliases.ReserveUnique(preferred), true
			g.Imports[p.Alias] = p.ImportPath
		}
	}
}

// hasVariant reports whether the SDK that declares the type has a variant. Only that of a dependency can lack one.
func (t GoType) hasVariant(isPointer bool) bool {
	if !t.Decl.Package.isImported {
		return true
	}
	return (!isPointer || t.Decl.HasPointer) && (t.Collections == "" || slices.Contains(t.Decl.Collections, t.Collections))
}

// ListRequirements returns the modules of the dependencies that the SDK imports. It omits
// one whose path does not match its major version, for which go mod tidy picks a version.
func (g *Go) ListRequirements() (requirements []gomodule.Version) {
	for _, dependency := range g.pkg.Dependencies {
		required := gomodule.Version{Path: g.dependencies[dependency].Module, Version: gomodule.CanonicalVersion("v" + dependency.MinimumVersion)}
		if dependency.IsReferenced && gomodule.Check(required.Path, required.Version) == nil {
			requirements = append(requirements, required)
		}
	}
	gomodule.Sort(requirements)
	return requirements
}

// checkDependencies validates internalDependencies, and notes that go.sum lacks the checksums of other SDKs.
func (g *Go) checkDependencies() error {
	for _, importPath := range g.Settings.InternalDependencies {
		if err := gomodule.CheckImportPath(importPath); err != nil {
			return model.Errorf(g.pkg.Model.Pos, "invalid entry in language.go.internalDependencies: %v", err).WithFix("give the import path of a Go package")
		}
	}
	if len(g.Settings.InternalDependencies) > 0 || slices.ContainsFunc(g.pkg.Dependencies, func(d *pulumi.Dependency) bool { return d.IsReferenced }) {
		g.Notes = append(g.Notes, model.Notef("the Go SDK imports other packages' SDKs, whose checksums only their modules give").
			WithFix("run go mod tidy in its directory before you build it there"))
	}
	return nil
}
