package golang

import (
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

// callSignature is how one form of a function takes its arguments, and what it passes on.
type callSignature struct {
	// params holds each parameter after a comma. args holds the quoted token and the arguments.
	params, args string
}

func (f *filePrinter) printFunction(decl *GoDecl) {
	fn, name := decl.Function, decl.Name
	inputs := f.buildMembers(decl, fn.Owner, fn.Inputs)
	properties, isObject := GetGoResult(fn)
	hasOutputForm := isObject || fn.Returns != nil
	doc := f.buildOwnerDoc(&fn.Symbol, fn.Owner)

	if !fn.OutputFormOnly {
		f.printDirectVariant(decl, doc, inputs)
		doc = f.buildOutputFormDoc(decl)
	}
	if hasOutputForm {
		f.printOutputVariant(decl, doc, inputs)
	}
	if TakesGoArgs(fn) {
		f.printPlainStruct(gosyntax.Doc(name+"Args holds the arguments of "+name+"."), name+"Args", inputs)
		if hasOutputForm {
			f.printInputStruct(gosyntax.Doc(name+"OutputArgs holds the arguments of "+name+"Output."), name+"OutputArgs", name+"Args", inputs, true)
			if f.names.IsGeneric {
				f.FillTemplate(argumentsToOutput, name+"OutputArgs", "*"+name+"Args")
			}
		}
	}
	if isObject {
		f.printResult(name, f.buildMembers(decl, findResultOwner(fn), properties))
	}
}

func (f *filePrinter) buildOutputFormDoc(decl *GoDecl) gosyntax.Doc {
	return f.buildComment(decl.Function.Owner, decl.Name+"Output is "+decl.Name+" for arguments that may not be known yet.", decl.Function.Deprecation).Doc()
}

// formatDirectResult returns the results of a function's direct form.
func (f *filePrinter) formatDirectResult(decl *GoDecl) string {
	switch _, isObject := GetGoResult(decl.Function); {
	case isObject:
		return "(*" + decl.Name + "Result, error)"
	case decl.Function.Returns != nil:
		return "(" + f.names.Type(decl.Function.Returns).FormatPlain(f.scope, false) + ", error)"
	}
	return "error"
}

// formatOutputResult returns the result of a function's output form, or "" if it has none.
func (f *filePrinter) formatOutputResult(decl *GoDecl) string {
	switch _, isObject := GetGoResult(decl.Function); {
	case isObject:
		return decl.Name + "ResultOutput"
	case decl.Function.Returns != nil:
		return f.names.Type(decl.Function.Returns).FormatOutput(f.scope, false)
	}
	return ""
}

func (f *filePrinter) printDirectVariant(decl *GoDecl, doc gosyntax.Doc, inputs []member) {
	fn := decl.Function
	c := f.buildCall(fn, "*", decl.Name+"Args", inputs, f.formatPlainType)
	result := f.formatDirectResult(decl)
	switch _, isObject := GetGoResult(fn); {
	case isObject:
		f.Declare(doc, objectFunction, decl.Name, c.params, c.args)
	case fn.Returns != nil:
		f.Declare(doc, functionTemplate, decl.Name, c.params, result, "InvokeSingle["+f.names.Type(fn.Returns).FormatPlain(f.scope, false)+"](ctx, "+c.args+", opts)")
	default:
		f.Declare(doc, functionTemplate, decl.Name, c.params, result, "Invoke(ctx, "+c.args+", &struct{}{}, opts)")
	}
}

func (f *filePrinter) printOutputVariant(decl *GoDecl, doc gosyntax.Doc, inputs []member) {
	fn, name := decl.Function, decl.Name+"Output"
	c := f.buildCall(fn, "", name+"Args", inputs, f.formatInputType)
	result := f.formatOutputResult(decl)
	if _, isObject := GetGoResult(fn); isObject {
		f.Declare(doc, functionTemplate, name, c.params, result, "InvokeOutput(ctx, "+c.args+", "+result+"{}, opts)")
		return
	}
	f.Declare(doc, functionTemplate, name, c.params, result, "InvokeSingleOutput["+f.names.Type(fn.Returns).FormatPlain(f.scope, false)+"](ctx, "+c.args+", opts)")
}

// nameParameters names the parameters of a function that takes its inputs by position.
func (g *generationContext) nameParameters(inputs []member) []string {
	var taken casing.Set
	taken.Reserve(slices.AppendSeq([]string{"ctx", "opts", "result", "err"}, maps.Keys(g.names.Imports))...)
	names := make([]string, len(inputs))
	for i := range inputs {
		name := gosyntax.ToLocalName(casing.LowerFirst(inputs[i].Name))
		if isShardImportName(name) {
			name += "_"
		}
		names[i] = taken.ReserveUnique(name)
	}
	return names
}

// buildCall formats a form that takes a struct, behind a pointer if that is "*", or else that struct's fields one by one.
func (f *filePrinter) buildCall(fn *pulumi.Function, pointer, argsType string, inputs []member, typeOf func(*member) string) callSignature {
	token := gosyntax.Quote(fn.Token)
	switch {
	case !TakesGoArgs(fn):
		return callSignature{"", token + ", nil"}
	case !fn.Positional:
		return callSignature{", args " + pointer + argsType, token + ", args"}
	}
	params, fields := "", make([]string, len(inputs))
	for i, param := range f.nameParameters(inputs) {
		params += ", " + param + " " + typeOf(&inputs[i])
		fields[i] = inputs[i].GoMember.Field + ": " + param
	}
	return callSignature{params, token + ", " + argsType + "{" + strings.Join(fields, ", ") + "}"}
}

// findResultOwner returns the owner that describes the properties of a result. A named type describes its own.
func findResultOwner(fn *pulumi.Function) *model.Owner {
	if fn.Returns != nil {
		return nil
	}
	return fn.Owner
}

// printResult declares the result types of a function or method.
func (f *filePrinter) printResult(stem string, members []member) {
	name := stem + "Result"
	f.printPlainStruct(gosyntax.Doc(name+" holds what the call returns."), name, members)
	value := name
	if f.names.IsGeneric {
		value = "*" + name
	}
	f.declareOutput("", name, name, value)
	f.printAccessors(name, members, f.buildAccessorDocs(members))
	f.printRegistration(name, "")
}

// buildVariableType returns the type of a configuration variable. One that is not a scalar comes as JSON text.
func (g *generationContext) buildVariableType(p *pulumi.Property) GoType {
	if kind := p.Type.Kind; kind == model.Bool || kind == model.Integer || kind == model.Number {
		return g.names.Type(p.Type)
	}
	return g.names.Type(&pulumi.Type{Kind: model.String})
}

// printConfig declares a getter for each configuration variable.
func (f *filePrinter) printConfig() {
	owner := f.pkg.Provider.Owner
	if f.pkg.Model.Host == model.PulumiHost {
		owner = nil
	}
	for i, p := range f.pkg.Config {
		m := &member{Property: p, goType: f.buildVariableType(p)}
		tags := `""`
		if given := f.formatDefaultTags(m); given != "" {
			tags = gosyntax.FormatTag(given[1:])
		}
		f.Declare(f.buildDescription(owner, p).Doc(), configGetter, f.names.Getters[i], m.goType.FormatPlain(f.scope, false), gosyntax.Quote(p.Name), tags)
	}
}
