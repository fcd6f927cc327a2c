package golang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

// module is what the templates know of an SDK.
type module struct {
	Notice, Module string
	// Package names the package of helpers, and Name the Pulumi package.
	Package, Name string
	// PinnedVersion is empty unless programs must request the provider's Version.
	Version, PinnedVersion string
	DownloadURL            string
	Parameterization       *model.Parameterization
	// GenericRoot is the import path of the generic API, or empty.
	GenericRoot string
	// Requirements are the modules of other packages' SDKs.
	Requirements []gomodule.Version
	// Secrets builds the tables when their file is printed, alongside the others.
	Secrets func() secretTables
}

// planModuleFiles plans all that is not a declaration of the schema.
func (g *generationContext) planModuleFiles() []plannedFile {
	root, helpers := g.names.Packages[0], g.names.Internal()
	data := module{
		Notice: target.GeneratedNotice, Module: g.names.Module, Package: helpers.Name, Name: g.pkg.Name,
		Version: cmp.Or(g.pkg.Version, g.formatMajorVersion()), Parameterization: g.pkg.Parameterization,
		Secrets:      func() secretTables { return buildSecretTables(g.pkg) },
		Requirements: g.names.ListRequirements(),
	}
	own := cmp.Or(g.pkg.Model.Pulumi, &model.PulumiPackage{})
	data.DownloadURL = own.PluginDownloadURL
	if g.names.Settings.RespectSchemaVersion || own.SupportPack || data.Parameterization != nil {
		data.PinnedVersion = g.pkg.Version
	}
	helperFiles := []string{"defaults.go", "functions.go", "outputs.go", "plugin.go", "resources.go", "secrets.go"}
	if g.names.Settings.HasGenerics() {
		data.GenericRoot, helperFiles = cmp.Or(g.names.SideBySide, g.names).Packages[0].ImportPath, append(helperFiles, "generics.go")
	}
	files := []plannedFile{
		templates.File("go.mod", "pulumi-go/go.mod", data),
		templates.Fixed("go.sum", "pulumi-go/go.sum"),
		outtree.NewFixedFile(path.Join(root.Dir, "pulumi-plugin.json"), g.pkg.Plugin(data.PinnedVersion).JSON()),
	}
	if importPaths := g.names.Settings.InternalDependencies; len(importPaths) > 0 {
		files = append(files, plannedFile{Path: path.Join(root.Dir, "internal_dependencies.go"), Print: func(p *printer.Printer) {
			p.Put("// ", target.GeneratedNotice, "\n\npackage ", root.Name, "\n\n// These imports keep the packages that the provider needs in go.mod.\nimport (\n")
			for _, importPath := range slices.Compact(slices.Sorted(slices.Values(importPaths))) {
				p.Line("\t_ ", gosyntax.Quote(importPath))
			}
			p.Line(")")
		}})
	}
	for _, name := range helperFiles {
		files = append(files, templates.File(path.Join(helpers.Dir, name), "pulumi-go/"+name, data))
	}
	return files
}

// formatMajorVersion returns the major version in the module's path, for a schema that has no version.
func (g *generationContext) formatMajorVersion() string {
	if last := path.Base(g.names.Module); gosyntax.IsMajorElement(last) {
		return strings.TrimPrefix(last, "v") + ".0.0"
	}
	return "1.0.0"
}
