package golang

import (
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// Go holds the layout and names of a Go SDK. Nothing changes it once it is bound.
type Go struct {
	Settings GoSettings
	GoLayout
	// Packages is sorted by directory, so the root is first.
	Packages []*GoPackage
	// Config is the package that reads configuration variables, or nil. Getters names its functions.
	Config  *GoPackage
	Getters []string
	// Imports holds every package that the SDK's files name.
	Imports gosyntax.Imports
	// IsGeneric marks the generic API. SideBySide holds that API when the SDK has both, and is otherwise nil.
	IsGeneric  bool
	SideBySide *Go
	// Notes describe what the SDK does not honour or had to move.
	Notes model.Diagnostics

	pkg          *pulumi.Package
	decls        *pulumi.SymbolMap[*GoDecl]
	dependencies map[*pulumi.Dependency]*Go
	// isOnCycle holds the required properties by which a struct would contain itself.
	isOnCycle   map[*pulumi.Property]bool
	hasDefaults map[*pulumi.Object]bool
	// memberNames holds the member names of each goView that has been requested.
	memberNames lazy.Map[goView, map[*pulumi.Property]GoMember]
}

// GoPackage is one package of a Go SDK. Several modules can share one.
type GoPackage struct {
	// Dir is the directory in the Go module, and ImportPath its full path.
	Dir, ImportPath string
	// Name is in the package clause. Alias is how other packages name this one, and is unique in the SDK.
	Name, Alias string
	// Decls holds resources, then objects and enums, then functions, each sorted by token.
	Decls []*GoDecl

	names   casing.StemSet
	numbers casing.Counter
	// isImported marks a package of a dependency.
	isImported bool
	// isGeneric marks a package of the generic API, and hasToOutput one of an SDK that has that API.
	isGeneric, hasToOutput bool
	// isSharded marks a package that is too large to compile as one.
	isSharded bool
}

// GoDecl is a resource, function, object or enum in Go.
type GoDecl struct {
	Package *GoPackage
	// Name starts every derived name: NameArgs, NameOutput and so on.
	Name   string
	Symbol *pulumi.Symbol
	// One of these is set.
	Resource *pulumi.Resource
	Function *pulumi.Function
	Object   *pulumi.Object
	Enum     *pulumi.Enum

	// HasPointer reports whether the type has the NamePtr variants.
	HasPointer bool
	// Collections lists the type's other variants, such as "Array" and "ArrayMap". Each follows the one that it holds.
	Collections []string
	// CollectionStem starts the names of those variants. It is Name unless the schema has a use for one of them.
	CollectionStem string
	// Constants names an enum's values.
	Constants []string
	// Exists names the function that looks for a custom resource.
	Exists string
	// Methods names a resource's methods.
	Methods []GoMethod
	// OwnDirectory is the package that exports only this resource or function. It is empty unless Package is sharded.
	OwnDirectory string
}

// GoMethod names a method. Its argument and result types start with Types.
type GoMethod struct {
	*pulumi.Method
	Name, Types string
}

// BindGo resolves the Go SDK of the whole package that p is part of.
func BindGo(p *pulumi.Package) (*Go, error) {
	g := &Go{pkg: p.Whole, Notes: goLanguage.ReportUnsupportedSettings(p.Whole)}
	var err error
	if g.Settings, err = readGoSettings(p.Model); err != nil {
		return nil, err
	}
	if g.GoLayout, err = computeGoLayout(p.Model, g.Settings); err != nil {
		return nil, err
	}
	if g.dependencies, err = pulumi.BindEachDependency(g.pkg, BindGo); err != nil {
		return nil, err
	}
	if err := g.checkDependencies(); err != nil {
		return nil, err
	}
	g.reportMajorVersion()
	if g.Settings.Generics == genericsSideBySide {
		g.SideBySide = &Go{pkg: g.pkg, Settings: g.Settings, GoLayout: g.GoLayout, IsGeneric: true}
		// Each API gives the dependencies' packages aliases of its own.
		if g.SideBySide.dependencies, err = pulumi.BindEachDependency(g.pkg, BindGo); err != nil {
			return nil, err
		}
		g.SideBySide.bindDeclarations()
	}
	g.IsGeneric = g.Settings.Generics == genericsOnly
	g.bindDeclarations()
	return g, nil
}

func (g *Go) bindDeclarations() {
	p, decls := g.pkg, g.declareSymbols()
	g.assignPackages(decls)
	if p.Model.Host == model.PulumiHost {
		g.breakStructCycles(decls)
		g.reportOverlays(decls)
	}
	if !g.Settings.DisableObjectDefaults {
		g.hasDefaults = p.ObjectsWithDefaults()
	}
	g.breakImportCycles(decls)
	if !g.IsGeneric {
		g.findVariants(decls)
	}
	for _, d := range decls {
		d.Package.Decls = append(d.Package.Decls, d)
	}
	g.resolveNames()
	g.assignOwnerPackages()
}

// Decl returns the declaration of a symbol, or nil for an overlay or the body of a method.
func (g *Go) Decl(s *pulumi.Symbol) *GoDecl { return g.decls.Get(s) }

// declareSymbols lists everything that the SDK declares, in the order in which names are allocated.
func (g *Go) declareSymbols() []*GoDecl {
	p := g.pkg
	decls := make([]GoDecl, 0, 1+len(p.Resources)+len(p.Objects)+len(p.Enums)+len(p.Functions))
	decls = append(decls, GoDecl{Symbol: &p.Provider.Symbol, Resource: p.Provider})
	for _, r := range p.Resources {
		decls = append(decls, GoDecl{Symbol: &r.Symbol, Resource: r})
	}
	for objects, enums := p.Objects, p.Enums; len(objects)+len(enums) > 0; {
		if len(enums) == 0 || len(objects) > 0 && objects[0].Token < enums[0].Token {
			decls, objects = append(decls, GoDecl{Symbol: &objects[0].Symbol, Object: objects[0]}), objects[1:]
		} else {
			decls, enums = append(decls, GoDecl{Symbol: &enums[0].Symbol, Enum: enums[0], HasPointer: !g.IsGeneric}), enums[1:]
		}
	}
	for _, f := range p.Functions {
		decls = append(decls, GoDecl{Symbol: &f.Symbol, Function: f})
	}
	all := make([]*GoDecl, len(decls))
	g.decls = pulumi.NewSymbolMap[*GoDecl](p)
	for i := range decls {
		d := &decls[i]
		all[i], d.Name = d, toGoTitleCase(d.Symbol.Name)
		g.decls.Set(d.Symbol, d)
	}
	all[0].Name = "Provider"
	return all
}

// findDecl returns the declaration that a type names directly, or nil.
func (g *Go) findDecl(t *pulumi.Type) *GoDecl {
	switch {
	case t.Object != nil:
		return g.decls.Get(&t.Object.Symbol)
	case t.Enum != nil:
		return g.decls.Get(&t.Enum.Symbol)
	case t.Resource != nil:
		return g.decls.Get(&t.Resource.Symbol)
	}
	return nil
}

// reportOverlays reports the uses of types that are written by hand, without which the SDK must still compile.
func (g *Go) reportOverlays(decls []*GoDecl) {
	used := false
	for _, d := range decls {
		g.visitUses(d, func(t *pulumi.Type, _ bool) {
			t = t.Innermost()
			used = used || (t.Object != nil || t.Enum != nil || t.Resource != nil) && g.findDecl(t) == nil
		})
	}
	if used {
		g.Notes = append(g.Notes, model.Notef("pulumi-go does not declare overlays, so a property whose type is one has the type any"))
	}
}

// IsOptional reports whether Go lets a property be nil.
func (g *Go) IsOptional(p *pulumi.Property) bool {
	return !p.Required || len(g.isOnCycle) > 0 && g.isOnCycle[p]
}

// visitUses visits the type of every property of a declaration, and reports whether it can be nil.
func (g *Go) visitUses(d *GoDecl, visit func(t *pulumi.Type, optional bool)) {
	each := func(properties []*pulumi.Property, optional bool) {
		for _, p := range properties {
			visit(p.Type, optional || g.IsOptional(p))
		}
	}
	call := func(f *pulumi.Function) {
		each(f.Inputs, false)
		if result, isObject := GetGoResult(f); isObject {
			each(result, false)
		} else if f.Returns != nil {
			visit(f.Returns, false)
		}
	}
	switch {
	case d.Object != nil:
		each(d.Object.Properties, false)
	case d.Function != nil:
		call(d.Function)
	case d.Resource != nil:
		each(d.Resource.Inputs, d.Resource.IsProvider)
		each(d.Resource.ReadableOutputs(), d.Resource.IsProvider)
		each(d.Resource.State, false)
		for _, method := range d.Resource.Methods {
			call(method.Function)
		}
	}
}

// GetGoResult returns the properties of a function's result, if that is an object. Go gives
// such a function a result type of its own, even when the object has a name.
func GetGoResult(f *pulumi.Function) (properties []*pulumi.Property, isObject bool) {
	if f.Returns != nil && f.Returns.Object != nil {
		return f.Returns.Object.Properties, true
	}
	return f.Outputs, f.Returns == nil && (len(f.Outputs) > 0 || f.EmptyOutputs)
}

// TakesGoArgs reports whether a function has an argument type, which may be empty.
func TakesGoArgs(f *pulumi.Function) bool { return len(f.Inputs) > 0 || f.EmptyInputs }
