package compare

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// isAssignable reports whether every value of one type is also a value of another. An input may change
// to a type that its old one isAssignable, and an output to one that isAssignable its old one.
// Objects are assignable here, because their fields are paired and evaluated one by one.
func isAssignable(from, to *model.Type) bool {
	switch {
	case to.Kind == model.Dynamic:
		return true
	case from.Kind == model.Union:
		return !slices.ContainsFunc(from.Members, func(member *model.Type) bool { return !isAssignable(member, to) })
	case to.Kind == model.Union:
		return slices.ContainsFunc(to.Members, func(member *model.Type) bool { return isAssignable(from, member) })
	case from.Kind == model.Enum && to.Kind != model.Enum:
		return isAssignable(from.Elem, to)
	case from.Kind != to.Kind:
		return from.Kind == model.Integer && to.Kind == model.Number || to.Kind == model.JSON && from.Kind <= model.Integer
	case from.IsCollection():
		return isAssignable(from.Elem, to.Elem)
	}
	return from.Token == to.Token && slices.EqualFunc(from.Members, to.Members, isAssignable)
}

// isConvertible is [isAssignable] for Terraform configuration, which turns a value into the type that is expected.
func isConvertible(from, to *model.Type) bool {
	switch {
	case to.Kind == model.String:
		return isScalar(from)
	case isSequence(to) && isSequence(from), to.Kind == model.Map && from.Kind == model.Map:
		return isConvertible(from.Elem, to.Elem)
	case isSequence(to) && from.Kind == model.Tuple:
		return !slices.ContainsFunc(from.Members, func(member *model.Type) bool { return !isConvertible(member, to.Elem) })
	case to.Kind == model.Map && from.Kind == model.Object:
		return !slices.ContainsFunc(from.Shape.Fields, func(f *model.Field) bool { return !isConvertible(f.Type, to.Elem) })
	case to.Kind == model.Tuple && from.Kind == model.Tuple:
		return slices.EqualFunc(from.Members, to.Members, isConvertible)
	}
	return isAssignable(from, to)
}

// isStillReadable reports whether the expressions that read a value of one type are still valid for another.
func isStillReadable(before, after *model.Type) bool {
	switch {
	case before.Kind == model.Dynamic || after.Kind == model.Dynamic:
		return true
	case before.Kind == model.Set && after.Kind == model.List:
		// Of the sequences, for_each takes only a set of strings.
		return before.Elem.Kind != model.String && isStillReadable(before.Elem, after.Elem)
	case before.IsCollection() && before.Kind == after.Kind:
		return isStillReadable(before.Elem, after.Elem)
	case before.Kind == model.Object && after.Kind == model.Map:
		return true
	}
	return isScalar(before) && isScalar(after) && (isConvertible(before, after) || isConvertible(after, before)) || isAssignable(after, before)
}

func isScalar(t *model.Type) bool {
	return t.Kind == model.String || t.Kind == model.Number || t.Kind == model.Integer || t.Kind == model.Bool
}

func isSequence(t *model.Type) bool { return t.Kind == model.List || t.Kind == model.Set }

// formatTypeName writes a type with all that [equalTypes] compares, but for its discriminator.
func formatTypeName(t *model.Type) string {
	text := t.Kind.String()
	switch {
	case t.Token != "":
		text += "(" + t.Token + ")"
	case t.IsCollection():
		text += "(" + formatTypeName(t.Elem) + ")"
	case t.Kind == model.Union || t.Kind == model.Tuple:
		separator := "("
		for _, member := range t.Members {
			text, separator = text+separator+formatTypeName(member), ", "
		}
		if separator != "(" {
			text += ")"
		}
		if t.Elem != nil {
			text += " as " + formatTypeName(t.Elem)
		}
	}
	if t.Plain {
		return "plain(" + text + ")"
	}
	return text
}
