package usage

import (
	"strings"
	"testing"
)

func TestSetKeysAndSelfAreFollowed(t *testing.T) {
	const releases = `
resource "test_repo" {
- attribute "branch" {; type = string; computed = true; }
  block "rule" {; nesting = "set"
-   attribute "label" {; type = string; computed = true; }
  }
}
`
	for code, expected := range map[string]string{
		`locals { a = [for k, v in toset(values(test_repo.a)) : k.branch] }`:                                          "test_repo.branch test_repo.a@main.tf:2",
		`locals { a = [for k, v in true ? [test_repo.a["x"]] : toset([]) : k.branch] }`:                               "test_repo.branch test_repo.a@main.tf:2",
		`locals { a = [for k, v in test_repo.a["x"].rule : k.label] }`:                                                "test_repo.rule.label test_repo.a@main.tf:2",
		`locals { a = [for k, v in test_repo.a : upper(k)] }`:                                                         "",
		`locals { a = [for k, v in tolist(toset(values(test_repo.a))) : upper(k)] }`:                                  "",
		"resource \"b\" \"c\" {\ndynamic \"d\" {\nfor_each = toset(values(test_repo.a))\nlabels = d.key.branch\n}\n}": "test_repo.branch test_repo.a@main.tf:5",
		"removed {\nfrom = module.m.test_repo.b\nprovisioner \"local-exec\" { command = self.branch }\n}":             "test_repo.branch test_repo.b@main.tf:4",
	} {
		kept, _ := filterReport(t, releases, ".", files{"main.tf": "resource \"test_repo\" \"a\" { for_each = var.repos }\n" + code + "\n"})
		if actual := strings.Join(kept, "|"); actual != expected {
			t.Errorf("with %s the kept changes are %q, expected %q", code, actual, expected)
		}
	}
}
