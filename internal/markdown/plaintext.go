package markdown

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// ToPlainText returns source without markup, with a line for each block and each link's address after its text.
func ToPlainText(source string) string {
	if ExceedsParserLimits(source) || !strings.ContainsAny(source, "\n`*_[<\\#") {
		return source
	}
	var plain []byte
	content := []byte(source)
	document := goldmark.DefaultParser().Parse(text.NewReader(content))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor returns no error.
		if !entering {
			if link, ok := node.(*ast.Link); ok {
				plain = append(append(plain, ' '), link.Destination...)
			}
			return ast.WalkContinue, nil
		}
		if node.Type() == ast.TypeBlock && len(plain) > 0 && plain[len(plain)-1] != '\n' {
			plain = append(plain, '\n')
		}
		switch node := node.(type) {
		case *ast.Text:
			value := node.Value(content)
			if !node.IsRaw() {
				value = util.UnescapePunctuations(value)
			}
			plain = append(plain, value...)
			if node.SoftLineBreak() || node.HardLineBreak() {
				plain = append(plain, '\n')
			}
		case *ast.AutoLink:
			plain = append(plain, node.URL(content)...)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			plain = append(plain, node.Lines().Value(content)...)
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(string(plain))
}
