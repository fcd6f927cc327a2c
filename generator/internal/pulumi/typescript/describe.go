package typescript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// describer implements [pulumi.Describer].
type describer struct {
	*sdkPlanner
	// omitsProperties is set while only signatures are listed.
	omitsProperties bool
}

var typePrinters printer.Pool[filePrinter]

func describeAPI(job *target.Job) (*sdkapi.API, error) {
	pkg, err := job.WholePulumi()
	if err != nil {
		return nil, err
	}
	names, err := target.BindPulumiNames(job, BindTypeScript)
	if err != nil {
		return nil, err
	}
	// The names under which a file imports are not part of the API.
	public := *names
	public.Locals = TSLocals{Pulumi: "pulumi", Inputs: "inputs", Outputs: "outputs", Enums: "enums"}
	api := pkg.DescribeAPI(describer{sdkPlanner: &sdkPlanner{TypeScript: &public, pkg: pkg}}, tssyntax.Language, names.Settings)
	api.Distribution, api.PublishedNames, api.ResourceIDType = names.PackageName, []string{names.PackageName}, "pulumi.Output<string>"
	return api, nil
}

// formatType returns the type that print writes.
func (d describer) formatType(printType func(*filePrinter)) string {
	scratch := typePrinters.Get()
	defer typePrinters.Put(scratch)
	f := &scratch.State
	*f = filePrinter{Printer: &scratch.Printer, sdkPlanner: d.sdkPlanner}
	printType(f)
	return string(f.Buf)
}

func (d describer) NameSymbol(s *pulumi.Subject, symbol *sdkapi.Symbol) {
	symbol.TakesArguments, symbol.ReturnsResult = s.Function == nil || len(s.Function.Inputs) > 0 || s.Function.EmptyInputs, true
	decl := d.Decl(s.Symbol)
	switch {
	case s.Receiver != nil:
		decl = d.Decl(&s.Receiver.Symbol)
		method := decl.Methods[s.MethodIndex]
		inClass := func(name string) string {
			if name == "" {
				return ""
			}
			return decl.Name + "." + name
		}
		symbol.Names = sdkapi.Names{Module: decl.Module.Qualifier, Self: inClass(method.Name), Inputs: inClass(method.Args), Outputs: inClass(method.Result)}
		// A method has no options after its arguments, so its first argument breaks no call.
		symbol.TakesArguments = true
	case s.Object != nil:
		symbol.Names = sdkapi.Names{Module: decl.Module.TypeQualifier, Self: decl.Name, Outputs: decl.Name}
		if decl.Forms&(TSInput|TSPlain) != 0 {
			symbol.Inputs = decl.Args
		}
		symbol.Variant = strconv.Itoa(int(decl.Forms)) + decl.FillName + decl.FillArgs
	default:
		symbol.Names = sdkapi.Names{Module: decl.Module.Qualifier, Self: decl.Name, Inputs: decl.Args, Outputs: decl.Name}
		if s.Function != nil {
			symbol.Outputs = decl.Result
		}
		if decl.File != "" {
			symbol.File = decl.Module.Dir + decl.File
		}
		symbol.Variant = decl.State + decl.Output + decl.OutputArgs
		if s.Resource != nil && slices.ContainsFunc(s.Resource.Outputs, func(p *pulumi.Property) bool { return d.IsCircular(s.Resource, p) }) {
			symbol.Variant += d.formatType(func(f *filePrinter) {
				for _, p := range s.Resource.Outputs {
					f.printOutputType(s.Resource, p)
				}
			})
		}
	}
}

func (d describer) NameProperties(s *pulumi.Subject, _ model.View, properties []*pulumi.Property) []string {
	names := make([]string, len(properties))
	for i, p := range properties {
		if names[i] = p.Name; s.IsConfig() {
			names[i] = d.Variables[p]
		}
	}
	return names
}

func (d describer) NameConstants(s *pulumi.Subject) []string {
	decl := d.Decl(s.Symbol)
	names := decl.Constants()
	for i := range names {
		names[i] = decl.Name + "." + names[i]
	}
	return names
}

func (d describer) DescribeSlot(s *pulumi.Subject, view model.View, p *pulumi.Property) *sdkapi.Slot {
	slot := d.describeType(s, view, p)
	if slot != nil && !s.IsConfig() && hasLiteralType(p) {
		slot.Literal = p.Const
	}
	return slot
}

func (d describer) describeType(s *pulumi.Subject, view model.View, p *pulumi.Property) *sdkapi.Slot {
	form, required := TSInput, p.Required
	switch {
	case s.IsConfig():
		return &sdkapi.Slot{Type: d.formatType(func(f *filePrinter) { f.printVariableType(p) }), Required: p.Default != ""}
	case view == model.OutputView && s.Resource != nil && !declaresProperty(s.Resource, p):
		return nil
	case view == model.OutputView && s.Resource != nil:
		return &sdkapi.Slot{Type: d.formatType(func(f *filePrinter) { f.printOutputType(s.Resource, p) }), Required: d.isAlwaysPresent(p)}
	case view == model.OutputView:
		form = TSOutput
	case s.Object != nil && !s.Object.Usage.Has(pulumi.AsInput) && d.Decl(s.Symbol).Forms&TSPlain != 0,
		s.Function != nil && s.Receiver == nil && !s.Function.OutputFormOnly:
		form = TSPlain
	}
	if fn := s.Function; fn != nil && fn.Positional && s.Receiver == nil && view == model.InputView {
		return &sdkapi.Slot{Type: d.formatType(func(f *filePrinter) { f.printParameterType(fn.Inputs, slices.Index(fn.Inputs, p), form) }), Required: required}
	}
	if s.Object != nil {
		if d.Decl(s.Symbol).Forms&form == 0 {
			return nil
		}
		required = isRequiredIn(p, form)
	}
	return &sdkapi.Slot{Type: d.formatType(func(f *filePrinter) { f.printMemberType(p, required, form) }), Required: required}
}

func (d describer) ListSignatures(s *pulumi.Subject) []sdkapi.Declaration {
	d.omitsProperties = true
	return d.ListDeclarations(s)
}

func (d describer) ListDeclarations(s *pulumi.Subject) (declarations []sdkapi.Declaration) {
	if s.IsConfig() {
		for _, p := range d.pkg.Config {
			declarations = append(declarations, sdkapi.WithSource(p.Field, sdkapi.NewOutput(d.Variables[p], d.formatType(func(f *filePrinter) { f.printVariableType(p) })))...)
		}
		return sdkapi.InModule(strings.TrimSuffix(cmp.Or(d.Config, d.Root).Qualifier, "."), declarations...)
	}
	decl := d.Decl(s.Symbol)
	switch {
	case s.Object != nil:
		return d.declareObject(decl)
	case s.Receiver != nil:
		decl = d.Decl(&s.Receiver.Symbol)
		declarations = d.declareMethod(decl.Name, decl.Methods[s.MethodIndex])
	case s.Resource != nil:
		declarations = d.declareResource(decl)
	case s.Function != nil:
		declarations = d.declareFunction(decl)
	default:
		declarations = append(declarations, sdkapi.NewType(decl.Name, s.Enum.DeclareConstants(decl.Constants())...))
	}
	return sdkapi.InModule(strings.TrimSuffix(decl.Module.Qualifier, "."), declarations...)
}

// declareInterface returns nothing for an empty name.
func (d describer) declareInterface(name string, properties []*pulumi.Property, form TSForm, required func(*pulumi.Property) bool) []sdkapi.Declaration {
	if name == "" || d.omitsProperties {
		return nil
	}
	kind, members := sdkapi.Input, make([]sdkapi.Declaration, len(properties))
	if form == TSOutput {
		kind = sdkapi.Output
	}
	for i, p := range properties {
		typ := d.formatType(func(f *filePrinter) { f.printMemberType(p, required(p), form) })
		members[i] = sdkapi.Declaration{Kind: kind, Name: p.Name, Type: typ, Optional: !required(p), Source: p.Field}
	}
	return []sdkapi.Declaration{sdkapi.NewType(name, members...)}
}

func (d describer) declareObject(decl *TSDecl) (declarations []sdkapi.Declaration) {
	for _, form := range []TSForm{TSInput, TSPlain, TSOutput} {
		if decl.Forms&form == 0 {
			continue
		}
		name, module := decl.GetInterfaceName(form), "types.input."
		if form == TSOutput {
			module = "types.output."
		}
		declared := d.declareInterface(name, decl.Object.Properties, form, func(p *pulumi.Property) bool { return isRequiredIn(p, form) })
		if fill := decl.GetDefaultsFunctionName(form); fill != "" {
			declared = append(declared, sdkapi.NewFunction(fill, name, sdkapi.NewParameter("value", name, false)))
		}
		declarations = append(declarations, sdkapi.InModule(strings.TrimSuffix(module+decl.Module.TypeQualifier, "."), declared...)...)
	}
	return declarations
}

func (d describer) declareResource(decl *TSDecl) []sdkapi.Declaration {
	r, name := decl.Resource, sdkapi.NewParameter("name", "string", false)
	options := sdkapi.NewParameter("opts", "pulumi."+formatOptionsType(r), true)
	class := sdkapi.NewType(decl.Name, sdkapi.NewFunction("constructor", "", name, sdkapi.NewParameter("args", decl.Args, !d.requiresArgs(r)), options))
	if !r.IsProvider && !r.IsComponent {
		trailing := []sdkapi.Declaration{options}
		if decl.State != "" {
			trailing = slices.Insert(trailing, 0, sdkapi.NewParameter("state", decl.State, true))
		}
		class.Members = append(class.Members,
			sdkapi.NewFunction("get", decl.Name, append([]sdkapi.Declaration{name, sdkapi.NewParameter("id", "pulumi.Input<pulumi.ID>", false)}, trailing...)...),
			sdkapi.NewFunction("exists", "pulumi.Output<boolean>", append([]sdkapi.Declaration{sdkapi.NewParameter("id", "pulumi.Input<string>", false)}, trailing...)...))
	}
	for _, p := range r.Outputs {
		if !d.omitsProperties && declaresProperty(r, p) {
			class.Members = append(class.Members, sdkapi.WithSource(p.Field, sdkapi.NewOutput(p.Name, d.formatType(func(f *filePrinter) { f.printOutputType(r, p) })))...)
		}
	}
	return slices.Concat([]sdkapi.Declaration{class},
		d.declareInterface(decl.Args, r.Inputs, TSInput, isRequired), d.declareInterface(decl.State, r.State, TSInput, isRequired))
}

func (d describer) declareFunction(decl *TSDecl) (declarations []sdkapi.Declaration) {
	fn := decl.Function
	declareForm := func(name, argsType, optionsType string, form TSForm) {
		function := sdkapi.NewFunction(name, d.formatType(func(f *filePrinter) { f.printResultType(decl, form) }))
		for i, parameter := range decl.Parameters {
			typ := d.formatType(func(f *filePrinter) { f.printParameterType(fn.Inputs, i, form) })
			function.Members = append(function.Members, sdkapi.WithSource(fn.Inputs[i].Field, sdkapi.NewParameter(parameter, typ, canOmit(fn.Inputs, i)))...)
		}
		if argsType != "" {
			function.Members = append(function.Members, sdkapi.NewParameter("args", argsType, canOmit(fn.Inputs, 0)))
		}
		function.Members = append(function.Members, sdkapi.NewParameter("opts", optionsType, true))
		declarations = append(append(declarations, function), d.declareInterface(argsType, fn.Inputs, form, isRequired)...)
	}
	if fn.OutputFormOnly {
		declarations = d.declareInterface(decl.Args, fn.Inputs, TSPlain, isRequired)
	} else {
		declareForm(decl.Name, decl.Args, "pulumi.InvokeOptions", TSPlain)
	}
	if decl.Output != "" {
		declareForm(decl.Output, decl.OutputArgs, "pulumi.InvokeOutputOptions", TSInput)
	}
	return append(declarations, d.declareInterface(decl.Result, fn.Outputs, TSOutput, isRequired)...)
}

func (d describer) declareMethod(class string, m TSMethod) []sdkapi.Declaration {
	method := sdkapi.NewFunction(m.Name, d.formatType(func(f *filePrinter) { f.buildMethodResult(class, m) }))
	if m.Args != "" {
		method.Members = append(method.Members, sdkapi.NewParameter("args", class+"."+m.Args, canOmit(m.Function.Inputs, 0)))
	}
	declarations := slices.Concat([]sdkapi.Declaration{method},
		d.declareInterface(m.Args, m.Function.Inputs, TSInput, isRequired), d.declareInterface(m.Result, listResults(m.Function), TSOutput, isRequired))
	for i := range declarations {
		declarations[i].Name = class + "." + declarations[i].Name
	}
	return declarations
}
