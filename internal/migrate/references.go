package migrate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

var errAmbiguous = errors.New("the expression that reads it can also read another value")

// migrateReads edits the references to the instance's fields.
func (m *migrator) migrateReads(mode migrationMode) error {
	// newPaths holds the path in the new release of each field whose references resolve there.
	newPaths := map[string]string{"": ""}
	for _, path := range slices.Sorted(maps.Keys(m.Reads)) {
		if mode == strictMode && m.isReadAsValue(path) {
			return errors.New("it is read whole, and its successor lacks some of its fields")
		}
		parent, name := usage.SplitPath(path)
		newParent, isResolved := newPaths[parent]
		if path == "" || !isResolved {
			continue
		}
		if change := m.findChange(path, diff.MoveField); change != nil {
			newPath := change.Migration.ResolveTarget(newParent)
			if m.tryEdit(change, func() error {
				return cmp.Or(m.moveReads(path, newPath, change.Migration), m.migrateSensitiveUses(change))
			}) {
				newPaths[path] = newPath
				continue
			}
		}
		m.moveIgnoredBlocks(path, newParent)
		newPath := model.JoinPath(newParent, name)
		oldField, newField := m.Owner.Body.FieldAt(path), m.newOwner.Body.FieldAt(newPath)
		if newField == nil {
			if mode == strictMode {
				return fmt.Errorf("%s is read, and its successor lacks it", path)
			}
			continue
		}
		newPaths[path] = newPath
		if err := m.convertReads(path, oldField, newField, mode); err != nil {
			return err
		}
	}
	return nil
}

// convertReads edits each use of a field that keeps its name.
func (m *migrator) convertReads(path string, oldField, newField *model.Field, mode migrationMode) error {
	edits := []func() error{func() error { return m.convertNullTests(path, oldField, newField) }}
	for _, read := range m.Reads[path] {
		edits = append(edits, func() error { return m.convertRead(read, oldField, newField) })
	}
	change := m.findChange(path, diff.ConvertField)
	for _, apply := range edits {
		if mode == lenientMode && change != nil {
			m.tryEdit(change, apply)
		} else if mode == strictMode {
			if err := apply(); err != nil {
				return err
			}
		}
	}
	return nil
}

// moveIgnoredBlocks edits the references to blocks that were replaced by their successor, if all are in ignore_changes.
func (m *migrator) moveIgnoredBlocks(path, newParent string) {
	change := m.findChange(path, diff.ReplaceField)
	if change == nil || slices.ContainsFunc(m.Reads[path], func(read *usage.Read) bool { return !read.IsStatic }) {
		return
	}
	parent, name := usage.SplitPath(path)
	if slices.ContainsFunc(m.Objects[parent], func(object *usage.Object) bool {
		settings := object.FindSettings(name)
		return len(settings) > 0 && settings[0].Block != nil && m.isRenamed[renamedField{object, change.Migration.Target}]
	}) {
		m.tryEdit(change, func() error { return m.moveReads(path, change.Migration.ResolveTarget(newParent), change.Migration) })
	}
}

// isReadAsValue reports whether the object at path is passed on, and would lose a field under the instance's new type.
func (m *migrator) isReadAsValue(path string) bool {
	oldShape, newShape := m.Owner.Body, m.newOwner.Body
	if path != "" {
		newField := newShape.FieldAt(path)
		if oldShape = oldShape.FieldAt(path).Shape(); oldShape == nil || newField == nil || newField.Shape() == nil {
			return false
		}
		newShape = newField.Shape()
	}
	return slices.ContainsFunc(m.Reads[path], func(read *usage.Read) bool { return read.Kind == usage.ContentRead }) &&
		slices.ContainsFunc(oldShape.Fields, func(field *model.Field) bool { return newShape.Field(field.Name) == nil })
}

// moveReads edits every reference to a field that moves, or none.
func (m *migrator) moveReads(path, newPath string, migration *diff.Migration) error {
	oldField, newField := m.Owner.Body.FieldAt(path), m.newOwner.Body.FieldAt(newPath)
	if newField == nil {
		return errors.New("its successor cannot be read")
	}
	for inner := range m.Reads {
		rest, isInside := strings.CutPrefix(inner, path+".")
		if !isInside || m.findChange(inner, diff.MoveField) != nil || m.findChange(inner, diff.ConvertField) != nil {
			continue
		}
		if found := newField.Shape().FieldAt(rest); found == nil || found.Type.String() != m.Owner.Body.FieldAt(inner).Type.String() {
			return errors.New("a field inside it is read, and changed too")
		}
	}
	for _, read := range m.Reads[path] {
		var err error
		if read.Kind == usage.NameRead {
			err = m.renameRead(read, path, newPath, migration)
		} else if !migration.Inverted && migration.Values == nil {
			err = m.convertRead(read, oldField, newField)
		}
		if err != nil {
			return err
		}
	}
	return m.convertNullTests(path, oldField, newField)
}

func (m *migrator) renameRead(read *usage.Read, path, newPath string, migration *diff.Migration) error {
	e, err := m.getEditor(read.Range)
	if err != nil {
		return err
	} else if read.IsAmbiguous {
		return errAmbiguous
	}
	levelsUp, names := migration.SplitTarget()
	steps, err := m.formatSteps(newPath, len(names))
	if err != nil {
		return err
	}
	// The edit starts at the step that names the outermost block which the field leaves.
	parentPath, oldName := usage.SplitPath(path)
	first, firstName := read, oldName
	for range levelsUp {
		if first.Name == nil || !slices.Contains([]string{"", "[0]", ".0"}, e.getText(hcl.Range{Start: first.Name.Range.End, End: first.Range.Start})) {
			return errors.New("it moves out of a block that is not read with a plain [0]")
		}
		first = first.Name
		firstName = strings.TrimLeft(e.getText(first.Range), ".")
	}
	if levelsUp > 0 && !read.IsStatic {
		if err := m.checkFallback(e, read, path); err != nil {
			return err
		}
	}
	text := e.getText(first.Range)
	if strings.Contains(text, `"`) && (levelsUp > 0 || len(names) > 1) {
		return errors.New("it is read by a string key")
	} else if len(names) > 1 && read.Operand.Filename == "" && !read.IsStatic && strings.Contains(string(e.file.Data[e.findLineStart(read.Range.Start.Byte):read.Range.Start.Byte]), ".*") {
		// An index in brackets would end a legacy splat.
		steps = strings.ReplaceAll(steps, "[0]", ".0")
	}
	if err := m.replaceText(hcl.RangeBetween(first.Range, read.Range), replaceLastSegment(text, firstName, steps)); err != nil {
		return err
	}
	// A field that is omitted read as null, and the block that it moves into may now be absent.
	mayLackBlock := len(names) > 1 && !m.isAlwaysSet(parentPath, oldName) && (levelsUp > 0 || len(names) > 2 || !m.isAlwaysSet(parentPath, names[0]))
	switch {
	case read.IsStatic || !migration.Inverted && migration.Values == nil && !mayLackBlock:
		return nil
	case !migration.Inverted && migration.Values != nil || migration.Inverted && read.Operand.Filename == "":
		return errors.New("its successor has other values, and it is read")
	case read.Operand.Filename == "":
		return errors.New("it is read in a splat, and the block that it moves into may be absent")
	case mayLackBlock && migration.Inverted:
		return m.wrapRange(hcl.RangeBetween(read.Operand, read.Range), "try(!%s, null)")
	case mayLackBlock:
		return m.wrapRange(hcl.RangeBetween(read.Operand, read.Range), "try(%s, null)")
	}
	format, newField := "(%[1]s == null ? null : !%[1]s)", m.newOwner.Body.FieldAt(newPath)
	facts := m.newOwner.Resolve(newPath, newField)
	if hasDefault := facts.Default != "" && facts.Default != model.Null && !facts.FromDocs.Has(model.DefaultFact); newField.Required || hasDefault {
		format = "!%s"
	}
	return m.wrapRange(hcl.RangeBetween(read.Operand, read.Range), format)
}

// formatSteps returns the last count names of a path in the new release, with the index that each list on the way needs.
func (m *migrator) formatSteps(newPath string, count int) (string, error) {
	path, steps := usage.SplitPath(newPath)
	for range count - 1 {
		field := m.newOwner.Body.FieldAt(path)
		index, isIndexable := map[model.Kind]string{model.Object: "", model.List: "[0]"}[field.Type.Kind]
		if !isIndexable {
			return "", fmt.Errorf("it moves into %s, which has no index", field.Name)
		}
		steps = field.Name + index + "." + steps
		path, _ = usage.SplitPath(path)
	}
	return steps, nil
}

// convertRead edits one use of a value so that it yields from the new type what it did from the old.
func (m *migrator) convertRead(read *usage.Read, oldField, newField *model.Field) error {
	oldType, newType := oldField.Type, newField.Type
	if usage.AcceptsRead(read, oldType, newType) {
		return nil
	} else if read.IsAmbiguous {
		return errAmbiguous
	}
	isFirst := read.Kind == usage.IndexRead && read.Key == "0"
	isStep := read.Kind == usage.IndexRead || read.Kind == usage.AttributeRead
	isSameElement := oldType.Innermost().Kind == newType.Innermost().Kind
	// The value is the operand of a step, and otherwise ends with the field's name.
	value := read.Operand
	if !isStep {
		value = hcl.Range{}
		if read.Name != nil && read.Name.Operand.Filename != "" {
			value = hcl.RangeBetween(read.Name.Operand, read.Name.Range)
		}
	}
	fromSequence, toSequence := usage.IsSequence(oldType) && !newType.IsCollection(), usage.IsSequence(newType) && !oldType.IsCollection()
	switch {
	case !isSameElement:
	case fromSequence && isFirst:
		return m.replaceText(read.Range, "")
	case toSequence && newType.Kind == model.List && read.Kind == usage.AttributeRead && (read.IsStatic || value.Filename != ""):
		return m.wrapRange(read.Range, "[0]%s")
	case read.IsStatic || value.Filename == "":
	case fromSequence && !isStep:
		return m.wrapRange(value, "%s[*]")
	case toSequence && oldType.Kind == model.Object && read.Kind != usage.IndexRead && (isStep || read.Kind == usage.ValueRead || read.Kind == usage.AssignmentRead):
		return m.wrapRange(value, "one(%s)")
	case oldType.Kind == model.List && newType.Kind == model.Set && oldField.MaxItems == 1:
		return m.wrapRange(value, "tolist(%s)")
	case oldType.Kind == model.Set && newType.Kind == model.List && read.Kind == usage.ForEachRead:
		return m.wrapRange(value, "toset(%s)")
	}
	return fmt.Errorf("no expression reads the type %s with the same meaning", newType)
}
