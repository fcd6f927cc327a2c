// Package templates holds the files that are mostly fixed text, in one directory a target.
//
// Each file ends in ".tmpl", so that Go and linters pass it by, and is named without that ending:
// "pulumi-go/go.mod" is the file pulumi-go/go.mod.tmpl. Names and data come from our own code,
// so a missing file or a failing template is a bug, and panics.
package templates

import (
	"embed"
	"io"
	"strconv"
	"strings"
	"text/template"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/printer"
)

//go:embed all:*/*
var files embed.FS

// Text returns a file as it is.
func Text(name string) string {
	content, err := files.ReadFile(name + ".tmpl")
	if err != nil {
		panic(err)
	}
	return string(content)
}

// Fixed plans a copy of a file at a path.
func Fixed(path, name string) outtree.File {
	return outtree.File{Path: path, Print: func(p *printer.Printer) { p.Put(Text(name)) }}
}

// File plans the file at a path that a template prints from data.
func File(path, name string, data any) outtree.File {
	return outtree.File{Path: path, Print: func(p *printer.Printer) { Execute(p, name, data) }}
}

var parsedTemplates lazy.Map[string, *template.Template]

// Execute runs a file as a text/template, which it parses on first use. Nothing is escaped.
// Templates may call "quote" (a Go string literal) and "join" (strings.Join).
func Execute(w io.Writer, name string, data any) {
	ready := parsedTemplates.Get(name, func() *template.Template {
		functions := template.FuncMap{"quote": strconv.Quote, "join": strings.Join}
		return template.Must(template.New(name).Option("missingkey=error").Funcs(functions).Parse(Text(name)))
	})
	if err := ready.Execute(w, data); err != nil {
		panic(err)
	}
}
