package program

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	ctyconvert "github.com/zclconf/go-cty/cty/convert"

	"github.com/schemagen/schemagen/model"
)

const maxSteps = 200_000

func (r *reader) convertAll(values []*Expr, expected *Type, at hcl.Range) []*Expr {
	converted := make([]*Expr, len(values))
	for i, value := range values {
		converted[i] = r.convertExpr(value, expected, at)
	}
	return converted
}

// convertExpr makes explicit what Terraform does to convert a value to a type. It works inside
// literals where it can, so that "60" for a number becomes 60 and not a call.
func (r *reader) convertExpr(e *Expr, expected *Type, at hcl.Range) *Expr {
	if r.stepCount++; r.stepCount == maxSteps {
		r.reportError(Unsupported, at, "its values expand too far")
	}
	switch {
	case r.stepCount >= maxSteps:
		return invalidExpr
	case r.isUntyped(e):
		return r.inferType(e, expected, at)
	case e.Op == Null || expected == anyType || e.Type.equals(expected):
		return e
	case e.Op == Cond:
		return &Expr{Op: Cond, Type: expected, Args: append(e.Args[:1:1], r.convertAll(e.Args[1:], expected, at)...)}
	case e.Op == Ref && e.Decl.Kind == Local && (e.Type == anyType && (e.Definition().Op == Cond || isNull(e.Definition())) || !expected.IsPrimitive() && e.Type != anyType):
		return r.convertExpr(e.Decl.Value, expected, at)
	case e.Type == anyType:
		return r.convertDynamic(e, expected, at)
	case expected.IsPrimitive() && e.Type.IsPrimitive():
		return r.toPrimitive(e, expected, at)
	case expected.IsSequence() && e.Type.IsSequence(), expected.Kind == model.Map && (e.Type.Kind == model.Map || e.Type.IsRecord()):
		return r.toCollection(e, expected, at)
	case expected.Kind == model.Object && (e.Type.Kind == model.Map || e.Type.IsRecord()):
		return r.toObject(e, expected, at)
	case e.Type.Kind == model.Object && (expected.Kind == model.Object || expected.Kind == model.Map):
		return r.reportError(Unsupported, at, "it passes one schema's object as another")
	}
	return r.reportError(Contradiction, at, "a %s is given where a %s is needed", e.Type, expected)
}

// sortSet makes explicit that Terraform iterates over a set of primitives in ascending order, without duplicates.
func sortSet(e *Expr) *Expr {
	isStored := e.Op == Attr || e.Op == Index || e.Op == VarRef || e.Op == Ref && e.Decl.Kind == Variable
	if isStored && e.Type.Kind == model.Set && e.Type.Elem.IsPrimitive() {
		return &Expr{Op: Convert, Type: e.Type, Args: []*Expr{e}}
	}
	return e
}

// normalizeSets sorts the items of each literal in a constant that its type makes a set, and removes duplicates.
func normalizeSets(e *Expr, typ *Type) *Expr {
	if e.Op != List && e.Op != Map {
		return e
	}
	result := *e
	result.Args = make([]*Expr, len(e.Args))
	for i, item := range e.Args {
		itemType := typ.Elem
		if typ.IsRecord() {
			itemType = typ.Members[e.Keys[i].Text]
		}
		result.Args[i] = normalizeSets(item, cmp.Or(itemType, anyType))
	}
	if typ.Kind == model.Set && !slices.ContainsFunc(result.Args, func(item *Expr) bool { return item.Op != Literal }) {
		slices.SortFunc(result.Args, compareLiterals)
		result.Args = slices.CompactFunc(result.Args, func(a, b *Expr) bool { return a.Text == b.Text })
	}
	return &result
}

func compareLiterals(a, b *Expr) int {
	if a.Type.IsNumeric() && b.Type.IsNumeric() {
		return cty.MustParseNumberVal(a.Text).AsBigFloat().Cmp(cty.MustParseNumberVal(b.Text).AsBigFloat())
	}
	return cmp.Compare(a.Text, b.Text)
}

func (r *reader) convertDynamic(e *Expr, expected *Type, at hcl.Range) *Expr {
	asserted := expected
	switch {
	case expected.IsSequence():
		asserted = listOf(anyType)
	case !expected.IsPrimitive():
		asserted = mapOf(anyType)
	case expected == integerType:
		asserted = numberType
	}
	return r.convertExpr(&Expr{Op: Convert, Type: asserted, Args: []*Expr{e}}, expected, at)
}

func (r *reader) toPrimitive(e *Expr, expected *Type, at hcl.Range) *Expr {
	switch {
	case e.Type != stringType && expected != stringType && e.Type.IsNumeric() != expected.IsNumeric():
		return r.reportError(Contradiction, at, "a %s is given where a %s is needed", e.Type, expected)
	case e.Op == Convert && e.Args[0].Type == integerType && expected != boolType && !e.IsExplicit:
		return r.convertExpr(e.Args[0], expected, at)
	case e.Op != Literal:
		return &Expr{Op: Convert, Type: expected, Args: []*Expr{e}}
	case expected == stringType || expected == numberType && e.Type == integerType:
		return &Expr{Op: Literal, Type: expected, Text: e.Text}
	}
	target := cty.Number
	if expected == boolType {
		target = cty.Bool
	}
	value, err := ctyconvert.Convert(cty.StringVal(e.Text), target)
	if err != nil || expected == integerType && !value.AsBigFloat().IsInt() {
		return r.reportError(Contradiction, at, "%q is given where a %s is needed", e.Text, expected)
	}
	return r.convertExpr(r.buildLiteral(value, at), expected, at)
}

func (r *reader) toCollection(e *Expr, expected *Type, at hcl.Range) *Expr {
	result := *e
	result.Type = expected
	switch {
	case e.Op == List || e.Op == Map:
		result.Args = r.convertAll(e.Args, expected.Elem, at)
	case e.Op == For:
		result.Args = append([]*Expr{r.convertExpr(e.Args[0], expected.Elem, at)}, e.Args[1:]...)
	case e.Op == Call && (e.Text == "concat" || e.Text == "merge") && expected.HasSchemaObject():
		result.Args = r.convertAll(e.Args, expected, at)
	case e.Type.IsRecord():
		return r.toCollection(r.expandMembers(e, slices.Sorted(maps.Keys(e.Type.Members)), at), expected, at)
	default:
		loop := r.buildLoop(e, "key", "item", at)
		result = Expr{Op: For, Type: expected, Loop: loop, Args: []*Expr{r.convertExpr(NewVarRef(loop.Value), expected.Elem, at)}}
		if expected.Kind == model.Map {
			result.Keys = []*Expr{NewVarRef(loop.Key)}
		}
	}
	return &result
}

// expandMembers rewrites a value as a literal of its members.
func (r *reader) expandMembers(e *Expr, names []string, at hcl.Range) *Expr {
	literal := &Expr{Op: Map, Type: e.Type}
	for _, name := range names {
		literal.Keys, literal.Args = append(literal.Keys, Text(name)), append(literal.Args, r.buildIndex(e, Text(name), at))
	}
	return literal
}

func (r *reader) toObject(e *Expr, expected *Type, at hcl.Range) *Expr {
	if e = e.Definition(); e.Op != Map && e.Type.IsRecord() {
		e = r.expandMembers(e, slices.Sorted(maps.Keys(e.Type.Members)), at)
	}
	if e.Op != Map || !e.HasLiteralKeys() {
		return r.reportError(Unsupported, at, "an object's fields are not known until it runs")
	}
	if expected.IsRecord() {
		return r.toRecord(e, expected, at)
	}
	result := &Expr{Op: Struct, Type: expected}
	for i, key := range e.Keys {
		if f := r.findInput(expected.Shape, key.Text, "the object", at); f != nil && e.Args[i].Op != Null {
			result.Settings = append(result.Settings, Setting{Field: f, Value: r.convertExpr(e.Args[i], convertModelType(f.Type), at)})
		}
	}
	for _, f := range expected.Shape.Fields {
		if f.Required && !slices.ContainsFunc(e.Keys, func(key *Expr) bool { return key.Text == f.Name }) {
			r.reportError(Contradiction, at, "the object lacks the required %s", f.Name)
		}
	}
	return result
}

func (r *reader) toRecord(e *Expr, expected *Type, at hcl.Range) *Expr {
	result := &Expr{Op: Map, Type: expected}
	for i, key := range e.Keys {
		if member := expected.Members[key.Text]; member != nil {
			result.Keys, result.Args = append(result.Keys, key), append(result.Args, r.convertExpr(e.Args[i], member, at))
		}
	}
	if len(result.Keys) != len(expected.Members) {
		return r.reportError(Invalid, at, "an object lacks a field of its type")
	}
	return result
}
