package canonical

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// ImportPlan is an import into a directory that has been worked out and not yet saved.
type ImportPlan struct {
	// Before is the release in the directory, and After is what the directory will hold, with
	// the user's settings and overrides. Both are nil when there is no release to compare with.
	Before, After *model.Package
	// Notes describe what was kept from the directory.
	Notes model.Diagnostics

	dir     string
	history outtree.History
	// isResumed is set when the last import into the directory did not finish.
	isResumed bool
	// keepsDocs is set when the docs come from the directory, with any edits to them.
	keepsDocs bool
	// importedFiles are the files that each import replaces, and edits the new content of files that are the user's.
	importedFiles, edits Files
	// hasMovedOverrides holds the imported files whose only edits were overrides, which have moved.
	hasMovedOverrides map[string]bool
	// existingFiles holds the HCL that the directory has now.
	existingFiles map[string]*parsedFile
}

// Settings are the parts of a package that the user chose for this import. They override those in the directory.
type Settings struct {
	Name       string
	Source     string
	Modules    []string
	Publishing model.Publishing
	// OverridesFile is the file of override blocks that the release was loaded with, or "".
	OverridesFile string
}

// PlanImport works out how a directory must change to hold a release, and changes nothing.
func PlanImport(dir string, release *model.Package, settings Settings) (*ImportPlan, error) {
	d := &ImportPlan{dir: dir, edits: Files{}, hasMovedOverrides: map[string]bool{}, existingFiles: map[string]*parsedFile{}}
	var err error
	if d.history, err = outtree.ReadHistory(dir); err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return d, d.planFirstImport(release)
	} else if err == nil && !info.IsDir() {
		return nil, model.Errorf(model.Position{File: dir}, "this is a file, and a schema is imported into a directory").WithFix("choose another --out")
	}
	src, err := source.Open(dir, nil)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	f := &schemaDirectory{Source: src}
	paths, err := f.listHCLPaths()
	if err != nil {
		return nil, err
	} else if paths == nil {
		return d, d.planFirstImport(release)
	}
	files, err := f.parseFiles(paths)
	if err != nil {
		return nil, err
	}
	for _, parsed := range files {
		d.existingFiles[parsed.path] = parsed
	}
	d.isResumed = outtree.IsInterrupted(src.Directory)
	if d.isResumed && listPackageFiles(files) == nil {
		return d, d.planFirstImport(release)
	}
	return d, d.planUpdate(f, files, release, settings)
}

// releaseRecordName holds the package block as the last release stated it, which distinguishes the user's edits from the rest.
const releaseRecordName = ".schemagen-release"

func writeImportedFiles(release *model.Package) Files {
	files := writeOwners(release)
	// The rest are settings, which stay whether or not they were edited.
	stated := model.Package{Description: computeFingerprint(release.Description), Host: release.Host, Pulumi: release.Pulumi}
	if stated.Description != "" || stated.Pulumi != nil {
		files[releaseRecordName] = writePackage(&stated)[PackageFile]
	}
	return files
}

// computeFingerprint represents a description in the release record, wherever the text itself is kept.
func computeFingerprint(description string) string {
	if description == "" {
		return ""
	}
	return fmt.Sprintf("%016x", xxhash.Sum64String(description))
}

// readReleaseRecord returns the package block of the release record, which is empty when there is none.
func readReleaseRecord(f *schemaDirectory) *syntax.Node {
	if record, err := f.readText(releaseRecordName); err == nil {
		if items, _ := record.Parse(); len(items) == 1 {
			return &items[0]
		}
	}
	return &syntax.Node{}
}

func (d *ImportPlan) planFirstImport(release *model.Package) error {
	d.importedFiles = writeImportedFiles(release)
	return errors.Join(d.planNewFiles(writePackage(release)), d.addOverrides(listOverridableOwners(release)))
}

// planNewFiles plans new files of the user's.
func (d *ImportPlan) planNewFiles(files Files) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if saved, err := os.ReadFile(d.getFullPath(path)); err == nil && string(saved) != files[path] {
			return model.Errorf(model.Position{File: d.getFullPath(path)}, "schemagen did not write this file, and will not overwrite it").
				WithFix("move it away, or choose another --out")
		}
		d.edits[path] = files[path]
	}
	return nil
}

func (d *ImportPlan) getFullPath(path string) string {
	return filepath.Join(d.dir, filepath.FromSlash(path))
}

func (d *ImportPlan) planUpdate(f *schemaDirectory, files []*parsedFile, release *model.Package, settings Settings) error {
	documented, diagnostics := f.decodePartialPackage(files)
	before := documented
	if diagnostics.Err() != nil {
		if err := d.rejectUserErrors(files, diagnostics); err != nil && !d.isResumed {
			return err
		}
		// An import was interrupted. Its pins were saved first, so only the settings and the docs are needed.
		if before, _ = f.decodeFiles(listPackageFiles(files)); before == nil {
			return diagnostics
		}
	}
	if before.ProviderName != release.ProviderName || before.Host != release.Host {
		return model.Errorf(before.Pos, "this directory holds the %s provider %q, and the import is of the %s provider %q",
			hostNames[before.Host], before.ProviderName, hostNames[release.Host], release.ProviderName).WithFix("choose another --out")
	}
	if before.Version != "" {
		if err := release.RequireVersion("an import over version " + before.Version); err != nil {
			return err
		}
	}
	release = d.copyExistingDocs(documented, release)
	d.importedFiles = writeImportedFiles(release)
	for _, parsed := range files {
		d.moveOverrides(parsed)
	}
	overrides, conflicts := listNewOverrides(before, release, settings.OverridesFile)
	if err := cmp.Or(conflicts.Err(), d.rejectUnrecordedFiles(files), d.updatePackage(files, readReleaseRecord(f), before, release, settings), d.addOverrides(overrides)); err != nil {
		return err
	}
	return d.loadUpdatedSchema(f, before)
}

// rejectUnrecordedFiles rejects an imported file that the release lacks, in a directory that lost the record by which it would be removed.
func (d *ImportPlan) rejectUnrecordedFiles(files []*parsedFile) error {
	for _, parsed := range files {
		if _, isImported := d.importedFiles[parsed.path]; !isImported && d.history.IsEmpty() && strings.HasPrefix(parsed.Text, importedNotice) {
			return model.Errorf(model.Position{File: parsed.Name}, "this file was imported and the release lacks it, but the directory has no %s", outtree.ManifestName).
				WithFix("restore the hidden .schemagen-* files, or delete this file, or remove its first line to keep it")
		}
	}
	return nil
}

// rejectUserErrors returns the errors, unless they all are in files that are unedited since an import.
func (d *ImportPlan) rejectUserErrors(files []*parsedFile, diagnostics model.Diagnostics) error {
	isImported := map[string]bool{}
	for _, parsed := range files {
		isImported[parsed.Name] = d.history.HasWritten(parsed.path, parsed.Text)
	}
	if slices.ContainsFunc(diagnostics, func(p model.Diagnostic) bool { return p.Level == model.Error && !isImported[p.File] }) {
		return append(diagnostics, model.Errorf(model.Position{File: d.dir}, "the schema in this directory must load before a release is imported over it").
			WithFix("correct it, or choose another --out"))
	}
	return nil
}

// listPackageFiles returns the files that hold a package block, with only that block.
func listPackageFiles(files []*parsedFile) (found []*parsedFile) {
	for _, parsed := range files {
		for i, n := range parsed.items {
			if n.Name == "package" {
				found = append(found, &parsedFile{File: parsed.File, path: parsed.path, items: parsed.items[i : i+1]})
			}
		}
	}
	return found
}

// loadUpdatedSchema loads the directory as it will be, so that an import never leaves one that does not load.
func (d *ImportPlan) loadUpdatedSchema(f *schemaDirectory, before *model.Package) error {
	after := &schemaDirectory{Source: f.Source, pendingFiles: maps.Clone(d.importedFiles)}
	maps.Copy(after.pendingFiles, d.edits)
	paths := slices.DeleteFunc(slices.Collect(maps.Keys(after.pendingFiles)), func(path string) bool { return !isHCL(path) })
	for path := range d.existingFiles {
		if _, replaced := after.pendingFiles[path]; !replaced && !d.history.ListsFile(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	pkg, diagnostics := after.readFiles(paths)
	if pkg == nil {
		return append(diagnostics, model.Errorf(model.Position{File: d.dir}, "the new release does not fit with what was written by hand in this directory").
			WithFix("change or remove those parts, or choose another --out"))
	}
	d.Before, d.After, d.Notes = before, pkg, append(d.Notes, diagnostics...)
	return nil
}

// SaveFiles updates the directory, or with check only finds what would change.
// Unless it checks, the caller holds the directory's [outtree.Lock] from before [PlanImport].
func (d *ImportPlan) SaveFiles(check bool) (*outtree.Result, error) {
	tree := outtree.Tree{Dir: d.dir, IsAtomic: true, KeepsEdits: d.keepsDocs, IsMigrated: func(path string) bool { return d.hasMovedOverrides[path] }}
	for _, path := range slices.Sorted(maps.Keys(d.importedFiles)) {
		tree.Files = append(tree.Files, outtree.NewFixedFile(path, d.importedFiles[path]))
	}
	edited := slices.Sorted(maps.Keys(d.edits))
	if err := d.rejectIrregularFiles(edited); err != nil {
		return nil, err
	}
	// The user's files go first, so that no override or pin is ever in memory alone.
	if edited != nil {
		tree.BeforeWrite = func() error { return d.saveEdits(edited) }
	}
	result, err := outtree.Sync([]outtree.Tree{tree}, outtree.Options{IsCheckOnly: check, IsLocked: true})
	if err != nil {
		return nil, err
	}
	for _, path := range edited {
		result.Written = append(result.Written, d.getFullPath(path))
	}
	for i, warning := range result.Warnings {
		if strings.Contains(warning.Fix, "in the schema") {
			result.Warnings[i].Fix = "state the change in an override block in " + overridesFile + ", then delete the copy"
		}
	}
	return result, nil
}

func (d *ImportPlan) rejectIrregularFiles(paths []string) error {
	for _, path := range paths {
		if info, err := os.Lstat(d.getFullPath(path)); err == nil && d.existingFiles[path] == nil && !info.Mode().IsRegular() {
			return model.Errorf(model.Position{File: d.getFullPath(path)}, "a file is needed here, and this is a directory or a link").WithFix("move it away")
		}
	}
	return nil
}

func (d *ImportPlan) saveEdits(paths []string) error {
	for _, path := range paths {
		saved, _ := os.ReadFile(d.getFullPath(path)) // A new file has no line ends to keep.
		if err := outtree.WriteAtomically(d.getFullPath(path), convertLineEndings(saved, d.edits[path])); err != nil {
			return err
		}
	}
	return nil
}
