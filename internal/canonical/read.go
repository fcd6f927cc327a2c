// Package canonical reads, writes and formats canonical schemas in HCL. docs/schema.md describes the format.
package canonical

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

// FormatVersion is the version of the format that is written, and the newest that is read.
const FormatVersion = 1

// schema is what the decoders of all files share.
type schema struct {
	pkg       *model.Package
	directory *schemaDirectory
	interner  model.Interner
	// isUnreadable is set when other errors would only be follow-on errors.
	isUnreadable bool

	shapes map[string]*declaration
	owners map[string]*declaration
	types  map[string]*model.Type
	// bodyDeclarations are the owners, types and configuration, which can be read in parallel.
	bodyDeclarations []*declaration
	overrides        []*declaration
	// removedOwners holds, by path, the owners that only an override names.
	removedOwners map[string]*model.Owner
	// declarations holds where each name was first declared.
	declarations map[[2]string]*declaration

	copiedFields atomic.Int64
	// suggestions holds, by position, the deferred searches for a similar name.
	suggestions sync.Map
}

// declaration is one top-level block.
type declaration struct {
	file *parsedFile
	node *syntax.Node

	owner     *model.Owner
	typ       *model.Type
	shape     *model.Shape
	isReading bool
	// facts holds the groups of a shape, which each user of the shape inherits.
	facts model.Facts
}

// Read loads a directory of HCL files, or one file. The package is nil after an error.
func Read(src *source.Source) (*model.Package, model.Diagnostics) {
	f := &schemaDirectory{Source: src}
	if !src.IsDirectory {
		if err := f.rejectInterruptedImport(); err != nil {
			return nil, model.AsDiagnostics(err)
		}
		pkg, diagnostics := f.decodeFiles([]*parsedFile{parseFile(&syntax.File{Name: src.Name, Text: string(src.Data)}, "")})
		// Generating from just this would remove the whole SDK.
		if pkg != nil && len(pkg.OfKind(model.Resource)) == 0 && f.hasSiblingResources() {
			return nil, model.Diagnostics{model.Errorf(model.Position{File: src.Name}, "this file is only part of a schema").WithFix("name its directory")}
		}
		return pkg, diagnostics
	}
	paths, err := f.listSchemaPaths()
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	return f.readFiles(paths)
}

func (f *schemaDirectory) readFiles(paths []string) (*model.Package, model.Diagnostics) {
	files, err := f.parseFiles(paths)
	if err != nil {
		return nil, model.AsDiagnostics(err)
	}
	return f.decodeFiles(files)
}

func (f *schemaDirectory) decodeFiles(files []*parsedFile) (*model.Package, model.Diagnostics) {
	pkg, diagnostics := f.decodePartialPackage(files)
	if diagnostics.Err() != nil {
		return nil, diagnostics
	}
	return pkg, diagnostics
}

// decodePartialPackage returns as much of the package as could be read.
func (f *schemaDirectory) decodePartialPackage(files []*parsedFile) (*model.Package, model.Diagnostics) {
	s := &schema{
		pkg: &model.Package{}, directory: f,
		shapes: map[string]*declaration{}, owners: map[string]*declaration{}, types: map[string]*model.Type{}, declarations: map[[2]string]*declaration{},
	}
	diagnostics := s.decodeDeclarations(files)
	diagnostics.Sort()
	s.addSuggestions(diagnostics)
	if s.pkg.Host == model.PulumiHost && s.owners["provider"] == nil {
		s.pkg.Owners = append(s.pkg.Owners, &model.Owner{Kind: model.Provider, Body: &model.Shape{}, Pulumi: &model.PulumiOwner{}, Pos: s.pkg.Pos})
	}
	slices.SortFunc(s.pkg.Owners, model.CompareOwners)
	slices.SortFunc(s.pkg.Types, func(a, b *model.Type) int { return strings.Compare(a.Token, b.Token) })
	return s.pkg, slices.Compact(diagnostics)
}

func (s *schema) decodeDeclarations(files []*parsedFile) model.Diagnostics {
	d := &decoder{schema: s}
	if d.findPackage(files); s.isUnreadable {
		return d.diagnostics
	}
	var shapes []*declaration
	for _, d.file = range files {
		for i := range d.file.items {
			if declared := d.declareBlock(&d.file.items[i]); declared != nil && declared.node.Name == "shape" {
				shapes = append(shapes, declared)
			}
		}
	}
	s.pkg.Documents.Sort()
	s.pkg.ShapeNames = make(map[*model.Shape]string, len(shapes))
	for _, declared := range shapes {
		s.pkg.ShapeNames[d.resolveNamedShape(declared.node)] = declared.node.Text
	}
	found := make([]model.Diagnostics, len(s.bodyDeclarations))
	_ = parallel.EachWith(len(s.bodyDeclarations), func(d *decoder, i int) error {
		d.schema, d.file, d.diagnostics = s, s.bodyDeclarations[i].file, nil
		d.decodeBody(s.bodyDeclarations[i])
		found[i] = d.diagnostics
		return nil
	})
	d.readOverrides()
	return append(d.diagnostics, slices.Concat(found...)...)
}

// findPackage reads the package block first, because its format and host decide what the rest means.
func (d *decoder) findPackage(files []*parsedFile) {
	var syntaxErrors model.Diagnostics
	for _, d.file = range files {
		syntaxErrors = append(syntaxErrors, d.file.diagnostics...)
		for i := range d.file.items {
			switch n := &d.file.items[i]; {
			case n.Name != "package" || !n.IsBlock() || d.isUnreadable:
			case d.pkg.Pos.File == "":
				if d.decodePackageBlock(n); d.isUnreadable {
					return
				}
			default:
				d.reportError(n, "name the directory of one schema; the first is at "+d.pkg.Pos.String(), "this is a second package block")
				d.isUnreadable = true
			}
		}
	}
	d.diagnostics = append(d.diagnostics, syntaxErrors...)
	if d.pkg.Pos.File != "" {
		return
	}
	if d.isUnreadable = true; syntaxErrors == nil {
		d.diagnostics = append(d.diagnostics, model.Errorf(model.Position{File: d.directory.Name}, "there is no package block, so this is not a whole canonical schema").
			WithFix(`name the schema's directory, or add: package "NAME" { format = %d }`, FormatVersion))
	}
}

// findOwnerKind returns the kind of owner that a top-level block type declares.
func findOwnerKind(host model.Host, blockType string) (model.OwnerKind, bool) {
	for _, info := range model.OwnerKinds(host) {
		if info.Keyword == blockType {
			return info.Kind, true
		}
	}
	return 0, false
}

func listTopLevelBlocks(host model.Host) []string {
	blockTypes := []string{"package", "shape", "override", "document"}
	for _, info := range model.OwnerKinds(host) {
		blockTypes = append(blockTypes, info.Keyword)
	}
	if host == model.PulumiHost {
		blockTypes = append(blockTypes, "config", "type", "enum")
	}
	return blockTypes
}

// declareBlock notes a top-level block, so that any file can refer to it. It returns nil for one that is not to be read.
func (d *decoder) declareBlock(n *syntax.Node) *declaration {
	declared := &declaration{file: d.file, node: n}
	kind, isOwner := findOwnerKind(d.pkg.Host, n.Name)
	switch known := listTopLevelBlocks(d.pkg.Host); {
	case !n.IsBlock():
		d.reportError(n, "move it into the block that it describes", "%q is outside any block", n.Name)
	case !slices.Contains(known, n.Name):
		d.reportError(n, suggestName(n.Name, known), "a schema whose host is %s has no %q blocks", hostNames[d.pkg.Host], n.Name)
	case n.Name == "override":
		d.overrides = append(d.overrides, declared)
	case n.Name == "package" || !d.registerDeclaration(declared):
	case n.Name == "document":
		d.readBlock(n, (*blockReader).readDocument)
	case n.Name == "shape":
		d.shapes[d.decodeLabel(n)] = declared
		return declared
	default:
		if isOwner {
			d.declareOwner(declared, kind)
		} else if n.Name != "config" {
			declared.typ = d.declareType(n)
			d.types[n.Text], d.pkg.Types = declared.typ, append(d.pkg.Types, declared.typ)
		}
		d.bodyDeclarations = append(d.bodyDeclarations, declared)
	}
	return nil
}

// registerDeclaration reports whether a declaration is the first of its name.
func (d *decoder) registerDeclaration(declared *declaration) bool {
	key := [2]string{declared.node.Name, declared.node.Text}
	switch key[0] {
	case "enum":
		key[0] = "type"
	case "provider", "config":
		d.rejectLabel(declared.node)
		key[1] = ""
	}
	if first := d.declarations[key]; first != nil {
		d.reportDuplicate(declared.node, first.file.Position(first.node.Offset))
		return false
	}
	d.declarations[key] = declared
	return true
}

func (d *decoder) declareOwner(declared *declaration, kind model.OwnerKind) {
	owner := &model.Owner{Kind: kind, Pos: d.getPosition(declared.node)}
	name := d.decodeLabel
	if d.pkg.Host == model.PulumiHost {
		owner.Pulumi, name = &model.PulumiOwner{}, d.decodeToken
	}
	if kind != model.Provider {
		owner.Name = name(declared.node)
	}
	declared.owner, d.owners[owner.Path()], d.pkg.Owners = owner, declared, append(d.pkg.Owners, owner)
}

func (d *decoder) decodeBody(declared *declaration) {
	b := d.openBlock(declared.node)
	switch {
	case declared.owner != nil:
		b.readOwner(declared.owner)
	case declared.typ != nil:
		b.readNamedTypeBody(declared.typ)
	default:
		d.pkg.Pulumi.Config = b.requireSingleView(b.readFields())
	}
	b.reportUnreadItems()
}
