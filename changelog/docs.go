package changelog

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
)

const (
	// maxDocsEntries is the largest documentation section that is not summarized.
	maxDocsEntries = 5
	// maxRepeatedEdits is the number of repeated edits that a summarized section still shows.
	maxRepeatedEdits = 3
	// maxCodeEditBytes bounds an edit to an example that is quoted.
	maxCodeEditBytes = 200
)

const exampleChangedRule = "example-changed"

// summarizeDocs keeps the most repeated edits of a long documentation section, and counts the rest by subject.
func summarizeDocs(entries []outlineEntry) (summary []outlineEntry) {
	if len(entries) <= maxDocsEntries {
		return entries
	}
	slices.SortStableFunc(entries, func(a, b outlineEntry) int { return b.countChanges() - a.countChanges() })
	bySubject := map[string][]*diff.Change{}
	for _, e := range entries {
		if e.kind == sameEditGroup && len(summary) < maxRepeatedEdits && e.countChanges() > shortListLimit {
			summary = append(summary, e)
			continue
		}
		for _, c := range slices.Concat(e.changes, e.dataSourceChanges) {
			bySubject[getDocsSubject(c)] = append(bySubject[getDocsSubject(c)], c)
		}
	}
	for _, subject := range slices.Sorted(maps.Keys(bySubject)) {
		isRemainder := slices.ContainsFunc(summary, func(e outlineEntry) bool { return getDocsSubject(e.changes[0]) == subject })
		summary = append(summary, outlineEntry{section: documentationSection, kind: summaryGroup, changes: sortByOwner(bySubject[subject]), isRemainder: isRemainder})
	}
	return summary
}

// getDocsSubject returns the noun for what a change to docs edits.
func getDocsSubject(c *diff.Change) string {
	switch {
	case strings.Contains(c.Rule, "example") || isCodeEdit(c):
		return "example"
	case c.Prose:
		return "description"
	}
	return "other documented detail"
}

// formatDocsSummary returns the first line of a summarized entry.
func (e *outlineEntry) formatDocsSummary(limit int) string {
	subject := getDocsSubject(e.changes[0])
	if e.isRemainder {
		subject = "other " + subject
	}
	return diff.Plural(len(e.changes), subject) + " changed, in " + formatNames(e.collectNames((*diff.Change).Heading), limit) + "."
}

// formatRepeatedEdit returns the first line of a sameEditGroup entry.
func (e *outlineEntry) formatRepeatedEdit(limit int) string {
	c := e.changes[0]
	if !isCodeEdit(c) {
		return strconv.Itoa(e.countChanges()) + " descriptions changed in the same words. The first is shown."
	}
	subject := "example"
	if languages := listEditedLanguages(c); len(languages) == 1 && languageLabels[languages[0]] != "" {
		subject = languageLabels[languages[0]] + " example"
	}
	return "The same edit was made to " + diff.Plural(e.countChanges(), subject) + ", in " +
		formatNames(e.collectNames((*diff.Change).Heading), limit) + "." + formatCodeEdit(c)
}

var languageLabels = map[string]string{
	"hcl": "HCL", "terraform": "HCL", "python": "Python", "typescript": "TypeScript", "go": "Go", "csharp": "C#", "java": "Java", "yaml": "YAML",
}

// isCodeEdit reports whether a change to text is confined to code.
func isCodeEdit(c *diff.Change) bool {
	if !c.Prose || c.Rule == exampleChangedRule {
		return c.Prose
	}
	oldProse, oldBlocks := markdown.SplitCodeBlocks(c.Old)
	newProse, newBlocks := markdown.SplitCodeBlocks(c.New)
	return len(oldBlocks)+len(newBlocks) > 0 && (oldProse == newProse || flattenMarkdown(oldProse) == flattenMarkdown(newProse))
}

// collectCode returns the fenced code of a text by language. A text without fences is all code.
func collectCode(text string) map[string]string {
	_, blocks := markdown.SplitCodeBlocks(text)
	code := map[string]string{}
	if blocks == nil && text != "" {
		code[""] = text
	}
	for _, block := range blocks {
		code[block.Info] += block.Code
	}
	return code
}

// listEditedLanguages returns the languages whose code differs, sorted.
func listEditedLanguages(c *diff.Change) []string {
	before, after := collectCode(c.Old), collectCode(c.New)
	languages := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(languages)
	return slices.DeleteFunc(slices.Compact(languages), func(language string) bool { return before[language] == after[language] })
}

type replacement struct{ old, new string }

// listReplacements returns the distinct edits between two texts.
func listReplacements(before, after string, edits []textdiff.Edit) []replacement {
	replacements := xslices.Map(edits, func(e textdiff.Edit) replacement {
		return replacement{strings.TrimSpace(before[e.Old:e.OldEnd]), strings.TrimSpace(after[e.New:e.NewEnd])}
	})
	slices.SortFunc(replacements, func(a, b replacement) int {
		return cmp.Or(strings.Compare(a.old, b.old), strings.Compare(a.new, b.new))
	})
	return slices.Compact(replacements)
}

// formatCodeEdit quotes an edit to an example that replaces one short piece of code, and returns "" for any other.
func formatCodeEdit(c *diff.Change) string {
	languages := listEditedLanguages(c)
	if len(languages) != 1 {
		return ""
	}
	before, after := collapseWhitespace(collectCode(c.Old)[languages[0]]), collapseWhitespace(collectCode(c.New)[languages[0]])
	edits := listReplacements(before, after, extendEditsToWords(before, after, textdiff.DiffWords(before, after)))
	switch {
	case len(edits) != 1 || before == "" || after == "" || len(edits[0].old)+len(edits[0].new) > maxCodeEditBytes:
		return ""
	case edits[0].old == "":
		return " " + diff.Code(edits[0].new) + " was added."
	case edits[0].new == "":
		return " " + diff.Code(edits[0].old) + " was removed."
	}
	return " " + diff.Code(edits[0].old) + " became " + diff.Code(edits[0].new) + "."
}

// computeEditKey is equal for texts that lost and gained the same words, however often.
func computeEditKey(c *diff.Change) string {
	if !c.Prose || getOwner(c) == nil || c.Old == "" || c.Uses != nil {
		return ""
	}
	before, after := normalizeWords(c.Old), normalizeWords(c.New)
	key := []string{c.Rule}
	if isCodeEdit(c) {
		key = append(key, listEditedLanguages(c)...)
	}
	for _, edit := range listReplacements(before, after, textdiff.DiffWords(before, after)) {
		key = append(key, edit.old, edit.new)
	}
	return strings.Join(key, "\x00")
}

func isDescription(c *diff.Change) bool {
	return c.Rule == diff.DescriptionChanged && getOwner(c) != nil
}

// computePunctuationKey returns the heading of a description whose words are unchanged, and "" for any other change.
func computePunctuationKey(c *diff.Change) string {
	if !isDescription(c) || normalizeWords(c.Old) != normalizeWords(c.New) {
		return ""
	}
	return c.Heading()
}

// computeNewDescriptionKey returns the heading of a field's first description, and "" for any other change.
func computeNewDescriptionKey(c *diff.Change) string {
	if !isDescription(c) || c.Old != "" || c.Paths[0].Field == "" {
		return ""
	}
	return c.Heading()
}
