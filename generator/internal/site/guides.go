package site

import (
	"cmp"
	"html"
	"path"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/doccomment"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

const guideKind = "Guide"

// guide is a page of prose. Its page has the provider as its owner.
type guide struct {
	page *reference.Page
	body string
}

var (
	frontMatter  = lazy.Regexp(`(?s)^---\n.*?\n---(?:\n|$)`)
	titleKey     = lazy.Regexp(`(?m)^(?:page_)?title:[ \t]*["']?(.*?)["']?[ \t]*$`)
	leadingTitle = lazy.Regexp(`^\s*# .*`)
)

func listGuides(pkg *model.Package, prose *doccomment.Writer) (guides []guide) {
	for _, filePath := range pkg.Documents.List("guides") {
		content, _ := pkg.Documents.Read(filePath)
		content = prose.MaskGuide(content)
		header := frontMatter().FindString(content)
		stem := strings.TrimSuffix(path.Base(filePath), ".md")
		page := &reference.Page{Owner: pkg.Provider(), Path: "guides/" + stem, Title: stem}
		for _, match := range titleKey().FindAllStringSubmatch(header, -1) {
			page.Title = cmp.Or(match[1], page.Title)
		}
		guides = append(guides, guide{page, strings.TrimSpace(leadingTitle().ReplaceAllString(content[len(header):], ""))})
	}
	return guides
}

// findLinkedPage returns the page or guide that a URL in the published docs refers to, or nil.
func (s *site) findLinkedPage(url string) *reference.Page {
	if _, stem, found := strings.Cut(url, s.Package.DocsURL()+"/guides/"); found {
		stem, _, _ = strings.Cut(stem, "#")
		for _, g := range s.guides {
			if g.page.Path == "guides/"+strings.TrimSuffix(stem, ".html") {
				return g.page
			}
		}
	}
	return s.FindLinkedPage(url)
}

// writeGuide prints the text once for all languages, because a guide is long and its code is not converted.
func (w *writer) writeGuide(g guide) {
	layout := w.newLayout(guideKind)
	templates.Execute(w, "site/top.html", layout)
	w.Line(`<p class="kind">`, guideKind, "</p>\n<h1>", html.EscapeString(g.page.Title), "</h1>")
	if g.body != "" {
		w.convertMarkdown(g.body)
	}
	templates.Execute(w, "site/bottom.html", layout)
}

func (w *writer) writeGuideList() {
	if len(w.guides) > 0 {
		w.writeSection("guides", "Guides")
	}
	for _, g := range w.guides {
		w.Line(`<a class="listed" href="`, html.EscapeString(g.page.Path), `.html">`, html.EscapeString(g.page.Title), "</a>")
	}
}
