package textdiff

import "cmp"

// A run of changed lines can often move without changing its meaning: when the line after it equals
// its first, say. This file picks among those positions as git does, so that the hunks agree with git's.

// changedRun is the changed lines, perhaps none, between two unchanged ones.
type changedRun struct{ start, end int }

func (s sequence) getNextRun(r changedRun) changedRun {
	return changedRun{r.end + 1, s.findRunEnd(r.end + 1)}
}
func (s sequence) getPreviousRun(r changedRun) changedRun {
	return changedRun{s.findRunStart(r.start - 1), r.start - 1}
}

// runAligner moves a run of one side, and tracks the run that faces it on the other.
type runAligner struct {
	sequence, otherSequence sequence
	currentRun, otherRun    changedRun
}

// shiftRunUp moves the run by a line if it can, and absorbs a run that it then touches.
func (s *runAligner) shiftRunUp() bool {
	r := s.currentRun
	if r.start == 0 || s.sequence.items[r.start-1] != s.sequence.items[r.end-1] {
		return false
	}
	s.sequence.isChanged[r.start-1], s.sequence.isChanged[r.end-1] = true, false
	s.currentRun, s.otherRun = changedRun{s.sequence.findRunStart(r.start - 1), r.end - 1}, s.otherSequence.getPreviousRun(s.otherRun)
	return true
}

func (s *runAligner) shiftRunDown() bool {
	r := s.currentRun
	if r.end == len(s.sequence.items) || s.sequence.items[r.start] != s.sequence.items[r.end] {
		return false
	}
	s.sequence.isChanged[r.start], s.sequence.isChanged[r.end] = false, true
	s.currentRun, s.otherRun = changedRun{r.start + 1, s.sequence.findRunEnd(r.end)}, s.otherSequence.getNextRun(s.otherRun)
	return true
}

// normalizeRuns moves every run of a side to its best position.
func (s sequence) normalizeRuns(other sequence) {
	sl := runAligner{s, other, changedRun{0, s.findRunEnd(0)}, changedRun{0, other.findRunEnd(0)}}
	// Runs that keep absorbing each other could be swept over and over.
	for passCount := 64 * (len(s.items) + 64); passCount > 0; sl.currentRun, sl.otherRun = s.getNextRun(sl.currentRun), other.getNextRun(sl.otherRun) {
		if sl.currentRun.start < sl.currentRun.end {
			sl.positionRun(&passCount)
		}
		if sl.currentRun.end == len(s.items) {
			return
		}
	}
}

// positionRun prefers the lowest position that faces a change on the other side, and then the best indentation.
func (s *runAligner) positionRun(passCount *int) {
	var highest, isAlignedWithChange int
	for size := 0; size != s.currentRun.end-s.currentRun.start && *passCount > 0; {
		size = s.currentRun.end - s.currentRun.start
		for s.shiftRunUp() {
			*passCount--
		}
		highest, isAlignedWithChange = s.currentRun.end, 0
		for more := true; more; more = s.shiftRunDown() {
			if s.otherRun.start < s.otherRun.end {
				isAlignedWithChange = s.currentRun.end
			}
		}
	}
	target := isAlignedWithChange
	if target == 0 && highest < s.currentRun.end {
		target = s.sequence.findBestEnd(s.currentRun, highest)
	}
	for moved := target > 0; moved && s.currentRun.end > target; {
		moved = s.shiftRunUp()
	}
}

// findBestEnd scores the two cuts that a run makes at each position, from its highest to where it is.
func (s sequence) findBestEnd(lowest changedRun, highest int) int {
	const furthest, indentWeight = 100, 60
	size := lowest.end - lowest.start
	best, bestIndent, bestPenalty := 0, 0, 0
	for end := max(highest, lowest.start-1, lowest.end-furthest); end <= lowest.end; end++ {
		topIndent, topPenalty := s.scoreSplit(end - size)
		indent, penalty := s.scoreSplit(end)
		indent, penalty = indent+topIndent, penalty+topPenalty
		if best == 0 || indentWeight*cmp.Compare(indent, bestIndent)+penalty <= bestPenalty {
			best, bestIndent, bestPenalty = end, indent, penalty
		}
	}
	return best
}

// noIndent is the indent of a blank line, and of what is outside the text.
const noIndent = -1

// scoreSplit scores a hunk boundary above a line. Lower is better. The weights are the ones that git uses.
func (s sequence) scoreSplit(line int) (indent, penalty int) {
	blanksAbove, above := s.findNearestText(line-1, -1)
	blanksBelow, indent := s.findNearestText(line, +1)
	switch {
	case line == len(s.items):
		blanksBelow, penalty = 1, 21
	case blanksBelow > 0:
		blanksBelow, indent = s.findNearestText(line+1, +1)
		blanksBelow++
	}
	if line == 0 {
		penalty++
	}
	penalty -= 30*blanksAbove + 24*blanksBelow
	if indent == noIndent || above == noIndent || indent == above {
		return indent, penalty
	}
	_, after := s.findNearestText(line+1, +1)
	switch spaced := blanksAbove+blanksBelow > 0; {
	case indent > above && spaced:
		penalty += 10
	case indent > above:
		penalty -= 4
	case spaced:
		penalty += 17
	case after > indent:
		penalty += 24
	default:
		penalty += 23
	}
	return indent, penalty
}

// findNearestText walks from a line to the first that is not blank, and returns the blanks passed and its indent.
func (s sequence) findNearestText(line, step int) (blanks, indent int) {
	const maxBlanks = 20
	for ; line >= 0 && line < len(s.items); line += step {
		if indent := measureIndent(s.items[line]); indent != noIndent {
			return blanks, indent
		}
		if blanks++; blanks == maxBlanks {
			return blanks, 0
		}
	}
	return blanks, noIndent
}

func measureIndent(line string) int {
	const maxIndent = 200
	width := 0
	for i := 0; i < len(line) && width < maxIndent; i++ {
		switch line[i] {
		case ' ':
			width++
		case '\t':
			width += 8 - width%8
		case '\n', '\r':
		default:
			return width
		}
	}
	if width >= maxIndent {
		return maxIndent
	}
	return noIndent
}
