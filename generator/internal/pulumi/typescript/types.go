package typescript

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

// printMember prints a property of an interface.
func (f *filePrinter) printMember(modifier string, p *pulumi.Property, required bool, form TSForm) {
	f.printPropertyDoc(p)
	f.Start(modifier, tssyntax.FormatKey(p.Name))
	f.PutIf(!required, "?")
	f.Put(": ")
	f.printMemberType(p, required, form)
	f.End(";")
}

func (f *filePrinter) printMemberType(p *pulumi.Property, required bool, form TSForm) {
	f.printPropertyType(p, form, !required && f.isWrapped(p.Type, form))
}

// declareInterface prints the interface of a resource's, function's or method's properties.
func (f *filePrinter) declareInterface(name, summary string, properties []*pulumi.Property, form TSForm) {
	f.printBlankLine()
	f.printDoc(summary, model.Deprecation{})
	modifier := ""
	if form == TSOutput {
		modifier = "readonly "
	}
	f.printInterfaceBody(name, properties, func(p *pulumi.Property) { f.printMember(modifier, p, p.Required, form) })
}

func (f *filePrinter) printInterfaceBody(name string, properties []*pulumi.Property, member func(*pulumi.Property)) {
	if f.Start("export interface ", name); len(properties) == 0 {
		f.End(" {}")
		return
	}
	f.openBlock(" {")
	for _, p := range properties {
		member(p)
	}
	f.closeBlock("}")
}

func hasLiteralType(p *pulumi.Property) bool { return p.Const != "" && p.Type.Kind == model.String }

func (f *filePrinter) printPropertyType(p *pulumi.Property, form TSForm, orUndefined bool) {
	wrapped := f.isWrapped(p.Type, form)
	if wrapped {
		f.Put(f.importPulumiTypes(), ".Input<")
	}
	if hasLiteralType(p) {
		f.Put(formatLiteral(p.Const))
	} else {
		f.printBareType(p.Type, form)
	}
	f.PutIf(orUndefined && !f.isAny(p.Type, form), " | undefined")
	f.PutIf(wrapped, ">")
}

// printType prints a type as one form has it.
func (f *filePrinter) printType(t *pulumi.Type, form TSForm) {
	if !f.isWrapped(t, form) {
		f.printBareType(t, form)
		return
	}
	f.Put(f.importPulumiTypes(), ".Input<")
	f.printBareType(t, form)
	f.Put(">")
}

func (f *filePrinter) isWrapped(t *pulumi.Type, form TSForm) bool {
	return form == TSInput && !t.Plain && !f.isAny(t, form)
}

func (f *filePrinter) isAny(t *pulumi.Type, form TSForm) bool {
	switch t.Kind {
	case model.Dynamic, model.JSON:
		return t.Import == nil
	case model.Object:
		return t.Object.Overlay.Is
	case model.Union:
		return f.hidesUnions(form) && t.Elem == nil
	}
	return false
}

func (f *filePrinter) hidesUnions(form TSForm) bool {
	return form == TSOutput && f.Settings.DisableUnionOutputTypes
}

// printBareType prints a type without the Input around it.
func (f *filePrinter) printBareType(t *pulumi.Type, form TSForm) {
	if f.isAny(t, form) {
		f.Put("any")
		return
	}
	switch t.Kind {
	case model.Dynamic:
		f.printImport(t.Import, form)
	case model.String:
		f.Put("string")
	case model.Bool:
		f.Put("boolean")
	case model.List:
		f.printList(t.Elem, form)
	case model.Map:
		f.Put("{ [key: string]: ")
		f.printType(t.Elem, form)
		f.Put(" }")
	case model.Object:
		d := f.Decl(&t.Object.Symbol)
		f.printQualifier(d, form, importedForTypes)
		f.Put(d.GetInterfaceName(form))
	case model.Union:
		f.printUnion(t, form)
	case model.Enum:
		f.printEnumType(t.Enum, form)
	case model.ResourceRef:
		f.printResourceType(t.Resource)
	case model.Asset:
		f.Put(f.importPulumiTypes(), ".asset.Asset | ", f.importPulumiTypes(), ".asset.Archive")
	case model.Archive:
		f.Put(f.importPulumiTypes(), ".asset.Archive")
	default:
		f.Put("number")
	}
}

func (f *filePrinter) printList(element *pulumi.Type, form TSForm) {
	isChoice := element.Kind == model.Asset || element.Kind == model.Union && !f.hidesUnions(form)
	if isChoice && !f.isWrapped(element, form) {
		f.Put("(")
		f.printType(element, form)
		f.Put(")[]")
		return
	}
	f.printType(element, form)
	f.Put("[]")
}

func (f *filePrinter) printUnion(t *pulumi.Type, form TSForm) {
	if f.hidesUnions(form) {
		f.printBareType(t.Elem, form)
		return
	}
	for i, member := range t.Members {
		f.PutIf(i > 0, " | ")
		if t.Plain {
			f.printType(member, form)
		} else {
			f.printBareType(member, form)
		}
	}
}

// printQualifier prints what goes before the name of an object's interface, or of its function for defaults.
func (f *filePrinter) printQualifier(d *TSDecl, form TSForm, how importUsage) {
	if d.Module == f.namespace {
		return
	}
	source := importInputs
	if form == TSOutput {
		source = importOutputs
	}
	// The import narrows to one top-level module's file for as long as the file names no other.
	topLevel, _, _ := strings.Cut(d.Module.Dir, "/")
	if f.importUsages[source] == importUnused {
		f.typeModules[source] = topLevel
	} else if f.typeModules[source] != topLevel {
		f.typeModules[source] = ""
	}
	f.Put(f.importFrom(source, how), ".", d.Module.TypeQualifier)
}

func (f *filePrinter) printEnumType(e *pulumi.Enum, form TSForm) {
	if d := f.Decl(&e.Symbol); d != nil {
		f.Put(f.importFrom(importEnums, importedForTypes), ".", d.Module.Qualifier, d.Name)
	} else {
		f.printBareType(e.Elem, form)
	}
}

// printResourceType names a class by its file, which needs no import that a name could clash with.
func (f *filePrinter) printResourceType(r *pulumi.Resource) {
	if d := f.Decl(&r.Symbol); d != nil {
		f.Put(`import("`, f.formatRelativePath(d.Module.Dir+d.File), `").`, d.Name)
	} else {
		f.Put(f.importPulumiTypes(), ".", formatBaseClass(r))
	}
}

// formatLiteral returns a constant as source text. JSON allows two line ends in a string that older compilers do not.
func formatLiteral(value model.Value) string { return lineEnds.Replace(string(value)) }

var lineEnds = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)
