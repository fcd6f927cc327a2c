package python

import (
	"path"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	lazyinit "github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
)

var (
	allAssignment    = lazyinit.Regexp(`(?m)^__all__\b[^=\n]*=\s*[\[(]([^\])]*)`)
	quotedName       = lazyinit.Regexp(`["'](\w+)["']`)
	publicDefinition = lazyinit.Regexp(`(?m)^(?:(?:class|def|async def) +([A-Za-z]\w*)|([A-Za-z]\w*) *(?::[^=\n]+)?= )`)
	longString       = lazyinit.Regexp(`(?s)""".*?"""|'''.*?'''`)
)

// listPublicNames returns a source's __all__ or, without one, what it defines at the top level.
func listPublicNames(source string) (names []string) {
	pattern, source := publicDefinition(), longString().ReplaceAllString(source, "")
	if match := allAssignment().FindStringSubmatch(source); match != nil {
		pattern, source = quotedName(), match[1]
	}
	names = xslices.Map(pattern.FindAllStringSubmatch(source, -1), func(match []string) string { return strings.Join(match[1:], "") })
	slices.Sort(names)
	return slices.Compact(names)
}

// declareOverlayModules gives each hand-written resource and function an importable module, as Pulumi does, even if no file is supplied.
// ownPackages are the directories that have a hand-written __init__.py.
func (s *sdkPlanner) declareOverlayModules(ownPackages []string) {
	declare := func(symbol *pulumi.Symbol) {
		dotted := s.py.formatModulePath(symbol.Module, listPythonVariables(s.pkg))
		directory := strings.ReplaceAll(dotted, ".", "/") + "/"
		if !slices.ContainsFunc(ownPackages, func(own string) bool { return strings.HasPrefix(directory, own) }) {
			s.getModule(dotted)
		}
	}
	for _, r := range s.pkg.Overlays.Resources {
		declare(&r.Symbol)
	}
	for _, fn := range s.pkg.Overlays.Functions {
		declare(&fn.Symbol)
	}
}

// indexOverlays exports each hand-written file from its module. A directory with its own __init__.py decides for itself.
func (s *sdkPlanner) indexOverlays(overlays []target.Overlay) {
	var ownPackages []string
	for _, overlay := range overlays {
		if directory, name := path.Split(overlay.Path); name == "__init__.py" {
			ownPackages = append(ownPackages, directory)
		}
	}
	s.declareOverlayModules(ownPackages)
	for _, overlay := range overlays {
		directory, name := path.Split(overlay.Path)
		stem, isSource := strings.CutSuffix(name, ".py")
		isInOwnPackage := slices.ContainsFunc(ownPackages, func(own string) bool { return strings.HasPrefix(directory, own) && overlay.Path != own+"__init__.py" })
		switch {
		case !isSource || isInOwnPackage || strings.HasPrefix(directory, "tests/"):
		case stem == "__init__" && directory != "":
			parent, child := path.Split(strings.TrimSuffix(directory, "/"))
			m := s.getModule(formatModuleName(parent))
			m.children = append(m.children, child)
		case !strings.HasPrefix(stem, "_"):
			s.getModule(formatModuleName(directory)).members.addEntry(stem, listPublicNames(overlay.Content)...)
		}
	}
}

func formatModuleName(directory string) string {
	return strings.ReplaceAll(strings.TrimSuffix(directory, "/"), "/", ".")
}
