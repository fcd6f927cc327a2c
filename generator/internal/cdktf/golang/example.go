package golang

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator/internal/cdktf"
	"github.com/schemagen/schemagen/generator/internal/example"
	"github.com/schemagen/schemagen/generator/internal/example/goexample"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/xslices"
)

func writeExample(job *target.Job, p *program.Program) (string, error) {
	bindings, err := job.CDKTF()
	if err != nil {
		return "", err
	}
	imports, _ := target.GetSharedResult(job, func() (*importCache, error) { return &importCache{bindings: bindings}, nil })
	w := example.NewCDKTFWriter(bindings, cdktf.Go, example.NewPrinter(goexample.Syntax, "scope id stack cdktf "+imports.getImport(bindings.Provider).name))
	w.CDKTFLanguage = exampleWriter{w, imports}
	for _, d := range p.Decls {
		if d.Owner != nil {
			w.UsedNames[imports.getImport(bindings.Class(d.Owner)).name] = true
		}
	}
	return w.WriteProgram(p)
}

// packageImport is the name of a Go package, and its line in an import declaration.
type packageImport struct{ name, line string }

// importCache holds the import of each class, which an example needs for each of its structs.
type importCache struct {
	bindings *cdktf.Package
	byClass  lazy.Map[*cdktf.Class, packageImport]
}

// getImport returns the import of class, or of the runtime if class is nil.
func (c *importCache) getImport(class *cdktf.Class) packageImport {
	return c.byClass.Get(class, func() packageImport {
		name, path := "cdktf", cdktf.GoRuntime
		if class != nil {
			name, path = class.Module.Name(cdktf.Go), c.bindings.GetGoImportPath(class.Module)
			if slices.Contains([]string{"scope", "id", "stack", "cdktf", "constructs", "jsii", "fmt"}, name) {
				name += "binding" // The program has its own use for the name.
			}
		}
		return packageImport{name, goexample.FormatImport(name, path)}
	})
}

type exampleWriter struct {
	*example.CDKTFWriter
	imports *importCache
}

func (l exampleWriter) ImportSymbol(class *cdktf.Class, name string) string {
	imported := l.imports.getImport(class)
	l.Imports[imported.line] = true
	return imported.name + "." + name
}

func (l exampleWriter) FormatConstruct(class *cdktf.Class, name, id string, config []example.Entry) string {
	configName := name + "Config"
	if class != nil {
		configName = class.Config.Name
	}
	return l.ImportSymbol(class, "New"+name) + "(stack, " + id + ", " + l.FormatStruct(func() string { return l.ImportSymbol(class, configName) }, config) + ")"
}

func (l exampleWriter) FormatLocal(id, value string) string {
	return l.ImportSymbol(nil, "NewTerraformLocal") + "(stack, " + id + ", " + value + ")"
}

func (l exampleWriter) FormatStaticCall(class, method string, args []string) string {
	if class == "Token" && method != "asAny" && method != "asNumber" && method != "asNumberList" {
		args = append(args, "nil") // Go has no optional parameters.
	}
	return l.ImportSymbol(nil, class+"_"+l.FormatMemberName(method)) + "(" + strings.Join(args, ", ") + ")"
}

func (l exampleWriter) FormatMemberName(name string) string { return casing.UpperFirst(name) }
func (l exampleWriter) FormatMember(object, member string) string {
	return object + "." + member + "()"
}
func (l exampleWriter) FormatIndex(list, index string) string {
	return list + l.RequireNames(".Get(jsii.Number(") + index + "))"
}
func (l exampleWriter) FormatMapKey(key string) string { return l.Quote(key) }

func (l exampleWriter) FormatScalar(e *program.Expr) string {
	return l.RequireNames("jsii.") + casing.UpperFirst(e.Type.String()) + "(" + l.FormatLiteral(e) + ")"
}

func (l exampleWriter) FormatInterpolation(e *program.Expr, format func(*program.Expr) string) string {
	return l.RequireNames("jsii.String(") + goexample.FormatSprintf(l.Printer, "fmt.Sprintf", e, func(part *program.Expr) string { return "*" + format(part) }) + ")"
}

func (l exampleWriter) FormatStruct(typeName func() string, entries []example.Entry) string {
	return l.JoinLines("&"+typeName()+"{", l.FormatEntries(entries, ""), "}")
}

func (l exampleWriter) getTypeName(t *cdktf.Type) string {
	if t.Innermost().Struct == nil {
		return t.GoLiteralType("")
	}
	return t.GoLiteralType(l.ImportSymbol(l.Bindings.Class(l.CurrentDecl.Owner), ""))
}

func (l exampleWriter) FormatList(t *cdktf.Type, items []string) string {
	if t == nil {
		return l.JoinInline("[]any{", items, "}")
	}
	if t.Elem.Struct != nil {
		return l.JoinLines("&"+l.getTypeName(t)[1:]+"{", xslices.Map(items, func(item string) string { return item[strings.IndexByte(item+"{", '{'):] }), "}")
	}
	return l.JoinInline("&"+l.getTypeName(t)[1:]+"{", items, "}")
}

func (l exampleWriter) FormatMap(t *cdktf.Type, entries []example.Entry) string {
	if t == nil {
		return l.JoinLines("map[string]any{", l.FormatEntries(entries, ""), "}")
	}
	return l.JoinLines("&"+l.getTypeName(t)[1:]+"{", l.FormatEntries(entries, ""), "}")
}

func (l exampleWriter) FormatDependencies(names []string) string {
	return l.JoinInline("&[]"+l.ImportSymbol(nil, "ITerraformDependable")+"{", names, "}")
}

func (l exampleWriter) FormatAssignment(name, value string) string {
	if name == "" {
		return value
	}
	return name + " := " + value
}

func (l exampleWriter) FormatExternal(name string) string {
	return "var " + name + " " + l.ImportSymbol(nil, "ITerraformDependable")
}

func (l exampleWriter) FormatStack(statements string) (string, error) {
	body := []string{"stack := " + l.ImportSymbol(nil, "NewTerraformStack") + "(scope, &id)", statements, "return stack"}
	header := l.RequireNames("func NewExampleStack(scope constructs.Construct, id string) ") + l.ImportSymbol(nil, "TerraformStack")
	function := l.JoinIndented(header+" {\n", body, "\n\n", "\n}")
	return l.AssembleProgram("package main", goexample.FormatImports(l.Imports), function)
}
