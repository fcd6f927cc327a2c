package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

var errOtherValue = errors.New("its successor may take another kind of value")

// replaceBlocks moves blocks to a successor that takes only some of their fields, provided that they set no other.
func (m *migrator) replaceBlocks(g *group) error {
	newField := m.newOwner.Body.FieldAt(g.migration.ResolveTarget(g.newPath))
	if !g.isBlocks() && newField != nil && g.newField == nil {
		return m.expandToBlocks(g, newField)
	} else if !g.isBlocks() || newField == nil || newField.Shape() == nil || g.newShape.Field(g.oldField.Name) != nil {
		return errOtherValue
	} else if count := len(g.settings); newField.MaxItems > 0 && (count > newField.MaxItems || g.oldField.MaxItems != 1 && slices.ContainsFunc(g.settings, (*usage.Setting).IsDynamic)) {
		return fmt.Errorf("its successor takes at most %d blocks", newField.MaxItems)
	}
	if flag := g.oldField.Shape().Field(enabledFlag); flag != nil && newField.Shape().Field(enabledFlag) == nil {
		if levelsUp, names := g.migration.SplitTarget(); levelsUp > 0 || len(names) > 1 {
			return errMayBeDisabled
		}
		g.newField = newField
		for _, child := range m.listChildren(g, false) {
			if err := m.migrateEnabledFlag(child, flag, newField); err != nil {
				return err
			}
		}
	}
	return m.moveGroup(g)
}

// expandToBlocks turns a list of scalars into one block for each element, in which member takes the element.
func (m *migrator) expandToBlocks(g *group, member *model.Field) error {
	levelsUp, names := g.migration.SplitTarget()
	setting, block := g.settings[0], g.newShape.Field(names[0])
	isExpandable := levelsUp == 0 && len(names) == 2 && usage.IsSequence(g.oldField.Type) && g.oldField.Type.Elem.String() == member.Type.String() &&
		member.IsInput() && block.IsBlock() && usage.IsSequence(block.Type) && block.MaxItems == 0
	if !isExpandable || m.Block == nil || len(m.Block.Parts) > 1 || g.isInConstructor() {
		return errOtherValue
	} else if m.hasFieldAfterEdits(g.node, block.Name) {
		return fmt.Errorf("its successor %s is set too", block.Name)
	}
	for _, field := range block.Shape().Fields {
		if field.Required && field != member {
			return fmt.Errorf("it moves into %s, which also requires %s", block.Name, field.Name)
		}
	}
	m.getAddition(g.node)
	setWithUndo(m.planner, m.isRenamed, renamedField{g.object, block.Name}, true)
	mayBeNull := m.Module.MayReceiveNull(setting.Value)
	return m.replaceRange(setting.Range, func(e *editor) string {
		collection := renderTerm(e, setting.Value)
		// The old type removed duplicates.
		if g.oldField.Type.Kind == model.Set && block.Type.Kind == model.List {
			collection = "toset(" + collection + ")"
		}
		lines := formatDynamicBlock(block.Name, collection, g.oldField, mayBeNull, member.Name+" = "+block.Name+".value\n")
		return strings.TrimSpace(formatLines(e.collectComments(setting.Range, setting.Value.Range())+lines, e.getIndentation(setting.Range.Start.Byte)))
	})
}

// moveMember moves a field that a replaced type or block lacks to its equivalent. The report has no change for such a field.
func (m *migrator) moveMember(g *group) error {
	moved, path := *g, model.JoinPath(g.newPath, g.oldField.Name)
	stated := m.finder.FindField(successor.Field{OldOwner: m.Owner, NewOwner: m.newOwner, OldPath: g.getOldPath(), NewPath: path})
	if stated != nil && stated.Source != successor.Structure && stated.IsEquivalent {
		moved.migration = diff.NewFieldMove(path, model.Successor{Path: stated.Targets[0].Path, Inverted: stated.IsInverted, Values: stated.Values})
		return m.moveGroup(&moved)
	}
	candidates := slices.DeleteFunc(slices.Clone(g.newShape.Fields), func(field *model.Field) bool {
		location := successor.Field{OldOwner: m.Owner, NewOwner: m.newOwner, OldPath: g.getOldPath(), NewPath: model.JoinPath(g.newPath, field.Name)}
		return g.oldShape.Field(field.Name) != nil || !successor.IsRenamedInExamples(m.Owner, m.newOwner, g.oldField, field) && !successor.HasSameDescription(location)
	})
	if len(candidates) != 1 {
		return errNoSuccessor
	}
	moved.migration = &diff.Migration{Kind: diff.MoveField, Target: candidates[0].Name}
	return m.moveGroup(&moved)
}

// matchCase replaces each literal that differs from exactly one allowed value only in letter case.
func (m *migrator) matchCase(value hclsyntax.Expression, allowed []model.Value) error {
	return m.convertBranches(value, func(branch hclsyntax.Expression) error {
		if tuple, isTuple := branch.(*hclsyntax.TupleConsExpr); isTuple {
			errs := xslices.Map(tuple.Exprs, func(element hclsyntax.Expression) error { return m.matchCase(element, allowed) })
			return errors.Join(errs...)
		}
		literal, matches := tfconfig.GetString(branch), []string{}
		for _, each := range allowed {
			if decoded := usage.DecodeValue(each); decoded != cty.NilVal && decoded.Type() == cty.String && strings.EqualFold(decoded.AsString(), literal) {
				matches = append(matches, decoded.AsString())
			}
		}
		if len(matches) != 1 || matches[0] == literal {
			return nil
		}
		return m.replaceText(branch.Range(), formatString(matches[0]))
	})
}
