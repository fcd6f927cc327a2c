package reference

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Table is the fields of an owner, of one nested block or of one named type.
type Table struct {
	// Path is that of the field that holds the table. It is empty for the owner and for a named type.
	Path string
	// Owner is nil for a named type, and Type is set.
	Owner *model.Owner
	Type  *model.Type
	// Parent is the row that a nested block belongs to.
	Parent *Row
	Rows   []*Row
	// isOutputOnly marks a named type that no input refers to.
	isOutputOnly bool
}

// Row is one field.
type Row struct {
	*model.Field
	Table *Table
	// Path starts at the owner, or at the named type.
	Path string
	Role Role
	// Index numbers the rows of a page from zero.
	Index int
	// NestedTable is the table of the field's own fields. All the uses of a folded type share one.
	NestedTable *Table
}

// Role specifies what a program does with a field.
type Role uint8

// The roles, in the order in which pages list them.
const (
	Required Role = iota
	Optional
	ReadOnly
)

// Roles lists them.
var Roles = []Role{Required, Optional, ReadOnly}

func (r Role) String() string { return [...]string{"Required", "Optional", "Read-Only"}[r] }

// Tables returns the owner's fields, then each nested block before its next sibling, then the named types.
func (p *Page) Tables() []*Table {
	root := &Table{Owner: p.Owner}
	fillTables(root, p.Owner.Body, p.Owner.Folded())
	tables := root.appendToTable(nil)
	for _, t := range p.Types {
		named := &Table{Type: t, isOutputOnly: p.outputOnlyTypes[t.Token]}
		if t.Shape != nil {
			fillTables(named, t.Shape, false)
		}
		tables = named.appendToTable(tables)
	}
	rowCount := 0
	for _, table := range tables {
		for _, row := range table.Rows {
			row.Index = rowCount
			rowCount++
		}
	}
	return tables
}

// fillTables visits the blocks breadth first, so that a folded type is documented at its nearest use.
func fillTables(root *Table, shape *model.Shape, fold bool) {
	type queuedTable struct {
		table *Table
		shape *model.Shape
	}
	folded := map[model.FoldKey]*Table{}
	for queue := []queuedTable{{root, shape}}; len(queue) > 0; queue = queue[1:] {
		table := queue[0].table
		rows := make([]Row, len(queue[0].shape.Fields))
		table.Rows = make([]*Row, 0, len(rows))
		for i, f := range queue[0].shape.Fields {
			row := &rows[i]
			*row = Row{Field: f, Table: table, Path: model.JoinPath(table.Path, f.Name), Role: getRole(f, table.Parent)}
			if root.isOutputOnly || table.Owner != nil && isAssignedID(table.Owner, row) {
				row.Role = ReadOnly
			}
			table.Rows = append(table.Rows, row)
			if f.Shape() == nil || f.Type.Innermost().Token != "" {
				continue
			}
			if row.NestedTable = folded[f.FoldKey()]; row.NestedTable == nil {
				row.NestedTable = &Table{Path: row.Path, Owner: table.Owner, Type: table.Type, Parent: row}
				queue = append(queue, queuedTable{row.NestedTable, f.Shape()})
			}
			if fold {
				folded[f.FoldKey()] = row.NestedTable
			}
		}
	}
}

// isAssignedID reports whether a row is the undescribed "id" that Terraform's SDK marks optional although it cannot be set.
func isAssignedID(owner *model.Owner, row *Row) bool {
	return row.Path == "id" && row.Optional && row.Computed && row.Description == "" && row.Type.Kind == model.String &&
		owner.Pulumi == nil && (owner.Page == nil || !owner.Page.HasIDArgument)
}

func getRole(f *model.Field, parent *Row) Role {
	switch {
	case !f.IsInput() || parent != nil && parent.Role == ReadOnly:
		return ReadOnly
	case f.Required:
		return Required
	}
	return Optional
}

func (t *Table) appendToTable(tables []*Table) []*Table {
	tables = append(tables, t)
	for _, row := range t.Rows {
		if row.NestedTable != nil && row.NestedTable.Parent == row {
			tables = row.NestedTable.appendToTable(tables)
		}
	}
	return tables
}

// FindRow returns the row of the field with that name, or nil.
func (t *Table) FindRow(name string) *Row {
	index, found := slices.BinarySearchFunc(t.Rows, name, func(row *Row, name string) int { return strings.Compare(row.Name, name) })
	if !found {
		return nil
	}
	return t.Rows[index]
}

// FilterByRole returns the rows of one role.
func (t *Table) FilterByRole(role Role) []*Row {
	return xslices.Filter(t.Rows, func(row *Row) bool { return row.Role == role })
}

// Facts returns all that is known of the field.
func (r *Row) Facts() model.Resolved {
	if r.Table.Owner == nil {
		return (&model.Owner{}).Resolve(r.Path, r.Field)
	}
	return r.Table.Owner.Resolve(r.Path, r.Field)
}

// FormatAnchor makes a name safe in a link and in an id. Different names stay different.
func FormatAnchor(name string) string {
	const hex = "0123456789abcdef"
	if !strings.ContainsFunc(name, func(r rune) bool { return r != '.' && (r >= utf8.RuneSelf || !text.IsWordByte(byte(r))) }) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		if c == '.' || text.IsWordByte(c) {
			out.WriteByte(c)
		} else {
			out.Write([]byte{'-', hex[c>>4], hex[c&0xf]})
		}
	}
	return out.String()
}

// FormatTypeAnchor returns the anchor of a named type.
func FormatTypeAnchor(token string) string {
	return "type--" + FormatAnchor(tokenSeparators.Replace(token))
}

var tokenSeparators = strings.NewReplacer(":", "..", "/", ".")

// ListNamedTypes returns the named types that a type refers to, without opening them.
func ListNamedTypes(t *model.Type) []*model.Type {
	if t = t.Innermost(); t.Named != nil {
		return []*model.Type{t}
	}
	return xslices.FlatMap(t.Members, ListNamedTypes)
}
