package example

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/model"
)

// outputFormatter formats values that are known only when the stack is deployed.
type outputFormatter interface {
	// LiftProperty reads a property of a resource or of an output. It reports false where the language cannot.
	LiftProperty(from OutputCode, isResource bool, p Property) (OutputCode, bool)
	LiftIndex(from OutputCode, e *program.Expr) (OutputCode, bool)
	// AssertPresent drops the chance that an output is missing.
	AssertPresent(from OutputCode) string
	// GatherOutputs turns a list or map of outputs into one output.
	GatherOutputs(t *pulumi.Type, collection string) string
	InterpolateOutputs(e *program.Expr, format func(*program.Expr) string) string
	EncodeOutputs(value string) string
	MarkSecret(value string) string
	// FormatApply maps outputs through body, which formats e. Before that it may change how each parameter is read.
	FormatApply(e *program.Expr, from []Parameter, body func() string) string
}

// OutputCode is the code of an output.
type OutputCode struct {
	Code       string
	IsOptional bool
}

// Parameter is one output that an apply waits for.
type Parameter struct {
	OutputCode
	Name       string
	Expression *program.Expr
}

// formatOutput formats a value that depends on outputs, in the simplest way that the language has.
func (w *PulumiWriter) formatOutput(e *program.Expr, mayBeMissing bool) string {
	e = w.ExpandExpr(e)
	if chain, ok := w.liftChain(e); ok && !w.IsFlattened(e) {
		if mayBeMissing {
			return chain.Code
		}
		return w.AssertPresent(chain)
	}
	switch {
	case e.Op == program.Template && !hasUnsupportedOperand(e):
		return w.InterpolateOutputs(e, func(part *program.Expr) string {
			if w.IsDeferred(part) {
				return w.formatOutput(part, false)
			}
			return w.FormatPlainValue(part)
		})
	case e.Op == program.Call && e.Text == "jsonencode" && w.FindObject(e.Args[0]) == nil:
		w.checkPrecision(e)
		return w.EncodeOutputs(w.FormatDynamicValue(e.Args[0]))
	case w.isGathered(e):
		return w.formatGatheredOutputs(e)
	}
	return w.formatApplyCall(e)
}

// liftChain formats a run of properties and items as one output, where the language lets an output represent its value.
func (w *PulumiWriter) liftChain(e *program.Expr) (OutputCode, bool) {
	switch e = w.ExpandExpr(e); {
	case e.Op == program.Ref && e.Decl.Kind == program.Variable && e.Decl.IsSensitive:
		return OutputCode{Code: w.UseDeclaration(e.Decl)}, true
	case e.Op != program.Attr && e.Op != program.Index:
		return OutputCode{}, false
	case e.Op == program.Attr && e.Args[0].Type.Instance != nil:
		instance := e.Args[0].Type.Instance
		if w.IsCalledDirectly[instance] || w.IsDeferred(e.Args[0]) {
			return OutputCode{}, false
		}
		return w.LiftProperty(OutputCode{Code: w.FormatOperand(e.Args[0])}, instance.Kind != program.Data, w.findProperty(e))
	}
	from, ok := w.liftChain(e.Args[0])
	switch {
	case !ok:
		return from, false
	case e.Op == program.Attr:
		return w.LiftProperty(from, false, w.findProperty(e))
	case w.IsFlattened(w.ExpandExpr(e.Args[0])):
		return from, true
	case w.IsDeferred(e.Args[1]) || e.Args[0].Type.IsRecord():
		return from, false
	}
	return w.LiftIndex(from, e)
}

// isGathered reports whether e collects an output of each iteration of a loop.
func (w *PulumiWriter) isGathered(e *program.Expr) bool {
	return w.IsKnownLoop(e) && findInputType(e.Type, 2) != nil && w.IsDeferred(e)
}

// findInputType returns the input type of a primitive inside at most depth collections, or nil.
func findInputType(t *program.Type, depth int) *pulumi.Type {
	if t.IsPrimitive() {
		return &pulumi.Type{Kind: t.Kind}
	}
	if t.Elem == nil || depth == 0 {
		return nil
	}
	collection := &pulumi.Type{Kind: model.Map, Elem: findInputType(t.Elem, depth-1)}
	if collection.Elem == nil {
		return nil
	}
	if t.IsSequence() {
		collection.Kind = model.List
	}
	return collection
}

func (w *PulumiWriter) formatGatheredOutputs(e *program.Expr) string {
	t := findInputType(e.Type, 2)
	return w.GatherOutputs(t, w.formatInput(e, t, false))
}

// formatApplyCall waits for each output inside e, and then computes e as a plain value.
func (w *PulumiWriter) formatApplyCall(e *program.Expr) string {
	var parameters []Parameter
	positions := map[*program.Expr]int{}
	w.findOutputs(e, outputScope{}, func(leaf *program.Expr, output OutputCode) {
		i := slices.IndexFunc(parameters, func(p Parameter) bool { return p.Code == output.Code })
		if i < 0 {
			i, parameters = len(parameters), append(parameters, Parameter{output, w.DeclareName(leaf, SuggestName(leaf), "value"), leaf})
		}
		positions[leaf] = i
	})
	if len(parameters) == 0 || len(parameters) > 8 {
		return w.RejectExample("it combines outputs in a way that Pulumi cannot")
	}
	outer := w.resolvedParameters
	defer func() {
		w.resolvedParameters = outer
		for _, p := range parameters {
			w.ReleaseName(p.Expression)
		}
	}()
	return w.FormatApply(e, parameters, func() string {
		w.resolvedParameters = map[*program.Expr]string{}
		for leaf, i := range positions {
			w.resolvedParameters[leaf] = parameters[i].Name
		}
		return w.FormatPlainValue(e)
	})
}

// outputScope describes the context of an expression inside an apply.
type outputScope struct {
	// variables are those of the enclosing loops, which do not exist outside the apply.
	variables []*program.Var
	// isGuarded reports whether the expression may not be evaluated at all, so that nothing which can fail may leave the apply.
	isGuarded bool
}

// findOutputs visits the largest parts of e that are outputs by themselves.
func (w *PulumiWriter) findOutputs(e *program.Expr, scope outputScope, visit func(*program.Expr, OutputCode)) {
	if e = w.ExpandExpr(e); !w.countStep() || !w.IsDeferred(e) {
		return
	}
	if !slices.ContainsFunc(scope.variables, e.RefersTo) && (!scope.isGuarded || !mayFail(e)) {
		if chain, ok := w.liftChain(e); ok {
			visit(e, chain)
			return
		}
		if w.isGathered(e) {
			visit(e, OutputCode{Code: w.formatGatheredOutputs(e)})
			return
		}
	}
	if e.Op == program.Attr && e.Args[0].Type.Instance != nil && !w.IsCalledDirectly[e.Args[0].Type.Instance] {
		if e.Args[0].Op != program.Index || e.Args[0].Args[0].Op != program.Ref || w.IsFlattened(e) {
			w.RejectExample("it picks a resource by a value that is not known until the stack is deployed")
			return
		}
		w.rewrittenExprs[e] = e.SelectAfterMapping()
		w.findOutputs(e, scope, visit)
		return
	}
	if e.Loop != nil {
		w.findOutputs(e.Loop.Collection, scope, visit)
		scope = outputScope{append(slices.Clip(scope.variables), e.Loop.Key, e.Loop.Value), true}
	}
	for _, child := range slices.Concat(e.Keys, e.Args) {
		w.findOutputs(child, scope, visit)
		scope.isGuarded = scope.isGuarded || e.Op == program.Cond || e.Op == program.Operator && (e.Text == "&&" || e.Text == "||")
	}
}

// mayFail reports whether evaluating e does more than read an attribute of each resource.
func mayFail(e *program.Expr) bool {
	return e.ContainsMatch(func(e *program.Expr) bool {
		switch e.Op {
		case program.Attr:
			return e.Args[0].Type.Instance == nil
		case program.Ref, program.VarRef, program.For, program.Literal, program.Template:
			return false
		}
		return true
	})
}

// SuggestName suggests a name for the value of an output.
func SuggestName(e *program.Expr) string {
	switch e.Op {
	case program.Attr:
		return e.Field.Name
	case program.Index:
		return SuggestName(e.Args[0])
	case program.For:
		return SuggestName(e.Args[0]) + "_list"
	}
	return "value"
}
