package docs

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// maxPageBytes is ten times the largest real page.
const maxPageBytes = 16 << 20

// findDirectoryKind returns the kind of owner whose pages a directory holds, in the Registry's layout or the older one.
func findDirectoryKind(directory string) (model.OwnerKind, bool) {
	directory = cmp.Or(map[string]string{"r": "resources", "d": "data-sources"}[directory], directory)
	for _, info := range model.OwnerKinds(model.TerraformHost) {
		if info.DocsDirectory == directory && directory != "" {
			return info.Kind, true
		}
	}
	return 0, false
}

// pageFile is one page on disk.
type pageFile struct {
	// path is within the source, and name is how the user would write it.
	path, name string
	// directory is "" for the provider's page.
	directory string
	stem      string
	kind      model.OwnerKind
	// content is the text of a page that isRendered from a template or examples, and has no path.
	content    string
	isRendered bool
}

// pageListing is what a docs directory holds.
type pageListing struct {
	pages  []pageFile
	guides []pageFile
	// others are the directories of Markdown that describe nothing in the model.
	others []string
	// documents are the templates and the files that they include, and diagnostics what reading them found.
	documents   model.Documents
	diagnostics model.Diagnostics
}

// listPages finds the pages, in the directory itself or where a provider's repository keeps them.
func listPages(pkg *model.Package, src *source.Source) (pageListing, error) {
	here := model.Position{File: src.Name}
	if !src.IsDirectory {
		return pageListing{}, model.Errorf(here, "the docs must be a directory, and this is a file").
			WithFix("pass the directory that holds resources/ or r/")
	}
	var best pageListing
	for _, root := range []string{".", "website/docs", "docs"} {
		if info, err := fs.Stat(src.Directory, root); err != nil || !info.IsDir() {
			continue
		}
		found, err := listRoot(src, root)
		if err != nil {
			return pageListing{}, err
		}
		if len(found.pages)+len(found.guides) > len(best.pages)+len(best.guides) {
			best = found
		}
	}
	best, err := listRepository(pkg, src, best)
	if err != nil {
		return best, err
	}
	if len(best.pages)+len(best.guides) == 0 {
		return best, model.Errorf(here, "the directory holds no provider docs").
			WithFix("pass the directory that holds resources/ and data-sources/, or r/ and d/, or templates/ and examples/")
	}
	return best, nil
}

func listRoot(src *source.Source, root string) (pageListing, error) {
	var found pageListing
	entries, err := fs.ReadDir(src.Directory, root)
	if err != nil {
		return found, err
	}
	for _, entry := range entries {
		directory := strings.ToLower(entry.Name())
		kind, known := findDirectoryKind(directory)
		switch at := path.Join(root, entry.Name()); {
		case isMarkdown(directory) && trimPageExtension(directory) == "index":
			found.pages = append(found.pages, pageFile{path: at, name: src.Prefix + at, kind: model.Provider})
		case known || directory == "guides":
			files, err := listDirectory(src, at, pageFile{directory: directory, kind: kind})
			if err != nil {
				return found, err
			}
			if known {
				found.pages = append(found.pages, files...)
			} else {
				found.guides = files
			}
		case entry.IsDir() && !strings.HasPrefix(directory, "."):
			found.others = append(found.others, entry.Name())
		}
	}
	return found, nil
}

func listDirectory(src *source.Source, dir string, like pageFile) ([]pageFile, error) {
	var files []pageFile
	err := fs.WalkDir(src.Directory, dir, func(at string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isMarkdown(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
			like.path, like.name, like.stem = at, src.Prefix+at, strings.ToLower(trimPageExtension(entry.Name()))
			files = append(files, like)
		}
		return err
	})
	return files, err
}

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(path.Ext(name)))
}

func trimPageExtension(name string) string {
	stem, _, _ := strings.Cut(name, ".html")
	if isMarkdown(stem) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	return strings.TrimSuffix(stem, ".HTML")
}

// readPage returns a page's text, which is empty after an error.
func (f pageFile) readPage(src *source.Source) (string, model.Diagnostics) {
	if f.isRendered {
		return f.content, nil
	}
	content, diagnostics := f.readText(src)
	return markdown.DisableScriptLinks(strings.ReplaceAll(content, "\u00a0", " ")), diagnostics
}

func (f pageFile) readText(src *source.Source) (string, model.Diagnostics) {
	here := model.Position{File: f.name}
	info, err := fs.Stat(src.Directory, f.path)
	if err == nil && (info.Size() > maxPageBytes || !info.Mode().IsRegular()) {
		return "", model.Diagnostics{model.Errorf(here, "a page must be a plain file of at most %d MiB", maxPageBytes>>20).
			WithFix("move it out of the docs")}
	}
	saved, err := fs.ReadFile(src.Directory, f.path)
	if err != nil {
		return "", model.Diagnostics{model.Errorf(here, "the page cannot be read: %v", err).WithFix("make it a readable file inside the docs directory")}
	}
	content := string(text.Decode(saved))
	if strings.IndexByte(content, 0) >= 0 {
		return "", model.Diagnostics{model.Errorf(here, "the page is not text in UTF-8, nor in UTF-16 with a byte-order mark").WithFix("save it as UTF-8")}
	}
	if utf8.ValidString(content) {
		return text.Normalize(content), nil
	}
	// One stray byte in a thousand pages of someone else's docs must not stop the work.
	content = strings.ToValidUTF8(content, "\uFFFD")
	before, _, _ := strings.Cut(content, "\uFFFD")
	here.Line = 1 + strings.Count(before, "\n")
	return text.Normalize(content), model.Diagnostics{model.Warningf(here, "the page is not UTF-8, so some characters become \uFFFD").WithFix("save it as UTF-8")}
}

// ownerIndex finds owners by the name of a file, which usually lacks the provider's prefix.
type ownerIndex map[ownerKey]*model.Owner

type ownerKey struct {
	kind model.OwnerKind
	stem string
}

func indexOwners(pkg *model.Package) ownerIndex {
	index := ownerIndex{}
	for _, owner := range pkg.Owners {
		index[ownerKey{owner.Kind, strings.ToLower(owner.Name)}] = owner
	}
	for _, owner := range pkg.Owners {
		short, prefixed := strings.CutPrefix(owner.Name, pkg.ProviderName+"_")
		if !prefixed {
			_, short, prefixed = strings.Cut(owner.Name, "_")
		}
		if prefixed && owner.Kind != model.Function {
			index[ownerKey{owner.Kind, strings.ToLower(short)}] = owner
		}
	}
	return index
}

func (index ownerIndex) findOwner(f pageFile) *model.Owner {
	if owner := index[ownerKey{f.kind, f.stem}]; owner != nil {
		return owner
	}
	return index[ownerKey{f.kind, strings.ReplaceAll(f.stem, "-", "_")}]
}
