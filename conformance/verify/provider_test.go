package verify_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/generatedprovider"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func TestGeneratedProviderServesItsSchema(t *testing.T) {
	random := filepath.Join(t.TempDir(), "random.hcl")
	harness.WriteFile(t, random, generatedprovider.NewRandomSchema(1, 8))
	for _, schema := range []string{harness.GetRootPath("schemas", "mail"), random} {
		differences, factCount := generatedprovider.CompareServedSchema(t, schema)
		if differences != nil || factCount == 0 {
			t.Errorf("%d of %d facts of %s differ:\n%s", len(differences), factCount, schema, strings.Join(differences, "\n"))
		}
	}
}

func TestSchemaChangeIsACompileErrorInTheAuthorsFile(t *testing.T) {
	schema, output := filepath.Join(t.TempDir(), "schema.hcl"), t.TempDir()
	generate := func(fields string) string {
		harness.WriteFile(t, schema, "package \"lab\" {}\nresource \"lab_box\" {\n"+fields+"}\n")
		return harness.Generate(t, schema, "terraform-provider", output)
	}
	directory := generate("")
	harness.Run(t, directory, "go", "vet", "./...")
	harness.Run(t, directory, "go", "mod", "tidy", "-diff")
	generate("attribute \"size\" {\ntype = number\noptional = true\n}\n")
	message, err := harness.NewCommand(directory, "go", "build", "./internal/...").CombinedOutput()
	if err == nil || !strings.Contains(string(message), filepath.Join("box", "resource.go")) {
		t.Errorf("an added field gave %v: %s", err, message)
	}
}
