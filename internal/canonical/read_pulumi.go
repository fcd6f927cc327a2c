package canonical

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

// decodeToken returns the label of a Pulumi resource, function or type.
func (d *decoder) decodeToken(n *syntax.Node) string {
	if n.Kind == syntax.LabelledBlock {
		d.validateToken(n)
	}
	return d.decodeLabel(n)
}

func (d *decoder) validateToken(n *syntax.Node) {
	if parts := strings.Split(n.Text, ":"); len(parts) != 3 || parts[0] == "" || parts[2] == "" {
		d.reportError(n, "write it as PACKAGE:MODULE:Name, with index for the root module", "%q is not a token", n.Text)
	}
}

// checkPulumiOwner checks that the functions and inputs that an owner refers to exist.
func (b *blockReader) checkPulumiOwner(o *model.Owner) {
	for _, name := range slices.Sorted(maps.Keys(o.Pulumi.Methods)) {
		if token := o.Pulumi.Methods[name]; b.declarations[[2]string{"function", token}] == nil {
			b.reportUnknownName(b.node.Item("methods").Item(name), "function", token, maps.Keys(b.owners))
		}
	}
	if o.Pulumi.Positional == nil {
		return
	}
	var inputs []string
	for _, f := range o.Body.Fields {
		if _, presence := f.In(model.InputView); presence != model.Absent {
			inputs = append(inputs, f.Name)
		}
	}
	if !slices.Equal(inputs, slices.Sorted(slices.Values(o.Pulumi.Positional))) {
		b.reportError(b.node.Item("positional"), "list each of these once: "+strings.Join(inputs, ", "), "these are not the function's inputs")
	}
}

// requireSingleView rejects the field arguments that are valid only in a resource or a function.
func (b *blockReader) requireSingleView(shape *model.Shape) *model.Shape {
	for _, f := range shape.Fields {
		if f.Computed || f.Pulumi != nil && f.Pulumi.Views != [len(f.Pulumi.Views)]model.Variant{} {
			b.reportError(b.node, "make it required or optional, and no more", "%q in %s is computed or has views", f.Name, describeNode(b.node))
		}
	}
	return shape
}

func (b *blockReader) readPulumiField(f *model.Field) {
	if b.node.Name == "block" {
		b.reportError(b.node, `declare a type, and write an attribute with type = ref("TOKEN")`, "a Pulumi package has no blocks")
	}
	b.bindText("wire_name", &f.Name)
	b.readPlainType(f)
	bindFieldArguments(b, f)
	var more model.PulumiField
	bindPulumiFieldArguments(b, &more)
	for n := range b.readBlocks("view") {
		switch view := slices.Index(viewNames, n.Text); {
		case view < 0:
			b.reportError(n, suggestName(n.Text, viewNames), "there is no view %q", n.Text)
		case more.Views[view].Field != nil:
			b.reportDuplicate(n, b.getPosition(b.node))
		default:
			more.Views[view].Field = &model.Field{Name: f.Name}
			b.decodeField(n, more.Views[view].Field)
		}
	}
	if !reflect.ValueOf(&more).Elem().IsZero() {
		f.Pulumi = &more
	}
}

// declareType makes a named type that others can refer to before its fields are read.
func (d *decoder) declareType(n *syntax.Node) *model.Type {
	t := &model.Type{Kind: model.Object, Token: d.decodeToken(n), Named: &model.Named{Pos: d.getPosition(n)}}
	if n.Name == "type" {
		t.Shape = &model.Shape{}
		return t
	}
	t.Kind, t.Elem = model.Enum, model.StringType
	if underlying := n.Item("type"); underlying != nil && underlying.Kind == syntax.Keyword {
		t.Elem = d.decodeTypeNode(underlying)
	} else if underlying != nil {
		d.reportKindMismatch(underlying, "string, integer, number or bool, without quotes")
	}
	return t
}

func (b *blockReader) readNamedTypeBody(t *model.Type) {
	bindNamedTypeArguments(b, t.Named)
	if t.Kind == model.Object {
		*t.Shape = *b.requireSingleView(b.readFields())
		return
	}
	b.readArgument("type")
	for n := range b.readBlocks("member") {
		member := model.EnumValue{Name: n.Text}
		b.readBlock(n, func(b *blockReader) {
			bindEnumValueArguments(b, &member)
			b.requireArgument("value", `"..."`)
		})
		if value := n.Item("value"); value != nil && !isAssignable(value, t.Elem) {
			b.reportError(value, "change the value or the enum's type", "the value is not of the type %s", t.Elem)
		}
		t.Named.Values = append(t.Named.Values, member)
	}
}
