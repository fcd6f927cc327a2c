package packagediff

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/packagediff/scan"
)

// symbolNode is a symbol with its ancestors. The node without a parent is the file itself.
type symbolNode struct {
	*scan.Symbol
	parent *symbolNode
	file   *changedFile
	source *scan.File
}

func (p *symbolNode) newChild(symbol *scan.Symbol) *symbolNode {
	return &symbolNode{symbol, p, p.file, p.source}
}

// getLine returns the line of the symbol, or of its nearest parent that has an offset. It is zero for a file.
func (p *symbolNode) getLine() int {
	switch {
	case p.parent == nil:
		return 0
	case p.Offset == 0 && p.parent.parent != nil:
		return p.parent.getLine()
	}
	return p.source.FindLine(p.Offset)
}

func (p *symbolNode) isPublic() bool { return p.parent == nil || p.IsPublic && p.parent.isPublic() }

// isTopLevel reports whether the symbol is directly in a module or a namespace.
func (p *symbolNode) isTopLevel() bool {
	return p.parent == nil || p.parent.Kind == scan.Module || p.parent.Kind == scan.Namespace
}

// isMember reports whether the symbol belongs to a class, a type or a function.
func (p *symbolNode) isMember() bool { return !p.isTopLevel() || p.Receiver != "" }

func (p *symbolNode) isMethodArgument() bool {
	return p.Kind == scan.Argument && p.parent.isMember() && p.parent.Name != "__init__"
}

func (p *symbolNode) getTopLevel() *symbolNode {
	for !p.isTopLevel() {
		p = p.parent
	}
	return p
}

// getOwnerName returns the name of the class, type or function that holds the symbol, or is it.
func (p *symbolNode) getOwnerName() string {
	return cmp.Or(p.getTopLevel().Receiver, p.getTopLevel().Name)
}

// getPath returns the module, followed by the dotted names that lead to the symbol.
func (p *symbolNode) getPath() string {
	if p.parent == nil {
		return cmp.Or(getModuleName(p.file.Path()), p.file.Path())
	}
	return joinNames(p.getContainerPath(), p.Receiver, p.Name)
}

func (p *symbolNode) getContainerPath() string {
	if p.parent.parent == nil {
		return getModuleName(p.file.getExportedPath())
	}
	return p.parent.getPath()
}

// getHeading returns the path of the owner.
func (p *symbolNode) getHeading() string {
	if p.parent == nil {
		return p.getPath()
	}
	return joinNames(p.getTopLevel().getContainerPath(), p.getOwnerName())
}

func joinNames(names ...string) string {
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ".")
}

// getScope returns the qualifier that distinguishes equal names in one package: the namespace, or else the directory.
func (p *symbolNode) getScope() string {
	if outer := p.getTopLevel().parent; outer != nil && outer.Kind == scan.Namespace {
		return outer.Name
	}
	return path.Base(path.Dir(p.file.getExportedPath()))
}

// schemaElement identifies one schema element, however many declarations a generator emits for it.
type schemaElement struct{ scope, groupName, member string }

func (p *symbolNode) computeSubject() schemaElement {
	if p.parent == nil {
		return schemaElement{groupName: p.file.Path()}
	}
	s := schemaElement{scope: p.getScope(), groupName: getBaseName(p.getOwnerName())}
	if p.isMember() {
		s.member = normalizeName(p.Name)
	}
	// A positional argument means little without its method, and an accessor's means the field.
	if p.Kind == scan.Argument && p.file.language != scan.Python && p.parent.isMember() {
		if method := normalizeName(p.parent.Name); stripAccessor(method) != method {
			s.member = method
		} else {
			s.member = method + "." + s.member
		}
	}
	return s
}

// matchesFileName reports whether the file is named after the symbol, as a resource's is.
func (p *symbolNode) matchesFileName() bool {
	return slices.Contains(stripRoleSuffixes(p.getOwnerName()), p.file.getNormalizedStem())
}

func (f *changedFile) getNormalizedStem() string {
	if isIndex(f.Path()) {
		return normalizeName(path.Base(path.Dir(f.Path())))
	}
	return normalizeName(path.Base(trimExtension(f.Path())))
}

// dataFlow is the direction in which values pass through a symbol.
type dataFlow uint8

const (
	bidirectional dataFlow = iota
	inputFlow
	outputFlow
)

func (p *symbolNode) inferDirection() dataFlow {
	owner, file := normalizeName(p.getOwnerName()), path.Base(trimExtension(p.file.Path()))
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(owner, ending) })
	}
	// A TypeScript SDK can split types/input and types/output into one file for each module.
	if _, rest, found := strings.Cut("/"+p.file.Path(), "/types/"); found && p.file.language == scan.TypeScript {
		if directory, _, isNested := strings.Cut(rest, "/"); isNested && (directory == "input" || directory == "output") {
			file = directory
		}
	}
	isResult := endsIn("result") || file == "output" || file == "outputs" || p.file.outputTypes[p.getOwnerName()]
	switch {
	case p.Kind == scan.Argument && isResult && p.parent.Name == "__init__":
		return outputFlow // Only the runtime makes these.
	case p.Kind == scan.Argument:
		return inputFlow
	case p.Kind == scan.Field && strings.HasPrefix(p.Type, "pulumi.Output"):
		return outputFlow
	case isResult || p.Kind == scan.Function || p.Kind == scan.Method && !p.IsRequired || p.Kind == scan.Variable:
		return outputFlow
	case p.Kind == scan.Type || endsIn("args", "argsdict", "config", "state", "props", "options") || file == "input":
		return inputFlow
	case p.Kind == scan.Field && p.parent.Kind == scan.Class && !p.IsWritable && !p.IsRequired:
		return outputFlow
	}
	return bidirectional
}
