package typescript

import (
	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// describer implements [cdktf.Describer].
type describer struct{ pkg *cdktf.Package }

var typePrinters printer.Pool[struct {
	file    filePrinter
	context generationContext
}]

func describeAPI(job *target.Job) (*sdkapi.API, error) {
	pkg, err := job.WholeCDKTF()
	if err != nil {
		return nil, err
	}
	api, named := pkg.DescribeAPI(describer{pkg}, language, tssyntax.Language, job.CDKTFRuntime()), pkg.ForRuntime(job.CDKTFRuntime())
	api.Distribution = named.NPMName()
	api.PublishedNames = []string{api.Distribution}
	return api, nil
}

// formatType returns the type that print writes.
func formatType(runtime cdktf.Runtime, printType func(*filePrinter)) string {
	scratch := typePrinters.Get()
	defer typePrinters.Put(scratch)
	f := &scratch.State.file
	scratch.State.context = generationContext{runtimeAlias: string(runtime)}
	*f = filePrinter{Printer: &scratch.Printer, generationContext: &scratch.State.context}
	printType(f)
	return string(f.Buf)
}

func (describer) DescribeInput(runtime cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	return &sdkapi.Slot{Type: formatType(runtime, func(f *filePrinter) { f.printInputType(m.Type) })}
}

func (describer) DescribeOutput(runtime cdktf.Runtime, m *cdktf.Member) *sdkapi.Slot {
	return &sdkapi.Slot{Type: formatType(runtime, func(f *filePrinter) { f.printGetterType(m) })}
}

func (d describer) DeclareStruct(runtime cdktf.Runtime, c *cdktf.Class, s *cdktf.Struct) []sdkapi.Declaration {
	inputs, class := sdkapi.NewType(s.Name), sdkapi.NewType(s.Reference())
	// A typical member has three accessors, and a construct also has a constructor.
	inputs.Members, class.Members = make([]sdkapi.Declaration, 0, len(s.Members)), make([]sdkapi.Declaration, 0, 3*len(s.Members)+1)
	for _, m := range s.Members {
		accessors := append(make([]sdkapi.Declaration, 0, 4), sdkapi.NewOutput(m.Name(language), d.DescribeOutput(runtime, m.ForRuntime(runtime)).Type))
		if m.IsInput() {
			inputType := d.DescribeInput(runtime, m).Type
			inputs.Members = append(inputs.Members,
				sdkapi.Declaration{Kind: sdkapi.Input, Name: m.Name(language), Type: inputType, Optional: m.Optional, Source: m.Field})
			accessors = append(accessors, sdkapi.NewOutput(m.Input(language), formatType(runtime, func(f *filePrinter) { f.printStoredType(m) })))
			if m.Access == cdktf.AsReference {
				accessors = append(accessors, sdkapi.NewFunction(m.Setter(language), "void", sdkapi.NewParameter("value", inputType, false)))
			}
			if m.Optional {
				accessors = append(accessors, sdkapi.NewFunction(m.Reset(language), "void"))
			}
		}
		class.Members = append(class.Members, sdkapi.WithSource(m.Field, accessors...)...)
	}
	if s == c.Config {
		class.Name = c.Name
		class.Members = append(class.Members, d.DeclareConstructor(runtime, c).Members...)
		return []sdkapi.Declaration{class, inputs}
	}
	declarations := []sdkapi.Declaration{inputs}
	for _, suffix := range []string{"ToTerraform", "ToHclTerraform"} {
		parameter := formatType(runtime, func(f *filePrinter) { f.printMapperParameterType(s, c == d.pkg.Provider) })
		name := formatType(runtime, func(f *filePrinter) { f.printValueName(s, suffix) })
		declarations = append(declarations, sdkapi.NewFunction(name, "any", sdkapi.NewParameter("struct", parameter, true)))
	}
	if !s.HasReferenceClasses {
		return declarations
	}
	declarations = append(declarations, class)
	return append(declarations, s.DeclareCollections("number", "string")...)
}

func (describer) DeclareConstructor(_ cdktf.Runtime, c *cdktf.Class) sdkapi.Declaration {
	return sdkapi.NewType(c.Name, sdkapi.NewFunction("constructor", "", sdkapi.NewParameter("scope", "Construct", false),
		sdkapi.NewParameter("id", "string", false), sdkapi.NewParameter("config", c.Config.Name, !c.Config.HasRequired())))
}

func (describer) DeclareMethod(m *cdktf.Method) sdkapi.Declaration {
	method := sdkapi.NewFunction(m.Name(language), formatType(cdktf.CDKTN, func(f *filePrinter) { f.printTokenType(m.Returns) }))
	for _, p := range m.Parameters {
		method.Members = append(method.Members, sdkapi.NewParameter(p.Name(language), formatType(cdktf.CDKTN, func(f *filePrinter) { f.printParameterType(p) }), p.IsOptional))
	}
	return method
}
