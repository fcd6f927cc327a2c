package migrate

import (
	"errors"
	"fmt"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// mergeGroup migrates a removed argument whose successor is set too, as a module does that passes on both.
func (m *migrator) mergeGroup(e *editor, g *group, destination *node) error {
	setting := g.settings[0]
	if err := m.mergeValue(e, g, destination); err != nil {
		return err
	}
	source := e.extendToLines(setting.Range)
	comments := e.collectComments(source, setting.Value.Range())
	return errors.Join(m.convertValue(g, setting), m.replaceText(source, formatLines(comments, e.getIndentation(setting.Range.Start.Byte))))
}

// mergeValue sets a successor to whichever of its own value and the group's is not null. Two different values fail the plan.
func (m *migrator) mergeValue(e *editor, g *group, destination *node) error {
	name, value := g.newField.Name, g.settings[0].Value
	existing, oldField := destination.object.FindSettings(name), destination.oldShape.Field(name)
	path := model.JoinPath(destination.oldPath, name)
	isPlain := value != nil && len(existing) == 1 && existing[0].Value != nil && m.Block != nil && len(m.Block.Parts) == 1 && g.newField.Shape() == nil &&
		oldField != nil && oldField.Type.String() == g.newField.Type.String() && m.findChange(path, diff.WriteDefault) == nil && m.findChange(path, diff.MoveField) == nil
	if !isPlain || g.newShape.Field(g.oldField.Name) != nil || !m.Module.Evaluate(value).MayBeNull && !m.Module.Evaluate(existing[0].Value).MayBeNull {
		return fmt.Errorf("its successor %s is set too", name)
	}
	return m.replaceRange(existing[0].Value.Range(), func(*editor) string {
		return fmt.Sprintf("one(distinct([for value in [%s, %s] : value if value != null]))", renderTerm(e, existing[0].Value), renderTerm(e, value))
	})
}

// findDynamicBlock returns the setting of a field that takes one block, and is written as one dynamic block. Otherwise it returns nil.
func findDynamicBlock(n *node, field *model.Field) *usage.Setting {
	settings, oldField := n.object.FindSettings(field.Name), n.oldShape.Field(field.Name)
	if len(settings) != 1 || !settings[0].IsDynamic() || len(settings[0].Objects) != 1 || settings[0].Block.Body.Attributes["for_each"] == nil ||
		n.isConstructor || oldField == nil || !field.IsBlock() || field.MaxItems != 1 && field.Type.Kind != model.Object {
		return nil
	}
	return settings[0]
}

// moveIntoDynamicBlock copies an argument into the content of a dynamic block. The caller adds a second block for an empty collection.
func (m *migrator) moveIntoDynamicBlock(e *editor, g *group, parent *node, field *model.Field) error {
	dynamic, value := findDynamicBlock(parent, field), g.settings[0].Value
	if value == nil || g.newField.Shape() != nil || refersTo(value, tfconfig.GetIteratorName(dynamic.Block)) {
		return fmt.Errorf("it moves into %s, which is dynamic here", field.Name)
	}
	enclosing := &group{node: parent, settings: []*usage.Setting{dynamic}, oldField: parent.oldShape.Field(field.Name), newField: field}
	content := m.listChildren(enclosing, false)[0]
	if m.hasFieldAfterEdits(content, g.newField.Name) {
		return m.mergeValue(e, g, content)
	}
	return m.addLines(content, g.newField.Name, func() string { return g.newField.Name + " = " + e.renderEdits(value.Range()) + "\n" })
}
