package migrate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// addStatedMoves returns the instance's changes, with a move for each field whose successor in the new type an override or the schema states.
// A removed type is one change, so the report has none for its fields.
func (m *migrator) addStatedMoves(removal *diff.Change) map[string][]*diff.Change {
	changes := maps.Clone(m.changes)
	for _, owner := range append(slices.Clip(m.NewPackage.RemovedOwners), m.Owner) {
		if model.CompareOwners(owner, m.Owner) != 0 {
			continue
		}
		for path, annotations := range owner.Annotations {
			if stated := annotations.Override.Successor; path != "" && stated != nil && selectChange(changes[path], diff.MoveField) == nil {
				changes[path] = append(slices.Clip(changes[path]), &diff.Change{ID: removal.ID, Migration: diff.NewFieldMove(path, *stated)})
			}
		}
	}
	for _, field := range m.Owner.Body.Fields {
		if field.Successor != nil && m.newOwner.Body.Field(field.Name) == nil && selectChange(changes[field.Name], diff.MoveField) == nil {
			changes[field.Name] = append(slices.Clip(changes[field.Name]), &diff.Change{ID: removal.ID, Migration: diff.NewFieldMove(field.Name, *field.Successor)})
		}
	}
	return changes
}

// renameOwner changes an instance's type in its block and in every reference, and carries its state over.
func (m *migrator) renameOwner(migration *diff.Migration) error {
	keyword, oldType, newType := m.Owner.Kind.Info().Keyword, m.Owner.Name, m.newOwner.Name
	name := m.Location.Address[strings.LastIndexByte(m.Location.Address, '.')+1:]
	switch {
	case m.Owner.Kind == model.Function:
	case m.Block != nil:
		if err := m.declareAddress(); err != nil {
			return err
		}
	// References are left behind when a run is interrupted after the file with the block.
	case m.Module.FindBlock(keyword, newType, name) == nil || len(m.TypeRanges) == 0:
		return errors.New("its block is not in this module")
	}
	if err := m.migrateContent(strictMode); err != nil {
		return err
	}
	ranges := m.TypeRanges
	if m.Block != nil {
		for _, part := range m.Block.Parts {
			ranges = append(slices.Clip(ranges), part.LabelRanges[0])
		}
	}
	for _, source := range ranges {
		if err := m.replaceRange(source, func(e *editor) string { return replaceLastSegment(e.getText(source), oldType, newType) }); err != nil {
			return err
		}
	}
	if m.Block == nil || m.Owner.Kind != model.Resource {
		return nil
	}
	blocks := fmt.Sprintf("moved {\nfrom = %s.%s\nto = %s.%s\n}\n", oldType, name, newType, name)
	if err := m.checkImports(migration.SupportsMoved); err != nil {
		return err
	} else if !migration.SupportsMoved {
		importBlocks, err := m.addImports(oldType + "." + name)
		if err != nil {
			return err
		}
		blocks = m.formatRemoval() + "\n" + importBlocks
	}
	return m.wrapRange(m.Block.Parts[0].Range(), "%s\n\n"+strings.TrimSpace(formatLines(blocks, "")))
}

// declareAddress reserves the instance's name under its new type, which two old types may share.
func (m *migrator) declareAddress() error {
	keyword, name := m.newOwner.Kind.Info().Keyword, m.Block.Labels[1]
	key := declaredAddress{m.Module, m.newOwner, name}
	if m.isDeclared[key] || m.Module.FindBlock(keyword, m.newOwner.Name, name) != nil {
		return fmt.Errorf("%s.%s is declared too", m.newOwner.Name, name)
	}
	setWithUndo(m.planner, m.isDeclared, key, true)
	return nil
}
