package canonical

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// schemaDirectory reads a schema's files, and holds all of them together to the limit on size.
type schemaDirectory struct {
	*source.Source
	// pendingFiles holds the files that an import is about to write. They substitute for those on disk.
	pendingFiles Files
	bytesRead    atomic.Int64
}

// parsedFile is one HCL file.
type parsedFile struct {
	*syntax.File
	// path is relative to the directory, with forward slashes.
	path        string
	items       []syntax.Node
	diagnostics model.Diagnostics
}

var (
	errOutsideDirectory = errors.New("it is outside the schema's directory")
	errNotRegularFile   = errors.New("it is not a regular file")
)

// listHCLPaths lists the HCL files at any depth. It skips hidden names, such as .git and .terraform.lock.hcl.
func (f *schemaDirectory) listHCLPaths() (paths []string, err error) {
	err = fs.WalkDir(f.Directory, ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return model.Errorf(model.Position{File: f.getDisplayName(name)}, "cannot list this directory: %v", unwrapPathError(err))
		case entry.IsDir() && (hidden || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !hidden && !entry.IsDir() && isHCL(name):
			paths = append(paths, name)
		case !hidden && entry.Type() == fs.ModeSymlink && entry.Name() != "node_modules" && containsHCL(os.DirFS(f.getDisplayName(name))):
			return model.Errorf(model.Position{File: f.getDisplayName(name)}, "this links to a directory with .hcl files, and links are not followed").
				WithFix("copy the files here, or remove the link")
		}
		return nil
	})
	return paths, err
}

// hasSiblingResources reports whether the source is the package file of a directory laid out as init and import do.
func (f *schemaDirectory) hasSiblingResources() bool {
	if f.Directory == nil || filepath.Base(f.Name) != PackageFile {
		return false
	}
	others, _ := fs.Glob(f.Directory, "resources/*.hcl") // The pattern is valid.
	return others != nil
}

func (f *schemaDirectory) rejectInterruptedImport() error {
	if f.Directory == nil || !outtree.IsInterrupted(f.Directory) {
		return nil
	}
	return model.Errorf(model.Position{File: f.Name}, "the last import into this directory did not finish, so the schema is incomplete").
		WithFix("import again: repeat the schemagen import command, which keeps your settings, overrides and docs")
}

// containsHCL reports whether a directory has an HCL file at any depth. It is false for what is not a readable directory.
func containsHCL(root fs.FS) (found bool) {
	_ = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, _ error) error {
		if found = isHCL(name) && !strings.HasPrefix(path.Base(name), "."); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func isHCL(name string) bool { return strings.EqualFold(path.Ext(name), ".hcl") }

// listSchemaPaths lists the HCL files of a directory that must hold some.
func (f *schemaDirectory) listSchemaPaths() ([]string, error) {
	if err := f.rejectInterruptedImport(); err != nil {
		return nil, err
	}
	paths, err := f.listHCLPaths()
	if err != nil || paths != nil {
		return paths, err
	}
	if configuration, _ := fs.Glob(f.Directory, "*.tf"); configuration != nil {
		return nil, model.Errorf(model.Position{File: f.Name}, "this directory holds Terraform configuration, not a provider schema").
			WithFix("run terraform init there, and give the output of: terraform providers schema -json")
	}
	return nil, model.Errorf(model.Position{File: f.Name}, "this directory holds no .hcl file").
		WithFix("name a schema's own file or directory, or start one with schemagen init")
}

func (f *schemaDirectory) parseFiles(paths []string) ([]*parsedFile, error) {
	files := make([]*parsedFile, len(paths))
	return files, parallel.Each(len(paths), func(i int) error {
		content, err := f.readText(paths[i])
		if err != nil {
			return f.reportUnreadableFile(paths[i], err)
		}
		files[i] = parseFile(content, paths[i])
		return nil
	})
}

func parseFile(content *syntax.File, path string) *parsedFile {
	parsed := &parsedFile{File: content, path: path}
	parsed.items, parsed.diagnostics = content.Parse()
	return parsed
}

func (f *schemaDirectory) reportUnreadableFile(path string, err error) error {
	return model.Errorf(model.Position{File: f.getDisplayName(path)}, "cannot read this file: %v", unwrapPathError(err))
}

func (f *schemaDirectory) getDisplayName(path string) string {
	return f.Prefix + filepath.FromSlash(path)
}

func (f *schemaDirectory) readText(path string) (*syntax.File, error) {
	if content, ok := f.pendingFiles[path]; ok {
		return &syntax.File{Name: f.getDisplayName(path), Text: content}, nil
	}
	saved, err := f.readBytes(path)
	return &syntax.File{Name: f.getDisplayName(path), Text: string(text.Decode(saved))}, err
}

func (f *schemaDirectory) readBytes(path string) ([]byte, error) {
	if f.Directory == nil || !fs.ValidPath(path) {
		return nil, errOutsideDirectory
	}
	// Opening a pipe would wait for ever, so look first.
	info, err := fs.Stat(f.Directory, path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegularFile
	case f.bytesRead.Add(info.Size()) > model.MaxInputBytes:
		return nil, errors.New(source.NewTooLargeError(f.Name).Message)
	}
	handle, err := f.Directory.Open(path)
	if err != nil {
		return nil, err
	}
	saved := make([]byte, info.Size())
	_, err = io.ReadFull(handle, saved)
	return saved, errors.Join(err, handle.Close(), text.ValidateUTF16(saved))
}

// unwrapPathError leaves out the operation and the path, which the diagnostic gives better.
func unwrapPathError(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	} else if err == nil {
		return errOutsideDirectory
	}
	return err
}
