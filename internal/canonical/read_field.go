package canonical

import (
	"maps"
	"slices"

	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

var nestingKinds = []string{"single", "list", "set", "map", "group"}

// readFields reads a block's attributes and blocks, with those of the shape that it names.
func (b *blockReader) readFields() *model.Shape {
	defer b.leaveLevel()
	base := b.readArgument("shape")
	b.knownBlocks = append(b.knownBlocks, "attribute", "block")
	if !b.enterLevel(b.node) {
		return &model.Shape{}
	}
	var fields []model.Field
	for i := range b.node.Items {
		if n := &b.node.Items[i]; isField(n) {
			if fields == nil {
				fields = make([]model.Field, 0, len(b.node.Items)-i)
			}
			fields = append(fields, model.Field{Name: b.decodeLabel(n)})
			b.decodeField(n, &fields[len(fields)-1])
		}
	}
	if base != nil && b.expectKind(base, syntax.String, "the name of a shape, in quotes") {
		shape := b.resolveNamedShape(base)
		// The shapes of a Pulumi package have no size that the loader could hold to its limit.
		if fields == nil && b.pkg.Host == model.TerraformHost {
			return shape
		}
		fields = b.extendBlock(fields, shape, base)
	}
	shape := b.internShape(fields)
	for i := 1; i < len(shape.Fields); i++ {
		if shape.Fields[i].Name == shape.Fields[i-1].Name {
			b.reportDuplicateFields(base)
			break
		}
	}
	return shape
}

func isField(n *syntax.Node) bool { return n.IsBlock() && (n.Name == "attribute" || n.Name == "block") }

// extendBlock adds a shape's fields to a block's own. That copies them, so it has a budget.
func (b *blockReader) extendBlock(fields []model.Field, shape *model.Shape, at *syntax.Node) []model.Field {
	if b.copiedFields.Add(int64(len(shape.Fields))) > model.MaxOwnerFields {
		b.reportError(at, "use fewer or smaller shapes", "shapes expand past the limit of %d fields", model.MaxOwnerFields)
		return fields
	}
	for _, f := range shape.Fields {
		fields = append(fields, *f)
	}
	return fields
}

func (b *blockReader) reportDuplicateFields(base *syntax.Node) {
	seen := map[string]*syntax.Node{}
	if base != nil && b.shapes[base.Text] != nil && b.shapes[base.Text].shape != nil {
		for _, f := range b.shapes[base.Text].shape.Fields {
			seen[f.Name] = base
		}
	}
	for i := range b.node.Items {
		if n := &b.node.Items[i]; isField(n) && seen[n.Text] != nil {
			b.reportDuplicate(n, b.getPosition(seen[n.Text]))
		} else if isField(n) {
			seen[n.Text] = n
		}
	}
}

func (d *decoder) internShape(fields []model.Field) *model.Shape {
	if d.pkg.Host == model.TerraformHost {
		return d.interner.Shape(fields)
	}
	shape := &model.Shape{Fields: make([]*model.Field, len(fields))}
	for i := range fields {
		shape.Fields[i] = &fields[i]
	}
	model.SortFields(shape.Fields)
	return shape
}

func (d *decoder) decodeField(n *syntax.Node, f *model.Field) {
	b := d.openBlock(n)
	defer b.reportUnreadItems()
	switch {
	case d.pkg.Host == model.PulumiHost:
		b.readPulumiField(f)
	case n.Name == "block":
		f.Syntax = model.Block
		bindFieldArguments(b, f)
		f.Required, f.Optional = f.MinItems > 0, f.MinItems == 0
		b.readNestedField(f)
	case n.Item("type") == nil && (n.Item("nesting") != nil || n.Item("shape") != nil || n.Item("attribute") != nil):
		f.Syntax = model.NestedAttribute
		bindFieldArguments(b, f)
		b.readNestedField(f)
	default:
		b.readPlainType(f)
		bindFieldArguments(b, f)
	}
	if n.Name != "view" {
		b.checkField(f)
	}
}

func (b *blockReader) readPlainType(f *model.Field) {
	f.Type = model.DynamicType
	b.bindType("type", &f.Type)
	b.requireArgument("type", "string")
}

func (b *blockReader) readNestedField(f *model.Field) {
	var nesting uint8
	allowed := nestingKinds
	if f.Syntax == model.NestedAttribute {
		allowed = nestingKinds[:len(nestingKinds)-1]
	}
	b.bindChoice("nesting", &nesting, allowed)
	f.Type = &model.Type{Kind: model.Object, Shape: b.readFields()}
	b.inheritGroups(&f.Facts)
	if inner := slices.IndexFunc(f.Type.Shape.Fields, (*model.Field).IsBlock); inner >= 0 && !f.IsBlock() {
		b.reportError(b.node, "make both attributes, or both blocks", "the attribute %q holds the block %q", f.Name, f.Type.Shape.Fields[inner].Name)
	}
	if kind, ok := collectionKinds[nestingKinds[nesting]]; ok {
		f.Type = &model.Type{Kind: kind, Elem: f.Type}
	} else if nestingKinds[nesting] == "group" {
		f.Syntax = model.GroupBlock
	}
}

func (b *blockReader) checkField(f *model.Field) {
	switch {
	case f.Required && f.Optional:
		b.reportError(b.node, "keep one of the two", "%s is both required and optional", describeNode(b.node))
	case !f.IsInput() && !f.Computed && f.Pulumi == nil:
		b.reportError(b.node, "add required = true, optional = true or computed = true", "%s is none of required, optional and computed", describeNode(b.node))
	case f.MaxItems > 0 && f.MinItems > f.MaxItems:
		b.reportError(b.node, "lower min_items or raise max_items", "%s has min_items above max_items", describeNode(b.node))
	}
	b.validateFacts(&f.Facts)
	// A provider does not validate its own default, so a probed one can lie outside the allowed values.
	if (f.Default != "" || f.OneOf != nil) && !f.Probed.Has(f.Stated()&(model.DefaultFact|model.OneOfFact)) {
		b.checkFacts(f.Type, f.OneOf)
	}
}

// resolveNamedShape returns the shape that a string names, and reads it on its first use.
// Every shape has been read before the decoders run in parallel.
func (d *decoder) resolveNamedShape(name *syntax.Node) *model.Shape {
	declared := d.shapes[name.Text]
	switch {
	case declared == nil:
		d.reportUnknownName(name, "shape", name.Text, maps.Keys(d.shapes))
	case declared.shape != nil:
		return declared.shape
	case declared.isReading:
		d.reportError(name, "write each level out as a shape of its own; only a Pulumi type can be recursive", "the shape %q contains itself", name.Text)
	default:
		user := d.file
		d.file, declared.isReading = declared.file, true
		b := d.openBlock(declared.node)
		declared.shape = b.readTopLevelFields()
		if d.pkg.Host == model.TerraformHost {
			bindGroupArguments(b, &declared.facts)
			b.inheritGroups(&declared.facts)
		}
		if !d.isWithinLimits(declared.node, declared.shape) {
			declared.shape = &model.Shape{}
		}
		b.reportUnreadItems()
		d.file = user
		return declared.shape
	}
	return &model.Shape{}
}

// isWithinLimits checks each named shape, since reuse lets a short file expand to a large schema, through types as well as fields.
func (d *decoder) isWithinLimits(n *syntax.Node, shape *model.Shape) bool {
	const fix = "nest fewer shapes inside each other"
	switch {
	case shape.Depth > model.MaxDepth:
		d.reportError(n, fix, "%s nests deeper than the limit of %d levels", describeNode(n), model.MaxDepth)
	case shape.Size > model.MaxOwnerFields:
		d.reportError(n, fix, "%s expands past the limit of %d fields", describeNode(n), model.MaxOwnerFields)
	default:
		return true
	}
	return false
}
