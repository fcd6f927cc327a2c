package successor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// buildPackage declares test_box with fields written as "NAME", "NAME:TYPE" or "BLOCK.NAME", and an empty test_box_policy.
func buildPackage(t testing.TB, fields, firstFieldExtra string) *model.Package {
	var body strings.Builder
	for field := range strings.FieldsSeq(fields) {
		path, typ, hasType := strings.Cut(field, ":")
		if !hasType {
			typ = "string"
		}
		block, name, isNested := strings.Cut(path, ".")
		attribute := fmt.Sprintf("{\ntype = %s\noptional = true\n%s\n}\n", typ, firstFieldExtra)
		if isNested {
			fmt.Fprintf(&body, "block %q {\nattribute %q %s}\n", block, name, attribute)
		} else {
			fmt.Fprintf(&body, "attribute %q %s", path, attribute)
		}
		firstFieldExtra = ""
	}
	return schematest.LoadPackage(t, "resource \"test_box\" {\n"+body.String()+"}\nresource \"test_box_policy\" {\n}\n")
}

func formatResult(result *Result) string {
	if result == nil {
		return ""
	}
	words := []string{[]string{"declared", "message", "docs", "guide", "structure"}[result.Source]}
	for _, target := range result.Targets {
		words = append(words, strings.TrimPrefix(target.Address(), "test_box."))
	}
	if result.IsEquivalent {
		words = append(words, "equivalent")
	}
	if result.IsInverted {
		words = append(words, "inverted")
	}
	return strings.Join(words, " ")
}

func findFirstField(before, after *model.Package, path string) *Result {
	return NewFinder(before, after).FindField(Field{before.Find(model.Resource, "test_box"), after.Find(model.Resource, "test_box"), path, path})
}

func TestFindField(t *testing.T) {
	const section = "## Resource `test_box`\n\n"
	for _, test := range []struct{ before, after, extra, guide, expected string }{
		{"a b", "b", `successor = "b"`, "", "declared b equivalent"},
		{"a b", "b", `deprecated = "Use b instead"`, "", "message b"},
		{"a b", "b", `deprecated = "Use missing_field instead"`, "", ""},
		{"a b", "b", "description = \"Deprecated in favour of `b`.\"", "", "docs b"},
		{"a b", "b", "description = \"Use `b` instead for large boxes.\"", "", ""},
		{"a b", "b", "deprecated = \"Do not use `b` either.\"", "", ""},
		{"a b c", "c", "description = \"A size. `b` is deprecated in favour of `c`.\"", "", ""},
		{"a", "b", "", section + "* `a` has been renamed to `b`.", "guide b equivalent"},
		{"a c", "b d", "", section + "Replace `c` with `d` and `a` with `b`.", "guide b"},
		{"a", "b c", "", section + "Remove `a`. Use `b` and `c` instead.", "guide b c"},
		{"a c", "b", "", section + "* Remove `a`.\n* Remove `c`. Use `b` instead.", ""},
		{"a", "b", "", "## Data Sources\n\n### `test_box`\n\n`a` has been renamed to `b`.", ""},
		{"a", "b", "", "## Boxes\n\nSee `test_box` and `test_box_policy`. `a` has been renamed to `b`.", ""},
		{"a", "b", "", "## Boxes\n\n`test_box_resource` changed. `a` has been renamed to `b`.", "guide b equivalent"},
		{"a c", "b c", "", section + "`a` is no longer supported. Removed in favor of `b` which also sets `c`.", "guide b"},
		{"a", "", "", section + "`a` was removed in favor of the [`test_box_policy`](x.html) resource.", "guide test_box_policy"},
		{"isolated:bool", "public:bool", "", section + "`isolated` was replaced by `public`.", "guide public"},
		{"encrypted_key", "key", "", section + "`encrypted_key` was replaced by `key`.", "guide key"},
		{"a", "b", "", section + "`a` rejects large values, instead use `b`.", ""},
		{"log_name", "log_id", "", section + "`log_name` was replaced by `log_id`.", "guide log_id"},
		{"disable_lock:bool", "lock_enabled:bool", "", section + "`disable_lock` was replaced by `lock_enabled`.", "guide lock_enabled equivalent inverted"},
		{"core_count", "cpu.core_count", "", section + "`core_count` is removed. Instead, use the `cpu` block.", "guide cpu.core_count equivalent"},
		{"enable_lock:bool", "lock_enabled:bool", "", "", "structure lock_enabled equivalent"},
		{"cpu_core_count cpu_options.core_count", "cpu_options.core_count", "", "", "structure cpu_options.core_count equivalent"},
		{"policy.text", "", "", "", "structure test_box_policy"},
		{"table_name", "storage_table_id", "", "", "structure storage_table_id"},
		{"stage_description description", "description", "deprecated = true", "", ""},
		{"zone zones", "zones", "", "", ""},
	} {
		before, after := buildPackage(t, test.before, test.extra), buildPackage(t, test.after, "")
		after.Documents = model.Documents{{Path: "guides/upgrade.md", Text: test.guide}}
		path := strings.FieldsFunc(test.before, func(r rune) bool { return strings.ContainsRune(" :.", r) })[0]
		if actual := formatResult(findFirstField(before, after, path)); actual != test.expected {
			t.Errorf("%q to %q with %q: got %q, expected %q", test.before, test.after, test.extra+test.guide, actual, test.expected)
		}
	}
}

func TestExamplesConfirmEquivalentValue(t *testing.T) {
	for _, test := range []struct{ oldExample, newExample, expected string }{
		{`app_id = "x"`, `client_id   = "x"`, "message client_id equivalent"},
		{"ids = [test_box.a.app_id]", "ids = [test_box.a.client_id]", "message client_id equivalent"},
		{`app_id = "x"`, `client_id = "y"`, "message client_id"},
		{"app_id = \"x\"\nname = \"x\"", `client_id = "x"`, "message client_id"},
		{"app_id = null", "client_id = null", "message client_id"},
		{"id = test_jar.a.app_id", "id = test_jar.a.client_id", "message client_id"},
		{"app_id = \"x\"\nclient_id = \"x\"", `client_id = "x"`, "message client_id"},
	} {
		before, after := buildPackage(t, "app_id", `deprecated = "Use client_id instead."`), buildPackage(t, "client_id", "")
		before.Find(model.Resource, "test_box").Page = &model.Page{Examples: []model.Example{{HCL: test.oldExample}}}
		after.Find(model.Resource, "test_box").Page = &model.Page{Examples: []model.Example{{HCL: test.newExample}}}
		if actual := formatResult(findFirstField(before, after, "app_id")); actual != test.expected {
			t.Errorf("%q to %q: got %q, expected %q", test.oldExample, test.newExample, actual, test.expected)
		}
	}
}

func TestAnExampleDoesNotTurnANameIntoAnID(t *testing.T) {
	before, after := buildPackage(t, "app_name", `deprecated = "Use app_id instead."`), buildPackage(t, "app_id", "")
	before.Find(model.Resource, "test_box").Page = &model.Page{Examples: []model.Example{{HCL: `app_name = "existing"`}}}
	after.Find(model.Resource, "test_box").Page = &model.Page{Examples: []model.Example{{HCL: `app_id = "existing"`}}}
	if actual, expected := formatResult(findFirstField(before, after, "app_name")), "message app_id"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestFindOwner(t *testing.T) {
	after := buildPackage(t, "size", "")
	for body, expected := range map[string]string{
		`successor = "test_box"`:                                                               "declared test_box equivalent",
		`deprecated = "Use test_box instead."`:                                                 "message test_box equivalent",
		"description = \"Superseded by `size` in `test_box`.\"":                                "docs size",
		"description = \"Use `test_box` instead for anything large.\"":                         "",
		"deprecated = \"Use test_box.\"\nattribute \"a\" {\ntype = string\noptional = true\n}": "message test_box",
	} {
		before := schematest.LoadPackage(t, "resource \"test_crate\" {\n"+body+"\n}\n")
		if actual := formatResult(NewFinder(before, after).FindOwner(before.Find(model.Resource, "test_crate"))); actual != expected {
			t.Errorf("%q: got %q, expected %q", body, actual, expected)
		}
	}
}

func TestFindOwnerPrefersCompanion(t *testing.T) {
	before := schematest.LoadPackage(t, "resource \"test_crate_iam_policy\" {\ndeprecated = \"Use test_box instead.\"\n}\n")
	after := schematest.LoadPackage(t, "resource \"test_box\" {\n}\nresource \"test_box_iam_policy\" {\n}\n")
	actual := formatResult(NewFinder(before, after).FindOwner(before.Find(model.Resource, "test_crate_iam_policy")))
	if expected := "message test_box_iam_policy equivalent"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func FuzzSuccessorExists(f *testing.F) {
	f.Add("## Resource `test_box`\n\n`a` has been renamed to `b.c[0]`. Use `test_box.d` instead.")
	before := buildPackage(f, "a", "")
	f.Fuzz(func(t *testing.T, guide string) {
		after := buildPackage(t, "b.c d", "")
		after.Documents = model.Documents{{Path: "guides/upgrade.md", Text: guide}}
		if result := findFirstField(before, after, "a"); result != nil {
			for _, target := range result.Targets {
				if target.Path != "" && target.Owner.Body.FieldAt(target.Path) == nil {
					t.Errorf("%s does not exist", target.Address())
				}
			}
		}
	})
}

func TestFindOwnerResolvesPulumiTokens(t *testing.T) {
	for name, token := range map[string]string{
		"my-cloud.store/newbox.NewBox": "my-cloud:store/newBox:NewBox", "my-cloud:store/newBox:NewBox": "my-cloud:store/newBox:NewBox",
		"`my-cloud.store.NewBox`": "my-cloud:store/newBox:NewBox", "`my-cloud.NewBox`": "my-cloud:index/newBox:NewBox",
	} {
		old := &model.Owner{Kind: model.Resource, Name: "my-cloud:store/oldBox:OldBox", Body: &model.Shape{}}
		old.Deprecation.Message = "my-cloud.store/oldbox.OldBox has been deprecated in favor of " + name
		newPackage := func(owners ...*model.Owner) *model.Package {
			slices.SortFunc(owners, model.CompareOwners)
			return &model.Package{Name: "my-cloud", Host: model.PulumiHost, Owners: owners}
		}
		after := newPackage(&model.Owner{Kind: model.Resource, Name: "my-cloud:base/newBox:NewBox", Body: old.Body}, &model.Owner{Kind: model.Resource, Name: token, Body: old.Body})
		if result := NewFinder(newPackage(old), after).FindOwner(old); result == nil || result.Targets[0].Owner.Name != token {
			t.Errorf("%s gives %q, expected %s", name, formatResult(result), token)
		}
	}
}
