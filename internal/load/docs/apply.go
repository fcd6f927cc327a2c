// Package docs reads a provider's Markdown documentation.
//
// A page is cut into blocks and sections. Its reference sections are cut into groups of
// bullets, and the schema decides which block each group is about and which bullets are fields.
package docs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// Apply adds the content of the docs to a package that is still being loaded. It returns one note on what it skipped.
func Apply(pkg *model.Package, src *source.Source) model.Diagnostics {
	if pkg.Host == model.PulumiHost {
		return applyOverview(pkg, src)
	}
	r, err := readDocs(pkg, src)
	if err != nil {
		return model.AsDiagnostics(err)
	}
	for _, d := range r.owners {
		d.storeAnnotations()
	}
	guides, diagnostics := readGuides(pkg, src, r.guides)
	pkg.Documents = slices.Concat(r.documents, guides)
	pkg.Documents.Sort()
	return slices.Concat(r.diagnostics, r.invalidEncoding, diagnostics, r.summarizeSkippedPages(src))
}

// docsResult is the content of a docs directory for a package.
type docsResult struct {
	pageListing
	owners         map[*model.Owner]*ownerDocs
	unmatchedPages []pageFile
	unknownFields  []pageField
	repeatedFields []repeatedField
	// invalidEncoding warns of the pages that are not all UTF-8.
	invalidEncoding model.Diagnostics
}

type repeatedField struct {
	path string
	pos  model.Position
}

type pageField struct {
	unknownField
	docs *ownerDocs
}

func readDocs(pkg *model.Package, src *source.Source) (*docsResult, error) {
	if pkg.Host == model.PulumiHost {
		return nil, model.Errorf(model.Position{File: src.Name}, "only a Terraform provider's docs have pages to check, and a Pulumi provider runs this package").
			WithFix("pass a Terraform provider's schema")
	}
	found, err := listPages(pkg, src)
	if err != nil {
		return nil, err
	}
	index, hasPage := indexOwners(pkg), map[*model.Owner]bool{}
	for _, f := range found.pages {
		hasPage[index.findOwner(f)] = true
	}
	results, failures := make([][]*ownerDocs, len(found.pages)), make([]model.Diagnostics, len(found.pages))
	// A failure is kept, not returned, so that one run reports every bad page.
	_ = parallel.Each(len(found.pages), func(i int) error {
		f := found.pages[i]
		var content string
		if content, failures[i] = f.readPage(src); failures[i].Err() == nil {
			p := parsePage(pkg, f, content)
			if f.kind == model.Provider {
				failures[i] = append(failures[i], p.addGuides(pkg, src, content, found.guides)...)
			}
			owners := p.listOwners(pkg, index.findOwner(f), hasPage)
			for _, owner := range owners {
				results[i] = append(results[i], p.describeOwner(owner, owners))
			}
		}
		return nil
	})
	diagnostics := slices.Concat(failures...)
	if err := diagnostics.Err(); err != nil {
		return nil, err
	}
	r := &docsResult{pageListing: found, invalidEncoding: diagnostics, owners: map[*model.Owner]*ownerDocs{}}
	for i, described := range results {
		r.addPage(found.pages[i], described)
	}
	for _, d := range r.owners {
		r.inheritResourceDocs(d, pkg, index)
	}
	return r, nil
}

// listOwners returns the owner that the file is named for, and those that it documents and that have no page of their own.
func (p *page) listOwners(pkg *model.Package, named *model.Owner, hasPage map[*model.Owner]bool) []*model.Owner {
	var owners []*model.Owner
	if named != nil {
		owners = append(owners, named)
	}
	for _, word := range p.listSubjects() {
		if owner := pkg.Find(p.kind, word); owner != nil && !hasPage[owner] && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return owners
}

// addGuides adds the reference sections of the guides that the provider's page links to from its own.
func (p *page) addGuides(pkg *model.Package, src *source.Source, content string, guides []pageFile) (diagnostics model.Diagnostics) {
	start := slices.IndexFunc(p.sections, func(s section) bool { return s.role == referenceRole })
	if start < 0 {
		return nil
	}
	_, reference, _ := strings.Cut(content, p.sections[start].blocks[0].text)
	fields := newMatcher(p, pkg.Provider())
	for _, guide := range guides {
		if !strings.Contains(reference, "guides/"+guide.stem) {
			continue
		}
		text, diagnostic := guide.readPage(src)
		diagnostics = append(diagnostics, diagnostic...)
		for _, s := range parsePage(pkg, guide, text).sections {
			if fields.isFieldSection(s.blocks) {
				p.guides = append(p.guides, s)
			}
		}
	}
	return diagnostics
}

// addPage keeps a page's content for the owners that no earlier page describes.
func (r *docsResult) addPage(f pageFile, described []*ownerDocs) {
	described = slices.DeleteFunc(described, func(d *ownerDocs) bool { return r.owners[d.owner] != nil })
	if len(described) == 0 {
		if f.kind != model.Provider {
			r.unmatchedPages = append(r.unmatchedPages, f)
		}
		return
	}
	missingFields := map[int]int{}
	for _, d := range described {
		r.owners[d.owner] = d
		for _, u := range d.unknownFields {
			missingFields[u.line]++
		}
	}
	if d := described[0]; len(described) == 1 {
		for _, again := range d.duplicateEntries {
			r.repeatedFields = append(r.repeatedFields, repeatedField{d.owner.Path() + "." + again.getPath(), model.Position{File: f.name, Line: again.line}})
		}
	}
	// On a shared page, a field is unknown only if every owner lacks it.
	for _, u := range described[0].unknownFields {
		if missingFields[u.line] >= len(described) {
			r.unknownFields = append(r.unknownFields, pageField{u, described[0]})
		}
	}
}

// inheritResourceDocs describes the fields of a data source whose page refers to a resource for them.
func (r *docsResult) inheritResourceDocs(d *ownerDocs, pkg *model.Package, index ownerIndex) {
	var from *ownerDocs
	for _, word := range d.sameAs {
		if from == nil && strings.Contains(word, "_") {
			from = r.owners[cmp.Or(pkg.Find(model.Resource, word), index[ownerKey{model.Resource, word}])]
		}
	}
	if from == nil {
		return
	}
	for path, facts := range from.facts {
		if f := d.owner.Body.FieldAt(path); f != nil && f.Description == "" && d.facts[path].Description == "" && facts.Description != "" {
			d.facts[path] = model.Facts{Description: facts.Description}
		}
	}
}

// storeAnnotations replaces the owner's earlier docs, and keeps the user's overrides.
func (d *ownerDocs) storeAnnotations() {
	owner := d.owner
	// The copy keeps the rest of d from outliving the load.
	owner.Page = new(d.page)
	for _, use := range owner.Annotations {
		use.Docs = model.Facts{}
	}
	if owner.Annotations == nil {
		owner.Annotations = make(map[string]*model.FieldAnnotations, len(d.facts))
	}
	for path, facts := range d.facts {
		if owner.Annotations[path] == nil {
			owner.Annotations[path] = &model.FieldAnnotations{}
		}
		owner.Annotations[path].Docs = facts
	}
}

func (r *docsResult) summarizeSkippedPages(src *source.Source) model.Diagnostics {
	var lost []string
	if n := len(r.unmatchedPages); n > 0 {
		lost = append(lost, fmt.Sprintf("%d of %d pages", n, len(r.pages)))
	}
	if n := len(r.unknownFields); n > 0 {
		lost = append(lost, fmt.Sprintf("%d of the documented fields", n))
	}
	if len(lost) == 0 {
		return nil
	}
	note := model.Notef("the schema has nothing for %s; schemagen check lists them", strings.Join(lost, " and "))
	if note.File = src.Name; len(r.unmatchedPages) == len(r.pages) {
		note.Level = model.Warning
	}
	return model.Diagnostics{note}
}
