// Package typescript prints a Pulumi SDK for Node.js.
//
// The public API and the file layout are those of Pulumi's own SDKs. Behind them a class or
// function is one call into utilities.ts, with a table that specifies how its arguments go on the wire.
package typescript

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/generator/internal/tscompile"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// sdkPlanner is what every file is printed from.
type sdkPlanner struct {
	*TypeScript
	pkg       *pulumi.Package
	docWriter *doccomment.Writer
	secrets   pulumi.Secrets
	// selectedDecls holds the declarations to print, and is nil when that is all of them.
	selectedDecls map[*TSDecl]bool
	// directories holds the modules that have code of their own or beneath them.
	directories map[*TSModule]bool
	// enumDirectories is like directories, for the tree of enums.
	enumDirectories map[*TSModule]bool

	// overlayExports holds the statements that export hand-written files, by the directory of the index that has them.
	overlayExports map[string][]string
	// overlayDirectories are the modules that have only hand-written files.
	overlayDirectories []string

	bundles []tscompile.Bundle
	plan    target.Plan
}

// compiledLayout keeps the compiled files out of bin/, which release recipes delete, rebuild and publish from.
var compiledLayout = tscompile.Layout{OutputDirectory: "dist/"}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.Pulumi()
	if err != nil {
		return nil, err
	}
	if err := pkg.CheckSDKSupport(); err != nil {
		return nil, err
	}
	s := &sdkPlanner{pkg: pkg, secrets: pkg.FindSecrets(), directories: map[*TSModule]bool{}, enumDirectories: map[*TSModule]bool{}}
	if s.TypeScript, err = target.BindPulumiNames(job, BindTypeScript); err != nil {
		return nil, err
	}
	if err := pkg.CheckPins(tsLanguage.Target, s.listPinnedNames); err != nil {
		return nil, err
	}
	s.docWriter = doccomment.New(job, Target())
	s.plan.Notes = slices.Concat(pkg.Notes, s.Notes)
	s.selectDecls()
	s.findDirectories(s.Root)

	overlays, warnings, err := job.PulumiOverlays("nodejs")
	if err != nil {
		return nil, err
	}
	s.plan.Notes = append(s.plan.Notes, warnings...)

	// The largest files come first, so that the rest are printed alongside them.
	s.planTypes()
	s.Root.Walk(s.planModule)
	s.indexOverlays(overlays)
	s.plan.Files = compiledLayout.PlanGeneratedFiles(s.plan.Files, s.bundles...)
	s.abbreviateModuleFiles(s.plan.Files)
	s.planPackage()
	return &s.plan, s.planOverlays(overlays)
}

func (s *sdkPlanner) listPinnedNames(symbol *pulumi.Symbol) []pulumi.DeclaredName {
	return []pulumi.DeclaredName{{Name: s.Decl(symbol).Name}}
}

func (s *sdkPlanner) selectDecls() {
	if s.pkg == s.pkg.Whole {
		return
	}
	s.selectedDecls = map[*TSDecl]bool{s.Decl(&s.pkg.Provider.Symbol): true}
	selectMembers(s, s.pkg.Resources)
	selectMembers(s, s.pkg.Functions)
	selectMembers(s, s.pkg.Objects)
	selectMembers(s, s.pkg.Enums)
}

func selectMembers[T interface{ Head() *pulumi.Symbol }](s *sdkPlanner, members []T) {
	for _, member := range members {
		s.selectedDecls[s.Decl(member.Head())] = true
	}
}

// listSelectedDecls returns the declarations that the job prints.
func (s *sdkPlanner) listSelectedDecls(decls []*TSDecl) []*TSDecl {
	if s.selectedDecls == nil {
		return decls
	}
	return slices.DeleteFunc(slices.Clone(decls), func(d *TSDecl) bool { return !s.selectedDecls[d] })
}

func (s *sdkPlanner) findDirectories(m *TSModule) {
	members := s.listSelectedDecls(m.Members)
	hasCode, hasEnums := len(members) > 0 || m == s.Config, slices.ContainsFunc(members, isEnum)
	for _, child := range m.Children {
		s.findDirectories(child)
		hasCode, hasEnums = hasCode || s.directories[child], hasEnums || s.enumDirectories[child]
	}
	s.directories[m], s.enumDirectories[m] = hasCode, hasEnums
}

func isEnum(d *TSDecl) bool { return d.Enum != nil }

func (s *sdkPlanner) hasTypes() bool { return len(s.pkg.Objects)+len(s.pkg.Enums) > 0 }

func (s *sdkPlanner) planTypes() {
	if !s.hasTypes() {
		return
	}
	s.planTypeFiles("input", TSInput, TSPlain)
	s.planTypeFiles("output", TSOutput)
	s.addFile("types/index.ts", nil, (*filePrinter).printTypesIndex)
}

func (s *sdkPlanner) planModule(m *TSModule) {
	if s.enumDirectories[m] {
		s.addFile("types/enums/"+m.Dir+"index.ts", nil, func(f *filePrinter) { f.printEnums(m) })
	}
	if m == s.Config {
		s.addFile(m.Dir+"vars.ts", nil, (*filePrinter).printVariables)
	}
	for _, d := range s.listSelectedDecls(m.Members) {
		switch path := m.Dir + d.File + ".ts"; {
		case d.Resource != nil:
			s.addFile(path, d.Resource.Owner, func(f *filePrinter) { f.printResource(d) })
			s.reportHiddenOutputs(d.Resource)
		case d.Function != nil:
			s.addFile(path, d.Function.Owner, func(f *filePrinter) { f.printFunction(d) })
		}
	}
	if s.directories[m] {
		s.addFile(m.Dir+"index.ts", nil, func(f *filePrinter) { f.printIndex(m, acceptAllDecls) })
		s.planBundle(m)
	}
}

// planBundle gathers a module's declarations in its index. Those of the root stay apart: in a package without
// modules, importing one file is the only way to import less than everything.
func (s *sdkPlanner) planBundle(m *TSModule) {
	if m == s.Root {
		return
	}
	members := map[string][]string{}
	for _, d := range s.listSelectedDecls(m.Members) {
		if !needsOwnDeclarationFile(d) {
			members[m.Dir+d.File+".ts"] = append(listExportedValues(d), listExportedTypes(d)...)
		}
	}
	index := s.planSourceFile(m.Dir+"index.ts", nil, func(f *filePrinter) { f.printIndex(m, needsOwnDeclarationFile) })
	s.bundles = append(s.bundles, tscompile.Bundle{Index: index, Members: members})
}

func acceptAllDecls(*TSDecl) bool { return true }

// needsOwnDeclarationFile is true of an enum, and of a class that would hide a global from the rest of its module.
func needsOwnDeclarationFile(d *TSDecl) bool {
	return d.Enum != nil || shadowsGlobal(d) || d.Name == "Promise"
}

func (s *sdkPlanner) reportHiddenOutputs(r *pulumi.Resource) {
	for _, output := range r.Outputs {
		if !InheritsMember(r, output.Name) {
			continue
		}
		note := model.Notef("pulumi-typescript leaves out outputs named %q: every resource class has that member", output.Name)
		if !slices.Contains(s.plan.Notes, note) {
			s.plan.Notes = append(s.plan.Notes, note)
		}
	}
}

// addFile plans a source file. The owner is nil for a file that many feed.
func (s *sdkPlanner) addFile(path string, owner *model.Owner, body func(*filePrinter)) {
	s.plan.Files = append(s.plan.Files, s.planSourceFile(path, owner, body))
}

func (s *sdkPlanner) planSourceFile(path string, owner *model.Owner, body func(*filePrinter)) target.File {
	planned := target.File{Path: path, Print: func(p *printer.Printer) {
		(&filePrinter{Printer: p, sdkPlanner: s, path: path, owner: owner}).printSource(body)
	}}
	// In a Pulumi package, methods and named types feed an owner's file too.
	if owner != nil && s.pkg.Model.Host == model.TerraformHost {
		planned.Owner = owner.Path()
	}
	return planned
}
