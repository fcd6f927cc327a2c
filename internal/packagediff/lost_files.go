package packagediff

import (
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// findLostRequirements reports each module and dependency that the new release lacks and still needs.
func (c *comparison) findLostRequirements() (changes []diff.Change) {
	var lostNames, lostDependencies []string
	for _, f := range c.files {
		if f.New.Path == "" && f.language != scan.Go && !isExcludedPath(f.Path()) {
			lostNames = append(lostNames, path.Base(getModulePath(f.Path())))
		}
		if archive.IsManifest(f.Path()) {
			kept := archive.ListDependencies(f.Path(), f.after)
			lostDependencies = append(lostDependencies, xslices.Filter(archive.ListDependencies(f.Path(), f.before), func(name string) bool { return !slices.Contains(kept, name) })...)
		}
	}
	if lostNames == nil && lostDependencies == nil {
		return nil
	}
	byFile := make([][]diff.Change, len(c.new.Files))
	parallel.For(len(byFile), func(i int) {
		byFile[i] = c.findUnmetImports(c.new.Files[i], lostNames != nil, lostDependencies)
	})
	// One importer stands for the others.
	for _, same := range xslices.GroupBy(slices.Concat(byFile...), func(change diff.Change) string { return change.Path }) {
		changes = append(changes, same[0])
	}
	return changes
}

func (c *comparison) findUnmetImports(file archive.File, hasLostFiles bool, lostDependencies []string) (changes []diff.Change) {
	language := scan.DetectLanguage(file.Path)
	if language == "" || language == scan.Go || isExcludedPath(file.Path) {
		return nil
	}
	checkModule := func(importer, module, relation string) {
		if hasLostFiles && hasModule(c.old, importer, module) && !hasModule(c.new, importer, module) {
			changes = append(changes, diff.Change{
				Rule: symbolRemovedRule, Severity: diff.Breaking, Path: module, Pos: model.Position{File: file.Path}, Breaks: []string{c.consumers[language]},
				Message: "The module " + diff.Code(module) + " was removed, and " + diff.Code(file.Path) + " still " + relation + " it.", Upgrade: "Stay on the old release.",
			})
		}
	}
	if path.Ext(file.Path) == ".pyi" {
		checkModule(strings.TrimSuffix(file.Path, "i"), getModulePath(file.Path), "declares")
	}
	content, _ := file.Read() // pairFiles has read it without an error.
	for _, imported := range listImports(language, decodeText(content)) {
		for _, module := range imported.listModules(file.Path) {
			checkModule(file.Path, module, "imports")
		}
		for _, name := range lostDependencies {
			if rest, found := strings.CutPrefix(imported.specifier, name); found && (rest == "" || rest[0] == '/' || rest[0] == '.') {
				changes = append(changes, diff.Change{
					Rule: codeChanged, Severity: diff.Risky, Path: "package.dependencies." + name, Pos: model.Position{File: file.Path},
					Message: "The dependency " + diff.Code(name) + " was removed, and " + diff.Code(file.Path) + " still imports it.", Upgrade: "Install it yourself.",
				})
			}
		}
	}
	return changes
}
