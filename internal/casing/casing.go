// Package casing converts the case of names, and makes identifiers and file names from any text.
// Quirks that only copy another tool's naming belong in that runtime's binding.
package casing

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pascal drops the separators of a name and raises the first letter of each part:
// "ipv6_cidr-block" becomes "Ipv6CidrBlock". Other letters keep their case.
// A separator is any ASCII character that is neither a letter nor a digit.
func Pascal(name string) string {
	var buf [128]byte
	return keepRune(name, AppendPascal(buf[:0], name))
}

// AppendPascal appends [Pascal] of a name to dst.
func AppendPascal(dst []byte, name string) []byte {
	raise := true
	for i := range len(name) {
		switch c := name[i]; {
		case isSeparator(c):
			raise = true
		case raise && isLower(c):
			dst, raise = append(dst, c-caseOffset), false
		default:
			dst, raise = append(dst, c), false
		}
	}
	return dst
}

// Camel is [Pascal] with the first letter lowered.
func Camel(name string) string {
	var buf [128]byte
	camel := AppendPascal(buf[:0], name)
	if len(camel) > 0 && isUpper(camel[0]) {
		camel[0] += caseOffset
	}
	return keepRune(name, camel)
}

// Snake joins the lowered words of a name with underscores: "HTTPServerV2" becomes "http_server_v2".
func Snake(name string) string { return joinWords(name, '_') }

// Kebab is like [Snake], with hyphens.
func Kebab(name string) string { return joinWords(name, '-') }

func joinWords(name string, separator byte) string {
	var buf [128]byte
	joined := buf[:0]
	for i := range len(name) {
		c := name[i]
		if isSeparator(c) {
			continue
		}
		if len(joined) > 0 && startsWord(name, i) {
			joined = append(joined, separator)
		}
		if isUpper(c) {
			c += caseOffset
		}
		joined = append(joined, c)
	}
	return keepRune(name, joined)
}

// startsWord reports whether a word starts at i, which is above zero. The last capital of a run
// starts one when lowercase letters follow.
func startsWord(name string, i int) bool {
	if isSeparator(name[i-1]) {
		return true
	}
	return isUpper(name[i]) && (!isUpper(name[i-1]) || i+1 < len(name) && isLower(name[i+1]))
}

// UpperFirst raises the first letter and changes nothing else.
func UpperFirst(name string) string { return mapFirst(name, unicode.ToUpper) }

// LowerFirst lowers the first letter and changes nothing else.
func LowerFirst(name string) string { return mapFirst(name, unicode.ToLower) }

func mapFirst(name string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(name)
	if changed := change(first); changed != first {
		return string(changed) + name[size:]
	}
	return name
}

// AddPrefix puts a prefix before a name that is empty or starts with a digit, as no identifier may.
func AddPrefix(prefix, name string) string {
	if name == "" || isDigit(name[0]) {
		return prefix + name
	}
	return name
}

// keepRune saves an allocation when a conversion changed nothing.
func keepRune(name string, converted []byte) string {
	if string(converted) == name {
		return name
	}
	return string(converted)
}

const caseOffset = 'a' - 'A'

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSeparator(c byte) bool {
	return c < utf8.RuneSelf && !isLower(c) && !isUpper(c) && !isDigit(c)
}

func allBytesMatch(text string, holds func(byte) bool) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || !holds(byte(r)) })
}
