package golang

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// describer implements [pulumi.Describer].
type describer struct {
	*filePrinter
	// omitsProperties is set while only signatures are listed.
	omitsProperties bool
	// rootDirectory is that of the root package of the usual API.
	rootDirectory string
	// sideBySide describes the generic API of an SDK that has both, and is otherwise nil.
	sideBySide *describer
}

func describeAPI(job *target.Job) (*sdkapi.API, error) {
	pkg, err := job.WholePulumi()
	if err != nil {
		return nil, err
	}
	names, err := target.BindPulumiNames(job, BindGo)
	if err != nil {
		return nil, err
	}
	newDescriber := func(api *Go) describer {
		f := &filePrinter{generationContext: &generationContext{pkg: pkg, names: api}, scope: formatDescribedScope}
		return describer{filePrinter: f, rootDirectory: names.Packages[0].Dir}
	}
	d := newDescriber(names)
	if names.SideBySide != nil {
		d.sideBySide = new(newDescriber(names.SideBySide))
	}
	api := pkg.DescribeAPI(d, gosyntax.Language, names.Settings)
	api.Distribution, api.ResourceIDType = names.Module, "pulumi.IDOutput"
	api.PublishedNames, err = names.listPublishedNames()
	return api, err
}

func (g *Go) listPublishedNames() ([]string, error) {
	unversioned := *g.pkg.Model
	unversioned.Version = ""
	layout, err := computeGoLayout(&unversioned, g.Settings)
	published := []string{layout.Module, layout.ImportBase, "package " + g.Packages[0].Name}
	if directory := path.Base(g.Internal().Dir); directory != "internal" {
		published = append(published, layout.ImportBase+"/"+directory)
	}
	return published, err
}

// formatDescribedScope leaves out the qualifiers of generated packages.
func formatDescribedScope(p *GoPackage) string {
	if p == genericLibrary {
		return p.Alias + "."
	}
	return ""
}

// findDecl returns the declaration of a subject, or of the resource that has it as a method.
func (d describer) findDecl(s *pulumi.Subject) *GoDecl {
	if s.Receiver != nil {
		return d.names.Decl(&s.Receiver.Symbol)
	}
	return d.names.Decl(s.Symbol)
}

// formatRelativeDirectory returns the path from the root package to a directory of the module.
func (d describer) formatRelativeDirectory(directory string) string {
	return strings.TrimPrefix(strings.TrimPrefix(directory, d.rootDirectory), "/")
}

func (d describer) NameSymbol(s *pulumi.Subject, symbol *sdkapi.Symbol) {
	decl := d.findDecl(s)
	switch name := decl.Name; {
	case s.Receiver != nil:
		method := decl.Methods[s.MethodIndex]
		symbol.Names = sdkapi.Names{Self: name + "." + method.Name, Inputs: method.Types + "Args", Outputs: method.Types + "Result"}
	case s.Function != nil:
		symbol.Names = sdkapi.Names{Self: name, Inputs: name + "Args", Outputs: name + "Result"}
	case s.Enum != nil:
		symbol.Names = sdkapi.Names{Self: name, Inputs: name, Outputs: name}
	default:
		symbol.Names = sdkapi.Names{Self: name, Inputs: name + "Args", Outputs: name}
	}
	if decl.Package == d.names.Packages[0] {
		symbol.RootModule = decl.Package.Name + "."
	} else {
		symbol.Module = decl.Package.Name + "."
	}
	symbol.Variant = d.formatRelativeDirectory(decl.Package.Dir) + strconv.FormatBool(decl.HasPointer) + decl.Exists + decl.OwnDirectory + strings.Join(decl.Constants, " ")
	if decl.Collections != nil {
		symbol.Variant += strings.Join(decl.Collections, " ")
	}
	if decl.CollectionStem != decl.Name {
		symbol.Variant += " " + decl.CollectionStem
	}
	if s.Object != nil {
		symbol.Variant += d.names.describeIndirectFacts(s.Object)
	}
	if d.sideBySide != nil {
		generic := d.sideBySide.findDecl(s)
		symbol.Variant += generic.Name + generic.Exists + strings.Join(generic.Constants, " ")
	}
	if fn := s.Function; fn != nil {
		_, isObject := GetGoResult(fn)
		symbol.TakesArguments, symbol.ReturnsResult = TakesGoArgs(fn), isObject || fn.Returns != nil
	}
}

func (d describer) NameProperties(s *pulumi.Subject, _ model.View, properties []*pulumi.Property) []string {
	if s.IsConfig() {
		return d.names.Getters
	}
	names := make([]string, len(properties))
	for i, member := range d.findDecl(s).Members(properties) {
		names[i] = member.Field
	}
	return names
}

func (d describer) NameConstants(s *pulumi.Subject) []string { return d.findDecl(s).Constants }

func (d describer) DescribeSlot(s *pulumi.Subject, view model.View, p *pulumi.Property) *sdkapi.Slot {
	t, optional := d.names.Type(p.Type), d.names.IsOptional(p)
	slot := &sdkapi.Slot{Required: view == model.OutputView && p.Required || p.MustBeSet(), Sample: "value"}
	format := t.FormatPlain
	switch {
	case s.IsConfig():
		// A getter returns the zero value for a variable that is not set.
		format, optional = d.buildVariableType(p).FormatPlain, false
	case view == model.OutputView && s.Resource != nil && s.Resource.IsProvider && !slices.Contains(s.Resource.ReadableOutputs(), p):
		return nil
	case view == model.OutputView && s.Resource != nil:
		format = t.FormatOutput
	case view == model.OutputView, s.Function != nil && s.Receiver == nil && !s.Function.OutputFormOnly:
	case s.Object != nil && s.Object.Usage.Has(pulumi.AsArgument) && !s.Object.Usage.Has(pulumi.AsInput):
	default:
		format = func(scope GoScope, optional bool) string { return d.names.FormatArgument(p.Type, scope, optional) }
		// The direct form of a function takes an object's plain struct, in which an optional field is a pointer.
		// So is the value of an optional input in the generic API.
		slot.AcceptsRequiredType = !p.Type.Plain && !d.names.Settings.HasGenerics() && (s.Object == nil || !s.Object.Usage.Has(pulumi.AsArgument))
		if slot.Sample = t.FormatLiteral(d.scope) + "(value)"; t.Collections != "" || p.Type.Object != nil {
			slot.Sample = t.FormatLiteral(d.scope) + "{...}"
		}
	}
	slot.Type, slot.RequiredType = format(d.scope, optional), format(d.scope, false)
	return slot
}

// ListDeclarations leaves out the types that an owner's own package repeats.
func (d describer) ListSignatures(s *pulumi.Subject) []sdkapi.Declaration {
	d.omitsProperties = true
	return d.ListDeclarations(s)
}

func (d describer) ListDeclarations(s *pulumi.Subject) []sdkapi.Declaration {
	declarations := d.declareSubject(s)
	if !s.IsConfig() && d.findDecl(s).OwnDirectory != "" {
		declarations = append(declarations, sdkapi.InModule(d.formatRelativeDirectory(d.findDecl(s).OwnDirectory), slices.Clone(declarations)...)...)
	}
	if d.sideBySide != nil {
		declarations = append(declarations, d.sideBySide.declareSubject(s)...)
	}
	return declarations
}

func (d describer) declareSubject(s *pulumi.Subject) (declarations []sdkapi.Declaration) {
	if s.IsConfig() {
		for i, p := range d.pkg.Config {
			getter := sdkapi.NewFunction(d.names.Getters[i], d.buildVariableType(p).FormatPlain(d.scope, false), contextParameter)
			declarations = append(declarations, sdkapi.InModule(d.formatRelativeDirectory(d.names.Config.Dir), sdkapi.WithSource(p.Field, getter)...)...)
		}
		return declarations
	}
	decl := d.findDecl(s)
	switch {
	case s.Receiver != nil:
		declarations = d.declareMethod(decl, decl.Methods[s.MethodIndex])
	case s.Function != nil:
		declarations = d.declareFunction(decl)
	default:
		declarations = d.declareType(decl)
	}
	return sdkapi.InModule(d.formatRelativeDirectory(decl.Package.Dir), declarations...)
}

var contextParameter = sdkapi.NewParameter("ctx", "*pulumi.Context", false)

// declareType declares a resource, object or enum. The variants that have no members of their own are only named.
func (d describer) declareType(decl *GoDecl) (declarations []sdkapi.Declaration) {
	switch name := decl.Name; {
	case decl.Resource != nil:
		declarations = d.declareResource(decl)
	case decl.Enum != nil:
		declarations = decl.Enum.DeclareConstants(decl.Constants)
	default:
		members := d.nameMembers(decl, decl.Object.Properties)
		declarations = append(declarations, d.declarePlainStruct(name, members),
			d.declareDefaultsMethod(d.declareInputStruct(name+"Args", members), members), d.declareAccessors(name, members, false))
		if decl.HasPointer {
			declarations = append(declarations, d.declareAccessors(name+"Ptr", members, true))
		}
	}
	for _, name := range decl.Names() {
		if !slices.ContainsFunc(declarations, func(declared sdkapi.Declaration) bool { return declared.Name == name }) {
			declarations = append(declarations, sdkapi.NewType(name))
		}
	}
	return declarations
}

func declareStruct(name string, kind sdkapi.Kind, members []member, format func(*member) string) sdkapi.Declaration {
	fields := make([]sdkapi.Declaration, len(members))
	for i := range members {
		m := &members[i]
		fields[i] = sdkapi.Declaration{Kind: kind, Name: m.GoMember.Field, Type: format(m), Source: m.Property.Field}
	}
	return sdkapi.NewType(name, fields...)
}

func (d describer) declarePlainStruct(name string, members []member) sdkapi.Declaration {
	return d.declareDefaultsMethod(declareStruct(name, sdkapi.Output, members, d.formatPlainType), members)
}

func (d describer) declareInputStruct(name string, members []member) sdkapi.Declaration {
	return declareStruct(name, sdkapi.Input, members, d.formatInputType)
}

func (d describer) declareDefaultsMethod(structure sdkapi.Declaration, members []member) sdkapi.Declaration {
	if d.hasDefaultsMethod(members) {
		structure.Members = append(structure.Members, sdkapi.NewFunction("Defaults", "*"+structure.Name))
	}
	return structure
}

func (d describer) declareAccessors(variant string, members []member, isPointer bool) sdkapi.Declaration {
	output := sdkapi.NewType(variant + "Output")
	output.Members = make([]sdkapi.Declaration, 0, len(members))
	for i := range members {
		m := &members[i]
		method := sdkapi.NewFunction(m.Accessor, m.goType.FormatOutput(d.scope, m.isOptional || isPointer))
		if isPointer {
			method.Name = m.PtrAccessor
		}
		output.Members = append(output.Members, sdkapi.WithSource(m.Property.Field, method)...)
	}
	return output
}

// listMembers names the properties of a struct, unless they are omitted.
func (d describer) listMembers(decl *GoDecl, properties []*pulumi.Property) []member {
	if d.omitsProperties {
		return nil
	}
	return d.nameMembers(decl, properties)
}

func (d describer) declareResource(decl *GoDecl) []sdkapi.Declaration {
	r, name := decl.Resource, decl.Name
	outputs, result := d.listMembers(decl, r.ReadableOutputs()), "(*"+name+", error)"
	resourceName, options := sdkapi.NewParameter("name", "string", false), sdkapi.NewParameter("opts", "...pulumi.ResourceOption", false)
	declarations := []sdkapi.Declaration{
		declareStruct(name, sdkapi.Output, outputs, func(m *member) string { return m.goType.FormatOutput(d.scope, m.isOptional) }),
		d.declareAccessors(name, outputs, false), d.declareInputStruct(name+"Args", d.listMembers(decl, r.Inputs)),
		sdkapi.NewFunction("New"+name, result, contextParameter, resourceName, sdkapi.NewParameter("args", "*"+name+"Args", false), options),
	}
	if decl.Exists == "" {
		return declarations
	}
	state := sdkapi.NewParameter("state", "*"+name+"State", false)
	return append(declarations, d.declareInputStruct(name+"State", d.listMembers(decl, r.State)),
		sdkapi.NewFunction("Get"+name, result, contextParameter, resourceName, sdkapi.NewParameter("id", "pulumi.IDInput", false), state, options),
		sdkapi.NewFunction(decl.Exists, "pulumi.BoolOutput", contextParameter, sdkapi.NewParameter("id", "pulumi.StringInput", false), state, options))
}

func (d describer) declareResult(stem string, members []member) []sdkapi.Declaration {
	return []sdkapi.Declaration{d.declarePlainStruct(stem+"Result", members), d.declareAccessors(stem+"Result", members, false)}
}

func (d describer) declareFunction(decl *GoDecl) (declarations []sdkapi.Declaration) {
	fn, name := decl.Function, decl.Name
	inputs := d.nameMembers(decl, fn.Inputs)
	declareForm := func(name, argsType, result string, format func(*member) string) {
		parameters := []sdkapi.Declaration{contextParameter}
		if fn.Positional {
			for i, parameter := range d.nameParameters(inputs) {
				parameters = append(parameters, sdkapi.WithSource(inputs[i].Property.Field, sdkapi.NewParameter(parameter, format(&inputs[i]), false))...)
			}
		} else if TakesGoArgs(fn) {
			parameters = append(parameters, sdkapi.NewParameter("args", argsType, false))
		}
		declarations = append(declarations, sdkapi.NewFunction(name, result, append(parameters, sdkapi.NewParameter("opts", "...pulumi.InvokeOption", false))...))
	}
	properties, isObject := GetGoResult(fn)
	direct, output := d.formatDirectResult(decl), d.formatOutputResult(decl)
	if !fn.OutputFormOnly {
		declareForm(name, "*"+name+"Args", direct, d.formatPlainType)
	}
	if output != "" {
		declareForm(name+"Output", name+"OutputArgs", output, d.formatInputType)
	}
	if TakesGoArgs(fn) {
		declarations = append(declarations, d.declarePlainStruct(name+"Args", inputs))
		if output != "" {
			declarations = append(declarations, d.declareInputStruct(name+"OutputArgs", inputs))
		}
	}
	if isObject {
		declarations = append(declarations, d.declareResult(name, d.listMembers(decl, properties))...)
	}
	return declarations
}

func (d describer) declareMethod(decl *GoDecl, method GoMethod) (declarations []sdkapi.Declaration) {
	function := sdkapi.NewFunction(decl.Name+"."+method.Name, "error", contextParameter)
	if result := d.resolveMethodResult(decl, method); result.exists {
		function.Type = "(" + result.returnType + ", error)"
		declarations = d.declareResult(method.Types, d.nameMembers(decl, result.properties))
	}
	if inputs := method.Function.Inputs; len(inputs) > 0 {
		function.Members = append(function.Members, sdkapi.NewParameter("args", "*"+method.Types+"Args", false))
		declarations = append(declarations, d.declareInputStruct(method.Types+"Args", d.nameMembers(decl, inputs)))
	}
	return slices.Insert(declarations, 0, function)
}

// describeIndirectFacts encodes what an object's declarations take from the types that it reaches through others.
func (g *Go) describeIndirectFacts(object *pulumi.Object) (facts string) {
	if g.hasDefaults[object] {
		facts = " Defaults"
	}
	for _, p := range object.Properties {
		if p.Required && g.IsOptional(p) {
			facts += " " + p.Name
		}
	}
	return facts
}
