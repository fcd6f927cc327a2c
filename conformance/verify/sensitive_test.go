package verify_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
)

// sensitiveExpressions are each the value of an output and of a for_each argument. SECRET is the attribute that becomes sensitive.
// The verdicts on one that starts with "?" may be in doubt.
const sensitiveExpressions = `SECRET
random_password.a
random_password.a.length
random_password.b[*].result
random_password.b[0].result
{ for k, v in random_password.c : k => v.result }
{ for k, v in random_password.c : k => v.length }
random_password.c
values(random_password.c)[*].length
local.nested.secret
local.nested.plain
local.nested
module.secret.echo
module.plain.echo
module.plain.own
module.plain.length
module.plain
module.each["a"].echo
module.secret.typed
random_pet.a.prefix
random_pet.a.id
"a-${SECRET}"
"%{ for k in [SECRET] }${k}%{ endfor }"
jsonencode({ a = SECRET })
SECRET == null
true ? "a" : SECRET
SECRET == "" ? { a = 1 } : {}
?true ? { a = "b" } : { a = SECRET }
length([SECRET])
length(SECRET)
keys({ a = SECRET })
values({ a = SECRET })
can(SECRET)
issensitive(SECRET)
nonsensitive(SECRET)
nonsensitive({ a = SECRET })
try(SECRET, "")
try({ a = SECRET }, {})
merge({ a = SECRET }, { b = "c" })
merge({ a = SECRET }, { b = "c" }).b
merge({ a = SECRET }, { a = "c" })
concat([SECRET], ["b"])
?concat([SECRET], ["b"])[1]
tolist([SECRET, "b"])[1]
tomap({ a = SECRET, b = "b" })
toset([SECRET])
{ for x in flatten([[{ a = SECRET, b = "b" }]]) : x.b => x }
lookup({ a = SECRET, b = "b" }, "b", "")
?lookup({ a = "b" }, "c", SECRET)
element([SECRET, "b"], 1)
coalesce("a", SECRET)
one([{ a = SECRET, b = "b" }]).b
zipmap(["a"], [SECRET])
zipmap([SECRET], ["a"])
?slice([SECRET, "b"], 1, 2)
distinct([SECRET, "b"])[1]
{ for k in [SECRET] : k => "a" }
{ for k in ["a"] : k => k if k != SECRET }
{ for k, v in { a = SECRET } : k => "a" }
{ (SECRET) = "a" }
[for k in split(",", SECRET) : "a"]`

const sensitiveProviders = `terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
    tls    = { source = "registry.terraform.io/hashicorp/tls" }
  }
}
`

const sensitiveSources = `provider "random" {}
resource "random_password" "a" { length = 8 }
resource "random_password" "b" {
  count  = 1
  length = 8
}
resource "random_password" "c" {
  for_each = toset(["a"])
  length   = 8
}
resource "random_pet" "a" { prefix = random_password.a.result }
resource "tls_private_key" "a" { algorithm = "ED25519" }
resource "tls_cert_request" "a" {
  private_key_pem = tls_private_key.a.private_key_pem
  dynamic "subject" {
    for_each = toset([random_password.a.result])
    content { common_name = "a" }
  }
}
locals { nested = { secret = random_password.a.result, plain = "a" } }
module "secret" {
  source = "./child"
  input  = random_password.a.result
  object = random_password.a
}
module "plain" { source = "./child" }
module "each" {
  source   = "./child"
  for_each = { a = random_password.a.result }
  input    = each.value
}
`

const sensitiveChild = `variable "input" { default = "a" }
variable "object" {
  type    = object({ length = number })
  default = null
}
resource "random_password" "a" { length = 8 }
output "echo" { value = var.input }
output "typed" { value = var.object }
output "own" { value = random_password.a.result }
output "length" { value = random_password.a.length }
`

// planSensitiveErrors returns the names of the files in which "tofu plan" rejects a sensitive value.
func planSensitiveErrors(t *testing.T, directory string) map[string]bool {
	output, _ := harness.NewCommand(directory, "tofu", "plan", "-json").Output() // The plan is expected to fail.
	rejected := map[string]bool{}
	for line := range strings.Lines(string(output)) {
		var message struct {
			Diagnostic struct {
				Severity, Summary, Detail string
				Range                     struct {
					Filename string
					Start    struct{ Line int }
				}
			}
		}
		harness.Must(t, json.Unmarshal([]byte(line), &message))
		if found := message.Diagnostic; found.Severity == "error" && strings.Contains(found.Summary+found.Detail, "ensitive") {
			rejected[found.Range.Filename] = true
		} else if found.Severity == "error" {
			t.Fatalf("tofu plan fails in %s:%d: %s: %s", found.Range.Filename, found.Range.Start.Line, found.Summary, found.Detail)
		}
	}
	return rejected
}

// writeSensitiveReleases writes the dump of random as new.json, and as old.json without the sensitivity of random_password.result.
func writeSensitiveReleases(t *testing.T) (oldName, newName string) {
	directory := t.TempDir()
	dump := harness.ReadOutput(t, harness.PrepareDump(t, harness.FindProviderBinary(t, "random-3.9.0")))
	attribute := regexp.MustCompile(`("resource_schemas":.*?"random_password":.*?"result":.*?"sensitive":)true`)
	harness.WriteFile(t, filepath.Join(directory, "old.json"), attribute.ReplaceAllString(dump, "${1}false"))
	harness.WriteFile(t, filepath.Join(directory, "new.json"), dump)
	return filepath.Join(directory, "old.json"), filepath.Join(directory, "new.json")
}

func TestSensitiveUsesAgreeWithTofu(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	oldName, newName := writeSensitiveReleases(t)
	harness.WriteFile(t, filepath.Join(directory, "main.tf"), sensitiveProviders+sensitiveSources)
	harness.WriteFile(t, filepath.Join(directory, "child", "main.tf"), sensitiveProviders+sensitiveChild)
	harness.ApplyWithTofu(t, directory)

	expressionsByFile := map[string]string{}
	for i, expression := range strings.Split(sensitiveExpressions, "\n") {
		value := strings.ReplaceAll(strings.TrimPrefix(expression, "?"), "SECRET", "random_password.a.result")
		for name, content := range map[string]string{
			fmt.Sprintf("output%d.tf", i): fmt.Sprintf("output \"o%d\" { value = %s }\n", i, value),
			// The for expression has the marks of the value itself, and a type that for_each accepts.
			fmt.Sprintf("resource%d.tf", i): fmt.Sprintf("resource \"terraform_data\" \"r%d\" { for_each = { for k in (%s)[*] : \"a\" => 1... } }\n", i, value),
		} {
			expressionsByFile[name] = expression
			harness.WriteFile(t, filepath.Join(directory, name), content)
		}
	}
	runSchemadiff := func(flags ...string) (isCertain map[string]bool) {
		var report struct {
			Changes []struct {
				Severity string
				Uses     []diff.UsageLocation `json:"used_by"`
			}
		}
		output := harness.Run(t, directory, harness.BuildSchemadiff(t), append([]string{oldName, newName, "--used-by", ".", "--format", "json"}, flags...)...)
		harness.Must(t, json.Unmarshal([]byte(output), &report))
		if len(report.Changes) != 1 || report.Changes[0].Severity != "breaking" {
			t.Fatalf("the changes are %v, expected one that is breaking", report.Changes)
		}
		isCertain = map[string]bool{}
		for _, use := range report.Changes[0].Uses {
			isCertain[use.File] = !use.InDoubt
		}
		return isCertain
	}
	for _, flags := range [][]string{nil, {"--fix"}} {
		isCertain := runSchemadiff(flags...)
		isRejected := planSensitiveErrors(t, directory)
		for name, expression := range expressionsByFile {
			certain, isListed := isCertain[name]
			if isInDoubt := isListed && !certain; isInDoubt && expression[0] != '?' || !isInDoubt && certain != isRejected[name] {
				t.Errorf("%s in %s %v: listed is %t, certain is %t, and rejected by tofu is %t", expression, name, flags, isListed, certain, isRejected[name])
			} else if certain && flags != nil && strings.HasPrefix(name, "output") {
				t.Errorf("--fix left the output of %s", expression)
			}
		}
		if isRejected["main.tf"] || len(isRejected) == 0 {
			t.Errorf("tofu rejects %v, expected some files and not main.tf", isRejected)
		}
	}
}
