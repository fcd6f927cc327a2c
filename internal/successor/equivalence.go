package successor

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// newResult decides whether a value carries over. A source that names a successor seldom states that:
// it may take an identifier in place of a name, or have the opposite sense. So the names must agree too.
func (q *fieldQuery) newResult(source Source, targets []Target, isRename bool) *Result {
	result := &Result{Source: source, Targets: targets}
	if len(targets) > 1 || targets[0].Owner != q.NewOwner {
		return result
	}
	field := q.NewOwner.Body.FieldAt(targets[0].Path)
	if !acceptsSameValues(q.oldField, field) {
		result.IsWrapped, result.Values = isPluralOf(field, q.oldField), mapFlagToStates(q.oldField, field, q.NewOwner.Resolve(targets[0].Path, field).OneOf)
		result.IsEquivalent = result.IsWrapped || result.Values != nil
		return result
	}
	old, own := splitWords(q.oldField.Name), splitWords(strings.TrimPrefix(targets[0].Path, getParentPath(q.NewPath)))
	switch {
	// Examples are weaker evidence than a statement, so they do not touch a field that still works.
	case q.newField == nil && old.isNegated == own.isNegated && IsRenamedInExamples(q.OldOwner, q.NewOwner, q.oldField, field):
		result.IsEquivalent = true
		if source == Structure {
			result.Source = Docs
		}
	case old.isNegated != own.isNegated:
		result.IsInverted = field.Type.Kind == model.Bool && own.equalsWords(old)
		result.IsEquivalent = result.IsInverted
	case isRename || field.Shape() != nil || own.equalsWords(old):
		result.IsEquivalent = true
	case own.includesWords(old) && getParentPath(targets[0].Path) != getParentPath(q.NewPath):
		result.IsEquivalent = true
	// Leading words qualify a name of several words. Trailing ones may be a unit, and those of a flag a negation.
	case len(old.stems) > 1 && field.Type.Kind != model.Bool && strings.HasSuffix(field.Name, "_"+q.oldField.Name):
		result.IsEquivalent = true
	case source != Structure && q.newField == nil && field.Type.Kind != model.Bool:
		result.IsEquivalent = describesSameValue(q.OldOwner.Describe(q.OldPath, q.oldField), q.NewOwner.Describe(targets[0].Path, field), false)
	}
	return result
}

// mapFlagToStates maps the values of x_enabled to those of a string x that allows "Enabled" and "Disabled". Otherwise it returns nil.
func mapFlagToStates(old, field *model.Field, allowed []model.Value) []model.ValueMapping {
	findState := func(state string) int {
		return slices.IndexFunc(allowed, func(value model.Value) bool { return strings.EqualFold(string(value), `"`+state+`"`) })
	}
	oldWords, ownWords, ifTrue, ifFalse := splitWords(old.Name), splitWords(field.Name), findState("enabled"), findState("disabled")
	if old.Type.Kind != model.Bool || field.Type.Kind != model.String || ifTrue < 0 || ifFalse < 0 || ownWords.isNegated || !ownWords.equalsWords(oldWords) {
		return nil
	} else if oldWords.isNegated {
		ifTrue, ifFalse = ifFalse, ifTrue
	}
	return []model.ValueMapping{{Old: "true", New: allowed[ifTrue]}, {Old: "false", New: allowed[ifFalse]}}
}

// isPluralOf reports whether field is a list or a set of the scalar old, and has the plural of its name.
func isPluralOf(field, old *model.Field) bool {
	isSequence := field.Type.Kind == model.List || field.Type.Kind == model.Set
	return isSequence && old.Shape() == nil && !old.Type.IsCollection() && field.Type.Elem.Kind == old.Type.Kind &&
		field.IsInput() && field.MinItems <= 1 && splitWords(field.Name).equalsWords(splitWords(old.Name)) &&
		splitWords(field.Name).isNegated == splitWords(old.Name).isNegated
}

func equalElementKinds(a, b *model.Field) bool {
	return a.Type.Innermost().Kind == b.Type.Innermost().Kind
}

// acceptsSameValues reports whether every value of old is one of field, as far as their types show.
func acceptsSameValues(old, field *model.Field) bool {
	if !equalElementKinds(old, field) || old.IsInput() && !field.IsInput() {
		return false
	}
	if old.Shape() != nil {
		return acceptsSameInputs(old.Shape(), field.Shape()) && (field.MaxItems == 0 || old.MaxItems > 0 && old.MaxItems <= field.MaxItems)
	}
	for a, b := old.Type, field.Type; a != nil && b != nil; a, b = a.Elem, b.Elem {
		if a.IsCollection() != b.IsCollection() || (a.Kind == model.Map) != (b.Kind == model.Map) {
			return false
		}
	}
	return true
}

// acceptsSameInputs reports whether configuration that is valid for before is valid for after.
func acceptsSameInputs(before, after *model.Shape) bool {
	if before.Depth > 0 && before.Structure == after.Structure {
		return true
	}
	// A named Pulumi type can contain itself, so it is not entered.
	return !slices.ContainsFunc(before.Fields, func(old *model.Field) bool {
		field := after.Field(old.Name)
		return old.IsInput() && (field == nil || old.Type.Innermost().Token != "" || !acceptsSameValues(old, field))
	}) && !slices.ContainsFunc(after.Fields, func(field *model.Field) bool {
		return field.Required && (before.Field(field.Name) == nil || !before.Field(field.Name).Required)
	})
}
