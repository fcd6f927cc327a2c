package successor

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// minDescriptionWords is the number of words below which a description matches too many fields.
const minDescriptionWords = 3

var (
	fillerWord = lazy.Regexp(`^(?:an?|the|this|that|which|of|for|to|in|on|is|be|are|should|also|called|specifies|specify|optional|required)$`)
	// formatWord matches a word that states in which unit or format a value is written, or that reverses its sense.
	formatWord = lazy.Regexp(`^(?:\d.*|(?:id|identifier|name|arn|ur[il]|link|path|key|version|list|map|set|block|` +
		`(?:milli|micro|nano)?second|minute|hour|day|week|month|year|(?:[kmgt]i?|kilo|mega|giga|tera)?b(?:yte|it|p)?|percent|percentage|duration)s?|` +
		`json|yaml|xml|base64|hex|pem|cidr|iso.*|rfc.*|encoded|format|hash|no|not|without|except|min|max|minimum|maximum|disabled?|excluded?)$`)
	wordPattern = lazy.Regexp(`[a-z\d]+`)
)

// listDescriptionWords returns the words of a description's first sentence that carry meaning.
func listDescriptionWords(description string) []string {
	sentence := sentenceEnd().Split(strings.ToLower(linkTarget().ReplaceAllString(description, "]")), 2)[0]
	return slices.DeleteFunc(wordPattern().FindAllString(sentence, -1), fillerWord().MatchString)
}

// describesSameValue reports whether two descriptions have the same words.
// Unless isExact is set, one may add words that do not state the value's format.
func describesSameValue(first, second string, isExact bool) bool {
	shorter, longer := listDescriptionWords(first), listDescriptionWords(second)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	// Each occurrence counts, since a word that was replaced may occur elsewhere too.
	for _, word := range shorter {
		index := slices.IndexFunc(longer, func(other string) bool { return other == word || splitWords(other).equalsWords(splitWords(word)) })
		if index < 0 {
			return false
		}
		longer = slices.Delete(longer, index, index+1)
	}
	return len(shorter) >= minDescriptionWords &&
		!slices.ContainsFunc(longer, func(word string) bool {
			return isExact || formatWord().MatchString(word) && !slices.Contains(shorter, word)
		})
}

// HasSameDescription reports whether the field at NewPath accepts the values of that at OldPath, and is described in the same words.
func HasSameDescription(f Field) bool {
	old, field := f.OldOwner.Body.FieldAt(f.OldPath), f.NewOwner.Body.FieldAt(f.NewPath)
	return old != nil && field != nil && old.Shape() == nil && acceptsSameValues(old, field) && splitWords(old.Name).isNegated == splitWords(field.Name).isNegated &&
		describesSameValue(f.OldOwner.Describe(f.OldPath, old), f.NewOwner.Describe(f.NewPath, field), true)
}
