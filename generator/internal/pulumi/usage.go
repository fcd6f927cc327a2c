package pulumi

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

func (p *Package) markUsage() {
	markAllProperties(p.Config, AsConfig)
	for _, r := range append([]*Resource{p.Provider}, p.Resources...) {
		markAllProperties(r.Inputs, AsInput|AsSetting)
		markAllProperties(r.State, AsInput)
		markAllProperties(r.Outputs, AsOutput)
		for _, method := range r.Methods {
			method.Function.markUsage(AsInput | AsSetting)
		}
	}
	for _, f := range p.Functions {
		f.markUsage(AsArgument)
	}
}

func (f *Function) markUsage(inputs Usage) {
	markAllProperties(f.Inputs, inputs)
	markAllProperties(f.Outputs, AsResult)
	if f.Returns != nil {
		markType(f.Returns, AsResult)
	}
}

func markAllProperties(properties []*Property, usage Usage) {
	for _, property := range properties {
		if property.Field == nil || property.Field.IsInput() {
			markType(property.Type, usage)
		} else {
			markType(property.Type, usage&^AsSetting)
		}
	}
}

func markType(t *Type, usage Usage) {
	if t.Plain && t.Object != nil && usage.Has(AsInput|AsArgument) {
		usage |= AsPlain
	}
	switch {
	case t.Object != nil && t.Object.Usage&usage != usage:
		t.Object.Usage |= usage
		markAllProperties(t.Object.Properties, usage)
	case t.Enum != nil:
		t.Enum.Usage |= usage
	case t.Kind == model.List || t.Kind == model.Map:
		markType(t.Elem, usage)
	}
	for _, member := range t.Members {
		markType(member, usage)
	}
}

// Select returns the part of the package that holds the selected owners and what they need.
func (p *Package) Select(includes func(*model.Owner) bool) *Package {
	needed := dependencyClosure{}
	needed.addProperties(p.Config)
	needed.addResource(p.Provider)
	for _, r := range slices.Concat(p.Resources, p.Overlays.Resources) {
		if includes(r.Owner) || slices.ContainsFunc(r.Methods, func(m *Method) bool { return includes(m.Function.Owner) }) {
			needed.addResource(r)
		}
	}
	for _, f := range slices.Concat(p.Functions, p.Overlays.Functions) {
		if includes(f.Owner) {
			needed.addFunction(f)
		}
	}
	part := *p
	part.Members, part.Overlays = p.filterMembers(needed), p.Overlays.filterMembers(needed)
	part.assignModules()
	return &part
}

func (m Members) filterMembers(needed dependencyClosure) Members {
	return Members{filterItems(m.Resources, needed), filterItems(m.Functions, needed), filterItems(m.Objects, needed), filterItems(m.Enums, needed)}
}

func filterItems[T symbolHolder](members []T, needed dependencyClosure) []T {
	return slices.DeleteFunc(slices.Clone(members), func(member T) bool { return !needed[member.Head()] })
}

// dependencyClosure is a set of symbols that includes every symbol that its members refer to.
type dependencyClosure map[*Symbol]bool

func (c dependencyClosure) addSymbol(s *Symbol) (isNew bool) {
	isNew, c[s] = !c[s], true
	return isNew
}

func (c dependencyClosure) addResource(r *Resource) {
	if !c.addSymbol(&r.Symbol) {
		return
	}
	c.addProperties(slices.Concat(r.Inputs, r.Outputs, r.State))
	for _, method := range r.Methods {
		c.addFunction(method.Function)
	}
}

func (c dependencyClosure) addFunction(f *Function) {
	c.addSymbol(&f.Symbol)
	c.addProperties(slices.Concat(f.Inputs, f.Outputs))
	if f.Returns != nil {
		f.Returns.VisitLeaves(c.addLeaf)
	}
}

func (c dependencyClosure) addProperties(properties []*Property) {
	for _, property := range properties {
		property.Type.VisitLeaves(c.addLeaf)
	}
}

func (c dependencyClosure) addLeaf(t *Type) {
	switch {
	case t.Object != nil && c.addSymbol(&t.Object.Symbol):
		c.addProperties(t.Object.Properties)
	case t.Enum != nil:
		c.addSymbol(&t.Enum.Symbol)
	case t.Resource != nil:
		c.addResource(t.Resource)
	}
}
