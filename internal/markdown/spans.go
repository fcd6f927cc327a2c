package markdown

import (
	"html"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/schemagen/schemagen/internal/lazy"
)

// Span is a run of rendered text.
type Span struct {
	Text   string
	IsCode bool
	// URL is the destination of a link. It is set only for http and https.
	URL string
}

var (
	// htmlMarkup matches comments and the tags of common elements. Any other tag, such as <name>, is a placeholder.
	htmlMarkup = lazy.Regexp(`(?is)<!--.*?-->|</?(?:a|b|i|u|p|em|strong|span|div|code|pre|tt|kbd|br|hr|wbr|ul|ol|li|dl|dt|dd|sub|sup|img|h[1-6]|` +
		`table|thead|tbody|tr|td|th|details|summary|blockquote|pulumi-[a-z]+)(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*)?/?>`)
	inlineTag        = lazy.Regexp(`(?i)^</?(?:a|b|i|u|em|strong|span|code|tt|kbd|wbr|sub|sup)\b`)
	languageTag      = lazy.Regexp(`<span\s+pulumi-lang-[^>]*>|</span>`)
	shortcodePattern = lazy.Regexp(`\{\{[%<].*?[%>]\}\}`)
	calloutStart     = lazy.Regexp(`(?m)^[ \t]*[-~!]> *`)
	webURL           = lazy.Regexp(`(?i)^https?://[^\s<>]+$`)
)

var getParser = sync.OnceValue(goldmark.DefaultParser)

// ParseSpans returns the rendered text of the source, on one line.
// It drops HTML tags, comments, shortcodes, emphasis and fenced code, and decodes entities.
func ParseSpans(source string) []Span {
	source, _ = SplitCodeBlocks(source)
	if strings.ContainsAny(source, "{>") {
		source = calloutStart().ReplaceAllString(shortcodePattern().ReplaceAllString(source, ""), "")
	}
	// Pulumi's bridge writes these tags even inside code spans, and not always in pairs.
	if strings.Contains(source, "pulumi-lang-") || strings.Count(source, "</span>") > strings.Count(source, "<span") {
		source = languageTag().ReplaceAllString(source, "")
	}
	collector := spanCollector{source: []byte(source)}
	if ExceedsParserLimits(source) {
		collector.addSpan(Span{Text: stripHTMLMarkup(source)})
	} else {
		_ = ast.Walk(getParser().Parse(text.NewReader(collector.source)), collector.visitNode) // The visitor returns no error.
	}
	return collector.finishSpans()
}

func stripHTMLMarkup(source string) string {
	return html.UnescapeString(htmlMarkup().ReplaceAllStringFunc(source, func(tag string) string {
		if inlineTag().MatchString(tag) {
			return ""
		}
		return " "
	}))
}

type spanCollector struct {
	source []byte
	spans  []Span
	// pendingText is the plain text since the last span, and url the link that it is in.
	pendingText strings.Builder
	url         string
}

func (c *spanCollector) addSpan(span Span) {
	if !span.IsCode {
		c.pendingText.WriteString(span.Text)
		return
	}
	c.flushText()
	span.URL = c.url
	c.spans = append(c.spans, span)
}

var whitespacePattern = lazy.Regexp(`[\s\x{a0}]+`)

func (c *spanCollector) flushText() {
	if c.pendingText.Len() > 0 {
		c.spans = append(c.spans, Span{Text: whitespacePattern().ReplaceAllString(c.pendingText.String(), " "), URL: c.url})
		c.pendingText.Reset()
	}
}

func (c *spanCollector) finishSpans() []Span {
	c.flushText()
	if last := len(c.spans) - 1; last >= 0 {
		c.spans[0].Text = strings.TrimLeft(c.spans[0].Text, " ")
		c.spans[last].Text = strings.TrimRight(c.spans[last].Text, " ")
	}
	return c.spans
}

func (c *spanCollector) setURL(url string) {
	c.flushText()
	c.url = webURL().FindString(url)
}

func (c *spanCollector) visitNode(node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch node := node.(type) {
	case *ast.Link:
		c.setURL("")
		if entering {
			c.setURL(string(node.Destination))
		}
	case *ast.Emphasis:
		c.addSpan(Span{Text: c.getLiteralDelimiter(node)})
	case *ast.CodeSpan:
		if entering {
			var code strings.Builder
			for child := node.FirstChild(); child != nil; child = child.NextSibling() {
				code.Write(child.(*ast.Text).Segment.Value(c.source))
			}
			c.addSpan(Span{Text: whitespacePattern().ReplaceAllString(code.String(), " "), IsCode: true})
		}
		return ast.WalkSkipChildren, nil
	default:
		if entering {
			c.visitLeaf(node)
		}
		if node.Type() == ast.TypeBlock {
			c.addSpan(Span{Text: " "})
		}
	}
	return ast.WalkContinue, nil
}

func (c *spanCollector) visitLeaf(node ast.Node) {
	switch node := node.(type) {
	case *ast.Text:
		c.addSpan(Span{Text: html.UnescapeString(string(util.UnescapePunctuations(node.Segment.Value(c.source))))})
		if node.SoftLineBreak() || node.HardLineBreak() {
			c.addSpan(Span{Text: " "})
		}
	case *ast.ListItem:
		c.addSpan(Span{Text: " • "})
	case *ast.AutoLink:
		c.setURL(string(node.URL(c.source)))
		c.addSpan(Span{Text: string(node.Label(c.source))})
		c.setURL("")
	case *ast.RawHTML:
		c.addSpan(Span{Text: stripHTMLMarkup(string(node.Segments.Value(c.source)))})
	case *ast.HTMLBlock:
		content := string(node.Lines().Value(c.source))
		if node.HasClosure() {
			content += string(node.ClosureLine.Value(c.source))
		}
		c.addSpan(Span{Text: stripHTMLMarkup(content)})
	case *ast.CodeBlock:
		// Descriptions are often indented by the source code that they were written in.
		c.addSpan(Span{Text: stripHTMLMarkup(string(node.Lines().Value(c.source)))})
	}
}

// getLiteralDelimiter returns the delimiter of emphasis that is part of a pattern or a name, as in a/*/b/* and __init__, or "".
func (c *spanCollector) getLiteralDelimiter(node *ast.Emphasis) string {
	first, isText := node.FirstChild().(*ast.Text)
	if !isText || first.Segment.Start < node.Level {
		return ""
	}
	start := first.Segment.Start - node.Level
	delimiter := string(c.source[start:first.Segment.Start])
	inside, _ := utf8.DecodeRune(c.source[first.Segment.Start:])
	before, _ := utf8.DecodeLastRune(c.source[:start])
	isLiteral := delimiter == "__" && unicode.IsLower(inside) ||
		delimiter == "*" && (strings.ContainsRune("/.:,-", inside) || strings.ContainsRune("/=", before) || unicode.IsDigit(before))
	if !isLiteral {
		return ""
	}
	return delimiter
}
