package example_test

import (
	"errors"
	"flag"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/model"
)

var updatesGoldens = flag.Bool("update", false, "rewrite the expected conversions")

func loadJob(t testing.TB, schema string) *generator.Job {
	pkg, diagnostics := load.ReadPackage(schema, load.Options{})
	if pkg == nil {
		t.Fatal(diagnostics)
	}
	return generator.NewJob(pkg)
}

// The conformance module compiles and runs these same conversions.
func TestConversions(t *testing.T) {
	for directory, schema := range map[string]string{"lab": "testdata/lab.hcl", "random": "../../../schemas/random"} {
		job := loadJob(t, schema)
		files, _ := filepath.Glob("testdata/" + directory + "/*.tf")
		for _, file := range files {
			source, _ := os.ReadFile(file)
			var actual string
			for _, target := range slices.Sorted(slices.Values(generator.SDKIDs(job.Package))) {
				code, err := generator.ConvertExample(job, target, model.Example{HCL: string(source)})
				if err != nil {
					code = err.Error()
				} else if _, err := format.Source([]byte(code)); err != nil && strings.HasSuffix(target, "-go") {
					t.Errorf("%s in %s: %v", file, target, err)
				}
				actual += "-- " + target + " --\n" + code + "\n"
			}
			expected := strings.TrimSuffix(file, ".tf") + ".txt"
			if *updatesGoldens {
				_ = os.WriteFile(expected, []byte(actual), 0o666)
			}
			if recorded, _ := os.ReadFile(expected); actual != string(recorded) {
				t.Errorf("%s is not what %s converts to; run with -update and review the change", expected, file)
			}
		}
	}
}

func TestUnconvertibleExamplesRemainHCL(t *testing.T) {
	job := loadJob(t, "testdata/lab.hcl")
	server := func(body string) string {
		return "resource \"lab_server\" \"a\" {\n  network = \"n\"\n" + body + "\n}\n"
	}
	doubling := "locals {\n a0 = lab_server.a.id\n"
	for i := range 26 {
		doubling += " a" + string(rune('a'+i)) + " = [local.a" + "0abcdefghijklmnopqrstuvwxyz"[i:i+1] + ", local.a" + "0abcdefghijklmnopqrstuvwxyz"[i:i+1] + "]\n"
	}
	for source, expected := range map[string]program.Cause{
		server("script ="):                  program.Invalid,
		server("script = lab_server.a.id"):  program.Invalid,
		server("scrpt = 1"):                 program.Contradiction,
		server("id = 1"):                    program.Contradiction,
		server("disk = {}"):                 program.Contradiction,
		server("disk {}"):                   program.Contradiction,
		server("rule {\nport = \"web\"\n}"): program.Contradiction,
		server("peers = \"one\""):           program.Contradiction,
		`resource "other_thing" "a" {}`:     program.Foreign,
		server("script = missing"):          program.Undeclared,
		server("script = jsonencode(local.az)") + strings.Replace(doubling, "lab_server.a.id", "1", 1) + "}":                             program.Unsupported,
		server("script = " + strings.Repeat("(", 1999) + "1" + strings.Repeat(")", 1999)):                                                program.Invalid,
		server("peers = [for item in var.missing : item]"):                                                                               program.Undeclared,
		server("script = var.third / 3") + `variable "third" { default = 1 }`:                                                            program.Unsupported,
		server("extra = 9007199254740993"):                                                                                               program.Unsupported,
		server(`script = cidrhost("010.0.0.0/8", 1)`):                                                                                    program.Unsupported,
		server("") + `output "o" { value = length(lab_server.a.disk) }`:                                                                  program.Unsupported,
		server("script = var.v.a") + "variable \"v\" {\ntype = object({ a = string, b = optional(string) })\ndefault = { a = \"x\" }\n}": program.Unsupported,
		server("script = uuid()"):                                      program.Unsupported,
		server(`script = replace("a", "/a+/", "b")`):                   program.Unsupported,
		server(`provisioner "local-exec" {}`):                          program.Unsupported,
		server("") + doubling + "}\noutput \"o\" { value = local.az }": program.Unsupported,
		server("") + "resource \"lab_server\" \"b\" {\ncount = length(lab_server.a.peers)\nnetwork = \"n\"\n}": program.Unsupported,
	} {
		code, err := generator.ConvertExample(job, "pulumi-python", model.Example{HCL: source})
		if diagnostic, ok := errors.AsType[*program.Diagnostic](err); !ok || diagnostic.Cause != expected {
			t.Errorf("%s\ngave %q, %v; expected a diagnostic that it %s", source, code, err, expected)
		}
	}
}

func TestCheckNamesTheLineAndTheFix(t *testing.T) {
	pkg := loadJob(t, "testdata/lab.hcl").Package
	pkg.Find(model.Resource, "lab_server").Page = &model.Page{Examples: []model.Example{{
		HCL: "resource \"lab_server\" \"a\" {\n  network = \"n\"\n  scrpt = 1\n}", Pos: model.Position{File: "server.md", Line: 10},
	}}}
	const expected = "server.md:12: warning: the example contradicts the schema: lab_server has no field scrpt\n  fix: did you mean \"script\"?"
	if actual := generator.CheckExamples(pkg).Error(); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func FuzzConvert(f *testing.F) {
	files, _ := filepath.Glob("testdata/*/*.tf")
	for _, file := range files {
		source, _ := os.ReadFile(file)
		f.Add(strings.NewReplacer("random_pet", "lab_server", "prefix", "network").Replace(string(source)))
	}
	pkg := loadJob(f, "testdata/lab.hcl").Package
	f.Fuzz(func(t *testing.T, source string) {
		job := generator.NewJob(pkg)
		for _, target := range generator.SDKIDs(pkg) {
			code, err := generator.ConvertExample(job, target, model.Example{HCL: source})
			if _, rejected := errors.AsType[*program.Diagnostic](err); err != nil && !rejected {
				t.Fatal(err)
			}
			if _, invalid := format.Source([]byte(code)); err == nil && invalid != nil && strings.HasSuffix(target, "-go") {
				t.Fatalf("%v\n%s", invalid, code)
			}
		}
	})
}
