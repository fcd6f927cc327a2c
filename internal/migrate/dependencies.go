package migrate

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// isRemovedType reports whether only the old release has a resource type.
func (m *migrator) isRemovedType(name string) bool {
	return m.Package.Find(model.Resource, name) != nil && m.NewPackage.Find(model.Resource, name) == nil
}

// checkParents rejects a new type for a block whose parent keeps a removed one. Such types often belong to
// a retired service, and their successors to another, so the same arguments would select another object.
// It migrates each parent first, and so must not run inside [migrator.tryEdit].
func (m *migrator) checkParents() error {
	if m.Block == nil {
		return nil
	}
	for _, attribute := range tfconfig.SortAttributes(m.Block.Body) {
		if m.Owner.Body.Field(attribute.Name) == nil {
			continue
		} else if err := m.checkParent(attribute); err != nil {
			return err
		}
	}
	return nil
}

func (m *migrator) checkParent(attribute *hclsyntax.Attribute) error {
	var typeNames []string
	for _, reference := range attribute.Expr.Variables() {
		typeName := reference.RootName()
		if typeNames = append(typeNames, typeName); len(reference) < 2 || !m.isRemovedType(typeName) {
			continue
		}
		// Without a block, an interrupted run has changed the parent's type.
		if block := m.Module.FindBlock("resource", typeName, tfconfig.GetStepName(reference[1])); block != nil && !m.migrateParent(typeName, block) {
			return fmt.Errorf("it refers to %s.%s, whose removed type must be replaced first", typeName, block.Labels[1])
		}
	}
	for _, documented := range m.listDocumentedReferences(m.Owner)[attribute.Name] {
		isParent := func(name string) bool {
			return name == documented.typeName || name == m.successorTypes[documented.typeName]
		}
		if m.isRemovedType(documented.typeName) && m.Owner.Body.Field(attribute.Name).Required && isIdentifier(documented.attribute) && !slices.ContainsFunc(typeNames, isParent) {
			return fmt.Errorf("its %s selects a %s, which is removed too", attribute.Name, documented.typeName)
		}
	}
	return nil
}

func isIdentifier(attribute string) bool { return attribute == "name" || attribute == "id" }

// migrateParent reports whether a block gets a new type.
func (m *migrator) migrateParent(typeName string, block *tfconfig.Block) bool {
	if m.instancesByBlock == nil {
		m.instancesByBlock = map[*tfconfig.Block]*usage.Instance{}
		for owner := range m.ownerChanges {
			for _, instance := range m.ListInstances(owner) {
				m.instancesByBlock[instance.Block] = instance
			}
		}
	}
	parent := m.instancesByBlock[block]
	return parent != nil && m.successorTypes[typeName] != "" && m.migrateOnce(m.Upgrade, parent)
}
