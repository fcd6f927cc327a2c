package docs

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/schemagen/schemagen/internal/markdown"
)

type blockKind uint8

const (
	paragraphBlock blockKind = iota
	headingBlock
	// itemBlock is a bullet with its first paragraph. The rest of it follows as deeper blocks.
	itemBlock
	fenceBlock
	indentedBlock
	ruleBlock
	commentBlock
)

// block is a run of whole lines. A page is a flat list of them, because real pages
// indent too loosely for Markdown's own tree to specify what belongs to what.
type block struct {
	kind blockKind
	// depth counts the bullets that hold the block.
	depth int
	// level is a heading's.
	level int
	line  int
	// text is the source, without the blank lines after it.
	text string
	// followsBlankLine reports whether a blank line comes before it.
	followsBlankLine bool
}

// maxNesting bounds how deep lists open, since goldmark's time grows with the square of it.
const maxNesting = 64

// conditionalParser is a block parser that opens only where a condition holds.
type conditionalParser struct {
	parser.BlockParser
	allows func(line []byte, pc parser.Context) bool
}

func (g conditionalParser) Open(parent ast.Node, reader gtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !g.allows(line, pc) {
		return nil, parser.NoChildren
	}
	return g.BlockParser.Open(parent, reader, pc)
}

// blockParser finds blocks and nothing inline. It recognizes no underlined heading, which would turn a
// divider into one, and no HTML but comments, which would swallow the heading after a button.
var blockParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(conditionalParser{parser.NewListParser(), func(_ []byte, pc parser.Context) bool {
		return len(pc.OpenedBlocks()) < maxNesting
	}}, 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(conditionalParser{parser.NewHTMLBlockParser(), func(line []byte, _ parser.Context) bool {
		return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
	}}, 900),
	util.Prioritized(parser.NewParagraphParser(), 1000),
), parser.WithParagraphTransformers(util.Prioritized(&rawParagraph{}, 0)))

// rawParagraph substitutes for a paragraph, so that goldmark spends no time on its inline text.
type rawParagraph struct{ ast.TextBlock }

func (*rawParagraph) IsRaw() bool { return true }

func (*rawParagraph) Transform(node *ast.Paragraph, _ gtext.Reader, _ parser.Context) {
	raw := &rawParagraph{}
	raw.SetLines(node.Lines())
	node.Parent().ReplaceChild(node.Parent(), node, raw)
}

// blockSplitter cuts a source at the start of each block.
type blockSplitter struct {
	source string
	blocks []block
	// start and line locate the last block, whose end is not yet known.
	start, line int
}

// splitBlocks reads Markdown whose first line has the given number.
func splitBlocks(source string, firstLine int) []block {
	s := blockSplitter{source: source, line: firstLine}
	document := blockParser.Parse(gtext.NewReader([]byte(source)))
	// A node can split into several blocks.
	s.blocks = make([]block, 0, countLeaves(document)*9/8)
	s.visitChildren(document, 0)
	s.closeBlock(len(source))
	return s.blocks
}

func countLeaves(parent ast.Node) (count int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		count += max(1, countLeaves(node))
	}
	return count
}

func (s *blockSplitter) visitChildren(parent ast.Node, depth int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.List:
			s.visitChildren(node, depth)
		case *ast.ListItem:
			s.openBlock(node.Pos(), block{kind: itemBlock, depth: depth})
			s.visitChildren(node, depth+1)
		case *ast.Heading:
			s.openBlock(node.Pos(), block{kind: headingBlock, depth: depth, level: node.Level})
		case *ast.FencedCodeBlock:
			s.openBlock(node.Pos(), block{kind: fenceBlock, depth: depth})
		case *ast.ThematicBreak:
			s.openBlock(node.Pos(), block{kind: ruleBlock, depth: depth})
		case *ast.HTMLBlock:
			s.openBlock(node.Pos(), block{kind: commentBlock, depth: depth})
		case *ast.CodeBlock:
			s.openLines(node.Lines(), block{kind: indentedBlock, depth: depth})
		default:
			s.openLines(node.Lines(), block{kind: paragraphBlock, depth: depth})
		}
	}
}

// openLines opens a block of text, and another wherever the author meant one and Markdown has none.
func (s *blockSplitter) openLines(lines *gtext.Segments, first block) {
	introduced := false
	for i := range lines.Len() {
		at := lines.At(i)
		line := strings.TrimSpace(s.source[at.Start:at.Stop])
		switch {
		case strings.HasPrefix(line, "* `") || strings.HasPrefix(line, "- `"):
			s.openBlock(at.Start, block{kind: itemBlock, depth: first.depth})
		case strings.HasPrefix(line, "##") && i == 0 && first.kind == paragraphBlock:
			s.openBlock(at.Start, block{kind: headingBlock, depth: first.depth, level: len(line) - len(strings.TrimLeft(line, "#"))})
		case i == 0:
			s.openBlock(at.Start, first)
		case introduced || startsIntroduction(line) || markdown.OpensCallout(line):
			next := block{kind: paragraphBlock, depth: first.depth}
			if s.source[at.Start-1] == '\n' {
				next.depth = 0
			}
			s.openBlock(at.Start, next)
		}
		introduced = strings.HasSuffix(line, ":") && startsIntroduction(line)
	}
}

// openBlock starts a block on the line that holds an offset, unless one already starts there.
func (s *blockSplitter) openBlock(offset int, b block) {
	offset = min(max(offset, s.start), len(s.source))
	start := s.start + strings.LastIndexByte(s.source[s.start:offset], '\n') + 1
	if start == s.start && len(s.blocks) > 0 {
		return
	}
	b.followsBlankLine = s.closeBlock(start)
	s.line += strings.Count(s.source[s.start:start], "\n")
	s.start, b.line = start, s.line
	s.blocks = append(s.blocks, b)
}

// closeBlock ends the last block, and reports whether blank lines follow it.
func (s *blockSplitter) closeBlock(end int) bool {
	if len(s.blocks) == 0 {
		return true
	}
	whole := s.source[s.start:end]
	text := strings.TrimRight(whole, " \t\n")
	s.blocks[len(s.blocks)-1].text = text
	return strings.Count(whole[len(text):], "\n") > 1
}

// getTitle returns a heading's words.
func (b block) getTitle() string {
	return strings.ReplaceAll(strings.Trim(stripAnchors(b.text), "# \t\n"), `\_`, "_")
}

// getContent returns an item without its marker.
func (b block) getContent() string {
	text := strings.TrimLeft(b.text, " \t")
	if end := strings.IndexAny(text, " \t\n"); end >= 0 {
		return strings.TrimLeft(text[end:], " \t\n")
	}
	return ""
}

// getCode returns a fence's language and what it holds.
func (b block) getCode() (syntax, code string) {
	opening, code, _ := strings.Cut(b.text, "\n")
	if last := strings.LastIndexByte(code, '\n') + 1; strings.Trim(code[last:], " \t`~") == "" {
		code = code[:last]
	}
	if words := strings.Fields(strings.TrimLeft(opening, " \t`~")); len(words) > 0 {
		syntax = strings.ToLower(words[0])
	}
	if measureIndent(opening) == 0 {
		return syntax, code
	}
	var out strings.Builder
	writeDedentedLines(&out, code, measureIndent(opening))
	return syntax, out.String()
}

const tabWidth = 4

func measureIndent(line string) int {
	width := 0
	for _, c := range []byte(line) {
		switch c {
		case ' ':
			width++
		case '\t':
			width += tabWidth - width%tabWidth
		default:
			return width
		}
	}
	return width
}

// writeDedentedLines writes lines with up to width columns of indentation removed, and no trailing spaces.
func writeDedentedLines(out *strings.Builder, text string, width int) {
	for line := range strings.Lines(text) {
		if bare := strings.Trim(line, " \t\n"); bare != "" {
			out.WriteString(strings.Repeat(" ", max(0, measureIndent(line)-width)))
			out.WriteString(bare)
		}
		if strings.HasSuffix(line, "\n") {
			out.WriteByte('\n')
		}
	}
}
