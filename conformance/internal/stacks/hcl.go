package stacks

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// SortHCL returns each top-level block of a configuration with its arguments, and the keys of its objects, in order of name.
// Go passes its attributes to the runtime in a map, which loses the order that the other languages keep.
func SortHCL(t harness.T, text string) []string {
	t.Helper()
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "cdk.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v\n%s", diagnostics, strings.Split(text, "\n")[diagnostics[0].Subject.Start.Line-1])
	}
	var blocks []string
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		blocks = append(blocks, hclSource(text).formatBlock(block))
	}
	return blocks
}

type hclSource []byte

func (s hclSource) formatBlock(block *hclsyntax.Block) string {
	var parts []string
	for name, attribute := range block.Body.Attributes {
		parts = append(parts, name+" = "+s.formatExpression(attribute.Expr))
	}
	slices.Sort(parts)
	// Blocks of one type are a list, so they keep their order.
	for _, inner := range slices.SortedStableFunc(slices.Values(block.Body.Blocks), func(a, b *hclsyntax.Block) int {
		return strings.Compare(formatHeading(a), formatHeading(b))
	}) {
		parts = append(parts, s.formatBlock(inner))
	}
	return formatHeading(block) + " {\n" + strings.Join(parts, "\n") + "\n}"
}

func formatHeading(block *hclsyntax.Block) string {
	return block.Type + " " + strings.Join(block.Labels, " ")
}

func (s hclSource) formatExpression(expression hclsyntax.Expression) string {
	switch e := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		return "[" + joinFormattedItems(e.Exprs, s.formatExpression) + "]"
	case *hclsyntax.ObjectConsExpr:
		var items []string
		for _, item := range e.Items {
			items = append(items, s.formatExpression(item.KeyExpr)+" = "+s.formatExpression(item.ValueExpr))
		}
		slices.Sort(items)
		return "{" + strings.Join(items, ", ") + "}"
	}
	return string(expression.Range().SliceBytes(s))
}
