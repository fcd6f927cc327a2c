// Package gosyntax prints Go source that is gofmt-clean without running a formatter over it.
package gosyntax

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/casing"
)

const predeclaredNames = " any append bool byte cap clear close comparable complex complex64 complex128 copy delete error" +
	" false float32 float64 imag int int8 int16 int32 int64 iota len make max min new nil panic print println real" +
	" recover rune string true uint uint8 uint16 uint32 uint64 uintptr init main "

// IsReserved reports whether a name is a keyword, or already means something in every Go file.
func IsReserved(name string) bool {
	return token.IsKeyword(name) || strings.Contains(predeclaredNames, " "+name+" ")
}

// Sanitize turns each character that no identifier may hold into an underscore.
func Sanitize(name string) string {
	if casing.HasOnlyIdentifierBytes(name) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}

// ToExportedName makes an exported identifier from any text. A first letter that has no capital gains an "X".
func ToExportedName(name string) string {
	name = casing.UpperFirst(strings.TrimLeft(Sanitize(name), "_"))
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsUpper(first) {
		return "X" + name
	}
	return name
}

// ToLocalName makes the name of a parameter or variable from any text.
func ToLocalName(name string) string {
	if name = Sanitize(name); name == "_" || !token.IsIdentifier(name) || IsReserved(name) {
		return "_" + name + "_"
	}
	return name
}

// ToPackageName makes the name for a package clause from any text.
func ToPackageName(name string) string {
	name = casing.AddPrefix("x", strings.TrimLeft(casing.ASCII(strings.ReplaceAll(name, "-", "")), "_"))
	// The go command ignores files of package documentation, and takes _test for an external test.
	if token.IsKeyword(name) || name == "main" || name == "init" || name == "documentation" || strings.HasSuffix(name, "_test") {
		return name + "_"
	}
	return name
}

// ToFileStem makes the name of a source file, without ".go". It has no underscore before a word,
// so the go command never treats it as a test or as one system's file.
func ToFileStem(name string) string {
	return casing.FileStem(casing.AddPrefix("x", strings.TrimLeft(strings.ReplaceAll(casing.ASCII(name), "_", "-"), "-")))
}

// ToDirectoryName makes one element of an import path, which the go command neither hides nor skips.
func ToDirectoryName(name string) string {
	switch name = strings.TrimLeft(casing.FileStem(name), "_-"); name {
	case "", "internal", "vendor", "testdata":
		return name + "pkg"
	}
	return casing.FileStem(name)
}

// FormatMajorSuffix returns what a module's path must end in at a version: "/v2" from 2.0.0 on.
func FormatMajorSuffix(version string) string {
	major, _, _ := strings.Cut(version, ".")
	if IsMajorElement("v" + major) {
		return "/v" + major
	}
	return ""
}

// IsMajorElement reports whether an element of a path is "v2" or a later major version.
func IsMajorElement(element string) bool {
	digits, found := strings.CutPrefix(element, "v")
	major, err := strconv.Atoi(digits)
	return found && err == nil && major >= 2 && strconv.Itoa(major) == digits
}

// AppendMajorVersion returns a module's path at a version. A path that already ends in a major version is kept.
func AppendMajorVersion(module, version string) string {
	if IsMajorElement(module[strings.LastIndexByte(module, '/')+1:]) {
		return module
	}
	return module + FormatMajorSuffix(version)
}

// Quote returns a string literal.
func Quote(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return strconv.Quote(text)
		}
	}
	return `"` + text + `"`
}

// FormatTag returns the literal of a struct tag.
func FormatTag(tag string) string {
	if strconv.CanBackquote(tag) {
		return "`" + tag + "`"
	}
	return Quote(tag)
}
