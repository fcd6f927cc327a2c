package program

import (
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/model"
)

// Text returns a string literal.
func Text(text string) *Expr { return &Expr{Op: Literal, Type: stringType, Text: text} }

// Bool returns a bool literal.
func Bool(value bool) *Expr {
	return &Expr{Op: Literal, Type: boolType, Text: strconv.FormatBool(value)}
}

// Definition returns the value of the local that e refers to, or else e.
func (e *Expr) Definition() *Expr {
	for e.Op == Ref && e.Decl.Kind == Local {
		e = e.Decl.Value
	}
	return e
}

// HasLiteralKeys reports whether no key of a map is computed.
func (e *Expr) HasLiteralKeys() bool {
	return !slices.ContainsFunc(e.Keys, func(key *Expr) bool { return key.Op != Literal })
}

// IsSetOrdering reports whether e only puts the items of a set in Terraform's order.
func (e *Expr) IsSetOrdering() bool { return e.Op == Convert && e.Type.Kind == model.Set }

// Unordered returns e without the ordering of a set, for a use that does not depend on it.
func (e *Expr) Unordered() *Expr {
	if e.IsSetOrdering() {
		return e.Args[0]
	}
	return e
}

// SelectAfterMapping rewrites instances[key].field as [for instance in instances : instance.field][key].
func (e *Expr) SelectAfterMapping() *Expr {
	instances, key := e.Args[0].Args[0], e.Args[0].Args[1]
	loop := &Loop{Collection: instances, Key: &Var{Name: "key", Type: key.Type}, Value: &Var{Name: "item", Type: instances.Type.Elem}}
	field := &Expr{Op: Attr, Type: e.Type, Field: e.Field, Args: []*Expr{NewVarRef(loop.Value)}}
	mapped := &Expr{Op: For, Type: &Type{Kind: instances.Type.Kind, Elem: e.Type}, Loop: loop, Args: []*Expr{field}}
	if instances.Type.Kind == model.Map {
		mapped.Keys = []*Expr{NewVarRef(loop.Key)}
	}
	return &Expr{Op: Index, Type: e.Type, Args: []*Expr{mapped, key}}
}

// NewVarRef returns a reference to a loop variable.
func NewVarRef(v *Var) *Expr { return &Expr{Op: VarRef, Type: v.Type, Var: v} }

// Join returns the template of a text and a string or integer.
func Join(text, value *Expr) *Expr {
	if value.Type != stringType {
		value = &Expr{Op: Convert, Type: stringType, Args: []*Expr{value}}
	}
	return &Expr{Op: Template, Type: stringType, Args: []*Expr{text, value}}
}

// Optional returns a value that is null unless a condition holds.
func Optional(condition, value *Expr) *Expr {
	return NewConditional(condition, value, &Expr{Op: Null, Type: anyType})
}

// NewConditional returns a conditional with the type of its first branch.
func NewConditional(condition, whenTrue, whenFalse *Expr) *Expr {
	return &Expr{Op: Cond, Type: whenTrue.Type, Args: []*Expr{condition, whenTrue, whenFalse}}
}

// WithDynamicItems returns a list or map with the type that JSON would give it.
func (e *Expr) WithDynamicItems() *Expr {
	loose := *e
	if loose.Type = mapOf(anyType); e.Type.IsSequence() {
		loose.Type = listOf(anyType)
	}
	return &loose
}

// Item returns the item of a literal list or map at a key, or nil.
func (e *Expr) Item(key string) *Expr {
	i := slices.IndexFunc(e.Keys, func(k *Expr) bool { return k.Op == Literal && k.Text == key })
	if e.Op == List {
		i, _ = strconv.Atoi(key)
	}
	if e.Op != List && e.Op != Map || !e.HasLiteralKeys() || i < 0 || i >= len(e.Args) {
		return nil
	}
	return e.Args[i]
}

// NonEmptyCondition returns the condition of "condition ? [x] : []", or nil for any other expression.
func (e *Expr) NonEmptyCondition() *Expr {
	if e.Op == Cond && e.Args[1].Op == List && len(e.Args[1].Args) == 1 && e.Args[2].Op == List && len(e.Args[2].Args) == 0 {
		return e.Args[0]
	}
	return nil
}

// RefersTo reports whether e refers to a loop variable.
func (e *Expr) RefersTo(v *Var) bool {
	return v != nil && e.ContainsMatch(func(e *Expr) bool { return e.Op == VarRef && e.Var == v })
}
