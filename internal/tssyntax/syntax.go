// Package tssyntax formats names, literals and comments so that any text stays valid TypeScript.
package tssyntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/casing"
)

// IsReserved reports whether a word cannot name a variable, function or namespace in a module.
// Properties and methods may have any name.
func IsReserved(word string) bool {
	switch word {
	case "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default",
		"delete", "do", "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if",
		"implements", "import", "in", "instanceof", "interface", "let", "new", "null", "package", "private",
		"protected", "public", "return", "static", "super", "switch", "this", "throw", "true", "try", "typeof",
		"var", "void", "while", "with", "yield":
		return true
	}
	return false
}

// IsIdentifier reports whether name has the form of an identifier. It may still be reserved.
func IsIdentifier(name string) bool {
	if casing.HasOnlyIdentifierBytes(name) {
		return name != "" && !unicode.IsDigit(rune(name[0]))
	}
	for i, r := range name {
		if !isStart(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}

func isStart(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) }

// ToIdentifier returns name as something that can be declared. An underscore replaces
// each character that cannot appear, and goes before a leading digit or after a reserved word.
func ToIdentifier(name string) string {
	if IsReserved(name) {
		return name + "_"
	}
	if IsIdentifier(name) {
		return name
	}
	name = strings.Map(func(r rune) rune {
		if isStart(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
	if !IsIdentifier(name) {
		return "_" + name
	}
	return name
}

// FormatKey returns name as the key of a member in an object literal, interface or class.
func FormatKey(name string) string {
	switch {
	case name == "__proto__":
		// Any other form sets the prototype of an object literal.
		return `["__proto__"]`
	case IsIdentifier(name):
		return name
	}
	return Quote(name)
}

// FormatAccess returns what follows an object to read its member: `.name` or `["name"]`.
func FormatAccess(name string) string {
	if IsIdentifier(name) {
		return "." + name
	}
	return "[" + Quote(name) + "]"
}

// Quote returns text as a string literal in double quotes. The result is also a JSON string.
func Quote(text string) string {
	if !strings.ContainsFunc(text, needsEscape) {
		return `"` + text + `"`
	}
	quoted := append(make([]byte, 0, len(text)+8), '"')
	for _, r := range text {
		switch short := strings.IndexRune("\"\\\n\r\t", r); {
		case short >= 0:
			quoted = append(quoted, '\\', `"\nrt`[short])
		case needsEscape(r):
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		default:
			quoted = utf8.AppendRune(quoted, r)
		}
	}
	return string(append(quoted, '"'))
}

func needsEscape(r rune) bool {
	if r < 0x7f {
		return r < ' ' || r == '"' || r == '\\'
	}
	return r < 0xa0 || r == '\u2028' || r == '\u2029' || r == '\ufeff' || r == utf8.RuneError
}
