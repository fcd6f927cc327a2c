package site

import (
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/text"
)

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// isInlineSyntax marks the bytes that can start markup, or a link that goldmark finds in plain text.
var isInlineSyntax = func() (marks [256]bool) {
	for c := range marks {
		marks[c] = c < ' ' || strings.IndexByte("`[]_*<&\\@:.", byte(c)) >= 0
	}
	return marks
}()

// writeSimpleInline reports false, with line partly printed, at any other markup than a code span, a web link or strong emphasis.
func (w *writer) writeSimpleInline(line string) bool {
	copied := 0
	for i := 0; i < len(line); i++ {
		if !isInlineSyntax[line[i]] || isLiteralAt(line, i) {
			continue
		}
		w.Buf = markdownEscapes.appendEscapedText(w.Buf, line[copied:i])
		length := 0
		switch {
		case line[i] == '`':
			length = w.writeCodeSpan(line[i:])
		case line[i] == '[' && !strings.HasSuffix(line[:i], "!"):
			length = w.writeWebLink(line[i:])
		case strings.HasPrefix(line[i:], "**") && (i == 0 || line[i-1] == ' '):
			length = w.writeStrongEmphasis(line[i:])
		}
		if length == 0 {
			return false
		}
		copied, i = i+length, i+length-1
	}
	w.Buf = markdownEscapes.appendEscapedText(w.Buf, line[copied:])
	return true
}

// isLiteralAt reports whether the punctuation at index is plain text.
func isLiteralAt(line string, index int) bool {
	before, after := line[:index], line[index+1:]
	switch line[index] {
	case '_':
		return before != "" && after != "" && isAlphanumeric(before[index-1]) && isAlphanumeric(after[0])
	case '&', '<':
		return strings.HasPrefix(after, " ")
	case ':':
		return !strings.HasPrefix(after, "//")
	case '.':
		return !strings.HasSuffix(before, "www")
	}
	return false
}

func isAlphanumeric(c byte) bool { return c != '_' && text.IsWordByte(c) }

// writeCodeSpan prints the span that starts source and returns its length, or 0.
func (w *writer) writeCodeSpan(source string) int {
	code, rest, isClosed := strings.Cut(source[1:], "`")
	if !isClosed || code == "" || code[0] <= ' ' || strings.Contains(code, "\x00") || strings.HasPrefix(rest, "`") {
		return 0
	}
	w.Put("<code>")
	w.Buf = markdownEscapes.appendEscapedText(w.Buf, code)
	w.Put("</code>")
	return len(source) - len(rest)
}

// writeWebLink prints the inline link that starts source and returns its length, or 0.
func (w *writer) writeWebLink(source string) int {
	label, rest, _ := strings.Cut(source[1:], "](")
	address, rest, isClosed := strings.Cut(rest, ")")
	if !isClosed || strings.ContainsAny(label, "[]") || strings.ContainsFunc(address, func(r rune) bool { return r <= ' ' || r == '(' || r == '\\' || r == '<' }) {
		return 0
	}
	destination := w.resolveURL([]byte(address))
	if destination == nil {
		return 0
	}
	w.Put(formatLinkTag(destination))
	if !w.writeSimpleInline(label) {
		return 0
	}
	w.Put("</a>")
	return len(source) - len(rest)
}

// writeStrongEmphasis prints the "**text**" that starts source and returns its length, or 0.
func (w *writer) writeStrongEmphasis(source string) int {
	content, rest, isClosed := strings.Cut(source[len("**"):], "**")
	if !isClosed || content == "" || !isAlphanumeric(content[0]) || strings.ContainsAny(content, "*[") {
		return 0
	}
	// After punctuation, a delimiter closes only before a space.
	last := content[len(content)-1]
	if closes := isAlphanumeric(last) || last > ' ' && last < utf8.RuneSelf && (rest == "" || rest[0] == ' '); !closes || strings.HasPrefix(rest, "*") {
		return 0
	}
	w.Put("<strong>")
	if !w.writeSimpleInline(content) {
		return 0
	}
	w.Put("</strong>")
	return len(source) - len(rest)
}
