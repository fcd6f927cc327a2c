package canonical

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// blockReader reads one block. It records the names that were read, so that reportUnreadItems can report the rest.
type blockReader struct {
	*decoder
	node *syntax.Node
	// knownArguments holds the names of arguments, and opened those of nested blocks.
	knownArguments, knownBlocks []string
}

// openBlock starts on a block. Blocks are recycled, since a large schema has a hundred thousand.
func (d *decoder) openBlock(n *syntax.Node) *blockReader {
	if len(d.freeBlocks) == 0 {
		return &blockReader{decoder: d, node: n}
	}
	b := d.freeBlocks[len(d.freeBlocks)-1]
	d.freeBlocks = d.freeBlocks[:len(d.freeBlocks)-1]
	b.node, b.knownArguments, b.knownBlocks = n, b.knownArguments[:0], b.knownBlocks[:0]
	return b
}

// reportUnreadItems reports each item that was not read.
func (b *blockReader) reportUnreadItems() {
	for i := range b.node.Items {
		switch item := &b.node.Items[i]; {
		case item.IsBlock() && slices.Contains(b.knownBlocks, item.Name), !item.IsBlock() && slices.Contains(b.knownArguments, item.Name):
		case slices.Contains(b.knownBlocks, item.Name):
			b.reportError(item, "write it as "+item.Name+" { ... }", "%q is a block here, not an argument", item.Name)
		case slices.Contains(b.knownArguments, item.Name):
			b.reportError(item, "write it as "+item.Name+" = ...", "%q is an argument here, not a block", item.Name)
		case b.node.Name == "block" && (item.Name == "required" || item.Name == "optional"):
			b.reportError(item, "a block is optional unless it has min_items = 1 or more", "a block takes no %q", item.Name)
		default:
			known := slices.Concat(b.knownArguments, b.knownBlocks)
			b.reportError(item, suggestName(item.Name, known), "%s takes no %q", describeNode(b.node), item.Name)
		}
	}
	b.freeBlocks = append(b.freeBlocks, b)
}

func suggestName(name string, known []string) string {
	return text.FormatSuggestion(name, known, "use one of: "+strings.Join(known, ", "))
}

func describeNode(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.LabelledBlock:
		return n.Name + " " + strconv.Quote(n.Text)
	case n.Name == "":
		return "this"
	}
	return n.Name
}

// readArgument returns the argument of that name, or nil.
func (b *blockReader) readArgument(name string) *syntax.Node {
	b.knownArguments = append(b.knownArguments, name)
	for i := range b.node.Items {
		if item := &b.node.Items[i]; item.Name == name && !item.IsBlock() {
			return item
		}
	}
	return nil
}

// readBlocks yields the nested blocks of one type.
func (b *blockReader) readBlocks(name string) iter.Seq[*syntax.Node] {
	b.knownBlocks = append(b.knownBlocks, name)
	return func(yield func(*syntax.Node) bool) {
		for i := range b.node.Items {
			if item := &b.node.Items[i]; item.Name == name && item.IsBlock() && !yield(item) {
				return
			}
		}
	}
}

// findSingleBlock returns the nested block of a type that may appear once, or nil.
func (b *blockReader) findSingleBlock(name string) (first *syntax.Node) {
	for n := range b.readBlocks(name) {
		if first != nil {
			b.reportDuplicate(n, b.getPosition(first))
			continue
		}
		first = n
	}
	return first
}

// requireArgument reports an argument that was left out.
func (b *blockReader) requireArgument(name, example string) {
	if b.node.Item(name) == nil {
		b.reportError(b.node, "add "+name+" = "+example, "%s has no %s", describeNode(b.node), name)
	}
}

// decodeArgument stores the decoded value of an argument, if the block has it.
func decodeArgument[T any](b *blockReader, name string, target *T, decode func(*syntax.Node) T) {
	if n := b.readArgument(name); n != nil {
		*target = decode(n)
	}
}

// decodeList is decodeArgument for each element of a list. An empty list is not nil.
func decodeList[T any](b *blockReader, name, expected string, target *[]T, decode func(*syntax.Node) T) {
	if n := b.readArgument(name); n != nil && b.expectKind(n, syntax.List, expected) {
		*target = decodeElements(n, decode)
	}
}

func decodeElements[T any](list *syntax.Node, decode func(*syntax.Node) T) []T {
	elements := make([]T, len(list.Items))
	for i := range list.Items {
		elements[i] = decode(&list.Items[i])
	}
	return elements
}

const listExample = `a list, such as ["a", "b"]`

func (b *blockReader) bindText(name string, s *string) {
	decodeArgument(b, name, s, b.decodeStringNode)
}
func (b *blockReader) bindProse(name string, s *string) {
	decodeArgument(b, name, s, b.decodeProseNode)
}
func (b *blockReader) bindFlag(name string, set *bool) {
	decodeArgument(b, name, set, b.decodeBoolNode)
}
func (b *blockReader) bindValue(name string, v *model.Value) {
	decodeArgument(b, name, v, b.decodeValueNode)
}
func (b *blockReader) bindType(name string, t **model.Type) {
	decodeArgument(b, name, t, b.decodeTypeNode)
}

func (b *blockReader) bindTexts(name string, list *[]string) {
	decodeList(b, name, listExample, list, b.decodeStringNode)
}

func (b *blockReader) bindValues(name string, list *[]model.Value) {
	decodeList(b, name, listExample, list, b.decodeValueNode)
}

func (b *blockReader) bindTextMap(name string, m *map[string]string) {
	if n := b.readArgument(name); n != nil {
		*m = decodeMap(b.decoder, n, b.decodeStringNode)
	}
}

func (b *blockReader) bindLanguage(l *model.Language) {
	if n := b.readArgument("language"); n != nil {
		*l = decodeMap(b.decoder, n, b.decodeValueNode)
	}
}

func decodeMap[V any](d *decoder, n *syntax.Node, read func(*syntax.Node) V) map[string]V {
	if !d.expectKind(n, syntax.Object, `an object, such as { a = "b" }`) {
		return nil
	}
	m := make(map[string]V, len(n.Items))
	for _, member := range d.sortMembers(n) {
		m[member.Name] = read(member)
	}
	return m
}

func (b *blockReader) bindFact(name string, f *model.Tristate) {
	if n := b.readArgument(name); n != nil {
		if *f = model.No; b.decodeBoolNode(n) {
			*f = model.Yes
		}
	}
}

func (b *blockReader) bindCount(name string, count *int) {
	n := b.readArgument(name)
	if n == nil {
		return
	}
	if number, err := strconv.Atoi(n.Text); n.Kind == syntax.Number && err == nil && number >= 0 {
		*count = number
	} else {
		b.reportKindMismatch(n, "a whole number, zero or more, without quotes")
	}
}

func (b *blockReader) bindChoice(name string, index *uint8, choices []string) {
	n := b.readArgument(name)
	if n == nil || !b.expectKind(n, syntax.String, `a string in quotes, such as "`+choices[1]+`"`) {
		return
	}
	if i := slices.Index(choices, n.Text); i >= 0 {
		*index = uint8(i)
	} else {
		b.reportError(n, suggestName(n.Text, choices), "%s cannot be %q", name, n.Text)
	}
}

func (b *blockReader) bindDeprecation(d *model.Deprecation) {
	switch n := b.readArgument("deprecated"); {
	case n == nil:
	case n.Kind == syntax.Keyword:
		d.Deprecated = b.decodeBoolNode(n)
	default:
		d.Deprecated, d.Message = true, b.decodeProseNode(n)
	}
}
