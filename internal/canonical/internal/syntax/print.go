package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/printer"
)

// maxInlineWidth is how long a list or an object may be and still stay on one line.
const maxInlineWidth = 80

// Print returns top-level blocks as HCL's own formatter would format them.
func Print(blocks ...Node) string {
	var p nodePrinter
	for i := range blocks {
		if i > 0 {
			p.Blank()
		}
		p.printItems(blocks[i : i+1])
	}
	return string(p.Buf)
}

// IsHeredocSafe reports whether a text, which ends in a line break, round-trips through a readable heredoc.
func IsHeredocSafe(text string) bool {
	flush := false
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t")
		if !isPlainLine(content) || strings.ContainsFunc(line[:len(line)-1], func(r rune) bool { return r != '\t' && !unicode.IsGraphic(r) }) {
			return false
		}
		flush = flush || content == line && line != "\n"
	}
	for _, run := range [...]string{"$${", "%%{", "$%{", "%${"} {
		flush = flush && !strings.Contains(text, run)
	}
	return flush
}

type nodePrinter struct{ printer.Printer }

var templateEscaper = strings.NewReplacer("${", "$${", "%{", "%%{")

// printItems prints a body or an object. Neighbouring one-line values line up their equals signs.
func (p *nodePrinter) printItems(items []Node) {
	width := 0
	for i := range items {
		n := &items[i]
		if n.IsBlock() {
			if i > 0 && !items[i-1].IsBlock() {
				p.Blank()
			}
			p.printBlock(n)
			continue
		}
		name, broken := formatKey(n.Name), needsLineBreak(n)
		if broken {
			width = 0
		} else if width == 0 {
			for j := i; j < len(items) && !items[j].IsBlock() && !needsLineBreak(&items[j]); j++ {
				width = max(width, len(formatKey(items[j].Name)))
			}
		}
		p.Start(name, strings.Repeat(" ", max(0, width-len(name))), " = ")
		p.printValue(n, broken)
		p.End()
	}
}

func (p *nodePrinter) printBlock(n *Node) {
	if p.Start(n.Name, " "); n.Kind == LabelledBlock {
		p.Buf = append(appendQuotedString(p.Buf, n.Text, unicode.MaxRune), ' ')
	}
	if len(n.Items) == 0 {
		p.End("{}")
		return
	}
	p.printIndentedLines("{", "}", func() { p.printItems(n.Items) })
	p.End()
}

func (p *nodePrinter) printIndentedLines(opener, closer string, lines func()) {
	p.End(opener)
	p.Prefix += "  "
	lines()
	p.Prefix = p.Prefix[2:]
	p.Start(closer)
}

func (p *nodePrinter) printValue(n *Node, broken bool) {
	switch {
	case n.Kind == String:
		p.Buf = appendQuotedString(p.Buf, n.Text, unicode.MaxRune)
	case n.Kind == Heredoc:
		p.printHeredoc(n.Text)
	case n.Kind == Call:
		p.Put(n.Text, "(")
		p.printInlineItems(n, broken)
		p.Put(")")
	case n.Kind == List && broken:
		p.printIndentedLines("[", "]", func() {
			for i := range n.Items {
				p.Start()
				p.printValue(&n.Items[i], needsLineBreak(&n.Items[i]))
				p.End(",")
			}
		})
	case n.Kind == List:
		p.Put("[")
		p.printInlineItems(n, false)
		p.Put("]")
	case n.Kind != Object:
		p.Put(n.Text)
	case broken:
		p.printIndentedLines("{", "}", func() { p.printItems(n.Items) })
	case len(n.Items) == 0:
		p.Put("{}")
	default:
		p.Put("{ ")
		p.printInlineItems(n, false)
		p.Put(" }")
	}
}

func (p *nodePrinter) printInlineItems(n *Node, breakLast bool) {
	for i := range n.Items {
		p.PutIf(i > 0, ", ")
		if n.Kind == Object {
			p.Put(formatKey(n.Items[i].Name), " = ")
		}
		p.printValue(&n.Items[i], breakLast && i == len(n.Items)-1)
	}
}

func (p *nodePrinter) printHeredoc(text string) {
	p.Put(heredocOpener)
	for line := range strings.Lines(templateEscaper.Replace(text)) {
		if strings.TrimLeft(line, " \t") != "\n" {
			p.Start("  ")
		}
		p.Put(line)
	}
	p.Start(heredocMarker)
}

// needsLineBreak reports whether a value takes several lines. A call breaks inside its last argument.
func needsLineBreak(n *Node) bool {
	last := n
	for last.Kind == Call && len(last.Items) > 0 {
		last = &last.Items[len(last.Items)-1]
	}
	return len(last.Items) > 0 && computeRemainingWidth(n, maxInlineWidth) < 0
}

func computeRemainingWidth(n *Node, availableWidth int) int {
	availableWidth -= len(n.Name) + len(n.Text) + 4
	for i := 0; i < len(n.Items) && availableWidth >= 0; i++ {
		availableWidth = computeRemainingWidth(&n.Items[i], availableWidth)
	}
	return availableWidth
}

// formatKey is ASCII, so that its length is its width.
func formatKey(name string) string {
	if IsWord(name) && name != "for" {
		return name
	}
	return string(appendQuotedString(nil, name, unicode.MaxASCII))
}

func appendQuotedString(out []byte, text string, highest rune) []byte {
	out = append(out, '"')
	for i, r := range text {
		switch escape := strings.IndexRune("\"\\\n\r\t", r); {
		case escape >= 0:
			out = append(out, '\\', `"\nrt`[escape])
		case (r == '$' || r == '%') && strings.HasPrefix(text[i+1:], "{") && (i == 0 || text[i-1] != '$' && text[i-1] != '%'):
			out = append(out, byte(r), byte(r))
		// Doubling is ambiguous after a run of signs, so there the brace is hidden.
		case r == '{' && len(strings.TrimRight(text[max(0, i-2):i], "$%")) == 0 && i > 1, r > highest, !unicode.IsGraphic(r):
			if r > 0xffff {
				out = fmt.Appendf(out, `\U%08x`, r)
			} else {
				out = fmt.Appendf(out, `\u%04x`, r)
			}
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
