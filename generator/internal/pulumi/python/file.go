package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/internal/xmaps"
)

// globalName is a name that a file may import.
type globalName uint8

const (
	globalAny globalName = iota
	globalGenerator
	globalLiteral
	globalMapping
	globalOptional
	globalSequence
	globalUnion
	globalOverload
	globalNotRequired
	globalTypedDict
	globalEnum
	globalPulumi
	globalBuiltins
	globalUtilities
)

var globalNames = [...]string{
	"Any", "Generator", "Literal", "Mapping", "Optional", "Sequence", "Union", "overload",
	"NotRequired", "TypedDict", "Enum", "pulumi", "_builtins", "_utilities",
}

// filePrinter prints one source file. Printing a name records its import, and a name that
// the file's own classes or fields would hide is imported under an alias.
type filePrinter struct {
	*printer.Printer
	*sdkPlanner
	module string
	// nestingDepth counts the directories between the module and the file.
	nestingDepth                 int
	usedGlobals, shadowedGlobals uint16
	// imports holds the statement that binds each alias of a part of the SDK.
	imports    map[string]string
	fieldTexts doccomment.FieldCache
}

// useName returns the file's form of a global.
func (f *filePrinter) useName(g globalName) string {
	f.usedGlobals |= 1 << g
	if f.shadowedGlobals&(1<<g) != 0 {
		return formatAlias(g)
	}
	return globalNames[g]
}

// formatAlias has a capital after the underscore, or is reserved, so no field or class can hide it in turn.
func formatAlias(g globalName) string { return "_" + globalNames[g] }

// declareName notes names that the file defines. It comes before any printing.
func (f *filePrinter) declareName(names ...string) {
	for _, name := range names {
		if g := slices.Index(globalNames[:], name); g >= 0 {
			f.shadowedGlobals |= 1 << g
		}
	}
}

func (f *filePrinter) declareFields(views ...[]*pulumi.Property) {
	for _, view := range views {
		for _, p := range view {
			if strings.EqualFold(p.Name, globalNames[globalPulumi]) || strings.EqualFold(p.Name, globalNames[globalOverload]) {
				f.declareName(strings.ToLower(p.Name))
			}
		}
	}
}

// getPartName returns the alias of a module's "_inputs", "outputs" or "_enums", or with no name, of the module itself.
func (f *filePrinter) getPartName(module, name string) string {
	alias := name
	switch {
	case module != f.module || name == "":
		// No field has a capital and no class starts in lower case, so nothing can hide this.
		alias = "_root"
		if module != "" {
			alias = "_in_" + strings.ReplaceAll(module, ".", "Dot")
		}
		alias += cmp.Or(casing.Pascal(name), "Module")
	case name == "outputs":
		alias = "_outputs"
	}
	if f.imports[alias] == "" {
		xmaps.Set(&f.imports, alias, f.importPart(module, name, alias))
	}
	return alias
}

func (f *filePrinter) importPart(module, name, alias string) string {
	from := strings.TrimSuffix(f.py.Root+"."+module, ".")
	if name == "" {
		return "import " + from + " as " + alias
	}
	if module == f.module {
		from = strings.Repeat(".", f.nestingDepth+1)
	}
	if alias == name {
		return "from " + from + " import " + name
	}
	return "from " + from + " import " + name + " as " + alias
}

// importSymbol lists the globals of a range that the file uses, as an import statement names them.
func (f *filePrinter) importSymbol(first, last globalName) string {
	var names []string
	for g := first; g <= last; g++ {
		if f.usedGlobals&f.shadowedGlobals&(1<<g) != 0 {
			names = append(names, globalNames[g]+" as "+formatAlias(g))
		} else if f.usedGlobals&(1<<g) != 0 {
			names = append(names, globalNames[g])
		}
	}
	return strings.Join(names, ", ")
}

// insertHeader puts the notice and the imports before the body, which starts at an offset.
func (f *filePrinter) insertHeader(start int) {
	var header printer.Printer
	paragraph := func(lines ...string) {
		if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) > 0 {
			header.Put(strings.Join(lines, "\n"), "\n\n")
		}
	}
	statement := func(lead string, first, last globalName) string {
		return formatFallback(f.importSymbol(first, last), func(names string) string { return lead + names }, "")
	}
	builtins, sys, dicts := "", "", f.importSymbol(globalNotRequired, globalTypedDict)
	if f.importSymbol(globalBuiltins, globalBuiltins) != "" {
		builtins = "import builtins as _builtins"
	}
	if dicts != "" {
		sys = "import sys"
		dicts = "if sys.version_info >= (3, 11):\n    from typing import " + dicts + "\nelse:\n    from typing_extensions import " + dicts
	}
	paragraph(headerComment)
	paragraph(builtins, sys, statement("from enum import ", globalEnum, globalEnum), statement("from typing import ", globalAny, globalOverload))
	paragraph(statement("import ", globalPulumi, globalPulumi))
	utilities := statement("from "+formatRootPath(f.module)+strings.Repeat(".", f.nestingDepth)+" import ", globalUtilities, globalUtilities)
	paragraph(append(slices.Sorted(maps.Values(f.imports)), utilities)...)
	paragraph(dicts)
	f.Buf = slices.Insert(f.Buf, start, header.Buf...)
}

// printExports prints __all__, and declares the names in it.
func (f *filePrinter) printExports(names ...string) {
	f.declareName(names...)
	f.Line("__all__ = [")
	for _, name := range names {
		f.Line(`    "`, name, `",`)
	}
	f.Line("]")
}

// printBlankLines separates two top-level definitions.
func (f *filePrinter) printBlankLines() { f.Put("\n\n") }
