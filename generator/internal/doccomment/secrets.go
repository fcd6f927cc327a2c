package doccomment

import (
	"encoding/json/jsontext"
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/internal/parallel"

	"github.com/schemagen/schemagen/model"
)

// secretIndex holds the values of a package's sensitive fields, for the texts other than those of those fields.
// A value that has the form of a credential is masked everywhere. One that could be ordinary text, such as "admin",
// is masked on the page of its owner, and where a guide quotes it.
type secretIndex struct {
	packageSecrets, guideSecrets, none secretSet
	byOwner                            map[*model.Owner]*secretSet
}

func (w *Writer) indexSecrets() *secretIndex {
	pkg, index := w.job.Package, &secretIndex{byOwner: map[*model.Owner]*secretSet{}}
	// Searching descriptions is most of the work, and every other worker waits for the index.
	fields := make([][]fieldKey, len(pkg.Owners))
	parallel.For(len(fields), func(i int) { fields[i] = w.listFieldsWithSecrets(pkg.Owners[i], pkg.Owners[i].Body) })
	if pkg.Pulumi != nil && pkg.Pulumi.Config != nil {
		fields = append(fields, w.listFieldsWithSecrets(pkg.Provider(), pkg.Pulumi.Config))
	}
	for _, t := range pkg.Types {
		if t.Shape != nil {
			fields = append(fields, w.listFieldsWithSecrets(nil, t.Shape))
		}
		for _, member := range t.Named.Values {
			if w.IsSensitiveType(t) {
				index.addValue(nil, member.Value, true)
			}
		}
	}
	for _, key := range slices.Concat(fields...) {
		stated := key.owner.ListValues(key.path, key.field, false)
		for _, secret := range w.listSecrets(key) {
			index.addValue(key.owner, secret, slices.Contains(stated, secret))
		}
	}
	return index
}

// listFieldsWithSecrets searches shape, which is of owner or, if that is nil, of a named type.
func (w *Writer) listFieldsWithSecrets(owner *model.Owner, shape *model.Shape) (fields []fieldKey) {
	shape.Walk("", func(path string, f *model.Field) bool {
		key := fieldKey{owner, path, w.inheritSensitivity(f)}
		if !owner.HasSensitiveValue(path, key.field) {
			return false
		}
		if len(w.listSecrets(key)) > 0 {
			fields = append(fields, key)
		}
		// A folded type has too many paths to walk, and its docs are at the first.
		return owner == nil || !owner.Folded() || w.indexCache.getIndex(owner).blocks[f.FoldKey()] == path
	})
	return fields
}

// addValue adds a value that isStated as a fact, in JSON, or else was only found in a description.
func (x *secretIndex) addValue(owner *model.Owner, value model.Value, isStated bool) {
	forms := []string{string(value)}
	if isStated {
		forms = listScalarForms(value)
	}
	for _, form := range forms {
		if isCredentialLike(form) {
			x.packageSecrets.addBareValue(form)
			continue
		}
		if isStated {
			x.guideSecrets.addQuotedValue(form)
		}
		if owner == nil {
			continue
		}
		if x.byOwner[owner] == nil {
			x.byOwner[owner] = &secretSet{}
		}
		// A text can be masked twice, so no word of the mask is masked.
		if isStated && len(form) >= minBareSecretBytes && form != "sensitive" && form != "value" {
			x.byOwner[owner].addBareValue(form)
		} else {
			x.byOwner[owner].addQuotedValue(form)
		}
	}
}

// listScalarForms returns each number in value, and each string with and without its escapes. It omits the keys of objects.
func listScalarForms(value model.Value) (forms []string) {
	decoder := jsontext.NewDecoder(strings.NewReader(string(value)))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		parent, tokenCount := decoder.StackIndex(decoder.StackDepth())
		if isKey := parent == '{' && tokenCount%2 == 1; isKey || token.Kind() != '"' && token.Kind() != '0' || token.String() == "" {
			continue
		}
		quoted, _ := jsontext.AppendQuote(nil, token.String()) // The decoder has validated the string.
		forms = append(forms, token.String(), string(quoted[1:len(quoted)-1]))
	}
	return slices.Compact(forms)
}

// isCredentialLike reports whether value is long, and mixes letters with digits or with punctuation that joins no words.
func isCredentialLike(value string) bool {
	const minBytes = 8
	isIrregular := func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" _-./:", r) }
	return len(value) >= minBytes && strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(value, isIrregular)
}

// getMasker returns the masker of a text of owner, which may be nil.
func (w *Writer) getMasker(owner *model.Owner) masker {
	index := w.indexCache.getSecrets()
	if local := index.byOwner[owner]; local != nil {
		return masker{&index.packageSecrets, local}
	}
	return masker{&index.packageSecrets, &index.none}
}

// MaskText masks the secrets in a text of owner, which may be nil. Each method that formats a text does that itself.
func (w *Writer) MaskText(owner *model.Owner, text string) string {
	return w.getMasker(owner).maskText(text)
}

// MaskGuide masks the secrets in a guide.
func (w *Writer) MaskGuide(text string) string {
	index := w.indexCache.getSecrets()
	return masker{&index.packageSecrets, &index.guideSecrets}.maskText(w.MaskText(w.job.Package.Provider(), text))
}

// ListExamples returns the examples of owner, with the secrets in their titles and code masked.
func (w *Writer) ListExamples(owner *model.Owner) []model.Example {
	if owner.Page == nil {
		return nil
	}
	examples, m := slices.Clone(owner.Page.Examples), w.getMasker(owner)
	for i, source := range examples {
		examples[i].Title, examples[i].HCL = m.maskText(source.Title), m.maskHCL(source.HCL)
	}
	return examples
}
