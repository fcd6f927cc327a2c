package python

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

const initIndent = "                 "

func listInputClasses(d *Decl) []string {
	return slices.DeleteFunc(slices.Compact([]string{d.Args, d.Plain}), func(name string) bool { return name == "" })
}

// buildInputForm returns the form of the fields in one of an object's [listInputClasses].
func buildInputForm(o *pulumi.Object, d *Decl, class string) annotationFlags {
	if class == d.Args && (o.Usage.Has(pulumi.AsInput) || d.Args != d.Plain) {
		return inputAnnotation | wrappedInput
	}
	return inputAnnotation
}

// isStrict reports whether an input class has required parameters.
// A provider may add to what only it can set, and that must break no program.
func isStrict(o *pulumi.Object) bool {
	return o.Owner == nil || o.Usage.Has(pulumi.AsSetting|pulumi.AsArgument)
}

// printObjects prints a file of types: their input classes if it exports any, and their output classes likewise.
func (f *filePrinter) printObjects(objects []*pulumi.Object, inputs, outputs []string) {
	for _, o := range objects {
		f.declareFields(o.Properties)
	}
	f.printExports(slices.Concat(inputs, outputs)...)
	for _, o := range objects {
		d := f.py.Decl(&o.Symbol)
		fields := sortRequiredFirst(f.listFields(o.Owner, NameObjectFields(o), o.Properties))
		doc := pysyntax.EscapeDocText(f.docWriter.FormatText(o.Owner, o.Description))
		for _, class := range listInputClasses(d) {
			if inputs == nil {
				break
			}
			as := buildInputForm(o, d, class)
			if f.hasDicts() {
				f.printTypedDict(class+"Dict", doc, fields, as)
			}
			f.printInputClass(class, doc, fields, as, isStrict(o))
		}
		if d.Name != "" && outputs != nil {
			f.printBlankLines()
			f.printOutputClass(d.Name, doc, fields, true)
		}
	}
}

func (f *filePrinter) printTypedDict(name, doc string, fields []field, as annotationFlags) {
	f.printBlankLines()
	f.Line("class ", name, "(", f.useName(globalTypedDict), "):")
	if pysyntax.PrintDoc(f.Printer, "    ", doc); doc == "" && len(fields) == 0 {
		f.Line("    pass")
	}
	for i := range fields {
		x := &fields[i]
		f.Start("    ", x.name, ": ")
		f.printKeyType(x.Property, as)
		f.End()
		pysyntax.PrintDoc(f.Printer, "    ", x.doc)
	}
}

// printKeyType prints the type of a key of a TypedDict.
func (f *filePrinter) printKeyType(p *pulumi.Property, as annotationFlags) {
	if p.Required {
		f.printAnnotation(p, as|inDict, false)
		return
	}
	f.Put(f.useName(globalNotRequired), "[")
	f.printAnnotation(p, as|inDict, as&wrappedInput != 0 && !p.Type.Plain && !f.isAny(p.Type))
	f.Put("]")
}

func (f *filePrinter) printInputClass(name, doc string, fields []field, as annotationFlags, strict bool) {
	f.printBlankLines()
	f.Line("@", f.useName(globalPulumi), ".input_type")
	f.Line("class ", name, ":")
	f.printInitializer(doc, fields, as, strict, true)
	for i := range fields {
		x := &fields[i]
		f.printGetterSignature(x)
		f.printAnnotation(x.Property, as, !x.Required)
		f.End(":")
		f.printGetterBody(x)
		f.Put("\n    @", x.name, ".setter\n    def ", x.name, "(self, value: ")
		f.printAnnotation(x.Property, as, !x.Required)
		f.Put(") -> None:\n        ", f.useName(globalPulumi), `.set(self, "`, x.name, "\", value)\n")
	}
}

// dictMembers are the methods that a property of an output class may replace.
var dictMembers = []string{"clear", "copy", "fromkeys", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values"}

// printOutputClass prints a nested type, which is also a dict, or the result of a call, whose arguments may be positional.
func (f *filePrinter) printOutputClass(name, doc string, fields []field, isDict bool) {
	f.Line("@", f.useName(globalPulumi), ".output_type")
	if isDict {
		f.Line("class ", name, "(", f.useName(globalUtilities), ".OutputType, dict[str, ", f.useName(globalAny), "]):")
	} else {
		f.Line("class ", name, ":")
	}
	pysyntax.PrintDoc(f.Printer, "    ", doc)
	f.printInitializer("", fields, 0, false, isDict)
	for i := range fields {
		x := &fields[i]
		f.printGetterSignature(x)
		if f.printAnnotation(x.Property, 0, !x.Required); isDict && slices.Contains(dictMembers, x.name) {
			f.End(":  # type: ignore[override]")
		} else {
			f.End(":")
		}
		f.printGetterBody(x)
	}
}

func (f *filePrinter) printInitializer(doc string, fields []field, as annotationFlags, strict, byKeyword bool) {
	if f.Start("    def __init__(__self__"); byKeyword && len(fields) > 0 {
		f.Put(", *")
	}
	f.printParameters(initIndent, fields, as, strict)
	f.End(") -> None:")
	if byKeyword {
		f.printDocstring("        ", doc, nil, fields, as)
	}
	if len(fields) == 0 {
		f.Line("        pass")
	}
	for i := range fields {
		x, indent := &fields[i], "        "
		if as&inputAnnotation != 0 && x.deprecation != "" {
			f.Line(indent, "if ", x.name, " is not None:")
			f.Line(indent, "    ", f.useName(globalUtilities), `.warn_deprecated("`, x.name, `", `, x.deprecation, ")")
		}
		if byKeyword && !x.Required && !x.HasDefault() {
			f.Line(indent, "if ", x.name, " is not None:")
			indent = "            "
		}
		f.Start(indent, f.useName(globalPulumi), `.set(__self__, "`, x.name, `", `)
		if byKeyword {
			f.printValue(x)
		} else {
			// The result of a call holds only what the provider sent.
			f.Put(x.argument)
		}
		f.End(")")
	}
}

func (f *filePrinter) printEnums(enums []*pulumi.Enum, names []string) {
	f.printExports(names...)
	for i, e := range enums {
		f.printBlankLines()
		if e.Elem.Kind == model.Bool {
			// Python allows no subclass of bool, so these are plain constants.
			f.Line("class ", names[i], ":")
		} else {
			f.Line("@", f.useName(globalPulumi), ".type_token(", pysyntax.Quote(e.Token), ")")
			f.Line("class ", names[i], "(", f.useName(globalBuiltins), primitiveTypes[e.Elem.Kind], ", ", f.useName(globalEnum), "):")
		}
		pysyntax.PrintDoc(f.Printer, "    ", pysyntax.EscapeDocText(f.docWriter.FormatText(nil, e.Description)))
		if len(e.Values) == 0 {
			f.Line("    pass")
		}
		for j, member := range NameEnumMembers(e) {
			value := e.Values[j]
			f.Line("    ", member, " = ", pysyntax.FormatLiteral(value.Value))
			pysyntax.PrintDoc(f.Printer, "    ", pysyntax.EscapeDocText(f.formatDescription(value.Description, value.Deprecation)))
		}
	}
}

// formatDescription adds the deprecation of something that no call can warn about to its description.
func (f *filePrinter) formatDescription(description string, d model.Deprecation) string {
	if d.Deprecated {
		description += "\n\nDeprecated. " + d.Message
	}
	return f.docWriter.FormatText(nil, description)
}
