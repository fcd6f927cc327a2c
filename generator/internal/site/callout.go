package site

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var calloutClasses = map[string]string{"->": "note", "~>": "warning", "!>": "danger"}

// calloutParser parses a Terraform Registry callout as a block quote whose class is its level.
type calloutParser struct{ parser.BlockParser }

// Trigger returns the first byte of each marker.
func (calloutParser) Trigger() []byte { return []byte("-~!") }

// Open starts a block quote after the marker.
func (calloutParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	offset := context.BlockOffset()
	if offset < 0 || offset+2 > len(line) {
		return nil, parser.NoChildren
	}
	class, found := calloutClasses[string(line[offset:offset+2])]
	if !found {
		return nil, parser.NoChildren
	}
	reader.Advance(offset + 2)
	quote := ast.NewBlockquote()
	quote.SetAttributeString("class", []byte(class))
	return quote, parser.HasChildren
}
