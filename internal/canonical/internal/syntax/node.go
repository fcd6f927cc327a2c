// Package syntax parses and prints the part of HCL that canonical schemas use:
// blocks, literal values, keywords and calls. It does not interpret them.
package syntax

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/schemagen/schemagen/model"
)

// Kind specifies what a [Node] is.
type Kind uint8

// The kinds of node, each with what its Text and Items hold.
const (
	Block         Kind = iota // no label; the body
	LabelledBlock             // the label; the body
	String                    // the value
	Heredoc                   // the value, with its last line break
	Number                    // the digits, as written
	Keyword                   // a bare word, such as true or string
	Call                      // the function; the arguments
	List                      // the elements
	Object                    // the members
	Invalid                   // an expression that has already been reported
)

// Node is a block, or a value with the name that it is assigned to.
type Node struct {
	Kind Kind
	// Offset is where the node starts in its file, name included.
	Offset int32
	// Name is a block's type, an argument's name or an object's key.
	Name  string
	Text  string
	Items []Node
}

// IsBlock reports whether n is a block and not a value.
func (n *Node) IsBlock() bool { return n.Kind <= LabelledBlock }

// Item returns the first item of that name, or nil.
func (n *Node) Item(name string) *Node {
	for i := range n.Items {
		if n.Items[i].Name == name {
			return &n.Items[i]
		}
	}
	return nil
}

// File is one source text.
type File struct {
	// Name is what diagnostics call the file.
	Name string
	Text string

	indexOnce  sync.Once
	lineStarts []int
}

// Position turns an offset into a line and a column.
func (f *File) Position(offset int32) model.Position {
	line, start := f.findLine(int(offset))
	column := int(offset) - start
	// Far into a line bytes will do, or many errors on one line would take quadratic time.
	if column < 4096 {
		column = utf8.RuneCountInString(f.Text[start:offset])
	}
	return model.Position{File: f.Name, Line: line, Column: 1 + column}
}

// Errorf returns an error that quotes the line at an offset.
func (f *File) Errorf(offset int32, format string, args ...any) model.Diagnostic {
	const longestExcerpt = 160
	d := model.Errorf(f.Position(offset), format, args...)
	_, start := f.findLine(int(offset))
	start = max(start, int(offset)-longestExcerpt/2)
	line, _, _ := strings.Cut(f.Text[start:min(len(f.Text), start+longestExcerpt)], "\n")
	d.Excerpt = strings.ToValidUTF8(line, "")
	return d
}

func (f *File) findLine(offset int) (line, start int) {
	// Most files are asked only where their first block starts, and need no index.
	if before := f.Text[:offset]; offset < 256 {
		return 1 + strings.Count(before, "\n"), 1 + strings.LastIndexByte(before, '\n')
	}
	f.indexOnce.Do(func() {
		next := 0
		for line := range strings.SplitAfterSeq(f.Text, "\n") {
			f.lineStarts = append(f.lineStarts, next)
			next += len(line)
		}
	})
	line, _ = slices.BinarySearch(f.lineStarts, offset+1)
	return line, f.lineStarts[line-1]
}

// IsWord reports whether s is an ASCII identifier, which needs no quotes.
func IsWord(s string) bool { return s != "" && measureWord(s) == len(s) }

func measureWord(s string) int {
	for i := range len(s) {
		if c := s[i]; c|0x20-'a' >= 26 && c != '_' && (i == 0 || c-'0' >= 10 && c != '-') {
			return i
		}
	}
	return len(s)
}

// Equal reports whether two lists of nodes are equal apart from their offsets.
func Equal(a, b []Node) bool {
	return slices.EqualFunc(a, b, func(a, b Node) bool {
		return a.Kind == b.Kind && a.Name == b.Name && a.Text == b.Text && Equal(a.Items, b.Items)
	})
}
