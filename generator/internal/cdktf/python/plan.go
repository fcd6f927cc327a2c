// Package python prints CDK for Terraform bindings in Python, as plain subclasses of the runtime's classes.
package python

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/pysyntax"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/templates"
)

const language = cdktf.Python

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.CDKTF()
	if err != nil {
		return nil, err
	}
	t := &generationContext{pkg: pkg, runtime: pkg.Runtime, runtimeAlias: "_" + string(pkg.Runtime), docWriter: doccomment.New(job, Target())}
	root, files := pkg.PythonRoot()+"/", planFixedFiles(pkg)
	var modules []string
	add := func(module cdktf.Module, owner string, content func(*filePrinter)) {
		name := module.Name(language)
		modules = append(modules, name)
		files = append(files, target.File{Path: root + name + ".py", Owner: owner, Print: t.newPrintFunc(content)})
	}
	for _, class := range pkg.Classes {
		add(class.Module, class.Owner.Path(), func(f *filePrinter) { f.printModule(class) })
	}
	if pkg.Functions != nil {
		add(cdktf.FunctionsModule, "", (*filePrinter).printFunctions)
	}
	slices.Sort(modules)
	files = append(files, templates.File(root+"__init__.py", "cdktf-python/__init__.py", map[string]any{"Notice": target.GeneratedNotice, "Modules": modules}))
	return &target.Plan{Files: files, Notes: pkg.ListNotes(job.Includes)}, nil
}

func planFixedFiles(pkg *cdktf.Package) []target.File {
	data := pkg.BuildManifest(pysyntax.QuoteTOML)
	data["Notice"], data["Root"] = target.GeneratedNotice, pkg.PythonRoot()
	data["Name"], data["Version"] = pysyntax.QuoteTOML(pkg.PythonName()), pysyntax.QuoteTOML(version.ToPEP440(pkg.Version()))
	files := []target.File{
		templates.File("pyproject.toml", "cdktf-python/pyproject.toml", data),
		outtree.NewFixedFile(pkg.PythonRoot()+"/py.typed", ""),
		outtree.NewFixedFile("README.md", "<!-- "+target.GeneratedNotice+" -->\n\n# "+pkg.PythonName()+"\n\nBindings of a Terraform provider for CDK for Terraform. Import them as `"+pkg.PythonRoot()+"`.\n"),
	}
	for _, name := range []string{"_dynamic.py", "_paths.py", "_release.py", "_runtime.py", "_strings.py", "_synthesis.py", "_values.py"} {
		files = append(files, templates.File(pkg.PythonRoot()+"/"+name, "cdktf-python/"+name, data))
	}
	return files
}

// generationContext is what all the files share.
type generationContext struct {
	pkg     *cdktf.Package
	runtime cdktf.Runtime
	// runtimeAlias is the name under which files import the runtime library. Every import starts
	// with an underscore, as no member does, so that no field can shadow one.
	runtimeAlias string
	docWriter    *doccomment.Writer
}

// filePrinter prints one module.
type filePrinter struct {
	*printer.Printer
	*generationContext
	class *cdktf.Class
	// usesTyping is set once anything from the typing module has been printed.
	usesTyping bool
}

func (t *generationContext) newPrintFunc(content func(*filePrinter)) func(*printer.Printer) {
	return func(p *printer.Printer) {
		p.Put("# ", target.GeneratedNotice, "\n\nfrom __future__ import annotations\n\nimport builtins as _builtins\n")
		imports := len(p.Buf)
		f := &filePrinter{Printer: p, generationContext: t}
		if content(f); f.usesTyping {
			p.Buf = slices.Insert(p.Buf, imports, []byte("import typing as _typing\n")...)
		}
	}
}
