package docs_test

import (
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

const repositorySchema = `
resource "test_barn" {
  description = "A *red* [barn](https://example.com)."
  attribute "id" {
    type     = string
    optional = true
    computed = true
  }
  attribute "size" {
    type     = number
    optional = true
    default  = 2
    replaces = true
  }
}
identity "test_barn" {
  attribute "region" {
    type     = string
    required = true
  }
}
resource "test_silo" {}
data "test_silo" {}
action "test_paint" {}
`

// loadRepository takes pairs of a path and its content.
func loadRepository(t *testing.T, files ...string) (*model.Package, error) {
	t.Helper()
	directory := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		directory[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	pkg := schematest.LoadPackage(t, repositorySchema)
	return pkg, loaddocs.Apply(pkg, &source.Source{Name: ".", IsDirectory: true, Directory: directory}).Err()
}

func TestRepositoryTemplatesRenderPages(t *testing.T) {
	pkg, err := loadRepository(t,
		"templates/resources/barn.md.tmpl", "{{.Name}} {{.Type | upper}} {{.Description | plainmarkdown | prefixlines \"> \"}}\r\n"+
			"{{range .ExampleFiles}}{{tffile .}}{{end}}\n{{codefile \"sh\" \"scripts/a.sh\"}}\n{{.SchemaMarkdown}}\n{{.IdentitySchemaMarkdown}}",
		"templates/data-sources.md.tmpl", "{{.ProviderShortName | title}}\n{{printf \"{{tffile %q}}\" .ExampleFile}}",
		"templates/guides/upgrade.md.tmpl", "---\nlayout: old\n---\n# Upgrading {{.ProviderName}}\n[Limits](../../docs#limits) [here](#a) [x](javascript:x)",
		"examples/resources/test_barn/resource-a.tf", "a = 1\n", "scripts/a.sh", "true\n",
		"examples/resources/test_barn/terraform.tfstate", "secret", "examples/data-sources/test_silo/data-source.tf", "b = 2",
		"examples/resources/test_silo/resource.tf", "c = 3", "examples/resources/test_silo/import.sh", "terraform import test_silo.a s1",
		"docs/resources/silo.md", "# test_silo\n\nStale output.")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := docs.Plan(&target.Job{Package: pkg})
	if err != nil {
		t.Fatal(err)
	}
	expected := map[string][]string{
		"index.md": {"page_title: \"test Provider\"\ndescription"},
		"resources/barn.md": {
			"test_barn RESOURCE > A red barn https://example.com.\n```terraform\na = 1\n```\n```sh\ntrue\n```\n## Schema",
			"Defaults to `2`. Changing this forces a new resource.", "### Read-Only\n\n- `id` (String) The ID of this resource.", "### Identity Schema\n\n#### Required\n\n- `region`",
		},
		"resources/silo.md":    {"## Example Usage\n\n```terraform\nc = 3", "terraform import test_silo.a s1"},
		"data-sources/silo.md": {"Test\n```terraform\nb = 2"},
		"actions/paint.md":     {"test_paint Action - terraform-provider-test", "# test_paint (Action)"},
		"guides/upgrade.md":    {"---\npage_title: \"Upgrading terraform-provider-test\"\n---", "/example/test/latest/docs#limits) [here](#a) [x]\\("},
	}
	if len(plan.Files) != len(expected) {
		t.Errorf("planned %d files, expected %d", len(plan.Files), len(expected))
	}
	for _, file := range plan.Files {
		page := string(file.Bytes())
		for _, part := range expected[file.Path] {
			if !strings.Contains(page, part) || strings.Contains(page, "Stale") {
				t.Errorf("%s lacks %q, or is stale:\n%s", file.Path, part, page)
			}
		}
	}
	if _, found := pkg.Documents.Read("examples/resources/test_barn/terraform.tfstate"); found {
		t.Error("a state file was kept")
	}
}

func TestInvalidTemplateIsAnErrorWithItsLine(t *testing.T) {
	for _, call := range []string{"{{.Nmae}}", "{{nothing}}", `{{tffile "missing.tf"}}`, `{{tffile "../outside.tf"}}`} {
		_, err := loadRepository(t, "templates/index.md.tmpl", "# Title\n"+call)
		if err == nil || !strings.HasPrefix(err.Error(), "templates/index.md.tmpl:2: error: invalid template") {
			t.Errorf("%s gave %v", call, err)
		}
	}
}

func TestUnrelatedTemplatesLeaveWrittenPagesRead(t *testing.T) {
	pkg, err := loadRepository(t, "templates/README.md", "Code templates.", "docs/resources/silo.md", "# test_silo\n\nStores grain.")
	if err != nil {
		t.Fatal(err)
	}
	if summary := pkg.Find(model.Resource, "test_silo").Summary(); summary != "Stores grain." {
		t.Errorf("the summary is %q, expected the text of the written page", summary)
	}
}
