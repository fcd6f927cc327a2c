package canonical

import (
	"math/big"
	"regexp"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

func (b *blockReader) hasAnyArgument(_ bool, names []string) bool {
	for i := range b.node.Items {
		if slices.Contains(names, b.node.Items[i].Name) {
			return true
		}
	}
	b.knownArguments = append(b.knownArguments, names...)
	return false
}

func (b *blockBuilder) hasAnyArgument(isStated bool, _ []string) bool { return isStated }

func (b *blockReader) bindGroups(name string, list *[][]string) {
	const expected = `a list of groups, such as [["name", "name_prefix"]]`
	isValid := true
	decodeList(b, name, expected, list, func(group *syntax.Node) []string {
		if isValid = isValid && b.expectKind(group, syntax.List, expected); !isValid {
			return nil
		}
		if len(group.Items) == 0 {
			b.reportError(group, "name at least one field in it, or remove it", "%s has an empty group", name)
		}
		return decodeElements(group, b.decodeStringNode)
	})
}

func (b *blockBuilder) bindGroups(name string, list *[][]string) {
	if *list != nil {
		b.setAttribute(name, newListNode(*list, func(group []string) syntax.Node { return newListNode(group, b.buildStringNode) }))
	}
}

func (b *blockReader) bindValueMappings(name string, list *[]model.ValueMapping) {
	const expected = `a list of pairs, such as [["old", "new"]]`
	n := b.readArgument(name)
	if n == nil || !b.expectKind(n, syntax.List, expected) {
		return
	}
	isMapped := map[model.Value]bool{}
	for i := range n.Items {
		pair := &n.Items[i]
		if pair.Kind != syntax.List || len(pair.Items) != 2 {
			b.reportKindMismatch(pair, expected)
			return
		}
		mapping := model.ValueMapping{Old: b.decodeValueNode(&pair.Items[0]), New: b.decodeValueNode(&pair.Items[1])}
		if isMapped[mapping.Old] {
			b.reportError(pair, "keep one pair for each old value", "%s maps an old value twice", name)
		}
		isMapped[mapping.Old] = true
		*list = append(*list, mapping)
	}
}

func (b *blockBuilder) bindValueMappings(name string, list *[]model.ValueMapping) {
	if len(*list) > 0 {
		b.setAttribute(name, newListNode(*list, func(mapping model.ValueMapping) syntax.Node {
			return newListNode([]model.Value{mapping.Old, mapping.New}, b.buildValueNode)
		}))
	}
}

// inheritGroups adds the groups of the shape that the block names, which has already been read.
func (b *blockReader) inheritGroups(facts *model.Facts) {
	base := b.node.Item("shape")
	if base == nil || b.shapes[base.Text] == nil || b.shapes[base.Text].facts.Constraints == nil {
		return
	}
	inherited, own := b.shapes[base.Text].facts.Constraints, *facts.GetConstraints()
	own.ExactlyOneOf = slices.Concat(inherited.ExactlyOneOf, own.ExactlyOneOf)
	own.AtLeastOneOf = slices.Concat(inherited.AtLeastOneOf, own.AtLeastOneOf)
	facts.Constraints = &own
}

// validateFacts rejects facts that contradict each other. Those that depend on other fields are findings of internal/lint.
func (b *blockReader) validateFacts(facts *model.Facts) {
	if successor := facts.Successor; successor != nil && successor.Path == "" {
		b.reportError(b.node, `add successor = "PATH"`, "%s has no successor path", describeNode(b.node))
	} else if successor != nil && successor.Inverted && successor.Values != nil {
		b.reportError(b.node, "keep one of the two", "%s has both successor_inverted and successor_values", describeNode(b.node))
	}
	c := facts.Constraints
	if c == nil {
		return
	}
	lower, upper := b.parseBound("min", c.Min), b.parseBound("max", c.Max)
	if lower != nil && upper != nil && lower.Cmp(upper) > 0 {
		b.reportError(b.node.Item("min"), "lower min or raise max", "%s has min above max", describeNode(b.node))
	}
	if c.MaxLength > 0 && c.MinLength > c.MaxLength {
		b.reportError(b.node.Item("min_length"), "lower min_length or raise max_length", "%s has min_length above max_length", describeNode(b.node))
	}
	if c.MaxSize > 0 && c.MinSize > c.MaxSize {
		b.reportError(b.node.Item("min_size"), "lower min_size or raise max_size", "%s has min_size above max_size", describeNode(b.node))
	}
	if c.Pattern == "" {
		return
	}
	if _, err := regexp.Compile(c.Pattern); err != nil {
		b.reportError(b.node.Item("pattern"), "write a regular expression in Go's syntax, with each backslash doubled", "invalid pattern: %v", err)
	}
}

// parseBound returns nil for a bound that is unstated or invalid.
func (b *blockReader) parseBound(name string, bound model.Value) *big.Float {
	if bound == "" {
		return nil
	}
	number, isNumber := new(big.Float).SetString(string(bound))
	if !isNumber {
		b.reportKindMismatch(b.node.Item(name), "a number, without quotes")
	}
	return number
}
