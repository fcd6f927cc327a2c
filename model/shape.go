package model

import (
	"slices"
	"strings"
)

// Shape is a set of fields. Owners and fields share identical shapes, so a shape
// does not know where it is used; see [FieldAnnotations] for what belongs to one path.
type Shape struct {
	// Fields is sorted by name.
	Fields []*Field

	// The rest is filled in by an [Interner], and is zero for a shape that was not interned.

	// Digest is equal for shapes that agree in everything, even across packages.
	Digest Digest
	// Structure is like Digest, but ignores [Facts], deprecation messages and aliases.
	Structure Digest
	// Blocks counts the blocks and other objects beneath the shape, each use counted.
	Blocks int
	// Size counts the fields beneath the shape, each use counted.
	Size int
	// Depth counts the levels of fields in the shape.
	Depth int
	// lacksSecrets marks a shape with no secret field at any depth.
	lacksSecrets bool
}

// Digest identifies content.
type Digest [16]byte

// Field returns the field of that name, or nil.
func (s *Shape) Field(name string) *Field {
	i, found := slices.BinarySearchFunc(s.Fields, name, func(f *Field, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return nil
	}
	return s.Fields[i]
}

// SortFields puts fields in the order that a [Shape] keeps.
func SortFields(fields []*Field) {
	slices.SortFunc(fields, func(a, b *Field) int { return strings.Compare(a.Name, b.Name) })
}

// Walk visits each field beneath s with its dotted path, parents first. It skips
// the children of a field for which visit returns false, and those of a type with a token.
func (s *Shape) Walk(path string, visit func(path string, f *Field) bool) {
	for _, f := range s.Fields {
		at := JoinPath(path, f.Name)
		if inner := f.Type.Innermost(); visit(at, f) && inner.Shape != nil && inner.Token == "" {
			inner.Shape.Walk(at, visit)
		}
	}
}

// FieldAt returns the field at a dotted path beneath s, or nil.
func (s *Shape) FieldAt(path string) *Field {
	var f *Field
	for name := range strings.SplitSeq(path, ".") {
		if s == nil {
			return nil
		}
		if f = s.Field(name); f == nil {
			return nil
		}
		s = f.Shape()
	}
	return f
}
