package docs

import (
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
)

var (
	// activeMarkupPattern finds code spans, which stay as they are, and then whatever could be markup or leads elsewhere.
	activeMarkupPattern     = lazy.Regexp("``.+?``|`[^`]+`|<https?://[^\\s<>]+>|<br ?/?>|\\\\.|<[A-Za-z/!?]|\\]\\([^()\\s]*\\)?")
	scriptedPattern         = lazy.Regexp(`(?i)^\]\(\s*(?:javascript|vbscript|data):`)
	specialCharacterEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "<", `\<`, "&", `\&`, "\n", " ")
)

// toPlainText escapes a name that is not Markdown.
func toPlainText(name string) string { return specialCharacterEscaper.Replace(name) }

// sanitizeText shows a text's HTML as text.
func (w *writer) sanitizeText(text string) string {
	if !strings.Contains(text, "<") && !strings.Contains(text, "](") && !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text
	}
	return markdown.MapLines(text, func(line string) string {
		// Only markup, and a link with a scheme, can change.
		if !strings.ContainsAny(line, "<:") {
			return line
		}
		return activeMarkupPattern().ReplaceAllStringFunc(line, func(piece string) string {
			switch address, isLink := strings.CutPrefix(piece, "]("); {
			case piece[0] == '<' && len(piece) == 2:
				return `\` + piece
			case isLink && (scriptedPattern().MatchString(piece) || strings.Contains(piece, "<")):
				return `]\(` + toPlainText(address)
			}
			return piece
		})
	})
}
