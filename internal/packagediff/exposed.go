package packagediff

import (
	"go/token"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// exposePrivateTypes makes public, on both sides, each private type whose members users reach through a public one:
// a base class, an embedded struct or, in TypeScript, any type that a public signature names.
func (f *changedFile) exposePrivateTypes() {
	before, after := f.scannedFiles[0], f.scannedFiles[1]
	oldTypes, newTypes := indexPrivateTypes(before), indexPrivateTypes(after)
	if len(oldTypes) == 0 || len(newTypes) == 0 || isExcludedPath(f.Path()) {
		return
	}
	isExposed := map[string]bool{}
	var visit func(symbol *scan.Symbol, depth int)
	expose := func(name string) {
		if oldTypes[name] != nil && newTypes[name] != nil && !isExposed[name] {
			isExposed[name], oldTypes[name].IsPublic, newTypes[name].IsPublic = true, true, true
			visit(oldTypes[name], 0)
		}
	}
	visit = func(symbol *scan.Symbol, depth int) {
		isEmbedded := f.language == scan.Go && depth == 1 && strings.TrimPrefix(symbol.Type, "*") == symbol.Name
		if !symbol.IsPublic && !isEmbedded {
			return
		}
		if f.language == scan.TypeScript || f.language == scan.Python && symbol.Kind == scan.Class || isEmbedded {
			for name := range iterateWords(symbol.Type) {
				expose(name)
			}
		}
		for _, member := range symbol.Members {
			visit(member, depth+1)
		}
	}
	for _, symbol := range before.Members {
		visit(symbol, 0)
	}
	for _, name := range f.listSharedPythonBases(oldTypes) {
		expose(name)
	}
	for _, method := range slices.Concat(before.Members, after.Members) {
		method.IsPublic = method.IsPublic || isExposed[method.Receiver] && token.IsExported(method.Name)
	}
}

// listSharedPythonBases returns the private classes that a public class of any file derives from.
func (f *changedFile) listSharedPythonBases(privateTypes map[string]*scan.Symbol) (names []string) {
	if f.language != scan.Python {
		return nil
	}
	for _, symbol := range f.scannedFiles[0].Members {
		if privateTypes[symbol.Name] != nil && f.listPythonBases()[symbol.Name] {
			names = append(names, symbol.Name)
		}
	}
	return names
}

func indexPrivateTypes(file *scan.File) map[string]*scan.Symbol {
	types := map[string]*scan.Symbol{}
	for _, symbol := range file.Members {
		if !symbol.IsPublic && slices.Contains([]scan.Kind{scan.Class, scan.Interface, scan.Type, scan.Enum}, symbol.Kind) {
			types[symbol.Name] = symbol
		}
	}
	return types
}

var publicClassBases = lazy.Regexp(`^[A-Za-z]\w*(?:\[[^\]]*\])?\(([^)]*)\)`)

// findPythonBases returns the names that the public classes of the old package derive from.
func (c *comparison) findPythonBases() map[string]bool {
	bases := map[string]bool{}
	for _, file := range c.old.Files {
		if scan.DetectLanguage(file.Path) != scan.Python || isExcludedPath(file.Path) || slices.ContainsFunc(strings.Split(trimExtension(file.Path), "/"), isPrivatePython) {
			continue
		}
		content, _ := file.Read() // pairFiles has read it without an error.
		for declaration := range strings.SplitSeq("\n"+content, "\nclass ") {
			if match := publicClassBases().FindStringSubmatch(declaration); match != nil {
				for name := range iterateWords(match[1]) {
					bases[name] = true
				}
			}
		}
	}
	return bases
}
