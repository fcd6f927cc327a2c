package gosyntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemagen/schemagen/internal/lazy"
)

// Comment is text that is safe in an indented comment, which gofmt leaves as it is.
type Comment string

// Doc is text that gofmt leaves as it is above a top-level declaration, where it rewrites
// lists, headings, code blocks, links and quotes.
type Doc string

// NewComment makes a comment from any text.
func NewComment(text string) Comment {
	if isFormatted(text) {
		return Comment(strings.Trim(text, "\n"))
	}
	var clean strings.Builder
	clean.Grow(len(text))
	for line := range strings.Lines(text) {
		if line = strings.TrimSuffix(line, "\n"); !isFormatted(line) {
			line = escapeDirective(strings.TrimRightFunc(strings.Map(sanitizeComment, line), unicode.IsSpace))
		}
		clean.WriteString(line)
		clean.WriteByte('\n')
	}
	return Comment(strings.Trim(clean.String(), "\n"))
}

// WithDeprecation adds the paragraph by which tools know that something is deprecated.
func (c Comment) WithDeprecation(message string) Comment {
	if message = strings.TrimSpace(message); message == "" {
		message = "This may be removed in a later release."
	}
	notice := NewComment("Deprecated: " + message)
	if c == "" {
		return notice
	}
	return c + "\n\n" + notice
}

// isFormatted reports whether text is printable ASCII, with no trailing space on a line and no possible build constraint.
func isFormatted(text string) bool {
	for i := range len(text) {
		switch c := text[i]; {
		case c-' ' <= '~'-' ' || c == '\t':
		case c != '\n' || i > 0 && (text[i-1] == ' ' || text[i-1] == '\t'):
			return false
		}
	}
	return !strings.HasSuffix(text, " ") && !strings.HasSuffix(text, "\t") && !strings.Contains(text, "+build") && !strings.Contains(text, "go:build")
}

func sanitizeComment(r rune) rune {
	if r != '\t' && (unicode.IsControl(r) || r == '\uFEFF') {
		return ' '
	}
	return r
}

func isConstraint(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "+build") || strings.HasPrefix(line, "go:build")
}

// escapeDirective keeps a line from being taken for a build constraint, which gofmt would move to the top of the file.
func escapeDirective(line string) string {
	if !isConstraint(line) {
		return line
	}
	text := strings.TrimSpace(line)
	return line[:len(line)-len(text)] + `\` + text
}

// DocCache holds the doc comments that took parsing, for texts that recur. It is safe for concurrent use.
type DocCache struct{ parsedDocs lazy.Map[Comment, Doc] }

// Convert is [Comment.Doc].
func (cache *DocCache) Convert(c Comment) Doc {
	if isPlainProse(string(c)) {
		return Doc(c)
	}
	return cache.parsedDocs.Get(c, c.reformatComment)
}

// Doc turns a comment in Markdown into a doc comment.
func (c Comment) Doc() Doc {
	if isPlainProse(string(c)) {
		return Doc(c)
	}
	return c.reformatComment()
}

// isPlainProse reports whether text holds only paragraphs that gofmt has no reason to touch.
func isPlainProse(text string) bool {
	if strings.Contains(text, "``") || strings.Contains(text, "''") || strings.Contains(text, "\n\n\n") {
		return false
	}
	afterBlank := false
	for line := range strings.Lines(text) {
		if first, _ := utf8.DecodeRuneInString(line); first == '[' || first == '#' || first != '\n' && unicode.IsSpace(first) {
			return false
		}
		// A line on its own that does not end in punctuation can become a heading.
		last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(line, "\n"))
		if afterBlank && strings.HasSuffix(line, "\n") && (unicode.IsLetter(last) || unicode.IsDigit(last)) {
			return false
		}
		afterBlank = line == "\n"
	}
	return true
}
