package canonical

import (
	"maps"
	"path"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// The files that are the user's. An import edits them and never replaces them.
const (
	PackageFile   = "package.hcl"
	overridesFile = "overrides.hcl"
)

const importedNotice = "# Imported by schemagen. To change this, write an override block in " + overridesFile + ".\n\n"

// Files holds the content of each file of a schema, by its path with forward slashes.
type Files map[string]string

// Write returns a package as a directory of formatted HCL and Markdown. [Read] gives the same package back.
func Write(pkg *model.Package) Files {
	files := writeOwners(pkg)
	maps.Copy(files, writePackage(pkg))
	maps.Copy(files, writeOverrides(listOverridableOwners(pkg), "overrides"))
	return files
}

// listOverridableOwners returns every owner that an override block can name.
func listOverridableOwners(pkg *model.Package) []*model.Owner {
	return slices.Concat(pkg.Owners, pkg.RemovedOwners)
}

// document is one HCL file, with the Markdown files that it refers to.
type document struct {
	*fileLayout
	// pathStem is the file's path without its extension.
	pathStem        string
	files           Files
	attachmentNames casing.Set
	// probedFields is the probed_fields argument of the enclosing top-level block.
	probedFields model.FactSet
}

// attachFile adds a file beside the document, and returns its name.
func (d *document) attachFile(part, extension, content string) string {
	if d.files == nil {
		return ""
	}
	name := d.pathStem + "." + d.attachmentNames.ReserveUnique(part) + extension
	d.files[name] = content
	return path.Base(name)
}

func writePackage(pkg *model.Package) Files {
	d := &document{pathStem: "package", files: Files{}}
	d.files[PackageFile] = syntax.Print(d.buildLabelledBlock("package", pkg.Name, func(b *blockBuilder) {
		b.bindCount("format", new(FormatVersion))
		if pkg.ProviderName != pkg.Name {
			b.bindText("provider_name", &pkg.ProviderName)
		}
		if bindPackageArguments(b, pkg); pkg.Pulumi == nil {
			return
		}
		if bindPulumiPackageArguments(b, pkg.Pulumi); pkg.Pulumi.Parameterization != nil {
			b.addNode(b.buildBlock("parameterization", func(b *blockBuilder) { bindParameterizationArguments(b, pkg.Pulumi.Parameterization) }))
		}
	}))
	return d.files
}

// writeOverrides returns no file when there is no override. The stem names any Markdown files.
func writeOverrides(owners []*model.Owner, stem string) Files {
	d := &document{pathStem: stem, files: Files{}}
	var blocks []syntax.Node
	for _, owner := range owners {
		block := d.buildLabelledBlock("override", owner.Path(), func(b *blockBuilder) {
			for _, at := range slices.Sorted(maps.Keys(owner.Annotations)) {
				if at == "" {
					bindOverrideArguments(b, owner.Annotations[at])
				} else if field := b.buildLabelledBlock("field", at, func(b *blockBuilder) { bindOverrideArguments(b, owner.Annotations[at]) }); field.Items != nil {
					b.addNode(field)
				}
			}
		})
		if block.Items != nil {
			blocks = append(blocks, block)
		}
	}
	if blocks != nil {
		d.files[overridesFile] = syntax.Print(blocks...)
	}
	return d.files
}

// writeOwners returns the files that each import replaces.
func writeOwners(pkg *model.Package) Files {
	l := computeLayout(pkg)
	files := writeDocuments(pkg.Documents)
	for _, some := range parallel.Map(l.fileGroups, l.writeFileGroup) {
		maps.Copy(files, some)
	}
	if pkg.Pulumi != nil && pkg.Pulumi.Config != nil {
		d := &document{fileLayout: l, pathStem: "config", files: files}
		d.addFile(d.buildBlock("config", func(b *blockBuilder) { b.writeFields(pkg.Pulumi.Config) }))
	}
	return files
}

func (d *document) addFile(blocks ...syntax.Node) {
	if blocks != nil {
		d.files[d.pathStem+".hcl"] = importedNotice + syntax.Print(blocks...)
	}
}

func (l *fileLayout) writeFileGroup(h *packageFile) Files {
	d := &document{fileLayout: l, pathStem: h.path, files: Files{}}
	if owner := h.owner; owner != nil && owner.Kind == model.Provider {
		d.addFile(d.buildBlock("provider", func(b *blockBuilder) { b.writeOwner(owner) }))
	} else if owner != nil {
		d.addFile(d.buildLabelledBlock(owner.Kind.Info().Keyword, owner.Name, func(b *blockBuilder) { b.writeOwner(owner) }))
	}
	d = &document{fileLayout: l, pathStem: h.partsPath, files: d.files}
	parts := xslices.Map(h.types, d.buildNamedTypeBlock)
	for _, shape := range h.shapes {
		parts = append(parts, d.buildLabelledBlock("shape", l.shapes[shape].name, func(b *blockBuilder) { b.writeTopLevelFields(shape) }))
	}
	d.addFile(parts...)
	return d.files
}
