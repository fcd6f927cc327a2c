package python

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/pyexample"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
)

func writeExample(job *target.Job, p *program.Program) (string, error) {
	bindings, err := job.CDKTF()
	if err != nil {
		return "", err
	}
	w := example.NewCDKTFWriter(bindings, cdktf.Python, example.NewPrinter(pyexample.Syntax, "scope id"))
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
	return l.namedImports.AddImport(l.Bindings.PythonRoot()+"."+class.Module.Name(cdktf.Python), name)
}

func (l exampleWriter) FormatConstruct(class *cdktf.Class, name, id string, config []example.Entry) string {
	if len(config) == 0 {
		return l.ImportSymbol(class, name) + "(self, " + id + ")"
	}
	return l.JoinLines(l.ImportSymbol(class, name)+"(self, "+id+",", l.FormatEntries(config, "="), ")")
}

func (l exampleWriter) FormatLocal(id, value string) string {
	return l.ImportSymbol(nil, "TerraformLocal") + "(self, " + id + ", " + value + ")"
}

func (l exampleWriter) FormatStaticCall(class, method string, args []string) string {
	return l.ImportSymbol(nil, class) + "." + l.FormatMemberName(method) + "(" + strings.Join(args, ", ") + ")"
}

func (l exampleWriter) FormatMemberName(name string) string       { return casing.Snake(name) }
func (l exampleWriter) FormatMember(object, member string) string { return object + "." + member }
func (l exampleWriter) FormatIndex(list, index string) string     { return list + ".get(" + index + ")" }
func (l exampleWriter) FormatScalar(e *program.Expr) string       { return l.FormatLiteral(e) }
func (l exampleWriter) FormatList(_ *cdktf.Type, items []string) string {
	return l.JoinInline("[", items, "]")
}
func (l exampleWriter) FormatDependencies(names []string) string { return l.FormatList(nil, names) }
func (l exampleWriter) FormatMapKey(key string) string           { return l.Quote(key) }

func (l exampleWriter) FormatInterpolation(e *program.Expr, format func(*program.Expr) string) string {
	return pyexample.FormatTemplate(l.Printer, e, format)
}

func (l exampleWriter) FormatMap(_ *cdktf.Type, entries []example.Entry) string {
	return l.JoinLines("{", l.FormatEntries(entries, ": "), "}")
}

func (l exampleWriter) FormatStruct(typeName func() string, entries []example.Entry) string {
	return l.JoinLines(typeName()+"(", l.FormatEntries(entries, "="), ")")
}

func (l exampleWriter) FormatAssignment(name, value string) string {
	if name == "" {
		return value
	}
	return name + " = " + value
}

func (l exampleWriter) FormatExternal(name string) string {
	return name + " = " + l.namedImports.AddImport("typing", "cast") + "(" + l.ImportSymbol(nil, "ITerraformDependable") + ", ...)"
}

func (l exampleWriter) FormatStack(statements string) (string, error) {
	header := "def __init__(self, scope: " + l.namedImports.AddImport("constructs", "Construct") + ", id: str) -> None:\n"
	constructor := l.JoinIndented(header, []string{"super().__init__(scope, id)", statements}, "\n\n", "")
	class := l.JoinIndented("\nclass ExampleStack("+l.ImportSymbol(nil, "TerraformStack")+"):\n", []string{constructor}, "", "")
	return l.AssembleProgram(l.namedImports.FormatImports(func(module, names string) string { return "from " + module + " import " + names }), class)
}
