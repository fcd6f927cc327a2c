package python_test

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/pulumi/python"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/model"
)

func readSchema(t *testing.T, yaml string) *model.Package {
	t.Helper()
	pkg, diagnostics := pulumi.ReadYAML("s.yaml", []byte(yaml))
	if pkg == nil {
		t.Fatal(diagnostics)
	}
	return pkg
}

// expectContent checks that each file contains a text. The notes are under the path "notes".
func expectContent(t *testing.T, pkg *model.Package, expected map[string]string) {
	t.Helper()
	plan, err := python.Plan(&target.Job{Package: pkg})
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"notes": plan.Notes.Error()}
	for _, file := range plan.Files {
		files[file.Path] = string(file.Bytes())
	}
	for path, text := range expected {
		if !strings.Contains(files[path], text) {
			t.Errorf("%s lacks %q:\n%s", path, text, files[path])
		}
	}
}

func TestPluginFileIsInThePackageNamedLikeTheDistribution(t *testing.T) {
	pkg := readSchema(t, "name: cloud\nversion: 1.0.0")
	pkg.Publishing.PythonName = "pulumi-acme-cloud"
	expectContent(t, pkg, map[string]string{
		"pulumi_acme_cloud/pulumi-plugin.json": `"name": "cloud"`, "pulumi_acme_cloud/__init__.py": "import pulumi_cloud",
		"pyproject.toml": `include = ["pulumi_cloud", "pulumi_cloud.*", "pulumi_acme_cloud"]`,
	})
}

func TestRuntimeRequirementIsRaised(t *testing.T) {
	pkg := readSchema(t, `{name: cloud, version: 1.0.0, language: {python: {pythonRequires: ">=3.7", requires: {pulumi: ">=3.0.0,<4.0.0"}}}}`)
	expectContent(t, pkg, map[string]string{"pyproject.toml": `"pulumi>=3.269.0,<4.0.0"`, "notes": `requires pulumi ">=3.269.0,<4.0.0"`})
	expectContent(t, pkg, map[string]string{"pyproject.toml": `requires-python = ">=3.10"`})
}

func TestAModuleOfOverlaysCanBeImportedWithoutTheirFiles(t *testing.T) {
	pkg := readSchema(t, `{name: cloud, version: 1.0.0, resources: {"cloud:helm/v2:Chart": {isOverlay: true}}}`)
	expectContent(t, pkg, map[string]string{"pulumi_cloud/helm/__init__.pyi": "v2", "pulumi_cloud/helm/v2/__init__.py": "DO NOT EDIT"})
}
