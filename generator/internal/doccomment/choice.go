package doccomment

import (
	"html"
	"strings"

	"github.com/schemagen/schemagen/internal/markdown"
)

// A Pulumi schema's descriptions hold every language at once, inside these marks.
const (
	inlineOpen        = "<span pulumi-lang-"
	inlineClose       = "</span>"
	shortcode         = "{{% "
	codeChooserMarker = "PulumiCodeChooser"
)

// hasLanguageMarks reports whether text may have one of those marks.
func hasLanguageMarks(text string) bool {
	return strings.Contains(text, "{{%") || containsText(text, '<') && (strings.Contains(text, inlineOpen) || strings.Contains(text, codeChooserMarker))
}

// chooseLanguage keeps only the reader's language.
// If unmarked, other languages' code goes outside the marks too.
func (w *Writer) chooseLanguage(text string, unmarked bool) string {
	if strings.Contains(text, inlineOpen) {
		text = w.chooseInline(text)
	}
	if unmarked || strings.Contains(text, shortcode) || strings.Contains(text, codeChooserMarker) {
		text = chooseBlocks(text, w.getFenceLanguage(), unmarked)
	}
	return text
}

// hasCodeIn reports whether a text has a code fence for a reader of a Pulumi SDK.
func (w *Writer) hasCodeIn(text string) bool {
	return (w.exampleSyntax != "" || w.sdk != nil && w.sdk.Docs.SchemaKey != "") && strings.Contains(text, "```") && strings.Contains(text, "```"+w.getFenceLanguage()+"\n")
}

// chooseInline replaces each span by its attribute for the language, or else by its content.
func (w *Writer) chooseInline(text string) string {
	attribute := "pulumi-lang-" + w.getFenceLanguage() + `="`
	if w.sdk != nil && w.sdk.Docs.SchemaKey != "" {
		attribute = "pulumi-lang-" + w.sdk.Docs.SchemaKey + `="`
	} else if w.exampleSyntax == "csharp" {
		attribute = `pulumi-lang-dotnet="`
	}
	var out strings.Builder
	for {
		start := strings.Index(text, inlineOpen)
		if start < 0 {
			break
		}
		span, rest, closed := strings.Cut(text[start:], inlineClose)
		attributes, choice, opened := strings.Cut(span, `">`)
		if !closed || !opened {
			break
		}
		if _, value, found := strings.Cut(attributes, attribute); found {
			value, _, _ = strings.Cut(value, `"`)
			choice = html.UnescapeString(value)
		}
		out.WriteString(text[:start])
		out.WriteString(choice)
		text = rest
	}
	out.WriteString(text)
	return out.String()
}

// markupRegion is a stretch of a description between a pair of marks.
type markupRegion struct {
	// start is the number of lines that were kept before it.
	start            int
	isKept, isPassed bool
}

// chooseBlocks drops the marks and the code of other languages. An example that
// has code in other languages only is dropped whole, with its heading.
// If unmarked, such code goes outside the marks too, unless it may well be data.
func chooseBlocks(text, syntax string, unmarked bool) string {
	var (
		lines []string
		open  []markupRegion
		fence markdown.FenceState
	)
	for line := range strings.SplitSeq(text, "\n") {
		if fence.ScanLine(line) {
			foreign := isOtherLanguage(fence.Syntax, syntax) && (len(open) > 0 || unmarked && fence.Syntax != "yaml" && fence.Syntax != "hcl")
			if len(open) > 0 {
				inner := &open[len(open)-1]
				inner.isPassed, inner.isKept = inner.isPassed || foreign, inner.isKept || !foreign
			}
			if !foreign {
				lines = append(lines, line)
			}
			continue
		}
		switch mark := strings.Join(strings.Fields(line), ""); mark {
		case "{{%examples%}}", "{{%example%}}", "<!--StartPulumiCodeChooser-->":
			open = append(open, markupRegion{start: len(lines)})
		case "{{%/examples%}}", "{{%/example%}}", "<!--EndPulumiCodeChooser-->":
			lines, open = closeRegion(lines, open)
		default:
			if mark != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, strings.TrimRight(line, " \t"))
			}
		}
	}
	return strings.Join(lines, "\n")
}

func closeRegion(lines []string, open []markupRegion) ([]string, []markupRegion) {
	if len(open) == 0 {
		return lines, open
	}
	closed, open := open[len(open)-1], open[:len(open)-1]
	if len(open) > 0 {
		outer := &open[len(open)-1]
		outer.isKept, outer.isPassed = outer.isKept || closed.isKept, outer.isPassed || closed.isPassed
	}
	if closed.isPassed && !closed.isKept {
		lines = lines[:closed.start]
	}
	return lines, open
}

// isOtherLanguage reports whether code is a program in another language. A reader of the schema's own names gets every Pulumi language's.
func isOtherLanguage(syntax, reader string) bool {
	switch syntax {
	case "typescript", "python", "go", "csharp", "java", "yaml":
		return syntax != reader && reader != terraformSyntax
	case "javascript", "fsharp", "hcl", "pcl":
		return true
	}
	return false
}
