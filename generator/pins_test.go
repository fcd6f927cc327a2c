package generator

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

const pinnedSchema = `package "p" { version = "1.0.0" }
resource "p_acl" {
  block "rule" {}
  block "entry" {}
}
resource "p_acl_rule" {}
provider {}
resource "p_zone" {}
data "p_acl" {}
`

func formatPin(owner, field, name string) string {
	pin := fmt.Sprintf("pin = { pulumi = %q }", name)
	if field != "" {
		pin = fmt.Sprintf("field %q { %s }", field, pin)
	}
	return fmt.Sprintf("override %q {\n%s\n}\n", owner, pin)
}

// printWithPins returns all the text of one target.
func printWithPins(t *testing.T, targetID, overrides string) (string, error) {
	t.Helper()
	trees, _, err := Plan(schematest.LoadPackage(t, pinnedSchema+overrides), Options{Targets: []string{targetID}})
	var text strings.Builder
	for _, tree := range trees {
		for _, file := range tree.Files {
			text.Write(file.Bytes())
		}
	}
	return text.String(), err
}

func TestAPinThatCannotBeHonouredIsAnError(t *testing.T) {
	all := []string{diff.PulumiPython, diff.PulumiTypeScript, diff.PulumiGo}
	for name, c := range map[string]struct {
		overrides, pin string
		targetIDs      []string
	}{
		"the provider's name":        {formatPin("p_zone", "", "Provider"), "Provider", all},
		"a pin on the provider":      {formatPin("provider", "", "Cloud"), "Cloud", all},
		"two resources":              {formatPin("p_acl", "", "Same") + formatPin("p_zone", "", "Same"), "Same", all},
		"two types":                  {formatPin("p_acl", "rule", "Same") + formatPin("p_acl", "entry", "Same"), "Same", all},
		"a type with a derived name": {formatPin("p_acl", "entry", "Provider"), "Provider", []string{diff.PulumiGo}},
		"a keyword":                  {formatPin("p_zone", "", "None"), "None", []string{diff.PulumiPython}},
	} {
		for _, targetID := range c.targetIDs {
			_, err := printWithPins(t, targetID, c.overrides)
			diagnostics := model.AsDiagnostics(err)
			if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, `"`+c.pin+`"`) || diagnostics[0].Line == 0 || diagnostics[0].Fix == "" {
				t.Errorf("%s in %s: got %v, expected one error with the pin, its position and a fix", name, targetID, err)
			}
		}
	}
}

func TestAPinIsHonoured(t *testing.T) {
	for _, c := range []struct{ overrides, targetID, expected string }{
		{formatPin("p_zone", "", "Acl"), diff.PulumiTypeScript, `"p:index/zone:Zone": "Acl",`},
		{formatPin("p_acl", "rule", "Rule"), diff.PulumiGo, "type Rule struct"},
		{formatPin("p_acl", "rule", "AclRule"), diff.PulumiGo, "type AclRuleType struct"},
		{formatPin("data.p_acl", "", "getZone"), diff.PulumiGo, "func LookupZone("},
		{formatPin("data.p_acl", "", "getZone"), diff.PulumiPython, "def get_zone("},
		{formatPin("p_acl", "entry", "Item"), diff.PulumiPython, "class ItemArgs:"},
	} {
		if text, err := printWithPins(t, c.targetID, c.overrides); err != nil || !strings.Contains(text, c.expected) {
			t.Errorf("%s with %s: got the error %v, expected none and the text %q", c.targetID, c.overrides, err, c.expected)
		}
	}
}

func TestAPinOnAFieldOfAPulumiPackageIsAnError(t *testing.T) {
	const schema = `package "p" {
  host    = "pulumi"
  version = "1.0.0"
}
resource "p:index:Box" {
  attribute "lid" {
    type     = ref("p:index:Lid")
    optional = true
  }
}
type "p:index:Lid" {}
`
	_, _, err := Plan(schematest.LoadPackage(t, schema+formatPin("p:index:Box", "lid", "Top")), Options{Targets: []string{diff.PulumiGo}})
	if err == nil || !strings.Contains(err.Error(), "has a pin") {
		t.Errorf("got %v, expected an error about the pin", err)
	}
}
