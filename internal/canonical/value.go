package canonical

import (
	"slices"
	"strings"

	"encoding/json/jsontext"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

func (d *decoder) decodeValueNode(n *syntax.Node) model.Value {
	return model.Value(d.appendJSON(nil, n))
}

func (d *decoder) appendJSON(out []byte, n *syntax.Node) []byte {
	switch {
	case n.Kind == syntax.Number:
		return append(out, normalizeJSONNumber(n.Text)...)
	case n.Kind == syntax.Keyword && (n.Text == "true" || n.Text == "false" || n.Text == "null"):
		return append(out, n.Text...)
	case n.Kind == syntax.List:
		out = append(out, '[')
		for i := range n.Items {
			out = d.appendJSON(appendComma(out, i), &n.Items[i])
		}
		return append(out, ']')
	case n.Kind == syntax.Object:
		out = append(out, '{')
		for i, member := range d.sortMembers(n) {
			out = d.appendJSON(append(appendString(appendComma(out, i), member.Name), ':'), member)
		}
		return append(out, '}')
	}
	return appendString(out, d.decodeStringNode(n))
}

func appendComma(out []byte, index int) []byte {
	if index > 0 {
		return append(out, ',')
	}
	return out
}

func appendString(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s) // It replaces invalid UTF-8, which is its only error.
	return out
}

var leadingZeros = lazy.Regexp(`^(-?)0+(\d)`)

// normalizeJSONNumber formats equal numbers alike, and keeps every digit of an integer.
func normalizeJSONNumber(written string) string {
	number := jsontext.Value(leadingZeros().ReplaceAllString(strings.NewReplacer(".e", "e", ".E", "e").Replace(written), "$1$2"))
	_ = number.Format(jsontext.CanonicalizeRawFloats(true)) // What HCL allows beyond JSON has been removed.
	return string(number)
}

// checkFacts holds the default and the allowed values of a block to the type of their field.
// A Pulumi schema may break these rules and still be in use, so there they only warn.
func (b *blockReader) checkFacts(t *model.Type, oneOf []model.Value) {
	level := model.Error
	if b.pkg.Host == model.PulumiHost {
		level = model.Warning
	}
	if allowed := b.node.Item("one_of"); allowed != nil && allowed.Kind == syntax.List {
		for i := range allowed.Items {
			if value := &allowed.Items[i]; !isAssignable(value, t) && !isAssignable(value, t.Innermost()) {
				b.reportDiagnostic(level, value, "change the value or the type", "this allowed value is not of the type %s", t.Innermost())
			}
		}
	}
	switch n := b.node.Item("default"); {
	case n == nil || n.IsBlock() || isNull(n):
	case !isAssignable(n, t):
		b.reportDiagnostic(level, n, "change the default or the type", "the default is not of the type %s", t)
	case len(oneOf) > 0 && !t.IsCollection() && !slices.Contains(oneOf, b.decodeValueNode(n)):
		b.reportDiagnostic(level, n, "add it to one_of, or choose one from there", "the default is not one of the allowed values")
	}
}

func isNull(n *syntax.Node) bool { return n.Kind == syntax.Keyword && n.Text == "null" }

// isAssignable reports whether a constant is of a type.
func isAssignable(n *syntax.Node, t *model.Type) bool {
	if isNull(n) || n.Kind == syntax.Invalid {
		return true
	}
	every := func(kind syntax.Kind, typeAt func(i int) *model.Type) bool {
		for i := range n.Items {
			if t := typeAt(i); t == nil || !isAssignable(&n.Items[i], t) {
				return false
			}
		}
		return n.Kind == kind
	}
	switch t.Kind {
	case model.String:
		return n.Kind == syntax.String || n.Kind == syntax.Heredoc || isFileCall(n) || isStringCall(n, "jsondecode")
	case model.Number:
		return n.Kind == syntax.Number
	case model.Integer:
		return n.Kind == syntax.Number && !strings.ContainsAny(normalizeJSONNumber(n.Text), ".e")
	case model.Bool:
		return n.Kind == syntax.Keyword
	case model.Enum:
		return isAssignable(n, t.Elem)
	case model.Union:
		return t.Elem != nil && isAssignable(n, t.Elem) || slices.ContainsFunc(t.Members, func(member *model.Type) bool { return isAssignable(n, member) })
	case model.List, model.Set:
		return every(syntax.List, func(int) *model.Type { return t.Elem })
	case model.Map:
		return every(syntax.Object, func(int) *model.Type { return t.Elem })
	case model.Tuple:
		return len(n.Items) == len(t.Members) && every(syntax.List, func(i int) *model.Type { return t.Members[i] })
	case model.Object:
		// A named type may still be in the making.
		return t.Token != "" || every(syntax.Object, func(i int) *model.Type {
			if f := t.Shape.Field(n.Items[i].Name); f != nil {
				return f.Type
			}
			return nil
		})
	}
	return true
}
