package changelog

import "testing"

func TestSummaryIsTheFirstSentenceOfTheDescriptionItself(t *testing.T) {
	for description, expected := range map[string]string{
		"(Optional) The [size](https://example.com), e.g. Large. More.": "The size, e.g. Large.",
		"-> Prefer the other kind.\n\nMakes a secret. More.":            "Makes a secret.",
		"A hash of the text. **NOTE**: Only the start is hashed.":       "A hash of the text.",
		"~> Only a warning.": "",
	} {
		if actual := extractFirstSentence(description); actual != expected {
			t.Errorf("%q gives %q, expected %q", description, actual, expected)
		}
	}
}
