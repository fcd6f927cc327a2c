package verify_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// dependencyLanguage holds what one target's manifest must require, and how to type-check and start the program.
type dependencyLanguage struct {
	manifest, requirement string
	buildProgram          func(t *testing.T, program, appSDK, baseSDK string) *exec.Cmd
}

func TestPulumiSDKsImportOtherPackages(t *testing.T) {
	for target, language := range map[string]dependencyLanguage{
		"pulumi-python":     {"pyproject.toml", `"pulumi-base>=2.1.0,==2.*"`, buildPythonWithDependency},
		"pulumi-typescript": {"package.json", `"@example/base": "^2.1.0"`, buildTypeScriptWithDependency},
		"pulumi-go":         {"go.mod", "example.com/base/sdk/v2 v2.1.0", buildGoWithDependency},
	} {
		t.Run(target, func(t *testing.T) {
			program := harness.Copy(t, filepath.Join("testdata", "pulumidependencies"), filepath.Join(harness.CreateNodeProject(t), "program"))
			baseSchema := filepath.Join(program, "base.yaml")
			appSDK := harness.Generate(t, filepath.Join(program, "app.yaml"), target, t.TempDir(), "--dependency", baseSchema)
			manifest, err := os.ReadFile(filepath.Join(appSDK, language.manifest))
			harness.Must(t, err)
			if !strings.Contains(string(manifest), language.requirement) {
				t.Errorf("%s lacks %s", language.manifest, language.requirement)
			}
			requests := recordRequests(t, language.buildProgram(t, program, appSDK, harness.Generate(t, baseSchema, target, t.TempDir())), nil)
			sent := strings.Join(requests.Lines, "\n")
			for _, expected := range []string{
				`"urn":"urn:pulumi:stack::project::base:auth:Key::key"},"level":"high"`,
				`"login":{"password":"secret-1","userName":"root"},"unused":{"maxSize":3}`,
			} {
				if !strings.Contains(sent, expected) || requests.Leaks != nil {
					t.Errorf("expected %s and no leak, got the leaks %q in\n%s", expected, requests.Leaks, sent)
				}
			}
		})
	}
}

func buildPythonWithDependency(t *testing.T, program, appSDK, baseSDK string) *exec.Cmd {
	harness.Copy(t, filepath.Join(appSDK, "pulumi_app"), filepath.Join(program, "pulumi_app"))
	harness.Copy(t, filepath.Join(baseSDK, "pulumi_base"), filepath.Join(program, "pulumi_base"))
	harness.Run(t, program, "mypy", "--strict", "--allow-untyped-calls", "--no-warn-return-any",
		"--cache-dir", harness.GetToolPath("cache", "mypy-pulumi"), "-m", "main", "-p", "pulumi_app")
	return harness.NewCommand(program, "python", "main.py")
}

func buildTypeScriptWithDependency(t *testing.T, program, appSDK, baseSDK string) *exec.Cmd {
	harness.RunTSC(t, harness.Copy(t, baseSDK, filepath.Join(program, "node_modules", "@example", "base")), "--noCheck")
	harness.RunTSC(t, harness.Copy(t, appSDK, filepath.Join(program, "node_modules", "@pulumi", "app")), "--noUnusedLocals")
	harness.RunTSC(t, program, "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "main.ts")
	return harness.NewCommand(program, "node", "main.js")
}

func buildGoWithDependency(t *testing.T, program, appSDK, baseSDK string) *exec.Cmd {
	harness.CheckGofmt(t, appSDK)
	harness.WriteFile(t, filepath.Join(program, "go.mod"), "module example.com/program\n\ngo 1.27\n")
	workspace := harness.NewGoWorkspace(t, appSDK, baseSDK, program)
	workspace.Go(t, program, "work", "edit", "-replace", "example.com/base/sdk/v2@v2.1.0="+baseSDK)
	workspace.Go(t, program, "build", "-ldflags=-w", "-o", "program")
	return harness.NewCommand(program, filepath.Join(program, "program"))
}
