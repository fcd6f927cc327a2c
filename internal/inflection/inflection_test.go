package inflection

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/pulumi/inflector"
)

func expectBridgeForms(t *testing.T, name string) {
	t.Helper()
	if actual, expected := Pluralize(name), inflector.Pluralize(name); actual != expected {
		t.Errorf("the plural of %q is %q, expected %q", name, actual, expected)
	}
	if actual, expected := Singularize(name), inflector.Singularize(name); actual != expected {
		t.Errorf("the singular of %q is %q, expected %q", name, actual, expected)
	}
}

// listWords returns every word and ending of the tables, and some that providers use.
func listWords() []string {
	words := slices.Concat(invariantNames, invariantSuffixes, strings.Fields(`alias aliases aliaseses taxes faxes_waxes axes oxen policy policies
		knife knives half halves drives hives moves analyses parentheses bases databases data address a s us ip config label quota é és éy éies`))
	for _, n := range slices.Concat(irregularNouns, irregularOnlyAsPlural) {
		words = append(words, n.singular, n.plural)
	}
	for _, r := range slices.Concat(pluralRules, singularRules) {
		for _, stem := range slices.Concat(r.stems, strings.Split(r.excludedPrefixBytes, ""), []string{"", "b"}) {
			words = append(words, strings.TrimPrefix(stem, "^")+r.suffix)
		}
	}
	return words
}

func TestFormsEqualThoseOfTheBridge(t *testing.T) {
	words, random := listWords(), rand.New(rand.NewPCG(1, 2))
	for _, word := range words {
		other := words[random.IntN(len(words))]
		for _, name := range []string{word, strings.ToUpper(word), other + "_" + word, other + "-" + word, word + other, other + strings.ToUpper(word)} {
			expectBridgeForms(t, name)
		}
	}
}

func FuzzFormsEqualThoseOfTheBridge(f *testing.F) {
	for _, name := range []string{"subnetAliases", "ip_address", "a.foot", "taxesTags"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		// The oracle's patterns stop at a line break and fold two other letters to ASCII. A name has none of them.
		if utf8.ValidString(name) && !strings.ContainsAny(name, "\n\u017f\u212a") {
			expectBridgeForms(t, name)
		}
	})
}
