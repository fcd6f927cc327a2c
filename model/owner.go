package model

// Owner is a top-level declaration that has fields or a signature.
type Owner struct {
	Kind OwnerKind
	// Name is a Terraform type or function name, or a Pulumi token. It is empty for the provider.
	Name string
	// Facts holds the description, the successor, and the constraints among the top-level fields.
	Facts
	Deprecation Deprecation
	// SchemaVersion is the version of a Terraform resource's state.
	SchemaVersion int64
	// Aliases are the owner's earlier names or tokens.
	Aliases []string
	// MovedFrom lists the resource types from which the provider accepts a "moved" block, sorted.
	MovedFrom []string

	// Body holds the fields. It is never nil, and it is empty for a [Function].
	Body *Shape
	// Signature is set for a [Function].
	Signature *Signature

	// Page is the owner's documentation, or nil.
	Page *Page
	// Annotations holds what belongs to one use of a field, by dotted path. The empty path is the owner itself.
	Annotations map[string]*FieldAnnotations
	// Pulumi is set in a package whose host is [PulumiHost].
	Pulumi *PulumiOwner

	Pos Position
}

// Path is the owner's address in changelogs and in --only patterns:
// aws_instance, data.aws_ami, ephemeral.x, function.x, action.x, provider, or a Pulumi token.
func (o *Owner) Path() string { return ownerKinds[o.Kind].PathPrefix + o.Name }

// Deprecation holds the deprecated flag and its optional message.
type Deprecation struct {
	Deprecated bool
	Message    string
}

// Signature describes a Terraform provider function.
type Signature struct {
	Summary    string
	Parameters []Parameter
	// Variadic, when set, takes any further arguments.
	Variadic *Parameter
	Returns  *Type
}

// Parameter is one positional argument of a function.
type Parameter struct {
	Name        string
	Description string
	Type        *Type
	Nullable    bool
}

// JoinPath appends a field name to a dotted path, which may be empty.
func JoinPath(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
