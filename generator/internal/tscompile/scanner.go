package tscompile

import (
	"bytes"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// scanner moves through TypeScript that our printers wrote, so it never encounters a syntax error.
type scanner struct {
	source []byte
	offset int
}

func (s *scanner) peekByte() byte {
	if s.offset < len(s.source) {
		return s.source[s.offset]
	}
	return 0
}

func (s *scanner) hasPrefix(prefix string) bool {
	return len(s.source)-s.offset >= len(prefix) && string(s.source[s.offset:s.offset+len(prefix)]) == prefix
}

// acceptToken moves past prefix if it is next.
func (s *scanner) acceptToken(prefix string) bool {
	found := s.hasPrefix(prefix)
	if found {
		s.offset += len(prefix)
	}
	return found
}

// readUntil returns the text before the next terminator, and moves past both.
func (s *scanner) readUntil(terminator string) []byte {
	before, _, _ := bytes.Cut(s.source[s.offset:], []byte(terminator))
	s.offset += len(before) + len(terminator)
	return before
}

var identifierBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = text.IsWordByte(byte(c)) || c == '$' || c >= 0x80
	}
	return table
}()

func isIdentifierByte(c byte) bool { return identifierBytes[c] }

// skipIdentifier moves past the identifier bytes that are next, if there are any.
func (s *scanner) skipIdentifier() {
	source, offset := s.source, s.offset
	for offset < len(source) && identifierBytes[source[offset]] {
		offset++
	}
	s.offset = offset
}

// skipUntil moves to the next byte that is in stops, and returns it.
func (s *scanner) skipUntil(stops *[256]bool) byte {
	source, offset := s.source, s.offset
	for !stops[source[offset]] {
		offset++
	}
	s.offset = offset
	return source[offset]
}

func newByteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// readName returns an identifier, a string or a computed key.
func (s *scanner) readName() []byte {
	start := s.offset
	if c := s.peekByte(); c == '"' || c == '[' {
		s.skipToken()
	}
	s.skipIdentifier()
	return s.source[start:s.offset]
}

// skipTrivia moves past spaces and comments. It returns the last doc comment, with its indentation and line break.
func (s *scanner) skipTrivia() (doc []byte) {
	lineStart := s.offset
	for {
		switch c := s.peekByte(); {
		case c == '\n':
			s.offset++
			lineStart = s.offset
		case c == ' ':
			s.offset++
		case c == '/' && s.hasPrefix("/*"):
			s.readUntil("*/")
			doc = s.source[lineStart : s.offset+1]
		case c == '/' && s.hasPrefix("//"):
			s.readUntil("\n")
			lineStart = s.offset
		default:
			return doc
		}
	}
}

// getIndentation returns the spaces before the scanner on its line.
func (s *scanner) getIndentation() []byte {
	start := s.offset
	for start > 0 && s.source[start-1] == ' ' {
		start--
	}
	return s.source[start:s.offset]
}

// structuralBytes can open or close a string, a comment or a bracket.
const structuralBytes = "\"'`/()[]{}"

var isStructural = newByteSet(structuralBytes)

// skipToken moves past one string, comment, regular expression, bracketed group or other byte.
func (s *scanner) skipToken() {
	c := s.source[s.offset]
	s.offset++
	switch c {
	case '"', '\'', '`':
		s.skipQuotedString(c)
	case '(', '[', '{':
		for c = s.skipUntil(&isStructural); c != ')' && c != ']' && c != '}'; c = s.skipUntil(&isStructural) {
			s.skipToken()
		}
		s.offset++
	case '/':
		s.skipAfterSlash()
	}
}

func (s *scanner) skipQuotedString(quote byte) {
	for c := s.source[s.offset]; c != quote; c = s.source[s.offset] {
		s.offset++
		if c == '\\' {
			s.offset++
		} else if quote == '`' && c == '$' && s.peekByte() == '{' {
			s.skipToken()
		}
	}
	s.offset++
}

func (s *scanner) skipAfterSlash() {
	switch s.peekByte() {
	case '*':
		s.readUntil("*/")
	case '/':
		s.readUntil("\n")
	case ' ': // A division, since we write spaces around operators.
	default:
		for inClass := false; inClass || s.peekByte() != '/'; s.offset++ {
			if c := s.peekByte(); c == '\\' {
				s.offset++
			} else if c == '[' || c == ']' {
				inClass = c == '['
			}
		}
		s.offset++
	}
}

// readType returns a type, which ends at one of the terminators or at the brace that opens a body.
func (s *scanner) readType(terminators string) []byte {
	start, depth := s.offset, 0
	for {
		s.skipIdentifier()
		c := s.source[s.offset]
		switch {
		case c == '=' && s.hasPrefix("=>"):
			s.offset++
		case c == '<':
			depth++
		case c == '>':
			depth--
		case depth > 0 || c == '.':
		case strings.IndexByte(terminators, c) >= 0, c == '{' && s.offset > start && s.opensBody():
			return bytes.TrimRight(s.source[start:s.offset], " ")
		}
		s.skipToken()
	}
}

// opensBody distinguishes the brace after a complete type from one that starts an object type.
func (s *scanner) opensBody() bool {
	before := s.source[s.offset-3 : s.offset-1]
	return before[1] != '|' && before[1] != '&' && string(before) != "=>"
}

// skipTypeArguments moves past "<...>" if that is next.
func (s *scanner) skipTypeArguments() {
	if s.peekByte() == '<' {
		s.readType("(")
	}
}
