package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
)

// fieldEntry is a bullet that reads like the documentation of a field. Only the schema can report whether it is.
type fieldEntry struct {
	// names are dotted paths. Most bullets have one name, of one part.
	names []string
	// isFlagged is set by "(Optional)", "(String)" and the like, which no list of values has.
	isFlagged bool
	forceNew  bool
	// isArgument is set by "(Optional)" or "(Required)".
	isArgument bool
	// isField is set once the bullet has proved to be a field and not prose.
	isField bool
	// text follows the names and flags.
	text string
	// description caches the result of formatDescription.
	description string
	line        int
	// continuationBlocks is the blocks that continue the description.
	continuationBlocks []block
	depth              int
}

func isNameByte(c byte) bool { return c == '-' || text.IsWordByte(c) }

// parseEntry returns nil for a block that starts with no name.
func parseEntry(b block) *fieldEntry {
	if b.kind != itemBlock {
		return nil
	}
	text := normalizeLeadingName(strings.TrimSpace(stripAnchors(b.getContent())))
	names, rest, quoted := cutNames(text)
	if len(names) == 0 {
		return nil
	}
	e := &fieldEntry{names: names, line: b.line, depth: b.depth}
	e.text = e.cutFlags(rest)
	if after := strings.TrimLeft(rest, " "); !quoted && !e.isFlagged && !strings.HasPrefix(after, "- ") && !strings.HasPrefix(after, ":") {
		return nil
	}
	return e
}

// styledName matches a name inside any mix of emphasis, a link, and HTML tags.
var styledName = lazy.Regexp(`^((?:\[|\*{1,3}|_{1,2}|<(?:code|tt|b|strong|i|em|a|span)\b[^<>]*>)+)` + "`?" + `([a-z](?:[\w.\\-]*[a-zA-Z0-9])?)` + "`?" +
	`((?:\](?:\([^()\s]*\)|\[[^\[\]]*\])?|\*{1,3}|_{1,2}|</\w+>|:)+)`)

// normalizeLeadingName rewrites a styled name at the start of a bullet as a code span.
func normalizeLeadingName(text string) string {
	if text == "" || !strings.ContainsAny(text[:1], "[*_<") {
		return text
	}
	match := styledName().FindStringSubmatch(text)
	if match == nil {
		return text
	}
	// Without a code span or a separator, it is an ordinary link or emphasis that opens a sentence.
	rest := text[len(match[0]):]
	if after := strings.TrimLeft(rest, " "); !strings.ContainsAny(match[0], "`<") && !strings.HasSuffix(strings.TrimRight(match[3], "*_"), ":") &&
		after != "" && trimSeparator(after) == after && after[0] != '(' {
		return text
	}
	return "`" + match[2] + "`" + rest
}

// cutNames takes a run of names such as "`a`, `b` and `c`" from the start of a text, or else one bare word.
func cutNames(text string) (names []string, rest string, quoted bool) {
	for rest = text; ; {
		span, after, found := cutSpan(text)
		if !found {
			break
		}
		paths := splitNames(span)
		if len(paths) == 0 {
			return names, rest, true
		}
		names, rest = append(names, paths...), after
		text = strings.TrimLeft(after, " ,/&\n")
		text = strings.TrimPrefix(strings.TrimPrefix(text, "and "), "or ")
	}
	if len(names) > 0 {
		return names, rest, true
	}
	word := strings.TrimLeft(text, "*`")
	end := 0
	for end < len(word) && (isNameByte(word[end]) || word[end] == '\\') {
		end++
	}
	if end == 0 || word[0] < 'a' {
		return nil, text, false
	}
	return []string{strings.ReplaceAll(word[:end], `\`, "")}, strings.TrimLeft(word[end:], "*`"), false
}

// cutSpan takes a backticked piece, which may be bold or a link, from the start of a text.
func cutSpan(text string) (span, rest string, found bool) {
	inner, opened := strings.CutPrefix(strings.TrimLeft(text, "*["), "`")
	if !opened {
		return "", text, false
	}
	span, rest, found = strings.Cut(inner, "`")
	if strings.HasPrefix(text, "[") && strings.HasPrefix(rest, "](") {
		_, rest, _ = strings.Cut(rest, ")")
	}
	return span, strings.TrimPrefix(rest, "**"), found
}

// splitNames reads "a/b" as two names, and "a.0.b", "a.#.b" or "a[*].b" as "a.b". It returns nil for anything else.
func splitNames(span string) []string {
	var names []string
	for name := range strings.SplitSeq(strings.Trim(span, " :"), "/") {
		name = strings.TrimSpace(strings.ReplaceAll(name, `\_`, "_"))
		if strings.ContainsAny(name, ".[") {
			parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
			parts = slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, "0123456789#*%") == "" || part == "N" })
			name = strings.Join(parts, ".")
		}
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r > 127 || r != '.' && !isNameByte(byte(r)) }) {
			return nil
		}
		names = append(names, name)
	}
	return names
}

const separators = " \t\n:–—"

func trimSeparator(text string) string {
	text = strings.TrimLeft(text, separators)
	if after := strings.TrimLeft(text, "-"); after == "" || !strings.HasPrefix(text, ">") && strings.ContainsAny(after[:1], separators+"(") || len(text)-len(after) == 1 && after[0] >= 'A' {
		return strings.TrimLeft(after, separators)
	}
	return text
}

// cutFlags removes the flags that the schema declares from the brackets that open a description.
func (e *fieldEntry) cutFlags(text string) string {
	var kept []string
	for {
		text = trimSeparator(text)
		flags, rest, found := cutBrackets(text)
		if !found || !slices.ContainsFunc(flags, func(flag string) bool { return isFlag(flag) || startsWithFlag(flag) }) {
			break
		}
		e.isFlagged, text = true, strings.TrimPrefix(rest, ".")
		for _, flag := range flags {
			e.isArgument = e.isArgument || startsWithFlag(flag)
			e.forceNew = e.forceNew || strings.EqualFold(flag, "forcenew") || strings.EqualFold(flag, "force new") ||
				strings.EqualFold(flag[:min(len(flag), len("forces "))], "forces ") && isFlag(flag)
			if !isFlag(flag) && flag != "" {
				kept = append(kept, flag)
			}
		}
	}
	if len(kept) > 0 {
		return "(" + strings.Join(kept, ", ") + ") " + text
	}
	return text
}

// cutBrackets takes "(a, b)" from the start of a text.
func cutBrackets(text string) (parts []string, rest string, found bool) {
	text = strings.TrimLeft(text, "*_")
	if !strings.HasPrefix(text, "(") {
		return nil, text, false
	}
	depth, start := 0, 1
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(':
			depth++
		case c == ')' && depth > 1:
			depth--
		case c == ')' || depth == 1 && (c == ',' || c == ';'):
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
			if c == ')' {
				rest = text[i+1:]
				if after := strings.TrimLeft(rest, "*_"); strings.HasPrefix(after, " ") {
					rest = after
				}
				return parts, rest, true
			}
		}
	}
	return nil, text, false
}

var flagWords = strings.Fields(`required optional computed output only read read-only readonly sensitive deprecated forcenew force forces
	new resource replacement beta write-only write writeonly string strings number bool boolean int integer float dynamic block blocks attributes
	list set map object tuple of min max`)

// isFlag reports whether a piece of a bracket only repeats the schema.
func isFlag(flag string) bool {
	if label, _, linked := strings.Cut(flag, "]("); linked && strings.HasPrefix(flag, "[") && strings.HasSuffix(flag, ")") {
		flag = label
	}
	if flag == "Optional" || flag == "Required" {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(flag), func(r rune) bool { return strings.ContainsRune(" \n/[]*_:.", r) })
	for i, word := range words {
		if !slices.Contains(flagWords, word) && (i == 0 || strings.Trim(word, "0123456789") != "") {
			return false
		}
	}
	return len(words) > 0
}

func startsWithFlag(flag string) bool {
	word, _, _ := strings.Cut(flag, " ")
	word = strings.TrimRight(word, ".:")
	return strings.EqualFold(word, "required") || strings.EqualFold(word, "optional")
}

// getDescription calls formatDescription once, since an entry can serve many fields.
func (e *fieldEntry) getDescription(l *linkResolver) string {
	if e.description == "" {
		e.description = e.formatDescription(l)
	}
	return e.description
}

// formatDescription returns the entry's text without its pointers to other parts of the page.
func (e *fieldEntry) formatDescription(l *linkResolver) string {
	first := trimLines(l.resolveLinks(stripCrossReference(stripHTMLMarkup(e.text))))
	if len(e.continuationBlocks) == 0 {
		return first
	}
	blocks := slices.Clone(e.continuationBlocks)
	for i := range blocks {
		if blocks[i].kind == paragraphBlock || blocks[i].kind == itemBlock {
			blocks[i].text = stripCrossReference(blocks[i].text)
		}
	}
	rest := l.renderBlocks(blocks, e.depth+1)
	if e.continuationBlocks[0].followsBlankLine || e.continuationBlocks[0].kind != itemBlock || first == "" || rest == "" {
		return text.JoinParagraphs(first, rest)
	}
	return first + "\n" + rest
}

// trimLines removes blank lines, and the spaces at both ends of the others. It copies nothing if there are none.
func trimLines(text string) string {
	text = strings.TrimSpace(text)
	isTrimmed := true
	for line := range strings.SplitSeq(text, "\n") {
		isTrimmed = isTrimmed && line != "" && len(strings.TrimSpace(line)) == len(line)
	}
	if isTrimmed {
		return text
	}
	var trimmed strings.Builder
	trimmed.Grow(len(text))
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && trimmed.Len() > 0 {
			trimmed.WriteByte('\n')
		}
		trimmed.WriteString(line)
	}
	return trimmed.String()
}

func stripCrossReference(text string) string {
	for _, pointer := range [][2]string{{"(see [below for nested schema](", "))"}, {"Structure is [documented below](", ")"}} {
		if before, link, found := strings.Cut(text, pointer[0]); found {
			_, after, _ := strings.Cut(link, pointer[1])
			text = strings.TrimRight(before, " \n") + strings.TrimPrefix(after, ".")
		}
	}
	return text
}
