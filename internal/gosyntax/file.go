package gosyntax

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/printer"
)

// Imports takes the name by which files know a package to its import path.
type Imports map[string]string

// Package is what the files of one package share.
type Package struct {
	// Notice is the comment that heads every file.
	Notice string
	Name   string
	// Imports holds every package that a file may use. Packages of one module can share it.
	Imports Imports
}

// File prints the declarations of one file, and records their imports.
type File struct {
	*printer.Printer
	// DisablesInlining puts a go:noinline directive on each function and method of a [DeclTemplate].
	DisablesInlining bool
	usedImports      []string
}

// Print appends a whole file. It prints the body first, so the imports are exactly those that the body uses.
func (pkg Package) Print(p *printer.Printer, body func(*File)) {
	p.End("// ", pkg.Notice)
	p.End("\npackage ", pkg.Name)
	start, file := len(p.Buf), File{Printer: p}
	body(&file)
	p.Buf = slices.Insert(p.Buf, start, pkg.Imports.formatBlock(file.usedImports)...)
}

// PrintDoc appends a file that holds only the package's documentation.
func (pkg Package) PrintDoc(p *printer.Printer, text string) {
	p.End("// ", pkg.Notice)
	// Above the package clause, go vet suspects this word anywhere in a line.
	(&File{Printer: p}).BeginDeclaration(NewComment(strings.ReplaceAll(text, "+build", "+ build")).Doc())
	p.End("package ", pkg.Name)
}

// formatBlock prints an import declaration, with the standard library in a group of its own.
func (imports Imports) formatBlock(names []string) []byte {
	if len(names) == 0 {
		return nil
	}
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(imports[a], imports[b]) })
	var standard, others printer.Printer
	for _, name := range names {
		importPath, group := imports[name], &others
		if importPath == "" {
			panic("no import is named " + name)
		}
		if host, _, _ := strings.Cut(importPath, "/"); !strings.Contains(host, ".") {
			group = &standard
		}
		if path.Base(importPath) == name {
			group.End("\t", Quote(importPath))
		} else {
			group.End("\t", name, " ", Quote(importPath))
		}
	}
	if len(standard.Buf) > 0 && len(others.Buf) > 0 {
		standard.Blank()
	}
	return slices.Concat([]byte("\nimport (\n"), standard.Buf, others.Buf, []byte(")\n"))
}

// UseImport imports a package by its name in [Imports], and returns that name.
func (f *File) UseImport(name string) string {
	if !slices.Contains(f.usedImports, name) {
		f.usedImports = append(f.usedImports, name)
	}
	return name
}

// BeginDeclaration starts a top-level declaration with a blank line and a doc comment, which may be empty.
func (f *File) BeginDeclaration(doc Doc) {
	f.Blank()
	for line := range strings.Lines(string(doc)) {
		if line = strings.TrimSuffix(line, "\n"); line == "" || line[0] == '\t' {
			f.End("//", line)
		} else {
			f.End("// ", line)
		}
	}
}

// Row is a field of a struct, or a constant in a group, whose Type is then "= value".
type Row struct {
	Comment    Comment
	Name, Type string
	// Tag is a literal from [Tag]. In one struct, every row has one or none does.
	Tag string
}

// PrintStruct declares a struct. The embedded type may be empty.
func (f *File) PrintStruct(doc Doc, name, embedded string, rows []Row) {
	f.BeginDeclaration(doc)
	if embedded == "" && len(rows) == 0 {
		f.End("type ", name, " struct{}")
		return
	}
	f.End("type ", name, " struct {")
	if embedded != "" {
		f.End("\t", embedded)
		if len(rows) > 0 {
			f.Blank()
		}
	}
	f.PrintRows(rows)
	f.End("}")
}

// PrintRows appends indented rows. Like gofmt, it aligns each run of rows that no comment divides.
func (f *File) PrintRows(rows []Row) {
	for len(rows) > 0 {
		end := 1
		for end < len(rows) && rows[end].Comment == "" {
			end++
		}
		f.Lines("\t// ", string(rows[0].Comment))
		f.printAlignedRows(rows[:end])
		rows = rows[end:]
	}
}

func (f *File) printAlignedRows(rows []Row) {
	var nameWidth, typeWidth int
	for i := range rows {
		nameWidth = max(nameWidth, utf8.RuneCountInString(rows[i].Name))
		typeWidth = max(typeWidth, utf8.RuneCountInString(rows[i].Type))
	}
	for i := range rows {
		f.Put("\t")
		f.printCell(rows[i].Name, nameWidth)
		if rows[i].Tag == "" {
			f.End(rows[i].Type)
			continue
		}
		f.printCell(rows[i].Type, typeWidth)
		f.End(rows[i].Tag)
	}
}

func (f *File) printCell(text string, width int) {
	const spaces = "                                "
	f.Put(text)
	for gap := width - utf8.RuneCountInString(text) + 1; gap > 0; gap -= len(spaces) {
		f.Put(spaces[:min(gap, len(spaces))])
	}
}
