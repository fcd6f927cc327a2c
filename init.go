package schemagen

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

var providerName = lazy.Regexp(`^[a-z][a-z0-9]*$`)

// Init starts a canonical schema for a provider of that name, or of the directory's when it is empty.
// It overwrites nothing, and rejects a directory that has a schema.
func Init(dir, name string) (*Result, error) {
	if name == "" {
		if name = filepath.Base(dir); !providerName().MatchString(name) || strings.HasPrefix(name, "schema") {
			name = "example"
		}
	}
	if !providerName().MatchString(name) {
		return nil, model.Errorf(model.Position{}, "invalid provider name %q: must match ^[a-z][a-z0-9]*$", name).WithFix("use lower-case letters and digits, such as cloud")
	}
	files := [][2]string{
		{canonical.PackageFile, "starter/package.hcl"},
		{filepath.Join("resources", name+"_server.hcl"), "starter/server.hcl"},
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	taken := []string{files[1][0]}
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); filepath.Ext(name) == ".hcl" && name[0] != '.' {
			taken = append(taken, entry.Name())
		}
	}
	for _, path := range taken {
		if _, err := os.Lstat(filepath.Join(dir, path)); err == nil {
			return nil, model.Errorf(model.Position{File: filepath.Join(dir, path)}, "this directory already holds HCL").WithFix("start the schema in another directory")
		}
	}
	result := &Result{}
	for _, file := range files {
		path := filepath.Join(dir, file[0])
		if err := outtree.CreateFile(path, strings.ReplaceAll(templates.Text(file[1]), "NAME", name)); err != nil {
			return nil, err
		}
		result.Written = append(result.Written, path)
	}
	return result, nil
}
