package model

// FieldSyntax specifies how Terraform configuration writes a field.
type FieldSyntax uint8

// The syntaxes. Every field of a Pulumi package is an Attribute.
const (
	// Attribute is "name = value" with a plain type. The fields of an object inside
	// that type are attributes too, each Required or Optional as the type specifies;
	// whether they can be set at all follows from the field that holds them.
	Attribute FieldSyntax = iota
	// NestedAttribute is "name = { ... }" whose fields have their own flags.
	NestedAttribute
	// Block is "name { ... }".
	Block
	// GroupBlock is a single block that is never null: an absent one reads as empty.
	GroupBlock
)

// Field is an attribute or a block.
//
// The nesting mode of a block or nested attribute is the kind of its Type: an
// Object for single, or a List, Set or Map of objects. A block is Required
// when MinItems is above zero and Optional otherwise.
type Field struct {
	Name   string
	Type   *Type
	Syntax FieldSyntax

	Required  bool
	Optional  bool
	Computed  bool
	Sensitive bool
	WriteOnly bool

	// MinItems and MaxItems are zero where there is no limit.
	MinItems int
	MaxItems int

	Facts
	Deprecation Deprecation
	// Aliases are the field's earlier names.
	Aliases []string

	// Pulumi holds what only a Pulumi schema can express. It is nil for most fields.
	Pulumi *PulumiField
}

// IsInput reports whether a program may set the field.
func (f *Field) IsInput() bool { return f.Required || f.Optional }

// IsBlock reports whether the field is written as a block.
func (f *Field) IsBlock() bool { return f.Syntax == Block || f.Syntax == GroupBlock }

// GetItemLimits returns the tighter of the schema's limits on the number of elements and those of c. Zero means no limit.
func (f *Field) GetItemLimits(c *Constraints) (minCount, maxCount int) {
	if maxCount = f.MaxItems; c.MaxSize > 0 && (maxCount == 0 || c.MaxSize < maxCount) {
		maxCount = c.MaxSize
	}
	return max(f.MinItems, c.MinSize), maxCount
}

// Shape returns the fields nested inside f, through any collections, or nil.
func (f *Field) Shape() *Shape { return f.Type.Innermost().Shape }

// Tristate is a boolean that a source may leave unstated. Unknown is never taken for No.
type Tristate uint8

// The states.
const (
	Unknown Tristate = iota
	No
	Yes
)

// Value is a constant as compact JSON with sorted keys, so equal values are equal strings.
// The empty Value is unstated.
type Value string

// Null is the JSON null.
const Null Value = "null"
