package model

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"sync"

	"github.com/schemagen/schemagen/internal/xmaps"
)

// Interner makes identical shapes one value. It serves Terraform packages, whose
// shapes have no names; a Pulumi type is already shared through its token.
// The zero Interner is ready for use from many goroutines.
type Interner struct {
	mu     sync.Mutex
	shapes map[Digest]*Shape
}

var encoderPool = sync.Pool{New: func() any { return new(encoder) }}

// Shape returns the one shape with these fields, whose own shapes must have come
// from an Interner. It copies the fields only when the shape is new, so the caller may reuse the slice.
func (p *Interner) Shape(given []Field) *Shape {
	e := encoderPool.Get().(*encoder)
	defer encoderPool.Put(e)
	e.fields = e.fields[:0]
	for i := range given {
		e.fields = append(e.fields, &given[i])
	}
	SortFields(e.fields)
	digest := e.computeDigest(true)

	p.mu.Lock()
	defer p.mu.Unlock()
	if shape, ok := p.shapes[digest]; ok {
		return shape
	}
	shape := &Shape{Fields: make([]*Field, len(given)), Digest: digest, Structure: e.computeDigest(false), lacksSecrets: true}
	kept := make([]Field, len(given))
	for i, f := range e.fields {
		kept[i] = *f
		shape.Fields[i] = &kept[i]
		shape.Size++
		shape.Depth = max(shape.Depth, 1)
		shape.addTypeCounts(f.Type)
		shape.lacksSecrets = shape.lacksSecrets && !f.IsSecret() && (f.Shape() == nil || f.Shape().lacksSecrets)
	}
	xmaps.Set(&p.shapes, digest, shape)
	return shape
}

// addTypeCounts adds what t holds to the counts, which stop short of overflow because reuse can double them at every level.
func (s *Shape) addTypeCounts(t *Type) {
	t = t.Innermost()
	for _, member := range t.Members {
		s.addTypeCounts(member)
	}
	if t.Shape != nil {
		const ceiling = math.MaxInt32 / 4
		s.Blocks = min(s.Blocks+t.Shape.Blocks+1, ceiling)
		s.Size = min(s.Size+t.Shape.Size, ceiling)
		s.Depth = max(s.Depth, t.Shape.Depth+1)
	}
}

func (e *encoder) computeDigest(withFacts bool) Digest {
	e.bytes, e.withFacts = e.bytes[:0], withFacts
	for _, f := range e.fields {
		e.putField(f)
	}
	sum := sha256.Sum256(e.bytes)
	return Digest(sum[:len(Digest{})])
}

// encoder writes fields in a form that no other fields share.
type encoder struct {
	fields    []*Field
	bytes     []byte
	withFacts bool
}

func (e *encoder) putInt(n int) { e.bytes = binary.AppendVarint(e.bytes, int64(n)) }

func (e *encoder) putFlags(flags ...bool) {
	bits := 0
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	e.putInt(bits)
}

func (e *encoder) putField(f *Field) {
	putString(e, f.Name)
	e.putInt(int(f.Syntax))
	e.putFlags(f.Required, f.Optional, f.Computed, f.Sensitive, f.WriteOnly, f.Deprecation.Deprecated)
	e.putInt(f.MinItems)
	e.putInt(f.MaxItems)
	e.putType(f.Type)
	if e.withFacts {
		e.putFacts(&f.Facts, f.Stated())
		putString(e, f.Deprecation.Message)
		putStrings(e, f.Aliases)
	}
}

func (e *encoder) putType(t *Type) {
	e.bytes = append(e.bytes, byte(t.Kind))
	switch {
	case t.IsCollection():
		e.putType(t.Elem)
	case t.Kind == Tuple:
		e.putInt(len(t.Members))
		for _, member := range t.Members {
			e.putType(member)
		}
	case t.Kind == Object && e.withFacts:
		e.bytes = append(e.bytes, t.Shape.Digest[:]...)
	case t.Kind == Object:
		e.bytes = append(e.bytes, t.Shape.Structure[:]...)
	}
}
