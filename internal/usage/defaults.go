package usage

import (
	"fmt"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/model"
)

// ConvertDefault returns the value of a successor that means what a value of field does, or "".
func ConvertDefault(value model.Value, field, successor *model.Field, migration *diff.Migration) model.Value {
	if index := slices.IndexFunc(migration.Values, func(mapping model.ValueMapping) bool { return mapping.Old == value }); index >= 0 {
		return migration.Values[index].New
	} else if migration.Inverted {
		return map[model.Value]model.Value{"true": "false", "false": "true"}[value]
	} else if field.Type.String() != successor.Type.String() {
		return ""
	}
	return value
}

// AddSuccessorDefaults adds a change to the report for each removed field that the sources omit, and whose successor has another default.
// The removal itself affects only the code that names the field.
func (u *Upgrade) AddSuccessorDefaults() {
	var changes []diff.Change
	for i := range u.Report.Changes {
		removal := &u.Report.Changes[i]
		if removal.Migration == nil || removal.Migration.Kind != diff.MoveField || removal.Guess {
			continue
		}
		for _, path := range removal.Paths {
			if len(u.ListInstances(path.Owner)) == 0 {
				continue
			} else if change := u.compareSuccessorDefault(path, removal.Migration); change != nil {
				changes = append(changes, *change)
			}
		}
	}
	u.addChanges(changes)
}

// compareSuccessorDefault returns nil unless both defaults are known and differ.
func (u *Upgrade) compareSuccessorDefault(path diff.FieldPath, migration *diff.Migration) *diff.Change {
	parent, name := SplitPath(path.Field)
	newOwner, newParent, _ := u.FindNewField(path.Owner, parent)
	if newOwner == nil || newOwner.Body.FieldAt(model.JoinPath(newParent, name)) != nil || path.Owner.Body.FieldAt(migration.ResolveTarget(parent)) != nil {
		return nil
	}
	newPath := migration.ResolveTarget(newParent)
	field, successor := path.Owner.Body.FieldAt(path.Field), newOwner.Body.FieldAt(newPath)
	if field == nil || successor == nil || path.Owner.HasSensitiveValue(path.Field, field) || newOwner.HasSensitiveValue(newPath, successor) {
		return nil
	}
	before, after := path.Owner.Resolve(path.Field, field), newOwner.Resolve(newPath, successor)
	// The provider's code supplies the default of a computed field, so only its description can state it.
	if field.Computed && before.Default == "" {
		before.Default, before.FromDocs = docs.ReadDescribedFacts(before.Description, field, &model.Shape{}, path.Owner.Kind).Default, model.DefaultFact
	}
	value := ConvertDefault(before.Default, field, successor, migration)
	if value == "" || value == model.Null || after.Default == "" || after.Default == model.Null || value == after.Default {
		return nil
	}
	return &diff.Change{
		Rule: "default-changed", Severity: diff.Risky, Path: path.Owner.Path() + "." + path.Field, Paths: []diff.FieldPath{path}, Concerns: diff.Omitted,
		Old: string(value), New: string(after.Default), FromDocs: (before.FromDocs | after.FromDocs).Has(model.DefaultFact), Breaks: []string{},
		Message: fmt.Sprintf("The successor of %s, %s, defaults to %s, and the old default means %s.",
			diff.Code(path.Field), diff.Code(newPath), diff.Code(string(after.Default)), diff.Code(string(value))),
		Upgrade: "Set " + diff.Code(newPath) + " to " + diff.Code(string(value)) + " to keep the behavior.",
	}
}
