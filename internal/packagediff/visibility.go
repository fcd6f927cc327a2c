package packagediff

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// trimExtension returns a path without its extensions, as in "lib/index" for "lib/index.d.ts".
func trimExtension(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

// isIndex reports whether a file is the index of its directory.
func isIndex(name string) bool {
	stem := path.Base(trimExtension(name))
	return stem == "index" || stem == "__init__"
}

// getModuleName returns the name by which users import a file.
func getModuleName(name string) string {
	module := trimExtension(name)
	language := scan.DetectLanguage(name)
	if language == "" {
		return name
	}
	if language == scan.Go || isIndex(name) {
		module = path.Dir(module)
	}
	if language == scan.Python {
		module = strings.ReplaceAll(module, "/", ".")
	}
	return strings.TrimPrefix(module, ".")
}

// declarationExtensions lists, for an extension, those of the declaration files that take precedence.
var declarationExtensions = map[string][]string{".py": {".pyi"}, ".js": {".d.ts", ".ts"}, ".mjs": {".d.mts", ".d.ts"}, ".cjs": {".d.cts", ".d.ts"}}

// limitToPublished makes private the declarations of a file that users are not meant to import.
// It returns the classes of a private Python module that the public module outputs re-exports.
func (c *comparison) limitToPublished(pkg *archive.Package, name string, file *scan.File) (outputTypes map[string]bool) {
	directories, stem := strings.Split(path.Dir(name), "/"), path.Base(trimExtension(name))
	hidden := isExcludedPath(name) || file.Language == scan.Go && !file.Public ||
		slices.ContainsFunc(declarationExtensions[path.Ext(name)], func(extension string) bool {
			_, found := pkg.Find(trimExtension(name) + extension)
			return found
		})
	if private := slices.IndexFunc(append(directories, stem), isPrivatePython); file.Language == scan.Python && private >= 0 && !hidden {
		parent, elements := path.Join(directories[:private]...), append(directories, stem)[private:]
		module := strings.Join(elements, ".")
		outputTypes = c.findStubImports(pkg, parent, "outputs", module)
		exported := c.findStubImports(pkg, parent, "_inputs", module)
		maps.Copy(exported, outputTypes)
		hideUnlessReexported(file, c.readIndexFile(pkg, parent), elements[0], exported)
	}
	for _, symbol := range file.Members {
		symbol.Public = symbol.Public && !hidden
	}
	return outputTypes
}

// isExcludedPath reports whether a file is a test, a dependency or otherwise not importable, whatever it declares.
func isExcludedPath(name string) bool {
	directories := strings.Split(path.Dir(name), "/")
	if scan.DetectLanguage(name) == scan.Go {
		return strings.HasSuffix(name, "_test.go") || slices.ContainsFunc(directories, func(directory string) bool {
			return directory == "node_modules" || directory == "internal" || directory == "testdata"
		})
	}
	return slices.Contains(directories, "node_modules") || directories[0] == "tests" || name == "setup.py"
}

func isPrivatePython(name string) bool { return strings.HasPrefix(name, "_") && name != "__init__" }

// findStubImports returns the names that the stub directory/stem.pyi imports from the relative module.
func (c *comparison) findStubImports(pkg *archive.Package, directory, stem, module string) map[string]bool {
	_, imported, _ := strings.Cut(c.readFirstFile(pkg, directory, stem+".pyi"), "from ."+module+" import ")
	terminator := "\n"
	if strings.HasPrefix(imported, "(") {
		terminator = ")"
	}
	imported, _, _ = strings.Cut(imported, terminator)
	names := map[string]bool{}
	for word := range iterateWords(imported) {
		names[word] = true
	}
	return names
}

// hideUnlessReexported keeps public what a directory's index imports from one of its private modules, and the symbols in named.
func hideUnlessReexported(file *scan.File, index, module string, named map[string]bool) {
	if reexportsAll(index, module) {
		return
	}
	if strings.Contains(index, "."+module) {
		for word := range iterateWords(index) {
			named[word] = true
		}
	}
	for _, symbol := range file.Members {
		symbol.Public = symbol.Public && named[symbol.Name]
	}
}

// readIndexFile returns the content of a directory's index file.
func (c *comparison) readIndexFile(pkg *archive.Package, directory string) string {
	return c.readFirstFile(pkg, directory, "__init__.pyi", "__init__.py", "index.d.ts", "index.ts")
}

// readFirstFile returns the content of the first of names that exists in directory, or "".
func (c *comparison) readFirstFile(pkg *archive.Package, directory string, names ...string) string {
	for _, name := range names {
		if file, found := pkg.Find(path.Join(directory, name)); found {
			read, _ := c.indexes.LoadOrStore([2]any{pkg, file.Path}, sync.OnceValues(file.Read))
			text, _ := read.(func() (string, error))() // Pairing has read it without an error.
			return text
		}
	}
	return ""
}

// reexportsAll reports whether an index exports the whole of a module, at once or on first use.
func reexportsAll(index, module string) bool {
	forms := []string{"." + module + " import *", "* from './" + module + "'", `* from "./` + module + `"`}
	return slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(index, form) }) ||
		strings.Contains(index, "__getattr__") && strings.Contains(index, module)
}
