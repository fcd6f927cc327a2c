package diff

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// Code marks any text as code inside a message. The result is a Markdown code span on one line.
func Code(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	fence := Fence(text, "`")
	if text == "" || len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Fence lengthens a run of backticks until text does not hold it.
func Fence(text, shortest string) string {
	longest, run := len(shortest)-1, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", longest+1)
}

// Spans splits a message into its pieces, and yields each with a flag for code.
func Spans(message string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for message != "" {
			plain, code, rest := cutCode(message)
			if plain != "" && !yield(plain, false) || code != "" && !yield(code, true) {
				return
			}
			message = rest
		}
	}
}

// cutCode splits text around its first code span. From a backtick that nothing closes, all is plain.
func cutCode(text string) (plain, code, rest string) {
	start := strings.IndexByte(text, '`')
	if start < 0 {
		return text, "", ""
	}
	inside := strings.TrimLeft(text[start:], "`")
	fence := text[start : len(text)-len(inside)]
	code, rest, closed := strings.Cut(inside, fence)
	if !closed {
		return text, "", ""
	}
	if len(fence) > 1 {
		code = strings.TrimSuffix(strings.TrimPrefix(code, " "), " ")
	}
	return text[:start], code, rest
}

// Plural returns a count and its noun, as in "1 change" and "2 changes".
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
