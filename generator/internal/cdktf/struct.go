package cdktf

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// Struct is a set of fields. It gives a struct of the inputs, an "OutputReference" class
// that reads and changes all the members, and a class for each collection around that.
type Struct struct {
	Name string
	// Path is the dotted path of the first field of this type. It is empty for a Config.
	Path string
	// Members lists attributes by name, a provider's alias, and then blocks by name.
	Members []*Member
	// Collections are the List, Set and Map layers around the struct, innermost first.
	// A block limited to one item has none.
	Collections []Kind
	// IsSingleItem marks a list or set of blocks limited to one item. It is set as an object and read at index 0.
	IsSingleItem bool
	// IsSingleItemSet marks such a set.
	IsSingleItemSet bool
	// AcceptsToken indicates that a token may represent the whole struct.
	AcceptsToken bool
	// AcceptsRawValue indicates that a plain value with Terraform's own field names may represent the struct.
	AcceptsRawValue bool
	// HasReferenceClasses indicates that the struct has reference classes. Those of a provider have none.
	HasReferenceClasses bool

	// nameSuffix follow the owner's stem in the name.
	nameSuffix string
	isFolded   bool
}

// Reference names the class that refers to one value of the struct.
func (s *Struct) Reference() string { return s.Name + "OutputReference" }

// Wrapper names the class that refers to the struct inside its first depth collections:
// the reference itself at 0, then "XList", "XListMap" and so on. Its get method returns the one before.
func (s *Struct) Wrapper(depth int) string {
	if depth == 0 {
		return s.Reference()
	}
	if depth == 1 {
		return s.Name + s.Collections[0].LayerName()
	}
	return s.Wrapper(depth-1) + s.Collections[depth-1].LayerName()
}

// WrapperBase names the runtime's class that the wrapper at a depth extends.
func (s *Struct) WrapperBase(depth int) string {
	switch {
	case depth == 0:
		return "ComplexObject"
	case s.Collections[depth-1] == Map:
		return "ComplexMap"
	case depth == 1:
		return "ComplexList"
	}
	return "MapList"
}

// WrapperType is the type of the value that the wrapper at a depth holds.
func (s *Struct) WrapperType(depth int) *Type {
	t := &Type{Kind: Object, Struct: s}
	for _, kind := range s.Collections[:depth] {
		t = &Type{Kind: kind, Elem: t}
	}
	return t
}

// IterateInputs yields the members that a program may set.
func (s *Struct) IterateInputs(yield func(*Member) bool) {
	for _, m := range s.Members {
		if m.IsInput() && !yield(m) {
			return
		}
	}
}

// HasInputs reports whether any member can be set.
func (s *Struct) HasInputs() bool { return slices.ContainsFunc(s.Members, (*Member).IsInput) }

// HasRequired reports whether any member must be set.
func (s *Struct) HasRequired() bool {
	return slices.ContainsFunc(s.Members, func(m *Member) bool { return m.Required })
}

// Settable reports whether the struct's collection classes have an internal value.
func (s *Struct) Settable() bool { return s.AcceptsToken || s.HasInputs() }

// Member returns the member at a dotted path of field names beneath s, or nil.
func (s *Struct) Member(path string) *Member {
	if m := s.findOwnMember(path); m != nil {
		return m
	}
	// A field's name may itself hold a dot.
	for dot := range len(path) {
		if path[dot] != '.' {
			continue
		}
		if outer := s.findOwnMember(path[:dot]); outer != nil && outer.Type.Innermost().Struct != nil {
			if m := outer.Type.Innermost().Struct.Member(path[dot+1:]); m != nil {
				return m
			}
		}
	}
	return nil
}

func (s *Struct) findOwnMember(name string) *Member {
	for group := range memberGroupCount {
		i, found := slices.BinarySearchFunc(s.Members, name, func(m *Member, name string) int {
			if other := classifyMember(m.Field); other != group {
				return int(other - group)
			}
			return strings.Compare(m.Field.Name, name)
		})
		if found {
			return s.Members[i]
		}
	}
	return nil
}

// memberGroup is a run of a struct's members, which come in the order of the official bindings.
type memberGroup int

const (
	attributeGroup memberGroup = iota
	aliasGroup
	blockGroup
	memberGroupCount
)

func classifyMember(f *model.Field) memberGroup {
	switch {
	case f == aliasField:
		return aliasGroup
	case f.IsBlock():
		return blockGroup
	}
	return attributeGroup
}

// Access specifies what the getter of a member returns.
type Access uint8

// The ways to read a member.
const (
	// AsToken is a token of the plain type; see [Type.Token]. An input has a setter.
	AsToken Access = iota
	// AsReference is the struct's outermost [Struct.Wrapper]. An input has a put method.
	AsReference
	// AsCore is one of the runtime's collection classes; see [Type.CoreClass]. It is never an input.
	AsCore
	// AsStored is the value that was set, since nothing can refer to a provider's arguments. It has a setter.
	AsStored
)

// Member is one field of a struct or class.
type Member struct {
	Field *model.Field
	Type  *Type
	// Required and Optional are both false for a member that can only be read.
	Required, Optional bool
	// NullWhenUnset marks a member of a plain object type. Terraform requires all of those stated.
	NullWhenUnset bool
	// WriteOnly indicates that synthesis passes the value through the class's markWriteOnlyAttribute.
	WriteOnly bool
	Access    Access

	nameVariants
	// These count the "Tf" that distinguish a derived name from a real one.
	setEscapes, resetEscapes, inputEscapes uint8
	// shadowsSetter marks a name such as "setCount", which in Go belongs to an inherited setter.
	shadowsSetter bool
}

// IsInput reports whether a program may set the member. It then has an input getter, and a reset method if optional.
func (m *Member) IsInput() bool { return m.Required || m.Optional }

// Assignable reports whether the member is a property that can be assigned. A block is not, since it has
// a put method, unless it is raw: official bindings make those plain properties.
func (m *Member) Assignable() bool {
	return m.IsInput() && (m.Access != AsReference || m.Type.Innermost().Struct.AcceptsRawValue)
}

// Name names the member in its struct, and its getter.
func (m *Member) Name(language Language) string {
	if language == Go && m.shadowsSetter {
		return m.pascal + "Attribute"
	}
	return m.getName(language)
}

// Setter names what sets an input: a put method, a setter method in Go, or else the property itself.
func (m *Member) Setter(language Language) string {
	switch {
	case m.Access == AsReference:
		return m.addPrefix(language, "put", m.setEscapes)
	case language == Go:
		return m.addPrefix(language, "set", m.setEscapes)
	}
	return m.getName(language)
}

// Reset names the method that unsets an optional input.
func (m *Member) Reset(language Language) string {
	return m.addPrefix(language, "reset", m.resetEscapes)
}

// Input names the getter of the value that was set.
func (m *Member) Input(language Language) string {
	if language == Python {
		return m.snake + strings.Repeat("_tf", int(m.inputEscapes)) + "_input"
	}
	return m.getName(language) + strings.Repeat("Tf", int(m.inputEscapes)) + "Input"
}

func (m *Member) addPrefix(language Language, verb string, escapes uint8) string {
	switch language {
	case Python:
		return verb + strings.Repeat("_tf", int(escapes)) + "_" + m.snake
	case Go:
		verb = casing.UpperFirst(verb)
	case TypeScript:
	}
	return verb + strings.Repeat("Tf", int(escapes)) + m.pascal
}

// Class names what the getter returns when that is a class: the module's for AsReference, the runtime's for AsCore.
func (m *Member) Class(runtime Runtime) string {
	if s := m.Type.Innermost().Struct; s != nil {
		return s.Wrapper(len(s.Collections))
	}
	return m.Type.CoreClass(runtime)
}
