package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// convertGroup returns the generator of a group's lines in the other syntax.
// The settings from index firstDeleted on are deleted, so the comments around them are included.
func (m *migrator) convertGroup(g *group, toBlocks bool, firstDeleted int, mode migrationMode) (func() string, error) {
	e := m.editors[g.settings[0].Range.Filename]
	if g.oldField.Shape() == nil || g.newField.Shape() == nil || g.migration != nil && (g.migration.Inverted || g.migration.Values != nil) {
		return nil, fmt.Errorf("its value does not fit the type %s", g.newField.Type)
	}
	extents := make([]hcl.Range, len(g.settings))
	for i, setting := range g.settings {
		if extents[i] = setting.Range; i >= firstDeleted {
			extents[i] = e.extendToLines(setting.Range)
		}
	}
	if toBlocks {
		return m.convertToBlocks(e, g, extents[0], mode)
	}
	return m.convertToAttribute(e, g, extents, mode)
}

func (m *migrator) convertToAttribute(e *editor, g *group, extents []hcl.Range, mode migrationMode) (func() string, error) {
	isMap, isSingle := g.newField.Type.Kind == model.Map, g.newField.Type.Kind == model.Object
	switch {
	case isMap != (g.oldField.Type.Kind == model.Map), !isSingle && g.newField.Type.Elem.Kind != model.Object,
		isMap && slices.ContainsFunc(g.settings, func(s *usage.Setting) bool { return s.IsDynamic() || len(s.Block.Labels) != 1 }):
		return nil, fmt.Errorf("its blocks do not fit the type %s", g.newField.Type)
	case isSingle && g.oldField.Type.Kind != model.Object && g.oldField.MaxItems != 1 && len(g.settings) > 1:
		return nil, errors.New("it has several blocks, and the new release takes one object")
	}
	if err := m.migrateConstructors(g, mode); err != nil {
		return nil, err
	}
	elements := make([]func() string, len(g.settings))
	for i, setting := range g.settings {
		if len(setting.Objects) != 1 || setting.IsDynamic() && setting.Block.Body.Attributes["for_each"] == nil {
			return nil, errors.New("its dynamic block is incomplete")
		}
		elements[i] = m.convertBlock(e, setting, extents[i], isMap)
	}
	hasDynamic := slices.ContainsFunc(g.settings, (*usage.Setting).IsDynamic)
	return func() string {
		prefix := g.newField.Name + " = "
		switch {
		case isMap:
			return prefix + "{\n" + joinGeneratedText(elements, "\n") + "\n}\n"
		case isSingle && len(elements) == 1 && !hasDynamic:
			comments := e.collectComments(extents[0], getBodyRange(g.settings[0].Objects[0]))
			return comments + prefix + strings.TrimPrefix(elements[0](), comments) + "\n"
		case isSingle:
			return prefix + "one(" + joinElements(g.settings, elements) + ")\n"
		}
		return prefix + joinElements(g.settings, elements) + "\n"
	}, nil
}

// migrateConstructors migrates the bodies of blocks that become constructors.
func (m *migrator) migrateConstructors(g *group, mode migrationMode) error {
	for _, child := range m.listChildren(g, true) {
		if err := m.migrateObject(child, mode); err != nil {
			return err
		} else if len(child.object.Settings) > 0 && child.object.Settings[0].Name == "for" {
			return errors.New(`a constructor cannot start with the key "for"`)
		}
		if lines := formatNullMembers(g.newField, func(name string) bool { return m.hasFieldAfterEdits(child, name) }); lines != "" {
			if err := m.addLines(child, "", func() string { return lines }); err != nil {
				return err
			}
		}
	}
	return nil
}

func joinGeneratedText(generators []func() string, separator string) string {
	texts := xslices.Map(generators, func(generate func() string) string { return generate() })
	return strings.Join(texts, separator)
}

// joinElements returns the list of the elements, in which that of a dynamic block is a list itself.
func joinElements(settings []*usage.Setting, elements []func() string) string {
	var lists []string
	for start := 0; start < len(settings); {
		end := start + 1
		if settings[start].IsDynamic() {
			lists = append(lists, elements[start]())
		} else {
			for end < len(settings) && !settings[end].IsDynamic() {
				end++
			}
			lists = append(lists, "[\n"+joinGeneratedText(elements[start:end], ",\n")+",\n]")
		}
		start = end
	}
	if len(lists) == 1 {
		return lists[0]
	}
	return "concat(\n" + strings.Join(lists, ",\n") + ",\n)"
}

func getBodyRange(object *usage.Object) hcl.Range { return hcl.RangeBetween(getBraces(object)) }

// convertBlock returns the generator of a block as a constructor, or of a dynamic block as a for expression.
func (m *migrator) convertBlock(e *editor, setting *usage.Setting, extent hcl.Range, isMap bool) func() string {
	body := getBodyRange(setting.Objects[0])
	if !setting.IsDynamic() {
		key := ""
		if isMap {
			key = formatString(setting.Block.Labels[0]) + " = "
		}
		return func() string { return e.collectComments(extent, body) + key + e.renderEdits(body) }
	}
	collection := setting.Block.Body.Attributes["for_each"].Expr
	variables := m.replaceIterator(e, setting.Block, setting.Objects[0].Block)
	return func() string {
		return "[\n" + e.collectComments(extent, body, collection.Range()) +
			"for " + variables + " in " + renderTerm(e, collection) + " : " + e.renderEdits(body) + "\n]"
	}
}

// replaceIterator rewrites the uses of a dynamic block's iterator for a for expression, and returns the variables of that.
func (m *migrator) replaceIterator(e *editor, dynamic, content *hclsyntax.Block) string {
	value := tfconfig.GetIteratorName(dynamic)
	key, usesKey := value+"_key", false
	for strings.Contains(e.getText(content.Range()), key) {
		key += "_"
	}
	for _, reference := range listIteratorReferences(content, value) {
		source, text := reference[:1].SourceRange(), fmt.Sprintf("{ key = %s, value = %s }", key, value)
		if len(reference) > 1 {
			source, text = reference[:2].SourceRange(), map[bool]string{true: key, false: value}[tfconfig.GetStepName(reference[1]) == "key"]
		}
		usesKey = usesKey || text != value
		_ = m.replaceText(source, text) // The editor is writable.
	}
	if usesKey {
		return key + ", " + value
	}
	return value
}

// listIteratorReferences returns the references to a name beneath a block, outside the scopes that redefine it.
func listIteratorReferences(block *hclsyntax.Block, name string) (references []hcl.Traversal) {
	_, isDynamic := tfconfig.GetBlockName(block)
	for _, attribute := range tfconfig.SortAttributes(block.Body) {
		for _, reference := range attribute.Expr.Variables() {
			if reference.RootName() == name && (!isDynamic || attribute.Name == "for_each") {
				references = append(references, reference)
			}
		}
	}
	if !isDynamic || tfconfig.GetIteratorName(block) != name {
		for _, nested := range block.Body.Blocks {
			references = append(references, listIteratorReferences(nested, name)...)
		}
	}
	return references
}
