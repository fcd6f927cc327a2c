package migrate

import (
	"strings"
	"testing"
)

const vaultReleases = `
resource "test_vault" {
  attribute "token" {; type = string; computed = true
+   sensitive = true
  }
- attribute "pin" {; type = string; computed = true; successor = "secret_pin"; }
+ attribute "secret_pin" {; type = string; computed = true; sensitive = true; }
}
`

func TestRootOutputsBecomeSensitive(t *testing.T) {
	const vault = "resource \"test_vault\" \"a\" {}\n"
	for _, test := range []struct{ name, before, after, reason string }{
		{name: "added", before: "output \"o\" {\n  value = test_vault.a.token # a\n}\n", after: "output \"o\" {\n  value     = test_vault.a.token # a\n  sensitive = true\n}\n"},
		{
			name:   "replaced",
			before: "output \"o\" {\n  value     = test_vault.a.token\n  sensitive = false\n}\n", after: "output \"o\" {\n  value     = test_vault.a.token\n  sensitive = true\n}\n",
		},
		{name: "successor", before: "output \"o\" { value = test_vault.a.pin }\n", after: "output \"o\" {\n  value     = test_vault.a.secret_pin\n  sensitive = true\n}\n"},
		{name: "part", before: "output \"o\" { value = [test_vault.a.token] }\n", reason: "only a part of the output"},
		{name: "for_each", before: "module \"m\" {\nsource = \"./m\"\nfor_each = toset([test_vault.a.token])\n}\n", reason: "nonsensitive() would disclose"},
		{name: "successor in for_each", before: "resource \"other_a\" \"b\" { for_each = toset([test_vault.a.pin]) }\n", reason: "nonsensitive() would disclose"},
	} {
		t.Run(test.name, func(t *testing.T) {
			upgrade := loadReleases(t, vaultReleases)
			enterDirectory(t, files{"main.tf": vault + test.before, "m/main.tf": "locals {}\n"})
			if test.after == "" {
				test.after = test.before
			}
			if remaining := upgrade.fixDirectory(t, "."); !strings.Contains(remaining, test.reason) {
				t.Errorf("the warnings are %q, expected %q", remaining, test.reason)
			}
			if actual := readFile(t, "main.tf"); actual != vault+test.after {
				t.Errorf("the file is:\n%s\nexpected:\n%s", actual, vault+test.after)
			}
		})
	}
}
