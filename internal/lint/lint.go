// Package lint finds what is wrong with a loaded schema, or missing from it.
package lint

import (
	"slices"

	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Report is the result of [Check].
type Report struct {
	// FieldCount counts the fields, and DescribedCount those that have a description.
	FieldCount, DescribedCount int
	// Diagnostics are distinct, and sorted by position.
	Diagnostics model.Diagnostics
}

// Check runs every check on pkg, and merges the findings with loadDiagnostics. docsDirectory may be empty.
func Check(pkg *model.Package, docsDirectory string, loadDiagnostics model.Diagnostics) Report {
	coverage := checkDocs(pkg, docsDirectory)
	report := Report{FieldCount: coverage.Fields, DescribedCount: coverage.Described}
	report.Diagnostics = xslices.Unique(slices.Concat(
		loadDiagnostics, load.DescribeInferredVersion(pkg), load.CheckExternalReferences(pkg),
		checkTerraform(pkg), checkFacts(pkg), checkTargets(pkg), CheckPluginSupport(pkg), coverage.Findings, generator.CheckExamples(pkg),
	))
	report.Diagnostics.Sort()
	return report
}

func checkTargets(pkg *model.Package) (found model.Diagnostics) {
	// A version can come later, as a flag, and its absence must not hide what else is wrong.
	if err := pkg.RequireVersion("publishing an SDK"); err != nil {
		found = model.AsDiagnostics(err)
		found[0].Level = model.Warning
		versioned := *pkg
		versioned.Version, pkg = "0.0.0", &versioned
	}
	_, notes, err := generator.Plan(pkg, generator.Options{})
	if err == nil {
		return append(found, notes...)
	}
	// Planning stops at the first target that fails.
	for _, id := range generator.DefaultIDs(pkg) {
		_, notes, err := generator.Plan(pkg, generator.Options{Targets: []string{id}})
		found = append(append(found, notes...), model.AsDiagnostics(err)...)
	}
	return found
}

func checkDocs(pkg *model.Package, directory string) docs.Report {
	if directory == "" {
		return docs.Check(pkg, nil)
	}
	src, err := source.Open(directory, nil)
	if err != nil {
		return docs.Report{Findings: model.AsDiagnostics(err)}
	}
	defer src.Close()
	return docs.Check(pkg, src)
}

// CheckPluginSupport returns an error when Pulumi's plugin would reject the release. The warnings of the targets name each cause.
func CheckPluginSupport(pkg *model.Package) model.Diagnostics {
	// One plugin serves every language, and checkTargets reports a failure to describe.
	apis, _ := generator.DescribeAPIs(pkg, "pulumi-typescript")
	for _, api := range apis {
		if len(api.Rejections) > 0 {
			return model.Diagnostics{model.Errorf(pkg.Pos, "no Pulumi SDK of this release can run, because the plugin rejects it").
				WithFix("correct each cause that a warning names (%d in all)", len(api.Rejections))}
		}
	}
	return nil
}
