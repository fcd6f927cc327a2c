package python

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/model"
)

// annotationFlags specifies how a type is used. The zero form is an output.
type annotationFlags uint8

const (
	// inputAnnotation takes objects as their input classes.
	inputAnnotation annotationFlags = 1 << iota
	// wrappedInput wraps each level in pulumi.Input, except where the schema calls it plain.
	wrappedInput
	// inDict takes an object as its class or its TypedDict, and anyObject also as an output.
	inDict
	anyObject
)

// printAnnotation prints the type of a property. The runtime reads these to translate keys, so their structure matters.
func (f *filePrinter) printAnnotation(p *pulumi.Property, as annotationFlags, optional bool) {
	f.printWrappedType(p.Type, p.Const, as, as&wrappedInput != 0 && !p.Type.Plain, optional)
}

func (f *filePrinter) printWrappedType(t *pulumi.Type, constant model.Value, as annotationFlags, inInput, optional bool) {
	if inInput = inInput && !f.isAny(t); inInput {
		f.Put(f.useName(globalPulumi), ".Input[")
	}
	if optional {
		f.Put(f.useName(globalOptional), "[")
	}
	if constant != "" && (t.Kind == model.String || t.Kind == model.Integer || t.Kind == model.Bool) {
		f.Put(f.useName(globalLiteral), "[", pysyntax.FormatLiteral(constant), "]")
	} else {
		f.printBareType(t, as)
	}
	f.PutIf(optional, "]")
	f.PutIf(inInput, "]")
}

// isAny reports whether nothing is known of a type. An overlay is written by hand, so its class is not ours to name.
func (f *filePrinter) isAny(t *pulumi.Type) bool {
	return t.Kind == model.Dynamic && t.Import == nil || t.Kind == model.JSON ||
		t.Object != nil && t.Object.Overlay.Is || t.Enum != nil && t.Enum.Overlay.Is
}

func (f *filePrinter) printElement(t *pulumi.Type, as annotationFlags) {
	f.printWrappedType(t, "", as, as&wrappedInput != 0 && !t.Plain, false)
}

var primitiveTypes = map[model.Kind]string{model.String: ".str", model.Number: ".float", model.Integer: ".int", model.Bool: ".bool"}

func (f *filePrinter) printBareType(t *pulumi.Type, as annotationFlags) {
	switch {
	case t.Kind == model.String:
		f.Put(f.useName(globalBuiltins), ".str")
	case t.Import != nil:
		f.printImport(t.Import, as)
	case f.isAny(t):
		f.Put(f.useName(globalAny))
	case t.Kind == model.List:
		f.Put(f.useName(globalSequence), "[")
		f.printElement(t.Elem, as)
		f.Put("]")
	case t.Kind == model.Map:
		f.Put(f.useName(globalMapping), "[", f.useName(globalBuiltins), ".str, ")
		f.printElement(t.Elem, as)
		f.Put("]")
	case t.Object != nil:
		f.printObject(f.py.Decl(&t.Object.Symbol), as)
	case t.Kind == model.Union:
		f.printUnion(t, as)
	case t.Kind == model.Asset:
		f.Put(f.useName(globalUnion), "[", f.useName(globalPulumi), ".Asset, ", f.useName(globalPulumi), ".Archive]")
	case t.Kind == model.Archive:
		f.Put(f.useName(globalPulumi), ".Archive")
	case t.Enum != nil && t.Enum.Elem.Kind == model.Bool:
		f.printBareType(t.Enum.Elem, as)
	case t.Enum != nil:
		d := f.py.Decl(&t.Enum.Symbol)
		f.Put("'", f.getPartName(d.Module, "_enums"), ".", d.Name, "'")
	case t.Resource != nil && t.Resource.Overlay.Is:
		f.Put(f.useName(globalPulumi), ".Resource")
	case t.Resource != nil:
		d := f.py.Decl(&t.Resource.Symbol)
		f.Put("'", f.getPartName(d.Module, ""), ".", d.Name, "'")
	default:
		f.Put(f.useName(globalBuiltins), primitiveTypes[t.Kind])
	}
}

// printObject names a class through its module's index, in quotes, so that nothing loads until the runtime needs it.
func (f *filePrinter) printObject(d *Decl, as annotationFlags) {
	if as&inputAnnotation == 0 {
		f.Put("'", f.getPartName(d.Module, "outputs"), ".", d.Name, "'")
		return
	}
	inputs, class := f.getPartName(d.Module, "_inputs"), getInputClass(d, as)
	switch {
	case as&inDict != 0:
		// Releases of Pulumi's generator differ in which of the two they name, and the runtime takes both.
		f.Put(f.useName(globalUnion), "['", inputs, ".", class, "', '", inputs, ".", class, "Dict']")
	case as&anyObject == 0:
		f.Put("'", inputs, ".", class, "'")
	case !f.hasDicts():
		f.Put(f.useName(globalPulumi), ".InputType['", inputs, ".", class, "']")
	default:
		f.Put(f.useName(globalUnion), "['", inputs, ".", class, "', '", inputs, ".", class, "Dict'")
		if d.Name != "" {
			f.Put(", ")
			f.printObject(d, 0)
		}
		f.Put("]")
	}
}

func getInputClass(d *Decl, as annotationFlags) string {
	if as&wrappedInput != 0 {
		return d.Args
	}
	return d.Plain
}

func (f *filePrinter) printUnion(t *pulumi.Type, as annotationFlags) {
	if as&inputAnnotation == 0 {
		// An output may hold a value that the enum does not list yet.
		if i := slices.IndexFunc(t.Members, func(m *pulumi.Type) bool { return m.Resolve().Enum != nil }); i >= 0 {
			f.printBareType(t.Members[i].Resolve().Enum.Elem, as)
			return
		}
		if !isDistinguishable(t) {
			if t.Elem != nil {
				f.printBareType(t.Elem, as)
			} else {
				f.Put(f.useName(globalAny))
			}
			return
		}
	}
	f.visitAlternatives(t, as, f.printBareType)
}

func (f *filePrinter) visitAlternatives(union *pulumi.Type, as annotationFlags, printMember func(*pulumi.Type, annotationFlags)) {
	f.Put(f.useName(globalUnion), "[")
	for i, member := range union.Members {
		f.PutIf(i > 0, ", ")
		printMember(member, as)
	}
	f.Put("]")
}

// isDistinguishable reports whether the runtime can determine from a value which member of a union it is.
// It can for plain values, and for objects that each have a constant of their own. It raises an error for a list in any union.
func isDistinguishable(union *pulumi.Type) bool {
	var tags []string
	objects := 0
	for _, member := range union.Members {
		switch {
		case member.Object != nil:
			objects++
			for _, p := range member.Object.Properties {
				if tag := p.Name + "=" + string(p.Const); p.Const != "" && p.Required && !slices.Contains(tags, tag) {
					tags = append(tags, tag)
					break
				}
			}
		case primitiveTypes[member.Kind] == "":
			return false
		}
	}
	return objects <= 1 || len(tags) == objects
}

// printTypeHint prints what _utilities.on_wire needs to find the objects in an argument.
func (f *filePrinter) printTypeHint(t *pulumi.Type, as annotationFlags) {
	switch {
	case t.Kind == model.Map:
		f.Put(f.useName(globalMapping), "[", f.useName(globalBuiltins), ".str, ")
		f.printTypeHint(t.Elem, as)
		f.Put("]")
	case t.Kind == model.List:
		f.Put(f.useName(globalSequence), "[")
		f.printTypeHint(t.Elem, as)
		f.Put("]")
	case !f.containsObject(t):
		f.Put(f.useName(globalAny))
	case t.Kind == model.Union:
		f.visitAlternatives(t, as, f.printTypeHint)
	case t.Import != nil:
		if class := f.findImportedClass(t.Import, as); class != "" {
			f.Put(class)
		} else {
			f.Put(f.useName(globalAny))
		}
	default:
		d := f.py.Decl(&t.Object.Symbol)
		f.Put(f.getPartName(d.Module, "_inputs"), ".", getInputClass(d, as))
	}
}

func (f *filePrinter) containsObject(t *pulumi.Type) (holds bool) {
	t.VisitLeaves(func(leaf *pulumi.Type) { holds = holds || leaf.Resolve().Object != nil && !f.isAny(leaf) })
	return holds
}
