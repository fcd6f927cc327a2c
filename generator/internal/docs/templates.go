package docs

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/pagetemplate"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// renderTemplate returns the page that the repository's template gives, or "" if the page has none.
func (w *writer) renderTemplate() (string, error) {
	pkg, owner := w.pageSet.Package, w.page.Owner
	templatePath := pagetemplate.FindTemplate(pkg.Documents, pkg, owner)
	if templatePath == "" {
		return "", nil
	}
	data := pagetemplate.NewData(pkg.Documents, pkg, owner)
	data.SchemaMarkdown, data.IdentitySchemaMarkdown = w.captureOutput(w.writeSchema), w.captureOutput(w.writeIdentity)
	if owner.Signature != nil {
		data.FunctionSignatureMarkdown = markdown.FormatFence("text", reference.FormatSignature(pkg, owner))
		data.FunctionArgumentsMarkdown = w.captureOutput(func() { w.writeParameters(owner.Signature.Parameters) })
		if variadic := owner.Signature.Variadic; variadic != nil {
			data.FunctionVariadicArgumentMarkdown = w.captureOutput(func() { w.writeParameter(variadic, "Variadic, ") })
		}
	}
	page, err := pagetemplate.Render(pkg.Documents, templatePath, data)
	if err != nil {
		return "", model.Errorf(model.Position{File: templatePath}, "invalid template for %s: %v", owner.Path(), err).WithFix("correct the template")
	}
	return strings.TrimRight(w.docWriter.MaskText(owner, page), "\n") + "\n", nil
}

// captureOutput returns what write prints.
func (w *writer) captureOutput(write func()) string {
	w.Printer = &printer.Printer{}
	write()
	return strings.TrimSpace(string(w.Buf))
}
