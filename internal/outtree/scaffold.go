package outtree

import (
	"os"
	"path"
	"slices"
)

// separateScaffolds moves the files that the user owns out of s.Files, so that nothing else manages them.
func (s *directoryState) separateScaffolds() {
	if !slices.ContainsFunc(s.Files, func(file File) bool { return file.IsScaffold }) {
		return
	}
	s.scaffolds = slices.DeleteFunc(slices.Clone(s.Files), func(file File) bool { return !file.IsScaffold })
	s.Files = slices.DeleteFunc(slices.Clone(s.Files), func(file File) bool { return file.IsScaffold })
}

// writeScaffolds creates each scaffold that is missing. It is written atomically, since no later run would repair a part of one.
func (u *treeUpdate) writeScaffolds() error {
	for _, file := range u.scaffolds {
		name := u.getFullPath(file.Path)
		found, err := getFileType(os.Lstat(name))
		if err != nil {
			return err
		}
		if found != missingFile {
			continue
		}
		u.result.Written = append(u.result.Written, name)
		if u.isCheckOnly {
			continue
		}
		if err := u.makeDirectory(path.Dir(file.Path)); err != nil {
			return err
		}
		if err := WriteAtomically(name, string(file.Bytes())); err != nil {
			return err
		}
	}
	return nil
}
