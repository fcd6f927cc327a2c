package changelog

import (
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/textdiff"
)

var markdownRenderer = &renderer{
	renderHeading: func(depth int, _ section, text string) string {
		return strings.Repeat("#", depth+2) + " " + renderMarkdownInline(text) + "\n"
	},
	renderInline:   renderMarkdownInline,
	renderVerbatim: markdown.DisableScriptLinks,
	renderNotice:   func(text string) string { return "> " + renderMarkdownInline(text) + "\n" },
	renderWordRun: func(p wordRun) string {
		mark := [...]string{equalOperation: "", deleteOperation: "~~", insertOperation: "**"}[p.operation]
		return mark + renderMarkdownInline(p.text) + mark
	},
	renderCode: func(lines []string) string {
		code := strings.Join(lines, "\n  ")
		fence := diff.Fence(code, "```")
		return "  " + fence + "diff\n  " + strings.ReplaceAll(code, "\n  \n", "\n\n") + "\n  " + fence + "\n"
	},
}

var (
	// blockStartPattern is what would open a list, or underline a heading, at the start of a line.
	blockStartPattern = lazy.Regexp(`^(?:\d+([.)])(?: |$)|([-+=]))`)
	// unescapablePattern matches what has no portable escape: the start of a tag, a backtick, and
	// what a code host would turn into a notification or a link to an issue. It is printed as code.
	// It also matches a plain URL, which is printed as it is, since an escape would become part of the link.
	unescapablePattern = lazy.Regexp("\\bhttps?://[\\w./:?=%#~+-]*[a-zA-Z\\d/]|\\B(?:@[\\w/-]+|#\\d+\\b)|<[^\\s=][^\\s>]*>?|`+")
)

// renderMarkdownInline keeps the code spans of a text, and makes the rest of it plain text.
func renderMarkdownInline(text string) string {
	var b strings.Builder
	code := func(span string) {
		if strings.HasSuffix(b.String(), "`") {
			b.WriteByte(' ')
		}
		b.WriteString(diff.Code(span))
	}
	for span, isCode := range diff.Spans(replaceControlCharacters(text)) {
		if isCode {
			code(span)
			continue
		}
		done := 0
		if strings.ContainsAny(span, "@#<`:") {
			for _, at := range unescapablePattern().FindAllStringIndex(span, -1) {
				escapeMarkdown(&b, span[done:at[0]])
				if match := span[at[0]:at[1]]; strings.HasPrefix(match, "http") {
					b.WriteString(match)
				} else {
					code(match)
				}
				done = at[1]
			}
		}
		escapeMarkdown(&b, span[done:])
	}
	escaped := strings.TrimSpace(b.String())
	if match := blockStartPattern().FindStringSubmatchIndex(escaped); match != nil {
		offset := max(match[2], match[4])
		return escaped[:offset] + `\` + escaped[offset:]
	}
	return escaped
}

func escapeMarkdown(b *strings.Builder, text string) {
	for i := range len(text) {
		switch c := text[i]; c {
		case '_':
			// Inside a word it is no emphasis.
			if i == 0 || i+1 == len(text) || !isWordByte(text[i-1]) || !isWordByte(text[i+1]) {
				b.WriteByte('\\')
			}
		case '&':
			// Only an entity needs an escape.
			if i+1 < len(text) && text[i+1] != ' ' {
				b.WriteByte('\\')
			}
		case '#':
			// After a letter, as in "C#", it neither opens nor closes a heading.
			if i == 0 || !isWordByte(text[i-1]) {
				b.WriteByte('\\')
			}
		case '\\', '*', '[', ']', '>', '~', '|', '$':
			b.WriteByte('\\')
		}
		b.WriteByte(text[i])
	}
}

func isWordByte(c byte) bool { return c != '_' && c < 0x80 && textdiff.IsIdentifierByte(c) }
