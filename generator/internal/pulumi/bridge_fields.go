package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/folding"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/inflection"
	"github.com/schemagen/schemagen/internal/xmaps"
	"github.com/schemagen/schemagen/model"
)

// ownerBinder binds the fields of one Terraform owner.
type ownerBinder struct {
	pkg   string
	owner *model.Owner
	// root is where the names of the owner's types start.
	root        nameStem
	module      string
	folds       folding.Folds
	foldedTypes map[model.FoldKey]*Type
	// declarations is in order of nearness to the owner. Those from filled on still lack their properties.
	declarations []*declaration
	filledCount  int
}

// nameStem is a type's name as the plugin serves it and as the SDK shows it. Modules and pins make them differ.
type nameStem struct{ pluginName, displayName string }

func (s nameStem) appendSuffix(word string) nameStem {
	served := s.pluginName + word
	if s.pluginName == s.displayName {
		return nameStem{served, served}
	}
	return nameStem{served, s.displayName + word}
}

// deriveChild names the type of a property by its path. That of a configuration variable has no parent.
func (s nameStem) deriveChild(p *Property) nameStem {
	switch {
	case s == nameStem{}:
		return nameStem{p.Name, p.Name}
	case isUnflattenedSequence(p.Field):
		return s.appendSuffix(ToTitleCase(inflection.Singularize(p.Name)))
	}
	return s.appendSuffix(ToTitleCase(p.Name))
}

// declaration is an object whose name may yet turn out to be taken.
type declaration struct {
	Object
	// reference is the one type through which properties reach the object.
	reference Type
	nameStem  nameStem
	// isPinned marks a name that the user chose, and hasDisplacedToken an object that lost its token to another.
	isPinned, hasDisplacedToken bool
	// isSynthesized marks a folded type whose name the plugin does not know.
	isSynthesized bool
	// allOptional marks an object type none of whose members is declared optional. The protocol cannot
	// distinguish that from a provider that does not state optionality, so the plugin makes them all optional.
	allOptional bool
}

func isRequiredInput(f *model.Field) bool { return !f.Optional && !f.Computed }
func isAlwaysOutput(f *model.Field) bool  { return !f.Optional || f.Computed }

func (b *ownerBinder) initOwner(owner *model.Owner, s *Symbol) {
	b.owner, b.module, b.folds, b.foldedTypes = owner, s.Module, folding.FoldShapes(owner), nil
	b.root = nameStem{getTokenName(s.Token), s.Name}
}

func (b *ownerBinder) bindResource(r *Resource, prefix string) {
	b.initOwner(r.Owner, &r.Symbol)
	for _, p := range b.bindProperties(r.Owner.Body, "", b.root, listReservedNames(r.Owner, b.pkg, prefix)) {
		if p.Name == "id" {
			continue
		}
		f, views := p.Field, propertyVariants{primary: p}
		// The plugin makes up a name where the program gives none.
		autoNamed := f.Name == "name" && f.IsInput() && f.Type.Kind == model.String
		if f.IsInput() {
			r.Inputs = append(r.Inputs, views.getVariant(isRequiredInput(f) && !autoNamed))
		}
		r.Outputs = append(r.Outputs, views.getVariant(isAlwaysOutput(f) || autoNamed))
		r.State = append(r.State, views.getVariant(false))
	}
	b.fillResource(isRequiredInput, isAlwaysOutput)
}

func (b *ownerBinder) bindFunction(fn *Function) {
	b.initOwner(fn.Owner, &fn.Symbol)
	for _, p := range b.bindProperties(fn.Owner.Body, "", b.root, nil) {
		views := propertyVariants{primary: p}
		if p.Field.IsInput() {
			fn.Inputs = append(fn.Inputs, views.getVariant(isRequiredInput(p.Field)))
		}
		fn.Outputs = append(fn.Outputs, views.getVariant(isAlwaysOutput(p.Field)))
	}
	b.fillResource(isAlwaysOutput, isAlwaysOutput)
}

// bindProvider binds the provider's fields twice, because the plugin gives the configuration variables types of their own.
func (b *ownerBinder) bindProvider(r *Resource) (config []*Property) {
	b.initOwner(r.Owner, &r.Symbol)
	b.root = nameStem{r.Name, r.Name}
	for _, p := range b.bindProperties(r.Owner.Body, "", b.root, nil) {
		if p.Required = isRequiredInput(p.Field); p.Field.IsInput() {
			r.Inputs = append(r.Inputs, p)
		}
	}
	r.Outputs = slices.DeleteFunc(slices.Clone(r.Inputs), func(p *Property) bool { return p.Name == "id" || p.Name == "urn" })
	b.fillResource(isRequiredInput, func(*model.Field) bool { return false })

	b.root, b.module, b.foldedTypes = nameStem{}, ConfigModule, nil
	config = b.bindProperties(r.Owner.Body, "", b.root, nil)
	for _, p := range config {
		p.Required = isAlwaysOutput(p.Field)
	}
	b.fillResource(isAlwaysOutput, isAlwaysOutput)
	return config
}

// fillResource gives the declared objects their properties, which may declare more.
func (b *ownerBinder) fillResource(required, requiredOut func(*model.Field) bool) {
	for ; b.filledCount < len(b.declarations); b.filledCount++ {
		d := b.declarations[b.filledCount]
		d.Properties = b.bindProperties(d.Shape, d.Path, d.nameStem, nil)
		for _, p := range d.Properties {
			if !d.allOptional {
				p.Required, p.RequiredIn, p.RequiredOut = required(p.Field), isRequiredInput(p.Field), requiredOut(p.Field)
			}
		}
	}
}

func (b *ownerBinder) bindProperties(shape *model.Shape, path string, parent nameStem, renamed map[string]string) []*Property {
	store, properties := make([]Property, len(shape.Fields)), make([]*Property, len(shape.Fields))
	for i, f := range shape.Fields {
		p := &store[i]
		p.Field, p.Path, p.IsFlattened = f, model.JoinPath(path, f.Name), isFlattened(f)
		p.Secret, p.Deprecation = f.Sensitive || f.WriteOnly, b.owner.MaskDeprecation(p.Path, f)
		p.Description = b.owner.MaskDescription(p.Path, f, b.owner.Describe(p.Path, f))
		if p.Name = renamed[f.Name]; p.Name == "" {
			p.Name = formatWireName(f, shape)
		}
		properties[i] = p
	}
	disambiguateNames(properties)
	for _, p := range properties {
		if t := p.Field.Type; p.IsFlattened {
			p.Type = b.bindType(t.Elem, p, parent)
		} else {
			p.Type = b.bindType(t, p, parent)
		}
	}
	return properties
}

var (
	listOfAny    = &Type{Kind: model.List, Elem: anyType}
	listOfString = &Type{Kind: model.List, Elem: stringType}
	mapOfString  = &Type{Kind: model.Map, Elem: stringType}
)

func (b *ownerBinder) bindType(t *model.Type, p *Property, parent nameStem) *Type {
	switch t.Kind {
	case model.Object:
		return b.declareObject(t.Shape, p, parent)
	case model.Tuple:
		return listOfAny
	case model.Map:
		// The plugin serves a map of anything as a map of strings.
		if t.Elem.Kind == model.String || t.Elem.Kind == model.Dynamic {
			return mapOfString
		}
		return &Type{Kind: model.Map, Elem: b.bindType(t.Elem, p, parent)}
	case model.List, model.Set:
		if t.Elem.Kind == model.String {
			return listOfString
		}
		return &Type{Kind: model.List, Elem: b.bindType(t.Elem, p, parent)}
	}
	return cmp.Or(leafTypes[t.Kind], anyType)
}

// declareObject returns a reference to the object type of a property.
func (b *ownerBinder) declareObject(shape *model.Shape, p *Property, parent nameStem) *Type {
	words := b.folds.Name(p.Field)
	if words != nil && b.foldedTypes[p.Field.FoldKey()] != nil {
		return b.foldedTypes[p.Field.FoldKey()]
	}
	d := &declaration{Owner: b.owner, Path: p.Path, Shape: shape, IsFolded: words != nil}
	d.allOptional = p.Field.Syntax == model.Attribute && !slices.ContainsFunc(shape.Fields, func(f *model.Field) bool { return f.Optional })
	d.reference = Type{Kind: model.Object, Object: &d.Object}
	if d.nameStem = parent.deriveChild(p); d.IsFolded {
		byPath := d.nameStem
		d.nameStem = b.root.appendSuffix(casing.Pascal(strings.Join(words, "_")))
		d.isSynthesized = d.nameStem.pluginName != byPath.pluginName
		xmaps.Set(&b.foldedTypes, p.Field.FoldKey(), &d.reference)
	}
	tokenModule := "index"
	if b.module == ConfigModule {
		tokenModule = ConfigModule
	} else if pin := b.owner.Pin(PinKey, p.Path); pin != "" {
		d.nameStem.displayName, d.isPinned = pin, true
	}
	d.Token, d.Module, d.Name = b.pkg+":"+tokenModule+"/"+d.nameStem.pluginName+":"+d.nameStem.pluginName, b.module, d.nameStem.displayName
	b.declarations = append(b.declarations, d)
	return &d.reference
}
