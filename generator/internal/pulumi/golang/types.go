package golang

import (
	"strings"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/model"
)

func (g *generationContext) buildTypeDoc(decl *GoDecl) gosyntax.Doc {
	var owner *model.Owner
	if decl.Object != nil {
		owner = decl.Object.Owner
	}
	return g.buildComment(owner, g.docWriter.FormatText(owner, decl.Symbol.Description), decl.Symbol.Deprecation).Doc()
}

func (f *filePrinter) printObject(decl *GoDecl) {
	name, args, object := decl.Name, decl.Name+"Args", decl.Object
	members := f.buildMembers(decl, object.Owner, object.Properties)
	doc := f.buildTypeDoc(decl)
	docs := f.buildAccessorDocs(members)

	f.printPlainStruct(doc, name, members)
	f.FillTemplate(inputInterface, name, args)
	f.printInputStruct(doc, args, name, members, decl.Object.Usage.Has(pulumi.AsInput|pulumi.AsArgument))
	f.printDefaultsMethod(args, members)
	f.printConversion(args, name)
	f.declareToOutput(args, name, name)
	f.printOutput(doc, name, name)
	f.printAccessors(name, members, docs)
	f.printRegistration(name, args)
	if decl.HasPointer {
		f.printPointer(name, args, "*"+args, "v")
		pointer := name + "Ptr"
		for i := range members {
			m := &members[i]
			f.Declare(docs[i], accessorTemplate, pointer, m.PtrAccessor, m.goType.FormatOutput(f.scope, true), m.GoMember.Field)
		}
	}
	f.printCollections(decl)
}

func (f *filePrinter) printEnum(decl *GoDecl) {
	name, underlying := decl.Name, f.names.Type(decl.Enum.Elem)
	plain, builtin := underlying.FormatPlain(f.scope, false), underlying.FormatLiteral(f.scope)
	bare := strings.TrimPrefix(builtin, "pulumi.")

	f.Declare(f.buildTypeDoc(decl), definedType, name, plain)
	f.printConstants(decl)
	if f.names.IsGeneric {
		return
	}
	f.FillTemplate(inputInterface, name, name)
	f.FillTemplate(elementType, name, name)
	f.printConversion(name, name)
	f.printOutput("", name, name)
	f.printRegistration(name, name)
	f.printPointer(name, name, plain, name+"(v)")
	for _, receiver := range []string{name, name + "Output"} {
		f.FillTemplate(conversionsTemplate, receiver, bare, builtin)
	}
	for _, receiver := range []string{name, name + "Output", name + "PtrOutput"} {
		f.FillTemplate(conversionsTemplate, receiver, bare+"Ptr", builtin+"Ptr")
	}
	f.printCollections(decl)
}

func (f *filePrinter) printConstants(decl *GoDecl) {
	if len(decl.Constants) == 0 {
		return
	}
	rows := make([]gosyntax.Row, len(decl.Constants))
	for i, value := range decl.Enum.Values {
		rows[i] = gosyntax.Row{
			Comment: f.buildComment(nil, f.docWriter.FormatText(nil, value.Description), value.Deprecation),
			Name:    decl.Constants[i],
			Type:    "= " + decl.Name + "(" + formatLiteral(value.Value) + ")",
		}
	}
	f.End("\nconst (")
	f.PrintRows(rows)
	f.End(")")
}

// formatLiteral formats a JSON string, number or boolean.
func formatLiteral(value model.Value) string {
	var text string
	if json.Unmarshal([]byte(value), &text) == nil {
		return gosyntax.Quote(text)
	}
	return strings.ToLower(string(value))
}

func (f *filePrinter) printConversion(receiver, variant string) {
	f.FillTemplate(conversionsTemplate, receiver, variant, variant)
}

// printOutput declares the output type of a variant.
func (f *filePrinter) printOutput(doc gosyntax.Doc, variant, plain string) {
	f.declareOutput(doc, variant, plain, plain)
}

// declareOutput takes the type of the value that ToOutput gives, beside the element type.
func (f *filePrinter) declareOutput(doc gosyntax.Doc, variant, plain, value string) {
	f.Declare(doc, outputType, variant)
	f.FillTemplate(outputElementType, variant, plain)
	f.FillTemplate(identitiesTemplate, variant)
	if f.names.Settings.HasGenerics() {
		f.FillTemplate(outputToOutput, variant+"Output", value)
	}
}

// buildAccessorDocs returns a slice that is valid until its next call.
func (f *filePrinter) buildAccessorDocs(members []member) []gosyntax.Doc {
	f.accessorDocs = f.accessorDocs[:0]
	for i := range members {
		f.accessorDocs = append(f.accessorDocs, f.docs.Convert(members[i].comment))
	}
	return f.accessorDocs
}

func (f *filePrinter) printAccessors(variant string, members []member, docs []gosyntax.Doc) {
	for i := range members {
		m := &members[i]
		if f.names.IsGeneric {
			output, value := m.goType.GenericOutput(f.scope, m.isOptional)
			f.Declare(docs[i], genericAccessor, variant, m.Accessor, output, m.GoMember.Field, value)
			continue
		}
		f.Declare(docs[i], accessorTemplate, variant, m.Accessor, m.goType.FormatOutput(f.scope, m.isOptional), m.GoMember.Field)
	}
}

// printPointer declares the Ptr variant of an object or enum, whose input is the type called literal.
// The constructor takes a parameter v, and makes that input from it.
func (f *filePrinter) printPointer(name, literal, parameter, input string) {
	variant := name + "Ptr"
	f.FillTemplate(inputInterface, variant, literal)
	f.printConversion(literal, variant)
	f.printConversion(name+"Output", variant)
	f.FillTemplate(pointerInput, name, parameter, input)
	f.printOutput("", variant, "*"+name)
	f.FillTemplate(dereferenceTemplate, name)
	f.printRegistration(variant, literal)
}

// printCollections declares the Array and Map variants of a declaration.
func (f *filePrinter) printCollections(decl *GoDecl) {
	for _, suffix := range decl.Collections {
		collection := GoType{Decl: decl, Collections: suffix}
		elem, isArray := collection.Elem()
		variant, plain := decl.CollectionStem+suffix, collection.FormatPlain(f.scope, false)
		container, lookup, key := "map[string]", "MapIndex", "String"
		if isArray {
			container, lookup, key = "[]", "Index", "Int"
		}
		held := elem.FormatInput(f.scope, false)
		if decl.Enum != nil && elem.Collections == "" {
			held = decl.Name
		}
		f.FillTemplate(inputInterface, variant, variant)
		f.FillTemplate(definedType, variant, container+held)
		f.FillTemplate(elementType, variant, plain)
		f.printConversion(variant, variant)
		f.declareToOutput(variant, variant, plain)
		f.printOutput("", variant, plain)
		f.FillTemplate(indexTemplate, variant, lookup, key, elem.FormatOutput(f.scope, false))
		f.printRegistration(variant, variant)
	}
}

// printRegistration registers with Pulumi a variant's output type, and the type that implements its input.
func (f *filePrinter) printRegistration(variant, implementation string) {
	if implementation == "" || f.names.Settings.DisableInputTypeRegistrations {
		f.init.End("\t", f.UseImport("internal"), ".RegisterOutput(", variant, "Output{})")
		return
	}
	f.init.End("\t", f.UseImport("internal"), ".RegisterType(", variant, "Output{}, (*", variant, "Input)(nil), (*", implementation, ")(nil))")
}
