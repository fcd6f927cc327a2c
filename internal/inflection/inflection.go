// Package inflection gives the plural and singular that Pulumi's bridge gives a name, including those that are not English.
//
// Wire names depend on them. The bridge uses github.com/pulumi/inflector, which is the oracle of the tests: it
// compiles some sixty regular expressions when a process starts, and runs them under one lock.
package inflection

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// Pluralize returns the plural of a name.
func Pluralize(name string) string {
	lower := toASCIILower(name)
	if result, isIrregular := inflectIrregular(name, lower, func(n irregularNoun) (string, string) { return n.singular, n.plural }, nil); isIrregular {
		return result
	}
	if name == "" || isInvariant(lower) || lower == "people" {
		return name
	}
	return applyFirstRule(pluralRules, name, lower)
}

// Singularize returns the singular of a name.
func Singularize(name string) string {
	lower := toASCIILower(name)
	if result, isIrregular := inflectIrregular(name, lower, func(n irregularNoun) (string, string) { return n.plural, n.singular }, irregularOnlyAsPlural); isIrregular {
		return result
	}
	if isInvariant(lower) || strings.HasSuffix(lower, "ss") {
		return name
	}
	return applyFirstRule(singularRules, name, lower)
}

// toASCIILower keeps the offset of every byte.
func toASCIILower(name string) string {
	lower := []byte(name)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}

// inflectIrregular looks up the last word, where neither an underscore nor a capital starts a word.
func inflectIrregular(name, lower string, getForms func(irregularNoun) (from, to string), additional []irregularNoun) (result string, isIrregular bool) {
	start := len(lower)
	for start > 0 && text.IsWordByte(lower[start-1]) {
		start--
	}
	for _, nouns := range [][]irregularNoun{irregularNouns, additional} {
		for _, n := range nouns {
			if from, to := getForms(n); from == lower[start:] {
				// The bridge takes the first letter from the name and not from the word.
				return name[:start] + name[:1] + to[1:], true
			}
		}
	}
	return "", false
}

func isInvariant(lower string) bool {
	return slices.Contains(invariantNames, lower) || slices.ContainsFunc(invariantSuffixes, func(ending string) bool { return strings.HasSuffix(lower, ending) })
}

// rule replaces the ending of a name. Unless it specifies otherwise, it ignores letter case.
type rule struct {
	suffix, replacement string
	// stems, if there are any, are what must precede the ending. One that starts with "^" must start the name.
	stems []string
	// excludedPrefixBytes, if it is set, requires a character before the ending, and lists those that it cannot be.
	excludedPrefixBytes string
	isCaseSensitive     bool
	// rewrite, if it is set, is the whole rule.
	rewrite func(name, lower string) (result string, isMatch bool)
}

func applyFirstRule(rules []rule, name, lower string) string {
	for i := range rules {
		if result, isMatch := rules[i].applyRule(name, lower); isMatch {
			return result
		}
	}
	return name
}

func (r *rule) applyRule(name, lower string) (result string, isMatch bool) {
	if r.rewrite != nil {
		return r.rewrite(name, lower)
	}
	if r.isCaseSensitive {
		lower = name
	}
	head, hasEnding := strings.CutSuffix(lower, r.suffix)
	if !hasEnding || r.excludedPrefixBytes != "" && (head == "" || strings.IndexByte(r.excludedPrefixBytes, head[len(head)-1]) >= 0) {
		return "", false
	}
	if r.stems != nil && !slices.ContainsFunc(r.stems, func(stem string) bool { return hasStem(head, stem) }) {
		return "", false
	}
	return name[:len(head)] + r.replacement, true
}

func hasStem(head, stem string) bool {
	if whole, isAnchored := strings.CutPrefix(stem, "^"); isAnchored {
		return head == whole
	}
	return strings.HasSuffix(head, stem)
}
