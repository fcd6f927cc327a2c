package verify_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/stacks"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

func listCDKTFGoldens(t *testing.T, pattern string) []string {
	directories, err := filepath.Glob(harness.GetGoldenPath("*", pattern))
	if len(directories) == 0 {
		t.Fatalf("no golden matches %s (%v)", pattern, err)
	}
	return directories
}

func readCDKTFFile(t *testing.T, path ...string) string {
	content, err := os.ReadFile(filepath.Join(path...))
	harness.Must(t, err)
	return string(content)
}

func TestCDKTFTypeScriptGoldensTypeCheck(t *testing.T) {
	for _, golden := range listCDKTFGoldens(t, "cdktf-typescript") {
		harness.RunTSC(t, harness.Copy(t, golden, harness.CreateNodeProject(t)), "--noEmit", "--noUnusedLocals")
	}
}

func TestCDKTFPythonGoldensTypeCheck(t *testing.T) {
	dir := harness.Generate(t, harness.GetRootPath("schemas", "awkward"), "cdktf-python", t.TempDir(), "--runtime", "cdktn")
	harness.WriteFile(t, filepath.Join(dir, "main.py"), readCDKTFFile(t, "testdata", "cdktf", "awkward.py"))
	arguments := []string{"--strict", "--cache-dir", harness.GetToolPath("cache", "mypy-cdktf"), "main.py", "cdktn_provider_awkward"}
	harness.Run(t, dir, "mypy", append(arguments, listCDKTFGoldens(t, "cdktf-python/cdktf_*")...)...)
}

func TestCDKTFGoGoldensAreVettedAndTidy(t *testing.T) {
	goldens, vet := listCDKTFGoldens(t, "cdktf-go"), []string{"vet"}
	for _, golden := range goldens {
		harness.CheckGofmt(t, golden)
		vet = append(vet, filepath.Join(golden, "..."))
	}
	harness.NewGoWorkspace(t, goldens...).Go(t, goldens[0], vet...)
	// The workspace would hide a requirement that go.mod or go.sum lacks.
	tidy := harness.NewCommand(goldens[0], "go", "mod", "tidy", "-diff")
	tidy.Env = append(tidy.Env, "GOWORK=off")
	harness.ReadOutput(t, tidy)
}

// Go has only the cdktf runtime, so the test compares only the providers and resources of the other languages' stack.
func TestCDKTFEdgeCasesSynthesizeInGo(t *testing.T) {
	dir, program := t.TempDir(), harness.BuildGoProgram(t, readCDKTFFile(t, "testdata", "cdktf", "awkward.go"), harness.GetGoldenPath("awkward", "cdktf-go"))
	for asHCL, name := range map[bool]string{false: "cdk.tf.json", true: "cdk.tf"} {
		shared := func(text string) any {
			if asHCL {
				return slices.DeleteFunc(stacks.SortHCL(t, text), func(block string) bool {
					return !strings.HasPrefix(block, "provider") && !strings.HasPrefix(block, "resource")
				})
			}
			var sections struct{ Provider, Resource any }
			harness.Must(t, json.Unmarshal([]byte(text), &sections))
			return sections
		}
		command := harness.NewCommand(dir, program)
		command.Env = append(command.Env, fmt.Sprint("SYNTH_HCL_OUTPUT=", asHCL))
		harness.ReadOutput(t, command)
		expected, actual := readCDKTFFile(t, "testdata", "cdktf", name), readCDKTFFile(t, dir, "out", "stacks", "main", name)
		if diff := cmp.Diff(shared(expected), shared(actual)); diff != "" {
			t.Errorf("%s differs (-expected +actual):\n%s", name, diff)
		}
	}
}

func TestCDKTFEdgeCasesSynthesize(t *testing.T) {
	generate := func(t *testing.T, target, dir string) string {
		return harness.Generate(t, harness.GetRootPath("schemas", "awkward"), target, dir, "--runtime", "cdktn")
	}
	expect := func(t *testing.T, dir, interpreter, program string) {
		for asHCL, name := range map[string]string{"false": "cdk.tf.json", "true": "cdk.tf"} {
			command := harness.NewCommand(dir, interpreter, program)
			command.Env = append(command.Env, "SYNTH_HCL_OUTPUT="+asHCL)
			harness.ReadOutput(t, command)
			if diff := cmp.Diff(readCDKTFFile(t, "testdata", "cdktf", name), readCDKTFFile(t, dir, "out", "stacks", "main", name)); diff != "" {
				t.Errorf("%s differs (-expected +actual):\n%s", name, diff)
			}
		}
	}
	if _, diagnostics := hclsyntax.ParseConfig([]byte(readCDKTFFile(t, "testdata", "cdktf", "cdk.tf")), "cdk.tf", hcl.InitialPos); diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	t.Run("typescript", func(t *testing.T) {
		dir := harness.CreateNodeProject(t)
		generate(t, "cdktf-typescript", dir)
		harness.WriteFile(t, filepath.Join(dir, "main.ts"), readCDKTFFile(t, "testdata", "cdktf", "awkward.ts"))
		harness.RunTSC(t, dir, "--strict", "--skipLibCheck", "--target", "es2022", "--module", "node16", "main.ts")
		expect(t, dir, "node", "main.js")
	})
	t.Run("python", func(t *testing.T) {
		dir := generate(t, "cdktf-python", t.TempDir())
		harness.WriteFile(t, filepath.Join(dir, "main.py"), readCDKTFFile(t, "testdata", "cdktf", "awkward.py"))
		expect(t, dir, "python", "main.py")
	})
}

func TestCDKTFPythonCopiesValuesAsOfficialBindingsDo(t *testing.T) {
	harness.Run(t, harness.GetGoldenPath("awkward", "cdktf-python"), "python", "-c", readCDKTFFile(t, "testdata", "cdktf", "values.py"))
}

func loadCDKTFPackage(t *testing.T, name string) *cdktf.Package {
	source, _, err := schemagen.Load(harness.GetRootPath("schemas", name), schemagen.SourceOptions{})
	harness.Must(t, err)
	pkg, err := cdktf.Bind(source, cdktf.CDKTF)
	harness.Must(t, err)
	return pkg
}

// buildCDKTFStack writes a random name to a file and reads it back.
func buildCDKTFStack(random, local *cdktf.Package, asHCL bool) *stacks.Stack {
	s := &stacks.Stack{Name: fmt.Sprintf("hcl%t", asHCL), HCL: asHCL}
	texts := &cdktf.Type{Kind: cdktf.List, Elem: &cdktf.Type{Kind: cdktf.String}}
	s.Add("random", random, "provider")
	s.Add("local", local, "provider")
	second := s.Add("second", local, "provider", "alias", "second")
	words := s.Add("words", random, "random_integer", "min", 3, "max", 3)
	pet := s.Add("pet", random, "random_pet", "length", words.Get("result"))
	keepers := stacks.Map{Type: pet.Class.Member("keepers").Type, Keys: []string{"Pet-Name"}, Items: []stacks.Value{pet.Get("id")}}
	shuffled := s.Add("shuffled", random, "random_shuffle", "input", stacks.List{Type: texts, Items: []stacks.Value{pet.Get("id")}}, "keepers", keepers)
	written := s.Add("written", local, "local_file", "filename", "pet.txt", "content", pet.Get("id"))
	written.Provider = second
	read := s.Add("read", local, "data.local_file", "filename", written.Get("filename"))
	read.DependsOn = written
	s.Outputs = []stacks.Value{read.Get("content"), shuffled.Get("result"), shuffled.Get("keepers"), pet.Get("length")}
	return s
}

func TestCDKTFStackApplies(t *testing.T) {
	random, local := loadCDKTFPackage(t, "random"), loadCDKTFPackage(t, "local")
	all := []*stacks.Stack{buildCDKTFStack(random, local, false), buildCDKTFStack(random, local, true)}
	for _, language := range stacks.Languages {
		t.Run(language.Target(), func(t *testing.T) {
			out := stacks.SynthesizeStacks(t, language, all, map[*cdktf.Package]stacks.Bindings{
				random: language.GenerateBindings(random, harness.GetGoldenPath("random", language.Target())),
				local:  language.GenerateBindings(local, harness.GetGoldenPath("local", language.Target())),
			})
			for _, stack := range all {
				actual := harness.ApplyWithTofu(t, out.GetDirectory(stack))
				name := readCDKTFFile(t, out.GetDirectory(stack), "pet.txt")
				expected := map[string]any{"out0": name, "out1": []any{name}, "out2": map[string]any{"Pet-Name": name}, "out3": 3.0}
				if diff := cmp.Diff(expected, actual); diff != "" || name == "" {
					t.Errorf("%s wrote %q, and its outputs differ (-expected +actual):\n%s", stack.Name, name, diff)
				}
			}
		})
	}
}
