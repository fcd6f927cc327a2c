package migrate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// extractBlock turns a nested block into a resource of the stated type, which refers to the block's parent and is imported.
func (m *migrator) extractBlock(g *group) error {
	setting := g.settings[0]
	e, err := m.getEditor(setting.Range)
	switch {
	case err != nil:
		return err
	case m.Block == nil || len(m.Block.Parts) > 1:
		return errors.New("an override file amends its block")
	case !g.isBlocks() || getOnlyObject(g.settings) == nil:
		return errors.New("its successor is a resource, and it is dynamic, computed or repeated")
	// A caller that is not among the sources would create the resource.
	case len(m.Module.Callers) > 0:
		return errors.New("its successor is a resource, which only a root module can import")
	case len(m.Reads[g.getOldPath()]) > 0:
		return errors.New("its successor is a resource, and it is read")
	}
	extracted := *m
	extracted.newOwner = m.NewPackage.Find(model.Resource, g.migration.Target)
	content := &node{object: setting.Objects[0], oldPath: g.getOldPath(), oldShape: g.oldField.Shape(), newShape: extracted.newOwner.Body}
	header, err := extracted.formatParentArguments(e, content, m.newOwner.Name)
	if err != nil {
		return err
	}
	if extracted.newOwner.Page.Import == "" {
		return fmt.Errorf("the docs of %s do not say that it can be imported", extracted.newOwner.Name)
	}
	if err := extracted.declareAddress(); err != nil {
		return err
	}
	if err := extracted.migrateObject(content, strictMode); err != nil {
		return err
	}
	name := m.Block.Labels[1]
	importBlocks, err := extracted.addImports(m.Owner.Name + "." + name + "." + g.oldField.Name)
	if err != nil {
		return err
	}
	m.getAddition(content)
	m.deleteSetting(e, setting)
	return m.replaceRange(m.Block.Range(), func(*editor) string {
		body := getBodyRange(content.object)
		opening := fmt.Sprintf("resource %q %q {\n", extracted.newOwner.Name, name)
		lines := e.collectComments(e.extendToLines(setting.Range), body) + opening + header() + strings.TrimPrefix(e.renderEdits(body), "{")
		return e.renderEdits(m.Block.Range()) + "\n\n" + strings.TrimSpace(formatLines(lines+"\n\n"+importBlocks, ""))
	})
}

// formatParentArguments returns the generator of the first lines of an extracted resource: its parent's
// meta-arguments, and each required argument to which the examples assign an attribute of the parent.
func (m *migrator) formatParentArguments(e *editor, content *node, parentType string) (generate func() string, err error) {
	parent := parentType + "." + m.Block.Labels[1]
	if m.Block.Body.Attributes["count"] != nil {
		parent += "[count.index]"
	} else if m.Block.Body.Attributes["for_each"] != nil {
		parent += "[each.key]"
	}
	references := ""
	for _, field := range content.newShape.Fields {
		attribute := m.findDocumentedAttribute(field.Name, parentType)
		if field.Required && content.oldShape.Field(field.Name) == nil && attribute != "" {
			references += field.Name + " = " + parent + "." + attribute + "\n"
			setWithUndo(m.planner, m.isRenamed, renamedField{content.object, field.Name}, true)
		}
	}
	if references == "" {
		return nil, fmt.Errorf("no example of %s shows how it refers to a %s", m.newOwner.Name, parentType)
	}
	return func() (lines string) {
		for _, name := range []string{"provider", "count", "for_each"} {
			if value := tfconfig.FindExpression(m.Block.Body, name); value != nil {
				lines += name + " = " + e.renderEdits(value.Range()) + "\n"
			}
		}
		if lines != "" {
			lines += "\n"
		}
		return lines + references
	}, nil
}
