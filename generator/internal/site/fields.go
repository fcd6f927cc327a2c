package site

import (
	"cmp"
	"html"
	"strconv"

	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

func (w *writer) writeTables() {
	tables := w.page.Tables()
	w.pageFields = resolveFields(w.languages, tables)
	w.writeOwnFields(tables[0])
	for i, table := range tables[1:] {
		if i == 0 {
			w.writeSection("types", "Nested types")
		}
		w.Put(`<section class="block" id="`, formatTableAnchor(table), `"><h3>`)
		if table.Parent != nil {
			w.writeBreadcrumb(table.Parent)
			w.End("</h3>")
		} else {
			w.writeNamedType(table.Type)
		}
		for _, role := range reference.Roles {
			for _, row := range table.FilterByRole(role) {
				w.writeField(row)
			}
		}
		w.Line("</section>")
	}
}

func (w *writer) writeOwnFields(table *reference.Table) {
	for _, part := range []struct {
		id, title string
		rows      []*reference.Row
	}{
		{"arguments", "Arguments", append(table.FilterByRole(reference.Required), table.FilterByRole(reference.Optional)...)},
		{"attributes", "Attributes", table.FilterByRole(reference.ReadOnly)},
	} {
		if len(part.rows) > 0 {
			w.writeSection(part.id, part.title)
		}
		for _, row := range part.rows {
			w.writeField(row)
		}
	}
	if returns := reference.GetReturnType(w.page.Owner); returns != nil {
		w.writeSection("result", "Result")
		w.Put(`<p><code class="type">`, html.EscapeString(returns.String()), "</code>")
		w.writeTypeLinks(returns)
		w.End("</p>")
	}
}

func formatTableAnchor(table *reference.Table) string {
	if table.Parent == nil {
		return reference.FormatTypeAnchor(table.Type.Token)
	}
	return "block--" + formatRowAnchor(table.Parent)
}

// formatRowAnchor is the field's dotted path, after its named type if it has one.
func formatRowAnchor(row *reference.Row) string {
	if t := row.Table.Type; t != nil {
		return reference.FormatTypeAnchor(t.Token) + "--" + reference.FormatAnchor(row.Path)
	}
	return reference.FormatAnchor(row.Path)
}

// writeBreadcrumb prints a block's path, each part a link to its field.
func (w *writer) writeBreadcrumb(row *reference.Row) {
	if parent := row.Table.Parent; parent != nil {
		w.writeBreadcrumb(parent)
		w.Put(".<wbr>")
	}
	w.Put(`<a href="#`, formatRowAnchor(row), `">`)
	w.writeNames(func(l *language) string { return w.getFieldName(l, row) })
	w.Put("</a>")
}

func (w *writer) writeNamedType(t *model.Type) {
	anchor := reference.FormatTypeAnchor(t.Token)
	w.Put(`<a href="#`, anchor, `">`)
	w.writeNames(func(l *language) string { return l.getTypeName(t) })
	w.End("</a></h3>")
	w.writeDeprecation(t.Named.Deprecation)
	w.writeText(t.Named.Description)
	if len(t.Named.Values) > 0 && w.languages[0].IsSensitiveType(t) {
		w.Line("<p>The allowed values are sensitive.</p>")
		return
	}
	constants := map[string][]sdkapi.Declaration{}
	for _, l := range w.languages {
		if symbol := l.findType(t); symbol != nil && len(t.Named.Values) > 0 {
			constants[l.ID] = symbol.ListConstants()
		}
	}
	for i, value := range t.Named.Values {
		w.openField(anchor+"--"+strconv.Itoa(i+1), func(l *language) string {
			if i < len(constants[l.ID]) {
				return constants[l.ID][i].Name
			}
			return cmp.Or(value.Name, string(value.Value))
		})
		w.Put(`<code class="type">`, html.EscapeString(string(value.Value)), "</code></div>")
		w.writeText(value.Description)
		w.writeDeprecation(value.Deprecation)
		w.End("</div>")
	}
}

// forcesReplacement reports whether a change to the field replaces a resource. A function's argument never does.
func forcesReplacement(row *reference.Row) bool {
	if owner := row.Table.Owner; owner != nil && owner.Kind != model.Resource || owner == nil && row.Role == reference.ReadOnly {
		return false
	}
	return row.Facts().Replaces == model.Yes
}

// openField leaves the field and its first line open.
func (w *writer) openField(anchor string, name func(*language) string) {
	w.Put(`<div class="field" id="`, anchor, `"><div><a class="name" href="#`, anchor, `">`)
	w.writeNames(name)
	w.Put("</a> ")
}

func (w *writer) writeField(row *reference.Row) {
	w.openField(formatRowAnchor(row), func(l *language) string { return w.getFieldName(l, row) })
	w.Put(`<code class="type">`)
	w.writeNames(func(l *language) string { return cmp.Or(w.formatFieldType(l, row), "not available") })
	w.Put("</code>")
	if row.Role == reference.Required {
		w.Put(` <b class="required">Required</b>`)
	} else {
		w.Put(" <b>", row.Role.String(), "</b>")
	}
	for _, flag := range append(row.Flags(), formatLimits(row.Field)...) {
		w.Put(" <b>", flag, "</b>")
	}
	w.PutIf(forcesReplacement(row), " <b>Forces replacement</b>")
	if row.NestedTable != nil {
		w.Put(` <a class="more" href="#`, formatTableAnchor(row.NestedTable), `">Fields</a>`)
	}
	w.writeTypeLinks(row.Type)
	w.Put("</div>")
	w.writeVariants("div", w.prose.FormatDescription(row.Table.Owner, row.Path, row.Field), w.writeMarkdown)
	if annotations := w.languages[0].FormatFacts(row.Table.Owner, row.Path, row.Field); annotations != "" {
		w.writeMarkdown(annotations)
	}
	if row.Deprecation.Message != "" {
		w.writeDeprecation(w.languages[0].MaskDeprecation(row.Table.Owner, row.Path, row.Field))
	}
	w.End("</div>")
}

func formatLimits(f *model.Field) []string {
	var labels []string
	if f.MinItems > 1 {
		labels = append(labels, "At least "+strconv.Itoa(f.MinItems))
	}
	if f.MaxItems > 0 {
		labels = append(labels, "At most "+strconv.Itoa(f.MaxItems))
	}
	return labels
}

func (w *writer) writeTypeLinks(t *model.Type) {
	for _, named := range reference.ListNamedTypes(t) {
		declaringPage, address := w.FindDeclaringPage(named.Token), ""
		if declaringPage == nil {
			continue
		}
		if declaringPage != w.page {
			address = w.page.Root() + declaringPage.Path + ".html"
		}
		w.Put(` <a class="more" href="`, address, "#", reference.FormatTypeAnchor(named.Token), `">`)
		w.writeNames(func(l *language) string { return l.getTypeName(named) })
		w.Put("</a>")
	}
}
