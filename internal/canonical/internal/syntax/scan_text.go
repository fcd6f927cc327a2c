package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// CountTokens returns no less than what a text counts towards [MaxStringTokens].
func CountTokens(text string) int {
	return 1 + strings.Count(text, "\n") + 3*(strings.Count(text, "$")+strings.Count(text, "%"))
}

func (s *scanner) scanQuotedString() string {
	s.offset++
	start, plain := s.offset, true
	for ; s.offset < len(s.text) && s.text[s.offset] != '\n'; s.offset++ {
		switch s.text[s.offset] {
		case '\\':
			s.offset++
			plain = false
		case '$', '%':
			plain = false
		case '"':
			written := s.text[start:s.offset]
			if s.offset++; plain {
				return written
			}
			return s.unescapeString(s.unescapeTemplates(written))
		}
	}
	s.abortScan()
	return ""
}

var templateUnescaper = strings.NewReplacer("$${", "${", "%%{", "%{")

// unescapeTemplates undoes $${ and %%{. It aborts on a template, and on a longer run of signs before a brace.
func (s *scanner) unescapeTemplates(written string) string {
	if CountTokens(written) > MaxStringTokens {
		s.abortScan()
	}
	escaped := false
	for i := 1; i < len(written); i++ {
		next := strings.IndexByte(written[i:], '{')
		if next < 0 {
			break
		}
		i += next
		before := written[:i]
		switch signs := before[len(strings.TrimRight(before, "$%")):]; {
		case signs == "$$" || signs == "%%":
			escaped = true
		case signs != "":
			s.abortScan()
		}
	}
	if escaped {
		return templateUnescaper.Replace(written)
	}
	return written
}

func (s *scanner) unescapeString(written string) string {
	if !strings.Contains(written, `\`) {
		return written
	}
	text := make([]byte, 0, len(written))
	for {
		before, after, found := strings.Cut(written, `\`)
		if text = append(text, before...); !found {
			return norm.NFC.String(string(text))
		}
		r, _, rest, err := strconv.UnquoteChar(written[len(before):], '"')
		// The HCL parser joins an escaped sign or brace to its neighbours in ways of its own.
		if err != nil || strings.IndexByte(`nrtuU"\`, after[0]) < 0 || r == '$' || r == '%' || r == '{' {
			s.abortScan()
			return ""
		}
		text, written = utf8.AppendRune(text, r), rest
	}
}

const (
	heredocMarker = "EOT"
	heredocOpener = "<<-" + heredocMarker + "\n"
)

func (s *scanner) scanHeredoc() string {
	rest, ok := strings.CutPrefix(s.text[s.offset:], heredocOpener)
	size, indent := 0, len(rest)
	for line := range strings.Lines(rest) {
		content := strings.TrimLeft(line, " \t")
		if ok && content == heredocMarker+"\n" {
			s.offset += len(heredocOpener) + size + len(line) - 1
			return s.unescapeTemplates(removeIndentation(rest[:size], indent))
		}
		if !ok || !isPlainLine(content) {
			break
		}
		if size += len(line); content != "\n" {
			indent = min(indent, len(line)-len(content))
		}
	}
	s.abortScan()
	return ""
}

// isPlainLine reports whether what follows a heredoc line's indent can be taken for
// neither the marker nor more indent, as an accent that joins the last space would be.
func isPlainLine(content string) bool {
	first, _ := utf8.DecodeRuneInString(content)
	standsAlone := first < 0x300 || unicode.In(first, unicode.P, unicode.So, unicode.Lu, unicode.Ll, unicode.Ideographic) && !unicode.IsMark(first)
	return content == "\n" || standsAlone && !unicode.IsSpace(first) && strings.TrimSpace(content) != heredocMarker
}

func removeIndentation(lines string, indent int) string {
	var text strings.Builder
	text.Grow(len(lines))
	for line := range strings.Lines(lines) {
		if strings.TrimLeft(line, " \t") != "\n" {
			line = line[indent:]
		}
		text.WriteString(line)
	}
	return text.String()
}
