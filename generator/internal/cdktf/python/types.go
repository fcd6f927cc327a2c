package python

import "github.com/schemagen/schemagen/generator/internal/cdktf"

// typePosition specifies whether a type annotates an argument or a property.
type typePosition uint8

const (
	// argumentPosition is an argument: any sequence will do for a list, and a dict for a struct.
	argumentPosition typePosition = iota
	// propertyPosition is a property.
	propertyPosition
)

var scalarTypes = [...]string{cdktf.String: "_builtins.str", cdktf.Number: "_builtins.float", cdktf.Bool: "_builtins.bool"}

func (f *filePrinter) printTyping(name string) {
	f.usesTyping = true
	f.Put("_typing.", name)
}

// printInputType prints what a program may set.
func (f *filePrinter) printInputType(t *cdktf.Type, at typePosition) {
	inner := t.Innermost()
	f.printLiteralType(t, at, inner.Kind != cdktf.Object)
	raw := inner.Kind == cdktf.Object && inner.Struct.AcceptsRawValue
	if raw && at == argumentPosition {
		f.Put(" | _runtime.Raw")
	} else if raw || t.TakesResolvable() {
		f.printResolvableUnion()
	}
}

// printLiteralType prints a type without the token that may represent the whole. Its elements may still be tokens.
func (f *filePrinter) printLiteralType(t *cdktf.Type, at typePosition, tokenElements bool) {
	switch {
	case t.Kind == cdktf.Any:
		f.printTyping("Any")
		return
	case t.Kind == cdktf.Object && at == argumentPosition:
		f.Put(t.Struct.Name, " | _runtime.Dict")
		return
	case t.Kind == cdktf.Object:
		f.Put(t.Struct.Name)
		return
	case t.Elem == nil:
		f.Put(scalarTypes[t.Kind])
		return
	case t.Kind == cdktf.Map:
		f.printTyping("Mapping[_builtins.str, ")
	case at == argumentPosition:
		f.printTyping("Sequence[")
	default:
		f.Put("_builtins.list[")
	}
	if f.printLiteralType(t.Elem, at, tokenElements); tokenElements && t.Elem.TakesResolvable() {
		f.printResolvableUnion()
	}
	f.Put("]")
}

func (f *filePrinter) printResolvableUnion() { f.Put(" | ", f.runtimeAlias, ".IResolvable") }

// printStructValueType prints what may represent one value of a struct.
func (f *filePrinter) printStructValueType(s *cdktf.Struct) {
	if f.Put(s.Name); s.AcceptsToken || s.AcceptsRawValue {
		f.printResolvableUnion()
	}
}

// printTokenType prints what a reference to a value passes for.
func (f *filePrinter) printTokenType(t *cdktf.Type) {
	if t.Token() == "" || t.Kind == cdktf.Bool {
		f.Put(f.runtimeAlias, ".IResolvable")
	} else {
		f.printLiteralType(t, propertyPosition, false)
	}
}

// printRuntimeType prints a type as the runtime module describes it.
func (f *filePrinter) printRuntimeType(t *cdktf.Type) {
	switch {
	case t.Kind == cdktf.Object:
		f.Put(t.Struct.Name)
	case t.Elem == nil:
		f.Put(`"`, t.Kind.String(), `"`)
	default:
		f.Put("_runtime.", t.Kind.LayerName(), "Of(")
		f.printRuntimeType(t.Elem)
		f.Put(")")
	}
}
