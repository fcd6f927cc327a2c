package hclscan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// endOfInput is what peekByte returns after the last byte. It is not in the subset, so it aborts any other read.
const endOfInput = 0xff

type scanner struct {
	source, filename string
	offset           int
	line, lineStart  int
	depth            int
	// isAborted is set at the first byte outside the subset. The offset is then the end of source, so every loop ends.
	isAborted bool
}

func (s *scanner) abortScan() { s.isAborted, s.offset = true, len(s.source) }

func (s *scanner) enterLevel() {
	if s.depth++; s.depth > maxDepth {
		s.abortScan()
	}
}

func (s *scanner) getPosition() hcl.Pos {
	return hcl.Pos{Line: s.line, Column: s.offset - s.lineStart + 1, Byte: s.offset}
}

func (s *scanner) getRangeFrom(start hcl.Pos) hcl.Range {
	return hcl.Range{Filename: s.filename, Start: start, End: s.getPosition()}
}

func (s *scanner) peekByte() byte {
	if s.offset == len(s.source) {
		return endOfInput
	}
	if s.source[s.offset] == endOfInput {
		s.abortScan()
		return endOfInput
	}
	return s.source[s.offset]
}

func (s *scanner) hasPrefix(prefix string) bool {
	return strings.HasPrefix(s.source[s.offset:], prefix)
}

// expectByte consumes expected, or aborts.
func (s *scanner) expectByte(expected byte) hcl.Range {
	start := s.getPosition()
	if s.peekByte() == expected {
		s.offset++
	} else {
		s.abortScan()
	}
	return s.getRangeFrom(start)
}

// skipSpaces returns the byte after the spaces.
func (s *scanner) skipSpaces() byte {
	s.offset += measureIndent(s.source[s.offset:])
	return s.peekByte()
}

func measureIndent(text string) (length int) {
	for length < len(text) && (text[length] == ' ' || text[length] == '\t') {
		length++
	}
	return length
}

// skipLineEnd consumes the rest of the line if it holds only spaces and a comment, and reports whether it did.
func (s *scanner) skipLineEnd() bool {
	if c := s.skipSpaces(); c != '\n' && c != '#' && !s.hasPrefix("//") {
		return false
	}
	s.startLine(s.offset + strings.IndexByte(s.source[s.offset:], '\n') + 1)
	return true
}

func (s *scanner) startLine(offset int) { s.offset, s.lineStart, s.line = offset, offset, s.line+1 }

// skipLines returns the byte after any spaces, line breaks and comments.
func (s *scanner) skipLines() byte {
	for s.skipLineEnd() {
		continue
	}
	return s.peekByte()
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isIdentifierStart(c byte) bool { return c|0x20-'a' < 26 || c == '_' }

func measureIdentifier(text string) (length int) {
	for length < len(text) && (isIdentifierStart(text[length]) || length > 0 && (isDigit(text[length]) || text[length] == '-')) {
		length++
	}
	return length
}

func (s *scanner) readIdentifier() (string, hcl.Range) {
	start := s.getPosition()
	s.offset += measureIdentifier(s.source[s.offset:])
	name := s.source[start.Byte:s.offset]
	if name == "" {
		s.abortScan()
	}
	return name, s.getRangeFrom(start)
}
