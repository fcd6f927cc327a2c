package packagediff

import (
	"slices"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

type declarationKey struct{ file, key string }

// reexportPairer pairs the names that a module exports in both releases, by other imports or from other files.
type reexportPairer struct {
	oldModules, newModules *moduleResolver
	// addedNodes holds the top-level declarations that only the new release has.
	addedNodes map[declarationKey]*symbolNode
	isPaired   map[*symbolNode]bool
}

// pairReexports removes from each file's unpaired declarations those that the same import reaches in both releases.
func (c *comparison) pairReexports() {
	p := reexportPairer{newModuleResolver(c.old), newModuleResolver(c.new), map[declarationKey]*symbolNode{}, map[*symbolNode]bool{}}
	for _, f := range c.files {
		for _, after := range f.unpairedNodes[1] {
			p.addedNodes[declarationKey{f.Path(), after.Key}] = after
		}
	}
	// Only these modules are searched for exports that look new, since each search scans the files that they export.
	isRearranged := map[string]bool{}
	for _, f := range c.files {
		for _, before := range f.unpairedNodes[0] {
			if before.IsPublic && f.language != scan.Go && p.pairRemovedSymbol(before) {
				p.isPaired[before], f.isExplained, isRearranged[getModulePath(f.Path())] = true, true, true
			}
		}
	}
	for _, f := range c.files {
		for _, after := range f.unpairedNodes[1] {
			if after.Kind == scan.Export && isRearranged[getModulePath(f.Path())] {
				_, p.isPaired[after] = p.oldModules.exportsName(after, p.newModules)
				f.isExplained = f.isExplained || p.isPaired[after]
			}
		}
		for side := range f.unpairedNodes {
			f.unpairedNodes[side] = slices.DeleteFunc(f.unpairedNodes[side], func(node *symbolNode) bool { return p.isPaired[node] })
		}
	}
}

// pairRemovedSymbol reports whether the module that lost a declaration still exports its name, and compares the two declarations.
func (p *reexportPairer) pairRemovedSymbol(before *symbolNode) bool {
	files, isExported := p.newModules.exportsName(before, p.oldModules)
	for _, file := range files {
		if after := p.addedNodes[declarationKey{file, before.Key}]; after != nil && after.Kind == before.Kind && !p.isPaired[after] {
			p.isPaired[after] = true
			compareMovedSymbols(before, after)
			return true
		}
	}
	// A variable that holds a submodule has no declaration to compare.
	return isExported && (before.Kind == scan.Export || before.Kind == scan.Variable && files == nil || before.forwardsTo(files))
}

// forwardsTo reports whether p is a TypeScript alias of the declaration with its name in one of files, as in import("./provider").Provider.
func (p *symbolNode) forwardsTo(files []string) bool {
	match := importType().FindStringSubmatch(p.Type)
	return match != nil && match[2] == p.Name && slices.ContainsFunc(files, func(file string) bool {
		return getModulePath(file) == resolveImport(p.file.Path(), match[1])
	})
}

var importType = lazy.Regexp(`^(?:typeof )?import\(["']([^"']+)["']\)\.(\w+)$`)
