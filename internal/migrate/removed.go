package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

var errNoSuccessor = errors.New("it has no successor, and its value may have an effect")

// noEffectNotice matches a deprecation message which states, with no condition, that the provider ignores the field.
var noEffectNotice = lazy.Regexp(`(?i)(?:^|\. )(?:(?:this|the) (?:\S+ )?(?:field|property|argument|attribute)|` + "`\\w+`" +
	`) (?:is (?:no longer used|non-functional|ignored|unused)|(?:no longer has any|has no) effect)(?:\.|,? and (?:will|can) be (?:safely )?removed|$)`)

// renderer returns an expression as an operand.
type renderer func(hclsyntax.Expression) string

// removeGroup migrates a field that has no successor, provided that no known input gives it a value.
// A precondition replaces it, so that any other input fails the plan and is not ignored.
func (m *migrator) removeGroup(g *group) error {
	e, err := m.getEditor(g.settings[0].Range)
	if err != nil {
		return err
	} else if m.Block == nil || len(m.Block.Parts) > 1 || g.isInConstructor() {
		return errNoSuccessor
	}
	hasNoEffect := noEffectNotice().MatchString(g.oldField.Deprecation.Message)
	for _, setting := range g.settings {
		// Deleting a reference loses no value.
		if tfconfig.IsNull(setting.Value) || hasNoEffect && isPlainReference(setting.Value) {
			m.deleteKeepingComments(e, g.node, setting)
		} else if hasNoEffect {
			return errors.New("the old release says that it has no effect, so you can delete it")
		} else if err := m.replaceWithPrecondition(e, g, setting); err != nil {
			return err
		}
	}
	return nil
}

// isInConstructor reports whether an object, or one around it, is or ends up in "{ name = value }" syntax.
func (n *node) isInConstructor() bool {
	return n != nil && (n.isConstructor || n.object.Block == nil || n.parent.isInConstructor())
}

func (m *migrator) replaceWithPrecondition(e *editor, g *group, setting *usage.Setting) error {
	value, format := setting.Value, "%s == null"
	if setting.IsDynamic() {
		value, format = tfconfig.FindExpression(setting.Block.Body, "for_each"), "length(%s) == 0"
	}
	// A condition defers the read of a data source, and a provider block has none.
	if value == nil || m.Owner.Kind != model.Resource {
		return errNoSuccessor
	}
	if setting.IsDynamic() && slices.ContainsFunc(tfconfig.FindBlocks(setting.Block.Body, "content"), containsLiteral) {
		return errors.New("it has no successor, and the values in its content would be lost")
	}
	formatCondition := func(render renderer) string {
		condition := fmt.Sprintf(format, render(value))
		for n := g.node; n.parent != nil; n = n.parent {
			if enclosing := n.object.Parent; enclosing.IsDynamic() {
				condition = formatForAll(tfconfig.GetIteratorName(enclosing.Block), enclosing.Block.Body, render, condition)
			}
		}
		return condition
	}
	renderOriginal := func(expression hclsyntax.Expression) string { return "(" + e.getText(expression.Range()) + "\n)" }
	original := parseExpression(formatForAll("each", m.Block.Body, renderOriginal, formatCondition(renderOriginal)))
	// Terraform rejects a condition that refers to nothing.
	if original == nil || len(value.Variables()) == 0 || !m.Module.HoldsForKnownInputs(original) {
		return errNoSuccessor
	}
	release := strings.TrimSpace(m.NewPackage.Name + " " + m.NewPackage.Version)
	message := fmt.Sprintf("%s has no %s in %s. Leave it unset; a replacement may exist.", m.newOwner.Name, g.getOldPath(), release)
	comments := e.collectComments(e.extendToLines(setting.Range), value.Range())
	m.deleteSetting(e, setting)
	m.addFollowUp(fmt.Sprintf("%s in %s has no successor, and no known input sets it, so a precondition replaces it", g.getOldPath(), m.Location.Address),
		"remove the precondition together with the input")
	return m.addToLifecycle(g.node, func() string {
		condition := formatCondition(func(expression hclsyntax.Expression) string {
			if expression == value && setting.IsDynamic() {
				return e.renderEdits(value.Range())
			}
			return renderTerm(e, expression)
		})
		return fmt.Sprintf("\n%sprecondition {\ncondition = %s\nerror_message = %s\n}\n", comments, condition, formatString(message))
	})
}

// containsLiteral reports whether a string or a number is written anywhere in a block.
func containsLiteral(block *hclsyntax.Block) (found bool) {
	_ = hclsyntax.VisitAll(block, func(visited hclsyntax.Node) hcl.Diagnostics { // The visitor returns no diagnostic.
		literal, isLiteral := visited.(*hclsyntax.LiteralValueExpr)
		found = found || isLiteral && (literal.Val.Type() == cty.String || literal.Val.Type() == cty.Number)
		return nil
	})
	return found
}

// formatForAll returns the condition that another holds for each element of the for_each argument in body, if it has one.
func formatForAll(iterator string, body *hclsyntax.Body, render renderer, condition string) string {
	forEach := tfconfig.FindExpression(body, "for_each")
	if forEach == nil {
		return condition
	} else if parsed := parseExpression(condition); parsed != nil && !refersTo(parsed, iterator) {
		return fmt.Sprintf("alltrue([for _ in %s : %s])", render(forEach), condition)
	}
	return fmt.Sprintf("alltrue([for %s in [for k, v in %s : { key = k, value = v }] : %s])", iterator, render(forEach), condition)
}

// parseExpression returns nil for text that is no expression.
func parseExpression(text string) hclsyntax.Expression {
	parsed, diagnostics := hclsyntax.ParseExpression([]byte(text+"\n"), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil
	}
	return parsed
}

func refersTo(expression hclsyntax.Expression, rootNames ...string) bool {
	return slices.ContainsFunc(expression.Variables(), func(reference hcl.Traversal) bool { return slices.Contains(rootNames, reference.RootName()) })
}

// addToLifecycle adds lines, which start with a blank one, to the lifecycle block of the instance around n. It creates the block if needed.
func (m *migrator) addToLifecycle(n *node, generate func() string) error {
	for n.parent != nil {
		n = n.parent
	}
	if blocks := tfconfig.FindBlocks(n.object.Block.Body, "lifecycle"); len(blocks) > 0 {
		if m.lifecycles[blocks[0]] == nil {
			m.lifecycles[blocks[0]] = &usage.Object{Block: blocks[0]}
		}
		return m.addLines(&node{object: m.lifecycles[blocks[0]]}, "precondition", generate)
	}
	parent := m.getAddition(n)
	if parent.createdObjects["lifecycle"] == nil {
		lifecycle := m.createChild(parent, "lifecycle")
		appendWithUndo(m.planner, &parent.lines, func() string {
			return "\nlifecycle {\n" + strings.TrimPrefix(lifecycle.renderLines(), "\n") + "}\n"
		})
	}
	appendWithUndo(m.planner, &parent.createdObjects["lifecycle"].lines, generate)
	return nil
}

// deleteKeepingComments removes a setting that has no effect, and leaves its comments where they are.
// Those in the rendered parts are written elsewhere.
func (m *migrator) deleteKeepingComments(e *editor, n *node, setting *usage.Setting, rendered ...hcl.Range) {
	source := e.extendToLines(setting.Range)
	comments := e.collectComments(source, rendered...)
	if comments != "" {
		m.getAddition(n)
	}
	_ = m.replaceText(source, formatLines(comments, e.getIndentation(setting.Range.Start.Byte))) // The editor is writable.
}
