package docs_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/schemagen/schemagen/generator/internal/docs"
	"github.com/schemagen/schemagen/generator/internal/target"
	loaddocs "github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/model"
)

func generatePages(t *testing.T, pkg *model.Package) fstest.MapFS {
	t.Helper()
	plan, err := docs.Plan(&target.Job{Package: pkg})
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range plan.Files {
		files[file.Path] = &fstest.MapFile{Data: file.Bytes()}
	}
	return files
}

// formatRecursiveSchema unrolls a statement that holds two more, as aws's firewall rules do.
func formatRecursiveSchema(depth int) string {
	hcl := "shape \"s0\" {\nattribute \"size\" {\ntype = number\noptional = true\n}\n}\n"
	for i := 1; i <= depth; i++ {
		hcl += fmt.Sprintf("shape \"s%d\" {\n", i)
		for _, name := range []string{"and", "or"} {
			hcl += fmt.Sprintf("block %q {\nnesting = \"list\"\nshape = \"s%d\"\n}\n", name, i-1)
		}
		hcl += "}\n"
	}
	return hcl + fmt.Sprintf("resource \"test_rule\" {\nshape = \"s%d\"\n}\n", depth)
}

func TestPagesRoundTripThroughDocsLoader(t *testing.T) {
	written, read := schematest.LoadPackage(t, formatRecursiveSchema(2)), schematest.LoadPackage(t, formatRecursiveSchema(2))
	owner := written.Find(model.Resource, "test_rule")
	owner.Annotations = map[string]*model.FieldAnnotations{"": {Docs: model.Facts{Description: "A rule."}}}
	owner.Body.Walk("", func(path string, _ *model.Field) bool {
		owner.Annotations[path] = &model.FieldAnnotations{Docs: model.Facts{Description: "At " + path + ", one of:\n* `or`: A word.\n  * Nested.\n\n~> Careful."}}
		return true
	})
	if diagnostics := loaddocs.Apply(read, &source.Source{IsDirectory: true, Directory: generatePages(t, written)}); len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	for path, use := range owner.Annotations {
		if actual := read.Find(model.Resource, "test_rule").Describe(path, &model.Field{}); actual != use.Docs.Description {
			t.Errorf("%s: %q became %q", path, use.Docs.Description, actual)
		}
	}
}

func TestAFoldedTypeIsDocumentedOnce(t *testing.T) {
	const depth = 12
	page := string(generatePages(t, schematest.LoadPackage(t, formatRecursiveSchema(depth)))["resources/rule.md"].Data)
	if actual := strings.Count(page, "### Nested Schema"); actual != 2*depth {
		t.Errorf("%d nested schemas, expected %d", actual, 2*depth)
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	pkg := schematest.LoadPackage(t, `
resource "test_a" {
  description = "<script>x</script> `+"`<b>`"+` [c](javascript:x) [d](https://registry.terraform.io/providers/example/test/latest/docs/resources/b)\n~~~\nopen"
}
resource "test_b" {}`)
	expected := "\\<script>x\\</script> `<b>` [c]\\(javascript:x) [d](https://registry.terraform.io/providers/example/test/latest/docs/resources/b)\n~~~\nopen\n~~~\n"
	if page := string(generatePages(t, pkg)["resources/a.md"].Data); !strings.HasSuffix(page, expected) {
		t.Errorf("got:\n%s", page)
	}
}
