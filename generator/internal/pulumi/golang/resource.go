package golang

import (
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/xslices"
)

func (f *filePrinter) printResource(decl *GoDecl) {
	r, name := decl.Resource, decl.Name
	token, outputs := gosyntax.Quote(r.Token), f.buildMembers(decl, r.Owner, r.ReadableOutputs())

	f.printStruct(f.buildOwnerDoc(&r.Symbol, r.Owner), name, formatBaseState(r), outputs, func(m *member) gosyntax.Row {
		return gosyntax.Row{Comment: m.comment, Name: m.GoMember.Field, Type: m.goType.FormatOutput(f.scope, m.isOptional), Tag: formatTag(m, formatSecretTag(m))}
	})
	f.FillTemplate(constructorTemplate, name, token, formatOwnOptions(r))
	f.printArgumentStructs(gosyntax.Doc(name+"Args holds the arguments of New"+name+"."), name+"Args", "args"+name,
		f.buildMembers(decl, r.Owner, r.Inputs), f.formatInputFacts)
	if decl.Exists != "" {
		f.FillTemplate(lookupsTemplate, name, token, decl.Exists)
		f.printArgumentStructs(gosyntax.Doc(name+"State holds what Get"+name+" can search by."), name+"State", "state"+name,
			f.buildMembers(decl, r.Owner, r.State), formatEmptyTags)
	}
	for _, method := range decl.Methods {
		f.printMethod(decl, method)
	}

	// The output of a resource holds a pointer, except in the generic API.
	element, implementation := name, ""
	if !f.names.IsGeneric {
		element, implementation = "*"+name, "*"+name
		f.FillTemplate(inputInterface, name, element)
		f.FillTemplate(elementType, element, element)
		f.printConversion(element, name)
		f.declareToOutput(element, name, element)
	}
	f.printOutput("", name, element)
	f.printAccessors(name, outputs, f.buildAccessorDocs(outputs))
	f.init.End("\tinternal.RegisterResource(", token, ", (*", name, ")(nil))")
	f.printRegistration(name, implementation)
	f.printCollections(decl)
}

func formatBaseState(r *pulumi.Resource) string {
	switch {
	case r.IsProvider:
		return "pulumi.ProviderResourceState"
	case r.IsComponent:
		return "pulumi.ResourceState"
	}
	return "pulumi.CustomResourceState"
}

func formatEmptyTags(*member) string { return "" }

func formatSecretTag(m *member) string { return formatTagOptions(tagOption{"secret", m.Secret}) }

func (f *filePrinter) formatInputFacts(m *member) string {
	return f.formatValueTag("const", m, m.Const) + f.formatDefaultTags(m) +
		formatTagOptions(tagOption{"required", m.MustBeSet()}, tagOption{"defaults", f.names.ContainsDefaults(m.Property)})
}

// formatOwnOptions lists the options that every use of a resource has, each after a comma.
func formatOwnOptions(r *pulumi.Resource) string {
	return formatListOption("Aliases([]pulumi.Alias{", "{Type: pulumi.String(", r.Aliases, ")}") +
		formatListOption("ReplaceOnChanges([]string{", "", r.ReplaceOnChanges, "")
}

func formatListOption(opening, before string, values []string, after string) string {
	if len(values) == 0 {
		return ""
	}
	return ", pulumi." + opening + xslices.Join(values, ", ", func(value string) string { return before + gosyntax.Quote(value) + after }) + "})"
}

// methodResult specifies how a method returns its result.
type methodResult struct {
	exists     bool
	properties []*pulumi.Property
	// returnType is the type of the method's first result. liftedField names the only property, if that is all that it returns.
	returnType, liftedField string
}

func (f *filePrinter) resolveMethodResult(decl *GoDecl, method GoMethod) (result methodResult) {
	fn := method.Function
	result.properties, result.exists = GetGoResult(fn)
	switch {
	case fn.PlainResult && !result.exists && fn.Returns != nil:
		// The provider sends a plain result that is not an object as this property of one.
		result.properties, result.exists = []*pulumi.Property{{Name: "res", Type: fn.Returns, Required: true}}, true
		only := f.nameMembers(decl, result.properties)[0]
		result.returnType, result.liftedField = f.formatPlainType(&only), only.GoMember.Field
	case fn.PlainResult:
		result.returnType = method.Types + "Result"
	case len(result.properties) == 1 && f.names.Settings.LiftSingleValueMethodReturns:
		only := f.nameMembers(decl, result.properties)[0]
		result.returnType, result.liftedField = only.goType.FormatOutput(f.scope, only.isOptional), only.GoMember.Field
	default:
		result.returnType = method.Types + "ResultOutput"
	}
	return result
}

func (f *filePrinter) printMethod(decl *GoDecl, method GoMethod) {
	fn, types := method.Function, method.Types
	params, args := "", "nil"
	if len(fn.Inputs) > 0 {
		params, args = ", args *"+types+"Args", "args"
	}
	result, callee := f.resolveMethodResult(decl, method), "Call"
	if fn.PlainResult {
		callee = "CallPlain[" + result.returnType + "]"
	} else if f.names.IsGeneric && result.liftedField != "" {
		only := f.nameMembers(decl, result.properties)[0]
		_, value := only.goType.GenericOutput(f.scope, only.isOptional)
		callee = "CallConverted[" + value + "]"
	}
	doc, start := f.buildFullDoc(&fn.Symbol, fn.Owner), "(ctx, "+gosyntax.Quote(fn.Token)+", "+args+", v"
	if result.exists {
		call := callee + start + ", " + types + "ResultOutput{}, " + gosyntax.Quote(result.liftedField) + ")"
		f.Declare(doc, resourceMethod, decl.Name, method.Name, params, "("+result.returnType+", error)", call)
		f.printResult(types, f.buildMembers(decl, findResultOwner(fn), result.properties))
	} else {
		f.Declare(doc, resourceMethod, decl.Name, method.Name, params, "error", "CallVoid"+start+")")
	}
	if len(fn.Inputs) > 0 {
		f.printArgumentStructs(gosyntax.Doc(types+"Args holds the arguments of "+decl.Name+"."+method.Name+"."), types+"Args", "args"+types,
			f.buildMembers(decl, fn.Owner, fn.Inputs), formatEmptyTags)
	}
}
