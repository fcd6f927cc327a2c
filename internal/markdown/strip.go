package markdown

import (
	"html"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

var blankLines = lazy.Regexp(`\n(?:[ \t]*\n){2,}`)

// StripMarkup returns source as Markdown without HTML tags, comments, shortcodes and entities. Code is unchanged.
func StripMarkup(source string) string {
	if !strings.ContainsAny(source, "<&{") {
		return source
	}
	var stripped strings.Builder
	for rest := source; rest != ""; {
		start := strings.IndexAny(rest, "`<{")
		if start < 0 {
			start = len(rest)
		}
		stripped.WriteString(decodeEntities(rest[:start]))
		if rest = rest[start:]; rest != "" {
			length, replacement := readMarkup(rest)
			stripped.WriteString(replacement)
			rest = rest[length:]
		}
	}
	if stripped.String() == source {
		return source
	}
	return strings.TrimSpace(blankLines().ReplaceAllString(stripped.String(), "\n\n"))
}

var entityPattern = lazy.Regexp(`&#?\w+;`)

// decodeEntities requires the semicolon, so that "&copy=1" in a URL is unchanged.
func decodeEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entityPattern().ReplaceAllStringFunc(text, html.UnescapeString)
}

// readMarkup returns the length of the code, tag, comment or shortcode that starts text, and its replacement.
func readMarkup(text string) (length int, replacement string) {
	// maxMarkupBytes keeps the search for a closing delimiter linear in the text.
	const maxMarkupBytes = 4096
	window := text[:min(len(text), maxMarkupBytes)]
	switch {
	case text[0] == '`':
		delimiter := text[:len(text)-len(strings.TrimLeft(text, "`"))]
		length = len(delimiter)
		if end := strings.Index(text[length:], delimiter); end >= 0 {
			length += end + len(delimiter)
		}
		return length, text[:length]
	case strings.HasPrefix(text, "{{%"):
		if end := strings.Index(window, "%}}"); end >= 0 {
			return end + len("%}}"), ""
		}
	case strings.HasPrefix(text, "<!--"):
		if end := strings.Index(window, "-->"); end >= 0 {
			return end + len("-->"), ""
		}
	case text[0] == '<':
		tag := window[:findTagEnd(window)]
		// Pulumi's inline spans are by far the commonest tags.
		if strings.HasPrefix(tag, "<span ") || tag == "</span>" {
			return len(tag), ""
		}
		if tag != "" && htmlMarkup().FindString(tag) == tag {
			return len(tag), stripHTMLMarkup(tag)
		}
	}
	return 1, text[:1]
}

// findTagEnd returns the offset after the ">" that closes the tag at the start of text, or 0.
func findTagEnd(text string) int {
	isQuoted := false
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			isQuoted = !isQuoted
		case isQuoted:
		case c == '>':
			return i + 1
		case c == '<':
			return 0
		}
	}
	return 0
}
