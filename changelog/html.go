package changelog

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/templates"
)

// htmlPage is the data of the HTML template.
type htmlPage struct {
	*Document
	Title   string
	Notices []string
	// Views has the document's own targets, and then each consumer.
	Views    []pageView
	Chips    []pageFilter
	Sections []*pageSection
	// Notes are the hand-written entries that describe no change.
	Notes               [][]markdown.Span
	HasUncertainEntries bool
	Style               template.CSS
	Script              template.JS
	// ScriptHash lets the page's own script run, and no other.
	ScriptHash string
	FileData   template.JS
}

// defaultView is the name of the view that counts the document's own targets.
const defaultView = "all"

// pageView is the document as --target would count it for one consumer.
type pageView struct {
	Name, Summary string
	document      *Document
}

// pageFilter is the filter of one severity, with its count in the default view.
type pageFilter struct {
	Severity diff.Severity
	Count    int
}

type pageSection struct {
	Severity diff.Severity
	// IsInDoubt marks the section of changes that only code which could not be read may use.
	IsInDoubt bool
	Entries   []*pageEntry
}

// writeHTML prints one page that needs no other file. The changes can be read without its script.
func writeHTML(w io.Writer, d *Document) error {
	script := templates.Text("changelog/page.js")
	hash := sha256.Sum256([]byte(script))
	files, err := json.Marshal(newPageFiles(d.maskFiles(), d.Changes), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	p := &htmlPage{
		Document: d, Title: d.formatFilesTitle([2]string{}), Notices: d.listNotices(), Views: d.listViews(),
		Style: template.CSS(templates.Text("changelog/page.css")), Script: template.JS(script), FileData: template.JS(files),
		ScriptHash: "sha256-" + base64.StdEncoding.EncodeToString(hash[:]),
	}
	if d.Old.Name == d.New.Name && d.Old.Version+d.New.Version == "" {
		p.Title = d.New.Name
	}
	p.addEntries()
	layout, err := template.New("page").Funcs(template.FuncMap{
		"join": strings.Join, "plural": diff.Plural, "spans": parseMessage, "fileURL": p.getFileURL,
	}).Parse(templates.Text("changelog/page.html"))
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

func (d *Document) listViews() []pageView {
	views := []pageView{{Name: defaultView, Summary: d.formatSummary(), document: d}}
	for _, consumer := range d.Consumers {
		report, document := *d.Report, *d
		report.Targets, document.Report = []string{consumer}, &report
		views = append(views, pageView{Name: consumer, Summary: document.formatSummary(), document: &document})
	}
	return views
}

// addEntries fills the sections. Every section exists, since the script moves entries between them.
func (p *htmlPage) addEntries() {
	noteEntries, described := p.mergeNotes()
	for _, e := range noteEntries {
		if len(e.changes) == 0 {
			p.Notes = append(p.Notes, markdown.ParseSpans(e.note.appendLinks(e.note.formatText(), p.Repository)))
		}
	}
	totals := p.Totals()
	for severity, count := range slices.Backward(totals[:]) {
		p.Chips = append(p.Chips, pageFilter{Severity: diff.Severity(severity), Count: count})
		p.Sections = append(p.Sections, &pageSection{Severity: diff.Severity(severity)})
	}
	p.Sections = slices.Insert(p.Sections, 2, &pageSection{Severity: diff.Breaking, IsInDoubt: true}, &pageSection{Severity: diff.Risky, IsInDoubt: true})

	entries := xslices.Map(p.buildOutline(false, nil), func(e outlineEntry) *pageEntry { return p.newEntry(e, described) })
	// Certain uses precede doubtful ones, and entries about several owners precede the first heading.
	slices.SortStableFunc(entries, func(a, b *pageEntry) int {
		return cmp.Or(strings.Compare(strconv.FormatBool(a.InDoubt), strconv.FormatBool(b.InDoubt)), strings.Compare(a.Heading, b.Heading))
	})
	for i, e := range entries {
		severity := p.Weight(e.Change)
		s := p.Sections[slices.IndexFunc(p.Sections, func(s *pageSection) bool {
			return s.Severity == severity && s.IsInDoubt == (e.InDoubt && severity >= diff.Risky)
		})]
		e.Index, e.RepeatsHeading = i, len(s.Entries) > 0 && s.Entries[len(s.Entries)-1].Heading == e.Heading
		s.Entries, p.HasUncertainEntries = append(s.Entries, e), p.HasUncertainEntries || e.InDoubt
	}
}

// getFileURL returns the address of the hunk of a change, or "" when the page does not have its file.
func (p *htmlPage) getFileURL(c *diff.Change) template.URL {
	_, found := slices.BinarySearchFunc(p.Files, c.Pos.File, func(file textdiff.File, path string) int { return strings.Compare(file.Path(), path) })
	if !found {
		return ""
	}
	address := "#file=" + url.QueryEscape(c.Pos.File)
	if c.OldLine > 0 {
		address += "&old=" + strconv.Itoa(c.OldLine)
	} else if c.Pos.Line > 0 {
		address += "&new=" + strconv.Itoa(c.Pos.Line)
	}
	return template.URL(address)
}

func parseMessage(message string) (spans []markdown.Span) {
	for text, isCode := range diff.Spans(message) {
		spans = append(spans, markdown.Span{Text: text, IsCode: isCode})
	}
	return spans
}
