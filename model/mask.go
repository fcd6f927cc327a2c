package model

import (
	"cmp"
	"encoding/json/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaskedValue replaces a value of a sensitive field.
const MaskedValue = "(sensitive value)"

// SensitiveDefault is the sentence by which an SDK's doc comment marks a default or constant as sensitive.
// The diff of two packages reads it, since their code does not mark every secret.
const SensitiveDefault = "The default is sensitive"

// MaskDescription masks the values that [Owner.ListSecrets] returns in description. The owner may be nil.
func (o *Owner) MaskDescription(path string, f *Field, description string) string {
	if description == "" {
		return ""
	}
	secrets := o.ListSecrets(path, f)
	if len(secrets) == 0 {
		return description
	}
	return MaskText(description, ListSecretForms(secrets))
}

// MaskDeprecation returns the deprecation of the field f at a path, with its message masked like a description. The owner may be nil.
func (o *Owner) MaskDeprecation(path string, f *Field) Deprecation {
	return Deprecation{f.Deprecation.Deprecated, o.MaskDescription(path, f, f.Deprecation.Message)}
}

// ListSecrets returns the default, constant and allowed values of the field f at a path if [Owner.HasSensitiveValue].
// They include those that only a description of a sensitive field states. The owner may be nil.
func (o *Owner) ListSecrets(path string, f *Field) (secrets []Value) {
	isSensitive := o.IsSensitive(path, f)
	if !isSensitive && (f.Shape() == nil || f.Shape().lacksSecrets) {
		return nil
	}
	secrets = o.ListValues(path, f, isSensitive)
	if len(secrets) == 0 || !isSensitive && !containsSensitive(f, map[*Shape]bool{}) {
		return nil
	}
	return secrets
}

// ListValues returns the default, constant and allowed values that any source states for the field f at a path,
// in any of its views. With readsProse, it adds those of [ListDescribedValues]. The owner may be nil.
func (o *Owner) ListValues(path string, f *Field, readsProse bool) (values []Value) {
	isReference := func(name Value) bool {
		siblingPath := path[:strings.LastIndexByte(path, '.')+1] + string(name)
		return slices.Contains(f.Environment, string(name)) || o != nil && (o.Body.FieldAt(siblingPath) != nil || o.Body.FieldAt(string(name)) != nil)
	}
	addFacts := func(facts *Facts) {
		if facts.Default != "" {
			values = append(values, facts.Default)
		}
		values = append(values, facts.OneOf...)
		if facts.Successor != nil {
			for _, mapping := range facts.Successor.Values {
				values = append(values, mapping.Old, mapping.New)
			}
		}
		if readsProse {
			values = append(values, slices.DeleteFunc(ListDescribedValues(facts.Description), isReference)...)
		}
	}
	addField := func(f *Field) {
		addFacts(&f.Facts)
		if f.Pulumi != nil && f.Pulumi.Const != "" {
			values = append(values, f.Pulumi.Const)
		}
	}
	addField(f)
	if o == nil {
		return values
	}
	if annotations := o.Annotations[path]; annotations != nil {
		addFacts(&annotations.Override)
		addFacts(&annotations.Docs)
	}
	if main := o.Body.Field(path); main != nil && main.Pulumi != nil {
		for view := range View(len(main.Pulumi.Views)) {
			if variant, _ := main.In(view); variant != nil && variant != f {
				addField(variant)
			}
		}
	}
	return values
}

// ListSecretForms returns the JSON and the unquoted form of each secret, longest first, for [MaskText].
func ListSecretForms(secrets []Value) []string {
	var forms []string
	for _, secret := range secrets {
		var unquoted string
		if json.Unmarshal([]byte(secret), &unquoted) != nil {
			unquoted = ""
		}
		forms = append(forms, string(secret), unquoted)
	}
	forms = slices.DeleteFunc(forms, func(form string) bool { return form == "" || form == string(Null) })
	// A value that contains another is replaced first.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	return slices.Compact(forms)
}

// MaskText masks each occurrence of a secret that is not part of a longer word.
func MaskText(text string, secrets []string) string {
	isWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }
	var masked strings.Builder
	for offset := 0; offset < len(text); {
		index := slices.IndexFunc(secrets, func(secret string) bool {
			return strings.HasPrefix(text[offset:], secret) &&
				(!isWord(utf8.DecodeLastRuneInString(text[:offset])) || !isWord(utf8.DecodeRuneInString(secret))) &&
				(!isWord(utf8.DecodeRuneInString(text[offset+len(secret):])) || !isWord(utf8.DecodeLastRuneInString(secret)))
		})
		if index < 0 {
			masked.WriteByte(text[offset])
			offset++
			continue
		}
		masked.WriteString(MaskedValue)
		offset += len(secrets[index])
	}
	return masked.String()
}
