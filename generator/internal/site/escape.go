package site

// escapeTable holds the character reference of each byte that needs one.
type escapeTable [256]string

var (
	codeEscapes = &escapeTable{'&': "&amp;", '<': "&lt;", '>': "&gt;"}
	// markdownEscapes are goldmark's.
	markdownEscapes = &escapeTable{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;"}
	// quoteEscapes are those of html.EscapeString.
	quoteEscapes = &escapeTable{'&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&#34;", '\'': "&#39;"}
)

func (table *escapeTable) appendEscapedText(out []byte, text string) []byte {
	copied := 0
	for i := range len(text) {
		if c := text[i]; table[c] != "" {
			out, copied = append(append(out, text[copied:i]...), table[c]...), i+1
		}
	}
	return append(out, text[copied:]...)
}
