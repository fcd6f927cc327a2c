package schemagen_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
)

const secretsInProseSchema = `
package "test" {
  version = "1.0.0"
  source  = "example/test"
}
resource "test_db" {
  description = "A database whose password starts as madeup1x, for madeupuser."
  attribute "password" {
    type      = string
    optional  = true
    sensitive = true
    default   = "madeup1x"
  }
  attribute "user" {
    type      = string
    optional  = true
    sensitive = true
    default   = "madeupuser"
  }
  attribute "role" {
    type      = string
    optional  = true
    sensitive = true
    default   = "admin"
  }
  attribute "hint" {
    type        = string
    optional    = true
    description = "Shown while the password is madeup1x."
  }
}
resource "test_app" {
  attribute "url" {
    type     = string
    optional = true
  }
}
`

func TestSecretsAreMaskedInEveryTextOfThePackage(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"schema.hcl": secretsInProseSchema,
		"docs/resources/db.md": "# test_db\n\n## Example Usage\n\n### With madeup1x\n\nLog in as madeupuser.\n\n```hcl\n" +
			"resource \"test_db\" \"admin\" {\n  password = \"madeup1x\" # Replace madeup1x.\n  role = \"admin\"\n}\n" +
			"output \"hint\" {\n  value = test_db.admin.hint\n}\n```\n\n" +
			"## Rotating madeup1x\n\nRotate madeup1x.\n\n## Import\n\n```sh\nterraform import test_db.a id:madeup1x\n```\n",
		"docs/resources/app.md": "# test_app\n\nAn app for each admin.\n\n## Example Usage\n\n```hcl\n" +
			"resource \"test_app\" \"a\" {\n  url = <<EOT\ndb://a:madeup1x@host\nEOT\n}\n```\n",
		"docs/guides/start.md": "# Start\n\nLog in as `madeupuser` with madeup1x.\n",
	})
	pkg, _, err := schemagen.Load("schema.hcl", schemagen.SourceOptions{Docs: "docs"})
	if err != nil {
		t.Fatal(err)
	}
	// The other targets are the provider's own code and schemas, which need the values.
	targets := slices.DeleteFunc(schemagen.Targets(), func(id string) bool { return strings.HasPrefix(id, "terraform-") || id == "pulumi-schema" })
	if _, err := schemagen.Generate(pkg, schemagen.GenerateOptions{Out: "out", Targets: targets}); err != nil {
		t.Fatal(err)
	}
	assertNoSensitiveValue(t, "out")
	output := strings.Join(slices.Collect(maps.Values(importDirectory{t, "out"}.readFiles())), "")
	for _, expected := range []string{`admin = test.Db("admin",`, `role="(sensitive value)"`, "An app for each admin."} {
		if !strings.Contains(output, expected) {
			t.Errorf("no file has %q", expected)
		}
	}
}

func TestASecretIsMaskedInTheDescriptionOfAPulumiResource(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"schema.json": `{"name": "test", "version": "1.0.0",
		"types": {"test:index:Login": {"type": "object", "description": "Uses madeup2x.",
			"properties": {"keys": {"type": "string", "secret": true, "default": "madeup2x"}}}},
		"resources": {"test:index:Db": {"description": "The password is madeupword, and the key madeup2x.", "inputProperties": {
			"login": {"$ref": "#/types/test:index:Login"}, "password": {"type": "string", "secret": true, "default": "madeupword"}}}}}`})
	generateFrom(t, "schema.json", "out", []string{"docs", "site"})
	assertNoSensitiveValue(t, "out")
}
