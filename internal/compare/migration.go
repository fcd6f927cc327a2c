package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// addStructuralMigrations sets the migration of each change for which the two schemas alone determine it.
func addStructuralMigrations(changes []diff.Change, after *model.Package) {
	if after.Host != model.TerraformHost {
		return
	}
	for i := range changes {
		if change := &changes[i]; change.Migration == nil {
			change.Migration = inferMigration(change, after)
		}
	}
}

func inferMigration(change *diff.Change, after *model.Package) *diff.Migration {
	newName := change.New[strings.LastIndexByte(change.New, '.')+1:]
	switch change.Rule {
	case "syntax-changed", "nesting-changed", "type-changed":
		if slices.Contains(change.Breaks, diff.Terraform) {
			return &diff.Migration{Kind: diff.ConvertField}
		}
	case "default-changed":
		// A correction of the docs looks like a new default, and a secret is never written to a file.
		if model.Value(change.Old) != model.Null && !change.FromDocs && len(change.Secrets) == 0 {
			return &diff.Migration{Kind: diff.WriteDefault, Default: model.Value(change.Old)}
		}
	case "field-required":
		if value := findSharedDefault(change.Paths); value != "" {
			return &diff.Migration{Kind: diff.WriteDefault, Default: value}
		}
	case "allowed-value-removed":
		if !change.FromDocs {
			return &diff.Migration{Kind: diff.MatchCase}
		}
	case "field-removed":
		if change.Successor == "" {
			return &diff.Migration{Kind: diff.RemoveField}
		}
	case "field-renamed":
		return &diff.Migration{Kind: diff.MoveField, Target: newName}
	case "owner-renamed":
		oldOwner := change.Paths[0].Owner
		if newOwner := after.Find(oldOwner.Kind, newName); newOwner != nil {
			return &diff.Migration{Kind: diff.RenameOwner, Target: newName, SupportsMoved: slices.Contains(newOwner.MovedFrom, oldOwner.Name)}
		}
	}
	return nil
}

// findSharedDefault returns the default that the old release declares or was probed for at every path, or "".
func findSharedDefault(paths []diff.FieldPath) (value model.Value) {
	for _, path := range paths {
		if path.Owner == nil || path.Owner.Body.FieldAt(path.Field) == nil {
			return ""
		}
		field := path.Owner.Body.FieldAt(path.Field)
		facts := path.Owner.Resolve(path.Field, field)
		if facts.Default == "" || facts.Default == model.Null || value != "" && facts.Default != value ||
			facts.FromDocs.Has(model.DefaultFact) || path.Owner.HasSensitiveValue(path.Field, field) {
			return ""
		}
		value = facts.Default
	}
	return value
}
