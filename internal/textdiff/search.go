package textdiff

import (
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// go-diff takes time in the square of its input at worst, so it receives only a bounded piece.
const (
	// maxOptimalSize is the most items, of both sides together, that it is given at once.
	maxOptimalSize = 8192
	// optimalSearchBudget bounds the sum of the squares of those pieces for one pair of texts.
	optimalSearchBudget = 8 * maxOptimalSize * maxOptimalSize
	// smallInputSize replaces maxOptimalSize when the budget is spent.
	smallInputSize = 128
	// maxAnchorDepth bounds how often a gap between anchors is searched for anchors of its own.
	maxAnchorDepth = 4
)

// matchSearch pairs the items of two texts.
type matchSearch struct {
	oldSequence, newSequence sequence
	remainingBudget          int
}

func (s *matchSearch) keepLines(x, y lineEntry) {
	s.oldSequence.isChanged[x.index], s.newSequence.isChanged[y.index] = false, false
}

func (s *matchSearch) computeChunkSize() int {
	if s.remainingBudget > 0 {
		return maxOptimalSize
	}
	return smallInputSize
}

func (s *matchSearch) pairLines(a, b []lineEntry, depth int) {
	for len(a) > 0 && len(b) > 0 && a[0].id == b[0].id {
		s.keepLines(a[0], b[0])
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].id == b[len(b)-1].id {
		s.keepLines(a[len(a)-1], b[len(b)-1])
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	var pins []anchor
	if min(len(a), len(b)) > 0 && len(a)+len(b) > s.computeChunkSize() && depth < maxAnchorDepth {
		pins = findAnchors(a, b)
	}
	if len(pins) == 0 {
		s.pairInChunks(a, b)
		return
	}
	i, j := 0, 0
	for _, p := range pins {
		s.pairLines(a[i:p.oldIndex], b[j:p.newIndex], depth+1)
		s.keepLines(a[p.oldIndex], b[p.newIndex])
		i, j = p.oldIndex+1, p.newIndex+1
	}
	s.pairLines(a[i:], b[j:], depth+1)
}

// pairInChunks moves a window along both sides. It trusts only the first half of each window's
// result, since the end of a window cuts matches short.
func (s *matchSearch) pairInChunks(a, b []lineEntry) {
	for len(a) > 0 && len(b) > 0 {
		size := s.computeChunkSize()
		if len(a)+len(b) <= size {
			s.pairOptimally(a, b, size)
			return
		}
		i, j := s.pairOptimally(a[:min(len(a), size/2)], b[:min(len(b), size/2)], size/4)
		a, b = a[i:], b[j:]
	}
}

// pairOptimally follows a shortest edit script until it has passed stop items of one side,
// and returns how far it got in each.
func (s *matchSearch) pairOptimally(a, b []lineEntry, stop int) (i, j int) {
	s.remainingBudget -= (len(a) + len(b)) * (len(a) + len(b))
	// Numbering afresh keeps every rune valid, however many distinct items the texts have.
	alphabet := make(map[int32]rune, len(a))
	format := func(entries []lineEntry) []rune {
		runes := make([]rune, len(entries))
		for k, e := range entries {
			if alphabet[e.id] == 0 {
				alphabet[e.id] = rune(len(alphabet) + 1)
			}
			runes[k] = alphabet[e.id]
		}
		return runes
	}
	var differ diffmatchpatch.DiffMatchPatch // The zero value has no timeout.
	// From new to old, go-diff picks among equally short scripts more as git does.
	for _, step := range differ.DiffMainRunes(format(b), format(a), false) {
		switch n := utf8.RuneCountInString(step.Text); step.Type {
		case diffmatchpatch.DiffInsert:
			i += n
		case diffmatchpatch.DiffDelete:
			j += n
		case diffmatchpatch.DiffEqual:
			for range n {
				s.keepLines(a[i], b[j])
				i, j = i+1, j+1
			}
			if max(i, j) >= stop {
				return i, j
			}
		}
	}
	return i, j
}

// anchor is a pair of equal items, by their indexes.
type anchor struct{ oldIndex, newIndex int }

// findAnchors returns the longest chain, in order on both sides, of items that each side has once.
func findAnchors(a, b []lineEntry) []anchor {
	type tally struct{ inA, inB, atB int32 }
	occurrences := make(map[int32]tally, len(a))
	for _, e := range a {
		occurrences[e.id] = tally{inA: occurrences[e.id].inA + 1}
	}
	for j, e := range b {
		if t := occurrences[e.id]; t.inA == 1 {
			occurrences[e.id] = tally{1, t.inB + 1, int32(j)}
		}
	}
	var (
		unique   []anchor
		previous []int // the link before each of unique in its best chain
		ends     []int // ends[n] ends the best chain of n+1 links
	)
	for i, e := range a {
		t := occurrences[e.id]
		if t.inB != 1 {
			continue
		}
		n := sort.Search(len(ends), func(k int) bool { return unique[ends[k]].newIndex > int(t.atB) })
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = len(unique)
		unique, previous = append(unique, anchor{i, int(t.atB)}), append(previous, ends[max(n-1, 0)])
	}
	chain := make([]anchor, len(ends))
	if len(ends) > 0 {
		for n, link := len(ends)-1, ends[len(ends)-1]; n >= 0; n, link = n-1, previous[link] {
			chain[n] = unique[link]
		}
	}
	return chain
}
