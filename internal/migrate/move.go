package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// addition is what is added to an object, or the content of an object that is created.
type addition struct {
	// names lists the fields that are added.
	names []string
	lines []func() string
	// createdObjects holds the objects that are created inside, by field name.
	createdObjects map[string]*addition
	// conditions holds, for each setting of a created block, the condition under which it is not null, or "".
	conditions []func() string
	// generateGuard is set beside a dynamic block of the same field. It returns the condition under which that one is absent.
	generateGuard func() string
}

func (a *addition) hasName(name string) bool { return a != nil && slices.Contains(a.names, name) }

func (a *addition) renderLines() string {
	var lines strings.Builder
	for _, generate := range a.lines {
		lines.WriteString(generate())
	}
	return lines.String()
}

// getBraces returns the ranges of an object's braces.
func getBraces(object *usage.Object) (opening, closing hcl.Range) {
	if object.Block != nil {
		return object.Block.OpenBraceRange, object.Block.CloseBraceRange
	} else if object.Constructor == nil {
		return opening, closing
	}
	closing = object.Constructor.SrcRange
	closing.Start = closing.End
	closing.Start.Byte--
	return object.Constructor.OpenRange, closing
}

// getAddition returns the addition of an object, whose braces it puts on lines of their own. It is nil if the object cannot be edited.
func (m *migrator) getAddition(n *node) *addition {
	if added := m.additions[n.object]; added != nil {
		return added
	}
	opening, closing := getBraces(n.object)
	e, err := m.getEditor(opening)
	if err != nil {
		return nil
	}
	added := &addition{createdObjects: map[string]*addition{}}
	setWithUndo(m.planner, m.additions, n.object, added)
	indentation, lineStart := e.getIndentation(opening.Start.Byte), e.findLineStart(closing.Start.Byte)
	hasOwnLine := e.isBlank(lineStart, closing.Start.Byte)
	if hasOwnLine {
		closing.Start.Byte = lineStart
	} else if isFirstItemOnLine(n.object, opening.Start.Line) {
		_ = m.replaceText(opening, "{\n"+indentation+" ") // The editor is writable.
	}
	_ = m.replaceRange(closing, func(*editor) string { // The editor is writable.
		lines := formatLines(added.renderLines(), indentation+"  ")
		// A block needs no blank line when nothing is left above it.
		if strings.HasPrefix(lines, "\n") && strings.TrimSpace(e.renderBytes(opening.End.Byte, closing.Start.Byte)) == "" {
			lines = lines[1:]
		}
		if hasOwnLine {
			return lines + e.getText(closing)
		}
		return "\n" + lines + indentation + "}"
	})
	return added
}

func isFirstItemOnLine(object *usage.Object, line int) bool {
	if object.Block != nil {
		return len(object.Block.Body.Attributes) > 0 && tfconfig.SortAttributes(object.Block.Body)[0].SrcRange.Start.Line == line
	}
	return len(object.Settings) > 0 && object.Settings[0].Range.Start.Line == line
}

// createChild returns the addition of a new object inside parent.
func (p *planner) createChild(parent *addition, name string) *addition {
	child := &addition{createdObjects: map[string]*addition{}}
	setWithUndo(p, parent.createdObjects, name, child)
	appendWithUndo(p, &parent.names, name)
	return child
}

// addLines adds a setting at the end of an object.
func (m *migrator) addLines(n *node, name string, generate func() string) error {
	added := m.getAddition(n)
	if added == nil {
		opening, _ := getBraces(n.object)
		_, err := m.getEditor(opening)
		return err
	}
	appendWithUndo(m.planner, &added.names, name)
	appendWithUndo(m.planner, &added.lines, generate)
	return nil
}

// moveGroup applies the migration of a field that is renamed, or moves to another object.
func (m *migrator) moveGroup(g *group) error {
	g.newField = m.newOwner.Body.FieldAt(g.migration.ResolveTarget(g.newPath))
	if g.newField == nil || !g.newField.IsInput() {
		return errors.New("its successor cannot be set")
	}
	e, err := m.getEditor(g.settings[0].Range)
	if err != nil {
		return err
	}
	destination, missing, err := m.findDestination(g)
	switch {
	case err != nil:
		return err
	case len(missing) == 0 && m.isSuccessorSet(g, destination):
		return m.mergeGroup(e, g, destination)
	case destination.object == g.object && len(missing) == 0:
		return m.renameGroup(g)
	case m.Block != nil && len(m.Block.Parts) > 1:
		return errors.New("an override file amends its block")
	}
	if err := m.checkIntermediateBlocks(g, len(missing)); err != nil {
		return err
	}
	if len(missing) == 1 && findDynamicBlock(destination, missing[0]) != nil {
		if err := m.moveIntoDynamicBlock(e, g, destination, missing[0]); err != nil {
			return err
		}
	}
	added, isConstructor, err := m.createObjects(g, destination, missing)
	if err != nil {
		return err
	} else if added.hasName(g.newField.Name) {
		return fmt.Errorf("another field moves to %s too", g.newField.Name)
	}
	generate, err := m.relocateGroup(e, g, m.takesBlocks(g, isConstructor))
	appendWithUndo(m.planner, &added.names, g.newField.Name)
	appendWithUndo(m.planner, &added.lines, generate)
	return err
}

// renameGroup gives a group the name of its successor in the same object. A null keeps the effect of the old default.
func (m *migrator) renameGroup(g *group) error {
	if g.settings[0].IsOverridden {
		return m.rewriteGroup(g, strictMode)
	}
	oldDefault := m.findDifferingDefault(g.node, g.oldField, g.migration)
	setWithUndo(m.planner, m.isRenamed, renamedField{g.object, g.newField.Name}, true)
	if err := m.rewriteGroup(g, strictMode); err != nil || oldDefault == "" || g.isBlocks() {
		return err
	}
	return m.writeRenamedDefault(g.node, g.oldField.Name, g.newField.Name, oldDefault)
}

// isSuccessorSet reports whether a group would collide with a setting of its successor.
func (m *migrator) isSuccessorSet(g *group, destination *node) bool {
	name, existing := g.newField.Name, destination.object.FindSettings(g.newField.Name)
	// A name that only the new release has, in another file, is from an interrupted run. One file still overrides the other.
	isFromEarlierRun := len(existing) > 0 && destination.oldShape.Field(name) == nil && existing[0].Range.Filename != g.settings[0].Range.Filename
	return !g.settings[0].IsOverridden && !isFromEarlierRun && m.hasFieldAfterEdits(destination, name)
}

// relocateGroup deletes a group, and returns the generator of its migrated lines.
func (m *migrator) relocateGroup(e *editor, g *group, toBlocks bool) (generate func() string, err error) {
	if toBlocks != g.isBlocks() {
		generate, err = m.convertGroup(g, toBlocks, 0, strictMode)
	} else {
		err = m.editGroup(g, strictMode)
		generate = func() (lines string) {
			for _, setting := range g.settings {
				extent := e.extendToLines(setting.Range)
				above, below := extent, extent
				above.End, below.Start = setting.Range.Start, setting.Range.End
				lines += e.collectComments(above) + strings.TrimSpace(e.renderEdits(setting.Range)+" "+e.collectComments(below)) + "\n"
			}
			return lines
		}
	}
	for _, setting := range g.settings {
		m.deleteSetting(e, setting)
	}
	return generate, err
}

// getOnlyObject returns the object of a field that is written out exactly once, or nil.
func getOnlyObject(settings []*usage.Setting) *usage.Object {
	if len(settings) != 1 || settings[0].IsDynamic() || len(settings[0].Objects) != 1 || settings[0].Objects[0].IsOpaque {
		return nil
	} else if settings[0].Value != nil && len(listConstructors(settings[0].Value)) != 1 {
		return nil
	}
	return settings[0].Objects[0]
}

// findDestination returns the deepest existing object on the way to a successor, and the fields of the objects still to create.
func (m *migrator) findDestination(g *group) (destination *node, missing []*model.Field, err error) {
	levelsUp, names := g.migration.SplitTarget()
	destination = g.node
	for range levelsUp {
		if destination.parent == nil || getOnlyObject(destination.parent.object.FindSettings(destination.object.Parent.Name)) == nil {
			return nil, nil, errors.New("it moves out of a block that is dynamic, computed or repeated")
		}
		destination = destination.parent
	}
	shape := destination.newShape
	for i, name := range names[:len(names)-1] {
		field, settings := shape.Field(name), destination.object.FindSettings(name)
		if shape = field.Shape(); field.Type.Kind == model.Map {
			return nil, nil, fmt.Errorf("it moves into %s, which needs a key", name)
		}
		if len(missing) > 0 || len(settings) == 0 || i == len(names)-2 && findDynamicBlock(destination, field) != nil {
			missing = append(missing, field)
			continue
		}
		oldField := destination.oldShape.Field(name)
		if getOnlyObject(settings) == nil || oldField == nil {
			return nil, nil, fmt.Errorf("it moves into %s, which is dynamic, computed or repeated here", name)
		}
		enclosing := &group{node: destination, settings: settings, oldField: oldField, newField: field}
		destination = m.listChildren(enclosing, !m.takesBlocks(enclosing, destination.isConstructor))[0]
	}
	return destination, missing, nil
}

// createObjects returns the addition that receives a group, inside new objects for the missing fields.
func (m *migrator) createObjects(g *group, destination *node, missing []*model.Field) (added *addition, isConstructor bool, err error) {
	if err := m.addLines(destination, "", func() string { return "" }); err != nil {
		return nil, false, err
	}
	added, isConstructor = m.additions[destination.object], destination.isConstructor
	path := destination.newPath
	for _, field := range missing {
		path = model.JoinPath(path, field.Name)
		isConstructor = isConstructor || !m.AcceptsBlockSyntax(m.newOwner, field)
		if added.createdObjects[field.Name] == nil {
			if err := m.checkCreatedObject(g, field, path); err != nil {
				return nil, false, err
			}
			child, asConstructor := m.createChild(added, field.Name), isConstructor
			if dynamic := findDynamicBlock(destination, field); dynamic != nil && len(missing) == 1 {
				child.generateGuard = func() string {
					return "length(" + m.editors[dynamic.Range.Filename].renderEdits(dynamic.Block.Body.Attributes["for_each"].Expr.Range()) + ") == 0"
				}
			}
			appendWithUndo(m.planner, &added.lines, func() string { return child.renderObject(field, asConstructor) })
		}
		added = added.createdObjects[field.Name]
		appendWithUndo(m.planner, &added.conditions, m.getCondition(g))
	}
	return added, isConstructor, nil
}

// checkCreatedObject checks that each required field of a new object is the successor of a field that is set.
func (m *migrator) checkCreatedObject(g *group, field *model.Field, path string) error {
	for _, inner := range field.Shape().Fields {
		isSupplied := func(source *group) bool {
			change := m.findChange(source.getOldPath(), diff.MoveField)
			return change != nil && strings.HasPrefix(change.Migration.ResolveTarget(g.newPath)+".", path+"."+inner.Name+".")
		}
		if inner.Required && field.Syntax != model.Attribute && !slices.ContainsFunc(g.listGroups(), isSupplied) {
			return fmt.Errorf("it moves into %s, which also requires %s", field.Name, inner.Name)
		}
	}
	return nil
}

// getCondition returns the generator of the condition under which a group sets anything, which is "" for always.
func (m *migrator) getCondition(g *group) func() string {
	setting := g.settings[0]
	if setting.Value == nil || !m.Module.MayReceiveNull(setting.Value) {
		return func() string { return "" }
	}
	return func() string { return renderTerm(m.editors[setting.Range.Filename], setting.Value) + " != null" }
}

// renderObject returns the lines of a created object, which exists only if one of its values is not null.
func (a *addition) renderObject(field *model.Field, isConstructor bool) string {
	conditions := xslices.Map(a.conditions, func(generate func() string) string { return generate() })
	body, condition := "{\n"+a.renderLines(), strings.Join(conditions, " || ")
	if isConstructor {
		body += formatNullMembers(field, a.hasName)
	}
	body += "}"
	if isConstructor && usage.IsSequence(field.Type) {
		body = "[" + body + "]"
	}
	isAlways := slices.Contains(conditions, "")
	if a.generateGuard != nil && isAlways {
		condition, isAlways = a.generateGuard(), false
	} else if a.generateGuard != nil {
		condition = a.generateGuard() + " && (" + condition + ")"
	}
	switch {
	case isConstructor && isAlways:
		return field.Name + " = " + body + "\n"
	case isConstructor:
		return field.Name + " = " + condition + " ? " + body + " : null\n"
	case isAlways:
		return "\n" + field.Name + " " + body + "\n"
	}
	return fmt.Sprintf("\ndynamic %q {\nfor_each = %s ? [1] : []\ncontent %s\n}\n", field.Name, condition, body)
}

// formatNullMembers returns the lines that complete a value of a plain object type, which needs every member.
func formatNullMembers(field *model.Field, isSet func(name string) bool) (lines string) {
	for _, member := range field.Shape().Fields {
		if field.Syntax == model.Attribute && member.Required && !isSet(member.Name) {
			lines += member.Name + " = null\n"
		}
	}
	return lines
}
