// Package pulumi resolves the names and types of a Pulumi SDK once, for every language.
//
// [Bind] gives what the languages share: tokens, wire names, modules and types. For a Terraform
// package these are the ones that Pulumi's terraform-provider plugin serves. Each language's
// names are resolved on top of that, in the files named for it.
package pulumi

import (
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// Package is a provider in Pulumi's model. Nothing changes it once it is bound.
type Package struct {
	Model *model.Package
	// Name starts every token. Version is a semantic version with no leading "v", and is empty when the source has none.
	Name, Version string
	// Parameterization is set when another plugin serves the package, as for every Terraform package that has a version.
	Parameterization *model.Parameterization

	// Members holds those of every module. Its Resources lack the provider, and its Functions the methods.
	Members
	// Overlays are the members that are written by hand. No module lists them.
	Overlays Members
	// Provider is never nil. It is in the root module.
	Provider *Resource
	// Config holds the configuration variables, sorted by name.
	Config []*Property
	// Modules is sorted by name, so the root is first. Every ancestor of a module is there, even if empty.
	Modules []*Module

	// Dependencies is sorted by name, then by version.
	Dependencies []*Dependency

	// Whole is the package before [Package.SelectOwners], and otherwise the package itself.
	// A language resolves its names over Whole, so that a part of an SDK agrees with the whole.
	Whole *Package
	// Notes list, one per kind, the features of the source that Pulumi cannot represent.
	Notes model.Diagnostics
	// Rejections are the causes for which the plugin would not serve a Terraform package. Notes has a warning for each kind.
	Rejections []Rejection
	// replacementErrors has an error for each input whose replaceOnChanges paths cannot all be listed.
	replacementErrors model.Diagnostics

	// symbols holds the provider and the members, by index.
	symbols   []*Symbol
	resources map[*model.Owner]*Resource
	functions map[*model.Owner]*Function
	longViews *viewIndexes
	// These compute their result on the first call.
	getSubjectIndex        func() *subjectIndex
	getObjectsWithDefaults func() map[*Object]bool
	// importedObjects lists the objects of other packages that this one contains, at any depth.
	importedObjects []*Object
	isImported      map[*Object]bool
}

// viewIndexes holds the properties of a view by source name, under the view's first element.
type viewIndexes = lazy.Map[**Property, map[string]*Property]

// Members are the symbols that a package or module declares, each list sorted by token. Overlays are left out.
type Members struct {
	Resources []*Resource
	Functions []*Function
	Objects   []*Object
	Enums     []*Enum
}

// Module is one namespace of an SDK.
type Module struct {
	// Name is empty for the root, and has slashes when nested: "compute", "core/v1".
	Name string
	Members
}

// Symbol is what resources, functions, objects and enums have in common.
type Symbol struct {
	// Token is the name on the wire. Neither a module nor a pin changes it.
	Token string
	// Module is the name of the module that declares the symbol.
	// The types of a Terraform provider's configuration are in "config".
	Module string
	// Name is formatted as in a token ("Network", "getNetwork", "NetworkPeering"), with the
	// module's prefix dropped and any pin applied. One from a Pulumi schema can hold any character.
	Name        string
	Description string
	Deprecation model.Deprecation
	// Language holds a Pulumi schema's settings for the symbol.
	Language model.Language
	// Overlay marks a symbol that is written by hand. Only a [Type] can lead to one.
	Overlay model.Overlay

	index int
}

// Resource is a custom resource, a component or the provider.
type Resource struct {
	Symbol
	Owner       *model.Owner
	IsProvider  bool
	IsComponent bool
	// The three views, each sorted by name. They share a property wherever they agree on it.
	// Outputs never holds the id and urn that every resource has.
	Inputs, Outputs, State []*Property
	// HasState reports whether a lookup by id takes the State properties.
	HasState bool
	// Aliases are the resource's earlier tokens.
	Aliases []string
	// ReplaceOnChanges lists the paths, such as "rules[*].port", whose change makes the engine replace the resource.
	ReplaceOnChanges []string
	// Methods is sorted by name.
	Methods []*Method
}

// Method is a function that is called on a resource.
type Method struct {
	Name string
	// Function lacks the [SelfArgument] argument, which every call adds.
	Function *Function
}

// SelfArgument is the wire name of the argument that carries a method's resource.
const SelfArgument = "__self__"

// Function is a Pulumi function, a Terraform data source or provider function, or the body of a method.
type Function struct {
	Symbol
	// Owner is nil for the terraformConfig method, which the plugin adds.
	Owner *model.Owner
	// Inputs is sorted by name, unless Positional indicates that they are separate arguments, in this order.
	Inputs     []*Property
	Positional bool
	// Outputs is sorted by name. A function has Outputs, or Returns, or neither.
	Outputs []*Property
	// Returns is set when the result is one value, which may be a named object.
	Returns *Type
	// PlainResult marks a method whose result is not wrapped in an Output.
	PlainResult bool
	// EmptyInputs and EmptyOutputs mark a function that has a type for these, with no properties in it.
	EmptyInputs, EmptyOutputs bool
	// OutputFormOnly marks a function that has no form with plain arguments.
	OutputFormOnly bool
}

// Usage is the set of ways in which an object or enum is reached.
type Usage uint8

// The usages. A type that nothing reaches has none.
const (
	// AsInput is reached from the inputs or state of a resource, or the inputs of a method.
	AsInput Usage = 1 << iota
	// AsOutput is reached from the outputs of a resource.
	AsOutput
	// AsArgument is reached from the inputs of a function, whose direct form takes plain values.
	AsArgument
	// AsResult is reached from the result of a function or method.
	AsResult
	// AsConfig is reached from a configuration variable.
	AsConfig
	// AsPlain is reached from an input through a type marked Plain.
	AsPlain
	// AsSetting is an AsInput that a program can set: not only in a resource's state, nor beneath a read-only field.
	AsSetting
)

// Has reports whether u holds any of the usages.
func (u Usage) Has(usages Usage) bool { return u&usages != 0 }

// Object is a named type with properties.
type Object struct {
	Symbol
	// Properties is sorted by name.
	Properties []*Property
	Usage      Usage
	// Owner and Path locate the field of a Terraform package that has this type: for a folded
	// type, its use nearest the owner. Another owner shares the type only where both have one
	// name and its values are assignable. Owner is nil in the signature of a provider function,
	// and in a Pulumi package, where types can contain themselves.
	Owner    *model.Owner
	Path     string
	IsFolded bool
	// IsDisplaced marks a type whose token the plugin gives to a different one, as when acl.rule_match
	// collides with acl_rule.match. A type's token is never sent, so an SDK keeps both under separate names.
	IsDisplaced bool
	Shape       *model.Shape
}

// Enum is a named set of constants. Only a Pulumi package has any.
type Enum struct {
	Symbol
	// Elem is a string, number, integer or bool.
	Elem   *Type
	Values []model.EnumValue
	Usage  Usage
}

// Property is an input, an output, a configuration variable or a member of an object.
type Property struct {
	// Name is the name on the wire.
	Name string
	Type *Type
	// Required means that an input must be given, or that an output is always there.
	Required bool
	Secret   bool
	// RequiredIn and RequiredOut substitute for Required in TypeScript, which alone lets the
	// input and output forms of an [Object] differ. Only an object's properties have them.
	RequiredIn, RequiredOut bool
	// IsFlattened marks a Terraform collection of at most one item, which Pulumi shows as the item.
	IsFlattened bool
	// ReplaceOnChanges instructs the engine to replace the resource.
	ReplaceOnChanges bool

	Description string
	Deprecation model.Deprecation
	// Default and Environment are what the SDK fills in. A Terraform provider fills in its own, so there they are empty.
	Default     model.Value
	Environment []string
	Const       model.Value
	Language    model.Language

	// Field is the source of the property, at the dotted Path from its owner or, in a Pulumi
	// package, from its named type. It is nil for a property that the plugin adds.
	Field *model.Field
	Path  string
}

// Type is the type of a property.
type Type struct {
	// Kind is never Set or Tuple, which Pulumi lacks.
	Kind model.Kind
	// Plain marks a value that must be known at once, not wrapped in an Input.
	Plain bool
	// Elem is the element of a List or Map, or the fallback of a Union, which may have none.
	Elem *Type
	// Members and Discriminator describe a Union.
	Members       []*Type
	Discriminator *model.Discriminator
	// One of these is set for an Object, an Enum or a ResourceRef.
	Object   *Object
	Enum     *Enum
	Resource *Resource
	// External is set for a reference to another package. Its Kind is Dynamic, so that a walk stays inside this package.
	External *model.Type
	// Import resolves External. It is nil without that package's schema.
	Import *Import
}

// Innermost returns the type inside any number of lists and maps.
func (t *Type) Innermost() *Type {
	for t.Kind == model.List || t.Kind == model.Map {
		t = t.Elem
	}
	return t
}

// VisitLeaves visits each type inside t that is not a list, a map or a union. It does not open objects.
func (t *Type) VisitLeaves(visit func(*Type)) {
	if t = t.Innermost(); t.Kind != model.Union {
		visit(t)
		return
	}
	for _, member := range t.Members {
		member.VisitLeaves(visit)
	}
}
