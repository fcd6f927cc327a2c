package sensitivity

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/xslices"
)

// splatItem is the name that binds the element of a splat. It is no identifier.
const splatItem = "*"

// bindings holds the names that iterations define. It is immutable.
type bindings map[string]*Value

func (b bindings) bindName(name string, value *Value) bindings {
	extended := bindings{}
	maps.Copy(extended, b)
	extended[name] = value
	return extended
}

// evaluateExpression propagates marks as HCL and Terraform do. The expression may be nil.
func (s *scope) evaluateExpression(expression hclsyntax.Expression, names bindings) *Value {
	evaluate := func(operand hclsyntax.Expression) *Value { return s.evaluateExpression(operand, names) }
	switch node := tfconfig.UnwrapExpression(expression).(type) {
	case nil, *hclsyntax.LiteralValueExpr:
		return nil
	case *hclsyntax.ScopeTraversalExpr:
		return s.evaluateReference(node.Traversal, names)
	case *hclsyntax.AnonSymbolExpr:
		return names[splatItem]
	case *hclsyntax.RelativeTraversalExpr:
		return applyTraversal(evaluate(node.Source), node.Traversal)
	case *hclsyntax.IndexExpr:
		// The marks of a key reach the element of a map, and not the attribute of an object.
		return selectByKey(evaluate(node.Collection), node.Key).addMarks(evaluate(node.Key).getOwnMarks().makeUncertain())
	case *hclsyntax.SplatExpr:
		return s.evaluateSplat(node, names)
	case *hclsyntax.ConditionalExpr:
		ifTrue, ifFalse := evaluate(node.TrueResult), evaluate(node.FalseResult)
		return Join(ifTrue, ifFalse).removeOwnMarks().makeUncertain().addMarks(mergeMarks(evaluate(node.Condition).getOwnMarks(), ifTrue.getOwnMarks(), ifFalse.getOwnMarks()))
	case *hclsyntax.TupleConsExpr:
		tuple := Value{members: map[string]*Value{}, isSequence: true}
		for i, element := range node.Exprs {
			tuple.members[strconv.Itoa(i)] = evaluate(element)
		}
		return normalizeValue(tuple)
	case *hclsyntax.ObjectConsExpr:
		return s.evaluateObject(node, names)
	case *hclsyntax.ObjectConsKeyExpr:
		return evaluate(node.Wrapped)
	case *hclsyntax.ForExpr:
		return s.evaluateFor(node, names)
	case *hclsyntax.FunctionCallExpr:
		return s.evaluateCall(node, names)
	}
	var operands []*Value
	for _, child := range tfconfig.ListOperands(tfconfig.UnwrapExpression(expression)) {
		operands = append(operands, evaluate(child).CollapseMarks())
	}
	return Join(operands...)
}

func formatKey(key cty.Value) (text string, isKnown bool) {
	converted, err := convert.Convert(key, cty.String)
	if err != nil || !converted.IsKnown() || converted.IsNull() {
		return "", false
	}
	return converted.AsString(), true
}

func selectByKey(collection *Value, key hclsyntax.Expression) *Value {
	if literal, isLiteral := tfconfig.GetLiteral(key); isLiteral {
		return applyTraversal(collection, hcl.Traversal{hcl.TraverseIndex{Key: literal}})
	}
	return collection.selectAnyMember()
}

func applyTraversal(value *Value, traversal hcl.Traversal) *Value {
	for _, step := range traversal {
		key := tfconfig.GetStepName(step)
		if index, isIndex := step.(hcl.TraverseIndex); isIndex {
			key, _ = formatKey(index.Key) // Terraform rejects any other key.
		}
		value = value.selectMember(key)
	}
	return value
}

func (s *scope) evaluateSplat(node *hclsyntax.SplatExpr, names bindings) *Value {
	source := s.evaluateExpression(node.Source, names)
	// A splat treats any other value as a list of one.
	if source != nil && !source.isSequence {
		source = NewCollection(source, true).addMarks(source.ownMarks)
	}
	element := s.evaluateExpression(node.Each, names.bindName(splatItem, source.joinElements()))
	return normalizeValue(Value{ownMarks: source.getOwnMarks(), element: element, isMixed: source.hasDistinctElements(), isSequence: true})
}

func (s *scope) evaluateObject(node *hclsyntax.ObjectConsExpr, names bindings) *Value {
	object := Value{members: map[string]*Value{}}
	for _, item := range node.Items {
		value := s.evaluateExpression(item.ValueExpr, names)
		if key := tfconfig.GetString(item.KeyExpr); key != "" {
			object.members[key] = value
		} else {
			object.ownMarks = mergeMarks(object.ownMarks, s.evaluateExpression(item.KeyExpr, names).getOwnMarks())
			object.element, object.isMixed = Join(object.element, value), true
		}
	}
	return normalizeValue(object)
}

func (s *scope) evaluateFor(node *hclsyntax.ForExpr, names bindings) *Value {
	collection := s.evaluateExpression(node.CollExpr, names)
	names = names.bindName(node.KeyVar, nil).bindName(node.ValVar, collection.joinElements())
	element, keyMarks := s.evaluateExpression(node.ValExpr, names), s.evaluateExpression(node.KeyExpr, names).getOwnMarks()
	// A filter may leave out the marked elements.
	if node.CondExpr != nil && collection.hasDistinctElements() {
		element, keyMarks = element.makeUncertain(), keyMarks.makeUncertain()
	}
	if node.Group {
		element = NewCollection(element, true)
	}
	own := mergeMarks(collection.getOwnMarks(), keyMarks, s.evaluateExpression(node.CondExpr, names).getOwnMarks())
	return normalizeValue(Value{ownMarks: own, element: element, isMixed: collection.hasDistinctElements(), isSequence: node.KeyExpr == nil})
}

// evaluateCall handles the functions that keep each mark in its position. Any other marks its whole result.
func (s *scope) evaluateCall(call *hclsyntax.FunctionCallExpr, names bindings) *Value {
	arguments := xslices.Map(call.Args, func(argument hclsyntax.Expression) *Value { return s.evaluateExpression(argument, names) })
	if !slices.ContainsFunc(arguments, func(argument *Value) bool { return argument != nil }) {
		return nil
	} else if last := len(arguments) - 1; call.ExpandFinal {
		arguments[last] = arguments[last].joinElements().addMarks(arguments[last].getOwnMarks())
	}
	switch name, first := strings.TrimPrefix(call.Name, "core::"), arguments[0]; name {
	case "can", "issensitive":
		return nil
	case "nonsensitive":
		return first.removeOwnMarks()
	case "length", "keys":
		return newMarkedValue(first.getOwnMarks())
	case "sensitive", "ephemeralasnull", "tolist", "tomap":
		return first
	case "try":
		return Join(first, Join(arguments[1:]...).makeUncertain())
	case "lookup", "element":
		if len(arguments) > 1 && !call.ExpandFinal {
			return Join(selectByKey(first, call.Args[1]), arguments[1].CollapseMarks(), Join(arguments[2:]...).makeUncertain())
		}
	case "merge":
		return mergeObjects(arguments, call.Args)
	case "concat", "values", "reverse":
		return concatenateCollections(arguments, true)
	case "flatten":
		return flattenValue(first)
	case "slice":
		return concatenateCollections([]*Value{first.removeOwnMarks().makeUncertain().addMarks(first.getOwnMarks())}, true)
	case "zipmap":
		return concatenateCollections(arguments[1:], false).addMarks(first.getAllMarks())
	case "chunklist", "setproduct":
		return NewCollection(concatenateCollections(arguments, true), true).addMarks(Join(arguments...).getOwnMarks())
	}
	return Join(arguments...).CollapseMarks()
}

// concatenateCollections returns a collection of the elements of others, under keys that are not known.
func concatenateCollections(collections []*Value, isSequence bool) *Value {
	joined := Join(collections...)
	isMixed := len(collections) > 1 || joined.hasDistinctElements()
	return normalizeValue(Value{ownMarks: joined.getOwnMarks(), element: joined.joinElements(), isMixed: isMixed, isSequence: isSequence})
}

func flattenValue(value *Value) *Value {
	if value == nil || !value.isSequence {
		return value
	}
	lists := []*Value{newMarkedValue(value.ownMarks)}
	for _, child := range value.listChildren() {
		if !child.isSequence {
			child = NewCollection(child, true)
		} else {
			child = flattenValue(child)
		}
		lists = append(lists, child)
	}
	return concatenateCollections(lists, true)
}

// mergeObjects lets an attribute that a later constructor has replace an earlier one.
func mergeObjects(objects []*Value, expressions []hclsyntax.Expression) *Value {
	var merged Value
	for i, object := range objects {
		if constructor, isConstructor := tfconfig.UnwrapExpression(expressions[i]).(*hclsyntax.ObjectConsExpr); isConstructor {
			merged.members = maps.Clone(merged.members)
			for _, item := range constructor.Items {
				delete(merged.members, tfconfig.GetString(item.KeyExpr))
			}
		}
		if joined := Join(normalizeValue(merged), object); joined != nil {
			merged = *joined
		}
	}
	merged.isMixed = merged.element != nil && (merged.isMixed || len(objects) > 1)
	return normalizeValue(merged)
}
