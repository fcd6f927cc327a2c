package changelog

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
)

// renderer holds the syntax of one format of release notes. Its functions return whole lines, except inline, words and verbatim.
type renderer struct {
	// renderHeading takes a depth of 0 for the release, 1 for a section and 2 for an owner.
	renderHeading func(depth int, s section, text string) string
	renderInline  func(text string) string
	renderNotice  func(text string) string
	renderWordRun func(run wordRun) string
	renderCode    func(lines []string) string
	// renderVerbatim renders Markdown that a maintainer wrote.
	renderVerbatim func(text string) string
	// renderChangeID returns the ID of a change that can fail a gate. A renderer that has one does not group such changes.
	renderChangeID func(c *diff.Change) string
}

// writeText prints the release notes in the document's style.
func (r *renderer) writeText(w io.Writer, d *Document) error {
	if d.Style == HashiCorpStyle {
		return r.buildHashiCorpLayout(d).writeDocument(w, d, r)
	}
	paragraphs := []string{r.renderHeading(0, 0, d.formatTitle()), r.renderInline(d.formatSummary()) + "\n"}
	for _, notice := range d.listNotices() {
		paragraphs = append(paragraphs, r.renderNotice(notice))
	}
	notes := notesLayout{header: strings.Join(paragraphs, "\n")}
	entries := slices.DeleteFunc(d.buildNotesOutline(r.renderChangeID != nil), func(e outlineEntry) bool {
		isHidden := e.section == otherConsumersSection || len(e.changes) > 0 && slices.Contains(d.Omit, d.Weight(e.changes[0]))
		if isHidden {
			notes.omittedCount += e.countChanges()
		}
		return isHidden
	})
	for i := range entries {
		notes.items = append(notes.items, layoutItem{changeCount: entries[i].countChanges(), renderText: func(isBrief bool) string {
			return r.renderHeadings(entries, i) + r.renderEntry(d, &entries[i], isBrief)
		}})
	}
	return notes.writeDocument(w, d, r)
}

// renderHeadings returns the headings that precede entries[i].
func (r *renderer) renderHeadings(entries []outlineEntry, i int) (text string) {
	e := &entries[i]
	startsSection := i == 0 || e.section != entries[i-1].section
	if startsSection {
		text = "\n" + r.renderHeading(1, e.section, sectionTitles[e.section])
	}
	if e.heading != "" && (startsSection || e.heading != entries[i-1].heading) {
		text += "\n" + r.renderHeading(2, e.section, diff.Code(e.heading))
	}
	if text != "" {
		text += "\n"
	}
	return text
}

func (r *renderer) renderEntry(d *Document, e *outlineEntry, isBrief bool) string {
	if e.note != nil {
		return r.renderNoteEntry(d, e, isBrief)
	}
	c, limit := e.changes[0], 0
	if isBrief || e.section == documentationSection && !d.FullDocs {
		limit = shortListLimit
	} else if e.section == churnSection {
		limit = longListLimit
	}
	lead := r.renderInline(e.formatFirstLine(limit))
	if e.kind == nameListGroup || e.kind == summaryGroup {
		return "- " + lead + "\n"
	}
	if r.renderChangeID != nil && e.section <= inDoubtSection {
		lead += " " + r.renderChangeID(c)
	}
	details, essentialCount := d.listDetails(e)
	switch detail := formatDetail(c); {
	case isBrief:
		details = details[:essentialCount]
	case detail != "" && e.section >= deprecationsSection && (len(e.changes) <= shortListLimit || e.kind == samePredicateGroup):
		lead += " " + r.renderInline(detail)
	case detail != "":
		details = slices.Insert(details, 0, "Note: "+detail)
	}
	if e.hasFieldList() {
		details = append(e.listFieldsByOwner(limit), details...)
	}
	if e.kind == sameRuleGroup {
		details = append(e.listMessages(limit), details...)
	}
	text := "- " + lead + "\n"
	if c.Prose && e.kind != sameRuleGroup && !isBrief && !isCodeEdit(c) {
		text += "  > " + r.renderWordDiff(c) + "\n"
	}
	return text + r.renderDetails(d, c, details, isBrief)
}

// renderNoteEntry prints a hand-written note in place of the changes that it describes, and keeps their upgrade steps.
func (r *renderer) renderNoteEntry(d *Document, e *outlineEntry, isBrief bool) string {
	text := "- " + r.renderNote(d, e.note, e.note.formatText()) + "\n"
	for _, c := range e.changes {
		if d.Weight(c) < diff.Risky && c.Uses == nil {
			continue
		}
		details, essentialCount := d.listDetails(&outlineEntry{changes: []*diff.Change{c}})
		if isBrief {
			details = details[:essentialCount]
		}
		if r.renderChangeID != nil {
			text += "  - " + r.renderInline(diff.Code(c.Path)) + " " + r.renderChangeID(c) + "\n"
		} else if len(e.changes) > 1 && len(details) > 0 {
			details = []string{diff.Code(c.Path) + ": " + strings.Join(details, " ")}
		}
		text += r.renderDetails(d, c, details, isBrief)
	}
	return text
}

// renderNote returns the text of a note and its links, indented to continue a list item.
func (r *renderer) renderNote(d *Document, note *Note, text string) string {
	lines := strings.Split(r.renderVerbatim(note.appendLinks(text, d.Repository)), "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight(replaceControlCharacters(line), " "); i > 0 && lines[i] != "" {
			lines[i] = "  " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

func (r *renderer) renderDetails(d *Document, c *diff.Change, details []string, isBrief bool) (text string) {
	for _, line := range details {
		text += "  - " + r.renderInline(line) + "\n"
	}
	if !isBrief && d.getExampleConsumer(c) != "" {
		text += r.renderCode(formatExampleDiff(c.Example))
	}
	return text
}

func (r *renderer) renderWordDiff(c *diff.Change) string {
	rendered := xslices.Map(diffDescriptions(c), r.renderWordRun)
	if rendered == nil {
		return "Only its formatting changed."
	}
	return strings.Join(rendered, " ")
}

// replaceControlCharacters keeps text on one line, and removes what could control a terminal or reorder adjacent text.
func replaceControlCharacters(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || r >= 0x202a && unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
