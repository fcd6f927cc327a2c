package verify_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/examples"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/model"
)

// listConvertedExamples returns the converter's own test cases in a directory that convert to a target.
func listConvertedExamples(t *testing.T, schema, directory, target string) (sources, programs []string) {
	pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
	harness.Must(t, err)
	files, _ := filepath.Glob(harness.GetRootPath("generator", "internal", "example", "testdata", directory, "*.tf"))
	for _, file := range files {
		source, err := os.ReadFile(file)
		harness.Must(t, err)
		if code, err := generator.ConvertExample(generator.NewJob(pkg), target, model.Example{HCL: string(source)}); err == nil {
			sources, programs = append(sources, string(source)), append(programs, code)
		}
	}
	if len(programs) == 0 {
		t.Fatalf("no example in %s converts to %s", directory, target)
	}
	return sources, programs
}

func TestConvertedExamplesTypeCheck(t *testing.T) {
	schema := harness.GetRootPath("generator", "internal", "example", "testdata", "lab.hcl")
	for _, target := range []string{"pulumi-python", "pulumi-typescript", "pulumi-go", "cdktf-typescript", "cdktf-python", "cdktf-go"} {
		t.Run(target, func(t *testing.T) {
			_, programs := listConvertedExamples(t, schema, "lab", target)
			for i, failure := range examples.TypeCheck(t, target, harness.Generate(t, schema, target, t.TempDir()), programs) {
				t.Errorf("%s\n%s", failure, programs[i])
			}
		})
	}
}

func TestRandomExpressionsComputeWhatTerraformDoes(t *testing.T) {
	examples.CompareRandomExpressions(t, 1, 1, false)
}

// OpenTofu, applying the original example, is the oracle for the outputs of each conversion.
func TestConvertedExamplesComputeWhatTerraformDoes(t *testing.T) {
	schema := harness.GetRootPath("schemas", "random")
	sources, programs := listConvertedExamples(t, schema, "random", "cdktf-typescript")
	var expected []map[string]any
	for _, source := range sources {
		original := t.TempDir()
		harness.WriteFile(t, filepath.Join(original, "main.tf"), examples.RequireRandomProvider+source)
		expected = append(expected, harness.ApplyWithTofu(t, original))
	}
	for _, asHCL := range []bool{false, true} {
		for i, directory := range examples.SynthesizeStacks(t, harness.GetGoldenPath("random", "cdktf-typescript"), programs, asHCL) {
			if actual := harness.ApplyWithTofu(t, directory); !reflect.DeepEqual(actual, expected[i]) {
				t.Errorf("cdktf-typescript with asHCL = %t outputs\n%v\nand the original\n%v", asHCL, actual, expected[i])
			}
		}
	}
	for _, target := range []string{"pulumi-python", "pulumi-typescript", "pulumi-go"} {
		t.Run(target, func(t *testing.T) {
			_, programs := listConvertedExamples(t, schema, "random", target)
			if actual := examples.CollectExports(t, target, harness.GetGoldenPath("random", target), programs); !reflect.DeepEqual(actual, expected) {
				t.Errorf("the exports are\n%v\nand the original outputs\n%v", actual, expected)
			}
		})
	}
}
