package schemagen

import (
	"cmp"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/packagediff"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/sdkdiff"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/successor"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// DiffOptions control how two releases are read and compared.
type DiffOptions struct {
	// Old and New describe the two sources.
	Old, New SourceOptions
	// Targets limits the consumers that count for the bump and the gate.
	Targets []string
	// Accept names a file of agreed changes.
	Accept string
	// UsedBy names Terraform configuration, Terraform state or Pulumi stack exports. When set, only the changes that touch them are kept.
	UsedBy []string
	// Notes names a directory of hand-written entries to merge: go-changelog files and Markdown fragments.
	Notes string
	// Files is the need of the format that will print the result. For two schemas, the files are those of Targets.
	Files changelog.FileNeed
	// FilesAlone skips comparing two schemas when only the files will be read. The report then has no changes.
	FilesAlone bool
}

// Diff compares two releases, each named as for [Load], or two published packages. A side may also be a
// dependency lock file. It returns the warnings and notes beside the result, which any [changelog.Format] can print.
func Diff(oldName, newName string, options DiffOptions) (*changelog.Document, model.Diagnostics, error) {
	compared, notes, err := compareReleases(oldName, newName, options)
	if err != nil {
		return nil, nil, err
	}
	document, _, warnings, err := compared.buildDocument(compared.sources)
	return document, append(notes, warnings...), err
}

// releaseComparison is every change between two sides, before the accept file and --used-by are applied.
type releaseComparison struct {
	// providers has one entry, except between two lock files.
	providers []providerComparison
	// sources is nil without --used-by.
	sources      *usage.Sources
	acceptances  []diff.Acceptance
	releaseNotes []changelog.Note
	repository   string
	reportNotes  []string
	// hasLockFile indicates that one accept file may serve several providers.
	hasLockFile bool
}

type providerComparison struct {
	// sides is empty for published packages.
	sides    [2]*model.Package
	document *changelog.Document
}

func compareReleases(oldName, newName string, options DiffOptions) (c *releaseComparison, notes model.Diagnostics, err error) {
	c = &releaseComparison{repository: toWebURL(options.New.Publishing.Repository)}
	if c.acceptances, err = readAcceptFile(options.Accept); err != nil {
		return nil, nil, err
	}
	if c.releaseNotes, notes, err = readReleaseNotes(options.Notes, oldName); err != nil {
		return nil, nil, err
	}
	var moreNotes model.Diagnostics
	switch {
	case !isEitherPackage(oldName, newName):
		moreNotes, err = c.compareSchemas([2]string{oldName, newName}, options)
	case len(options.UsedBy) > 0:
		err = model.Errorf(model.Position{}, "--used-by needs two schemas, and these are packages").WithFix("compare the schemas that they were generated from")
	default:
		c.providers = make([]providerComparison, 1)
		c.providers[0].document, moreNotes, err = diffPackages(oldName, newName, options)
	}
	return c, append(moreNotes, notes...), err
}

// Rules returns every rule that a change can have, sorted by id.
func Rules() []diff.Rule {
	rules := slices.Concat(compare.Rules(), packagediff.Rules(), []diff.Rule{usage.RejectedRule})
	slices.SortFunc(rules, func(a, b diff.Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

func (c *releaseComparison) compareSchemas(names [2]string, options DiffOptions) (notes model.Diagnostics, err error) {
	if slices.Contains(options.UsedBy, "-") && slices.Contains(names[:], "-") {
		return nil, model.Errorf(model.Position{}, "a release and --used-by cannot both come from standard input").WithFix("save one to a file")
	}
	pairs, sourceOptions := [][2]string{names}, [2]SourceOptions{options.Old, options.New}
	c.hasLockFile = slices.ContainsFunc(names[:], tfconfig.IsLockFile)
	if tfconfig.IsLockFile(names[0]) && tfconfig.IsLockFile(names[1]) {
		if pairs, c.reportNotes, err = listChangedProviders(names, sourceOptions); err != nil {
			return nil, err
		}
	}
	// The sources are parsed while the first schemas load.
	readSources := sync.OnceValues(func() (*usage.Sources, model.Diagnostics) {
		if len(options.UsedBy) == 0 {
			return nil, nil
		}
		return usage.ReadSources(options.UsedBy)
	})
	var reading sync.WaitGroup
	reading.Go(func() { _, _ = readSources() }) // Each later call returns the same diagnostics.
	defer reading.Wait()
	for _, pair := range pairs {
		sides, loadNotes, err := loadSides(pair, sourceOptions)
		sources, diagnostics := readSources()
		if err := cmp.Or(err, diagnostics.Err()); err != nil {
			return nil, err
		}
		document, err := diffSchemas(sides, sources, options)
		if err != nil {
			return nil, err
		}
		if options.New.Overrides != "" {
			loadNotes = append(loadNotes, successor.CheckOverrides(sides[0], sides[1])...)
		}
		document.EmptySides = findEmptySides(pair, sides)
		c.providers, notes = append(c.providers, providerComparison{sides, document}), append(notes, loadNotes...)
	}
	sources, diagnostics := readSources()
	c.sources = sources
	return append(notes, diagnostics...), diagnostics.Err()
}

func diffSchemas(sides [2]*model.Package, sources *usage.Sources, options DiffOptions) (*changelog.Document, error) {
	// The text of both sources is garbage by now. Collecting it lets the comparison reuse that memory.
	go runtime.GC()
	files, consumers, err := sdkdiff.ListChangedFiles(sides[0], sides[1], options.Targets, options.Files)
	if err != nil {
		return nil, err
	}
	var fileMask *strings.Replacer
	if len(files) > 0 {
		fileMask = newFileMask(sides[0], sides[1])
	}
	if options.FilesAlone {
		return &changelog.Document{Report: diff.NewReport(diff.ReleaseOf(sides[0]), diff.ReleaseOf(sides[1]), nil), Files: files, FileMask: fileMask}, nil
	}
	var report *diff.Report
	if sources != nil && len(consumers) == 0 && sides[0].Host == model.TerraformHost && len(sources.GetDefaultTargets()) > 0 {
		report, err = compare.EvaluateForTerraform(sides[0], sides[1])
	} else {
		report, err = compare.Compare(sides[0], sides[1], consumers...)
	}
	if err != nil {
		return nil, err
	}
	document := &changelog.Document{Report: report, Files: files, FileMask: fileMask, Baseline: computeBaseline(sides[0]), Repository: getRepositoryURL(sides[1])}
	return document, cmp.Or(checkConsumers(report), checkLockFiles(report, sides[0].VersionOrigin, sides[1].VersionOrigin))
}

// findEmptySides returns an error for each side that declares nothing, since a gate would have no API to check.
func findEmptySides(names [2]string, sides [2]*model.Package) (errs model.Diagnostics) {
	isDeclaration := func(owner *model.Owner) bool { return owner.Kind != model.Provider || len(owner.Body.Fields) > 0 }
	for i, label := range []string{"OLD", "NEW"} {
		if len(sides[i].Types) == 0 && !slices.ContainsFunc(sides[i].Owners, isDeclaration) {
			errs = append(errs, model.Errorf(model.Position{File: names[i]}, "--fail-on has nothing to check: %s declares nothing", label).
				WithFix("export the schema again, or omit --fail-on for a first release"))
		}
	}
	return errs
}

// checkLockFiles rejects two different schemas whose versions both come from one lock file, since one of those is wrong.
func checkLockFiles(report *diff.Report, before, after model.VersionOrigin) error {
	if before.Source != model.VersionFromLockFile || after.Source != model.VersionFromLockFile || len(report.Changes) == 0 {
		return nil
	}
	// A location in git has no file information, and is then the same as no other file.
	oldInfo, _ := os.Stat(before.Location)
	newInfo, _ := os.Stat(after.Location)
	if before.Location != after.Location && !os.SameFile(oldInfo, newInfo) {
		return nil
	}
	return model.Errorf(model.Position{File: after.Location}, "this lock file gives version %s to two different schemas", report.New.Version).
		WithFix("pass --old-version or --new-version for the one that is not installed")
}

// loadSides loads both releases at once, and returns the diagnostics of both.
func loadSides(names [2]string, options [2]SourceOptions) (sides [2]*model.Package, notes model.Diagnostics, err error) {
	if names == [2]string{"-", "-"} {
		return sides, nil, model.Errorf(model.Position{}, "only one release can come from standard input").WithFix("save the other to a file")
	}
	if lockSide := slices.IndexFunc(names[:], tfconfig.IsLockFile); lockSide >= 0 {
		return loadBesideLockFile(names, options, lockSide)
	}
	var (
		sideNotes [2]model.Diagnostics
		errs      [2]error
	)
	options = load.ShareCache(options)
	parallel.For(len(sides), func(i int) { sides[i], sideNotes[i], errs[i] = Load(names[i], options[i]) })
	return sides, xslices.Unique(slices.Concat(sideNotes[:]...)), model.AsDiagnostics(errs[:]...).Err()
}

// checkConsumers rejects a target that no change could break, since a gate on it would always pass.
func checkConsumers(report *diff.Report) error {
	for _, target := range report.Targets {
		if !slices.Contains(report.Consumers, target) {
			return model.Errorf(model.Position{}, "%q is not a consumer of this package", target).
				WithFix("%s", text.FormatSuggestion(target, report.Consumers, "choose --target from "+strings.Join(report.Consumers, ", ")))
		}
	}
	return nil
}

func readAcceptFile(name string) ([]diff.Acceptance, error) {
	if name == "" {
		return nil, nil
	}
	src, err := source.ReadFile(name, os.Stdin, "--accept takes a file", "name the file of agreed changes")
	if err != nil {
		return nil, err
	}
	return diff.ParseAccepted(src.Name, src.Data)
}
