package changelog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/xslices"
)

// The sentences in this file are plain text with code spans, which each format escapes in its own way.

// How many names a list shows before it counts the rest.
const (
	shortListLimit = 5
	longListLimit  = 25
)

func (d *Document) formatTitle() string { return strings.TrimSpace(d.New.Name + " " + d.New.Version) }

// formatTotals counts every change, whether or not it is shown.
func (d *Document) formatTotals() string {
	var parts []string
	totals := d.Totals()
	for severity, count := range slices.Backward(totals[:]) {
		if count > 0 {
			parts = append(parts, strconv.Itoa(count)+" "+diff.Severity(severity).String())
		}
	}
	since := ""
	if d.Old.Version != "" {
		since = " since " + d.Old.Version
	}
	if len(parts) == 0 {
		return "No changes" + since + "."
	}
	return diff.Plural(len(d.Changes), "change") + since + ": " + strings.Join(parts, ", ") + "."
}

// formatSummary is the first paragraph: the totals, the bump, and what they leave out.
func (d *Document) formatSummary() string {
	text := d.formatTotals()
	if len(d.Changes) == 0 && len(d.ReleaseNotes) > 0 {
		text = strings.TrimSuffix(text, ".") + " in the API."
	}
	if bump := d.Bump(); bump != diff.NoBump {
		if text += " Version bump needed: " + bump.String(); d.VersionTooSmall() {
			text += ", to " + d.NextVersion() + " or later"
		}
		text += "."
	}
	if len(d.Targets) > 0 {
		text += " Counted for " + strings.Join(d.Targets, ", ") + "."
	}
	if d.Unused > 0 {
		text += " Left out, as your code does not use them: " + diff.Plural(d.Unused, "change") + "."
	}
	return text
}

// listNotices are the notes of the report, and its stale acceptances.
func (d *Document) listNotices() []string {
	notices := slices.Clone(d.Notes)
	var ids []string
	for _, entry := range d.Stale {
		if entry.Replacement == "" {
			ids = append(ids, entry.ID)
			continue
		}
		notices = append(notices, "The accepted id "+diff.Code(entry.ID)+" does not cover all paths of its change, whose id is "+diff.Code(entry.Replacement)+".")
	}
	if len(ids) > 0 {
		notices = append(notices, "Stale entries of the accept file, which match no change: "+formatNames(ids, longListLimit)+".")
	}
	return notices
}

// formatNames lists names as code. Past the limit, if there is one, it counts them.
func formatNames(all []string, limit int) string {
	if limit > 0 && len(all) > limit+1 {
		return fmt.Sprintf("%s and %d more", xslices.Join(all[:limit], ", ", diff.Code), len(all)-limit)
	}
	return xslices.Join(all, ", ", diff.Code)
}

func (e *outlineEntry) collectNames(name func(*diff.Change) string) []string {
	return slices.Compact(xslices.Map(e.changes, name))
}

// formatFirstLine is the first line of an entry. The limit is that of [formatNames].
func (e *outlineEntry) formatFirstLine(limit int) string {
	c := e.changes[0]
	switch ownerName := func(c *diff.Change) string { return getOwner(c).Name }; {
	case e.kind == summaryGroup:
		return e.formatDocsSummary(limit)
	case e.kind == nameListGroup && e.section == newOwnersSection:
		return casing.UpperFirst(getOwner(c).Kind.String()) + "s: " + formatNames(e.collectNames(ownerName), limit)
	case e.kind == nameListGroup && e.section == documentationSection && c.Old == "":
		return e.formatOwners() + ": Descriptions were added for " + formatFields(e.changes, limit) + "."
	case e.kind == nameListGroup && e.section == documentationSection:
		return e.formatOwners() + ": Punctuation or case changed in the descriptions of " + formatFields(e.changes, limit) + "."
	case e.kind == nameListGroup:
		return e.formatOwners() + ": " + formatFields(e.changes, limit)
	case e.kind == sameEditGroup:
		return e.formatRepeatedEdit(limit)
	case e.kind == sameRuleGroup && e.heading == "":
		return e.formatOwners() + ": The same kind of change applies to " + diff.Plural(len(e.changes), "field") + "."
	case e.kind == sameRuleGroup:
		return "The same kind of change applies to " + diff.Plural(len(e.changes), "field") + "."
	case e.hasFieldList():
		return "Each of these" + extractPredicate(c)
	case e.kind == samePredicateGroup && c.Paths[0].Field == "":
		return formatSubject(formatNames(e.collectNames((*diff.Change).Heading), limit)) + extractPredicate(c)
	case e.kind == samePredicateGroup && e.heading == "":
		return e.formatOwners() + ": " + formatSubject(formatFields(e.changes, limit)) + extractPredicate(c)
	case e.kind == samePredicateGroup:
		return formatSubject(formatFields(e.changes, limit)) + extractPredicate(c)
	case len(e.changes) > 1 && c.Rule == diff.OwnerRemoved && getOwner(c) != nil:
		return diff.Plural(len(e.changes), getOwner(c).Kind.String()) + " were removed: " + formatNames(e.collectNames(ownerName), limit)
	case len(e.changes) > shortListLimit:
		return fmt.Sprintf("%s This applies to %d types: %s", formatMessage(c), len(e.changes), formatNames(e.collectNames((*diff.Change).Heading), limit))
	case e.heading != "" || len(e.changes) == 1 && mentionsOwnerName(c):
		return formatMessage(c)
	}
	return e.formatOwners() + ": " + formatMessage(c)
}

func (e *outlineEntry) formatOwners() string {
	all := e.collectNames((*diff.Change).Heading)
	if e.dataSourceChanges != nil {
		all = append(all, e.dataSourceChanges[0].Heading())
	}
	return formatNames(all, 0)
}

// formatSubject makes a list of [formatNames] the subject of a sentence.
func formatSubject(list string) string {
	if last := strings.LastIndex(list, "`, `"); last >= 0 && strings.HasSuffix(list, "`") {
		list = list[:last] + "` and " + list[last+len("`, "):]
	}
	return "Each of " + list
}

// formatFields names the fields of some changes to one owner.
func formatFields(changes []*diff.Change, limit int) string {
	all, elsewhere := make([]string, len(changes)), 0
	for i, c := range changes {
		all[i], elsewhere = cmp.Or(c.Paths[0].Field, c.Path), elsewhere+len(c.AlsoAt)
	}
	if elsewhere > 0 {
		return formatNames(all, limit) + " (and at " + diff.Plural(elsewhere, "other path") + " of shared shapes)"
	}
	return formatNames(all, limit)
}

// hasFieldList reports whether an entry names its fields beneath its first line, because they have several owners.
func (e *outlineEntry) hasFieldList() bool {
	return e.kind == sameEditGroup && !isCodeEdit(e.changes[0]) || e.kind == samePredicateGroup && e.changes[0].Paths[0].Field != "" && len(e.collectNames((*diff.Change).Heading)) > 1
}

// listFieldsByOwner names the fields of an entry. Owners that have the same ones share a line.
func (e *outlineEntry) listFieldsByOwner(limit int) (lines []string) {
	owners := map[string][]string{}
	for rest := slices.Concat(e.changes, e.dataSourceChanges); len(rest) > 0; {
		count := slices.IndexFunc(rest, func(c *diff.Change) bool { return c.Heading() != rest[0].Heading() })
		if count < 0 {
			count = len(rest)
		}
		line := formatFields(slices.DeleteFunc(slices.Clone(rest[:count]), func(c *diff.Change) bool { return c.Paths[0].Field == "" }), limit)
		if owners[line] = append(owners[line], rest[0].Heading()); len(owners[line]) == 1 {
			lines = append(lines, line)
		}
		rest = rest[count:]
	}
	for i, line := range lines {
		lines[i] = strings.TrimSuffix(formatNames(owners[line], limit)+": "+line, ": ")
	}
	if limit > 0 && len(lines) > limit {
		return append(lines[:limit], "and others, "+strconv.Itoa(len(e.changes))+" in all")
	}
	return lines
}

// listMessages returns the message of each change. Past the limit, if there is one, it counts them.
func (e *outlineEntry) listMessages(limit int) []string {
	messages := e.collectNames(formatMessage)
	if limit > 0 && len(messages) > limit+1 {
		return append(messages[:limit], "and "+strconv.Itoa(len(messages)-limit)+" more")
	}
	return messages
}

func mentionsOwnerName(c *diff.Change) bool {
	if owner := getOwner(c); owner != nil {
		return c.Paths[0].Field == "" && (strings.Contains(c.Message, diff.Code(owner.Name)) || owner.Name == "" && strings.Contains(c.Message, "he provider"))
	}
	return c.Heading() == "" || c.Path == "package" || strings.Contains(c.Message, diff.Code(c.Heading()))
}
