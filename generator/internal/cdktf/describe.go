package cdktf

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// FormatClassDoc returns the doc comment of a class, given the text about its owner.
func (p *Package) FormatClassDoc(c *Class, text string) string {
	text = cmp.Or(text, "The `"+c.TerraformType+"` "+c.Owner.Kind.String()+".")
	if link := p.formatDocsURL(c); link != "" {
		return text + "\n\nProvider docs: " + link
	}
	return text
}

// FormatDoc returns the doc comment of a method, given the text about its owner.
func (m *Method) FormatDoc(language Language, text string) string {
	text = cmp.Or(text, m.Owner.Signature.Summary) + "\n"
	for _, p := range m.Parameters {
		if p.Description != "" {
			text += "\n- `" + p.Name(language) + "`: " + p.Description
		}
	}
	return strings.TrimSpace(text)
}

// formatDocsURL returns the page of a class in a public registry, or "" for a provider from elsewhere.
// It names no version, so that a release changes only the files of what changed.
func (p *Package) formatDocsURL(c *Class) string {
	host, namespace, name := p.Model.Address()
	if host != "registry.terraform.io" && host != "registry.opentofu.org" {
		return ""
	}
	docs := "https://registry.terraform.io/providers/" + url.PathEscape(namespace) + "/" + url.PathEscape(name) + "/latest/docs"
	if c == p.Provider {
		return docs
	}
	section := [...]string{model.Resource: "resources", model.DataSource: "data-sources", model.Ephemeral: "ephemeral-resources"}
	return docs + "/" + section[c.Owner.Kind] + "/" + url.PathEscape(strings.TrimPrefix(c.Owner.Name, name+"_"))
}
