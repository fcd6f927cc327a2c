package outtree

import (
	"os"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// IdentityName is the file that holds a [Tree.Identity].
const IdentityName = ".schemagen-package"

// resolveOwnership decides which existing files belong to this tree, before their content is compared.
func (s *directoryState) resolveOwnership(adopt bool) error {
	if s.Identity == "" {
		return nil
	}
	isManaged := len(s.recordedFiles) > 0
	if adopt {
		if err := s.adoptFiles(); err != nil {
			return err
		}
	} else if previous, differs := s.findOtherIdentity(); differs {
		return model.Errorf(model.Position{File: s.Dir}, "this directory holds %s, and generating %s would remove its files", previous, s.Identity).
			WithFix("choose another output directory; if the package was renamed, run once with --adopt")
	}
	s.Files = slices.DeleteFunc(slices.Clone(s.Files), func(file File) bool { return (adopt || isManaged) && s.isOverriddenByUser(file) })
	s.Files = append(s.Files, NewFixedFile(IdentityName, s.Identity+"\n"))
	return nil
}

// isOverriddenByUser reports whether the user has a file of their own at the path of an optional one.
func (s *directoryState) isOverriddenByUser(file File) bool {
	if _, isRecorded := s.recordedFiles[file.Path]; isRecorded || s.Optional == nil || !s.Optional(file.Path) {
		return false
	}
	_, err := os.Lstat(s.getFullPath(file.Path))
	return err == nil
}

// findOtherIdentity describes what the directory holds, if that is not this tree.
func (s *directoryState) findOtherIdentity() (description string, differs bool) {
	const unnamed = "another package"
	sum, isRecorded := s.recordedFiles[IdentityName]
	if !isRecorded {
		return unnamed, !s.hasJournal && s.sharesNoOwner()
	}
	if sum == unfinishedChecksum || sum == computeChecksum([]byte(s.Identity+"\n")) {
		return "", false
	}
	if found, _ := getFileType(os.Lstat(s.getFullPath(IdentityName))); found == regularFile {
		if content, err := os.ReadFile(s.getFullPath(IdentityName)); err == nil {
			return strings.TrimSpace(string(content)), true
		}
	}
	return unnamed, true
}

// sharesNoOwner recognises another package in a directory that has no identity file:
// the manifest lists no file of any planned resource, and does list files that would be removed.
func (s *directoryState) sharesNoOwner() bool {
	ownerFileCount, sharedCount := 0, 0
	for _, file := range s.Files {
		_, isRecorded := s.recordedFiles[file.Path]
		if isRecorded {
			sharedCount++
		}
		if file.Owner == "" || file.Owner == "provider" {
			continue
		}
		if isRecorded {
			return false
		}
		ownerFileCount++
	}
	if ownerFileCount == 0 {
		// The target does not specify which files describe a resource.
		return 2*sharedCount < min(len(s.recordedFiles), len(s.Files))
	}
	return sharedCount < len(s.recordedFiles)
}
