package sdkapi

import "github.com/schemagen/schemagen/model"

// Kind specifies what a [Declaration] declares.
type Kind uint8

// The kinds of declaration.
const (
	// Type is a class, struct, interface or alias. Its Members are inputs, outputs, functions and constants.
	Type Kind = iota
	// Function is a function, method or constructor. Its Members are its parameters, and its Type is its result.
	Function
	// Parameter is passed by position, and Keyword by name.
	Parameter
	Keyword
	// Input is a property that programs set, and Output a property or variable that they read.
	Input
	Output
	Constant
)

// Declaration is one public name in the generated code. Members that every type of
// a runtime has, such as Pulumi's conversions to outputs in Go, are left out.
type Declaration struct {
	Kind Kind
	// Module is the dotted path from the SDK's root to a top-level declaration. In Go it is the package's directory.
	Module string
	// Name has a dot for a top-level entry that is declared inside another symbol, such as a method.
	Name string
	// Type is formatted like [Slot.Type].
	Type string
	// Optional marks an input or parameter that a program may omit, and a property that may be absent.
	Optional bool
	// Value is the value of a Constant.
	Value model.Value
	// Source is the field that the declaration is derived from, or nil.
	Source  *model.Field
	Members []Declaration
}

// NewType declares a type.
func NewType(name string, members ...Declaration) Declaration {
	return Declaration{Kind: Type, Name: name, Members: members}
}

// NewFunction declares a function, method or constructor.
func NewFunction(name, result string, parameters ...Declaration) Declaration {
	return Declaration{Kind: Function, Name: name, Type: result, Members: parameters}
}

// NewParameter declares a positional parameter.
func NewParameter(name, typ string, optional bool) Declaration {
	return Declaration{Kind: Parameter, Name: name, Type: typ, Optional: optional}
}

// NewOutput declares a property or variable that programs read.
func NewOutput(name, typ string) Declaration { return Declaration{Kind: Output, Name: name, Type: typ} }

// WithSource sets the Source of each declaration, and returns them.
func WithSource(source *model.Field, declarations ...Declaration) []Declaration {
	for i := range declarations {
		declarations[i].Source = source
	}
	return declarations
}

// InModule sets the Module of each declaration, and returns them.
func InModule(module string, declarations ...Declaration) []Declaration {
	for i := range declarations {
		declarations[i].Module = module
	}
	return declarations
}
