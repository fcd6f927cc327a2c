package gosyntax

import (
	"go/format"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"

	"github.com/schemagen/schemagen/internal/printer"
)

var (
	testPackage = Package{Notice: "Generated.", Name: "p", Imports: Imports{
		"context": "context", "unused": "unused", "lib": "example.com/lib/v2",
	}}
	getter = NewDeclTemplate(func() []jen.Code {
		return []jen.Code{jen.Func().Id("Get" + A).Params(jen.Qual("context", "Context")).Id(B).Block(jen.Return(jen.Qual("lib", "Value")))}
	})
)

// checkText prints text as a name, a tag and both kinds of comment, and expects gofmt to change nothing.
func checkText(t *testing.T, text string) {
	t.Helper()
	var body, doc printer.Printer
	comment := NewComment(text)
	testPackage.Print(&body, func(f *File) {
		f.Declare(comment.Doc(), getter, ToExportedName(text), "int")
		f.PrintStruct(comment.WithDeprecation(text).Doc(), ToLocalName(text), "context.Context", []Row{
			{Name: "Élan", Type: "string", Tag: FormatTag(text + "x")},
			{Name: ToExportedName(text), Type: "int", Tag: FormatTag("a")},
			{Comment: comment, Name: "B", Type: "map[string]any", Tag: FormatTag("b")},
		})
	})
	Package{Notice: "Generated.", Name: ToPackageName(text)}.PrintDoc(&doc, text)
	for source, declarations := range map[string]int{string(body.Buf): 3, string(doc.Buf): 0} {
		if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
			t.Fatalf("%q: %v\nprinted:\n%s\ngofmt:\n%s", text, err, source, formatted)
		}
		if file, _ := parser.ParseFile(token.NewFileSet(), "", source, 0); len(file.Decls) != declarations {
			t.Fatalf("%q became code:\n%s", text, source)
		}
	}
}

func TestArbitraryTextIsGofmtClean(t *testing.T) {
	pieces := []string{
		"\n", "\n", "\n\n", "\n\n", " ", "  ", "\t", "word", "A Heading", "end.", "# ", "## ", "- ", "* ", "1. ", "```", "```go", "``", "''",
		"[a]", "[a]: https://example.com", "{", "}", "\\", "+build x", "go:build x", "//go:embed x", "*/", "\r", "\x00", "\xff", "\u00a0", "\ufeff", "名",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkText(t, text.String())
	}
}

func FuzzText(f *testing.F) {
	f.Add("Intro\n\nA Heading\n\n- a\n  b\n\n```go\nx := 1\n```\n[a]: https://example.com")
	f.Fuzz(checkText)
}

func TestMarkdownBecomesGoDoc(t *testing.T) {
	actual := NewComment("Intro.\n## Example\n```go\nif x {\n}\n```\nAfter.").Doc()
	if expected := Doc("Intro.\n\n# Example\n\n\tif x {\n\t}\n\nAfter."); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestFileImportsWhatItUses(t *testing.T) {
	var p printer.Printer
	testPackage.Print(&p, func(f *File) { f.Declare("GetX gets.", getter, "X", "[]int") })
	expected := "// Generated.\n\npackage p\n\nimport (\n\t\"context\"\n\n\tlib \"example.com/lib/v2\"\n)\n\n" +
		"// GetX gets.\nfunc GetX(context.Context) []int {\n\treturn lib.Value\n}\n"
	if string(p.Buf) != expected {
		t.Errorf("got:\n%s", p.Buf)
	}
}

func TestNames(t *testing.T) {
	for _, pair := range [][2]string{
		{ToExportedName("_2fa"), "X2fa"},
		{ToExportedName("a.b"), "A_b"},
		{ToExportedName("名"), "X名"},
		{ToLocalName("type"), "_type_"},
		{ToPackageName("func"), "func_"},
		{ToPackageName("my-pkg"), "mypkg"},
		{ToFileStem("_a_windows_test"), "a-windows-test"},
		{ToFileStem("aux"), "aux_"},
		{ToDirectoryName("internal"), "internalpkg"},
		{ToDirectoryName(".."), "pkg"},
		{ToDirectoryName("_con"), "con_"},
		{AppendMajorVersion("a/b", "1.9.0"), "a/b"},
		{AppendMajorVersion("a/b", "12.0.0"), "a/b/v12"},
		{AppendMajorVersion("a/b/v3", "3.0.0"), "a/b/v3"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, expected %q", pair[0], pair[1])
		}
	}
}
