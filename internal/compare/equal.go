package compare

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// equalFields reports whether two fields agree in all but their names and the fields inside them.
func equalFields(a, b *model.Field) bool {
	return a.Deprecation == b.Deprecation && equalFieldsIgnoringText(a, b)
}

// equalFieldsIgnoringText is [equalFields] without the deprecation.
func equalFieldsIgnoringText(a, b *model.Field) bool {
	return a == b || a.Syntax == b.Syntax && equalFlags(a, b) && a.Sensitive == b.Sensitive && a.WriteOnly == b.WriteOnly &&
		a.MinItems == b.MinItems && a.MaxItems == b.MaxItems &&
		a.Equal(&b.Facts) && slices.Equal(a.Aliases, b.Aliases) &&
		equalTypes(a.Type, b.Type) && (a.Pulumi == b.Pulumi || equalPulumiFields(getPulumiField(a), getPulumiField(b)))
}

func equalFlags(a, b *model.Field) bool {
	return a.Required == b.Required && a.Optional == b.Optional && a.Computed == b.Computed
}

func equalPulumiFields(a, b *model.PulumiField) bool {
	return a.Const == b.Const && a.ReplaceOnChanges == b.ReplaceOnChanges &&
		maps.Equal(a.Language, b.Language) &&
		slices.EqualFunc(a.Views[:], b.Views[:], func(a, b model.Variant) bool {
			return a.Presence == b.Presence && (a.Field == b.Field || a.Field != nil && b.Field != nil && equalFields(a.Field, b.Field))
		})
}

// equalTypes does not look inside an object or an enum.
func equalTypes(a, b *model.Type) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Kind != b.Kind || a.Token != b.Token || a.Plain != b.Plain:
		return false
	}
	return a.Token != "" || equalTypes(a.Elem, b.Elem) && slices.EqualFunc(a.Members, b.Members, equalTypes) &&
		(a.Discriminator == b.Discriminator || reflect.DeepEqual(a.Discriminator, b.Discriminator))
}

func equalDeclarations(a, b *model.Type) bool {
	x, y := a.Named, b.Named
	if a.Kind != b.Kind || x.Description != y.Description || x.Deprecation != y.Deprecation || !equalTypes(a.Elem, b.Elem) ||
		!slices.Equal(x.Values, y.Values) || !maps.Equal(x.Language, y.Language) ||
		x.Overlay.Is != y.Overlay.Is || !slices.Equal(x.Overlay.Languages, y.Overlay.Languages) {
		return false
	}
	return a.Shape == nil || slices.EqualFunc(a.Shape.Fields, b.Shape.Fields, func(a, b *model.Field) bool {
		return a.Name == b.Name && equalFields(a, b)
	})
}

// appendInnerPairs appends the objects and enums that a type is made of.
func appendInnerPairs(found []*model.Type, t *model.Type) []*model.Type {
	if t = t.Innermost(); t.Kind == model.Object || t.Kind == model.Enum {
		return append(found, t)
	}
	for _, member := range t.Members {
		found = appendInnerPairs(found, member)
	}
	return found
}

// appendInnerOfViews is [appendInnerPairs] for every view of a field.
func appendInnerOfViews(found []*model.Type, f *model.Field) []*model.Type {
	for _, variant := range getPulumiField(f).Views {
		if variant.Field != nil {
			found = appendInnerPairs(found, variant.Field.Type)
		}
	}
	return appendInnerPairs(found, f.Type)
}

// findEditedPaths returns the paths at which docs or overrides differ, and every path above them.
func findEditedPaths(before, after *model.Owner) map[string]bool {
	var edited map[string]bool
	for _, uses := range []map[string]*model.FieldAnnotations{before.Annotations, after.Annotations} {
		for path := range uses {
			if edited[path] || equalAnnotations(before.Annotations[path], after.Annotations[path]) {
				continue
			}
			if edited == nil {
				edited = map[string]bool{}
			}
			for ; path != ""; path = path[:max(0, strings.LastIndexByte(path, '.'))] {
				edited[path] = true
			}
		}
	}
	return edited
}

func equalAnnotations(a, b *model.FieldAnnotations) bool {
	var x, y model.FieldAnnotations
	if a != nil {
		x = *a
	}
	if b != nil {
		y = *b
	}
	return x.Docs.Equal(&y.Docs) && x.Override.Equal(&y.Override)
}

// mergeJoin visits the items of two sorted lists in order. An item that one list lacks comes with a zero value.
func mergeJoin[T any](before, after []T, compare func(a, b T) int, visit func(before, after T)) {
	var none T
	for len(before) > 0 || len(after) > 0 {
		order := len(after) - len(before)
		if len(before) > 0 && len(after) > 0 {
			order = compare(before[0], after[0])
		}
		switch {
		case order < 0:
			visit(before[0], none)
			before = before[1:]
		case order > 0:
			visit(none, after[0])
			after = after[1:]
		default:
			visit(before[0], after[0])
			before, after = before[1:], after[1:]
		}
	}
}

// subtractValues returns the items of all that are not in others, in their order.
func subtractValues[T comparable](all, others []T) []T {
	if slices.Equal(all, others) {
		return nil
	}
	skip := make(map[T]bool, len(others))
	for _, item := range others {
		skip[item] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return skip[item] })
}
