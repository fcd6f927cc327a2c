package typescript

import "github.com/schemagen/schemagen/generator/internal/cdktf"

// printInputType prints what a program may pass.
func (f *filePrinter) printInputType(t *cdktf.Type) {
	inner := t.Innermost()
	if inner.Kind == cdktf.Object && inner.Struct.AcceptsRawValue && (t == inner || t.Elem == inner && t.Kind != cdktf.Map) {
		f.Put("runtime.OrRaw<", inner.Struct.Name, ">")
		return
	}
	f.printLiteralType(t, inner.Kind != cdktf.Object)
	if t.TakesResolvable() {
		f.printResolvableUnion()
	}
}

// printLiteralType prints a type without the token that may represent the whole. Its elements may still be tokens.
func (f *filePrinter) printLiteralType(t *cdktf.Type, tokenElements bool) {
	union := tokenElements && t.Elem != nil && t.Elem.TakesResolvable()
	element := func() {
		if f.printLiteralType(t.Elem, tokenElements); union {
			f.printResolvableUnion()
		}
	}
	switch {
	case t.Kind == cdktf.Object:
		f.Put(t.Struct.Name)
	case t.Elem == nil:
		f.Put(t.Kind.String())
	case t.Kind == cdktf.Map:
		f.Put("{ [key: string]: ")
		element()
		f.Put(" }")
	case union:
		f.Put("(")
		element()
		f.Put(")[]")
	default:
		element()
		f.Put("[]")
	}
}

func (f *filePrinter) printResolvableUnion() { f.Put(" | ", f.runtimeAlias, ".IResolvable") }

// printStructValueType prints what may represent one value of a struct.
func (f *filePrinter) printStructValueType(s *cdktf.Struct) {
	if f.printInputType(&cdktf.Type{Kind: cdktf.Object, Struct: s}); s.AcceptsToken && !s.AcceptsRawValue {
		f.printResolvableUnion()
	}
}

// printTokenType prints what a reference to a value passes for.
func (f *filePrinter) printTokenType(t *cdktf.Type) {
	if t.Token() == "" || t.Kind == cdktf.Bool {
		f.Put(f.runtimeAlias, ".IResolvable")
	} else {
		f.printLiteralType(t, false)
	}
}

// printRuntimeType prints a type as the runtime file describes it.
func (f *filePrinter) printRuntimeType(t *cdktf.Type) {
	switch {
	case t.Kind == cdktf.Object:
		f.printShapeName(t.Struct)
		return
	case t.Elem == nil:
		f.Put(`"`, t.Kind.String(), `"`)
		return
	case t.Kind == cdktf.Map:
		f.Put("{ map: ")
	default:
		f.Put("{ list: ")
	}
	f.printRuntimeType(t.Elem)
	f.Put(" }")
}
