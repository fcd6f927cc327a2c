package model

import (
	"bytes"
	"slices"
)

// Facts are the properties that more than one source can state about a field or an owner. Zero values are unstated.
type Facts struct {
	Description string
	// Default is [Null] when the field is known to have none.
	Default Value
	// OneOf lists the allowed values. Like every constraint, it never narrows an SDK's types.
	OneOf []Value
	// Environment lists the variables that supply a default, in order.
	Environment []string
	// Constraints is nil when none is stated; read it through [Facts.GetConstraints].
	Constraints *Constraints
	// Successor is what replaces a deprecated or removed field or owner.
	Successor *Successor
	// Replaces reports whether a change forces a new resource.
	Replaces Tristate
	// Probed marks the facts that the provider's binary established. A probed fact
	// with the zero value is known to be absent. Every other stated fact is declared.
	Probed FactSet
}

// Constraints are the rules that a provider's validators enforce.
//
// A path is dotted, and each leading "../" goes up one level. ConflictsWith and RequiredWith start
// at the field's parent. The groups start inside the owner or the nested field that states them.
type Constraints struct {
	// Min and Max are inclusive bounds on a number.
	Min, Max Value
	// MinLength and MaxLength are inclusive bounds on the length of a string.
	MinLength, MaxLength int
	// MinSize and MaxSize are inclusive bounds on the number of a collection's elements. Unlike
	// [Field.MinItems] and [Field.MaxItems], they are not in the provider's schema, so no SDK's types depend on them.
	MinSize, MaxSize int
	// Pattern is a regular expression, in Go's syntax, that a string must match.
	Pattern                     string
	ConflictsWith, RequiredWith []string
	ExactlyOneOf, AtLeastOneOf  [][]string
}

// Successor names a replacement, and specifies how a value carries over to it.
type Successor struct {
	// Path is a dotted path inside the same owner for a field, or an owner's name for an owner.
	Path string
	// Inverted marks a boolean whose successor has the opposite meaning.
	Inverted bool
	// Values maps old values to new ones. It is nil when a value carries over unchanged.
	Values []ValueMapping
}

// ValueMapping is one value and its equivalent in a successor.
type ValueMapping struct{ Old, New Value }

// FactSet is a set of facts. Each constant is the set of one.
type FactSet uint32

// The facts, in the order of factTable.
const (
	DescriptionFact FactSet = 1 << iota
	DefaultFact
	OneOfFact
	EnvironmentFact
	SuccessorFact
	ReplacesFact
	MinFact
	MaxFact
	MinLengthFact
	MaxLengthFact
	PatternFact
	ConflictsWithFact
	RequiredWithFact
	ExactlyOneOfFact
	AtLeastOneOfFact
	MinSizeFact
	MaxSizeFact

	// ConstraintFacts are the members of [Constraints].
	ConstraintFacts = MinFact | MaxFact | MinLengthFact | MaxLengthFact | MinSizeFact | MaxSizeFact | PatternFact |
		ConflictsWithFact | RequiredWithFact | ExactlyOneOfFact | AtLeastOneOfFact
	// AllFacts has every fact.
	AllFacts = MaxSizeFact<<1 - 1
)

// Has reports whether s and facts have a member in common.
func (s FactSet) Has(facts FactSet) bool { return s&facts != 0 }

// Names returns the canonical HCL keyword of each member.
func (s FactSet) Names() (names []string) {
	for i, fact := range factTable {
		if s.Has(1 << i) {
			names = append(names, fact.name)
		}
	}
	return names
}

// ParseFact returns the fact with that canonical HCL keyword, or the empty set.
func ParseFact(name string) FactSet {
	if i := slices.IndexFunc(factTable, func(fact factAccessor) bool { return fact.name == name }); i >= 0 {
		return 1 << i
	}
	return 0
}

var noConstraints Constraints

// GetConstraints returns the constraints, which are empty when none is stated. The caller must not modify them.
func (f *Facts) GetConstraints() *Constraints {
	if f.Constraints == nil {
		return &noConstraints
	}
	return f.Constraints
}

// Stated returns the facts whose value is not zero.
func (f *Facts) Stated() (stated FactSet) {
	for i := range factTable {
		if f.Constraints == nil && ConstraintFacts.Has(1<<i) {
			break
		}
		if factTable[i].isStated(f) {
			stated |= 1 << i
		}
	}
	return stated
}

// Known returns the facts that are stated, or that probing found to be absent.
func (f *Facts) Known() FactSet { return f.Stated() | f.Probed }

// Assign copies the selected facts from source, with their provenance. It never modifies shared [Constraints].
func (f *Facts) Assign(source *Facts, selected FactSet) {
	if selected.Has(ConstraintFacts) {
		f.Constraints = new(*f.GetConstraints())
	}
	for i := range factTable {
		if selected.Has(1 << i) {
			factTable[i].assign(f, source)
		}
	}
	f.Probed = f.Probed&^selected | source.Probed&selected
}

// Equal reports whether f and other have the same values and provenance, and so the same hash.
func (f *Facts) Equal(other *Facts) bool {
	stated := f.Stated()
	if stated != other.Stated() || f.Probed != other.Probed || f.Description != other.Description {
		return false
	}
	// A description is by far the commonest and the longest fact, so it is not copied into an encoding.
	if stated &^= DescriptionFact; stated == 0 {
		return true
	}
	var a, b encoder
	a.putFacts(f, stated)
	b.putFacts(other, stated)
	return bytes.Equal(a.bytes, b.bytes)
}

func (e *encoder) putFacts(f *Facts, selected FactSet) {
	e.putInt(int(selected))
	e.putInt(int(f.Probed))
	for i := 0; selected>>i != 0; i++ {
		if selected.Has(1 << i) {
			factTable[i].encode(e, f)
		}
	}
}
