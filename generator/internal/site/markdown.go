package site

import (
	"bufio"
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/schemagen/schemagen/internal/markdown"
)

// markdownConverter parses HTML as inline tags only, so that the Markdown between them is rendered.
var markdownConverter = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(calloutParser{parser.NewBlockquoteParser()}, 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)),
	goldmark.WithExtensions(extension.Table, extension.Linkify),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 0))),
)

// writeMarkdown prints a text as HTML.
func (w *writer) writeMarkdown(source string) {
	if c := source[0] | 0x20; c >= 'a' && c <= 'z' && !strings.ContainsAny(source, "\n`*_[<&\\:@") {
		w.Put("<p>")
		w.writeEscapedText(source)
		w.Put("</p>")
		return
	}
	if !markdown.ExceedsParserLimits(source) && w.writeSimpleMarkdown(source) {
		return
	}
	// Providers repeat most of their short texts, but not those with code.
	const maxCachedBytes = 2048
	if len(source) > maxCachedBytes || strings.Contains(source, "```") {
		w.convertMarkdown(source)
		return
	}
	key := renderCacheKey{source, w.page.Root()}
	if known, found := w.htmlCache.Load(key); found {
		w.Put(known.(string))
		return
	}
	start := len(w.Buf)
	w.convertMarkdown(source)
	w.htmlCache.Store(key, string(w.Buf[start:]))
}

// renderCacheKey is all that the HTML of a text depends on.
type renderCacheKey struct{ source, root string }

func (w *writer) convertMarkdown(source string) {
	if markdown.ExceedsParserLimits(source) {
		w.Put("<pre>", html.EscapeString(source), "</pre>")
		return
	}
	if w.out == nil {
		w.out = bufio.NewWriter(w.Printer)
	}
	content, start, hasHTML := []byte(source), len(w.Buf), false
	document := markdownConverter.Parser().Parse(text.NewReader(content))
	// Neither the walk nor the printer can fail.
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := node.(*ast.Heading); ok {
			heading.Level = max(heading.Level, 2)
		} else if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = w.resolveURL(link.Destination)
		} else if image, ok := node.(*ast.Image); ok && entering {
			image.Destination = w.resolveURL(image.Destination)
		} else if node.Kind() == ast.KindRawHTML {
			hasHTML = true
		}
		return ast.WalkContinue, nil
	})
	_ = markdownConverter.Renderer().Render(w.out, content, document)
	if hasHTML {
		w.Buf = append(w.Buf[:start], balanceTags(w.Buf[start:])...)
	}
}

// resolveURL returns a page of the site for a link to the published docs, and nil for a link that is not to the web.
func (w *writer) resolveURL(destination []byte) []byte {
	if page := w.findLinkedPage(string(destination)); page != nil {
		return []byte(w.page.Root() + page.Path + ".html")
	}
	if isHTTPURL(destination) {
		return destination
	}
	return nil
}

func isHTTPURL(address []byte) bool {
	return bytes.HasPrefix(address, []byte("https://")) || bytes.HasPrefix(address, []byte("http://"))
}

// nodeRenderer prints the nodes that could run or fetch something, and highlights code.
type nodeRenderer struct{}

func (nodeRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(ast.KindRawHTML, renderRawHTML)
	register.Register(ast.KindLink, func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		return ast.WalkContinue, writeLink(out, node.(*ast.Link).Destination, entering)
	})
	// An image is a link to it, so that a page needs no network.
	register.Register(ast.KindImage, func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Parent().Kind() == ast.KindLink {
			return ast.WalkContinue, nil
		}
		return ast.WalkContinue, writeLink(out, node.(*ast.Image).Destination, entering)
	})
	register.Register(ast.KindAutoLink, func(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		link := node.(*ast.AutoLink)
		if !entering {
			if _, err := out.Write(util.EscapeHTML(link.Label(source))); err != nil {
				return ast.WalkStop, err
			}
		}
		if !isHTTPURL(link.URL(source)) {
			return ast.WalkContinue, nil
		}
		return ast.WalkContinue, writeLink(out, link.URL(source), entering)
	})
	register.Register(ast.KindFencedCodeBlock, func(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		block := node.(*ast.FencedCodeBlock)
		_, err := out.Write(appendCode(nil, string(block.Language(source)), string(block.Lines().Value(source))))
		return ast.WalkContinue, err
	})
}

func writeLink(out util.BufWriter, address []byte, entering bool) error {
	if address == nil {
		return nil
	}
	tag := "</a>"
	if entering {
		tag = formatLinkTag(address)
	}
	_, err := out.WriteString(tag)
	return err
}

func formatLinkTag(address []byte) string {
	return `<a href="` + string(util.EscapeHTML(util.URLEscape(address, true))) + `">`
}
