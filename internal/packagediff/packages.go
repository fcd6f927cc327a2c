// Package packagediff compares two published packages, whoever generated them.
//
// Files are paired, and each changed one is scanned. Public declarations are compared first, so a
// change to the API is never taken for churn. What is left is text: an edit that follows from an API
// change is dropped, one that recurs across files is churn, and any other is listed as docs or code.
package packagediff

import (
	"maps"
	"slices"
	"sync"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// comparison is the work on one pair of packages.
type comparison struct {
	old, new *archive.Package
	files    []*changedFile
	// consumers holds the consumer's name for each language.
	consumers map[scan.Language]string
	// versions are the digits of the packages' own versions.
	versions edit
	// sourceCount counts the changed files that are not derived.
	sourceCount int
	// indexes caches the content of each directory's index file.
	indexes sync.Map
	// listPythonBases caches the result of findPythonBases.
	listPythonBases func() map[string]bool
	// getSecretIndex caches the result of indexSecrets.
	getSecretIndex func() *secretIndex
	// listOldEnums and listNewEnums cache the results of findEnumBases.
	listOldEnums, listNewEnums func() map[enumKey]string
	// hasSameRequiredTags reports whether tagsEveryRequiredField holds for both releases or for neither.
	hasSameRequiredTags func() bool
}

// Compare returns the changelog of two packages, and the files that differ.
func Compare(before, after *archive.Package, options Options) (*Result, error) {
	targets := options.Targets
	c := &comparison{old: before, new: after, versions: edit{extractDigits(before.Version), extractDigits(after.Version)}}
	c.listPythonBases, c.getSecretIndex = sync.OnceValue(c.findPythonBases), sync.OnceValue(c.indexSecrets)
	c.listOldEnums = sync.OnceValue(func() map[enumKey]string { return findEnumBases(before) })
	c.listNewEnums = sync.OnceValue(func() map[enumKey]string { return findEnumBases(after) })
	c.hasSameRequiredTags = sync.OnceValue(func() bool { return tagsEveryRequiredField(before) == tagsEveryRequiredField(after) })
	if err := c.pairFiles(); err != nil {
		return nil, err
	}
	c.forEachFile((*changedFile).findVersionEdits)
	versionEdits := c.findChurn()
	c.forEachFile(func(f *changedFile) { f.compareSides(versionEdits) })
	c.pairMoves()
	changed := c.indexChangedNames()
	c.forEachFile(func(f *changedFile) { f.findEdits(changed) })
	churn := c.findChurn()
	c.forEachFile(func(f *changedFile) { f.classifyEdits(churn) })

	lostEntryPoints, err := c.findLostEntryPoints()
	if err != nil {
		return nil, err
	}
	consumers := slices.Sorted(maps.Values(c.consumers))
	report := diff.NewReport(diff.Release{Name: before.Name, Version: before.Version}, diff.Release{Name: after.Name, Version: after.Version},
		slices.Concat(c.findNameChange(consumers), lostEntryPoints, c.findLostRequirements(), c.listSymbolChanges(), c.listFileChanges(), churn.listChanges()))
	report.Consumers, report.Targets, report.Unread = consumers, targets, c.findUnreadInput(targets)
	report.FindSyntaxErrors = sync.OnceValue(func() model.Diagnostics { return c.findSyntaxErrors(targets) })
	for _, diagnostic := range report.Unread {
		report.Notes = append(report.Notes, "Not compared: "+diagnostic.Message+".")
	}
	report.Notes = slices.Compact(report.Notes)
	result := &Result{Report: report, OldBuild: before.BuildTag, NewBuild: after.BuildTag}
	if options.ListsFiles {
		result.Secrets = c.findSecretValues()
		result.Files = xslices.Map(c.files, func(f *changedFile) textdiff.File { return f.File })
	}
	return result, nil
}

func (c *comparison) forEachFile(work func(*changedFile)) {
	parallel.For(len(c.files), func(i int) {
		if !c.files[i].IsDerived {
			work(c.files[i])
		}
	})
}
