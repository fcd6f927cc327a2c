package site

import (
	"strconv"
	"strings"
)

// writeSimpleMarkdown prints source as goldmark would, if it has only the common blocks, none of them nested, as nearly
// all descriptions do. Otherwise it prints nothing and reports false. A test holds the two equal.
func (w *writer) writeSimpleMarkdown(source string) bool {
	start := len(w.Buf)
	for source != "" {
		var isSimple bool
		if source, isSimple = w.writeSimpleBlock(source); !isSimple {
			w.Buf = w.Buf[:start]
			return false
		}
		source = strings.TrimLeft(source, "\n")
	}
	return true
}

// writeSimpleBlock prints the block that starts source, and returns what follows it.
func (w *writer) writeSimpleBlock(source string) (rest string, isSimple bool) {
	marker, content, _ := strings.Cut(source, " ")
	switch {
	case strings.HasPrefix(source, "```"):
		return w.writeSimpleFence(source)
	case hasBullet(source):
		return w.writeSimpleList(source)
	case len(marker) >= 2 && len(marker) <= 6 && strings.Trim(marker, "#") == "":
		title, rest, _ := strings.Cut(content, "\n")
		level := strconv.Itoa(len(marker))
		return rest, !strings.Contains(title, "#") && w.writeSimpleLines("<h"+level+">", title, "</h"+level+">\n")
	case len(marker) == 2 && calloutClasses[marker] != "":
		paragraph, rest := cutParagraph(content)
		return rest, w.writeSimpleLines(`<blockquote class="`+calloutClasses[marker]+`"><p>`, paragraph, "</p>\n</blockquote>\n")
	}
	paragraph, rest := cutParagraph(source)
	return rest, w.writeSimpleLines("<p>", paragraph, "</p>\n")
}

func hasBullet(source string) bool {
	return strings.HasPrefix(source, "* ") || strings.HasPrefix(source, "- ")
}

// cutParagraph cuts source around the line break that precedes a blank line, a bullet or a fence.
func cutParagraph(source string) (paragraph, rest string) {
	for length := 0; ; length++ {
		line, rest, _ := strings.Cut(source[length:], "\n")
		length += len(line)
		if rest == "" || rest[0] == '\n' || hasBullet(rest) || strings.HasPrefix(rest, "```") {
			return source[:length], rest
		}
	}
}

// writeSimpleLines prints the lines of a paragraph between two tags.
func (w *writer) writeSimpleLines(opening, paragraph, closing string) bool {
	w.Put(opening)
	for line := range strings.SplitSeq(paragraph, "\n") {
		if !isParagraphLine(line) || !w.writeSimpleInline(line) {
			return false
		}
		w.Put("\n")
	}
	w.Buf = append(w.Buf[:len(w.Buf)-1], closing...)
	return true
}

// isParagraphLine reports whether line can start no other block, and cannot end in a hard break.
func isParagraphLine(line string) bool {
	return line != "" && (isLetter(line[0]) || strings.IndexByte("`(['\"", line[0]) >= 0 || strings.HasPrefix(line, "**")) && line[len(line)-1] != ' '
}

func (w *writer) writeSimpleFence(source string) (rest string, isSimple bool) {
	syntax, content, _ := strings.Cut(source[len("```"):], "\n")
	code, rest, isClosed := strings.Cut(content, "```")
	if !isClosed || !strings.HasSuffix(code, "\n") || rest != "" && rest[0] != '\n' || strings.Trim(syntax, "abcdefghijklmnopqrstuvwxyz") != "" {
		return "", false
	}
	w.Buf = appendCode(w.Buf, syntax, code)
	return rest, true
}

// writeSimpleList prints a list of which each item is one paragraph.
func (w *writer) writeSimpleList(source string) (rest string, isSimple bool) {
	var items []string
	bullet, opening, closing := source[:len("* ")], "<li>", "</li>\n"
	for rest = source; strings.HasPrefix(strings.TrimLeft(rest, "\n"), bullet); {
		// A blank line between two items makes each a paragraph.
		if rest[0] == '\n' {
			opening, closing = "<li>\n<p>", "</p>\n</li>\n"
		}
		var item string
		item, rest = cutParagraph(strings.TrimLeft(rest, "\n")[len(bullet):])
		items = append(items, item)
	}
	w.Put("<ul>\n")
	for _, item := range items {
		if !w.writeSimpleLines(opening, item, closing) {
			return "", false
		}
	}
	w.Put("</ul>\n")
	return rest, true
}
