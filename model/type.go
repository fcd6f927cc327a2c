package model

import "github.com/schemagen/schemagen/internal/xslices"

// Kind specifies what a [Type] is.
type Kind uint8

// The kinds of type. Those after Tuple come only from Pulumi, except Integer,
// which a canonical schema may state for either host.
const (
	Dynamic Kind = iota
	String
	Number
	Bool
	List
	Set
	Map
	Object
	Tuple
	Integer
	Enum
	Union
	Asset
	Archive
	JSON
	ResourceRef
	// External is an object or an enum of another package. Only that package's schema specifies which.
	External
)

// String returns the kind's keyword in a type expression.
func (k Kind) String() string {
	return [...]string{
		"any", "string", "number", "bool", "list", "set", "map", "object", "tuple",
		"integer", "enum", "union", "asset", "archive", "json", "resource", "external",
	}[k]
}

// Type is the type of a value.
type Type struct {
	Kind Kind
	// Plain marks a Pulumi value that must be known at once, not wrapped in an Input.
	Plain bool
	// Elem is the element of a List, Set or Map, and the underlying type of an Enum.
	// For a Union it is the optional fallback type.
	Elem *Type
	// Shape holds the fields of an Object.
	Shape *Shape
	// Members are the elements of a Tuple or the alternatives of a Union.
	Members []*Type
	// Token names a Pulumi Object or Enum, or the resource of a ResourceRef.
	// Only a type with a token can contain itself, so a walk stops there or records the visit.
	Token string
	// Package is set for an External, and for a ResourceRef to a resource or the provider of another package.
	Package *PackageRef
	// Named describes an Object or Enum that has a token. All references share it.
	Named *Named
	// Discriminator distinguishes the members of a Union, or is nil.
	Discriminator *Discriminator
}

// The types that have no parts.
var (
	DynamicType = &Type{Kind: Dynamic}
	StringType  = &Type{Kind: String}
	NumberType  = &Type{Kind: Number}
	IntegerType = &Type{Kind: Integer}
	BoolType    = &Type{Kind: Bool}
)

// IsCollection reports whether t is a List, Set or Map.
func (t *Type) IsCollection() bool {
	return t.Kind == List || t.Kind == Set || t.Kind == Map
}

// Innermost returns the type inside any number of collections.
func (t *Type) Innermost() *Type {
	for t.IsCollection() {
		t = t.Elem
	}
	return t
}

// String returns a short type expression, such as "list(string)". It leaves an object's fields out.
func (t *Type) String() string {
	switch {
	case t.Token != "":
		return t.Token
	case t.IsCollection():
		return t.Kind.String() + "(" + t.Elem.String() + ")"
	case t.Kind == Tuple || t.Kind == Union:
		return t.Kind.String() + "(" + xslices.Join(t.Members, ", ", (*Type).String) + ")"
	}
	return t.Kind.String()
}
