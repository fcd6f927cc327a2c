// Package docs prints reference pages in the Terraform Registry's layout.
package docs

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pageSet, words := reference.GetPageSet(job), doccomment.New(job, nil)
	pages := slices.DeleteFunc(slices.Clone(pageSet.Pages), func(page *reference.Page) bool {
		return page.Owner.Kind == model.Identity && job.Package.Find(model.Resource, page.Owner.Name) != nil
	})
	plan := &target.Plan{Files: make([]target.File, len(pages))}
	// A template can fail, so it is rendered now.
	err := parallel.Each(len(pages), func(i int) error {
		page := pages[i]
		rendered, err := (&writer{nil, pageSet, page, words}).renderTemplate()
		plan.Files[i] = target.File{Path: page.Path + ".md", Owner: pageSet.Source(page), Print: func(p *printer.Printer) {
			if rendered != "" {
				p.Put(rendered)
			} else {
				(&writer{p, pageSet, page, words}).writePage()
			}
		}}
		return err
	})
	for _, path := range job.Package.Documents.List("guides") {
		guide, _ := job.Package.Documents.Read(path)
		plan.Files = append(plan.Files, outtree.NewFixedFile(path, markdown.DisableScriptLinks(words.MaskGuide(guide))+"\n"))
	}
	return plan, err
}
