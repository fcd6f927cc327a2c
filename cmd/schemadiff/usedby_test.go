package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/schematest"
)

func writeUpgrade(t *testing.T) {
	t.Chdir(t.TempDir())
	const format = "package \"shop\" { source = \"example/shop\" }\nresource \"shop_cart\" {\n%s}\n"
	attribute := func(name, rest string) string {
		return "attribute \"" + name + "\" {\ntype = string\noptional = true\n" + rest + "}\n"
	}
	writeFile(t, "old.hcl", strings.Replace(format, "%s", attribute("colour", "successor = \"paint\"\n")+attribute("size", ""), 1))
	writeFile(t, "new.hcl", strings.Replace(format, "%s", attribute("paint", ""), 1))
}

func TestGateRequiresPathThatUsesProvider(t *testing.T) {
	writeUpgrade(t)
	writeFile(t, "other/main.tf", `resource "other_thing" "a" {}`)
	writeFile(t, "shown.json", `{"format_version": "1.0"}`)
	writeFile(t, "stack/main.tf", `resource "shop_cart" "a" {}`)
	for _, path := range []string{"other", "shown.json"} {
		_, stderr := runCommand(t, 2, "old.hcl", "new.hcl", "--used-by", path, "--fail-on", "breaking")
		assertContains(t, stderr, "no --used-by path uses shop")
		_, stderr = runCommand(t, 0, "old.hcl", "new.hcl", "--used-by", path)
		assertContains(t, stderr, "nothing here uses shop")
		runCommand(t, 0, "old.hcl", "new.hcl", "--used-by", path, "--used-by", "stack", "--fail-on", "breaking")
	}
}

func TestFix(t *testing.T) {
	const original = "resource \"shop_cart\" \"a\" {\n  colour = 1\n}\n"
	writeUpgrade(t)
	writeFile(t, "stack/main.tf", original)
	fix := []string{"old.hcl", "new.hcl", "--used-by", "stack", "--fail-on", "breaking", "--fix"}
	patch, _ := runCommand(t, 1, append(fix, "--dry-run")...)
	if !strings.HasPrefix(patch, "--- a/stack/main.tf\n") || !strings.HasSuffix(patch, "+  paint = 1\n }\n") || readFile(t, "stack/main.tf") != original {
		t.Errorf("--dry-run printed\n%s\nand left\n%s", patch, readFile(t, "stack/main.tf"))
	}
	_, stderr := runCommand(t, 0, fix...)
	assertContains(t, stderr+readFile(t, "stack/main.tf"), "edited stack/main.tf", "paint = 1")

	writeFile(t, "stack/more.tf", "resource \"shop_cart\" \"b\" {\n  size = 1\n}\n")
	_, stderr = runCommand(t, 1, fix...)
	assertContains(t, stderr, "stack/more.tf:2: warning: shop_cart.size in shop_cart.b was not fixed")

	for expected, flags := range map[string][]string{
		"needs Terraform configuration": {"--fix"}, "needs --fix": {"--dry-run"}, "needs whole modules": {"--fix", "--used-by", "stack/main.tf"},
	} {
		_, stderr := runCommand(t, 2, append([]string{"old.hcl", "new.hcl"}, flags...)...)
		assertContains(t, stderr, expected)
	}
}

func TestLockFileErrors(t *testing.T) {
	writeUpgrade(t)
	writeFile(t, "a.lock.hcl", `provider "example.com/a/other" { version = "1.0.0" }`)
	writeFile(t, "broken.lock.hcl", "\nprovider \"shop\" {}")
	_, stderr := runCommand(t, 2, "a.lock.hcl", "new.hcl")
	assertContains(t, stderr, "does not select the provider example/shop")
	_, stderr = runCommand(t, 2, "a.lock.hcl", "broken.lock.hcl")
	assertContains(t, stderr, "broken.lock.hcl:2:1")
	writeFile(t, "empty.lock.hcl", "\n")
	_, stderr = runCommand(t, 2, "empty.lock.hcl", "a.lock.hcl")
	assertContains(t, stderr, "the lock file is empty")
	stdout, _ := runCommand(t, 0, "a.lock.hcl", "a.lock.hcl", "--fail-on", "risky")
	assertContains(t, stdout, "No provider has another version")
}

func TestJSONCommentKeyInAnExpressionIsEvaluated(t *testing.T) {
	writeUpgrade(t)
	writeFile(t, "stack/main.tf", `resource "shop_cart" "a" {}`)
	for body, expectedStatus := range map[string]int{
		`"value": {"//": "${shop_cart.a.size}"}`:          1,
		`"value": {"//": [{"a": "${shop_cart.a.size}"}]}`: 1,
		`"value": 1, "//": "${shop_cart.a.size}"`:         0,
		`"value": 1, "precondition": {"//": "${ text"}`:   0,
	} {
		writeFile(t, "stack/output.tf.json", `{"output": {"o": {`+body+`}}}`)
		runCommand(t, expectedStatus, "old.hcl", "new.hcl", "--used-by", "stack", "--fail-on", "breaking")
	}
}

func TestUsesInAReplacedFileCountForTheGate(t *testing.T) {
	writeUpgrade(t)
	const original = "resource \"shop_cart\" \"a\" {\n  size = 1\n}\n"
	writeFile(t, "stack/main.tf", original)
	writeFile(t, "stack/main.tofu", `resource "shop_cart" "a" {}`)
	writeFile(t, "stack/shared.tf", "resource \"shop_cart\" \"b\" {\n  colour = 1\n}\n")
	stdout, _ := runLine(t, 1, "old.hcl new.hcl --used-by stack --fail-on breaking --fix --format json")
	assertContains(t, stdout, "stack/main.tf", "in_doubt")
	assertContains(t, readFile(t, "stack/shared.tf"), "{\n  paint = 1\n}")
}

func TestFixAppliesAStatedMigration(t *testing.T) {
	t.Chdir(t.TempDir())
	const schema = "package \"shop\" { source = \"example/shop\" }\nresource %q {\nattribute %q {\ntype = %s\noptional = true\n}\n}\n"
	writeFile(t, "old.hcl", fmt.Sprintf(schema, "shop_cart", "size", "number"))
	writeFile(t, "new.hcl", fmt.Sprintf(schema, "shop_basket", "volume", "number"))
	writeFile(t, "stack/main.tf", "resource \"shop_cart\" \"a\" {\n  size = 1\n}\noutput \"o\" { value = shop_cart.a.size }\n")
	fix := []string{"old.hcl", "new.hcl", "--used-by", "stack", "--fail-on", "breaking", "--fix", "--overrides", "overrides.hcl"}

	writeFile(t, "overrides.hcl", "override \"shop_cart.size\" { successor = \"volume\" }\noverride \"shop_cart\" { successor = \"shop_bag\" }\n")
	_, stderr := runCommand(t, 1, fix...)
	assertContains(t, stderr, "overrides.hcl:1:", "neither release has shop_cart.size", "overrides.hcl:2:", `the new release has no "shop_bag"`)

	writeFile(t, "overrides.hcl", "override \"shop_cart\" {\nsuccessor = \"shop_basket\"\nfield \"size\" { successor = \"volume\" }\n}\n")
	_, stderr = runCommand(t, 0, fix...)
	assertContains(t, readFile(t, "stack/main.tf"), `resource "shop_basket" "a"`, "volume = 1", "shop_basket.a.volume")
	if strings.Contains(stderr, "overrides.hcl") {
		t.Errorf("expected no warning on the overrides:\n%s", stderr)
	}
}

func TestMissingConfigurationKeepsChangesInDoubt(t *testing.T) {
	for expected, files := range map[string]map[string]string{
		"module.a has a source directory without configuration": {"stack/call.tf": `module "a" { source = "./a" }`, "stack/a/README.md": ""},
		"stack/prod is a broken link":                           {"stack/prod": "-> ../missing"},
		"":                                                      {"stack/secret.tfvars": "-> ../missing"},
	} {
		writeUpgrade(t)
		writeFile(t, "stack/main.tf", `resource "shop_cart" "a" {}`)
		schematest.WriteFiles(t, files)
		_, stderr := runCommand(t, min(1, len(expected)), "old.hcl", "new.hcl", "--used-by", "stack", "--fail-on", "breaking")
		assertContains(t, stderr, expected)
	}
}

func TestAPathWithOnlyNewTypesUsesTheProvider(t *testing.T) {
	writeUpgrade(t)
	writeFile(t, "new.hcl", readFile(t, "new.hcl")+"resource \"shop_basket\" {}\n")
	writeFile(t, "stack/main.tf", `resource "shop_basket" "a" {}`)
	if _, stderr := runCommand(t, 0, "old.hcl", "new.hcl", "--used-by", "stack", "--fail-on", "breaking"); strings.Contains(stderr, "uses shop") {
		t.Errorf("expected no warning, got:\n%s", stderr)
	}
}
