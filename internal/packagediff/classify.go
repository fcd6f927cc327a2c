package packagediff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/xslices"
)

// classifyEdits sorts the edits that are not churn into docs, reformatted signatures and code.
func (f *changedFile) classifyEdits(recurring recurringEdits) {
	for key := range f.editStats {
		f.isExplained = f.isExplained || recurring[key] != nil
		f.hasRiskyRepeat = f.hasRiskyRepeat || recurring[key] != nil && recurring[key].isRisky
	}
	for _, t := range f.texts {
		var (
			// patched is the old text with the churn applied, so that it hides nothing.
			patched strings.Builder
			copied  int
		)
		t.edits = slices.DeleteFunc(t.edits, func(e lineEdit) bool {
			if !recurring.coversEdit(e) && (e.wordEdits == nil || !f.versions.isVersionEdit(e.old, e.new)) {
				return false
			}
			if t.part == docsPart {
				patched.WriteString(t.old[copied:e.offset] + e.new)
				copied = e.offset + len(e.old)
			}
			f.hasOwnVersion = f.hasOwnVersion || !recurring.coversEdit(e)
			return true
		})
		switch {
		case len(t.edits) == 0:
		case t.part == docsPart:
			t.node.reportDocs(patched.String()+t.old[copied:], t.new)
		case t.hasOnlyComments() && f.isExplained && f.language == scan.TypeScript && !t.node.isPublic():
			// Compiled code repeats its source's comments, which shift around a new member.
		case t.hasOnlyComments():
			oldText, newText := t.getChangedLines()
			t.node.reportFinding(docTextChanged, diff.Docs, oldText, newText)
		case t.part == signaturePart:
			f.reformattedChanges = append(f.reformattedChanges, t)
		default:
			f.unclassifiedChanges = append(f.unclassifiedChanges, t)
		}
	}
	f.texts = nil
}

func (t *textChange) getChangedLines() (before, after string) {
	return xslices.Join(t.edits, "", func(e lineEdit) string { return e.old }), xslices.Join(t.edits, "", func(e lineEdit) string { return e.new })
}

func (t *textChange) hasOnlyComments() bool {
	for _, e := range t.edits {
		for _, side := range []string{e.old, e.new} {
			for line := range strings.Lines(side) {
				if !t.node.source.IsComment(line) {
					return false
				}
			}
		}
	}
	return true
}

// reportDocs reports a symbol's examples apart from the rest of its documentation.
func (p *symbolNode) reportDocs(before, after string) {
	oldProse, oldExamples := splitExamples(before)
	newProse, newExamples := splitExamples(after)
	if collapseWhitespace(oldProse) != collapseWhitespace(newProse) {
		p.reportFinding(docTextChanged, diff.Docs, oldProse, newProse)
	}
	for _, title := range newExamples.titles {
		if oldText, newText := oldExamples.code[title], newExamples.code[title]; oldText == nil {
			p.reportFinding(docExampleAdded, diff.Docs, "", title)
		} else if !slices.Equal(oldText, newText) {
			p.reportFinding(docExampleChanged, diff.Docs, title, title)
		}
	}
	for _, title := range oldExamples.titles {
		if newExamples.code[title] == nil {
			p.reportFinding(docExampleRemoved, diff.Docs, title, "")
		}
	}
}

// examples holds the lines of fenced code by the heading above them.
type examples struct {
	titles []string
	code   map[string][]string
}

// splitExamples takes the fenced code out of a text, with each heading that has nothing else under it.
func splitExamples(text string) (string, examples) {
	found := examples{code: map[string][]string{}}
	var prose, headings []string
	title, fenced := "", false
	for line := range strings.Lines(text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "" && (fenced || len(headings) > 0):
		case fenced || strings.HasPrefix(trimmed, "```"):
			if found.code[title] == nil {
				found.titles = append(found.titles, title)
			}
			found.code[title], headings = append(found.code[title], trimmed), nil
			fenced = fenced != strings.HasPrefix(trimmed, "```")
		case strings.HasPrefix(trimmed, "##"):
			title, headings = strings.TrimLeft(trimmed, "# "), append(headings, line)
		default:
			prose, headings = append(append(prose, headings...), line), nil
		}
	}
	return strings.TrimSpace(strings.Join(append(prose, headings...), "")), found
}

var (
	// allowedValues matches a sentence that lists values, and captures the list.
	allowedValues = lazy.Regexp("(?i)\\b(?:possible|valid|allowed|accepted|supported) values?(?: are| is| include)?:? *((?:`[^`\n]+`(?:,? and |,? or |, *)?)+)")
	quotedValue   = lazy.Regexp("`([^`]+)`")
)

// extractAllowedValues reports the values that a description's list gains or loses, and makes both lists equal.
// It runs before churn is counted, so that one new value in several positions is not taken for it.
func (t *textChange) extractAllowedValues() {
	if !strings.Contains(t.old, "`") || !strings.Contains(t.old, "alue") || !t.node.isMember() {
		return
	}
	oldMatches, newMatches := allowedValues().FindAllStringSubmatchIndex(t.old, 2), allowedValues().FindAllStringSubmatchIndex(t.new, 2)
	if len(oldMatches) != 1 || len(newMatches) != 1 {
		return
	}
	oldList, newList := t.old[oldMatches[0][2]:oldMatches[0][3]], t.new[newMatches[0][2]:newMatches[0][3]]
	// A value that the other text still names has only been reworded.
	added, removed := formatMissingValues(newList, t.old), formatMissingValues(oldList, t.new)
	if added != "" {
		t.node.reportFinding(docValueAdded, diff.Compatible, "", added)
	}
	if removed != "" {
		severity := diff.Risky
		if t.node.inferDirection() == outputFlow {
			severity = diff.Compatible
		}
		t.node.reportFinding(docValueRemoved, severity, removed, "")
	}
	if cmp.Or(added, removed) != "" {
		t.old = t.old[:oldMatches[0][2]] + newList + t.old[oldMatches[0][3]:]
	}
}

// formatMissingValues lists, as code, the values of a list that a text does not hold.
func formatMissingValues(list, text string) string {
	const maxValues = 1000
	var missing []string
	for _, value := range quotedValue().FindAllStringSubmatch(list, maxValues) {
		if name := strings.Trim(value[1], `"'`); !strings.Contains(text, "`"+name+"`") && !strings.Contains(text, `"`+name+`"`) && !strings.Contains(text, value[0]) {
			missing = append(missing, diff.Code(name))
		}
	}
	return strings.Join(missing, ", ")
}
