package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// attributeReference is an expression of the form TYPE.NAME.ATTRIBUTE, which may start with "data" and have an instance key.
type attributeReference struct {
	keyword, typeName, name, attribute string
	// lastStep is the range of ".ATTRIBUTE".
	lastStep hcl.Range
}

// parseAttributeReference returns nil for any other expression.
func parseAttributeReference(expression hclsyntax.Expression) *attributeReference {
	var address hcl.Traversal
	var last hcl.Traverser
	switch node := expression.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		address, last = node.Traversal[:len(node.Traversal)-1], node.Traversal[len(node.Traversal)-1]
		if _, hasKey := slices.Concat(hcl.Traversal{last}, address)[len(address)].(hcl.TraverseIndex); hasKey {
			address = address[:max(0, len(address)-1)]
		}
	case *hclsyntax.RelativeTraversalExpr:
		if index, isIndex := node.Source.(*hclsyntax.IndexExpr); isIndex && len(node.Traversal) == 1 {
			address, _ = hcl.AbsTraversalForExpr(index.Collection) // Any other collection has no address.
			last = node.Traversal[0]
		}
	}
	keyword := "resource"
	if len(address) == 3 && address.RootName() == "data" {
		keyword, address = "data", address[1:]
	}
	attribute, isAttribute := last.(hcl.TraverseAttr)
	if len(address) != 2 || !isAttribute {
		return nil
	}
	return &attributeReference{keyword, tfconfig.GetStepName(address[0]), tfconfig.GetStepName(address[1]), attribute.Name, attribute.SrcRange}
}

// listDocumentedReferences returns the references that the examples of an owner assign to its arguments, by argument name.
func (p *planner) listDocumentedReferences(owner *model.Owner) map[string][]*attributeReference {
	if p.documentedReferences[owner] != nil || owner.Page == nil {
		return p.documentedReferences[owner]
	}
	references := map[string][]*attributeReference{}
	for _, example := range owner.Page.Examples {
		file, err := tfconfig.Parse("example.tf", []byte(example.HCL))
		if err != nil {
			continue
		}
		for _, block := range tfconfig.FindBlocks(file.Body, owner.Kind.Info().Keyword) {
			for name, attribute := range block.Body.Attributes {
				if reference := parseAttributeReference(attribute.Expr); reference != nil && slices.Index(block.Labels, owner.Name) == 0 {
					references[name] = append(references[name], reference)
				}
			}
		}
	}
	p.documentedReferences[owner] = references
	return references
}

// findDocumentedAttribute returns the attribute of a type that the new release's examples assign to an argument, if they agree on one.
func (m *migrator) findDocumentedAttribute(argument, typeName string) (attribute string) {
	for _, reference := range m.listDocumentedReferences(m.newOwner)[argument] {
		if reference.typeName != typeName && reference.typeName != m.successorTypes[typeName] {
			continue
		} else if attribute != "" && attribute != reference.attribute {
			return ""
		}
		attribute = reference.attribute
	}
	return attribute
}

// replaceParentNames migrates the arguments that select a parent resource by its name to the one that takes its ID.
// That is the argument's stated successor or, in a new type, an argument that only the new type requires.
func (m *migrator) replaceParentNames(n *node, mode migrationMode) {
	groups := slices.DeleteFunc(n.listGroups(), func(g *group) bool {
		return g.newField != nil || g.isBlocks() || m.findChange(g.oldField.Name, diff.MoveField) != nil
	})
	for _, g := range groups {
		change := m.findChange(g.oldField.Name, diff.ReplaceField)
		var successors []string
		if change != nil {
			successors = m.listSuccessors(change.Migration.Target)
			m.deleteRepeatedArgument(g, change.Migration.Target)
		}
		for _, field := range n.newShape.Fields {
			isSuccessor := slices.Contains(successors, field.Name) && !m.hasFieldAfterEdits(n, successors[0])
			isImplied := mode == strictMode && g.oldField.Required && field.Required && n.oldShape.Field(field.Name) == nil
			if !isSuccessor && !isImplied || field.Type.Kind != model.String || m.hasFieldAfterEdits(n, field.Name) || m.isMigrated[g.settings[0]] {
				continue
			}
			if !m.tryEdit(change, func() error { return m.replaceParentName(g, field, groups) }) && m.Owner.Kind == model.DataSource {
				m.tryEdit(nil, func() error { return m.lookUpParent(g, field, groups) })
			}
		}
	}
}

// listSuccessors returns a field's name and, if the new release deprecates that field, the name of its stated successor.
func (m *migrator) listSuccessors(name string) []string {
	if field := m.newOwner.Body.Field(name); field != nil && field.Deprecation.Deprecated {
		next := successor.NewFinder(m.NewPackage, m.NewPackage).FindField(successor.Field{OldOwner: m.newOwner, NewOwner: m.newOwner, OldPath: name, NewPath: name})
		if next != nil && next.Source != successor.Structure && len(next.Targets) == 1 && next.Targets[0].Owner == m.newOwner {
			return []string{name, next.Targets[0].Path}
		}
	}
	return []string{name}
}

// deleteRepeatedArgument deletes a removed argument if its successor is set, and refers to a parent with the same argument.
func (m *migrator) deleteRepeatedArgument(g *group, successorName string) {
	setting, sources := g.settings[0], g.object.FindSettings(successorName)
	e, err := m.getEditor(setting.Range)
	if err != nil || len(sources) != 1 || len(m.Block.Parts) > 1 {
		return
	}
	if reference := parseAttributeReference(sources[0].Value); reference != nil && m.repeatsParentArgument(e, setting, sources[0], reference) {
		m.deleteKeepingComments(e, g.node, setting)
		setWithUndo(m.planner, m.isMigrated, setting, true)
	}
}

// replaceParentName rewrites one argument, and deletes each of the removed ones that only repeats an argument of the parent.
func (m *migrator) replaceParentName(g *group, field *model.Field, removed []*group) error {
	setting := g.settings[0]
	reference := parseAttributeReference(setting.Value)
	if reference == nil || !isIdentifier(reference.attribute) && !strings.HasSuffix(reference.attribute, "_id") ||
		!strings.HasSuffix("_"+g.oldField.Name, "_"+reference.attribute) {
		return errOtherValue
	}
	attribute := m.findDocumentedAttribute(field.Name, reference.typeName)
	e, err := m.getEditor(setting.Range)
	if err != nil {
		return err
	} else if attribute == "" || len(m.Block.Parts) > 1 {
		return errOtherValue
	} else if source := m.NewPackage.Find(model.DataSource, reference.typeName); reference.keyword == "data" && source != nil && source.Body.Field(attribute) == nil {
		return fmt.Errorf("its successor takes %s, which the data source lacks", attribute)
	}
	for _, other := range removed {
		if other != g && m.repeatsParentArgument(e, other.settings[0], setting, reference) {
			m.deleteKeepingComments(e, g.node, other.settings[0])
			setWithUndo(m.planner, m.isMigrated, other.settings[0], true)
		}
	}
	setWithUndo(m.planner, m.isMigrated, setting, true)
	setWithUndo(m.planner, m.isRenamed, renamedField{g.object, field.Name}, true)
	// The edit covers the whole value, and so overrides a migration of the attribute that it read.
	source := setting.Value.Range()
	return errors.Join(m.renameSetting(setting, field.Name), m.replaceRange(source, func(*editor) string {
		return e.renderBytes(source.Start.Byte, reference.lastStep.Start.Byte) + "." + attribute
	}))
}

// repeatsParentArgument reports whether a setting certainly has the value of the parent's argument of the same name.
// source is the setting whose value is reference.
func (m *migrator) repeatsParentArgument(e *editor, setting, source *usage.Setting, reference *attributeReference) bool {
	text := e.getText(setting.Value.Range())
	if m.isMigrated[setting] {
		return false
	} else if text == replaceLastSegment(e.getText(source.Value.Range()), reference.attribute, setting.Name) {
		return true
	}
	// An interrupted run may have changed the parent's type.
	for _, typeName := range []string{reference.typeName, m.successorTypes[reference.typeName]} {
		if parent := m.Module.FindBlock(reference.keyword, typeName, reference.name); parent != nil {
			value := tfconfig.FindExpression(parent.Body, setting.Name)
			return value != nil && m.editors[value.Range().Filename] != nil && !refersTo(value, "each", "count") && m.editors[value.Range().Filename].getText(value.Range()) == text
		}
	}
	return false
}
