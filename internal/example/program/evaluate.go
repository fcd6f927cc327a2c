package program

import (
	"github.com/zclconf/go-cty/cty"
	ctyconvert "github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// Evaluator computes numbers as Terraform does, with each variable at its default and each resource attribute
// at the value of its argument. Any other value is unknown.
type Evaluator map[*Expr]cty.Value

// evaluatedFunctions holds the operators and functions through which a number can flow.
var evaluatedFunctions = map[string]function.Function{
	"+": stdlib.AddFunc, "-": stdlib.SubtractFunc, "*": stdlib.MultiplyFunc, "/": stdlib.DivideFunc, "%": stdlib.ModuloFunc,
	"==": stdlib.EqualFunc, "!=": stdlib.NotEqualFunc, "<": stdlib.LessThanFunc, "<=": stdlib.LessThanOrEqualToFunc,
	">": stdlib.GreaterThanFunc, ">=": stdlib.GreaterThanOrEqualToFunc, "&&": stdlib.AndFunc, "||": stdlib.OrFunc, "!": stdlib.NotFunc,
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "max": stdlib.MaxFunc, "min": stdlib.MinFunc,
	"coalesce": stdlib.CoalesceFunc, "concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "element": stdlib.ElementFunc,
	"jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc, "length": stdlib.LengthFunc, "lookup": stdlib.LookupFunc,
	"merge": stdlib.MergeFunc, "parseint": stdlib.ParseIntFunc, "range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc,
	"values": stdlib.ValuesFunc,
}

// Evaluate returns the value of e. It is unknown where the computation fails.
func (cache Evaluator) Evaluate(e *Expr) cty.Value {
	value, found := cache[e]
	if !found {
		value = cache.computeValue(e)
		cache[e] = value
	}
	return value
}

// EvaluateArgs returns the value of each argument of e.
func (cache Evaluator) EvaluateArgs(e *Expr) []cty.Value {
	values := make([]cty.Value, len(e.Args))
	for i, arg := range e.Args {
		values[i] = cache.Evaluate(arg)
	}
	return values
}

func (cache Evaluator) computeValue(e *Expr) cty.Value {
	switch e.Op {
	case Literal:
		return convertValue(cty.StringVal(e.Text), e.Type)
	case Null:
		return cty.NullVal(cty.DynamicPseudoType)
	case Ref, Attr:
		if source := e.getSourceExpr(); source != nil {
			return cache.Evaluate(source)
		}
	case List:
		return cty.TupleVal(cache.EvaluateArgs(e))
	case Map:
		if e.HasLiteralKeys() {
			members := map[string]cty.Value{}
			for i, key := range e.Keys {
				members[key.Text] = cache.Evaluate(e.Args[i])
			}
			return cty.ObjectVal(members)
		}
	case Index, Cond, Operator, Call, Convert:
		return e.Apply(cache.EvaluateArgs(e))
	}
	return cty.DynamicVal
}

func convertValue(value cty.Value, typ *Type) cty.Value {
	if !typ.IsPrimitive() {
		return value
	}
	converted, err := ctyconvert.Convert(value, map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool}[typ.String()])
	if err != nil {
		return cty.DynamicVal
	}
	return converted
}

// Apply computes the operation of e for other argument values.
func (e *Expr) Apply(args []cty.Value) cty.Value {
	operation, found := evaluatedFunctions[e.Text]
	switch {
	case len(args) == 0:
		return cty.DynamicVal
	case e.Op == Convert:
		return convertValue(args[0], e.Type)
	case e.Op == Cond:
		return selectBranch(args)
	case e.Op == Index:
		return indexValue(args[0], args[1])
	case e.Text == ShortNumber:
		operation, args = stdlib.FormatFunc, []cty.Value{cty.StringVal("%v"), args[0]}
	case e.Text == "sum":
		return sumValues(args[0])
	case e.Text == "-" && len(args) == 1:
		operation = stdlib.NegateFunc
	case !found, e.Text == "coalesce" && e.Type.IsString():
		return cty.DynamicVal
	}
	return callFunction(operation, args...)
}

func callFunction(operation function.Function, args ...cty.Value) cty.Value {
	result, err := operation.Call(args)
	if err != nil {
		return cty.DynamicVal
	}
	return result
}

func selectBranch(args []cty.Value) cty.Value {
	switch {
	case args[0].RawEquals(cty.True):
		return args[1]
	case args[0].RawEquals(cty.False):
		return args[2]
	}
	return cty.DynamicVal
}

func indexValue(collection, key cty.Value) cty.Value {
	if collection.Type().IsObjectType() {
		return callFunction(stdlib.LookupFunc, collection, key, cty.DynamicVal)
	}
	return callFunction(stdlib.IndexFunc, collection, key)
}

func sumValues(list cty.Value) cty.Value {
	if !list.IsKnown() || list.IsNull() || !list.CanIterateElements() {
		return cty.DynamicVal
	}
	sum := cty.Zero
	for i, item := range list.AsValueSlice() {
		if i > 0 {
			item = callFunction(stdlib.AddFunc, sum, item)
		}
		sum = item
	}
	return sum
}

// getSourceExpr returns the expression that gives a local, a variable or a resource attribute its value, or nil.
func (e *Expr) getSourceExpr() *Expr {
	switch {
	case e.Op == Ref && e.Decl.Owner == nil:
		return e.Decl.Value
	case e.Op == Attr && e.Args[0].Type.Instance != nil:
		for _, setting := range e.Args[0].Type.Instance.Value.Settings {
			if setting.Field == e.Field {
				return setting.Value
			}
		}
	}
	return nil
}

// IsConstant reports whether e depends on no variable, resource or loop.
func (e *Expr) IsConstant() bool {
	return !e.ContainsMatch(func(e *Expr) bool {
		return e.Op == VarRef || e.Op == Ref && (e.Decl.Kind != Local || !e.Decl.Value.IsConstant())
	})
}

// HasSource reports whether test holds for e or for an expression whose value can flow into it, through locals,
// defaults, resource arguments and loops. It does not look inside an expression for which skip holds.
func (e *Expr) HasSource(test, skip func(*Expr) bool) bool {
	visited := map[*Expr]bool{}
	var visit func(e *Expr) bool
	visit = func(e *Expr) bool {
		if e == nil || visited[e] {
			return false
		}
		visited[e] = true
		if test(e) {
			return true
		}
		if skip != nil && skip(e) {
			return false
		}
		found := visit(e.getSourceExpr()) || e.Var != nil && visit(e.Var.collection)
		for _, group := range [][]*Expr{e.Keys, e.Args} {
			for _, child := range group {
				found = found || visit(child)
			}
		}
		for _, setting := range e.Settings {
			found = found || visit(setting.Value)
		}
		return found
	}
	return visit(e)
}
