package typescript

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/tsexample"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/tssyntax"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

type exampleWriter struct {
	*example.PulumiWriter
	sdkNames  *TypeScript
	alias     string
	hasConfig bool
}

func writeExample(job *target.Job, p *program.Program) (string, error) {
	sdk, err := job.WholePulumi()
	if err != nil {
		return "", err
	}
	names, err := target.BindPulumiNames(job, BindTypeScript)
	if err != nil {
		return "", err
	}
	d := example.NewPrinter(tsexample.Syntax, "config exports parseInt require")
	w := example.NewPulumiWriter(sdk, d)
	w.Functions, w.Definitions = exampleFunctions, exampleDefinitions
	w.PulumiLanguage = &exampleWriter{PulumiWriter: w, sdkNames: names, alias: d.AllocateName(job.Package.Name, "sdk")}
	// An export's name is part of the stack, so it chooses first.
	for _, decl := range p.Decls {
		if decl.Kind == program.Output {
			d.DeclareName(decl, decl.Label, "output")
		}
	}
	return w.WriteProgram(p)
}

func (l *exampleWriter) FormatProgram(write func()) (string, error) {
	write()
	l.RequireNames("pulumi.")
	return l.AssembleProgram(example.JoinSortedKeys(l.Imports, "\n")+"\n"+"import * as "+l.alias+" from "+l.Quote(l.sdkNames.PackageName)+";", example.JoinSortedKeys(l.Helpers, "\n\n"), strings.Join(l.Statements, "\n"))
}

func (l *exampleWriter) DeclareVariable(name string, d *program.Decl) {
	if !l.hasConfig {
		l.hasConfig = true
		l.AddStatement("const config = new pulumi.Config();")
	}
	suffix := map[model.Kind]string{model.String: "", model.Number: "Number", model.Integer: "Number", model.Bool: "Boolean"}[d.Type.Kind]
	if !d.Type.IsPrimitive() {
		suffix = "Object<" + formatExampleType(d.Type) + ">"
	}
	fallback := example.Identity
	if d.IsSensitive {
		suffix, fallback = "Secret"+suffix, l.MarkSecret
	}
	if suffix += "(" + l.Quote(l.StackKeys[d]) + ")"; d.Value == nil {
		l.AddStatement("const " + name + " = config.require" + suffix + ";")
	} else {
		l.AddStatement("const " + name + " = config.get" + suffix + " ?? " + fallback(l.FormatPlainValue(d.Value)) + ";")
	}
}

func formatExampleType(t *program.Type) string {
	switch {
	case t.IsSequence():
		return formatExampleType(t.Elem) + "[]"
	case t.Kind == model.Map:
		return "Record<string, " + formatExampleType(t.Elem) + ">"
	case t.IsBool():
		return "boolean"
	case t.IsPrimitive():
		return t.String()
	}
	return "any"
}

func (l *exampleWriter) DeclareLocal(name string, d *program.Decl) {
	// Without a type, a constant would be too narrow to compare, or to index by a computed key.
	if d.Value.Op == program.Map || d.Value.Op == program.Literal || d.Type.Elem != nil && d.Type.Elem.Kind == model.Dynamic {
		name += ": " + formatExampleType(d.Type)
	}
	l.AddStatement("const " + name + " = " + l.FormatPlainValue(d.Value) + ";")
}

func (l *exampleWriter) DeclareOutput(d *program.Decl, value string) {
	name, key := l.Names[d], l.StackKeys[d]
	if name == key {
		l.AddStatement("export const " + name + " = " + value + ";")
	} else {
		l.AddStatement("const " + name + " = " + value + ";\nexport { " + name + " as " + tssyntax.FormatKey(key) + " };")
	}
}

func (l *exampleWriter) DeclareExternal(name string) {
	l.AddStatement("declare const " + name + ": pulumi.Resource;")
}

// FormatComparand widens a literal type, since comparing two different ones is a compile error.
func (l *exampleWriter) FormatComparand(e *program.Expr, code string) string {
	if e.Op == program.Literal || e.Op == program.Cond || e.Op == program.Template || e.Op == program.Operator && e.Type.IsBool() {
		return "(" + code + " as " + formatExampleType(e.Type) + ")"
	}
	return code
}

func (l *exampleWriter) GatherOutputs(t *pulumi.Type, collection string) string {
	if t.Kind == model.Map {
		return "pulumi.output(" + collection + ")"
	}
	return "pulumi.all(" + collection + ")"
}

func (l *exampleWriter) EncodeOutputs(value string) string {
	return "pulumi.output(" + value + l.RequireNames(").apply(jsonencode)")
}

func (l *exampleWriter) DeclareInstance(name string, d *program.Decl, build func() example.InstanceCall) {
	call := build()
	var class, code string
	arguments := l.JoinLines("{", l.FormatEntries(call.Arguments, ": "), "}")
	if call.Resource != nil {
		class = l.alias + "." + l.sdkNames.Decl(&call.Resource.Symbol).Qualified()
		code = "new " + class + "(" + call.ResourceName + ", " + arguments
	} else {
		decl := l.sdkNames.Decl(&call.Function.Symbol)
		function := l.alias + "." + decl.Module.Qualifier + decl.Output
		class, code = "ReturnType<typeof "+function+">", function+"("+arguments
		if decl.OutputArgs == "" {
			code = function + "("
		}
	}
	if call.Options != "" && !strings.HasSuffix(code, "(") {
		code += ", "
	}
	code += call.Options + ")"
	switch {
	case d.Loop == nil:
		l.AddStatement("const " + name + " = " + code + ";")
		return
	case d.IsUsed && d.Loop.Value == nil:
		l.AddStatement("const " + name + ": " + class + "[] = [];")
		code = name + ".push(" + code + ")"
	case d.IsUsed:
		l.AddStatement("const " + name + ": Record<string, " + class + "> = {};")
		code = name + "[" + l.UseVariable(d.Loop.Key) + "] = " + code
	}
	l.AddStatement("for (" + l.formatLoopHeader(d.Loop) + ") {\n" + l.IndentCode(code+";") + "\n}")
}

func (l *exampleWriter) formatLoopHeader(loop *program.Loop) string {
	switch key := l.UseVariable(loop.Key); {
	case loop.Value == nil:
		return "let " + key + " = 0; " + key + " < " + l.FormatOperand(loop.Collection) + "; " + key + "++"
	case loop.Key == loop.Value:
		return "const " + key + " of " + l.FormatPlainValue(loop.Collection)
	default:
		return "const [" + key + ", " + l.GetUsedName(loop.Value) + "] of Object.entries(" + l.FormatPlainValue(loop.Collection) + ")"
	}
}

func (l *exampleWriter) FormatOptions(o example.Options) string {
	var settings []string
	if o.Provider != "" {
		settings = append(settings, "provider: "+o.Provider)
	}
	if len(o.DependsOn) > 0 {
		settings = append(settings, "dependsOn: "+l.JoinInline("[", l.ListDependencies(o, "...$1", "...Object.values($1)"), "]"))
	}
	if o.IsProtected {
		settings = append(settings, "protect: true")
	}
	if len(o.IgnoreChanges) > 0 {
		settings = append(settings, "ignoreChanges: "+l.JoinInline("[", o.IgnoreChanges, "]"))
	}
	if len(settings) == 0 {
		return ""
	}
	return l.JoinLines("{", settings, "}")
}

func (l *exampleWriter) FormatConstant(e *program.Expr) string { return l.FormatLiteral(e) }
func (l *exampleWriter) FormatTemplate(e *program.Expr) string {
	return l.formatTemplateLiteral(e, l.FormatPlainValue)
}
func (l *exampleWriter) FormatPlainList(e *program.Expr, items []string) string {
	// Without an annotation, the compiler would infer never or a union for the items.
	if len(items) == 0 && e.Type.Elem.Kind != model.Dynamic {
		return "([] as " + formatExampleType(e.Type) + ")"
	}
	return l.JoinInline("[", items, "]")
}
func (l *exampleWriter) FormatInputList(_ *pulumi.Type, items []string) string {
	return l.JoinInline("[", items, "]")
}
func (l *exampleWriter) FormatPlainMap(_ *program.Expr, entries []example.Entry) string {
	return l.FormatObject(nil, entries)
}
func (l *exampleWriter) FormatInputMap(_ *pulumi.Type, entries []example.Entry) string {
	return l.FormatObject(nil, entries)
}
func (l *exampleWriter) FormatArgumentName(p example.Property) string {
	return tssyntax.FormatKey(p.Name)
}
func (l *exampleWriter) FormatConcatenation(lists []string) string {
	return "[..." + strings.Join(lists, ", ...") + "]"
}
func (l *exampleWriter) WrapInput(_ *pulumi.Type, e *program.Expr) string {
	return l.FormatDynamicValue(e)
}
func (l *exampleWriter) MarkSecret(value string) string { return "pulumi.secret(" + value + ")" }

func (l *exampleWriter) formatTemplateLiteral(e *program.Expr, format func(*program.Expr) string) string {
	return tsexample.FormatTemplateLiteral(e, func(part *program.Expr) string {
		if part.Op == program.Convert && (part.Args[0].Type.IsBool() || part.Args[0].Type.Kind == model.Integer) {
			part = part.Args[0] // A template converts by itself.
		}
		return format(part)
	})
}

func (l *exampleWriter) InterpolateOutputs(e *program.Expr, format func(*program.Expr) string) string {
	return "pulumi.interpolate" + l.formatTemplateLiteral(e, format)
}

func (l *exampleWriter) FormatOperator(symbol string) string {
	if symbol == "==" || symbol == "!=" {
		return symbol + "="
	}
	return symbol
}

func (l *exampleWriter) FormatObject(_ *pulumi.Type, entries []example.Entry) string {
	return l.JoinLines("{", l.FormatEntries(entries, ": "), "}")
}

func (l *exampleWriter) FormatMapKey(e *program.Expr) string {
	return tsexample.FormatKey(e, l.FormatPlainValue)
}

func (l *exampleWriter) FormatMember(object string, p example.Property) string {
	if object += tssyntax.FormatAccess(p.Name); !p.Required {
		return object + "!"
	}
	return object
}

func (l *exampleWriter) FormatIndex(e *program.Expr, collection string) string {
	if key := e.Args[1]; key.Op == program.Literal && key.Type.IsString() {
		return collection + tssyntax.FormatAccess(key.Text)
	}
	if l.ExpandExpr(e.Args[0]).Op == program.Map {
		collection = "(" + collection + " as " + formatExampleType(e.Args[0].Type) + ")"
	}
	return collection + "[" + l.FormatPlainValue(e.Args[1]) + "]"
}

func (l *exampleWriter) FormatConditional(_ example.ResultType, condition string, yes, no func() string) string {
	return condition + " ? " + yes() + " : " + no()
}

func (l *exampleWriter) FormatLoop(_ example.ResultType, e *program.Expr, body func() string) string {
	item, method := body(), ".map("
	if e.Keys != nil {
		item = "[" + l.FormatPlainValue(e.Keys[0]) + ", " + item + "] as const"
	}
	if len(e.Args) > 1 {
		item, method = l.FormatCondition(e.Args[1])+" ? ["+item+"] : []", ".flatMap("
	}
	over, key, head := l.FormatOperand(e.Loop.Collection), l.GetUsedName(e.Loop.Key), l.UseVariable(e.Loop.Value)
	switch {
	case e.Loop.Collection.Type.Kind == model.Map:
		if over, head = "Object.entries("+over+")", "(["+key+", "+head+"])"; e.Keys == nil {
			over += l.RequireNames(".sort(([a], [b]) => compareText(a, b))")
		}
	case key != "_" && e.Loop.Key != e.Loop.Value:
		head = "(" + head + ", " + key + ")"
	}
	code := over + method + formatArrowFunction(head, item) + ")"
	if e.Keys != nil {
		return "Object.fromEntries(" + code + ")"
	}
	return code
}

func formatArrowFunction(head, body string) string {
	if strings.HasPrefix(body, "{") {
		body = "(" + body + ")"
	}
	return head + " => " + body
}

// An Output passes on the members of its value, unless that value may be missing or the member is its own.
func (l *exampleWriter) LiftProperty(from example.OutputCode, isResource bool, p example.Property) (example.OutputCode, bool) {
	if isResource {
		return example.OutputCode{Code: from.Code + tssyntax.FormatAccess(p.Name), IsOptional: !p.Required}, true
	}
	return example.OutputCode{Code: l.FormatMember(from.Code, p), IsOptional: !p.Required}, !from.IsOptional && p.Name != "apply" && p.Name != "get"
}

func (l *exampleWriter) LiftIndex(from example.OutputCode, e *program.Expr) (example.OutputCode, bool) {
	return example.OutputCode{Code: l.FormatIndex(e, from.Code)}, !from.IsOptional && e.Args[1].Text != "apply" && e.Args[1].Text != "get"
}

func (l *exampleWriter) AssertPresent(from example.OutputCode) string {
	if from.IsOptional {
		return from.Code + ".apply(value => value!)"
	}
	return from.Code
}

func (l *exampleWriter) FormatApply(_ *program.Expr, from []example.Parameter, body func() string) string {
	source, head := from[0].Code, from[0].Name
	if len(from) > 1 {
		source = l.JoinInline("pulumi.all([", xslices.Map(from, func(p example.Parameter) string { return p.Code }), "])")
		head = "([" + strings.Join(xslices.Map(from, func(p example.Parameter) string { return p.Name }), ", ") + "])"
	}
	for i, p := range from {
		if p.IsOptional {
			from[i].Name += "!"
		}
	}
	return source + ".apply(" + formatArrowFunction(head, body()) + ")"
}
