package packagediff

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/model"
)

// compareCommonJSExports reports the exports that only one side of a script has.
// A declaration file that changed too reports them itself.
func (f *changedFile) compareCommonJSExports(roots [2]*symbolNode) {
	if isExcludedPath(f.Path()) || slices.ContainsFunc(declarationExtensions[path.Ext(f.Path())], func(extension string) bool {
		return f.isChanged(trimExtension(f.Path()) + extension)
	}) {
		return
	}
	for side, root := range roots {
		for _, name := range slices.Sorted(maps.Keys(root.source.CommonJSExports)) {
			if _, isKept := roots[1-side].source.CommonJSExports[name]; !isKept {
				root.newChild(&scan.Symbol{Name: name, Kind: scan.Export, IsPublic: true, Offset: root.source.CommonJSExports[name]}).reportPresence(side)
			}
		}
	}
}

// isChanged reports whether a file differs and is compared.
func (c *comparison) isChanged(name string) bool {
	index, found := slices.BinarySearchFunc(c.files, name, func(f *changedFile, name string) int { return cmp.Compare(f.Path(), name) })
	return found && !c.files[index].IsDerived
}

// findLostEntryPoints reports each entry point of a package.json that leads to a file in the old release only.
func (c *comparison) findLostEntryPoints() (changes []diff.Change, err error) {
	for _, manifest := range c.old.Files {
		if path.Base(manifest.Path) != "package.json" || isExcludedPath(manifest.Path) {
			continue
		}
		before, oldErr := c.old.ResolveEntryPoints(manifest.Path)
		after, newErr := c.new.ResolveEntryPoints(manifest.Path)
		if err := cmp.Or(oldErr, newErr); err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if after == nil || after[name] != "" {
				continue
			}
			changes = append(changes, diff.Change{
				Rule: symbolRemovedRule, Severity: diff.Breaking, Path: manifest.Path, Pos: model.Position{File: manifest.Path},
				Breaks: []string{cmp.Or(c.consumers[scan.TypeScript], string(scan.TypeScript))}, Old: name + ": " + before[name],
				Message: "The entry point " + diff.Code(name) + " no longer leads to a file; it was " + diff.Code(before[name]) + ".",
				Upgrade: "Stop importing it, or stay on the old release.",
			})
		}
	}
	return changes, nil
}
