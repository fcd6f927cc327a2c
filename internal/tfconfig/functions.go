package tfconfig

import (
	"errors"
	"sync"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// getFunctions returns the functions with which modules test and select their inputs.
var getFunctions = sync.OnceValue(func() map[string]function.Function {
	return map[string]function.Function{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "merge": stdlib.MergeFunc, "concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc,
		"keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc, "contains": stdlib.ContainsFunc,
		"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)), "tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"length": newCollectionFunction(func(arguments []cty.Value) (cty.Value, error) {
			return cty.NumberIntVal(int64(arguments[0].LengthInt())), nil
		}),
		"alltrue": newCollectionFunction(evaluateAllTrue),
		"lookup":  newCollectionFunction(evaluateLookup),
	}
})

// getFunction returns a function of the language. The result of one that is not implemented is unknown.
func getFunction(name string) function.Function {
	if implemented, found := getFunctions()[name]; found {
		return implemented
	}
	return newCollectionFunction(func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil })
}

func isIterable(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && value.CanIterateElements() && (!value.Type().IsSetType() || value.IsWhollyKnown())
}

// newCollectionFunction returns a function whose result is unknown unless its first argument is a known collection.
func newCollectionFunction(evaluate func(arguments []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			if len(arguments) == 0 || !isIterable(arguments[0]) {
				return cty.DynamicVal, nil
			}
			return evaluate(arguments)
		},
	})
}

func evaluateAllTrue(arguments []cty.Value) (cty.Value, error) {
	for _, element := range arguments[0].Elements() {
		if !element.RawEquals(cty.True) {
			return cty.DynamicVal, nil
		}
	}
	return cty.True, nil
}

// evaluateLookup differs from [stdlib.LookupFunc] in that the default may be null.
func evaluateLookup(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) < 2 || !arguments[1].IsKnown() || arguments[1].Type() != cty.String {
		return cty.DynamicVal, nil
	}
	for key, value := range arguments[0].Elements() {
		if key.RawEquals(arguments[1]) {
			return value, nil
		}
	}
	if len(arguments) == 2 {
		return cty.NilVal, errors.New("the key is missing, and there is no default")
	}
	return arguments[2], nil
}
