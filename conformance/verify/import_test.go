package verify_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/model"
)

// Importing the real binaries also shows that our own schemas for them are true.
func TestImportOfAProviderBinaryMatchesOurSchema(t *testing.T) {
	for _, name := range []string{"random", "local"} {
		binaries, err := filepath.Glob(harness.GetToolPath("conda", "plugins", "*", "*", name, "*", "*", "terraform-provider-*"))
		if harness.Must(t, err); len(binaries) == 0 {
			t.Fatalf("the %s provider is not installed", name)
		}
		dir := t.TempDir()
		harness.Run(t, dir, harness.BuildSchemagen(t), "import", binaries[0], "--out", dir)
		if imported, ours := listImportedStructure(t, dir), listImportedStructure(t, harness.GetRootPath("schemas", name)); !slices.Equal(imported, ours) {
			t.Errorf("the binary has\n%q\nand our schema has\n%q", imported, ours)
		}
	}
}

func listImportedStructure(t *testing.T, dir string) []string {
	pkg, _, err := schemagen.Load(dir, schemagen.SourceOptions{})
	harness.Must(t, err)
	lines := []string{pkg.Source, pkg.Version}
	for _, owner := range pkg.Owners {
		lines = append(lines, fmt.Sprint(owner.Path(), owner.SchemaVersion))
		owner.Body.Walk("", func(path string, f *model.Field) bool {
			lines = append(lines, fmt.Sprint(path, f.Type, f.Required, f.Optional, f.Computed, f.Sensitive, f.Deprecation.Deprecated))
			return true
		})
	}
	return lines
}
