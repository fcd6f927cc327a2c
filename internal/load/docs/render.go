package docs

import (
	"math"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
)

// renderBlocks returns blocks as Markdown that is self-contained: those no deeper than
// top start at the margin, the rest keep their nesting, and the decorative HTML is gone.
func (l *linkResolver) renderBlocks(blocks []block, top int) string {
	var out strings.Builder
	size := 0
	for _, b := range blocks {
		size += len(b.text) + len("\n\n")
	}
	out.Grow(size)
	margin := 0
	for _, b := range blocks {
		text := l.normalizeBlock(b)
		if text == "" {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
			if b.followsBlankLine || b.kind == headingBlock || markdown.OpensCallout(text) {
				out.WriteByte('\n')
			}
		}
		width := margin
		if b.depth <= top {
			margin = measureIndent(b.text)
			if width = margin; b.kind == paragraphBlock {
				width = math.MaxInt32
			} else if b.kind == indentedBlock {
				width = max(0, margin-tabWidth)
			}
		}
		writeDedentedLines(&out, text, width)
	}
	return out.String()
}

// normalizeBlock returns a block's text, or "" for one that only decorates the page.
func (l *linkResolver) normalizeBlock(b block) string {
	switch b.kind {
	case ruleBlock:
		return ""
	case commentBlock:
		_, after, _ := strings.Cut(b.text, "-->")
		return strings.TrimSpace(after)
	case headingBlock:
		return strings.Repeat("#", max(3, b.level)) + " " + b.getTitle()
	case fenceBlock:
		return closeFence(b)
	case indentedBlock:
		return b.text
	}
	text := l.resolveLinks(stripHTMLMarkup(b.text))
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n")
}

// closeFence drops an empty fence, and closes one that the page leaves open.
func closeFence(b block) string {
	if _, code := b.getCode(); strings.TrimSpace(code) == "" {
		return ""
	}
	opening := strings.TrimLeft(b.text, " \t")
	marker := opening[:len(opening)-len(strings.TrimLeft(opening, "`~"))]
	if strings.HasSuffix(b.text, marker) {
		return b.text
	}
	return b.text + "\n" + b.text[:len(b.text)-len(opening)] + marker
}

var (
	anchorTag = lazy.Regexp(`<a (?:name|id) ?= ?["']?#?([^"'>]*)["']?\s*/?>(?:\s*</a>)?`)
	// buttonPattern is a box that holds nothing but a linked image.
	buttonPattern = lazy.Regexp(`^<div[^>]*>\s*<a [^>]*>\s*<img [^>]*>\s*</a>\s*</div>$`)
)

func stripHTMLMarkup(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	if before, box, found := strings.Cut(text, "<div"); found {
		if box, after, closed := strings.Cut(box, "</div>"); closed && buttonPattern().MatchString("<div"+box+"</div>") {
			text = before + after
		}
	}
	if before, rest, found := strings.Cut(text, "<!--"); found && strings.Count(before, "`")%2 == 0 {
		if _, after, closed := strings.Cut(rest, "-->"); closed {
			text = before + after
		}
	}
	return stripAnchors(text)
}

func stripAnchors(text string) string {
	text, _ = cutAnchors(text)
	return text
}

// cutAnchors removes the link targets from a text, and returns their names.
func cutAnchors(text string) (rest string, anchors []string) {
	if !strings.Contains(text, "<a ") {
		return text, nil
	}
	// Nearly every anchor is written this one way, and a pattern is slow.
	for _, opening := range []string{`<a name="`, `<a id="`} {
		if before, tag, found := strings.Cut(text, opening); found {
			if name, after, closed := strings.Cut(tag, `"></a>`); closed && !strings.Contains(name, `"`) && !strings.Contains(after, "<a ") {
				return before + after, []string{strings.TrimPrefix(name, "#")}
			}
		}
	}
	for _, match := range anchorTag().FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, match[1])
	}
	return anchorTag().ReplaceAllString(text, ""), anchors
}

// listCodeSpans returns the backticked pieces of a text.
func listCodeSpans(text string) []string {
	var spans []string
	for {
		_, rest, opened := strings.Cut(text, "`")
		span, rest, closed := strings.Cut(rest, "`")
		if !opened || !closed {
			return spans
		}
		spans, text = append(spans, span), rest
	}
}
