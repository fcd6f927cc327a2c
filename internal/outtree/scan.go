package outtree

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// directoryState is what a tree's directory holds before anything in it changes.
type directoryState struct {
	Tree
	recordedFiles manifest
	hasJournal    bool
	scaffolds     []File
	// directories holds the file type at each directory path of a planned or recorded file.
	directories map[string]fileType
	// plannedFiles is parallel to Files.
	plannedFiles []fileState
	// staleFiles are the recorded files that are no longer planned.
	staleFiles []fileState
	// staleByFoldedPath indexes stale by lower-case path.
	staleByFoldedPath map[string][]fileState
	// adoptedPaths holds the paths that this run added to recorded.
	adoptedPaths map[string]bool
}

// fileType is the kind of directory entry at a path.
type fileType uint8

const (
	missingFile fileType = iota
	directory
	regularFile
	linkOrDevice
)

// fileState is the state of one path.
type fileState struct {
	path string
	fileType
	sum checksum
	// isEdited marks a file that was edited after it was generated.
	isEdited bool
}

func computeChecksum(content []byte) checksum { return checksum(xxhash.Sum64(content)) }

// scanDirectory inspects a tree, and fails if updating it would overwrite a file that schemagen did not write.
func scanDirectory(tree Tree, adopt bool) (*directoryState, error) {
	s := &directoryState{Tree: tree, directories: map[string]fileType{}}
	var err error
	if s.recordedFiles, s.hasJournal, err = readManifest(s.Dir); err != nil {
		return nil, err
	}
	s.separateScaffolds()
	if err := s.resolveOwnership(adopt); err != nil {
		return nil, err
	}
	all := make([]fileState, len(s.Files))
	unplanned := maps.Clone(s.recordedFiles)
	for i, file := range s.Files {
		all[i].path = file.Path
		delete(unplanned, file.Path)
	}
	delete(unplanned, temporaryManifestName)
	for _, stale := range slices.Sorted(maps.Keys(unplanned)) {
		all = append(all, fileState{path: stale})
	}
	for _, file := range all {
		if err := s.statDirectory(path.Dir(file.path)); err != nil {
			return nil, err
		}
	}
	if err := parallel.EachWith(len(all), func(buf *bytes.Buffer, i int) error { return s.scanFile(&all[i], buf) }); err != nil {
		return nil, err
	}
	s.plannedFiles, s.staleFiles = all[:len(s.Files)], all[len(s.Files):]
	s.staleByFoldedPath = map[string][]fileState{}
	for _, stale := range s.staleFiles {
		folded := strings.ToLower(stale.path)
		s.staleByFoldedPath[folded] = append(s.staleByFoldedPath[folded], stale)
	}
	return s, s.findConflicts().Err()
}

// checkPaths holds every target to paths that are safe and distinct on any file system.
func (t Tree) checkPaths() error {
	seen := make(map[string]string, len(t.Files))
	for _, file := range t.Files {
		folded := strings.ToLower(file.Path)
		if other, taken := seen[folded]; taken {
			return fmt.Errorf("%q and %q would be one file in %s", other, file.Path, t.Dir)
		}
		if !isTreePath(file.Path) || slices.ContainsFunc(strings.Split(file.Path, "/"), isTooLong) {
			return fmt.Errorf("%q is not a safe name for a file in %s", file.Path, t.Dir)
		}
		seen[folded] = file.Path
	}
	return nil
}

// isTooLong reports whether a name is past what common file systems hold.
func isTooLong(name string) bool { return len(name) > 255 }

func (s *directoryState) getFullPath(path string) string {
	return filepath.Join(s.Dir, filepath.FromSlash(path))
}

// getFileType describes what a stat call found.
func getFileType(info fs.FileInfo, err error) (fileType, error) {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return missingFile, nil
	case err != nil:
		return missingFile, err
	case info.IsDir():
		return directory, nil
	case info.Mode().IsRegular():
		return regularFile, nil
	}
	return linkOrDevice, nil
}

// statDirectory goes down from the root and never through a link, so nothing outside the tree is touched.
func (s *directoryState) statDirectory(dir string) (err error) {
	if _, seen := s.directories[dir]; seen {
		return nil
	}
	if dir == "." {
		s.directories[dir], err = getFileType(os.Lstat(s.Dir))
		return err
	}
	if err := s.statDirectory(path.Dir(dir)); err != nil {
		return err
	}
	s.directories[dir] = missingFile
	if s.directories[path.Dir(dir)] == directory {
		s.directories[dir], err = getFileType(os.Lstat(s.getFullPath(dir)))
	}
	return err
}

func (s *directoryState) scanFile(file *fileState, buf *bytes.Buffer) (err error) {
	if s.directories[path.Dir(file.path)] != directory {
		return nil
	}
	name := s.getFullPath(file.path)
	if file.fileType, err = getFileType(os.Lstat(name)); file.fileType != regularFile {
		return err
	}
	if err := readIntoBuffer(buf, name); err != nil {
		return err
	}
	file.sum = computeChecksum(buf.Bytes())
	if recorded := s.recordedFiles[file.path]; recorded != unfinishedChecksum && recorded != file.sum {
		// A checkout that turned LF into CRLF is not an edit.
		if file.isEdited = computeChecksum(text.Decode(buf.Bytes())) != recorded; !file.isEdited {
			file.sum = recorded
		}
	}
	return nil
}

func readIntoBuffer(buf *bytes.Buffer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	buf.Reset()
	_, err = buf.ReadFrom(file)
	return errors.Join(err, file.Close())
}

// findConflicts lists the existing entries at the paths of planned files.
func (s *directoryState) findConflicts() model.Diagnostics {
	var found model.Diagnostics
	reported := map[string]bool{}
	report := func(path, diagnostic string) {
		if !reported[path] {
			reported[path] = true
			found = append(found, model.Errorf(model.Position{File: s.getFullPath(path)}, "%s", diagnostic).
				WithFix("move it, or choose another output directory"))
		}
	}
	for i, file := range s.plannedFiles {
		for dir := file.path; dir != "."; {
			if dir = path.Dir(dir); s.directories[dir] > directory && !s.willRemove(dir) {
				report(dir, "a directory is needed here, and this is a file or a link")
			}
		}
		_, isRecorded := s.recordedFiles[file.path]
		switch {
		case file.fileType == missingFile, file.fileType == regularFile && isRecorded:
		case file.fileType != regularFile:
			report(file.path, "a file is needed here, and this is a directory or a link")
		case s.willRemove(file.path):
			s.plannedFiles[i].fileType = missingFile
		case file.sum != computeChecksum(s.Files[i].Bytes()) && !s.isMigrated(file.path):
			report(file.path, "schemagen did not write this file, and will not overwrite it")
			if s.Identity != "" && s.adoptedPaths == nil {
				found[len(found)-1].Fix = "if another generator wrote it, pass --adopt; otherwise move it, or choose another output directory"
			}
		}
	}
	return found
}

// willRemove reports whether the file at a path is stale. Where letter case is ignored, it may be recorded in another.
func (s *directoryState) willRemove(path string) bool {
	return slices.ContainsFunc(s.staleByFoldedPath[strings.ToLower(path)], func(stale fileState) bool {
		if stale.fileType != regularFile {
			return false
		}
		a, errA := os.Lstat(s.getFullPath(stale.path))
		b, errB := os.Lstat(s.getFullPath(path))
		return errA == nil && errB == nil && os.SameFile(a, b)
	})
}

func (s *directoryState) isRemovable(stale fileState) bool {
	return stale.fileType == regularFile && (!stale.isEdited || s.isMigrated(stale.path))
}

func (s *directoryState) isMigrated(path string) bool {
	return s.IsMigrated != nil && s.IsMigrated(path)
}
