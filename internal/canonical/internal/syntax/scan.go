package syntax

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// scanner reads the subset of HCL that we write, some thirty times faster than the
// HCL parser. It aborts on anything else, errors included, and a fuzz test holds the two equal.
type scanner struct {
	text    string
	offset  int
	depth   int
	failure *scanFailure
	// itemStack holds the items of every node that is being read, innermost last.
	itemStack []Node
	// nodeBuffer is memory for finished items, taken from the heap in a few large pieces.
	nodeBuffer []Node
}

// scanFailure specifies where the scanner aborted.
type scanFailure struct {
	offset    int32
	isTooDeep bool
}

// maxArgumentCount keeps the search for a repeated argument short.
const maxArgumentCount = 64

func scanFile(text string) ([]Node, *scanFailure) {
	if !utf8.ValidString(text) || norm.NFC.QuickSpanString(text) < len(text) && !norm.NFC.IsNormalString(text) || strings.Contains(text, "\r") {
		return nil, &scanFailure{}
	}
	s := scanner{text: text, itemStack: make([]Node, 0, 32), nodeBuffer: make([]Node, strings.Count(text, "= ")+strings.Count(text, "{\n"))}
	items := s.scanBody()
	if s.offset < len(text) {
		s.abortScan()
	}
	return items, s.failure
}

// abortScan jumps to the end, which stops every loop.
func (s *scanner) abortScan() {
	if s.failure == nil {
		s.failure = &scanFailure{offset: int32(min(s.offset, len(s.text))), isTooDeep: s.depth > maxNesting}
	}
	s.offset = len(s.text)
}

// peekByte skips spaces and a comment. It returns the next byte, or zero at the end.
func (s *scanner) peekByte() byte {
	for ; s.offset < len(s.text); s.offset++ {
		switch c := s.text[s.offset]; {
		case c == '#' || c == '/' && strings.HasPrefix(s.text[s.offset:], "//"):
			length := strings.IndexByte(s.text[s.offset:], '\n')
			if length < 0 {
				s.abortScan()
				return 0
			}
			s.offset += length
			return '\n'
		case c != ' ' && c != '\t':
			return c
		}
	}
	return 0
}

func (s *scanner) acceptByte(c byte) bool {
	if s.peekByte() != c {
		return false
	}
	s.offset++
	return true
}

func (s *scanner) expectByte(c byte) {
	if !s.acceptByte(c) {
		s.abortScan()
	}
}

// hasMore skips empty lines, and reports whether something other than the closer comes next.
func (s *scanner) hasMore(closer byte) bool {
	for s.peekByte() == '\n' {
		s.offset++
	}
	return s.offset < len(s.text) && s.text[s.offset] != closer
}

func (s *scanner) scanWord() string {
	start := s.offset
	if s.offset += measureWord(s.text[start:]); s.offset == start {
		s.abortScan()
		return ""
	}
	return s.text[start:s.offset]
}

func (s *scanner) beginNode() (start int) {
	if s.depth++; s.depth > maxNesting {
		s.abortScan()
	}
	return len(s.itemStack)
}

// finishNode takes the items that were read since begin.
func (s *scanner) finishNode(start int) []Node {
	s.depth--
	count := len(s.itemStack) - start
	if count == 0 {
		return nil
	}
	if count > len(s.nodeBuffer) {
		s.nodeBuffer = make([]Node, max(count, 32))
	}
	items := s.nodeBuffer[:count:count]
	copy(items, s.itemStack[start:])
	s.nodeBuffer, s.itemStack = s.nodeBuffer[count:], s.itemStack[:start]
	return items
}

func (s *scanner) scanBody() []Node {
	start := s.beginNode()
	arguments := make([]string, 0, 16)
	for s.hasMore('}') {
		offset := int32(s.offset)
		name := s.scanWord()
		var n Node
		if s.acceptByte('=') {
			for _, earlier := range arguments {
				if earlier == name || len(arguments) > maxArgumentCount {
					s.abortScan()
				}
			}
			if arguments = append(arguments, name); s.peekByte() == '<' {
				n = Node{Kind: Heredoc, Text: s.scanHeredoc()}
			} else {
				n = s.scanValue()
			}
		} else {
			n = s.scanBlock()
		}
		n.Name, n.Offset = name, offset
		s.itemStack = append(s.itemStack, n)
		s.expectByte('\n')
	}
	return s.finishNode(start)
}

func (s *scanner) scanBlock() (n Node) {
	if s.peekByte() == '"' {
		n.Kind, n.Text = LabelledBlock, s.scanQuotedString()
	}
	if s.expectByte('{'); s.peekByte() == '\n' {
		n.Items = s.scanBody()
	}
	s.expectByte('}')
	return n
}

func (s *scanner) scanValue() Node {
	c := s.peekByte()
	n := Node{Offset: int32(s.offset)}
	switch {
	case c == '"':
		n.Kind, n.Text = String, s.scanQuotedString()
	case c == '[':
		n.Kind, n.Items = List, s.scanElements(']')
	case c == '{':
		n.Kind, n.Items = Object, s.scanMembers()
	case c == '-' || isDigit(c):
		n.Kind, n.Text = Number, s.scanNumber()
	default:
		if n.Kind, n.Text = Keyword, s.scanBareWord(); s.peekByte() == '(' {
			n.Kind, n.Items = Call, s.scanElements(')')
		}
	}
	return n
}

// scanBareWord leaves "for" to the HCL parser, for which it can start an expression.
func (s *scanner) scanBareWord() string {
	word := s.scanWord()
	if word == "for" {
		s.abortScan()
	}
	return word
}

func isDigit(c byte) bool { return c-'0' < 10 }

func (s *scanner) scanNumber() string {
	start := s.offset
	digits := func() {
		first := s.offset
		for s.offset < len(s.text) && isDigit(s.text[s.offset]) {
			s.offset++
		}
		if s.offset == first {
			s.abortScan()
		}
	}
	s.acceptByte('-')
	if digits(); strings.HasPrefix(s.text[s.offset:], ".") {
		s.offset++
		digits()
	}
	return s.text[start:s.offset]
}

func (s *scanner) scanElements(closer byte) []Node {
	s.offset++
	start := s.beginNode()
	for s.hasMore(closer) {
		element := s.scanValue()
		if s.itemStack = append(s.itemStack, element); s.hasMore(closer) {
			s.expectByte(',')
		}
	}
	s.expectByte(closer)
	return s.finishNode(start)
}

func (s *scanner) scanMembers() []Node {
	s.offset++
	start := s.beginNode()
	for s.hasMore('}') {
		offset, key := int32(s.offset), ""
		if s.peekByte() == '"' {
			key = s.scanQuotedString()
		} else {
			key = s.scanBareWord()
		}
		s.expectByte('=')
		member := s.scanValue()
		member.Name, member.Offset = key, offset
		if s.itemStack = append(s.itemStack, member); !s.acceptByte(',') && s.peekByte() != '}' {
			s.expectByte('\n')
		}
	}
	s.expectByte('}')
	return s.finishNode(start)
}
