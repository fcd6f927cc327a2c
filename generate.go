package schemagen

import (
	"slices"

	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/lint"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/sdklayout"
	"github.com/schemagen/schemagen/model"
)

// Targets returns the name of every target.
func Targets() []string { return generator.IDs() }

// GenerateOptions specify what to generate and where.
type GenerateOptions struct {
	// Out is the directory that gets a sub-directory for each target.
	Out string
	// Targets defaults to every target that suits the package; see [Targets].
	// NAME writes to Out/NAME, and NAME=DIR straight into DIR.
	Targets []string
	// Only keeps just the owners whose name or path matches one of these globs.
	Only []string
	// Runtime is the library that CDKTF bindings build on: "cdktf", the default, or "cdktn".
	Runtime string
	// Readme is a Markdown file to publish as the README of each Python and TypeScript package.
	Readme string
	// Overlays is a directory of hand-written files to include in the Pulumi SDKs, in nodejs/, python/ and go/.
	Overlays string
	// Adopt takes over the files that another generator wrote, or that were generated for a package of another name.
	Adopt bool
	// Check finds what is out of date and changes nothing.
	Check bool
	// Progress, when set, is called after each file with the total file count. Calls may overlap.
	Progress func(total int)
}

// Result describes what a run did to the disk, or would do when it only checks.
type Result struct {
	// Written and Removed are paths that include the output directory.
	Written   []string
	Removed   []string
	Unchanged int
	// Diagnostics are the warnings and notes.
	Diagnostics model.Diagnostics
}

// UpToDate reports whether there was nothing to change.
func (r *Result) UpToDate() bool { return len(r.Written)+len(r.Removed) == 0 }

// Generate updates each target's directory. It leaves identical files untouched, removes
// the stale files that it wrote, and never overwrites another. Bad input changes nothing on disk.
func Generate(pkg *model.Package, options GenerateOptions) (*Result, error) {
	layout, err := sdklayout.Parse(options.Targets)
	if err != nil {
		return nil, err
	}
	if layout.NeedsDependencySchemas() {
		if pkg, err = load.ResolveDependencies(pkg); err != nil {
			return nil, err
		}
	}
	trees, notes, err := generator.Plan(pkg, generator.Options{
		OutputDirectory: options.Out, Targets: layout.IDs, Only: options.Only, Runtime: options.Runtime, Overlays: options.Overlays,
	})
	if err != nil {
		return nil, err
	}
	if layout.NamesPulumiTarget() && slices.ContainsFunc(notes, func(d model.Diagnostic) bool { return d.Level == model.Warning }) {
		if rejections := lint.CheckPluginSupport(pkg); rejections != nil {
			return nil, append(notes, rejections...)
		}
	}
	if err := layout.Apply(trees, pkg.Name, options.Readme); err != nil {
		return nil, err
	}
	synced, err := outtree.Sync(trees, outtree.Options{IsCheckOnly: options.Check, Adopt: options.Adopt, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	diagnostics := slices.Concat(load.DescribeInferredVersion(pkg), notes, synced.Warnings)
	return &Result{Written: synced.Written, Removed: synced.Removed, Unchanged: synced.Unchanged, Diagnostics: diagnostics}, nil
}
