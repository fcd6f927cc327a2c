package golang

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/model"
)

// GoType is a type as Go formats it.
type GoType struct {
	// Decl is nil for a type that Pulumi's own library has.
	Decl *GoDecl
	// Collections names the lists and maps around the type, innermost first: "ArrayMap".
	Collections string

	builtin *goBuiltin
	// isGeneric selects the inputs and outputs of the generic API.
	isGeneric bool
}

// goBuiltin formats a type of Pulumi's library. The pointer forms are empty where the type can be nil.
type goBuiltin struct {
	typeNameStem                  string
	plain, input, output          string
	plainPtr, inputPtr, outputPtr string
}

func newGoScalar(plain, name string) *goBuiltin {
	stem := "pulumi." + name
	return &goBuiltin{stem, plain, stem + "Input", stem + "Output", "*" + plain, stem + "PtrInput", stem + "PtrOutput"}
}

func newGoInterface(stem string) *goBuiltin {
	return &goBuiltin{typeNameStem: stem, plain: stem, input: stem + "Input", output: stem + "Output"}
}

var (
	goAny      = &goBuiltin{typeNameStem: "pulumi.", plain: "any", input: "pulumi.Input", output: "pulumi.AnyOutput"}
	goBuiltins = [model.ResourceRef + 1]*goBuiltin{
		model.String:  newGoScalar("string", "String"),
		model.Number:  newGoScalar("float64", "Float64"),
		model.Integer: newGoScalar("int", "Int"),
		model.Bool:    newGoScalar("bool", "Bool"),
		model.Asset:   newGoInterface("pulumi.AssetOrArchive"),
		model.Archive: newGoInterface("pulumi.Archive"),
	}
)

// Type returns the Go type of t. A union is the underlying type of its enum if it has one.
// Any other union is untyped, and so is an overlay, which the SDK does not declare,
// and the element of a collection for which a dependency's SDK has no variant.
func (g *Go) Type(t *pulumi.Type) GoType {
	resolved := g.resolveType(t)
	resolved.isGeneric = g.IsGeneric
	return resolved
}

func (g *Go) resolveType(t *pulumi.Type) GoType {
	inner := t.Innermost()
	formatted := GoType{Decl: g.findDecl(inner), Collections: formatGoCollections(t)}
	if formatted.Decl != nil {
		return formatted
	}
	if imported := (GoType{Decl: g.findImportedDecl(inner), Collections: formatted.Collections}); imported.Decl != nil && (t.Plain || g.IsGeneric || imported.hasVariant(false)) {
		return imported
	}
	if i := slices.IndexFunc(inner.Members, func(member *pulumi.Type) bool { return member.Resolve().Enum != nil }); i >= 0 {
		inner = inner.Members[i].Resolve().Enum.Elem
	}
	if formatted.builtin = goBuiltins[inner.Kind]; formatted.builtin == nil {
		formatted.builtin = goAny
	}
	// Pulumi's library stops at three levels, and lacks one of those. What lies deeper is untyped.
	for !g.IsGeneric && len(formatted.Collections) > len("ArrayArray") && !isInGoLibrary(formatted.Collections) {
		t = stripInnermost(t)
		formatted.builtin, formatted.Collections = goAny, formatGoCollections(t)
	}
	return formatted
}

func isInGoLibrary(collections string) bool {
	return strings.Count(collections, "Array")+strings.Count(collections, "Map") <= 3 && collections != "MapArrayArray"
}

func stripInnermost(t *pulumi.Type) *pulumi.Type {
	if t.Elem == t.Innermost() {
		return &pulumi.Type{Kind: model.Dynamic}
	}
	return &pulumi.Type{Kind: t.Kind, Elem: stripInnermost(t.Elem)}
}

func formatGoCollections(t *pulumi.Type) string {
	switch t.Kind {
	case model.List:
		return formatGoCollections(t.Elem) + "Array"
	case model.Map:
		return formatGoCollections(t.Elem) + "Map"
	}
	return ""
}

// GoScope returns what precedes a name from a package: "compute.", or nothing inside that package.
type GoScope func(*GoPackage) string

// isNillable reports whether the type needs no pointer to be optional.
func (t GoType) isNillable() bool {
	if t.Decl != nil {
		return t.Collections != "" || t.Decl.Resource != nil
	}
	return t.Collections != "" || t.builtin.plainPtr == ""
}

// Elem returns the element of a collection, and whether the collection is an array.
func (t GoType) Elem() (elem GoType, isArray bool) {
	if t.Collections, isArray = strings.CutSuffix(t.Collections, "Array"); !isArray {
		t.Collections = strings.TrimSuffix(t.Collections, "Map")
	}
	return t, isArray
}

// FormatPlain formats the type of a known value: "[]string", "*Rule".
func (t GoType) FormatPlain(scope GoScope, optional bool) string {
	switch optional = optional && !t.isNillable(); {
	case t.Collections != "":
		elem, isArray := t.Elem()
		return formatGoContainer(isArray) + elem.FormatPlain(scope, false)
	case t.Decl == nil && optional:
		return t.builtin.plainPtr
	case t.Decl == nil:
		return t.builtin.plain
	case optional || t.Decl.Resource != nil:
		return "*" + scope(t.Decl.Package) + t.Decl.Name
	}
	return scope(t.Decl.Package) + t.Decl.Name
}

func formatGoContainer(isArray bool) string {
	if isArray {
		return "[]"
	}
	return "map[string]"
}

// FormatInput formats the interface that takes a value or an output: "pulumi.StringArrayInput", "RulePtrInput".
func (t GoType) FormatInput(scope GoScope, optional bool) string {
	if t.isGeneric {
		return t.formatGenericInput(scope, optional)
	}
	switch optional = optional && !t.isNillable(); {
	case t.Decl != nil || t.Collections != "":
		return t.formatVariant(scope, optional, "Input")
	case optional:
		return t.builtin.inputPtr
	}
	return t.builtin.input
}

// FormatOutput formats the type of a value to come: "pulumi.StringArrayOutput", "RulePtrOutput".
func (t GoType) FormatOutput(scope GoScope, optional bool) string {
	if t.isGeneric {
		output, _ := t.GenericOutput(scope, optional)
		return output
	}
	switch optional = optional && !t.isNillable(); {
	case t.Decl != nil || t.Collections != "":
		return t.formatVariant(scope, optional, "Output")
	case optional:
		return t.builtin.outputPtr
	}
	return t.builtin.output
}

// FormatLiteral formats the type in which a program writes an input: "pulumi.String", "RuleArgs", "RuleArray".
func (t GoType) FormatLiteral(scope GoScope) string {
	switch {
	case t.Collections == "" && t.builtin == goAny:
		return "pulumi.Any"
	case t.Collections == "" && t.Decl != nil && t.Decl.Object != nil:
		return t.formatVariant(scope, false, "Args")
	}
	return t.formatVariant(scope, false, "")
}

func (t GoType) formatVariant(scope GoScope, pointer bool, suffix string) string {
	switch {
	case t.Decl == nil:
		return t.builtin.typeNameStem + t.Collections + suffix
	case !t.hasVariant(pointer) && suffix == "Output":
		return goAny.output
	case pointer && t.hasVariant(pointer):
		return scope(t.Decl.Package) + t.Decl.Name + "Ptr" + suffix
	case t.Collections != "":
		return scope(t.Decl.Package) + t.Decl.CollectionStem + t.Collections + suffix
	}
	return scope(t.Decl.Package) + t.Decl.Name + suffix
}

// FormatArgument formats the type of a field of an Args struct: an input, except at each level that is Plain.
func (g *Go) FormatArgument(t *pulumi.Type, scope GoScope, optional bool) string {
	switch formatted := g.Type(t); {
	case !t.Plain:
		return formatted.FormatInput(scope, optional)
	case g.IsGeneric:
		return formatted.GenericPlain(scope, optional, "Args")
	case formatted.Collections != "":
		return formatGoContainer(t.Kind == model.List) + g.FormatArgument(t.Elem, scope, false)
	case formatted.Decl != nil && formatted.Decl.Object != nil:
		return formatted.FormatPlain(scope, optional) + "Args"
	default:
		return formatted.FormatPlain(scope, optional)
	}
}
