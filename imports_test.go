package schemagen

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The table in docs/architecture.md names these packages as the whole Go API.
func TestOnlyTheDocumentedPackagesAreImportable(t *testing.T) {
	const module = "github.com/schemagen/schemagen"
	listing, err := exec.Command("go", "list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var importable []string
	for path := range strings.FieldsSeq(string(listing)) {
		if !strings.Contains(path, "/internal/") {
			importable = append(importable, strings.TrimPrefix(path, module))
		}
	}
	expected := []string{"", "/changelog", "/diff", "/generator", "/model", "/templates"}
	if !slices.Equal(importable, expected) {
		t.Errorf("importable packages are %q, expected %q", importable, expected)
	}
}
