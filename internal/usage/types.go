package usage

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// AcceptsBlockSyntax reports whether a field of an owner can be written as a block. Terraform allows that for an
// attribute that holds a list or a set of objects, provided that the legacy SDK could have declared the whole owner.
func (u *Upgrade) AcceptsBlockSyntax(owner *model.Owner, field *model.Field) bool {
	if field.IsBlock() || field.Syntax != model.Attribute || !IsSequence(field.Type) || field.Type.Elem.Kind != model.Object {
		return field.IsBlock()
	}
	return owner.Kind != model.Provider && u.isLegacyShape(owner.Body)
}

func (u *Upgrade) isLegacyShape(shape *model.Shape) bool {
	isLegacy, isCached := u.blockSyntax[shape]
	if !isCached {
		isLegacy = !slices.ContainsFunc(shape.Fields, func(field *model.Field) bool {
			t := field.Type
			if field.IsBlock() {
				return !u.isLegacyShape(field.Shape())
			}
			return field.Syntax == model.NestedAttribute || t.Kind == model.Object || t.Kind == model.Tuple ||
				t.Kind == model.Map && t.Elem.Kind == model.Object || t.IsCollection() && t.Elem.IsCollection() && t.Elem.Elem.Kind != model.String
		})
		u.blockSyntax[shape] = isLegacy
	}
	return isLegacy
}

// IsJSON reports whether the setting is in a file in JSON syntax.
func (s *Setting) IsJSON() bool {
	return strings.HasSuffix(strings.ToLower(s.NameRange.Filename), ".json")
}

// AcceptsSetting reports whether a setting is valid as it is written for a field of the new release, and whether that is certain.
func (u *Upgrade) AcceptsSetting(instance *Instance, setting *Setting, oldField *model.Field, newOwner *model.Owner, newField *model.Field) (accepts, isCertain bool) {
	m := matcher{Upgrade: u, instance: instance, oldField: oldField, newOwner: newOwner, newField: newField}
	result := m.evaluateSetting(setting, setting.Object.FindSettings(setting.Name))
	return result == unaffected, result != maybeAffected
}

// evaluateSetting checks one of the settings of a field against the field's new declaration.
func (m *matcher) evaluateSetting(setting *Setting, settings []*Setting) impact {
	newType := m.newField.Type
	switch {
	case setting.Block == nil && m.newField.IsBlock() && !setting.IsJSON():
		return affected
	case setting.Block == nil && m.newField.IsBlock():
		if (newType.Kind == model.Map) != (m.oldField.Type.Kind == model.Map) || !m.oldField.IsBlock() {
			return maybeAffected
		}
	case setting.Block == nil:
		return evaluateValue(m.instance.Module, setting.Value, m.oldField.Type, newType)
	case !m.AcceptsBlockSyntax(m.newOwner, m.newField):
		return affected
	case (newType.Kind == model.Map) != (len(setting.Block.Labels) > 0 && !setting.IsDynamic() || setting.Block.Body.Attributes["labels"] != nil && setting.IsDynamic()):
		return affected
	}
	if newType.Kind == model.Object && m.oldField.MaxItems != 1 {
		return evaluateItemCount(settings, &model.Field{MaxItems: 1})
	}
	return unaffected
}

// evaluateValue checks whether Terraform converts an expression that was written for oldType to newType.
func evaluateValue(module *tfconfig.Module, value hclsyntax.Expression, oldType, newType *model.Type) impact {
	if tfconfig.IsNull(value) || newType.Kind == model.Dynamic {
		return unaffected
	}
	switch node := tfconfig.UnwrapExpression(value).(type) {
	case *hclsyntax.ConditionalExpr:
		return max(evaluateValue(module, node.TrueResult, oldType, newType), evaluateValue(module, node.FalseResult, oldType, newType))
	case *hclsyntax.TupleConsExpr:
		return evaluateElements(module, node.Exprs, IsSequence(newType) || newType.Kind == model.Tuple, oldType, newType)
	case *hclsyntax.ObjectConsExpr:
		items := xslices.Map(node.Items, func(item hclsyntax.ObjectConsItem) hclsyntax.Expression { return item.ValueExpr })
		return evaluateElements(module, items, newType.Kind == model.Map || newType.Kind == model.Object, oldType, newType)
	case *hclsyntax.ForExpr:
		return evaluateElements(module, []hclsyntax.Expression{node.ValExpr}, IsSequence(newType) == (node.KeyExpr == nil) && !isScalar(newType), oldType, newType)
	case *hclsyntax.FunctionCallExpr:
		if node.Name == "split" && IsSequence(newType) && newType.Elem.Kind == model.String {
			return unaffected
		}
		if node.Name == "concat" && IsSequence(newType) || node.Name == "one" && newType.Kind == model.Object && IsSequence(oldType) {
			return evaluateElements(module, node.Args, true, &model.Type{Kind: model.List, Elem: oldType},
				&model.Type{Kind: model.List, Elem: &model.Type{Kind: model.List, Elem: getSequenceElement(newType)}})
		}
	}
	if declared := module.FindDeclaredType(value); declared != "" {
		isScalarVariable := declared == "string" || declared == "number" || declared == "bool"
		if isScalarVariable != isScalar(newType) || (declared == "list" || declared == "set") && !IsSequence(newType) && newType.Kind != model.Tuple {
			return affected
		} else if newType.String() == declared || isScalar(oldType) != isScalar(newType) {
			return unaffected
		}
	}
	values := module.Evaluate(value)
	if slices.ContainsFunc(values.Literals, func(literal cty.Value) bool { return !isConvertible(literal, newType) }) {
		return affected
	} else if !values.HasUnknown || isAlwaysConvertible(oldType, newType) {
		return unaffected
	}
	return maybeAffected
}

// evaluateElements checks the elements of a constructor. isSameKind reports whether newType is of the constructor's kind.
func evaluateElements(module *tfconfig.Module, elements []hclsyntax.Expression, isSameKind bool, oldType, newType *model.Type) (result impact) {
	if !isSameKind {
		return affected
	} else if !newType.IsCollection() {
		return unaffected // The fields of an object have changes of their own.
	}
	if oldType.IsCollection() {
		oldType = oldType.Elem
	}
	for _, element := range elements {
		result = max(result, evaluateValue(module, element, oldType, newType.Elem))
	}
	return result
}

var scalarTypes = map[model.Kind]cty.Type{model.String: cty.String, model.Number: cty.Number, model.Integer: cty.Number, model.Bool: cty.Bool}

func isScalar(t *model.Type) bool { return scalarTypes[t.Kind] != cty.NilType }

func isConvertible(literal cty.Value, target *model.Type) bool {
	if !isScalar(target) {
		return false
	}
	_, err := convert.Convert(literal, scalarTypes[target.Kind])
	return err == nil
}

func isAlwaysConvertible(from, to *model.Type) bool {
	if from.IsCollection() && to.IsCollection() {
		return IsSequence(from) == IsSequence(to) && isAlwaysConvertible(from.Elem, to.Elem)
	}
	return from.Kind == to.Kind || isScalar(from) && (to.Kind == model.String || scalarTypes[from.Kind] == scalarTypes[to.Kind])
}

// evaluateItemCount checks the number of blocks or elements against the limits of a field.
func evaluateItemCount(settings []*Setting, field *model.Field) impact {
	count, isExact := 0, true
	for _, setting := range settings {
		tuple, isTuple := tfconfig.UnwrapExpression(setting.Value).(*hclsyntax.TupleConsExpr)
		_, isObject := tfconfig.UnwrapExpression(setting.Value).(*hclsyntax.ObjectConsExpr)
		switch {
		case isTuple:
			count += len(tuple.Exprs)
		case setting.Block != nil && !setting.IsDynamic(), isObject && setting.IsJSON() && field.IsBlock():
			count++
		case tfconfig.IsNull(setting.Value):
			return unaffected
		default:
			isExact = false
		}
	}
	switch {
	case field.MaxItems > 0 && count > field.MaxItems, isExact && count < field.MinItems:
		return affected
	case !isExact && (field.MaxItems > 0 || count < field.MinItems):
		return maybeAffected
	}
	return unaffected
}

var (
	// setFunctions take a list and a set alike, and listFunctions reject a set.
	setFunctions = []string{
		"length", "contains", "toset", "tolist", "flatten", "join", "sort", "one", "distinct", "compact", "sum",
		"alltrue", "anytrue", "setunion", "setintersection", "setsubtract", "setproduct",
	}
	listFunctions = []string{"element", "concat", "slice", "index", "coalescelist"}
)

// AcceptsRead reports whether a read certainly keeps its meaning when a field's type changes.
func AcceptsRead(read *Read, oldType, newType *model.Type) bool {
	return evaluateTypedRead(read, oldType, newType) == unaffected
}

// evaluateTypedRead checks one use of a value whose type changes.
func evaluateTypedRead(read *Read, oldType, newType *model.Type) impact {
	isObjectOrSequence := func(t *model.Type) bool { return t.Kind == model.Object || IsSequence(t) }
	switch {
	case read.Kind == NameRead || read.Kind == ContentRead || oldType.String() == newType.String():
		return unaffected
	case isScalar(oldType) && isScalar(newType), oldType.Kind == model.Dynamic, newType.Kind == model.Dynamic:
		return maybeAffected
	case read.Kind == IndexRead && (newType.Kind == model.List || newType.Kind == model.Tuple) && oldType.Kind != model.Map,
		read.Kind == IndexRead && read.Key == "" && !IsSequence(oldType) && (newType.Kind == model.Map || newType.Kind == model.Object),
		read.Kind == AttributeRead && (newType.Kind == model.Object || newType.Kind == model.Map),
		read.Kind == SplatRead && isObjectOrSequence(oldType) && isObjectOrSequence(newType),
		read.Kind == FunctionRead && read.Function == "one" && !oldType.IsCollection() && IsSequence(newType):
		return evaluateElementTypes(oldType, newType)
	case read.Kind == IndexRead || read.Kind == AttributeRead || isScalar(oldType) != isScalar(newType):
		return affected
	case IsSequence(oldType) && IsSequence(newType):
		return max(evaluateSequenceRead(read, newType), evaluateElementTypes(oldType, newType))
	case IsSequence(oldType) && read.Kind != ValueRead:
		return affected
	}
	return maybeAffected
}

// evaluateSequenceRead checks a use of a list that becomes a set, or of a set that becomes a list.
func evaluateSequenceRead(read *Read, newType *model.Type) impact {
	switch {
	case read.Kind == ForEachRead && newType.Kind == model.List,
		read.Kind == FunctionRead && newType.Kind == model.Set && slices.Contains(listFunctions, read.Function):
		return affected
	case read.Kind == IterationRead, read.Kind == AssignmentRead, read.Kind == ForEachRead,
		read.Kind == FunctionRead && slices.Contains(setFunctions, read.Function):
		return unaffected
	}
	return maybeAffected
}

// evaluateElementTypes doubts a read whose operation is still valid, when what it yields has another type.
func evaluateElementTypes(oldType, newType *model.Type) impact {
	getElement := func(t *model.Type) string {
		if t.IsCollection() {
			return t.Elem.String()
		}
		return t.String()
	}
	if getElement(oldType) != getElement(newType) || (oldType.Kind == model.Map) != (newType.Kind == model.Map) {
		return maybeAffected
	}
	return unaffected
}
