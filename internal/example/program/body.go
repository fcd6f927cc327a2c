package program

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// readBody reads the arguments and blocks of a schema's object, in the order of the source.
func (r *reader) readBody(body *hclsyntax.Body, shape *model.Shape, parent string, at hcl.Range) *Expr {
	result := &Expr{Op: Struct, Type: &Type{Kind: model.Object, Shape: shape}, Settings: make([]Setting, 0, len(body.Attributes)+len(body.Blocks))}
	offsets := map[*model.Field]int{}
	for _, attribute := range tfconfig.SortAttributes(body) {
		f := r.findInput(shape, attribute.Name, parent, attribute.NameRange)
		if f == nil {
			continue
		}
		if offsets[f] = attribute.SrcRange.Start.Byte; f.IsBlock() {
			r.reportError(Contradiction, attribute.NameRange, "%s is a block, not an argument", f.Name)
			r.suggestFix("remove the =")
		} else if value := r.convertExpr(r.readExpr(attribute.Expr), convertModelType(f.Type), attribute.SrcRange); value.Op != Null {
			result.Settings = append(result.Settings, Setting{f, stripOrderingForSet(f, value), r.findCommentAround(attribute.SrcRange)})
		}
	}
	for _, group := range groupBlocks(body.Blocks) {
		first := group[0].DefRange()
		if f := r.findInput(shape, getBlockName(group[0]), parent, first); f != nil {
			offsets[f] = first.Start.Byte
			result.Settings = append(result.Settings, Setting{f, r.readBlocks(f, group), r.findCommentAbove(first)})
		}
	}
	slices.SortStableFunc(result.Settings, func(a, b Setting) int { return offsets[a.Field] - offsets[b.Field] })
	for _, f := range shape.Fields {
		if !f.Required || parent == attributeBlockName {
			continue
		}
		if _, isGiven := offsets[f]; !isGiven {
			r.reportError(Contradiction, at, "%s lacks the required %s", parent, f.Name)
		}
	}
	return result
}

// stripOrderingForSet drops the ordering of a value that is assigned to a set.
func stripOrderingForSet(f *model.Field, value *Expr) *Expr {
	if f.Type.Kind == model.Set {
		return value.Unordered()
	}
	return value
}

// attributeBlockName names an attribute that is written as a block. Its type does not specify which of its fields are optional.
const attributeBlockName = "the block"

// findInput finds a field that a program may set.
func (r *reader) findInput(shape *model.Shape, name, parent string, at hcl.Range) *model.Field {
	f := r.findField(shape, name, parent, at)
	if f != nil && !f.IsInput() {
		r.reportError(Contradiction, at, "%s of %s cannot be set", name, parent)
		return nil
	}
	return f
}

func (r *reader) findField(shape *model.Shape, name, parent string, at hcl.Range) *model.Field {
	f := shape.Field(name)
	if f == nil {
		r.reportError(Contradiction, at, "%s has no field %s", parent, name)
		r.suggestName(name, shape.Fields, func(other *model.Field) string { return other.Name })
	}
	return f
}

func getBlockName(block *hclsyntax.Block) string {
	name, _ := tfconfig.GetBlockName(block)
	return name
}

func groupBlocks(blocks hclsyntax.Blocks) [][]*hclsyntax.Block {
	var groups [][]*hclsyntax.Block
	for _, block := range blocks {
		i := slices.IndexFunc(groups, func(group []*hclsyntax.Block) bool { return getBlockName(group[0]) == getBlockName(block) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], block)
	}
	return groups
}

// readBlocks turns all the blocks of one field into its value.
func (r *reader) readBlocks(f *model.Field, blocks []*hclsyntax.Block) *Expr {
	typ, at := convertModelType(f.Type), blocks[0].DefRange()
	if !f.IsBlock() && (f.Syntax != model.Attribute || !typ.IsSequence() || typ.Elem.Shape == nil) {
		r.reportError(Contradiction, at, "%s is an argument, not a block", f.Name)
		r.suggestFix("add an =")
		return invalidExpr
	}
	static := &Expr{Op: List, Type: typ}
	var parts []*Expr
	for _, block := range blocks {
		if block.Type == "dynamic" {
			parts, static = append(parts, r.readDynamicBlock(f, block)), &Expr{Op: List, Type: typ}
			continue
		}
		if labelled := typ.Kind == model.Map; labelled != (len(block.Labels) == 1) || len(block.Labels) > 1 {
			return r.reportError(Contradiction, block.DefRange(), "%s has the wrong number of labels", f.Name)
		} else if labelled {
			static.Op, static.Keys = Map, append(static.Keys, Text(block.Labels[0]))
		}
		if len(static.Args) == 0 {
			parts = append(parts, static)
		}
		static.Args = append(static.Args, r.readBlock(f, block))
	}
	return r.joinBlocks(f, typ, parts, at)
}

// joinBlocks makes one value of runs of static blocks and of dynamic ones.
func (r *reader) joinBlocks(f *model.Field, typ *Type, parts []*Expr, at hcl.Range) *Expr {
	limit := f.MaxItems
	if typ.Kind == model.Object {
		limit = 1
	}
	switch first := parts[0]; {
	case !typ.IsSequence() && (len(parts) > 1 || first.Op == For):
		return r.reportError(Unsupported, at, "%s is dynamic and not a list or a set", f.Name)
	case len(parts) > 1:
		return &Expr{Op: Call, Text: "concat", Type: typ, Args: parts}
	case first.Op == List && limit > 0 && len(first.Args) > limit:
		return r.reportError(Contradiction, at, "there are %d %s blocks, and the limit is %d", len(first.Args), f.Name, limit)
	case first.Op == List && typ.Kind == model.Object:
		return first.Args[0]
	}
	return parts[0]
}

func (r *reader) readBlock(f *model.Field, block *hclsyntax.Block) *Expr {
	parent := f.Name
	if !f.IsBlock() {
		parent = attributeBlockName
	}
	return r.readBody(block.Body, f.Shape(), parent, block.DefRange())
}

func (r *reader) readDynamicBlock(f *model.Field, block *hclsyntax.Block) *Expr {
	each, inner := block.Body.Attributes["for_each"], block.Body.Blocks
	if each == nil || len(inner) != 1 || inner[0].Type != "content" {
		return r.reportError(Invalid, block.DefRange(), "a dynamic block needs for_each and one content block")
	}
	name := tfconfig.GetIteratorName(block)
	loop := r.buildLoop(r.readExpr(each.Expr), name+"_key", name, each.SrcRange)
	defer r.bindObject(name, map[string]*Var{"key": loop.Key, "value": loop.Value})()
	return &Expr{Op: For, Type: convertModelType(f.Type), Loop: loop, Args: []*Expr{r.readBlock(f, inner[0])}}
}
