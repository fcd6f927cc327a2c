package migrate

import (
	"errors"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
)

// migrateOutputs declares sensitive each root output that shows a value which the new release makes sensitive.
func (p *planner) migrateOutputs(upgrade *usage.Upgrade) {
	for i := range upgrade.Report.Changes {
		change := &upgrade.Report.Changes[i]
		for _, use := range upgrade.ListSensitiveUses(change) {
			if use.NeedsMigration || change.Accepted != "" || use.GetLocation().InDoubt {
				continue
			}
			m := &migrator{planner: p, Upgrade: upgrade, Instance: &usage.Instance{Location: use.GetLocation()}}
			m.tryEdit(change, func() error { return m.declareSensitive(use) })
		}
	}
}

// migrateSensitiveUses adapts the uses of the instance's values that are sensitive in the successor which a change names.
func (m *migrator) migrateSensitiveUses(change *diff.Change) error {
	for _, use := range m.ListSensitiveUses(change) {
		if use.Instance != m.Instance {
			continue
		} else if !use.IsCertain {
			return errors.New("its successor is sensitive, and may reach a root output or for_each")
		} else if err := m.declareSensitive(use); err != nil {
			return err
		}
	}
	return nil
}

func (m *migrator) declareSensitive(use usage.SensitiveUse) error {
	switch {
	case use.Block.Type != "output":
		return errors.New("for_each and import IDs take no sensitive value, and nonsensitive() would disclose it")
	case m.isMadeSensitive[use.Block]:
		return nil
	case !use.IsWhole && !isDeployed(use.Module):
		return errors.New("only a part of the output is sensitive, and a caller of this module may use the rest in for_each")
	}
	setWithUndo(m.planner, m.isMadeSensitive, use.Block, true)
	if flag := tfconfig.FindExpression(use.Block.Body, "sensitive"); flag != nil {
		return m.replaceText(flag.Range(), "true")
	}
	return m.addLines(&node{object: &usage.Object{Block: use.Block.Parts[0]}}, "sensitive", func() string { return "sensitive = true\n" })
}

// isDeployed reports whether a module configures a provider or the storage of its state, which a reusable module leaves to its callers.
func isDeployed(module *tfconfig.Module) bool {
	return slices.ContainsFunc(module.Blocks, func(block *tfconfig.Block) bool {
		hasStorage := slices.ContainsFunc([]string{"backend", "cloud", "state_store"}, func(name string) bool { return len(tfconfig.FindBlocks(block.Body, name)) > 0 })
		return block.File.Kind != tfconfig.TestFile && (block.Type == "provider" || block.Type == "terraform" && hasStorage)
	})
}
