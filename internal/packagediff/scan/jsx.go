package scan

import (
	"strings"

	"github.com/schemagen/schemagen/internal/textdiff"
)

// findJSXEnd returns the offset after the JSX element at start. If that "<" starts no element,
// as before type parameters, isElement is false and end is the offset where the search stopped.
func (t *tokens) findJSXEnd(start int) (end int, isElement bool) {
	source := t.source
	openCount, isInTag, isClosingTag := 0, false, false
	for end = start; end < len(source) && t.depth < maxDepth; {
		switch c, remainder := source[end], source[end+1:]; {
		case c == '{':
			end = t.findExpressionEnd(end + 1)
		case c == '<' && !isInTag:
			isInTag, isClosingTag = true, strings.HasPrefix(remainder, "/")
			end++
		case c == '<': // The type arguments of a component.
			end += strings.IndexByte(remainder, '>') + 2
		case isInTag && (c == '"' || c == '\''):
			end += strings.IndexByte(remainder, c) + 2
		case isInTag && c == '/' && (strings.HasPrefix(remainder, "/") || strings.HasPrefix(remainder, "*")):
			end, _ = skipTrivia(source, end, TypeScript)
		case isInTag && c == '>':
			if isClosingTag {
				openCount--
			} else if source[end-1] != '/' {
				openCount++
			}
			isInTag = false
			end++
			if openCount <= 0 {
				return end, true
			}
		case c == '>' || c == '}' || isInTag && strings.IndexByte(",;()", c) >= 0:
			return end, false
		default:
			end++
		}
	}
	return min(end, len(source)), false
}

// readJSX returns the end of the JSX element at start, or false if there is none.
func (t *tokens) readJSX(start int) (int, bool) {
	// A failed search is not repeated over the same text, which keeps lexing linear.
	if !t.allowsJSX || start < t.jsxSearchEnd || start+1 == len(t.source) || !t.expectsValue() && t.getText(len(t.list)-1) != "default" {
		return 0, false
	}
	if next := t.source[start+1]; next != '>' && !textdiff.IsIdentifierByte(next) {
		return 0, false
	}
	end, isElement := t.findJSXEnd(start)
	t.jsxSearchEnd = max(t.jsxSearchEnd, end)
	return end, isElement
}
