package target_test

import (
	"bytes"
	"path"
	"slices"
	"testing"

	cdktfpython "github.com/schemagen/schemagen/generator/internal/cdktf/python"
	cdktftypescript "github.com/schemagen/schemagen/generator/internal/cdktf/typescript"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestANewVersionAloneChangesNoCDKTFModule(t *testing.T) {
	var changed []string
	for _, planner := range []target.Planner{cdktftypescript.Plan, cdktfpython.Plan} {
		release := func(version string) []target.File {
			pkg := schematest.LoadPackage(t, `resource "test_thing" {}`)
			pkg.Version = version
			plan, err := planner(&target.Job{Package: pkg})
			if err != nil {
				t.Fatal(err)
			}
			return plan.Files
		}
		before := release("1.0.0")
		for i, file := range release("1.1.0") {
			if !bytes.Equal(file.Bytes(), before[i].Bytes()) {
				changed = append(changed, path.Base(file.Path))
			}
		}
	}
	if expected := []string{"package.json", "_release.ts", "_release.js", "pyproject.toml", "_release.py"}; !slices.Equal(changed, expected) {
		t.Errorf("changed %q, expected %q", changed, expected)
	}
}
