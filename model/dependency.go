package model

import (
	"cmp"
	"slices"
	"strings"
)

// PackageRef names a release of another Pulumi package.
type PackageRef struct {
	Name string
	// Version has no leading "v". Only a declared [Dependency] can lack one.
	Version string
}

// String returns the name and the version, as in "aws 7.0.0".
func (r PackageRef) String() string { return strings.TrimSpace(r.Name + " " + r.Version) }

// MajorVersion returns the first number of the version, or "".
func (r PackageRef) MajorVersion() string {
	major, _, _ := strings.Cut(r.Version, ".")
	return major
}

func comparePackageRefs(a, b PackageRef) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Version, b.Version))
}

// Dependency is a package that a Pulumi schema declares or refers to.
type Dependency struct {
	PackageRef
	DownloadURL string
	// Parameterization is set when another plugin serves the package.
	Parameterization *Parameterization
}

// ListExternalReferences returns one type for each member of another package
// that the schema refers to, sorted by package and token. It walks the whole schema.
func (p *Package) ListExternalReferences() []*Type {
	if p.Pulumi == nil {
		return nil
	}
	var collector referenceCollector
	collector.visitShape(p.Pulumi.Config)
	for _, t := range p.Types {
		collector.visitShape(t.Shape)
	}
	for _, owner := range p.Owners {
		collector.visitShape(owner.Body)
		if owner.Pulumi != nil {
			collector.visitType(owner.Pulumi.Returns)
		}
	}
	compare := func(a, b *Type) int {
		return cmp.Or(comparePackageRefs(*a.Package, *b.Package), strings.Compare(a.Token, b.Token), cmp.Compare(a.Kind, b.Kind))
	}
	slices.SortStableFunc(collector, compare)
	return slices.CompactFunc(collector, func(a, b *Type) bool { return compare(a, b) == 0 })
}

type referenceCollector []*Type

func (c *referenceCollector) visitShape(shape *Shape) {
	if shape == nil {
		return
	}
	for _, f := range shape.Fields {
		c.visitType(f.Type)
		if f.Pulumi == nil {
			continue
		}
		for _, variant := range f.Pulumi.Views {
			if variant.Field != nil {
				c.visitType(variant.Field.Type)
			}
		}
	}
}

func (c *referenceCollector) visitType(t *Type) {
	if t == nil {
		return
	}
	if t.Package != nil {
		*c = append(*c, t)
	}
	c.visitType(t.Elem)
	for _, member := range t.Members {
		c.visitType(member)
	}
}

// ListDependencies returns each release that the schema declares or refers to, sorted. It walks the whole schema.
func (p *Package) ListDependencies() []Dependency {
	if p.Pulumi == nil {
		return nil
	}
	dependencies := slices.Clone(p.Pulumi.Dependencies)
	for _, t := range p.ListExternalReferences() {
		dependencies = append(dependencies, Dependency{PackageRef: *t.Package})
	}
	slices.SortStableFunc(dependencies, func(a, b Dependency) int { return comparePackageRefs(a.PackageRef, b.PackageRef) })
	return slices.CompactFunc(dependencies, func(a, b Dependency) bool { return a.PackageRef == b.PackageRef })
}

// FindDependencySchema returns the supplied schema of that release, or else the first
// that has its major version or no version. It returns nil when there is none.
func (p *Package) FindDependencySchema(ref PackageRef) *Package {
	var compatible *Package
	for _, schema := range p.DependencySchemas {
		switch supplied := (PackageRef{Name: schema.ProviderName, Version: schema.Version}); {
		case supplied == ref:
			return schema
		case supplied.Name == ref.Name && (supplied.Version == "" || supplied.MajorVersion() == ref.MajorVersion()):
			compatible = cmp.Or(compatible, schema)
		}
	}
	return compatible
}

// Declares reports whether p has the type, resource or provider that another package's reference names.
func (p *Package) Declares(reference *Type) bool {
	if reference.Kind == External {
		return p.FindType(reference.Token) != nil
	}
	return reference.Token == "pulumi:providers:"+p.ProviderName || p.Find(Resource, reference.Token) != nil
}
