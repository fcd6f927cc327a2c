package scan

import (
	"strings"

	"github.com/schemagen/schemagen/internal/textdiff"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	wordToken
	stringToken
	punctuationToken
)

// token is a word, a string or a mark. Comments and spaces are in the gaps between tokens.
type token struct {
	start, end int32
	// closingDistance is how many tokens ahead an opening bracket closes. It is zero for any other token.
	closingDistance int32
	kind            tokenKind
	startsLine      bool
}

// tokens is a lexed text. Its last token is the end.
type tokens struct {
	source string
	list   []token
	// isUnbalanced is set when a bracket has no match of its kind, or a line starts with an invalid token.
	isUnbalanced bool
	// hasOpenString is set when a string in single or double quotes has no closing quote.
	hasOpenString bool
	// allowsJSX makes each JSX element one quoted token.
	allowsJSX bool
	// depth counts the template literals and JSX elements around the text.
	depth int
	// jsxSearchEnd is where the last search for a JSX element stopped.
	jsxSearchEnd int
}

// getText returns a token, or "" for an index outside the text.
func (t *tokens) getText(i int) string {
	if i < 0 || i >= len(t.list) {
		return ""
	}
	return t.source[t.list[i].start:t.list[i].end]
}

func (t *tokens) getKind(i int) tokenKind { return t.list[min(i, len(t.list)-1)].kind }

// getSpan returns the source of the tokens in [from, to).
func (t *tokens) getSpan(from, to int) string {
	if from >= to {
		return ""
	}
	return t.source[t.list[from].start:t.list[to-1].end]
}

func (t *tokens) getStart(i int) int { return int(t.list[i].start) }
func (t *tokens) getEnd(i int) int   { return int(t.list[i].end) }

// skipToken returns the index after a token, or after all that it encloses.
func (t *tokens) skipToken(i int) int { return i + int(t.list[i].closingDistance) + 1 }

// findToken returns the first token in [from, to), outside brackets, that is the given text, or else to.
func (t *tokens) findToken(text string, from, to int) int {
	for ; from < to; from = t.skipToken(from) {
		if t.getText(from) == text {
			return from
		}
	}
	return to
}

func lexSource(source string, language Language) *tokens { return lexDialect(source, language, false) }

func lexDialect(source string, language Language, allowsJSX bool) *tokens {
	capacity := len(source) / 12
	if capacity > maxTokens/4 {
		capacity = maxTokens // Growing a list this long would hold it twice.
	}
	t := &tokens{source: source, list: make([]token, 0, capacity+2), allowsJSX: allowsJSX}
	var open []int
	for at := len(source) - len(strings.TrimPrefix(source, "\uFEFF")); ; {
		start, startsRow := skipTrivia(source, at, language)
		next := token{start: int32(start), end: int32(start), startsLine: startsRow || len(t.list) == 0}
		if start == len(source) || len(t.list) == maxTokens {
			next.startsLine, t.isUnbalanced = true, t.isUnbalanced || len(open) > 0
			t.list = append(t.list, next)
			return t
		}
		next.kind, at = t.readToken(start, language)
		next.end = int32(at)
		t.isUnbalanced = t.isUnbalanced || next.startsLine && isInvalidLineStart(source[start:], language, len(open))
		switch c, depth := source[start], len(open); {
		case c == '(' || c == '[' || c == '{':
			open = append(open, len(t.list))
		case c != ')' && c != ']' && c != '}':
		case depth == 0:
			t.isUnbalanced = true
		default:
			opener := open[depth-1]
			t.isUnbalanced = t.isUnbalanced || source[t.list[opener].start] != "([{"[strings.IndexByte(")]}", c)]
			t.list[opener].closingDistance, open = int32(len(t.list)-opener), open[:depth-1]
		}
		t.list = append(t.list, next)
	}
}

// isInvalidLineStart reports whether line starts with a merge conflict marker or, in Python at bracket
// depth 0, with an operator that cannot start a statement.
func isInvalidLineStart(line string, language Language, depth int) bool {
	return strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, ">>>>>>>") || strings.HasPrefix(line, "=======") ||
		language == Python && depth == 0 && strings.IndexByte("<>=|&%/^,:;?!`", line[0]) >= 0
}

// skipTrivia passes spaces and comments, and reports whether a line ended among them.
func skipTrivia(source string, at int, language Language) (next int, lineEnded bool) {
	for at < len(source) {
		switch c, rest := source[at], source[at:]; {
		case c <= ' ':
			lineEnded = lineEnded || c == '\n' || c == '\r'
			at++
		case language == Python && c == '\\':
			at = min(len(source), at+2)
			if strings.HasPrefix(rest, "\\\r\n") {
				at++
			}
		case language == Python && c == '#', language != Python && strings.HasPrefix(rest, "//"):
			for at < len(source) && source[at] != '\n' && source[at] != '\r' {
				at++
			}
		case language != Python && strings.HasPrefix(rest, "/*"):
			comment, after, _ := strings.Cut(rest[2:], "*/")
			at, lineEnded = len(source)-len(after), lineEnded || strings.Contains(comment, "\n")
		default:
			return at, lineEnded
		}
	}
	return at, lineEnded
}

// readToken returns the kind and the end of the token at an offset.
func (t *tokens) readToken(start int, language Language) (tokenKind, int) {
	source := t.source
	inName := func(c byte) bool {
		return textdiff.IsIdentifierByte(c) || c == '$' || c == '#' && language == TypeScript
	}
	at := start
	for at < len(source) && inName(source[at]) {
		at++
	}
	isQuote := at < len(source) && (source[at] == '"' || source[at] == '\'')
	switch rest := source[start:]; {
	case isQuote && (at == start || language == Python && at-start <= 2 && strings.Trim(source[start:at], "rRbBuUfFtT") == ""):
		end := findStringEnd(source, at, language)
		// A replacement field of an f-string may span lines.
		t.hasOpenString = t.hasOpenString || (end == at+1 || source[end-1] != source[at]) && !strings.ContainsAny(source[start:at], "fFtT")
		return stringToken, end
	case at > start:
		return wordToken, at
	case rest[0] == '`' && language == Go:
		_, after, _ := strings.Cut(rest[1:], "`")
		return stringToken, len(source) - len(after)
	case rest[0] == '`' && language == TypeScript:
		return stringToken, t.findTemplateEnd(start + 1)
	case rest[0] == '/' && language == TypeScript && t.expectsValue():
		return stringToken, findRegexpEnd(source, start+1)
	case rest[0] == '<':
		if end, isElement := t.readJSX(start); isElement {
			return stringToken, end
		}
	case strings.HasPrefix(rest, "..."):
		return punctuationToken, start + 3
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "=="):
		return punctuationToken, start + 2
	}
	return punctuationToken, start + 1
}

// expectsValue distinguishes a regular expression from a division by the preceding token.
func (t *tokens) expectsValue() bool {
	previous := t.getText(len(t.list) - 1)
	return previous == "" || previous == "return" || previous == "=>" || isOneOf(previous, "(,=:[!&|?{;")
}

func isOneOf(text, marks string) bool { return len(text) == 1 && strings.Contains(marks, text) }

// findStringEnd ends an unclosed string at its line's end, so that a unmatched quote affects only that line.
func findStringEnd(source string, at int, language Language) int {
	quote := source[at : at+1]
	if triple := source[at:min(len(source), at+3)]; language == Python && (triple == `"""` || triple == "'''") {
		quote = triple
	}
	for at += len(quote); at < len(source); at++ {
		switch c := source[at]; {
		case c == '\\':
			if at++; strings.HasPrefix(source[at:], "\r\n") {
				at++
			}
		case c == quote[0] && strings.HasPrefix(source[at:], quote):
			return at + len(quote)
		case c == '\n' && len(quote) == 1:
			return at
		}
	}
	return len(source)
}

// findTemplateEnd returns the offset after the template literal whose text starts at offset.
func (t *tokens) findTemplateEnd(offset int) int {
	for offset < len(t.source) {
		switch c := t.source[offset]; {
		case c == '\\':
			offset += 2
		case c == '`':
			return offset + 1
		case c == '{' && t.source[offset-1] == '$' && t.source[offset-2] != '\\' && t.depth < maxDepth:
			offset = t.findExpressionEnd(offset + 1)
		default:
			offset++
		}
	}
	return len(t.source)
}

// findExpressionEnd returns the offset after the brace that closes the expression at start, inside a template literal or JSX.
func (t *tokens) findExpressionEnd(start int) int {
	inner := &tokens{source: t.source, allowsJSX: t.allowsJSX, depth: t.depth + 1, jsxSearchEnd: t.jsxSearchEnd}
	defer func() { t.jsxSearchEnd = inner.jsxSearchEnd }()
	for braceCount, offset := 1, start; ; {
		tokenStart, _ := skipTrivia(t.source, offset, TypeScript)
		if tokenStart == len(t.source) {
			return tokenStart
		}
		_, offset = inner.readToken(tokenStart, TypeScript)
		inner.list = append(inner.list[:0], token{start: int32(tokenStart), end: int32(offset)})
		switch t.source[tokenStart] {
		case '{':
			braceCount++
		case '}':
			braceCount--
		}
		if braceCount == 0 {
			return offset
		}
	}
}

func findRegexpEnd(source string, at int) int {
	for inClass := false; at < len(source) && source[at] != '\n'; at++ {
		switch c := source[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at + 1
		}
	}
	return min(at, len(source))
}

// unquoteString returns what is between a string's quotes, with its escapes as written.
func unquoteString(literal string) string {
	return strings.Trim(literal[max(0, strings.IndexAny(literal, "\"'`")):], "\"'`")
}

// isLiteral reports whether the tokens in [from, to) are one string, name or number.
func (t *tokens) isLiteral(from, to int) bool {
	return to-from == 1 || to-from <= 4 && strings.Trim(t.getSpan(from, to), "-.0123456789") == ""
}
