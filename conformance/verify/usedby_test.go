package verify_test

import (
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
)

// stringReferences read the string FIELD of a random_pet.
var stringReferences = []string{
	"random_pet.one.FIELD", "resource.random_pet.one.FIELD", `local.pet["FIELD"]`, "(random_pet.one).FIELD",
	"random_pet.counted[0].FIELD", "random_pet.counted.0.FIELD", "random_pet.counted[local.zero].FIELD",
	"one(random_pet.counted[*].FIELD)", "one(random_pet.counted.*.FIELD)", "element(random_pet.counted, 0).FIELD",
	`random_pet.keyed["k"].FIELD`, "(random_pet.keyed).k.FIELD", "values(random_pet.keyed)[0].FIELD",
	"one([for pet in random_pet.keyed : pet.FIELD])", "{ for k, pet in random_pet.keyed : k => pet }.k.FIELD",
	"local.pet.FIELD", `lookup(random_pet.one, "FIELD", "")`, "try(random_pet.counted[0], null).FIELD", "[random_pet.one][0].FIELD",
}

// stringWrappers take a string expression, as HERE, to another.
var stringWrappers = []string{
	"(HERE)", `"a${HERE}"`, `"${HERE}"`, `"%{ if HERE == "" }a%{ endif }"`, `"%{ for v in [HERE] }${v}%{ endfor }"`, `"%{ if true }${HERE}%{ else }b%{ endif }"`,
	"upper(HERE)", `join("", [[HERE]]...)`, `format([HERE]...)`, `try(HERE, "")`, `tostring(can(HERE))`, `coalesce("a", HERE)`,
	`(true ? HERE : "")`, `(false ? "" : HERE)`, `(HERE == "" ? "a" : "b")`, `tostring(!(HERE != null))`, `tostring(-length(HERE) + 1)`,
	"[HERE][0]", "{ a = HERE }.a", `keys({ (HERE) = 1 })[0]`, `local.names[HERE]`, `jsonencode([local.names][*][HERE])`,
	"[for v in [HERE] : v][0]", "[for v in [1] : HERE][0]", `jsonencode([for v in [1] : v if HERE != ""])`, `jsonencode({ for v in [1] : HERE => v... })`,
}

// blockTree is a block that can be written in either syntax. An argument's value is an expression.
type blockTree struct {
	header    []string
	arguments map[string]string
	children  []blockTree
}

func newBlock(header string, arguments map[string]string, children ...blockTree) blockTree {
	return blockTree{strings.Fields(header), arguments, children}
}

type arguments = map[string]string

func newCondition(blockType string) blockTree {
	return newBlock(blockType, arguments{"condition": `HERE != ""`, "error_message": `"a"`})
}

var stringPositions = []blockTree{
	newBlock("locals", arguments{"a": "HERE"}),
	newBlock("output a", arguments{"value": "HERE"}),
	newBlock("output a", arguments{"value": "1"}, newCondition("precondition")),
	newBlock("variable a", arguments{"default": "1"}, newBlock("validation", arguments{"condition": "var.a != HERE", "error_message": `"a"`})),
	newBlock("module a", arguments{"source": `"../../callee"`, "a": "HERE"}),
	newBlock("module a", arguments{"source": `"../../callee"`, "a": "1", "count": "length(HERE)"}),
	newBlock("check a", nil, newCondition("assert")),
	newBlock("check a", nil, newBlock("data local_file a", arguments{"filename": "HERE"}),
		newBlock("assert", arguments{"condition": `data.local_file.a.id != ""`, "error_message": `"a"`})),
	newBlock("data local_file a", arguments{"filename": "HERE"}),
	newBlock("provider tls", nil, newBlock("proxy", arguments{"url": "HERE"})),
	newBlock("resource random_pet a", arguments{"keepers": "{ a = HERE }"}),
	newBlock("resource terraform_data a", arguments{"for_each": "toset([HERE])"}),
	newBlock("resource terraform_data a", nil, newBlock("lifecycle", nil, newCondition("postcondition"))),
	newBlock("resource terraform_data a", nil, newBlock("provisioner local-exec", arguments{"command": "HERE"})),
	newBlock("resource terraform_data a", nil, newBlock("connection", arguments{"host": "HERE"})),
	newBlock("resource tls_cert_request a", arguments{"private_key_pem": `"a"`}, newBlock("subject", arguments{"country": "HERE"})),
	newBlock("resource tls_cert_request a", arguments{"private_key_pem": `"a"`},
		newBlock("dynamic subject", arguments{"for_each": "[HERE]"}, newBlock("content", nil))),
	newBlock("resource tls_cert_request a", arguments{"private_key_pem": `"a"`},
		newBlock("dynamic subject", arguments{"for_each": "[1]"}, newBlock("content", arguments{"country": "HERE"}))),
}

func (b blockTree) formatNativeSyntax(expression string) string {
	text := b.header[0]
	for _, label := range b.header[1:] {
		text += fmt.Sprintf(" %q", label)
	}
	text += " {\n"
	for name, value := range b.arguments {
		text += name + " = " + strings.ReplaceAll(value, "HERE", expression) + "\n"
	}
	for _, child := range b.children {
		text += child.formatNativeSyntax(expression)
	}
	return text + "}\n"
}

// addJSON adds the block to the JSON object of its parent.
func (b blockTree) addJSON(parent map[string]any, expression string) map[string]any {
	body := parent
	for _, key := range b.header {
		inner := map[string]any{}
		body[key], body = inner, inner
	}
	for name, value := range b.arguments {
		body[name] = "${" + strings.ReplaceAll(value, "HERE", expression) + "}"
		if name == "source" {
			body[name] = strings.Trim(value, `"`)
		}
	}
	for _, child := range b.children {
		child.addJSON(body, expression)
	}
	return parent
}

const petDeclarations = `
terraform {
  required_providers {
    local  = { source = "registry.terraform.io/hashicorp/local" }
    random = { source = "registry.terraform.io/hashicorp/random" }
    tls    = { source = "registry.terraform.io/hashicorp/tls" }
  }
}
resource "random_pet" "one" {}
resource "random_pet" "counted" { count = 1 }
resource "random_pet" "keyed" { for_each = toset(["k"]) }
locals {
  zero  = 0
  pet   = random_pet.one
  names = tomap({ a = "a" })
}
`

func TestUsedByFindsARemovedFieldInAnyPosition(t *testing.T) {
	t.Parallel()
	const expressionCount = 108
	root, random := t.TempDir(), rand.New(rand.NewPCG(11, 2))
	harness.WriteFile(t, filepath.Join(root, "callee", "main.tf"), `variable "a" {}`)
	var directories, calls []string
	for i := range expressionCount {
		expression := strings.ReplaceAll(stringReferences[random.IntN(len(stringReferences))], "FIELD", "prefix")
		for range random.IntN(4) {
			expression = strings.ReplaceAll(stringWrappers[random.IntN(len(stringWrappers))], "HERE", expression)
		}
		position := stringPositions[i%len(stringPositions)]
		encoded, err := json.Marshal(position.addJSON(map[string]any{}, expression))
		harness.Must(t, err)
		for name, content := range map[string]string{"use.tf": position.formatNativeSyntax(expression), "use.tf.json": string(encoded)} {
			directory := fmt.Sprintf("cases/%d%s", i, filepath.Ext(name))
			harness.WriteFile(t, filepath.Join(root, directory, name), content)
			harness.WriteFile(t, filepath.Join(root, directory, "main.tf"), petDeclarations)
			directories = append(directories, filepath.Join(root, directory))
			calls = append(calls, fmt.Sprintf("module \"m%d\" { source = \"./%s\" }\n", len(calls), directory))
		}
	}
	harness.WriteFile(t, filepath.Join(root, "main.tf"), strings.Join(calls, ""))
	harness.RunTofu(t, root, "validate")

	// The configuration never uses the separator, so its removal is the control.
	writeSchema := func(fields ...string) string {
		name, body := filepath.Join(t.TempDir(), "schema.hcl"), ""
		for _, field := range fields {
			body += fmt.Sprintf("attribute %q {\n type = string\n optional = true\n}\n", field)
		}
		harness.WriteFile(t, name, "package \"random\" { source = \"hashicorp/random\" }\nresource \"random_pet\" {\n"+body+"}\n")
		return name
	}
	before, after := writeSchema("prefix", "separator"), writeSchema()
	for _, directory := range directories {
		document, _, err := schemagen.Diff(before, after, schemagen.DiffOptions{UsedBy: []string{directory}})
		harness.Must(t, err)
		reason, err := diff.FailOnBreaking.Check(document.Report)
		harness.Must(t, err)
		isExact := slices.EqualFunc(document.Changes, []string{"random_pet.prefix"}, func(change diff.Change, path string) bool { return change.Path == path && !change.InDoubt })
		if reason == "" || !isExact {
			t.Errorf("the gate says %q, with the changes %+v, for\n%s", reason, document.Changes, harness.Run(t, directory, "sh", "-c", "cat use.*"))
		}
	}
}
