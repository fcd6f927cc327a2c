package example

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// buildMembers formats the settings of a construct or of a nested struct.
func (w *CDKTFWriter) buildMembers(class *cdktf.Class, e *program.Expr, s *cdktf.Struct) []Entry {
	entries := make([]Entry, 0, len(e.Settings)+1)
	given := map[*cdktf.Member]bool{}
	for _, setting := range e.Settings {
		m, value := s.Member(setting.Field.Name), setting.Value
		if m == nil || !m.IsInput() {
			w.RejectExample("CDKTF has no input for %s", setting.Field.Name)
			continue
		}
		if m.Type.Kind == cdktf.Object && value.Op == program.List && len(value.Args) == 1 {
			value = value.Args[0]
		}
		given[m], entries = true, append(entries, Entry{m.Name(w.language), w.formatValue(class, value, m.Type), setting.Comment})
	}
	for _, m := range s.Members {
		if m.Required && !given[m] {
			w.RejectExample("CDKTF requires %s", m.Field.Name)
		}
	}
	return entries
}

// formatValue formats an input of that type. The class is the one whose module declares its structs.
func (w *CDKTFWriter) formatValue(class *cdktf.Class, e *program.Expr, t *cdktf.Type) string {
	item := func(e *program.Expr) string { return w.formatValue(class, e, t.Elem) }
	switch e = stripImplicitConversions(e); {
	case !w.countStep():
		return ""
	case t.Kind == cdktf.Any:
		return w.formatUntypedValue(e)
	case e.Op == program.Struct && t.Struct != nil:
		return w.FormatStruct(func() string { return w.ImportSymbol(class, t.Struct.Name) }, w.buildMembers(class, e, t.Struct))
	case e.Op == program.List && (t.Kind == cdktf.List || t.Kind == cdktf.Set):
		return w.FormatList(t, xslices.Map(e.Args, item))
	case e.Op == program.Map && t.Kind == cdktf.Map && e.HasLiteralKeys():
		return w.FormatMap(t, w.buildMapEntries(e, item))
	case e.Op == program.For && e.Args[0].Op == program.Struct && t.Elem != nil && t.Elem.Struct != nil:
		return w.formatDynamicBlock(class, e, t.Elem.Struct)
	case t.Kind == cdktf.Object:
		return w.RejectExample("CDKTF takes one written-out object where the example computes it")
	case e.Op == program.Literal && t.Elem == nil:
		return w.FormatScalar(escapeTemplate(e))
	}
	if t.Kind == cdktf.String {
		if code, ok := w.formatStringValue(e); ok {
			return code
		}
	} else if code, ok := w.formatGetter(e, t.Token()); ok {
		return code
	}
	return w.formatRawExpression(e, t)
}

// formatStringValue formats a string without Terraform's own syntax around all of it, if it can.
func (w *CDKTFWriter) formatStringValue(e *program.Expr) (string, bool) {
	switch {
	case e.Op == program.Template:
		return w.FormatTemplate(e), true
	case e.Op == program.Call && w.isSafeForFn(e):
		return w.FormatStaticCall("Fn", e.Text, xslices.Map(e.Args, w.formatUntypedValue)), true
	}
	return w.formatGetter(e, "String")
}

// FormatTemplate leaves in Terraform's syntax just the parts that the bindings cannot format.
func (w *CDKTFWriter) FormatTemplate(e *program.Expr) string {
	mixed, codes := *e, map[*program.Expr]string{}
	mixed.Args = nil
	for _, part := range w.checkDollarSigns(e).Args {
		if part.Op == program.Literal {
			part = escapeTemplate(part)
		} else if code, ok := w.formatStringValue(part); ok {
			codes[part] = code
		} else {
			part = program.Text("${" + w.formatHCL(part) + "}")
		}
		mixed.Args = append(mixed.Args, part)
	}
	if len(codes) == 0 {
		return w.FormatScalar(program.Text(BuildFormatString(&mixed, Identity, nil)))
	}
	return w.FormatInterpolation(&mixed, func(part *program.Expr) string { return codes[part] })
}

// isSafeForFn reports whether the Fn class passes a value on unchanged. It does not escape quotes, and it escapes interpolations.
func (w *CDKTFWriter) isSafeForFn(e *program.Expr) bool {
	areTame := func(list []*program.Expr) bool {
		return !slices.ContainsFunc(list, func(e *program.Expr) bool { return !w.isSafeForFn(e) })
	}
	switch e.Op {
	case program.Literal:
		return !strings.ContainsAny(e.Text, "\"\\\n$%") && !strings.ContainsFunc(e.Text, IsUnprintable)
	case program.Template, program.List, program.Map:
		return e.HasLiteralKeys() && areTame(e.Keys) && areTame(e.Args)
	case program.Call:
		takesStrings := !slices.ContainsFunc(e.Args, func(arg *program.Expr) bool { return !arg.Type.IsString() })
		return e.Type.IsString() && (e.Text == "jsonencode" || takesStrings && e.Text != "coalesce" && e.Text != "yamlencode") && areTame(e.Args)
	case program.Ref:
		return e.Type.IsString()
	case program.Attr:
		_, parent := w.findParent(e.Args[0])
		return e.Type.IsString() && parent != nil && parent.Member(e.Field.Name) != nil
	}
	return false
}

var escapeInterpolations = strings.NewReplacer("${", "$${", "%{", "%%{").Replace

// escapeTemplate keeps Terraform from reading a string literal as a template.
func escapeTemplate(e *program.Expr) *program.Expr {
	if e.Type.IsString() {
		return program.Text(escapeInterpolations(e.Text))
	}
	return e
}

func (w *CDKTFWriter) buildMapEntries(e *program.Expr, format func(*program.Expr) string) []Entry {
	entries := make([]Entry, len(e.Keys))
	for i, key := range e.Keys {
		entries[i] = Entry{Key: w.FormatMapKey(escapeTemplate(key).Text), Value: format(e.Args[i])}
	}
	return entries
}

// formatUntypedValue formats a value that may be anything.
func (w *CDKTFWriter) formatUntypedValue(e *program.Expr) string {
	return w.formatJSON(e, func(e *program.Expr) string {
		if e.Type.IsString() || e.Op == program.Literal {
			return w.formatValue(nil, e, stringType)
		}
		token := map[model.Kind]string{model.Number: "Number", model.Integer: "Number", model.Bool: "Boolean"}[e.Type.Kind]
		if code, ok := w.formatGetter(e, token); ok {
			return code
		}
		return w.formatRawExpression(e, stringType)
	})
}

// formatDefault formats a variable's default, in which Terraform reads no templates.
func (w *CDKTFWriter) formatDefault(e *program.Expr) string {
	return w.formatJSON(e, func(e *program.Expr) string {
		if e.Op != program.Literal {
			return w.RejectExample("a default is not a constant")
		}
		return w.FormatScalar(e)
	})
}

func (w *CDKTFWriter) formatJSON(e *program.Expr, leaf func(*program.Expr) string) string {
	inner := func(e *program.Expr) string { return w.formatJSON(e, leaf) }
	switch {
	case e.Op == program.List:
		return w.FormatList(nil, xslices.Map(e.Args, inner))
	case e.Op == program.Map && e.HasLiteralKeys():
		return w.FormatMap(nil, w.buildMapEntries(e, inner))
	}
	return leaf(e)
}

// formatRawExpression passes an expression to Terraform, as a token of that type.
func (w *CDKTFWriter) formatRawExpression(e *program.Expr, t *cdktf.Type) string {
	code := w.FormatScalar(program.Text("${" + w.formatHCL(e) + "}"))
	switch token := t.Token(); token {
	case "String":
		return code
	case "", "Boolean":
		return w.FormatStaticCall("Token", "asAny", []string{code})
	default:
		return w.FormatStaticCall("Token", "as"+token, []string{code})
	}
}

func (w *CDKTFWriter) formatDynamicBlock(class *cdktf.Class, e *program.Expr, s *cdktf.Struct) string {
	hidesEach := e.Args[0].ContainsMatch(func(e *program.Expr) bool {
		return e.Op == program.VarRef && strings.HasPrefix(w.loopNames[e.Var], "each.")
	})
	switch {
	case len(e.Args) > 1 || hidesEach:
		return w.RejectExample("CDKTF cannot filter or nest the loop of a dynamic block")
	case w.language != cdktf.TypeScript:
		return w.RejectExample("only TypeScript can write the content of a dynamic block with the bindings' names")
	}
	return w.formatIterator(e.Loop) + ".dynamic(" + w.FormatStruct(nil, w.buildMembers(class, e.Args[0], s)) + ")"
}
