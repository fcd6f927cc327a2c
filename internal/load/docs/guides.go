package docs

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// legacyKey matches the front matter that only the older website layout has, and that the Registry's validator rejects.
var legacyKey = lazy.Regexp(`(?m)^(?:layout|sidebar_current):.*\n?`)

// readGuides returns each guide in the Registry's layout, with links that work there.
func readGuides(pkg *model.Package, src *source.Source, guides []pageFile) (documents model.Documents, diagnostics model.Diagnostics) {
	links, names := &linkResolver{base: pkg.DocsURL(), directory: "guides", keepsAnchors: true}, casing.Set{IgnoreCase: true}
	for _, guide := range guides {
		content, failures := guide.readPage(src)
		diagnostics = append(diagnostics, failures...)
		header, body := cutFrontMatter(content)
		if header = strings.TrimSpace(legacyKey().ReplaceAllString(header, "")); readHeaderValue(header, "page_title") == "" {
			title, _ := splitSections(splitBlocks(body, 1))
			header = strings.TrimSpace("page_title: " + strconv.Quote(cmp.Or(title, guide.stem)) + "\n" + header)
		}
		page := "---\n" + header + "\n---\n\n" + markdown.MapLines(strings.Trim(body, "\n"), links.resolveLinks)
		documents = append(documents, model.Document{Path: "guides/" + names.ReserveUnique(guide.stem) + ".md", Text: page})
	}
	return documents, diagnostics
}
