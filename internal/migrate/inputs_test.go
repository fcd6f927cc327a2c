package migrate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

func TestSettingWithKnownInputValueIsKept(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	const module = "variable \"weight\" { default = null }\nresource \"test_box\" \"a\" {\n  weight = var.weight\n}\n"
	const call = "variable \"boxes\" { default = %s }\nmodule \"a\" {\n source = \"./a\"\n for_each = var.boxes\n weight = %s\n}\n"
	for _, test := range []struct {
		name, boxes, weight, variableFile string
		expectedToStay                    bool
	}{
		{"no instance", "{}", "each.value.weight", "", false},
		{"no instance sets it", "{ a = {} }", `lookup(each.value, "weight", null)`, "other = 1", false},
		{"an instance sets it", "{ a = {}, b = { weight = {} } }", "try(each.value.weight, null)", "", true},
		{"a variable file", "{}", "each.value.weight", "boxes = {}", true},
		{"a resource", "{ a = 1 }", "try(test_jar.a.public, null)", "", true},
		{"an unknown function", "{ a = 1 }", `try(jsondecode("{}"), null)`, "", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			enterDirectory(t, files{"a/main.tf": module, "main.tf": fmt.Sprintf(call, test.boxes, test.weight), "prod.tfvars": test.variableFile})
			remaining, edited := schemas.fixDirectory(t, "."), readFile(t, "a/main.tf")
			if (edited == module) != test.expectedToStay || (remaining != "") != test.expectedToStay {
				t.Errorf("the result is\n%s\n%s", edited, remaining)
			}
		})
	}
}

func TestAParentsNameBecomesItsID(t *testing.T) {
	const locator = `attribute "name" {; type = string; required = true; }; attribute "group" {; type = string; required = true; }`
	schemas := loadReleases(t, `
resource "test_server" {; `+locator+`; attribute "url" {; type = string; computed = true; }; }
resource "test_table" {
- attribute "server_name" {; type = string; required = true; deprecated = "Use parent_url instead."; }
- attribute "group" {; type = string; required = true; }
+ attribute "parent_url" {; type = string; required = true; }
}
`)
	const configuration = "resource \"test_server\" \"a\" {\n  group = var.group\n}\nresource \"test_table\" \"a\" {\n%s}\n"
	for _, test := range []struct{ example, before, expected string }{
		{"test_server.x.url", "server_name = test_server.a.name\ngroup = var.group\n", "parent_url = test_server.a.url\n"},
		{"test_server.x.url", "server_name = test_server.a[0].name\ngroup = test_server.a[0].group\n", "parent_url = test_server.a[0].url\n"},
		{"test_server.x.url", "server_name = test_server.a[each.key].name\ngroup = var.other\n", "parent_url = test_server.a[each.key].url\ngroup = var.other\n"},
		{"test_server.x.url", "server_name = var.name\n", "server_name = var.name\n"},
		{"test_other.x.url", "server_name = test_server.a.name\n", "server_name = test_server.a.name\n"},
	} {
		example := model.Example{HCL: "resource \"test_table\" \"x\" { parent_url = " + test.example + " }\n"}
		schemas.new.Find(model.Resource, "test_table").Page = &model.Page{Examples: []model.Example{example}}
		enterDirectory(t, files{"main.tf": fmt.Sprintf(configuration, test.before)})
		schemas.fixDirectory(t, ".")
		if actual := readFile(t, "main.tf"); actual != fmt.Sprintf(configuration, test.expected) {
			t.Errorf("the result is\n%s", actual)
		}
	}
}

func TestTypeIsKeptWithItsParent(t *testing.T) {
	const server = `attribute "name" {; type = string; optional = true; }`
	const database = `attribute "server_name" {; type = string; required = true; }`
	schemas := loadReleases(t, `
-resource "test_server" {; deprecated = "Use test_cluster instead."; `+server+`; attribute "legacy" {; type = bool; optional = true; }; }
resource "test_cluster" {; `+server+`; }
-resource "test_database" {; deprecated = "Use test_cluster_database instead."; `+database+`; }
resource "test_cluster_database" {; `+database+`; }
`)
	example := model.Example{HCL: "resource \"test_database\" \"x\" { server_name = test_server.x.name }\n"}
	schemas.old.Find(model.Resource, "test_database").Page = &model.Page{Examples: []model.Example{example}}
	for _, test := range []struct{ serverBody, serverName, expectedReason string }{
		{"", "test_server.a.name", ""},
		{"legacy = true", "test_server.a.name", "must be replaced first"},
		{"", "var.name", "selects a test_server"},
	} {
		enterDirectory(t, files{"main.tf": fmt.Sprintf("resource \"test_server\" \"a\" { %s }\nresource \"test_database\" \"a\" { server_name = %s }\n", test.serverBody, test.serverName)})
		remaining, edited := schemas.fixDirectory(t, "."), readFile(t, "main.tf")
		if !strings.Contains(remaining, test.expectedReason) || strings.Contains(edited, "test_cluster_database") != (test.expectedReason == "") {
			t.Errorf("the result is\n%s\n%s", edited, remaining)
		}
	}
}

func TestFollowUpsHaveTheirEditedPositions(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	enterDirectory(t, files{"main.tf": "resource \"test_sack\" \"a\" {}\nresource \"test_sack\" \"b\" {}\n"})
	plan, _ := schemas.planFix(t, ".")
	lines, followUps := strings.Split(string(plan.Overlay["main.tf"]), "\n"), plan.ListFollowUps()
	if len(followUps) != 4 || lines[followUps[3].Line-1] != `resource "test_bag" "b" {}` || !strings.Contains(followUps.Error(), "state rm") {
		t.Errorf("the follow-ups are %v", followUps)
	}
}

func TestAnUnreadModuleIsListedOnce(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	enterDirectory(t, files{"main.tf": `module "remote" { source = "a/b/c" }`})
	if remaining := schemas.fixDirectory(t, "."); strings.Count(remaining, "warning") != 1 || !strings.Contains(remaining, "module.remote was not read") {
		t.Errorf("expected one warning:\n%s", remaining)
	}
}
