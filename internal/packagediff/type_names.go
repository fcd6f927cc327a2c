package packagediff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

var (
	dottedName = lazy.Regexp(`[A-Za-z_][\w]*(?:\.[A-Za-z_]\w*)*`)
	// namespaceImport captures the alias and the specifier of a TypeScript import of a whole module.
	namespaceImport = lazy.Regexp(`(?m)^import (?:type )?\* as (\w+) from ["'](\.[^"']*)["']`)
	// splitTypesFile captures the module that exports a file of types/input or types/output.
	splitTypesFile = lazy.Regexp(`^((?:.*/)?types/(?:input|output))(?:/|$)`)
)

// resolveType returns p's type with each name from the package's own modules in one form, however the file imports it.
func (p *symbolNode) resolveType() string {
	switch p.file.language {
	case scan.Python:
		return dottedName().ReplaceAllStringFunc(p.Type, p.resolvePythonName)
	case scan.TypeScript:
		return dottedName().ReplaceAllStringFunc(p.Type, p.resolveTypeScriptName)
	}
	return p.Type
}

// resolvePythonName qualifies a name by the public package that exports it, unless that is the file's own.
func (p *symbolNode) resolvePythonName(name string) string {
	elements := strings.Split(name, ".")
	specifier, isImported := p.source.Imports[elements[0]]
	module := resolveImport(p.file.Path(), specifier)
	if !isImported || specifier == "" || strings.HasPrefix(module, "/") || len(elements) == 1 {
		return name
	}
	elements[0] = p.source.GetOriginalName(elements[0])
	last := len(elements) - 1
	qualifier := getPublicPythonPath(path.Join(module, path.Join(elements[:last]...)))
	own := getPublicPythonPath(path.Dir(p.file.Path()))
	// The module outputs names its own classes without a qualifier.
	if qualifier == own || qualifier == path.Join(own, "outputs") && p.inferDirection() == outputFlow {
		return elements[last]
	}
	return strings.ReplaceAll(qualifier, "/", ".") + "." + elements[last]
}

// getPublicPythonPath returns a module's path up to its first private element.
func getPublicPythonPath(module string) string {
	elements := strings.Split(module, "/")
	if private := slices.IndexFunc(elements, isPrivatePython); private >= 0 {
		elements = elements[:private]
	}
	return path.Join(elements...)
}

// resolveTypeScriptName removes the qualifier of a name that is in the symbol's own module and namespace.
func (p *symbolNode) resolveTypeScriptName(name string) string {
	alias, rest, isQualified := strings.Cut(name, ".")
	own := getModulePath(p.file.Path())
	if match := splitTypesFile().FindStringSubmatch(own); match != nil {
		own = match[1]
	}
	if !isQualified || resolveImport(p.file.Path(), p.findNamespaceImport(alias)) != own {
		return name
	}
	namespace := ""
	for outer := p.parent; outer != nil; outer = outer.parent {
		if outer.Kind == scan.Namespace {
			namespace = outer.Name + "." + namespace
		}
	}
	if local, found := strings.CutPrefix(rest, namespace); found && !strings.Contains(local, ".") {
		return local
	}
	return name
}

// findNamespaceImport returns the specifier of the module that the file imports as alias, or "".
func (p *symbolNode) findNamespaceImport(alias string) string {
	const headerBytes = 4096
	for _, match := range namespaceImport().FindAllStringSubmatch(p.source.GetHeader(headerBytes), -1) {
		if match[1] == alias {
			return match[2]
		}
	}
	return ""
}

// enumDeclaration captures the name of a Python enum and its base, or that of a TypeScript enum and the start of its first value.
var enumDeclaration = lazy.Regexp(`(?m)^class (\w+)\((?:\w+\.)?(str|int|float), (?:\w+\.)?Enum\)|^export (?:declare )?const (\w+)(?: =|:) \{[^}]*?\n\s*(?:readonly )?\w+: (["\d-])`)

type enumKey struct {
	language scan.Language
	name     string
}

// findEnumBases returns the primitive type of each enum in the enum modules of pkg. It is "" for a name that enums of several types share.
func findEnumBases(pkg *archive.Package) map[enumKey]string {
	bases := map[enumKey]string{}
	for _, file := range pkg.Files {
		if !strings.Contains(file.Path, "enums") || scan.DetectLanguage(file.Path) == "" {
			continue
		}
		for _, match := range enumDeclaration().FindAllStringSubmatch(readText(file), -1) {
			name, base := enumKey{scan.DetectLanguage(file.Path), match[1] + match[3]}, match[2]
			if match[4] == `"` {
				base = "string"
			} else if match[4] != "" {
				base = "number"
			}
			if earlier, isShared := bases[name]; isShared && earlier != base {
				base = ""
			}
			bases[name] = base
		}
	}
	return bases
}

// replaceEnums returns a type with each enum replaced by the primitive type that its members are.
func replaceEnums(language scan.Language, written string, bases map[enumKey]string) string {
	return dottedName().ReplaceAllStringFunc(written, func(name string) string {
		return cmp.Or(bases[enumKey{language, name[strings.LastIndexByte(name, '.')+1:]}], name)
	})
}
