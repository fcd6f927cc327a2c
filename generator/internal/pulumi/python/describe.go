package python

import (
	"cmp"
	"strconv"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/sdkapi"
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
	py, err := target.BindPulumiNames(job, BindPython)
	if err != nil {
		return nil, err
	}
	api := pkg.DescribeAPI(describer{sdkPlanner: &sdkPlanner{pkg: pkg, py: py}}, pysyntax.Language, py.Settings)
	api.Distribution, api.PublishedNames, api.ResourceIDType = py.Distribution, []string{py.Distribution, py.Root}, "pulumi.Output[str]"
	return api, nil
}

// formatType returns the annotation that print writes.
func (d describer) formatType(printType func(*filePrinter)) string {
	scratch := typePrinters.Get()
	defer typePrinters.Put(scratch)
	f := &scratch.State
	*f = filePrinter{Printer: &scratch.Printer, sdkPlanner: d.sdkPlanner}
	printType(f)
	return pysyntax.StripAliases(f.Buf)
}

func (d describer) formatProperty(p *pulumi.Property, as annotationFlags, optional bool) string {
	if d.omitsProperties {
		return ""
	}
	return d.formatType(func(f *filePrinter) { f.printAnnotation(p, as, optional) })
}

func (d describer) NameSymbol(s *pulumi.Subject, symbol *sdkapi.Symbol) {
	symbol.TakesArguments, symbol.ReturnsResult = true, true
	decl := d.py.Decl(s.Symbol)
	switch {
	case s.Receiver != nil:
		decl = d.py.Decl(&s.Receiver.Symbol)
		methods, _, _ := NameResourceMethods(s.Receiver)
		symbol.Self = decl.Name + "." + methods[s.MethodIndex].Name
		symbol.Outputs = decl.Name + "." + methods[s.MethodIndex].Result
	case s.Function != nil:
		symbol.Names = sdkapi.Names{Self: decl.Name, Inputs: decl.Name, Outputs: decl.Result}
	case s.Object != nil:
		symbol.Names = sdkapi.Names{Self: decl.Name, Inputs: cmp.Or(decl.Args, decl.Plain), Outputs: decl.Name}
		symbol.Variant = strconv.Itoa(int(s.Object.Usage))
		if decl.Plain != symbol.Inputs {
			symbol.Variant += " " + decl.Plain
		}
	default:
		symbol.Names = sdkapi.Names{Self: decl.Name, Inputs: decl.Name, Outputs: decl.Name}
	}
	if s.Receiver == nil && decl.File != "" {
		symbol.File = model.JoinPath(decl.Module, decl.File)
	}
	if s.Object == nil {
		symbol.Variant = decl.Args + decl.OutputForm + decl.Awaitable
	}
	if decl.Module != "" {
		symbol.Module = decl.Module + "."
	}
}

func (d describer) nameFields(s *pulumi.Subject) FieldNames {
	switch {
	case s.Resource != nil:
		return NameResourceFields(s.Resource)
	case s.Function != nil:
		return NameFunctionFields(s.Function)
	case s.Object != nil:
		return NameObjectFields(s.Object)
	}
	return NameConfigFields(d.pkg)
}

func (d describer) NameProperties(s *pulumi.Subject, view model.View, properties []*pulumi.Property) []string {
	fields, names := d.nameFields(s), make([]string, len(properties))
	for i, p := range properties {
		if s.Resource != nil && view == model.InputView {
			names[i] = fields.Argument(p)
		} else {
			names[i] = fields.Name(p)
		}
	}
	return names
}

func (d describer) NameConstants(s *pulumi.Subject) []string {
	names := NameEnumMembers(s.Enum)
	for i := range names {
		names[i] = d.py.Decl(s.Symbol).Name + "." + names[i]
	}
	return names
}

func (d describer) DescribeSlot(s *pulumi.Subject, view model.View, p *pulumi.Property) *sdkapi.Slot {
	isOutput := view == model.OutputView
	slot := &sdkapi.Slot{Required: isOutput && p.Required || p.MustBeSet()}
	switch {
	case s.IsConfig():
		slot.Type, slot.Required = d.formatVariable(p), p.Default != ""
	case s.Object != nil && isOutput && d.py.Decl(s.Symbol).Name == "":
		return nil
	case isOutput && s.Resource != nil && !declaresOutput(s.Resource, p):
		return nil
	case isOutput && s.Resource != nil:
		slot.Type = "pulumi.Output[" + d.formatProperty(p, 0, !p.Required) + "]"
	case isOutput:
		slot.Type = d.formatProperty(p, 0, !p.Required)
	case s.Object != nil:
		decl := d.py.Decl(s.Symbol)
		classes := listInputClasses(decl)
		if len(classes) == 0 {
			return nil
		}
		slot.Type = d.formatProperty(p, buildInputForm(s.Object, decl, classes[0]), !p.Required)
	case s.Receiver != nil, view == model.StateView:
		slot.Type = d.formatProperty(p, argument, !slot.Required || view == model.StateView)
	case s.Function != nil:
		slot.Type = d.formatType(func(f *filePrinter) { f.printFunctionParameterType(p, s.Function.OutputFormOnly) })
	default:
		slot.Type = d.formatProperty(p, inputAnnotation|wrappedInput, !p.Required)
	}
	return slot
}

func (d describer) formatVariable(p *pulumi.Property) string {
	return d.formatType(func(f *filePrinter) { f.Put(f.formatVariableType(field{Property: p})) })
}

func (d describer) ListSignatures(s *pulumi.Subject) []sdkapi.Declaration {
	d.omitsProperties = true
	return d.ListDeclarations(s)
}

func (d describer) ListDeclarations(s *pulumi.Subject) []sdkapi.Declaration {
	if s.IsConfig() {
		return sdkapi.InModule(pulumi.ConfigModule, declareProperties(sdkapi.Output, d.pkg.Config, d.nameFields(s).Name, d.formatVariable)...)
	}
	decl := d.py.Decl(s.Symbol)
	switch {
	case s.Receiver != nil:
		return sdkapi.InModule(d.py.Decl(&s.Receiver.Symbol).Module, d.declareMethod(s)...)
	case s.Resource != nil:
		return sdkapi.InModule(decl.Module, d.declareResource(s.Resource, decl)...)
	case s.Function != nil:
		return sdkapi.InModule(decl.Module, d.declareFunction(s.Function, decl)...)
	case s.Enum != nil:
		return sdkapi.InModule(decl.Module, sdkapi.NewType(decl.Name, s.Enum.DeclareConstants(NameEnumMembers(s.Enum))...))
	}
	return d.declareObject(s.Object, decl)
}

func declareProperties(kind sdkapi.Kind, properties []*pulumi.Property, name, format func(*pulumi.Property) string) []sdkapi.Declaration {
	declarations := make([]sdkapi.Declaration, len(properties))
	for i, p := range properties {
		declarations[i] = sdkapi.Declaration{Kind: kind, Name: name(p), Type: format(p), Source: p.Field}
	}
	return declarations
}

// declareKeywords mirrors [file.printParameters].
func (d describer) declareKeywords(properties []*pulumi.Property, name func(*pulumi.Property) string, as annotationFlags, strict bool) []sdkapi.Declaration {
	keywords := declareProperties(sdkapi.Keyword, properties, name, func(p *pulumi.Property) string {
		return d.formatProperty(p, as, !strict || !p.MustBeSet())
	})
	for i, p := range properties {
		keywords[i].Optional = !strict || !p.MustBeSet()
	}
	return keywords
}

func (d describer) declareInputClass(name string, properties []*pulumi.Property, names FieldNames, as annotationFlags, strict bool) sdkapi.Declaration {
	if d.omitsProperties {
		return sdkapi.NewType(name)
	}
	members := declareProperties(sdkapi.Input, properties, names.Name, func(p *pulumi.Property) string { return d.formatProperty(p, as, !p.Required) })
	return sdkapi.NewType(name, append(members, sdkapi.NewFunction("__init__", "None", d.declareKeywords(properties, names.Name, as, strict)...))...)
}

func (d describer) declareOutputClass(name string, properties []*pulumi.Property, names FieldNames) sdkapi.Declaration {
	return sdkapi.NewType(name, declareProperties(sdkapi.Output, properties, names.Name, func(p *pulumi.Property) string {
		return d.formatProperty(p, 0, !p.Required)
	})...)
}

func (d describer) declareObject(o *pulumi.Object, decl *Decl) (declarations []sdkapi.Declaration) {
	names := NameObjectFields(o)
	for _, class := range listInputClasses(decl) {
		as := buildInputForm(o, decl, class)
		declarations = append(declarations, d.declareInputClass(class, o.Properties, names, as, isStrict(o)))
		if d.hasDicts() {
			keys := declareProperties(sdkapi.Input, o.Properties, names.Name, func(p *pulumi.Property) string {
				return d.formatType(func(f *filePrinter) { f.printKeyType(p, as) })
			})
			declarations = append(declarations, sdkapi.NewType(class+"Dict", keys...))
		}
	}
	sdkapi.InModule(decl.Module, declarations...)
	if decl.Name != "" {
		declarations = append(declarations, sdkapi.InModule(model.JoinPath(decl.Module, "outputs"), d.declareOutputClass(decl.Name, o.Properties, names))...)
	}
	return declarations
}

func (d describer) declareResource(r *pulumi.Resource, decl *Decl) []sdkapi.Declaration {
	names := NameResourceFields(r)
	class := sdkapi.NewType(decl.Name, sdkapi.NewFunction("__init__", "None", d.declareKeywords(r.Inputs, names.Argument, argument, false)...))
	for _, p := range r.Outputs {
		if !d.omitsProperties && declaresOutput(r, p) {
			output := sdkapi.NewOutput(names.Name(p), "pulumi.Output["+d.formatProperty(p, 0, !p.Required)+"]")
			class.Members = append(class.Members, sdkapi.WithSource(p.Field, output)...)
		}
	}
	if !r.IsProvider && !r.IsComponent {
		_, get, exists := NameResourceMethods(r)
		state := d.declareKeywords(r.State, func(p *pulumi.Property) string { return formatStateArgument(names, p) }, argument, false)
		class.Members = append(class.Members, sdkapi.NewFunction(get, decl.Name, state...), sdkapi.NewFunction(exists, "pulumi.Output[bool]", state...))
	}
	return []sdkapi.Declaration{class, d.declareInputClass(decl.Args, r.Inputs, names, inputAnnotation|wrappedInput, true)}
}

func (d describer) declareFunction(fn *pulumi.Function, decl *Decl) (declarations []sdkapi.Declaration) {
	names := NameFunctionFields(fn)
	declareForm := func(name string, isOutputForm bool) {
		keywords := declareProperties(sdkapi.Keyword, fn.Inputs, names.Name, func(p *pulumi.Property) string {
			return d.formatType(func(f *filePrinter) { f.printFunctionParameterType(p, isOutputForm) })
		})
		for i := range keywords {
			keywords[i].Optional = true
		}
		result := d.formatType(func(f *filePrinter) { f.printFunctionResultType(fn, decl, isOutputForm) })
		declarations = append(declarations, sdkapi.NewFunction(name, result, keywords...))
	}
	if hasDirectForm(fn, decl) {
		declareForm(decl.Name, false)
	}
	if decl.OutputForm != "" {
		declareForm(decl.OutputForm, true)
	}
	if decl.Result != "" {
		result, _ := fn.Result()
		declarations = append(declarations, d.declareOutputClass(decl.Result, result, names), sdkapi.NewType(decl.Awaitable))
	}
	return declarations
}

func (d describer) declareMethod(s *pulumi.Subject) []sdkapi.Declaration {
	methods, _, _ := NameResourceMethods(s.Receiver)
	fn, class, named := s.Function, d.py.Decl(&s.Receiver.Symbol).Name+".", methods[s.MethodIndex]
	names, result := NameFunctionFields(fn), d.resolveMethodResult(fn)
	returned := d.formatType(func(f *filePrinter) { f.printMethodResultType(fn, class+named.Result, result) })
	declarations := []sdkapi.Declaration{sdkapi.NewFunction(class+named.Name, returned, d.declareKeywords(fn.Inputs, names.Name, argument, true)...)}
	if result.hasClass {
		declarations = append(declarations, d.declareOutputClass(class+named.Result, result.properties, names))
	}
	return declarations
}
