package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// writeDefaults sets each omitted field whose default changes to its old default.
func (m *migrator) writeDefaults(n *node) {
	if n.object.IsOverridden {
		return
	}
	for _, field := range n.oldShape.Fields {
		path := model.JoinPath(n.oldPath, field.Name)
		if change := m.findChange(path, diff.WriteDefault); change != nil {
			m.tryEdit(change, func() error { return m.writeChangedDefault(n, field, change.Migration.Default) })
		} else if change := m.findChange(path, diff.MoveField); change != nil && n.newShape.Field(field.Name) == nil {
			if value := m.findDifferingDefault(n, field, change.Migration); value != "" && len(n.object.FindSettings(field.Name)) == 0 {
				m.tryEdit(change, func() error { return m.writeDefault(n, change.Migration.Target, value) })
			}
		} else if value := m.findReplacedDefault(n, field); value != "" {
			m.tryEdit(nil, func() error { return m.writeDefault(n, field.Name, value) })
		}
	}
	if m.newOwner.Name == m.Owner.Name {
		return
	}
	// A later run would take the block for one that had its new type under the old release.
	changes := m.ownerChanges[m.Package.Find(m.Owner.Kind, m.newOwner.Name)]
	for _, field := range n.newShape.Fields {
		if change := selectChange(changes[model.JoinPath(n.newPath, field.Name)], diff.WriteDefault); change != nil && !m.additions[n.object].hasName(field.Name) {
			m.tryEdit(nil, func() error { return m.writeDefault(n, field.Name, change.Migration.Default) })
		}
	}
}

// writeEmptyCollections sets each omitted block that is read, and would be null as an attribute, to an empty collection.
func (m *migrator) writeEmptyCollections(n *node, mode migrationMode) error {
	for _, field := range n.oldShape.Fields {
		path, name := model.JoinPath(n.oldPath, field.Name), field.Name
		change := m.findChange(path, diff.ConvertField)
		if move := m.findChange(path, diff.MoveField); move != nil && n.newShape.Field(name) == nil {
			change, name = move, move.Migration.Target
		}
		newField, isNullObserved := n.newShape.Field(name), len(m.NullTests[path]) > 0 || slices.ContainsFunc(m.Reads[path], usage.DistinguishesNull)
		if n.object.IsOverridden || newField == nil || !usage.BecomesNullable(field, newField) || !isNullObserved ||
			len(n.object.FindSettings(field.Name)) > 0 || m.hasFieldAfterEdits(n, name) {
			continue
		}
		write := func() error {
			if newField.MinItems > 0 {
				return fmt.Errorf("%s is omitted and read, and the new release rejects an empty one", name)
			} else if newField.Type.Kind == model.Map {
				return m.writeDefault(n, name, "{}")
			}
			return m.writeDefault(n, name, "[]")
		}
		if mode == strictMode {
			if err := write(); err != nil {
				return err
			}
		} else if change != nil {
			m.tryEdit(change, write)
		}
	}
	return nil
}

// findReplacedDefault returns the default of a field inside a type or block that is replaced, if the successor is known to have another.
func (m *migrator) findReplacedDefault(n *node, field *model.Field) model.Value {
	successor, path := n.newShape.Field(field.Name), model.JoinPath(n.oldPath, field.Name)
	if successor == nil || m.newOwner.Name == m.Owner.Name && n.newPath == n.oldPath || field.Type.String() != successor.Type.String() || m.Owner.HasSensitiveValue(path, field) {
		return ""
	}
	before, after := m.Owner.Resolve(path, field), m.newOwner.Resolve(model.JoinPath(n.newPath, field.Name), successor)
	if before.Default == model.Null || after.Default == "" || before.Default == after.Default || (before.FromDocs | after.FromDocs).Has(model.DefaultFact) {
		return ""
	}
	return before.Default
}

// findDifferingDefault returns the equivalent of a renamed field's default, if its successor is known to have another.
func (m *migrator) findDifferingDefault(n *node, field *model.Field, migration *diff.Migration) model.Value {
	successor, path := n.newShape.Field(migration.Target), model.JoinPath(n.oldPath, field.Name)
	if successor == nil || n.oldShape.Field(migration.Target) != nil || m.Owner.HasSensitiveValue(path, field) || m.hasFieldAfterEdits(n, migration.Target) {
		return ""
	}
	before, after := m.Owner.Resolve(path, field), m.newOwner.Resolve(model.JoinPath(n.newPath, successor.Name), successor)
	value := usage.ConvertDefault(before.Default, field, successor, migration)
	if value == model.Null || after.Default == "" || value == after.Default || (before.FromDocs | after.FromDocs).Has(model.DefaultFact) {
		return ""
	}
	return value
}

// writeChangedDefault writes the old default of a field, or its equivalent in the successor of a deprecated one.
func (m *migrator) writeChangedDefault(n *node, field *model.Field, value model.Value) error {
	move, isSet := m.findChange(model.JoinPath(n.oldPath, field.Name), diff.MoveField), len(n.object.FindSettings(field.Name)) > 0
	if move == nil || m.GetPresence(n.object, field.Name) == usage.Present {
		return m.writeDefault(n, field.Name, value)
	}
	successor := n.newShape.Field(move.Migration.Target)
	switch {
	case successor == nil:
		return errors.New("its successor is in another block")
	case isSet && m.isRenamed[renamedField{n.object, successor.Name}]:
		return m.writeDefault(n, field.Name, usage.ConvertDefault(value, field, successor, move.Migration))
	case m.hasFieldAfterEdits(n, successor.Name):
		return nil
	case isSet:
		return m.writeDefault(n, field.Name, value)
	}
	return m.writeDefault(n, successor.Name, usage.ConvertDefault(value, field, successor, move.Migration))
}

func (m *migrator) writeDefault(n *node, name string, value model.Value) error {
	return m.writeRenamedDefault(n, name, name, value)
}

// writeRenamedDefault gives the new release's field name a value where the setting oldName is omitted or null.
func (m *migrator) writeRenamedDefault(n *node, oldName, name string, value model.Value) error {
	literal, err := formatValue(value)
	field, settings := n.newShape.Field(name), n.object.FindSettings(oldName)
	switch {
	case err != nil:
		return err
	case m.GetPresence(n.object, oldName) == usage.Present || len(settings) == 0 && m.hasFieldAfterEdits(n, name):
		return nil
	case n.object.IsOpaque:
		return errors.New("the object that holds it is computed")
	case field == nil || !field.IsInput() || field.IsBlock():
		return errors.New("the new release has no such argument")
	}
	facts := m.newOwner.Resolve(model.JoinPath(n.newPath, name), field)
	if !m.AllowsField(n.object, facts.GetConstraints()) || len(facts.OneOf) > 0 && !slices.Contains(facts.OneOf, value) || m.isInExclusiveGroup(n, name) {
		return errors.New("the new release may reject the old default here")
	}
	if len(settings) == 0 {
		return m.addLines(n, name, func() string { return name + " = " + literal + "\n" })
	}
	source := settings[0].Value.Range()
	if _, isLiteral := settings[0].Value.(*hclsyntax.LiteralValueExpr); isLiteral {
		return m.replaceText(source, literal)
	} else if field.Type.Kind == model.String && (isPlainReference(settings[0].Value) || m.allowsEmptyString(model.JoinPath(n.oldPath, oldName))) {
		if !isPlainReference(settings[0].Value) {
			return errors.New("its value is computed, and may be null")
		}
		// coalesce would skip an empty string as well as null.
		return m.replaceRange(source, func(e *editor) string {
			term := renderTerm(e, settings[0].Value)
			return term + " != null ? " + term + " : " + literal
		})
	}
	return m.wrapRange(source, "coalesce(%s, "+strings.ReplaceAll(literal, "%", "%%")+")")
}

// allowsEmptyString reports whether the old release may accept "" for the field at path.
func (m *migrator) allowsEmptyString(path string) bool {
	field := m.Owner.Body.FieldAt(path)
	if field == nil {
		return true
	}
	facts := m.Owner.Resolve(path, field)
	return len(facts.OneOf) == 0 || facts.FromDocs.Has(model.OneOfFact) || slices.Contains(facts.OneOf, `""`)
}

func isPlainReference(value hclsyntax.Expression) bool {
	reference, isReference := value.(*hclsyntax.ScopeTraversalExpr)
	return isReference && !slices.ContainsFunc(reference.Traversal, func(step hcl.Traverser) bool { return tfconfig.GetStepName(step) == "" })
}

func (m *migrator) isInExclusiveGroup(n *node, name string) bool {
	facts := m.newOwner.ResolveSelf()
	if field := m.newOwner.Body.FieldAt(n.newPath); field != nil {
		facts = m.newOwner.Resolve(n.newPath, field)
	}
	return slices.ContainsFunc(facts.GetConstraints().ExactlyOneOf, func(members []string) bool { return slices.Contains(members, name) })
}
