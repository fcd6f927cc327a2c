// Package projectfile reads and writes .schemagen.hcl, which holds a repository's schema path, targets and flags.
package projectfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// Name is the file's name.
const Name = ".schemagen.hcl"

const maxBytes = 1 << 16

// Settings are the file's arguments. Each but Schema is named for a flag.
type Settings struct {
	Schema   string   `hcl:"schema"`
	Out      string   `hcl:"out,optional"`
	Targets  []string `hcl:"targets,optional"`
	Only     []string `hcl:"only,optional"`
	Runtime  string   `hcl:"runtime,optional"`
	Readme   string   `hcl:"readme,optional"`
	Overlays string   `hcl:"overlays,optional"`

	Provider       string   `hcl:"provider,optional"`
	ProviderConfig string   `hcl:"provider_config,optional"`
	NoProbe        bool     `hcl:"no_probe,optional"`
	Docs           string   `hcl:"docs,optional"`
	Overrides      string   `hcl:"overrides,optional"`
	Dependencies   []string `hcl:"dependencies,optional"`
	PackageName    string   `hcl:"package_name,optional"`
	PackageVersion string   `hcl:"package_version,optional"`
	Modules        []string `hcl:"modules,optional"`
	GoModule       string   `hcl:"go_module,optional"`
	NPMName        string   `hcl:"npm_name,optional"`
	PythonName     string   `hcl:"python_name,optional"`
	License        string   `hcl:"license,optional"`
	Repository     string   `hcl:"repository,optional"`
	PluginVersion  string   `hcl:"plugin_version,optional"`
}

// SourceOptions returns the settings that describe the schema.
func (s *Settings) SourceOptions() load.Options {
	return load.Options{
		Provider: s.Provider, Docs: s.Docs, Overrides: s.Overrides, Dependencies: s.Dependencies,
		Name: s.PackageName, Version: s.PackageVersion, Modules: s.Modules,
		Probe: probe.Options{Skip: s.NoProbe, ProviderConfig: s.ProviderConfig},
		Publishing: model.Publishing{
			GoModule: s.GoModule, NPMName: s.NPMName, PythonName: s.PythonName,
			License: s.License, Repository: s.Repository, PluginVersion: s.PluginVersion,
		},
	}
}

// Read loads the file in directory, and joins directory to each relative path in it.
// The error is [fs.ErrNotExist] when there is no file.
func Read(directory string) (*Settings, error) {
	body, err := parseFile(directory)
	if err != nil {
		return nil, err
	}
	var settings Settings
	if diagnostics := gohcl.DecodeBody(body, nil, &settings); diagnostics.HasErrors() {
		return nil, convertDiagnostics(diagnostics, filepath.Join(directory, Name))
	}
	settings.Out = cmp.Or(settings.Out, "sdk")
	if filepath.Clean(directory) != "." {
		settings.resolvePaths(directory)
	}
	return &settings, nil
}

func parseFile(directory string) (*hclsyntax.Body, error) {
	name := filepath.Join(directory, Name)
	if _, err := os.Lstat(name); err != nil {
		return nil, err
	}
	src, err := source.Open(name, nil)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	if src.IsDirectory || len(src.Data) > maxBytes {
		return nil, model.Errorf(model.Position{File: name}, "expected a file of at most %d KiB", maxBytes>>10).WithFix("keep only settings in it")
	}
	file, diagnostics := hclsyntax.ParseConfig(text.Decode(src.Data), name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, convertDiagnostics(diagnostics, name)
	}
	return file.Body.(*hclsyntax.Body), nil
}

func convertDiagnostics(diagnostics hcl.Diagnostics, name string) (converted model.Diagnostics) {
	for _, diagnostic := range diagnostics {
		position := model.Position{File: name}
		if diagnostic.Subject != nil {
			position.Line, position.Column = diagnostic.Subject.Start.Line, diagnostic.Subject.Start.Column
		}
		converted = append(converted, model.Errorf(position, "%s", diagnostic.Summary).WithFix("%s", diagnostic.Detail))
	}
	converted.Sort()
	return converted
}

func (s *Settings) resolvePaths(directory string) {
	resolve := func(path string) string {
		if path == "" || filepath.IsAbs(path) {
			return path
		}
		joined := filepath.Join(directory, path)
		// REF:PATH and NAMESPACE/NAME@VERSION are not paths.
		if _, err := os.Lstat(joined); err != nil && strings.ContainsAny(path, ":@") {
			return path
		}
		return joined
	}
	for _, path := range []*string{&s.Schema, &s.Out, &s.Readme, &s.Overlays, &s.Docs, &s.Overrides, &s.ProviderConfig} {
		*path = resolve(*path)
	}
	for i, path := range s.Dependencies {
		s.Dependencies[i] = resolve(path)
	}
	for i, target := range s.Targets {
		if id, path, hasDirectory := strings.Cut(target, "="); hasDirectory {
			s.Targets[i] = id + "=" + resolve(path)
		}
	}
}

// Create writes the file in directory for the schema at schemaPath, relative to it. It returns "" and changes nothing if one exists.
func Create(directory, schemaPath string) (string, error) {
	name := filepath.Join(directory, Name)
	quotedPath := hclwrite.TokensForValue(cty.StringVal(filepath.ToSlash(schemaPath))).Bytes()
	err := outtree.CreateFile(name, strings.Replace(templates.Text("starter/project.hcl"), `"SCHEMA"`, string(quotedPath), 1))
	if errors.Is(err, fs.ErrExist) {
		return "", nil
	}
	return name, err
}
