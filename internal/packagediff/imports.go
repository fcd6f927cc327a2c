package packagediff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// importBinding is one name that an import binds. The name is empty for an import that binds none, and member for a whole module.
type importBinding struct{ name, specifier, member string }

// Each pattern captures what is bound, and the specifier of the module.
var (
	pythonFromImportPattern = lazy.Regexp(`^from ([\w.]+) import \(?([^#)]*)`)
	pythonImportPattern     = lazy.Regexp(`^import ([\w.]+)(?: as (\w+))?`)
	scriptImportPattern     = lazy.Regexp(`^(?:import (?:type )?(?:\* as (\w+)|\{([^}]*)\}|(\w+)) from |(?:const|var|let) (\w+) = (?:\w+\()?require\(|.*?\b(?:from |import |require\())["']([^"']+)["']`)
	goImportPattern         = lazy.Regexp(`^(?:import |\t)(?:([\w.]+) )?"([\w./@-]+?)(/v\d+)?"$`)
)

// listImports returns the imports of a file that each fit on a line. In Python, only those at the top level count.
func listImports(language scan.Language, code string) (bindings []importBinding) {
	parse := map[scan.Language]func(string) []importBinding{scan.Python: parsePythonImport, scan.TypeScript: parseScriptImport, scan.Go: parseGoImport}[language]
	for line := range strings.Lines(code) {
		if parse == nil || language == scan.Go && strings.HasPrefix(line, "func ") {
			break
		}
		bindings = append(bindings, parse(strings.TrimRight(line, "\r\n"))...)
	}
	return bindings
}

// parseImportedMembers reads a list such as "a, b as c".
func parseImportedMembers(specifier, list string) (bindings []importBinding) {
	for item := range strings.SplitSeq(list, ",") {
		if words := strings.Fields(item); len(words) > 0 {
			bindings = append(bindings, importBinding{words[len(words)-1], specifier, words[0]})
		}
	}
	return bindings
}

func parsePythonImport(line string) []importBinding {
	if !strings.HasPrefix(line, "from ") && !strings.HasPrefix(line, "import ") {
		return nil
	}
	if match := pythonFromImportPattern().FindStringSubmatch(line); match != nil {
		return parseImportedMembers(match[1], match[2])
	}
	if match := pythonImportPattern().FindStringSubmatch(line); match != nil {
		top, _, _ := strings.Cut(match[1], ".")
		return []importBinding{{name: cmp.Or(match[2], top), specifier: match[1]}}
	}
	return nil
}

func parseScriptImport(line string) []importBinding {
	isImport := strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export ") && strings.Contains(line, " from ") || strings.Contains(line, "require(")
	if code := strings.TrimSpace(line); !isImport || strings.HasPrefix(code, "*") || strings.HasPrefix(code, "//") {
		return nil
	}
	switch match := scriptImportPattern().FindStringSubmatch(line); {
	case match == nil:
		return nil
	case match[2] != "":
		return parseImportedMembers(match[5], match[2])
	default:
		return []importBinding{{name: match[1] + match[3] + match[4], specifier: match[5]}}
	}
}

func parseGoImport(line string) []importBinding {
	if match := goImportPattern().FindStringSubmatch(line); match != nil {
		return []importBinding{{name: cmp.Or(match[1], path.Base(match[2])), specifier: match[2] + match[3]}}
	}
	return nil
}

// listModules returns the modules of the importer's own package that b can name. A Python member may be a submodule.
func (b importBinding) listModules(importer string) []string {
	module := resolveImport(importer, b.specifier)
	switch language := scan.DetectLanguage(importer); {
	case language == scan.Go || strings.HasPrefix(module, "/"):
		return nil
	case language == scan.Python && b.member != "":
		return []string{module, path.Join(module, b.member)}
	}
	return []string{module}
}

var (
	scriptSuffixes = []string{"", ".js", ".cjs", ".mjs", ".json", "/index.js"}
	// importSuffixes lead from a module to a file that can serve an importer with that extension. Any other importer is TypeScript.
	importSuffixes = map[string][]string{
		".py": {".py", "/__init__.py"}, ".pyi": {".py", "/__init__.py", ".pyi", "/__init__.pyi"},
		".js": scriptSuffixes, ".cjs": scriptSuffixes, ".mjs": scriptSuffixes,
	}
	typeScriptSuffixes = slices.Concat(scriptSuffixes, moduleSuffixes[scan.TypeScript], []string{".tsx"})
)

// hasModule reports whether pkg has a file from which importer can load module.
func hasModule(pkg *archive.Package, importer, module string) bool {
	suffixes := importSuffixes[path.Ext(importer)]
	if suffixes == nil {
		suffixes = typeScriptSuffixes
	}
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		_, found := pkg.Find(path.Clean(module + suffix))
		return found
	})
}

// typingModules give the same Python names in different releases of the language.
var typingModules = []string{"typing", "typing_extensions", "collections.abc"}

// checkImportEdits reports whether the edits to the file's imports keep its meaning: each new import of
// the package's own modules resolves, and each name that is still used comes from an equivalent module.
func (f *changedFile) checkImportEdits() bool {
	before, after := listImports(f.language, f.before), listImports(f.language, f.after)
	isLocal := func(b importBinding) bool {
		return b.listModules(f.Path()) != nil || f.language == scan.Go && (strings.HasPrefix(b.specifier, f.old.PublishedName+"/") || strings.HasPrefix(b.specifier, f.new.PublishedName+"/"))
	}
	for _, added := range after {
		modules := added.listModules(f.Path())
		// In "from . import name", the name is a submodule unless the index declares it.
		if len(modules) == 2 && strings.Trim(added.specifier, ".") == "" && !strings.Contains(f.readIndexFile(f.new, modules[0]), added.member) {
			modules = modules[1:]
		}
		if modules != nil && !hasModule(f.new, f.Path(), modules[0]) && !slices.Contains(before, added) {
			return false
		}
	}
	return !slices.ContainsFunc(before, func(lost importBinding) bool {
		return lost.name != "" && !slices.ContainsFunc(after, func(kept importBinding) bool {
			return kept.name == "*" || kept.name == lost.name && (kept.specifier == lost.specifier || isLocal(kept) && isLocal(lost) ||
				slices.Contains(typingModules, kept.specifier) && slices.Contains(typingModules, lost.specifier))
		}) && f.scannedFiles[1] != nil && usesBinding(&f.scannedFiles[1].Symbol, lost) &&
			!slices.ContainsFunc(f.scannedFiles[1].Members, func(member *scan.Symbol) bool { return member.Name == lost.name })
	})
}

// usesBinding reports whether the code of a symbol, apart from its documentation, refers to the name that b binds.
func usesBinding(symbol *scan.Symbol, b importBinding) bool {
	isModule := b.member == "" || strings.Trim(b.specifier, ".") == ""
	for _, piece := range slices.Concat(symbol.Signature, symbol.Body) {
		for before, after, found := strings.Cut(piece, b.name); found; before, after, found = strings.Cut(after, b.name) {
			isStart := before == "" || !textdiff.IsIdentifierByte(before[len(before)-1]) && !strings.ContainsAny(before[len(before)-1:], "./")
			if isStart && (strings.HasPrefix(after, ".") || !isModule && after != "" && !textdiff.IsIdentifierByte(after[0])) {
				return true
			}
		}
	}
	return slices.ContainsFunc(symbol.Members, func(member *scan.Symbol) bool { return usesBinding(member, b) })
}
