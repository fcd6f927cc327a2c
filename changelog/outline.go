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

// outlineEntry is one item of the notes. Its first change represents the others.
type outlineEntry struct {
	section section
	// heading is the owner, in a section that has a heading for each.
	heading string
	changes []*diff.Change
	kind    groupKind
	// dataSourceChanges are the same changes to the data source of a resource.
	dataSourceChanges []*diff.Change
	// isRemainder marks a summary of the changes to docs that the entries before it do not show.
	isRemainder bool
	// impliedAdditions are the additions of required fields that the upgrade step of the entry names as successors.
	impliedAdditions []*diff.Change
	// note, when set, replaces the text of the changes. Only such an entry may have no change.
	note *Note
}

// groupKind is what the changes of one entry have in common.
type groupKind uint8

const (
	// sameMessageGroup is for changes that differ only in their owners, and for a change on its own.
	sameMessageGroup groupKind = iota
	// samePredicateGroup is for changes that differ in their fields too.
	samePredicateGroup
	// sameRuleGroup is for risks of one owner that one rule found, and that differ in their fields and values.
	sameRuleGroup
	// sameEditGroup is for descriptions that lost and gained the same words.
	sameEditGroup
	// nameListGroup is for changes that are only named: additions, new descriptions, and edits to punctuation.
	nameListGroup
	// summaryGroup is for changes to docs that are only counted.
	summaryGroup
)

// maxDetailedAdditions is the largest number of additions that each get a line with a summary.
const maxDetailedAdditions = 40

// minSameRuleSize is the least number of risks that share an entry and one upgrade step.
const minSameRuleSize = 4

// buildNotesOutline returns the entries of the release notes: hand-written notes merged in, and docs summarized.
func (d *Document) buildNotesOutline(keepsIDs bool) []outlineEntry {
	noteEntries, described := d.mergeNotes()
	entries := d.buildOutline(keepsIDs, described)
	if !keepsIDs {
		entries = mergeSuccessors(entries)
	}
	start := slices.IndexFunc(entries, func(e outlineEntry) bool { return e.section == documentationSection })
	if start >= 0 && !d.FullDocs {
		end := start
		for end < len(entries) && entries[end].section == documentationSection {
			end++
		}
		entries = slices.Replace(entries, start, end, summarizeDocs(slices.Clone(entries[start:end]))...)
	}
	entries = append(noteEntries, entries...)
	slices.SortStableFunc(entries, func(a, b outlineEntry) int { return cmp.Compare(a.section, b.section) })
	return entries
}

// buildOutline sorts the changes that no note describes into sections, and groups similar ones into one entry.
// With keepsIDs, each change that can fail a gate has its own entry.
func (d *Document) buildOutline(keepsIDs bool, described map[*diff.Change]*Note) (entries []outlineEntry) {
	var bySection [sectionCount][]*diff.Change
	for i := range d.Changes {
		if c := &d.Changes[i]; described[c] == nil {
			s := d.getSection(c)
			bySection[s] = append(bySection[s], c)
		}
	}
	for s, changes := range bySection {
		first := len(entries)
		isUngrouped := keepsIDs && section(s) <= inDoubtSection
		grouped := groupChanges(section(s), sortByOwner(changes), isUngrouped)
		if !isUngrouped {
			grouped = mergeDataSourceEntries(grouped)
		}
		for _, e := range grouped {
			if e.section = section(s); e.section == breakingSection && (len(e.changes) == 1 || e.kind == samePredicateGroup) {
				e.heading = e.changes[0].Heading()
			}
			entries = append(entries, e)
		}
		slices.SortStableFunc(entries[first:], func(a, b outlineEntry) int { return a.getSortRank() - b.getSortRank() })
	}
	return entries
}

// countChanges counts a hand-written note that describes no change as one.
func (e *outlineEntry) countChanges() int {
	return max(len(e.changes)+len(e.dataSourceChanges)+len(e.impliedAdditions), 1)
}

// getSortRank orders entries for several owners before the first heading, and lists of names last.
func (e *outlineEntry) getSortRank() int {
	if e.heading != "" || e.kind == nameListGroup {
		return 1
	}
	return 0
}

// groupingRule makes an entry of each set of changes that have one key, if the set is large enough.
type groupingRule struct {
	kind    groupKind
	minSize int
	// computeKey returns "" for a change that is not grouped.
	computeKey func(*diff.Change) string
}

// listGroupings returns those of a section, in the order in which they are tried.
func listGroupings(s section, count int) []groupingRule {
	switch {
	case s == breakingSection:
		return []groupingRule{{sameMessageGroup, 3, computeMessageKey}, {samePredicateGroup, 2, func(c *diff.Change) string { return computeScopeKey(c.Heading(), computePredicateKey(c)) }}}
	case s == newOwnersSection && count > maxDetailedAdditions:
		return []groupingRule{{nameListGroup, 1, func(c *diff.Change) string { return getOwner(c).Kind.String() }}}
	case s == newFieldsSection && count > maxDetailedAdditions:
		// Readers look for new fields under their own resources, so only a field that many gain is grouped across owners.
		return []groupingRule{{sameMessageGroup, maxDetailedAdditions, func(c *diff.Change) string { return c.Message }}, {nameListGroup, 1, (*diff.Change).Heading}}
	case s == documentationSection:
		return []groupingRule{
			{nameListGroup, 2, computePunctuationKey}, {nameListGroup, 3, computeNewDescriptionKey}, {sameEditGroup, 3, computeEditKey}, {sameMessageGroup, 2, computeMessageKey},
		}
	case s == newOwnersSection || s == newFieldsSection || s == churnSection:
		return []groupingRule{{sameMessageGroup, 2, computeMessageKey}}
	}
	return []groupingRule{{samePredicateGroup, 3, computePredicateKey}, {sameMessageGroup, 2, computeMessageKey}, {sameRuleGroup, minSameRuleSize, computeRuleKey}}
}

func groupChanges(s section, changes []*diff.Change, keepsIDs bool) (entries []outlineEntry) {
	entryByChange := map[*diff.Change]*outlineEntry{}
	for _, g := range listGroupings(s, len(changes)) {
		ungrouped := xslices.Filter(changes, func(c *diff.Change) bool { return !keepsIDs && entryByChange[c] == nil })
		for _, group := range xslices.GroupBy(ungrouped, g.computeKey) {
			if len(group) >= g.minSize && g.computeKey(group[0]) != "" {
				e := &outlineEntry{kind: g.kind, changes: group}
				for _, c := range group {
					entryByChange[c] = e
				}
			}
		}
	}
	for _, c := range changes {
		if e := entryByChange[c]; e == nil {
			entries = append(entries, outlineEntry{changes: []*diff.Change{c}})
		} else if e.changes[0] == c {
			entries = append(entries, *e)
		}
	}
	if s == newOwnersSection {
		slices.SortStableFunc(entries, func(a, b outlineEntry) int {
			return cmp.Compare(getOwner(a.changes[0]).Kind, getOwner(b.changes[0]).Kind)
		})
	}
	return entries
}

// computeMessageKey is equal for changes that differ only in their owners.
func computeMessageKey(c *diff.Change) string {
	message := c.Message
	if c.Rule == diff.OwnerRemoved && getOwner(c) != nil {
		message = getOwner(c).Kind.String()
	} else if c.Rule == diff.DescriptionChanged && getOwner(c) != nil && c.Paths[0].Field != "" {
		// An argument of a resource is often an attribute of its data source.
		message = c.Paths[0].Field
	}
	if c.Prose {
		message += "\x00" + c.Old + "\x00" + c.New
	}
	return computeGroupKey(c, message)
}

// computeGroupKey completes a key with the other values that an entry prints only once.
func computeGroupKey(c *diff.Change, key ...string) string {
	return strings.Join(slices.Concat(key, []string{c.Detail, c.Accepted, c.Unbroken.String(), strconv.FormatBool(c.InDoubt)}, c.Breaks), "\x00")
}

// computePredicateKey is equal for changes that differ only in their owners and fields. One that a user's code certainly uses is not grouped.
func computePredicateKey(c *diff.Change) string {
	if extractPredicate(c) == "" || c.Uses != nil && !c.InDoubt || c.Prose {
		return ""
	}
	level := strconv.FormatBool(c.Paths[0].Field == "")
	step := strings.ReplaceAll(c.Upgrade, "`"+getLastName(c.Paths[0].Field), "`")
	return computeGroupKey(c, c.Rule, level, extractPredicate(c), step)
}

// computeRuleKey is equal for risks of one owner whose upgrade steps differ only in their values.
func computeRuleKey(c *diff.Change) string {
	if c.Severity != diff.Risky || getOwner(c) == nil || c.Paths[0].Field == "" || c.Uses != nil || c.AlsoAt != nil {
		return ""
	}
	return computeGroupKey(c, c.Heading(), c.Rule, codeSpan().ReplaceAllString(c.Upgrade, ""))
}

// extractPredicate returns the part of a message after the name of its field or owner, or "" if it does not begin with that.
func extractPredicate(c *diff.Change) string {
	if getOwner(c) == nil || strings.HasPrefix(c.Message, "The ") {
		return ""
	}
	_, rest, _ := strings.Cut(formatMessage(c), diff.Code(cmp.Or(c.Paths[0].Field, getOwner(c).Name)))
	return rest
}

func computeScopeKey(scope, key string) string {
	if key == "" {
		return ""
	}
	return scope + "\x00" + key
}

// sortByOwner orders the provider first, and a data source beside the resource of the same name.
func sortByOwner(changes []*diff.Change) []*diff.Change {
	type keyed struct {
		name, heading string
		change        *diff.Change
	}
	all := make([]keyed, len(changes))
	for i, c := range changes {
		if all[i] = (keyed{c.Heading(), c.Heading(), c}); getOwner(c) != nil {
			all[i].name = getResourceName(getOwner(c))
		} else if len(c.Paths) > 0 {
			all[i].name = ""
		}
	}
	slices.SortStableFunc(all, func(a, b keyed) int {
		return cmp.Or(strings.Compare(a.name, b.name), len(a.heading)-len(b.heading), strings.Compare(a.heading, b.heading))
	})
	for i := range all {
		changes[i] = all[i].change
	}
	return changes
}

func getOwner(c *diff.Change) *model.Owner {
	if len(c.Paths) == 0 {
		return nil
	}
	return c.Paths[0].Owner
}
