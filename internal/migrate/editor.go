package migrate

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/schemagen/schemagen/internal/tfconfig"
)

// edit replaces a range of a file. Edits nest: generate may render any range, with the edits inside it.
// The replacement is generated last, so that text which moves takes its own edits along.
type edit struct {
	start, end   int
	generateText func() string
	// isActive is set while generate runs, so that it can render its own range.
	isActive bool
}

// editor renders one file with its edits. Everything outside them stays byte for byte.
type editor struct {
	file *tfconfig.File
	// realName is the absolute path of the file, without links.
	realName string
	// readOnlyReason is empty for a file that may be edited.
	readOnlyReason string
	// isWrittenFirst marks a file with an edit that a later run could not find once the other files are edited.
	isWrittenFirst bool
	// edits is sorted by position, outermost first.
	edits []*edit
	// comments is filled in by listComments.
	comments []hcl.Range
	isLexed  bool
}

func (e *editor) sortEdits() {
	// Of two edits of one range, the later one wraps the earlier.
	slices.Reverse(e.edits)
	slices.SortStableFunc(e.edits, func(a, b *edit) int { return cmp.Or(a.start-b.start, b.end-a.end) })
}

// renderBytes returns the text between two offsets, with the edits that are entirely inside.
func (e *editor) renderBytes(start, end int) string {
	var output strings.Builder
	first, _ := slices.BinarySearchFunc(e.edits, start, func(each *edit, start int) int { return each.start - start })
	for _, each := range e.edits[first:] {
		if each.start >= end {
			break
		} else if each.isActive || each.start < start || each.end > end {
			continue
		}
		each.isActive = true
		output.Write(e.file.Data[start:each.start])
		output.WriteString(each.generateText())
		each.isActive, start = false, each.end
	}
	output.Write(e.file.Data[start:end])
	return output.String()
}

func (e *editor) renderEdits(source hcl.Range) string {
	return e.renderBytes(source.Start.Byte, source.End.Byte)
}

func (e *editor) getText(source hcl.Range) string { return string(source.SliceBytes(e.file.Data)) }

// renderFile returns the whole file. An edited block that was in canonical format is formatted again, to align it.
func (e *editor) renderFile() []byte {
	e.sortEdits()
	for _, block := range e.file.Body.Blocks {
		source := block.Range()
		e.edits = append(e.edits, &edit{start: source.Start.Byte, end: source.End.Byte, generateText: func() string {
			original, edited := e.getText(source), e.renderEdits(source)
			if edited != original && string(hclwrite.Format([]byte(original))) == original {
				return string(hclwrite.Format([]byte(edited)))
			}
			return edited
		}})
	}
	// The blocks were appended in order, and the reversal puts each before the edits of the same range.
	slices.Reverse(e.edits[:len(e.edits)-len(e.file.Body.Blocks)])
	e.sortEdits()
	content := []byte(e.renderBytes(0, len(e.file.Data)))
	if data := e.file.Data; bytes.Contains(data, []byte("\r\n")) && bytes.Count(data, []byte("\r\n")) == bytes.Count(data, []byte("\n")) {
		content = bytes.ReplaceAll(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
	}
	return content
}

// listComments returns the ranges of the comments between two offsets. A line comment includes its newline.
func (e *editor) listComments(start, end int) []hcl.Range {
	if !e.isLexed {
		e.comments, e.isLexed = lexComments(e.file.Data), true
	}
	byStart := func(comment hcl.Range, offset int) int { return comment.Start.Byte - offset }
	first, _ := slices.BinarySearchFunc(e.comments, start, byStart)
	last, _ := slices.BinarySearchFunc(e.comments, end, byStart)
	return e.comments[first:max(first, last)]
}

func lexComments(data []byte) (comments []hcl.Range) {
	tokens, _ := hclsyntax.LexConfig(data, "", hcl.InitialPos) // The text has been parsed.
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			comments = append(comments, token.Range)
		}
	}
	return comments
}

// collectComments returns, one to a line, the comments of a range that are outside the parts that are rendered elsewhere.
func (e *editor) collectComments(source hcl.Range, rendered ...hcl.Range) string {
	var lines strings.Builder
	for _, comment := range e.listComments(source.Start.Byte, source.End.Byte) {
		if !slices.ContainsFunc(rendered, func(part hcl.Range) bool { return part.ContainsOffset(comment.Start.Byte) }) {
			lines.WriteString(strings.TrimRight(e.getText(comment), "\r\n") + "\n")
		}
	}
	return lines.String()
}

func (e *editor) findLineStart(offset int) int {
	return bytes.LastIndexByte(e.file.Data[:offset], '\n') + 1
}

func (e *editor) isBlank(start, end int) bool {
	return len(bytes.TrimSpace(e.file.Data[start:end])) == 0
}

// extendToLines returns the range of an item with its comma and, if it has lines of its own,
// with those lines, the comments directly above them and the comment at their end.
func (e *editor) extendToLines(item hcl.Range) hcl.Range {
	data := e.file.Data
	rest := bytes.TrimLeft(bytes.TrimPrefix(bytes.TrimLeft(data[item.End.Byte:], " \t"), []byte(",")), " \t")
	item.End.Byte = len(data) - len(rest)
	start, end := e.findLineStart(item.Start.Byte), item.End.Byte
	if comments := e.listComments(end, end+1); len(comments) > 0 && data[comments[0].End.Byte-1] == '\n' {
		end = comments[0].End.Byte - 1
	}
	end += len(data[end:]) - len(bytes.TrimPrefix(data[end:], []byte("\r")))
	if !e.isBlank(start, item.Start.Byte) || end == len(data) || data[end] != '\n' {
		return item
	}
	for _, comment := range slices.Backward(e.listComments(0, start)) {
		lineStart := e.findLineStart(comment.Start.Byte)
		if comment.End.Byte != start || !e.isBlank(lineStart, comment.Start.Byte) {
			break
		}
		start = lineStart
	}
	item.Start.Byte, item.End.Byte = start, end+1
	return item
}

// getIndentation returns the leading whitespace of the line that holds an offset.
func (e *editor) getIndentation(offset int) string {
	line := e.file.Data[e.findLineStart(offset):offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// formatLines formats generated lines, and indents them. The lines inside a heredoc or a comment stay as they are.
func formatLines(lines, indentation string) string {
	formatted := hclwrite.Format([]byte(lines))
	tokens, _ := hclsyntax.LexConfig(formatted, "", hcl.InitialPos) // The result is parsed once it is whole.
	var output strings.Builder
	offset, startsLine, heredocDepth := 0, true, 0
	for _, token := range tokens {
		if startsLine && heredocDepth == 0 && token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenEOF {
			output.WriteString(indentation)
		}
		output.Write(formatted[offset:token.Range.End.Byte])
		offset, startsLine = token.Range.End.Byte, bytes.HasSuffix(token.Bytes, []byte("\n"))
		heredocDepth += map[hclsyntax.TokenType]int{hclsyntax.TokenOHeredoc: 1, hclsyntax.TokenCHeredoc: -1}[token.Type]
	}
	return output.String()
}
