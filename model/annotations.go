package model

import "cmp"

// FieldAnnotations is what belongs to a field at one path, and not to every use of its shape.
type FieldAnnotations struct {
	// Docs holds the facts from the provider's documentation.
	Docs Facts
	// Override holds the user's facts. It overrides the schema and the docs, and a new import keeps it.
	Override Facts
	// Pins keep published names. The key is a runtime ("pulumi", "cdktf"); the value is the
	// class name of the owner, at the empty path, or else of the field's nested type.
	Pins map[string]string
	Pos  Position
}

// Provenance describes where a fact comes from. A greater value has more authority.
type Provenance uint8

// The provenances.
const (
	Unstated Provenance = iota
	Documented
	Probed
	Declared
)

// Resolved holds each fact from the source with the most authority.
type Resolved struct {
	Facts
	// FromDocs marks the facts that only the docs state.
	FromDocs FactSet
}

// Provenance returns where one fact comes from.
func (r *Resolved) Provenance(fact FactSet) Provenance {
	switch {
	case r.FromDocs.Has(fact):
		return Documented
	case r.Probed.Has(fact):
		return Probed
	case r.Stated().Has(fact):
		return Declared
	}
	return Unstated
}

// Describe returns the description of the field f at a path.
// Docs take precedence over the schema, because their text is the fuller one.
func (o *Owner) Describe(path string, f *Field) string {
	if annotations := o.Annotations[path]; annotations != nil {
		return cmp.Or(annotations.Override.Description, annotations.Docs.Description, f.Description)
	}
	return f.Description
}

// Summary returns the description of the owner itself.
func (o *Owner) Summary() string {
	return o.Describe("", &Field{Description: o.Description})
}

// Resolve returns all that is known of the field f at a path.
func (o *Owner) Resolve(path string, f *Field) Resolved {
	r := Resolved{Facts: f.Facts}
	annotations := o.Annotations[path]
	if annotations == nil {
		return r
	}
	r.Assign(&annotations.Override, annotations.Override.Stated())
	r.FromDocs = annotations.Docs.Stated() &^ r.Known() &^ DescriptionFact
	r.Assign(&annotations.Docs, r.FromDocs)
	r.Description = o.Describe(path, f)
	return r
}

// ResolveSelf returns all that is known of the owner itself.
func (o *Owner) ResolveSelf() Resolved { return o.Resolve("", &Field{Facts: o.Facts}) }

// Pin returns the name that a runtime must use at a path, or "".
func (o *Owner) Pin(runtime, path string) string {
	if annotations := o.Annotations[path]; annotations != nil {
		return annotations.Pins[runtime]
	}
	return ""
}
