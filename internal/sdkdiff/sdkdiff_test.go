package sdkdiff

import (
	"fmt"
	"slices"
	"testing"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// Printing only what a change can reach must give what printing everything does.
func TestSDKDiffEqualsFullComparison(t *testing.T) {
	resource := func(name, body string) string { return fmt.Sprintf("resource %q {\n%s\n}\n", name, body) }
	block := func(name string) string {
		return fmt.Sprintf("block %q {\nnesting = \"list\"\nattribute \"a\" {\ntype = string\noptional = true\n}\n}", name)
	}
	base := resource("test_acl", block("rule")) + resource("test_bystander", "") + resource("test_other", "") + resource("test_get_thing", block("part")) +
		resource("test_queue", `description = "See `+"`test_later`"+`."`) + "data \"test_view\" {\n" + block("column") + "\n}\n"
	before := schematest.LoadPackage(t, base)
	for _, addition := range []string{
		resource("test_acl_rule", ""), resource("test_acl_args", ""), resource("test_new_queue", ""), resource("test_queue_output", ""),
		resource("test_later", ""), resource("test_data_test_view", ""), resource("test_get_view_column", ""), resource("test_Queue", ""),
		"data \"test_thing_part\" {\n}\n", "data \"test_queue\" {\n}\n", "",
	} {
		after := schematest.LoadPackage(t, base+addition)
		if addition == "" {
			after.Version = "2.0.0"
		}
		for _, target := range []string{diff.PulumiPython, diff.PulumiTypeScript, diff.PulumiGo, diff.CDKTFTypeScript, diff.CDKTFPython, diff.CDKTFGo} {
			if unchanged, err := findUnchangedOwners(before, after, target); unchanged["test_bystander"] != model.Resource {
				t.Errorf("%s: %s has only the unchanged owners %v (%v)", addition, target, unchanged, err)
			}
			oldTrees, _, oldErr := generator.Plan(before, generator.Options{Targets: []string{target}})
			newTrees, _, newErr := generator.Plan(after, generator.Options{Targets: []string{target}})
			if oldErr != nil || newErr != nil {
				t.Fatal(oldErr, newErr)
			}
			files, _, err := ListChangedFiles(before, after, []string{target}, changelog.WholeFiles)
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range compareFiles("", oldTrees[0].Files, newTrees[0].Files, nil) {
				if !slices.Contains(files, file) {
					t.Errorf("%s: %s was missed after adding %s", target, file.Path(), addition)
				}
			}
		}
	}
}
