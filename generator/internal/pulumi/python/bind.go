package python

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// Python holds the names of a package's Python SDK.
type Python struct {
	// Root is the package that programs import, and Distribution the name that they install.
	Root, Distribution string
	Settings           Settings
	// Dependencies holds the names of the SDKs that this one requires.
	Dependencies map[*pulumi.Dependency]*Python
	// Notes report the settings that are not honoured.
	Notes model.Diagnostics

	decls  *pulumi.SymbolMap[*Decl]
	scopes map[string]*pythonScope
}

// Settings are a Pulumi schema's "python" settings.
type Settings struct {
	PackageName         string            `json:"packageName"`
	PythonRequires      string            `json:"pythonRequires"`
	Requires            map[string]string `json:"requires"`
	Readme              string            `json:"readme"`
	ModuleNameOverrides map[string]string `json:"moduleNameOverrides"`
	Compatibility       string            `json:"compatibility"`
	LiftMethodResults   bool              `json:"liftSingleValueMethodReturns"`
	InputTypes          string            `json:"inputTypes"`
}

// Decl holds the names of one symbol. Those that do not apply to its kind or usage are empty.
type Decl struct {
	// Module is the dotted path beneath the root. File is the stem of a resource's or function's file.
	Module, File string
	// Name is that of a resource's or enum's class, of a function, or of an object's class in "outputs".
	Name string
	// Args is the class of a resource's arguments, or of an object as a resource's input.
	// Plain is the class of an object as a function's argument, and may be the same one.
	// An object's classes each have a TypedDict, whose name adds "Dict".
	Args, Plain string
	// OutputForm, Result and Awaitable belong to a function.
	OutputForm, Result, Awaitable string
}

// pythonScope holds the names that one module has allocated.
type pythonScope struct {
	members, outputs, files casing.Set
	inputs                  casing.StemSet
	inputNumbers            casing.Counter
}

// BindPython resolves the Python names of a whole package.
func BindPython(p *pulumi.Package) (*Python, error) {
	p = p.Whole
	py := &Python{
		Notes:  pythonLanguage.ReportUnsupportedSettings(p),
		decls:  pulumi.NewSymbolMap[*Decl](p),
		scopes: map[string]*pythonScope{},
	}
	if err := py.readSettings(p.Model); err != nil {
		return nil, err
	}
	var err error
	if py.Dependencies, err = pulumi.BindEachDependency(p, BindPython); err != nil {
		return nil, err
	}
	variables := listPythonVariables(p)
	if variables != nil {
		py.getScope(pulumi.ConfigModule).files.Reserve(pythonVariablesFile)
		py.getScope(pulumi.ConfigModule).members.Reserve(variables...)
	}
	modules := map[string]string{}
	for _, module := range p.Modules {
		modules[module.Name] = py.formatModulePath(module.Name, variables)
		scope := py.getScope(modules[module.Name])
		scope.inputs.Grow(len(module.Objects))
		scope.outputs.Grow(len(module.Objects))
	}
	declare := func(s *pulumi.Symbol) (*Decl, *pythonScope) {
		d := &Decl{Module: modules[s.Module]}
		py.decls.Set(s, d)
		return d, py.scopes[d.Module]
	}
	resources := append([]*pulumi.Resource{p.Provider}, p.Resources...)
	for _, r := range resources {
		d, scope := declare(&r.Symbol)
		d.Name = scope.members.ReserveUnique(formatPythonClass(r.Name))
		if d.File = FormatName(d.Name); py.Settings.Compatibility == pulumi.Kubernetes20 && !r.IsProvider {
			d.File = d.Name
		}
		d.File = scope.reserveFileName(d.File)
	}
	for _, f := range p.Functions {
		d, scope := declare(&f.Symbol)
		d.Name = scope.reserveMemberName(FormatName(formatPythonClass(f.Name)))
		d.File = scope.reserveFileName(d.Name)
	}
	for _, e := range p.Enums {
		d, scope := declare(&e.Symbol)
		d.Name = scope.members.ReserveUnique(formatPythonClass(e.Name))
	}
	for _, o := range p.Objects {
		d, scope := declare(&o.Symbol)
		py.nameObject(o, d, scope)
	}
	py.deriveNames(resources, p.Functions)
	for _, o := range p.Objects {
		if o.Usage == 0 {
			py.addMissingClasses(&pulumi.Type{Object: o})
		}
	}
	if !pulumi.IsCompatibilityMode(py.Settings.Compatibility) {
		for _, r := range resources {
			for _, method := range r.Methods {
				py.addPlainClasses(method.Function.Inputs)
			}
		}
	}
	return py, nil
}

// addPlainClasses gives the objects among a method's arguments a class without Input wrappers too, as Pulumi does.
// These names come last, so that they displace no other.
func (py *Python) addPlainClasses(properties []*pulumi.Property) {
	for _, property := range properties {
		property.Type.VisitLeaves(func(t *pulumi.Type) {
			if t.Object == nil {
				return
			}
			if d := py.decls.Get(&t.Object.Symbol); d != nil && d.Plain == "" {
				d.Plain = py.scopes[d.Module].reserveInputName(formatPythonClass(t.Object.Name), "")
				py.addPlainClasses(t.Object.Properties)
			}
		})
	}
}

// Decl returns the names of a symbol, or nil for an overlay or a method's function.
func (py *Python) Decl(s *pulumi.Symbol) *Decl { return py.decls.Get(s) }

var pythonLanguage = pulumi.Language[Settings]{
	Target: "pulumi-python", Key: "python", ImplicitSettings: []string{"usesIOClasses", "respectSchemaVersion", "pyproject"},
	Choices: map[string][]any{"compatibility": pulumi.CompatibilityModes, "inputTypes": {"classes", "classes-and-dicts"}},
}

func (py *Python) readSettings(source *model.Package) (err error) {
	if source.Host == model.TerraformHost {
		py.Settings.Compatibility = pulumi.TFBridge20
	} else if py.Settings, err = pythonLanguage.ReadSettings(source); err != nil {
		return err
	}
	namespace := cmp.Or(cmp.Or(source.Pulumi, &model.PulumiPackage{}).Namespace, "pulumi")
	name := strings.ReplaceAll(namespace+"_"+source.Name, "-", "_")
	if source.Name == cmp.Or(source.ProviderName, source.Name) {
		name = cmp.Or(py.Settings.PackageName, name)
	}
	py.Root, py.Distribution = pysyntax.ToIdentifier(name), cmp.Or(source.Publishing.PythonName, name)
	return nil
}

// The files that any module may have.
var pythonModuleFiles = []string{"outputs", "_inputs", "_enums", "_types", "_utilities", "_secrets"}

const pythonVariablesFile = "vars"

// listPythonVariables lists the names that configuration variables take in their module.
func listPythonVariables(p *pulumi.Package) (names []string) {
	fields := NameConfigFields(p)
	for _, variable := range p.Config {
		names = append(names, fields.Name(variable), variable.Name)
	}
	return names
}

func (py *Python) formatModulePath(module string, variables []string) string {
	path, overridden := py.Settings.ModuleNameOverrides[module]
	if !overridden {
		path = strings.ToLower(module)
	}
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	for i, part := range parts {
		taken := pythonModuleFiles
		if i == 1 && parts[0] == pulumi.ConfigModule {
			taken = slices.Concat(taken, variables, []string{pythonVariablesFile})
		}
		for parts[i] = casing.FileStem(pysyntax.ToIdentifier(part)); slices.Contains(taken, parts[i]); {
			parts[i] += "_"
		}
	}
	return strings.Join(parts, ".")
}

func (py *Python) getScope(module string) *pythonScope {
	if py.scopes[module] == nil {
		scope := &pythonScope{files: casing.Set{IgnoreCase: true}, inputs: casing.StemSet{Words: []string{"Args", "Dict"}}}
		scope.files.Reserve(pythonModuleFiles...)
		scope.members.Reserve(pythonModuleFiles...)
		py.scopes[module] = scope
		if dot := strings.LastIndexByte(module, '.'); module != "" {
			parent := py.getScope(module[:max(0, dot)])
			parent.files.Reserve(module[dot+1:])
			parent.members.Reserve(module[dot+1:])
		}
	}
	return py.scopes[module]
}

func (s *pythonScope) reserveFileName(stem string) string {
	return reserveWithUnderscores(&s.files, casing.FileStem(stem))
}

func (s *pythonScope) reserveMemberName(name string) string {
	return reserveWithUnderscores(&s.members, name)
}

// reserveWithUnderscores takes a name, or failing that the name with a trailing underscore, and then a number.
func reserveWithUnderscores(taken *casing.Set, name string) string {
	if taken.Add(name) {
		return name
	}
	return taken.ReserveUnique(strings.TrimSuffix(name, "_") + "_")
}

func (py *Python) nameObject(o *pulumi.Object, d *Decl, scope *pythonScope) {
	name := formatPythonClass(o.Name)
	// Packages that began as Terraform providers have one input class for a type, and mark those that functions use.
	bridged := pulumi.IsCompatibilityMode(py.Settings.Compatibility)
	if o.Usage.Has(pulumi.AsInput) || bridged && o.Usage.Has(pulumi.AsArgument) {
		d.Args = scope.reserveInputName(name, "Args")
	}
	if bridged {
		d.Plain = d.Args
	} else if o.Usage.Has(pulumi.AsArgument) {
		d.Plain = scope.reserveInputName(name, "")
	}
	if bridged && o.Usage.Has(pulumi.AsArgument|pulumi.AsResult) {
		name += "Result"
	}
	if o.Usage.Has(pulumi.AsOutput | pulumi.AsResult | pulumi.AsConfig) {
		d.Name = scope.outputs.ReserveUnique(name)
	}
}

// addMissingClasses gives both an input and an output class to an object that only other packages can use, and to those inside it.
func (py *Python) addMissingClasses(t *pulumi.Type) {
	if t.Object == nil || t.Object.Overlay.Is {
		return
	}
	d, name := py.decls.Get(&t.Object.Symbol), formatPythonClass(t.Object.Name)
	if d.Args != "" && d.Name != "" {
		return
	}
	scope := py.scopes[d.Module]
	if d.Args == "" {
		d.Args = scope.reserveInputName(name, "Args")
	}
	if d.Name == "" {
		d.Name = scope.outputs.ReserveUnique(name)
	}
	for _, property := range t.Object.Properties {
		property.Type.VisitLeaves(py.addMissingClasses)
	}
}

// reserveInputName takes the name of an input class together with that of its TypedDict.
func (s *pythonScope) reserveInputName(stem, suffix string) string {
	name := stem + suffix
	if !s.inputs.AddGroup(name, inputSuffixes) {
		s.inputNumbers.Next(stem+" "+suffix, 2, func(number int) bool {
			name = stem + strconv.Itoa(number) + suffix
			return s.inputs.AddGroup(name, inputSuffixes)
		})
	}
	return name
}

var inputSuffixes = []string{"", "Dict"}

// deriveNames goes last, so that a derived name never takes one that the schema gives.
func (py *Python) deriveNames(resources []*pulumi.Resource, functions []*pulumi.Function) {
	for _, r := range resources {
		d := py.decls.Get(&r.Symbol)
		scope := py.scopes[d.Module]
		if d.Args = d.Name + "Args"; scope.inputs.Has(d.Args) || scope.members.Has(d.Args) {
			d.Args = d.Name + "InitArgs"
		}
		for scope.inputs.Has(d.Args) || !scope.members.Add(d.Args) {
			d.Args += "_"
		}
	}
	for _, f := range functions {
		d := py.decls.Get(&f.Symbol)
		scope := py.scopes[d.Module]
		_, isObject := f.Result()
		if isObject || f.Returns != nil {
			d.OutputForm = scope.reserveMemberName(d.Name + "_output")
		}
		if !isObject {
			continue
		}
		if f.Returns == nil {
			d.Result = scope.members.ReserveUnique(formatPythonClass(f.Name) + "Result")
		} else {
			d.Result = scope.members.ReserveUnique(formatPythonClass(f.Returns.Object.Name))
		}
		d.Awaitable = scope.members.ReserveUnique("Awaitable" + d.Result)
	}
}
