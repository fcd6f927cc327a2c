package migrate

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

// expectSkippedEdit checks, for each reason, that the files stay as they are and that the reason is listed.
func (r releases) expectSkippedEdit(t *testing.T, inputsByReason map[string]files) {
	t.Helper()
	for reason, inputs := range inputsByReason {
		enterDirectory(t, inputs)
		if plan, remaining := r.planFix(t, "."); len(plan.Files) > 0 || !strings.Contains(remaining, reason) {
			t.Errorf("expected no edit and %q, and the result is\n%s\n%s", reason, plan.FormatPatch(), remaining)
		}
	}
}

func TestADataSourceLooksUpItsParent(t *testing.T) {
	schemas := loadReleases(t, `
data "test_server" {; attribute "name" {; type = string; required = true; }; attribute "group" {; type = string; required = true; }; }
-data "test_old_database" {; deprecated = "Use test_database instead."
-  attribute "server_name" {; type = string; required = true; }; attribute "group" {; type = string; required = true; }; }
+data "test_database" {; attribute "server_id" {; type = string; required = true; }; }
`)
	schemas.new.Find(model.DataSource, "test_database").Page = &model.Page{Examples: []model.Example{{HCL: `data "test_database" "x" { server_id = test_server.x.id }`}}}
	const before = "data \"test_old_database\" \"a\" {\n  server_name = \"main\" # Primary.\n  group       = var.group\n}\n"
	const expected = `data "test_database" "a" {
  server_id = data.test_server.a.id # Primary.
}

data "test_server" "a" {
  name  = "main"
  group = var.group
}
`
	enterDirectory(t, files{"main.tf": before})
	if remaining, actual := schemas.fixDirectory(t, "."), readFile(t, "main.tf"); actual != expected || remaining != "" {
		t.Errorf("the result is\n%s\n%s", actual, remaining)
	}
	schemas.expectSkippedEdit(t, map[string]files{"it holds server_name": {"main.tf": before + `data "test_server" "a" {}`}})
}

func TestEachRootImportsTheResourceOfACalledModule(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	const child = "resource \"test_sack\" \"a\" {}\n"
	inputs := files{
		"child/main.tf": child, "middle/main.tf": "module \"inner\" { source = \"../child\" }\n",
		"root/main.tf": "module \"one\" { source = \"../child\" }\nmodule \"two\" { source = \"../middle\" }\n",
	}
	enterDirectory(t, inputs)
	plan, _ := schemas.planFix(t, ".")
	if len(plan.Files) != 2 || plan.Files[0].isWrittenFirst || !plan.Files[1].isWrittenFirst {
		t.Fatalf("expected edits of the child, and first of the root:\n%s", plan.FormatPatch())
	}
	// The run is interrupted after the root module.
	requireSuccess(t, (&Plan{Files: plan.Files[1:]}).Write())
	remaining, root := schemas.fixDirectory(t, "."), readFile(t, "root/main.tf")
	if root != string(plan.Files[1].New) || readFile(t, "child/main.tf") != string(plan.Files[0].New) || remaining != "" {
		t.Errorf("the second run leaves\n%s\n%s", root, remaining)
	}
	for _, expected := range []string{"to = module.one.test_bag.a\n  id = var.one_test_bag_a_import_id", "to = module.two.module.inner.test_bag.a", `variable "two_inner_test_bag_a_import_id"`} {
		if !strings.Contains(root, expected) {
			t.Errorf("no %q in:\n%s", expected, root)
		}
	}
	schemas.expectSkippedEdit(t, map[string]files{
		"instances of its module are not known": {"child/main.tf": child, "main.tf": "module \"m\" {\nsource = \"./child\"\ncount = 2\n}\n"},
		"both called and applied":               {"main.tf": child, "example/main.tf": `module "m" { source = "../" }`},
		"JSON syntax":                           {"child/main.tf": child, "main.tf.json": `{"module": {"m": {"source": "./child"}}}`},
	})
}
