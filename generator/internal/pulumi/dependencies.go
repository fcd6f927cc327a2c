package pulumi

import (
	"cmp"
	"slices"

	"golang.org/x/mod/semver"

	"github.com/schemagen/schemagen/model"
)

// Dependency is another package, whose SDK a generated SDK requires.
type Dependency struct {
	// Package is the bound schema. If the schema declares the dependency and none was supplied, it has only a name.
	Package *Package
	// MinimumVersion is the highest version that the schema names. It is empty when there is none.
	MinimumVersion string
	// IsReferenced indicates that a type refers to the package, and HasResourceReference that one refers to a resource of it.
	IsReferenced, HasResourceReference bool
}

// Import is a member of another package.
type Import struct {
	Dependency *Dependency
	// Type is the object, enum or resource, as the dependency binds it.
	Type *Type
}

// Resolve returns the type in the other package that t refers to, or else t.
func (t *Type) Resolve() *Type {
	if t.Import != nil {
		return t.Import.Type
	}
	return t
}

// importKey identifies a reference. A type and a resource can share a token.
type importKey struct {
	ref   model.PackageRef
	kind  model.Kind
	token string
}

// bindDependencies binds the supplied schemas that the package needs, and resolves each reference to them.
func (p *Package) bindDependencies() (map[importKey]*Import, error) {
	bySchema, byRef := map[*model.Package]*Dependency{}, map[model.PackageRef]*Dependency{}
	for _, declared := range p.Model.ListDependencies() {
		schema := cmp.Or(p.Model.FindDependencySchema(declared.PackageRef),
			&model.Package{Name: declared.Name, ProviderName: declared.Name, Version: declared.Version, Host: model.PulumiHost})
		if bySchema[schema] == nil {
			bound, err := Bind(schema)
			if err != nil {
				return nil, err
			}
			bySchema[schema] = &Dependency{Package: bound}
			p.Dependencies = append(p.Dependencies, bySchema[schema])
		}
		dependency := bySchema[schema]
		if byRef[declared.PackageRef] = dependency; semver.Compare("v"+declared.Version, "v"+dependency.MinimumVersion) > 0 {
			dependency.MinimumVersion = declared.Version
		}
	}
	slices.SortStableFunc(p.Dependencies, func(a, b *Dependency) int {
		return cmp.Or(cmp.Compare(a.Package.Name, b.Package.Name), semver.Compare("v"+a.MinimumVersion, "v"+b.MinimumVersion))
	})
	imports := map[importKey]*Import{}
	for _, reference := range p.Model.ListExternalReferences() {
		dependency := byRef[*reference.Package]
		if member := dependency.Package.findMember(reference); member != nil && p.Model.FindDependencySchema(*reference.Package) != nil {
			imports[importKey{*reference.Package, reference.Kind, reference.Token}] = &Import{dependency, member}
			dependency.IsReferenced = true
			dependency.HasResourceReference = dependency.HasResourceReference || member.Resource != nil
			p.addImportedObjects(member)
		}
	}
	return imports, nil
}

// findMember returns nil for a member that the package lacks, or that is an overlay.
func (p *Package) findMember(reference *model.Type) *Type {
	if reference.Kind == model.ResourceRef {
		if reference.Token == p.Provider.Token {
			return &Type{Kind: model.ResourceRef, Resource: p.Provider}
		}
		if r, found := findByToken(p.Resources, reference.Token); found {
			return &Type{Kind: model.ResourceRef, Resource: r}
		}
		return nil
	}
	if o, found := findByToken(p.Objects, reference.Token); found {
		return &Type{Kind: model.Object, Object: o}
	}
	if e, found := findByToken(p.Enums, reference.Token); found {
		return &Type{Kind: model.Enum, Enum: e}
	}
	return nil
}

func findByToken[T symbolHolder](members []T, token string) (member T, found bool) {
	i, found := slices.BinarySearchFunc(members, token, func(m T, token string) int { return cmp.Compare(m.Head().Token, token) })
	if found {
		member = members[i]
	}
	return member, found
}

// addImportedObjects records the objects that a type of another package contains.
func (p *Package) addImportedObjects(t *Type) {
	if t.Object == nil || p.isImported[t.Object] {
		return
	}
	if p.isImported == nil {
		p.isImported = map[*Object]bool{}
	}
	p.isImported[t.Object], p.importedObjects = true, append(p.importedObjects, t.Object)
	for _, property := range t.Object.Properties {
		property.Type.VisitLeaves(p.addImportedObjects)
	}
}

// BindEachDependency binds the dependencies of p in one language.
func BindEachDependency[Names any](p *Package, bind func(*Package) (Names, error)) (map[*Dependency]Names, error) {
	bound := make(map[*Dependency]Names, len(p.Dependencies))
	for _, dependency := range p.Dependencies {
		names, err := bind(dependency.Package)
		if err != nil {
			return nil, err
		}
		bound[dependency] = names
	}
	return bound, nil
}
