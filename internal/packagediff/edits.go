package packagediff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/internal/xslices"
)

// edit replaces one piece of text with another.
type edit struct{ old, new string }

// wordEdit is an edit inside a line.
type wordEdit struct {
	edit
	// displayed is the edit with the word that it touches, as in "str" to "builtins.str".
	displayed edit
}

// lineEdit is one line that was edited, or a run of lines that were added, removed or rewritten.
type lineEdit struct {
	edit
	// offset is where old starts in its text.
	offset int
	// wordEdits is nil unless this is one edited line.
	wordEdits []wordEdit
	inCode    bool
}

// listKeys returns the edits by which a line edit is counted.
func (e lineEdit) listKeys() []wordEdit {
	if e.wordEdits != nil {
		return e.wordEdits
	}
	if len(e.old)+len(e.new) > maxTextBytes {
		return []wordEdit{{e.edit, e.edit}}
	}
	whole := edit{removeIndent(e.old), removeIndent(e.new)}
	// A generator fills the string literals of its templates with different text for each symbol.
	if masked := (edit{elideStrings(whole.old), elideStrings(whole.new)}); e.inCode && masked.old != masked.new &&
		strings.ContainsFunc(masked.old+masked.new, unicode.IsLetter) {
		whole = masked
	}
	return []wordEdit{{whole, whole}}
}

// elideStrings empties the double-quoted strings that close on their line.
func elideStrings(code string) string {
	if !strings.Contains(code, `"`) {
		return code
	}
	var masked strings.Builder
	copied, open := 0, -1
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == '\n':
			open = -1
		case c == '"' && open < 0:
			open = i
		case c == '"':
			if i > open+1 {
				masked.WriteString(code[copied:open+1] + "…")
				copied = i
			}
			open = -1
		}
	}
	return masked.String() + code[copied:]
}

func removeIndent(text string) string {
	return strings.TrimSpace(xslices.Join(strings.Split(text, "\n"), "\n", strings.TrimSpace))
}

// newTrailingEdit is the one edit from the first line that differs to the end.
func newTrailingEdit(before, after string) lineEdit {
	start := strings.LastIndexByte(before[:textdiff.CountCommonPrefix(before, after)], '\n') + 1
	return lineEdit{edit: edit{before[start:], after[start:]}, offset: start}
}

// alignLines splits a replaced block into the lines that were edited and the runs between them. Documentation has no language.
func alignLines(before, after []string, offset int, code scan.Language) (all []lineEdit) {
	i, j, inCode := 0, 0, code != ""
	emit := func(oldEnd, newEnd int, edited bool) {
		e := lineEdit{edit: edit{strings.Join(before[i:oldEnd], ""), strings.Join(after[j:newEnd], "")}, offset: offset, inCode: inCode}
		if edited {
			e.wordEdits = slices.DeleteFunc(findWordEdits(e.old, e.new), func(w wordEdit) bool {
				return code == scan.TypeScript && isTemporary(w.old) && isTemporary(w.new)
			})
		}
		if e.old != e.new && (e.wordEdits == nil || len(e.wordEdits) > 0) {
			all = append(all, e)
		}
		i, j, offset = oldEnd, newEnd, offset+len(e.old)
	}
	oldPatterns, newPatterns := before, after
	if inCode {
		oldPatterns, newPatterns = xslices.Map(before, elideStrings), xslices.Map(after, elideStrings)
	}
	for x, y := range textdiff.PairSimilarLines(oldPatterns, newPatterns) {
		emit(x, y, false)
		emit(x+1, y+1, true)
	}
	emit(len(before), len(after), false)
	return all
}

// findWordEdits never returns nil.
func findWordEdits(before, after string) []wordEdit {
	all := []wordEdit{}
	for _, e := range textdiff.DiffWords(before, after) {
		w := wordEdit{edit: edit{before[e.Old:e.OldEnd], after[e.New:e.NewEnd]}}
		if w.displayed = w.edit; (w.old == "" || w.new == "") && e.OldEnd < len(before) && textdiff.IsIdentifierByte(before[e.OldEnd]) {
			next := before[e.OldEnd:][:textdiff.MeasureWord(before[e.OldEnd:])]
			w.displayed = edit{w.old + next, w.new + next}
		}
		all = append(all, w)
	}
	return all
}

// isTemporary reports whether a word is like the names that the TypeScript compiler makes up.
func isTemporary(word string) bool { return (len(word) == 2 || len(word) == 3) && word[0] == '_' }

// findVersionEdits is the fast path for a file in which only version numbers changed, as most files do in some releases.
func (f *changedFile) findVersionEdits() {
	var versionEdits []wordEdit
	for before, after := f.before, f.after; ; {
		same := textdiff.CountCommonPrefix(before, after)
		if same == len(before) && same == len(after) {
			break
		}
		start := same
		for start > 0 && same-start < 64 && (textdiff.IsIdentifierByte(before[start-1]) || before[start-1] == '.') {
			start--
		}
		versionEdit := edit{matchVersion(before[start:]), matchVersion(after[start:])}
		if versionEdit.old == "" || versionEdit.new == "" || versionEdit.old == versionEdit.new {
			return
		}
		oldLine, column := extractLine(f.before, len(f.before)-len(before)+start)
		newLine, _ := extractLine(f.after, len(f.after)-len(after)+start)
		if f.language != "" && !f.isVersionMetadata(oldLine, newLine, column) {
			return
		}
		versionEdits = append(versionEdits, wordEdit{versionEdit, versionEdit})
		before, after = before[start+len(versionEdit.old):], after[start+len(versionEdit.new):]
	}
	f.onlyVersionEdits = true
	for _, versionEdit := range versionEdits {
		f.countRepeat(versionEdit, schemaElement{groupName: f.Path()}, false, true)
	}
}

// extractLine returns the line of text at offset, truncated to a bounded window, and the column of offset in it.
func extractLine(text string, offset int) (line string, column int) {
	const window = 256
	start, end := max(0, offset-window), min(len(text), offset+window)
	start += strings.LastIndexByte(text[start:offset], '\n') + 1
	rest, _, _ := strings.Cut(text[offset:end], "\n")
	return text[start : offset+len(rest)], offset - start
}

// matchVersion returns the word that starts a text, if it is like 1.2.3 or v1.2.3rc1.
func matchVersion(text string) string {
	if text == "" {
		return ""
	}
	word := text[:textdiff.MeasureWord(text)]
	if strings.Count(word, ".") != 2 || !strings.ContainsRune("v0123456789", rune(word[0])) {
		return ""
	}
	return word
}

// extractDigits returns the numbers in a text, each followed by a dot and the first after one.
// The result for a version is the same in every ecosystem's format.
func extractDigits(text string) string {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	return "." + strings.Join(numbers, ".") + "."
}

// isVersionEdit reports whether two lines differ only in stating these versions.
func (versions edit) isVersionEdit(before, after string) bool {
	if len(before)+len(after) > 1024 || strings.Count(versions.old, ".") < 3 ||
		!strings.Contains(extractDigits(before), versions.old) || !strings.Contains(extractDigits(after), versions.new) {
		return false
	}
	return !slices.ContainsFunc(findWordEdits(before, after), func(w wordEdit) bool {
		return !isPartOf(versions.old, w.old) || !isPartOf(versions.new, w.new)
	})
}

func isPartOf(version, word string) bool {
	return word == "" || len(word) < len(version)+8 && strings.Contains(version, extractDigits(word))
}
