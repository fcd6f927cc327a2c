package lint

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestInconsistentFactsAreFindings(t *testing.T) {
	for arguments, expected := range map[string]string{
		`type = number; min = 1; default = 0`:                         "violates its min",
		`type = number; max = 1; default = 1.5`:                       "violates its max",
		`type = string; max_length = 1; default = "ab"`:               "violates its max_length",
		`type = string; min_length = 3; default = "ab"`:               "violates its min_length",
		`type = string; pattern = "^a$"; default = "b"`:               "violates its pattern",
		`type = string; min = 1`:                                      "has min, and is not a number",
		`type = string; conflicts_with = ["top"]`:                     `"top" in conflicts_with`,
		`type = string; required_with = ["../../top"]`:                "in required_with",
		`type = object({ a = string }); exactly_one_of = [["b"]]`:     `"b" in exactly_one_of`,
		`type = string; successor = "field"`:                          "in successor",
		`type = number; successor = "top"; successor_inverted = true`: "is not a bool",

		`type = string; conflicts_with = ["../top", "field"]; successor = "outer.field"`: "",
		`type = number; min = 1; default = 0; probed = ["default"]`:                      "",
	} {
		pkg := schematest.LoadPackage(t, `resource "test_a" {
block "top" {}
block "outer" {
attribute "field" {
optional = true
`+strings.ReplaceAll(arguments, "; ", "\n")+"\n}\n}\n}")
		if actual := checkFacts(pkg).Error(); !strings.Contains(actual, expected) || expected == "" && actual != "" {
			t.Errorf("%s: got %q, expected %q", arguments, actual, expected)
		}
	}
}

func TestSuccessorsOfRemovedPartsMustExist(t *testing.T) {
	pkg, _ := load.ReadPackage("../../schemas/mail", load.Options{})
	if diagnostics := checkFacts(pkg); diagnostics != nil {
		t.Error(diagnostics)
	}
	pkg = schematest.LoadPackage(t, `resource "test_a" {
block "b" {}
}
override "test_old" { successor = "test_new" }
override "test_a" {
field "old" { successor = "new" }
}`)
	if diagnostics := checkFacts(pkg); len(diagnostics) != 2 {
		t.Errorf("expected 2 findings, got %v", diagnostics)
	}
}
