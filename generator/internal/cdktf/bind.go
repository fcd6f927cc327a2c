package cdktf

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/folding"
	"github.com/schemagen/schemagen/model"
)

// binder gives one class after another its structs and members.
type binder struct {
	memberNamer
	class         *Class
	runtime       Runtime
	folds         folding.Folds
	foldedStructs map[foldedStructKey]*Struct
	// fieldStack holds the fields being bound, outermost first.
	fieldStack []enclosingField
}

type enclosingField struct {
	field       *model.Field
	boundStruct *Struct
}

// usageFlags specify how a field may be used. The fields of a plain object have those of the field that holds them.
type usageFlags struct{ isRequired, isOptional, isComputed bool }

// foldedStructKey holds all that must agree for two fields to share a struct.
type foldedStructKey struct {
	key        model.FoldKey
	nesting    string
	usageFlags usageFlags
}

var aliasField = &model.Field{
	Name: "alias", Type: model.StringType, Optional: true,
	Description: "Tells this configuration apart from others of the same provider.",
}

func (b *binder) bindOwner(class *Class, runtime Runtime) {
	b.class, b.runtime = class, runtime
	b.folds, b.foldedStructs = folding.FoldShapes(class.Owner), nil
	if b.folds != nil {
		b.foldedStructs = map[foldedStructKey]*Struct{}
	}
	fields, reserved := class.Owner.Body.Fields, resourceMembers
	if class.Owner.Kind == model.Provider {
		fields = slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return f.Name == aliasField.Name })
		fields, reserved = append(fields, aliasField), providerMembers
	}
	class.Config = &Struct{}
	b.bindMembers(class.Config, fields, nil, usageFlags{})
	b.nameMembers(class.Config.Members, reserved)
	for _, m := range class.Config.Members {
		m.WriteOnly = m.Field.WriteOnly && runtime == CDKTN && class.Owner.Kind == model.Resource
	}
}

// bindMembers binds the fields of s, which is the type of parent, or a Config when that is nil.
func (b *binder) bindMembers(s *Struct, fields []*model.Field, parent *model.Field, inherited usageFlags) {
	members := make([]Member, 0, len(fields))
	s.Members = make([]*Member, 0, len(fields))
	inPlainObject := parent != nil && parent.Syntax == model.Attribute
	for group := range memberGroupCount {
		for _, f := range fields {
			if classifyMember(f) != group {
				continue
			}
			use := computeFlags(f, inPlainObject, inherited)
			t := b.bindType(f.Type, f, s, use)
			members = append(members, Member{
				Field: f, Type: t, Required: use.isRequired, Optional: use.isOptional,
				NullWhenUnset: inPlainObject && f.Required && use.isOptional,
				Access:        b.resolveAccess(t, use),
			})
			s.Members = append(s.Members, &members[len(members)-1])
		}
	}
}

func computeFlags(f *model.Field, inPlainObject bool, parent usageFlags) usageFlags {
	switch {
	case inPlainObject && parent.isRequired && f.Optional:
		return usageFlags{isOptional: true, isComputed: parent.isComputed}
	case inPlainObject:
		return parent
	case f.IsBlock():
		// Official bindings let a program leave out a single block that has anything optional in it.
		required := f.Required && (f.Type.Kind != model.Object || areAllRequired(f.Type.Shape))
		return usageFlags{isRequired: required, isOptional: !required}
	}
	return usageFlags{f.Required, f.Optional, f.Computed || parent.isComputed}
}

func areAllRequired(shape *model.Shape) bool {
	return len(shape.Fields) > 0 && !slices.ContainsFunc(shape.Fields, func(f *model.Field) bool { return !f.Required })
}

func (b *binder) resolveAccess(t *Type, use usageFlags) Access {
	switch {
	case b.class.Owner.Kind == model.Provider:
		return AsStored
	case t.Innermost().Kind == Object:
		return AsReference
	case !use.isRequired && !use.isOptional && t.CoreClass(b.runtime) != "":
		return AsCore
	}
	return AsToken
}

// bindType binds t, which is the type of f or is nested in it.
func (b *binder) bindType(t *model.Type, f *model.Field, parent *Struct, use usageFlags) *Type {
	switch {
	case t.Kind == model.Object || isOneItem(f):
		return &Type{Kind: Object, Struct: b.bindStruct(f, parent, use)}
	case t.IsCollection():
		return &Type{Kind: getCollectionKind(t), Elem: b.bindType(t.Elem, f, parent, use)}
	}
	return newScalarType(t)
}

func isOneItem(f *model.Field) bool {
	return f.IsBlock() && f.MaxItems == 1 && (f.Type.Kind == model.List || f.Type.Kind == model.Set)
}

// bindStruct returns the struct of a field: a folded one, that of a field it repeats, or a new one.
func (b *binder) bindStruct(f *model.Field, parent *Struct, use usageFlags) *Struct {
	words := b.folds.Name(f)
	if words == nil {
		if s := b.findEnclosingStruct(f); s != nil {
			return s
		}
		s := &Struct{nameSuffix: parent.nameSuffix + b.formatField(f.Name).typeNamePart}
		s.AcceptsRawValue = b.folds != nil && (parent.AcceptsRawValue || f.Shape().Blocks > model.FoldThreshold)
		return b.defineStruct(s, f, parent, use)
	}
	key := foldedStructKey{f.FoldKey(), formatNesting(f), use}
	if f.Syntax != model.Attribute {
		key.usageFlags.isRequired, key.usageFlags.isOptional = false, use.isRequired || use.isOptional
	}
	s := b.foldedStructs[key]
	if s == nil {
		s = &Struct{AcceptsRawValue: true, isFolded: true}
		for _, word := range words {
			s.nameSuffix += b.formatField(word).typeNamePart
		}
		b.foldedStructs[key] = b.defineStruct(s, f, parent, use)
	}
	return s
}

func (b *binder) defineStruct(s *Struct, f *model.Field, parent *Struct, use usageFlags) *Struct {
	s.Path, s.IsSingleItem = model.JoinPath(parent.Path, f.Name), isOneItem(f)
	s.IsSingleItemSet = s.IsSingleItem && f.Type.Kind == model.Set
	s.AcceptsToken = !s.IsSingleItem && (!use.isComputed || use.isOptional)
	for t := f.Type; t.IsCollection() && !s.IsSingleItem; t = t.Elem {
		s.Collections = append(s.Collections, getCollectionKind(t))
	}
	slices.Reverse(s.Collections)

	b.fieldStack = append(b.fieldStack, enclosingField{f, s})
	b.bindMembers(s, f.Shape().Fields, f, use)
	b.fieldStack = b.fieldStack[:len(b.fieldStack)-1]

	b.nameMembers(s.Members, referenceMembers)
	s.AcceptsRawValue = s.AcceptsRawValue && s.HasInputs()
	s.HasReferenceClasses = b.class.Owner.Kind != model.Provider || len(s.Members) == 0
	b.class.Structs = append(b.class.Structs, s)
	return s
}
