package changelog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
)

// formatMessage is a change's message with its marks.
func formatMessage(c *diff.Change) string {
	message := c.Message
	if isCodeEdit(c) {
		message += formatCodeEdit(c)
	}
	if c.FromDocs {
		message += " (From the docs.)"
	}
	return message
}

// formatDetail is the detail that follows an entry's first line: the whole of a notice, and the first sentence of a description.
func formatDetail(c *diff.Change) string {
	if hasDescriptionDetail(c) {
		return extractFirstSentence(c.Detail)
	}
	return flattenMarkdown(c.Detail)
}

// hasDescriptionDetail reports whether the detail of a change is a description, and not a notice.
func hasDescriptionDetail(c *diff.Change) bool {
	return c.Severity == diff.Compatible || c.Rule == diff.FieldAdded || c.Rule == diff.RequiredFieldAdded
}

// getUpgrade returns the upgrade step of a change, or "" when only consumers that do not count need it.
func (d *Document) getUpgrade(c *diff.Change) string {
	if c.Severity == diff.Breaking && d.Weight(c) == diff.Compatible {
		return ""
	}
	return c.Upgrade
}

// listDetails returns the lines beneath an entry's first line. Those that a shortened entry keeps come first, and are counted.
func (d *Document) listDetails(e *outlineEntry) (details []string, essentialCount int) {
	c := e.changes[0]
	if e.dataSourceChanges != nil && e.heading != "" {
		details = append(details, "The same goes for "+diff.Code(e.dataSourceChanges[0].Heading())+".")
	}
	for _, addition := range e.impliedAdditions {
		details = append(details, formatMessage(addition))
	}
	if c.Accepted != "" {
		details = append(details, "Accepted: "+c.Accepted)
	}
	if d.getUpgrade(c) != "" {
		label := "Upgrade: "
		if slices.ContainsFunc(e.changes, func(other *diff.Change) bool { return other.Upgrade != c.Upgrade }) {
			label = "Upgrade (for the first): "
		}
		details = append(details, label+c.Upgrade)
	}
	if uses := formatUses(e.changes); uses != "" {
		details = append(details, uses)
	}
	essentialCount = len(details)
	details = append(details, d.formatVerdicts(c, len(e.changes) == 1)...)
	// In a published package the other paths of a compatible change are only accessors and helper types.
	if len(c.AlsoAt) > 0 && len(e.changes) == 1 && (c.Paths != nil || c.Count > 0 || c.Severity >= diff.Risky) {
		details = append(details, "Also at "+formatNames(c.AlsoAt, shortListLimit)+".")
	}
	return details, essentialCount
}

func formatUses(changes []*diff.Change) string {
	var certain, doubtful []string
	for _, c := range changes {
		for _, use := range c.Uses {
			text := diff.Code(use.Address)
			if use.File != "" {
				text += " at " + diff.Code(use.File+":"+strconv.Itoa(use.Line))
			}
			if !c.InDoubt && !use.InDoubt {
				certain = append(certain, text)
			} else {
				doubtful = append(doubtful, text)
			}
		}
	}
	var sentences []string
	if len(certain) > 0 {
		sentences = append(sentences, "Used by "+strings.Join(certain, ", ")+".")
	}
	if len(doubtful) > 0 {
		sentences = append(sentences, "May be used by "+strings.Join(xslices.Unique(doubtful), ", ")+".")
	}
	return strings.Join(sentences, " ")
}

var lineComment = lazy.Regexp(`(?m) (?://|#) .*$`)

// isRedundantExample reports whether the example of a change adds nothing to its message and verdicts:
// its sides differ only in a comment, or are the two names that the message has.
func isRedundantExample(c *diff.Change) bool {
	before, after := strings.TrimSpace(c.Example.Before), strings.TrimSpace(c.Example.After)
	return c.Verdicts != nil && (lineComment().ReplaceAllString(before, "") == lineComment().ReplaceAllString(after, "") ||
		strings.Contains(c.Message, diff.Code(before)) && strings.Contains(c.Message, diff.Code(after)))
}

// formatExampleDiff writes code before and after as the lines of a diff.
func formatExampleDiff(example *diff.Example) (all []string) {
	before, after := slices.Collect(strings.Lines(example.Before)), slices.Collect(strings.Lines(example.After))
	head, tail := 0, 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	for head+tail < min(len(before), len(after)) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	for i, part := range [][]string{before[:head], before[head : len(before)-tail], after[head : len(after)-tail], before[len(before)-tail:]} {
		for _, line := range part {
			all = append(all, strings.TrimRight([...]string{"  ", "- ", "+ ", "  "}[i]+replaceControlCharacters(line), " "))
		}
	}
	return all
}
