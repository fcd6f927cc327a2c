package site

import (
	"bufio"
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// writer prints one page.
type writer struct {
	*printer.Printer
	*site
	pageFields
	page *reference.Page
	// contents holds the page's sections, as links.
	contents []string
	// out is the printer as the buffered writer that goldmark requires.
	out *bufio.Writer
}

// layout is the data of the header and footer templates.
type layout struct {
	Title, Package, Root, Path string
	Languages                  []*language
	Contents                   []string
}

func (w *writer) newLayout(kind string) layout {
	return layout{Title: w.page.Title + " · " + kind, Package: w.Package.Name, Root: w.page.Root(), Path: w.page.Path, Languages: w.languages}
}

func (w *writer) writePage() {
	data := w.newLayout(w.page.Kind())
	templates.Execute(w, "site/top.html", data)
	owner := w.page.Owner
	docs := cmp.Or(owner.Page, &model.Page{})
	w.writeIntroduction()
	if owner.Kind == model.Provider {
		w.writeInstallation()
		w.writeGuideList()
	}
	w.writeExamples(w.prose[0].ListExamples(owner))
	if owner.Signature != nil {
		w.writeFunction(owner)
	} else {
		w.writeSignatures()
	}
	w.writeTables()
	w.writeTimeouts(docs.Timeouts)
	if docs.Import != "" || len(docs.ImportIDs) > 0 {
		w.writeSection("import", "Import")
		w.writeProse(func(l *language) string { return l.FormatImportSection(owner) })
	}
	for i, note := range docs.Notes {
		w.writeSection("note"+strconv.Itoa(i+1), cmp.Or(w.prose[0].MaskText(owner, note.Title), "Notes"))
		w.writeText(note.Text)
	}
	if owner.Kind == model.Provider {
		w.writePageIndex()
	}
	data.Contents = w.contents
	templates.Execute(w, "site/bottom.html", data)
}

func (w *writer) writeIntroduction() {
	owner := w.page.Owner
	w.Put(`<p class="kind">`, w.page.Kind())
	if w.page.Category != "" {
		w.Put(" · ", html.EscapeString(w.page.Category))
	}
	w.Put("</p>\n<h1>")
	w.writeNames(func(l *language) string { return getTitle(l, w.page) })
	w.End("</h1>")
	if owner.Kind != model.Provider {
		w.writeProse(func(l *language) string {
			if l.Names().Owner(owner) != "" {
				return ""
			}
			return "> This is not available in " + l.Label + "."
		})
	}
	w.writeDeprecation(owner.Deprecation)
	w.writeText(w.GetSummary(w.page))
	w.writeProse(func(l *language) string { return l.FormatOwnerFacts(owner) })
}

func getTitle(l *language, page *reference.Page) string {
	if page.Owner.Kind == model.Provider {
		return page.Title
	}
	return cmp.Or(l.Names().Owner(page.Owner), page.Title)
}

// writeSection starts a part of the page. No field's anchor can hold two hyphens in a row, so none can take its id.
func (w *writer) writeSection(id, title string) {
	link := `<a href="#section--` + id + `">` + html.EscapeString(strings.ReplaceAll(title, "`", "")) + "</a>"
	w.Line(`<h2 id="section--`, id, `">`, link, "</h2>")
	w.contents = append(w.contents, link)
}

// appendVersions appends the version of each language.
func (w *writer) appendVersions[T any](versions []T, format func(*language) T) []T {
	for _, l := range w.languages {
		versions = append(versions, format(l))
	}
	return versions
}

// writeVariants prints each distinct one of the languages' versions once, marked with those that show it. The zero value shows nothing.
func (w *writer) writeVariants[T comparable](tag string, versions []T, show func(T)) {
	var absent T
	isCommon := !slices.ContainsFunc(versions[1:], func(other T) bool { return other != versions[0] })
	for i, shown := range versions {
		switch {
		case shown == absent || slices.Contains(versions[:i], shown):
		case isCommon:
			show(shown)
			return
		default:
			w.Put("<", tag, ` data-l="`)
			for j := i; j < len(versions); j++ {
				if versions[j] == shown {
					w.Put(w.languages[j].Mark)
				}
			}
			w.Put(`">`)
			show(shown)
			w.Put("</", tag, ">")
		}
	}
}

func (w *writer) writeEscapedText(text string) { w.Buf = quoteEscapes.appendEscapedText(w.Buf, text) }

func (w *writer) writeNames(name func(*language) string) {
	w.writeVariants("span", w.appendVersions(make([]string, 0, 8), name), w.writeEscapedText)
}

func (w *writer) writeProse(text func(*language) string) {
	w.writeVariants("div", w.appendVersions(nil, text), w.writeMarkdown)
}

func (w *writer) writeText(text string) {
	w.writeVariants("div", w.prose.FormatText(w.page.Owner, text), w.writeMarkdown)
}

func (w *writer) writeDeprecation(d model.Deprecation) {
	if d.Deprecated {
		w.Put(`<div class="deprecated">`)
		w.writeText("**Deprecated.** " + d.Message)
		w.End("</div>")
	}
}

func (w *writer) writeExamples(examples []model.Example) {
	if len(examples) > 0 {
		w.writeSection("examples", "Examples")
	}
	for _, source := range examples {
		if source.Title != "" {
			w.Line("<h3>", html.EscapeString(strings.ReplaceAll(source.Title, "`", "")), "</h3>")
		}
		w.writeText(source.Text)
		if source.HCL == "" {
			continue
		}
		conversions := example.ConvertForEach(w.job, w.sdks, source)
		w.writeCode(func(l *language) codeBlock {
			syntax, code := l.SelectCode(source, conversions[l.index])
			return codeBlock{syntax, code}
		})
	}
}

func (w *writer) writeFunction(owner *model.Owner) {
	w.writeSection("signature", "Signature")
	w.Buf = appendCode(w.Buf, "terraform", reference.FormatSignature(w.Package, owner))
	for _, parameter := range reference.ListParameters(owner) {
		w.openField(reference.FormatAnchor(parameter.Name), func(*language) string { return parameter.Name })
		w.Put(`<code class="type">`, html.EscapeString(parameter.Type.String()), "</code></div>")
		w.writeText(parameter.Description)
		w.End("</div>")
	}
}

func (w *writer) writeTimeouts(timeouts []model.Timeout) {
	if len(timeouts) == 0 {
		return
	}
	w.writeSection("timeouts", "Timeouts")
	w.Line("<table><tr><th>Operation</th><th>Default</th></tr>")
	for _, timeout := range timeouts {
		w.Line("<tr><td>", html.EscapeString(timeout.Operation), "</td><td>", html.EscapeString(timeout.Default), "</td></tr>")
	}
	w.Line("</table>")
}

// writePageIndex lists every page, so that the site can be read without scripts.
func (w *writer) writePageIndex() {
	pages := slices.Clone(w.Pages[1:])
	if len(pages) == 0 {
		return
	}
	w.writeSection("pages", "All pages")
	slices.SortStableFunc(pages, func(a, b *reference.Page) int { return strings.Compare(a.Category, b.Category) })
	for i, page := range pages {
		if i == 0 || getGroup(page) != getGroup(pages[i-1]) {
			w.Line("<h3>", html.EscapeString(getGroup(page)), "</h3>")
		}
		w.writePageLink(page)
	}
}

func getGroup(page *reference.Page) string { return cmp.Or(page.Category, page.Kind()+"s") }
