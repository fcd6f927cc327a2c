package schemaedit

import (
	"maps"
	"slices"
)

// EditOnce makes one edit of a random kind.
func (s *Schema) EditOnce() Edit {
	subjects, editors := s.listPulumiSubjects(), pulumiEditors
	if s.Document["provider_schemas"] != nil {
		subjects, editors = s.listTerraformSubjects(), terraformEditors
	}
	for {
		kind, target := pickElement(s, slices.Sorted(maps.Keys(editors))), pickElement(s, subjects)
		if field, done := editors[kind](s, target); done {
			return Edit{kind, target.path, field}
		}
	}
}
