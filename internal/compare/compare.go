// Package compare finds the changes between two releases of a schema. It pairs their elements once,
// evaluates every rule on each pair, groups the findings by cause, and computes each consumer's verdict.
package compare

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/model"
)

// Compare finds every change from one release to another. The targets, if any, become
// [Report.Targets]; they also choose the language of the code that shows a change.
func Compare(before, after *model.Package, targets ...string) (*diff.Report, error) {
	return compareForConsumers(before, after, listConsumers(before), targets)
}

// EvaluateForTerraform is [Compare] for a user who has only Terraform configuration. No SDK gets a verdict.
func EvaluateForTerraform(before, after *model.Package) (*diff.Report, error) {
	return compareForConsumers(before, after, []string{diff.Terraform}, []string{diff.Terraform})
}

func compareForConsumers(before, after *model.Package, consumers, targets []string) (*diff.Report, error) {
	if before.Host != after.Host {
		return nil, model.Errorf(after.Pos, "one release is a Terraform provider's schema, and the other a Pulumi provider's").
			WithFix("compare like with like; schemagen generate --target pulumi-schema turns the first kind into the second")
	}
	found := causeCollector{causes: map[causeKey]*cause{}, successors: successor.NewFinder(before, after)}
	w := walker{before: before, after: after, visit: found.collectFindings, hasSDKs: !slices.Equal(consumers, []string{diff.Terraform})}
	w.walkPackages()
	changes, err := w.resolveChanges(found.orderedCauses, targets)
	if err != nil {
		return nil, err
	}
	w.markOwnerTruncated(changes)
	changes = foldMovedModules(changes, after)
	addStructuralMigrations(changes, after)
	r := diff.NewReport(diff.ReleaseOf(before), diff.ReleaseOf(after), changes)
	r.Consumers, r.Targets = consumers, targets
	if note := describeUnknownFacts(before, after); note != "" {
		r.Notes = []string{note}
	}
	return r, nil
}
