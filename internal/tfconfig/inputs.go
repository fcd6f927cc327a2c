package tfconfig

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
)

// maxScopes limits the instances of one module that are evaluated. Past it, every variable is unknown.
const maxScopes = 256

// scope is one instance of a module.
type scope struct {
	module *Module
	// call and caller are nil where the variables have their defaults. each is the caller's iterator.
	call      *Call
	caller    *scope
	eachValue cty.Value
	// values caches each variable and local value.
	values map[string]cty.Value
}

// HoldsForKnownInputs reports whether a condition is true with the defaults of the module's variables,
// and with the arguments of every call. It is not safe for concurrent use.
func (m *Module) HoldsForKnownInputs(condition hclsyntax.Expression) bool {
	return !slices.ContainsFunc(m.listScopes(), func(s *scope) bool { return !s.evaluateExpression(condition, cty.DynamicVal).RawEquals(cty.True) })
}

func (m *Module) listScopes() []*scope {
	if m.scopes != nil {
		return m.scopes
	}
	newScope := func(call *Call, caller *scope, each cty.Value) *scope {
		return &scope{module: m, call: call, caller: caller, eachValue: each, values: map[string]cty.Value{}}
	}
	// The scope of a call without arguments ends a cycle, and is the result past the limit.
	m.scopes = []*scope{newScope(&Call{}, nil, cty.DynamicVal)}
	scopes := []*scope{newScope(nil, nil, cty.DynamicVal)}
	for _, call := range m.Callers {
		for _, caller := range call.Caller.listScopes() {
			for _, each := range caller.listIterators(call.Arguments["for_each"]) {
				scopes = append(scopes, newScope(call, caller, each))
			}
			if len(scopes) > maxScopes {
				return m.scopes
			}
		}
	}
	m.scopes = scopes
	return scopes
}

// listIterators returns the values of "each" for a for_each argument, which may be nil.
func (s *scope) listIterators(forEach hclsyntax.Expression) (iterators []cty.Value) {
	if forEach == nil {
		return []cty.Value{cty.DynamicVal}
	}
	collection := s.evaluateExpression(forEach, cty.DynamicVal)
	if !isIterable(collection) {
		return []cty.Value{cty.DynamicVal}
	}
	for key, value := range collection.Elements() {
		iterators = append(iterators, cty.ObjectVal(map[string]cty.Value{"key": key, "value": value}))
	}
	return iterators
}

// evaluateExpression returns an unknown value for an expression that fails, or that depends on a resource.
func (s *scope) evaluateExpression(expression hclsyntax.Expression, each cty.Value) cty.Value {
	context := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{}}
	members := map[string]map[string]cty.Value{"var": {}, "local": {}}
	for _, reference := range expression.Variables() {
		root := reference.RootName()
		if context.Variables[root] = cty.DynamicVal; members[root] != nil && len(reference) > 1 {
			name := GetStepName(reference[1])
			members[root][name] = s.resolveReference(root, name)
		}
	}
	context.Variables["var"], context.Variables["local"], context.Variables["each"] = cty.ObjectVal(members["var"]), cty.ObjectVal(members["local"]), each
	_ = hclsyntax.VisitAll(expression, func(node hclsyntax.Node) hcl.Diagnostics { // The visitor has no diagnostics.
		if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
			context.Functions[call.Name] = getFunction(call.Name)
		}
		return nil
	})
	value, diagnostics := expression.Value(context)
	if diagnostics.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

// resolveReference returns a variable or a local value.
func (s *scope) resolveReference(root, name string) cty.Value {
	key := root + "." + name
	if _, isCached := s.values[key]; !isCached {
		s.values[key] = cty.DynamicVal // This ends a cycle.
		if root == "var" && s.module.variables[name] != nil {
			s.values[key] = s.resolveVariable(name)
		} else if root == "local" && s.module.locals[name] != nil {
			s.values[key] = s.evaluateExpression(s.module.locals[name], cty.DynamicVal)
		}
	}
	return s.values[key]
}

func (s *scope) resolveVariable(name string) cty.Value {
	body, value := s.module.variables[name].Body, cty.DynamicVal
	switch fallback := FindExpression(body, "default"); {
	case s.call == nil && s.module.isInVariableFile(name), s.call != nil && s.call.Arguments == nil:
	case s.call != nil && s.call.Arguments[name] != nil:
		value = s.caller.evaluateExpression(s.call.Arguments[name], s.eachValue)
		if nullable, _ := GetLiteral(FindExpression(body, "nullable")); value.IsNull() && fallback != nil && nullable.RawEquals(cty.False) {
			value = s.evaluateExpression(fallback, cty.DynamicVal)
		}
	case fallback != nil:
		value = s.evaluateExpression(fallback, cty.DynamicVal)
	}
	if constraint := FindExpression(body, "type"); constraint != nil {
		return convertVariable(value, constraint)
	}
	return value
}

// convertVariable applies a variable's type, which supplies the optional attributes of its objects.
func convertVariable(value cty.Value, constraint hclsyntax.Expression) cty.Value {
	declared, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(constraint)
	if defaults != nil {
		value = defaults.Apply(value)
	}
	converted, err := convert.Convert(value, declared)
	if diagnostics.HasErrors() || err != nil {
		return cty.DynamicVal
	}
	return converted
}
