// Package scan finds the declarations in Python, TypeScript, JavaScript and Go source.
//
// It accepts any text. Every byte of a file lands in exactly one symbol, as documentation,
// signature or code, so that what a scanner does not understand can still be compared.
package scan

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Language is a language that has a scanner, or "" for any other file.
type Language string

// The languages. JavaScript counts as TypeScript.
const (
	Python     Language = "python"
	TypeScript Language = "typescript"
	Go         Language = "go"
)

// DetectLanguage returns a file's language from its extension.
func DetectLanguage(name string) Language {
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".pyi":
		return Python
	case ".ts", ".mts", ".cts", ".tsx", ".jsx", ".js", ".mjs", ".cjs":
		return TypeScript
	case ".go":
		return Go
	}
	return ""
}

// Kind is what a symbol is, as a changelog calls it.
type Kind string

// The kinds.
const (
	Module    Kind = "module"
	Namespace Kind = "namespace"
	Class     Kind = "class"
	Interface Kind = "interface"
	Type      Kind = "type"
	Enum      Kind = "enum"
	Function  Kind = "function"
	Method    Kind = "method"
	Field     Kind = "field"
	Argument  Kind = "argument"
	Variable  Kind = "variable"
	Export    Kind = "export"
)

// Symbol is one declaration. Overloads, and the accessors of one property, are one symbol.
type Symbol struct {
	Name string
	// Key pairs the symbol across releases: its name, or its index for a positional argument.
	Key  string
	Kind Kind
	// Receiver is the type that a Go method belongs to.
	Receiver string
	// Type is as written: a value's type, a function's result, or what a class extends.
	Type string
	// Modifiers is the rest of a signature, such as "static" and type parameters.
	Modifiers string
	// Restriction is a trait that only takes uses away, so that losing it breaks nothing.
	Restriction string
	// Value is a default or a constant, as written.
	Value string

	// Offset is where the declaration starts in its file, or zero when it is not recorded.
	Offset int

	IsPublic, IsDeprecated, IsWritable bool
	// IsRequired marks what a caller or an implementer has to supply.
	IsRequired bool

	// Docs, Signature and Body are the symbol's own text: documentation, signature, and all else.
	Docs, Signature, Body []string
	Members               []*Symbol

	// hasBody marks a TypeScript function or method that is no overload signature.
	hasBody bool
}

// File is a scanned file.
type File struct {
	Symbol
	Language Language
	// IsOpaque marks a file that is all one fragment of code: it is past the limits, or is Go that does not parse.
	IsOpaque bool
	// IsMalformed marks a syntax error that the scanner found, or nesting past the limits. Declarations may then be missing.
	IsMalformed bool
	// CommonJSExports holds the offset of each name that a JavaScript file assigns to its exports.
	CommonJSExports map[string]int
	// Imports holds, for each name that the file imports or re-exports, the module that it comes from. [Star] names all of one.
	Imports map[string]string
	// aliases maps each import alias to its original name.
	aliases       map[string]string
	name, content string
	// lineStarts is built by the first call of FindLine.
	lineStarts []int
}

// GetOriginalName returns the name that an import alias refers to, or else name.
func (f *File) GetOriginalName(name string) string { return cmp.Or(f.aliases[name], name) }

// GetHeader returns the file's first byteCount bytes.
func (f *File) GetHeader(byteCount int) string { return f.content[:min(len(f.content), byteCount)] }

// FindLine returns the 1-based line at a byte offset. It is not safe for concurrent use.
func (f *File) FindLine(offset int) int {
	if f.lineStarts == nil {
		start := 0
		for line := range strings.Lines(f.content) {
			f.lineStarts = append(f.lineStarts, start)
			start += len(line)
		}
	}
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// A file past one of these limits is opaque. They keep the time and memory for any file within seconds and a gigabyte.
const (
	maxBytes   = 128 << 20
	maxTokens  = 10_000_000
	maxMembers = 100_000
)

// maxDepth is the nesting past which a declaration is one fragment of code.
const maxDepth = 64

// FormatStarExport names the export of all that a module has.
func FormatStarExport(module string) string { return module + ".*" }

// NewOpaqueFile returns a file as one fragment of code.
func NewOpaqueFile(name, text string) *File {
	return &File{Kind: Module, IsPublic: true, Body: []string{text}, Language: DetectLanguage(name), IsOpaque: true}
}

// Scan finds the declarations of a file.
func Scan(name, text string) *File {
	text = expandAbbreviations(name, text)
	file := &File{Kind: Module, IsPublic: true, Language: DetectLanguage(name), Imports: map[string]string{}, name: name, content: text}
	c := &cursor{content: text, allowsJSX: allowsJSX(name)}
	switch {
	case len(text) > maxBytes:
		c.isAborted = true
	case file.Language == Python:
		scanPython(c, file, name)
	case file.Language == TypeScript:
		scanTypeScript(c, file, name)
	case file.Language == Go:
		scanGo(c, file)
	}
	if c.isAborted {
		return NewOpaqueFile(name, text)
	}
	c.assignText(&file.Body, len(text))
	file.mergeMembers()
	return file
}

// cursor assigns consecutive ranges of a text to symbols.
type cursor struct {
	content string
	offset  int
	// lastList is the list that got the last piece, which began at lastStart.
	lastList  *[]string
	lastStart int
	isAborted bool
	allowsJSX bool
}

// isWithinLimits reports whether a scanner should continue adding to a symbol.
func (c *cursor) isWithinLimits(owner *Symbol) bool {
	c.isAborted = c.isAborted || len(owner.Members) > maxMembers
	return !c.isAborted
}

func (c *cursor) lexContent(language Language) *tokens {
	t := lexDialect(c.content, language, c.allowsJSX)
	c.isAborted = len(t.list) > maxTokens
	return t
}

// assignText adds the text up to an offset to a list.
func (c *cursor) assignText(list *[]string, end int) {
	if end <= c.offset {
		return
	}
	if list != c.lastList {
		*list, c.lastList, c.lastStart = append(*list, ""), list, c.offset
	}
	(*list)[len(*list)-1], c.offset = c.content[c.lastStart:end], end
}

func (s *Symbol) addMember(kind Kind, name string, public bool) *Symbol {
	const longestName = 1024 // The path of each member repeats it.
	member := &Symbol{Name: name[:min(len(name), longestName)], Key: name, Kind: kind, IsPublic: public}
	s.Members = append(s.Members, member)
	return member
}

// mergeMembers leaves one member for each key, at every level.
func (s *Symbol) mergeMembers() {
	if len(s.Members) > 1 {
		first := make(map[string]*Symbol, len(s.Members))
		s.Members = slices.DeleteFunc(s.Members, func(member *Symbol) bool {
			earlier := first[member.Key]
			if earlier == nil {
				first[member.Key] = member
				return false
			}
			earlier.mergeDeclaration(member)
			return true
		})
	}
	for _, member := range s.Members {
		member.mergeMembers()
	}
}

// mergeDeclaration adds another declaration of the same symbol, whose type is then one more alternative.
func (s *Symbol) mergeDeclaration(other *Symbol) {
	const longestUnion = 1 << 14
	s.Docs, s.Signature, s.Body = append(s.Docs, other.Docs...), append(s.Signature, other.Signature...), append(s.Body, other.Body...)
	// Callers cannot use the signature of the implementation that follows overloads.
	if other.hasBody && !s.hasBody && other.Kind == s.Kind && s.Kind != Field {
		return
	}
	s.Members = append(s.Members, other.Members...)
	s.IsPublic, s.IsDeprecated, s.IsWritable = s.IsPublic || other.IsPublic, s.IsDeprecated || other.IsDeprecated, s.IsWritable || other.IsWritable
	switch {
	case other.Kind != s.Kind || other.Type == s.Type || other.Type == "":
	case s.Type == "":
		s.Type = other.Type
	case len(s.Type) < longestUnion:
		s.Type += " | " + other.Type
	}
}

func containsText(pieces []string, mark string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(piece, mark) })
}
