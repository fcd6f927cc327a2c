package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var escapeDecoder = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\\`, `\`)

// skipText moves to the next "${", line break or, if isQuoted, closing quote.
func (s *scanner) skipText(isQuoted bool) {
	for ; s.offset < len(s.source); s.offset++ {
		switch c := s.source[s.offset]; {
		case c > '%' && c < 0x7f && c != '\\':
		case c == '\n', c == '"' && isQuoted, c == '$' && s.source[s.offset+1] == '{':
			return
		case c == '\\' && isQuoted && strings.IndexByte(`nrt"\`, s.source[s.offset+1]) >= 0:
			s.offset++
		case c == '\\' && isQuoted, c >= 0x7f, c < ' ' && c != '\t', (c == '$' || c == '%') && !s.isPlainSign(isQuoted):
			s.abortScan()
			return
		}
	}
}

// isPlainSign reports whether the $ or % at the offset is text. The lexer of hclsyntax looks past the sign,
// and splits the text differently where another sign or the end of a heredoc's line is near.
func (s *scanner) isPlainSign(isQuoted bool) bool {
	next := s.source[s.offset+1]
	return strings.IndexByte("{$%\n", next) < 0 && (isQuoted || s.source[s.offset+2] != '\n')
}

// readQuotedText returns the decoded text up to the closing quote or the next "${".
func (s *scanner) readQuotedText() string {
	start := s.offset
	s.skipText(true)
	text := s.source[start:s.offset]
	if s.peekByte() == '\n' {
		s.abortScan()
	}
	if strings.Contains(text, `\`) {
		return escapeDecoder.Replace(text)
	}
	return text
}

// parseInterpolation reads "${expression}" on one line.
func (s *scanner) parseInterpolation() hclsyntax.Expression {
	line := s.line
	s.expectByte('$')
	s.expectByte('{')
	expression := s.parseExpression()
	s.skipSpaces()
	s.expectByte('}')
	if s.line != line {
		s.abortScan()
	}
	return expression
}

func (s *scanner) newTextLiteral(text string, start hcl.Pos) hclsyntax.Expression {
	return &hclsyntax.LiteralValueExpr{Val: cty.StringVal(text), SrcRange: s.getRangeFrom(start)}
}

func (s *scanner) parseQuotedTemplate() hclsyntax.Expression {
	start, isWrapper := s.expectByte('"').Start, s.hasPrefix("${")
	var parts []hclsyntax.Expression
	for s.peekByte() != '"' && !s.isAborted {
		if s.hasPrefix("${") {
			parts = append(parts, s.parseInterpolation())
			continue
		}
		textStart := s.getPosition()
		parts = append(parts, s.newTextLiteral(s.readQuotedText(), textStart))
	}
	s.expectByte('"')
	if len(parts) == 0 {
		parts = append(parts, s.newTextLiteral("", s.getPosition()))
	}
	if isWrapper && len(parts) == 1 {
		return &hclsyntax.TemplateWrapExpr{Wrapped: parts[0], SrcRange: s.getRangeFrom(start)}
	}
	return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: s.getRangeFrom(start)}
}

// measureHeredoc returns the offset in text of the line that holds marker, or -1, and the least indent of the non-blank lines before it.
func measureHeredoc(text, marker string) (length, indent int) {
	indent = len(text)
	for line := range strings.Lines(text) {
		content := strings.Trim(line, " \t\n")
		if content == marker {
			return length, indent
		}
		if length += len(line); content != "" {
			indent = min(indent, measureIndent(line))
		}
	}
	return -1, 0
}

func (s *scanner) parseHeredoc() hclsyntax.Expression {
	start := s.expectByte('<').Start
	s.expectByte('<')
	isFlush := s.hasPrefix("-")
	if isFlush {
		s.offset++
	}
	marker, _ := s.readIdentifier()
	s.expectByte('\n')
	s.startLine(s.offset)
	length, indent := measureHeredoc(s.source[s.offset:], marker)
	if length <= 0 {
		s.abortScan()
		return &hclsyntax.TemplateExpr{}
	}
	if !isFlush {
		indent = 0
	}
	parts := s.parseHeredocParts(s.offset+length, indent)
	s.skipText(false)
	return &hclsyntax.TemplateExpr{Parts: parts, SrcRange: s.getRangeFrom(start)}
}

// parseHeredocParts reads the lines before the offset end, and removes indent bytes from each that is not blank.
func (s *scanner) parseHeredocParts(end, indent int) (parts []hclsyntax.Expression) {
	var text []byte
	textStart, hasText := s.getPosition(), false
	for s.offset < end {
		if s.hasPrefix("${") {
			if hasText {
				parts = append(parts, s.newTextLiteral(string(text), textStart))
			}
			parts = append(parts, s.parseInterpolation())
			text, hasText = text[:0], false
			continue
		}
		if rest := s.source[s.offset:]; s.offset == s.lineStart && rest[measureIndent(rest)] != '\n' {
			s.offset += indent
		}
		if !hasText {
			textStart, hasText = s.getPosition(), true
		}
		from := s.offset
		s.skipText(false)
		if s.peekByte() == '\n' {
			s.startLine(s.offset + 1)
		}
		text = append(text, s.source[from:s.offset]...)
	}
	return append(parts, s.newTextLiteral(string(text), textStart))
}
