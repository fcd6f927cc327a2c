package typescript

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/model"
)

const indent = "    "

// filePrinter is one source file while it is printed. Naming an import is what adds it.
type filePrinter struct {
	*printer.Printer
	*sdkPlanner
	path string
	// owner is the one whose fields are being described, or nil.
	owner *model.Owner
	// namespace is the module whose types need no qualifier, in types/input and types/output.
	namespace    *TSModule
	importUsages [importCount]importUsage
	// typeModules holds the one top-level module whose types the file imports, or "" for all of them.
	typeModules [importCount]string
	fieldTexts  doccomment.FieldCache
}

type importID uint8

const (
	importPulumi importID = iota
	importEnums
	importInputs
	importOutputs
	importUtilities
	importCount
)

// importUsage reports whether a file needs an import when it runs, or only when it is compiled.
type importUsage uint8

const (
	importUnused importUsage = iota
	importedForTypes
	importedForValues
)

func (f *filePrinter) printSource(body func(*filePrinter)) {
	f.Line("// ", target.GeneratedNotice)
	start := len(f.Buf)
	body(f)
	var imports printer.Printer
	for id, how := range f.importUsages {
		if how == importUnused {
			continue
		}
		if len(imports.Buf) == 0 {
			imports.Blank()
		}
		imports.Line([...]string{importedForTypes: "import type", importedForValues: "import"}[how], " * as ", f.getLocalName(importID(id)), ` from "`, f.formatImportPath(importID(id)), `";`)
	}
	f.Buf = slices.Insert(f.Buf, start, imports.Buf...)
}

func (f *filePrinter) getLocalName(id importID) string {
	return [...]string{f.Locals.Pulumi, f.Locals.Enums, f.Locals.Inputs, f.Locals.Outputs, f.Locals.Utilities}[id]
}

func (f *filePrinter) formatImportPath(id importID) string {
	if id == importPulumi {
		return "@pulumi/pulumi"
	}
	return f.formatRelativePath(path.Join([...]string{"", "types/enums", "types/input", "types/output", "utilities"}[id], f.typeModules[id]))
}

// importFrom returns the name of an import.
func (f *filePrinter) importFrom(id importID, how importUsage) string {
	f.importUsages[id] = max(f.importUsages[id], how)
	return f.getLocalName(id)
}

func (f *filePrinter) importPulumiTypes() string { return f.importFrom(importPulumi, importedForTypes) }

func (f *filePrinter) importUtilities() string {
	return f.importFrom(importUtilities, importedForValues)
}

// formatRelativePath returns how the file imports a path that starts at the SDK's root.
func (f *filePrinter) formatRelativePath(target string) string {
	for dir, up := f.path, 0; ; up++ {
		dir = dir[:strings.LastIndexByte(strings.TrimSuffix(dir, "/"), '/')+1]
		if rest, beneath := strings.CutPrefix(target, dir); beneath {
			return cmp.Or(strings.Repeat("../", up), "./") + rest
		}
	}
}

// shadowsGlobal reports whether a module that declared the name would hide what the compiler's own output needs.
func shadowsGlobal(d *TSDecl) bool { return d.Name == "Object" }

// buildLocalName returns the name that a file declares a value under, and the modifier of that declaration.
func buildLocalName(d *TSDecl, suffix string) (name, export string) {
	if shadowsGlobal(d) {
		return d.Name + suffix, ""
	}
	return d.Name, "export "
}

// exportAs gives a value from [buildLocalName] its public name.
func (f *filePrinter) exportAs(local string, d *TSDecl) {
	if local != d.Name {
		f.Blank()
		f.Line("export { ", local, " as ", d.Name, " };")
	}
}

// openBlock finishes a line that starts a block.
func (f *filePrinter) openBlock(parts ...string) {
	f.End(parts...)
	f.Prefix = formatIndentation(len(f.Prefix) + len(indent))
}

func (f *filePrinter) closeBlock(text string) {
	f.Prefix = f.Prefix[len(indent):]
	f.Line(text)
}

var spaces = strings.Repeat(indent, 16)

func formatIndentation(width int) string {
	if width > len(spaces) {
		return strings.Repeat(" ", width)
	}
	return spaces[:width]
}

// printBlankLine leaves an empty line, except at the start of a block.
func (f *filePrinter) printBlankLine() {
	if end := len(f.Buf); f.Buf[end-2] != '{' {
		f.Blank()
	}
}

// printDoc prints a comment of text that is already worded for the reader.
func (f *filePrinter) printDoc(text string, deprecation model.Deprecation) {
	if deprecation.Message != "" {
		deprecation.Message = f.docWriter.FormatText(f.owner, deprecation.Message)
	}
	tssyntax.PrintDoc(f.Printer, text, deprecation)
}

func (f *filePrinter) printPropertyDoc(p *pulumi.Property) {
	if p.Field == nil {
		f.printDoc(f.docWriter.FormatText(f.owner, p.Description), p.Deprecation)
	} else {
		f.printDoc(f.fieldTexts.FormatField(f.docWriter, f.owner, p.Path, p.Field), p.Deprecation)
	}
}
