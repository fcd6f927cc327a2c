package compare

import (
	"reflect"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestSuccessorDeterminesUpgradeAndMigration(t *testing.T) {
	attribute := func(name, extra string) string {
		return "attribute \"" + name + "\" {\ntype = bool\noptional = true\n" + extra + "\n}\n"
	}
	resource := func(name, body string) string { return "resource \"" + name + "\" {\n" + body + "\n}\n" }
	cpuOptions := "block \"cpu_options\" {\n" + attribute("pinning", "") + "}\n"
	for name, test := range map[string]struct {
		before, after               string
		successor, upgrade, example string
		isGuess                     bool
		migration                   *diff.Migration
	}{
		"stated": {
			before:    resource("test_box", attribute("disable_lock", `deprecated = "Use lock_enabled instead."`)),
			after:     resource("test_box", attribute("lock_enabled", "")),
			successor: "test_box.lock_enabled", upgrade: "opposite value", example: "lock_enabled = false",
			migration: &diff.Migration{Kind: diff.MoveField, Target: "lock_enabled", Inverted: true},
		},
		"inferred": {
			before: resource("test_box", attribute("cpu_pinning", "")), after: resource("test_box", cpuOptions),
			successor: "test_box.cpu_options.pinning", upgrade: "A guess", example: "pinning = true", isGuess: true,
			migration: &diff.Migration{Kind: diff.MoveField, Target: "cpu_options.pinning"},
		},
		"other meaning": {
			before:    resource("test_box", attribute("isolated", "deprecated = \"Use `public`.\"")),
			after:     resource("test_box", attribute("public", "")),
			successor: "test_box.public", upgrade: "may need to be converted", example: "public =",
			migration: &diff.Migration{Kind: diff.ReplaceField, Target: "public"},
		},
		"unknown": {
			before: resource("test_box", attribute("lock", "")), after: resource("test_box", ""), upgrade: "will be lost", example: "# The setting",
			migration: &diff.Migration{Kind: diff.RemoveField},
		},
		"moved is unsupported": {
			before: resource("test_crate", `successor = "test_box"`), after: resource("test_box", attribute("a", "")),
			successor: "test_box", upgrade: "`removed` block", example: "import {",
			migration: &diff.Migration{Kind: diff.RenameOwner, Target: "test_box"},
		},
		"moved is supported": {
			before: resource("test_crate", `successor = "test_box"`), after: resource("test_box", `moved_from = ["test_crate"]`),
			successor: "test_box", upgrade: "`moved` block keeps", example: "moved {",
			migration: &diff.Migration{Kind: diff.RenameOwner, Target: "test_box", SupportsMoved: true},
		},
	} {
		c := comparePackages(t, schematest.LoadPackage(t, test.before), schematest.LoadPackage(t, test.after)).Changes[0]
		if c.Successor != test.successor || c.Guess != test.isGuess || !reflect.DeepEqual(c.Migration, test.migration) ||
			!strings.Contains(c.Upgrade, test.upgrade) || !strings.Contains(c.Example.After, test.example) {
			t.Errorf("%s: got successor %q, guess %t, %+v, %q and\n%s", name, c.Successor, c.Guess, c.Migration, c.Upgrade, c.Example.After)
		}
	}
}
