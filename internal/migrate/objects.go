package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// migrationMode specifies what happens to a setting that cannot be migrated.
type migrationMode uint8

const (
	// lenientMode leaves it, and the report on the edited configuration lists it.
	lenientMode migrationMode = iota
	// strictMode fails the migration around it. That one changes a name, after which no report could find the setting.
	strictMode
)

// node is an object of the configuration, with its path in both releases.
type node struct {
	parent             *node
	object             *usage.Object
	oldPath, newPath   string
	oldShape, newShape *model.Shape
	// isConstructor indicates that the edited object has "{ name = value }" syntax.
	isConstructor bool
}

// group is the settings of one field in one body: an argument, or any number of blocks.
type group struct {
	*node
	settings           []*usage.Setting
	oldField, newField *model.Field
	// migration is set when the field moves.
	migration *diff.Migration
}

func (g *group) isBlocks() bool { return g.settings[0].Block != nil }

func (g *group) getOldPath() string { return model.JoinPath(g.oldPath, g.oldField.Name) }

// listGroups returns the groups of the fields that the old release has, in source order.
func (n *node) listGroups() (groups []*group) {
	type key struct {
		name, file           string
		isOverridden, isItem bool
	}
	byKey := map[key]*group{}
	for _, setting := range n.object.Settings {
		field, id := n.oldShape.Field(setting.Name), key{setting.Name, setting.Range.Filename, setting.IsOverridden, setting.Block == nil}
		if field == nil {
			continue
		} else if byKey[id] == nil || setting.Block == nil {
			byKey[id] = &group{node: n, oldField: field, newField: n.newShape.Field(field.Name)}
			groups = append(groups, byKey[id])
		}
		byKey[id].settings = append(byKey[id].settings, setting)
	}
	return groups
}

func (m *migrator) migrateObject(n *node, mode migrationMode) error {
	if n.object.IsOpaque && mode == strictMode && n.oldShape.Structure != n.newShape.Structure {
		return errors.New("its value is computed, and the fields inside it changed too")
	}
	for _, g := range n.listGroups() {
		if err := m.migrateGroup(g, mode); err != nil {
			return err
		}
	}
	if err := m.writeEmptyCollections(n, mode); err != nil {
		return err
	}
	m.writeDefaults(n)
	if mode == strictMode && !n.object.IsOpaque {
		return m.checkRequiredFields(n)
	}
	return nil
}

func (m *migrator) checkRequiredFields(n *node) error {
	for _, field := range n.newShape.Fields {
		if old := n.oldShape.Field(field.Name); field.Required && (old == nil || !old.Required) && !m.hasFieldAfterEdits(n, field.Name) && !m.isObjectMember(n) {
			return fmt.Errorf("its successor also requires %s", field.Name)
		}
	}
	return nil
}

// isObjectMember reports whether a node is a value of a plain object type, whose members may be null.
func (m *migrator) isObjectMember(n *node) bool {
	field := m.newOwner.Body.FieldAt(n.newPath)
	return field != nil && field.Syntax == model.Attribute
}

// hasFieldAfterEdits reports whether an object sets a field of the new release, once it has been edited.
func (m *migrator) hasFieldAfterEdits(n *node, name string) bool {
	return len(n.object.FindSettings(name)) > 0 || m.additions[n.object].hasName(name) || m.isRenamed[renamedField{n.object, name}]
}

// applyFieldMigration moves, replaces or removes a group, and reports whether it did.
func (m *migrator) applyFieldMigration(g *group) bool {
	return slices.ContainsFunc(m.changes[g.getOldPath()], func(change *diff.Change) bool {
		edited := *g
		edited.migration = change.Migration
		switch change.Migration.Kind {
		case diff.MoveField:
			return m.tryEdit(change, func() error { return m.moveGroup(&edited) })
		case diff.ReplaceField:
			return m.tryEdit(change, func() error { return m.replaceBlocks(&edited) })
		case diff.ExtractField:
			return m.tryEdit(change, func() error { return m.extractBlock(&edited) })
		case diff.RemoveField:
			return g.newField == nil && m.tryEdit(change, func() error { return m.removeGroup(&edited) })
		}
		return false
	})
}

func (m *migrator) migrateGroup(g *group, mode migrationMode) error {
	if m.isMigrated[g.settings[0]] || m.applyFieldMigration(g) {
		return nil
	}
	if mode == strictMode && g.newField == nil && m.tryEdit(nil, func() error { return m.moveMember(g) }) {
		return nil
	}
	if change := m.findChange(g.getOldPath(), diff.MatchCase); change != nil && g.newField != nil && !g.isBlocks() {
		facts := m.newOwner.Resolve(model.JoinPath(g.newPath, g.newField.Name), g.newField)
		if !facts.FromDocs.Has(model.OneOfFact) {
			m.tryEdit(change, func() error { return m.matchCase(g.settings[0].Value, facts.OneOf) })
		}
	}
	// The blocks inside a constructor cannot stay.
	isForced := mode == strictMode || g.isConstructor && g.isBlocks()
	if g.newField == nil || g.oldField.IsInput() && !g.newField.IsInput() {
		if isForced {
			return fmt.Errorf("it holds %s, which cannot be set in the new release", g.oldField.Name)
		}
		return nil
	}
	if isForced {
		return m.rewriteGroup(g, mode)
	}
	if change := m.findChange(g.getOldPath(), diff.ConvertField); change != nil && m.tryEdit(change, func() error { return m.rewriteGroup(g, mode) }) {
		return nil
	}
	return m.migrateChildren(g, !g.isBlocks(), mode)
}

// migrateChildren migrates the objects inside a group, whose newField must be set.
func (m *migrator) migrateChildren(g *group, isConstructor bool, mode migrationMode) error {
	for _, child := range m.listChildren(g, isConstructor) {
		if err := m.migrateObject(child, mode); err != nil {
			return err
		}
	}
	return nil
}

func (m *migrator) listChildren(g *group, isConstructor bool) (children []*node) {
	newPath := model.JoinPath(g.newPath, g.newField.Name)
	if g.migration != nil {
		newPath = g.migration.ResolveTarget(g.newPath)
	}
	for _, setting := range g.settings {
		for _, object := range setting.Objects {
			if g.newField.Shape() != nil {
				children = append(children, &node{
					parent: g.node, object: object, oldPath: g.getOldPath(), newPath: newPath,
					oldShape: g.oldField.Shape(), newShape: g.newField.Shape(), isConstructor: isConstructor,
				})
			}
		}
	}
	return children
}

// takesBlocks reports whether a group is written as blocks in a body once it is migrated.
func (m *migrator) takesBlocks(g *group, isInConstructor bool) bool {
	return !isInConstructor && (g.newField.IsBlock() || g.isBlocks() && m.AcceptsBlockSyntax(m.newOwner, g.newField))
}

// rewriteGroup gives a group the name, syntax and value that its new field needs, in place.
func (m *migrator) rewriteGroup(g *group, mode migrationMode) error {
	toBlocks := m.takesBlocks(g, g.isConstructor)
	if toBlocks == g.isBlocks() {
		return m.editGroup(g, mode)
	}
	first := g.settings[0]
	e, err := m.getEditor(first.Range)
	if err != nil {
		return err
	}
	generate, err := m.convertGroup(g, toBlocks, 1, mode)
	if err != nil {
		return err
	}
	for _, setting := range g.settings[1:] {
		m.deleteSetting(e, setting)
	}
	source := first.Range
	if toBlocks {
		m.getAddition(g.node)
	}
	return m.replaceRange(source, func(e *editor) string {
		return strings.TrimSpace(formatLines(generate(), e.getIndentation(source.Start.Byte)))
	})
}

// editGroup migrates a group that keeps its syntax.
func (m *migrator) editGroup(g *group, mode migrationMode) error {
	if err := m.migrateChildren(g, !g.isBlocks(), mode); err != nil {
		return err
	}
	for _, setting := range g.settings {
		if err := m.renameSetting(setting, g.newField.Name); err != nil {
			return err
		}
		if setting.Block == nil {
			return m.convertValue(g, setting)
		} else if accepts, _ := m.AcceptsSetting(m.Instance, setting, g.oldField, m.newOwner, g.newField); !accepts {
			return fmt.Errorf("its blocks do not fit the type %s", g.newField.Type)
		}
	}
	return nil
}

func (m *migrator) renameSetting(setting *usage.Setting, name string) error {
	if setting.Name == name {
		return nil
	}
	if setting.IsDynamic() && setting.Block.Body.Attributes["iterator"] == nil {
		// The iterator is named after the block.
		if err := m.replaceRange(setting.Block.OpenBraceRange, func(e *editor) string {
			return "{\n" + e.getIndentation(setting.Range.Start.Byte) + "  iterator = " + setting.Name
		}); err != nil {
			return err
		}
	}
	return m.replaceRange(setting.NameRange, func(e *editor) string { return replaceLastSegment(e.getText(setting.NameRange), setting.Name, name) })
}

func replaceLastSegment(text, old, replacement string) string {
	before, after, found := strings.CutLast(text, old)
	if !found {
		return text
	}
	return before + replacement + after
}

// deleteSetting removes a setting with its lines and its comments, which the caller puts elsewhere.
func (m *migrator) deleteSetting(e *editor, setting *usage.Setting) {
	source := e.extendToLines(setting.Range)
	// A blank line before a block goes with it.
	if start := source.Start.Byte; setting.Block != nil && start > 0 && e.file.Data[start-1] == '\n' && e.isBlank(e.findLineStart(start-1), start) {
		source.Start.Byte = e.findLineStart(start - 1)
	}
	_ = m.replaceText(source, "") // The editor is writable.
}
