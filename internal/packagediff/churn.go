package packagediff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
)

// An edit is repeated when it is in minFiles files and minFiles different subjects,
// and either in one changed file of minFileShareDivisor or in absoluteFileThreshold of them.
const (
	minFiles              = 3
	minFileShareDivisor   = 10
	absoluteFileThreshold = 25
	// minDocumentationFiles replaces minFiles for an edit to documentation alone, which a few resources often share.
	minDocumentationFiles = 6
	// maxWordEdits is the most distinct edits in a line that was not simply rewritten.
	maxWordEdits = 4
)

// repeatedEditStats counts one edit.
type repeatedEditStats struct {
	edit
	count    int
	files    []*changedFile
	subjects []schemaElement
	// formCounts counts each displayed form of the edit.
	formCounts map[edit]int
	// isCodeEdit is set when the edit is to code somewhere, or to a version number.
	isCodeEdit bool
	// isRisky is set unless every occurrence is known to preserve behaviour.
	isRisky bool
}

func (r *repeatedEditStats) addSubjects(subjects ...schemaElement) {
	for _, s := range subjects {
		if len(r.subjects) < minFiles && !slices.Contains(r.subjects, s) {
			r.subjects = append(r.subjects, s)
		}
	}
}

func (f *changedFile) countRepeat(w wordEdit, s schemaElement, inCode, preservesBehavior bool) {
	// The limit bounds the memory for a file whose edits are all distinct.
	const maxRepeats = 10_000
	r := f.editStats[w.edit]
	if r == nil && len(f.editStats) == maxRepeats {
		f.onlyVersionEdits = false
		return
	}
	if r == nil {
		if r = (&repeatedEditStats{edit: w.edit, formCounts: map[edit]int{}}); f.editStats == nil {
			f.editStats = map[edit]*repeatedEditStats{}
		}
		f.editStats[w.edit] = r
	}
	r.count++
	r.isRisky = r.isRisky || !preservesBehavior
	r.isCodeEdit = r.isCodeEdit || inCode || matchVersion(w.new) != ""
	r.formCounts[w.displayed]++
	r.addSubjects(s)
}

// countEdits records the edits of a text that a generator could have made.
func (f *changedFile) countEdits(t *textChange) {
	if len(t.edits) == 0 {
		return
	}
	s := t.node.computeSubject()
	for _, e := range t.edits {
		keys, distinct := e.listKeys(), make([]edit, 0, maxWordEdits+1)
		for _, key := range keys {
			if len(distinct) <= maxWordEdits && !slices.Contains(distinct, key.edit) {
				distinct = append(distinct, key.edit)
			}
		}
		preservesBehavior := t.preservesBehavior(e)
		for _, key := range keys {
			if len(distinct) <= maxWordEdits && key.edit != (edit{}) {
				f.countRepeat(key, s, t.part != docsPart, preservesBehavior)
			}
		}
	}
}

// recurringEdits is the edits that recur.
type recurringEdits map[edit]*repeatedEditStats

func (c *comparison) findChurn() recurringEdits {
	all := recurringEdits{}
	for _, f := range c.files {
		for key, own := range f.editStats {
			r := all[key]
			if r == nil {
				r = &repeatedEditStats{edit: key, formCounts: map[edit]int{}}
				all[key] = r
			}
			r.count, r.files = r.count+own.count, append(r.files, f)
			r.isCodeEdit, r.isRisky = r.isCodeEdit || own.isCodeEdit, r.isRisky || own.isRisky
			r.addSubjects(own.subjects...)
			for form, count := range own.formCounts {
				r.formCounts[form] += count
			}
		}
	}
	maps.DeleteFunc(all, func(_ edit, r *repeatedEditStats) bool {
		files := len(r.files)
		return files < minFiles || !r.isCodeEdit && files < minDocumentationFiles || len(r.subjects) < minFiles || files < absoluteFileThreshold && files*minFileShareDivisor < c.sourceCount
	})
	return all
}

func (c recurringEdits) containsAll(repeats map[edit]*repeatedEditStats) bool {
	for key := range repeats {
		if c[key] == nil {
			return false
		}
	}
	return true
}

func (c recurringEdits) coversEdit(e lineEdit) bool {
	return !slices.ContainsFunc(e.listKeys(), func(key wordEdit) bool { return c[key.edit] == nil })
}

// listChanges returns an entry for each risky edit, and for each group of edits that add or remove the same word.
func (c recurringEdits) listChanges() (changes []diff.Change) {
	repeats := slices.SortedFunc(maps.Values(c), func(a, b *repeatedEditStats) int {
		return cmp.Or(b.count-a.count, strings.Compare(a.old, b.old), strings.Compare(a.new, b.new))
	})
	for _, r := range repeats {
		if r.isRisky {
			changes = append(changes, newRiskyRepeatChange(r))
		}
	}
	repeats = slices.DeleteFunc(repeats, func(r *repeatedEditStats) bool { return r.isRisky })
	var editGroups [][]*repeatedEditStats
	byWord := map[edit]int{}
	for _, r := range repeats {
		words, at := r.listWords(), len(editGroups)
		for _, word := range words {
			if index, known := byWord[word]; known {
				at = min(at, index)
			}
		}
		if at == len(editGroups) {
			// Only the first edit of a group is indexed, and only when it changes one word.
			if editGroups = append(editGroups, nil); len(words) == 1 {
				byWord[words[0]] = at
			}
		}
		editGroups[at] = append(editGroups[at], r)
	}
	for _, group := range editGroups {
		changes = append(changes, newChurnChange(group))
	}
	return changes
}

// listWords returns the words that an edit inserts, or else those that it deletes.
func (r *repeatedEditStats) listWords() (words []edit) {
	for word := range iterateWords(strings.ReplaceAll(cmp.Or(r.new, r.old), ".", " ")) {
		if word[0] > '9' {
			words = append(words, edit{new: word})
		}
	}
	return words
}

func newChurnChange(repeats []*repeatedEditStats) diff.Change {
	const shownForms = 4
	count, files, forms := 0, map[*changedFile]bool{}, map[edit]int{}
	for _, r := range repeats {
		count += r.count
		maps.Copy(forms, r.formCounts)
		for _, f := range r.files {
			files[f] = true
		}
	}
	ranked := slices.SortedFunc(maps.Keys(forms), func(a, b edit) int {
		return cmp.Or(forms[b]-forms[a], strings.Compare(a.old, b.old), strings.Compare(a.new, b.new))
	})
	// A replacement is more informative than the import that it requires.
	if i := slices.IndexFunc(ranked, func(form edit) bool { return form.old != "" && form.new != "" }); i > 0 {
		ranked[0], ranked[i] = ranked[i], ranked[0]
	}
	lead := repeats[0]
	change := diff.Change{
		Rule: repeatedEdit, Severity: diff.Churn, Path: "package", Count: count, Old: truncateText(lead.old), New: truncateText(lead.new),
		Message: fmt.Sprintf("%s, %s in %s.", describeEdit(ranked[0]), diff.Plural(count, "time"), diff.Plural(len(files), "file")),
		Detail:  "For example in " + diff.Code(lead.files[0].Path()) + ".",
	}
	var related []string
	for _, form := range ranked[1:] {
		if described := describeEdit(form); described != describeEdit(ranked[0]) {
			related = append(related, described)
		}
	}
	if len(related) > 0 {
		change.Detail += " Likewise, " + formatTruncatedList(related, shownForms) + "."
	}
	// An edit to a value changes behaviour, so churn has none.
	for i := 0; lead.isRisky && i < len(lead.files); i++ {
		change.Secrets = append(change.Secrets, lead.files[i].listSecretLiterals(change.Old, change.New, change.Message, ranked[0].old, ranked[0].new)...)
	}
	return change
}

// newRiskyRepeatChange lists every file, so that an accepted id does not cover a later edit to more of them.
func newRiskyRepeatChange(r *repeatedEditStats) diff.Change {
	change := newChurnChange([]*repeatedEditStats{r})
	change.Rule, change.Severity, change.Upgrade = codeChanged, diff.Risky, "Read the edit: it may change behaviour."
	for _, f := range r.files {
		change.AlsoAt = append(change.AlsoAt, versionInPath().ReplaceAllString(f.Path(), "*"))
	}
	return change
}

func describeEdit(e edit) string {
	switch {
	case strings.Join(strings.Fields(e.old), "") == strings.Join(strings.Fields(e.new), ""):
		return "Spacing changed"
	case e.old == "":
		return formatShortCode(e.new) + " was added"
	case e.new == "":
		return formatShortCode(e.old) + " was removed"
	}
	return formatShortCode(e.old) + " became " + formatShortCode(e.new)
}
