package changelog

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// editOperation reports whether words were kept, deleted or inserted.
type editOperation uint8

const (
	equalOperation editOperation = iota
	deleteOperation
	insertOperation
)

// wordRun is a run of whole words.
type wordRun struct {
	text      string
	operation editOperation
}

// The amount of an edited text that is shown.
const (
	contextWords = 5
	maxRunWords  = 40
	maxEditCount = 8
)

// diffWords returns the words that differ between two texts, with a few of those around them.
// It returns nothing when only the spacing differs.
func diffWords(before, after string) (pieces []wordRun) {
	before, after = collapseWhitespace(before), collapseWhitespace(after)
	add := func(text string, operation editOperation, head, tail int) {
		if text = elideWords(text, head, tail); text != "" {
			pieces = append(pieces, wordRun{text, operation})
		}
	}
	edits, done := extendEditsToWords(before, after, textdiff.DiffWords(before, after)), 0
	for i, e := range edits {
		if i == maxEditCount {
			return append(pieces, wordRun{"…", equalOperation})
		}
		add(before[done:e.Old], equalOperation, min(i, 1)*contextWords, contextWords)
		add(before[e.Old:e.OldEnd], deleteOperation, maxRunWords, 0)
		add(after[e.New:e.NewEnd], insertOperation, maxRunWords, 0)
		done = e.OldEnd
	}
	if before != after {
		add(before[done:], equalOperation, contextWords, 0)
	}
	return pieces
}

// codeSpacePlaceholder represents a space inside a code span. It is a Unicode noncharacter.
const codeSpacePlaceholder = "\ufdd0"

var codeSpan = lazy.Regexp("`[^`]+`")

// diffDescriptions is [diffWords] for the rendered text of a change. It never splits a code span.
func diffDescriptions(c *diff.Change) []wordRun {
	flatten := func(source string) string {
		return codeSpan().ReplaceAllStringFunc(flattenMarkdown(source), func(code string) string { return strings.ReplaceAll(code, " ", codeSpacePlaceholder) })
	}
	runs := diffWords(flatten(c.Old), flatten(c.New))
	for i := range runs {
		runs[i].text = strings.ReplaceAll(runs[i].text, codeSpacePlaceholder, " ")
	}
	return runs
}

// extendEditsToWords widens edits to the spaces around them, and joins those with less than two words between.
func extendEditsToWords(before, after string, edits []textdiff.Edit) (whole []textdiff.Edit) {
	inWord := func(text string, at int) bool {
		return 0 < at && at < len(text) && text[at-1] != ' ' && text[at] != ' '
	}
	for i, e := range edits {
		if last := len(whole) - 1; last >= 0 && strings.Count(before[whole[last].OldEnd:e.Old], " ") <= 2 {
			e.Old, e.New, whole = whole[last].Old, whole[last].New, whole[:last]
		}
		for e.Old > 0 && e.New > 0 && (inWord(before, e.Old) || inWord(after, e.New)) {
			e.Old, e.New = e.Old-1, e.New-1
		}
		limit := len(before)
		if i+1 < len(edits) {
			limit = edits[i+1].Old
		}
		for e.OldEnd < limit && (inWord(before, e.OldEnd) || inWord(after, e.NewEnd)) {
			e.OldEnd, e.NewEnd = e.OldEnd+1, e.NewEnd+1
		}
		whole = append(whole, e)
	}
	return whole
}

// elideWords keeps some words from the start of a text and some from its end.
func elideWords(text string, head, tail int) string {
	words := strings.Fields(text)
	if len(words) > head+tail+1 {
		words = append(append(words[:head:head], "…"), words[len(words)-tail:]...)
	}
	return strings.Join(words, " ")
}

// normalizeWords returns a text without its case, spacing and punctuation.
func normalizeWords(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,;:'\"`", r) })
	return strings.ToLower(strings.Join(words, " "))
}

func collapseWhitespace(text string) string { return strings.Join(strings.Fields(text), " ") }

var (
	leadingFlagsPattern = lazy.Regexp(`^(?:\([^()]{0,40}\)\s*)+`)
	sentenceEnd         = lazy.Regexp(`([^.\s]{3}[.!?]) [A-Z]`)
)

// flattenMarkdown returns the rendered text, on one line and with code spans. A link is followed by its URL.
func flattenMarkdown(source string) string { return joinSpans(markdown.ParseSpans(source), true) }

func joinSpans(spans []markdown.Span, withURLs bool) string {
	var text strings.Builder
	for i, span := range spans {
		if span.IsCode {
			text.WriteString(diff.Code(span.Text))
		} else {
			// An unmatched backtick would pair with a later code span.
			text.WriteString(strings.ReplaceAll(span.Text, "`", "'"))
		}
		if withURLs && span.URL != "" && span.URL != span.Text && (i+1 == len(spans) || spans[i+1].URL != span.URL) {
			text.WriteString(" (" + strings.ReplaceAll(span.URL, "`", "%60") + ")")
		}
	}
	return collapseWhitespace(text.String())
}

// findFirstParagraph returns the first paragraph of a description that is text, and neither a callout nor a heading.
func findFirstParagraph(description string) []markdown.Span {
	prose, _ := markdown.SplitCodeBlocks(description)
	for paragraph := range strings.SplitSeq(strings.TrimSpace(prose), "\n\n") {
		spans := markdown.ParseSpans(paragraph)
		if joinSpans(spans, false) != "" && !markdown.OpensCallout(paragraph) && !strings.HasPrefix(paragraph, ">") && !headingLine().MatchString(paragraph) {
			return spans
		}
	}
	return nil
}

var headingLine = lazy.Regexp(`(?m)^#{1,6} .*\s*(?:\{\{.*\s*)*\z`)

// extractFirstSentence returns the first sentence of [findFirstParagraph].
func extractFirstSentence(description string) string {
	words := leadingFlagsPattern().ReplaceAllString(joinSpans(findFirstParagraph(description), false), "")
	if end := sentenceEnd().FindStringSubmatchIndex(words); end != nil {
		words = words[:end[3]]
	}
	words = elideWords(words, maxRunWords, 0)
	if last, _ := utf8.DecodeLastRuneInString(words); words != "" && !strings.ContainsRune(".!?…。", last) {
		return strings.TrimRight(words, ":;,") + "."
	}
	return words
}
