// Package load turns any source into the model. Each kind of source has a sub-package.
package load

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/internal/load/terraform"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// Options describe a source. Each one that is set overrides the source's value.
type Options struct {
	// Provider picks one provider from a dump of several, by name or address.
	Provider string
	// Docs is a directory of the provider's Markdown documentation.
	Docs string
	// Overrides is a file of override blocks.
	Overrides string
	// Dependencies are the schemas of the packages that a Pulumi schema refers to.
	Dependencies []string
	Name         string
	Version      string
	Modules      []string
	Publishing   model.Publishing
	// Probe applies to a source that is a provider.
	Probe probe.Options
	// Stdin is what the source "-" reads. It defaults to standard input.
	Stdin io.Reader

	dumpCache   *terraform.Cache
	pulumiCache *pulumi.Cache
}

// ShareCache returns the options of two releases, changed so that loading them decodes once what is byte-identical.
func ShareCache(options [2]Options) [2]Options {
	dumpCache, pulumiCache := &terraform.Cache{}, &pulumi.Cache{}
	for i := range options {
		options[i].dumpCache, options[i].pulumiCache = dumpCache, pulumiCache
	}
	return options
}

// ReadPackage loads a directory or file of canonical HCL, a Terraform dump or a Pulumi schema, known by
// its content. The name may be REF:PATH to read from git, or "-". It may also be a provider,
// which is run: see [probe.IsProvider]. The package is nil after an error.
func ReadPackage(name string, options Options) (*model.Package, model.Diagnostics) {
	return ReadPackageContext(context.Background(), name, options)
}

// ReadPackageContext is [ReadPackage] with a context, whose cancellation stops a running provider.
func ReadPackageContext(ctx context.Context, name string, options Options) (*model.Package, model.Diagnostics) {
	src, pkg, diagnostics := readNamedSource(ctx, name, options)
	defer src.Close()
	if diagnostics.Err() != nil {
		return nil, diagnostics
	}
	diagnostics = append(diagnostics, applyOptions(pkg, src, options)...)
	diagnostics = append(diagnostics, validatePackage(pkg)...)
	if options.Docs != "" && diagnostics.Err() == nil {
		diagnostics = append(diagnostics, addDocs(pkg, options.Docs)...)
	}
	diagnostics = append(diagnostics, addDependencies(pkg, options.Dependencies)...)
	if options.Overrides != "" {
		diagnostics = append(diagnostics, addOverrides(pkg, options.Overrides)...)
	}
	if diagnostics.Err() == nil {
		diagnostics = append(diagnostics, redactCredentials(pkg)...)
	}
	if diagnostics.Err() != nil {
		return nil, diagnostics
	}
	docs.ReconcileFacts(pkg)
	return pkg, diagnostics
}

func readSource(src *source.Source, options Options) (*model.Package, model.Diagnostics) {
	if src.IsDirectory {
		return canonical.Read(src)
	}
	src.Data = text.Decode(src.Data)
	doc := jsonscan.Document{File: src.Name, Data: src.Data}
	switch kind, err := detectFormat(doc); {
	case err != nil:
		return nil, model.AsDiagnostics(err)
	case kind == terraformDump:
		return terraform.ReadWithCache(doc, options.Provider, options.dumpCache)
	case kind == pulumiJSON:
		return pulumi.ReadJSONWithCache(doc, options.pulumiCache)
	case kind == pulumiYAML:
		return pulumi.ReadYAML(doc.File, doc.Data)
	}
	return canonical.Read(src)
}

// applyOptions applies the options, and looks for a version where neither they nor the schema give one.
func applyOptions(pkg *model.Package, src *source.Source, options Options) model.Diagnostics {
	pkg.Name = cmp.Or(options.Name, pkg.Name)
	if options.Modules != nil {
		pkg.Modules = slices.Compact(slices.Sorted(slices.Values(options.Modules)))
	}
	given, own := options.Publishing, &pkg.Publishing
	own.GoModule = cmp.Or(given.GoModule, own.GoModule)
	own.NPMName = cmp.Or(given.NPMName, own.NPMName)
	own.PythonName = cmp.Or(given.PythonName, own.PythonName)
	own.License = cmp.Or(given.License, own.License)
	own.Repository = cmp.Or(given.Repository, own.Repository)
	own.PluginVersion = trimVersionPrefix(cmp.Or(given.PluginVersion, own.PluginVersion))

	return model.AsDiagnostics(resolveVersion(pkg, src, options.Version))
}

func addDocs(pkg *model.Package, name string) model.Diagnostics {
	src, err := source.Open(name, nil)
	if err != nil {
		return model.AsDiagnostics(err)
	}
	defer src.Close()
	return docs.Apply(pkg, src)
}

func addOverrides(pkg *model.Package, name string) model.Diagnostics {
	if name == "-" {
		return model.Diagnostics{model.Errorf(model.Position{}, "--overrides cannot read standard input").WithFix("name a file")}
	}
	src, err := source.Open(name, nil)
	if err != nil {
		return model.AsDiagnostics(err)
	}
	defer src.Close()
	return canonical.ApplyOverrides(pkg, src)
}
