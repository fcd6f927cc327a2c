package verify_test

import (
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func listPulumiGoGoldens(t *testing.T) []string {
	t.Helper()
	sdks, err := filepath.Glob(harness.GetGoldenPath("*", "pulumi-go"))
	if len(sdks) == 0 {
		t.Fatalf("there are no goldens (%v)", err)
	}
	return sdks
}

func TestPulumiGoIsVettedAndRunsUnderMocks(t *testing.T) {
	fixtures := harness.GetRootPath("conformance", "verify", "testdata", "pulumigo")
	sdks := append(listPulumiGoGoldens(t), harness.Generate(t, filepath.Join(fixtures, "corners.yaml"), "pulumi-go", t.TempDir()))
	program := harness.Copy(t, fixtures, t.TempDir())
	harness.WriteFile(t, filepath.Join(program, "go.mod"), "module example.com/program\n\ngo 1.27\n")
	vet := []string{"vet"}
	for _, sdk := range sdks {
		harness.CheckGofmt(t, sdk)
		vet = append(vet, filepath.Join(sdk, "..."))
	}
	workspace := harness.NewGoWorkspace(t, append(sdks, program)...)
	workspace.Go(t, program, vet...)
	workspace.Go(t, program, "test", "-vet=off", "-ldflags=-w", ".")
}

// The workspace above would hide a requirement that go.mod or go.sum lacks.
func TestPulumiGoModuleIsCompleteAndTidy(t *testing.T) {
	for _, schema := range []string{"cloud", "widgets"} {
		tidy := harness.NewCommand(harness.GetGoldenPath(schema, "pulumi-go"), "go", "mod", "tidy", "-diff")
		tidy.Env = append(tidy.Env, "GOWORK=off")
		harness.ReadOutput(t, tidy)
	}
}
