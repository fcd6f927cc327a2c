package casing

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// ASCII turns any text into ASCII letters, digits and underscores. An accent is dropped, a letter of
// another script becomes its code point ("u540d"), and any other character becomes an underscore.
// The result may be empty or start with a digit: see [AddPrefix].
func ASCII(text string) string {
	if HasOnlyIdentifierBytes(text) {
		return text
	}
	var ascii []byte
	for _, r := range norm.NFD.String(text) {
		switch {
		case r < utf8.RuneSelf && isIdentifierByte(byte(r)):
			ascii = append(ascii, byte(r))
		case unicode.Is(unicode.Mn, r):
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			ascii = fmt.Appendf(ascii, "u%04x", r)
		default:
			ascii = append(ascii, '_')
		}
	}
	return string(ascii)
}

// identifierBytes marks the ASCII letters, the digits and the underscore.
var identifierBytes = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = isIdentifierByte(c)
	}
	return table
}()

// HasOnlyIdentifierBytes reports whether text consists of ASCII letters, digits and underscores.
func HasOnlyIdentifierBytes(text string) bool {
	for i := range len(text) {
		if !identifierBytes[text[i]] {
			return false
		}
	}
	return true
}

func isIdentifierByte(c byte) bool { return c == '_' || !isSeparator(c) }

// MaxStemLength is the length of the longest [FileStem]. It reserves bytes for suffixes within a file system's 255 bytes.
const MaxStemLength = 160

// FileStem makes the name of a file or directory, without an extension, that every system accepts.
// It keeps hyphens and is otherwise [ASCII]. An empty name or a Windows device gains an underscore,
// and a long name is cut and ends in a hash of the whole. Use a [Set] that ignores case to keep stems distinct.
func FileStem(name string) string {
	if !allBytesMatch(name, func(c byte) bool { return c == '-' || isIdentifierByte(c) }) {
		parts := strings.Split(name, "-")
		for i, part := range parts {
			parts[i] = ASCII(part)
		}
		name = strings.Join(parts, "-")
	}
	switch {
	case name == "" || isDeviceName(name):
		return name + "_"
	case len(name) > MaxStemLength:
		hash := fmt.Sprintf("_%08x", uint32(xxhash.Sum64String(name)))
		return name[:MaxStemLength-len(hash)] + hash
	}
	return name
}

func isDeviceName(stem string) bool {
	switch len(stem) {
	case 3:
		return equalsAnyFold(stem, "con", "prn", "aux", "nul")
	case 4:
		return isDigit(stem[3]) && equalsAnyFold(stem[:3], "com", "lpt")
	}
	return false
}

func equalsAnyFold(text string, options ...string) bool {
	for _, option := range options {
		if strings.EqualFold(text, option) {
			return true
		}
	}
	return false
}
