package migrate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

func setExample(pkg *model.Package, typeName, body string) {
	example := model.Example{HCL: "resource \"" + typeName + "\" \"x\" {\n" + body + "\n}\n"}
	pkg.Find(model.Resource, typeName).Page = &model.Page{Examples: []model.Example{example}, Import: "By its ID."}
}

func TestABlockBecomesAResource(t *testing.T) {
	schemas := loadReleases(t, `
resource "test_server" {
  attribute "url" {; type = string; computed = true; }
- block "admin" {; nesting = "list"; deprecated = "Use test_server_admin instead."
-   attribute "login" {; type = string; required = true; }; attribute "shell" {; type = string; optional = true; }; }
}
resource "test_server_admin" {; attribute "server" {; type = string; required = true; }; attribute "login" {; type = string; required = true; }; }
`)
	setExample(schemas.new, "test_server_admin", "server = test_server.x.url")
	const before = `resource "test_server" "a" {
  provider = test.west
  for_each = var.servers

  # On call.
  admin {
    login = each.value.login
  }
}
`
	const expected = `resource "test_server" "a" {
  provider = test.west
  for_each = var.servers
}

# On call.
resource "test_server_admin" "a" {
  provider = test.west
  for_each = var.servers

  server = test_server.a[each.key].url

  login = each.value.login
}

import {
  for_each = var.test_server_admin_a_import_id
  to       = test_server_admin.a[each.key]
  id       = each.value
}

variable "test_server_admin_a_import_id" {
  description = "The import ID of test_server_admin.a, which was test_server.a.admin."
  type        = map(string)
}
`
	enterDirectory(t, files{"main.tf": before})
	if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "main.tf"); actual != expected || remaining != "" {
		t.Errorf("the result is\n%s\n%s", actual, remaining)
	}
	for expectedReason, inputs := range map[string]files{
		"it holds shell":     {"a/main.tf": strings.Replace(before, "login =", "shell =", 1)},
		"repeated":           {"a/main.tf": strings.Replace(before, "# On call.", "admin {}", 1)},
		"it is read":         {"a/main.tf": before + `output "o" { value = test_server.a["x"].admin }`},
		"is declared too":    {"a/main.tf": before + `resource "test_server_admin" "a" {}`},
		"only a root module": {"a/main.tf": before, "main.tf": `module "a" { source = "./a" }`},
	} {
		enterDirectory(t, inputs)
		if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "a/main.tf"); actual != inputs["a/main.tf"] || !strings.Contains(remaining, expectedReason) {
			t.Errorf("expected %q, and the result is\n%s\n%s", expectedReason, actual, remaining)
		}
	}
}

func TestMissingDocsAreNamedWhenARemovalRemains(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	for body, expected := range map[string]bool{"weight = {}": true, `style = "fat"`: false} {
		enterDirectory(t, files{"main.tf": `resource "test_box" "a" { ` + body + " }"})
		if remaining := schemas.fixDirectory(t, "."); strings.Contains(remaining, "--new-docs") != expected {
			t.Errorf("with %s there remains\n%s", body, remaining)
		}
	}
}

func TestExamplesRenameAFieldOfAReplacedBlock(t *testing.T) {
	schemas := loadReleases(t, `
resource "test_model" {
- block "scale" {; nesting = "list"; deprecated = "Use sku instead."; attribute "type" {; type = string; required = true; }; }
+ block "sku" {; nesting = "list"; attribute "name" {; type = string; required = true; }; }
}
`)
	const before = "resource \"test_model\" \"a\" {\n  scale {\n    type = var.type\n  }\n}\n"
	setExample(schemas.old, "test_model", "scale {\ntype = \"Standard\"\n}")
	for value, expected := range map[string]string{"Standard": strings.NewReplacer("scale", "sku", "type =", "name =").Replace(before), "S0": before} {
		setExample(schemas.new, "test_model", "sku {\nname = \""+value+"\"\n}")
		enterDirectory(t, files{"main.tf": before})
		if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "main.tf"); actual != expected {
			t.Errorf("with %s the result is\n%s\n%s", value, actual, remaining)
		}
	}
}

func TestAGuideRenamesAFieldOfAReplacedBlock(t *testing.T) {
	schemas := loadReleases(t, `
resource "test_rule" {
- block "incident_configuration" {; nesting = "list"; attribute "create" {; type = bool; required = true; }; }
+ block "incident" {; nesting = "list"; attribute "create_enabled" {; type = bool; required = true; }; }
}
`)
	schemas.new.Documents = model.Documents{{Path: "guides/upgrade.md", Text: "## `test_rule`\n\n" +
		"* `incident_configuration` was replaced by `incident`.\n* `incident_configuration.create` was replaced by `incident.create_enabled`.\n"}}
	const configuration = "resource \"test_rule\" \"a\" {\n  %s {\n    %s = true\n  }\n}\n"
	enterDirectory(t, files{"main.tf": fmt.Sprintf(configuration, "incident_configuration", "create")})
	if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "main.tf"); actual != fmt.Sprintf(configuration, "incident", "create_enabled") {
		t.Errorf("the result is\n%s\n%s", actual, remaining)
	}
}

func TestAnArgumentThatSelectsAParentFollowsItsSuccessor(t *testing.T) {
	schemas := loadReleases(t, `
resource "test_app" {; attribute "group" {; type = string; required = true; }; attribute "object_id" {; type = string; computed = true; }; attribute "url" {; type = string; computed = true; }; }
resource "test_key" {
- attribute "app_object_id" {; type = string; optional = true; deprecated = "Use app_path instead."; }
- attribute "group" {; type = string; optional = true; deprecated = "Use app_path instead."; }
- attribute "app_path" {; type = string; optional = true; }
+ attribute "app_path" {; type = string; optional = true; deprecated = "Use locator instead."; }
+ attribute "locator" {; type = string; optional = true; }
}
`)
	setExample(schemas.new, "test_key", "locator = test_app.x.url")
	const prefix = "resource \"test_app\" \"a\" { group = var.group }\nresource \"test_key\" \"a\" {\n"
	for before, expected := range map[string]string{
		"app_object_id = test_app.a.object_id\n":           "locator = test_app.a.url\n",
		"app_path = test_app.a.url\ngroup = var.group\n":   "app_path = test_app.a.url\n",
		"app_path = test_app.a.url\ngroup = var.another\n": "app_path = test_app.a.url\ngroup = var.another\n",
	} {
		enterDirectory(t, files{"main.tf": prefix + before + "}\n"})
		if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "main.tf"); actual != prefix+expected+"}\n" {
			t.Errorf("the result is\n%s\n%s", actual, remaining)
		}
	}
}
