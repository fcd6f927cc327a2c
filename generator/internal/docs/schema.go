package docs

import (
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

func (w *writer) writeSchema() {
	tables := w.page.Tables()
	returns := reference.GetReturnType(w.page.Owner)
	if len(tables) == 1 && len(tables[0].Rows) == 0 && returns == nil {
		return
	}
	w.writeHeading("## ", "Schema")
	w.writeProse(w.docWriter.FormatOwnerFacts(w.page.Owner))
	if returns != nil {
		w.writeBlock("Returns " + w.formatTypeName(returns) + ".")
	}
	for i, table := range tables {
		if table.Parent == nil && i > 0 {
			w.writeNamedType(table.Type)
		} else if i > 0 {
			w.writeBlock(`<a id="` + formatAnchor(table) + `"></a>` + "\n### Nested Schema for " + markdown.FormatCode(table.Path))
		}
		for _, role := range reference.Roles {
			rows := table.FilterByRole(role)
			if len(rows) == 0 {
				continue
			}
			if i == 0 {
				w.writeHeading("### ", role.String())
			} else {
				w.writeBlock(role.String() + ":")
			}
			w.Blank()
			for _, row := range rows {
				w.writeField(row)
			}
		}
	}
}

// writeIdentity prints a resource's identity. The Registry has no directory for a page of its own.
func (w *writer) writeIdentity() {
	identity := w.pageSet.Package.Find(model.Identity, w.page.Owner.Name)
	if identity == nil || w.page.Owner.Kind != model.Resource {
		return
	}
	w.writeHeading("### ", "Identity Schema")
	table := (&reference.Page{Owner: identity}).Tables()[0]
	for _, role := range reference.Roles {
		for i, row := range table.FilterByRole(role) {
			if i == 0 {
				w.writeHeading("#### ", role.String())
				w.Blank()
			}
			w.writeField(row)
		}
	}
}

// formatAnchor returns the anchor that terraform-plugin-docs gives a table, since templates and other sites link to it.
func formatAnchor(table *reference.Table) string {
	kind := "nestedatt--"
	if table.Parent.IsBlock() {
		kind = "nestedblock--"
	} else if grandparent := table.Parent.Table.Parent; grandparent != nil && grandparent.Syntax == model.Attribute {
		kind = "nestedobjatt--"
	}
	return kind + strings.ReplaceAll(reference.FormatAnchor(table.Path), ".", "--")
}

func (w *writer) writeNamedType(t *model.Type) {
	w.writeBlock(`<a id="` + reference.FormatTypeAnchor(t.Token) + `"></a>` + "\n### Type " + markdown.FormatCode(t.Token))
	if t.Named.Deprecation.Deprecated {
		w.writeProse("!> **Deprecated.** " + t.Named.Deprecation.Message)
	}
	w.writeProse(t.Named.Description)
	if len(t.Named.Values) > 0 && w.docWriter.IsSensitiveType(t) {
		w.writeBlock("The allowed values are sensitive.")
		return
	}
	for i, value := range t.Named.Values {
		if i == 0 {
			w.writeBlock("Values:")
			w.Blank()
		}
		w.writeItem(markdown.FormatCode(string(value.Value)), w.docWriter.FormatText(nil, value.Description), formatDeprecation(value.Deprecation))
	}
}

const writeOnlyRequirement = "A [write-only argument](https://developer.hashicorp.com/terraform/language/resources/ephemeral#write-only-arguments) " +
	"needs Terraform 1.11 or later."

func (w *writer) writeField(row *reference.Row) {
	head := markdown.FormatCode(row.Name) + " (" + strings.Join(append(w.listSyntaxLabels(row.Field), row.Flags()...), ", ") + ")"
	owner, pointer := row.Table.Owner, ""
	if row.NestedTable != nil {
		pointer = "(see [below for nested schema](#" + formatAnchor(row.NestedTable) + "))"
	}
	description, requirement := w.docWriter.FormatDescription(owner, row.Path, row.Field), ""
	if description == "" && row.Path == "id" && !row.Required && owner != nil && (owner.Kind == model.Resource || owner.Kind == model.DataSource) {
		description = "The ID of this resource."
	}
	if row.WriteOnly {
		requirement = writeOnlyRequirement
	}
	w.writeItem(head, description, w.docWriter.FormatFacts(owner, row.Path, row.Field), requirement,
		w.docWriter.FormatReplacement(owner, row.Path, row.Field), w.docWriter.FormatText(nil, formatDeprecation(w.docWriter.MaskDeprecation(owner, row.Path, row.Field))), pointer)
}

func formatDeprecation(d model.Deprecation) string {
	if d.Message == "" {
		return ""
	}
	return "**Deprecated:** " + d.Message
}

// listSyntaxLabels describes how a field is written, in the Registry's words: "Block List", "Max: 1".
func (w *writer) listSyntaxLabels(f *model.Field) []string {
	name := w.formatTypeName(f.Type)
	if f.Syntax != model.Attribute {
		if name = "Attributes"; f.IsBlock() {
			name = "Block"
		}
		if f.Type.IsCollection() {
			name += " " + kindNames[f.Type.Kind]
		}
	}
	words := []string{name}
	if f.MinItems > 0 {
		words = append(words, "Min: "+strconv.Itoa(f.MinItems))
	}
	if f.MaxItems > 0 {
		words = append(words, "Max: "+strconv.Itoa(f.MaxItems))
	}
	return words
}

var kindNames = [...]string{
	model.Dynamic: "Dynamic", model.String: "String", model.Number: "Number", model.Bool: "Boolean",
	model.List: "List", model.Set: "Set", model.Map: "Map", model.Object: "Object", model.Tuple: "Tuple",
	model.Integer: "Integer", model.Enum: "Enum", model.Union: "Union", model.Asset: "Asset",
	model.Archive: "Archive", model.JSON: "JSON", model.ResourceRef: "Resource",
}

func (w *writer) formatTypeName(t *model.Type) string {
	switch home := w.pageSet.FindDeclaringPage(t.Token); {
	case t.Named != nil && home == w.page:
		return "[" + markdown.FormatCode(t.Token) + "](#" + reference.FormatTypeAnchor(t.Token) + ")"
	case t.Named != nil && home != nil:
		return "[" + markdown.FormatCode(t.Token) + "](" + w.page.Root() + home.Path + ".md#" + reference.FormatTypeAnchor(t.Token) + ")"
	case t.Token != "":
		return markdown.FormatCode(t.Token)
	case t.IsCollection():
		return kindNames[t.Kind] + " of " + w.formatTypeName(t.Elem)
	case t.Kind == model.Union:
		return xslices.Join(t.Members, " or ", w.formatTypeName)
	}
	return kindNames[t.Kind]
}
