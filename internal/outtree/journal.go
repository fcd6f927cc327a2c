package outtree

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
)

// journal adds a line to the manifest before and after each write, and the last line about a path counts.
// After a crash, only the file that each worker wrote last is taken for ours unseen.
type journal struct {
	dir           string
	recordedFiles manifest

	once sync.Once
	file *os.File
	err  error

	mutex sync.Mutex
	// pendingLines holds the lines of finished writes. They go out with the next line, which halves the system calls.
	pendingLines []byte
	flushErr     error
}

// openManifest rewrites the manifest first, since a crash may have left its last line short.
func (j *journal) openManifest() error {
	j.once.Do(func() {
		if j.err = os.MkdirAll(j.dir, 0o777); j.err != nil {
			return
		}
		// This entry marks the whole run as unfinished until the final manifest replaces the journal.
		entries := maps.Clone(j.recordedFiles)
		entries[temporaryManifestName] = unfinishedChecksum
		if j.err = entries.writeManifest(j.dir); j.err == nil {
			j.file, j.err = os.OpenFile(filepath.Join(j.dir, ManifestName), os.O_WRONLY|os.O_APPEND, 0)
		}
	})
	return j.err
}

// recordWrite records a path as unfinished, runs write, and records what the path then holds.
func (j *journal) recordWrite(path string, sum checksum, write func() error) error {
	j.addEntry(path, unfinishedChecksum)
	if err := j.flushLines(); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	j.addEntry(path, sum)
	return nil
}

func (j *journal) addEntry(path string, sum checksum) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.pendingLines = appendEntry(j.pendingLines, path, sum)
}

// flushLines returns no error only if every line that was added before the call is in the file.
func (j *journal) flushLines() error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.flushErr == nil && len(j.pendingLines) > 0 {
		j.flushErr = appendTo(j.file, j.pendingLines)
		j.pendingLines = j.pendingLines[:0]
	}
	return j.flushErr
}

// closeManifest joins its own failure to that of the work.
func (j *journal) closeManifest(work error) error {
	if j.file == nil {
		return work
	}
	work = cmp.Or(work, j.flushLines())
	if err := j.file.Close(); err != nil {
		return errors.Join(work, err)
	}
	return work
}

// IsInterrupted reports whether the last run into a directory did not finish, which leaves old and new files mixed.
func IsInterrupted(directory fs.FS) bool {
	// Opening a pipe would block.
	if info, err := fs.Stat(directory, ManifestName); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, _ := fs.ReadFile(directory, ManifestName) // An unreadable manifest is reported by the next run that writes.
	return bytes.Contains(content, []byte("\n0000000000000000 "))
}
