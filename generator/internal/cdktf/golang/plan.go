// Package golang prints CDK for Terraform bindings in Go, as plain subclasses of the runtime's classes.
package golang

import (
	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
	"github.com/schemagen/schemagen/templates"
)

const (
	language = cdktf.Go
	// helperDirectory is the directory of the package that every module builds on.
	helperDirectory = "internal/sdk"
)

// Plan lists the target's files.
func Plan(job *target.Job) (*target.Plan, error) {
	pkg, err := job.CDKTF()
	if err != nil {
		return nil, err
	}
	if pkg.Runtime != cdktf.CDKTF {
		return nil, model.Errorf(model.Position{}, "cdktf-go builds only on the cdktf runtime, not on %s", pkg.Runtime).
			WithFix("generate it in a run without --runtime")
	}
	imports := gosyntax.Imports{
		"cdktf": cdktf.GoRuntime, "sdk": pkg.GoModule() + "/" + helperDirectory,
		"constructs": "github.com/aws/constructs-go/constructs/v10", "jsii": "github.com/aws/jsii-runtime-go",
	}
	files, writer := planFixedFiles(pkg), doccomment.New(job, Target())
	for _, class := range pkg.Classes {
		directory := class.Module.Name(language)
		header := gosyntax.Package{Notice: target.GeneratedNotice, Name: gosyntax.ToPackageName(directory), Imports: imports}
		files = append(files, target.File{
			Path: directory + "/" + gosyntax.ToFileStem(directory) + ".go", Owner: class.Owner.Path(),
			Print: func(p *printer.Printer) {
				header.Print(p, func(source *gosyntax.File) { (&filePrinter{source, pkg, class, writer}).printModule() })
			},
		})
	}
	return &target.Plan{Files: files, Notes: pkg.ListNotes(job.Includes)}, nil
}

func planFixedFiles(pkg *cdktf.Package) []target.File {
	data := map[string]any{
		"Notice": target.GeneratedNotice, "Module": pkg.GoModule(),
		"Bases": []string{"TerraformResource", "TerraformDataSource", "TerraformProvider", "ComplexObject", "ComplexList", "ComplexMap", "MapList"},
	}
	for key, fact := range pkg.BuildManifest(gosyntax.Quote) {
		data[key] = fact
	}
	files := []target.File{templates.File("go.mod", "cdktf-go/go.mod", data), templates.Fixed("go.sum", "cdktf-go/go.sum")}
	for _, name := range []string{"classes.go", "dynamic.go", "inputs.go", "kinds.go", "paths.go", "release.go", "strings.go", "synthesis.go", "values.go"} {
		files = append(files, templates.File(helperDirectory+"/"+name, "cdktf-go/"+name, data))
	}
	return files
}

// filePrinter prints the package of one construct. Each class is an interface X, and the type _X that implements it.
type filePrinter struct {
	*gosyntax.File
	pkg       *cdktf.Package
	class     *cdktf.Class
	docWriter *doccomment.Writer
}

func (f *filePrinter) printModule() {
	f.printConstruct()
	f.printStruct(f.class.Config, f.buildMetaArguments())
	for _, s := range f.class.Structs {
		f.printStruct(s, nil)
		for _, wrapper := range listWrappers(s) {
			f.printClass("", wrapper, s)
		}
	}
	f.End("\nfunc init() {\n\tsdk.Register(\n\t\t(*", f.class.Config.Name, ")(nil),")
	for _, s := range f.class.Structs {
		f.End("\t\t(*", s.Name, ")(nil),")
	}
	f.End("\t)\n}")
}

// buildComment adds to a text that its subject is deprecated, if it is.
func (f *filePrinter) buildComment(text string, deprecation model.Deprecation) gosyntax.Comment {
	if deprecation.Deprecated {
		return gosyntax.NewComment(text).WithDeprecation(f.docWriter.FormatText(f.class.Owner, deprecation.Message))
	}
	return gosyntax.NewComment(text)
}

func (f *filePrinter) buildDescription(s *cdktf.Struct, m *cdktf.Member) gosyntax.Comment {
	owner, fieldPath := f.class.Owner, model.JoinPath(s.Path, m.Field.Name)
	return f.buildComment(f.docWriter.FormatField(owner, fieldPath, m.Field), owner.MaskDeprecation(fieldPath, m.Field))
}
