// Package typescript prints CDK for Terraform bindings in TypeScript.
package typescript

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/generator/internal/tscompile"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/templates"
)

const language = cdktf.TypeScript

var compiledLayout = tscompile.Layout{SourceDirectory: "src/", OutputDirectory: "lib/"}

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.CDKTF()
	if err != nil {
		return nil, err
	}
	t := &generationContext{pkg: pkg, runtimeAlias: string(pkg.Runtime), docWriter: doccomment.New(job, Target())}
	var files []target.File
	var modules []cdktf.Module
	add := func(module cdktf.Module, owner string, content func(*filePrinter)) {
		modules = append(modules, module)
		files = append(files, target.File{Path: "src/" + string(module) + "/index.ts", Owner: owner, Print: t.newPrintFunc(content)})
	}
	for _, class := range pkg.Classes {
		add(class.Module, class.Owner.Path(), func(f *filePrinter) { f.printModule(class) })
	}
	if pkg.Functions != nil {
		add(cdktf.FunctionsModule, "", (*filePrinter).printFunctions)
	}
	slices.Sort(modules)
	files = append(files,
		target.File{Path: "src/index.ts", Print: t.newPrintFunc(func(f *filePrinter) { f.printIndex(modules) })},
		target.File{Path: "src/lazy-index.ts", Print: t.newPrintFunc(func(f *filePrinter) { f.printLazyIndex(modules) })})
	return &target.Plan{Files: append(compiledLayout.PlanGeneratedFiles(files), planFixedFiles(pkg)...), Notes: pkg.ListNotes(job.Includes)}, nil
}

// generationContext is what all the files share.
type generationContext struct {
	pkg *cdktf.Package
	// runtimeAlias is the name under which files import the runtime library.
	runtimeAlias string
	docWriter    *doccomment.Writer
}

// filePrinter prints one file.
type filePrinter struct {
	*printer.Printer
	*generationContext
	class *cdktf.Class
}

func (t *generationContext) newPrintFunc(content func(*filePrinter)) func(*printer.Printer) {
	return func(p *printer.Printer) {
		p.Line("// ", target.GeneratedNotice)
		p.Blank()
		content(&filePrinter{Printer: p, generationContext: t})
	}
}

func planFixedFiles(pkg *cdktf.Package) []target.File {
	data := pkg.BuildManifest(tssyntax.Quote)
	data["Notice"], data["Name"], data["Version"] = target.GeneratedNotice, tssyntax.Quote(pkg.NPMName()), tssyntax.Quote(pkg.Version())
	files := []target.File{
		templates.File("package.json", "cdktf-typescript/package.json", data),
		templates.Fixed("tsconfig.json", "cdktf-typescript/tsconfig.json"),
	}
	for _, name := range []string{"paths.ts", "release.ts", "runtime.ts", "strings.ts"} {
		files = append(files, compiledLayout.PlanGeneratedFiles([]target.File{templates.File("src/_"+name, "cdktf-typescript/"+name, data)})...)
	}
	return files
}

func (f *filePrinter) printIndex(modules []cdktf.Module) {
	for _, module := range modules {
		f.Line("export * as ", module.Name(language), ` from "./`, string(module), `/index.js";`)
	}
}

func (f *filePrinter) printLazyIndex(modules []cdktf.Module) {
	f.Put(`// The entry point for require(). It loads a module on first use, since a program needs few of them.

declare const exports: object;
declare function require(path: string): unknown;

function lazy(name: string, directory: string): void {
  Object.defineProperty(exports, name, { enumerable: true, get: () => require("./" + directory + "/index.js") });
}

`)
	for _, module := range modules {
		f.Line(`lazy("`, module.Name(language), `", "`, string(module), `");`)
	}
	f.Put("\nexport {};\n")
}
