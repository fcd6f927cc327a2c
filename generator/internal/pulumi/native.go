package pulumi

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"encoding/json/v2"

	"github.com/schemagen/schemagen/model"
)

// PinKey is the runtime's name in [model.FieldAnnotations.Pins].
const PinKey = "pulumi"

// nativeBinder binds a Pulumi package, whose tokens and wire names are given.
type nativeBinder struct {
	*Package
	moduleFormat *regexp.Regexp
	objects      map[string]*Object
	enums        map[string]*Enum
	byToken      map[string]*Resource
	imports      map[importKey]*Import
	diagnostics  model.Diagnostics
}

func bindPulumi(p *Package) error {
	source, facts := p.Model, cmp.Or(p.Model.Pulumi, &model.PulumiPackage{})
	format, err := regexp.Compile(cmp.Or(facts.ModuleFormat, "(.*)"))
	if err != nil {
		return model.Errorf(source.Pos, "the module format is not a regular expression: %v", err).
			WithFix("use a pattern whose first group is the module, such as (.*)(?:/[^/]*)")
	}
	// The plugin answers only to its own name, whatever the SDK is called.
	p.Name, p.Parameterization = cmp.Or(source.ProviderName, source.Name), facts.Parameterization
	n := nativeBinder{Package: p, moduleFormat: format, objects: make(map[string]*Object, len(source.Types)), enums: map[string]*Enum{}, byToken: map[string]*Resource{}}
	if n.imports, err = p.bindDependencies(); err != nil {
		return err
	}
	n.declareTypes()
	n.declareResources()
	for _, object := range slices.Concat(n.Objects, n.Overlays.Objects) {
		object.Properties = n.bindMembers(object.Shape)
		splitRequiredNames(object)
	}
	if facts.Config != nil {
		p.Config = n.bindMembers(facts.Config)
	}
	methods := map[*Function]bool{}
	n.fillResource(p.Provider, methods)
	for _, owner := range source.OfKind(model.Resource) {
		n.fillResource(p.resources[owner], methods)
	}
	for _, owner := range source.OfKind(model.PulumiFunction) {
		if f := n.bindFunction(owner); !methods[f] {
			destination := n.selectMembers(&f.Symbol)
			destination.Functions = append(destination.Functions, f)
		}
	}
	p.findReplacements()
	return n.diagnostics.Err()
}

func (n *nativeBinder) buildSymbol(token string) Symbol {
	s := Symbol{Token: token, Name: getTokenName(token)}
	if strings.Count(token, ":") == 2 && !strings.HasPrefix(token, FormatProviderToken("")) {
		path := token[strings.IndexByte(token, ':')+1 : strings.LastIndexByte(token, ':')]
		if module := matchModule(n.moduleFormat, path); module != "index" {
			s.Module = strings.Trim(module, "/")
		}
	}
	return s
}

// matchModule returns the first group of format in path, or "". The two formats that nearly
// every schema has are matched by hand, since a large package has 100,000 tokens.
func matchModule(format *regexp.Regexp, path string) string {
	if !strings.Contains(path, "\n") {
		switch format.String() {
		case "(.*)":
			return path
		case "(.*)(?:/[^/]*)":
			return path[:max(0, strings.LastIndexByte(path, '/'))]
		}
	}
	if match := format.FindStringSubmatch(path); len(match) > 1 {
		return match[1]
	}
	return ""
}

func (n *nativeBinder) selectMembers(s *Symbol) *Members {
	if s.Overlay.Is {
		return &n.Overlays
	}
	return &n.Members
}

func getOwnerFacts(owner *model.Owner) *model.PulumiOwner {
	return cmp.Or(owner.Pulumi, &model.PulumiOwner{})
}

func (n *nativeBinder) buildOwnerSymbol(owner *model.Owner) Symbol {
	s, facts := n.buildSymbol(owner.Name), getOwnerFacts(owner)
	s.Name = cmp.Or(owner.Pin(PinKey, ""), s.Name)
	s.Description, s.Deprecation, s.Language, s.Overlay = owner.Summary(), owner.Deprecation, facts.Language, facts.Overlay
	return s
}

func (n *nativeBinder) declareTypes() {
	for _, t := range n.Model.Types {
		s, named := n.buildSymbol(t.Token), cmp.Or(t.Named, &model.Named{})
		s.Description, s.Deprecation, s.Language, s.Overlay = named.Description, named.Deprecation, named.Language, named.Overlay
		destination := n.selectMembers(&s)
		if t.Kind == model.Enum {
			n.enums[t.Token] = &Enum{Symbol: s, Elem: n.bindType(t.Elem), Values: named.Values}
			destination.Enums = append(destination.Enums, n.enums[t.Token])
			continue
		}
		object := &Object{Symbol: s, Shape: t.Shape}
		n.objects[t.Token], destination.Objects = object, append(destination.Objects, object)
	}
}

func (n *nativeBinder) declareResources() {
	provider := n.Model.Provider()
	n.Provider = &Resource{Symbol: n.buildOwnerSymbol(provider), Owner: provider, IsProvider: true}
	n.Provider.Token, n.Provider.Name = FormatProviderToken(n.Name), "Provider"
	n.byToken[n.Provider.Token] = n.Provider
	for _, owner := range n.Model.OfKind(model.Resource) {
		r := &Resource{Symbol: n.buildOwnerSymbol(owner), Owner: owner}
		n.resources[owner], n.byToken[r.Token] = r, r
		destination := n.selectMembers(&r.Symbol)
		destination.Resources = append(destination.Resources, r)
	}
}

func (n *nativeBinder) fillResource(r *Resource, methods map[*Function]bool) {
	facts := getOwnerFacts(r.Owner)
	r.IsComponent, r.HasState, r.Aliases = facts.Component, facts.HasState, r.Owner.Aliases
	views := n.bindViews(r.Owner, r.HasState)
	r.Inputs, r.Outputs, r.State = views[model.InputView], views[model.OutputView], views[model.StateView]
	for _, name := range slices.Sorted(maps.Keys(facts.Methods)) {
		owner := n.Model.Find(model.PulumiFunction, facts.Methods[name])
		if owner == nil {
			n.diagnostics = append(n.diagnostics, model.Errorf(r.Owner.Pos, "the method %q of %s has no function %s", name, r.Token, facts.Methods[name]).
				WithFix("declare the function, or remove the method"))
			continue
		}
		f := n.bindFunction(owner)
		f.Inputs = slices.DeleteFunc(f.Inputs, func(p *Property) bool { return p.Name == SelfArgument })
		r.Methods, methods[f] = append(r.Methods, &Method{Name: name, Function: f}), true
	}
}

func (n *nativeBinder) bindFunction(owner *model.Owner) *Function {
	if f := n.functions[owner]; f != nil {
		return f
	}
	facts, views := getOwnerFacts(owner), n.bindViews(owner, false)
	f := &Function{
		Symbol: n.buildOwnerSymbol(owner), Owner: owner, Inputs: views[model.InputView], Outputs: views[model.OutputView],
		Positional: len(facts.Positional) > 0, PlainResult: facts.PlainResult,
		EmptyInputs: facts.EmptyInputs, EmptyOutputs: facts.EmptyOutputs, OutputFormOnly: facts.OutputFormOnly,
	}
	if facts.Returns != nil {
		f.Returns = n.bindType(facts.Returns)
	}
	slices.SortStableFunc(f.Inputs, func(a, b *Property) int {
		return slices.Index(facts.Positional, a.Name) - slices.Index(facts.Positional, b.Name)
	})
	n.functions[owner] = f
	return f
}

func (n *nativeBinder) bindViews(owner *model.Owner, hasState bool) (views [3][]*Property) {
	for _, f := range owner.Body.Fields {
		var shared propertyVariants
		for view := range model.View(len(views)) {
			field, presence := f.In(view)
			if presence == model.Absent || view == model.StateView && !hasState {
				continue
			}
			if shared.primary == nil || shared.primary.Field != field {
				shared = propertyVariants{primary: n.bindProperty(owner, field, owner.Describe(f.Name, field))}
			}
			views[view] = append(views[view], shared.getVariant(presence == model.AlwaysPresent))
		}
	}
	return views
}

func (n *nativeBinder) bindMembers(shape *model.Shape) []*Property {
	properties := make([]*Property, len(shape.Fields))
	for i, f := range shape.Fields {
		properties[i] = n.bindProperty(nil, f, f.Description)
		properties[i].Required = f.Required
	}
	return properties
}

// bindProperty binds a field of owner, which is nil for that of a named type.
func (n *nativeBinder) bindProperty(owner *model.Owner, f *model.Field, description string) *Property {
	p := &Property{
		Name: f.Name, Type: n.bindType(f.Type), Secret: f.Sensitive, Environment: f.Environment, Field: f, Path: f.Name,
		Description: owner.MaskDescription(f.Name, f, description), Deprecation: owner.MaskDeprecation(f.Name, f),
	}
	if f.Default != model.Null {
		p.Default = f.Default
	}
	if facts := f.Pulumi; facts != nil {
		p.Const, p.ReplaceOnChanges, p.Language = facts.Const, facts.ReplaceOnChanges, facts.Language
	}
	return p
}

func (n *nativeBinder) bindType(t *model.Type) *Type {
	if t.Package != nil {
		return &Type{Kind: model.Dynamic, Plain: t.Plain, External: t, Import: n.imports[importKey{*t.Package, t.Kind, t.Token}]}
	}
	if leaf := leafTypes[t.Kind]; leaf != nil && !t.Plain {
		return leaf
	}
	bound := &Type{Kind: t.Kind, Plain: t.Plain, Discriminator: t.Discriminator}
	switch t.Kind {
	case model.Object:
		bound.Object = n.objects[t.Token]
	case model.Enum:
		bound.Enum = n.enums[t.Token]
	case model.ResourceRef:
		bound.Resource = n.byToken[t.Token]
	case model.Tuple:
		return &Type{Kind: model.List, Elem: anyType, Plain: t.Plain}
	default:
		if t.Kind == model.Set {
			bound.Kind = model.List
		}
		if t.Elem != nil {
			bound.Elem = n.bindType(t.Elem)
		}
		for _, member := range t.Members {
			bound.Members = append(bound.Members, n.bindType(member))
		}
		return bound
	}
	if bound.Object == nil && bound.Enum == nil && bound.Resource == nil {
		n.diagnostics = append(n.diagnostics, model.Errorf(n.Model.Pos, "the package does not declare the %s %q", t.Kind, t.Token).
			WithFix("declare it under that token"))
	}
	return bound
}

// requiredLists are how a schema overrules "required" for TypeScript.
type requiredLists struct {
	Inputs  []string `json:"requiredInputs"`
	Outputs []string `json:"requiredOutputs"`
}

func parseRequiredLists(settings model.Value) (lists requiredLists) {
	if json.Unmarshal([]byte(settings), &lists) != nil {
		return requiredLists{}
	}
	return lists
}

func splitRequiredNames(object *Object) {
	var lists requiredLists
	if settings := object.Language["nodejs"]; settings != "" {
		lists = parseRequiredLists(settings)
	}
	for _, p := range object.Properties {
		p.RequiredIn = lists.Inputs == nil && p.Required || slices.Contains(lists.Inputs, p.Name)
		p.RequiredOut = lists.Outputs == nil && p.Required || slices.Contains(lists.Outputs, p.Name)
	}
}
