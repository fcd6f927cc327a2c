package migrate

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// listConstructors returns the elements of a value that is an object constructor, or a tuple of them. Otherwise it returns nil.
func listConstructors(value hclsyntax.Expression) []*hclsyntax.ObjectConsExpr {
	elements := []hclsyntax.Expression{value}
	if tuple, isTuple := value.(*hclsyntax.TupleConsExpr); isTuple {
		elements = tuple.Exprs
	} else if tfconfig.IsNull(value) {
		elements = nil
	}
	constructors := []*hclsyntax.ObjectConsExpr{}
	for _, element := range elements {
		constructor, isConstructor := element.(*hclsyntax.ObjectConsExpr)
		if !isConstructor || slices.ContainsFunc(constructor.Items, func(item hclsyntax.ObjectConsItem) bool {
			return !hclsyntax.ValidIdentifier(tfconfig.GetString(item.KeyExpr))
		}) {
			return nil
		}
		constructors = append(constructors, constructor)
	}
	return constructors
}

func (m *migrator) convertToBlocks(e *editor, g *group, extent hcl.Range, mode migrationMode) (func() string, error) {
	value, name := g.settings[0].Value, g.newField.Name
	constructors := listConstructors(value)
	// A dynamic block keeps an empty list distinct from an omitted one, whose null tests a later run would rewrite.
	if len(constructors) == 0 && !tfconfig.IsNull(value) && len(m.NullTests[g.getOldPath()]) > 0 {
		constructors = nil
	}
	switch {
	case g.oldField.Type.Kind == model.Map || g.newField.Type.Kind == model.Map:
		return nil, errors.New("its blocks would need labels")
	case g.newField.Type.Kind == model.Object && len(constructors) > 1:
		return nil, errors.New("it has several objects, and the new release takes one block")
	case constructors == nil:
		content, err := formatDynamicContent(name, g.oldField.Shape(), g.newField.Shape())
		mayBeNull := m.Module.MayReceiveNull(value)
		return func() string {
			return e.collectComments(extent, value.Range()) + formatDynamicBlock(name, renderTerm(e, value), g.oldField, mayBeNull, content)
		}, err
	}
	if err := m.migrateChildren(g, false, mode); err != nil {
		return nil, err
	}
	var bodies []hcl.Range
	for _, child := range m.listChildren(g, false) {
		m.separateItems(e, child)
		bodies = append(bodies, getBodyRange(child.object))
	}
	return func() string {
		lines := e.collectComments(extent, bodies...)
		for _, body := range bodies {
			lines += name + " " + e.renderEdits(body) + "\n"
		}
		return lines
	}, nil
}

// separateItems gives the items of a constructor the syntax of arguments: bare names, equals signs, and a line each.
func (m *migrator) separateItems(e *editor, n *node) {
	m.getAddition(n)
	items := n.object.Constructor.Items
	for i, item := range items {
		key, value := item.KeyExpr.Range(), item.ValueExpr.Range()
		_ = m.replaceRange(key, func(*editor) string { return strings.Trim(e.renderEdits(key), `()"`) }) // The editor is writable.
		separator := hcl.Range{Filename: key.Filename, Start: key.End, End: value.Start}
		_ = m.replaceRange(separator, func(*editor) string {
			if len(e.listComments(separator.Start.Byte, separator.End.Byte)) > 0 && !strings.HasPrefix(strings.TrimSpace(e.getText(separator)), ":") {
				return e.getText(separator)
			}
			return " = " + strings.ReplaceAll(e.collectComments(separator), "\n", " ")
		})
		rest := e.file.Data[value.End.Byte:]
		if comma := len(rest) - len(bytes.TrimLeft(rest, " \t")); rest[comma] == ',' {
			source, replacement := value, ""
			source.Start.Byte, source.End.Byte = value.End.Byte+comma, value.End.Byte+comma+1
			if i+1 < len(items) && items[i+1].KeyExpr.Range().Start.Line == value.End.Line {
				replacement = "\n"
			}
			_ = m.replaceText(source, replacement)
		}
	}
}

func formatDynamicBlock(name, collection string, oldField *model.Field, mayBeNull bool, content string) string {
	if oldField.Type.Kind == model.Object {
		collection += "[*]"
	} else if mayBeNull {
		collection = collection + " == null ? [] : " + collection
	}
	return fmt.Sprintf("dynamic %q {\nfor_each = %s\ncontent {\n%s}\n}\n", name, collection, content)
}

// formatDynamicContent returns the lines that copy each field of an iterator's value.
func formatDynamicContent(iterator string, oldShape, newShape *model.Shape) (lines string, err error) {
	for _, field := range oldShape.Fields {
		successor, value := newShape.Field(field.Name), iterator+".value."+field.Name
		if !field.Required {
			value = "try(" + value + ", null)"
		}
		switch {
		case !field.IsInput():
		case successor == nil || !successor.IsInput() || field.Type.String() != successor.Type.String() || successor.IsBlock() && field.Type.Kind == model.Map:
			return "", fmt.Errorf("its value is computed, and %s inside it changed too", field.Name)
		case successor.IsBlock():
			content, err := formatDynamicContent(field.Name, field.Shape(), successor.Shape())
			if err != nil {
				return "", err
			}
			lines += formatDynamicBlock(field.Name, value, field, true, content)
		default:
			lines += field.Name + " = " + value + "\n"
		}
	}
	return lines, nil
}
