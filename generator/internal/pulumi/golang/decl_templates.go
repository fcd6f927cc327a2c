package golang

import (
	"github.com/dave/jennifer/jen"

	"github.com/schemagen/schemagen/internal/gosyntax"
)

// The bodies are single calls into the SDK's internal package, with no closures, generics or type
// assertions: a large SDK has hundreds of thousands of them, and they set its time to compile.

const (
	placeholderA, placeholderB, placeholderC = gosyntax.A, gosyntax.B, gosyntax.C
	placeholderD, placeholderE               = gosyntax.D, gosyntax.E
)

type code = jen.Code

func newTemplate(build func() code) gosyntax.DeclTemplate {
	return gosyntax.NewDeclTemplate(func() []code { return []code{build()} })
}

func qualifySDK(name string) *jen.Statement { return jen.Qual("pulumi", name) }

func qualifyHelper(name string, args ...code) *jen.Statement {
	return jen.Qual("internal", name).Call(args...)
}

func buildMethod(receiver, name string, params ...code) *jen.Statement {
	return jen.Func().Params(jen.Id("v").Id(receiver)).Id(name).Params(params...)
}

func buildReturn(results ...code) *jen.Statement { return jen.Block(jen.Return(results...)) }

func buildNilPointer(to string) *jen.Statement { return jen.Parens(jen.Op("*").Id(to)).Call(jen.Nil()) }

func buildEmptyLiteral(typeName string) *jen.Statement { return jen.Id(typeName).Values() }

func buildContextParam() *jen.Statement { return jen.Id("ctx").Qual("context", "Context") }

// buildPulumiContext is the first parameter of a call. More holds any others, each after a comma.
func buildPulumiContext(more string) *jen.Statement {
	return jen.Id("ctx").Op("*").Add(qualifySDK("Context" + more))
}

func buildOptions(kind string) *jen.Statement {
	return jen.Id("opts").Op("...").Add(qualifySDK(kind + "Option"))
}

func buildPointerResult(typeName string) *jen.Statement {
	return jen.Parens(jen.List(jen.Op("*").Id(typeName), jen.Error()))
}

// buildFillingBody is a body that has a helper fill in a new variable, and returns its address.
func buildFillingBody(variable, typeName string, fill code) *jen.Statement {
	return jen.Block(
		jen.Var().Id(variable).Id(typeName),
		jen.If(jen.Err().Op(":=").Add(fill), jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Op("&").Id(variable), jen.Nil()),
	)
}

// buildElementType is the method that returns the type b.
func buildElementType(receiver string) code {
	return jen.Func().Params(jen.Id(receiver)).Id("ElementType").Params().Qual("reflect", "Type").Add(buildReturn(qualifyHelper("TypeOf", buildNilPointer(placeholderB))))
}

// Types. Unless a comment states otherwise, a is the name of a variant, such as Rule or RulePtr.
var (
	// b is what a program can write.
	inputInterface = newTemplate(func() code {
		return jen.Comment(placeholderA+"Input accepts "+placeholderB+" and "+placeholderA+"Output.").Line().Type().Id(placeholderA+"Input").Interface(
			qualifySDK("Input").Line(),
			jen.Id("To"+placeholderA+"Output").Params().Id(placeholderA+"Output"),
			jen.Id("To"+placeholderA+"OutputWithContext").Params(jen.Qual("context", "Context")).Id(placeholderA+"Output"),
		)
	})
	outputType = newTemplate(func() code {
		return jen.Type().Id(placeholderA + "Output").Id("struct{ *").Add(qualifySDK("OutputState")).Op("}")
	})
	// a is a type, and b its underlying type.
	definedType = newTemplate(func() code { return jen.Type().Id(placeholderA).Id(placeholderB) })
	// a is a receiver, and b its plain type.
	elementType = newTemplate(func() code { return buildElementType(placeholderA) })
	// b is the plain type.
	outputElementType = newTemplate(func() code { return buildElementType(placeholderA + "Output") })
	// a is a receiver, b a variant, and c that variant with its package.
	conversionsTemplate = gosyntax.NewDeclTemplate(func() []code {
		return []code{
			buildMethod(placeholderA, "To"+placeholderB+"Output").Id(placeholderC + "Output").Add(buildReturn(qualifyHelper("To", jen.Id("v"), buildEmptyLiteral(placeholderC+"Output")))),
			buildMethod(placeholderA, "To"+placeholderB+"OutputWithContext", buildContextParam()).Id(placeholderC + "Output").
				Add(buildReturn(qualifyHelper("ToWithContext", jen.Id("ctx"), jen.Id("v"), buildEmptyLiteral(placeholderC+"Output")))),
		}
	})
	identitiesTemplate = gosyntax.NewDeclTemplate(func() []code {
		return []code{
			buildMethod(placeholderA+"Output", "To"+placeholderA+"Output").Id(placeholderA + "Output").Add(buildReturn(jen.Id("v"))),
			buildMethod(placeholderA+"Output", "To"+placeholderA+"OutputWithContext", jen.Qual("context", "Context")).Id(placeholderA + "Output").Add(buildReturn(jen.Id("v"))),
		}
	})
	// a is a type, b the constructor's parameter, and c the input that it represents.
	pointerInput = newTemplate(func() code {
		return jen.Func().Id(placeholderA + "Ptr").Params(jen.Id("v").Id(placeholderB)).Id(placeholderA + "PtrInput").Add(buildReturn(jen.Id(placeholderA + "PtrOutput").Call(qualifyHelper("To", jen.Id(placeholderC), buildEmptyLiteral(placeholderA+"PtrOutput")))))
	})
	dereferenceTemplate = newTemplate(func() code {
		return buildMethod(placeholderA+"PtrOutput", "Elem").Id(placeholderA + "Output").Add(buildReturn(qualifyHelper("To", jen.Id("v"), buildEmptyLiteral(placeholderA+"Output"))))
	})
	// b is a method, c its key, and d the element's output type.
	indexTemplate = newTemplate(func() code {
		return buildMethod(placeholderA+"Output", placeholderB, jen.Id("key").Add(qualifySDK(placeholderC+"Input"))).Id(placeholderD).Add(buildReturn(qualifyHelper("Index", jen.Id("v"), jen.Id("key"))))
	})
	// b is a method, c its result, and d a field.
	accessorTemplate = newTemplate(func() code {
		return buildMethod(placeholderA+"Output", placeholderB).Id(placeholderC).Add(buildReturn(qualifyHelper("Field", jen.Id("v"), jen.Id(`"`+placeholderD+`"`))))
	})
	// a is a struct.
	defaultsTemplate = newTemplate(func() code {
		return jen.Comment("Defaults returns a copy in which each unset field that has a default holds it.").Line().
			Add(buildMethod("*"+placeholderA, "Defaults")).Op("*").Id(placeholderA).Add(buildReturn(qualifyHelper("WithDefaults", jen.Id("v")).Assert(jen.Op("*").Id(placeholderA))))
	})
)

func buildConstructorHeader() *jen.Statement {
	return jen.Comment("New"+placeholderA+" declares a resource under a name that is unique among those of its type.").Line().
		Func().Id("New"+placeholderA).Params(buildPulumiContext(""), jen.Id("name").String(), jen.Id("args").Op("*").Id(placeholderA+"Args"), buildOptions("Resource")).Add(buildPointerResult(placeholderA))
}

func buildStateParam() *jen.Statement { return jen.Id("state").Op("*").Id(placeholderA + "State") }

func buildGetterHeader() *jen.Statement {
	return jen.Comment("Get"+placeholderA+" reads a resource that already exists. The state narrows the search, and may be nil.").Line().
		Func().Id("Get"+placeholderA).Params(buildPulumiContext(""), jen.Id("name").String(), jen.Id("id").Add(qualifySDK("IDInput")), buildStateParam(), buildOptions("Resource")).
		Add(buildPointerResult(placeholderA))
}

// buildExistsHeader declares the function c.
func buildExistsHeader() *jen.Statement {
	return jen.Comment(placeholderC+" reports whether there is a resource with an ID. The state may be nil.").Line().
		Func().Id(placeholderC).Params(buildPulumiContext(""), jen.Id("id").Add(qualifySDK("StringInput")), buildStateParam(), buildOptions("Resource")).Add(qualifySDK("BoolOutput"))
}

// Resources. a is the resource, and b its quoted token.
var (
	// c holds the resource's own options, each after a comma.
	constructorTemplate = newTemplate(func() code {
		return buildConstructorHeader().
			Add(buildFillingBody("resource", placeholderA, qualifyHelper("Register", jen.Id("ctx"), jen.Id(placeholderB), jen.Id("name, args, &resource, opts"+placeholderC))))
	})
	// c is the function that checks whether the resource exists.
	lookupsTemplate = gosyntax.NewDeclTemplate(func() []code {
		return []code{
			buildGetterHeader().Add(buildFillingBody("resource", placeholderA, qualifyHelper("Read", jen.Id("ctx"), jen.Id(placeholderB), jen.Id("name, id, state, &resource, opts")))),
			buildExistsHeader().Add(buildReturn(qualifyHelper("Exists", jen.Id("ctx"), jen.Id(placeholderB), jen.Id("id, state, opts")))),
		}
	})
	// b is a method, c its parameters, d its results, and e a call.
	resourceMethod = newTemplate(func() code {
		return buildMethod("*"+placeholderA, placeholderB, buildPulumiContext(placeholderC)).Id(placeholderD).Add(buildReturn(jen.Qual("internal", placeholderE)))
	})
)

// Functions. a is the function, and b its parameters.
var (
	// c is the token and the arguments.
	objectFunction = newTemplate(func() code {
		return jen.Func().Id(placeholderA).Params(buildPulumiContext(placeholderB), buildOptions("Invoke")).
			Add(buildPointerResult(placeholderA+"Result"), buildFillingBody("result", placeholderA+"Result", qualifyHelper("Invoke", jen.Id("ctx"), jen.Id(placeholderC), jen.Id("&result, opts"))))
	})
	// c is the results, and d a call.
	functionTemplate = newTemplate(func() code {
		return jen.Func().Id(placeholderA).Params(buildPulumiContext(placeholderB), buildOptions("Invoke")).Id(placeholderC).Add(buildReturn(jen.Qual("internal", placeholderD)))
	})
	// b is a type, c a variable's quoted name, and d the tags that give its default.
	configGetter = newTemplate(func() code {
		return jen.Func().Id(placeholderA).Params(buildPulumiContext("")).Id(placeholderB).
			Add(buildReturn(jen.Qual("internal", "Config").Types(jen.Id(placeholderB)).Call(jen.Id("ctx"), jen.Id(placeholderC), jen.Id(placeholderD))))
	})
)

// Functions that call the one of the same name in another package.
var (
	// a is a type, b the constructor's parameter, and c the package.
	forwardedPointer = newTemplate(func() code {
		return jen.Func().Id(placeholderA + "Ptr").Params(jen.Id("v").Id(placeholderB)).Id(placeholderA + "PtrInput").Add(buildReturn(jen.Id(placeholderC).Dot(placeholderA + "Ptr").Call(jen.Id("v"))))
	})
	// a is a resource, and b the package.
	forwardedConstructor = newTemplate(func() code {
		return buildConstructorHeader().Add(buildReturn(jen.Id(placeholderB).Dot("New" + placeholderA).Call(jen.Id("ctx, name, args, opts..."))))
	})
	// c is the function that checks whether the resource exists.
	forwardedLookups = gosyntax.NewDeclTemplate(func() []code {
		return []code{
			buildGetterHeader().Add(buildReturn(jen.Id(placeholderB).Dot("Get" + placeholderA).Call(jen.Id("ctx, name, id, state, opts...")))),
			buildExistsHeader().Add(buildReturn(jen.Id(placeholderB).Dot(placeholderC).Call(jen.Id("ctx, id, state, opts...")))),
		}
	})
	// a is a function, b its parameters, c its results, d the package, and e the arguments.
	forwardedFunction = newTemplate(func() code {
		return jen.Func().Id(placeholderA).Params(buildPulumiContext(placeholderB), buildOptions("Invoke")).Id(placeholderC).Add(buildReturn(jen.Id(placeholderD).Dot(placeholderA).Call(jen.Id("ctx"), jen.Id(placeholderE).Op("..."))))
	})
)
