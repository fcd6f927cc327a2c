package schemagen

import (
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/projectfile"
	"github.com/schemagen/schemagen/internal/sdklayout"
)

// Config is the content of a repository's .schemagen.hcl: the arguments of [Load] and [Generate].
type Config struct {
	Schema   string
	Source   SourceOptions
	Generate GenerateOptions
}

// ValidateTargets returns an error if a target is unknown, or has no valid directory.
func (c *Config) ValidateTargets() error {
	layout, err := sdklayout.Parse(c.Generate.Targets)
	if err != nil {
		return err
	}
	return generator.ValidateIDs(layout.IDs)
}

// LoadConfig reads the .schemagen.hcl in directory, against which it resolves relative paths.
// The error matches [io/fs.ErrNotExist] when there is none.
func LoadConfig(directory string) (*Config, error) {
	settings, err := projectfile.Read(directory)
	if err != nil {
		return nil, err
	}
	return &Config{
		Schema: settings.Schema, Source: settings.SourceOptions(),
		Generate: GenerateOptions{Out: settings.Out, Targets: settings.Targets, Only: settings.Only, Runtime: settings.Runtime, Readme: settings.Readme, Overlays: settings.Overlays},
	}, nil
}

// InitConfig writes a .schemagen.hcl in directory for the schema at schemaPath, which is relative to it.
// It returns the file's path, or "" when it keeps an existing one.
func InitConfig(directory, schemaPath string) (string, error) {
	return projectfile.Create(directory, schemaPath)
}
