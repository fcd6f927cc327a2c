package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

const (
	// maxNesting allows the deepest schema, whose object types open three brackets a level.
	maxNesting = 5 * model.MaxDepth
	// MaxStringTokens limits the lines of a heredoc, and the $ and % signs of any
	// string: the HCL parser takes time quadratic in their number.
	MaxStringTokens = 2000
	// maxFullParseBytes limits what goes to the HCL parser, which takes over a hundred times a file's size in memory.
	maxFullParseBytes = 4 << 20
	// maxErrorCount limits the syntax errors that are reported for one file.
	maxErrorCount = 20
)

// Parse returns the top-level items of a file. It returns none after a syntax error.
func (f *File) Parse() ([]Node, model.Diagnostics) {
	items, stop := scanFile(f.Text)
	switch {
	case stop == nil:
		return items, nil
	case stop.isTooDeep:
		return nil, model.Diagnostics{f.newDepthError(stop.offset)}
	case len(f.Text) > maxFullParseBytes:
		return nil, model.Diagnostics{f.Errorf(stop.offset, "this is a mistake or an unusual form, and the file is above the limit of %d MiB for those", maxFullParseBytes>>20).
			WithFix("write it plainly, or split the file")}
	}
	return f.parseWithHCL()
}

func (f *File) newDepthError(at int32) model.Diagnostic {
	return f.Errorf(at, "this nests deeper than the limit of %d levels", model.MaxDepth).WithFix("flatten the schema")
}

// parseWithHCL is the authority on what a file means, and the source of every syntax error.
func (f *File) parseWithHCL() ([]Node, model.Diagnostics) {
	source := []byte(f.Text)
	if err := f.checkParserLimits(source); err != nil {
		return nil, model.AsDiagnostics(err)
	}
	parsed, diagnostics := hclsyntax.ParseConfig(source, f.Name, hcl.InitialPos)
	c := converter{file: f}
	if c.reportSyntaxErrors(diagnostics); c.diagnostics != nil {
		return nil, c.diagnostics
	}
	items := c.convertBody(parsed.Body.(*hclsyntax.Body))
	return items, c.diagnostics
}

// checkParserLimits rejects what would overflow the HCL parser's stack or stall it.
func (f *File) checkParserLimits(source []byte) error {
	tokens, _ := hclsyntax.LexConfig(source, f.Name, hcl.InitialPos) // The parser reports the same errors.
	var open []hclsyntax.TokenType
	var operators, pieces int
	for i, token := range tokens {
		switch closer, opens := closingBrackets[token.Type]; {
		case opens:
			open = append(open, closer)
		case len(open) > 0 && token.Type == open[len(open)-1]:
			open = open[:len(open)-1]
		}
		switch token.Type {
		case hclsyntax.TokenQuestion, hclsyntax.TokenBang, hclsyntax.TokenStar, hclsyntax.TokenTemplateControl:
			operators++
		case hclsyntax.TokenMinus:
			if tokens[i+1].Type != hclsyntax.TokenNumberLit {
				operators++
			}
		case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
			pieces++
		case hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc:
			pieces = 0
		}
		switch at := int32(token.Range.Start.Byte); {
		case len(open) > maxNesting:
			return f.newDepthError(at)
		case operators > maxNesting:
			return f.Errorf(at, "a schema cannot compute values").WithFix(literalValueFix)
		case pieces > MaxStringTokens:
			return f.Errorf(at, "this text is longer than the limit of %d lines, with each $ and %% counted as a line", MaxStringTokens).
				WithFix(`move it to a file beside this one, and write file("NAME.md") here`)
		}
	}
	return nil
}

var closingBrackets = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

const literalValueFix = "write the value out; in a string, write ${ as $${ and %%{ as %%%%{"

// converter turns the HCL parser's tree into nodes.
type converter struct {
	file        *File
	diagnostics model.Diagnostics
}

func (c *converter) reportError(at hcl.Range, fix, format string, args ...any) {
	diagnostic := c.file.Errorf(int32(min(at.Start.Byte, len(c.file.Text))), format, args...)
	diagnostic.Fix = fix
	c.diagnostics = append(c.diagnostics, diagnostic)
}

var heredocTrailingTextPattern = lazy.Regexp(`\A<<-?[\w-]+[ \t]+(?:#|//|\n)`)

// reportSyntaxErrors keeps the first error of a line, since the others follow from it.
func (c *converter) reportSyntaxErrors(diagnostics hcl.Diagnostics) {
	reported := map[int]bool{}
	for _, diagnostic := range diagnostics {
		switch at := *cmp.Or(diagnostic.Subject, &hcl.Range{}); {
		case reported[at.Start.Line]:
		case heredocTrailingTextPattern().MatchString(c.file.Text[min(at.Start.Byte, len(c.file.Text)):]):
			// The parser goes on to read the heredoc's text as HCL.
			c.reportError(at, "remove the spaces or the comment at the end of the line", "nothing may follow the marker that opens a heredoc")
			return
		case len(reported) == maxErrorCount:
			c.reportError(at, "correct those above, and run again", "this file has more syntax errors")
			return
		default:
			reported[at.Start.Line] = true
			c.reportError(at, diagnostic.Detail, "%s", strings.ToLower(diagnostic.Summary[:1])+diagnostic.Summary[1:])
		}
	}
}

func (c *converter) convertBody(body *hclsyntax.Body) []Node {
	var items []Node
	for name, attribute := range body.Attributes {
		items = append(items, c.convertNamedValue(name, attribute.NameRange, attribute.Expr))
	}
	for _, block := range body.Blocks {
		n := Node{Kind: Block, Offset: int32(block.TypeRange.Start.Byte), Name: block.Type, Items: c.convertBody(block.Body)}
		if len(block.Labels) > 0 {
			n.Kind, n.Text = LabelledBlock, cty.NormalizeString(block.Labels[0])
		}
		if len(block.Labels) > 1 {
			c.reportError(block.LabelRanges[1], "remove it", "this label is unexpected: a block has at most 1")
		}
		items = append(items, n)
	}
	slices.SortFunc(items, func(a, b Node) int { return int(a.Offset - b.Offset) })
	return items
}

func (c *converter) convertNamedValue(name string, at hcl.Range, value hclsyntax.Expression) Node {
	n := c.convertValue(value)
	n.Name, n.Offset = name, int32(at.Start.Byte)
	return n
}

func (c *converter) convertValue(expression hclsyntax.Expression) Node {
	at := expression.Range()
	n := Node{Kind: Invalid, Offset: int32(at.Start.Byte)}
	written := c.file.Text[at.Start.Byte:at.End.Byte]
	switch e := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		return c.convertValue(e.Expression)
	case *hclsyntax.LiteralValueExpr:
		if n.Kind, n.Text = Keyword, written; e.Val.Type() == cty.Number {
			n.Kind = Number
		}
	case *hclsyntax.UnaryOpExpr:
		if operand, ok := e.Val.(*hclsyntax.LiteralValueExpr); ok && e.Op == hclsyntax.OpNegate && operand.Val.Type() == cty.Number {
			n.Kind, n.Text = Number, "-"+c.convertValue(operand).Text
		}
	case *hclsyntax.ScopeTraversalExpr:
		if len(e.Traversal) == 1 {
			n.Kind, n.Text = Keyword, written
		}
	case *hclsyntax.TemplateExpr:
		n.Kind, n.Text = extractLiteralText(e, written)
	case *hclsyntax.FunctionCallExpr:
		if !e.ExpandFinal {
			n.Kind, n.Text, n.Items = Call, e.Name, xslices.Map(e.Args, c.convertValue)
		}
	case *hclsyntax.TupleConsExpr:
		n.Kind, n.Items = List, xslices.Map(e.Exprs, c.convertValue)
	case *hclsyntax.ObjectConsExpr:
		n.Kind, n.Items = Object, xslices.Map(e.Items, c.convertMember)
	}
	if n.Kind == Invalid {
		c.diagnostics = append(c.diagnostics, c.file.Errorf(n.Offset, "a schema cannot compute values").WithFix(literalValueFix))
	}
	return n
}

func (c *converter) convertMember(item hclsyntax.ObjectConsItem) Node {
	written := item.KeyExpr
	if wrapper, ok := written.(*hclsyntax.ObjectConsKeyExpr); ok {
		written = wrapper.Wrapped
	}
	key := c.convertValue(written)
	if key.Kind == Call || key.Kind == List || key.Kind == Object {
		c.reportError(written.Range(), "use a word or a quoted string", "this cannot be a key")
	}
	return c.convertNamedValue(cty.NormalizeString(key.Text), written.Range(), item.ValueExpr)
}

func extractLiteralText(template *hclsyntax.TemplateExpr, written string) (Kind, string) {
	var text strings.Builder
	for _, part := range template.Parts {
		literal, ok := part.(*hclsyntax.LiteralValueExpr)
		if !ok || literal.Val.Type() != cty.String {
			return Invalid, ""
		}
		text.WriteString(literal.Val.AsString())
	}
	if strings.HasPrefix(written, "<<") {
		return Heredoc, cty.NormalizeString(text.String())
	}
	return String, cty.NormalizeString(text.String())
}
