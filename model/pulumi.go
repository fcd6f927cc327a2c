package model

// PulumiPackage holds the Pulumi-only properties of a package.
type PulumiPackage struct {
	DisplayName       string
	Keywords          []string
	Homepage          string
	Publisher         string
	Attribution       string
	LogoURL           string
	Namespace         string
	PluginDownloadURL string
	// ModuleFormat is the pattern whose first group finds a module in the middle part of a token.
	ModuleFormat        string
	SupportPack         bool
	AllowedPackageNames []string
	// Config holds the configuration variables, which can differ from the provider's inputs. It may be nil.
	Config           *Shape
	Parameterization *Parameterization
	// Dependencies are those that the schema declares, in its order. See also [Package.ListDependencies].
	Dependencies []Dependency
	Language     Language
}

// Language holds settings by language name ("go", "nodejs", "python"), each a JSON object.
type Language map[string]Value

// Parameterization specifies which plugin serves a package, and with what parameter.
type Parameterization struct {
	BaseName    string
	BaseVersion string
	// Parameter is base64, as on the wire.
	Parameter string
}

// PulumiOwner holds the Pulumi-only properties of a resource, function or provider.
type PulumiOwner struct {
	Component bool
	Overlay   Overlay
	// HasState reports whether a resource has a state view, and so a lookup by its properties.
	HasState bool
	// Methods maps a method's name to the token of its function.
	Methods map[string]string
	// Positional orders a function's inputs when it takes them as separate arguments.
	Positional []string
	// Returns is set for a function whose result is a type and not a list of outputs.
	Returns *Type
	// PlainResult marks a method whose result is not wrapped in an Output.
	PlainResult bool
	// EmptyInputs and EmptyOutputs mark a function that declares inputs or outputs and has
	// no field in them. Its SDKs have a type for these, which one that declares none lacks.
	EmptyInputs, EmptyOutputs bool
	// OutputFormOnly marks a function that has no form with plain arguments.
	OutputFormOnly bool
	// The descriptions of the owner's views, where the source has any.
	InputsDescription, OutputsDescription, StateDescription string
	Language                                                Language
}

// Overlay marks something that is written by hand and not generated.
type Overlay struct {
	Is        bool
	Languages []string
}

// PulumiField holds the Pulumi-only properties of a field.
type PulumiField struct {
	Const Value
	// ReplaceOnChanges instructs the engine to replace; [Field.Replaces] reports that the provider will.
	ReplaceOnChanges bool
	Language         Language
	// Views holds the ways in which a top-level field differs from what its flags imply, by [View].
	Views [3]Variant
}

// View is one of the three faces of a resource's field.
type View uint8

// The views.
const (
	InputView View = iota
	OutputView
	StateView
)

// Presence reports whether a view has a field.
type Presence uint8

// The presences.
const (
	// Implied derives the presence from the field's flags.
	Implied Presence = iota
	Absent
	MayBePresent
	AlwaysPresent
)

// Variant is a field in one view.
type Variant struct {
	Presence Presence
	// Field substitutes for the main field when other facts differ too. Its own flags are ignored.
	Field *Field
}

// In returns an owner's top-level field as one view has it. Unless a variant specifies
// otherwise, a required field is always an input and an output, an optional one may be
// either, a computed one is always an output, and any field may be part of the state.
// The state view means nothing unless the owner has one, and [Field.Replaces] holds for all views.
// Inside a named type or the configuration there is one view: a field is Required or Optional.
func (f *Field) In(view View) (*Field, Presence) {
	var variant Variant
	if f.Pulumi != nil {
		variant = f.Pulumi.Views[view]
	}
	if variant.Field == nil {
		variant.Field = f
	}
	switch {
	case variant.Presence != Implied:
		return variant.Field, variant.Presence
	case view == InputView && !f.IsInput():
		return variant.Field, Absent
	case view == InputView && f.Required, view == OutputView && (f.Required || f.Computed):
		return variant.Field, AlwaysPresent
	}
	return variant.Field, MayBePresent
}

// Named describes a Pulumi object or enum type.
type Named struct {
	Description string
	Deprecation Deprecation
	Overlay     Overlay
	Language    Language
	// Values are the members of an enum, in the source's order.
	Values []EnumValue
	Pos    Position
}

// EnumValue is one member of an enum. Its name is empty when the source gives none.
type EnumValue struct {
	Name        string
	Value       Value
	Description string
	Deprecation Deprecation
}

// Discriminator names the field whose value picks a member of a union.
type Discriminator struct {
	Property string
	// Mapping takes a value of that field to a type's token.
	Mapping map[string]string
}
