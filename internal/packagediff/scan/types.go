package scan

import (
	"slices"
	"strings"
)

// maxAlternatives bounds how far unions are multiplied out. Past it a type is compared as written.
const maxAlternatives = 256

// ListAlternatives returns the kinds of value that a type admits, sorted, and formatted in one way:
// "Optional[List[builtins.str | int]]" gives "None", "list[int]" and "list[str]". One type is
// wider than another when it has all the other's alternatives. What a class extends is such a set too.
func (f *File) ListAlternatives(written string) []string {
	r := typeReader{tokens: lexSource(written, f.Language), file: f}
	if f.Language != Go {
		if all := r.readUnion(0, len(r.list)-1, true); !r.hasOverflowed {
			slices.Sort(all)
			return slices.Compact(all)
		}
	}
	return []string{f.NormalizeCode(written)}
}

// NormalizeCode returns code without its layout, comments and choice of quotes.
func (f *File) NormalizeCode(written string) string {
	t := lexSource(written, f.Language)
	var plain strings.Builder
	for i := range len(t.list) - 1 {
		text := t.getText(i)
		if t.getKind(i) == stringToken && (text[0] == '"' || text[0] == '\'') {
			text = `"` + unquoteString(text) + `"`
		}
		if t.getKind(i) == wordToken && i > 0 && t.getKind(i-1) == wordToken {
			plain.WriteByte(' ')
		}
		plain.WriteString(text)
	}
	if f.Language == Go {
		return strings.ReplaceAll(plain.String(), "interface{}", "any")
	}
	return plain.String()
}

type typeReader struct {
	*tokens
	file          *File
	depth         int
	inLiteral     bool
	hasOverflowed bool
}

// readUnion reads types that "|" separates, and commas too when they form a set.
func (r *typeReader) readUnion(from, to int, commas bool) []string {
	var all []string
	for _, part := range r.splitAtSeparators(from, to, func(text string) bool {
		return text == "|" || commas && (text == "," || text == "extends" || text == "implements")
	}) {
		all = append(all, r.readSequence(part[0], part[1])...)
	}
	return all
}

// splitAtSeparators cuts at the separators that are outside all brackets, and drops empty parts.
func (r *typeReader) splitAtSeparators(from, to int, separates func(string) bool) (parts [][2]int) {
	for at := from; at < to; at = r.skipOperand(at, to) {
		if separates(r.getText(at)) {
			parts, from = append(parts, [2]int{from, at}), at+1
		}
	}
	return slices.DeleteFunc(append(parts, [2]int{from, to}), func(part [2]int) bool { return part[0] >= part[1] })
}

func (r *typeReader) skipOperand(at, to int) int {
	return min(to, max(r.skipToken(at), r.findTypeParametersEnd(at, to)))
}

// readSequence multiplies out the alternatives of each piece of one type.
func (r *typeReader) readSequence(from, to int) []string {
	if r.depth++; r.depth > maxDepth || to-from > 1<<14 {
		r.hasOverflowed = true
	}
	all := []string{""}
	for at := from; at < to && !r.hasOverflowed; {
		var pieces []string
		pieces, at = r.readOperand(at, to)
		all = r.combineAlternatives(all, pieces)
	}
	r.depth--
	return all
}

func (r *typeReader) combineAlternatives(heads, tails []string) []string {
	if len(heads) > 1 && len(tails) > 1 && len(heads)*len(tails) > maxAlternatives || r.hasOverflowed {
		r.hasOverflowed = true
		return nil
	}
	all := make([]string, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

func (r *typeReader) readOperand(at, to int) (alternatives []string, next int) {
	text, next, python := r.getText(at), r.skipOperand(at, to), r.file.Language == Python
	switch {
	case r.getKind(at) == wordToken && python:
		return r.resolvePythonName(at, to)
	case r.getKind(at) == stringToken && python && !r.inLiteral:
		inner := typeReader{tokens: lexSource(unquoteString(text), Python), file: r.file, depth: r.depth}
		alternatives = inner.readUnion(0, len(inner.list)-1, false)
		r.hasOverflowed = r.hasOverflowed || inner.hasOverflowed
		return alternatives, next
	case next == at+1 || text == "{" || text == "(" && r.getText(next) == "=>":
		return []string{r.file.NormalizeCode(r.getSpan(at, next))}, next
	case text == "(" && next > at+2:
		return r.readUnion(at+1, next-1, false), next
	}
	alternatives = []string{text}
	for i, part := range r.splitAtSeparators(at+1, next-1, func(text string) bool { return text == "," }) {
		if i > 0 {
			alternatives = r.combineAlternatives(alternatives, []string{","})
		}
		alternatives = r.combineAlternatives(alternatives, r.readUnion(part[0], part[1], false))
	}
	return r.combineAlternatives(alternatives, []string{r.getText(next - 1)}), next
}

// resolvePythonName reads a dotted name, without the modules whose names are the same when imported.
func (r *typeReader) resolvePythonName(at, to int) (alternatives []string, next int) {
	for next = at + 1; next+1 < to && r.getText(next) == "."; {
		next += 2
	}
	name := r.getSpan(at, next)
	if actual := r.file.aliases[r.getText(at)]; actual != "" {
		name = actual + name[len(r.getText(at)):]
	}
	for _, module := range []string{"builtins.", "typing.", "typing_extensions.", "collections.abc."} {
		name = strings.TrimPrefix(name, module)
	}
	switch name {
	case "List", "Dict", "Set", "FrozenSet", "Tuple", "Type":
		name = strings.ToLower(name)
	case "Optional", "NotRequired", "Required", "Union", "Literal":
		if next < to && r.getText(next) == "[" {
			r.inLiteral = name == "Literal"
			alternatives = r.readUnion(next+1, r.skipOperand(next, to)-1, true)
			if r.inLiteral = false; name == "Optional" || name == "NotRequired" {
				alternatives = append(alternatives, "None")
			}
			return alternatives, r.skipOperand(next, to)
		}
	}
	return []string{name}, next
}
