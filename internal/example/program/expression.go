package program

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/model"
)

func (r *reader) readUncheckedExpr(e hclsyntax.Expression) *Expr {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return r.buildLiteral(e.Val, e.SrcRange)
	case *hclsyntax.ParenthesesExpr:
		return r.readExpr(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return r.readExpr(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return r.buildTemplate(r.readExprs(e.Parts), e.SrcRange)
	case *hclsyntax.TemplateJoinExpr:
		return r.buildCall("join", []*Expr{Text(""), r.readExpr(e.Tuple)}, e.Range())
	case *hclsyntax.TupleConsExpr:
		return r.buildList(r.readExprs(e.Exprs), e.SrcRange)
	case *hclsyntax.ObjectConsExpr:
		return r.readObject(e)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return Text(name)
		}
		return r.convertExpr(r.readExpr(e.Wrapped), stringType, e.Range())
	case *hclsyntax.ScopeTraversalExpr:
		if address, steps := r.toFreeReference(e); address != "" {
			return r.readFreeReference(address, steps, e.SrcRange)
		}
		return r.readReference(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return r.readRelativeTraversal(e)
	case *hclsyntax.IndexExpr:
		return r.buildIndex(r.readExpr(e.Collection), r.readExpr(e.Key), e.SrcRange)
	case *hclsyntax.SplatExpr:
		return r.readSplat(e)
	case *hclsyntax.AnonSymbolExpr:
		return r.readSplatItem(e)
	case *hclsyntax.ForExpr:
		return r.readFor(e)
	case *hclsyntax.ConditionalExpr:
		return r.readConditional(e)
	case *hclsyntax.UnaryOpExpr:
		return r.buildOperation(e.Op, e.SrcRange, r.readExpr(e.Val))
	case *hclsyntax.BinaryOpExpr:
		return r.buildOperation(e.Op, e.SrcRange, r.readExpr(e.LHS), r.readExpr(e.RHS))
	case *hclsyntax.FunctionCallExpr:
		if !e.ExpandFinal {
			return r.buildCall(e.Name, r.readExprs(e.Args), e.Range())
		}
		return r.reportError(Unsupported, e.Range(), "it expands the last argument of %s with ...", e.Name)
	}
	return r.reportError(Unsupported, e.Range(), "it has an expression with no equivalent")
}

func (r *reader) readRelativeTraversal(e *hclsyntax.RelativeTraversalExpr) *Expr {
	if index, ok := e.Source.(*hclsyntax.IndexExpr); ok {
		if address, steps := r.toFreeReference(index.Collection); address != "" && len(steps) == 0 {
			key, kind := r.readExpr(index.Key), model.Map
			if key.Type.IsNumeric() {
				kind = model.List
			}
			return r.buildIndex(r.readFreeInstances(index.Collection, e.Traversal, kind), key, e.SrcRange)
		}
	}
	return r.readTraversal(r.readExpr(e.Source), e.Traversal)
}

func (r *reader) readExprs(list []hclsyntax.Expression) []*Expr {
	read := make([]*Expr, len(list))
	for i, e := range list {
		read[i] = r.readExpr(e)
	}
	return read
}

func (r *reader) buildLiteral(value cty.Value, at hcl.Range) *Expr {
	switch {
	case value.IsNull():
		return &Expr{Op: Null, Type: anyType}
	case value.Type() == cty.String:
		return Text(value.AsString())
	case value.Type() == cty.Bool:
		return Bool(value.True())
	}
	number := value.AsBigFloat()
	if exponent := number.MantExp(nil); number.IsInf() || exponent > 1000 || exponent < -1000 {
		return r.reportError(Unsupported, at, "a number is out of range")
	}
	if number.IsInt() && number.MantExp(nil) <= 53 {
		integer, _ := number.Float64()
		return &Expr{Op: Literal, Type: integerType, Text: strconv.FormatFloat(integer, 'f', 0, 64)}
	}
	return &Expr{Op: Literal, Type: numberType, Text: number.Text('f', -1)}
}

func (r *reader) buildTemplate(parts []*Expr, at hcl.Range) *Expr {
	var joined []*Expr
	for _, part := range parts {
		part = r.convertExpr(part, stringType, at)
		switch last := len(joined) - 1; {
		case part.Op == Null && part != invalidExpr:
			return r.reportError(Invalid, at, "a template holds null")
		case part.Op == Literal && last >= 0 && joined[last].Op == Literal:
			joined[last] = Text(cty.NormalizeString(joined[last].Text + part.Text))
		case part.Op == Template:
			joined = append(joined, part.Args...)
		default:
			joined = append(joined, part)
		}
	}
	switch len(joined) {
	case 0:
		return Text("")
	case 1:
		return markExplicitConversion(joined[0])
	}
	return &Expr{Op: Template, Type: stringType, Args: joined}
}

func (r *reader) buildList(items []*Expr, at hcl.Range) *Expr {
	elem := findCommonType(items)
	return &Expr{Op: List, Type: listOf(elem), Args: r.convertAll(items, elem, at)}
}

func (r *reader) readObject(e *hclsyntax.ObjectConsExpr) *Expr {
	var keys, values []*Expr
	for _, item := range e.Items {
		keys, values = append(keys, r.readExpr(item.KeyExpr)), append(values, r.readExpr(item.ValueExpr))
	}
	return r.buildMap(keys, values, e.SrcRange)
}

// buildMap is a map when its values agree in type, and otherwise a record. A repeated key keeps its last value.
func (r *reader) buildMap(keys, values []*Expr, at hcl.Range) *Expr {
	result, members := &Expr{Op: Map}, map[string]*Type{}
	for i, key := range keys {
		if key.Op == Literal && members[key.Text] != nil {
			first := slices.IndexFunc(result.Keys, func(k *Expr) bool { return k.Op == Literal && k.Text == key.Text })
			result.Keys, result.Args = slices.Delete(result.Keys, first, first+1), slices.Delete(result.Args, first, first+1)
		}
		result.Keys, result.Args = append(result.Keys, key), append(result.Args, values[i])
		if key.Op == Literal {
			members[key.Text] = values[i].Type
		}
	}
	elem := findCommonType(result.Args)
	if result.Type = mapOf(elem); elem == anyType && len(members) == len(result.Keys) && len(members) > 0 {
		result.Type = &Type{Kind: model.Object, Members: members}
	}
	result.Args = r.convertAll(result.Args, elem, at)
	return result
}

func (r *reader) readSplat(e *hclsyntax.SplatExpr) *Expr {
	if each, ok := e.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == e.Item {
		if list := r.readFreeInstances(e.Source, each.Traversal, model.List); list != nil {
			return list
		}
	}
	source := r.readExpr(e.Source)
	if source == invalidExpr {
		return invalidExpr
	}
	if r.isUntyped(source) {
		return r.rejectUntypedVariable(source, e.SrcRange)
	}
	if !source.Type.IsSequence() && source.Type != anyType {
		source = r.buildList([]*Expr{source}, e.SrcRange)
	}
	loop := r.buildLoop(source, "index", "item", e.SrcRange)
	defer r.bindVariable(&scope{splat: e.Item, loopVariable: loop.Value})()
	each := r.readExpr(e.Each)
	return &Expr{Op: For, Type: listOf(each.Type), Loop: loop, Args: []*Expr{each}}
}

func (r *reader) readSplatItem(symbol *hclsyntax.AnonSymbolExpr) *Expr {
	s := r.scope
	for s.splat != symbol {
		s = s.parent
	}
	return NewVarRef(s.loopVariable)
}

func (r *reader) readFor(e *hclsyntax.ForExpr) *Expr {
	if e.Group {
		return r.reportError(Unsupported, e.SrcRange, "a for expression groups its values")
	}
	loop := r.buildLoop(r.readExpr(e.CollExpr), e.KeyVar, e.ValVar, e.SrcRange)
	if loop.Key.Name == "" {
		loop.Key.Name = "key"
	}
	defer r.bindVariable(&scope{name: e.KeyVar, loopVariable: loop.Key})()
	defer r.bindVariable(&scope{name: e.ValVar, loopVariable: loop.Value})()
	value := r.readExpr(e.ValExpr)
	result := &Expr{Op: For, Type: listOf(value.Type), Loop: loop, Args: []*Expr{value}}
	if e.KeyExpr != nil {
		result.Type, result.Keys = mapOf(value.Type), []*Expr{r.convertExpr(r.readExpr(e.KeyExpr), stringType, e.SrcRange)}
	}
	if e.CondExpr != nil {
		result.Args = append(result.Args, r.convertExpr(r.readExpr(e.CondExpr), boolType, e.SrcRange))
	}
	return result
}

func (r *reader) readConditional(e *hclsyntax.ConditionalExpr) *Expr {
	condition := r.convertExpr(r.readExpr(e.Condition), boolType, e.SrcRange)
	branches := []*Expr{r.readExpr(e.TrueResult), r.readExpr(e.FalseResult)}
	typ := unifyTypes(branches)
	switch {
	case slices.ContainsFunc(branches, isNull):
		typ = anyType
	case typ == nil:
		// Only Terraform can convert the branches to their common type.
		return newUntypedCall(Conditional, append([]*Expr{condition}, branches...))
	}
	return &Expr{Op: Cond, Type: typ, Args: append([]*Expr{condition}, r.convertAll(branches, typ, e.SrcRange)...)}
}

// Conditional is the name of the untyped call that represents a conditional whose branches have no static common type.
const Conditional = "conditional"

var operatorSymbols = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=", hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
	hclsyntax.OpNegate: "-",
}

func (r *reader) buildOperation(op *hclsyntax.Operation, at hcl.Range, args ...*Expr) *Expr {
	symbol, operand := operatorSymbols[op], findCommonType(args)
	switch {
	case slices.Contains(args, invalidExpr):
		return invalidExpr
	case op == hclsyntax.OpNegate && args[0].Op == Literal && operand.IsNumeric() && args[0].Text[0] != '-':
		return &Expr{Op: Literal, Type: operand, Text: "-" + args[0].Text}
	case symbol == "||" || symbol == "&&" || symbol == "!":
		operand = boolType
	case symbol == "==" || symbol == "!=":
		if index := slices.IndexFunc(args, r.isUntyped); index >= 0 {
			operand = r.convertExpr(args[index], args[1-index].Type, at).Type
		}
		if areDifferentPrimitives(args[0].Type, args[1].Type) {
			return Bool(symbol == "!=")
		}
		if !operand.IsPrimitive() {
			// Only Terraform can compare these, since its equality depends on their exact types.
			return &Expr{Op: Operator, Type: boolType, Text: symbol, Args: args}
		}
	case symbol == "/" || operand != integerType:
		operand = numberType
	}
	result := &Expr{Op: Operator, Type: operand, Text: symbol, Args: r.convertAll(args, operand, at)}
	if op.Type == cty.Bool {
		result.Type = boolType
	}
	return result
}
