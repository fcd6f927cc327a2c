package packagediff

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/textdiff"
)

// textPart is a part of a symbol's text.
type textPart uint8

const (
	docsPart textPart = iota
	// signaturePart has been evaluated already, when its symbol is public.
	signaturePart
	codePart
)

// textChange is one part of a symbol on both sides.
type textChange struct {
	node     *symbolNode
	part     textPart
	old, new string
	// isWhole marks a private symbol that only one side has.
	isWhole bool
	// isSignature marks the signature of a private symbol, which is compared as code.
	isSignature bool
	edits       []lineEdit
}

var documentationExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".html"}

// isDocumentation reports whether a file is documentation.
func isDocumentation(name string) bool {
	base := strings.ToLower(path.Base(name))
	stem := strings.TrimSuffix(base, ".txt")
	return slices.Contains(documentationExtensions, path.Ext(base)) || slices.Contains([]string{"readme", "license", "licence", "notice", "changelog", "authors"}, stem)
}

func compareTexts(before, after *symbolNode) {
	note := func(part textPart, oldText, newText string, isSignature bool) {
		if oldText != newText {
			after.file.texts = append(after.file.texts, textChange{node: after, part: part, old: oldText, new: newText, isSignature: isSignature})
		}
	}
	if !slices.Equal(before.Docs, after.Docs) {
		oldText, newText := before.source.ExtractDocs(before.Symbol), after.source.ExtractDocs(after.Symbol)
		// Compiled code repeats the notice of its declaration file.
		if after.IsDeprecated && !before.IsDeprecated && (after.isPublic() || after.file.language == scan.TypeScript) {
			newText = strings.TrimSpace(deprecationTag().ReplaceAllString(newText, ""))
		}
		note(docsPart, oldText, newText, false)
	}
	head, body := signaturePart, codePart
	if !after.isPublic() && after.Kind != scan.Argument {
		head = codePart
	}
	if after.file.language == "" && isDocumentation(after.file.Path()) {
		body = docsPart
	}
	// An argument's signature is only the start of its docstring entry, which is added and removed with its docs.
	if !slices.Equal(before.Signature, after.Signature) && (after.Kind != scan.Argument || len(before.Signature) == len(after.Signature)) {
		note(head, joinCode(before.Signature), joinCode(after.Signature), true)
	}
	if !slices.Equal(before.Body, after.Body) {
		oldText, newText := joinCode(before.Body), joinCode(after.Body)
		if after.IsDeprecated && !before.IsDeprecated {
			newText = deprecationNotice().ReplaceAllString(newText, "")
		}
		note(body, oldText, newText, false)
	}
}

// deprecationTag matches the line of a doc comment that announces a deprecation, and captures the notice.
var deprecationTag = lazy.Regexp(`(?m)^(?:@deprecated\b|Deprecated:) *(.*)\n?`)

// deprecationNotice matches a line of Python that only announces a deprecation.
var deprecationNotice = lazy.Regexp(`(?mi)^[ \t]*(?:@[\w.]*deprecated\b|[\w.]+\.warn\(.*deprecat).*\n`)

// compilerPreamble matches the lines in which the TypeScript compiler declares a module's exports and temporaries.
var compilerPreamble = lazy.Regexp(`^(?:(?:exports\.\w+ = )+void 0|var _\w\w?(?:, _\w\w?)*|_\w\w? = [A-Z_\d]+);\s*$`)

func isCompilerPreamble(line string) bool {
	return (line[0] == '_' || strings.HasPrefix(line, "exports.") || strings.HasPrefix(line, "var _")) && compilerPreamble().MatchString(line)
}

// joinCode puts each fragment on its own lines, and omits blank lines and compiler preambles.
func joinCode(pieces []string) string {
	// A file that is one piece may be too large to copy.
	if len(pieces) == 1 && len(pieces[0]) > maxSymbolBytes {
		return pieces[0]
	}
	var code strings.Builder
	if len(pieces) == 1 {
		code.Grow(len(pieces[0]) + 1)
	}
	for _, piece := range pieces {
		for line := range strings.Lines(piece) {
			if strings.TrimSpace(line) != "" && !isCompilerPreamble(line) {
				code.WriteString(strings.TrimSuffix(line, "\n"))
				code.WriteByte('\n')
			}
		}
	}
	return code.String()
}

// recordPrivateChange records a private symbol that only one side has, as a change to code.
func (p *symbolNode) recordPrivateChange(side int) {
	if p.Kind == scan.Argument || p.Kind == scan.Export {
		return // Its text belongs to its parent.
	}
	change, code := textChange{node: p, part: codePart, isWhole: true}, joinCode(slices.Concat(p.Signature, p.Body))
	if side == 0 {
		change.old = code
	} else {
		change.new = code
	}
	p.file.texts = append(p.file.texts, change)
}

// nameIndex is the normalized names that an API change touches.
type nameIndex struct {
	// topLevelNames holds the top-level names, which any file may register or re-export.
	topLevelNames map[string]bool
	// memberNames holds the names of members, by the stem of their file.
	memberNames map[string]map[string]bool
}

func (c *comparison) indexChangedNames() nameIndex {
	v := nameIndex{map[string]bool{}, map[string]map[string]bool{}}
	for _, f := range c.files {
		stem := trimExtension(f.Path())
		for _, found := range f.findings {
			if v.memberNames[stem] == nil {
				v.memberNames[stem] = map[string]bool{}
			}
			if name := normalizeName(path.Base(found.node.Name)); !found.node.isMember() && found.isPresence() {
				v.topLevelNames[name] = true
			} else {
				v.memberNames[stem][name] = true
			}
		}
	}
	return v
}

// isMentioned reports whether a text in a file holds a changed name, or one made from it.
func (v nameIndex) isMentioned(f *changedFile, text string) bool {
	local := v.memberNames[trimExtension(f.Path())]
	if len(local)+len(v.topLevelNames) == 0 {
		return false
	}
	for word := range iterateWords(text) {
		name := normalizeName(word)
		if local[name] || local[stripAccessor(name)] || slices.ContainsFunc(stripRoleSuffixes(word), func(stage string) bool { return v.topLevelNames[stage] }) {
			return true
		}
	}
	return false
}

// maxSymbolBytes bounds one symbol's text on both sides. A longer one is listed as changed, with no search for churn.
const maxSymbolBytes = 8 << 20

// findEdits works out each text's edits, drops those that follow from an API change, and counts the rest.
func (f *changedFile) findEdits(changed nameIndex) {
	// The findings on the declarations of an added or removed module cover all of its text.
	if (f.Old.Path == "" || f.New.Path == "") && changed.memberNames[trimExtension(f.Path())] != nil {
		f.texts, f.isExplained = nil, true
	}
	helpers := sync.OnceValue(f.findHelperNames)
	for i := range f.texts {
		t := &f.texts[i]
		if t.part == docsPart {
			t.extractAllowedValues()
		}
		if t.isWhole && (changed.isMentioned(f, t.node.Receiver+" "+t.node.Name) || helpers()[t.node.Name]) {
			f.isExplained = true
			continue
		}
		if len(t.old)+len(t.new) > maxSymbolBytes {
			t.edits = []lineEdit{newTrailingEdit(t.old, t.new)}
			continue
		}
		d := textdiff.Compare(t.old, t.new)
		offset, passed, code := 0, 0, f.language
		if t.part == docsPart {
			code = ""
		}
		var present map[string]bool
		for _, e := range d.Edits {
			for ; passed < e.Old; passed++ {
				offset += len(d.Old[passed])
			}
			block := alignLines(d.Old[e.Old:e.OldEnd], d.New[e.New:e.NewEnd], offset, code)
			count := len(block)
			block = slices.DeleteFunc(block, func(e lineEdit) bool { return t.extractTokenChange(e) || t.isImportForAPIChange(e) })
			f.isExplained = f.isExplained || len(block) < count
			if t.part != docsPart && !t.isWhole && slices.ContainsFunc(block, func(e lineEdit) bool { return changed.isMentioned(f, e.old+e.new) }) {
				if f.isExplained = true; present == nil {
					present = findSharedLines(d)
				}
				block = slices.DeleteFunc(block, func(e lineEdit) bool { return changed.explainsEdit(f, e, present) })
			}
			t.edits = append(t.edits, block...)
		}
		f.countEdits(t)
	}
}

// findHelperNames returns the words in the code of a file's new and removed declarations.
// A private symbol that they reference, and that is added or removed with them, is their helper.
func (f *changedFile) findHelperNames() map[string]bool {
	names := map[string]bool{}
	var gather func(*scan.Symbol)
	gather = func(symbol *scan.Symbol) {
		for _, piece := range symbol.Body {
			for word := range iterateWords(piece) {
				names[word] = true
			}
		}
		for _, member := range symbol.Members {
			gather(member)
		}
	}
	for _, found := range f.findings {
		if found.isPresence() {
			gather(found.node.Symbol)
		}
	}
	return names
}

// findSharedLines returns the lines that both sides have, without their indentation.
func findSharedLines(d *textdiff.Diff) map[string]bool {
	shared := make(map[string]bool, len(d.Old))
	for _, line := range d.Old {
		shared[trimLine(line)] = false
	}
	for _, line := range d.New {
		if _, found := shared[trimLine(line)]; found {
			shared[trimLine(line)] = true
		}
	}
	return shared
}

// trimLine removes the punctuation and keywords that depend on a line's position in a list or a chain of branches.
func trimLine(line string) string {
	if line = strings.Trim(line, " \t\r\n,;:)]}"); strings.HasPrefix(line, "elif") {
		return line[len("el"):]
	}
	return strings.TrimPrefix(line, "else ")
}

// explainsEdit reports whether an edit, in a block that mentions a changed name, only serves that change. Each line must
// mention a changed name, be indented under a line that does, or be boilerplate that both sides have anyway.
func (v nameIndex) explainsEdit(f *changedFile, e lineEdit, shared map[string]bool) bool {
	for _, side := range []string{e.old, e.new} {
		under := -1
		for line := range strings.Lines(side) {
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			switch {
			case under >= 0 && indent > under:
			case v.isMentioned(f, line):
				under = indent
			case shared[trimLine(line)] || strings.Trim(trimLine(line), "{[(") == "":
				under = -1
			default:
				// A list on one line mentions the name on one side only.
				return e.wordEdits != nil && !slices.ContainsFunc(e.wordEdits, func(w wordEdit) bool {
					return trimLine(w.old) != trimLine(w.new) && !v.isMentioned(f, w.old+" "+w.new)
				})
			}
		}
	}
	return true
}
