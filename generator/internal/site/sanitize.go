package site

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/schemagen/schemagen/internal/lazy"
)

var (
	allowedElements = strings.Fields(`a b blockquote br code dd del details dl dt em h2 h3 h4 h5 h6 hr i kbd li ol p pre
		span strong sub summary sup table tbody td th thead tr u ul`)
	allowedLink = lazy.Regexp(`^(?:https?://|(?:\.\./)?\w[\w/.-]*\.html$)`)
)

// renderRawHTML omits a comment, and serializes the tag of an allowed element with no attribute except href.
// Any other tag is text, and so is one that is never closed, such as the placeholder in "datasets/<table>".
func renderRawHTML(out util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	tag := node.(*ast.RawHTML).Segments.Value(source)
	if !entering || bytes.HasPrefix(tag, []byte("<!--")) {
		return ast.WalkSkipChildren, nil
	}
	tokenizer := html.NewTokenizer(bytes.NewReader(tag))
	tokenizer.Next()
	token := tokenizer.Token()
	if !isAllowedTag(token, tag, source) {
		_, err := out.Write(util.EscapeHTML(tag))
		return ast.WalkSkipChildren, err
	}
	token.Attr = slices.DeleteFunc(token.Attr, func(attribute html.Attribute) bool {
		return token.DataAtom != atom.A || attribute.Key != "href" || !allowedLink().MatchString(attribute.Val)
	})
	if token.DataAtom == atom.A && token.Type != html.EndTagToken && len(token.Attr) == 0 {
		return ast.WalkSkipChildren, nil
	}
	_, err := out.WriteString(token.String())
	return ast.WalkSkipChildren, err
}

func isAllowedTag(token html.Token, tag, source []byte) bool {
	isTag := token.Type == html.StartTagToken || token.Type == html.EndTagToken || token.Type == html.SelfClosingTagToken
	if !isTag || !slices.Contains(allowedElements, token.Data) {
		return false
	}
	writtenName := bytes.TrimLeft(tag, "</")[:len(token.Data)]
	return slices.Contains([]string{"br", "hr", "li", "p"}, token.Data) || bytes.Contains(source, []byte("</"+string(writtenName)+">"))
}

// balanceTags closes each element, so that none extends past its description.
func balanceTags(fragment []byte) []byte {
	nodes, err := html.ParseFragment(bytes.NewReader(fragment), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	var balanced bytes.Buffer
	for i := 0; i < len(nodes) && err == nil; i++ {
		err = html.Render(&balanced, nodes[i])
	}
	if err != nil {
		return []byte(html.EscapeString(string(fragment)))
	}
	return balanced.Bytes()
}
