package canonical_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

const (
	terraformPackage = "package \"p\" {}\n"
	pulumiPackage    = "package \"p\" { host = \"pulumi\" }\n"
)

func readDiagnostics(hcl string) model.Diagnostics {
	_, diagnostics := canonical.Read(&source.Source{Name: "x.hcl", Data: []byte(hcl)})
	return diagnostics
}

// formatAttribute takes arguments separated by semicolons.
func formatAttribute(arguments string) string {
	return "resource \"r\" {\nattribute \"a\" {\n" + strings.ReplaceAll(arguments, "; ", "\n") + "\n}\n}\n"
}

func formatPulumiAttribute(arguments string) string {
	return pulumiPackage + strings.Replace(formatAttribute(arguments), `"r"`, `"p:i:R"`, 1)
}

func TestErrorMessagesStateCause(t *testing.T) {
	const text = "type = string; optional = true; "
	for _, c := range [][2]string{
		{formatAttribute(text + "sensitve = true"), `did you mean "sensitive"?`},
		{formatAttribute("type = strng; optional = true"), `did you mean "string"?`},
		{formatAttribute(`type = "string"; optional = true`), "a type without quotes"},
		{formatAttribute("type = list; optional = true"), "list(string)"},
		{formatAttribute("type = asset; optional = true"), "a Terraform provider has no asset type"},
		{formatAttribute("optional = true"), "has no type"},
		{formatAttribute("type = string"), "none of required, optional and computed"},
		{formatAttribute(text + "required = true"), "both required and optional"},
		{formatAttribute(text + "default = 1"), "the default is not of the type string"},
		{formatAttribute(text + `one_of = ["a", true]`), "not of the type string"},
		{formatAttribute(text + `one_of = ["a"]; default = "b"`), "not one of the allowed values"},
		{formatAttribute("type = integer; optional = true; default = 1.5"), "not of the type integer"},
		{formatAttribute("type = object({ a = bool }); optional = true; default = { b = true }"), "not of the type object"},
		{formatAttribute("type = object({ a = bool, a = bool }); optional = true"), "declared twice"},
		{formatAttribute(text + "min_items = 2; max_items = 1"), "min_items above max_items"},
		{formatAttribute(text + "max_items = -1"), "a whole number"},
		{formatAttribute(text + `description = "${var.x}"`), "write ${ as $${"},
		{formatAttribute(text + `description = file("../secret")`), "outside the schema's directory"},
		{formatAttribute(`nesting = "lsit"; optional = true`), `did you mean "list"?`},
		{formatAttribute(`nesting = "list"; optional = true; block "b" {}`), "holds the block"},
		{formatAttribute(`shape = "rul"; optional = true`) + `shape "rule" {}`, `did you mean "rule"?`},
		{"shape \"a\" {\nblock \"b\" { shape = \"a\" }\n}", "contains itself"},
		{"resource \"r\" {\nblock \"b\" { required = true }\n}", "min_items = 1"},
		{"resource \"r\" {\nblock \"b\" {}\nblock \"b\" {}\n}", "the first, at x.hcl:3:1"},
		{"resource \"r\" {}\nresource \"r\" {}", "declared twice"},
		{`resource "r" "s" {}`, "at most 1"},
		{`resource {}`, "has no name"},
		{`resorce "r" {}`, `did you mean "resource"?`},
		{`resource "r" {`, "unclosed"},
		{`function "f" {}`, "has no returns"},
		{`override "thng" {}` + "\n" + `resource "thing" {}`, `did you mean "thing"?`},
		{formatAttribute(text) + "override \"r\" {\nfield \"b\" { replaces = true }\n}", `has no field "b"`},
		{formatAttribute(text) + "override \"r\" {\nfield \"a\" { default = 1 }\n}", "not of the type string"},
		{formatAttribute(text) + `override "r" { pin = { pulumi = "a b" } }`, "cannot be the name of a class"},
		{formatAttribute(text) + strings.Repeat("override \"r\" { description = \"x\" }\n", 2), "declared twice"},
		{terraformPackage, "a second package block"},
	} {
		if diagnostics := readDiagnostics(terraformPackage + c[0]); len(diagnostics) != 1 || diagnostics[0].Excerpt == "" || !strings.Contains(diagnostics.Error(), c[1]) {
			t.Errorf("%s\nexpected one error with %q, got:\n%v", c[0], c[1], diagnostics)
		}
	}
	for hcl, expected := range map[string]string{
		"package \"p\" {\nformat = 2\nnovel = 1\n}\nnovel {}":                                         "upgrade schemagen",
		pulumiPackage + `resource "r" {}`:                                                             "not a token",
		formatPulumiAttribute("type = object({}); optional = true"):                                   "with a type block",
		formatPulumiAttribute(`type = resource("p:i:S"); optional = true`):                            "there is no resource",
		strings.Replace(formatPulumiAttribute("type = bool; computed = true"), "resource", "type", 1): "is computed or has views",
		pulumiPackage + `resource "p:i:R" { methods = { m = "p:i:R/m" } }`:                            "there is no function",
		pulumiPackage + `function "p:i:f" { positional = ["a"] }`:                                     "not the function's inputs",
		`resource "r" {}`: "no package block",
		formatPulumiAttribute(`type = ref("p:i:Rul"); optional = true`) + `type "p:i:Rule" {}`: `did you mean "p:i:Rule"?`,
		pulumiPackage + "enum \"p:i:E\" {\nmember { value = 1 }\n}":                            "not of the type string",
	} {
		if diagnostics := readDiagnostics(hcl); len(diagnostics) != 1 || !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("%s\nexpected one error with %q, got:\n%v", hcl, expected, diagnostics)
		}
	}
}

func TestOneRunReportsTheDiagnosticsOfEveryFile(t *testing.T) {
	dir := saveFiles(t, canonical.Files{
		"a.hcl": formatAttribute("type = strng; optinal = true"), "b/c.HCL": "data {{", "package.hcl": terraformPackage, ".terraform.lock.hcl": "ignored",
	})
	pkg, diagnostics := canonical.Read(openSource(t, dir))
	var actual []string
	for _, p := range diagnostics {
		actual = append(actual, fmt.Sprint(filepath.Base(p.File), ":", p.Line))
	}
	if expected := "a.hcl:2 a.hcl:3 a.hcl:4 c.HCL:1"; pkg != nil || strings.Join(actual, " ") != expected {
		t.Errorf("expected %s, got:\n%v", expected, diagnostics)
	}
}

func formatShapeChain(length int, body string) string {
	var hcl strings.Builder
	for i := range length {
		fmt.Fprintf(&hcl, "shape \"s%d\" {\n%s\n}\n", i+1, strings.ReplaceAll(body, "NEXT", fmt.Sprint("s", i)))
	}
	return hcl.String() + fmt.Sprintf("shape \"s0\" {}\nresource \"r\" { shape = \"s%d\" }\n", length)
}

func TestReusedShapesCountTowardTheLimits(t *testing.T) {
	field := func(name string) string {
		return "attribute \"" + name + "\" {\ntype = list(shape(\"NEXT\"))\noptional = true\n}\n"
	}
	for expected, hcl := range map[string]string{
		"expands past the limit":      formatShapeChain(60, field("a")+field("b")),
		"nests deeper than the limit": formatShapeChain(1000, field("a")),
	} {
		if diagnostics := readDiagnostics(terraformPackage + hcl); diagnostics.Err() == nil || !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("expected %q, got %v", expected, diagnostics)
		}
	}
}

func TestEncodingsLoadIdentically(t *testing.T) {
	hcl := string(requireValue(os.ReadFile("../../schemas/awkward/resources/awkward_text.hcl"))) + terraformPackage
	utf16 := []byte{0xff, 0xfe}
	for _, r := range hcl {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	expected := schematest.LoadPackage(t, hcl)
	for _, saved := range []string{"\ufeff" + hcl, strings.ReplaceAll(hcl, "\n", "\r\n"), string(utf16), strings.ReplaceAll(hcl, "ï", "i\u0308")} {
		if difference := schematest.FindDifference(expected, readPackage(t, saveFiles(t, canonical.Files{"é x.hcl": saved}))); difference != "" {
			t.Error(difference)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range requireValue(filepath.Glob("testdata/*.hcl")) {
		f.Add(string(requireValue(os.ReadFile(name))))
	}
	f.Fuzz(func(t *testing.T, hcl string) {
		pkg, diagnostics := canonical.Read(&source.Source{Name: "x.hcl", Data: []byte(hcl)})
		if (pkg == nil) != (diagnostics.Err() != nil) {
			t.Fatalf("package %v with errors %v", pkg, diagnostics)
		}
		if pkg != nil {
			canonical.Write(pkg)
		}
	})
}
