package usage

import (
	"strings"
	"testing"
)

func TestTheDefaultOfASuccessorAffectsOmissions(t *testing.T) {
	const releases = `
resource "test_subnet" {
- attribute "policies_enabled" {; type = bool; optional = true; computed = true; description = "Defaults to true."; successor = "policies"; successor_values = [[true, "On"], [false, "Off"]]; }
+ attribute "policies" {; type = string; optional = true; default = "Off"; }
- attribute "unlocked" {; type = bool; optional = true; default = true; successor = "locked"; successor_inverted = true; }
+ attribute "locked" {; type = bool; optional = true; default = false; }
}
`
	for body, expected := range map[string]string{"": "test_subnet.policies_enabled test_subnet.a@main.tf:1", `policies = "On"`: ""} {
		kept, _ := filterReport(t, releases, ".", files{"main.tf": `resource "test_subnet" "a" { ` + body + " }"})
		if actual := strings.Join(kept, "|"); actual != expected {
			t.Errorf("with %q the kept changes are %q, expected %q", body, actual, expected)
		}
	}
}
