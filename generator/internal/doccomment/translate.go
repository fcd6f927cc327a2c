package doccomment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// translationContext is what a text describes. Any part may be missing.
type translationContext struct {
	owner *model.Owner
	path  string
	field *model.Field
}

// reference is a name in a text: that of owner or, if path is set, of a field of owner.
type reference struct {
	start, end int
	owner      *model.Owner
	path       string
	// segmentCount is how many of the last segments of path the text names.
	segmentCount int
}

// findReferences returns a text as every SDK has it before its names are translated, and those names.
func (w *Writer) findReferences(text string, about translationContext) (string, []reference) {
	// A Pulumi schema writes its own names, in spans for each language.
	hasNames := w.job.Package.Host == model.TerraformHost && (containsText(text, '_') || containsText(text, '`'))
	hasFence := strings.Contains(text, "```") || strings.Contains(text, "~~~")
	if hasFence && hasNames || containsText(text, '>') {
		text = markdown.MapLines(text, func(line string) string {
			if w.KeepsCallouts {
				return line
			}
			return markdown.QuoteCallout(line)
		})
	}
	if !hasNames {
		return text, nil
	}
	var (
		references []reference
		fence      markdown.FenceState
		offset     int
	)
	for line := range strings.SplitSeq(text, "\n") {
		if !hasFence || !fence.ScanLine(line) {
			references = w.appendLineReferences(references, line, offset, about)
		}
		offset += len(line) + 1
	}
	return text, references
}

// translateReferences replaces each reference in text with the language's name, where it has one.
func (w *Writer) translateReferences(text string, references []reference) string {
	var out strings.Builder
	copied := 0
	for _, found := range references {
		if name := w.formatReference(found); name != "" && name != text[found.start:found.end] {
			out.Grow(len(text) - copied + len(name))
			out.WriteString(text[copied:found.start])
			out.WriteString(name)
			copied = found.end
		}
	}
	if copied == 0 {
		return text
	}
	out.WriteString(text[copied:])
	return out.String()
}

// formatReference returns "" for what the SDK lacks.
func (w *Writer) formatReference(found reference) string {
	if found.path == "" {
		return w.Names().Owner(found.owner)
	}
	names, path := make([]string, found.segmentCount), found.path
	for i := range slices.Backward(names) {
		if names[i] = w.Names().Field(FieldPath{Owner: found.owner, Path: path}); names[i] == "" {
			return ""
		}
		path, _ = splitPath(path)
	}
	return strings.Join(names, ".")
}

// appendLineReferences appends the names in the line at offset: those in backticks, and bare ones that have an underscore.
func (w *Writer) appendLineReferences(references []reference, line string, offset int, about translationContext) []reference {
	tick, underscore := -1, -1
	for at := 0; ; {
		tick, underscore = findNextByte(line, at, tick, '`'), findNextByte(line, at, underscore, '_')
		if at = min(tick, underscore); at == len(line) {
			return references
		}
		var start, end int
		var found reference
		if at == tick {
			length := strings.IndexByte(line[at+1:], '`')
			if length < 0 {
				return references
			}
			name := getSpanName(line[at+1 : at+1+length])
			start, end, at = at+1, at+1+len(name), at+2+length
			found = w.resolveWord(line[:start-1], name, line[at:], about)
		} else {
			start, end = findWordBounds(line, at)
			if at = end; isStandaloneWord(line[:start], line[end:]) {
				found = w.resolveWord(line[:start], line[start:end], line[end:], about)
			}
		}
		if found.owner != nil {
			found.start, found.end = offset+start, offset+end
			references = append(references, found)
		}
	}
}

// findNextByte returns the first c at or after an offset, or the line's length. It searches only once past the last one found.
func findNextByte(line string, at, last int, c byte) int {
	if last >= at {
		return last
	}
	if i := strings.IndexByte(line[at:], c); i >= 0 {
		return at + i
	}
	return len(line)
}

func findWordBounds(line string, at int) (start, end int) {
	for start = at; start > 0 && text.IsWordByte(line[start-1]); {
		start--
	}
	for end = at; end < len(line) && text.IsWordByte(line[end]); {
		end++
	}
	return start, end
}

// isStandaloneWord reports whether a word is no part of an address, a pattern, a quotation or an assignment.
func isStandaloneWord(before, after string) bool {
	if before != "" && !strings.HasSuffix(before, " ") && !strings.HasSuffix(before, " (") && !strings.HasSuffix(before, " [") && before != "[" {
		return false
	}
	if strings.HasPrefix(after, "](") {
		return true
	}
	rest := strings.TrimLeft(after, ".,;:)?")
	return rest == "" || rest[0] == ' '
}

// getSpanName returns the name in a code span such as "name", "name = value" or "a.0.b", or "".
func getSpanName(span string) string {
	name, _, _ := strings.Cut(span, " = ")
	if strings.ContainsFunc(name, func(r rune) bool { return r > 127 || r != '.' && !text.IsWordByte(byte(r)) }) {
		return ""
	}
	return name
}

// resolveWord returns the zero value for a word that names nothing, or that is used as a value.
func (w *Writer) resolveWord(before, word, after string, about translationContext) reference {
	if word == "" || word[0] < 'a' {
		return reference{}
	}
	if owner := w.findOwner(word, after, about); owner != nil || about.owner == nil {
		return reference{owner: owner}
	}
	name := strings.ReplaceAll(word, ".0.", ".")
	path := w.resolveName(name, about)
	if path == "" || w.isValue(before, word, after, about) {
		return reference{}
	}
	return reference{owner: about.owner, path: path, segmentCount: 1 + strings.Count(name, ".")}
}

func (w *Writer) findOwner(word, after string, about translationContext) *model.Owner {
	pkg := w.job.Package
	if name, found := strings.CutPrefix(word, "data."); found {
		return pkg.Find(model.DataSource, name)
	}
	if !containsText(word, '_') || !strings.HasPrefix(word, w.prefix) {
		return nil
	}
	resource, data := pkg.Find(model.Resource, word), pkg.Find(model.DataSource, word)
	if resource == nil || data == nil {
		return cmp.Or(resource, data)
	}
	const reach = 200
	after = after[:min(len(after), reach)]
	if link, rest, found := strings.Cut(after, ")"); found && strings.HasPrefix(after, "](") {
		after = rest
		if strings.Contains(link, "/data-sources/") {
			return data
		}
	}
	after = strings.ToLower(strings.TrimLeft(after, " "))
	if strings.HasPrefix(after, "data") || about.owner == data && !strings.HasPrefix(after, "resource") {
		return data
	}
	return resource
}

// resolveName returns the path of the field that a name means: a child, then a field of each
// enclosing block, and last, for a name that is no everyday word, one anywhere in the owner.
func (w *Writer) resolveName(name string, about translationContext) string {
	for scope := about.path; ; scope, _ = splitPath(scope) {
		shape := about.owner.Body
		if scope != "" {
			if parent := shape.FieldAt(scope); parent != nil {
				shape = parent.Shape()
			}
		}
		if shape.FieldAt(name) != nil {
			return model.JoinPath(scope, name)
		}
		if scope == "" {
			break
		}
	}
	if !containsText(name, '_') || about.owner.Body.Depth == 1 {
		return ""
	}
	first, rest, _ := strings.Cut(name, ".")
	path := w.indexCache.getIndex(about.owner).fields[first]
	if path == "" || rest == "" {
		return path
	}
	if path += "." + rest; about.owner.Body.FieldAt(path) == nil {
		return ""
	}
	return path
}

// valuePrefixes are the words after which a name is a value.
var valuePrefixes = []string{
	"value", "values", "value is", "values are", "values include", "options are", "options include", "value of", "types are", "keys are", "keys",
	"default", "defaults to", "default is", "default to", "set to", "set as", "it to", "this to", "equals", "equal to", "=", "` is", "` is not", "` are", "` of", "` to",
	"be one of", "is one of", "are one of", "must be", "can be", "may be", "should be", "be either", "is either", "` is either", "e.g.", "such as", "for example", "example",
}

// isValue reports whether a word that names a field is here one of a field's values.
func (w *Writer) isValue(before, word, after string, about translationContext) bool {
	if f := about.field; f != nil {
		facts, quoted := about.owner.Resolve(about.path, f), model.Value(`"`+word+`"`)
		if facts.Default == quoted || slices.Contains(facts.OneOf, quoted) {
			return true
		}
		// Beneath a field, a bullet that does not name one of its own fields lists a value or a key.
		if marker := strings.TrimSpace(before); (marker == "*" || marker == "-") && (f.Shape() == nil || f.Shape().Field(word) == nil) {
			return !strings.Contains(word, ".") && !strings.HasPrefix(after, " must") && !strings.HasPrefix(after, " is ")
		}
	}
	lead := strings.ToLower(trimBeforeList(before))
	i := slices.IndexFunc(valuePrefixes, func(words string) bool {
		rest, found := strings.CutSuffix(lead, words)
		return found && (rest == "" || !text.IsWordByte(words[0]) || !text.IsWordByte(rest[len(rest)-1]))
	})
	// "The value of `name`" is about the field, and "a value of `name`" is not.
	return i >= 0 && !strings.HasSuffix(lead, "the value of")
}

// trimBeforeList returns the end of the text before a run of backticked items, of which the word is the last so far.
func trimBeforeList(before string) string {
	const reach = 400
	before = before[max(0, len(before)-reach):]
	for {
		lead := strings.TrimRight(before, " ,:(")
		rest := strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(lead, " and"), " or"), " ,")
		open := strings.LastIndexByte(strings.TrimSuffix(rest, "`"), '`')
		if !strings.HasSuffix(rest, "`") || open < 0 {
			return lead[max(0, len(lead)-len("the longest of the leads")):]
		}
		before = rest[:open]
	}
}
