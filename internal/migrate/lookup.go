package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// lookUpParent moves the arguments by which a data source selected its parent to a data source of that parent, whose ID field takes.
// A resource gets no such edit, since its parent may not exist until the same apply.
func (m *migrator) lookUpParent(g *group, field *model.Field, removed []*group) error {
	prefix, isName := strings.CutSuffix(g.oldField.Name, "_name")
	documented := m.listDocumentedReferences(m.newOwner)[field.Name]
	if !isName || field.Name != prefix+"_id" || len(documented) == 0 || len(m.Block.Parts) > 1 || m.IsRepeated || !slices.Contains(m.Block.File.Body.Blocks, m.Block.Block) ||
		slices.ContainsFunc(documented, func(other *attributeReference) bool {
			return other.typeName != documented[0].typeName || other.attribute != "id"
		}) {
		return errOtherValue
	}
	parent := m.NewPackage.Find(model.DataSource, documented[0].typeName)
	e, err := m.getEditor(g.settings[0].Range)
	if err != nil {
		return err
	} else if parent == nil || parent.Body.Field("name") == nil || !parent.Body.Field("name").IsInput() {
		return errOtherValue
	}
	var moved []*group
	for _, argument := range parent.Body.Fields {
		index := slices.IndexFunc(removed, func(other *group) bool {
			return other != g && other.oldField.Name == argument.Name && !m.isMigrated[other.settings[0]]
		})
		if index >= 0 && argument.IsInput() {
			moved = append(moved, removed[index])
		} else if argument.Required && argument.Name != "name" {
			return fmt.Errorf("the data source %s also requires %s", parent.Name, argument.Name)
		}
	}
	lookup := *m
	lookup.newOwner = parent
	if err := lookup.declareAddress(); err != nil {
		return err
	}
	for _, other := range moved {
		m.deleteKeepingComments(e, g.node, other.settings[0], other.settings[0].Value.Range())
		setWithUndo(m.planner, m.isMigrated, other.settings[0], true)
	}
	setting, name := g.settings[0], m.Block.Labels[1]
	setWithUndo(m.planner, m.isMigrated, setting, true)
	setWithUndo(m.planner, m.isRenamed, renamedField{g.object, field.Name}, true)
	return errors.Join(m.replaceRange(setting.Range, func(*editor) string {
		return e.collectComments(setting.Range, setting.Value.Range()) + field.Name + " = data." + parent.Name + "." + name + ".id"
	}), m.replaceRange(m.Block.Range(), func(*editor) string {
		lines := fmt.Sprintf("data %q %q {\nname = %s\n", parent.Name, name, e.renderEdits(setting.Value.Range()))
		for _, other := range moved {
			lines += other.oldField.Name + " = " + e.renderEdits(other.settings[0].Value.Range()) + "\n"
		}
		for _, argument := range []string{"provider", "depends_on"} {
			if value := tfconfig.FindExpression(m.Block.Body, argument); value != nil {
				lines += argument + " = " + e.renderEdits(value.Range()) + "\n"
			}
		}
		return e.renderEdits(m.Block.Range()) + "\n\n" + formatLines(lines+"}", "")
	}))
}
