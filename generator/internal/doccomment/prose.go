// Package doccomment gives every target its description text, as Markdown for a reader of one language.
package doccomment

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Writer words a package's descriptions for one language. It is safe for concurrent use.
// Its text has no blank line at either end, and is not escaped for any comment or string.
type Writer struct {
	job *target.Job
	// sdk is nil for a reader of the schema's own names.
	sdk *target.Target
	// Names resolves the language's names on first use, so a package that names nothing does not compute them.
	Names      func() Names
	indexCache *indexCache
	// prefix starts the name of every resource and data source.
	prefix string
	// exampleSyntax is set for a language that has examples in a Pulumi schema, and no SDK target.
	exampleSyntax string
	// KeepsCallouts leaves the markers "->", "~>" and "!>" in the text, for a renderer that shows their levels.
	KeepsCallouts bool
}

// New returns the writer for the users of an SDK target, or with a nil sdk for those of Terraform.
func New(job *target.Job, sdk *target.Target) *Writer {
	shared, _ := target.GetSharedResult(job, func() (*indexCache, error) {
		all := &indexCache{getSensitiveTypes: sync.OnceValue(func() sensitiveTypes { return indexSensitiveTypes(job.Package) })}
		all.getSecrets = sync.OnceValue((&Writer{job: job, indexCache: all}).indexSecrets)
		return all, nil
	})
	return &Writer{job: job, sdk: sdk, indexCache: shared, prefix: findCommonPrefix(job.Package), Names: sync.OnceValue(func() Names { return newNames(job, sdk) })}
}

// NewForExamples returns a writer that uses the schema's own names, and keeps only the examples in syntax.
func NewForExamples(job *target.Job, syntax string) *Writer {
	w := New(job, nil)
	w.exampleSyntax = syntax
	return w
}

const terraformSyntax = "terraform"

// getFenceLanguage returns the word that opens a code fence in the reader's language.
func (w *Writer) getFenceLanguage() string {
	if w.sdk == nil {
		return cmp.Or(w.exampleSyntax, terraformSyntax)
	}
	return w.sdk.Language.Name
}

func findCommonPrefix(pkg *model.Package) string {
	prefix := pkg.ProviderName
	for _, owner := range pkg.Owners {
		for (owner.Kind == model.Resource || owner.Kind == model.DataSource) && !strings.HasPrefix(owner.Name, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix
}

// FormatDescription returns the description of the field f at a dotted path of an owner.
// The owner is nil for a field of a Pulumi package's named type.
func (w *Writer) FormatDescription(owner *model.Owner, path string, f *model.Field) string {
	return w.translateText(w.getDescription(owner, path, f))
}

// getDescription returns the masked description of a field, before any translation.
func (w *Writer) getDescription(owner *model.Owner, path string, f *model.Field) (string, translationContext) {
	if owner == nil {
		return w.MaskValues(nil, path, f, f.Description), translationContext{}
	}
	documentedPath := w.indexCache.findDocumentedPath(owner, path)
	return w.MaskValues(owner, documentedPath, f, owner.Describe(documentedPath, f)), translationContext{owner, path, f}
}

// FormatText words any other prose, such as a deprecation message or the description of a type.
// The owner, which may be nil, is the one whose fields the text may name.
func (w *Writer) FormatText(owner *model.Owner, text string) string {
	return w.translateText(text, translationContext{owner: owner})
}

// translateText returns most texts as they are, after a few searches for a single byte.
func (w *Writer) translateText(text string, about translationContext) string {
	// In a Terraform provider's docs, code in several languages is not one example in each.
	unmarked := w.job.Package.Host == model.PulumiHost && w.hasCodeIn(text)
	if unmarked || hasLanguageMarks(text) {
		if text = w.chooseLanguage(text, unmarked); strings.Contains(text, "{{%") {
			text = w.resolveRefs(text, about.owner)
		}
	}
	text = w.sanitizeText(about.owner, text)
	if w.sdk == nil {
		return text
	}
	text, references := w.findReferences(text, about)
	return w.translateReferences(text, references)
}

// sanitizeText removes secrets and script links from a text of owner, which may be nil.
func (w *Writer) sanitizeText(owner *model.Owner, text string) string {
	return markdown.DisableScriptLinks(w.MaskText(owner, strings.TrimSpace(text)))
}

func containsText(text string, c byte) bool { return strings.IndexByte(text, c) >= 0 }

// FormatOwner returns the SDK documentation of an owner: its summary, notes, examples and import section.
func (w *Writer) FormatOwner(owner *model.Owner) string {
	summary := w.FormatText(owner, owner.Summary())
	if facts := w.FormatOwnerFacts(owner); facts != "" {
		summary = text.JoinParagraphs(summary, facts)
	}
	if owner.Page == nil {
		return summary
	}
	// An untitled note continues the summary; under any later heading it would seem to belong to that.
	parts := []string{summary}
	var titled []string
	for _, note := range owner.Page.Notes {
		if text := w.FormatText(owner, note.Text); note.Title == "" {
			parts = append(parts, text)
		} else {
			titled = append(titled, formatSection("## "+w.FormatText(owner, note.Title), text))
		}
	}
	parts = append(w.appendExamples(parts, owner), titled...)
	return text.JoinParagraphs(append(parts, formatSection("## Import", w.FormatImportSection(owner)))...)
}

// appendExamples appends the paragraphs of the section of examples, if it has any.
func (w *Writer) appendExamples(paragraphs []string, owner *model.Owner) []string {
	var section []string
	for _, source := range w.ListExamples(owner) {
		section = append(section, formatHeading("### ", w.FormatText(owner, source.Title)), w.FormatText(owner, source.Text))
		if w.sdk == nil || source.HCL == "" {
			section = append(section, markdown.FormatFence(terraformSyntax, source.HCL))
		} else {
			section = append(section, markdown.FormatFence(w.SelectCode(source, example.Convert(w.job, w.sdk, source))))
		}
	}
	if !slices.ContainsFunc(section, func(paragraph string) bool { return paragraph != "" }) {
		return paragraphs
	}
	return append(append(paragraphs, "## Example Usage"), section...)
}

// SelectCode returns an example's code in the language or, where the conversion failed, as it is.
func (w *Writer) SelectCode(source model.Example, conversion example.Conversion) (syntax, code string) {
	if conversion.Err != nil {
		return terraformSyntax, source.HCL
	}
	return w.getFenceLanguage(), conversion.Code
}
