// Package pysyntax holds the parts of Python's syntax that more than one target prints.
package pysyntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// IsKeyword reports whether Python 3 reserves a name.
func IsKeyword(name string) bool {
	switch name {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def",
		"del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is",
		"lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

// ToIdentifier makes an ASCII identifier of any text. A keyword gains a trailing underscore.
// At most one leading underscore stays, because a class would mangle a name with two.
func ToIdentifier(text string) string {
	name := casing.AddPrefix("_", casing.ASCII(text))
	for strings.HasPrefix(name, "__") {
		name = name[1:]
	}
	if IsKeyword(name) {
		return name + "_"
	}
	return name
}

// Quote returns a string literal. Python reads each of Go's escapes as Go does, given valid UTF-8.
func Quote(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD")) }

// PrintQuotedString appends a string literal.
func PrintQuotedString(p *printer.Printer, text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			p.Put(Quote(text))
			return
		}
	}
	p.Put(`"`, text, `"`)
}

// FormatLiteral returns a string, number, boolean or null as Python. It returns None for any other value.
func FormatLiteral(value model.Value) string {
	switch {
	case value == "true":
		return "True"
	case value == "false":
		return "False"
	case value == "" || value[0] == '[' || value[0] == '{' || value == model.Null:
		return "None"
	case value[0] == '"':
		return Quote(FormatText(value))
	}
	return string(value)
}

// EscapeDocText escapes text for the inside of a docstring whose closing quotes have a line of their own.
func EscapeDocText(text string) string {
	if !needsEscapes(text) {
		return text
	}
	var escaped strings.Builder
	escaped.Grow(len(text) + len(text)/16)
	for _, r := range text {
		switch {
		case r == '\\':
			escaped.WriteString(`\\`)
		case r < utf8.RuneSelf && isControl(byte(r)):
			fmt.Fprintf(&escaped, `\x%02x`, r)
		default:
			escaped.WriteRune(r)
		}
	}
	return strings.ReplaceAll(escaped.String(), `"""`, `\"\"\"`)
}

func isControl(c byte) bool { return c < ' ' && c != '\n' && c != '\t' }

func needsEscapes(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '\\' || isControl(c) {
			return true
		}
	}
	return strings.Contains(text, `"""`)
}

// PrintDoc prints a docstring of text that [EscapeDocText] has escaped, after the printer's prefix and an indent. It prints nothing for no text.
func PrintDoc(p *printer.Printer, indent, escaped string) {
	if escaped == "" {
		return
	}
	p.Line(indent, `"""`)
	p.Lines(indent, escaped)
	p.Line(indent, `"""`)
}
