// Package stacks describes CDKTF programs as data, so that one stack can be written and run in every language.
package stacks

import (
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// Stack is one Terraform stack.
type Stack struct {
	Name string
	// HCL selects HCL synthesis in place of JSON.
	HCL        bool
	Constructs []*Construct
	// Edits run after every construct exists.
	Edits []Edit
	// Outputs are named out0, out1 and so on.
	Outputs []Value
}

// Construct is a provider, resource or data source. Its ID is also its variable's name.
type Construct struct {
	ID       string
	Package  *cdktf.Package
	Class    *cdktf.Class
	Settings []Setting

	// The rest are meta-arguments, unset when zero.
	Provider       *Construct
	DependsOn      *Construct
	Count          int
	ForEach        bool
	PreventDestroy bool
	ImportFrom     string
	// GenerateImport also calls the class's generateConfigForImport with this ID.
	GenerateImport string
}

// Setting gives a member a value.
type Setting struct {
	Member *cdktf.Member
	Value  Value
}

// Edit sets a member of what Of refers to, or resets it when the value is nil.
type Edit struct {
	Target Reference
	Setting
}

// Value is a string, an int, a bool, or one of the types below.
type Value any

// List is a list or set literal.
type List struct {
	Type  *cdktf.Type
	Items []Value
}

// Map is a map literal.
type Map struct {
	Type  *cdktf.Type
	Keys  []string
	Items []Value
}

// Object is a struct literal.
type Object struct {
	Class    *cdktf.Class
	Struct   *cdktf.Struct
	Settings []Setting
	// IsUntyped selects a dict in a language that accepts one.
	IsUntyped bool
}

// Reference reads members, starting from a construct.
type Reference struct {
	Source *Construct
	Steps  []Step
}

// Step reads one member.
type Step struct {
	Member *cdktf.Member
	// Input reads the value that was set.
	Input bool
	// Subscripts are the calls that follow it.
	Subscripts []Subscript
}

// Subscript calls the method "get" or "lookup" with an index or a key.
type Subscript struct {
	Method   string
	Argument Value
}

// Concatenation joins strings and references to strings.
type Concatenation []Value

// Null is an item of a list.
type Null struct{}

// Token passes a Terraform expression through the Token.as… method that suits a type.
type Token struct {
	Type       *cdktf.Type
	Expression string
}

// Each is the current value of the stack's one iterator, which runs over "a" and "b".
type Each struct{}

// Dynamic repeats a block over the stack's iterator. The keys are Terraform's.
type Dynamic struct{ Content Map }

// ListPackages lists the packages that stacks use, in order of first use.
func ListPackages(stacks []*Stack) []*cdktf.Package {
	var packages []*cdktf.Package
	seen := map[*cdktf.Package]bool{}
	for _, stack := range stacks {
		for _, c := range stack.Constructs {
			if !seen[c.Package] {
				seen[c.Package], packages = true, append(packages, c.Package)
			}
		}
	}
	return packages
}

// Add appends a construct of the owner at a path, such as "data.local_file", with pairs of field name and value.
func (s *Stack) Add(id string, pkg *cdktf.Package, owner string, fields ...Value) *Construct {
	c := &Construct{ID: id, Package: pkg}
	for _, class := range pkg.Classes {
		if class.Owner.Path() == owner {
			c.Class = class
		}
	}
	for i := 0; i < len(fields); i += 2 {
		c.Settings = append(c.Settings, Setting{c.Class.Member(fields[i].(string)), fields[i+1]})
	}
	s.Constructs = append(s.Constructs, c)
	return c
}

// Get refers to one of the construct's own fields.
func (c *Construct) Get(field string) Reference {
	return Reference{c, []Step{{Member: c.Class.Member(field)}}}
}
