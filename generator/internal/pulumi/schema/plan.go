// Package schema prints a package as a Pulumi schema, from which Pulumi's own tools make SDKs for other languages.
package schema

import (
	"cmp"
	"slices"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/pulumi/golang"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// Plan lists the target's one file.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.Pulumi()
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckPluginVersion(); err != nil {
		return nil, err
	}
	spec := buildHeader(pkg)
	if pkg.Model.Host == model.TerraformHost {
		if err := describeBridgedPackage(spec, pkg.Model); err != nil {
			return nil, err
		}
	}
	addDeclaration(spec, pkg)
	file := target.File{Path: "schema.json", Print: func(p *printer.Printer) {
		// The printer takes any bytes, and the model's values are JSON already.
		_ = json.MarshalWrite(p, spec, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
		p.Blank()
	}}
	return &target.Plan{Files: []target.File{file}, Notes: slices.Concat(pkg.Notes, reportDisplacedTypes(pkg))}, nil
}

// reportDisplacedTypes warns of the fields that the plugin's schema, and so this one, gives the type of another.
func reportDisplacedTypes(pkg *pulumi.Package) model.Diagnostics {
	var paths []string
	for _, o := range pkg.Objects {
		if o.IsDisplaced {
			paths = append(paths, o.Owner.Path()+"."+o.Path)
		}
	}
	if paths == nil {
		return nil
	}
	return model.Diagnostics{model.Notef("pulumi-schema follows the plugin, which types %s (%d in all) like another field whose path gives the same name; the SDK targets keep them apart",
		paths[0], len(paths))}
}

func buildHeader(pkg *pulumi.Package) *packageSpec {
	source, facts := pkg.Model, cmp.Or(pkg.Model.Pulumi, &model.PulumiPackage{})
	spec := &packageSpec{
		Name: pkg.Name, DisplayName: facts.DisplayName, Version: pkg.Version, Description: source.Description,
		Keywords: facts.Keywords, Homepage: facts.Homepage, License: source.Publishing.License, Attribution: facts.Attribution,
		Repository: source.Publishing.Repository, LogoURL: facts.LogoURL, PluginDownloadURL: facts.PluginDownloadURL,
		Publisher: facts.Publisher, Namespace: facts.Namespace, Meta: metaSpec{facts.ModuleFormat, facts.SupportPack},
		AllowedPackageNames: facts.AllowedPackageNames, Language: buildLanguage(facts.Language), Dependencies: newDependencySpecs(facts.Dependencies),
	}
	if p := pkg.Parameterization; p != nil {
		spec.Parameterization.BaseProvider.Name, spec.Parameterization.BaseProvider.Version = p.BaseName, p.BaseVersion
		spec.Parameterization.Parameter = p.Parameter
	}
	return spec
}

// describeBridgedPackage adds the settings under which Pulumi's generators treat a package as the plugin's.
func describeBridgedPackage(spec *packageSpec, source *model.Package) error {
	layout, err := golang.ResolveGoPaths(source)
	if err != nil {
		return err
	}
	type settings = map[string]any
	const compatibility, lift, respect = "compatibility", "liftSingleValueMethodReturns", "respectSchemaVersion"
	all := map[string]settings{
		"csharp": {compatibility: "tfbridge20", lift: true, respect: true},
		"go":     {"importBasePath": layout.ImportBase, "rootPackageName": source.Name, lift: true, "generateExtraInputTypes": true, respect: true},
		"nodejs": {compatibility: "tfbridge20", "disableUnionOutputTypes": true, lift: true, respect: true},
		"python": {compatibility: "tfbridge20", respect: true, "pyproject": settings{"enabled": true}},
	}
	if name := source.Publishing.NPMName; name != "" {
		all["nodejs"]["packageName"] = name
	}
	spec.Meta.ModuleFormat, spec.Language = "(.*)(?:/[^/]*)", languageSpec{}
	for name, values := range all {
		spec.Language[name] = encodeJSON(values)
	}
	return nil
}

// encodeJSON is for strings, booleans, and lists and maps of them, which always encode.
func encodeJSON(value any) jsontext.Value {
	text, _ := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return text
}

func addDeclaration(spec *packageSpec, pkg *pulumi.Package) {
	spec.Types, spec.Resources, spec.Functions = map[string]objectSpec{}, map[string]resourceSpec{}, map[string]functionSpec{}
	if len(pkg.Config) > 0 {
		spec.Config.Variables, spec.Config.Required = buildProperties(pkg.Config, nil, true)
	}
	spec.Provider = buildResource(pkg.Provider, spec.Functions)
	for _, r := range slices.Concat(pkg.Resources, pkg.Overlays.Resources) {
		spec.Resources[r.Token] = buildResource(r, spec.Functions)
	}
	for _, f := range slices.Concat(pkg.Functions, pkg.Overlays.Functions) {
		spec.Functions[f.Token] = buildFunction(f, f.Inputs)
	}
	for _, o := range slices.Concat(pkg.Objects, pkg.Overlays.Objects) {
		// Under --only, a displaced type may be the only one of its token.
		if _, taken := spec.Types[o.Token]; !taken || !o.IsDisplaced {
			spec.Types[o.Token] = buildObject(o)
		}
	}
	for _, e := range slices.Concat(pkg.Enums, pkg.Overlays.Enums) {
		spec.Types[e.Token] = buildEnum(e)
	}
}
