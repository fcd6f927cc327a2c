package example

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// Terraform computes with 512 bits of precision and the SDK languages with 53, so that 0.1 + 0.2 differs.

const maxExactInteger = 1 << 53

var floatOperations = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b }, "-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b }, "/": func(a, b float64) float64 { return a / b }, "%": math.Mod,
}

// checkPrecision returns e when float64 arithmetic gives Terraform's result, and otherwise that result as a literal.
// It rejects the example when the result differs and is not constant.
func (w *PulumiWriter) checkPrecision(e *program.Expr) *program.Expr {
	if !dependsOnPrecision(e) {
		return e
	}
	args := w.evaluator.EvaluateArgs(e)
	if (e.Text == "/" || e.Text == "%") && e.Args[1].IsConstant() && args[1].RawEquals(cty.Zero) {
		w.RejectExample("it divides by zero")
		return e
	}
	exact := w.evaluator.Evaluate(e)
	if !exact.IsWhollyKnown() || exact.IsNull() || !cty.TupleVal(args).IsWhollyKnown() {
		if mayLosePrecision(e) {
			w.RejectExample("it computes with fractions, which a float64 may round differently from Terraform")
		}
		return e
	}
	expected := roundNumbers(exact)
	switch {
	case e.Type.Kind == model.Integer && math.Abs(toFloat(exact)) > maxExactInteger:
	case expected.RawEquals(applyWithFloats(e, args)):
		return e
	case e.IsConstant() && e.Type.IsPrimitive():
		return toLiteral(expected, e.Type)
	}
	w.RejectExample("it computes a number that a float64 rounds differently from Terraform")
	return e
}

func dependsOnPrecision(e *program.Expr) bool {
	switch e.Op {
	case program.Operator, program.Convert:
		return e.Args[0].Type.IsNumeric() || e.Args[0].Type.Kind == model.Dynamic && e.Type.IsString() || e.Type.Kind == model.Integer
	case program.Call:
		return slices.Contains([]string{"ceil", "contains", "floor", "jsonencode", "parseint", "range", "sum", program.ShortNumber}, e.Text)
	}
	return false
}

func toFloat(number cty.Value) float64 {
	nearest, _ := number.AsBigFloat().Float64()
	return nearest
}

// convertFloat returns the number that a float64 prints as. Zero has no sign, as in the converted programs.
func convertFloat(number float64) cty.Value {
	if number == 0 {
		return cty.Zero
	}
	value, err := cty.ParseNumberVal(strconv.FormatFloat(number, 'g', -1, 64))
	if err != nil {
		return cty.DynamicVal
	}
	return value
}

// roundNumbers rounds each number inside a known value to a float64.
func roundNumbers(value cty.Value) cty.Value {
	rounded, _ := cty.Transform(value, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		if value.Type() != cty.Number || value.IsNull() || !value.IsKnown() {
			return value, nil
		}
		return convertFloat(toFloat(value)), nil
	})
	return rounded
}

// applyWithFloats returns what the converted program computes for e.
func applyWithFloats(e *program.Expr, args []cty.Value) cty.Value {
	operands, operation := args, floatOperations[e.Text]
	if e.Text == "sum" {
		operands, operation = append([]cty.Value{cty.Zero}, args[0].AsValueSlice()...), floatOperations["+"]
	}
	isNumber := func(value cty.Value) bool { return value.Type() == cty.Number && !value.IsNull() }
	if operation != nil && len(operands) > 1 && !slices.ContainsFunc(operands, func(value cty.Value) bool { return !isNumber(value) }) {
		result := toFloat(operands[0])
		for _, operand := range operands[1:] {
			result = operation(result, toFloat(operand))
		}
		return convertFloat(result)
	}
	if e.Text == "range" && mayLosePrecision(e) {
		return cty.DynamicVal
	}
	return roundNumbers(e.Apply(roundNumbers(cty.TupleVal(args)).AsValueSlice()))
}

func toLiteral(value cty.Value, typ *program.Type) *program.Expr {
	switch {
	case typ.IsString():
		return program.Text(value.AsString())
	case typ.IsBool():
		return program.Bool(value.True())
	}
	return &program.Expr{Op: program.Literal, Type: typ, Text: value.AsBigFloat().Text('f', -1)}
}

// mayLosePrecision decides for an operation whose operands cannot be evaluated, from the literals that can reach it.
func mayLosePrecision(e *program.Expr) bool {
	anyOperand := func(test func(*program.Expr) bool) bool {
		return slices.ContainsFunc(e.Args, func(arg *program.Expr) bool {
			return arg.HasSource(test, func(e *program.Expr) bool { return e.Type.Kind == model.Integer })
		})
	}
	switch {
	case isArithmetic(e):
		return anyOperand(isInexact)
	case e.Type.IsNumeric() || e.Type.IsBool():
		// Rounding one quotient changes neither its floor nor its order.
		return false
	}
	return anyOperand(func(e *program.Expr) bool {
		return e.Text == "/" && e.Op == program.Operator && !isExactDivision(e.Args[1], 10) || isArithmetic(e) && e.HasSource(isInexactLiteral, nil)
	})
}

func isArithmetic(e *program.Expr) bool {
	return e.Op == program.Operator && len(e.Args) == 2 && floatOperations[e.Text] != nil || e.Op == program.Call && (e.Text == "sum" || e.Text == "range")
}

func isInexact(e *program.Expr) bool {
	return isInexactLiteral(e) || e.Op == program.Operator && e.Text == "/" && !isExactDivision(e.Args[1], 2)
}

var numberInText = lazy.Regexp(`\d+(\.\d+)?([eE][-+]?\d+)?`)

// isInexactLiteral reports whether a literal holds a number that is not a small multiple of 1/1024.
func isInexactLiteral(e *program.Expr) bool {
	return e.Op == program.Literal && slices.ContainsFunc(numberInText().FindAllString(e.Text, -1), func(text string) bool {
		number, _ := strconv.ParseFloat(text, 64)
		return number > math.MaxInt32 || math.Mod(number*1024, 1) != 0
	})
}

// isExactDivision reports whether dividing by divisor gives a finite number of digits in a base.
func isExactDivision(divisor *program.Expr, base int64) bool {
	number, ok := new(big.Int).SetString(strings.TrimPrefix(divisor.Text, "-"), 10)
	return divisor.Op == program.Literal && ok && number.Sign() > 0 && new(big.Int).Exp(big.NewInt(base), big.NewInt(32), number).Sign() == 0
}
