package pulumi

import (
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// Subject is a part of a package that has a [sdkapi.Symbol]. One of Resource, Function,
// Object and Enum is set, or none for the configuration variables.
type Subject struct {
	*Symbol
	Resource *Resource
	Function *Function
	Object   *Object
	Enum     *Enum
	// Receiver is set for a Function that is the method at MethodIndex of a resource.
	Receiver    *Resource
	MethodIndex int
}

// IsConfig reports whether the subject is the configuration variables.
func (s *Subject) IsConfig() bool { return s.Symbol == nil }

// Describer is one language's part of an API description.
type Describer interface {
	// NameSymbol sets the names of symbol, and what else is specific to the language.
	// It leaves the names empty when the language declares nothing for the subject.
	NameSymbol(s *Subject, symbol *sdkapi.Symbol)
	// NameProperties names the properties of one view.
	NameProperties(s *Subject, view model.View, properties []*Property) []string
	// DescribeSlot returns the declared type of a property, or nil when the language omits it from the view.
	DescribeSlot(s *Subject, view model.View, p *Property) *sdkapi.Slot
	// NameConstants names the values of an enum, relative to its module.
	NameConstants(s *Subject) []string
	ListDeclarations(s *Subject) []sdkapi.Declaration
	ListSignatures(s *Subject) []sdkapi.Declaration
}

// apiBuilder implements [sdkapi.SymbolSource].
type apiBuilder struct {
	*subjectIndex
	pkg       *Package
	describer Describer
	api       *sdkapi.API
}

// describedSubject implements [sdkapi.Describer].
type describedSubject struct {
	*Subject
	builder *apiBuilder
}

// DescribeAPI returns the API of the whole package in one language.
func (p *Package) DescribeAPI(describer Describer, language *sdkapi.Language, settings any) *sdkapi.API {
	p = p.Whole
	builder := &apiBuilder{subjectIndex: p.getSubjectIndex(), pkg: p, describer: describer}
	api := sdkapi.NewAPI(&builder.Index, builder)
	builder.api, api.Runtime, api.Language, api.Settings = api, PinKey, language, settings
	for _, r := range p.Rejections {
		api.Rejections = append(api.Rejections, sdkapi.Rejection{Owner: r.Owner, Path: r.Path, Reason: r.Reason})
	}
	api.Config = &sdkapi.Symbol{Origin: sdkapi.Origin{Owner: p.Provider.Owner}, Self: ConfigModule, Describer: &describedSubject{&Subject{}, builder}}
	return api
}

func (b *apiBuilder) NameSymbol(index int, symbol *sdkapi.Symbol) {
	subject := &b.subjects[index]
	if index < len(b.Origins) {
		symbol.Origin, symbol.BaseName = b.Origins[index], subject.Name
	} else {
		symbol.Origin = b.derivedOrigins[index-len(b.Origins)]
	}
	if subject.Resource != nil || subject.Function != nil {
		symbol.Token = subject.Token
	}
	b.describer.NameSymbol(subject, symbol)
}

func (b *apiBuilder) NewDescriber(index int) sdkapi.Describer {
	return &describedSubject{&b.subjects[index], b}
}

// views holds properties by [model.View].
type views [model.StateView + 1][]*Property

func (d *describedSubject) listViews() views {
	switch {
	case d.Resource != nil:
		return views{d.Resource.Inputs, d.Resource.Outputs, d.Resource.State}
	case d.Function != nil:
		return views{d.Function.Inputs, d.Function.Outputs}
	case d.Object != nil:
		return views{d.Object.Properties, d.Object.Properties}
	case d.Enum != nil:
		return views{}
	}
	return views{model.OutputView: d.builder.pkg.Config}
}

// describedField holds a field with its property in each view.
type describedField struct {
	sdkapi.Field
	byView [model.StateView + 1]*Property
}

func (d *describedSubject) ListFields() []*sdkapi.Field {
	views := d.listViews()
	capacity := max(len(views[model.InputView]), len(views[model.OutputView]))
	fields, storage := make([]*sdkapi.Field, 0, capacity), make([]describedField, 0, capacity)
	bySourceName := make(map[string]*describedField, capacity)
	for view, properties := range views {
		var names []string
		for i, p := range properties {
			if p.Field == nil {
				continue
			}
			field := bySourceName[p.Field.Name]
			if field == nil {
				if names == nil {
					names = d.builder.describer.NameProperties(d.Subject, model.View(view), properties)
				}
				// An earlier field stays valid in the old array if storage grows.
				storage = append(storage, describedField{})
				added := &storage[len(storage)-1]
				added.Field = sdkapi.Field{
					Source: p.Field, Name: names[i], WireName: p.Name, Nested: d.builder.findNestedSymbol(p.Type),
					IsInput:      model.View(view) == model.InputView && (d.Object == nil || d.Object.Usage.Has(AsInput|AsArgument)),
					DescribeSlot: func(view model.View) *sdkapi.Slot { return d.describeSlot(view, added.byView[view]) },
				}
				field, bySourceName[p.Field.Name], fields = added, added, append(fields, &added.Field)
			}
			field.byView[view] = p
		}
	}
	return fields
}

func (d *describedSubject) ListReferences() (references []*sdkapi.Symbol) {
	add := func(leaf *Type) { references = append(references, d.builder.findNestedSymbol(leaf)) }
	for _, properties := range d.listViews() {
		for _, p := range properties {
			p.Type.VisitLeaves(add)
		}
	}
	if d.Function != nil && d.Function.Returns != nil {
		d.Function.Returns.VisitLeaves(add)
	}
	return references
}

func (b *apiBuilder) findNestedSymbol(t *Type) *sdkapi.Symbol {
	index := 0
	switch t = t.Innermost(); {
	case t.Object != nil:
		index = b.typeIndexes.Get(&t.Object.Symbol)
	case t.Enum != nil:
		index = b.typeIndexes.Get(&t.Enum.Symbol)
	}
	if index == 0 {
		return nil
	}
	return b.api.GetSymbol(index - 1)
}

func (d *describedSubject) describeSlot(view model.View, p *Property) *sdkapi.Slot {
	if p == nil {
		return nil
	}
	slot := d.builder.describer.DescribeSlot(d.Subject, view, p)
	if slot != nil {
		slot.Values, slot.Secret = d.builder.describeValues(p.Type, false), p.Secret
	}
	return slot
}

// describeValues leaves out the token of an object outside a union, since [sdkapi.Field.Nested] identifies that.
func (b *apiBuilder) describeValues(t *Type, inUnion bool) *model.Type {
	values := &model.Type{Kind: t.Kind, Plain: t.Plain}
	switch {
	case t.Kind == model.Integer && !b.api.Language.HasIntegers:
		values.Kind = model.Number
	case t.Kind == model.JSON:
		values.Kind = model.Dynamic
	case t.External != nil:
		values.Kind, values.Token = t.External.Kind, t.External.Token
	case t.Enum != nil:
		values.Token, values.Elem = t.Enum.Token, b.describeValues(t.Enum.Elem, false)
	case t.Resource != nil:
		values.Token = t.Resource.Token
	case t.Object != nil && inUnion:
		values.Token = t.Object.Token
	case t.Kind == model.Union:
		for _, member := range t.Members {
			values.Members = append(values.Members, b.describeValues(member, true))
		}
	case t.Elem != nil:
		values.Elem = b.describeValues(t.Elem, inUnion)
	}
	return values
}

func (d *describedSubject) ListDeclarations() []sdkapi.Declaration {
	return d.builder.describer.ListDeclarations(d.Subject)
}

func (d *describedSubject) ListSignatures() []sdkapi.Declaration {
	return d.builder.describer.ListSignatures(d.Subject)
}

func (d *describedSubject) ListConstants() (constants []sdkapi.Declaration) {
	if d.Enum == nil {
		return nil
	}
	return d.Enum.DeclareConstants(d.builder.describer.NameConstants(d.Subject))
}

// DeclareConstants declares the enum's values under names.
func (e *Enum) DeclareConstants(names []string) []sdkapi.Declaration {
	constants := make([]sdkapi.Declaration, len(names))
	for i, name := range names {
		constants[i] = sdkapi.Declaration{Kind: sdkapi.Constant, Name: name, Value: e.Values[i].Value}
	}
	return constants
}

// MustBeSet reports whether nothing but the caller can supply an input.
func (p *Property) MustBeSet() bool { return p.Required && p.Const == "" && !p.HasDefault() }
