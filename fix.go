package schemagen

import (
	"slices"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/migrate"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// FixPlan is the edits that adapt Terraform configuration to a new release.
type FixPlan struct {
	// Before reports on the configuration as it is, and After on the configuration once it is edited.
	Before, After *changelog.Document
	// Remaining lists, with file and line in the edited configuration, what is left to do by hand.
	Remaining model.Diagnostics
	plan      *migrate.Plan
}

// PlanFix compares two releases like [Diff], and computes the edits to the configuration in options.UsedBy. It writes nothing.
func PlanFix(oldName, newName string, options DiffOptions) (*FixPlan, model.Diagnostics, error) {
	if len(options.UsedBy) == 0 {
		return nil, nil, model.Errorf(model.Position{}, "--fix needs Terraform configuration to edit").WithFix("pass its directory to --used-by")
	}
	options.FilesAlone = false
	compared, notes, err := compareReleases(oldName, newName, options)
	if err != nil {
		return nil, nil, err
	}
	before, upgrades, warnings, err := compared.buildDocument(compared.sources)
	if err != nil {
		return nil, nil, err
	}
	plan, err := migrate.NewPlan(compared.sources, upgrades)
	if err != nil {
		return nil, nil, err
	}
	after := before
	if len(plan.Files) > 0 {
		edited, err := compared.sources.ReloadConfiguration(plan.Overlay)
		if err != nil {
			return nil, nil, err
		}
		if after, _, _, err = compared.buildDocument(edited); err != nil {
			return nil, nil, err
		}
		// The edits can leave only types that the old release lacks, and the provider is in use all the same.
		after.Unread = before.Unread
	}
	return &FixPlan{Before: before, After: after, Remaining: slices.Concat(plan.ListRemainingChanges(after.Report), plan.ListFollowUps()), plan: plan}, append(notes, warnings...), nil
}

// ListFiles returns the names of the files that the plan edits, sorted.
func (p *FixPlan) ListFiles() []string {
	return xslices.Map(p.plan.Files, func(file migrate.EditedFile) string { return file.Name })
}

// FormatPatch returns the edits as a patch for "git apply" in the working directory.
func (p *FixPlan) FormatPatch() []byte { return p.plan.FormatPatch() }

// Write replaces each edited file whole. After an interruption each file is old or new, and a new plan completes the rest.
func (p *FixPlan) Write() error { return p.plan.Write() }
