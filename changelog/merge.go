package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Note is a hand-written entry of the release notes.
type Note struct {
	// Type is a go-changelog type, such as "bug", "enhancement" or "new-resource".
	Type string `json:"type"`
	// Text is Markdown.
	Text string `json:"text"`
	// PullRequests are the numbers to link to.
	PullRequests []string `json:"pull_requests,omitempty"`
}

type noteTypeInfo struct {
	section section
	// newKind is the kind of owner that a note of this type names, and is [model.Provider] for a note that is a sentence.
	newKind model.OwnerKind
}

var noteTypes = map[string]noteTypeInfo{
	"breaking-change": {section: breakingSection}, "note": {section: generalNotesSection}, "security": {section: generalNotesSection},
	"deprecation": {section: deprecationsSection}, "feature": {section: featuresSection}, "new-guide": {section: featuresSection},
	"enhancement": {section: improvementsSection}, "bug": {section: bugFixesSection},
	"new-resource": {newOwnersSection, model.Resource}, "new-data-source": {newOwnersSection, model.DataSource},
	"new-ephemeral": {newOwnersSection, model.Ephemeral}, "new-function": {newOwnersSection, model.Function},
	"new-action": {newOwnersSection, model.Action}, "new-list-resource": {newOwnersSection, model.ListResource},
}

func (n *Note) getTypeInfo() noteTypeInfo {
	if info, isKnown := noteTypes[n.Type]; isKnown {
		return info
	}
	return noteTypes["note"]
}

// getNewOwner returns the name of the owner that the note announces, as code, or "" for a note that is a sentence.
func (n *Note) getNewOwner() string {
	if n.getTypeInfo().newKind == model.Provider || strings.ContainsAny(n.Text, " \n") {
		return ""
	}
	return diff.Code(strings.Trim(n.Text, "`"))
}

func (n *Note) formatText() string {
	if name := n.getNewOwner(); name != "" {
		return casing.UpperFirst(n.getTypeInfo().newKind.String()) + " " + name + " is new."
	}
	return n.Text
}

var referencedNumber = lazy.Regexp(`(?:#|/pull/|/issues/|/merge_requests/|\bGH-)(\d+)`)

// appendLinks adds a link to each pull request that text does not refer to already.
func (n *Note) appendLinks(text, repository string) string {
	var links []string
	references := referencedNumber().FindAllStringSubmatch(text, -1)
	for _, number := range n.PullRequests {
		switch {
		case slices.ContainsFunc(references, func(reference []string) bool { return reference[1] == number }):
		case repository == "":
			links = append(links, "#"+number)
		case strings.Contains(repository, "://gitlab."):
			links = append(links, "[!"+number+"]("+repository+"/-/merge_requests/"+number+")")
		default:
			links = append(links, "[#"+number+"]("+repository+"/pull/"+number+")")
		}
	}
	if links == nil {
		return text
	}
	if strings.HasSuffix(text, "```") {
		return text + "\n(" + strings.Join(links, ", ") + ")"
	}
	return text + " (" + strings.Join(links, ", ") + ")"
}

// computeKey is equal for notes with the same normalized text.
func (n *Note) computeKey() string { return normalizeWords(n.formatText()) }

// mergeNotes returns an entry for each distinct note, with the changes that it describes. No change is in two entries.
func (d *Document) mergeNotes() (entries []outlineEntry, described map[*diff.Change]*Note) {
	if len(d.ReleaseNotes) == 0 {
		return nil, nil
	}
	described = map[*diff.Change]*Note{}
	changesByName, notesByKey := d.indexChangesByName(), map[string]*Note{}
	for _, note := range d.ReleaseNotes {
		if first := notesByKey[note.computeKey()]; first != nil {
			first.PullRequests = xslices.Unique(slices.Concat(first.PullRequests, note.PullRequests))
			continue
		}
		notesByKey[note.computeKey()] = &note
		e := outlineEntry{note: &note, section: note.getTypeInfo().section}
		for _, name := range wordPattern().FindAllString(note.Text, -1) {
			for _, c := range changesByName[name] {
				if described[c] == nil && note.describesChange(c) {
					described[c], e.changes = &note, append(e.changes, c)
				}
			}
		}
		slices.SortStableFunc(e.changes, func(a, b *diff.Change) int { return int(d.getSection(a)) - int(d.getSection(b)) })
		// The schema can raise the section of a note, and cannot lower it.
		if len(e.changes) > 0 {
			e.section = min(e.section, d.getSection(e.changes[0]))
		}
		entries = append(entries, e)
	}
	return entries, described
}

var (
	wordPattern = lazy.Regexp(`\w+`)
	dottedName  = lazy.Regexp(`\w+(?:\.\w+)*`)
)

// indexChangesByName lists each change under the last word of its owner's name, which is all of a Terraform type.
func (d *Document) indexChangesByName() map[string][]*diff.Change {
	changesByName := map[string][]*diff.Change{}
	for i := range d.Changes {
		c := &d.Changes[i]
		if words := wordPattern().FindAllString(c.Heading(), -1); c.Severity >= diff.Compatible && words != nil {
			changesByName[words[len(words)-1]] = append(changesByName[words[len(words)-1]], c)
		}
	}
	return changesByName
}

// ruleKeywords maps the end of a rule's id to the pattern that a note must match to describe such a change. The first match applies.
var ruleKeywords = []struct {
	suffixes []string
	pattern  func() *regexp.Regexp
}{
	{[]string{"sensitive-added", "sensitive-removed"}, lazy.Regexp(`(?i)sensitive|secret`)},
	{[]string{"computed-added", "computed-removed"}, lazy.Regexp(`(?i)computed`)},
	{[]string{"write-only-added", "write-only-removed"}, lazy.Regexp(`(?i)write.only`)},
	{[]string{"replacement-added", "replacement-removed"}, lazy.Regexp(`(?i)force|replace|recreat|in.place|updat`)},
	{[]string{"value-added", "value-removed"}, lazy.Regexp(`(?i)value`)},
	{[]string{"default-changed"}, lazy.Regexp(`(?i)default`)},
	{[]string{"-optional"}, lazy.Regexp(`(?i)optional|no longer required`)},
	{[]string{"-required"}, lazy.Regexp(`(?i)requir`)},
	{[]string{"-renamed"}, lazy.Regexp(`(?i)renam`)},
	{[]string{"deprecated"}, lazy.Regexp(`(?i)deprecat`)},
	{[]string{"type-changed", "-retyped", "nesting-changed"}, lazy.Regexp(`(?i)\btype\b`)},
	{[]string{"-removed"}, lazy.Regexp(`(?i)\b(?:remov|drop|delet)`)},
	{[]string{"-added"}, lazy.Regexp(`(?i)\b(?:add|new\b|support|introduc|promot)`)},
}

var (
	// qualifiedOwnerPattern matches an owner with its kind, as in "data-source/aws_ami" and "data.aws_ami".
	qualifiedOwnerPattern = lazy.Regexp(`\b(resource/|r/|data[- ]?source/|d/|data\.)(\w+)`)
	// ownerStatementPattern matches a statement about a whole owner.
	ownerStatementPattern = lazy.Regexp(`(?i)^\W*(?:\w+\s+){0,4}?(?:resource|data.source|function|action|class)s?\b|` +
		"\\b(?:this|the) (?:resource|data.source) (?:is|was|has)|^\\W*\\w+\\s+(?:the\\s+)?`?[\\w:/]+`?(?: resource| data source)?\\.?$")
)

// describesChange reports whether a note names the subject of a change and describes what happened to it.
func (n *Note) describesChange(c *diff.Change) bool {
	owner := getOwner(c)
	if n.getNewOwner() != "" {
		kind := n.getTypeInfo().newKind
		return c.Rule == diff.OwnerAdded && owner != nil && (owner.Kind == kind || owner.Kind == model.PulumiFunction && kind != model.Resource)
	}
	if owner != nil && !n.matchesKind(owner) || n.Type == "bug" && (c.Rule == diff.FieldAdded || c.Rule == diff.OwnerAdded) {
		return false
	}
	field := getLastName(c.Path)
	if owner != nil {
		field = c.Paths[0].Field
	}
	statement := strings.TrimLeft(qualifiedOwnerPattern().ReplaceAllString(n.Text, ""), ": ")
	namesSubject := field == "" && ownerStatementPattern().MatchString(statement) && !strings.Contains(statement, " in `") ||
		slices.ContainsFunc(dottedName().FindAllString(n.Text, -1), func(name string) bool {
			return strings.HasSuffix("."+field, "."+name) && (strings.ContainsAny(name, "_.") || strings.Contains(n.Text, "`"+name+"`") || strings.Contains(n.Text, "'"+name+"'")) ||
				name == c.Path && field != ""
		})
	for _, keywords := range ruleKeywords {
		if slices.ContainsFunc(keywords.suffixes, func(suffix string) bool { return strings.HasSuffix(c.Rule, suffix) }) {
			return namesSubject && (keywords.pattern().MatchString(n.Text) || n.Type == "deprecation" && c.Severity == diff.Deprecated)
		}
	}
	return false
}

// matchesKind reports whether the note leaves the owner's kind open, or states the right one.
func (n *Note) matchesKind(owner *model.Owner) bool {
	isQualified := false
	for _, match := range qualifiedOwnerPattern().FindAllStringSubmatch(n.Text, -1) {
		if match[2] != owner.Name {
			continue
		}
		if isQualified = true; match[1][0] == 'r' && owner.Kind == model.Resource || match[1][0] == 'd' && owner.Kind == model.DataSource {
			return true
		}
	}
	return !isQualified
}
