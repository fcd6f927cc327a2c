package schemagen

import (
	"os"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/packagediff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/model"
)

// isEitherPackage reports whether either release is a published package. The other then has to be one too.
func isEitherPackage(oldName, newName string) bool {
	if probe.IsProvider(oldName) || probe.IsProvider(newName) {
		return false
	}
	return archive.IsPackage(oldName) || archive.IsPackage(newName)
}

func diffPackages(oldName, newName string, options DiffOptions) (*changelog.Document, model.Diagnostics, error) {
	before, oldErr := newPackageInput(oldName, options.Old)
	after, newErr := newPackageInput(newName, options.New)
	if err := model.AsDiagnostics(oldErr, newErr).Err(); err != nil {
		return nil, nil, err
	}
	result, err := packagediff.CompareInputs(before, after, packagediff.Options{
		Targets: options.Targets, ListsFiles: options.Files != changelog.NoFiles, KeepsDerived: options.Files == changelog.WholeFiles,
	})
	if err != nil {
		return nil, nil, err
	}
	document := &changelog.Document{Report: result.Report, Files: result.Files, Builds: [2]string{result.OldBuild, result.NewBuild}}
	document.FileMask = newValueMask(result.Secrets.Old, result.Secrets.New)
	if info, err := os.Stat(newName); err == nil && info.IsDir() {
		document.Directory = newName
	}
	document.Old.VersionOrigin, document.New.VersionOrigin = describeVersionOrigin(oldName, options.Old), describeVersionOrigin(newName, options.New)
	// A package without a consumer has no API, which is the more useful error.
	if len(result.Report.Consumers) == 0 && len(options.Targets) > 0 {
		return nil, nil, result.Report.Unread
	}
	return document, nil, checkConsumers(result.Report)
}

func describeVersionOrigin(name string, options SourceOptions) string {
	if options.Version != "" {
		return model.VersionOrigin{Source: model.VersionFromFlag}.String()
	}
	return "the metadata or name of the package " + name
}

func newPackageInput(name string, options SourceOptions) (packagediff.Input, error) {
	if options.Docs != "" || options.Provider != "" || options.Modules != nil {
		return packagediff.Input{}, model.Errorf(model.Position{File: name}, "--docs, --provider and --modules describe a schema, and this is a package").
			WithFix("leave them out")
	}
	if outtree.IsInterrupted(os.DirFS(name)) {
		return packagediff.Input{}, model.Errorf(model.Position{File: name}, "the last run into this directory did not finish, so the package is incomplete").
			WithFix("generate it again")
	}
	return packagediff.Input{Source: name, Stdin: options.Stdin, Name: options.Name, Version: options.Version}, nil
}
