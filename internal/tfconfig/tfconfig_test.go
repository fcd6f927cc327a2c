package tfconfig

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/schemagen/schemagen/internal/schematest"
)

func TestClassifyFile(t *testing.T) {
	for name, expected := range map[string]FileKind{
		"main.tf": ModuleFile, "a/MAIN.TF.JSON": ModuleFile, "main.tofu": ModuleFile, "override.tf": OverrideFile, "a_override.tofu.json": OverrideFile,
		"a.tftest.hcl": TestFile, "a.tofutest.json": TestFile, "a.tfmock.hcl": TestFile, "a.tfquery.hcl": QueryFile, "a.tfcomponent.hcl": ComponentFile,
		"terragrunt.hcl": TerragruntFile, "terragrunt.hcl.json": TerragruntFile, "terragrunt.stack.hcl": TerragruntFile,
		".a.tf": NotConfiguration, "a.tfstate": NotConfiguration, "a.tf.hcl": NotConfiguration, "a.tftest": NotConfiguration, "terragrunt.json": NotConfiguration,
	} {
		if actual := ClassifyFile(name); actual != expected {
			t.Errorf("%s has kind %d, expected %d", name, actual, expected)
		}
	}
}

func TestEncodingsParseAlike(t *testing.T) {
	for name, content := range map[string]string{"a.tf": "\nlocals {\n a = \"é\"\n}\n", "a.tf.json": "{\n\"locals\": {\n\"a\": \"é\"}}"} {
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		for _, variant := range []string{content, "\ufeff" + content, utf16, strings.ReplaceAll(content, "\n", "\r\n"), strings.ReplaceAll(content, "\n", "\r")} {
			file, err := Parse(name, []byte(variant))
			if err != nil {
				t.Fatal(err)
			}
			if attribute := file.Body.Blocks[0].Body.Attributes["a"]; GetString(attribute.Expr) != "é" || attribute.NameRange.Start.Line != 3 {
				t.Errorf("%q gives %q on line %d", variant, GetString(attribute.Expr), attribute.NameRange.Start.Line)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(text string) string { return strings.Repeat(text, 2*MaxNesting) }
	for _, expression := range []string{
		repeat("("), repeat("[\")]\","), repeat("!") + "a", "1" + repeat("+1"), "a" + repeat("[b]"), repeat("a?1:") + "1", repeat(`"${`),
		`"` + repeat("%{if a}") + `"`, "(1" + repeat("\n==1") + ")", "<<EOT\n" + strings.Repeat("a\n", MaxTemplateLines+1) + "EOT\n",
	} {
		if _, err := Parse("a.tf", []byte("a = "+expression)); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20q gives %v, expected a limit", expression, err)
		}
	}
	for _, content := range []string{repeat("["), fmt.Sprintf(`{"locals": {"a": "${%s}"}}`, repeat("("))} {
		if _, err := Parse("a.tf.json", []byte(content)); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20q gives %v, expected a limit", content, err)
		}
	}
	for _, content := range []string{repeat("b {\n a = -a[b] # c\n}\n"), "a = [" + repeat("[-1],") + "]", `a = "` + repeat("%{if a}${b}%{endif}") + `"`} {
		if _, err := Parse("a.tf", []byte(content)); err != nil {
			t.Errorf("%.20q is wide and shallow, and gives %v", content, err)
		}
	}
}

func TestModulesThatCallEachOtherTwiceAreReadOnce(t *testing.T) {
	const depth = 60
	files := map[string]string{fmt.Sprintf("m%d/main.tf", depth): `variable "v" {}`}
	for i := range depth {
		call := fmt.Sprintf("{\n source = \"../m%d\"\n v = var.v\n}\n", i+1)
		files[fmt.Sprintf("m%d/main.tf", i)] = "variable \"v\" { default = null }\nmodule \"a\" " + call + "module \"b\" " + call
	}
	t.Chdir(t.TempDir())
	schematest.WriteFiles(t, files)
	configuration, diagnostics := Load([]string{"m0"}, nil)
	if len(diagnostics) > 0 || len(configuration.Modules) != depth+1 {
		t.Fatalf("read %d modules, expected %d: %v", len(configuration.Modules), depth+1, diagnostics)
	}
	parent := configuration.Modules[depth-1]
	if values := parent.Evaluate(parent.Calls[0].Arguments["v"]); !values.MayBeNull {
		t.Errorf("the root's null default does not reach the last call: %+v", values)
	}
}

func TestNormalizeSource(t *testing.T) {
	for written, recorded := range map[string]string{
		"Example/vpc/aws//modules/a":      "registry.terraform.io/example/vpc/aws//modules/a",
		"github.com/a/b?ref=v1":           "git::https://github.com/a/b.git?ref=v1",
		"git@example.com:a/b.git?ref=x/y": "git::ssh://git@example.com/a/b.git?ref=x%2Fy",
	} {
		if normalizeSource(written) != normalizeSource(recorded) || normalizeSource(written+"2") == normalizeSource(recorded) {
			t.Errorf("%q is %q, and %q is %q", written, normalizeSource(written), recorded, normalizeSource(recorded))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"resource": [{"a": {"b": {"c": ["${d.e}\n"], "dynamic": {"f": {"for_each": [], "content": {}}}, "depends_on": ["g.h"]}}}]}`)
	f.Add("a \"b\" {\n c = \"%{if d}${e[0]}%{endif}\"\n}")
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.tf", "a.tf.json"} {
			if file, err := Parse(name, []byte(content)); err == nil {
				(&Module{Files: []*File{file}}).buildIndexes()
			} else if !strings.HasPrefix(err.Error(), name) {
				t.Errorf("the error %q does not name the file", err)
			}
		}
	})
}
