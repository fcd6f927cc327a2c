package changelog

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/textdiff"
)

// The rows that are kept around an anchor, and the bytes of a long line that precede its first difference.
const (
	rowsBeforeAnchor  = 3
	rowsAfterAnchor   = 12
	bytesBeforeChange = 200
)

// lineAnchor is the line that a change links to. It represents the first changed row at or after that line.
type lineAnchor struct {
	isOld bool
	line  int
}

// diffRow is one line of the side-by-side view.
type diffRow struct {
	// oldIndex and newIndex count the lines above the row on each side.
	oldIndex, newIndex int
	hasOld, hasNew     bool
	// isSimilar marks two lines that are one line before and after an edit.
	isChanged, isSimilar bool
	// header is set on the first row of a hunk.
	header string
}

// addRows appends the first maxRows rows and those around each anchor, and reports whether that is all of them.
func (f *pageFile) addRows(d *textdiff.Diff, anchors []lineAnchor, maxRows int) bool {
	rows := listRows(d)
	isKept := selectRows(rows, anchors, maxRows)
	for i, r := range rows {
		if !isKept[i] {
			continue
		}
		if r.header == "" && !isKept[i-1] {
			r.header = "… rows not shown …"
		}
		if r.header != "" {
			f.Hunks = append(f.Hunks, pageHunk{Header: r.header, Old: r.oldIndex + 1, New: r.newIndex + 1})
		}
		hunk, cells := &f.Hunks[len(f.Hunks)-1], r.formatCells(d)
		hunk.Rows = append(hunk.Rows, cells)
		for _, text := range slices.Concat(cells...) {
			f.byteCount += len(text) + len(`"",[`)
		}
	}
	return !slices.Contains(isKept, false)
}

func selectRows(rows []diffRow, anchors []lineAnchor, maxRows int) []bool {
	isKept := make([]bool, len(rows))
	var changed []int
	for i, r := range rows {
		if isKept[i] = i < maxRows; r.isChanged {
			changed = append(changed, i)
		}
	}
	if len(rows) <= maxRows {
		return isKept
	}
	for _, anchor := range anchors {
		found := sort.Search(len(changed)-1, func(i int) bool {
			r := rows[changed[i]]
			index, hasLine := r.newIndex, r.hasNew
			if anchor.isOld {
				index, hasLine = r.oldIndex, r.hasOld
			}
			return index >= anchor.line || hasLine && index+1 >= anchor.line
		})
		for i := max(0, changed[found]-rowsBeforeAnchor); i < min(len(rows), changed[found]+rowsAfterAnchor); i++ {
			isKept[i] = true
		}
	}
	return isKept
}

func listRows(d *textdiff.Diff) (rows []diffRow) {
	var oldIndex, newIndex int
	// advance adds rows until both sides reach their end.
	advance := func(oldEnd, newEnd int, kind diffRow) {
		for oldIndex < oldEnd || newIndex < newEnd {
			kind.oldIndex, kind.newIndex, kind.hasOld, kind.hasNew = oldIndex, newIndex, oldIndex < oldEnd, newIndex < newEnd
			rows, oldIndex, newIndex = append(rows, kind), min(oldIndex+1, oldEnd), min(newIndex+1, newEnd)
		}
	}
	for hunk := range d.Hunks() {
		first := len(rows)
		oldIndex, newIndex = hunk.Old, hunk.New
		for _, e := range hunk.Edits {
			advance(e.Old, e.New, diffRow{})
			if len(rows) < maxFileRows {
				for i, j := range textdiff.PairSimilarLines(d.Old[e.Old:min(e.OldEnd, e.Old+maxFileRows)], d.New[e.New:min(e.NewEnd, e.New+maxFileRows)]) {
					advance(e.Old+i, e.New+j, diffRow{isChanged: true})
					advance(e.Old+i+1, e.New+j+1, diffRow{isChanged: true, isSimilar: true})
				}
			}
			advance(e.OldEnd, e.NewEnd, diffRow{isChanged: true})
		}
		advance(hunk.OldEnd, hunk.NewEnd, diffRow{})
		rows[first].header = hunk.Header()
	}
	return rows
}

func (r diffRow) formatCells(d *textdiff.Diff) [][]string {
	switch {
	case !r.isChanged:
		return [][]string{{formatLine(d.Old[r.oldIndex], 0)}}
	case !r.hasNew:
		return [][]string{{formatLine(d.Old[r.oldIndex], 0)}, nil}
	case !r.hasOld:
		return [][]string{nil, {formatLine(d.New[r.newIndex], 0)}}
	}
	before, after, start := d.Old[r.oldIndex], d.New[r.newIndex], 0
	if max(len(before), len(after)) > maxLineBytes {
		start = max(0, textdiff.CountCommonPrefix(before, after)-bytesBeforeChange)
	}
	before, after = formatLine(before, start), formatLine(after, start)
	if !r.isSimilar && start == 0 {
		return [][]string{{before}, {after}}
	}
	return markWords(before, after)
}

func markWords(before, after string) [][]string {
	var left, right []string
	i, j := 0, 0
	for _, e := range textdiff.DiffWords(before, after) {
		left, right = append(left, before[i:e.Old], before[e.Old:e.OldEnd]), append(right, after[j:e.New], after[e.New:e.NewEnd])
		i, j = e.OldEnd, e.NewEnd
	}
	return [][]string{append(left, before[i:]), append(right, after[j:])}
}

// formatLine returns at most maxLineBytes of a line from the offset start, and marks an ending other than a plain newline.
func formatLine(line string, start int) string {
	line, isTerminated := strings.CutSuffix(line, "\n")
	alignToRune := func(offset int) int {
		for offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
			offset--
		}
		return offset
	}
	end := min(len(line), start+maxLineBytes)
	shown := line[alignToRune(start):alignToRune(end)]
	if start > 0 {
		shown = "… " + shown
	}
	switch {
	case end < len(line):
		shown += " … (line shortened)"
	case !isTerminated:
		shown += " ⊘"
	}
	return strings.ReplaceAll(shown, "\r", "␍")
}
