package compare

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// listSecrets returns the default, constant and allowed values of each field that is sensitive in either release.
func listSecrets(findings []*finding) (secrets []model.Value) {
	for _, f := range findings {
		if p := f.pair; p.level == memberLevel && (p.old.isInSensitiveField() || p.new.isInSensitiveField()) {
			secrets = append(secrets, p.old.member.Value, p.new.member.Value)
		}
		if p := f.pair; p.old.field == nil && p.new.field == nil && p.old.namedType == nil && f.Severity == diff.Docs {
			// The examples and prose of an owner can repeat the value of any of its fields.
			secrets = appendOwnerSecrets(appendOwnerSecrets(secrets, p.old.owner), p.new.owner)
		}
		sides := slices.DeleteFunc([]*side{&f.pair.old, &f.pair.new}, func(s *side) bool { return s.field == nil })
		values := slices.Clone(f.secrets)
		isSensitive := slices.ContainsFunc(sides, func(s *side) bool { return s.owner.IsSensitive(s.path, s.field) || s.isInSensitiveField() })
		for _, s := range sides {
			values = append(values, s.owner.ListValues(s.path, s.field, isSensitive)...)
			if isSensitive {
				values = append(values, model.Value(extractDescribedDefault(s.facts.Description)), model.Value(extractDescribedDefault(s.field.Description)))
			}
		}
		values = slices.DeleteFunc(values, func(value model.Value) bool { return value == "" })
		if len(values) > 0 && (isSensitive || slices.ContainsFunc(sides, func(s *side) bool { return s.owner.HasSensitiveValue(s.path, s.field) })) {
			secrets = append(secrets, values...)
		}
	}
	return secrets
}

// appendOwnerSecrets appends the values of the sensitive fields of owner, which may be nil.
func appendOwnerSecrets(secrets []model.Value, owner *model.Owner) []model.Value {
	if owner == nil {
		return secrets
	}
	visited := map[*model.Shape]bool{}
	owner.Body.Walk("", func(path string, f *model.Field) bool {
		if owner.IsSensitive(path, f) {
			secrets = append(secrets, owner.ListValues(path, f, false)...)
		}
		isFirstUse := !visited[f.Shape()]
		visited[f.Shape()] = true
		return isFirstUse || f.IsSecret()
	})
	return secrets
}

// isInSensitiveField reports whether s, or an element through which it is reached, is a sensitive field.
func (s *side) isInSensitiveField() bool {
	for ; s != nil; s = s.parent {
		if s.field != nil && s.field.IsSecret() {
			return true
		}
	}
	return false
}
