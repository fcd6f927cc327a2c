package compare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestVerdictsUseEachLanguagesNames(t *testing.T) {
	f := readFixture(t, "testdata/traps/loses-maximum-of-one.txt")
	var actual []string
	for _, v := range comparePackages(t, f.before, f.after).Changes[0].Verdicts {
		actual = append(actual, v.Consumer+": "+v.Symbol+" "+v.Effect)
	}
	expected := []string{
		"pulumi-python: Box.rule is renamed to `rules`",
		"pulumi-typescript: BoxArgs.rule is renamed to `rules`",
		"pulumi-go: BoxArgs.Rule is renamed to `Rules`",
		"cdktf-typescript: BoxConfig.rule changes from `BoxRule` to `BoxRule[] | cdktf.IResolvable`",
		"cdktf-python: BoxConfig.rule changes from `BoxRule | Dict | None` to `Sequence[BoxRule | Dict] | cdktf.IResolvable | None`",
		"cdktf-go: BoxConfig.Rule changes from `*BoxRule` to `any`",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("got:\n%s", strings.Join(actual, "\n"))
	}
}

func TestExamples(t *testing.T) {
	for _, c := range []struct{ fixture, target, before, after string }{
		{"rules/syntax-changed", "", "  rule { ... }", "  rule = [{ ... }]"},
		{"rules/nesting-changed", "", "= test_box.example.rule[0]", "= tolist(test_box.example.rule)[0]"},
		{"rules/allowed-value-removed", "", `size = "m"`, `size = "s"`},
		{"traps/required-in-new-block", "", "  base {\n  }", "  base {\n    feet = \"...\"\n  }"},
		{"traps/loses-maximum-of-one", "", "rule=BoxRuleArgs(...)", "rules=[BoxRuleArgs(...)]"},
		{"traps/loses-maximum-of-one", diff.PulumiGo, "Rule: BoxRuleArgs{...}", "Rules: BoxRuleArray{...}"},
		{"traps/first-argument", "", "getZones(opts)", "getZones(args, opts)"},
	} {
		f := readFixture(t, "testdata/"+c.fixture+".txt")
		e := comparePackages(t, f.before, f.after, strings.Fields(c.target)...).Changes[0].Example
		if e == nil || !strings.Contains(e.Before, c.before) || !strings.Contains(e.After, c.after) {
			t.Errorf("%s: got %+v", c.fixture, e)
		}
	}
}

func TestFoldedShapeIsOneFinding(t *testing.T) {
	dump := func(leaf string) []byte {
		block := `{"attributes": {` + leaf + `}}`
		for range 9 {
			nested := `{"nesting_mode": "list", "block": ` + block + `}`
			block = `{"block_types": {"left": ` + nested + `, "right": ` + nested + `}}`
		}
		return []byte(`{"provider_schemas": {"example/test": {"resource_schemas": {"test_tree": {"block": ` + block + `}}}}}`)
	}
	report := comparePackages(t, loadJSON(t, dump(`"size": {"type": "number", "optional": true}`)), loadJSON(t, dump(``)))
	if len(report.Changes) != 1 || len(report.Changes[0].AlsoAt) != 511 {
		t.Errorf("got %d changes; the last is %s: %s", len(report.Changes), report.Changes[len(report.Changes)-1].Path, report.Changes[len(report.Changes)-1].Message)
	}
}

func TestSharedShapePathsAreBounded(t *testing.T) {
	schema := func(leaf string) *model.Package {
		text := "shape \"s0\" {\nattribute \"x\" {\ntype = " + leaf + "\noptional = true\n}\n}\n"
		for i := range 16 {
			text += fmt.Sprintf("shape \"s%d\" {\nblock \"a\" {\nshape = \"s%d\"\n}\nblock \"b\" {\nshape = \"s%[2]d\"\n}\n}\n", i+1, i)
		}
		return schematest.LoadPackage(t, text+"resource \"test_tree\" {\nshape = \"s16\"\n}\n")
	}
	changes := comparePackages(t, schema("string"), schema("number")).Changes
	if len(changes) != 1 || !changes[0].HasMorePaths || len(changes[0].Paths) > 2*maxFoldedVisits {
		t.Errorf("got %d changes, the first with %d paths; expected one with truncated paths", len(changes), len(changes[0].Paths))
	}
}

// Every level doubles the paths to the last type, and there are more levels than a path may have.
func TestRecursivePathsAreTruncated(t *testing.T) {
	schema := func(leaf string) string {
		var b strings.Builder
		b.WriteString("package \"test\" {\n host = \"pulumi\"\n}\n")
		parent := `resource "test:index:Root"`
		for i := range 100 {
			refer := fmt.Sprintf("{\n type = ref(\"test:index:T%d\")\n optional = true\n}\n", i)
			fmt.Fprintf(&b, "%s {\n attribute \"a\" %s attribute \"b\" %s attribute \"%s\" {\n type = string\n optional = true\n}\n}\n", parent, refer, refer, leaf)
			parent = fmt.Sprintf(`type "test:index:T%d"`, i)
		}
		return b.String() + parent + " {\n}\n"
	}
	report := comparePackages(t, schematest.LoadPackage(t, schema("colour")), schematest.LoadPackage(t, schema("weight")))
	if len(report.Changes) != 200 || !slices.ContainsFunc(report.Changes, func(c diff.Change) bool { return c.HasMorePaths }) {
		t.Errorf("%d changes", len(report.Changes))
	}
}

func TestUnknownFactsAreNotedOnce(t *testing.T) {
	for facts, expected := range map[string]int{"": 1, "default = null": 1, "default = null\nreplaces = false": 1, "default = null\nreplaces = false\nmax_length = 9": 0} {
		pkg := schematest.LoadPackage(t, "resource \"test_box\" {\nattribute \"size\" {\ntype = string\noptional = true\n"+facts+"\n}\n}\n")
		if notes := comparePackages(t, pkg, pkg).Notes; len(notes) != expected {
			t.Errorf("with %q: %q", facts, notes)
		}
	}
}

func FuzzParseAccepted(f *testing.F) {
	f.Add("format = 1\n# note\nBEF149ED5F9D: Agreed.\n")
	f.Fuzz(func(t *testing.T, content string) {
		accepted, _ := diff.ParseAccepted("accepted.txt", []byte(content))
		for _, entry := range accepted {
			again, err := diff.ParseAccepted("again.txt", []byte(entry.ID+" "+entry.Reason))
			if err != nil || len(again) != 1 || again[0].ID != entry.ID || entry.Reason == "" {
				t.Errorf("%+v does not read back: %v", entry, err)
			}
		}
	})
}
