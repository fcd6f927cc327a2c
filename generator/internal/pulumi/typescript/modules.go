package typescript

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// TSModule is one directory of a TypeScript SDK, and its namespaces among the types.
type TSModule struct {
	// Dir is the directory, with a slash at its end. Like all the names here, it is empty for the root.
	Dir string
	// Export is the name under which the parent exports the module, and Qualifier leads to it from the root: "core.v1.".
	Export, Qualifier string
	// Namespace is its name in types/input and types/output, and TypeQualifier leads to that from the root.
	Namespace, TypeQualifier string
	Children                 []*TSModule
	// Members holds resources, then functions, then enums. Objects holds the rest. Each is sorted by token.
	Members, Objects []*TSDecl

	names, files, namespaces casing.Set
}

// Walk visits m and every module beneath it, parents first.
func (m *TSModule) Walk(visit func(*TSModule)) {
	visit(m)
	for _, child := range m.Children {
		child.Walk(visit)
	}
}

func (ts *TypeScript) getSymbolModule(name string) *TSModule {
	if moved, ok := ts.Settings.ModuleToPackage[name]; ok {
		name = moved
	}
	return ts.getModuleByPath(name)
}

func (ts *TypeScript) getModuleByPath(name string) *TSModule {
	if m := ts.modules[name]; m != nil {
		return m
	}
	m := &TSModule{files: casing.Set{IgnoreCase: true}}
	ts.modules[name] = m
	// A module's own code cannot work where these mean something else.
	m.names.Reserve("require", "exports", "undefined")
	m.files.Reserve("index", "node_modules")
	if name == "" {
		m.names.Reserve("types")
		m.files.Reserve("types", "utilities", "bin", "dist", "scripts")
		return m
	}
	cut := strings.LastIndexByte(name, '/')
	ts.getModuleByPath(name[:max(0, cut)]).addChild(m, name[cut+1:])
	return m
}

func (m *TSModule) addChild(child *TSModule, segment string) {
	lower := strings.ToLower(segment)
	child.Dir = m.Dir + reserveTSName(&m.files, casing.FileStem(lower)) + "/"
	child.Export = reserveTSName(&m.names, formatTSModuleName(lower))
	child.Qualifier = m.Qualifier + child.Export + "."

	parts := strings.Split(segment, ".")
	for i, part := range parts {
		parts[i] = formatTSModuleName(part)
	}
	child.Namespace = m.namespaces.ReserveUnique(strings.Join(parts, "."))
	child.TypeQualifier = m.TypeQualifier + child.Namespace + "."

	at, _ := slices.BinarySearchFunc(m.Children, child, func(a, b *TSModule) int { return strings.Compare(a.Dir, b.Dir) })
	m.Children = slices.Insert(m.Children, at, child)
}

// formatTSModuleName puts an underscore before a reserved word, as Pulumi does for modules.
func formatTSModuleName(name string) string {
	if tssyntax.IsReserved(name) || name == "require" || name == "exports" {
		return "_" + name
	}
	return tssyntax.ToIdentifier(name)
}

// reserveTSName takes a name, or failing that the name and an underscore.
func reserveTSName(taken *casing.Set, name string) string {
	if taken.Add(name) {
		return name
	}
	return taken.ReserveUnique(name + "_")
}
