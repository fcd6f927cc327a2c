package gosyntax

import (
	"go/doc/comment"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
)

// codePlaceholder stands for the content of a code fence while gofmt's rules rewrite the text around it.
const codePlaceholder = "schemagenCodePlaceholder"

const placeholderLine = "\n\t" + codePlaceholder

func (c Comment) reformatComment() Doc {
	// Examples are most of a long comment, and gofmt only indents them.
	if !strings.Contains(string(c), codePlaceholder) {
		prose, codeBlocks := convertMarkdown(string(c), true)
		if formatted, isStable := applyGofmtRules(prose, len(codeBlocks)); isStable {
			return restoreCodeBlocks(formatted, codeBlocks)
		}
	}
	return c.reformatWithCode()
}

func (c Comment) reformatWithCode() Doc {
	converted, _ := convertMarkdown(string(c), false)
	if formatted, isStable := applyGofmtRules(converted, 0); isStable {
		return Doc(formatted)
	}
	return Doc("Text:\n\n\t" + strings.Join(strings.Fields(string(c)), " "))
}

// applyGofmtRules rewrites doc until it no longer changes, which can take several passes.
// It fails if a pass leaves fewer than placeholderCount placeholders as lines of code, as it does in a list item.
func applyGofmtRules(doc string, placeholderCount int) (formatted string, isStable bool) {
	const maxPasses = 6
	for range maxPasses {
		var parser comment.Parser
		var printer comment.Printer
		parsed := parser.Parse(doc)
		if len(parsed.Content) == 0 && len(parsed.Links) > 0 {
			parsed.Content = parser.Parse("Links:").Content
		}
		next := string(NewComment(string(printer.Comment(parsed))))
		if strings.Count(next, placeholderLine) < placeholderCount {
			break
		}
		if next == doc {
			return doc, true
		}
		doc = next
	}
	return "", false
}

// convertMarkdown reformats fenced code and headings, which doc comments write in their own way.
// With extractsCode, it writes a placeholder for each block of code that starts with a word, and returns those blocks.
func convertMarkdown(source string, extractsCode bool) (converted string, codeBlocks []string) {
	var doc []byte
	for hasLine := true; hasLine; {
		var line string
		line, source, hasLine = strings.Cut(source, "\n")
		bare := strings.TrimSpace(line)
		backticks := bare[:len(bare)-len(strings.TrimLeft(bare, "`"))]
		switch {
		case len(backticks) >= 3 && !strings.Contains(bare[len(backticks):], "`"):
			var code string
			code, source = cutFencedCode(source, backticks)
			doc = append(doc, '\n')
			if extractsCode && code != "" && text.IsWordByte(code[0]) && code[0] > '9' && strings.HasSuffix(code, "\n") && !strings.HasSuffix(code, "\n\n") {
				codeBlocks, code = append(codeBlocks, code), codePlaceholder+"\n"
			}
			for codeLine := range strings.Lines(code) {
				doc = append(append(doc, '\t'), codeLine...)
			}
		case strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " "):
			doc = append(doc, "\n#"+strings.TrimLeft(line, "#")+"\n"...)
		default:
			doc = append(doc, line...)
		}
		doc = append(doc, '\n')
	}
	return string(doc), codeBlocks
}

// cutFencedCode cuts source around the first line that is fence.
func cutFencedCode(source, fence string) (code, rest string) {
	length := 0
	for line := range strings.Lines(source) {
		if strings.TrimSpace(line) == fence {
			return source[:length], source[length+len(line):]
		}
		length += len(line)
	}
	return source, ""
}

// restoreCodeBlocks replaces each placeholder.
func restoreCodeBlocks(doc string, codeBlocks []string) Doc {
	if len(codeBlocks) == 0 {
		return Doc(doc)
	}
	size := len(doc)
	for _, code := range codeBlocks {
		size += len(code) + strings.Count(code, "\n")
	}
	var out strings.Builder
	out.Grow(size)
	for _, code := range codeBlocks {
		before, after, _ := strings.Cut(doc, placeholderLine)
		out.WriteString(before)
		for line := range strings.SplitSeq(strings.TrimSuffix(code, "\n"), "\n") {
			out.WriteByte('\n')
			if line != "" {
				out.WriteByte('\t')
				out.WriteString(line)
			}
		}
		doc = after
	}
	out.WriteString(doc)
	return Doc(out.String())
}
