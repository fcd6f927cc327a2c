package outtree

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// Tree is a directory and every file that it must contain.
type Tree struct {
	Dir   string
	Files []File
	// IsMigrated, when set, names the files whose present content is carried into
	// the new files, so that replacing or removing them loses nothing.
	IsMigrated func(path string) bool
	// KeepsEdits indicates that the new files are made from the present ones. A file that still has its edits then stays marked as edited.
	KeepsEdits bool
	// IsAtomic replaces each file in one step, which is slower. It is for files that the next run reads.
	IsAtomic bool
	// Identity, when set, names the package and the target. A directory that holds another is rejected.
	Identity string
	// Optional, when set, names the planned files that yield to the user's own in an adopted directory.
	Optional func(path string) bool
	// BeforeWrite, when set, runs once the directory is marked as unfinished, and before any of its files changes.
	BeforeWrite func() error
}

// Options adjust [Sync].
type Options struct {
	// IsCheckOnly finds what would change and changes nothing.
	IsCheckOnly bool
	// Adopt takes over the files of another generator, or of another Identity.
	Adopt bool
	// IsLocked indicates that the caller holds the [Lock] already.
	IsLocked bool
	// Progress, when set, is called after each file with the total file count. Calls may overlap.
	Progress func(total int)
}

// Result describes what a run did, or under Check would do. The paths include their tree's directory.
type Result struct {
	Written   []string
	Removed   []string
	Unchanged int
	Warnings  model.Diagnostics
}

// Sync updates the trees. It inspects all of them before it changes any,
// so a rejection leaves the disk as it was.
func Sync(trees []Tree, options Options) (*Result, error) {
	directories := make([]string, len(trees))
	for i, tree := range trees {
		if err := tree.checkPaths(); err != nil {
			return nil, err
		}
		directories[i] = tree.Dir
	}
	if !options.IsCheckOnly && !options.IsLocked {
		unlock, err := Lock(directories...)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}

	total := 0
	states := make([]*directoryState, len(trees))
	for i, tree := range trees {
		s, err := scanDirectory(tree, options.Adopt)
		if err != nil {
			return nil, err
		}
		states[i], total = s, total+len(s.Files)
	}
	result := &Result{}
	for _, s := range states {
		u := treeUpdate{directoryState: s, isCheckOnly: options.IsCheckOnly, result: result, fileDone: func() {}, journal: journal{dir: s.Dir, recordedFiles: s.recordedFiles}}
		if options.Progress != nil {
			u.fileDone = func() { options.Progress(total) }
		}
		if err := u.writeTree(); err != nil {
			return nil, model.Errorf(model.Position{}, "%v", err).WithFix("free disk space or grant write access, and run again: that repairs the directory")
		}
	}
	return result, nil
}

// treeUpdate is the work on one tree.
type treeUpdate struct {
	*directoryState
	isCheckOnly bool
	result      *Result
	fileDone    func()
	journal     journal
	// createdDirectories holds the outcome of making each directory.
	createdDirectories lazy.Map[string, error]
}

func (u *treeUpdate) writeTree() error {
	if err := u.prepareDirectory(); err != nil {
		return u.journal.closeManifest(err)
	}
	sums := make([]checksum, len(u.Files))
	backups := make([]string, len(u.Files))
	err := parallel.EachWith(len(u.Files), func(p *printer.Printer, i int) (err error) {
		defer u.fileDone()
		*p = printer.Printer{Buf: p.Buf[:0]}
		u.Files[i].Print(p)
		if sums[i] = computeChecksum(p.Buf); u.isCheckOnly || u.plannedFiles[i].hasChecksum(sums[i]) {
			return nil
		}
		if err := u.journal.openManifest(); err != nil {
			return err
		}
		backups[i], err = u.writeFile(u.plannedFiles[i], p.Buf, sums[i])
		return err
	})
	if err := u.journal.closeManifest(err); err != nil {
		return err
	}
	if err := u.recordFile(sums, backups); err != nil {
		return err
	}
	return u.writeScaffolds()
}

func (e fileState) hasChecksum(sum checksum) bool { return e.fileType == regularFile && e.sum == sum }

// prepareDirectory runs the caller's hook and removes the stale files.
func (u *treeUpdate) prepareDirectory() error {
	if u.BeforeWrite != nil && !u.isCheckOnly {
		if err := u.journal.openManifest(); err != nil {
			return err
		}
		if err := u.BeforeWrite(); err != nil {
			return err
		}
	}
	for _, stale := range u.staleFiles {
		if stale.fileType != regularFile {
			continue
		}
		u.result.Removed = append(u.result.Removed, u.getFullPath(stale.path))
		if u.isCheckOnly {
			continue
		}
		if err := u.removeStaleFiles(stale); err != nil {
			return err
		}
	}
	return nil
}

// removeStaleFiles deletes a file, or renames it if it was edited, so that it leaves the package either way.
func (u *treeUpdate) removeStaleFiles(stale fileState) error {
	if err := u.journal.openManifest(); err != nil {
		return err
	}
	name := u.getFullPath(stale.path)
	if !u.isRemovable(stale) {
		backup := findUnusedName(name + ".orig")
		u.addWarning(name, "this file was edited by hand and is no longer generated; the edited copy is now "+backup, "delete the copy if the edit is not needed")
		return renameFile(name, backup)
	}
	if err := removeFile(name); err != nil {
		return err
	}
	// Removing a directory fails while anything is left in it, which ends the loop.
	for dir := path.Dir(stale.path); dir != "." && os.Remove(u.getFullPath(dir)) == nil; dir = path.Dir(dir) {
		u.directories[dir] = missingFile
	}
	return nil
}

// writeFile writes content to a path. It first renames an edited file, and returns the backup's path.
func (u *treeUpdate) writeFile(file fileState, content []byte, sum checksum) (backup string, err error) {
	if err := u.makeDirectory(path.Dir(file.path)); err != nil {
		return "", err
	}
	name := u.getFullPath(file.path)
	if file.isEdited && !u.isMigrated(file.path) {
		backup = findUnusedName(name + ".orig")
		if err := renameFile(name, backup); err != nil {
			return "", err
		}
	}
	put := func() error { return replaceFile(name, content) }
	switch {
	case file.fileType == missingFile:
		put = func() error { return createFile(name, content) }
	case u.IsAtomic:
		// The draft is in the journal too, so the run after a crash removes it as stale.
		temporaryPath := path.Join(path.Dir(file.path), fmt.Sprintf(".schemagen-%x", computeChecksum([]byte(file.path))))
		if err := u.journal.recordWrite(temporaryPath, sum, func() error { return replaceFile(u.getFullPath(temporaryPath), content) }); err != nil {
			return backup, err
		}
		put = func() error { return renameFile(u.getFullPath(temporaryPath), name) }
	}
	return backup, u.journal.recordWrite(file.path, sum, put)
}

func (u *treeUpdate) makeDirectory(dir string) error {
	if dir == "." || u.directories[dir] == directory {
		return nil
	}
	return u.createdDirectories.Get(dir, func() error {
		if err := u.makeDirectory(path.Dir(dir)); err != nil {
			return err
		}
		if err := os.Mkdir(u.getFullPath(dir), 0o777); !errors.Is(err, fs.ErrExist) {
			return err
		}
		return nil
	})
}

// recordFile reports the outcome for each file and writes the finished manifest.
func (u *treeUpdate) recordFile(sums []checksum, backups []string) error {
	finished := make(manifest, len(sums))
	start := len(u.result.Written)
	for i, file := range u.plannedFiles {
		finished[file.path] = sums[i]
		if file.hasChecksum(sums[i]) {
			u.result.Unchanged++
			if recorded, isListed := u.recordedFiles[file.path]; isListed && file.isEdited && u.KeepsEdits {
				finished[file.path] = recorded
			}
			continue
		}
		u.result.Written = append(u.result.Written, u.getFullPath(file.path))
		if backups[i] != "" && u.adoptedPaths[file.path] {
			u.addWarning(u.getFullPath(file.path), "this file may hold hand-written content; the previous copy is now "+backups[i], "move what is still needed to the schema, then delete the copy")
		} else if backups[i] != "" {
			u.addWarning(u.getFullPath(file.path), "this file was edited by hand; the edited copy is now "+backups[i], "make the change in the schema, then delete the copy")
		}
	}
	if u.isCheckOnly && u.hasJournal {
		u.result.Written = append(u.result.Written, u.getFullPath(ManifestName))
	}
	slices.Sort(u.result.Written[start:])
	if u.isCheckOnly || u.journal.file == nil && !u.hasJournal && len(u.adoptedPaths) == 0 && maps.Equal(finished, u.recordedFiles) {
		return nil
	}
	return finished.writeManifest(u.Dir)
}

func (u *treeUpdate) addWarning(file, message, fix string) {
	u.result.Warnings = append(u.result.Warnings, model.Warningf(model.Position{File: file}, "%s", message).WithFix("%s", fix))
}

func findUnusedName(base string) string {
	for name, n := base, 2; ; name, n = base+strconv.Itoa(n), n+1 {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
