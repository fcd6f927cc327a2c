package packagediff

import (
	"iter"
	"path"
	"strings"

	"github.com/schemagen/schemagen/internal/textdiff"
)

// Generators emit several declarations for one schema element, and name them with affixes.
// These are the additions that the Pulumi and CDKTF conventions use.
var (
	roleSuffixes = []string{
		"args", "dict", "state", "config", "result", "reference", "output", "input", "list", "map", "array", "ptr",
		"tohclterraform", "toterraform", "override",
	}
	rolePrefixes     = [][2]string{{"awaitable", ""}, {"jsiiproxy", ""}, {"lookup", "get"}}
	accessorPrefixes = []string{"reset", "put", "set", "get"}
)

// normalizeName returns a name in lower case without separators, which is the same in every language.
func normalizeName(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'A' && r <= 'Z':
			return r + 'a' - 'A'
		case r == '_' || r == '-' || r == '*' || r == '.':
			return -1
		}
		return r
	}, name)
}

// stripRoleSuffixes returns a normalized name, and what remains as each of its role suffixes is removed.
func stripRoleSuffixes(name string) []string {
	const maxSuffixes = 6
	name = normalizeName(path.Base(name))
	for _, prefix := range rolePrefixes {
		if rest, found := strings.CutPrefix(name, prefix[0]); found && rest != "" {
			name = prefix[1] + rest
		}
	}
	stages := []string{name}
	for i := 0; i < len(stages) && i < maxSuffixes; i++ {
		for _, ending := range roleSuffixes {
			if rest, found := strings.CutSuffix(stages[i], ending); found && rest != "" {
				stages = append(stages, rest)
				break
			}
		}
	}
	return stages
}

// getBaseName returns what FooArgs, _FooState and FooOutputReference have in common.
func getBaseName(name string) string {
	stages := stripRoleSuffixes(name)
	return stages[len(stages)-1]
}

// stripAccessor returns the field that a normalized name such as "resetfoo" or "fooinput" would serve.
func stripAccessor(name string) string {
	for _, prefix := range accessorPrefixes {
		if rest, found := strings.CutPrefix(name, prefix); found && rest != "" {
			return rest
		}
	}
	return strings.TrimSuffix(name, "input")
}

// getSingularForms returns a normalized name and the singulars that it may have, after which a nested type is named.
func getSingularForms(name string) []string {
	forms := []string{name}
	for _, rule := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}} {
		if rest, found := strings.CutSuffix(name, rule[0]); found {
			forms = append(forms, rest+rule[1])
		}
	}
	return forms
}

// iteratePrefixes yields the normalized form of a name and of each start of it that ends with a word, longest first.
func iteratePrefixes(name string) iter.Seq[string] {
	const longestName = 1024
	return func(yield func(string) bool) {
		for end := min(len(name), longestName); end > 0; end-- {
			if (end == len(name) || name[end] == '_' || name[end] >= 'A' && name[end] <= 'Z') && !yield(stripRoleSuffixes(name[:end])[0]) {
				return
			}
		}
	}
}

// iterateWords yields the names and numbers in a text. They may hold hyphens, as the name of a file does.
func iterateWords(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !textdiff.IsIdentifierByte(byte(r)) && r != '-' })
}
