package cdktf

import (
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Describer is one language's part of an API description. Each method takes the runtime whose types it names.
type Describer interface {
	// DescribeInput and DescribeOutput return a member's declared type as a program sets it and reads it.
	DescribeInput(runtime Runtime, m *Member) *sdkapi.Slot
	DescribeOutput(runtime Runtime, m *Member) *sdkapi.Slot
	// DeclareStruct lists the declarations of a nested struct, or of the construct when s is its Config.
	DeclareStruct(runtime Runtime, c *Class, s *Struct) []sdkapi.Declaration
	// DeclareConstructor returns the top-level declaration that creates a construct, with no accessors.
	DeclareConstructor(runtime Runtime, c *Class) sdkapi.Declaration
	DeclareMethod(m *Method) sdkapi.Declaration
}

// symbolSource is a construct or a nested struct, or else a provider function.
type symbolSource struct {
	class      *Class
	structType *Struct
	method     *Method
}

// subjectIndex holds what the descriptions of all languages share.
type subjectIndex struct {
	sdkapi.Index
	subjects      []symbolSource
	structIndexes map[*Struct]int
}

func (p *Package) indexSubjects() *subjectIndex {
	count := 0
	for _, c := range p.Classes {
		count += 1 + len(c.Structs)
	}
	x := &subjectIndex{Origins: make([]sdkapi.Origin, 0, count), subjects: make([]symbolSource, 0, count), structIndexes: make(map[*Struct]int, count)}
	for _, c := range p.Classes {
		for _, s := range append([]*Struct{c.Config}, c.Structs...) {
			x.structIndexes[s] = len(x.subjects)
			x.subjects, x.Origins = append(x.subjects, symbolSource{class: c, structType: s}), append(x.Origins, sdkapi.Origin{Owner: c.Owner, Path: s.Path})
		}
	}
	if p.Functions != nil {
		for _, m := range p.Functions.Methods {
			x.subjects, x.Origins = append(x.subjects, symbolSource{method: m}), append(x.Origins, sdkapi.Origin{Owner: m.Owner})
		}
	}
	return x
}

// apiBuilder implements [sdkapi.SymbolSource].
type apiBuilder struct {
	*subjectIndex
	pkg       *Package
	describer Describer
	language  Language
	runtime   Runtime
	api       *sdkapi.API
}

// describedStruct implements [sdkapi.Describer] for a construct or a nested struct.
type describedStruct struct {
	symbolSource
	builder *apiBuilder
	runtime Runtime
}

// DescribeAPI returns the API of the package in one language, with the types of runtime.
// A package that is bound for [CDKTN] keeps what only that has, unless the language is Go.
func (p *Package) DescribeAPI(describer Describer, language Language, syntax *sdkapi.Language, runtime Runtime) *sdkapi.API {
	builder := &apiBuilder{subjectIndex: p.getSubjectIndex(), pkg: p, describer: describer, language: language, runtime: runtime}
	builder.api = sdkapi.NewAPI(&builder.Index, builder)
	builder.api.Runtime, builder.api.Language = "cdktf", syntax
	return builder.api
}

func (b *apiBuilder) getRuntime(s symbolSource) Runtime {
	if s.method != nil || s.class.Owner.Kind == model.Ephemeral {
		return CDKTN
	}
	return b.runtime
}

func (b *apiBuilder) NameSymbol(index int, symbol *sdkapi.Symbol) {
	symbol.Origin = b.Origins[index]
	switch s := b.subjects[index]; {
	case b.language == Go && b.getRuntime(s) == CDKTN:
	case s.method != nil:
		symbol.Module, symbol.Self, symbol.Token = b.pkg.Functions.Name+".", s.method.Name(b.language), s.method.Owner.Name
	case s.structType == s.class.Config:
		symbol.Names = sdkapi.Names{Self: s.class.Name, Inputs: s.structType.Name, Outputs: s.class.Name}
		symbol.BaseName, symbol.Variant, symbol.Token = s.class.Name, string(s.class.Module), s.class.TerraformType
	default:
		symbol.Names = sdkapi.Names{Self: s.structType.Name, Inputs: s.structType.Name, Outputs: s.structType.Reference()}
		symbol.BaseName, symbol.Variant = s.structType.Name, string(s.class.Module)
	}
}

func (b *apiBuilder) NewDescriber(index int) sdkapi.Describer {
	s := b.subjects[index]
	if s.method != nil {
		return describedMethod{b, b.pkg.Functions, s.method}
	}
	return &describedStruct{s, b, b.getRuntime(s)}
}

// findNestedSymbol returns the symbol of the struct inside a member's type, or nil.
func (d *describedStruct) findNestedSymbol(m *Member) *sdkapi.Symbol {
	if index, found := d.builder.structIndexes[m.Type.Innermost().Struct]; found {
		return d.builder.api.GetSymbol(index)
	}
	return nil
}

func (d *describedStruct) ListFields() []*sdkapi.Field {
	fields := make([]*sdkapi.Field, len(d.structType.Members))
	for i, m := range d.structType.Members {
		fields[i] = &sdkapi.Field{
			Source: m.Field, Name: m.Name(d.builder.language), WireName: m.Field.Name, IsInput: m.IsInput(),
			Nested:       d.findNestedSymbol(m),
			DescribeSlot: func(view model.View) *sdkapi.Slot { return d.describeSlot(view, m.ForRuntime(d.runtime)) },
		}
	}
	return fields
}

func (d *describedStruct) describeSlot(view model.View, m *Member) (slot *sdkapi.Slot) {
	switch {
	case view == model.InputView && m.IsInput():
		slot = d.builder.describer.DescribeInput(d.runtime, m)
		slot.Values, slot.Required = describeValues(m.Type), m.Required
	case view == model.OutputView:
		// A reference is never absent. One of the runtime's classes represents a whole collection.
		slot = d.builder.describer.DescribeOutput(d.runtime, m)
		slot.Values, slot.Required = describeValues(m.Type), true
		if m.Access == AsCore {
			slot.Values = &model.Type{Kind: model.Object, Token: m.Class(d.runtime)}
		}
	}
	return slot
}

var valueKinds = map[Kind]model.Kind{
	Any: model.Dynamic, String: model.String, Number: model.Number, Bool: model.Bool,
	List: model.List, Set: model.List, Map: model.Map, Object: model.Object,
}

func describeValues(t *Type) *model.Type {
	if t.Elem == nil {
		return &model.Type{Kind: valueKinds[t.Kind]}
	}
	return &model.Type{Kind: valueKinds[t.Kind], Elem: describeValues(t.Elem)}
}

func (d *describedStruct) ListDeclarations() []sdkapi.Declaration {
	return sdkapi.InModule(d.class.Module.Name(d.builder.language), d.builder.describer.DeclareStruct(d.runtime, d.class, d.structType)...)
}

func (d *describedStruct) ListSignatures() []sdkapi.Declaration {
	if d.structType != d.class.Config {
		return d.ListDeclarations()
	}
	return sdkapi.InModule(d.class.Module.Name(d.builder.language), d.builder.describer.DeclareConstructor(d.runtime, d.class))
}

func (d *describedStruct) ListReferences() []*sdkapi.Symbol {
	return xslices.Map(d.structType.Members, d.findNestedSymbol)
}

func (*describedStruct) ListConstants() []sdkapi.Declaration { return nil }

// ForRuntime returns the member as runtime has it, which may lack the class of a nested collection.
func (m *Member) ForRuntime(runtime Runtime) *Member {
	if m.Access != AsCore || m.Type.CoreClass(runtime) != "" {
		return m
	}
	token := *m
	token.Access = AsToken
	return &token
}

// describedMethod implements [sdkapi.Describer] for a provider function.
type describedMethod struct {
	builder   *apiBuilder
	functions *Functions
	method    *Method
}

func (describedMethod) ListFields() []*sdkapi.Field         { return nil }
func (describedMethod) ListReferences() []*sdkapi.Symbol    { return nil }
func (describedMethod) ListConstants() []sdkapi.Declaration { return nil }

func (d describedMethod) ListSignatures() []sdkapi.Declaration { return d.ListDeclarations() }

func (d describedMethod) ListDeclarations() []sdkapi.Declaration {
	declaration := d.builder.describer.DeclareMethod(d.method)
	declaration.Name = d.functions.Name + "." + declaration.Name
	return sdkapi.InModule(FunctionsModule.Name(d.builder.language), declaration)
}

// DeclareCollections lists the classes around the reference to s, given a language's types of an index and of a key.
func (s *Struct) DeclareCollections(indexType, keyType string) (declarations []sdkapi.Declaration) {
	for depth, kind := range s.Collections {
		key := sdkapi.NewParameter("index", indexType, false)
		if kind == Map {
			key = sdkapi.NewParameter("key", keyType, false)
		}
		declarations = append(declarations, sdkapi.NewType(s.Wrapper(depth+1), sdkapi.NewFunction("get", s.Wrapper(depth), key)))
	}
	return declarations
}
