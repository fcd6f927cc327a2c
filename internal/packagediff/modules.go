package packagediff

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// moduleResolver follows the re-exports of one release's Python and TypeScript modules. It scans a module when it is first requested.
// A module is a path without an extension or index file, as in "pulumi_cloud/storage". It is not safe for concurrent use.
type moduleResolver struct {
	pkg     *archive.Package
	exports map[moduleKey]exportTable
}

type moduleKey struct {
	language scan.Language
	module   string
}

// exportTable maps each name that a module exports to the files that declare it. A submodule has none.
type exportTable map[string][]string

func newModuleResolver(pkg *archive.Package) *moduleResolver {
	return &moduleResolver{pkg, map[moduleKey]exportTable{}}
}

// moduleSuffixes lead from a module to the file that declares its API, in order of precedence.
var moduleSuffixes = map[scan.Language][]string{
	scan.Python:     {"/__init__.pyi", "/__init__.py", ".pyi", ".py"},
	scan.TypeScript: {".d.ts", ".ts", "/index.d.ts", "/index.ts"},
}

// getModulePath returns the module that a file is.
func getModulePath(name string) string {
	if isIndex(name) {
		return path.Dir(name)
	}
	return trimExtension(name)
}

// resolveImport returns the module that the file importer names by specifier. The result is not in the package if the module is not.
func resolveImport(importer, specifier string) string {
	if scan.DetectLanguage(importer) != scan.Python {
		if !strings.HasPrefix(specifier, ".") {
			return "/" + specifier
		}
		return getModulePath(path.Join(path.Dir(importer), strings.TrimSuffix(specifier, ".js")) + ".ts")
	}
	relative := strings.TrimLeft(specifier, ".")
	module := strings.ReplaceAll(relative, ".", "/")
	if dotCount := len(specifier) - len(relative); dotCount > 0 {
		return path.Join(path.Dir(importer), strings.Repeat("../", dotCount-1), module)
	}
	// An absolute import starts at the top-level package, which may be in a subdirectory.
	top, _, _ := strings.Cut(module, "/")
	prefix, _, found := strings.Cut("/"+importer, "/"+top+"/")
	if !found {
		return "/" + module
	}
	return strings.TrimPrefix(prefix+"/"+module, "/")
}

// listExports returns what a module exports, or nil if the package has no such module.
func (r *moduleResolver) listExports(language scan.Language, module string) exportTable {
	key := moduleKey{language, module}
	if table, isKnown := r.exports[key]; isKnown {
		return table
	}
	r.exports[key] = nil
	for _, suffix := range moduleSuffixes[language] {
		if file, found := r.pkg.Find(path.Clean(module + suffix)); found {
			// A module that imports this one meanwhile sees what is known so far.
			r.exports[key] = exportTable{}
			r.addExports(r.exports[key], file.Path, scan.Scan(file.Path, readText(file)))
			break
		}
	}
	return r.exports[key]
}

func (r *moduleResolver) addExports(table exportTable, name string, file *scan.File) {
	for _, symbol := range file.Members {
		if symbol.IsPublic && !strings.HasSuffix(symbol.Name, "*") {
			table[symbol.Name] = nil
			if symbol.Kind != scan.Export {
				table[symbol.Name] = []string{name}
			}
		}
	}
	// What any other Python file imports is no part of its API.
	if file.Language == scan.Python && !isIndex(name) && path.Ext(name) != ".pyi" {
		return
	}
	for _, imported := range slices.Sorted(maps.Keys(file.Imports)) {
		specifier := file.Imports[imported]
		module := resolveImport(name, specifier)
		switch {
		case specifier == "" || strings.HasPrefix(module, "/"):
		case imported == scan.FormatStarExport(specifier):
			for exported, files := range r.listExports(file.Language, module) {
				table[exported] = append(slices.Clip(table[exported]), files...)
			}
		case module == getModulePath(name):
			table[imported] = nil
		case r.listExports(file.Language, module) != nil:
			if files, isExported := r.listExports(file.Language, module)[imported]; isExported {
				table[imported] = append(slices.Clip(table[imported]), files...)
			}
		}
	}
}

// exportsName reports whether the module of p's file gives p's name in the resolver's release, and returns the files that declare it.
// For the export of a whole module, each name that this has in the release origin must be exported.
func (r *moduleResolver) exportsName(p *symbolNode, origin *moduleResolver) (files []string, isExported bool) {
	language := p.file.language
	table := r.listExports(language, getModulePath(p.file.Path()))
	if p.Kind != scan.Export || !strings.HasSuffix(p.Name, "*") {
		files, isExported = table[p.Name]
		return files, isExported
	}
	names := origin.listExports(language, resolveImport(p.file.Path(), p.source.Imports[p.Name]))
	for name := range names {
		if _, isExported := table[name]; !isExported {
			return nil, false
		}
	}
	return nil, len(names) > 0
}
