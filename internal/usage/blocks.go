package usage

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/model"
)

func (s *moduleScope) walkTopLevelBlock(block *tfconfig.Block, instance *Instance) {
	var scope *binding
	if instance != nil {
		scope = scope.bindName("self", []alias{newAlias(instance, 0)})
	}
	switch block.Type {
	case "locals":
		for _, attribute := range tfconfig.SortAttributes(block.Body) {
			if s.module.FindLocal(attribute.Name) == attribute.Expr {
				s.resolveLocal(attribute.Name)
			} else if block.File.Kind != tfconfig.ModuleFile || s.isDuplicate(attribute) {
				s.consumeExpression(attribute.Expr, nil, Read{Kind: ValueRead})
			}
		}
	case "import":
		s.walkImport(block.Block)
	case "removed":
		s.walkBlock(block.Block, scope.bindName("self", s.resolveRemovedBlock(block.Block)), nil)
	case "check":
		// Its data source is among the module's blocks.
		withoutData := *block.Block
		withoutData.Body = &hclsyntax.Body{Attributes: block.Body.Attributes, Blocks: slices.DeleteFunc(slices.Clone(block.Body.Blocks), func(nested *hclsyntax.Block) bool {
			return nested.Type == "data"
		})}
		s.walkBlock(&withoutData, nil, nil)
	default:
		s.walkBlock(block.Block, scope, instance)
	}
}

// resolveRemovedBlock returns the resource that "self" is in the provisioners of a removed block.
func (s *moduleScope) resolveRemovedBlock(block *hclsyntax.Block) []alias {
	from := tfconfig.FindExpression(block.Body, "from")
	if from == nil || len(tfconfig.FindBlocks(block.Body, "provisioner")) == 0 {
		return nil
	}
	address, _ := hcl.AbsTraversalForExpr(from) // Terraform rejects any other expression.
	if len(address) < 2 {
		return nil
	}
	typeName, name := tfconfig.GetStepName(address[len(address)-2]), tfconfig.GetStepName(address[len(address)-1])
	if owner := s.findOwner(model.Resource, typeName, nil); owner != nil {
		return []alias{newAlias(s.newInstance(owner, typeName+"."+name, from.Range()), 0)}
	}
	return nil
}

// isDuplicate reports whether a local value was replaced by a second definition that is not in an override file.
func (s *moduleScope) isDuplicate(attribute *hclsyntax.Attribute) bool {
	return tfconfig.ClassifyFile(s.module.FindLocal(attribute.Name).Range().Filename) != tfconfig.OverrideFile
}

// addressArguments holds, by block type, the arguments that name objects without reading their content.
var addressArguments = map[string][]string{
	"lifecycle": {"replace_triggered_by"}, "action_trigger": {"actions"}, "run": {"expect_failures"},
	"override_resource": {"target"}, "override_data": {"target"}, "import": {"to"},
}

// walkBlock records the references in every expression beneath a block. instance may be nil.
func (s *moduleScope) walkBlock(block *hclsyntax.Block, scope *binding, instance *Instance) {
	read := Read{Kind: ValueRead}
	if instance != nil {
		read.Kind = AssignmentRead
	}
	if forEach := tfconfig.FindExpression(block.Body, "for_each"); forEach != nil {
		iterator, kind := "each", ForEachRead
		if _, isDynamic := tfconfig.GetBlockName(block); isDynamic {
			iterator, kind = tfconfig.GetIteratorName(block), IterationRead
		}
		keys, elements := s.iterateCollection(forEach, scope, kind)
		scope = scope.bindIterator(iterator, keys, elements)
	}
	for _, attribute := range tfconfig.SortAttributes(block.Body) {
		switch name := attribute.Name; {
		case name == "for_each": // It was read when its iterator was bound.
		case (name == "from" || name == "to") && (block.Type == "moved" || block.Type == "removed"): // These are addresses in the state.
		case name == "depends_on" || slices.Contains(addressArguments[block.Type], name):
			s.resolveExpression(attribute.Expr, scope)
		case name == "ignore_changes" && block.Type == "lifecycle":
			s.addIgnoredChanges(attribute.Expr, instance)
		default:
			s.consumeExpression(attribute.Expr, scope, read)
		}
	}
	s.addMockedValues(block)
	for _, nested := range block.Body.Blocks {
		s.walkBlock(nested, scope, instance)
	}
}

// addIgnoredChanges records the fields that ignore_changes names, which must exist.
func (s *moduleScope) addIgnoredChanges(list hclsyntax.Expression, instance *Instance) {
	tuple, isTuple := list.(*hclsyntax.TupleConsExpr)
	if !isTuple || instance == nil {
		return
	}
	for _, item := range tuple.Exprs {
		traversal, _ := hcl.RelTraversalForExpr(item)
		if name := tfconfig.GetString(item); name != "" {
			traversal = hcl.Traversal{hcl.TraverseAttr{Name: name, SrcRange: item.Range()}}
		}
		root := newAlias(instance, 0)
		root.isStatic = true
		applyTraversal([]alias{root}, traversal, hcl.Range{})
	}
}

func (s *moduleScope) walkImport(block *hclsyntax.Block) {
	s.walkBlock(block, nil, nil)
	target, identity := tfconfig.FindExpression(block.Body, "to"), block.Body.Attributes["identity"]
	if target == nil || identity == nil {
		return
	}
	for _, reference := range target.Variables() {
		for _, step := range reference {
			if owner := s.findOwner(model.Identity, tfconfig.GetStepName(step), block.Body); owner != nil {
				s.newInstance(owner, owner.Path(), identity.NameRange).addValue("", &model.Type{Kind: model.Object, Shape: owner.Body}, identity.Expr, nil)
				return
			}
		}
	}
}

// addMockedValues records the fields to which a test gives a value.
func (s *moduleScope) addMockedValues(block *hclsyntax.Block) {
	action, keyword, _ := strings.Cut(block.Type, "_")
	kind, isOwner := ownerKinds[keyword]
	if !isOwner || action != "mock" && action != "override" {
		return
	}
	typeNames, values := block.Labels, tfconfig.FindExpression(block.Body, "defaults")
	if target := tfconfig.FindExpression(block.Body, "target"); target != nil {
		values = tfconfig.FindExpression(block.Body, "values")
		traversal, _ := hcl.AbsTraversalForExpr(target)
		for _, step := range traversal {
			typeNames = append(slices.Clip(typeNames), tfconfig.GetStepName(step))
		}
	}
	for _, typeName := range typeNames {
		if owner := s.findOwner(kind, typeName, nil); owner != nil {
			instance := s.newInstance(owner, block.Type+"."+typeName, block.TypeRange)
			applyKeys(newAlias(instance, 0), values)
			return
		}
	}
}

// applyKeys records each key of an object constructor, at any depth, as naming a field.
func applyKeys(parent alias, value hclsyntax.Expression) {
	switch constructor := tfconfig.UnwrapExpression(value).(type) {
	case *hclsyntax.TupleConsExpr:
		for _, item := range constructor.Exprs {
			applyKeys(parent, item)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range constructor.Items {
			parent.isAmbiguous = true
			if field, found := parent.selectField(tfconfig.GetString(item.KeyExpr), item.KeyExpr.Range(), hcl.Range{}); found {
				applyKeys(field, item.ValueExpr)
			}
		}
	}
}
