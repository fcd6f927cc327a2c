package release

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// maxBinaryBytes limits a binary that is extracted from a zip. The largest providers are near 1 GiB.
const maxBinaryBytes = 4 << 30

// PrepareExecutable returns a path that can be run. It copies a binary that is in a zip, or lacks execute permission, into scratchDirectory.
func (r *Release) PrepareExecutable(scratchDirectory string) (string, error) {
	if r.zipEntry != "" {
		archive, err := zip.OpenReader(r.Path)
		if err != nil {
			return "", err
		}
		defer func() { _ = archive.Close() }()
		return copyExecutable(archive, r.zipEntry, scratchDirectory)
	}
	info, err := os.Stat(r.Path)
	if err != nil || info.Mode()&0o111 != 0 || runtime.GOOS == "windows" {
		return r.Path, err
	}
	return copyExecutable(os.DirFS(filepath.Dir(r.Path)), filepath.Base(r.Path), scratchDirectory)
}

func copyExecutable(files fs.FS, name, directory string) (string, error) {
	original, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = original.Close() }()
	// archive/zip fails when an entry is longer than it declares.
	if info, err := original.Stat(); err == nil && info.Size() > maxBinaryBytes {
		return "", fmt.Errorf("%s has %d bytes; the limit is %d", name, info.Size(), int64(maxBinaryBytes))
	}
	path := filepath.Join(directory, name)
	duplicate, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(duplicate, original)
	return path, errors.Join(err, duplicate.Close())
}
