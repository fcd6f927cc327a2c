package compare

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schemaedit"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func listVerdicts(report *diff.Report) (lines []string) {
	for _, change := range report.Changes {
		for _, verdict := range change.Verdicts {
			lines = append(lines, verdict.Consumer+": "+verdict.Symbol+" "+verdict.Effect)
		}
	}
	return lines
}

func loadSDKFixture(t *testing.T, directory, name string) *model.Package {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", "sdk", directory, name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return loadJSON(t, content)
}

func TestAPIDifferencesAreReported(t *testing.T) {
	const signatures = "signature-changes-called-compatible"
	liftedResults := []string{
		"pulumi-python: Site.url changes from `pulumi.Output[str]` to `pulumi.Output[Site.UrlResult]`",
		"pulumi-typescript: Site.url changes from `pulumi.Output<string>`", "pulumi-go: Site.Url changes from",
	}
	for _, test := range []struct {
		directory, release string
		expectedPrefixes   []string
	}{
		{signatures, "second-output", liftedResults},
		{signatures, "no-lift", liftedResults},
		{signatures, "no-containers", []string{"pulumi-go: SiteArray is removed"}},
		{signatures, "no-dicts", []string{"pulumi-python: RuleArgsDict is removed"}},
		{signatures, "no-defaults", []string{"pulumi-go: Rule.Defaults is removed"}},
		{"settings-called-compatible", "new", []string{"pulumi-go: CartArray is removed", "pulumi-python: ItemArgsDict is removed"}},
		{"enum-constant-changes-value", "new", []string{
			"pulumi-python: Test.TEST_2 changes its value", "pulumi-typescript: Test.None changes its value", "pulumi-go: TestNone changes its value",
		}},
	} {
		before, after := loadSDKFixture(t, test.directory, "old"), loadSDKFixture(t, test.directory, test.release)
		verdicts := listVerdicts(comparePackages(t, before, after))
		for _, prefix := range test.expectedPrefixes {
			if !slices.ContainsFunc(verdicts, func(line string) bool { return strings.HasPrefix(line, prefix) }) {
				t.Errorf("%s/%s: no verdict starts with %q: %q", test.directory, test.release, prefix, verdicts)
			}
		}
		checkSymbolFilter(t, before, after)
	}
}

func TestVerdictHidesNoOtherDifferenceOfItsSymbol(t *testing.T) {
	const (
		directory      = "signature-changes-called-compatible"
		requiredInputs = `"inputProperties":{"zone":{"type":"string"},`
	)
	requireSiteInput := strings.NewReplacer(`"inputProperties":{`, `"requiredInputs":["zone"],`+requiredInputs)
	requireMethodInput := strings.NewReplacer(`"inputs":{"properties":{`, `"inputs":{"properties":{"zone":{"type":"string"},`, `["__self__"]`, `["__self__","zone"]`)
	retypeMode := strings.NewReplacer(`"mode":{"type":"string","default":"open"}`, `"mode":{"type":"integer","default":1}`)
	for _, test := range []struct {
		release        string
		edit           *strings.Replacer
		expectedSymbol string
	}{
		{"no-containers", requireSiteInput, "SiteArray"},
		{"second-output", requireMethodInput, "Site.Url"},
		{"no-defaults", retypeMode, "Rule.Defaults"},
	} {
		content, err := os.ReadFile(filepath.Join("testdata", "sdk", directory, test.release+".json"))
		if err != nil {
			t.Fatal(err)
		}
		edited := test.edit.Replace(strings.Join(strings.Fields(string(content)), ""))
		var hasFieldBreak, hasResidual bool
		report := comparePackages(t, loadSDKFixture(t, directory, "old"), loadJSON(t, []byte(edited)))
		for _, change := range report.Changes {
			hasFieldBreak = hasFieldBreak || slices.Contains(change.Breaks, "pulumi-go") && (change.Rule == "required-field-added" || change.Rule == "type-changed")
			hasResidual = hasResidual || change.Rule == sdkAPIChangedRule.ID && strings.Contains(change.Old, test.expectedSymbol)
		}
		if !hasFieldBreak || !hasResidual {
			t.Errorf("%s: expected a field's break and a separate change for %s, got %q", test.release, test.expectedSymbol, listVerdicts(report))
		}
	}
}

func TestAddedFieldShortcutChangesNoResult(t *testing.T) {
	const (
		attribute = "attribute %q {\ntype = %s\n%s = true\n}\n"
		block     = "attribute \"rule\" {\ntype = list(object({ port = number }))\noptional = true\n}\n"
	)
	addedNames := []string{
		"region", "id", "urn", "opts", "name_input", "reset_name", "set_name", "put_rule", "rules", "policies", "name_output", "get_name", "Name", "name2",
	}
	var before, after strings.Builder
	for _, kind := range []string{"resource", "data"} {
		for i, name := range addedNames {
			for _, flag := range []string{"optional", "computed", "required"} {
				for _, oldFlag := range []string{"optional", "computed"} {
					header := fmt.Sprintf("%s \"test_%s_%s%d_thing\" {\n", kind, oldFlag, flag, i)
					fields := fmt.Sprintf(attribute, "name", "string", oldFlag) + fmt.Sprintf(attribute, "policy", "list(string)", oldFlag) +
						strings.Replace(block, "optional", oldFlag, 1)
					before.WriteString(header + fields + "}\n")
					after.WriteString(header + fields + fmt.Sprintf(attribute, name, "string", flag) + "}\n")
				}
			}
		}
	}
	checkSymbolFilter(t, schematest.LoadPackage(t, before.String()), schematest.LoadPackage(t, after.String()))
}

func TestFoldedOwnerShortcutChangesNoResult(t *testing.T) {
	const scalar = "attribute \"region\" {\ntype = string\noptional = true\n}\n"
	nestBlock := func(name, body string) string { return "block \"" + name + "\" {\n" + body + "}\n" }
	tree := scalar
	for range 9 {
		tree = nestBlock("left", tree) + nestBlock("right", tree)
	}
	load := func(addedField string) *model.Package {
		return schematest.LoadPackage(t, "resource \"test_firewall\" {\n"+tree+addedField+"}\n")
	}
	before := load("")
	if !before.Find(model.Resource, "test_firewall").Folded() {
		t.Fatal("test_firewall is not folded")
	}
	for _, addedField := range []string{scalar, nestBlock("extra", nestBlock("left", scalar))} {
		checkSymbolFilter(t, before, load(addedField))
	}
}

func TestOptionalInputIsCompatibleInGo(t *testing.T) {
	report := comparePackages(t, loadSDKFixture(t, "optional-input-go", "old"), loadSDKFixture(t, "optional-input-go", "new"))
	if verdicts := listVerdicts(report); len(report.Changes) != 1 || verdicts != nil {
		t.Errorf("got %d changes with the verdicts %q, expected one change and no verdict", len(report.Changes), verdicts)
	}
}

func TestCDKTFGoVerdictHasDeclaredTypes(t *testing.T) {
	load := func(typ string) *model.Package {
		return schematest.LoadPackage(t, "resource \"test_server\" {\nattribute \"enabled\" {\ntype = "+typ+"\noptional = true\n}\n}")
	}
	const expected = "cdktf-go: ServerConfig.Enabled changes from `any` to `*string`"
	if verdicts := listVerdicts(comparePackages(t, load("bool"), load("string"))); !slices.Contains(verdicts, expected) {
		t.Errorf("got %q, expected %q", verdicts, expected)
	}
}

func TestGoRenameNamesBothPackages(t *testing.T) {
	const header = "package \"shop\" {\nhost = \"pulumi\"\nversion = \"1.0.0\"\n}\n"
	before := schematest.LoadPackage(t, header+`resource "shop:v1/tills:Till" {}`)
	after := schematest.LoadPackage(t, header+`resource "shop:api/tills:Till" { aliases = ["shop:v1/tills:Till"] }`)
	const expected = "pulumi-go: v1/tills.Till is renamed to `api/tills.Till`"
	if verdicts := listVerdicts(comparePackages(t, before, after)); !slices.Contains(verdicts, expected) {
		t.Errorf("got %q, expected %q", verdicts, expected)
	}
}

func TestCollisionIsReportedAtAnyPackageSize(t *testing.T) {
	for _, unrelatedCount := range []int{0, 1000} {
		var schema strings.Builder
		schema.WriteString("resource \"test_two_fa\" {}\ndata \"test_image\" {}\n")
		for i := range unrelatedCount {
			fmt.Fprintf(&schema, "resource \"test_zz%d_filler\" {}\n", i)
		}
		after := schema.String() + "resource \"test_2fa\" {}\nresource \"test_data_test_image\" {}\n"
		actual := summarizeChanges(comparePackages(t, schematest.LoadPackage(t, schema.String()), schematest.LoadPackage(t, after)))
		for _, expected := range []string{"symbol-renamed test_two_fa breaking pulumi", "symbol-renamed data.test_image breaking cdktf"} {
			if !slices.Contains(actual, expected) {
				t.Errorf("with %d other resources, got %q, expected %q", unrelatedCount, actual, expected)
			}
		}
	}
}

func TestUnrelatedResourcesChangeNoVerdict(t *testing.T) {
	for host, generate := range map[string]func(uint64, int) *schemaedit.Schema{"terraform": schemaedit.NewTerraformSchema, "pulumi": schemaedit.NewPulumiSchema} {
		schema := generate(11, 60)
		before := schema.JSON()
		schema.Edit(50)
		after := schema.JSON()
		small := listVerdicts(comparePackages(t, loadJSON(t, before), loadJSON(t, after)))
		large := listVerdicts(comparePackages(t, loadJSON(t, addUnrelatedResources(before)), loadJSON(t, addUnrelatedResources(after))))
		if len(small) == 0 || !slices.Equal(small, large) {
			t.Errorf("%s: %d verdicts alone, and %d different ones beside unrelated resources", host, len(small), len(large))
		}
	}
}

// addUnrelatedResources inserts 1,000 resources into the JSON of a schema from package schemaedit.
func addUnrelatedResources(schema []byte) []byte {
	section, format := `"resource_schemas": {`, `"rnd_unrelated%d_thing": {"block": {}},`
	if !strings.Contains(string(schema), section) {
		section, format = `"resources": {`, `"rnd:index:Unrelated%dThing": {},`
	}
	var resources strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&resources, format, i)
	}
	return []byte(strings.Replace(string(schema), section, section+resources.String(), 1))
}

// The Go declarations of Outer change, though it refers to the edited type only through Middle.
func TestSymbolFilterKeepsIndirectChanges(t *testing.T) {
	const schema = `{"name":"p","resources":{"p:index:R":{"inputProperties":{"outer":{"$ref":"#/types/p:index:Outer"}}}},"types":{
		"p:index:Outer":{"type":"object","properties":{"middle":{"$ref":"#/types/p:index:Middle"}},"required":["middle"]},
		"p:index:Middle":{"type":"object","properties":{"inner":{"$ref":"#/types/p:index:Inner"}},"required":["inner"]},
		"p:index:Inner":{"type":"object","properties":{"outer":{"$ref":"#/types/p:index:Outer"},"size":{"type":"number"%s}},"required":[%s]}}}`
	plain := loadJSON(t, fmt.Appendf(nil, schema, "", ""))
	for _, edited := range []*model.Package{loadJSON(t, fmt.Appendf(nil, schema, `,"default":1`, "")), loadJSON(t, fmt.Appendf(nil, schema, "", `"outer"`))} {
		checkSymbolFilter(t, plain, edited)
		checkSymbolFilter(t, edited, plain)
	}
}
