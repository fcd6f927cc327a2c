// Package source opens an input that the user names: a file, a directory, standard input, or REF:PATH in git.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Source is an open input.
type Source struct {
	// Name is the input as the user wrote it.
	Name string
	// IsDirectory reports whether the input is Directory itself, or the file in Data.
	IsDirectory bool
	// Data is a file's content as it was saved.
	Data []byte
	// Directory is the input, or the directory that holds it. No link in it leads outside.
	// It is nil for standard input, and for a file whose directory cannot be opened.
	Directory fs.FS
	// Prefix, followed by a path in Directory, names a file for the user.
	Prefix string
	// Tag is the git tag that the input was read from, or "".
	Tag string

	root *os.Root
}

// Open opens an input. A name that exists on disk is never taken for REF:PATH.
func Open(name string, stdin io.Reader) (*Source, error) {
	s, err := openSource(name, stdin)
	if err != nil {
		return nil, err
	}
	if err := text.ValidateUTF16(s.Data); err != nil {
		s.Close()
		return nil, model.Errorf(model.Position{File: s.Name}, "%v", err).WithFix("export the file again, or save it as UTF-8")
	}
	return s, nil
}

// ReadFile reads an input that must be a file. The error for a directory starts with expectation.
func ReadFile(name string, stdin io.Reader, expectation, fix string) (*Source, error) {
	s, err := Open(name, stdin)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if s.IsDirectory {
		return nil, model.Errorf(model.Position{File: name}, "%s, and this is a directory", expectation).WithFix("%s", fix)
	}
	return s, nil
}

func openSource(name string, stdin io.Reader) (*Source, error) {
	if name == "-" {
		if stdin == nil {
			return nil, model.Errorf(model.Position{}, "a directory is needed, and it cannot come from standard input").WithFix("give its path in place of -")
		}
		s := &Source{Name: "standard input"}
		return s, s.readContent(stdin, 0)
	}
	info, err := os.Stat(name)
	if ref, path, found := strings.Cut(name, ":"); err != nil && found && ref != "" && filepath.VolumeName(name) == "" {
		return openGit(name, ref, path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, model.Errorf(model.Position{File: name}, "there is no such file or directory").WithFix("check the path")
	} else if err != nil {
		return nil, err
	}

	s := &Source{Name: name, IsDirectory: info.IsDir()}
	dir := name
	if !s.IsDirectory {
		dir = filepath.Dir(name)
		if err := s.readFile(info.Size()); err != nil {
			return nil, err
		}
	}
	if dir = filepath.Clean(dir); dir != "." {
		s.Prefix = dir + string(filepath.Separator)
	}
	if s.root, err = os.OpenRoot(dir); err == nil {
		s.Directory = s.root.FS()
	} else if s.IsDirectory {
		return nil, err
	}
	return s, nil
}

// Close releases the directory.
func (s *Source) Close() {
	if s.root != nil {
		_ = s.root.Close() // Nothing was written, so nothing can be lost.
	}
}

func (s *Source) readFile(size int64) error {
	file, err := os.Open(s.Name)
	if err != nil {
		return err
	}
	return errors.Join(s.readContent(file, size), file.Close())
}

// readContent takes the expected size so that a large file is read into one allocation.
func (s *Source) readContent(r io.Reader, size int64) error {
	if size > model.MaxInputBytes {
		return NewTooLargeError(s.Name)
	}
	s.Data = make([]byte, size)
	n, err := io.ReadFull(r, s.Data)
	// What has no size is gathered in pieces, so that an endless stream costs no more memory than its limit.
	chunks := [][]byte{s.Data[:n]}
	for total, step := 0, 1<<12; err == nil; step = min(2*step, 1<<22) {
		if total > model.MaxStreamBytes {
			return model.Errorf(model.Position{File: s.Name}, "the input is larger than the limit of %d MiB for a pipe", model.MaxStreamBytes>>20).
				WithFix("save it to a file, and name that")
		}
		chunk := make([]byte, step)
		if n, err = io.ReadFull(r, chunk); n > 0 {
			chunks, total = append(chunks, chunk[:n]), total+n
		}
	}
	if s.Data = chunks[0]; len(chunks) > 1 {
		s.Data = slices.Concat(chunks...)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// NewTooLargeError is the rejection of an input past [model.MaxInputBytes].
func NewTooLargeError(name string) model.Diagnostic {
	return model.Errorf(model.Position{File: name}, "the input is larger than the limit of %d MiB", model.MaxInputBytes>>20).
		WithFix("check that this is the right input; dump one provider at a time")
}
