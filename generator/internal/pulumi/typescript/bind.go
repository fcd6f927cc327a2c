package typescript

import (
	"cmp"
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

// TypeScript holds the layout and names of a TypeScript SDK. Nothing changes it once it is bound.
type TypeScript struct {
	Settings TSSettings
	// PackageName is the name on npm.
	PackageName string
	// Root is the top of the tree of modules. Config is the module with the configuration variables, or nil.
	Root, Config *TSModule
	// Variables names the configuration variables.
	Variables map[*pulumi.Property]string
	// Locals are the names that generated files use for themselves.
	Locals TSLocals
	// Dependencies holds the names of the SDKs that this one requires.
	Dependencies map[*pulumi.Dependency]*TypeScript
	// Notes describe what the SDK does not honour.
	Notes model.Diagnostics

	pkg     *pulumi.Package
	modules map[string]*TSModule
	decls   *pulumi.SymbolMap[*TSDecl]
	// cycleIDs gives one number to the resources whose outputs refer to each other.
	cycleIDs map[*pulumi.Resource]int
}

// TSLocals names the imports and the constant of a generated file, so that nothing in the schema shadows them.
type TSLocals struct{ Pulumi, Utilities, Inputs, Outputs, Enums, Layout string }

// TSDecl is a resource, function, object or enum in TypeScript. A name that it does not need is empty.
type TSDecl struct {
	Module *TSModule
	// One of these is set.
	Resource *pulumi.Resource
	Function *pulumi.Function
	Object   *pulumi.Object
	Enum     *pulumi.Enum

	// Name is the class, the direct form of the function, the enum, or the interface without Input wrappers.
	Name string
	// Args is the interface of a resource's or function's arguments, or of an object as an input.
	Args string
	// File is the name, in the module's directory and without an extension, of a resource's or function's file.
	File string

	// State is the interface that a resource's "get" takes.
	State   string
	Methods []TSMethod

	// Output is the form of a function that takes and returns outputs, and OutputArgs is what it takes.
	Output, OutputArgs string
	Result             string
	// Parameters names a function's inputs when they are positional.
	Parameters []string

	// Forms specifies which interfaces an object has.
	Forms TSForm
	// FillName and FillArgs are the functions that give the interfaces Name and Args their defaults.
	FillName, FillArgs string
}

// TSMethod names a method and its interfaces, which are in a namespace named like the class.
type TSMethod struct {
	*pulumi.Method
	Name, Args, Result string
}

// TSForm is a set of the ways in which an object is declared.
type TSForm uint8

// The forms.
const (
	// TSInput is in types/input, and wraps its values in pulumi.Input.
	TSInput TSForm = 1 << iota
	// TSPlain is in types/input, for the direct form of a function.
	TSPlain
	// TSOutput is in types/output.
	TSOutput
)

// BindTypeScript resolves the TypeScript SDK of the whole package that p is part of.
func BindTypeScript(p *pulumi.Package) (*TypeScript, error) {
	ts := &TypeScript{pkg: p.Whole, modules: map[string]*TSModule{}}
	if err := ts.readSettings(); err != nil {
		return nil, err
	}
	if err := ts.bindDependencies(); err != nil {
		return nil, err
	}
	ts.declareSymbol()
	ts.findForms()
	withDefaults := p.ObjectsWithDefaults()
	ts.Root.Walk(func(m *TSModule) {
		ts.nameMembers(m)
		ts.nameObjects(m, withDefaults)
	})
	ts.nameLocals()
	ts.findResourceCycles()
	return ts, nil
}

func (ts *TypeScript) bindDependencies() (err error) {
	ts.Dependencies, err = pulumi.BindEachDependency(ts.pkg, BindTypeScript)
	for dependency, other := range ts.Dependencies {
		other.PackageName = cmp.Or(ts.Settings.ProviderNameToModuleName[dependency.Package.Name], other.PackageName)
	}
	return err
}

// Decl returns the declaration of a symbol, or nil for an overlay or the body of a method.
func (ts *TypeScript) Decl(s *pulumi.Symbol) *TSDecl { return ts.decls.Get(s) }

// Qualified returns how a program that imports the whole package reaches a resource or function: "compute.Network".
func (d *TSDecl) Qualified() string { return d.Module.Qualifier + d.Name }

// GetInterfaceName returns the name of one of an object's forms.
func (d *TSDecl) GetInterfaceName(form TSForm) string {
	if form == TSInput {
		return d.Args
	}
	return d.Name
}

// GetDefaultsFunctionName returns the function that fills in the defaults of one of an object's forms, or "".
func (d *TSDecl) GetDefaultsFunctionName(form TSForm) string {
	if form == TSInput {
		return d.FillArgs
	}
	return d.FillName
}

// IsCircular reports whether an output is a resource whose own outputs refer back to r.
// The compiler cannot expand pulumi.Output of such a type, which lifts every property.
func (ts *TypeScript) IsCircular(r *pulumi.Resource, output *pulumi.Property) (circular bool) {
	visitReferencedResources(output.Type, func(referenced *pulumi.Resource) { circular = circular || ts.cycleIDs[referenced] == ts.cycleIDs[r] })
	return circular
}

func (ts *TypeScript) findResourceCycles() {
	ts.cycleIDs = pulumi.FindStrongComponents(append([]*pulumi.Resource{ts.pkg.Provider}, ts.pkg.Resources...), func(r *pulumi.Resource, follow func(*pulumi.Resource)) {
		for _, output := range r.Outputs {
			visitReferencedResources(output.Type, follow)
		}
	})
}

// visitReferencedResources visits the resources that a value of the type can itself be.
func visitReferencedResources(t *pulumi.Type, visit func(*pulumi.Resource)) {
	if t.Resource != nil && !t.Resource.Overlay.Is {
		visit(t.Resource)
	}
	for _, member := range t.Members {
		visitReferencedResources(member, visit)
	}
}

func (ts *TypeScript) declareSymbol() {
	p := ts.pkg
	count := 1 + len(p.Resources) + len(p.Functions) + len(p.Objects) + len(p.Enums)
	all := make([]TSDecl, 0, count)
	ts.decls = pulumi.NewSymbolMap[*TSDecl](p)
	add := func(s *pulumi.Symbol, m *TSModule, d TSDecl) {
		d.Module = m
		all = append(all, d)
		ts.decls.Set(s, &all[len(all)-1])
		if d.Object != nil {
			m.Objects = append(m.Objects, &all[len(all)-1])
		} else {
			m.Members = append(m.Members, &all[len(all)-1])
		}
	}
	ts.Root = ts.getModuleByPath("")
	add(&p.Provider.Symbol, ts.Root, TSDecl{Resource: p.Provider})
	for _, r := range p.Resources {
		add(&r.Symbol, ts.getSymbolModule(r.Module), TSDecl{Resource: r})
	}
	for _, f := range p.Functions {
		add(&f.Symbol, ts.getSymbolModule(f.Module), TSDecl{Function: f})
	}
	for _, e := range p.Enums {
		add(&e.Symbol, ts.getSymbolModule(e.Module), TSDecl{Enum: e})
	}
	for _, o := range p.Objects {
		add(&o.Symbol, ts.getSymbolModule(o.Module), TSDecl{Object: o})
	}
	if len(p.Config) > 0 {
		ts.Config = ts.getSymbolModule(pulumi.ConfigModule)
	}
}

// findForms starts from how each object is used. Like Pulumi, it gives a method's arguments a
// plain form too. An object that nothing uses is still declared, for code that is written by hand.
func (ts *TypeScript) findForms() {
	for _, o := range ts.pkg.Objects {
		d := ts.decls.Get(&o.Symbol)
		for _, rule := range [...]struct {
			usage pulumi.Usage
			forms TSForm
		}{{pulumi.AsInput, TSInput}, {pulumi.AsArgument, TSInput | TSPlain}, {pulumi.AsOutput | pulumi.AsResult | pulumi.AsConfig, TSOutput}} {
			if o.Usage.Has(rule.usage) {
				d.Forms |= rule.forms
			}
		}
	}
	for _, r := range slices.Concat(ts.pkg.Resources, []*pulumi.Resource{ts.pkg.Provider}) {
		for _, method := range r.Methods {
			ts.addForms(method.Function.Inputs, TSPlain)
		}
	}
	for _, o := range ts.pkg.Objects {
		if o.Usage == 0 {
			ts.decls.Get(&o.Symbol).Forms |= TSInput | TSOutput
			ts.addForms(o.Properties, TSInput|TSOutput)
		}
	}
}

func (ts *TypeScript) addForms(properties []*pulumi.Property, forms TSForm) {
	for _, property := range properties {
		property.Type.VisitLeaves(func(t *pulumi.Type) {
			if t.Object == nil {
				return
			}
			if d := ts.decls.Get(&t.Object.Symbol); d != nil && d.Forms&forms != forms {
				d.Forms |= forms
				ts.addForms(t.Object.Properties, forms)
			}
		})
	}
}
