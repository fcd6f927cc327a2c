package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// wordSet is a list of lower-case words. Every paragraph is searched for several, and a regular expression is too slow for that.
type wordSet []string

var (
	introVerb      = wordSet(strings.Fields("support supports supported export exports exported contain contains accept accepts following consists include includes provide provides holds takes has have"))
	fieldNoun      = wordSet(strings.Fields("argument arguments attribute attributes field fields parameter parameters properties options settings"))
	listNoun       = wordSet(strings.Fields("argument arguments attribute attributes field fields parameter parameters properties following"))
	listAdjective  = wordSet(strings.Fields("supported exported required optional available expected returned above"))
	listVerb       = wordSet{"supports", "exports"}
	conditionWord  = wordSet{"when", "if", "unless"}
	conditionStart = wordSet{"only", "with", "to", "exactly", "one", "at least", "either", "note"}
)

// matchesStart reports whether sentence starts with a whole word of the set, in any letter case.
func (words wordSet) matchesStart(sentence string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return len(sentence) >= len(word) && sentence[0]|0x20 == word[0] &&
			(len(sentence) == len(word) || !text.IsWordByte(sentence[len(word)])) && strings.EqualFold(sentence[:len(word)], word)
	})
}

// findIndex returns the offset of the first word of sentence that is in the set, or -1.
func (words wordSet) findIndex(sentence string) int {
	for i := range len(sentence) {
		if (i == 0 || !text.IsWordByte(sentence[i-1])) && words.matchesStart(sentence[i:]) {
			return i
		}
	}
	return -1
}

// hasCondition reports whether a sentence specifies when something applies.
func hasCondition(sentence string) bool {
	return conditionStart.matchesStart(sentence) || conditionWord.findIndex(sentence) >= 0
}

// isBoilerplate reports whether a paragraph is one sentence that only announces a list.
func isBoilerplate(paragraph string) bool {
	if strings.Contains(strings.TrimSuffix(paragraph, "."), ".") {
		return false
	}
	if noun := listNoun.findIndex(paragraph); noun >= 0 && listAdjective.findIndex(paragraph[noun:]) >= 0 {
		return true
	}
	return listVerb.findIndex(paragraph) >= 0 ||
		slices.ContainsFunc([]string{"required:", "optional:", "read-only:"}, func(label string) bool { return strings.EqualFold(paragraph, label) })
}

// isFieldListIntro reports whether a paragraph ends by introducing a list of fields.
func isFieldListIntro(paragraph string) bool {
	return strings.HasSuffix(paragraph, ":") && fieldNoun.findIndex(paragraph[strings.LastIndexByte(paragraph, '.')+1:]) >= 0
}
