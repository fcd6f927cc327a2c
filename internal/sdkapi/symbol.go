package sdkapi

import (
	"cmp"
	"sync"
	"weak"

	"github.com/schemagen/schemagen/model"
)

// Symbol is all that an SDK declares for one owner, object type or enum.
type Symbol struct {
	Origin Origin
	Names
	// RootModule is what a program writes in place of an empty Module, in a language that needs it.
	RootModule string
	// Token identifies a resource or function to the engine.
	Token string
	// File is the path by which a program can import a resource or function alone, in a language that has one.
	File string
	// BaseName is the name that a pin replaces, from which each language derives its own.
	// It is empty for a symbol that cannot be pinned.
	BaseName string
	// Variant encodes what the symbol's declarations take from elsewhere in the package. Two releases declare a
	// symbol alike if they agree on this, on its names, on [API.Settings], and on all that its source refers to.
	// For a Pulumi package's named type, only the types that it refers to directly count.
	Variant string
	// TakesArguments and ReturnsResult are parts of a function's signature, in a language that can omit them.
	TakesArguments, ReturnsResult bool
	// Describer builds the rest on demand.
	Describer

	fieldsMutex sync.Mutex
	// fields is weak because docs read the fields of most symbols, and those of each only briefly.
	fields weak.Pointer[map[string]*Field]
}

// Describer builds the parts of a [Symbol] that few readers need.
type Describer interface {
	// ListFields returns a [Field] for each source field that the SDK has.
	ListFields() []*Field
	// ListDeclarations returns the symbol's top-level declarations.
	ListDeclarations() []Declaration
	// ListSignatures is a cheaper ListDeclarations for a reader of only the top-level functions, and of the methods of Self
	// that have no source field. It may omit all else, and the types of keyword parameters.
	ListSignatures() []Declaration
	// ListReferences returns the symbols that the symbol's own types name. An element may be nil.
	ListReferences() []*Symbol
	// ListConstants returns an enum's constants, in the order of its values.
	ListConstants() []Declaration
}

// Names holds the principal names of a symbol. One that it does not need is empty.
type Names struct {
	// Module qualifies the other names. It is empty, or ends in a dot.
	Module string
	// Self is the class or function. Inputs takes its arguments, and Outputs holds its results.
	Self, Inputs, Outputs string
}

// IsDeclared reports whether there is any name.
func (n Names) IsDeclared() bool { return n.Self != "" || n.Inputs != "" || n.Outputs != "" }

// QualifiedName returns the first of the names, with its module.
func (n Names) QualifiedName() string { return n.Module + cmp.Or(n.Self, n.Inputs, n.Outputs) }

// QualifiedInputs returns the declaration in which a program sets fields, with its module.
func (n Names) QualifiedInputs() string { return n.Module + cmp.Or(n.Inputs, n.Self, n.Outputs) }

// QualifiedOutputs returns the declaration from which a program reads fields, with its module.
func (n Names) QualifiedOutputs() string { return n.Module + cmp.Or(n.Outputs, n.Self, n.Inputs) }

// FindRename returns the first qualified name that n and next both have and that differs, or two empty strings.
func (n Names) FindRename(next Names) (before, after string) {
	for _, name := range [...]struct{ old, new string }{{n.Self, next.Self}, {n.Inputs, next.Inputs}, {n.Outputs, next.Outputs}} {
		if name.old != "" && name.new != "" && (name.old != name.new || n.Module != next.Module) {
			return n.Module + name.old, next.Module + name.new
		}
	}
	return "", ""
}

// Fields returns the symbol's fields by source name. The receiver may be nil.
func (s *Symbol) Fields() map[string]*Field {
	if s == nil {
		return nil
	}
	s.fieldsMutex.Lock()
	defer s.fieldsMutex.Unlock()
	if cached := s.fields.Value(); cached != nil {
		return *cached
	}
	fields := s.ListFields()
	byName := make(map[string]*Field, len(fields))
	for _, field := range fields {
		byName[field.Source.Name] = field
	}
	s.fields = weak.Make(&byName)
	return byName
}

// FindField returns the field with that source name, or nil. The receiver may be nil.
func (s *Symbol) FindField(name string) *Field { return s.Fields()[name] }

// FindPath returns the field at a dotted path of source names, or nil. A source name may itself contain a dot. The receiver may be nil.
func (s *Symbol) FindPath(path string) *Field {
	fields := s.Fields()
	if field := fields[path]; field != nil {
		return field
	}
	for dot := range len(path) {
		if path[dot] != '.' || fields[path[:dot]].NestedSymbol() == nil {
			continue
		}
		if field := fields[path[:dot]].Nested.FindPath(path[dot+1:]); field != nil {
			return field
		}
	}
	return nil
}

// Field is a source field as an SDK has it.
type Field struct {
	Source *model.Field
	// Name is the member's name in the language, and WireName its name to the engine.
	Name, WireName string
	// Nested is the object or enum inside the field's type, or nil.
	Nested *Symbol
	// IsInput reports whether the field has an input slot.
	IsInput bool
	// DescribeSlot formats the field's type in one view, or returns nil.
	DescribeSlot func(model.View) *Slot
}

// NestedSymbol returns Nested. The receiver may be nil.
func (f *Field) NestedSymbol() *Symbol {
	if f == nil {
		return nil
	}
	return f.Nested
}

// Slots returns the field's types. The receiver may be nil.
func (f *Field) Slots() Slots {
	if f == nil {
		return Slots{}
	}
	return Slots{f.DescribeSlot(model.InputView), f.DescribeSlot(model.OutputView), f.DescribeSlot(model.StateView)}
}

// Slots holds a field as a program sets it, reads it, and looks a resource up by it. Each may be nil.
type Slots struct{ Input, Output, State *Slot }

// Slot is a field in one direction.
type Slot struct {
	// Type is the declared type as the language writes it, without the aliases of the SDK's own imports.
	Type string
	// RequiredType is Type as it would be for a required field. Only a [Language] with ExactTypes sets it.
	RequiredType string
	// AcceptsRequiredType reports whether every argument of RequiredType is also one of Type.
	AcceptsRequiredType bool
	// Values is the set of values, with only the distinctions that the language makes.
	Values *model.Type
	// Literal is the only value that the type admits, or empty.
	Literal model.Value
	// Sample is an expression of the type, or "" for that of [Language.FormatSample].
	Sample string
	// Required means that an input must be set, or that an output is always present.
	Required bool
	Secret   bool
}
