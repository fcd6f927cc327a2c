package packagediff

import (
	"cmp"
	"path"
	"slices"

	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// importRoute is an import through which users may still reach a declaration that moved to another file.
type importRoute struct {
	language          scan.Language
	key               string
	directory, module string
}

// listImportRoutes returns the imports of a declaration: by its module, by its directory, and through any file that re-exports it.
func (p *symbolNode) listImportRoutes() (byModule, byDirectory, byImport importRoute) {
	byImport = importRoute{language: p.file.language, key: p.Key}
	byModule, byDirectory = byImport, byImport
	byModule.module, byDirectory.directory = "/"+getModuleName(p.file.getExportedPath()), path.Dir(p.file.Path())
	return byModule, byDirectory, byImport
}

// isNowImported reports whether the file that lost a definition imports its name instead.
func (p *symbolNode) isNowImported() bool {
	_, isImported := p.file.scannedFiles[1].Imports[p.Name]
	return isImported && p.Kind != scan.Export
}

// pairMoves finds the declarations that moved to another file, and reports all the others.
func (c *comparison) pairMoves() {
	removed, moved := map[importRoute]*symbolNode{}, map[*symbolNode]bool{}
	for _, f := range c.files {
		f.dropRedundantExports()
	}
	c.pairReexports()
	for _, f := range c.files {
		for _, before := range f.unpairedNodes[0] {
			byModule, byDirectory, byImport := before.listImportRoutes()
			removed[byModule], removed[byDirectory] = cmp.Or(removed[byModule], before), cmp.Or(removed[byDirectory], before)
			if before.isNowImported() {
				removed[byImport] = cmp.Or(removed[byImport], before)
			}
		}
	}
	for _, f := range c.files {
		for _, after := range f.unpairedNodes[1] {
			before := c.findOrigin(after, removed)
			if before == nil || moved[before] {
				after.reportPresence(1)
				continue
			}
			moved[before] = true
			compareMovedSymbols(before, after)
		}
	}
	for _, f := range c.files {
		for _, before := range f.unpairedNodes[0] {
			if !moved[before] {
				// What comes from outside the changed files cannot be compared, so it is listed as code.
				before.IsPublic = before.IsPublic && !before.isNowImported()
				before.reportPresence(0)
			}
		}
	}
}

func compareMovedSymbols(before, after *symbolNode) {
	before.file.isExplained, after.file.isExplained = true, true
	if after.IsPublic = before.IsPublic; after.IsPublic {
		after.file.reformattedChanges = append(after.file.reformattedChanges, textChange{node: after})
	}
	compareSymbols(before, after)
}

// findOrigin returns the declaration that a new one continues, or nil.
func (c *comparison) findOrigin(after *symbolNode, removed map[importRoute]*symbolNode) *symbolNode {
	byModule, byDirectory, byImport := after.listImportRoutes()
	for _, route := range []importRoute{byModule, byDirectory, byImport} {
		switch before := removed[route]; {
		case before == nil || before.Kind != after.Kind:
		case route == byImport && before.file != after.file:
			return before
		case before.IsPublic == after.IsPublic && (route == byModule || c.sharesDirectory(before, after)):
			return before
		}
	}
	return nil
}

// sharesDirectory reports whether users reach a declaration through its directory on both sides.
func (c *comparison) sharesDirectory(before, after *symbolNode) bool {
	isReexported := func(pkg *archive.Package, name string) bool {
		return isIndex(name) || reexportsAll(c.readIndexFile(pkg, path.Dir(name)), path.Base(trimExtension(name)))
	}
	// What is public in a private Python package is so because the package above exports it.
	isPrivatePackage := after.file.language == scan.Python && isPrivatePython(path.Base(path.Dir(after.file.Path())))
	return !after.IsPublic || after.file.language == scan.Go || isPrivatePackage || isReexported(c.old, before.file.Path()) && isReexported(c.new, after.file.Path())
}

// dropRedundantExports removes an export that replaces a definition, or is replaced by one or by a star export of its module.
func (f *changedFile) dropRedundantExports() {
	for side := range f.unpairedNodes {
		defined := map[string]bool{}
		for _, other := range f.unpairedNodes[1-side] {
			defined[other.Name] = defined[other.Name] || other.IsPublic && other.Kind != scan.Export
		}
		f.unpairedNodes[side] = slices.DeleteFunc(f.unpairedNodes[side], func(p *symbolNode) bool {
			if p.Kind != scan.Export {
				return false
			}
			other := f.scannedFiles[1-side].Imports
			_, named := other[p.Name]
			_, starred := other[scan.FormatStarExport(p.source.Imports[p.Name])]
			return defined[p.Name] || side == 0 && (starred || named && other[p.Name] == "")
		})
	}
}
