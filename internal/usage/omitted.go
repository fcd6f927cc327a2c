package usage

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// BecomesNullable reports whether a field that is omitted was an empty collection, as blocks are, and is null in the new release.
func BecomesNullable(oldField, newField *model.Field) bool {
	return IsEmptyWhenOmitted(oldField) && !newField.IsBlock() && newField.Type.IsCollection() && !newField.Computed && !newField.Required
}

// IsEmptyWhenOmitted reports whether an omitted field reads as an empty collection, and so is never null.
func IsEmptyWhenOmitted(field *model.Field) bool { return field.IsBlock() && field.Type.IsCollection() }

// evaluateAbsence is certain where the instance omits the field, and in doubt where it may.
func (m *matcher) evaluateAbsence() (result impact) {
	if m.instance.Block == nil {
		return maybeAffected
	}
	for _, object := range m.instance.Objects[m.parent] {
		if !object.IsOverridden {
			result = max(result, impact(Present-m.instance.GetPresence(object, m.name)))
		}
	}
	return result
}

// DistinguishesNull reports whether a read has another result for null than for an empty collection. An index fails on both.
func DistinguishesNull(read *Read) bool {
	return !read.IsStatic && !slices.Contains([]ReadKind{NameRead, IndexRead, AttributeRead, ContentRead}, read.Kind)
}

// evaluateNullRead checks a read of blocks that the instance may omit, for which the new release has null.
func (m *matcher) evaluateNullRead(read *Read) (result impact) {
	if !BecomesNullable(m.oldField, m.newField) || !DistinguishesNull(read) {
		return unaffected
	} else if m.instance.Block == nil {
		return maybeAffected
	}
	for _, object := range m.instance.Objects[m.parent] {
		settings := object.FindSettings(m.name)
		if object.IsOverridden || len(settings) > 0 && settings[0].Block != nil {
			continue
		}
		result = max(result, impact(Present-m.instance.GetPresence(object, m.name)))
	}
	// Whatever receives the value may accept null, and the legacy SDK may store an empty collection.
	if read.Kind == ValueRead || read.Kind == AssignmentRead || m.AcceptsBlockSyntax(m.newOwner, m.newField) {
		return min(result, maybeAffected)
	}
	return result
}
