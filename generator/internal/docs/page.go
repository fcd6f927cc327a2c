package docs

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// writer prints one page.
type writer struct {
	*printer.Printer
	pageSet   *reference.PageSet
	page      *reference.Page
	docWriter *doccomment.Writer
}

func (w *writer) writePage() {
	owner := w.page.Owner
	docs := cmp.Or(owner.Page, &model.Page{})
	summary := w.docWriter.FormatText(owner, w.pageSet.GetSummary(w.page))
	w.writeFrontMatter(summary)
	w.Line("# ", toPlainText(w.page.Title), " (", w.page.Kind(), ")")
	if owner.Deprecation.Deprecated {
		w.writeProse("!> **Deprecated.** " + owner.Deprecation.Message)
	}
	w.writeProse(summary)
	if len(docs.Examples) > 0 {
		w.writeHeading("## ", "Example Usage")
	}
	for _, example := range w.docWriter.ListExamples(owner) {
		w.writeHeading("### ", example.Title)
		w.writeProse(example.Text)
		w.writeBlock(markdown.FormatFence("terraform", example.HCL))
	}
	if owner.Signature != nil {
		w.writeFunction(owner)
	}
	w.writeSchema()
	w.writeTimeouts(docs.Timeouts)
	if text := w.docWriter.FormatImportSection(owner); text != "" {
		w.writeHeading("## ", "Import")
		w.writeProse(text)
	}
	w.writeIdentity()
	for _, note := range docs.Notes {
		w.writeHeading("## ", cmp.Or(w.docWriter.MaskText(owner, note.Title), "Notes"))
		w.writeProse(note.Text)
	}
}

func (w *writer) writeFrontMatter(summary string) {
	// A page's opening can be long, so only a description from the schema is repeated whole.
	description := summary
	if summary != strings.TrimSpace(w.page.Owner.Description) {
		description = extractFirstParagraph(summary)
	}
	if signature := w.page.Owner.Signature; signature != nil {
		description = cmp.Or(signature.Summary, description)
	}
	w.Line("---")
	w.Line("# ", target.GeneratedNotice)
	if w.page.Owner.Kind == model.Provider {
		w.Line("page_title: ", strconv.Quote(w.page.Title+" Provider"))
	} else {
		w.Line("page_title: ", strconv.Quote(w.page.Title+" "+w.page.Kind()+" - "+formatProjectName(w.pageSet.Package)))
		w.Line("subcategory: ", strconv.Quote(w.page.Category))
	}
	w.Line("description: ", strconv.Quote(strings.Join(strings.Fields(markdown.ToPlainText(description)), " ")))
	w.Line("---")
	w.Blank()
}

// formatProjectName returns the name that ends a page's title.
func formatProjectName(pkg *model.Package) string {
	if pkg.Host == model.TerraformHost {
		return "terraform-provider-" + pkg.ProviderName
	}
	return pkg.Name
}

func extractFirstParagraph(summary string) string {
	first, rest, _ := strings.Cut(summary, "\n\n")
	for markdown.OpensCallout(first) {
		first, rest, _ = strings.Cut(rest, "\n\n")
	}
	if strings.HasPrefix(first, "#") || startsBlock(first) {
		return ""
	}
	return first
}

func (w *writer) writeHeading(marker, title string) {
	if title != "" {
		w.writeBlock(marker + w.sanitizeText(strings.Join(strings.Fields(title), " ")))
	}
}

func (w *writer) writeProse(text string) {
	w.writeBlock(w.sanitizeText(w.docWriter.FormatText(w.page.Owner, text)))
}

func (w *writer) writeBlock(text string) {
	if text != "" {
		w.Blank()
		w.Lines("", text)
	}
}

// writeItem prints a bullet whose further lines stay inside it.
func (w *writer) writeItem(head string, parts ...string) {
	text := head
	for _, part := range parts {
		switch part = w.sanitizeText(part); {
		case part == "":
		case strings.Contains(text, "\n") || startsBlock(part):
			text += "\n\n" + part
		default:
			text += " " + part
		}
	}
	first, rest, _ := strings.Cut(text, "\n")
	w.Line("- ", strings.TrimRight(first, " \t"))
	w.Lines("  ", rest)
}

func startsBlock(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") || strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "- ")
}

func (w *writer) writeFunction(owner *model.Owner) {
	w.writeHeading("## ", "Signature")
	w.writeBlock(markdown.FormatFence("text", reference.FormatSignature(w.pageSet.Package, owner)))
	if len(reference.ListParameters(owner)) > 0 {
		w.writeHeading("## ", "Arguments")
		w.Blank()
	}
	w.writeParameters(owner.Signature.Parameters)
	if owner.Signature.Variadic != nil {
		w.writeParameter(owner.Signature.Variadic, "Variadic, ")
	}
}

func (w *writer) writeParameters(parameters []model.Parameter) {
	for i := range parameters {
		w.writeParameter(&parameters[i], "")
	}
}

func (w *writer) writeParameter(parameter *model.Parameter, prefix string) {
	facts := prefix + w.formatTypeName(parameter.Type)
	if parameter.Nullable {
		facts += ", Nullable"
	}
	w.writeItem(markdown.FormatCode(parameter.Name)+" ("+facts+")", w.docWriter.FormatText(w.page.Owner, parameter.Description))
}

func (w *writer) writeTimeouts(timeouts []model.Timeout) {
	for i, timeout := range timeouts {
		if i == 0 {
			w.writeHeading("## ", "Timeouts")
			w.Blank()
		}
		if timeout.Default == "" {
			w.writeItem(markdown.FormatCode(timeout.Operation))
		} else {
			w.writeItem(markdown.FormatCode(timeout.Operation)+" -", "Default is "+timeout.Default+".")
		}
	}
}
