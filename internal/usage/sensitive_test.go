package usage

import (
	"fmt"
	"strings"
	"testing"
)

const vaultReleases = `
resource "test_vault" {
  attribute "name" {; type = string; optional = true; }
  attribute "token" {; type = string; computed = true
+   sensitive = true
  }
  block "user" {; nesting = "set"
    attribute "name" {; type = string; optional = true; }
    attribute "key" {; type = string; optional = true
+     sensitive = true
    }
  }
}
resource "test_safe" {
  attribute "name" {; type = string; optional = true; }
+ attribute "code" {; type = string; computed = true; sensitive = true; }
}
`

func TestSensitiveValuesBreakTheirSinks(t *testing.T) {
	const resources = "resource \"test_vault\" \"a\" {}\nresource \"test_safe\" \"a\" {}\n"
	var chain strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&chain, "locals { v%d = { a = local.v%d, b = local.v%[2]d } }\n", i, i+1)
	}
	for _, test := range []struct{ name, code, expected string }{
		{"output", `output "o" { value = test_vault.a.token }`, "test_vault.token output.o@main.tf:3"},
		{"declared output", "output \"o\" {\nvalue = test_vault.a.token\nsensitive = true\n}", "test_vault.token test_vault.a@main.tf:4"},
		{"other attribute", `output "o" { value = [test_vault.a.name, test_safe.a.name] }`, ""},
		{"added attribute", `output "o" { value = test_safe.a }`, "test_safe.code output.o@main.tf:3"},
		{"omitted block", `output "o" { value = test_vault.a.user }`, "test_vault.user.key output.o@main.tf:3?"},
		{"for_each", `resource "other_a" "b" { for_each = toset([test_vault.a.token]) }`, "test_vault.token other_a.b@main.tf:3"},
		{"import", `import { id = test_vault.a.token }`, "test_vault.token import@main.tf:3"},
		{"child output", `module "m" { source = "./.cache" }` + "\n" + `output "o" { value = module.m.token }`, "test_vault.token output.o@main.tf:4"},
		{"unused child output", `module "m" { source = "./.cache" }`, "test_vault.token module.m.test_vault.b@.cache/main.tf:2"},
		{"unread module", `module "m" { source = "a/b/c" }`, "test_vault.token module.m@main.tf:3?|test_vault.user.key module.m@main.tf:3?"},
		{"large value", "output \"o\" { value = local.v1940 }\nlocals { v2000 = test_vault.a.token }\n" + chain.String(), "test_vault.token output.o@main.tf:3"},
	} {
		t.Run(test.name, func(t *testing.T) {
			child := "resource \"test_vault\" \"b\" {}\noutput \"token\" { value = test_vault.b.token }\n"
			kept, _ := filterReport(t, vaultReleases, ".", files{"main.tf": resources + test.code + "\n", ".cache/main.tf": child})
			if actual := strings.Join(kept, "|"); actual != test.expected {
				t.Errorf("the kept changes are %q, expected %q", actual, test.expected)
			}
		})
	}
}
