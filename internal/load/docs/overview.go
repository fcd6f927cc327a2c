package docs

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

var (
	// chooserShortcode matches the tags that the Pulumi Registry renders as language tabs.
	chooserShortcode = lazy.Regexp(`\{\{[<%]\s*/?(?:chooser|choosable)\b[^}]*\}\}`)
	leadingTitle     = lazy.Regexp(`^\s*# .*`)
)

// applyOverview adds the docs of a Pulumi package: _index.md is its overview, and each Markdown file beside that is a guide.
func applyOverview(pkg *model.Package, src *source.Source) (diagnostics model.Diagnostics) {
	overviewPath := findOverview(src)
	if overviewPath == "" {
		return model.Diagnostics{model.Errorf(model.Position{File: src.Name}, "this has no _index.md, the overview of a Pulumi package").
			WithFix("pass the directory that holds _index.md")}
	}
	paths, err := fs.Glob(src.Directory, path.Join(path.Dir(overviewPath), "*.md"))
	if err != nil {
		return model.AsDiagnostics(err)
	}
	var guides []pageFile
	for _, filePath := range paths {
		f := pageFile{path: filePath, name: filepath.Join(src.Name, filePath), stem: strings.TrimSuffix(path.Base(filePath), ".md")}
		content, failures := f.readPage(src)
		diagnostics = append(diagnostics, failures...)
		f.content, f.isRendered = chooserShortcode().ReplaceAllString(content, ""), true
		if filePath != overviewPath {
			guides = append(guides, f)
			continue
		}
		_, body := cutFrontMatter(f.content)
		pkg.Documents = append(pkg.Documents, model.Document{Path: model.OverviewPath, Text: strings.TrimSpace(leadingTitle().ReplaceAllString(body, ""))})
	}
	documents, failures := readGuides(pkg, src, guides)
	pkg.Documents = append(pkg.Documents, documents...)
	pkg.Documents.Sort()
	return append(diagnostics, failures...)
}

func findOverview(src *source.Source) string {
	if !src.IsDirectory {
		return ""
	}
	for _, candidate := range []string{"_index.md", model.OverviewPath, "index.md"} {
		if _, err := fs.Stat(src.Directory, candidate); err == nil {
			return candidate
		}
	}
	return ""
}
