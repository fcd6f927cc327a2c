package tfconfig

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// childCollector is an [hclsyntax.Walker] that lists the direct children of a node.
type childCollector struct {
	depth    int
	children []hclsyntax.Expression
}

func (c *childCollector) Enter(node hclsyntax.Node) hcl.Diagnostics {
	if expression, isExpression := node.(hclsyntax.Expression); isExpression && c.depth == 1 {
		c.children = append(c.children, expression)
	}
	c.depth++
	return nil
}

func (c *childCollector) Exit(hclsyntax.Node) hcl.Diagnostics {
	c.depth--
	return nil
}

// ListOperands returns the direct children of an expression. It traverses the syntax tree itself, so that no kind of expression can be missed.
func ListOperands(expression hclsyntax.Expression) []hclsyntax.Expression {
	var collector childCollector
	_ = hclsyntax.Walk(expression, &collector) // The collector has no diagnostics.
	return collector.children
}
