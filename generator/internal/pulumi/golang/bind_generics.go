package golang

import "strings"

// The values of language.go.generics that select the API of Pulumi's pulumix package.
const (
	genericsSideBySide = "side-by-side"
	genericsOnly       = "generics-only"
)

// genericDirectory holds the generic API when the SDK has both.
const genericDirectory = "x"

// genericLibrary is passed to a [GoScope], so that a file imports pulumix exactly when it names it.
var genericLibrary = &GoPackage{Alias: "pulumix", ImportPath: "github.com/pulumi/pulumi/sdk/v3/go/pulumix"}

// HasGenerics reports whether the SDK has the generic API, alone or beside the other.
func (s GoSettings) HasGenerics() bool {
	return s.Generics == genericsSideBySide || s.Generics == genericsOnly
}

// isLocalObject reports whether the innermost type is an object that the generic API declares.
func (t GoType) isLocalObject() bool {
	return t.Decl != nil && t.Decl.Object != nil && !t.Decl.Package.isImported
}

// GenericPlain formats a known value in the generic API, where an object is always a pointer: "[]*Rule".
// objectSuffix is "Args" for the struct of inputs, and otherwise empty.
func (t GoType) GenericPlain(scope GoScope, optional bool, objectSuffix string) string {
	switch {
	case t.Collections != "":
		element, isArray := t.Elem()
		return formatGoContainer(isArray) + element.GenericPlain(scope, false, objectSuffix)
	case t.Decl != nil && t.Decl.Object != nil:
		return t.FormatPlain(scope, true) + objectSuffix
	case optional:
		return "*" + strings.TrimPrefix(t.FormatPlain(scope, false), "*")
	}
	return t.FormatPlain(scope, false)
}

func (t GoType) formatGenericInput(scope GoScope, optional bool) string {
	return scope(genericLibrary) + "Input[" + t.GenericPlain(scope, optional, "Args") + "]"
}

// GenericOutput formats an output in the generic API, and the type of its value.
func (t GoType) GenericOutput(scope GoScope, optional bool) (output, value string) {
	library := scope(genericLibrary)
	if t.Collections != "" {
		element, isArray := t.Elem()
		kind, elementType := map[bool]string{true: "Array", false: "Map"}[isArray], element.FormatPlain(scope, false)
		if element.Collections == "" && element.isLocalObject() {
			return library + "G" + kind + "Output[" + elementType + ", " + elementType + "Output]", t.FormatPlain(scope, false)
		}
		return library + kind + "Output[" + elementType + "]", t.FormatPlain(scope, false)
	}
	if t.isLocalObject() || t.Decl != nil && t.Decl.Resource != nil && !t.Decl.Package.isImported {
		name := scope(t.Decl.Package) + t.Decl.Name
		return library + "GPtrOutput[" + name + ", " + name + "Output]", "*" + name
	}
	value = t.FormatPlain(scope, optional)
	if optional && t.Decl == nil && t.builtin != goAny {
		value = t.GenericPlain(scope, true, "")
	}
	return library + "Output[" + value + "]", value
}
