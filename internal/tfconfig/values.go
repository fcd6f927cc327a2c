package tfconfig

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// maxLiterals limits [Values.Literals]. Any further value counts as unknown.
const maxLiterals = 64

// Values approximates the values that an expression can have, over every call of its module.
type Values struct {
	// Literals are distinct strings, numbers and booleans.
	Literals  []cty.Value
	MayBeNull bool
	// HasUnknown indicates that the expression may have another value, which is not null.
	HasUnknown bool
}

// IsAlwaysNull reports whether null is the only value.
func (v Values) IsAlwaysNull() bool { return v.MayBeNull && !v.HasUnknown && len(v.Literals) == 0 }

var anyValue = Values{MayBeNull: true, HasUnknown: true}

func (v *Values) mergeValues(other Values) {
	v.MayBeNull, v.HasUnknown = v.MayBeNull || other.MayBeNull, v.HasUnknown || other.HasUnknown
	for _, literal := range other.Literals {
		if len(v.Literals) == maxLiterals {
			v.HasUnknown = true
		} else if !slices.ContainsFunc(v.Literals, literal.RawEquals) {
			v.Literals = append(slices.Clip(v.Literals), literal)
		}
	}
}

// nullPreservingFunctions lists the functions that return a null last argument.
var nullPreservingFunctions = []string{"try", "lookup", "sensitive", "nonsensitive", "tobool", "tolist", "tomap", "tonumber", "toset", "tostring"}

// Evaluate follows conditionals, local values, and variables to the arguments of each call. It is not safe for concurrent use.
func (m *Module) Evaluate(expression hclsyntax.Expression) Values {
	return m.evaluateAtDepth(expression, 0)
}

func (m *Module) evaluateAtDepth(expression hclsyntax.Expression, depth int) Values {
	if literal, isLiteral := GetLiteral(expression); isLiteral && literal.IsNull() {
		return Values{MayBeNull: true}
	} else if isLiteral {
		return Values{Literals: []cty.Value{literal}}
	} else if depth > MaxNesting {
		return anyValue
	}
	switch node := UnwrapExpression(expression).(type) {
	case *hclsyntax.ConditionalExpr:
		values := m.evaluateAtDepth(node.TrueResult, depth+1)
		if isNullCheck(node.Condition, node.TrueResult) {
			values.MayBeNull = false
		}
		values.mergeValues(m.evaluateAtDepth(node.FalseResult, depth+1))
		return values
	case *hclsyntax.FunctionCallExpr:
		mayBeNull := node.Name == "one" || slices.Contains(nullPreservingFunctions, node.Name) &&
			slices.ContainsFunc(node.Args[max(0, len(node.Args)-1):], func(last hclsyntax.Expression) bool { return m.evaluateAtDepth(last, depth+1).MayBeNull })
		return Values{MayBeNull: mayBeNull, HasUnknown: true}
	case *hclsyntax.ScopeTraversalExpr:
		return m.evaluateReference(node.Traversal, depth)
	case *hclsyntax.RelativeTraversalExpr:
		return m.evaluatePart(node.Source)
	case *hclsyntax.IndexExpr:
		return m.evaluatePart(node.Collection)
	}
	return Values{HasUnknown: true}
}

// isNullCheck reports whether a condition is "REFERENCE != null", for the reference that result is.
func isNullCheck(condition, result hclsyntax.Expression) bool {
	comparison, isBinary := UnwrapExpression(condition).(*hclsyntax.BinaryOpExpr)
	if !isBinary || comparison.Op != hclsyntax.OpNotEqual || !IsNull(comparison.RHS) {
		return false
	}
	checked, _ := hcl.AbsTraversalForExpr(comparison.LHS)
	returned, _ := hcl.AbsTraversalForExpr(result)
	return len(checked) > 0 && slices.EqualFunc(checked, returned, func(a, b hcl.Traverser) bool {
		return GetStepName(a) != "" && GetStepName(a) == GetStepName(b)
	})
}

// evaluatePart returns the values of an attribute or an element of source.
func (m *Module) evaluatePart(source hclsyntax.Expression) Values {
	switch node := UnwrapExpression(source).(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return m.evaluatePart(node.Source)
	case *hclsyntax.IndexExpr:
		return m.evaluatePart(node.Collection)
	case *hclsyntax.ScopeTraversalExpr:
		return Values{MayBeNull: !m.isNonNull(node.Traversal), HasUnknown: true}
	}
	return anyValue
}

// isNonNull assumes that resources and data sources return no null.
func (m *Module) isNonNull(reference hcl.Traversal) bool {
	root := reference.RootName()
	return slices.Contains([]string{"resource", "data", "ephemeral", "count", "path", "terraform"}, root) ||
		len(reference) > 1 && (m.FindBlock("resource", root, GetStepName(reference[1])) != nil || root == "each" && GetStepName(reference[1]) == "key")
}

func (m *Module) evaluateReference(reference hcl.Traversal, depth int) Values {
	root := reference.RootName()
	if len(reference) != 2 || root != "var" && root != "local" {
		return Values{MayBeNull: !m.isNonNull(reference), HasUnknown: true}
	}
	name := GetStepName(reference[1])
	key := root + "." + name
	if m.values[key] == nil {
		m.values[key] = &anyValue // This ends a cycle.
		if root == "var" && m.variables[name] != nil {
			m.values[key] = new(m.evaluateVariable(name, depth+1))
		} else if root == "local" && m.locals[name] != nil {
			m.values[key] = new(m.evaluateAtDepth(m.locals[name], depth+1))
		}
	}
	return *m.values[key]
}

// identifierAttributes are the attributes that every object which has them gives a value.
var identifierAttributes = []string{"id", "name", "arn"}

// MayReceiveNull is [Values.MayBeNull] for an edit that would fail on null. It is also true for
// an attribute of a resource, and for a nullable variable that a caller outside the configuration can set.
func (m *Module) MayReceiveNull(expression hclsyntax.Expression) bool {
	mayBeNull := m.Evaluate(expression).MayBeNull
	// The limit ends a cycle of local values.
	for range MaxNesting {
		var steps hcl.Traversal
		switch node := UnwrapExpression(expression).(type) {
		case *hclsyntax.RelativeTraversalExpr:
			steps = node.Traversal
		case *hclsyntax.ScopeTraversalExpr:
			steps = node.Traversal
		default:
			return mayBeNull
		}
		root, name := "", GetStepName(steps[len(steps)-1])
		if !steps.IsRelative() && len(steps) == 2 {
			root = steps.RootName()
		}
		switch {
		case root == "local":
			expression = m.locals[name]
		case root == "var" && m.IsRoot && m.variables[name] != nil:
			nullable, _ := GetLiteral(FindExpression(m.variables[name].Body, "nullable"))
			return !nullable.RawEquals(cty.False)
		default:
			return mayBeNull || root == "" && !slices.Contains(identifierAttributes, name)
		}
	}
	return true
}

func (m *Module) evaluateVariable(name string, depth int) (values Values) {
	body := m.variables[name].Body
	fallback := Values{HasUnknown: true}
	if expression := FindExpression(body, "default"); expression != nil {
		fallback = m.evaluateAtDepth(expression, depth)
	}
	// A root module's variables can be set from outside the configuration.
	if m.IsRoot {
		values.mergeValues(fallback)
		values.mergeValues(Values{MayBeNull: m.isNullInVariableFile(name), HasUnknown: true})
	}
	for _, call := range m.Callers {
		if argument := call.Arguments[name]; argument != nil {
			values.mergeValues(call.Caller.evaluateAtDepth(argument, depth))
			continue
		}
		values.mergeValues(fallback)
		values.HasUnknown = values.HasUnknown || call.Arguments == nil
	}
	if nullable, isLiteral := GetLiteral(FindExpression(body, "nullable")); isLiteral && nullable.RawEquals(cty.False) && values.MayBeNull {
		values.mergeValues(fallback)
		values.MayBeNull = false
	}
	return values
}
