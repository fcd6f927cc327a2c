// Package printer appends generated text to a reusable buffer.
package printer

import (
	"strconv"
	"strings"
)

// Printer builds one file. It only appends: formatting verbs and templates
// are many times slower, and per-field code is most of what is generated.
type Printer struct {
	Buf []byte
	// Prefix starts every line that is not blank.
	Prefix string
}

// Write implements io.Writer, for templates and encoders.
func (p *Printer) Write(b []byte) (int, error) {
	p.Buf = append(p.Buf, b...)
	return len(b), nil
}

// Put appends text as it is.
func (p *Printer) Put(parts ...string) {
	p.Buf = appendParts(p.Buf, parts)
}

func appendParts(buf []byte, parts []string) []byte {
	for _, part := range parts {
		buf = append(buf, part...)
	}
	return buf
}

// PutIf appends text if condition is true.
func (p *Printer) PutIf(condition bool, text string) {
	if condition {
		p.Buf = append(p.Buf, text...)
	}
}

// Int appends a decimal number.
func (p *Printer) Int(n int) { p.Buf = strconv.AppendInt(p.Buf, int64(n), 10) }

// Start begins a line, which Put continues and End finishes.
func (p *Printer) Start(parts ...string) {
	p.Buf = appendParts(append(p.Buf, p.Prefix...), parts)
}

// End finishes a line.
func (p *Printer) End(parts ...string) {
	p.Buf = append(appendParts(p.Buf, parts), '\n')
}

// Line appends a whole line.
func (p *Printer) Line(parts ...string) {
	p.Buf = append(appendParts(append(p.Buf, p.Prefix...), parts), '\n')
}

// Blank appends an empty line.
func (p *Printer) Blank() {
	p.Buf = append(p.Buf, '\n')
	if cap(p.Buf)-len(p.Buf) < min(len(p.Buf)/4, 64<<10) {
		p.grow()
	}
}

// grow runs between declarations. append grows a large buffer by only a quarter and clears the
// spare capacity, so it would touch five times the final size.
func (p *Printer) grow() {
	const minLength, maxSpareCapacity = 16 << 10, 8 << 20
	if length := len(p.Buf); length >= minLength {
		p.Buf = append(make([]byte, 0, length+max(length, min(3*length, maxSpareCapacity))), p.Buf...)
	}
}

// Lines appends each line of text after lead, such as "// ", and leaves no trailing spaces.
// The caller has already escaped whatever would end its comment or string.
func (p *Printer) Lines(lead, text string) {
	for line := range strings.Lines(text) {
		if line = trimLineEnd(line); line != "" {
			p.Line(lead, line)
		} else if bare := strings.TrimRight(lead, " \t"); bare != "" {
			p.Line(bare)
		} else {
			p.Blank()
		}
	}
}

// trimLineEnd is strings.TrimRight, which would build a set of these three bytes on each call.
func trimLineEnd(line string) string {
	end := len(line)
	for end > 0 && (line[end-1] == '\n' || line[end-1] == ' ' || line[end-1] == '\t') {
		end--
	}
	return line[:end]
}
