package example

import (
	"slices"

	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// inputFormatter formats the values that a resource or function takes.
type inputFormatter interface {
	FormatArgumentName(Property) string
	FormatObject(t *pulumi.Type, entries []Entry) string
	FormatInputList(t *pulumi.Type, items []string) string
	FormatInputMap(t *pulumi.Type, entries []Entry) string
	FormatConcatenation(lists []string) string
	// WrapInput turns a plain value, or any value where the type is dynamic, into an input.
	WrapInput(t *pulumi.Type, e *program.Expr) string
}

// buildArguments formats the settings of a resource, function or nested object.
func (w *PulumiWriter) buildArguments(e *program.Expr, in propertyContainer) []Entry {
	entries := make([]Entry, 0, len(e.Settings)+1)
	given := map[*pulumi.Property]bool{}
	for _, setting := range e.Settings {
		p, value := w.sdk.FindFieldProperty(in.Properties, setting.Field.Name), w.ExpandExpr(setting.Value)
		if p == nil {
			w.RejectExample("Pulumi has no input for %s", setting.Field.Name)
			continue
		}
		if p.IsFlattened {
			value = w.getOnlyItem(value)
		}
		if given[p] = value != nil && value.Op != program.Null; given[p] {
			entries = append(entries, Entry{w.FormatArgumentName(Property{p, in}), w.formatInput(value, p.Type, !p.Required), setting.Comment})
		}
	}
	for _, p := range in.Properties {
		if p.Required && !given[p] {
			w.RejectExample("Pulumi requires %s", p.Name)
		}
	}
	return entries
}

// getOnlyItem returns the item of a list that Pulumi flattens, or nil when the list is empty.
func (w *PulumiWriter) getOnlyItem(list *program.Expr) *program.Expr {
	switch {
	case list.Op == program.List && len(list.Args) == 0, list.Op == program.Null:
		return nil
	case list.Op == program.List && len(list.Args) == 1:
		return list.Args[0]
	case list.Op == program.For && len(list.Args) == 1 && !list.RefersTo(list.Loop.Key) && !list.RefersTo(list.Loop.Value):
		// This is the idiom for a block that is there only when a condition holds.
		if condition := list.Loop.Collection.NonEmptyCondition(); condition != nil {
			return program.Optional(condition, list.Args[0])
		}
	}
	w.RejectExample("Pulumi takes one item where the example may have several")
	return nil
}

// formatInput formats a value for a property of that type. Literals stay literals, with any outputs inside them.
func (w *PulumiWriter) formatInput(e *program.Expr, t *pulumi.Type, optional bool) string {
	item := func(e *program.Expr) string {
		defer w.enterInput()()
		return w.formatInput(e, t.Elem, false)
	}
	switch e = w.ExpandExpr(e); {
	case !w.countStep():
		return ""
	case e.Op == program.Null && optional:
		return w.Null
	case e.Op == program.Null:
		return w.RejectExample("it passes null where Pulumi needs a value")
	case t.Kind == model.Dynamic:
		return w.WrapInput(t, e)
	case e.Op == program.Struct && t.Object != nil:
		defer w.enterInput()()
		return w.FormatObject(t, w.buildArguments(e, propertyContainer{t.Object, t.Object.Properties}))
	case e.Op == program.List && t.Kind == model.List:
		return w.FormatInputList(t, xslices.Map(e.Args, item))
	case e.Op == program.Map && t.Kind == model.Map && !w.hasDeferredValue(e.Keys):
		return w.FormatInputMap(t, w.buildMapEntries(e, item))
	case e.Op == program.Cond && !w.IsDeferred(e.Args[0]):
		return w.formatBranches(e, ResultType{Input: t, IsOptional: optional}, func(e *program.Expr) string { return w.formatInput(e, t, optional) })
	case w.IsKnownLoop(e) && t.Elem != nil:
		return w.writeLoop(ResultType{Input: t}, e, func() string { return item(e.Args[0]) })
	case e.Op == program.Call && e.Text == "concat" && w.areLiteralLists(e.Args):
		return w.FormatConcatenation(xslices.Map(e.Args, func(e *program.Expr) string { return w.formatInput(e, t, false) }))
	case !isAssignable(e.Type, t):
		return w.RejectExample("it passes a computed value where Pulumi has a type of its own")
	case w.IsDeferred(e) && w.inputDepth > 0 && w.WrapNestedOutput != nil:
		return w.WrapNestedOutput(w.formatOutput(e, true))
	case w.IsDeferred(e):
		return w.formatOutput(e, optional)
	}
	return w.WrapInput(t, e)
}

// enterInput increments inputDepth, and returns the function that restores it.
func (w *PulumiWriter) enterInput() (leave func()) {
	w.inputDepth++
	return func() { w.inputDepth-- }
}

// IsKnownLoop reports whether e is a loop whose iterations are known as the program runs.
func (w *PulumiWriter) IsKnownLoop(e *program.Expr) bool {
	return e.Op == program.For && !w.IsDeferred(e.Loop.Collection) && !w.hasDeferredValue(e.Keys) && !w.hasDeferredValue(e.Args[1:])
}

func (w *PulumiWriter) areLiteralLists(lists []*program.Expr) bool {
	return !slices.ContainsFunc(lists, func(e *program.Expr) bool { return e.Op != program.List && !w.IsKnownLoop(e) })
}

func (w *PulumiWriter) hasDeferredValue(values []*program.Expr) bool {
	return slices.ContainsFunc(values, w.IsDeferred)
}

// isAssignable reports whether a computed value has the very type that a property takes.
func isAssignable(value *program.Type, t *pulumi.Type) bool {
	switch {
	case value.IsSequence():
		return t.Kind == model.List && isAssignable(value.Elem, t.Elem)
	case value.Kind == model.Map:
		return t.Kind == model.Map && isAssignable(value.Elem, t.Elem)
	}
	return value.Kind == t.Kind && t.Object == nil
}

// FormatDynamicValue formats a value that may be anything: an export, a dynamic input, or what is encoded as JSON.
func (w *PulumiWriter) FormatDynamicValue(e *program.Expr) string {
	return w.formatUntypedValue(e, func(e *program.Expr) string {
		switch {
		case e.Type.Instance != nil || e.Type.Elem != nil && e.Type.Elem.Instance != nil:
			return w.formatWholeInstance(e)
		case w.IsKnownLoop(e) && w.IsDeferred(e):
			return w.writeLoop(ResultType{Plain: e.WithDynamicItems()}, e, func() string { return w.FormatDynamicValue(e.Args[0]) })
		case w.IsDeferred(e):
			return w.formatOutput(e, true)
		}
		return w.FormatPlainValue(e)
	})
}

// formatWholeInstance formats a reference to all of a resource or data source.
func (w *PulumiWriter) formatWholeInstance(e *program.Expr) string {
	if e.Op != program.Ref {
		return w.RejectExample("it computes with whole resources")
	}
	return w.FormatPlainValue(e)
}
