package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
)

// pageEntry is one entry of the outline, with all that any view shows of it.
type pageEntry struct {
	// Change represents the members.
	*diff.Change
	// Index is the entry's position in whichever section it is shown.
	Index          int
	Heading, Lead  string
	RepeatsHeading bool
	// Members are all the changes of an entry that has several.
	Members []pageMember
	// Severities holds VIEW:SEVERITY for the default view, and for each view that differs from it.
	Severities  []string
	Description []markdown.Span
	Notes       [][]markdown.Span
	Words       []pageWords
	Impacts     []viewText
	Upgrades    []viewText
	// VerdictLines are shown in VerdictViews, and the example in ExampleViews.
	VerdictLines               []viewText
	VerdictViews, ExampleViews viewSet
	ExampleLabel               string
}

type pageMember struct {
	*diff.Change
	Description []markdown.Span
	// OwnUpgrade is the member's upgrade step, when the members' steps differ.
	OwnUpgrade string
}

type pageWords struct {
	Text                  string
	IsDeleted, IsInserted bool
}

// viewSet lists the views in which an element is visible.
type viewSet []string

// HasDefault reports whether the element is visible before the script runs.
func (s viewSet) HasDefault() bool { return slices.Contains(s, defaultView) }

type viewText struct {
	Text  string
	Views viewSet
}

func (p *htmlPage) newEntry(e outlineEntry, described map[*diff.Change]*Note) *pageEntry {
	c := e.changes[0]
	e.heading = ""
	if e.kind != nameListGroup && e.kind != sameEditGroup && e.dataSourceChanges == nil && len(e.collectNames((*diff.Change).Heading)) == 1 && c.Path != "package" {
		e.heading = c.Heading()
	}
	shown := &pageEntry{Change: c, Heading: e.heading, Lead: e.formatFirstLine(shortListLimit)}
	if e.kind != nameListGroup && e.kind != sameRuleGroup {
		shown.Description, shown.Words = parseDetail(c), listPageWords(c)
	}
	members := slices.Concat(e.changes, e.dataSourceChanges)
	hasOneUpgrade := !slices.ContainsFunc(members, func(member *diff.Change) bool { return member.Upgrade != c.Upgrade })
	var notes []*Note
	for _, member := range members {
		if note := described[member]; note != nil && !slices.Contains(notes, note) {
			notes, shown.Notes = append(notes, note), append(shown.Notes, markdown.ParseSpans(note.appendLinks(note.formatText(), p.Repository)))
		}
		if len(members) == 1 {
			break
		}
		m := pageMember{Change: member}
		if e.kind == nameListGroup {
			m.Description = parseDetail(member)
		}
		if e.kind == sameRuleGroup {
			m.Description = parseMessage(formatMessage(member))
		}
		if !hasOneUpgrade && p.Weight(member) >= diff.Deprecated {
			m.OwnUpgrade = member.Upgrade
		}
		shown.Members = append(shown.Members, m)
	}
	for _, view := range p.Views {
		if weight := view.document.Weight(c); view.Name == defaultView || weight != p.Weight(c) {
			shown.Severities = append(shown.Severities, view.Name+":"+weight.String())
		}
		shown.Impacts = addViewText(shown.Impacts, view, view.document.formatImpact(c))
		if hasOneUpgrade {
			shown.Upgrades = addViewText(shown.Upgrades, view, view.document.getUpgrade(c))
		}
	}
	p.addConsumerDetails(shown)
	return shown
}

// addConsumerDetails adds the verdicts and code of the document's targets, each for the views that count its consumer.
func (p *htmlPage) addConsumerDetails(e *pageEntry) {
	if consumer := p.getExampleConsumer(e.Change); consumer != "" {
		e.ExampleViews, e.ExampleLabel = viewSet{defaultView, consumer}, formatConsumers([]string{consumer})
	}
	for _, verdict := range e.Verdicts {
		if p.Counts(verdict.Consumer) && e.Members == nil {
			text := formatConsumers([]string{verdict.Consumer}) + ": " + diff.Code(verdict.Symbol) + " " + verdict.Effect + "."
			e.VerdictLines = append(e.VerdictLines, viewText{Text: text, Views: viewSet{defaultView, verdict.Consumer}})
			e.VerdictViews = append(e.VerdictViews, verdict.Consumer)
		}
	}
	e.VerdictViews = append(e.VerdictViews, defaultView)
}

func addViewText(texts []viewText, view pageView, text string) []viewText {
	if text == "" {
		return texts
	}
	index := slices.IndexFunc(texts, func(other viewText) bool { return other.Text == text })
	if index < 0 {
		return append(texts, viewText{Text: text, Views: viewSet{view.Name}})
	}
	texts[index].Views = append(texts[index].Views, view.Name)
	return texts
}

// parseDetail returns the whole of a notice, and the first paragraph of a description.
func parseDetail(c *diff.Change) []markdown.Span {
	switch {
	case c.Detail == "":
		return nil
	case hasDescriptionDetail(c):
		return findFirstParagraph(c.Detail)
	}
	return markdown.ParseSpans(c.Detail)
}

func listPageWords(c *diff.Change) (words []pageWords) {
	if !c.Prose {
		return nil
	}
	var runs []wordRun
	if isCodeEdit(c) {
		language := cmp.Or(listEditedLanguages(c)...)
		runs = diffWords(strings.ReplaceAll(collectCode(c.Old)[language], "`", "'"), strings.ReplaceAll(collectCode(c.New)[language], "`", "'"))
	} else {
		runs = diffDescriptions(c)
	}
	for _, run := range runs {
		words = append(words, pageWords{Text: run.text, IsDeleted: run.operation == deleteOperation, IsInserted: run.operation == insertOperation})
	}
	return words
}
