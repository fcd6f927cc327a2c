package model

import (
	"slices"
	"strings"
)

// IsSecret reports whether f is sensitive in any of its views, or is write-only. The values of such a field are masked.
func (f *Field) IsSecret() bool {
	return f.Sensitive || f.WriteOnly ||
		f.Pulumi != nil && slices.ContainsFunc(f.Pulumi.Views[:], func(v Variant) bool { return v.Field != nil && v.Field.Sensitive })
}

// HasSensitiveValue reports whether a value of the field f at a path would disclose a secret: f is
// sensitive, is inside a sensitive field, or contains one. Its default and allowed values are never published.
// The owner may be nil.
func (o *Owner) HasSensitiveValue(path string, f *Field) bool {
	return o.IsSensitive(path, f) || containsSensitive(f, map[*Shape]bool{})
}

// IsSensitive reports whether the field f at a path is sensitive, or is inside a sensitive field. The owner may be nil.
func (o *Owner) IsSensitive(path string, f *Field) bool {
	if f.IsSecret() || o == nil || o.Body.lacksSecrets {
		return f.IsSecret()
	}
	shape := o.Body
	for name := range strings.SplitSeq(path, ".") {
		if shape == nil {
			return false
		}
		ancestor := shape.Field(name)
		if ancestor == nil || ancestor.IsSecret() {
			return ancestor != nil
		}
		shape = ancestor.Shape()
	}
	return false
}

func containsSensitive(f *Field, visited map[*Shape]bool) bool {
	shape := f.Shape()
	if f.IsSecret() || shape == nil || shape.lacksSecrets || visited[shape] {
		return f.IsSecret()
	}
	visited[shape] = true
	return slices.ContainsFunc(shape.Fields, func(child *Field) bool { return containsSensitive(child, visited) })
}
