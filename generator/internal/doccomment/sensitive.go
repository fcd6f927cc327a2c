package doccomment

import (
	"github.com/schemagen/schemagen/model"
)

// sensitiveTypes holds the result of [model.Package.FindSensitiveTypes], and a sensitive copy of each field of those types.
type sensitiveTypes struct {
	types  map[*model.Named]*model.Type
	fields map[*model.Field]*model.Field
}

func indexSensitiveTypes(pkg *model.Package) sensitiveTypes {
	index := sensitiveTypes{types: pkg.FindSensitiveTypes(), fields: map[*model.Field]*model.Field{}}
	for _, t := range index.types {
		if t.Shape == nil {
			continue
		}
		for _, f := range t.Shape.Fields {
			index.fields[f] = new(*f)
			index.fields[f].Sensitive = true
		}
	}
	return index
}

// IsSensitiveType reports whether only sensitive fields use the named type t.
func (w *Writer) IsSensitiveType(t *model.Type) bool {
	return w.indexCache.getSensitiveTypes().types[t.Named] != nil
}

// MaskValues masks the sensitive values of the field f at a path in text. The owner is nil for a field of a named type.
func (w *Writer) MaskValues(owner *model.Owner, path string, f *model.Field, text string) string {
	secrets := w.listSecrets(fieldKey{owner, path, w.inheritSensitivity(f)})
	if len(secrets) == 0 {
		return text
	}
	return model.MaskText(text, model.ListSecretForms(secrets))
}

// fieldKey is the field at a path of an owner, which may be nil.
type fieldKey struct {
	owner *model.Owner
	path  string
	field *model.Field
}

// listSecrets is [model.Owner.ListSecrets], which searches descriptions, once for each field of a job.
func (w *Writer) listSecrets(key fieldKey) []model.Value {
	if !key.owner.HasSensitiveValue(key.path, key.field) {
		return nil
	}
	return w.indexCache.secretsByField.Get(key, func() []model.Value { return key.owner.ListSecrets(key.path, key.field) })
}

// MaskDeprecation returns the deprecation of the field f at a path, with its sensitive values masked.
func (w *Writer) MaskDeprecation(owner *model.Owner, path string, f *model.Field) model.Deprecation {
	return owner.MaskDeprecation(path, w.inheritSensitivity(f))
}

// inheritSensitivity returns a sensitive copy of f if it belongs to a sensitive type, and otherwise f.
func (w *Writer) inheritSensitivity(f *model.Field) *model.Field {
	if sensitive := w.indexCache.getSensitiveTypes().fields[f]; sensitive != nil {
		return sensitive
	}
	return f
}
