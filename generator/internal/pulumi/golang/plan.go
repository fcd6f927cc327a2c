// Package golang prints a Pulumi SDK as a Go module.
package golang

import (
	"path"
	"slices"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/printer"
)

type plannedFile = target.File

// generationContext is what the files of one SDK share.
type generationContext struct {
	pkg       *pulumi.Package
	names     *Go
	docWriter *doccomment.Writer
	docs      *gosyntax.DocCache
	overlays  []target.Overlay
}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.Pulumi()
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckSDKSupport(); err != nil {
		return nil, err
	}
	names, err := target.BindPulumiNames(job, BindGo)
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckPins(goLanguage.Target, names.listPinnedNames); err != nil {
		return nil, err
	}
	overlays, warnings, err := job.PulumiOverlays("go")
	if err != nil {
		return nil, err
	}
	g := &generationContext{pkg: pkg, names: names, docWriter: doccomment.New(job, Target()), docs: new(gosyntax.DocCache), overlays: overlays}
	files := slices.Concat(g.planModuleFiles(), g.planAPI())
	if names.SideBySide != nil {
		generic := *g
		generic.names = names.SideBySide
		files = append(files, generic.planAPI()...)
	}
	// The first package is the root, and a package's files need no export.
	files, err = target.AddOverlayFiles(files, names.Packages[0].Dir, overlays)
	return &target.Plan{Files: files, Notes: slices.Concat(pkg.Notes, names.Notes, warnings)}, err
}

// planAPI plans the packages that programs import.
func (g *generationContext) planAPI() []plannedFile {
	root, isSelected := g.names.Packages[0], g.newSelectionFilter()
	files := []plannedFile{{Path: path.Join(root.Dir, "doc.go"), Print: func(p *printer.Printer) {
		summary := "Package " + root.Name + " is the Pulumi SDK of the " + g.pkg.Name + " provider."
		g.buildGoPackage(root).PrintDoc(p, summary+"\n\n"+g.docWriter.FormatText(nil, g.pkg.Model.Description))
	}}}
	for _, p := range g.names.Packages {
		files = append(files, g.planPackageFiles(p, isSelected)...)
	}
	return files
}

func (g *generationContext) buildGoPackage(p *GoPackage) gosyntax.Package {
	return gosyntax.Package{Notice: target.GeneratedNotice, Name: p.Name, Imports: g.names.Imports}
}

// newSelectionFilter distinguishes the declarations that the job generates from the rest of the package.
func (g *generationContext) newSelectionFilter() func(*GoDecl) bool {
	if g.pkg == g.pkg.Whole {
		return func(*GoDecl) bool { return true }
	}
	isSelected := map[*pulumi.Symbol]bool{&g.pkg.Provider.Symbol: true}
	for _, r := range g.pkg.Resources {
		isSelected[&r.Symbol] = true
	}
	for _, f := range g.pkg.Functions {
		isSelected[&f.Symbol] = true
	}
	for _, o := range g.pkg.Objects {
		isSelected[&o.Symbol] = true
	}
	for _, e := range g.pkg.Enums {
		isSelected[&e.Symbol] = true
	}
	return func(decl *GoDecl) bool { return isSelected[decl.Symbol] }
}

// hasOverlay reports whether a hand-written file is in the package. It may declare methods, which an alias cannot have.
func (g *generationContext) hasOverlay(p *GoPackage) bool {
	return slices.ContainsFunc(g.overlays, func(overlay target.Overlay) bool {
		return path.Join(g.names.Packages[0].Dir, path.Dir(overlay.Path)) == path.Clean(p.Dir) && path.Ext(overlay.Path) == ".go"
	})
}

func (g *generationContext) planPackageFiles(p *GoPackage, isSelected func(*GoDecl) bool) []plannedFile {
	sharded := g.newShardedPackage(p, g.hasOverlay(p))
	var files []plannedFile
	if p == g.names.Config {
		files = append(files, g.planSourceFile(p, sharded.header, path.Join(p.Dir, "config.go"), nil, (*filePrinter).printConfig))
	}
	stems := casing.Set{IgnoreCase: true}
	stems.Reserve("config", "doc", "internal_dependencies")
	for _, group := range groupDecls(p.Decls) {
		stem := stems.ReserveUnique(gosyntax.ToFileStem(group.fileStem))
		decls, owner := filterDecls(group.decls, isSelected), group.owner
		if len(decls) == 0 {
			continue
		}
		if p.isSharded {
			// The file names a shard, which depends on the rest of the package.
			owner = nil
		}
		files = append(files, g.planSourceFile(p, sharded.header, path.Join(p.Dir, stem+".go"), owner, func(f *filePrinter) {
			for _, decl := range decls {
				if source := sharded.importNames[decl]; source != "" {
					f.printAliases(decl, source)
				} else {
					f.printDeclaration(decl)
				}
			}
		}))
	}
	return interleaveFiles(sharded.planShardFiles(isSelected), append(files, sharded.planOwnerPackages(isSelected)...))
}

// interleaveFiles spreads large files evenly among small ones. A file system creates the entries
// of one directory in turn, so workers that had only small files would wait for each other.
func interleaveFiles(large, small []plannedFile) []plannedFile {
	if len(large) == 0 {
		return small
	}
	files := make([]plannedFile, 0, len(large)+len(small))
	for i, file := range large {
		files = append(append(files, file), small[i*len(small)/len(large):(i+1)*len(small)/len(large)]...)
	}
	return files
}

func (f *filePrinter) printDeclaration(decl *GoDecl) {
	f.releaseMembers()
	switch {
	case decl.Resource != nil:
		f.printResource(decl)
	case decl.Function != nil:
		f.printFunction(decl)
	case decl.Object != nil && f.names.IsGeneric:
		f.printGenericObject(decl)
	case decl.Object != nil:
		f.printObject(decl)
	default:
		f.printEnum(decl)
	}
}
