package canonical

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// maxInlineLines is how many lines of text stay in the HCL. More go to a file beside it.
const maxInlineLines = 60

// blockBuilder writes one block. It leaves out each argument that has its zero value.
type blockBuilder struct {
	*document
	node syntax.Node
}

func (d *document) buildBlock(name string, body func(*blockBuilder)) syntax.Node {
	b := blockBuilder{document: d, node: syntax.Node{Kind: syntax.Block, Name: name}}
	body(&b)
	return b.node
}

func (d *document) buildLabelledBlock(name, label string, body func(*blockBuilder)) syntax.Node {
	n := d.buildBlock(name, body)
	n.Kind, n.Text = syntax.LabelledBlock, label
	return n
}

// buildTitledBlock is for a block whose label is optional.
func (d *document) buildTitledBlock(name, title string, body func(*blockBuilder)) syntax.Node {
	if title == "" {
		return d.buildBlock(name, body)
	}
	return d.buildLabelledBlock(name, title, body)
}

func (b *blockBuilder) addNode(n syntax.Node) { b.node.Items = append(b.node.Items, n) }

func (b *blockBuilder) setAttribute(name string, value syntax.Node) {
	value.Name = name
	b.addNode(value)
}

func newKeywordNode(word string) syntax.Node { return syntax.Node{Kind: syntax.Keyword, Text: word} }

func newStringNode(s string) syntax.Node { return syntax.Node{Kind: syntax.String, Text: s} }

func newCallNode(function string, arguments ...syntax.Node) syntax.Node {
	return syntax.Node{Kind: syntax.Call, Text: function, Items: arguments}
}

func newListNode[T any](elements []T, write func(T) syntax.Node) syntax.Node {
	return syntax.Node{Kind: syntax.List, Items: xslices.Map(elements, write)}
}

func newObjectNode[V any](m map[string]V, write func(V) syntax.Node) syntax.Node {
	object := blockBuilder{node: syntax.Node{Kind: syntax.Object}}
	for _, key := range slices.Sorted(maps.Keys(m)) {
		object.setAttribute(key, write(m[key]))
	}
	return object.node
}

func exceedsStringLimit(s string) bool { return syntax.CountTokens(s) > syntax.MaxStringTokens/2 }

func (d *document) buildStringNode(s string) syntax.Node {
	if !isNormalized(s) {
		return newVerbatimNode(s)
	}
	if exceedsStringLimit(s) {
		return newCallNode("file", newStringNode(d.attachFile("text", ".txt", s)))
	}
	return newStringNode(s)
}

func (b *blockBuilder) bindText(name string, s *string) {
	switch {
	case *s == "":
	case strings.HasSuffix(*s, "\n") && !exceedsStringLimit(*s) && isNormalized(*s) && syntax.IsHeredocSafe(*s):
		b.setAttribute(name, syntax.Node{Kind: syntax.Heredoc, Text: *s})
	default:
		b.setAttribute(name, b.buildStringNode(*s))
	}
}

func (b *blockBuilder) bindProse(name string, s *string) { b.bindAttachedProse(name, name, s) }

// bindAttachedProse names the file that holds long text for part.
func (b *blockBuilder) bindAttachedProse(name, part string, s *string) {
	switch breaks := strings.Count(*s, "\n"); {
	case *s == "":
	// A Markdown file in a repository is rendered, and its links can be followed.
	case breaks > maxInlineLines && markdown.DisableScriptLinks(*s) == *s || exceedsStringLimit(*s):
		b.setAttribute(name, newCallNode("file", newStringNode(b.attachFile(part, ".md", *s+"\n"))))
	case breaks > 0 && syntax.IsHeredocSafe(*s+"\n"):
		b.setAttribute(name, syntax.Node{Kind: syntax.Heredoc, Text: *s + "\n"})
	default:
		b.setAttribute(name, newStringNode(*s))
	}
}

func (b *blockBuilder) bindTexts(name string, list *[]string) {
	if *list != nil {
		b.setAttribute(name, newListNode(*list, b.buildStringNode))
	}
}

func (b *blockBuilder) bindTextMap(name string, m *map[string]string) {
	if len(*m) > 0 {
		b.setAttribute(name, newObjectNode(*m, b.buildStringNode))
	}
}

func (b *blockBuilder) bindLanguage(l *model.Language) {
	if len(*l) > 0 {
		b.setAttribute("language", newObjectNode(*l, b.buildValueNode))
	}
}

func (b *blockBuilder) bindFlag(name string, set *bool) {
	if *set {
		b.setAttribute(name, newKeywordNode("true"))
	}
}

func (b *blockBuilder) bindFact(name string, f *model.Tristate) {
	if *f != model.Unknown {
		b.setAttribute(name, newKeywordNode(strconv.FormatBool(*f == model.Yes)))
	}
}

func (b *blockBuilder) bindCount(name string, n *int) {
	if *n != 0 {
		b.setAttribute(name, syntax.Node{Kind: syntax.Number, Text: strconv.Itoa(*n)})
	}
}

func (b *blockBuilder) bindChoice(name string, index *uint8, choices []string) {
	if *index != 0 {
		b.setAttribute(name, newStringNode(choices[*index]))
	}
}

func (b *blockBuilder) bindValue(name string, v *model.Value) {
	if *v != "" {
		b.setAttribute(name, b.buildValueNode(*v))
	}
}

func (b *blockBuilder) bindValues(name string, list *[]model.Value) {
	if *list != nil {
		b.setAttribute(name, newListNode(*list, b.buildValueNode))
	}
}

func (b *blockBuilder) bindType(name string, t **model.Type) {
	if *t != nil {
		b.setAttribute(name, b.buildTypeNode(*t))
	}
}

func (b *blockBuilder) bindDeprecation(d *model.Deprecation) {
	if b.bindProse("deprecated", &d.Message); d.Message == "" {
		b.bindFlag("deprecated", &d.Deprecated)
	}
}

func (d *document) buildValueNode(v model.Value) syntax.Node {
	return d.buildNextValueNode(jsontext.NewDecoder(strings.NewReader(string(v))))
}

func (d *document) buildNextValueNode(decoder *jsontext.Decoder) syntax.Node {
	token, _ := decoder.ReadToken() // A model.Value is valid JSON.
	n := syntax.Node{Kind: syntax.List}
	switch token.Kind() {
	case '"':
		return d.buildStringNode(token.String())
	case '0':
		return syntax.Node{Kind: syntax.Number, Text: token.String()}
	case '{':
		n.Kind = syntax.Object
	case '[':
	default:
		return newKeywordNode(token.String())
	}
	for next := decoder.PeekKind(); next != ']' && next != '}' && next != 0; next = decoder.PeekKind() {
		var name string
		if n.Kind == syntax.Object {
			key, _ := decoder.ReadToken()
			name = key.String()
		}
		item := d.buildNextValueNode(decoder)
		item.Name = name
		n.Items = append(n.Items, item)
	}
	_, _ = decoder.ReadToken()
	return n
}
