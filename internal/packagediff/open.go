package packagediff

import (
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/model"
)

// Input names one published package.
type Input struct {
	// Source is a path, REF:PATH, or "-" for Stdin, which defaults to the process's standard input.
	Source string
	Stdin  io.Reader
	// Name and Version override the package's metadata.
	Name, Version string
}

// Options select what a comparison returns.
type Options struct {
	// Targets, if any, become [diff.Report.Targets].
	Targets []string
	// ListsFiles fills in [Result.Files] and [Result.Secrets].
	ListsFiles bool
	// KeepsDerived keeps the content of derived files, and not only a digest.
	KeepsDerived bool
}

// Result is the comparison of two inputs.
type Result struct {
	Report *diff.Report
	// Files are the files that differ, sorted by path, and Secrets the values in them that must not be printed.
	Files   []textdiff.File
	Secrets SecretValues
	// OldBuild and NewBuild distinguish the artifacts of one release, as "py3-none-any.whl" does.
	OldBuild, NewBuild string
}

// CompareInputs opens and compares two packages.
func CompareInputs(before, after Input, options Options) (*Result, error) {
	inputs := []Input{before, after}
	sources, packages, errs := make([]*source.Source, len(inputs)), make([]*archive.Package, len(inputs)), make([]error, len(inputs))
	parallel.For(len(inputs), func(i int) { // errs holds the errors of both inputs.
		sources[i], errs[i] = source.Open(inputs[i].Source, cmp.Or[io.Reader](inputs[i].Stdin, os.Stdin))
		if errs[i] == nil {
			packages[i], errs[i] = archive.Open(sources[i], options.KeepsDerived)
		}
	})
	for _, src := range sources {
		if src != nil {
			defer src.Close()
		}
	}
	if err := model.AsDiagnostics(errs...).Err(); err != nil {
		return nil, err
	}
	for i, pkg := range packages {
		pkg.Name, pkg.Version = cmp.Or(inputs[i].Name, pkg.Name, filepath.Base(pkg.Source)), cmp.Or(inputs[i].Version, pkg.Version)
	}
	return Compare(packages[0], packages[1], options)
}

// readText returns the decoded content of a file, which pairFiles has read without an error.
func readText(file archive.File) string {
	content, _ := file.Read()
	return decodeText(content)
}
