// Package scratch creates temporary directories, and removes those that a killed process left behind.
package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	// namePrefix is short, because a provider's home holds its Unix socket.
	namePrefix = "sg"
	// lockName is locked for as long as the directory is in use. The system releases the lock when its process ends.
	lockName = ".schemagen-lock"
	// markerName is created once the lock is held, so a directory that is being set up is never taken for an abandoned one.
	markerName = ".schemagen-temporary"
)

// Directory is a temporary directory that is in use.
type Directory struct {
	Path string
	lock *flock.Flock
}

// Create returns a new directory in parent, after removing the abandoned ones there. The caller must call [Directory.Remove].
func Create(parent string) (*Directory, error) {
	removeAbandonedDirectories(parent)
	path, err := os.MkdirTemp(parent, namePrefix)
	if err != nil {
		return nil, err
	}
	d := &Directory{Path: path, lock: flock.New(filepath.Join(path, lockName))}
	// On a file system without locks, the directory stays unmarked, so no other process removes it.
	if d.lock.Lock() == nil {
		err = os.WriteFile(filepath.Join(path, markerName), nil, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, d.lock.Close(), os.RemoveAll(path))
	}
	return d, nil
}

// Remove deletes the directory. It reports no error, because a leftover temporary directory must not fail a run.
func (d *Directory) Remove() {
	_ = d.lock.Close()
	_ = os.RemoveAll(d.Path)
}

func removeAbandonedDirectories(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		path := filepath.Join(parent, entry.Name())
		lockPath := filepath.Join(path, lockName)
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), namePrefix) || !isRegularFile(filepath.Join(path, markerName)) || !isRegularFile(lockPath) {
			continue
		}
		d := &Directory{Path: path, lock: flock.New(lockPath, flock.SetFlag(os.O_RDONLY))}
		if isAbandoned, _ := d.lock.TryLock(); isAbandoned {
			d.Remove()
		}
	}
}

func isRegularFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}
