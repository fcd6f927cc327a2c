// Package site prints a static reference site that works from the file system, in every language at once.
package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// language is one option of the language selector.
type language struct {
	*doccomment.Writer
	ID, Label string
	// Mark represents the language in a data-l attribute.
	Mark  string
	index int
	// sdk and api are nil for a language that uses the schema's own names.
	sdk *target.Target
	api *sdkapi.API
}

// exampleLanguages have examples in Pulumi schemas, and no SDK target.
var exampleLanguages = []struct{ syntax, label string }{{"csharp", "C# examples"}, {"java", "Java examples"}, {"yaml", "YAML examples"}}

// listLanguages returns the languages that the job has. Within a runtime, TypeScript is first.
func listLanguages(job *target.Job) (languages []*language) {
	if job.Package.Host == model.TerraformHost {
		languages = append(languages, &language{Writer: doccomment.New(job, nil), ID: "terraform", Label: "Terraform"})
	}
	sdks := slices.Clone(job.SDKs)
	rank := func(sdk *target.Target) string {
		return strconv.FormatBool(sdk.TerraformOnly) + strconv.FormatBool(sdk.Language != tssyntax.Language)
	}
	slices.SortStableFunc(sdks, func(a, b *target.Target) int { return cmp.Compare(rank(a), rank(b)) })
	for _, sdk := range sdks {
		if sdk.SupportsRuntime(job.Runtime) {
			// An SDK that rejects the package has no API, and its own planner reports the error.
			api, _ := job.API(sdk)
			languages = append(languages, &language{Writer: doccomment.New(job, sdk), ID: sdk.ID, Label: sdk.Label, sdk: sdk, api: api})
		}
	}
	for _, example := range exampleLanguages {
		hasExample := func(owner *model.Owner) bool { return strings.Contains(owner.Description, "```"+example.syntax+"\n") }
		if job.Package.Host == model.PulumiHost && slices.ContainsFunc(job.Package.Owners, hasExample) {
			languages = append(languages, &language{Writer: doccomment.NewForExamples(job, example.syntax), ID: "pulumi-" + example.syntax, Label: example.label})
		}
	}
	for i, l := range languages {
		l.index, l.Mark, l.KeepsCallouts = i, strconv.FormatInt(int64(i), 36), true
	}
	return languages
}

type site struct {
	*reference.PageSet
	job       *target.Job
	languages []*language
	// prose and sdks hold the writer and the target, or nil, of each language.
	prose  doccomment.Group
	sdks   []*target.Target
	guides []guide
	// htmlCache holds the HTML of each text.
	htmlCache sync.Map
}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	s := &site{PageSet: reference.GetPageSet(job), job: job, languages: listLanguages(job), guides: listGuides(job.Package, doccomment.New(job, nil))}
	for _, l := range s.languages {
		s.prose, s.sdks = append(s.prose, l.Writer), append(s.sdks, l.sdk)
	}
	plan := &target.Plan{Files: []target.File{
		{Path: "assets/fields.js", Print: s.printFields},
		{Path: "assets/pages.js", Print: s.printPages},
		templates.Fixed("assets/site.js", "site/site.js"),
		templates.File("assets/site.css", "site/site.css", s.languages),
	}}
	for _, page := range s.Pages {
		plan.Files = append(plan.Files, target.File{
			Path: page.Path + ".html", Owner: s.Source(page),
			Print: func(p *printer.Printer) { (&writer{Printer: p, site: s, page: page}).writePage() },
		})
	}
	for _, g := range s.guides {
		plan.Files = append(plan.Files, target.File{
			Path:  g.page.Path + ".html",
			Print: func(p *printer.Printer) { (&writer{Printer: p, site: s, page: g.page}).writeGuide(g) },
		})
	}
	return plan, nil
}
