package golang

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/goexample"
	"github.com/schemagen/schemagen/generator/internal/pulumi"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// exampleWriter formats the statements of a Go program.
type exampleWriter struct {
	*example.PulumiWriter
	sdkNames  *Go
	isRead    func(*program.Decl) bool
	hasConfig bool
	// hasErr reports whether the innermost block has declared err.
	hasErr bool
}

func writeExample(job *target.Job, p *program.Program) (string, error) {
	sdk, err := job.WholePulumi()
	if err != nil {
		return "", err
	}
	names, err := target.BindPulumiNames(job, BindGo)
	if err != nil {
		return "", err
	}
	// Go rejects a variable that nothing reads. The example specifies which are, except where a local's value was copied.
	isRead := func(d *program.Decl) bool { return d.IsUsed }
	code, wasRead, err := writeGoOnce(sdk, names, p, isRead)
	if err == nil && slices.ContainsFunc(p.Decls, func(d *program.Decl) bool { return d.IsUsed && !wasRead[d] && d.Kind != program.Provider }) {
		code, _, err = writeGoOnce(sdk, names, p, func(d *program.Decl) bool { return wasRead[d] })
	}
	return code, err
}

func writeGoOnce(sdk *pulumi.Package, names *Go, p *program.Program, isRead func(*program.Decl) bool) (string, map[*program.Decl]bool, error) {
	w := example.NewPulumiWriter(sdk, example.NewPrinter(goexample.Syntax, "ctx err cfg args main"))
	w.Functions, w.Definitions = exampleFunctions, exampleDefinitions
	l := &exampleWriter{PulumiWriter: w, sdkNames: names, isRead: isRead}
	for _, d := range p.Decls {
		if d.Owner == nil {
			continue
		}
		if of, _, _ := w.FindDeclarer(d.Owner); of != nil {
			w.UsedNames[names.Decl(of.Head()).Package.Alias] = true
		}
	}
	w.PulumiLanguage = l
	code, err := w.WriteProgram(p)
	return code, w.WasRead, err
}

// importPackage imports one of the SDK's packages.
func (l *exampleWriter) importPackage(pkg *GoPackage) string {
	l.Imports[goexample.FormatImport(pkg.Alias, pkg.ImportPath)] = true
	return pkg.Alias + "."
}

func (l *exampleWriter) FormatProgram(write func()) (string, error) {
	body := l.CaptureBlock(func() { write(); l.AddStatement("return nil") })
	main := l.JoinIndented("func main() {\n", []string{l.RequireNames("pulumi.Run(func(ctx *pulumi.Context) error {"), body, "})"}, "\n", "\n}")
	return l.AssembleProgram("package main", goexample.FormatImports(l.Imports), main, example.JoinSortedKeys(l.Helpers, "\n\n"))
}

func (l *exampleWriter) DeclareVariable(name string, d *program.Decl) {
	if !l.hasConfig {
		l.hasConfig = true
		l.AddStatement(l.RequireNames(`cfg := config.New(ctx, "")`))
	}
	key := l.Quote(l.StackKeys[d])
	suffix := map[model.Kind]string{model.Number: "Float64", model.Integer: "Int", model.Bool: "Bool"}[d.Type.Kind]
	switch {
	case !roundTripsThroughJSON(d.Type, false) || d.IsSensitive && (d.Value != nil || !d.Type.IsPrimitive()):
		l.RejectExample("Go cannot read the variable %s from configuration", d.Label)
	case d.IsSensitive:
		l.AddStatement(name + " := cfg.RequireSecret" + suffix + "(" + key + ")")
	case !d.Type.IsPrimitive():
		read := "cfg.RequireObject(" + key + ", &" + name + ")"
		if l.AddStatement("var " + name + " " + l.getTypeName(d.Type, nil)); d.Value != nil {
			fallback := l.CaptureBlock(func() { l.AddStatement(name + " = " + l.FormatPlainValue(d.Value)) })
			read = "if cfg.Get(" + key + ") != \"\" {\n" + l.IndentCode(read) + "\n} else {\n" + fallback + "\n}"
		}
		l.AddStatement(read)
	case d.Value == nil:
		l.AddStatement(name + " := cfg.Require" + suffix + "(" + key + ")")
	default:
		l.AddStatement(name + " := " + l.FormatPlainValue(d.Value))
		l.AddStatement("if _, err := cfg.Try(" + key + "); err == nil {\n" + l.IndentCode(name+" = cfg.Require"+suffix+"("+key+")") + "\n}")
	}
	l.markVariableUsed(name, d)
}

// roundTripsThroughJSON reports whether decoding gives a value that type. Inside a record it gives only JSON's own.
func roundTripsThroughJSON(t *program.Type, inRecord bool) bool {
	for _, member := range t.Members {
		if !roundTripsThroughJSON(member, true) {
			return false
		}
	}
	if t.Elem != nil {
		return !inRecord && roundTripsThroughJSON(t.Elem, false)
	}
	return !inRecord || t.Kind != model.Integer
}

func (l *exampleWriter) DeclareLocal(name string, d *program.Decl) {
	l.AddStatement(name + " := " + l.FormatPlainValue(d.Value))
	l.markVariableUsed(name, d)
}

func (l *exampleWriter) DeclareExternal(name string) {
	l.AddStatement("var " + name + " pulumi.Resource")
}

// markVariableUsed satisfies the compiler about a variable that nothing reads.
func (l *exampleWriter) markVariableUsed(name string, d *program.Decl) {
	if !l.isRead(d) {
		l.AddStatement("_ = " + name)
	}
}

func (l *exampleWriter) DeclareOutput(d *program.Decl, value string) {
	if !d.IsSensitive {
		value = l.wrapDynamic(d.Value, value)
	}
	l.AddStatement("ctx.Export(" + l.Quote(l.StackKeys[d]) + ", " + value + ")")
}

func (l *exampleWriter) DeclareInstance(name string, d *program.Decl, build func() example.InstanceCall) {
	if !l.isRead(d) {
		name = "_"
	}
	if d.Loop == nil {
		l.writeInvocation(name, build())
		return
	}
	outerErr, typ := l.hasErr, ""
	l.hasErr = false
	body := l.CaptureBlock(func() {
		if name == "_" {
			l.writeInvocation(name, build())
			return
		}
		created := l.DeclareName(d.Loop, "created", "item")
		defer l.ReleaseName(d.Loop)
		if typ = l.writeInvocation(created, build()); d.Loop.Value == nil {
			l.AddStatement(name + " = append(" + name + ", " + created + ")")
		} else {
			l.AddStatement(name + "[" + l.UseVariable(d.Loop.Key) + "] = " + created)
		}
	})
	switch l.hasErr = outerErr; {
	case name == "_":
	case d.Loop.Value == nil:
		l.AddStatement("var " + name + " []" + typ)
	default:
		l.AddStatement(name + " := map[string]" + typ + "{}")
	}
	l.AddStatement(l.formatLoopHeader(d.Loop, false) + "\n" + body + "\n}")
}

// writeInvocation writes the call, and returns the type of its result.
func (l *exampleWriter) writeInvocation(name string, call example.InstanceCall) string {
	arguments, assign := l.FormatEntries(call.Arguments, ""), " := "
	if call.Function != nil {
		decl := l.sdkNames.Decl(&call.Function.Symbol)
		stem, code := l.importPackage(decl.Package)+decl.Name, "(ctx"
		if TakesGoArgs(call.Function) {
			code += l.JoinLines(", "+stem+"OutputArgs{", arguments, "}")
		}
		if name == "_" {
			assign = " = "
		}
		l.AddStatement(name + assign + stem + "Output" + code + call.Options + ")")
		return stem + "ResultOutput"
	}
	decl := l.sdkNames.Decl(&call.Resource.Symbol)
	scope, args := l.importPackage(decl.Package), "nil"
	if len(arguments) > 0 {
		args = l.JoinLines("&"+scope+decl.Name+"Args{", arguments, "}")
	}
	if name == "_" && l.hasErr {
		assign = " = "
	}
	l.hasErr = true
	l.AddStatement(name + ", err" + assign + scope + "New" + decl.Name + "(ctx, " + call.ResourceName + ", " + args + call.Options + ")")
	l.AddStatement("if err != nil {\n\treturn err\n}")
	return "*" + scope + decl.Name
}

func (l *exampleWriter) FormatOptions(o example.Options) string {
	var code string
	if o.Provider != "" {
		code += ", pulumi.Provider(" + o.Provider + ")"
	}
	if len(o.DependsOn) > 0 {
		code += ", pulumi.DependsOn(" + l.FormatDependencies(o.DependsOn) + ")"
	}
	if o.IsProtected {
		code += ", pulumi.Protect(true)"
	}
	if len(o.IgnoreChanges) > 0 {
		code += l.JoinInline(", pulumi.IgnoreChanges([]string{", o.IgnoreChanges, "})")
	}
	return code
}

func (l *exampleWriter) FormatDependencies(decls []*program.Decl) string {
	var single, several []string
	for _, d := range decls {
		if d.Loop == nil {
			single = append(single, l.UseDeclaration(d))
		} else {
			several = append(several, l.UseDeclaration(d))
		}
	}
	list := l.JoinInline("[]pulumi.Resource{", single, "}")
	if several == nil {
		return list
	}
	name, each := l.AllocateName("dependencies", "list"), l.DeclareName(&several, "resource", "item")
	defer l.ReleaseName(&several)
	l.AddStatement(name + " := " + list)
	for _, group := range several {
		l.AddStatement("for _, " + each + " := range " + group + " {\n\t" + name + " = append(" + name + ", " + each + ")\n}")
	}
	return name
}

// formatLoopHeader names only the variables that the body, which is already formatted, has used.
func (l *exampleWriter) formatLoopHeader(loop *program.Loop, ordered bool) string {
	over := l.FormatPlainValue(loop.Collection)
	if loop.Collection.Op == program.List || loop.Collection.Op == program.Map {
		name := l.AllocateName("items", "list")
		l.AddStatement(name + " := " + over)
		over = name
	}
	key, value := l.GetUsedName(loop.Key), l.GetUsedName(loop.Value)
	if loop.Key == loop.Value {
		key = "_"
	}
	switch {
	case key == "_" && value == "_":
		return "for range " + over + " {"
	case ordered:
		key = l.UseVariable(loop.Key)
		header := "for _, " + key + " := range " + l.RequireNames("slices.Sorted(maps.Keys(") + over + ")) {"
		if value != "_" {
			header += "\n\t" + value + " := " + over + "[" + key + "]"
		}
		return header
	case value == "_":
		return "for " + key + " := range " + over + " {"
	}
	return "for " + key + ", " + value + " := range " + over + " {"
}

func (l *exampleWriter) FormatConditional(typ example.ResultType, condition string, yes, no func() string) string {
	name := l.AllocateName("choice", "value")
	branch := func(format func() string) string {
		return l.CaptureBlock(func() { l.AddStatement(name + " = " + format()) })
	}
	l.AddStatement("var " + name + " " + l.getResultTypeName(typ, true))
	code := "if " + condition + " {\n" + branch(yes) + "\n}"
	if otherwise := branch(no); otherwise != "\t"+name+" = nil" {
		code += " else {\n" + otherwise + "\n}"
	}
	l.AddStatement(code)
	return name
}

func (l *exampleWriter) FormatLoop(typ example.ResultType, e *program.Expr, body func() string) string {
	name := l.AllocateName(example.SuggestName(e), "list")
	store := func() {
		if value := body(); e.Keys == nil {
			l.AddStatement(name + " = append(" + name + ", " + value + ")")
		} else {
			l.AddStatement(name + "[" + l.FormatPlainValue(e.Keys[0]) + "] = " + value)
		}
	}
	inner := l.CaptureBlock(func() {
		if len(e.Args) == 1 {
			store()
		} else {
			l.AddStatement("if " + l.FormatPlainValue(e.Args[1]) + " {\n" + l.CaptureBlock(store) + "\n}")
		}
	})
	l.AddStatement(name + " := " + l.getResultTypeName(typ, false) + "{}")
	l.AddStatement(l.formatLoopHeader(e.Loop, e.Keys == nil && e.Loop.Collection.Type.Kind == model.Map) + "\n" + inner + "\n}")
	return name
}

func (l *exampleWriter) FormatApply(e *program.Expr, from []example.Parameter, body func() string) string {
	sources := xslices.Map(from, func(p example.Parameter) string {
		if strings.HasSuffix(p.Code, ".ID()") {
			return p.Code + ".ToStringOutput()"
		}
		return l.AssertPresent(p.OutputCode)
	})
	source, head := sources[0], from[0].Name+" "+l.getValueTypeName(from[0].Expression)
	if len(from) > 1 {
		source, head = l.JoinInline("pulumi.All(", sources, ")"), "args []any"
	}
	inner := l.CaptureBlock(func() { l.AddStatement("return " + body()) })
	words := strings.FieldsFunc(inner, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, p := range slices.Backward(from) {
		// Go rejects an unused variable, and the body may not need the value of every output.
		if len(from) > 1 && slices.Contains(words, p.Name) {
			inner = l.CaptureBlock(func() {
				l.AddStatement(p.Name + " := args[" + strconv.Itoa(i) + "].(" + l.getValueTypeName(p.Expression) + ")")
			}) + "\n" + inner
		}
	}
	code := source + ".ApplyT(func(" + head + ") " + l.getTypeName(e.Type, l.FindObject(e)) + " {\n" + inner + "\n})"
	if t := l.getSDKType(e.Type, l.FindObject(e)); t.Innermost().Object == nil && !strings.HasSuffix(l.getTypeName(e.Type, nil), "any") {
		code += ".(" + l.sdkNames.Type(t).FormatOutput(l.importPackage, false) + ")"
	}
	return code
}
