package example

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// PulumiWriter decides what a Pulumi program does. A [PulumiLanguage] formats it.
type PulumiWriter struct {
	*Printer
	PulumiLanguage
	sdk   *pulumi.Package
	decls []*program.Decl
	// CallsDirectly reports whether a data source is called for its plain result where it can be.
	CallsDirectly bool
	// WrapNestedOutput, if not nil, erases the type of an output that is inside a list, map or object of an argument.
	WrapNestedOutput func(code string) string
	// inputDepth counts the lists, maps and objects around the input that is being formatted.
	inputDepth int
	// StackKeys holds the name of each variable and output in the stack.
	StackKeys map[*program.Decl]string
	evaluator program.Evaluator
	// rewrittenExprs holds the equivalent that replaces an expression.
	rewrittenExprs map[*program.Expr]*program.Expr
	// IsCalledDirectly holds the data sources that are called for their plain result.
	IsCalledDirectly map[*program.Decl]bool
	// loops holds the loop of each variable in scope, and open lists those variables, outermost first.
	loops         map[*program.Var]*program.Loop
	LoopVariables []*program.Var
	// resolvedParameters holds, inside an apply, the parameter that represents each output.
	resolvedParameters map[*program.Expr]string
	isDeferred         map[*program.Expr]bool
}

// PulumiLanguage formats the pieces of a Pulumi program.
type PulumiLanguage interface {
	plainFormatter
	inputFormatter
	outputFormatter

	DeclareVariable(name string, d *program.Decl)
	DeclareLocal(name string, d *program.Decl)
	// DeclareExternal writes the placeholder of a resource that the reader must supply.
	DeclareExternal(name string)
	DeclareOutput(d *program.Decl, value string)
	// DeclareInstance writes a resource, provider or data source. Its name is empty when nothing refers to it.
	DeclareInstance(name string, d *program.Decl, call func() InstanceCall)
	FormatOptions(Options) string
	// FormatProgram wraps the statements.
	FormatProgram(write func()) (string, error)
}

// InstanceCall is what it takes to make one resource or to call one function.
type InstanceCall struct {
	Resource *pulumi.Resource
	Function *pulumi.Function
	// ResourceName is the resource's name in the stack.
	ResourceName string
	Arguments    []Entry
	Options      string
}

// Options are the meta-arguments of a resource or function, already formatted.
type Options struct {
	IsFunction    bool
	Provider      string
	DependsOn     []*program.Decl
	IsProtected   bool
	IgnoreChanges []string
}

// NewPulumiWriter returns a writer whose caller must set its PulumiLanguage.
func NewPulumiWriter(sdk *pulumi.Package, d *Printer) *PulumiWriter {
	return &PulumiWriter{
		Printer: d, sdk: sdk, evaluator: program.Evaluator{}, rewrittenExprs: map[*program.Expr]*program.Expr{}, IsCalledDirectly: map[*program.Decl]bool{},
		loops: map[*program.Var]*program.Loop{}, resolvedParameters: map[*program.Expr]string{}, isDeferred: map[*program.Expr]bool{},
	}
}

// WriteProgram returns the source of a Pulumi program.
func (w *PulumiWriter) WriteProgram(p *program.Program) (string, error) {
	w.decls, w.StackKeys = p.Decls, assignStackKeys(p.Decls)
	return w.FormatProgram(func() {
		for _, d := range p.Decls {
			if d.Kind == program.Data && w.CallsDirectly {
				w.IsCalledDirectly[d] = w.canCallDirectly(d, p)
			}
			w.writeDeclaration(d)
		}
	})
}

func (w *PulumiWriter) writeDeclaration(d *program.Decl) {
	if d.Kind == program.Provider && !isConfigured(d) {
		return
	}
	w.addComment(strings.TrimSpace(d.Comment + "\n" + d.Description))
	switch d.Kind {
	case program.Variable:
		w.DeclareVariable(w.DeclareName(d, d.Label, "value"), d)
	case program.Local:
		if !w.isInlined(d) {
			w.DeclareLocal(w.DeclareName(d, d.Label, "value"), d)
		}
	case program.External:
		if d.IsUsed {
			w.DeclareExternal(w.DeclareName(d, d.Label, "resource"))
		}
	case program.Output:
		value := w.FormatDynamicValue(d.Value)
		if d.IsSensitive {
			value = w.MarkSecret(value)
		}
		w.DeclareOutput(d, value)
	default:
		w.writeInstance(d)
	}
}

// isConfigured reports whether a provider block has any setting. One that does not is the default provider.
func isConfigured(d *program.Decl) bool {
	return d.Label != "" || d.Value.ContainsMatch(func(e *program.Expr) bool { return e.Op != program.Struct && e.Op != program.List })
}

func (w *PulumiWriter) writeInstance(d *program.Decl) {
	call := InstanceCall{Resource: w.sdk.Resource(d.Owner), Function: w.sdk.Function(d.Owner)}
	of, inputs, _ := w.FindDeclarer(d.Owner)
	if of == nil {
		w.RejectExample("Pulumi has no %s", d.Owner.Path())
		return
	}
	if d.Loop != nil && w.IsDeferred(d.Loop.Collection) {
		w.RejectExample("the number of %s is not known until the stack is deployed", d.Label)
		return
	}
	label := cmp.Or(d.Label, "provider")
	name := w.DeclareName(d, label, strings.TrimPrefix(of.Head().Name, "get"))
	defer w.enterLoop(d.Loop)()
	w.DeclareInstance(name, d, func() InstanceCall {
		if call.Resource != nil {
			call.ResourceName = w.FormatPlainValue(w.buildResourceName(label, d))
		}
		call.Arguments = w.buildArguments(d.Value, propertyContainer{of, inputs})
		call.Options = w.FormatOptions(w.buildOptions(d, inputs))
		return call
	})
}

// buildResourceName gives each iteration of a loop a name of its own.
func (w *PulumiWriter) buildResourceName(label string, d *program.Decl) *program.Expr {
	if d.Loop == nil {
		return program.Text(label)
	}
	separator := "-"
	if slices.ContainsFunc(w.decls, func(other *program.Decl) bool {
		return other.Owner == d.Owner && strings.HasPrefix(other.Label, label+separator)
	}) {
		separator = "." // No label has a dot.
	}
	return program.Join(program.Text(label+separator), program.NewVarRef(d.Loop.Key))
}

func (w *PulumiWriter) buildOptions(d *program.Decl, inputs []*pulumi.Property) Options {
	// Pulumi creates before it destroys anyway, so that setting needs no option.
	o := Options{IsFunction: d.Kind == program.Data, DependsOn: d.DependsOn, IsProtected: d.Lifecycle.PreventDestroy}
	if d.Provider != nil && isConfigured(d.Provider) {
		o.Provider = w.UseDeclaration(d.Provider)
	}
	for _, other := range d.DependsOn {
		if other.Kind == program.Data {
			w.RejectExample("%s depends on a data source, which Pulumi cannot wait for", d.Label)
		}
	}
	for _, ignored := range d.Lifecycle.IgnoreChanges {
		if path := w.formatPropertyPath(ignored); path != "" {
			o.IgnoreChanges = append(o.IgnoreChanges, w.Quote(path))
		}
	}
	if d.Lifecycle.IgnoreAll {
		o.IgnoreChanges = xslices.Map(inputs, func(p *pulumi.Property) string { return w.Quote(p.Name) })
	}
	return o
}

// ListDependencies lists the resources to wait for. The patterns spread those that have a count, and those that have for_each.
func (w *PulumiWriter) ListDependencies(o Options, list, mapped string) []string {
	return xslices.Map(o.DependsOn, func(d *program.Decl) string {
		switch {
		case d.Loop == nil:
			return w.UseDeclaration(d)
		case d.Loop.Value == nil:
			return strings.ReplaceAll(list, "$1", w.UseDeclaration(d))
		}
		return strings.ReplaceAll(mapped, "$1", w.UseDeclaration(d))
	})
}

// assignStackKeys names the variables and outputs in a stack, in the same way for every language.
// A key is the label in camel case, or the label itself when several labels have the same camel case.
func assignStackKeys(decls []*program.Decl) map[*program.Decl]string {
	keys := map[*program.Decl]string{}
	for _, kind := range []program.DeclKind{program.Variable, program.Output} {
		group := slices.DeleteFunc(slices.Clone(decls), func(d *program.Decl) bool { return d.Kind != kind })
		counts := map[string]int{}
		for _, d := range group {
			keys[d] = casing.Camel(d.Label)
			counts[keys[d]]++
			if keys[d] != d.Label {
				counts[d.Label]++
			}
		}
		for _, d := range group {
			if keys[d] == "" || counts[keys[d]] > 1 {
				keys[d] = d.Label
			}
		}
	}
	return keys
}

// StripIntegerConversion drops a conversion that a format string makes by itself.
func StripIntegerConversion(e *program.Expr) *program.Expr {
	if e.Op == program.Convert && e.Args[0].Type.Kind == model.Integer && e.Type.IsString() {
		return e.Args[0]
	}
	return e
}

// formatPropertyPath formats a chain as the engine's property path.
func (w *PulumiWriter) formatPropertyPath(e *program.Expr) string {
	switch {
	case e.Op == program.Attr:
		return model.JoinPath(w.formatPropertyPath(e.Args[0]), w.findProperty(e).Name)
	case e.Op != program.Index:
		return ""
	case w.IsFlattened(e.Args[0]):
		return w.formatPropertyPath(e.Args[0])
	case e.Args[1].Type.IsString():
		return w.formatPropertyPath(e.Args[0]) + `["` + strings.ReplaceAll(e.Args[1].Text, `"`, `\"`) + `"]`
	}
	return w.formatPropertyPath(e.Args[0]) + "[" + e.Args[1].Text + "]"
}

// enterLoop declares a loop's variables, and returns a function that ends their scope.
func (w *PulumiWriter) enterLoop(loop *program.Loop) func() {
	depth := len(w.LoopVariables)
	if loop != nil {
		for _, v := range []*program.Var{loop.Key, loop.Value} {
			if v != nil && (len(w.LoopVariables) == depth || v != loop.Key) {
				w.loops[v], w.LoopVariables = loop, append(w.LoopVariables, v)
			}
		}
	}
	return func() {
		// The next loop may have the same names.
		for _, v := range w.LoopVariables[depth:] {
			w.ReleaseName(v)
		}
		w.LoopVariables = w.LoopVariables[:depth]
	}
}

// canCallDirectly reports whether a data source needs no output and has no secret, and the program reads nothing of it that may be missing.
func (w *PulumiWriter) canCallDirectly(d *program.Decl, p *program.Program) bool {
	if len(d.DependsOn) > 0 || w.IsDeferred(d.Value) || d.Provider != nil && isConfigured(d.Provider) {
		return false
	}
	// A plain result has no secret marks.
	if slices.ContainsFunc(d.Owner.Body.Fields, func(f *model.Field) bool { return d.Owner.HasSensitiveValue(f.Name, f) }) {
		return false
	}
	for _, other := range p.Decls {
		if other.Value != nil && other.Value.ContainsMatch(func(e *program.Expr) bool {
			return e.Op == program.Attr && e.Root().Decl == d && !w.findProperty(e).Required
		}) {
			return false
		}
	}
	return true
}
