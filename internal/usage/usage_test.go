package usage

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const boxReleases = `
provider {
- attribute "endpoint" {; type = string; optional = true; }
}
resource "test_box" {
- attribute "colour" {; type = string; optional = true; }
- attribute "serial" {; type = string; computed = true; }
  attribute "size" {
    type = number
-   optional = true
+   required = true
  }
+ attribute "shiny" {; type = bool; optional = true; }
  block "lid" {
    nesting = "list"
-   attribute "hinge" {; type = string; optional = true; }
    attribute "label" {; type = string; optional = true; }
  }
}
-resource "test_crate" {}
-ephemeral "test_key" {}
-data "test_lookup" {}
-function "parse" { returns = string }
`

const (
	openBox  = "resource \"test_box\" \"a\" {\n  size = 1\n"
	box      = openBox + "}\n"
	crate    = `resource "test_crate" "c" {}`
	manifest = ".terraform/modules/modules.json"
)

func TestConfiguration(t *testing.T) {
	manyCalls := "module \"last\" { source = \"./m\" }\n"
	for i := range 40 {
		manyCalls = fmt.Sprintf("module \"m%d\" {\n source = \"./m\"\n size = 1\n}\n", i) + manyCalls
	}
	for name, test := range map[string]struct {
		usedBy   string
		files    files
		expected []string
	}{
		"nothing that changed": {".", files{"main.tf": openBox + "  lid { label = 1 }\n}\noutput \"o\" {\n value = test_box.a.size\n depends_on = [test_box.a]\n}"}, nil},
		"set, read and omitted": {".", files{
			"main.tf": "\ufeffresource \"test_box\" \"a\" {\r\n  count = 2\r\n  colour = null\r\n}\r\nlocals {\r\n  s = \"x${test_box.a[local.i].serial}\"\r\n}\r\n",
		}, []string{"test_box.colour test_box.a@main.tf:3", "test_box.serial test_box.a@main.tf:6", "test_box.size test_box.a@main.tf:1"}},
		"a line is listed once however often its module is called": {"stack", files{
			"stack/main.tf": "module \"x\" { source = \"../box\" }\nmodule \"y\" { source = \"../box\" }",
			"box/BOX.TF":    openBox + "  dynamic \"lid\" {\n    for_each = []\n    content { hinge = 1 }\n  }\n}",
		}, []string{"test_box.lid.hinge module.x.test_box.a@box/BOX.TF:5"}},
		"only the last of many calls omits a variable": {".", files{
			"main.tf": manyCalls, "m/main.tf": "variable \"size\" { default = null }\nresource \"test_box\" \"a\" { size = var.size }",
		}, []string{"test_box.size module.m39.test_box.a@m/main.tf:2?"}},
		"a module that calls itself, and an installed one": {".", files{
			"main.tf": "module \"far\" {\n source = \"example/far/test\"\n version = \"~> 1.2\"\n}", "loop/main.tf": "module \"again\" { source = \"./\" }",
			manifest:                         `{"Modules": [{"Key": "far", "Source": "registry.opentofu.org/example/far/test", "Version": "1.3.0", "Dir": ".terraform/modules/far"}]}`,
			".terraform/modules/far/main.tf": crate,
		}, []string{"test_crate module.far.test_crate.c@.terraform/modules/far/main.tf:1"}},
		"a linked directory, a cycle of links, and a hidden directory": {"stacks", files{
			"stacks/prod": "-> ../shared/prod", "stacks/loop": "-> .", "stacks/.dev/main.tf": crate,
			"shared/prod/main.tf": `module "m" { source = "../m" }`, "shared/m/main.tf": crate,
		}, []string{"test_crate module.m.test_crate.c@shared/m/main.tf:1 test_crate.c@stacks/.dev/main.tf:1"}},
		"several files of one module": {"main.tf outputs.tf", files{"main.tf": box, "outputs.tf": `output "o" { value = test_box.a.serial }`},
			[]string{"test_box.serial test_box.a@outputs.tf:1"}},
		"a reference to a resource in a file that is not named": {"outputs.tf", files{"main.tf": box, "outputs.tf": `output "o" { value = test_box.a["k"].serial }`},
			[]string{"test_box.serial test_box.a@outputs.tf:1"}},
		"the resource prefix":        {".", files{"main.tf": box + `output "o" { value = resource.test_box.a.serial }`}, []string{"test_box.serial test_box.a@main.tf:4"}},
		"a whole object is in doubt": {"main.tf", files{"main.tf": box + `output "o" { value = test_box.a.lid[*] }`}, []string{"test_box.lid.hinge test_box.a@main.tf:4?"}},
		"an import reads every argument but its target": {".", files{"main.tf": box + "import {\n to = test_box.a\n id = each.key\n for_each = toset([test_box.a.serial])\n}"},
			[]string{"test_box.serial test_box.a@main.tf:7"}},
		"moved and removed blocks use nothing": {".", files{"main.tf": box + "moved {\n from = test_crate.c\n to = test_box.a\n}\nremoved { from = test_crate.d }"}, nil},
		"JSON syntax": {".", files{"main.tf.json": `{"resource": {"test_box": {"a": {"size": "${provider::test::parse(1)}", "lid": [{"hinge": "x"}],
			"dynamic": {"lid": {"for_each": [], "content": {"hinge": 1}}}, "lifecycle": {"ignore_changes": ["colour"]}}}},
			"output": {"o": {"value": "\n\n${test_box.a.serial}", "depends_on": ["test_box.a"]}}}`,
		}, []string{
			"function.parse provider::test::parse@main.tf.json:1", "test_box.colour test_box.a@main.tf.json:2",
			"test_box.lid.hinge test_box.a@main.tf.json:1 test_box.a@main.tf.json:2", "test_box.serial test_box.a@main.tf.json:3",
		}},
		"a check in JSON syntax": {".", files{"main.tf": box, "c.tf.json": `{"check": {"a": {"assert": {"condition": "${test_box.a.serial}"}}}}`},
			[]string{"test_box.serial test_box.a@c.tf.json:1"}},
		"test, query and component files": {".", files{
			"main.tf":             box,
			"tests/a.tftest.hcl":  "provider \"test\" { endpoint = 1 }\nrun \"a\" {\n assert { condition = test_box.a.serial }\n}",
			"b.tftest.json":       `{"mock_provider": {"test": {"mock_resource": {"test_box": {"defaults": {"colour": "x"}}}}}}`,
			"q.tfquery.hcl":       `provider "test" { endpoint = 1 }`,
			"s/c.tfcomponent.hcl": "provider \"test\" \"p\" {\n config { endpoint = 1 }\n}",
		}, []string{
			"provider.endpoint provider.test@q.tfquery.hcl:1 provider.test.p@s/c.tfcomponent.hcl:2 provider.test@tests/a.tftest.hcl:1",
			"test_box.colour mock_resource.test_box@b.tftest.json:1", "test_box.serial test_box.a@tests/a.tftest.hcl:3",
		}},
		"a Terragrunt unit with a local source and a generated provider": {"live", files{
			"live/root.hcl":            "generate \"p\" {\n path = \"p.tf\"\n contents = <<EOT\nprovider \"test\" {\n endpoint = \"${local.url}\"\n}\nEOT\n}",
			"live/prod/terragrunt.hcl": "include { path = find_in_parent_folders(\"root.hcl\") }\nterraform { source = \"../../modules//crate\" }",
			"modules/crate/main.tf":    crate,
		}, []string{"provider.endpoint provider.test@live/root.hcl:5", "test_crate test_crate.c@modules/crate/main.tf:1"}},
		"another provider with the same types": {".", files{"main.tf": box + `
			terraform {
			  required_providers { test-beta = { source = "example/test-beta" } }
			}
			resource "test_crate" "c" { provider = test-beta.west }
			output "o" { value = test_crate.c }`}, nil},
		"override files": {".", files{
			"main.tf": "module \"m\" { source = \"./m\" }\nresource \"test_box\" \"a\" {\n lid { hinge = 1 }\n}", "m/main.tf": box,
			"override.tf": "module \"m\" { x = 1 }\nresource \"test_box\" \"a\" {\n size = 1\n lid {}\n}",
		}, nil},
		"a replaced .tf file is in doubt": {".", files{"main.tf": crate, "main.tofu": box}, []string{"test_crate test_crate.c@main.tf:1?"}},
	} {
		t.Run(name, func(t *testing.T) {
			actual, diagnostics := filterReport(t, boxReleases, test.usedBy, test.files)
			if !slices.Equal(actual, test.expected) || diagnostics != "" {
				t.Errorf("kept %q\nexpected %q\n%s", actual, test.expected, diagnostics)
			}
		})
	}
}

func TestDataFlowIsTracked(t *testing.T) {
	const declared = "resource \"test_box\" \"a\" {\n for_each = {}\n size = 1\n}\nlocals { first = values(test_box.a)[0] }\n"
	for expression, expected := range map[string]string{
		"local.first.serial": "certain", `lookup(local.first, "serial", "")`: "certain", "[for b in test_box.a : b.serial]": "certain",
		"values(test_box.a)[*].serial": "certain", `try(test_box.a.k, null)["serial"]`: "certain", "element([local.first], 0).serial": "certain",
		"test_box.a": "doubt", "local.first[var.name]": "doubt", "{ a = local.first }": "doubt", "[for v in local.first : v]": "doubt",
		"jsonencode(local.first)": "doubt", "merge(local.first, {})": "doubt",
		"local.first.size": "", "length(test_box.a)": "", "{ for k, b in test_box.a : k => b.size }": "", "local.first != null": "",
		"[for test_box in [] : test_box.a.serial]": "",
	} {
		kept, diagnostics := filterReport(t, boxReleases, ".", files{"main.tf": declared + "output \"o\" { value = " + expression + " }"})
		actual := ""
		if index := slices.IndexFunc(kept, func(line string) bool { return strings.HasPrefix(line, "test_box.serial") }); index >= 0 {
			actual = map[bool]string{true: "doubt", false: "certain"}[strings.HasSuffix(kept[index], "?")]
		}
		if actual != expected || diagnostics != "" {
			t.Errorf("%s kept %q, expected %q %s", expression, kept, expected, diagnostics)
		}
	}
}

func TestSnapshots(t *testing.T) {
	stateless := []string{"ephemeral.test_key s?", "function.parse s?", "provider.endpoint provider.test?"}
	for name, test := range map[string]struct {
		content  string
		expected []string
	}{
		"state": {`{"version": 4, "terraform_version": "1.9.0", "resources": [
			{"type": "test_crate", "name": "c", "provider": "provider[\"example.com/a/test-beta\"]", "instances": [{}]},
			{"module": "module.m[\"SECRET]\"]", "mode": "managed", "type": "test_box", "name": "a", "instances": [
				{"index_key": "SECRET", "attributes": {"size": 1, "colour": null, "serial": "SECRET", "lid": [{"hinge": "", "label": "x"}]}}]}]}`,
			append(stateless, "test_box.serial module.m.test_box.a?")},
		"shown state": {`{"terraform_version": "1.9.0", "values": {"root_module": {"child_modules": [
			{"address": "module.m", "resources": [{"mode": "managed", "type": "test_crate", "name": "c", "values": {}}]}]}}}`,
			append(stateless, "test_crate module.m.test_crate.c")},
		"a plan with unknown values": {`{"terraform_version": "1.15.5",
			"planned_values": {"root_module": {"resources": [{"address": "test_box.a", "type": "test_box", "name": "a", "values": {"size": 1, "lid": [{}]}}]}},
			"resource_changes": [{"address": "test_box.a", "change": {"after_unknown": {"colour": true, "lid": [{"hinge": true}]}}}],
			"configuration": {"root_module": {"outputs": {"o": {"expression": {"references": ["test_box.a.serial", "test_box.a"]}}},
				"resources": [{"address": "test_box.a", "type": "test_box", "name": "a", "expressions": {"colour": {"references": ["var.c"]}}}]}}}`,
			append(stateless, "test_box.colour test_box.a", "test_box.lid.hinge test_box.a", "test_box.serial test_box.a")},
		"a stack export": {`{"version": 3, "deployment": {"resources": [
			{"urn": "urn:a", "type": "test:index/box:Box", "inputs": {"lids": {"4dabf18193072939515e22adb298388d": "1", "ciphertext": "SECRET"}}}]}}`,
			[]string{"data.test_lookup s?", "function.parse s?", "test_box.lid.hinge urn:a?", "test_box.size urn:a"}},
	} {
		if actual, diagnostics := filterReport(t, boxReleases, "s", files{"s": test.content}); !slices.Equal(actual, test.expected) || diagnostics != "" {
			t.Errorf("%s kept %q\nexpected %q\n%s", name, actual, test.expected, diagnostics)
		}
	}
}

func TestUnreadCodeKeepsEveryChangeInDoubt(t *testing.T) {
	const call = "module \"far\" {\n source = \"example/far/test\"\n version = \"2.0.0\"\n}"
	install := func(source, version string) files {
		return files{"main.tf": call, "far/.keep": "", ".terraform/far/main.tf": box,
			manifest: fmt.Sprintf(`{"Modules": [{"Key": "far", "Source": %q, "Version": %q, "Dir": ".terraform/far"}]}`, source, version)}
	}
	for name, inputs := range map[string]files{
		"not installed":    {"main.tf": call},
		"another source":   install("example/near/test", "2.0.0"),
		"another version":  install("example/far/test", "1.0.0"),
		"remote unit":      {"terragrunt.hcl": `terraform { source = "git::https://example.com/a.git" }`},
		"computed include": {"terragrunt.hcl": `include { path = local.path }`},
		"remote component": {"a.tfcomponent.hcl": `component "c" { source = "example/far/test" }`},
	} {
		kept, diagnostics := filterReport(t, boxReleases, ".", inputs)
		if len(kept) != 9 || strings.Count(strings.Join(kept, ""), ":1?") != 9 || !strings.Contains(diagnostics, "is kept") {
			t.Errorf("%s kept %q\n%s", name, kept, diagnostics)
		}
	}
	kept, _ := filterReport(t, boxReleases, ". state", files{"main.tf": call, "state": `{"version": 4, "terraform_version": "1.9.0", "resources": [
		{"module": "module.far[0].module.inner", "type": "other_thing", "name": "a", "instances": [{}]}]}`})
	if expected := []string{"ephemeral.test_key module.far@main.tf:1?", "function.parse module.far@main.tf:1?"}; !slices.Equal(kept, expected) {
		t.Errorf("with state kept %q, expected %q", kept, expected)
	}
}

func TestUnreadCodeKeepsNoChangeToDocs(t *testing.T) {
	const releases = "resource \"test_box\" {\n- description = \"A box.\"\n+ description = \"A crate.\"\n}\n"
	if kept, _ := filterReport(t, releases, ".", files{"main.tf": `module "far" { source = "example/far/test" }`}); len(kept) > 0 {
		t.Errorf("kept %q, expected nothing", kept)
	}
}

// The argument becomes required, so the change is kept when its value may be null.
func TestValueThatMayBeNull(t *testing.T) {
	const declared = `
		variable "unset" { default = null }
		variable "filled" { default = null }
		variable "emptied" { default = 1 }
		variable "plain" {}
		resource "other_thing" "b" {}
		locals {
			unset  = var.unset
			filled = "x${var.unset}"
			loop   = local.loop
		}
	`
	for value, mayBeNull := range map[string]bool{
		"var.unset": true, `"${local.unset}"`: true, "var.emptied": true, "var.plain.size": true, "each.value.size": true,
		"try(1, null)": true, "one([])": true, "local.loop": true, "var.plain ? 1 : null": true,
		"var.filled": false, "var.plain": false, "local.filled": false, "other_thing.b.size": false, "coalesce(var.unset, 1)": false,
	} {
		kept, diagnostics := filterReport(t, boxReleases, ".", files{
			"main.tf":     "module \"m\" {\n source = \"./m\"\n filled = 1\n emptied = null\n}",
			"m/main.tf":   declared + "resource \"test_box\" \"a\" { size = " + value + " }",
			"m/x.tf.json": fmt.Sprintf(`{"resource": {"test_box": {"j": {"size": %q}}}}`, "${"+value+"}"),
		})
		if useCount := strings.Count(strings.Join(kept, ""), "module.m.test_box."); mayBeNull && useCount != 2 || !mayBeNull && useCount != 0 || diagnostics != "" {
			t.Errorf("%s kept %q %s", value, kept, diagnostics)
		}
	}
}

func TestProviderWithoutABlock(t *testing.T) {
	const releases = "resource \"test_box\" {}\n+provider {; attribute \"token\" {; type = string; required = true; }; }\n"
	kept, _ := filterReport(t, releases, ".", files{"main.tf": `module "m" { source = "./m" }`, "m/main.tf": `resource "test_box" "a" {}`})
	if expected := []string{"provider.token provider.test?"}; !slices.Equal(kept, expected) {
		t.Errorf("kept %q, expected %q", kept, expected)
	}
}

func TestDiagnosticsNameTheCause(t *testing.T) {
	for _, test := range []struct {
		expected string
		files    files
	}{
		{"x/main.tf:1:", files{"x/main.tf": "resource {"}},
		{"x/main.tf.json:2:", files{"x/main.tf.json": "{\"locals\":\n{\"a\": \"${\"}}"}},
		{"a module cannot be read", files{"x/main.tf": `module "gone" { source = "./gone" }`}},
		{"no Terraform configuration", files{"x/Pulumi.yaml": ""}},
		{"unused", files{"x/main.tf": `resource "other_thing" "a" {}`}},
		{"unused", files{"x": `{"format_version": "1.0"}`}},
		{"unused", files{"x": `{"deployment": {"resources": [{"type": "other:index/box:Box"}]}}`}},
		{"x:1:", files{"x": `{"SECRET": SECRET}`}},
		{"neither Terraform state", files{"x": `{"resources": "SECRET"}`}},
		{"neither Terraform state", files{"x": `{"format_version": "1.0", "provider_schemas": {}}`}},
		{"encrypted", files{"x": `{"encrypted_data": "SECRET"}`}},
		{"which the old release lacks", files{"x": `{"deployment": {"resources": [{"type": "test:s3/box:Box"}]}}`}},
	} {
		if _, diagnostics := filterReport(t, boxReleases, "x", test.files); !strings.Contains(diagnostics, test.expected) || strings.Contains(diagnostics, "SECRET") {
			t.Errorf("diagnostics are %q, expected %q", diagnostics, test.expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("resource \"test_box\" \"a\" {\n size = local.a\n lid = [{ (var.k) = self.lid[*].hinge }]\n}\nlocals { a = test_box.a[0].serial }")
	f.Add(`{"resource": {"test_box": {"a": {"size": "${try(var.a, null)}", "dynamic": {"lid": {"for_each": 1}}}}}, "variable": {"a": {"default": null}}}`)
	f.Add(`{"version": 4, "terraform_version": "1", "resources": [{"module": "module.m", "type": "test_box", "instances": [{"attributes": {"lid": [{}]}}]}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		// A module's source or a link could lead out of the directory.
		if strings.Contains(strings.ReplaceAll(content, "resource", ""), "source") || strings.HasPrefix(content, "->") {
			t.Skip()
		}
		for _, name := range []string{"main.tf", "main.tf.json", "state"} {
			kept, _ := filterReport(t, boxReleases, name, files{name: content})
			if slices.ContainsFunc(kept, func(change string) bool { return strings.HasPrefix(change, "test_box.shiny") }) {
				t.Errorf("%s keeps an addition", name)
			}
		}
	})
}

func TestVariableFileMakesAValueNull(t *testing.T) {
	const releases = "resource \"test_barn\" {\nattribute \"name\" {\ntype = string\n- optional = true\n+ required = true\n}\n}\n"
	const configuration = "variable \"name\" {}\nresource \"test_barn\" \"a\" { name = var.name }\n"
	for _, test := range []struct {
		path, content string
		expectedCount int
	}{
		{"terraform.tfvars", `name = "a"`, 0},
		{"terraform.tfvars", "name = null", 1},
		{"envs/prod/main.tfvars.json", `{"name": null}`, 1},
	} {
		kept, _ := filterReport(t, releases, ".", files{"main.tf": configuration, test.path: test.content})
		if len(kept) != test.expectedCount {
			t.Errorf("%+v keeps %q", test, kept)
		}
	}
}
