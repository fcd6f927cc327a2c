package example

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// formatHCL formats an expression in Terraform's own language. CDKTF passes that through
// unchanged, so it is right wherever the library has no plainer form.
func (w *CDKTFWriter) formatHCL(e *program.Expr) string {
	if !w.countStep() {
		return ""
	}
	switch e.Op {
	case program.Literal:
		if e.Type.IsString() {
			return quoteHCL(e.Text)
		}
		return e.Text
	case program.Null:
		return "null"
	case program.Template:
		unquoted := func(text string) string { quoted := quoteHCL(text); return quoted[1 : len(quoted)-1] }
		return `"` + BuildFormatString(w.checkDollarSigns(e), unquoted, func(part *program.Expr) string { return "${" + w.formatHCL(part) + "}" }) + `"`
	case program.List:
		return "[" + strings.Join(xslices.Map(e.Args, w.formatHCL), ", ") + "]"
	case program.Map, program.Struct:
		return w.formatHCLObject(e)
	case program.Ref:
		return w.getAddress(e.Decl)
	case program.VarRef:
		return w.loopNames[e.Var]
	case program.Attr:
		return model.JoinPath(w.formatHCLOperand(e.Args[0]), e.Field.Name)
	case program.Index:
		return w.formatHCLOperand(e.Args[0]) + "[" + w.formatHCL(e.Args[1]) + "]"
	case program.Operator:
		if len(e.Args) == 1 {
			return e.Text + w.formatHCLOperand(e.Args[0])
		}
		return strings.Join(xslices.Map(e.Args, w.formatHCLOperand), " "+e.Text+" ")
	case program.Cond:
		return w.formatHCLOperand(e.Args[0]) + " ? " + w.formatHCLOperand(e.Args[1]) + " : " + w.formatHCLOperand(e.Args[2])
	case program.For:
		return w.formatHCLFor(e)
	case program.Call:
		return w.formatHCLCall(e)
	}
	if e.IsExplicit {
		return "to" + e.Type.String() + "(" + w.formatHCL(e.Args[0]) + ")"
	}
	return w.formatHCL(e.Args[0])
}

func (w *CDKTFWriter) formatHCLCall(e *program.Expr) string {
	name := strings.TrimPrefix(e.Text, program.UntypedCallPrefix)
	switch e.Text {
	case program.ZeroPad:
		return `format("%0` + e.Args[1].Text + `d", ` + w.formatHCL(e.Args[0]) + ")"
	case program.ShortNumber:
		return `format("%v", ` + w.formatHCL(e.Args[0]) + ")"
	case program.UntypedCallPrefix + program.Conditional:
		return "(" + w.formatHCL(program.NewConditional(e.Args[0], e.Args[1], e.Args[2])) + ")"
	}
	return name + "(" + strings.Join(xslices.Map(e.Args, w.formatHCL), ", ") + ")"
}

func quoteHCL(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// checkDollarSigns rejects a template in which a final $ would join the ${ that follows it.
func (w *CDKTFWriter) checkDollarSigns(template *program.Expr) *program.Expr {
	for _, part := range template.Args[:len(template.Args)-1] {
		if part.Op == program.Literal && strings.HasSuffix(part.Text, "$") {
			w.RejectExample("a dollar sign stands just before an interpolation")
		}
	}
	return template
}

func (w *CDKTFWriter) formatHCLOperand(e *program.Expr) string {
	if inner := stripImplicitConversions(e); inner.Op == program.Operator || inner.Op == program.Cond || inner.Op == program.For {
		return "(" + w.formatHCL(e) + ")"
	}
	return w.formatHCL(e)
}

// stripImplicitConversions returns what is inside the conversions that Terraform makes by itself.
func stripImplicitConversions(e *program.Expr) *program.Expr {
	for e.Op == program.Convert && !e.IsExplicit {
		e = e.Args[0]
	}
	return e
}

func (w *CDKTFWriter) formatHCLObject(e *program.Expr) string {
	var items []string
	for i, key := range e.Keys {
		formatted := "(" + w.formatHCL(key) + ")"
		if key.Op == program.Literal {
			if formatted = key.Text; !hclsyntax.ValidIdentifier(formatted) || formatted == "for" {
				formatted = quoteHCL(formatted)
			}
		}
		items = append(items, formatted+" = "+w.formatHCL(e.Args[i]))
	}
	for _, setting := range e.Settings {
		if setting.Field.IsBlock() {
			w.RejectExample("CDKTF cannot compute a list of blocks")
		}
		items = append(items, setting.Field.Name+" = "+w.formatHCL(setting.Value))
	}
	if len(items) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

func (w *CDKTFWriter) formatHCLFor(e *program.Expr) string {
	loop := e.Loop
	if item := e.Args[0]; len(e.Args) == 1 && e.Keys == nil && item.Op == program.Attr && item.Args[0].Var == loop.Value && loop.Collection.Type.IsSequence() {
		return w.formatHCLOperand(loop.Collection) + "[*]." + item.Field.Name
	}
	for _, v := range []*program.Var{loop.Key, loop.Value} {
		w.loopNames[v] = w.UseVariable(v)
		defer w.ReleaseName(v)
	}
	head := w.loopNames[loop.Value]
	if loop.Key != loop.Value && e.RefersTo(loop.Key) {
		head = w.loopNames[loop.Key] + ", " + head
	}
	head, filter := "for "+head+" in "+w.formatHCLOperand(loop.Collection)+" : ", ""
	if len(e.Args) > 1 {
		filter = " if " + w.formatHCL(e.Args[1])
	}
	if e.Keys != nil {
		return "{ " + head + w.formatHCL(e.Keys[0]) + " => " + w.formatHCL(e.Args[0]) + filter + " }"
	}
	return "[" + head + w.formatHCL(e.Args[0]) + filter + "]"
}

// getAddress is how the synthesised configuration names a declaration. It is "" for the resource whose lifecycle is being written.
func (w *CDKTFWriter) getAddress(d *program.Decl) string {
	switch d.Kind {
	case program.Variable:
		return "var." + w.ids[d]
	case program.Local:
		return "local." + w.ids[d]
	case program.Data:
		return "data." + d.Owner.Name + "." + w.ids[d]
	}
	if d == w.CurrentDecl {
		return ""
	}
	return d.Owner.Name + "." + w.ids[d]
}
