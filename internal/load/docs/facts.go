package docs

import (
	"slices"
	"strconv"
	"strings"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// readFacts returns a description with the facts that it states explicitly. A statement with a condition states nothing.
func readFacts(description string, forceNew bool, at fieldLocation, kind model.OwnerKind) model.Facts {
	facts := model.Facts{Description: description}
	// Callouts are about special cases.
	plain, _, _ := strings.Cut(description, "\n\n~>")
	plain, _, _ = strings.Cut(plain, "\n\n->")
	lower := toLowerASCII(plain)
	if kind == model.Resource && at.field.IsInput() && (forceNew || describesReplacement(lower)) {
		facts.Replaces = model.Yes
	}
	if at.field.Optional && !at.field.Type.IsCollection() {
		facts.Default = parseDefault(plain, lower, at.field.Type)
	}
	if at.field.Type.Kind != model.Map {
		facts.OneOf = parseAllowedValues(plain, lower, at)
	}
	return facts
}

// toLowerASCII keeps every offset as it is in the text, and joins its lines.
func toLowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if c >= 'A' && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		} else if c == '\n' {
			lower[i] = ' '
		}
	}
	return string(lower)
}

var replacementPhrase = lazy.Regexp(`^changing (?:this|it|the value)(?: (?:value|field|property|argument|attribute|setting|parameter))?,? (?:will )?` +
	`(?:forces?|triggers?|causes?|creates?|recreates?|requires?) (?:a new|an? replacement|replacement|the (?:re-?)?creation|(?:re-?)?creation|the resource to be re)`)

func describesReplacement(lower string) bool {
	start := strings.LastIndex(lower, "changing ")
	if start < 0 {
		return false
	}
	sentence, _, _ := strings.Cut(lower[start:], ". ")
	before := strings.TrimRight(lower[:start], " *")
	if strings.HasSuffix(before, ",") || slices.ContainsFunc([]string{" if ", " when ", " unless ", " except ", " only "}, func(word string) bool { return strings.Contains(sentence, word) }) {
		return false
	}
	return strings.HasPrefix(sentence, "changing this forces a new ") || replacementPhrase().MatchString(sentence)
}

// findOffsetsAfter yields the offset that follows each use of a word.
func findOffsetsAfter(lower, word string) func(func(int) bool) {
	return func(yield func(int) bool) {
		for end := 0; ; {
			i := strings.Index(lower[end:], word)
			if i < 0 {
				return
			}
			if end += i + len(word); !yield(end) {
				return
			}
		}
	}
}

// skipWords moves past any run of the words, and past spaces and colons.
func skipWords(lower string, at int, words ...string) int {
	for {
		rest := strings.TrimLeft(lower[at:], " :")
		at = len(lower) - len(rest)
		i := slices.IndexFunc(words, func(word string) bool {
			return strings.HasPrefix(rest, word) && (len(rest) == len(word) || !isNameByte(rest[len(word)]))
		})
		if i < 0 {
			return at
		}
		at += len(words[i])
	}
}

// isSentenceStart reports whether only the given words are between an offset and the start of its sentence.
func isSentenceStart(text, lower string, at int, words ...string) bool {
	const longestOpening = 48
	from := max(0, at-longestOpening)
	start := from + strings.LastIndexAny(text[from:at], ".?!()\n") + 1
	// A line break in the middle of a sentence is followed by a lowercase letter.
	if start > 0 && text[start-1] == '\n' && text[start] >= 'a' {
		return false
	}
	return skipWords(lower[:at], start, words...) == at
}

func parseDefault(text, lower string, t *model.Type) model.Value {
	var stated model.Value
	for at := range findOffsetsAfter(lower, "default") {
		opens := isSentenceStart(text, lower, at-len("default"), "the", "it", "this", "its", "if not specified,", "if not set,", "if unspecified,", "if omitted,", "if not provided,", "if unset,")
		at += boolToInt(strings.HasPrefix(lower[at:], "s "))
		start := skipWords(lower, at, "value", "is", "to", "set")
		literal, end := cutLiteral(text, start, t.Kind != model.String || hasUppercasePrefix(text[start:]))
		if end == start || !strings.ContainsAny(lower[at:start], ":stv") {
			continue
		}
		value := parseConstant(literal, t)
		if !opens || !isSentenceEnd(text[end:]) || value == "" || stated != "" && stated != value {
			return ""
		}
		stated = value
	}
	return stated
}

// hasUppercasePrefix reports whether a text opens with a constant in capitals.
func hasUppercasePrefix(text string) bool {
	word := text[:len(text)-len(strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))]
	return len(word) > 2 && word[0] >= 'A' && isSentenceEnd(text[len(word):])
}

func parseAllowedValues(text, lower string, at fieldLocation) []model.Value {
	if !strings.Contains(lower, "valid ") && !strings.Contains(lower, " value") && !strings.Contains(lower, "one of") {
		return nil
	}
	var stated []model.Value
	for _, opening := range []string{"possible value", "valid value", "allowed value", "accepted value", "supported value", "acceptable value", "valid option", "one of"} {
		for end := range findOffsetsAfter(lower, opening) {
			opens := isSentenceStart(text, lower, end-len(opening), "the", "only", "currently", "must", "can", "may", "be", "each", "value", "it", "this", "should")
			end += boolToInt(strings.HasPrefix(lower[end:], "s"))
			literals := cutList(text, lower, skipWords(lower, end, "are", "is", "includes", "include", "one of", "the following", "values"))
			if len(literals) == 1 {
				literals = splitAlternatives(literals[0])
			}
			if len(literals) == 0 {
				continue
			}
			values := make([]model.Value, len(literals))
			for i, literal := range literals {
				values[i] = parseConstant(literal, at.field.Type.Innermost())
			}
			namesFields := opening == "one of" && !slices.ContainsFunc(literals, func(name string) bool { return at.node.shape.Field(name) == nil })
			switch {
			case namesFields || !opens && opening == "one of":
			case !opens || slices.Contains(values, "") || stated != nil && !slices.Equal(stated, values):
				return nil
			default:
				stated = values
			}
		}
	}
	return removeDuplicates(stated)
}

// splitAlternatives splits a literal such as "a | b | c". It returns nil for a regular expression.
func splitAlternatives(literal string) []string {
	if literal == "|" || !strings.Contains(literal, "|") {
		return []string{literal}
	}
	alternatives := strings.Split(literal, "|")
	for i, alternative := range alternatives {
		alternatives[i] = strings.TrimSpace(alternative)
	}
	if slices.Contains(alternatives, "") || strings.ContainsAny(literal, `^$()[]*+?\`) {
		return nil
	}
	return alternatives
}

func removeDuplicates[T comparable](all []T) []T {
	if len(all) < 2 {
		return all
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(all, func(one T) bool {
		repeated := seen[one]
		seen[one] = true
		return repeated
	})
}

// cutList reads literals to the end of a sentence, or else a list of bullets that each start with one.
func cutList(text, lower string, at int) []string {
	var literals []string
	if strings.HasPrefix(text[at:], "* ") || strings.HasPrefix(text[at:], "- ") {
		for line := range strings.Lines(text[at:]) {
			if !strings.HasPrefix(line, text[at:at+2]) {
				continue
			}
			literal, end := cutLiteral(line, 2, false)
			if rest := strings.TrimLeft(line[end:], " "); end == 2 || strings.HasPrefix(rest, ",") || strings.HasPrefix(rest, "to ") || strings.HasPrefix(rest, "or ") {
				return nil
			}
			literals = append(literals, literal)
		}
		return literals
	}
	for {
		literal, end := cutLiteral(text, at, false)
		if end == at {
			return nil
		}
		if literals = append(literals, literal); isSentenceEnd(text[end:]) && !strings.HasPrefix(strings.TrimLeft(text[end:], " \n"), "`") {
			return literals
		}
		at = skipWords(lower, end+boolToInt(text[end] == ','), "and", "or")
		at = skipWords(lower, at+boolToInt(strings.HasPrefix(text[at:], "|")))
	}
}

// cutLiteral reads a backticked or quoted piece at an offset, or a bare word if that is allowed.
func cutLiteral(text string, at int, bare bool) (literal string, end int) {
	rest := text[at:]
	for _, quote := range []string{"`", `"`} {
		if inner, opened := strings.CutPrefix(rest, quote); opened {
			if literal, _, closed := strings.Cut(inner, quote); closed {
				return literal, at + len(literal) + 2
			}
		}
	}
	if !bare {
		return "", at
	}
	word := rest[:strings.IndexAny(rest+" ", " \n,)")]
	word = strings.TrimSuffix(word, ".")
	return word, at + len(word)
}

func isSentenceEnd(rest string) bool {
	rest = strings.TrimLeft(rest, " ")
	if next, wrapped := strings.CutPrefix(rest, "\n"); wrapped {
		return next == "" || next[0] < 'a' && next[0] != '('
	}
	return rest == "" || strings.HasPrefix(rest, "Changing ") || rest[0] == '.' && !strings.HasPrefix(rest, "..") || rest[0] == ')'
}

// parseConstant returns a literal as a value of a type, or "" when it is not unambiguously one.
func parseConstant(literal string, t *model.Type) model.Value {
	if len(literal) >= 2 && literal[0] == '"' && literal[len(literal)-1] == '"' {
		literal = literal[1 : len(literal)-1]
	}
	switch t.Kind {
	case model.Bool:
		if lower := strings.ToLower(literal); lower == "true" || lower == "false" {
			return model.Value(lower)
		}
	case model.Number, model.Integer:
		if n, err := strconv.ParseFloat(literal, 64); err == nil && strings.Trim(literal, "-.0123456789") == "" {
			return model.Value(strconv.FormatFloat(n, 'f', -1, 64))
		}
	case model.String:
		// A pattern with a placeholder is not a value, and neither is a list in one pair of backticks.
		if quoted, err := jsontext.AppendQuote(nil, literal); err == nil && !strings.ContainsAny(literal, "<{[\n\"") && !strings.Contains(literal, ", ") && literal != "null" {
			return model.Value(quoted)
		}
	default:
	}
	return ""
}
