package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
)

// groupIntro is what a heading or a sentence states about the bullets that follow it.
type groupIntro struct {
	// subjects are the blocks that it names, each a dotted path or the end of one.
	subjects []string
	// ancestorNames are the other names in it, which may be the subjects' parents.
	ancestorNames []string
	anchors       []string
	// isRoot is set by a heading that returns to the owner's own fields.
	isRoot bool
	// isWholePath is set where the subjects are full paths.
	isWholePath bool
	// titleWords are the lower-case words of a heading that names no block exactly.
	titleWords []string
}

// nestedSchema opens the introductions that tfplugindocs writes.
const nestedSchema = "Nested Schema for"

// startsIntroduction is the strict test for a line that has no blank line above it.
func startsIntroduction(line string) bool {
	if strings.HasPrefix(line, "<a name=") || strings.HasPrefix(line, "<a id=") {
		return true
	}
	return strings.HasSuffix(line, ":") && strings.Contains(line, "` block") && strictIntro().MatchString(line)
}

var (
	strictIntro = lazy.Regexp("^(?:The|An?) (?:optional )?`[\\w.]+` blocks? (?:supports?|exports?|contains?)[a-z ]*:$")
	blockNoun   = lazy.Regexp(`(?i)^\s*(?:(?:configuration|config|nested|sub-?) ?)*(?:blocks?|objects?|list|mapping|supports?|exports?|contains?)\b`)
	bareSubject = lazy.Regexp(`(?i)^(?:the|an?|each|nested)?\s*\**([a-z][\w.]*)\**\s+(?:(?:configuration|nested) )?(?:blocks?|objects?|supports?|exports?|mapping)\b`)
)

// parseSentence reads a paragraph such as "A `rule` block within `policy` supports the following:".
// It reports false for one that names no block.
func parseSentence(text string, t *blockTree) (groupIntro, bool) {
	text, anchors := cutAnchors(text)
	text = strings.ReplaceAll(strings.TrimSpace(text), `\_`, "_")
	in := groupIntro{anchors: anchors, isWholePath: strings.HasPrefix(text, nestedSchema)}
	conventional := strings.HasSuffix(text, "` block supports:") || strings.HasSuffix(text, "` block supports the following:")
	if markdown.OpensCallout(text) || !conventional && !in.isWholePath && !strings.HasSuffix(text, ":") && len(anchors) == 0 && introVerb.findIndex(text) < 0 {
		return in, false
	}
	lead, _, _ := strings.Cut(text, "`")
	lead = strings.TrimRight(lead, "[*")
	names, rest, quoted := cutNames(text[len(lead):])
	if quoted && len(names) > 0 && (conventional && len(lead) <= len("The ") || !hasCondition(lead)) {
		called := conventional || blockNoun().MatchString(rest)
		if known := slices.ContainsFunc(names, t.hasBlock); called && (known || !t.hasField(names[0])) || known && !strings.Contains(lead, ". ") {
			in.subjects = names
			for _, span := range listCodeSpans(rest) {
				for _, name := range splitNames(span) {
					in.ancestorNames = append(in.ancestorNames, strings.Split(name, ".")...)
				}
			}
			return in, true
		}
	}
	if match := bareSubject().FindStringSubmatch(text); match != nil && t.hasBlock(strings.ToLower(match[1])) {
		in.subjects = splitNames(strings.ToLower(match[1]))
		return in, true
	}
	in.subjects = t.findBlocksInSentence(text)
	return in, in.subjects != nil
}

// findBlocksInSentence finds the block in a sentence without backticks, such as "Load balancers support the following:".
func (t *blockTree) findBlocksInSentence(sentence string) []string {
	if !strings.HasSuffix(sentence, ":") || strings.Contains(sentence, "`") || strings.Contains(sentence, ". ") {
		return nil
	}
	verb := introVerb.findIndex(sentence)
	if verb < 0 {
		return nil
	}
	lead := strings.ToLower(sentence[:verb])
	if words := splitNameWords(lead); !isStopWords(lead) && !slices.Contains(words, "resource") && !slices.Contains(words, "provider") && !hasCondition(sentence) {
		return t.findBlocksByWords(words)
	}
	return nil
}

var headingStopWords = strings.Fields(`the a an block blocks configuration config nested schema for argument arguments attribute attributes
	reference supports support following fields object objects of in options parameters structure required optional read-only`)

// isStopWords reports whether words name nothing in particular.
func isStopWords(words string) bool {
	return !slices.ContainsFunc(splitNameWords(strings.ToLower(words)), func(word string) bool { return !slices.Contains(headingStopWords, word) })
}

// parseHeading reads a heading such as "Nested Schema for `a.b`", "rule Configuration Block" or "Cache Behavior Arguments".
func parseHeading(b block, t *blockTree) groupIntro {
	_, anchors := cutAnchors(b.text)
	title := b.getTitle()
	in := groupIntro{anchors: append(anchors, slugifyTitle(title)), isWholePath: strings.HasPrefix(title, nestedSchema)}
	if before, _, found := strings.Cut(title, "`"); found {
		names, rest, _ := cutNames(title[len(before):])
		if len(names) > 1 && strings.Contains(title, "` `") {
			names = []string{strings.Join(names, ".")}
		}
		parent := slices.Concat(splitNames(strings.Join(listCodeSpans(rest), ".")))
		for _, name := range names {
			if !t.hasBlock(name) {
				name = strings.ReplaceAll(name, "-", ".")
			}
			in.subjects = append(in.subjects, strings.Join(append(parent, name), "."))
		}
		return in
	}
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return r > 127 || r == '-' || !isNameByte(byte(r)) })
	if classifyTitle(title) == referenceRole && (b.level <= 2 || !t.hasBlock(title)) {
		in.isRoot = b.level <= 2 || b.level == 3 && !t.hasBlock(strings.Join(words, "_"))
		if in.isRoot || b.level > 3 {
			return in
		}
	}
	if !slices.Contains([]string{"required", "optional", "read only"}, strings.Join(words, " ")) {
		in.subjects = t.findBlocksByWords(words)
	}
	if in.subjects == nil && len(words) <= maxHeadingWords {
		in.titleWords = words
	}
	return in
}

// findBlocksByWords finds the block that the words of a heading name, dropping as few filler words as it can.
func (t *blockTree) findBlocksByWords(words []string) []string {
	if len(words) > maxHeadingWords {
		return nil
	}
	for start := range words {
		for end := len(words); end > start; end-- {
			if path := t.joinBlockPath(words[start:end]); path != "" {
				return []string{path}
			}
			if !isStopWords(words[end-1]) {
				break
			}
		}
		if !isStopWords(words[start]) {
			break
		}
	}
	var names []string
	for _, word := range words {
		if !isStopWords(word) && t.hasBlock(word) && slices.Contains(words, "and") {
			names = append(names, word)
		}
	}
	return names
}

const maxHeadingWords = 16

// joinBlockPath joins words into the names of blocks, longest last name first, or returns "".
func (t *blockTree) joinBlockPath(words []string) string {
	for cut := range words {
		name := strings.Join(words[cut:], "_")
		for _, name := range []string{name, name + "s", strings.TrimSuffix(name, "s")} {
			switch {
			case !t.hasBlock(name):
			case cut == 0:
				return name
			default:
				parent := t.joinBlockPath(words[:cut])
				if parent == "" {
					return ""
				}
				return parent + "." + name
			}
		}
	}
	return ""
}

// slugifyTitle returns the anchor that a heading gets.
func slugifyTitle(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r > 127 || !isNameByte(byte(r)):
			return -1
		}
		return r
	}, strings.ToLower(title))
}
