package site

import (
	"github.com/schemagen/schemagen/generator/internal/reference"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// pageFields holds the rows of one page as each SDK has them.
type pageFields struct {
	languageCount int
	// fields is indexed by row, then by language. An element is nil where the SDK lacks the field.
	fields []*sdkapi.Field
}

// resolveFields looks up every row of tables, in which a table follows its parent.
func resolveFields(languages []*language, tables []*reference.Table) pageFields {
	rowCount := 0
	for _, table := range tables {
		rowCount += len(table.Rows)
	}
	resolved := pageFields{len(languages), make([]*sdkapi.Field, rowCount*len(languages))}
	for _, table := range tables {
		for _, l := range languages {
			var symbol *sdkapi.Symbol
			switch {
			case table.Parent != nil:
				symbol = resolved.getField(l, table.Parent).NestedSymbol()
			case table.Owner != nil:
				symbol = l.findSymbol(table.Owner)
			default:
				symbol = l.findType(table.Type)
			}
			if symbol == nil {
				continue
			}
			for _, field := range symbol.ListFields() {
				if row := table.FindRow(field.Source.Name); row != nil {
					resolved.fields[row.Index*len(languages)+l.index] = field
				}
			}
		}
	}
	return resolved
}

func (p pageFields) getField(l *language, row *reference.Row) *sdkapi.Field {
	return p.fields[row.Index*p.languageCount+l.index]
}

func (p pageFields) getFieldName(l *language, row *reference.Row) string {
	if field := p.getField(l, row); field != nil {
		return field.Name
	}
	return row.Name
}

// formatFieldType returns the field's type in the language, or "". The type of a constant has its value, which may be sensitive.
func (p pageFields) formatFieldType(l *language, row *reference.Row) string {
	name := p.formatDeclaredType(l, row)
	if row.Pulumi == nil || row.Pulumi.Const == "" {
		return name
	}
	return l.MaskValues(row.Table.Owner, row.Path, row.Field, name)
}

// formatDeclaredType returns the type of the input if a program can set the field, and otherwise that of the output.
func (p pageFields) formatDeclaredType(l *language, row *reference.Row) string {
	field := p.getField(l, row)
	switch owner := row.Table.Owner; {
	case l.api == nil:
		return formatSourceType(row.Field)
	case field == nil && row.Path == "id" && owner != nil && owner.Kind == model.Resource:
		return l.api.ResourceIDType
	case field == nil:
		return ""
	}
	outermost := row
	for outermost.Table.Parent != nil {
		outermost = outermost.Table.Parent
	}
	views := []model.View{model.InputView, model.OutputView}
	if !p.getField(l, outermost).IsInput {
		views = []model.View{model.OutputView, model.StateView, model.InputView}
	}
	for _, view := range views {
		if slot := field.DescribeSlot(view); slot != nil {
			return slot.Type
		}
	}
	return ""
}

func formatSourceType(f *model.Field) string {
	switch {
	case !f.IsBlock():
		return f.Type.String()
	case f.Type.IsCollection():
		return "block " + f.Type.Kind.String()
	}
	return "block"
}
