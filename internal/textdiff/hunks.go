package textdiff

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	contextLines           = 3
	maxFunctionHeaderBytes = 80
)

// Hunk is edits that are close together. Its own range includes the context around them.
type Hunk struct {
	Edit
	Edits []Edit
	// Function is the nearest line above that starts a declaration, or "".
	Function string
}

// Hunks groups the edits, with three lines of context.
func (d *Diff) Hunks() iter.Seq[Hunk] {
	return func(yield func(Hunk) bool) {
		function, searched := "", 0
		for rest := d.Edits; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].Old-rest[n-1].OldEnd <= 2*contextLines {
				n++
			}
			first, last := rest[0], rest[n-1]
			above, below := min(contextLines, first.Old), min(contextLines, len(d.Old)-last.OldEnd)
			whole := Edit{first.Old - above, last.OldEnd + below, first.New - above, last.NewEnd + below}
			for i := whole.Old - 1; i >= searched; i-- {
				if c := d.Old[i][0]; c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c == '$' {
					function = findFunctionLine(d.Old[i])
					break
				}
			}
			if !yield(Hunk{whole, rest[:n], function}) {
				return
			}
			rest, searched = rest[n:], whole.Old
		}
	}
}

func findFunctionLine(line string) string {
	line = strings.TrimRight(line[:min(len(line), maxFunctionHeaderBytes)], " \t\r\n")
	for i, r := range line {
		if r == utf8.RuneError && !strings.HasPrefix(line[i:], "\uFFFD") {
			return line[:i]
		}
	}
	return line
}

// Header returns the hunk's @@ line, without a newline.
func (h Hunk) Header() string {
	header := "@@ -" + formatRange(h.Old, h.OldEnd) + " +" + formatRange(h.New, h.NewEnd) + " @@"
	if h.Function != "" {
		header += " " + h.Function
	}
	return header
}

func formatRange(start, end int) string {
	switch end - start {
	case 0:
		return strconv.Itoa(start) + ",0"
	case 1:
		return strconv.Itoa(end)
	}
	return strconv.Itoa(start+1) + "," + strconv.Itoa(end-start)
}

// AppendUnified appends every hunk in the unified form.
func (d *Diff) AppendUnified(out []byte) []byte {
	put := func(mark byte, lines []string) {
		for _, line := range lines {
			out = append(append(out, mark), line...)
			if !strings.HasSuffix(line, "\n") {
				out = append(out, "\n\\ No newline at end of file\n"...)
			}
		}
	}
	for hunk := range d.Hunks() {
		out = append(append(out, hunk.Header()...), '\n')
		at := hunk.Old
		for _, e := range hunk.Edits {
			put(' ', d.Old[at:e.Old])
			put('-', d.Old[e.Old:e.OldEnd])
			put('+', d.New[e.New:e.NewEnd])
			at = e.OldEnd
		}
		put(' ', d.Old[at:hunk.OldEnd])
	}
	return out
}
