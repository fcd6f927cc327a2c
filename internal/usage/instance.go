package usage

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Instance is one resource, data source, provider configuration or function call.
type Instance struct {
	Owner    *model.Owner
	Location diff.UsageLocation
	// Module is nil for an instance in a snapshot. Block is nil there too, and for one that is only referred to.
	Module *tfconfig.Module
	Block  *tfconfig.Block
	// Objects holds the bodies and the object values by their field path, which is empty for the instance itself.
	Objects map[string][]*Object
	// Reads holds the uses of each field's value, by field path.
	Reads map[string][]*Read
	// NullTests holds the comparisons of each field's value with null, by field path.
	NullTests map[string][]NullTest
	// TypeRanges holds each reference's mention of the owner's name.
	TypeRanges []hcl.Range
	// IsRepeated marks count or for_each.
	IsRepeated bool
}

// Object is one block, object constructor, or object in a snapshot.
type Object struct {
	// Parent is nil for the instance itself.
	Parent   *Setting
	Settings []*Setting
	Range    hcl.Range
	// Block is set for a block, and Constructor for an object that is written out.
	Block       *hclsyntax.Block
	Constructor *hclsyntax.ObjectConsExpr
	// IsOpaque marks a computed object, which may set or omit any field at any depth.
	IsOpaque bool
	// IsOverridden marks an object that an override file replaces.
	IsOverridden bool
	// IsImplicit marks the empty configuration of a provider that has no block.
	IsImplicit bool
	// isPartial marks the arguments that a plan lists, which leave out dynamic blocks.
	isPartial bool
}

// Setting is one argument, block or object item.
type Setting struct {
	Object *Object
	Name   string
	// Range covers the name and the value.
	Range, NameRange hcl.Range
	// Value is set for an argument or an item, and Block for a block, which may be dynamic. A snapshot has neither.
	Value hclsyntax.Expression
	Block *hclsyntax.Block
	// Objects are the objects inside the value.
	Objects      []*Object
	IsOverridden bool
	// isUncertain marks a value in a snapshot that the provider may have supplied.
	isUncertain bool
}

// ReadKind specifies how an expression uses a value.
type ReadKind uint8

// The kinds of read. A reference has one NameRead for each field that it names, and each is followed by another kind.
const (
	// NameRead names the field.
	NameRead ReadKind = iota
	IndexRead
	AttributeRead
	SplatRead
	// IterationRead is the collection of a for expression or a dynamic block, and KeyedIterationRead one that has a key variable.
	IterationRead
	KeyedIterationRead
	// ForEachRead is the for_each argument of a top-level block.
	ForEachRead
	// FunctionRead is an argument of [Read.Function].
	FunctionRead
	// AssignmentRead is the value of a resource's argument, which Terraform converts to its type.
	AssignmentRead
	// ValueRead is any other use of the value.
	ValueRead
	// ContentRead indicates that any field inside the value may be read.
	ContentRead
)

// Read is one use of a field's value.
type Read struct {
	Kind ReadKind
	// Range is the step of the traversal, or the whole operand for a kind that is no step.
	Range hcl.Range
	// Operand is the expression that the step applies to. It is zero inside a splat.
	Operand hcl.Range
	// Name is the NameRead of the field, when it is part of the same expression.
	// For a NameRead it is that of the parent field.
	Name *Read
	// Key is the literal key of an IndexRead, as text. Function is set for a FunctionRead.
	Key, Function string
	// IsAmbiguous indicates that the operand can also be another value than the field's.
	IsAmbiguous bool
	// IsStatic marks a step in an address, where no function or operator may be added.
	IsStatic bool
	// isUncertain marks a value in a snapshot, which a program may or may not read.
	isUncertain bool
}

// NullTest is a comparison of a field's value with null.
type NullTest struct {
	Comparison *hclsyntax.BinaryOpExpr
	// Name and IsAmbiguous are as in [Read].
	Name        *Read
	IsAmbiguous bool
}

// Presence reports whether a field has a value.
type Presence uint8

// The presences.
const (
	Absent Presence = iota
	MaybePresent
	Present
)

// FindSettings returns the settings of one field that are in effect.
func (o *Object) FindSettings(name string) []*Setting {
	return xslices.Filter(o.Settings, func(setting *Setting) bool { return setting.Name == name && !setting.IsOverridden })
}

// IsDynamic reports whether the setting is a dynamic block.
func (s *Setting) IsDynamic() bool { return s.Block != nil && s.Block.Type == "dynamic" }

// GetPresence reports whether an object gives a field a value that is not null.
func (i *Instance) GetPresence(object *Object, name string) (presence Presence) {
	if object.IsOpaque {
		presence = MaybePresent
	}
	for _, setting := range object.FindSettings(name) {
		var values tfconfig.Values
		if setting.Value != nil {
			values = i.Module.Evaluate(setting.Value)
		}
		switch {
		case values.IsAlwaysNull():
		case values.MayBeNull || setting.IsDynamic() || setting.isUncertain:
			presence = MaybePresent
		default:
			return Present
		}
	}
	return presence
}

// GetLocation returns the location of a range. A zero range represents the instance itself.
func (i *Instance) GetLocation(source hcl.Range, isCertain bool) diff.UsageLocation {
	location := i.Location
	if source.Filename != "" {
		location.File, location.Line = source.Filename, source.Start.Line
	}
	location.InDoubt = !isCertain || i.Module != nil && i.Module.IsTerraformOnly
	return location
}

func (i *Instance) addObject(path string, object *Object) *Object {
	if object.Parent != nil {
		object.IsOverridden = object.Parent.IsOverridden || object.Parent.Object.IsOverridden
		object.Parent.Objects = append(object.Parent.Objects, object)
	}
	i.Objects[path] = append(i.Objects[path], object)
	return object
}

func (o *Object) addSetting(setting *Setting) *Setting {
	setting.Object, o.Settings = o, append(o.Settings, setting)
	return setting
}

// SplitPath returns the path of a field's parent, and the field's name.
func SplitPath(path string) (parent, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}
