package e2e_test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// The module's address is pointed at this repository, so what is installed is its last commit.
func TestGoInstallFromAGitURL(t *testing.T) {
	const module = "github.com/schemagen/schemagen"
	bin, commit := t.TempDir(), strings.TrimSpace(harness.Run(t, "", "git", "rev-parse", "HEAD"))
	install := harness.NewCommand(bin, "go", "install", module+"/cmd/...@"+commit)
	install.Env = append(install.Env, "GOBIN="+bin, "GOPRIVATE="+module,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+harness.GetRootPath()+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	harness.ReadOutput(t, install)
	runMainWorkflow(t, bin, commit[:12])
}

func TestReleaseArchive(t *testing.T) {
	platform, dir := runtime.GOOS+"-"+runtime.GOARCH, t.TempDir()
	harness.Run(t, harness.GetRootPath(), "make", "dist", "VERSION=v9.9.9", "PLATFORMS="+platform)
	harness.Run(t, harness.GetRootPath("dist"), "sha256sum", "--check", "SHA256SUMS")
	harness.Run(t, dir, "tar", "-xzf", harness.GetRootPath("dist", "schemagen-v9.9.9-"+platform+".tar.gz"))
	runMainWorkflow(t, dir, "v9.9.9")
}

func runMainWorkflow(t *testing.T, bin, version string) {
	t.Helper()
	dir, schemagen, schemadiff := t.TempDir(), filepath.Join(bin, "schemagen"), filepath.Join(bin, "schemadiff")
	if actual := harness.Run(t, dir, schemagen, "--version"); !strings.Contains(actual, version) {
		t.Errorf("--version says %q, expected %s", actual, version)
	}
	harness.Copy(t, harness.GetRootPath("schemas", "cloud"), dir)
	harness.Run(t, dir, schemagen, "generate", "2.0.0", "--out", "sdk")
	harness.Run(t, dir, schemagen, "generate", "2.0.0", "--out", "sdk", "--check")
	if actual := harness.Run(t, dir, schemadiff, "1.1.0", "2.0.0", "--format", "json"); !strings.Contains(actual, `"bump": "major"`) {
		t.Errorf("the changelog asks for no major release:\n%.500s", actual)
	}
}
