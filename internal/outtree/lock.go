package outtree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/schemagen/schemagen/model"
)

// Lock makes a second run into one of the directories wait for the first. It locks
// their parents, since the directories may not exist, in sorted order to avoid a deadlock.
func Lock(directories ...string) (unlock func(), err error) {
	parents := make([]string, len(directories))
	for i, directory := range directories {
		if parents[i], err = createParent(directory); err != nil {
			return nil, model.Errorf(model.Position{}, "%v", err).WithFix("choose a writable output directory")
		}
	}
	slices.Sort(parents)
	var locks []*flock.Flock
	unlock = func() {
		for _, lock := range locks {
			_ = lock.Close()
		}
	}
	for _, parent := range slices.Compact(parents) {
		lock := newDirectoryLock(parent)
		if err := lock.Lock(); err != nil {
			unlock()
			return nil, fmt.Errorf("locking %s: %w", parent, err)
		}
		locks = append(locks, lock)
	}
	return unlock, nil
}

// createParent returns the real path of a directory's parent.
func createParent(directory string) (string, error) {
	absolute, err := filepath.Abs(directory)
	if err != nil {
		return "", err
	}
	parent := filepath.Dir(absolute)
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(parent)
}

// ResolveLink returns the target of a directory that the user named and that is a link, and any other path unchanged.
func ResolveLink(directory string) (string, error) {
	if _, err := os.Readlink(filepath.Clean(directory)); err != nil {
		return directory, nil //nolint:nilerr // It is not a link.
	}
	return filepath.EvalSymlinks(directory)
}
