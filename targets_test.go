package schemagen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/schematest"
)

func TestCDKTerrainRuntimeExcludesGoTarget(t *testing.T) {
	pkg, out := schematest.LoadPackage(t, `resource "test_box" {}`), t.TempDir()
	if _, err := Generate(pkg, GenerateOptions{Out: out, Runtime: "cdktn", Targets: []string{"cdktf-go"}}); err == nil {
		t.Error("cdktf-go was not rejected")
	}
	result, err := Generate(pkg, GenerateOptions{Out: out, Runtime: "cdktn"})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(out, "cdktf-go")); err == nil || !strings.Contains(result.Diagnostics[0].Message, "left out cdktf-go") {
		t.Errorf("cdktf-go was written, or left out in silence: %v", result.Diagnostics)
	}
	page, err := os.ReadFile(filepath.Join(out, "site", "index.html"))
	if err != nil || strings.Contains(string(page), "CDKTF Go") || !strings.Contains(string(page), "CDKTF Python") {
		t.Errorf("the site does not offer just the languages that were generated (%v)", err)
	}
}

func TestNamedPulumiTargetFailsOnAReleaseThatThePluginRejects(t *testing.T) {
	pkg := schematest.LoadPackage(t, "resource \"test_box\" {}\nresource \"other_box\" {}")
	if _, err := Generate(pkg, GenerateOptions{Out: t.TempDir(), Targets: []string{"pulumi-python"}}); err == nil || !strings.Contains(err.Error(), "does not start with") {
		t.Errorf("a named target gave %v", err)
	}
	if _, err := Generate(pkg, GenerateOptions{Out: t.TempDir()}); err != nil {
		t.Errorf("a run of every target gave %v", err)
	}
}
