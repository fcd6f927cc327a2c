package verify_test

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/zip"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// Each program declares a resource of a module under mocks, and prints the token that the engine is sent.
func TestPulumiSDKsInstallAndThenRun(t *testing.T) {
	for target, installAndRun := range map[string]func(t *testing.T, app string) string{
		"pulumi-python": installAndRunPython, "pulumi-typescript": installAndRunNode, "pulumi-go": installAndRunGo,
	} {
		t.Run(target, func(t *testing.T) {
			app := harness.Copy(t, filepath.Join("testdata", "pulumiinstall"), t.TempDir())
			harness.Copy(t, harness.GetGoldenPath("cloud", target), filepath.Join(app, "sdk"))
			if actual := installAndRun(t, app); actual != "cloud:index/computeNetwork:ComputeNetwork\n" {
				t.Errorf("the program printed %q", actual)
			}
		})
	}
}

func installAndRunPython(t *testing.T, app string) string {
	harness.Run(t, app, "python", "-m", "pip", "install", "--quiet", "--no-deps", "--target", ".", "./sdk")
	return harness.Run(t, app, "python", "main.py")
}

// This install fetches the dependencies that the package states.
func installAndRunNode(t *testing.T, app string) string {
	tarball := strings.TrimSpace(harness.Run(t, app, "npm", "pack", "--silent", "./sdk"))
	harness.WriteFile(t, filepath.Join(app, "package.json"), `{"private": true}`)
	harness.Run(t, app, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "./"+tarball)
	return harness.Run(t, app, "node", "main.mjs")
}

func installAndRunGo(t *testing.T, app string) string {
	const module = "example.com/cloud/sdk/v2"
	_, err := zip.CheckDir(filepath.Join(app, "sdk"))
	harness.Must(t, err)
	harness.Run(t, app, "go", "mod", "init", "example.com/program")
	harness.Run(t, app, "go", "mod", "edit", "-replace", module+"=./sdk")
	harness.Run(t, app, "go", "get", module+"@v2.0.0", ".")
	return harness.NewGoWorkspace(t, app).Go(t, app, "run", "-ldflags=-w", ".")
}
