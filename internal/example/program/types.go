package program

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/model"
)

// Type is the type of an expression.
type Type struct {
	// Kind is Dynamic, String, Number, Integer, Bool, List, Set, Map or Object.
	Kind model.Kind
	Elem *Type
	// An Object has the Shape of a schema, or else is a record: a map whose Members have types of their own.
	Shape   *model.Shape
	Members map[string]*Type
	// Instance is the resource or data source that an Object is.
	Instance *Decl
}

var (
	anyType     = &Type{Kind: model.Dynamic}
	stringType  = &Type{Kind: model.String}
	numberType  = &Type{Kind: model.Number}
	integerType = &Type{Kind: model.Integer}
	boolType    = &Type{Kind: model.Bool}
	stringsType = listOf(stringType)
)

func listOf(elem *Type) *Type { return &Type{Kind: model.List, Elem: elem} }
func mapOf(elem *Type) *Type  { return &Type{Kind: model.Map, Elem: elem} }

func convertModelType(t *model.Type) *Type {
	switch t.Kind {
	case model.String:
		return stringType
	case model.Number, model.Integer:
		return numberType
	case model.Bool:
		return boolType
	case model.List, model.Set, model.Map:
		return &Type{Kind: t.Kind, Elem: convertModelType(t.Elem)}
	case model.Object:
		return &Type{Kind: model.Object, Shape: t.Shape}
	}
	return anyType
}

// IsSequence reports whether t is a list or a set.
func (t *Type) IsSequence() bool { return t.Kind == model.List || t.Kind == model.Set }

// IsRecord reports whether t is an object that no schema describes.
func (t *Type) IsRecord() bool { return t.Kind == model.Object && t.Shape == nil }

// HasSchemaObject reports whether t is, or is a collection of, an object that a schema describes.
func (t *Type) HasSchemaObject() bool {
	return t.Shape != nil || t.Elem != nil && t.Elem.HasSchemaObject()
}

// IsNumeric reports whether t is a Number or an Integer.
func (t *Type) IsNumeric() bool { return t.Kind == model.Number || t.Kind == model.Integer }

// IsPrimitive reports whether t is a string, a number or a bool.
func (t *Type) IsPrimitive() bool {
	return t.Kind == model.String || t.Kind == model.Bool || t.IsNumeric()
}

// equals reports whether one value can have both types in every language. Lists and sets are held alike.
func (t *Type) equals(other *Type) bool {
	switch {
	case t == other:
		return true
	case t.Kind != other.Kind && (!t.IsSequence() || !other.IsSequence()):
		return false
	case t.Elem != nil:
		return t.Elem.equals(other.Elem)
	}
	return t.Shape == other.Shape && t.Instance == other.Instance && maps.EqualFunc(t.Members, other.Members, (*Type).equals)
}

// findCommonType returns the type that all the values have, or Dynamic. An empty literal is assignable to any collection.
func findCommonType(values []*Expr) *Type {
	var common *Type
	for _, value := range values {
		switch {
		case (value.Op == List || value.Op == Map) && len(value.Args) == 0 && len(values) > 1:
		case common == nil:
			common = value.Type
		case common.equals(value.Type):
			if common.Kind != value.Type.Kind {
				common = listOf(common.Elem)
			}
		case common.IsNumeric() && value.Type.IsNumeric():
			common = numberType
		default:
			return anyType
		}
	}
	if common == nil {
		return anyType
	}
	for _, value := range values {
		if (value.Op == List && !common.IsSequence()) || (value.Op == Map && len(value.Args) == 0 && common.Kind != model.Map) {
			return anyType
		}
	}
	return common
}

func (t *Type) String() string {
	if t.IsNumeric() {
		return "number"
	}
	return t.Kind.String()
}

// IsBool reports whether t is a bool.
func (t *Type) IsBool() bool { return t.Kind == model.Bool }

// IsString reports whether t is a string.
func (t *Type) IsString() bool { return t.Kind == model.String }

// Constraint returns t as the type of a Terraform variable.
func (t *Type) Constraint() string {
	if t.Elem != nil {
		return t.Kind.String() + "(" + t.Elem.Constraint() + ")"
	}
	if !t.IsRecord() {
		return t.String()
	}
	var members []string
	for _, name := range slices.Sorted(maps.Keys(t.Members)) {
		if !hclsyntax.ValidIdentifier(name) {
			return "any"
		}
		members = append(members, name+" = "+t.Members[name].Constraint())
	}
	return "object({ " + strings.Join(members, ", ") + " })"
}
