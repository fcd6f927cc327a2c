package usage

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

// addParts records a top-level block and its overrides as one object.
func (i *Instance) addParts(block *tfconfig.Block) {
	object := i.addObject("", &Object{Range: block.TypeRange, Block: block.Parts[0]})
	for _, part := range block.Parts {
		var merged *hclsyntax.Body
		if len(block.Parts) > 1 {
			merged = block.Body
		}
		i.addSettings("", i.Owner.Body, object, part.Body, merged)
	}
}

func (i *Instance) addBody(path string, shape *model.Shape, object *Object) {
	i.addSettings(path, shape, i.addObject(path, object), object.Block.Body, nil)
}

// addSettings records the content of a body. What merged lacks, unless it is nil, is overridden.
func (i *Instance) addSettings(path string, shape *model.Shape, object *Object, body, merged *hclsyntax.Body) {
	for _, attribute := range tfconfig.SortAttributes(body) {
		i.addArgument(path, shape, object.addSetting(&Setting{
			Name: attribute.Name, Range: attribute.SrcRange, NameRange: attribute.NameRange, Value: attribute.Expr,
			IsOverridden: merged != nil && merged.Attributes[attribute.Name] != attribute,
		}))
	}
	for _, block := range body.Blocks {
		name, isDynamic := tfconfig.GetBlockName(block)
		setting := object.addSetting(&Setting{
			Name: name, Range: block.Range(), NameRange: block.TypeRange, Block: block,
			IsOverridden: merged != nil && !slices.Contains(merged.Blocks, block),
		})
		contents := []*hclsyntax.Block{block}
		if isDynamic {
			contents, setting.NameRange = tfconfig.FindBlocks(block.Body, "content"), block.LabelRanges[0]
		}
		if field := shape.Field(name); field != nil && field.Shape() != nil {
			for _, content := range contents {
				i.addBody(model.JoinPath(path, name), field.Shape(), &Object{Parent: setting, Range: block.TypeRange, Block: content})
			}
		}
	}
}

func (i *Instance) addArgument(path string, shape *model.Shape, setting *Setting) {
	if field := shape.Field(setting.Name); field != nil && field.Shape() != nil {
		i.addValue(model.JoinPath(path, setting.Name), field.Type, setting.Value, setting)
	}
}

// addValue records the objects in an expression of a type that holds objects, as far as they are written out.
func (i *Instance) addValue(path string, valueType *model.Type, value hclsyntax.Expression, parent *Setting) {
	addAll := func(itemType *model.Type, items ...hclsyntax.Expression) {
		for _, item := range items {
			i.addValue(path, itemType, item, parent)
		}
	}
	switch node := tfconfig.UnwrapExpression(value).(type) {
	case *hclsyntax.TupleConsExpr:
		addAll(getSequenceElement(valueType), node.Exprs...)
		return
	case *hclsyntax.ConditionalExpr:
		addAll(valueType, node.TrueResult, node.FalseResult)
		return
	case *hclsyntax.ForExpr:
		if node.KeyExpr == nil {
			addAll(getSequenceElement(valueType), node.ValExpr)
			return
		} else if valueType.Kind == model.Map && !node.Group {
			addAll(valueType.Elem, node.ValExpr)
			return
		}
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains([]string{"concat", "tolist", "toset", "tomap", "one", "flatten"}, node.Name) && !node.ExpandFinal {
			addAll(valueType, node.Args...)
			return
		}
	case *hclsyntax.ObjectConsExpr:
		if valueType.Kind != model.Map {
			i.addConstructor(path, valueType.Innermost().Shape, node, parent)
			return
		}
		for _, item := range node.Items {
			addAll(valueType.Elem, item.ValueExpr)
		}
		return
	}
	if !tfconfig.IsNull(value) {
		i.addObject(path, &Object{Parent: parent, Range: value.Range(), IsOpaque: true})
	}
}

func (i *Instance) addConstructor(path string, shape *model.Shape, constructor *hclsyntax.ObjectConsExpr, parent *Setting) {
	object := i.addObject(path, &Object{Parent: parent, Range: constructor.Range(), Constructor: constructor})
	for _, item := range constructor.Items {
		name, source := tfconfig.GetString(item.KeyExpr), item.KeyExpr.Range()
		source.End = item.ValueExpr.Range().End
		object.IsOpaque = object.IsOpaque || name == ""
		i.addArgument(path, shape, object.addSetting(&Setting{Name: name, Range: source, NameRange: item.KeyExpr.Range(), Value: item.ValueExpr}))
	}
}

// IsSequence reports whether a type is a list or a set.
func IsSequence(t *model.Type) bool { return t.Kind == model.List || t.Kind == model.Set }

// getSequenceElement returns the element type of a list or a set, and any other type unchanged.
func getSequenceElement(t *model.Type) *model.Type {
	if IsSequence(t) {
		return t.Elem
	}
	return t
}
