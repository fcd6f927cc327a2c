package main

import (
	"context"
	"fmt"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// fileLoader finds the packages that a schema refers to among schema files, by name.
type fileLoader struct {
	files          []string
	loadedPackages map[string]*schema.Package
}

func (l *fileLoader) LoadPackage(name string, _ *semver.Version) (*schema.Package, error) {
	for ; l.loadedPackages[name] == nil && len(l.files) > 0; l.files = l.files[1:] {
		spec, err := decodeSchema(l.files[0])
		if err != nil {
			return nil, err
		}
		if l.loadedPackages[spec.Name], err = bindSchema(spec); err != nil {
			return nil, err
		}
	}
	if l.loadedPackages[name] == nil {
		return nil, fmt.Errorf("no DEPENDENCY argument holds the package %s", name)
	}
	return l.loadedPackages[name], nil
}

func (l *fileLoader) LoadPackageV2(_ context.Context, descriptor *schema.PackageDescriptor) (*schema.Package, error) {
	return l.LoadPackage(descriptor.Name, descriptor.Version)
}
