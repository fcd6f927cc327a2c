package markdown

import "strings"

// CodeBlock is a fenced code block.
type CodeBlock struct {
	// Info is the text after the opening fence, such as a language.
	Info, Code string
	// Line is the number of the opening fence's line, from 1.
	Line int
	// IsClosed is false for a block that ends with the source.
	IsClosed bool
}

// SplitCodeBlocks returns source without its fenced code blocks, and those blocks.
func SplitCodeBlocks(source string) (prose string, blocks []CodeBlock) {
	if !strings.Contains(source, "```") && !strings.Contains(source, "~~~") {
		return source, nil
	}
	var (
		outside, code strings.Builder
		fence         string
		lineNumber    int
	)
	for line := range strings.Lines(source) {
		lineNumber++
		trimmed := strings.TrimSpace(line)
		isFence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		var info string
		if isFence {
			info = strings.TrimLeft(trimmed, trimmed[:1])
		}
		switch {
		case fence == "" && isFence && !strings.Contains(info, "`"):
			fence = trimmed[:len(trimmed)-len(info)]
			blocks = append(blocks, CodeBlock{Info: strings.TrimSpace(info), Line: lineNumber})
			outside.WriteByte('\n')
		case fence == "":
			outside.WriteString(line)
		case strings.HasPrefix(trimmed, fence) && info == "":
			blocks[len(blocks)-1].Code, blocks[len(blocks)-1].IsClosed, fence = code.String(), true, ""
			code.Reset()
		default:
			code.WriteString(line)
		}
	}
	if fence != "" {
		blocks[len(blocks)-1].Code = code.String()
	}
	return outside.String(), blocks
}
