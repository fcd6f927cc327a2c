package migrate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

// checkIntermediateBlocks rejects a move that changes the meaning of a use of a block which the group leaves or enters.
// The last createdCount blocks that it enters do not exist yet.
func (m *migrator) checkIntermediateBlocks(g *group, createdCount int) error {
	levelsUp, names := g.migration.SplitTarget()
	path, isIgnored := g.oldPath, m.isFullyIgnored(g.getOldPath())
	for range levelsUp {
		if m.isFullyIgnored(path) && !isIgnored {
			return fmt.Errorf("it moves out of %s, which is in ignore_changes", path)
		}
		path, _ = usage.SplitPath(path)
	}
	entered := names[:len(names)-1]
	for i, name := range entered {
		path = model.JoinPath(path, name)
		if m.isFullyIgnored(path) && !isIgnored {
			return fmt.Errorf("it moves into %s, which is in ignore_changes", path)
		} else if i >= len(entered)-createdCount && slices.ContainsFunc(m.Reads[path], usage.DistinguishesNull) {
			return fmt.Errorf("it moves into %s, which is omitted here and is read", path)
		}
	}
	return nil
}

// isFullyIgnored reports whether an item of ignore_changes ends at the field at path.
func (m *migrator) isFullyIgnored(path string) bool {
	continued := map[*usage.Read]bool{}
	for _, reads := range m.Reads {
		for _, read := range reads {
			continued[read.Name] = continued[read.Name] || read.Kind == usage.NameRead
		}
	}
	return slices.ContainsFunc(m.Reads[path], func(read *usage.Read) bool { return read.IsStatic && read.Kind == usage.NameRead && !continued[read] })
}

// isAlwaysSet reports whether each object at parentPath gives one of the named fields a value that cannot be null.
func (m *migrator) isAlwaysSet(parentPath string, names ...string) bool {
	isSetIn := func(object *usage.Object) bool {
		return slices.ContainsFunc(object.Settings, func(setting *usage.Setting) bool {
			return slices.Contains(names, setting.Name) && !setting.IsOverridden && !setting.IsDynamic() && (setting.Value == nil || !m.Module.MayReceiveNull(setting.Value))
		})
	}
	objects := m.Objects[parentPath]
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(object *usage.Object) bool { return !object.IsOverridden && !isSetIn(object) })
}

// checkFallback rejects a read of a field that moves out of its block, if try or can acts on the absence of that block.
func (m *migrator) checkFallback(e *editor, read *usage.Read, path string) error {
	blockPath, _ := usage.SplitPath(path)
	if parentPath, blockName := usage.SplitPath(blockPath); m.isAlwaysSet(parentPath, blockName) {
		return nil
	}
	hasFallback := false
	_ = hclsyntax.VisitAll(e.file.Body, func(node hclsyntax.Node) hcl.Diagnostics { // The visitor has no diagnostics.
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall && len(call.Args) > 0 && call.Range().ContainsOffset(read.Range.Start.Byte) {
			hasFallback = hasFallback || call.Name == "can" || call.Name == "try" && (len(call.Args) != 2 || !tfconfig.IsNull(call.Args[1]))
		}
		return nil
	})
	if hasFallback {
		return errors.New("try or can tests for the block that it moves out of")
	}
	return nil
}
