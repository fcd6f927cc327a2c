package usage

import (
	"strings"
	"testing"
)

const barnReleases = `
resource "test_barn" {
  block "door" {
-   nesting = "list"
+   nesting = "set"
    attribute "size" {; type = string; optional = true; }
  }
  block "roof" {
-   nesting = "single"
+   nesting = "list"
    attribute "size" {; type = string; optional = true; }
  }
  block "gate" {
    nesting = "list"
+   max_items = 1
  }
  attribute "stall" {
-   type = set(object({ label = string }))
+   type = set(object({ label = string, heated = bool }))
    optional = true
  }
- block "vent" {; nesting = "list"; attribute "size" {; type = string; optional = true; }; }
+ attribute "vent" {; type = list(object({ size = string })); optional = true; }
  attribute "height" {
-   type = string
+   type = number
    optional = true
  }
  attribute "paint" {
    type = string
    optional = true
-   one_of = ["red", "blue"]
+   one_of = ["red"]
  }
}
resource "test_silo" {
- block "bin" {; nesting = "list"; attribute "size" {; type = string; optional = true; }; }
+ attribute "bin" {; nesting = "list"; optional = true; attribute "size" {; type = string; optional = true; }; }
- block "hatch" {; nesting = "list"; max_items = 1; attribute "size" {; type = string; optional = true; }; }
+ attribute "hatch" {; nesting = "single"; optional = true; attribute "size" {; type = string; optional = true; }; }
}
resource "test_shed" {
+ exactly_one_of = [["name", "prefix"]]
  attribute "name" {
    type = string
    optional = true
+   max_length = 3
+   pattern = "^[a-z]+$"
  }
  attribute "prefix" {; type = string; optional = true; }
  attribute "width" {
    type = number
    optional = true
+   min = 1
+   max = 9
+   conflicts_with = ["prefix"]
  }
  attribute "depth" {
    type = number
    optional = true
+   required_with = ["width"]
  }
}
`

func TestOnlyAffectingChangesAreKept(t *testing.T) {
	const safe, doubt, certain = "safe", "doubt", "certain"
	for _, test := range []struct{ resourceType, body, output, expected string }{
		{"barn", "door { size = 1 }; roof { size = 1 }", "1", safe},
		{"barn", "", "x", doubt},
		{"barn", "", "x.door[0].size", certain},
		{"barn", "", "try(x.door.0.size, null)", certain},
		{"barn", "", "element(x.door, 0)", certain},
		{"barn", "", "[x.door[*].size, length(x.door), [for d in x.door : d.size], tolist(x.door)[0].size]", safe},
		{"barn", "", "x.door", doubt},
		{"barn", "", "x.roof.size", certain},
		{"barn", "", "x.roof[*].size", safe},
		{"barn", "stall { label = 1 }", "1", safe},
		{"barn", "stall = [{ label = 1 }]", "1", certain},
		{"barn", "stall = [{ label = 1, heated = null }]", "1", safe},
		{"barn", "stall = var.stalls", "1", doubt},
		{"barn", "vent { size = 1 }", "x.vent[0].size", safe},
		{"barn", "gate {}", "1", safe},
		{"barn", "gate {}; gate {}", "1", certain},
		{"barn", `dynamic "gate" {; for_each = []; content {}; }`, "1", doubt},
		{"barn", `height = "3"`, "1", safe},
		{"barn", `height = "tall"`, "1", certain},
		{"barn", "height = var.height", "1", doubt},
		{"barn", `paint = "red"`, "1", safe},
		{"barn", `paint = var.a ? "red" : "blue"`, "1", certain},
		{"barn", "paint = var.paint", "1", doubt},
		{"silo", "", "length(x.bin)", certain},
		{"silo", "", "x.bin", doubt},
		{"silo", "", "try(x.bin[0].size, null)", safe},
		{"silo", "bin = []", "length(x.bin)", safe},
		{"silo", "hatch {}", "1", certain},
		{"silo", "", "x.hatch == null", certain},
		{"silo", "hatch = { size = 1 }", "x.hatch != null", safe},
		{"barn", "", "x.roof == null", certain},
		{"barn", "", "x.door == null", safe},
		{"silo", "hatch = { size = 1 }", "x.hatch.size", safe},
		{"silo", "", "try(x.hatch[0].size, null)", certain},
		{"shed", `name = "abc"; width = 9; depth = 1`, "1", safe},
		{"shed", "", "1", certain},
		{"shed", `name = "a"; prefix = "a"`, "1", certain},
		{"shed", `name = "a"; prefix = null`, "1", safe},
		{"shed", `name = "abcd"`, "1", certain},
		{"shed", `name = "A"`, "1", certain},
		{"shed", `name = "a"; width = "10"`, "1", certain},
		{"shed", `name = "a"; width = -1`, "1", certain},
		{"shed", `prefix = "a"; width = 1`, "1", certain},
		{"shed", `name = "a"; depth = 1`, "1", certain},
	} {
		address := "test_" + test.resourceType
		kept, diagnostics := filterReport(t, barnReleases, ".", files{"main.tf": "resource \"" + address + "\" \"a\" {\n" + strings.ReplaceAll(test.body, ";", "\n") +
			"\n}\noutput \"o\" { value = " + strings.ReplaceAll(test.output, "x", address+".a") + " }"})
		actual := safe
		for _, line := range kept {
			if strings.Count(line, "@") > strings.Count(line, "?") {
				actual = certain
			} else if actual == safe {
				actual = doubt
			}
		}
		if actual != test.expected || diagnostics != "" {
			t.Errorf("%+v is %s: %q %s", test, actual, kept, diagnostics)
		}
	}
}
