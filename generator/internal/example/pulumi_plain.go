package example

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// plainFormatter formats values that are known as the program runs.
type plainFormatter interface {
	FormatConstant(*program.Expr) string
	FormatTemplate(*program.Expr) string
	FormatOperator(symbol string) string
	// FormatComparand returns the left operand of an equality.
	FormatComparand(e *program.Expr, code string) string
	FormatPlainList(e *program.Expr, items []string) string
	FormatPlainMap(e *program.Expr, entries []Entry) string
	// FormatMapKey formats a key of a map, which may be computed.
	FormatMapKey(*program.Expr) string
	// FormatMember reads a property of a known object that must be there.
	FormatMember(object string, p Property) string
	FormatIndex(e *program.Expr, collection string) string
	FormatConditional(typ ResultType, condition string, yes, no func() string) string
	FormatLoop(typ ResultType, e *program.Expr, body func() string) string
}

// ResultType is the type of a conditional or loop: that of a plain value, or else of an input.
type ResultType struct {
	Plain      *program.Expr
	Input      *pulumi.Type
	IsOptional bool
}

// FormatPlainValue formats a value with no output in it, or whose outputs an enclosing apply has resolved.
func (w *PulumiWriter) FormatPlainValue(e *program.Expr) string {
	if !w.countStep() {
		return ""
	}
	if parameter, ok := w.resolvedParameters[e]; ok {
		return w.unflattenValue(e, parameter)
	}
	if expanded := w.ExpandExpr(e); expanded != e {
		return w.FormatPlainValue(expanded)
	}
	if folded := w.checkPrecision(e); folded != e {
		return w.FormatPlainValue(folded)
	}
	w.checkOperands(e)
	switch e.Op {
	case program.Literal, program.Null:
		return w.FormatConstant(e)
	case program.Template:
		return w.FormatTemplate(e)
	case program.List:
		return w.FormatPlainList(e, xslices.Map(e.Args, w.FormatPlainValue))
	case program.Map:
		return w.FormatPlainMap(e, w.buildMapEntries(e, w.FormatPlainValue))
	case program.Ref:
		return w.UseDeclaration(e.Decl)
	case program.VarRef:
		return w.UseVariable(e.Var)
	case program.Attr:
		return w.unflattenValue(e, w.FormatMember(w.FormatOperand(e.Args[0]), w.findProperty(e)))
	case program.Index:
		return w.formatPlainIndex(e)
	case program.Operator:
		return w.formatOperation(e)
	case program.Cond:
		return w.formatBranches(e, ResultType{Plain: e}, w.FormatPlainValue)
	case program.For:
		return w.writeLoop(ResultType{Plain: e}, e, func() string { return w.FormatPlainValue(e.Args[0]) })
	case program.Call, program.Convert:
		return w.formatCall(e)
	}
	return w.RejectExample("a block depends on a value that is not known until the stack is deployed")
}

// checkOperands rejects an operation that the languages cannot compute as Terraform does.
func (w *PulumiWriter) checkOperands(e *program.Expr) {
	hasNull := slices.ContainsFunc(e.Args, func(arg *program.Expr) bool { return w.ExpandExpr(arg).Op == program.Null })
	switch {
	case e.Op != program.Literal && hasUnsupportedOperand(e):
		w.RejectExample("this use of %s has no equivalent", cmp.Or(e.Text, "a template"))
	case e.Op == program.Operator && !areComparable(e.Args[0], e.Args[len(e.Args)-1]):
		w.RejectExample("it compares values that are not of one primitive type")
	case e.Op == program.Call && (e.Text == "tolist" || e.Text == "element") && w.isUnordered(e.Args[0]):
		w.RejectExample("it depends on the order of a set of objects")
	case hasNull && !acceptsNull(e) && (e.Op != program.Cond || w.UsesStatements):
		w.RejectExample("it passes null where Pulumi needs a value")
	}
}

// isUnordered reports whether e is a set of several objects, which Terraform and Pulumi order differently.
func (w *PulumiWriter) isUnordered(e *program.Expr) bool {
	e = e.Definition()
	return e.Type.Kind == model.Set && !e.Type.Elem.IsPrimitive() && !w.IsFlattened(e)
}

// areComparable reports whether the languages' equality is Terraform's: between primitives, or between a string and any value.
func areComparable(a, b *program.Expr) bool {
	isDynamic := func(e *program.Expr) bool { return e.Type.Kind == model.Dynamic && e.Op != program.Null }
	return a.Type.IsPrimitive() && b.Type.IsPrimitive() || isDynamic(a) && b.Type.IsString() || a.Type.IsString() && isDynamic(b)
}

func acceptsNull(e *program.Expr) bool {
	return e.Type.Kind == model.Dynamic || e.Type.IsRecord() || e.Type.Elem != nil && e.Type.Elem.Kind == model.Dynamic || e.Text == "jsonencode"
}

// writeLoop writes a loop.
func (w *PulumiWriter) writeLoop(typ ResultType, e *program.Expr, body func() string) string {
	if e.Type.Kind == model.List && w.isUnordered(e.Loop.Collection) {
		return w.RejectExample("it depends on the order of a set of objects")
	}
	defer w.enterLoop(e.Loop)()
	return w.FormatLoop(typ, e, body)
}

func (w *PulumiWriter) unflattenValue(e *program.Expr, code string) string {
	switch {
	case !w.IsFlattened(e):
		return code
	case !e.Field.Required && e.Field.MinItems == 0 && findSetting(e) == nil:
		return w.RejectExample("it reads %s as a list, and Pulumi has one item that may be absent", e.Field.Name)
	}
	return w.FormatPlainList(e, []string{code})
}

// findSetting returns the one item that the example certainly gives to the list that e reads, or nil.
func findSetting(e *program.Expr) *program.Expr {
	var object *program.Expr
	if from := e.Args[0]; from.Type.Instance != nil {
		object = from.Type.Instance.Value
	} else if from.Op == program.Index && from.Args[0].Op == program.Attr {
		object = findSetting(from.Args[0])
	}
	if object == nil {
		return nil
	}
	for _, setting := range object.Settings {
		if setting.Field == e.Field && setting.Value.Op == program.List && len(setting.Value.Args) == 1 && setting.Value.Args[0].Op != program.Cond {
			return setting.Value.Args[0]
		}
	}
	return nil
}

func (w *PulumiWriter) formatPlainIndex(e *program.Expr) string {
	list := w.ExpandExpr(e.Args[0])
	if !w.IsFlattened(list) {
		return w.FormatIndex(e, w.FormatOperand(e.Args[0]))
	}
	if parameter, ok := w.resolvedParameters[list]; ok {
		return parameter
	}
	return w.FormatMember(w.FormatOperand(list.Args[0]), w.findProperty(list))
}

func (w *PulumiWriter) formatOperation(e *program.Expr) string {
	if len(e.Args) == 1 {
		operand := w.FormatOperand(e.Args[0])
		if strings.HasPrefix(operand, "-") {
			operand = "(" + operand + ")"
		}
		return w.FormatOperator(e.Text) + operand
	}
	left, right := e.Args[0], e.Args[1]
	needsStatement := func(e *program.Expr) bool { return e.Op == program.Cond || e.Op == program.For }
	switch {
	case w.findPattern(e) != "":
		return w.formatCall(e)
	// A statement would run before the left operand has been tested.
	case e.Text == "&&" && w.UsesStatements && right.ContainsMatch(needsStatement):
		return w.FormatPlainValue(program.NewConditional(left, right, program.Bool(false)))
	case e.Text == "||" && w.UsesStatements && right.ContainsMatch(needsStatement):
		return w.FormatPlainValue(program.NewConditional(left, program.Bool(true), right))
	case e.Text == "==" || e.Text == "!=":
		return w.FormatComparand(w.ExpandExpr(left), w.FormatOperand(left)) + " " + w.FormatOperator(e.Text) + " " + w.FormatOperand(right)
	}
	return w.FormatOperand(left) + " " + w.FormatOperator(e.Text) + " " + w.FormatOperand(right)
}

func (w *PulumiWriter) formatBranches(e *program.Expr, typ ResultType, format func(*program.Expr) string) string {
	branch := func(e *program.Expr) func() string {
		return func() string {
			if e.Op == program.Cond && !w.UsesStatements {
				return "(" + format(e) + ")"
			}
			return format(e)
		}
	}
	return w.FormatConditional(typ, w.FormatCondition(e.Args[0]), branch(e.Args[1]), branch(e.Args[2]))
}

// FormatCondition formats the test of a conditional or a filter.
func (w *PulumiWriter) FormatCondition(condition *program.Expr) string {
	if w.ExpandExpr(condition).Op == program.Operator {
		return w.FormatPlainValue(condition)
	}
	return w.FormatOperand(condition)
}

func (w *PulumiWriter) formatCall(e *program.Expr) string {
	pattern := w.findPattern(e)
	if pattern == "" {
		return w.RejectExample("this use of the function %s has no equivalent", strings.TrimPrefix(e.Text, program.UntypedCallPrefix))
	}
	if e.Text == "jsonencode" && w.FindObject(e.Args[0]) != nil {
		return w.RejectExample("it encodes an object whose fields Pulumi names otherwise")
	}
	return w.expandPattern(pattern, len(e.Args), func(i int, operand bool) string {
		switch {
		case operand:
			return w.FormatOperand(e.Args[i])
		case e.Text == "jsonencode" && isSimpleJSON(e.Args[i]):
			return w.formatUntypedValue(sortKeys(e.Args[i]), w.FormatPlainValue)
		case e.Text == "jsonencode":
			return w.formatUntypedValue(e.Args[i], w.FormatPlainValue)
		}
		return w.FormatPlainValue(e.Args[i])
	})
}

// FormatOperand is like plain, with brackets around anything that is more than one term.
func (w *PulumiWriter) FormatOperand(e *program.Expr) string {
	code := w.FormatPlainValue(e)
	if _, isParameter := w.resolvedParameters[e]; isParameter {
		return code
	}
	switch e = w.ExpandExpr(e); {
	case e.Op == program.Operator, e.Op == program.Cond && !w.UsesStatements, e.Op == program.Map && w.BracketsMaps,
		(e.Op == program.Call || e.Op == program.Convert) && isCompound(w.findPattern(e)):
		return "(" + code + ")"
	}
	return code
}

func (w *PulumiWriter) buildMapEntries(e *program.Expr, format func(*program.Expr) string) []Entry {
	entries := make([]Entry, len(e.Keys))
	for i, key := range e.Keys {
		entries[i] = Entry{Key: w.FormatMapKey(key), Value: format(e.Args[i])}
	}
	return entries
}

// formatUntypedValue formats the literal lists and maps of a value as JSON has them, and the rest through leaf.
func (w *PulumiWriter) formatUntypedValue(e *program.Expr, leaf func(*program.Expr) string) string {
	inner := func(e *program.Expr) string { return w.formatUntypedValue(e, leaf) }
	switch e = w.ExpandExpr(e); {
	case !w.countStep():
		return ""
	case e.Op == program.Null:
		return w.JSONNull
	case e.Op == program.List:
		return w.FormatPlainList(e.WithDynamicItems(), xslices.Map(e.Args, inner))
	case e.Op == program.Map && (len(w.resolvedParameters) > 0 || !w.hasDeferredValue(e.Keys)):
		return w.FormatPlainMap(e.WithDynamicItems(), w.buildMapEntries(e, inner))
	}
	return leaf(e)
}
