package scan

import (
	"slices"
	"strings"
)

// ExtractDocs returns a symbol's documentation without quotes, comment marks and indentation.
// Overloads often repeat one text, which is given once.
func (f *File) ExtractDocs(symbol *Symbol) string {
	const compared = 8
	var texts []string
	for _, piece := range symbol.Docs {
		if text := f.stripCommentMarkers(piece); text != "" && !slices.Contains(texts[:min(len(texts), compared)], text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func (f *File) stripCommentMarkers(piece string) string {
	var text strings.Builder
	piece = strings.TrimSpace(piece)
	if f.Language == Python {
		for _, quote := range []string{`"""`, "'''"} {
			piece = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(piece, "r"+quote), quote), quote)
		}
	}
	for line := range strings.Lines(piece) {
		if line = strings.TrimSpace(line); f.Language != Python {
			line = strings.TrimSuffix(line, "*/")
			for _, mark := range []string{"//", "/**", "/*", "*"} {
				if rest, found := strings.CutPrefix(line, mark); found {
					line = rest
					break
				}
			}
		}
		text.WriteString(strings.TrimSpace(line))
		text.WriteByte('\n')
	}
	return strings.TrimSpace(text.String())
}

// IsComment reports whether a line of code is a comment that no tool acts on.
func (f *File) IsComment(line string) bool {
	line = strings.TrimSpace(line)
	if f.Language == Python {
		return strings.HasPrefix(line, "#")
	}
	if _, code, closes := strings.Cut(line, "*/"); closes && code != "" || f.Language == "" {
		return false
	}
	return strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "/*") || strings.HasPrefix(line, "* ") ||
		line == "//" || line == "*" || line == "*/"
}
