// Package hclscan parses the common subset of HCL into the tree that [hclsyntax.ParseConfig] builds, several times faster.
//
// The subset has blocks, literals, templates, traversals, calls, tuples and objects, in ASCII outside comments.
// Any other input, errors included, is left to hclsyntax. A fuzz test holds the two trees equal.
package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxDepth bounds the recursion.
const maxDepth = 100

// ParseBody returns the body of a whole file, or nil if source is outside the subset.
func ParseBody(source, filename string) *hclsyntax.Body {
	if !strings.HasSuffix(source, "\n") || strings.Contains(source, "\r") {
		return nil
	}
	s := &scanner{source: source, filename: filename, line: 1}
	s.skipSpaces()
	body := s.parseBody(s.getPosition(), endOfInput)
	if s.isAborted {
		return nil
	}
	return body
}

// parseBody reads items up to and including closer.
func (s *scanner) parseBody(start hcl.Pos, closer byte) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: hclsyntax.Blocks{}}
	for s.skipLines() != closer && !s.isAborted {
		name, nameRange := s.readIdentifier()
		switch {
		case s.skipSpaces() != '=':
			body.Blocks = append(body.Blocks, s.parseBlock(name, nameRange))
		case body.Attributes[name] == nil:
			body.Attributes[name] = s.parseAttribute(name, nameRange)
		default:
			s.abortScan()
		}
		if !s.skipLineEnd() {
			s.abortScan()
		}
	}
	if closer != endOfInput {
		s.expectByte(closer)
	}
	body.SrcRange, body.EndRange = s.getRangeFrom(start), s.getRangeFrom(s.getPosition())
	return body
}

func (s *scanner) parseAttribute(name string, nameRange hcl.Range) *hclsyntax.Attribute {
	attribute := &hclsyntax.Attribute{Name: name, NameRange: nameRange, EqualsRange: s.expectByte('=')}
	attribute.Expr = s.parseExpression()
	attribute.SrcRange = hcl.RangeBetween(nameRange, attribute.Expr.Range())
	return attribute
}

func (s *scanner) parseBlock(blockType string, typeRange hcl.Range) *hclsyntax.Block {
	block := &hclsyntax.Block{Type: blockType, TypeRange: typeRange}
	for s.skipSpaces() != '{' && !s.isAborted {
		label, labelRange := s.readLabel()
		block.Labels, block.LabelRanges = append(block.Labels, label), append(block.LabelRanges, labelRange)
	}
	block.OpenBraceRange = s.expectByte('{')
	if s.skipSpaces() != '}' && !s.skipLineEnd() {
		s.abortScan()
	}
	s.enterLevel()
	block.Body = s.parseBody(block.OpenBraceRange.Start, '}')
	s.depth--
	block.CloseBraceRange = block.Body.EndRange
	block.CloseBraceRange.Start.Byte--
	block.CloseBraceRange.Start.Column--
	return block
}

func (s *scanner) readLabel() (string, hcl.Range) {
	if s.peekByte() != '"' {
		return s.readIdentifier()
	}
	start := s.expectByte('"').Start
	label := s.readQuotedText()
	s.expectByte('"')
	return label, s.getRangeFrom(start)
}
