package compare

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// maxAddedFields keeps the collision check linear in the number of fields. A symbol that gains more is compared in full.
const maxAddedFields = 32

// constructorParameters are the parameters of a CDKTF construct, which Python renames when a field has their name.
var constructorParameters = []string{"scope", "id"}

// gainsOnlyIndependentFields reports whether the symbol of a Terraform resource or data source keeps every
// field as it was, and gains only fields that need not be set and that cannot collide with a member derived from
// an old one. The old declarations are then unchanged. The caller has compared the symbol's names and variant.
func gainsOnlyIndependentFields(symbols symbolPair) bool {
	before, after := symbols.old, symbols.new
	for _, origin := range []sdkapi.Origin{before.Origin, after.Origin} {
		if origin.Owner == nil || origin.Owner.Pulumi != nil || origin.Path != "" || origin.Owner.Folded() || origin.Owner.Kind != model.Resource && origin.Owner.Kind != model.DataSource {
			return false
		}
	}
	oldFields, newFields := before.Fields(), after.Fields()
	oldNames, hasInput := make([]string, 0, len(oldFields)), false
	for name, old := range oldFields {
		if next := newFields[name]; next == nil || !equalSDKFields(old, next) {
			return false
		}
		oldNames, hasInput = append(oldNames, old.Name), hasInput || old.IsInput
	}
	// A function's first input changes its signature.
	if !hasInput || before.TakesArguments != after.TakesArguments || before.ReturnsResult != after.ReturnsResult {
		return false
	}
	for i, name := range oldNames {
		oldNames[i] = keepLowercaseLetters(name)
	}
	addedCount := 0
	for name, added := range newFields {
		if oldFields[name] != nil {
			continue
		}
		addedCount++
		if source := added.Source; addedCount > maxAddedFields || source.Required || !source.Optional && !source.Computed || mayCollide(added.Name, oldNames) ||
			slices.Contains(constructorParameters, added.Name) {
			return false
		}
	}
	return true
}

// equalSDKFields reports whether two fields have the same source and names, down to every nested field.
func equalSDKFields(a, b *sdkapi.Field) bool {
	if a.Name != b.Name || a.WireName != b.WireName || a.IsInput != b.IsInput || !equalFieldsIgnoringText(a.Source, b.Source) {
		return false
	}
	if a.Nested == nil || b.Nested == nil {
		return a.Nested == b.Nested
	}
	return a.Nested.Names == b.Nested.Names && a.Nested.Variant == b.Nested.Variant && a.Nested.Origin.Equal(b.Nested.Origin) &&
		a.Source.Shape().Structure == b.Source.Shape().Structure
}

// mayCollide reports whether name contains one of others, or the reverse, since a derived member
// such as resetName or nameInput only adds a prefix or suffix. The others come from [keepLowercaseLetters].
func mayCollide(name string, others []string) bool {
	name = keepLowercaseLetters(name)
	return slices.ContainsFunc(others, func(other string) bool { return strings.Contains(name, other) || strings.Contains(other, name) })
}

// keepLowercaseLetters returns the letters of name, in lower case.
func keepLowercaseLetters(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
