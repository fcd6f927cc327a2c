// Package release finds a provider's binary: a file, a directory or zip as Terraform installs it, or a registry reference.
package release

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// Release is one provider binary.
type Release struct {
	// Path is the binary, or the zip that contains it.
	Path string
	// Address is HOST/NAMESPACE/NAME. Version is empty when the path does not give one.
	Address, Version string

	// zipEntry is the binary's name inside the zip, or "".
	zipEntry string
}

const (
	versionPattern = `\d+\.\d+\.\d+(?:[-+][0-9a-z.+-]*?)?`
	addressPattern = `(?:\w[\w.:-]*/)?\w[\w-]*/\w[\w-]*`
	platformName   = runtime.GOOS + "_" + runtime.GOARCH
	// maxSearchDepth reaches .terraform/providers/HOST/NAMESPACE/NAME/VERSION/OS_ARCH from the project.
	maxSearchDepth = 7
)

var (
	executableMagic = lazy.Regexp(`\A(?:7f454c46|4d5a|c[ef]faedfe|cafebabe)`) // ELF, PE and Mach-O, in hexadecimal
	binaryName      = lazy.Regexp(`(?i)^terraform-provider-([a-z0-9][a-z0-9-]*)(?:_v?(` + versionPattern + `))?(?:_x\d+)?(?:\.exe)?$`)
	zipName         = lazy.Regexp(`(?i)^terraform-provider-[a-z0-9-]+_v?(` + versionPattern + `)_[a-z]+_[a-z0-9]+\.zip$`)
	platformSuffix  = lazy.Regexp(`(?:^|[/_])((?:linux|darwin|windows|freebsd|openbsd|solaris)_[a-z0-9]+)(?:\.zip|/[^/]+)$`)
	// installedPath is HOST/NAMESPACE/NAME, then VERSION/OS_ARCH unless the mirror is packed, then a file.
	installedPath      = lazy.Regexp(`(?:^|/)(\w[\w-]*(?:\.[\w-]+)+/\w[\w-]*/(\w[\w-]*))/(?:(\d+\.\d+\.\d+[^/]*)/[a-z]+_[a-z0-9]+/)?[^/]+$`)
	fullAddressPattern = lazy.Regexp(`^` + addressPattern + `$`)
	referencePattern   = lazy.Regexp(`^(` + addressPattern + `)@v?([^/]*)$`)
)

// IsRelease reports whether name is a provider, and not a schema or a package. A name that exists on disk is never a reference.
func IsRelease(name string) bool {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return referencePattern().MatchString(name)
	case info.IsDir():
		return len(findBinaries(name, maxSearchDepth)) > 0
	case !info.Mode().IsRegular():
		return false
	}
	magic := readMagic(name)
	isScript := strings.HasPrefix(magic, "2321") && binaryName().MatchString(filepath.Base(name))
	return isScript || executableMagic().MatchString(magic) || strings.HasPrefix(magic, "504b") && findZipEntry(name) != ""
}

// readMagic returns the first bytes of a file in hexadecimal, or "".
func readMagic(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	magic := make([]byte, 4)
	_, err = io.ReadFull(file, magic)
	if errors.Join(err, file.Close()) != nil {
		return ""
	}
	return fmt.Sprintf("%x", magic)
}

func findZipEntry(path string) string {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return ""
	}
	defer func() { _ = archive.Close() }()
	for _, entry := range archive.File {
		if binaryName().MatchString(entry.Name) {
			return entry.Name
		}
	}
	return ""
}

// findBinaries lists the provider binaries and zips under directory. The search ends at a directory
// that has files which Terraform does not install, so a schema or an SDK costs one listing.
func findBinaries(directory string, depth int) (paths []string) {
	entries, _ := os.ReadDir(directory) // The reader of schemas reports an unreadable directory.
	var subdirectories []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(directory, entry.Name())
		isDirectory := entry.IsDir()
		if entry.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(path)
			isDirectory = err == nil && info.IsDir()
		}
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case name[0] == '.':
		case isDirectory:
			subdirectories = append(subdirectories, path)
		case extension == ".hcl":
			return nil
		case binaryName().MatchString(name) || zipName().MatchString(name):
			paths = append(paths, path)
		case !slices.Contains([]string{".lock", ".json", ".tfstate"}, extension):
			depth = 0
		}
	}
	if depth > 0 {
		for _, subdirectory := range subdirectories {
			paths = append(paths, findBinaries(subdirectory, depth-1)...)
		}
	}
	return paths
}

// Locate resolves a name for which [IsRelease] is true. The provider argument is a name or an address that selects one of
// several binaries, or gives the address of one; it may be empty. A reference is installed under scratchDirectory.
func Locate(ctx context.Context, name, provider, scratchDirectory string) (*Release, model.Diagnostics, error) {
	if strings.Contains(provider, "/") && !fullAddressPattern().MatchString(provider) {
		return nil, nil, model.Errorf(model.Position{}, "invalid provider address %q", provider).WithFix("write it as NAMESPACE/NAME or HOST/NAMESPACE/NAME")
	}
	path := name
	info, err := os.Stat(name)
	switch {
	case err != nil:
		if path, err = installProvider(ctx, name, scratchDirectory); err == nil {
			path, err = selectBinary(path, name, "")
		}
	case info.IsDir():
		path, err = selectBinary(name, name, provider)
	}
	if err != nil {
		return nil, nil, err
	}
	return identifyRelease(path, provider)
}

func selectBinary(directory, sourceName, provider string) (string, error) {
	all := findBinaries(directory, maxSearchDepth)
	paths := slices.DeleteFunc(slices.Clone(all), func(path string) bool {
		match := platformSuffix().FindStringSubmatch(filepath.ToSlash(path))
		return match != nil && match[1] != platformName
	})
	pos := model.Position{File: sourceName}
	if len(paths) == 0 {
		return "", model.Errorf(pos, "the directory has no provider binary for %s", platformName).WithFix("install the provider on this machine, or give its dump")
	}
	if len(paths) > 1 && provider != "" {
		paths = slices.DeleteFunc(paths, func(path string) bool {
			r, _, err := identifyRelease(path, "")
			return err != nil || !strings.HasSuffix("/"+r.Address, "/"+strings.ToLower(provider))
		})
	}
	if len(paths) != 1 {
		return "", model.Errorf(pos, "%d provider binaries in the directory match; expected 1", len(paths)).
			WithFix("pass --provider, or give one of: %s", strings.Join(all, ", "))
	}
	return paths[0], nil
}

// identifyRelease reads a binary's address and version from its path. An address in provider overrides it.
func identifyRelease(path, provider string) (*Release, model.Diagnostics, error) {
	pos := model.Position{File: path}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, nil, err
	}
	r := &Release{Path: absolute}
	if strings.HasPrefix(readMagic(path), "504b") {
		r.zipEntry = findZipEntry(path)
	}
	named := binaryName().FindStringSubmatch(cmp.Or(r.zipEntry, filepath.Base(path)))
	if named == nil {
		return nil, nil, model.Errorf(pos, "this file is not named like a Terraform provider, so it is not run").
			WithFix("give a program named terraform-provider-NAME or terraform-provider-NAME_vVERSION")
	}
	r.Version = named[2]
	if packed := zipName().FindStringSubmatch(filepath.Base(path)); packed != nil {
		r.Version = packed[1]
	}
	if installed := installedPath().FindStringSubmatch(filepath.ToSlash(absolute)); installed != nil && (installed[3] != "" || r.zipEntry != "" && installed[2] == named[1]) {
		r.Address, r.Version = installed[1], cmp.Or(installed[3], r.Version)
	}
	var warnings model.Diagnostics
	switch {
	case strings.Contains(provider, "/"):
		r.Address = provider
	case r.Address == "":
		r.Address = "hashicorp/" + named[1]
		warnings = append(warnings, model.Warningf(pos, "the binary does not state its namespace, so its source is %s, as Terraform assumes", r.Address).
			WithFix("pass --provider NAMESPACE/%s, or correct source in the package block", named[1]))
	}
	if strings.Count(r.Address, "/") == 1 {
		r.Address = "registry.terraform.io/" + r.Address
	}
	r.Address = strings.ToLower(r.Address)
	if provider != "" && !strings.Contains(provider, "/") && !strings.HasSuffix(r.Address, "/"+strings.ToLower(provider)) {
		return nil, nil, model.Errorf(pos, "this is the provider %s, not %q", r.Address, provider).WithFix("correct --provider, or leave it out")
	}
	return r, warnings, nil
}
