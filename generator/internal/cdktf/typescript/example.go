package typescript

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/tsexample"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

func writeExample(job *target.Job, p *program.Program) (string, error) {
	bindings, err := job.CDKTF()
	if err != nil {
		return "", err
	}
	w := example.NewCDKTFWriter(bindings, cdktf.TypeScript, example.NewPrinter(tsexample.Syntax, "scope id"))
	w.CDKTFLanguage = exampleWriter{w, example.NamedImports{}}
	return w.WriteProgram(p)
}

type exampleWriter struct {
	*example.CDKTFWriter
	namedImports example.NamedImports
}

func (l exampleWriter) ImportSymbol(class *cdktf.Class, name string) string {
	if class == nil {
		return l.namedImports.AddImport(string(l.Bindings.Runtime), name)
	}
	return l.namedImports.AddImport(l.Bindings.NPMName()+"/lib/"+string(class.Module), name)
}

func (l exampleWriter) FormatConstruct(class *cdktf.Class, name, id string, config []example.Entry) string {
	return "new " + l.ImportSymbol(class, name) + "(this, " + id + ", " + l.FormatStruct(nil, config) + ")"
}

func (l exampleWriter) FormatLocal(id, value string) string {
	return "new " + l.ImportSymbol(nil, "TerraformLocal") + "(this, " + id + ", " + value + ")"
}

func (l exampleWriter) FormatStaticCall(class, method string, args []string) string {
	return l.ImportSymbol(nil, class) + "." + method + "(" + strings.Join(args, ", ") + ")"
}

func (l exampleWriter) FormatMemberName(name string) string       { return name }
func (l exampleWriter) FormatMember(object, member string) string { return object + "." + member }
func (l exampleWriter) FormatIndex(list, index string) string     { return list + ".get(" + index + ")" }
func (l exampleWriter) FormatScalar(e *program.Expr) string       { return l.FormatLiteral(e) }
func (l exampleWriter) FormatList(_ *cdktf.Type, items []string) string {
	return l.JoinInline("[", items, "]")
}
func (l exampleWriter) FormatDependencies(names []string) string { return l.FormatList(nil, names) }
func (l exampleWriter) FormatMap(_ *cdktf.Type, entries []example.Entry) string {
	return l.FormatStruct(nil, entries)
}
func (l exampleWriter) FormatMapKey(key string) string { return tssyntax.FormatKey(key) }

func (l exampleWriter) FormatInterpolation(e *program.Expr, format func(*program.Expr) string) string {
	return tsexample.FormatTemplateLiteral(e, format)
}

func (l exampleWriter) FormatStruct(_ func() string, entries []example.Entry) string {
	return l.JoinLines("{", l.FormatEntries(entries, ": "), "}")
}

func (l exampleWriter) FormatAssignment(name, value string) string {
	if name == "" {
		return value + ";"
	}
	return "const " + name + " = " + value + ";"
}

func (l exampleWriter) FormatExternal(name string) string {
	return "let " + name + "!: " + l.ImportSymbol(nil, "ITerraformDependable") + ";"
}

func (l exampleWriter) FormatStack(statements string) (string, error) {
	header := "constructor(scope: " + l.namedImports.AddImport("constructs", "Construct") + ", id: string) {\n"
	constructor := l.JoinIndented(header, []string{"super(scope, id);", statements}, "\n\n", "\n}")
	class := l.JoinIndented("export class ExampleStack extends "+l.ImportSymbol(nil, "TerraformStack")+" {\n", []string{constructor}, "", "\n}")
	return l.AssembleProgram(l.namedImports.FormatImports(func(module, names string) string { return "import { " + names + " } from " + l.Quote(module) + ";" }), class)
}
