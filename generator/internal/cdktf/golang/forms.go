package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen/schemagen/internal/gosyntax"
)

func qualifyCore(name string) *jen.Statement   { return jen.Qual("example.com/cdktf", name) }
func qualifyHelper(name string) *jen.Statement { return jen.Qual("example.com/sdk", name) }

// constructorsTemplate takes the class, its base, the parameters, the arguments for the base,
// and the parameters of a subclass's constructor.
var constructorsTemplate = gosyntax.NewDeclTemplate(func() []jen.Code {
	const class, base, parameters, arguments, subclassParameters = gosyntax.A, gosyntax.B, gosyntax.C, gosyntax.D, gosyntax.E
	object := jen.Op("&").Id("_" + class).Values()
	return []jen.Code{
		jen.Type().Id("_" + class).Add(qualifyHelper(base)).Line(),
		jen.Func().Id("New"+class).Params(jen.Id(parameters)).Id(class).Block(
			jen.Id("r").Op(":=").Add(object),
			qualifyHelper("New"+base).Call(jen.Nil(), jen.Id("r"), jen.Id(arguments)),
			jen.Return(jen.Id("r")),
		).Line(),
		jen.Func().Id("New" + class + "_Override").Params(jen.Id(subclassParameters)).Block(
			qualifyHelper("New"+base).Call(jen.Op("&").Id("self"), object, jen.Id(arguments)),
		),
	}
})

// constructTemplate takes the class, its base and its quoted type in Terraform.
var constructTemplate = gosyntax.NewDeclTemplate(func() []jen.Code {
	const class, base, terraformType = gosyntax.A, gosyntax.B, gosyntax.C
	var declarations []jen.Code
	declare := func(header *jen.Statement, result jen.Code) {
		declarations = append(declarations, header.Block(jen.Return(result)).Line())
	}
	static := func(name string) *jen.Statement { return jen.Func().Id(class + "_" + name) }
	declare(static("TfResourceType").Params().Op("*").String(), jen.Qual("example.com/jsii", "String").Call(jen.Id(terraformType)))
	declare(
		jen.Comment(class+"_GenerateConfigForImport imports an existing object, and has Terraform write its configuration.").Line().
			Add(static("GenerateConfigForImport")).Params(
			jen.Id("scope").Qual("example.com/constructs", "Construct"), jen.Id("importToId").Op("*").String(),
			jen.Id("importFromId").Op("*").String(), jen.Id("provider").Add(qualifyCore("TerraformProvider")),
		).Add(qualifyCore("ImportableResource")),
		qualifyHelper("Import").Call(jen.Id(terraformType), jen.Id("scope"), jen.Id("importToId"), jen.Id("importFromId"), jen.Id("provider")),
	)
	for _, kind := range []string{"Construct", "TerraformElement", base} {
		declare(static("Is"+kind).Params(jen.Id("x").Any()).Op("*").Bool(), qualifyCore(base+"_Is"+kind).Call(jen.Id("x")))
	}
	for _, syntax := range [][2]string{{"SynthesizeAttributes", "JSON"}, {"SynthesizeHclAttributes", "HCL"}} {
		method := jen.Func().Params(jen.Id("r").Op("*").Id("_" + class)).Id(syntax[0])
		declare(method.Params().Op("*").Map(jen.String()).Any(), qualifyHelper(syntax[1]).Call(jen.Id("r")))
	}
	return declarations
})
