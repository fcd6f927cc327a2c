package changelog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// hashicorpTitles are the sections of a HashiCorp changelog, in order.
var hashicorpTitles = []string{"BREAKING CHANGES", "NOTES", "FEATURES", "ENHANCEMENTS", "BUG FIXES"}

// hashicorpSections maps a section to an index of hashicorpTitles.
var hashicorpSections = map[section]int{
	breakingSection: 0, riskySection: 1, inDoubtSection: 1, generalNotesSection: 1, deprecationsSection: 1, documentationSection: 1, churnSection: 1,
	featuresSection: 2, newOwnersSection: 2, breakingSDKsSection: 3, newFieldsSection: 3, additionsSection: 3, improvementsSection: 3, bugFixesSection: 4,
}

const (
	// maxRepeatedLines is the number of owners that can each have a line with the same text.
	maxRepeatedLines = 10
	// maxDocsLines is the number of owners that can each have a line about their documentation.
	maxDocsLines = 20
)

// hashicorpLine is one list item, of the form "scope: text".
type hashicorpLine struct {
	section     section
	scope, text string
	changes     []*diff.Change
	note        *Note
}

// buildHashiCorpLayout follows the conventions of the changelogs of HashiCorp's providers.
func (r *renderer) buildHashiCorpLayout(d *Document) notesLayout {
	lines := d.listHashiCorpLines()
	notes := notesLayout{header: r.renderHeading(0, 0, cmp.Or(d.New.Version, "Unreleased"))}
	if len(lines) == 0 {
		notes.header += "\n" + r.renderInline(d.formatTotals()) + "\n"
	}
	for i, line := range lines {
		title := ""
		if index := hashicorpSections[line.section]; i == 0 || index != hashicorpSections[lines[i-1].section] {
			title = "\n" + hashicorpTitles[index] + ":\n\n"
		}
		text := r.renderHashiCorpLine(d, line)
		notes.items = append(notes.items, layoutItem{changeCount: max(len(line.changes), 1), renderText: func(bool) string { return title + "* " + text + "\n" }})
	}
	return notes
}

func (r *renderer) renderHashiCorpLine(d *Document, line hashicorpLine) (text string) {
	switch {
	case line.note != nil && line.note.getNewOwner() != "":
		text = r.renderNote(d, line.note, formatNewOwner(line.note.getTypeInfo().newKind)+line.note.getNewOwner())
	case line.note != nil:
		text = r.renderNote(d, line.note, line.note.Text)
	case line.section == newOwnersSection:
		text = r.renderVerbatim(formatNewOwner(getOwner(line.changes[0]).Kind)) + r.renderInline(line.text)
	default:
		text = r.renderInline(line.scope + ": " + line.text)
	}
	for _, c := range line.changes {
		if r.renderChangeID != nil && d.Weight(c) >= diff.Risky {
			text += " " + r.renderChangeID(c)
		}
	}
	return text
}

func formatNewOwner(kind model.OwnerKind) string { return "**New " + kind.Info().Title + ":** " }

func (d *Document) listHashiCorpLines() (lines []hashicorpLine) {
	noteEntries, described := d.mergeNotes()
	var bySection [sectionCount][]*diff.Change
	for i := range d.Changes {
		if c := &d.Changes[i]; described[c] == nil && !slices.Contains(d.Omit, d.Weight(c)) {
			s := d.getSection(c)
			if s == breakingSection && d.breaksOnlySDKs(c) {
				s = riskySection
			}
			bySection[s] = append(bySection[s], c)
		}
	}
	for s, changes := range bySection[:otherConsumersSection] {
		lines = append(lines, foldRepeatedLines(d.groupHashiCorpLines(section(s), sortByOwner(changes)))...)
	}
	for _, e := range noteEntries {
		if e.section == breakingSDKsSection {
			e.section = e.note.getTypeInfo().section
		}
		if len(e.changes) == 0 || !slices.Contains(d.Omit, d.Weight(e.changes[0])) {
			scope, _, _ := strings.Cut(e.note.Text, ":")
			lines = append(lines, hashicorpLine{section: e.section, scope: scope, changes: e.changes, note: e.note})
		}
	}
	for i, line := range lines {
		if line.note != nil && line.note.getNewOwner() != "" {
			lines[i].scope = formatNewOwner(line.note.getTypeInfo().newKind) + line.note.getNewOwner()
		}
	}
	slices.SortStableFunc(lines, func(a, b hashicorpLine) int {
		isDocs := func(line hashicorpLine) section { return max(line.section, bugFixesSection) }
		return cmp.Or(hashicorpSections[a.section]-hashicorpSections[b.section], cmp.Compare(isDocs(a), isDocs(b)), strings.Compare(a.scope, b.scope))
	})
	return d.insertSDKLine(lines)
}

// insertSDKLine adds a note on the changes that break only SDKs, which are listed by what they mean to Terraform.
func (d *Document) insertSDKLine(lines []hashicorpLine) []hashicorpLine {
	var paths, broken []string
	for i := range d.Changes {
		if c := &d.Changes[i]; d.breaksOnlySDKs(c) {
			paths, broken = append(paths, c.Path), append(broken, c.Breaks...)
		}
	}
	if paths == nil || slices.Contains(d.Omit, diff.Breaking) {
		return lines
	}
	consumers := slices.DeleteFunc(slices.Clone(d.Consumers), func(consumer string) bool { return !slices.Contains(broken, consumer) })
	index := slices.IndexFunc(lines, func(line hashicorpLine) bool { return hashicorpSections[line.section] > 0 })
	if index < 0 {
		index = len(lines)
	}
	return slices.Insert(lines, index, hashicorpLine{section: generalNotesSection, scope: "sdk", text: "Programs that use " + formatConsumers(consumers) +
		" may need edits for the changes to " + formatNames(slices.Compact(paths), longListLimit)})
}

// groupHashiCorpLines gives one line to the changes of one owner that differ only in their fields.
func (d *Document) groupHashiCorpLines(s section, changes []*diff.Change) (lines []hashicorpLine) {
	if s == documentationSection {
		changes = dropDuplicateDataSourceDocs(changes)
	}
	getKey := func(c *diff.Change) string {
		switch {
		case s == documentationSection, s == newFieldsSection && getOwner(c) != nil:
			return c.Heading()
		case computePredicateKey(c) != "":
			return c.Heading() + "\x00" + computePredicateKey(c)
		}
		return c.ID
	}
	for _, group := range xslices.GroupBy(changes, getKey) {
		lines = append(lines, hashicorpLine{section: s, scope: formatScope(group[0]), changes: group})
	}
	if s == documentationSection && len(lines) > maxDocsLines && !d.FullDocs {
		all := outlineEntry{changes: changes}
		text := "Update the documentation of " + formatNames(all.collectNames((*diff.Change).Heading), shortListLimit)
		return []hashicorpLine{{section: s, scope: "docs", text: text, changes: changes}}
	}
	for i := range lines {
		if lines[i].text = d.formatHashiCorpText(s, lines[i].changes); s == newOwnersSection {
			lines[i].scope = formatNewOwner(getOwner(lines[i].changes[0]).Kind) + lines[i].text
		}
	}
	return lines
}

// dropDuplicateDataSourceDocs removes the edits to a data source's docs that repeat those of its resource, which sorts first.
func dropDuplicateDataSourceDocs(changes []*diff.Change) []*diff.Change {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(changes), func(c *diff.Change) bool {
		key := (&outlineEntry{changes: []*diff.Change{c}}).computeSharedChangeKey()
		isRepeated := key != "" && seen[key]
		seen[key] = true
		return isRepeated
	})
}

// foldRepeatedLines replaces the lines that many owners share with one line about the provider.
func foldRepeatedLines(lines []hashicorpLine) (folded []hashicorpLine) {
	byText := map[string][]hashicorpLine{}
	for _, line := range lines {
		byText[line.text] = append(byText[line.text], line)
	}
	for _, line := range lines {
		same := byText[line.text]
		if len(same) <= maxRepeatedLines {
			folded = append(folded, line)
			continue
		}
		if same[0].changes[0] != line.changes[0] {
			continue
		}
		all := outlineEntry{changes: xslices.FlatMap(same, func(other hashicorpLine) []*diff.Change { return other.changes })}
		limit := 0
		if line.section > deprecationsSection {
			limit = longListLimit
		}
		text := line.text + ". This applies to " + strconv.Itoa(len(same)) + " types: " + formatNames(all.collectNames((*diff.Change).Heading), limit)
		folded = append(folded, hashicorpLine{section: line.section, scope: "provider", text: text, changes: all.changes})
	}
	return folded
}
