package schemagen

import (
	"context"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/pinning"
	"github.com/schemagen/schemagen/model"
)

// ImportOptions specify where a schema is imported to.
type ImportOptions struct {
	// Source describes the schema. What it sets overrides the settings that the directory has.
	Source SourceOptions
	// Out is the directory for the canonical schema.
	Out string
	// Check finds what is out of date and changes nothing.
	Check bool
}

// Import writes a schema as canonical HCL. The name is anything that [Load] takes.
// Over an earlier release it keeps
// the user's settings and overrides, and pins each published name that would otherwise change.
func Import(ctx context.Context, name string, options ImportOptions) (*Result, error) {
	release, notes := load.ReadPackageContext(ctx, name, options.Source)
	if err := notes.Err(); err != nil {
		return nil, err
	}
	directory, err := outtree.ResolveLink(options.Out)
	if err != nil {
		return nil, err
	}
	if !options.Check {
		// What is saved depends on what is read, so the lock covers both.
		unlock, err := outtree.Lock(directory)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	given := options.Source
	settings := canonical.Settings{Name: given.Name, Modules: given.Modules, Publishing: given.Publishing, OverridesFile: given.Overrides}
	if strings.Contains(given.Provider, "/") {
		settings.Source = release.Source
	}
	plan, err := canonical.PlanImport(directory, release, settings)
	if err != nil {
		return nil, err
	}
	if plan.Before != nil {
		pins, err := pinning.KeepNames(plan.Before, plan.After)
		if err != nil {
			return nil, err
		}
		if plan.AddPins(pins); pins != nil {
			notes = append(notes, model.Notef("added pins (%d) to overrides.hcl, so that published class names stay as they were", len(pins)))
		}
	}
	saved, err := plan.SaveFiles(options.Check)
	if err != nil {
		return nil, err
	}
	return &Result{Written: saved.Written, Removed: saved.Removed, Unchanged: saved.Unchanged, Diagnostics: slices.Concat(load.DescribeInferredVersion(release), notes, plan.Notes, saved.Warnings)}, nil
}
