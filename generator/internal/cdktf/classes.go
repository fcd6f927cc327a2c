package cdktf

import (
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// The modules that every package may have.
const (
	ProviderModule  Module = "provider"
	FunctionsModule Module = "provider-functions"
)

// reservedModuleNames are keywords of a strict TypeScript module, the names of built-in types,
// and files that are beside the directories of a published package.
var reservedModuleNames = newWordSet("string object function implements interface let package private protected " +
	"public static yield await license version provider")

// reservedTypeNames are the capitalised names that a generated module uses for something else.
var reservedTypeNames = []string{"Construct", "None", "True", "False"}

// classNamer names classes and structs in the official generator's order. That one ends a name with "A"
// when any earlier module has it, so a name depends on the whole package.
type classNamer struct {
	provider     string
	modules      map[string]bool
	packageNames map[string]struct{}
	moduleNames  map[string]struct{}
	diagnostics  model.Diagnostics

	moduleSuffixes, typeSuffixes collisionSuffixes
}

func nameClasses(provider string, classes []*Class) error {
	types := 0
	for _, c := range classes {
		types += len(c.Structs) + 2
	}
	n := classNamer{
		provider: provider, modules: newWordSet("provider providerfunctions"),
		packageNames: make(map[string]struct{}, types), moduleNames: map[string]struct{}{},
	}
	for _, c := range classes {
		n.nameModule(c)
		n.nameTypes(c)
	}
	return n.diagnostics.Err()
}

func (n *classNamer) nameModule(c *Class) {
	base := strings.TrimPrefix(c.Owner.Name, n.provider+"_")
	switch c.Owner.Kind {
	case model.Provider:
		c.Module, c.typeNamePrefix = ProviderModule, casing.AddPrefix("N", toPascalCase(n.provider+"_provider"))
		return
	case model.DataSource:
		base = "data_" + c.Owner.Name
	case model.Ephemeral:
		base = "ephemeral_" + c.Owner.Name
	default:
	}
	if reservedModuleNames[strings.ToLower(base)] {
		base += "_resource"
	}
	directory := casing.AddPrefix("n", casing.Kebab(casing.ASCII(base)))
	c.typeNamePrefix = toPascalCase(directory)
	if directory == "index" {
		directory = "index-resource"
	}
	// Go runs a directory's words together, so they must differ without their hyphens.
	key := strings.ReplaceAll(directory, "-", "")
	suffix := n.moduleSuffixes.findSuffix(key, func(suffix string) bool { return !n.modules[key+strings.ToLower(suffix)] })
	directory, c.typeNamePrefix = directory+strings.ReplaceAll(suffix, "A", "-a"), c.typeNamePrefix+suffix
	n.modules[strings.ReplaceAll(directory, "-", "")] = true
	c.Module = Module(casing.FileStem(directory))
}

func (n *classNamer) nameTypes(c *Class) {
	clear(n.moduleNames)
	n.typeSuffixes = collisionSuffixes{}
	for _, name := range reservedTypeNames {
		n.moduleNames[name] = struct{}{}
	}
	if c.Owner.Kind == model.Provider {
		n.moduleNames[c.typeNamePrefix+"Functions"] = struct{}{}
	}
	// Pins go first, so that no other name is in their way.
	own := &Struct{}
	n.applyPin(c.Owner, own)
	for _, s := range c.Structs {
		n.applyPin(c.Owner, s)
	}
	n.resolveName(own, c.typeNamePrefix)
	c.Name = own.Name
	n.resolveName(c.Config, c.Name+"Config")
	// Folded structs go last: official bindings lack them, so they must not move another name.
	for _, folded := range [...]bool{false, true} {
		for _, s := range c.Structs {
			if s.isFolded != folded {
				continue
			}
			name := c.typeNamePrefix + s.nameSuffix
			if len(name) >= 4 && strings.EqualFold(name[len(name)-4:], "list") {
				name += "Struct"
			}
			n.resolveName(s, name)
		}
	}
}

// resolveName gives s the preferred name, or the nearest free one, unless it is pinned.
func (n *classNamer) resolveName(s *Struct, expected string) {
	if !s.isFolded {
		if _, used := n.packageNames[expected]; used {
			expected += "A"
		}
		n.packageNames[expected] = struct{}{}
	}
	if s.Name != "" {
		return
	}
	n.typeSuffixes.findSuffix(expected, func(suffix string) bool {
		s.Name = expected + suffix
		return n.reserveName(s)
	})
}

func (n *classNamer) applyPin(owner *model.Owner, s *Struct) {
	if s.Name = owner.Pin("cdktf", s.Path); s.Name == "" {
		return
	}
	pos := owner.Annotations[s.Path].Pos
	if s.Name != casing.ASCII(s.Name) || s.Name[0] < 'A' || s.Name[0] > 'Z' {
		n.diagnostics = append(n.diagnostics, model.Errorf(pos, "the pinned CDKTF name %q in %s is not a class name", s.Name, owner.Path()).
			WithFix("start with a capital letter, and use only ASCII letters and digits"))
	} else if !n.reserveName(s) {
		n.diagnostics = append(n.diagnostics, model.Errorf(pos, "the pinned CDKTF name %q is already in use in %s", s.Name, owner.Path()).
			WithFix("pin another name"))
	}
}

// reserveName takes the name of s and those of its classes, if the module has none of them yet.
func (n *classNamer) reserveName(s *Struct) bool {
	names := append(make([]string, 0, 4), s.Name)
	for depth := 0; s.HasReferenceClasses && depth <= len(s.Collections); depth++ {
		names = append(names, s.Wrapper(depth))
	}
	for _, name := range names {
		if _, used := n.moduleNames[name]; used {
			return false
		}
	}
	for _, name := range names {
		n.moduleNames[name] = struct{}{}
	}
	return true
}
