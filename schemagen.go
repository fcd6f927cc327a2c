// Package schemagen turns a provider's schema into SDKs and docs, and two of them into a changelog.
//
// [Load] reads a schema of any kind. [Generate] writes targets from it, and [Import]
// writes it as canonical HCL. [Diff] compares two releases.
package schemagen

import (
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/model"
)

// SourceOptions describe a schema: its docs, name, version, modules and how it is published.
type SourceOptions = load.Options

// ProbeOptions specify how a provider's binary is probed.
type ProbeOptions = probe.Options

// Load reads a directory or file of canonical HCL, a Terraform dump or a Pulumi schema. The name may
// be REF:PATH to read from git, or "-". It may also be a provider's binary, its installed directory or
// zip, or [HOST/]NAMESPACE/NAME@VERSION, which Load runs and probes. It returns the warnings and notes beside the package.
// An error is a [model.Diagnostics] that holds every error found.
func Load(name string, options SourceOptions) (*model.Package, model.Diagnostics, error) {
	pkg, diagnostics := load.ReadPackage(name, options)
	if err := diagnostics.Err(); err != nil {
		return nil, nil, err
	}
	return pkg, diagnostics, nil
}
