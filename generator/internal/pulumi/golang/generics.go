package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

func buildGenericOutput(value string) *jen.Statement {
	return jen.Qual("pulumix", "Output").Types(jen.Id(value))
}

func buildGenericHelper(name, value string, argument code) *jen.Statement {
	return jen.Qual("internal", name).Types(jen.Id(value)).Call(argument)
}

// In the ToOutput methods, a is the receiver and b the type of the value.
var (
	// c is the output type of the receiver.
	inputToOutput = newTemplate(func() code {
		return buildMethod(placeholderA, "ToOutput", buildContextParam()).Add(buildGenericOutput(placeholderB)).Add(buildReturn(qualifyHelper("ToWithContext", jen.Id("ctx"), jen.Id("v"), buildEmptyLiteral(placeholderC))))
	})
	outputToOutput = newTemplate(func() code {
		return buildMethod(placeholderA, "ToOutput", jen.Qual("context", "Context")).Add(buildGenericOutput(placeholderB)).Add(buildReturn(buildGenericHelper("Convert", placeholderB, jen.Id("v"))))
	})
	structToOutput = newTemplate(func() code {
		return buildMethod(placeholderA, "ToOutput", jen.Qual("context", "Context")).Add(buildGenericOutput(placeholderA)).Add(buildReturn(jen.Qual("pulumix", "Val").Call(jen.Id("v"))))
	})
	argumentsToOutput = newTemplate(func() code {
		return buildMethod(placeholderA, "ToOutput").Add(buildGenericOutput(placeholderB)).Add(buildReturn(buildGenericHelper("Resolve", placeholderB, jen.Id("v"))))
	})
)

// a is an object.
var genericConversions = gosyntax.NewDeclTemplate(func() []code {
	body := func() code { return buildReturn(buildGenericHelper("Resolve", placeholderA, jen.Id("v"))) }
	return []code{
		buildMethod(placeholderA+"Args", "To"+placeholderA+"Output").Id(placeholderA + "Output").Add(body()),
		buildMethod(placeholderA+"Args", "To"+placeholderA+"OutputWithContext", jen.Qual("context", "Context")).Id(placeholderA + "Output").Add(body()),
	}
})

// a is a variant, b a method, c its result, d a field, and e the type of the result's value.
var genericAccessor = newTemplate(func() code {
	return buildMethod(placeholderA+"Output", placeholderB).Id(placeholderC).Add(buildReturn(buildGenericHelper("Convert", placeholderE, qualifySDK("AnyOutput").Call(qualifyHelper("Field", jen.Id("v"), jen.Id(`"`+placeholderD+`"`))))))
})

// declareToOutput lets a value of the usual API serve as an input of the generic one, if the SDK has both.
func (f *filePrinter) declareToOutput(receiver, variant, plain string) {
	if f.names.Settings.HasGenerics() {
		f.FillTemplate(inputToOutput, receiver, plain, variant+"Output")
	}
}

// printGenericObject declares an object in the generic API, which needs no variants for pointers and collections.
func (f *filePrinter) printGenericObject(decl *GoDecl) {
	name, doc := decl.Name, f.buildTypeDoc(decl)
	members := f.buildMembers(decl, decl.Object.Owner, decl.Object.Properties)
	f.printPlainStruct(doc, name, members)
	f.printInputStruct(doc, name+"Args", name, members, decl.Object.Usage.Has(pulumi.AsInput|pulumi.AsArgument))
	f.printDefaultsMethod(name+"Args", members)
	f.FillTemplate(genericConversions, name)
	f.FillTemplate(structToOutput, "*"+name+"Args")
	f.printOutput(doc, name, name)
	f.printAccessors(name, members, f.buildAccessorDocs(members))
	f.printRegistration(name, "")
}
