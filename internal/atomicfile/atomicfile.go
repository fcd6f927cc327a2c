// Package atomicfile replaces a file so that a reader, or a later run, sees either all of the old content or all of the new.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/schemagen/schemagen/internal/outtree"
)

// maxLinkDepth bounds the chain of symbolic links that a name may start.
const maxLinkDepth = 40

// beforeWrite runs before each operation that modifies the file system. Tests inject faults through it.
var beforeWrite = func() error { return nil }

// Replace writes a file through a temporary file in its directory. It follows symbolic links and keeps the permissions.
// A device or a pipe is written directly.
func Replace(name string, write func(io.Writer) error) error {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(write(file), file.Close())
	}
	if name, err = prepareTarget(name); err != nil {
		return err
	}
	if err := beforeWrite(); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+"."+rand.Text()[:8]+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	steps := []func() error{
		func() error {
			if info == nil {
				return nil
			}
			return file.Chmod(info.Mode().Perm())
		},
		func() error { return write(file) },
		file.Close,
		func() error { return os.Rename(temporary, name) },
	}
	for _, step := range steps {
		if err = beforeWrite(); err == nil {
			err = step()
		}
		if err != nil {
			_ = file.Close() // It may be closed already.
			return errors.Join(err, os.Remove(temporary))
		}
	}
	return nil
}

// Update replaces a file with the result of transform, under a lock that makes concurrent updates wait.
// A missing file has no content. An unchanged result is not written.
func Update(name string, transform func(content []byte) ([]byte, error)) (changed bool, err error) {
	if name, err = prepareTarget(name); err != nil {
		return false, err
	}
	unlock, err := outtree.Lock(name)
	if err != nil {
		return false, err
	}
	defer unlock()
	content, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	updated, err := transform(content)
	if err != nil || bytes.Equal(updated, content) {
		return false, err
	}
	return true, Replace(name, func(w io.Writer) error {
		if _, err := w.Write(updated); err != nil {
			return err
		}
		// The old content cannot be generated again, so the new one reaches the disk before the rename.
		return w.(*os.File).Sync()
	})
}

// prepareTarget follows the symbolic links at name, dangling ones included, and creates the target's directory.
func prepareTarget(name string) (string, error) {
	for range maxLinkDepth {
		directory, base := filepath.Split(name)
		directory = cmp.Or(directory, ".")
		if err := os.MkdirAll(directory, 0o777); err != nil {
			return "", err
		}
		directory, err := filepath.EvalSymlinks(directory)
		if err != nil {
			return "", err
		}
		name = filepath.Join(directory, base)
		target, err := os.Readlink(name)
		if err != nil {
			return name, nil //nolint:nilerr // The name is not a link.
		}
		if name = target; !filepath.IsAbs(target) {
			name = directory + string(filepath.Separator) + target
		}
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: errors.New("too many levels of symbolic links")}
}
