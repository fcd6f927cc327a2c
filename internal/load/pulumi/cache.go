package pulumi

import (
	"slices"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/model"
)

// Cache lets the schemas of several releases decode a member once if its bytes are equal, and share
// its fields. It retains the text of every schema. The zero Cache is ready for use from many goroutines.
type Cache struct {
	types  jsonscan.Memo[model.Type]
	owners jsonscan.Memo[model.Owner]
}

// getMemberText returns a member's value after as many bytes as its token has, which distinguishes most equal values.
func (r *reader) getMemberText(token string, span jsonscan.Span) []byte {
	return r.doc.Data[max(0, span.Start-len(token)):span.End]
}

// readCachedType is [reader.readNamedType] for the type at span.
func (r *reader) readCachedType(t *model.Type, span jsonscan.Span) {
	if r.cache == nil {
		r.readNamedType(t)
		return
	}
	decode := func() *model.Type {
		r.dependsOnDocument = false
		r.readNamedType(t)
		if r.dependsOnDocument || r.Err() != nil {
			return nil
		}
		return t
	}
	r.cache.types.Decode(r.getMemberText(t.Token, span), decode, func(cached *model.Type) bool {
		l := linker{schema: r.schema}
		shape := l.linkShape(cached.Shape)
		if l.hasFailed || cached.Token != t.Token {
			return false
		}
		pos := t.Named.Pos
		t.Kind, t.Elem, t.Shape, *t.Named = cached.Kind, cached.Elem, shape, *cached.Named
		t.Named.Pos = pos
		return true
	})
}

// readCachedOwner is [reader.readOwner] for the owner at span.
func (r *reader) readCachedOwner(owner *model.Owner, span jsonscan.Span) {
	if r.cache == nil {
		r.readOwner(owner)
		return
	}
	decode := func() *model.Owner {
		r.dependsOnDocument = false
		r.readOwner(owner)
		if r.dependsOnDocument || r.Err() != nil || owner.Pulumi.Methods != nil {
			return nil
		}
		// Loading goes on to change the owner.
		return new(*owner)
	}
	r.cache.owners.Decode(r.getMemberText(owner.Name, span), decode, func(cached *model.Owner) bool {
		l, linked := linker{schema: r.schema}, *cached
		linked.Pos, linked.Body, linked.Pulumi = owner.Pos, l.linkShape(cached.Body), new(*cached.Pulumi)
		linked.Pulumi.Returns = l.linkType(cached.Pulumi.Returns)
		if l.hasFailed || model.CompareOwners(cached, owner) != 0 {
			return false
		}
		*owner = linked
		return true
	})
}

// linker copies the parts of another schema's member that refer to a token, so that they refer to this schema's declaration.
type linker struct {
	*schema
	// hasFailed reports that the member must be decoded, as when this schema lacks a token.
	hasFailed bool
}

func (l *linker) linkShape(shape *model.Shape) *model.Shape {
	if shape == nil {
		return nil
	}
	if fields, changed := mapIfChanged(shape.Fields, l.linkField); changed {
		return &model.Shape{Fields: fields}
	}
	return shape
}

func (l *linker) linkField(f *model.Field) *model.Field {
	if f == nil {
		return nil
	}
	t, facts := l.linkType(f.Type), f.Pulumi
	if facts != nil {
		linked := *facts
		for view := range linked.Views {
			linked.Views[view].Field = l.linkField(facts.Views[view].Field)
		}
		if linked.Views != facts.Views {
			facts = new(linked)
		}
	}
	if t == f.Type && facts == f.Pulumi {
		return f
	}
	linked := *f
	linked.Type, linked.Pulumi = t, facts
	return &linked
}

// linkType reads no more of a named type than its token, since another goroutine may be reading its declaration.
func (l *linker) linkType(t *model.Type) *model.Type {
	if t == nil {
		return nil
	}
	if t.Token != "" {
		declared := l.resources
		if t.Named != nil {
			declared = l.types
		}
		linked := declared[t.Token]
		l.hasFailed = l.hasFailed || linked == nil || t.Plain
		return linked
	}
	elem := l.linkType(t.Elem)
	members, changed := mapIfChanged(t.Members, l.linkType)
	if !changed && elem == t.Elem {
		return t
	}
	linked := *t
	linked.Elem, linked.Members = elem, members
	return &linked
}

// mapIfChanged applies convert to each item. It copies items only if one changes.
func mapIfChanged[T comparable](items []T, convert func(T) T) (converted []T, changed bool) {
	converted = items
	for i, item := range items {
		next := convert(item)
		if next == item {
			continue
		}
		if !changed {
			converted, changed = slices.Clone(items), true
		}
		converted[i] = next
	}
	return converted, changed
}
