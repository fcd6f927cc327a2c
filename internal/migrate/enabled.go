package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// enabledFlag is the argument that switches a block on.
const enabledFlag = "enabled"

var errMayBeDisabled = errors.New("a block may be disabled, and its successor cannot be")

// migrateEnabledFlag deletes the flag from a block whose successor is enabled by its presence.
// Unless the flag is true, the block becomes a dynamic one that exists only when the flag was set.
func (m *migrator) migrateEnabledFlag(n *node, flag, successor *model.Field) error {
	defaultValue := m.Owner.Resolve(model.JoinPath(n.oldPath, flag.Name), flag).Default
	settings := n.object.FindSettings(flag.Name)
	if len(settings) == 0 && defaultValue == "true" {
		return nil
	} else if len(settings) != 1 {
		return errMayBeDisabled
	}
	e, err := m.getEditor(settings[0].Range)
	if err != nil {
		return err
	}
	m.deleteKeepingComments(e, n, settings[0])
	setWithUndo(m.planner, m.isMigrated, settings[0], true)
	value := settings[0].Value
	if literal, _ := tfconfig.GetLiteral(value); literal.RawEquals(cty.True) {
		return nil
	} else if !successor.IsBlock() || n.isInConstructor() || refersTo(value, successor.Name) {
		return errMayBeDisabled
	}
	generateCondition := func() string { return renderTerm(e, value) }
	if m.Module.MayReceiveNull(value) && !flag.Required {
		if defaultValue != "true" && defaultValue != "false" {
			return errMayBeDisabled
		}
		generateCondition = func() string { return fmt.Sprintf("coalesce(%s, %s)", renderTerm(e, value), defaultValue) }
	}
	if n.object.Parent.IsDynamic() {
		return m.filterDynamicBlock(e, n, value, generateCondition)
	}
	source, body := n.object.Parent.Range, getBodyRange(n.object)
	return m.replaceRange(source, func(*editor) string {
		collection := generateCondition() + " ? [1] : []"
		if generateCondition() == "false" {
			collection = "[]"
		}
		lines := fmt.Sprintf("%sdynamic %q {\nfor_each = %s\ncontent %s\n}", e.collectComments(source, body), successor.Name, collection, e.renderEdits(body))
		return strings.TrimSpace(formatLines(lines, e.getIndentation(source.Start.Byte)))
	})
}

// filterDynamicBlock keeps only the elements of a dynamic block's collection for which the flag's value is true.
func (m *migrator) filterDynamicBlock(e *editor, n *node, value hclsyntax.Expression, generateCondition func() string) error {
	dynamic := n.object.Parent.Block
	iterator, collection := tfconfig.GetIteratorName(dynamic), tfconfig.FindExpression(dynamic.Body, "for_each")
	references := listIteratorReferences(n.object.Block, iterator)
	// The filtered collection has other keys.
	if collection == nil || slices.ContainsFunc(references, func(reference hcl.Traversal) bool {
		return len(reference) < 2 || tfconfig.GetStepName(reference[1]) != "value"
	}) {
		return errMayBeDisabled
	}
	for _, reference := range value.Variables() {
		if reference.RootName() == iterator {
			_ = m.replaceText(reference[:2].SourceRange(), iterator) // The editor is writable.
		}
	}
	return m.replaceRange(collection.Range(), func(*editor) string {
		return fmt.Sprintf("[for %[1]s in %[2]s : %[1]s if %[3]s]", iterator, renderTerm(e, collection), generateCondition())
	})
}
