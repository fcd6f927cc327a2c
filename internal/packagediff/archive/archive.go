// Package archive reads a published package, without unpacking it: a wheel, an npm tarball,
// a Go module zip, any other zip or tar, or a directory.
package archive

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/model"
)

// The limits on one package. The largest real SDKs have some 30,000 files and 500 MB.
const (
	MaxEntries       = 250_000
	MaxFileBytes     = 1 << 30
	MaxExpandedBytes = 2 << 30
)

// File is one file of a package.
type File struct {
	// Path is relative to the package, with forward slashes.
	Path string
	Mode textdiff.Mode
	// Read returns the content. It is safe to call alongside other calls.
	Read func() (string, error)
}

// Package is an open package.
type Package struct {
	// Source is the input as the user named it.
	Source string
	// Name and Version come from the package's metadata, and are empty when it has none.
	Name, Version string
	// PublishedName is the name in the metadata, whatever Name is then set to.
	PublishedName string
	// BuildTag distinguishes the files of one release, as "py3-none-any.whl" does.
	BuildTag string
	// Files are in order of path.
	Files []File

	// keepsDerivedContent keeps the content of derived files, which is most of some packages.
	keepsDerivedContent bool
	entryCount          int
	expandedBytes       int64
	// listManifestEntries caches the result of readManifestEntries.
	listManifestEntries func() map[string]bool
}

// Open lists the files of a source, which must stay open while they are read.
// Unless whole is set, derived content is replaced by its digest.
func Open(src *source.Source, whole bool) (*Package, error) {
	p := &Package{Source: src.Name, keepsDerivedContent: whole}
	p.listManifestEntries = sync.OnceValue(p.readManifestEntries)
	var (
		err      error
		isSchema bool
	)
	if src.IsDirectory {
		_, isSchema = classifyDirectory(src.Directory)
	}
	switch {
	case src.IsDirectory && !isSchema:
		err = p.readDirectory(src.Directory)
	case isZip(src.Data):
		err = p.readZip(src.Data)
	case isTar(src.Data):
		err = p.readTar(src.Data)
	default:
		return nil, p.newError("this is not a package, and the other release is one").
			WithFix("give two schemas, or two packages: wheels, npm tarballs, Go module zips or directories")
	}
	if err == nil {
		err = p.sortFiles()
	}
	if err == nil {
		err = p.readIdentity(src.IsDirectory)
		p.PublishedName = p.Name
	}
	return p, err
}

// IsPackage reports whether an input is a package and not a schema. It leaves pipes unread.
func IsPackage(name string) bool {
	info, err := os.Stat(name)
	if name == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return false
	}
	if err == nil && !info.IsDir() {
		head := readHeader(os.Open(name))
		return isZip(head) || isTar(head)
	}
	src, err := source.Open(name, nil)
	if err != nil {
		return false
	}
	defer src.Close()
	if src.IsDirectory {
		isEmpty, isSchema := classifyDirectory(src.Directory)
		return !isEmpty && !isSchema
	}
	return isZip(src.Data) || isTar(src.Data)
}

func isZip(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

func isTar(data []byte) bool {
	return isGzip(data) || len(data) > 263 && string(data[257:262]) == "ustar" && bytes.IndexByte(data[:257], 0) >= 0
}

// classifyDirectory returns isSchema for a directory that holds canonical HCL, unless that is below a package's
// manifest, and also when it has no code and holds a schema of another kind. Hidden files do not count.
func classifyDirectory(directory fs.FS) (isEmpty, isSchema bool) {
	var hasFiles, hasHCL, hasOtherSchema, hasManifest, hasCode bool
	_ = fs.WalkDir(directory, ".", func(name string, entry fs.DirEntry, err error) error {
		atTop := !strings.Contains(name, "/")
		switch hidden := name != "." && path.Base(name)[0] == '.'; {
		case err != nil || hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		case strings.EqualFold(path.Ext(name), ".hcl"):
			if hasFiles, hasHCL = true, true; atTop {
				hasManifest = false
				return fs.SkipAll
			}
		}
		hasFiles, hasManifest, hasCode = true, hasManifest || selectManifestReader(name) != nil, hasCode || scan.DetectLanguage(name) != ""
		hasOtherSchema = hasOtherSchema || atTop && entry.Type().IsRegular() && isSchemaFile(directory, name)
		return nil
	})
	return !hasFiles, !hasManifest && (hasHCL || hasOtherSchema && !hasCode)
}

func isSchemaFile(directory fs.FS, name string) bool {
	if strings.HasPrefix(name, "schema.") || path.Ext(name) == ".tf" {
		return true
	}
	return path.Ext(name) == ".json" && bytes.Contains(readHeader(directory.Open(name)), []byte(`"provider_schemas"`))
}

// readHeader returns the first bytes of a file, or nil. The later full read reports any error.
func readHeader[File io.ReadCloser](file File, err error) []byte {
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return head
}

// Find returns the file at a path.
func (p *Package) Find(name string) (File, bool) {
	i, found := slices.BinarySearchFunc(p.Files, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
	if !found {
		return File{}, false
	}
	return p.Files[i], true
}

// validateEntry counts an entry against the limits, before its content is read, and returns its clean path.
func (p *Package) validateEntry(name string, size int64) (string, error) {
	const tooLarge = "check that this is the right input, or compare a part of it as a directory"
	p.entryCount++
	p.expandedBytes += size
	clean := path.Clean(name)
	switch {
	case p.entryCount > MaxEntries:
		return "", p.newError("the package has more than the limit of %d entries", MaxEntries).WithFix(tooLarge)
	case size < 0 || size > MaxFileBytes:
		return "", p.newError("%q is larger than the limit of %d MiB for one file", name, MaxFileBytes>>20).WithFix(tooLarge)
	case p.expandedBytes > MaxExpandedBytes:
		return "", p.newError("the package expands past the limit of %d MiB", MaxExpandedBytes>>20).WithFix(tooLarge)
	case path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../"):
		return "", p.newError("the entry %q lies outside the package", name).WithFix("do not install this archive; build it again")
	}
	return clean, nil
}

// sortFiles rejects two different files at one path, since installers disagree on which one takes precedence.
func (p *Package) sortFiles() error {
	slices.SortStableFunc(p.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	for i := 1; i < len(p.Files); i++ {
		if a, b := p.Files[i-1], p.Files[i]; a.Path == b.Path {
			first, firstErr := a.Read()
			second, secondErr := b.Read()
			if firstErr != nil || secondErr != nil || first != second || a.Mode != b.Mode {
				return p.newError("the archive has two different entries for %q", a.Path).WithFix("build it again with each file once")
			}
		}
	}
	p.Files = slices.CompactFunc(p.Files, func(a, b File) bool { return a.Path == b.Path })
	return nil
}

func (p *Package) newError(format string, args ...any) model.Diagnostic {
	return model.Errorf(model.Position{File: p.Source}, format, args...)
}
