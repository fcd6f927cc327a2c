package markdown

import "strings"

// FormatFence returns code as a Markdown block that nothing in the code can close. No code gives no block.
func FormatFence(syntax, code string) string {
	if code = strings.Trim(code, "\n"); code == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + syntax + "\n" + code + "\n" + fence
}

// MapLines rewrites each line that is not in a code fence, and closes a fence that the text leaves open.
func MapLines(text string, rewrite func(line string) string) string {
	var (
		fence  FenceState
		out    []byte
		indent string
	)
	// Nothing is copied until a line changes.
	copied, at := 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		if fence.Marker == "" {
			indent = line[:len(line)-len(strings.TrimLeft(line, " "))]
		}
		if !fence.ScanLine(line) {
			if rewritten := rewrite(line); rewritten != line {
				out, copied = append(append(out, text[copied:at]...), rewritten...), at+len(line)
			}
		}
		at += len(line) + 1
	}
	if out != nil || copied > 0 {
		text = string(out) + text[copied:]
	}
	if fence.Marker != "" {
		text += "\n" + indent + fence.Marker
	}
	return text
}

// FormatCode returns text as a code span that nothing in the text can close.
func FormatCode(text string) string {
	text = strings.ReplaceAll(text, "\n", " ")
	backticks := "`"
	for strings.Contains(text, backticks) {
		backticks += "`"
	}
	if len(backticks) > 1 {
		text = " " + text + " "
	}
	return backticks + text + backticks
}

// FenceState follows the code fences of a text, a line at a time.
type FenceState struct {
	// Marker is the run of backticks or tildes that opened the current fence, or "".
	Marker string
	// Syntax is the word after that run.
	Syntax string
}

// ScanLine reads a line, and reports whether it is part of a fence, the two ends included.
func (s *FenceState) ScanLine(line string) bool {
	line = strings.TrimSpace(line)
	if s.Marker != "" {
		if strings.HasPrefix(line, s.Marker) && strings.Trim(line, s.Marker[:1]) == "" {
			s.Marker = ""
		}
		return true
	}
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return false
	}
	s.Marker, s.Syntax = line[:len(line)-len(info)], strings.TrimSpace(info)
	return true
}

// QuoteCallout turns a line that opens one of the Terraform Registry's callouts into a block quote, which is all that other Markdown has.
func QuoteCallout(line string) string {
	if !OpensCallout(line) {
		return line
	}
	text := strings.TrimLeft(line, " \t")
	return line[:len(line)-len(text)] + "> " + strings.TrimLeft(text[2:], " ")
}
