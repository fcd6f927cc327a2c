package canonical

import (
	"maps"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

var (
	primitiveTypes = map[string]*model.Type{
		"string": model.StringType, "number": model.NumberType, "integer": model.IntegerType, "bool": model.BoolType, "any": model.DynamicType,
		"asset": {Kind: model.Asset}, "archive": {Kind: model.Archive}, "json": {Kind: model.JSON},
	}
	collectionKinds = map[string]model.Kind{"list": model.List, "set": model.Set, "map": model.Map}
	// typeExamples shows how each type that has parts is written.
	typeExamples = map[string]string{
		"list": "list(string)", "set": "set(string)", "map": "map(string)", "tuple": "tuple([string, number])",
		"object": "object({ a = string, b = optional(number) })", "shape": `shape("NAME")`,
		"ref": `ref("TOKEN")`, "resource": `resource("TOKEN")`, "union": "union([string, number])", "plain": "plain(string)",
	}
	pulumiOnlyTypes = []string{"asset", "archive", "json", "ref", "resource", "union", "plain"}
	// terraformOnlyTypes holds what a Pulumi package writes in place of each.
	terraformOnlyTypes = map[string]string{"set": "list(...)", "tuple": "list(any)", "object": namedTypeFix, "shape": namedTypeFix}
)

const namedTypeFix = `ref("TOKEN"), with a type block of that token`

// decodeTypeNode reads a type expression. It returns the dynamic type after an error.
func (d *decoder) decodeTypeNode(n *syntax.Node) *model.Type {
	t, example := primitiveTypes[n.Text], typeExamples[n.Text]
	switch {
	case n.Kind != syntax.Keyword && n.Kind != syntax.Call:
		d.reportKindMismatch(n, "a type without quotes, such as string or list(number)")
	case d.pkg.Host != model.PulumiHost && slices.Contains(pulumiOnlyTypes, n.Text):
		d.reportError(n, pulumiHostFix, "a Terraform provider has no %s type", n.Text)
	case d.pkg.Host == model.PulumiHost && terraformOnlyTypes[n.Text] != "":
		d.reportError(n, "use "+terraformOnlyTypes[n.Text], "a Pulumi package has no %s type", n.Text)
	case t != nil && n.Kind == syntax.Keyword:
		return t
	case example != "":
		if t = d.decodeCompoundType(n); t != nil {
			return t
		}
		d.reportError(n, "write it like "+example, "%s has the wrong arguments", n.Text)
	case n.Text == "optional":
		d.reportError(n, "set optional = true beside the type", "optional() belongs inside object({ ... })")
	default:
		known := slices.Concat(slices.Sorted(maps.Keys(primitiveTypes)), slices.Sorted(maps.Keys(typeExamples)))
		d.reportError(n, suggestName(n.Text, known), "%q is not a type", n.Text)
	}
	return model.DynamicType
}

const pulumiHostFix = `remove it, or set host = "pulumi" in the package block`

// decodeCompoundType returns nil when the arguments do not suit the type.
func (d *decoder) decodeCompoundType(n *syntax.Node) *model.Type {
	takesOptions := n.Text == "union" || n.Text == "ref" || n.Text == "resource"
	if len(n.Items) != 1 && (!takesOptions || len(n.Items) != 2 || n.Items[1].Kind != syntax.Object) {
		return nil
	}
	defer d.leaveLevel()
	if !d.enterLevel(n) {
		return model.DynamicType
	}
	switch first := &n.Items[0]; {
	case collectionKinds[n.Text] != model.Dynamic:
		return &model.Type{Kind: collectionKinds[n.Text], Elem: d.decodeTypeNode(first)}
	case n.Text == "object" && first.Kind == syntax.Object:
		return &model.Type{Kind: model.Object, Shape: d.decodeObjectShape(first)}
	case n.Text == "tuple" && first.Kind == syntax.List:
		return &model.Type{Kind: model.Tuple, Members: d.decodeTypeList(first)}
	case n.Text == "union" && first.Kind == syntax.List:
		return d.decodeUnionType(n)
	case n.Text == "plain":
		plain := *d.decodeTypeNode(first)
		plain.Plain = true
		return &plain
	case first.Kind != syntax.String:
	case len(n.Items) == 2 && n.Text != "union":
		return d.decodeExternalType(n)
	case n.Text == "shape":
		return d.decodeShapeType(first)
	case n.Text == "ref":
		return d.decodeNamedType(first)
	case n.Text == "resource":
		return &model.Type{Kind: model.ResourceRef, Token: d.decodeResourceToken(first)}
	}
	return nil
}

// enterLevel counts one level of nesting, which the caller undoes with ascend.
func (d *decoder) enterLevel(n *syntax.Node) bool {
	// A level of fields can be a collection, an object and a named shape.
	if d.depth++; d.depth > 4*model.MaxDepth {
		d.reportError(n, "flatten the schema", "this nests deeper than the limit of %d levels", model.MaxDepth)
		return false
	}
	return true
}

func (d *decoder) leaveLevel() { d.depth-- }

func (d *decoder) decodeTypeList(list *syntax.Node) []*model.Type {
	var types []*model.Type
	for i := range list.Items {
		types = append(types, d.decodeTypeNode(&list.Items[i]))
	}
	return types
}

func (d *decoder) decodeObjectShape(object *syntax.Node) *model.Shape {
	fields := make([]model.Field, len(object.Items))
	for i, member := range d.sortMembers(object) {
		f := &fields[i]
		f.Name, f.Required = member.Name, true
		if member.Kind == syntax.Call && member.Text == "optional" && len(member.Items) == 1 {
			f.Required, f.Optional, member = false, true, &member.Items[0]
		}
		f.Type = d.decodeTypeNode(member)
	}
	return d.internShape(fields)
}

func (d *decoder) decodeShapeType(name *syntax.Node) *model.Type {
	shape := d.resolveNamedShape(name)
	if declared := d.shapes[name.Text]; declared != nil && declared.facts.Constraints != nil {
		d.reportError(name, "state the groups on the attribute that has this type", "shape %q has groups, so it cannot be part of a type", name.Text)
	}
	for _, f := range shape.Fields {
		if f.Syntax != model.Attribute || f.Computed {
			d.reportError(name, `set nesting and shape = "`+name.Text+`" instead of a type`,
				"the shape %q cannot be part of a type, because its %q is nested or computed", name.Text, f.Name)
			break
		}
	}
	return &model.Type{Kind: model.Object, Shape: shape}
}

func (d *decoder) decodeUnionType(n *syntax.Node) *model.Type {
	union := &model.Type{Kind: model.Union, Members: d.decodeTypeList(&n.Items[0])}
	if len(n.Items) == 2 {
		var discriminator model.Discriminator
		options := d.openBlock(&n.Items[1])
		options.bindType("fallback", &union.Elem)
		bindDiscriminatorArguments(options, &discriminator)
		options.reportUnreadItems()
		if discriminator.Property != "" || discriminator.Mapping != nil {
			union.Discriminator = &discriminator
		}
	}
	return union
}

func (d *decoder) decodeNamedType(token *syntax.Node) *model.Type {
	if t := d.types[token.Text]; t != nil {
		return t
	}
	d.reportUnknownName(token, "type", token.Text, maps.Keys(d.types))
	return model.DynamicType
}

func (d *decoder) decodeResourceToken(token *syntax.Node) string {
	if d.declarations[[2]string{"resource", token.Text}] == nil && token.Text != "pulumi:providers:"+d.pkg.ProviderName {
		d.reportUnknownName(token, "resource", token.Text, maps.Keys(d.owners))
	}
	return token.Text
}
