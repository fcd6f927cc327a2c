package cdktf

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// findEnclosingStruct returns the struct of an outer field that f repeats, or nil. Terraform has no recursive
// types, so providers unroll them; a field that has the structure of one of its ancestors reuses that ancestor's struct.
// The ancestor must accept every value that f accepts.
func (b *binder) findEnclosingStruct(f *model.Field) *Struct {
	for _, outer := range b.fieldStack {
		if outer.field.Name == f.Name && isStructurallySimilar(outer.field.Shape(), f.Shape(), 2) && coversFields(outer.field, f) {
			return outer.boundStruct
		}
	}
	return nil
}

// isStructurallySimilar reports whether two shapes have the same field names for some levels.
func isStructurallySimilar(a, b *model.Shape, levels int) bool {
	if a == nil || b == nil || levels == 0 {
		return levels == 0 || a == b
	}
	return slices.EqualFunc(a.Fields, b.Fields, func(x, y *model.Field) bool {
		return x.Name == y.Name && isStructurallySimilar(x.Shape(), y.Shape(), levels-1)
	})
}

// coversFields reports whether the type of outer can hold every value of inner.
func coversFields(outer, inner *model.Field) bool {
	if outer.Type.Innermost().Kind != inner.Type.Innermost().Kind || formatNesting(outer) != formatNesting(inner) {
		return false
	}
	if inner.Shape() == nil || inner.Shape().Structure == outer.Shape().Structure {
		return true
	}
	for _, f := range outer.Shape().Fields {
		if same := inner.Shape().Field(f.Name); f.Required && (same == nil || !same.Required) {
			return false
		}
	}
	return !slices.ContainsFunc(inner.Shape().Fields, func(f *model.Field) bool {
		same := outer.Shape().Field(f.Name)
		return same == nil || f.IsInput() && !same.IsInput() || !coversFields(same, f)
	})
}

// formatNesting is equal for fields whose values are held in the same way.
func formatNesting(f *model.Field) string {
	if isOneItem(f) {
		return "one"
	}
	key := []byte{byte(f.Syntax)}
	for t := f.Type; t.IsCollection(); t = t.Elem {
		key = append(key, byte(t.Kind))
	}
	return string(key)
}
