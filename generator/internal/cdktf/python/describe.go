package python

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/sdkapi"
)

// describer implements [cdktf.Describer].
type describer struct{}

var typePrinters printer.Pool[struct {
	file    filePrinter
	context generationContext
}]

func describeAPI(job *target.Job) (*sdkapi.API, error) {
	pkg, err := job.WholeCDKTF()
	if err != nil {
		return nil, err
	}
	api, named := pkg.DescribeAPI(describer{}, language, pysyntax.Language, job.CDKTFRuntime()), pkg.ForRuntime(job.CDKTFRuntime())
	api.Distribution = named.PythonName()
	api.PublishedNames = []string{api.Distribution, named.PythonRoot()}
	return api, nil
}

// formatType returns the annotation that print writes.
func formatType(runtime cdktf.Runtime, printType func(*filePrinter)) string {
	scratch := typePrinters.Get()
	defer typePrinters.Put(scratch)
	f := &scratch.State.file
	scratch.State.context = generationContext{runtime: runtime, runtimeAlias: string(runtime)}
	*f = filePrinter{Printer: &scratch.Printer, generationContext: &scratch.State.context}
	printType(f)
	return pysyntax.StripAliases(f.Buf)
}

func (describer) DescribeInput(runtime cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	return &sdkapi.Slot{Type: formatType(runtime, func(f *filePrinter) { f.printOptionalType(m, argumentPosition) })}
}

func (describer) DescribeOutput(runtime cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	return &sdkapi.Slot{Type: formatType(runtime, func(f *filePrinter) { f.printGetterType(m) })}
}

func declareKeywords(runtime cdktf.Runtime, s *cdktf.Struct) []sdkapi.Declaration {
	keywords := make([]sdkapi.Declaration, 0, len(s.Members))
	for m := range s.IterateInputs {
		typ := formatType(runtime, func(f *filePrinter) { f.printOptionalType(m, argumentPosition) })
		keywords = append(keywords, sdkapi.Declaration{Kind: sdkapi.Keyword, Name: m.Name(language), Type: typ, Optional: m.Optional, Source: m.Field})
	}
	return keywords
}

func appendAccessors(accessors []sdkapi.Declaration, runtime cdktf.Runtime, m *cdktf.Member) []sdkapi.Declaration {
	accessors = append(accessors, sdkapi.NewOutput(m.Name(language), formatType(runtime, func(f *filePrinter) { f.printGetterType(m) })))
	if !m.IsInput() {
		return accessors
	}
	accessors = append(accessors, sdkapi.NewOutput(m.Input(language), formatType(runtime, func(f *filePrinter) { f.printStoredType(m) })))
	if m.Optional {
		accessors = append(accessors, sdkapi.NewFunction(m.Reset(language), "None"))
	}
	switch {
	case m.Access != cdktf.AsReference:
		return accessors
	case m.Type.Struct != nil:
		return append(accessors, sdkapi.NewFunction(m.Setter(language), "None", declareKeywords(runtime, m.Type.Struct)...))
	}
	value := sdkapi.NewParameter("value", formatType(runtime, func(f *filePrinter) { f.printInputType(m.Type, argumentPosition) }), false)
	return append(accessors, sdkapi.NewFunction(m.Setter(language), "None", value))
}

func (describer) DeclareStruct(runtime cdktf.Runtime, c *cdktf.Class, s *cdktf.Struct) []sdkapi.Declaration {
	constructor := sdkapi.NewFunction("__init__", "None", declareKeywords(runtime, s)...)
	inputs, class := sdkapi.NewType(s.Name, constructor), sdkapi.NewType(s.Reference())
	// A typical member has three accessors, and a construct also has a constructor.
	inputs.Members, class.Members = slices.Grow(inputs.Members, len(s.Members)), make([]sdkapi.Declaration, 0, 3*len(s.Members)+1)
	for _, m := range s.Members {
		if m.IsInput() {
			typ := formatType(runtime, func(f *filePrinter) { f.printOptionalType(m, propertyPosition) })
			inputs.Members = append(inputs.Members, sdkapi.Declaration{Kind: sdkapi.Input, Name: m.Name(language), Type: typ, Source: m.Field})
		}
		start := len(class.Members)
		class.Members = appendAccessors(class.Members, runtime, m.ForRuntime(runtime))
		sdkapi.WithSource(m.Field, class.Members[start:]...)
	}
	if s == c.Config {
		class.Name, class.Members = c.Name, append(class.Members, addScopeParameters(c, constructor))
		return []sdkapi.Declaration{class, inputs}
	}
	if !s.HasReferenceClasses {
		return []sdkapi.Declaration{inputs}
	}
	declarations := []sdkapi.Declaration{inputs, class}
	return append(declarations, s.DeclareCollections("float", "str")...)
}

func (describer) DeclareConstructor(runtime cdktf.Runtime, c *cdktf.Class) sdkapi.Declaration {
	return sdkapi.NewType(c.Name, addScopeParameters(c, sdkapi.NewFunction("__init__", "None", declareKeywords(runtime, c.Config)...)))
}

// addScopeParameters turns the constructor of a construct's configuration into that of the construct.
func addScopeParameters(c *cdktf.Class, constructor sdkapi.Declaration) sdkapi.Declaration {
	constructor.Members = slices.Concat([]sdkapi.Declaration{
		sdkapi.NewParameter(formatPositionalName(c, "scope"), "constructs.Construct", false), sdkapi.NewParameter(formatPositionalName(c, "id"), "str", false),
	}, constructor.Members)
	return constructor
}

func (describer) DeclareMethod(m *cdktf.Method) sdkapi.Declaration {
	method := sdkapi.NewFunction(m.Name(language), formatType(cdktf.CDKTN, func(f *filePrinter) { f.printTokenType(m.Returns) }))
	for _, p := range m.Parameters {
		method.Members = append(method.Members, sdkapi.NewParameter(p.Name(language), formatType(cdktf.CDKTN, func(f *filePrinter) { f.printParameterType(p) }), p.IsOptional))
	}
	return method
}
