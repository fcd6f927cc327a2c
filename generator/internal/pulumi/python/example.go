package python

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/pyexample"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

type exampleWriter struct {
	*example.PulumiWriter
	sdkNames *Python
	// fieldNames holds the result of [nameDeclarerFields], which reads every property.
	fieldNames map[any]FieldNames
	alias      string
	hasConfig  bool
	// inFunction reports whether the arguments being formatted are a function's, which have classes of their own.
	inFunction bool
}

func writeExample(job *target.Job, p *program.Program) (string, error) {
	sdk, err := job.WholePulumi()
	if err != nil {
		return "", err
	}
	names, err := target.BindPulumiNames(job, BindPython)
	if err != nil {
		return "", err
	}
	w := example.NewPulumiWriter(sdk, example.NewPrinter(pyexample.Syntax, "config args"))
	w.Functions, w.Definitions = exampleFunctions, exampleDefinitions
	w.CallsDirectly = true
	w.PulumiLanguage = &exampleWriter{PulumiWriter: w, sdkNames: names, fieldNames: map[any]FieldNames{}, alias: w.AllocateName(job.Package.Name, "sdk")}
	return w.WriteProgram(p)
}

func (l *exampleWriter) FormatProgram(write func()) (string, error) {
	write()
	l.Imports["import pulumi"] = true
	return l.AssembleProgram(pyexample.FormatExampleImports(l.Imports)+"\nimport "+l.sdkNames.Root+" as "+l.alias, pyexample.FormatExampleHelpers(l.Helpers), strings.Join(l.Statements, "\n"))
}

func (l *exampleWriter) DeclareVariable(name string, d *program.Decl) {
	if !l.hasConfig {
		l.hasConfig = true
		l.AddStatement("config = pulumi.Config()")
	}
	suffix := map[model.Kind]string{model.String: "", model.Number: "_float", model.Integer: "_int", model.Bool: "_bool"}[d.Type.Kind]
	if !d.Type.IsPrimitive() {
		suffix = "_object"
	}
	key := "(" + l.Quote(l.StackKeys[d]) + ")"
	value, fallback := "config.require"+suffix+key, example.Identity
	if d.IsSensitive {
		value, fallback = "config.require_secret"+suffix+key, l.MarkSecret
	}
	if d.Value != nil {
		value += " if config.get" + key + " is not None else " + fallback(l.FormatOperand(d.Value))
	}
	l.AddStatement(name + " = " + value)
}

func (l *exampleWriter) DeclareLocal(name string, d *program.Decl) {
	l.AddStatement(name + " = " + l.FormatPlainValue(d.Value))
}

func (l *exampleWriter) DeclareExternal(name string) {
	l.AddStatement(name + " = " + l.RequireNames("cast(pulumi.Resource, ...)"))
}

func (l *exampleWriter) FormatComparand(_ *program.Expr, code string) string { return code }

func (l *exampleWriter) GatherOutputs(t *pulumi.Type, collection string) string {
	if t.Kind == model.Map {
		return l.RequireNames("cast(pulumi.Output[Any], pulumi.Output.from_input(") + collection + "))"
	}
	return "pulumi.Output.all(*" + collection + ")"
}

func (l *exampleWriter) EncodeOutputs(value string) string {
	return "pulumi.Output.from_input(" + value + l.RequireNames(").apply(jsonencode)")
}

func (l *exampleWriter) DeclareOutput(d *program.Decl, value string) {
	l.AddStatement("pulumi.export(" + l.Quote(l.StackKeys[d]) + ", " + value + ")")
}

func (l *exampleWriter) DeclareInstance(name string, d *program.Decl, build func() example.InstanceCall) {
	l.inFunction, l.WrapNestedOutput = d.Kind == program.Data, nil
	if l.inFunction {
		// The runtime resolves an output at any depth, but a function's annotations, as in Pulumi's own SDKs,
		// allow one only as a whole argument.
		l.WrapNestedOutput = func(code string) string { return l.castOptional(code, true) }
	}
	call := build()
	code := l.formatInvocation(call, l.IsCalledDirectly[d])
	switch {
	case d.Loop == nil:
		l.AddStatement(name + " = " + code)
		return
	case d.IsUsed && d.Loop.Value == nil:
		l.AddStatement(name + " = []")
		code = name + ".append(" + code + ")"
	case d.IsUsed:
		l.AddStatement(name + " = {}")
		code = name + "[" + l.UseVariable(d.Loop.Key) + "] = " + code
	}
	l.AddStatement(l.formatLoopHeader(d.Loop) + ":\n" + l.IndentCode(code))
}

func (l *exampleWriter) formatInvocation(call example.InstanceCall, direct bool) string {
	if call.Options != "" {
		call.Arguments = append(call.Arguments, example.Entry{Key: "opts", Value: call.Options})
	}
	arguments := l.FormatEntries(call.Arguments, "=")
	var opening string
	switch {
	case call.Resource != nil:
		opening = l.qualifyName(&call.Resource.Symbol, func(d *Decl) string { return d.Name }) + "(" + call.ResourceName
	case len(arguments) > 0 && call.Arguments[0].Comment == "":
		opening, arguments = l.getFunctionName(call.Function, direct)+"("+arguments[0], arguments[1:]
	default:
		opening = l.getFunctionName(call.Function, direct) + "("
	}
	if !strings.HasSuffix(opening, "(") && len(arguments) > 0 {
		opening += ","
	}
	switch {
	case len(arguments) == 0:
		return opening + ")"
	case call.Resource != nil && len(arguments) == 1 && !strings.Contains(arguments[0], "\n"):
		return opening + " " + arguments[0] + ")"
	}
	return l.JoinIndented(opening+"\n", arguments, ",\n", ")")
}

func (l *exampleWriter) FormatOptions(o example.Options) string {
	var settings []string
	if o.Provider != "" {
		settings = append(settings, "provider="+o.Provider)
	}
	if len(o.DependsOn) > 0 {
		settings = append(settings, "depends_on="+l.JoinInline("[", l.ListDependencies(o, "*$1", "*$1.values()"), "]"))
	}
	if o.IsProtected {
		settings = append(settings, "protect=True")
	}
	if len(o.IgnoreChanges) > 0 {
		settings = append(settings, "ignore_changes="+l.JoinInline("[", o.IgnoreChanges, "]"))
	}
	switch {
	case len(settings) == 0:
		return ""
	case o.IsFunction:
		return l.JoinInline("pulumi.InvokeOutputOptions(", settings, ")")
	}
	return l.JoinInline("pulumi.ResourceOptions(", settings, ")")
}

// formatLoopHeader names only the variables that the body, which is already formatted, has used.
func (l *exampleWriter) formatLoopHeader(loop *program.Loop) string {
	over, isMap := l.FormatOperand(loop.Collection), loop.Collection.Type.Kind == model.Map
	key, value := l.GetUsedName(loop.Key), l.GetUsedName(loop.Value)
	switch {
	case loop.Value == nil:
		return "for " + key + " in range(" + l.FormatPlainValue(loop.Collection) + ")"
	case isMap:
		return "for " + key + ", " + value + " in sorted(" + over + ".items())"
	case loop.Key != loop.Value && key != "_":
		return "for " + key + ", " + value + " in enumerate(" + over + ")"
	}
	return "for " + value + " in " + over
}

func (l *exampleWriter) FormatConstant(e *program.Expr) string { return l.FormatLiteral(e) }

func (l *exampleWriter) FormatTemplate(e *program.Expr) string {
	return pyexample.FormatTemplate(l.Printer, e, l.FormatPlainValue)
}

func (l *exampleWriter) FormatOperator(symbol string) string {
	if word, ok := map[string]string{"&&": "and", "||": "or", "!": "not "}[symbol]; ok {
		return word
	}
	return symbol
}

func (l *exampleWriter) FormatPlainList(_ *program.Expr, items []string) string {
	return l.JoinInline("[", items, "]")
}
func (l *exampleWriter) FormatInputList(_ *pulumi.Type, items []string) string {
	return l.JoinInline("[", items, "]")
}
func (l *exampleWriter) FormatPlainMap(_ *program.Expr, entries []example.Entry) string {
	return l.FormatInputMap(nil, entries)
}
func (l *exampleWriter) FormatMapKey(e *program.Expr) string { return l.FormatOperand(e) }
func (l *exampleWriter) FormatConcatenation(lists []string) string {
	return "[*" + strings.Join(lists, ", *") + "]"
}
func (l *exampleWriter) WrapInput(_ *pulumi.Type, e *program.Expr) string {
	return l.FormatDynamicValue(e)
}
func (l *exampleWriter) MarkSecret(value string) string { return "pulumi.Output.secret(" + value + ")" }

func (l *exampleWriter) FormatInputMap(_ *pulumi.Type, entries []example.Entry) string {
	return l.JoinLines("{", l.FormatEntries(entries, ": "), "}")
}

func (l *exampleWriter) FormatObject(t *pulumi.Type, entries []example.Entry) string {
	class := func(d *Decl) string {
		if l.inFunction {
			return d.Plain
		}
		return d.Args
	}
	return l.JoinLines(l.qualifyName(&t.Object.Symbol, class)+"(", l.FormatEntries(entries, "="), ")")
}

func (l *exampleWriter) FormatMember(object string, p example.Property) string {
	return l.castOptional(object+"."+l.getAttributeName(p), !p.Required)
}

// castOptional casts an optional value to its non-optional type.
func (l *exampleWriter) castOptional(code string, optional bool) string {
	if optional {
		return l.RequireNames("cast(Any, ") + code + ")"
	}
	return code
}

func (l *exampleWriter) FormatIndex(e *program.Expr, collection string) string {
	return collection + "[" + l.FormatPlainValue(e.Args[1]) + "]"
}

func (l *exampleWriter) FormatConditional(_ example.ResultType, condition string, yes, no func() string) string {
	return yes() + " if " + condition + " else " + no()
}

func (l *exampleWriter) FormatLoop(_ example.ResultType, e *program.Expr, body func() string) string {
	opening, item, filter, closing := "[", body(), "", "]"
	if e.Keys != nil {
		opening, item, closing = "{", l.FormatOperand(e.Keys[0])+": "+item, "}"
	}
	if len(e.Args) > 1 {
		filter = " if " + l.FormatCondition(e.Args[1])
	}
	return opening + item + " " + l.formatLoopHeader(e.Loop) + filter + closing
}

var pythonOutputMembers = strings.Fields("all apply concat format future get is_known is_secret resources secret")

// LiftProperty relies on an Output passing on any attribute that it lacks, as a value of any type.
func (l *exampleWriter) LiftProperty(from example.OutputCode, isResource bool, p example.Property) (example.OutputCode, bool) {
	name := l.getAttributeName(p)
	ownMember := !isResource && slices.Contains(pythonOutputMembers, name)
	return example.OutputCode{Code: from.Code + "." + name, IsOptional: isResource && !p.Required}, !ownMember
}

func (l *exampleWriter) LiftIndex(from example.OutputCode, e *program.Expr) (example.OutputCode, bool) {
	return example.OutputCode{Code: l.FormatIndex(e, from.Code)}, true
}

func (l *exampleWriter) AssertPresent(from example.OutputCode) string {
	if from.IsOptional {
		return l.RequireNames("cast(pulumi.Output[Any], ") + from.Code + ")"
	}
	return from.Code
}

func (l *exampleWriter) InterpolateOutputs(e *program.Expr, format func(*program.Expr) string) string {
	arguments := []string{""}
	arguments[0] = l.FormatString(example.BuildFormatString(e, pyexample.DoubleBraces, func(part *program.Expr) string {
		arguments = append(arguments, format(example.StripIntegerConversion(part)))
		return "{}"
	}))
	return "pulumi.Output.format(" + strings.Join(arguments, ", ") + ")"
}

func (l *exampleWriter) FormatApply(e *program.Expr, from []example.Parameter, body func() string) string {
	source, head := l.AssertPresent(from[0].OutputCode), from[0].Name
	if len(from) > 1 {
		source, head = l.JoinInline("pulumi.Output.all(", xslices.Map(from, func(p example.Parameter) string { return p.Name + "=" + p.Code }), ")"), "args"
		for i, p := range from {
			from[i].Name = "args[" + l.Quote(p.Name) + "]"
		}
	}
	// The function runs after a loop has moved on, so it must keep the loop's present values.
	for _, v := range l.LoopVariables {
		if e.RefersTo(v) {
			head += ", " + l.UseVariable(v) + "=" + l.UseVariable(v)
		}
	}
	return source + ".apply(lambda " + head + ": " + body() + ")"
}

func (l *exampleWriter) qualifyName(symbol *pulumi.Symbol, pick func(*Decl) string) string {
	decl := l.sdkNames.Decl(symbol)
	return l.alias + "." + model.JoinPath(decl.Module, pick(decl))
}

func (l *exampleWriter) getFunctionName(f *pulumi.Function, direct bool) string {
	return l.qualifyName(&f.Symbol, func(d *Decl) string {
		if direct {
			return d.Name
		}
		return d.OutputForm
	})
}

func (l *exampleWriter) getAttributeName(p example.Property) string {
	if p.Declarer == nil {
		return p.Name
	}
	return l.getFieldNames(p.Declarer).Name(p.Property)
}

func (l *exampleWriter) FormatArgumentName(p example.Property) string {
	if _, ok := p.Declarer.(*pulumi.Resource); ok {
		return l.getFieldNames(p.Declarer).Argument(p.Property)
	}
	return l.getAttributeName(p)
}

func (l *exampleWriter) getFieldNames(declarer any) FieldNames {
	names, known := l.fieldNames[declarer]
	if !known {
		names = nameDeclarerFields(declarer)
		l.fieldNames[declarer] = names
	}
	return names
}

// nameDeclarerFields names the properties of a resource, function or object.
func nameDeclarerFields(declarer any) FieldNames {
	switch declarer := declarer.(type) {
	case *pulumi.Resource:
		return NameResourceFields(declarer)
	case *pulumi.Function:
		return NameFunctionFields(declarer)
	}
	return NameObjectFields(declarer.(*pulumi.Object))
}
