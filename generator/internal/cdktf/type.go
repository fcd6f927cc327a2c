package cdktf

import "github.com/schemagen/schemagen/model"

// Kind specifies what a [Type] is.
type Kind uint8

// The kinds of type. Terraform's dynamic type is a Map of Any, and a tuple is Any.
const (
	Any Kind = iota
	String
	Number
	Bool
	List
	Set
	Map
	Object
)

// String names the kind. A scalar's name is its TypeScript type, which the runtime's HCL printer also uses.
func (k Kind) String() string {
	return [...]string{"any", "string", "number", "boolean", "list", "set", "map", "object"}[k]
}

// LayerName names a collection in the name of a class.
func (k Kind) LayerName() string {
	if k == Map {
		return "Map"
	}
	return "List"
}

// Type is the type of a member.
type Type struct {
	Kind Kind
	// Elem is the element of a List, Set or Map.
	Elem *Type
	// Struct is set for an Object.
	Struct *Struct
}

var (
	anyType     = &Type{Kind: Any}
	stringType  = &Type{Kind: String}
	numberType  = &Type{Kind: Number}
	boolType    = &Type{Kind: Bool}
	dynamicType = &Type{Kind: Map, Elem: anyType}
)

// newScalarType returns the type of anything but a collection or an object.
func newScalarType(t *model.Type) *Type {
	switch t.Kind {
	case model.String:
		return stringType
	case model.Number, model.Integer:
		return numberType
	case model.Bool:
		return boolType
	case model.Dynamic:
		return dynamicType
	default:
		return anyType
	}
}

func getCollectionKind(t *model.Type) Kind {
	switch t.Kind {
	case model.Set:
		return Set
	case model.Map:
		return Map
	default:
		return List
	}
}

// Innermost returns the type inside any number of collections.
func (t *Type) Innermost() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// TakesResolvable reports whether an input of this type is a union with IResolvable,
// which it is when no token can pass for the type itself. An Object is not, even if its struct is Resolvable.
func (t *Type) TakesResolvable() bool {
	return t.Kind == Bool || t.Elem != nil && t.Token() == ""
}

// Token describes which token represents a value of the type. It completes the names of the runtime's
// get…Attribute and Token.as… methods: "String", "Number", "Boolean", "List", "NumberList", "StringMap",
// "NumberMap", "BooleanMap" or "AnyMap". Where it is "", the token is an IResolvable, as it is for "Boolean".
func (t *Type) Token() string {
	switch {
	case t.Kind == String || t.Kind == Number || t.Kind == Bool:
		return t.Kind.scalarName()
	case t.Elem == nil || t.Elem.Kind > Bool:
		return ""
	case t.Kind == Map:
		return t.Elem.Kind.scalarName() + "Map"
	case t.Elem.Kind == String:
		return "List"
	case t.Elem.Kind == Number:
		return "NumberList"
	}
	return ""
}

// Conversions lists the runtime's functions that a getter passes its token through, outermost first.
// Terraform cannot index a set, and Fn.tolist gives a token for a list of strings whatever it is given.
func (t *Type) Conversions() []string {
	switch {
	case t.Kind != Set:
		return nil
	case t.Elem.Kind == String:
		return []string{"Fn.tolist"}
	case t.Elem.Kind == Number:
		return []string{"Token.asNumberList", "Fn.tolist"}
	}
	return []string{"Token.asAny", "Fn.tolist"}
}

func (k Kind) scalarName() string { return [...]string{"Any", "String", "Number", "Boolean"}[k] }

// CoreClass names the runtime's class for a computed collection that holds no struct, or returns "".
// The runtime has classes for two layers; anything deeper is untyped. A list class also takes wrapsSet.
func (t *Type) CoreClass(runtime Runtime) string {
	switch {
	case t.Elem == nil:
		return ""
	case t.Elem.Elem == nil && (t.Kind == Map || t.Elem.Kind == Bool):
		return t.Elem.Kind.scalarName() + t.Kind.LayerName()
	case t.Elem.Elem == nil || t.Kind == Map && t.Elem.Kind == Map && runtime == CDKTF:
		return ""
	}
	element := t.Elem.Elem.Kind
	if element > Bool {
		element = Any
	}
	return element.scalarName() + t.Elem.Kind.LayerName() + t.Kind.LayerName()
}

// FormatWrapsSet returns the last argument of a list class's constructor, with its comma. Other classes have none.
func (k Kind) FormatWrapsSet(language Language) string {
	if language == Python {
		return [...]string{Set: ", True", List: ", False", Object: ""}[k]
	}
	return [...]string{Set: ", true", List: ", false", Object: ""}[k]
}
