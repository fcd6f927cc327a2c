package schemagen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// buildDocument applies the accept file to the comparison and, unless sources is nil, keeps the changes that affect them.
func (c *releaseComparison) buildDocument(sources *usage.Sources) (document *changelog.Document, upgrades []*usage.Upgrade, warnings model.Diagnostics, err error) {
	var documents []*changelog.Document
	for _, each := range c.providers {
		document := *each.document
		document.Report = new(*document.Report)
		if sources != nil || c.hasLockFile {
			document.Changes = slices.Clone(document.Changes)
		}
		var upgrade *usage.Upgrade
		if sources != nil {
			index, err := sources.NewIndex(each.sides[0])
			if err != nil {
				return nil, nil, nil, err
			}
			if err := excludeUpgradedPaths(index, sources, each.sides[1]); err != nil {
				return nil, nil, nil, err
			}
			upgrade = index.NewUpgrade(each.sides[1], document.Report)
			upgrade.AddRejections()
			upgrade.AddSuccessorDefaults()
		}
		if c.hasLockFile {
			for i := range document.Changes {
				document.Changes[i].QualifyID(document.New.Name)
			}
		}
		// An accepted change that does not affect the sources is not stale, so this comes first.
		document.Accept(c.acceptances)
		if upgrade != nil {
			document.Report, upgrades = upgrade.FilterReport(), append(upgrades, upgrade)
		}
		documents = append(documents, &document)
	}
	document = mergeDocuments(documents)
	document.Notes = slices.Concat(document.Notes, c.reportNotes)
	document.ReleaseNotes, document.Repository = c.releaseNotes, cmp.Or(document.Repository, c.repository)
	warnings = checkUnusedPaths(upgrades, document.Report)
	for _, entry := range document.Stale {
		message, fix := entry.Describe()
		warnings = append(warnings, model.Warningf(entry.Pos, "%s", message).WithFix("%s", fix))
	}
	return document, upgrades, warnings, nil
}

// excludeUpgradedPaths counts a path as using the provider if it has only types of the new release, as it may after --fix.
func excludeUpgradedPaths(index *usage.Index, sources *usage.Sources, newPackage *model.Package) error {
	if len(index.UnusedPaths) == 0 {
		return nil
	}
	upgraded, err := sources.NewIndex(newPackage)
	if err != nil {
		return err
	}
	index.IsUnused = index.IsUnused && upgraded.IsUnused
	index.UnusedPaths = slices.DeleteFunc(index.UnusedPaths, func(path string) bool { return !slices.Contains(upgraded.UnusedPaths, path) })
	return nil
}

// checkUnusedPaths warns of each path that uses none of the providers. When that is every path, it makes every gate fail.
func checkUnusedPaths(upgrades []*usage.Upgrade, report *diff.Report) (warnings model.Diagnostics) {
	if len(upgrades) == 0 {
		return nil
	}
	providers := xslices.Join(upgrades, " or ", func(upgrade *usage.Upgrade) string { return upgrade.Package.Name })
	for _, path := range upgrades[0].UnusedPaths {
		if !slices.ContainsFunc(upgrades, func(upgrade *usage.Upgrade) bool { return !slices.Contains(upgrade.UnusedPaths, path) }) {
			warnings = append(warnings, model.Warningf(model.Position{File: path}, "nothing here uses %s", providers).WithFix("check the path of --used-by"))
		}
	}
	if !slices.ContainsFunc(upgrades, func(upgrade *usage.Upgrade) bool { return !upgrade.IsUnused }) {
		report.Unread = append(report.Unread, model.Errorf(model.Position{}, "--fail-on has nothing to check: no --used-by path uses %s", providers).
			WithFix("pass configuration or state that uses the provider, or omit --used-by"))
	}
	return warnings
}

// mergeDocuments returns one document for any number of providers. Its releases name each with its version.
func mergeDocuments(documents []*changelog.Document) *changelog.Document {
	if len(documents) == 1 {
		return documents[0]
	}
	merged := &changelog.Document{Report: &diff.Report{Changes: []diff.Change{}}}
	var oldNames, newNames []string
	for i, each := range documents {
		oldNames, newNames = append(oldNames, each.Old.Name+" "+each.Old.Version), append(newNames, each.New.Name+" "+each.New.Version)
		for _, change := range each.Changes {
			// The path of a provider's own configuration does not name the provider.
			if heading := change.Heading(); heading == "provider" || heading == "package" {
				change.Group = heading + " " + each.New.Name
			}
			merged.Changes = append(merged.Changes, change)
		}
		merged.Notes = append(merged.Notes, each.New.Name+" goes from "+each.Old.Version+" to "+each.New.Version+".")
		merged.Notes, merged.Unread = append(merged.Notes, each.Notes...), append(merged.Unread, each.Unread...)
		merged.EmptySides = append(merged.EmptySides, each.EmptySides...)
		merged.Consumers, merged.Targets, merged.Unused = each.Consumers, each.Targets, merged.Unused+each.Unused
		merged.Files = append(merged.Files, each.Files...)
		if i == 0 {
			merged.Stale = each.Stale
		}
		// An entry of the accept file is stale only if it is so for every provider.
		merged.Stale = slices.DeleteFunc(merged.Stale, func(entry diff.Acceptance) bool {
			return !slices.ContainsFunc(each.Stale, func(other diff.Acceptance) bool { return other.ID == entry.ID })
		})
	}
	merged.Old.Name, merged.New.Name = cmp.Or(strings.Join(oldNames, ", "), "providers"), cmp.Or(strings.Join(newNames, ", "), "providers")
	slices.SortStableFunc(merged.Changes, func(a, b diff.Change) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), strings.Compare(a.Path, b.Path))
	})
	return merged
}
