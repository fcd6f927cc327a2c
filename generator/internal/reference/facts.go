package reference

import (
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Flags returns the labels of a field's boolean facts.
func (r *Row) Flags() []string {
	var flags []string
	if r.Sensitive {
		flags = append(flags, "Sensitive")
	}
	if r.WriteOnly {
		flags = append(flags, "Write-only")
	}
	if r.Deprecation.Deprecated {
		flags = append(flags, "Deprecated")
	}
	return flags
}

// FormatSignature returns how a Terraform function is called.
func FormatSignature(pkg *model.Package, owner *model.Owner) string {
	parameters := xslices.Map(owner.Signature.Parameters, func(parameter model.Parameter) string { return parameter.Name + " " + parameter.Type.String() })
	if rest := owner.Signature.Variadic; rest != nil {
		parameters = append(parameters, rest.Name+" ..."+rest.Type.String())
	}
	return "provider::" + pkg.ProviderName + "::" + owner.Name + "(" + strings.Join(parameters, ", ") + ") " + owner.Signature.Returns.String()
}

// ListParameters returns all of a Terraform function's parameters.
func ListParameters(owner *model.Owner) []model.Parameter {
	parameters := append([]model.Parameter(nil), owner.Signature.Parameters...)
	if rest := owner.Signature.Variadic; rest != nil {
		parameters = append(parameters, *rest)
	}
	return parameters
}

// GetReturnType gives the type of a Pulumi function whose result is not a list of outputs, or nil.
func GetReturnType(owner *model.Owner) *model.Type {
	if owner.Pulumi == nil {
		return nil
	}
	return owner.Pulumi.Returns
}

// GetSummary returns the text that opens a page.
func (s *PageSet) GetSummary(page *Page) string {
	summary := page.Owner.Summary()
	switch {
	case page.Owner.Kind == model.Provider && (summary == "" || s.Package.Host == model.PulumiHost):
		overview, _ := s.Package.Documents.Read(model.OverviewPath)
		return text.JoinParagraphs(strings.TrimSpace(s.Package.Description), strings.TrimSpace(summary), overview)
	case page.Owner.Signature != nil && summary == "":
		return page.Owner.Signature.Summary
	}
	return summary
}
