package pulumi

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/model"
)

// ConfigModule is the module of the configuration variables and their types.
const ConfigModule = "config"

// Bind resolves a package of either host. It needs no version.
func Bind(source *model.Package) (*Package, error) {
	p := &Package{
		Model: source, Name: source.Name, Version: version.ToSemantic(source.Version),
		resources: map[*model.Owner]*Resource{}, functions: map[*model.Owner]*Function{}, longViews: &viewIndexes{},
	}
	p.Whole, p.getSubjectIndex, p.getObjectsWithDefaults = p, sync.OnceValue(p.indexSubjects), sync.OnceValue(p.findObjectsWithDefaults)
	if source.Host == model.TerraformHost {
		bindTerraform(p)
	} else if err := bindPulumi(p); err != nil {
		return nil, err
	}
	p.markUsage()
	if source.Host == model.TerraformHost {
		// Nothing reaches a type that was merged into another of the same name.
		p.Objects = slices.DeleteFunc(p.Objects, func(o *Object) bool { return o.Usage == 0 })
	}
	p.assignModules()
	p.indexSymbols()
	return p, nil
}

// FormatProviderToken is the type token of a package's provider.
func FormatProviderToken(pkg string) string { return "pulumi:providers:" + pkg }

// Head returns the symbol, so that code can treat all that embed one alike.
func (s *Symbol) Head() *Symbol { return s }

type symbolHolder interface{ Head() *Symbol }

// assignModules sorts the members and assigns them to their modules.
func (p *Package) assignModules() {
	modules := map[string]*Module{"": {}}
	var module func(name string) *Module
	module = func(name string) *Module {
		if modules[name] == nil {
			modules[name] = &Module{Name: name}
			module(name[:max(0, strings.LastIndexByte(name, '/'))])
		}
		return modules[name]
	}
	groupByModule(p.Resources, func(name string) *[]*Resource { return &module(name).Resources })
	groupByModule(p.Functions, func(name string) *[]*Function { return &module(name).Functions })
	groupByModule(p.Objects, func(name string) *[]*Object { return &module(name).Objects })
	groupByModule(p.Enums, func(name string) *[]*Enum { return &module(name).Enums })
	p.Modules = slices.SortedFunc(maps.Values(modules), func(a, b *Module) int { return strings.Compare(a.Name, b.Name) })
}

func groupByModule[T symbolHolder](members []T, list func(module string) *[]T) {
	slices.SortFunc(members, func(a, b T) int {
		x, y := a.Head(), b.Head()
		if x.Token != y.Token {
			return strings.Compare(x.Token, y.Token)
		}
		return strings.Compare(x.Module+":"+x.Name, y.Module+":"+y.Name)
	})
	for _, member := range members {
		into := list(member.Head().Module)
		*into = append(*into, member)
	}
}

func sortProperties(properties []*Property) {
	slices.SortFunc(properties, func(a, b *Property) int { return strings.Compare(a.Name, b.Name) })
}

// The types that have no parts.
var (
	anyType    = &Type{Kind: model.Dynamic}
	stringType = &Type{Kind: model.String}
	leafTypes  = map[model.Kind]*Type{
		model.Dynamic: anyType, model.String: stringType,
		model.Number: {Kind: model.Number}, model.Integer: {Kind: model.Integer}, model.Bool: {Kind: model.Bool},
	}
)

// propertyVariants returns a property as required or optional, and copies it only when both are needed.
type propertyVariants struct {
	primary, secondary *Property
	isUsed             bool
}

func (v *propertyVariants) getVariant(required bool) *Property {
	if !v.isUsed {
		v.isUsed, v.primary.Required = true, required
	}
	if v.primary.Required == required {
		return v.primary
	}
	if v.secondary == nil {
		second := *v.primary
		second.Required, v.secondary = required, &second
	}
	return v.secondary
}
