// Package reference computes the structure of a package's reference docs once, for the Markdown pages and the site.
package reference

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// PageSet is every page of a job.
type PageSet struct {
	Package *model.Package
	// Pages starts with the provider's.
	Pages []*Page

	// declaringPages holds the page that documents each named type.
	declaringPages map[string]*Page
	// byLink finds a page by the end of its address in the Terraform Registry.
	byLink map[string]*Page
}

// Page documents one owner.
type Page struct {
	Owner *model.Owner
	// Path has no extension: "index", "resources/compute_network".
	Path string
	// Title is the name in the schema. Category may be empty.
	Title, Category string
	// Types are the named types that no earlier page reaches. The provider's page also has those that none does.
	Types []*model.Type
	// RelatedPages holds the functions that read a resource and its methods, or the resource of such a function.
	RelatedPages []*Page

	outputOnlyTypes map[string]bool
}

// GetPageSet returns the job's page set. Paths are resolved over the whole package, so a part agrees with the whole.
func GetPageSet(job *target.Job) *PageSet {
	pageSet, _ := target.GetSharedResult(job, func() (*PageSet, error) { return newPageSet(job), nil })
	return pageSet
}

func newPageSet(job *target.Job) *PageSet {
	pkg := job.Package
	indexPage := &Page{Owner: pkg.Provider(), Path: "index", Title: pkg.Name}
	s := &PageSet{Package: pkg, Pages: []*Page{indexPage}, declaringPages: map[string]*Page{}, byLink: map[string]*Page{"": indexPage}}
	paths := casing.Set{IgnoreCase: true}
	for _, owner := range pkg.Owners {
		if owner.Kind == model.Provider {
			continue
		}
		page := newPage(pkg, owner)
		if page.Path = paths.ReserveUnique(page.Path); job.Includes(owner) {
			s.Pages = append(s.Pages, page)
			s.byLink["/"+page.Path], s.byLink["/"+path.Dir(page.Path)+"/"+owner.Name] = page, page
		}
	}
	for _, page := range s.Pages {
		s.assignPages(page, page.Owner.Body)
		if returns := GetReturnType(page.Owner); returns != nil {
			s.assignPage(page, returns)
		}
	}
	for _, t := range pkg.Types {
		if job.Only == nil {
			s.assignPage(indexPage, t)
		}
	}
	outputOnlyTypes := findOutputOnlyTypes(pkg)
	for _, page := range s.Pages {
		page.outputOnlyTypes = outputOnlyTypes
	}
	s.linkRelatedPages()
	return s
}

func newPage(pkg *model.Package, owner *model.Owner) *Page {
	page := &Page{Owner: owner, Title: owner.Name}
	directory, stem := owner.Kind.DocsDirectory(), strings.TrimPrefix(owner.Name, pkg.ProviderName+"_")
	if parts := strings.SplitN(owner.Name, ":", 3); pkg.Host == model.PulumiHost && len(parts) == 3 {
		name, module := parts[2], parts[1]
		if strings.EqualFold(path.Base(module), name) && strings.Contains(module, "/") {
			module = path.Dir(module)
		}
		if stem = casing.Snake(casing.ASCII(name)); module != "index" && module != "" {
			page.Category, stem = module, casing.Snake(casing.ASCII(module))+"_"+stem
		}
		// The token of a provider's method, "pulumi:providers:NAME/METHOD", names no module.
		if parts[0] == "pulumi" && module == "providers" {
			page.Category = ""
		}
	}
	if owner.Page != nil {
		page.Category = cmp.Or(owner.Page.Category, page.Category)
	}
	page.Path = directory + "/" + casing.FileStem(stem)
	return page
}

// assignPages gives the page each named type beneath a shape that has no page yet.
func (s *PageSet) assignPages(page *Page, shape *model.Shape) {
	if s.Package.Host != model.PulumiHost {
		return
	}
	for _, f := range shape.Fields {
		s.assignPage(page, f.Type)
		for _, view := range []model.View{model.InputView, model.OutputView} {
			variant, _ := f.In(view)
			s.assignPage(page, variant.Type)
		}
	}
}

func (s *PageSet) assignPage(page *Page, t *model.Type) {
	if t.Named != nil {
		if s.declaringPages[t.Token] != nil {
			return
		}
		s.declaringPages[t.Token], page.Types = page, append(page.Types, t)
	}
	if t.Shape != nil {
		s.assignPages(page, t.Shape)
	}
	if t.Elem != nil {
		s.assignPage(page, t.Elem)
	}
	for _, member := range t.Members {
		s.assignPage(page, member)
	}
}

// FindDeclaringPage returns the page that documents a named type, or nil.
func (s *PageSet) FindDeclaringPage(token string) *Page { return s.declaringPages[token] }

// FindLinkedPage returns the page that an address in the provider's published docs represents, or nil.
func (s *PageSet) FindLinkedPage(address string) *Page {
	address, _, _ = strings.Cut(address, "#")
	if rest, found := strings.CutPrefix(address, s.Package.DocsURL()); found {
		return s.byLink[strings.TrimSuffix(rest, ".html")]
	}
	return nil
}

// Kind returns what the page documents, as a title: "Data Source".
func (p *Page) Kind() string {
	return p.Owner.Kind.Info().Title
}

// Source returns the path of the one owner that the page depends on, or "" when it depends on more.
func (s *PageSet) Source(page *Page) string {
	if page.Owner.Kind == model.Provider || len(s.declaringPages) > 0 {
		return ""
	}
	return page.Owner.Path()
}

// Root returns the relative path from the page's directory to the root: "" or "../".
func (p *Page) Root() string { return strings.Repeat("../", strings.Count(p.Path, "/")) }
