package tssyntax

import (
	"strings"

	"github.com/schemagen/schemagen/internal/printer"
	"github.com/schemagen/schemagen/model"
)

// PrintDoc prints a JSDoc comment at the printer's prefix, or nothing when it would be empty.
func PrintDoc(p *printer.Printer, text string, deprecation model.Deprecation) {
	text = strings.TrimSpace(text)
	if !deprecation.Deprecated {
		if text == "" {
			return
		}
		if strings.IndexByte(text, '\n') < 0 {
			p.Line("/** ", EscapeCommentText(text), " */")
			return
		}
	}
	p.Line("/**")
	p.Lines(" * ", EscapeCommentText(text))
	if deprecation.Deprecated {
		if text != "" {
			p.Line(" *")
		}
		p.Lines(" * ", "@deprecated "+EscapeCommentText(strings.TrimSpace(deprecation.Message)))
	}
	p.Line(" */")
}

// EscapeCommentText returns text that neither ends a JSDoc comment nor starts a tag in it.
func EscapeCommentText(text string) string {
	text = strings.ReplaceAll(text, "*/", `*\/`)
	var escaped []byte
	copied, scanned, inCode := 0, 0, false
	for {
		distance := strings.IndexByte(text[scanned:], '@')
		if distance < 0 {
			break
		}
		// A code span ends with its line.
		skipped, sign := text[scanned:scanned+distance], scanned+distance
		if _, lastLine, found := strings.CutLast(skipped, "\n"); found {
			skipped, inCode = lastLine, false
		}
		inCode = inCode != (strings.Count(skipped, "`")%2 == 1)
		if !inCode && (sign == 0 || strings.IndexByte("\n\t *{", text[sign-1]) >= 0) {
			escaped, copied = append(append(escaped, text[copied:sign]...), '\\'), sign
		}
		scanned = sign + 1
	}
	if escaped == nil {
		return text
	}
	return string(escaped) + text[copied:]
}
