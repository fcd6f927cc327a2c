package python

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// field is a property with its words resolved, since each is printed several times.
type field struct {
	*pulumi.Property
	// name is the attribute, and argument the parameter that sets it.
	name, argument string
	// doc is escaped for a docstring, and deprecation is a string literal or empty.
	doc, deprecation string
}

func (f *filePrinter) listFields(owner *model.Owner, names FieldNames, properties []*pulumi.Property) []field {
	fields := make([]field, len(properties))
	for i, p := range properties {
		name, doc := names.Name(p), p.Description
		if p.Field != nil {
			doc = f.fieldTexts.FormatField(f.docWriter, owner, p.Path, p.Field)
		}
		fields[i] = field{p, name, name, pysyntax.EscapeDocText(doc), f.formatDeprecation(owner, p.Deprecation)}
	}
	return fields
}

func (f *filePrinter) formatDeprecation(owner *model.Owner, d model.Deprecation) string {
	if !d.Deprecated {
		return ""
	}
	return pysyntax.Quote(cmp.Or(f.docWriter.FormatText(owner, d.Message), "Deprecated"))
}

func sortRequiredFirst(fields []field) []field {
	sorted := make([]field, 0, len(fields))
	for _, required := range []bool{true, false} {
		for _, x := range fields {
			if x.Required == required {
				sorted = append(sorted, x)
			}
		}
	}
	return sorted
}

const spaces = "                                                                                "

// alignIndent returns the indent that lines up under the bracket of "def name(".
func alignIndent(indent, name string) string {
	return spaces[:min(len(indent)+len("def (")+len(name), len(spaces))]
}

// printParameters continues a signature with a line for each field. Unless strict, all have a default.
func (f *filePrinter) printParameters(indent string, fields []field, as annotationFlags, strict bool) {
	for i := range fields {
		x := &fields[i]
		f.End(",")
		f.Start(indent, x.argument, ": ")
		optional := !strict || !x.MustBeSet()
		if f.printAnnotation(x.Property, as, optional); optional {
			f.Put(" = None")
		}
	}
}

// printDocstring prints a function's summary, some fixed lines, the described parameters, and more fixed lines.
func (f *filePrinter) printDocstring(indent, summary string, before []string, fields []field, as annotationFlags, after ...string) {
	hasParameters := len(before)+len(after) > 0 || slices.ContainsFunc(fields, func(x field) bool { return x.doc != "" })
	if summary == "" && !hasParameters {
		return
	}
	f.Line(indent, `"""`)
	if f.Lines(indent, summary); summary != "" && hasParameters {
		f.Blank()
	}
	for _, line := range before {
		f.Line(indent, line)
	}
	for i := range fields {
		if x := &fields[i]; x.doc != "" {
			first, rest, _ := strings.Cut(x.doc, "\n")
			f.Start(indent, ":param ")
			f.printDocType(x.Type, as)
			f.End(" ", x.argument, ": ", strings.TrimRight(first, " \t"))
			f.Lines(spaces[:len(indent)+len(":param ")], rest)
		}
	}
	for _, line := range after {
		f.Line(indent, line)
	}
	f.Line(indent, `"""`)
}

// printDocType prints a type inside a docstring, where it needs no import and holds no constant.
func (f *filePrinter) printDocType(t *pulumi.Type, as annotationFlags) {
	used := f.usedGlobals
	f.printElement(t, as)
	f.usedGlobals = used
}

// printValue prints the expression that a parameter represents once its constant or default applies.
func (f *filePrinter) printValue(x *field) {
	switch {
	case x.Const != "":
		f.Put(pysyntax.FormatLiteral(x.Const))
	case x.HasDefault():
		f.Put(f.useName(globalUtilities), ".first(", x.argument)
		f.printDefaults(x.Property)
		f.Put(")")
	default:
		f.Put(x.argument)
	}
}

// printDefaults continues a call with the sources that a property's default comes from.
func (f *filePrinter) printDefaults(p *pulumi.Property) {
	if len(p.Environment) > 0 {
		kind := cmp.Or(primitiveTypes[getUnderlyingKind(p.Type)], ".str")
		f.Put(", ", f.useName(globalUtilities), ".environment(", f.useName(globalBuiltins), kind)
		for _, name := range p.Environment {
			f.Put(", ", pysyntax.Quote(name))
		}
		f.Put(")")
	}
	switch {
	case p.Default == "":
	case len(p.Environment) > 0:
		// As in Pulumi's SDKs, a variable that is false or 0 does not override the default.
		f.Put(" or ", pysyntax.FormatLiteral(p.Default))
	default:
		f.Put(", ", pysyntax.FormatLiteral(p.Default))
	}
}

func getUnderlyingKind(t *pulumi.Type) model.Kind {
	if enum := t.Resolve().Enum; enum != nil {
		return enum.Elem.Kind
	}
	return t.Kind
}

// printWireArguments prints a dictionary of arguments under their wire names.
func (f *filePrinter) printWireArguments(indent string, fields []field, as annotationFlags, extra string) {
	f.Start(indent, "__args__: ", f.useName(globalBuiltins), ".dict[", f.useName(globalBuiltins), ".str, ", f.useName(globalAny), "] = {")
	if len(fields) == 0 {
		f.End(extra, "}")
		return
	}
	if f.End(); extra != "" {
		f.Line(indent, "    ", extra, ",")
	}
	for i := range fields {
		x := &fields[i]
		f.Start(indent, "    ")
		pysyntax.PrintQuotedString(f.Printer, x.Name)
		f.Put(": ")
		hasObject := f.containsObject(x.Type)
		if hasObject {
			f.Put(f.useName(globalUtilities), ".on_wire(")
		}
		if as&wrappedInput != 0 {
			f.printMarkedValue(x.Property, func() { f.printValue(x) })
		} else {
			// The runtime sends the arguments of a function without their secret marks.
			f.printValue(x)
		}
		if hasObject {
			f.Put(", ")
			f.printTypeHint(x.Type, as)
			f.Put(")")
		}
		f.End(",")
	}
	f.Line(indent, "}")
}

// printGetterSignature prints a property up to its return type.
func (f *filePrinter) printGetterSignature(x *field) {
	f.Blank()
	f.Line("    @", f.useName(globalBuiltins), ".property")
	f.Start("    @", f.useName(globalPulumi), ".getter")
	if x.name != x.Name {
		f.Put("(name=")
		pysyntax.PrintQuotedString(f.Printer, x.Name)
		f.Put(")")
	}
	if f.End(); x.deprecation != "" {
		f.Line("    @", f.useName(globalPulumi), ".deprecated(", x.deprecation, ")")
	}
	f.Start("    def ", x.name, "(self) -> ")
}

func (f *filePrinter) printGetterBody(x *field) {
	pysyntax.PrintDoc(f.Printer, "        ", x.doc)
	f.Line("        return ", f.useName(globalPulumi), `.get(self, "`, x.name, `")`)
}

// formatPackageRef continues a call to the runtime with the package that serves it.
func (f *filePrinter) formatPackageRef() string {
	if f.pkg.Parameterization == nil {
		return ""
	}
	return ", package_ref=" + f.useName(globalUtilities) + ".get_package()"
}
