// Package program reads a Terraform example into a typed form that every language is printed from.
//
// The form has no implicit steps left: declarations are in dependency order, blocks are values,
// and each conversion that Terraform would make silently is a node.
package program

import "github.com/schemagen/schemagen/model"

// Program is an example's declarations, each after those that it refers to.
type Program struct{ Decls []*Decl }

// DeclKind specifies what a [Decl] declares.
type DeclKind uint8

// The kinds of declaration.
const (
	Variable DeclKind = iota
	Local
	Provider
	Resource
	Data
	Output
	// External is a resource that the program does not create. Its Comment specifies which.
	External
)

// Decl is one top-level declaration.
type Decl struct {
	Kind DeclKind
	// Label is the name in the source. For a provider it is the alias, or "".
	Label   string
	Comment string
	// Owner is the schema of a provider, resource or data source.
	Owner *model.Owner
	// Value is a variable's default (or nil), the value of a local or output, or else the [Struct] of arguments.
	Value *Expr
	// Type is the type of a reference to the declaration.
	Type        *Type
	Description string
	IsSensitive bool
	// HasConstraint reports whether a variable declares its type.
	HasConstraint bool
	// IsFree marks a variable that represents a value which the example does not declare.
	IsFree bool
	// IsUsed reports whether another declaration refers to this one.
	IsUsed bool

	// Loop is set by count and for_each.
	Loop      *Loop
	DependsOn []*Decl
	// Provider is the configuration that a resource or data source uses, when the example has one.
	Provider  *Decl
	Lifecycle Lifecycle
}

// Lifecycle holds a resource's lifecycle block.
type Lifecycle struct {
	CreateBeforeDestroy bool
	PreventDestroy      bool
	IgnoreAll           bool
	// IgnoreChanges holds chains of [Attr] and [Index] that start at the resource itself.
	IgnoreChanges []*Expr
}

// Loop is a count, a for_each, a dynamic block, a for expression or a splat.
type Loop struct {
	// Collection is an Integer to count up to, or a list, set or map.
	Collection *Expr
	// Key and Value are the loop's variables. A count has only a key; over a set they are the same.
	Key, Value *Var
}

// Var is a loop variable.
type Var struct {
	Name string
	Type *Type
	// IsIndex reports whether the variable counts from zero.
	IsIndex bool
	// collection is the collection that gives the variable its values. It is nil for a count.
	collection *Expr
}

// Op specifies what an [Expr] does, and which of its fields are set.
type Op uint8

// The operations.
const (
	// Literal is a string, number or bool, in Text.
	Literal Op = iota
	Null
	// Template joins its Args, which are strings.
	Template
	// List holds Args.
	List
	// Map holds Keys, which are strings, and Args. Its type is a map or a record.
	Map
	// Struct holds the Settings of a schema's object.
	Struct
	// Ref refers to Decl.
	Ref
	// VarRef refers to Var.
	VarRef
	// Attr reads Field of Args[0], a schema's object.
	Attr
	// Index reads the item Args[1] of Args[0].
	Index
	// Call calls the function named Text.
	Call
	// Operator applies the operator Text to one or two Args.
	Operator
	// Cond is Args[0] ? Args[1] : Args[2].
	Cond
	// For makes a list of Args[0] for each iteration of Loop where the optional Args[1] holds. With a key in Keys it makes a map.
	For
	// Convert turns Args[0] into a primitive of another type, asserts the type of a dynamic value,
	// or puts the items of a set in Terraform's order.
	Convert
)

// Expr is a typed expression.
type Expr struct {
	Op       Op
	Type     *Type
	Text     string
	Args     []*Expr
	Keys     []*Expr
	Settings []Setting
	Field    *model.Field
	Decl     *Decl
	Var      *Var
	Loop     *Loop
	// IsExplicit marks a Convert that the example calls by name.
	IsExplicit bool
}

// Setting gives a field its value.
type Setting struct {
	Field   *model.Field
	Value   *Expr
	Comment string
}

// ContainsMatch reports whether test holds for e or for any expression inside it.
func (e *Expr) ContainsMatch(test func(*Expr) bool) bool {
	if test(e) || e.Loop != nil && e.Loop.Collection.ContainsMatch(test) {
		return true
	}
	for _, group := range [...][]*Expr{e.Keys, e.Args} {
		for _, child := range group {
			if child.ContainsMatch(test) {
				return true
			}
		}
	}
	for _, setting := range e.Settings {
		if setting.Value.ContainsMatch(test) {
			return true
		}
	}
	return false
}

// Root returns the expression that a chain of [Attr] and [Index] starts from.
func (e *Expr) Root() *Expr {
	for e.Op == Attr || e.Op == Index {
		e = e.Args[0]
	}
	return e
}
