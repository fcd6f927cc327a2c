package schema_test

import (
	"bytes"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/generator/internal/terraform/schema"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/model"
)

func printDump(t *testing.T, pkg *model.Package) []byte {
	t.Helper()
	plan, err := schema.Plan(&target.Job{Package: pkg})
	if err != nil {
		t.Fatal(err)
	}
	return plan.Files[0].Bytes()
}

func TestDumpReadsBackWithTheSameStructure(t *testing.T) {
	for _, name := range []string{"awkward", "local", "mail", "random"} {
		original, _ := load.ReadPackage("../../../../schemas/"+name, load.Options{})
		dump := printDump(t, original)
		loaded, diagnostics := load.ReadPackage("-", load.Options{Stdin: bytes.NewReader(dump)})
		if loaded == nil {
			t.Fatal(diagnostics)
		}
		for _, owner := range original.Owners {
			if other := loaded.Find(owner.Kind, owner.Name); other == nil || other.Body.Size != owner.Body.Size || other.Summary() != owner.Summary() {
				t.Errorf("%s differs in the dump of %s", owner.Path(), name)
			}
		}
		if !bytes.Equal(printDump(t, loaded), dump) {
			t.Errorf("the dump of %s changes when it is read and printed again", name)
		}
	}
}
