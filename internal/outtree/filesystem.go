package outtree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// InjectFault runs before each change to a file, when a test sets it. An error from it fails that change.
var InjectFault func() error

func runMutation(change func() error) error {
	if InjectFault != nil {
		if err := InjectFault(); err != nil {
			return err
		}
	}
	return change()
}

func removeFile(name string) error { return runMutation(func() error { return os.Remove(name) }) }

func renameFile(from, to string) error {
	return runMutation(func() error { return os.Rename(from, to) })
}

func appendTo(file *os.File, content []byte) error {
	return runMutation(func() error {
		_, err := file.Write(content)
		return err
	})
}

// replaceFile unlinks first, so it never writes through a link.
func replaceFile(name string, content []byte) error {
	if err := removeFile(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return createFile(name, content)
}

func createFile(name string, content []byte) error {
	return runMutation(func() error {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|nonBlockingFlag, 0o666)
		if err != nil {
			return err
		}
		return errors.Join(appendTo(file, content), file.Close())
	})
}

// WriteAtomically replaces a file of the user's in one step, so that a crash or a full disk leaves the old one.
// It keeps the file's mode, and a link stays a link.
func WriteAtomically(name, content string) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temporaryPath := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".schemagen-new")
	err := replaceFile(temporaryPath, []byte(content))
	if info, statError := os.Stat(name); err == nil && statError == nil {
		err = os.Chmod(temporaryPath, info.Mode().Perm())
	}
	if err == nil {
		err = renameFile(temporaryPath, name)
	}
	if err != nil {
		_ = removeFile(temporaryPath) // The first failure is the one to report.
	}
	return err
}

// CreateFile writes a new file of the user's, with its parent directories. It fails if the file exists.
func CreateFile(name, content string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return createFile(name, []byte(content))
}
