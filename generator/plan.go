package generator

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/model"
)

// Options select what [Plan] lists.
type Options struct {
	// OutputDirectory gets a sub-directory for each target.
	OutputDirectory string
	// Targets defaults to [DefaultIDs].
	Targets []string
	// Only keeps just the owners whose name or path matches one of these globs.
	Only []string
	// Runtime is the library that CDKTF bindings build on: "cdktf", the default, or "cdktn".
	Runtime string
	// Overlays is a directory of hand-written files for the Pulumi SDKs.
	Overlays string
}

// Plan lists the files of each selected target without printing any.
func Plan(pkg *model.Package, options Options) ([]outtree.Tree, model.Diagnostics, error) {
	selected, err := selectTargets(pkg, options.Targets)
	if err != nil {
		return nil, nil, err
	}
	job := NewJob(pkg)
	job.OverlayDirectory = options.Overlays
	job.Runtime = cmp.Or(options.Runtime, "cdktf")
	if job.Runtime != "cdktf" && job.Runtime != "cdktn" {
		return nil, nil, model.Errorf(model.Position{}, "unknown runtime %q", job.Runtime).WithFix("choose cdktf or cdktn")
	}
	if job.Only, err = selectOwners(pkg, options.Only); err != nil {
		return nil, nil, err
	}
	var notes model.Diagnostics
	if len(options.Targets) == 0 {
		selected, notes = filterByRuntime(selected, job.Runtime)
	}
	job.Selected = selected
	plans := make([]*target.Plan, len(selected))
	err = parallel.Each(len(selected), func(i int) (err error) {
		plans[i], err = selected[i].Plan(job)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	trees := make([]outtree.Tree, len(selected))
	for i, plan := range plans {
		trees[i] = outtree.Tree{Dir: filepath.Join(options.OutputDirectory, selected[i].ID), Files: plan.Files}
		for _, note := range plan.Notes {
			// The languages of one runtime omit the same things.
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return trees, slices.Concat(notes, checkAddress(pkg, selected), checkPublishedNames(pkg, selected)), nil
}

// checkPublishedNames reports when one setting gives the SDKs of both runtimes the same name in a package registry.
func checkPublishedNames(pkg *model.Package, selected []*target.Target) (notes model.Diagnostics) {
	for _, setting := range []struct{ language, flag, name string }{
		{"typescript", "--npm-name", pkg.Publishing.NPMName}, {"python", "--python-name", pkg.Publishing.PythonName}, {"go", "--go-module", pkg.Publishing.GoModule},
	} {
		sdks := slices.DeleteFunc(slices.Clone(selected), func(t *target.Target) bool { return !t.IsSDK() || t.Language.Name != setting.language })
		if setting.name != "" && len(sdks) > 1 {
			notes = append(notes, model.Notef("%s and %s are both named %q, so only one can be published", sdks[0].ID, sdks[1].ID, setting.name).
				WithFix("generate each in a run of its own, with its own %s", setting.flag))
		}
	}
	return notes
}

// checkAddress warns when an SDK would request the provider at the address that "schemagen init" wrote.
func checkAddress(pkg *model.Package, selected []*target.Target) model.Diagnostics {
	if pkg.Source != "example/"+pkg.ProviderName || !slices.ContainsFunc(selected, func(t *target.Target) bool { return t.Describe != nil }) {
		return nil
	}
	note := model.Notef("the SDKs request the provider at %q, which is the starter's placeholder", pkg.Source)
	note.Position = pkg.Pos
	return model.Diagnostics{note.WithFix("set source in the package block to the address at which you publish it")}
}
