// Package cdktf resolves the names and types of CDK for Terraform bindings, once for TypeScript,
// Python and Go. They equal those of the official generator, so that programs carry over.
package cdktf

import (
	"slices"
	"sync"

	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Runtime is the library that bindings build on. Its value is the library's name in every language.
type Runtime string

// The runtimes. CDKTN, which is CDK Terrain, adds ephemeral resources, functions and write-only attributes.
const (
	CDKTF Runtime = "cdktf"
	CDKTN Runtime = "cdktn"
)

// Package is the bindings of one provider. Nothing changes it after [Bind].
type Package struct {
	Model   *model.Package
	Runtime Runtime
	// Classes holds the resources, data sources, ephemeral resources and, last, the provider.
	Classes  []*Class
	Provider *Class
	// Functions is nil when there are none, or when the runtime cannot call them.
	Functions *Functions

	byOwner map[*model.Owner]*Class
	// getSubjectIndex builds the index on its first call.
	getSubjectIndex func() *subjectIndex
}

// Class is the construct of one owner, and the module that holds it.
type Class struct {
	Owner  *model.Owner
	Name   string
	Module Module
	// TerraformType is the type in a configuration; for the provider, its local name.
	TerraformType string
	// Config is the constructor's argument. Its members are also the members of the class.
	Config *Struct
	// Structs are the nested types, each after the types of its members unless it is recursive.
	Structs []*Struct

	// typeNamePrefix starts the name of every nested type.
	typeNamePrefix string
}

// Bind resolves every name. A name does not depend on the runtime.
func Bind(source *model.Package, runtime Runtime) (*Package, error) {
	if source.Host != model.TerraformHost {
		return nil, model.Errorf(source.Pos, "CDKTF bindings need a Terraform provider, and %s is a Pulumi package", source.Name).
			WithFix("choose a Pulumi target")
	}
	pkg := &Package{Model: source, Runtime: runtime, byOwner: map[*model.Owner]*Class{}}
	pkg.getSubjectIndex = sync.OnceValue(pkg.indexSubjects)
	var classes []*Class
	for _, owner := range source.Owners {
		if owner.Kind == model.Resource || owner.Kind == model.DataSource || owner.Kind == model.Ephemeral {
			classes = append(classes, &Class{Owner: owner, TerraformType: owner.Name})
		}
	}
	pkg.Provider = &Class{Owner: source.Provider(), TerraformType: source.ProviderName}
	classes = append(classes, pkg.Provider)

	_ = parallel.EachWith(len(classes), func(b *binder, i int) error {
		b.bindOwner(classes[i], runtime)
		return nil
	})
	if err := nameClasses(source.ProviderName, classes); err != nil {
		return nil, err
	}
	for _, class := range classes {
		if runtime == CDKTN || class.Owner.Kind != model.Ephemeral {
			pkg.Classes, pkg.byOwner[class.Owner] = append(pkg.Classes, class), class
		}
	}
	if runtime == CDKTN {
		pkg.Functions = bindFunctions(source)
	}
	return pkg, nil
}

// SelectOwners returns the part of the package whose owners are selected, under the same names.
func (p *Package) SelectOwners(includes func(*model.Owner) bool) *Package {
	part := *p
	part.Classes = xslices.Filter(p.Classes, func(class *Class) bool { return class == p.Provider || includes(class.Owner) })
	part.Functions = p.Functions.filterMethods(includes)
	return &part
}

// Class returns the class of an owner. It is nil for a function, and for a kind that the runtime lacks.
func (p *Package) Class(owner *model.Owner) *Class {
	if owner.Kind == model.Provider {
		return p.Provider
	}
	return p.byOwner[owner]
}

// ListNotes returns a note for each kind of feature that the selected owners have and the bindings do not support.
func (p *Package) ListNotes(includes func(*model.Owner) bool) model.Diagnostics {
	var notes model.Diagnostics
	if p.Model.Version == "" {
		notes = append(notes, model.Notef("the CDKTF bindings pin no provider version, and are themselves version %s", p.Version()).
			WithFix("pass --package-version"))
	}
	for _, kind := range []model.OwnerKind{model.Action, model.ListResource, model.Identity, model.StateStore} {
		if owners := p.Model.OfKind(kind); slices.ContainsFunc(owners, includes) {
			notes = append(notes, model.Notef("the CDKTF runtimes have no construct for the kind %q, so the bindings leave out %d", kind, len(owners)))
		}
	}
	if p.Runtime == CDKTN {
		return notes
	}
	note := func(count int, format string) {
		if count > 0 {
			notes = append(notes, model.Notef(format, count).WithFix("pass --runtime cdktn to generate TypeScript or Python for CDK Terrain"))
		}
	}
	counts, writeOnly := map[model.OwnerKind]int{}, 0
	for _, owner := range p.Model.Owners {
		if !includes(owner) {
			continue
		}
		counts[owner.Kind]++
		if owner.Kind == model.Resource {
			writeOnly += p.Class(owner).countWriteOnly()
		}
	}
	note(counts[model.Ephemeral], "left out ephemeral resources (%d): the cdktf runtime has none")
	note(counts[model.Function], "left out provider functions (%d): the cdktf runtime cannot call them")
	note(writeOnly, "write-only attributes (%d) are plain arguments: the cdktf runtime does not check that Terraform supports them")
	return notes
}

func (c *Class) countWriteOnly() (count int) {
	for _, s := range append([]*Struct{c.Config}, c.Structs...) {
		for _, m := range s.Members {
			if m.Field.WriteOnly {
				count++
			}
		}
	}
	return count
}

// Base names the runtime's class that c extends.
func (c *Class) Base() string {
	return [...]string{
		model.Provider: "TerraformProvider", model.Resource: "TerraformResource",
		model.DataSource: "TerraformDataSource", model.Ephemeral: "TerraformEphemeralResource",
	}[c.Owner.Kind]
}

// ConfigBase names the runtime's struct of meta-arguments that Config extends. The provider has none.
func (c *Class) ConfigBase() string {
	return [...]string{
		model.Resource: "TerraformMetaArguments", model.DataSource: "TerraformMetaArguments",
		model.Ephemeral: "TerraformEphemeralMetaArguments",
	}[c.Owner.Kind]
}

// Importable reports whether the class has the static method generateConfigForImport.
func (c *Class) Importable() bool { return c.Owner.Kind != model.Ephemeral }

// Member returns the member at a dotted path of field names, or nil.
func (c *Class) Member(path string) *Member { return c.Config.Member(path) }
