package program

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/schemagen/schemagen/model"
)

type signature struct {
	result *Type
	params []*Type
}

func newSignature(result *Type, params ...*Type) signature { return signature{result, params} }

// signatures holds the functions whose types do not depend on their arguments.
var signatures = func() map[string]signature {
	s, n, i := stringType, numberType, integerType
	table := map[string]signature{
		"abs": newSignature(n, n), "ceil": newSignature(i, n), "floor": newSignature(i, n), "sum": newSignature(n, listOf(n)),
		"cidrhost": newSignature(s, s, i), "cidrsubnet": newSignature(s, s, i, i),
		"endswith": newSignature(boolType, s, s), "startswith": newSignature(boolType, s, s), "strcontains": newSignature(boolType, s, s),
		"join": newSignature(s, s, stringsType), "split": newSignature(stringsType, s, s), "sort": newSignature(stringsType, stringsType),
		"compact":    newSignature(stringsType, stringsType),
		"jsondecode": newSignature(anyType, s), "jsonencode": newSignature(s, anyType), "yamlencode": newSignature(s, anyType),
		"parseint": newSignature(i, s, i), "replace": newSignature(s, s, s, s), "substr": newSignature(s, s, i, i),
		"trim": newSignature(s, s, s), "trimprefix": newSignature(s, s, s), "trimsuffix": newSignature(s, s, s),
	}
	for name := range strings.FieldsSeq(`base64decode base64encode basename chomp dirname file filebase64 filebase64sha256
		filemd5 filesha256 lower md5 sha1 sha256 trimspace upper urlencode`) {
		table[name] = newSignature(s, s)
	}
	return table
}()

// buildCall types a function call. One that is not known here keeps its arguments and has a dynamic result.
func (r *reader) buildCall(name string, args []*Expr, at hcl.Range) *Expr {
	if slices.Contains(args, invalidExpr) {
		return invalidExpr
	}
	sig, known := signatures[name]
	if len(args) > 0 {
		if rewritten := r.rewriteExpression(name, args, at); rewritten != nil {
			return rewritten
		}
		if name == "coalesce" || name == "merge" {
			args = slices.DeleteFunc(args, isNull)
		}
	}
	if !known && len(args) > 0 {
		sig = buildGenericSignature(name, args)
		if index := slices.IndexFunc(args, r.isUntyped); index >= 0 && (sig.result == nil || name == "length") {
			return r.rejectUntypedVariable(args[index], at)
		}
	}
	if sig.result == nil || len(sig.params) != len(args) {
		return newUntypedCall(name, args)
	}
	converted := make([]*Expr, len(args))
	for i, arg := range args {
		converted[i] = r.convertExpr(arg, sig.params[i], at)
	}
	return &Expr{Op: Call, Type: sig.result, Text: name, Args: converted}
}

// UntypedCallPrefix starts the name of a call whose arguments were not checked. Only Terraform itself can run one.
const UntypedCallPrefix = "?"

func newUntypedCall(name string, args []*Expr) *Expr {
	return &Expr{Op: Call, Type: anyType, Text: UntypedCallPrefix + name, Args: args}
}

var conversionTypes = map[string]*Type{"tostring": stringType, "tonumber": numberType, "tobool": boolType}

// rewriteExpression returns the simpler expression that a call is equal to, or nil.
func (r *reader) rewriteExpression(name string, args []*Expr, at hcl.Range) *Expr {
	first := args[0]
	literal := first.Definition()
	switch {
	case conversionTypes[name] != nil && len(args) == 1:
		return r.convertExplicitly(first, conversionTypes[name], at)
	case name == "format" && literal.Op == Literal:
		return r.buildFormat(literal.Text, args[1:], at)
	case name == "toset" && first.Type.Kind == model.Set:
		return first
	case name == "toset" && r.isUntyped(first):
		r.inferType(first, stringsType, at)
	case name == "merge" && !slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Op != Map && !arg.Type.IsRecord() }):
		return r.mergeObjects(args, at)
	case name == "lookup" && len(args) == 2, name == "lookup" && len(args) == 3 && args[1].Op == Literal && first.Type.Members[args[1].Text] != nil:
		return r.buildIndex(first, args[1], at)
	case name == "compact" && literal.Op == List && slices.ContainsFunc(literal.Args, isNull):
		args[0] = r.buildList(slices.DeleteFunc(slices.Clone(literal.Args), isNull), at)
	case name == "flatten" && literal.Op == List && literal.Type.Elem == anyType:
		return r.flattenLiteral(literal, at)
	case name == "flatten" && first.Type.IsSequence() && first.Type.Elem != anyType && !first.Type.Elem.IsSequence():
		return r.buildCall("tolist", args, at)
	case name == "contains" && len(args) == 2 && first.Type.IsSequence() && areDifferentPrimitives(first.Type.Elem, args[1].Type) && !r.isUntyped(args[1]):
		return Bool(false)
	}
	return nil
}

// areDifferentPrimitives reports whether values of two types are never equal, since equality converts nothing.
func areDifferentPrimitives(a, b *Type) bool {
	return a.IsPrimitive() && b.IsPrimitive() && a.String() != b.String()
}

func (r *reader) convertExplicitly(e *Expr, expected *Type, at hcl.Range) *Expr {
	converted := r.convertExpr(e, expected, at)
	if converted.Op == Convert || converted.Op == Cond {
		converted = markExplicitConversion(converted)
	}
	return converted
}

func markExplicitConversion(e *Expr) *Expr {
	marked := *e
	marked.IsExplicit = e.Op == Convert
	if e.Op == Cond {
		marked.Args = []*Expr{e.Args[0], markExplicitConversion(e.Args[1]), markExplicitConversion(e.Args[2])}
	}
	return &marked
}

func (r *reader) mergeObjects(objects []*Expr, at hcl.Range) *Expr {
	var keys, values []*Expr
	for _, object := range objects {
		if object.Op != Map {
			object = r.expandMembers(object, slices.Sorted(maps.Keys(object.Type.Members)), at)
		}
		keys, values = append(keys, object.Keys...), append(values, object.Args...)
	}
	return r.buildMap(keys, values, at)
}

// flattenLiteral reads flatten of a literal that mixes lists and single values as a concatenation.
func (r *reader) flattenLiteral(literal *Expr, at hcl.Range) *Expr {
	parts := []*Expr{r.buildList(nil, at)}
	for _, item := range literal.Args {
		part := r.buildList([]*Expr{item}, at)
		if item.Type.IsSequence() {
			part = r.buildCall("flatten", []*Expr{item}, at)
		}
		if item.Type == anyType || part.Type == anyType {
			return nil
		}
		parts = append(parts, part)
	}
	return r.buildCall("concat", parts[min(1, len(parts)-1):], at)
}

// buildGenericSignature types the functions whose types depend on their arguments. It is empty for arguments that have other types.
func buildGenericSignature(name string, args []*Expr) signature {
	first := args[0].Type
	variadic := func(result, each *Type) signature {
		return newSignature(result, slices.Repeat([]*Type{each}, len(args))...)
	}
	number := numberType
	if findCommonType(args) == integerType {
		number = integerType
	}
	switch name {
	case "length":
		if first.Elem != nil || first == stringType || first.IsRecord() {
			return newSignature(integerType, first)
		}
	case "max", "min":
		return variadic(number, number)
	case "range":
		if len(args) <= 3 {
			return variadic(listOf(number), number)
		}
	case "coalesce":
		if typ := unifyTypes(args); typ != nil && typ.IsPrimitive() {
			return variadic(typ, typ)
		}
	case "concat", "coalescelist", "merge":
		if typ := combineTypes(name, args); typ != nil {
			return variadic(typ, typ)
		}
	}
	switch {
	case first.IsSequence():
		return buildSequenceSignature(name, args)
	case first.Kind == model.Map || first.IsRecord():
		return buildMapSignature(name, args)
	}
	return signature{}
}

// combineTypes returns the type of the arguments and the result of concat, coalescelist or merge, or nil.
func combineTypes(name string, args []*Expr) *Type {
	kind := model.List
	if name == "merge" {
		kind = model.Map
	}
	if slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Type.Kind != kind && (kind != model.Map || !arg.Type.IsRecord()) }) {
		return nil
	}
	elem := findCommonType(listItems(args...))
	// concat converts the items when all its arguments are lists, and not when one is a tuple.
	if elem == anyType && name == "concat" && !slices.ContainsFunc(args, func(arg *Expr) bool { structural, _ := isStructural(arg); return structural }) {
		if slices.ContainsFunc(args, func(arg *Expr) bool { _, known := isStructural(arg); return !known }) {
			return nil
		}
		return unifyTypes(args)
	}
	return &Type{Kind: kind, Elem: elem}
}

func buildMapSignature(name string, args []*Expr) signature {
	first := args[0].Type
	elem := findCommonType(listItems(args[0]))
	switch name {
	case "keys":
		return newSignature(stringsType, first)
	case "values":
		return newSignature(listOf(elem), mapOf(elem))
	case "tomap":
		if elem = unifyTypes(listItems(args[0])); elem != nil {
			return newSignature(mapOf(elem), mapOf(elem))
		}
	case "lookup":
		// A map converts the default to the type of its items, and an object does not.
		fallback := args[len(args)-1]
		shared := findCommonType(append(listItems(args[0]), fallback))
		if structural, known := isStructural(args[0]); shared != anyType || structural || isNull(fallback) {
			return newSignature(shared, mapOf(shared), stringType, shared)
		} else if known {
			return newSignature(elem, first, stringType, elem)
		}
	}
	return signature{}
}

func buildSequenceSignature(name string, args []*Expr) signature {
	t := args[0].Type
	switch name {
	case "element":
		return newSignature(t.Elem, t, integerType)
	case "reverse":
		return newSignature(listOf(t.Elem), t)
	case "tolist":
		if elem := unifyTypes(listItems(args[0])); elem != nil {
			return newSignature(listOf(elem), listOf(elem))
		}
	case "toset":
		if elem := unifyTypes(listItems(args[0])); elem == anyType {
			return newSignature(&Type{Kind: model.Set, Elem: stringType}, stringsType)
		} else if elem != nil && (elem.IsString() || elem.IsNumeric()) {
			return newSignature(&Type{Kind: model.Set, Elem: elem}, listOf(elem))
		}
	case "flatten":
		if t.Elem.Kind == model.List && t.Elem.Elem != anyType && !t.Elem.Elem.IsSequence() {
			return newSignature(t.Elem, t)
		}
	case "contains":
		if elem := findCommonType(append(listItems(args[0]), args[len(args)-1])); elem.IsPrimitive() {
			return newSignature(boolType, listOf(elem), elem)
		}
	}
	return signature{}
}
