// Package textdiff compares two texts by line or by word, and prints the hunks that git would.
//
// The result depends on the texts alone: work is bounded by counting, never by a clock.
package textdiff

import "strings"

// Edit replaces the old items in [Old, OldEnd) with the new items in [New, NewEnd).
type Edit struct{ Old, OldEnd, New, NewEnd int }

// Diff is two texts, as lines that keep their newline, and the edits between them.
type Diff struct {
	Old, New []string
	Edits    []Edit
}

// Compare finds the lines that changed.
func Compare(before, after string) *Diff {
	d := &Diff{Old: splitLines(before), New: splitLines(after)}
	a, b := matchLines(d.Old, d.New)
	a.normalizeRuns(b)
	b.normalizeRuns(a)
	d.Edits = computeEdits(a, b)
	return d
}

// Counts returns how many lines were added and removed.
func (d *Diff) Counts() (added, removed int) {
	for _, e := range d.Edits {
		added += e.NewEnd - e.New
		removed += e.OldEnd - e.Old
	}
	return added, removed
}

func splitLines(text string) []string {
	all := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		all = append(all, line)
	}
	return all
}

// sequence is one text while it is compared.
type sequence struct {
	items []string
	// isChanged marks the items that have no match. One false entry follows the last item.
	isChanged []bool
}

// computeEdits gathers runs of changed items. The unchanged ones pair off in order.
func computeEdits(a, b sequence) []Edit {
	var all []Edit
	for i, j := 0, 0; i <= len(a.items); i, j = i+1, j+1 {
		if a.isChanged[i] || b.isChanged[j] {
			e := Edit{Old: i, OldEnd: a.findRunEnd(i), New: j, NewEnd: b.findRunEnd(j)}
			all = append(all, e)
			i, j = e.OldEnd, e.NewEnd
		}
	}
	return all
}

func (s sequence) findRunEnd(i int) int {
	for s.isChanged[i] {
		i++
	}
	return i
}

func (s sequence) findRunStart(i int) int {
	for i > 0 && s.isChanged[i-1] {
		i--
	}
	return i
}
