package textdiff

import (
	"math/bits"
	"slices"
)

// lineEntry is an item that may have a match: its index in the text, and an id for its content.
type lineEntry struct{ index, id int32 }

// matchLines marks the items of each text that have no match in the other.
func matchLines(before, after []string) (a, b sequence) {
	a, b = sequence{before, make([]bool, len(before)+1)}, sequence{after, make([]bool, len(after)+1)}
	head, tail := countCommonEnds(before, after)
	oldEnd, newEnd := len(before)-tail, len(after)-tail
	for i := head; i < oldEnd; i++ {
		a.isChanged[i] = true
	}
	for j := head; j < newEnd; j++ {
		b.isChanged[j] = true
	}
	if oldLeft, newLeft := oldEnd-head, newEnd-head; oldLeft == 0 || newLeft == 0 || oldLeft+newLeft == 2 {
		return a, b
	}
	ids := make(map[string]int32, oldEnd-head)
	oldEntries, newEntries := internLines(ids, before, head, oldEnd), internLines(ids, after, head, newEnd)
	inOld := countOccurrences(ids, oldEntries, before[:head], before[oldEnd:])
	inNew := countOccurrences(ids, newEntries, after[:head], after[newEnd:])
	s := matchSearch{oldSequence: a, newSequence: b, remainingBudget: optimalSearchBudget}
	s.pairLines(listCandidates(oldEntries, inNew, len(before)), listCandidates(newEntries, inOld, len(after)), 0)
	return a, b
}

// countCommonEnds counts the equal items at the start, and then those at the end.
func countCommonEnds[T comparable](a, b []T) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

func internLines(ids map[string]int32, items []string, from, to int) []lineEntry {
	entries := make([]lineEntry, 0, to-from)
	for at := from; at < to; at++ {
		id, known := ids[items[at]]
		if !known {
			id = int32(len(ids))
			ids[items[at]] = id
		}
		entries = append(entries, lineEntry{int32(at), id})
	}
	return entries
}

// countOccurrences counts each numbered content in a whole text: its middle and its common ends.
func countOccurrences(ids map[string]int32, middle []lineEntry, ends ...[]string) []int32 {
	counts := make([]int32, len(ids))
	for _, e := range middle {
		counts[e.id]++
	}
	for _, end := range ends {
		for _, item := range end {
			if id, known := ids[item]; known {
				counts[id]++
			}
		}
	}
	return counts
}

// listCandidates leaves out the items that the other text lacks. As git does, it also leaves out a very
// common item, such as a blank line, that is among those: pairing it would split one rewrite in two.
func listCandidates(entries []lineEntry, inOther []int32, total int) []lineEntry {
	const reach = 100
	common := int32(min(1<<((bits.Len(uint(total))+1)/2), 1024))
	// look counts the absent and the common items next to i, up to the first ordinary one.
	look := func(i, step int) (absent, frequent int) {
		for j := i + step; j >= max(0, i-reach) && j <= min(len(entries)-1, i+reach); j += step {
			switch n := inOther[entries[j].id]; {
			case n == 0:
				absent++
			case n >= common:
				frequent++
			default:
				return absent, frequent
			}
		}
		return absent, frequent
	}
	if !slices.ContainsFunc(entries, func(e lineEntry) bool { return inOther[e.id] == 0 }) {
		return entries
	}
	kept := make([]lineEntry, 0, len(entries))
	for i, e := range entries {
		n := inOther[e.id]
		if n >= common {
			absentAbove, frequentAbove := look(i, -1)
			absentBelow, frequentBelow := look(i, +1)
			if absentAbove > 0 && absentBelow > 0 && 3*(frequentAbove+frequentBelow+2) < absentAbove+absentBelow {
				continue
			}
		}
		if n > 0 {
			kept = append(kept, e)
		}
	}
	return kept
}
