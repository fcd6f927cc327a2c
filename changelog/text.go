package changelog

import (
	"io"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
)

// The terminal's graphic renditions.
const (
	ansiBold   = "1"
	ansiFaint  = "2"
	ansiRed    = "31"
	ansiGreen  = "32"
	ansiYellow = "33"
	ansiCyan   = "36"
)

func writeText(w io.Writer, d *Document) error { return newTextRenderer(d.Color).writeText(w, d) }

// newTextRenderer returns the renderer for terminals. Every colour also has a plain-text marker.
func newTextRenderer(color bool) *renderer {
	paint := func(rendition, text string) string {
		if !color || rendition == "" {
			return text
		}
		return "\x1b[" + rendition + "m" + text + "\x1b[0m"
	}
	inline := func(text string) string {
		if !color {
			return replaceControlCharacters(text)
		}
		var b strings.Builder
		for span, isCode := range diff.Spans(replaceControlCharacters(text)) {
			if isCode {
				span = paint(ansiCyan, span)
			}
			b.WriteString(span)
		}
		return b.String()
	}
	return &renderer{
		renderHeading: func(depth int, s section, text string) string {
			if depth == 1 {
				return paint(ansiBold, paint([sectionCount]string{breakingSection: ansiRed, breakingSDKsSection: ansiRed, riskySection: ansiYellow}[s], strings.ToUpper(text))) + "\n"
			}
			return paint(ansiBold, strings.Trim(replaceControlCharacters(text), "`")) + "\n"
		},
		renderInline:   inline,
		renderVerbatim: func(text string) string { return text },
		renderNotice:   func(text string) string { return "Note: " + inline(text) + "\n" },
		renderWordRun: func(p wordRun) string {
			marks := [...][3]string{equalOperation: {}, deleteOperation: {ansiRed, "[-", "-]"}, insertOperation: {ansiGreen, "{+", "+}"}}[p.operation]
			return paint(marks[0], marks[1]+replaceControlCharacters(p.text)+marks[2])
		},
		renderCode: func(lines []string) (text string) {
			for _, line := range lines {
				rendition := map[string]string{"-": ansiRed, "+": ansiGreen}[line[:min(1, len(line))]]
				text += strings.TrimRight("      "+paint(rendition, line), " ") + "\n"
			}
			return text
		},
		renderChangeID: func(c *diff.Change) string { return paint(ansiFaint, "["+c.Rule+" "+c.ID+"]") },
	}
}

// formatPlainText writes all that is known of one change as lines of plain text, for the CI formats.
func (d *Document) formatPlainText(c *diff.Change) string {
	all := []string{formatMessage(c)}
	if detail := formatDetail(c); detail != "" {
		all = append(all, detail)
	}
	if c.Prose && !isCodeEdit(c) {
		all = append(all, newTextRenderer(false).renderWordDiff(c))
	}
	details, _ := d.listDetails(&outlineEntry{changes: []*diff.Change{c}})
	return xslices.Join(slices.Concat(all, details, []string{"Change id: " + c.ID}), "\n", replaceControlCharacters)
}
