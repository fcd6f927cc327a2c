package textdiff

import (
	"iter"
	"strings"
)

// PairSimilarLines yields, in order, the indexes of the lines of a replaced block that are one line before and after an edit.
func PairSimilarLines(before, after []string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, j := 0, 0; i < len(before) && j < len(after); i, j = i+1, j+1 {
			di, dj, found := findNearestSimilarLine(before[i:], after[j:])
			if i, j = i+di, j+dj; (found || len(before)+len(after) == 2) && !yield(i, j) {
				return
			}
		}
	}
}

// findNearestSimilarLine looks a few lines ahead on both sides for a pair that is one line, edited.
func findNearestSimilarLine(before, after []string) (i, j int, found bool) {
	const reach = 6
	best := 0.5
	for distance := 0; distance <= reach; distance++ {
		for x := max(0, distance-len(after)+1); x <= min(distance, len(before)-1); x++ {
			if score := scoreSimilarity(before[x], after[distance-x]); score > best {
				// A pair further on has to be clearly better.
				i, j, found, best = x, distance-x, true, score+0.1
			}
		}
		if found && len(before) == len(after) {
			break
		}
	}
	return i, j, found
}

// scoreSimilarity is the share of the shorter line, indentation apart, that starts or ends the other too.
func scoreSimilarity(a, b string) float64 {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	shorter, head, tail := min(len(a), len(b)), CountCommonPrefix(a, b), 0
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return float64(head+tail) / float64(max(shorter, 1))
}

// CountCommonPrefix returns how many bytes start both texts.
func CountCommonPrefix(a, b string) int {
	const stride = 64
	n, shorter := 0, min(len(a), len(b))
	for n+stride <= shorter && a[n:n+stride] == b[n:n+stride] {
		n += stride
	}
	for n < shorter && a[n] == b[n] {
		n++
	}
	return n
}
