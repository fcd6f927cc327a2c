package pulumi

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/model"
)

// bindHCL takes HCL in which a semicolon ends a line.
func bindHCL(t *testing.T, hcl string, edits ...func(*model.Package)) *Package {
	t.Helper()
	source := schematest.LoadPackage(t, strings.NewReplacer(";", "\n", "{ ", "{\n", " }", "\n}\n").Replace(hcl))
	for _, edit := range edits {
		edit(source)
	}
	bound, err := Bind(source)
	if err != nil {
		t.Fatal(err)
	}
	return bound
}

func expectList(t *testing.T, actual []string, expected string) {
	t.Helper()
	if joined := strings.Join(actual, " "); joined != expected {
		t.Errorf("got  %s\nexpected %s", joined, expected)
	}
}

// listWireNames marks a required property with "!" and a secret one with "*".
func listWireNames(properties []*Property) (names []string) {
	for _, p := range properties {
		names = append(names, p.Name+map[bool]string{true: "!"}[p.Required]+map[bool]string{true: "*"}[p.Secret])
	}
	return names
}

func listSymbolNames[T symbolHolder](members []T) (names []string) {
	for _, member := range members {
		s := member.Head()
		names = append(names, s.Token[strings.LastIndexByte(s.Token, ':')+1:]+"="+model.JoinPath(s.Module, s.Name))
	}
	return names
}

const optionalText = "type = string; optional = true"

func TestBridgedFields(t *testing.T) {
	p := bindHCL(t, `resource "test_thing" {
		attribute "id" { `+optionalText+`; computed = true }
		attribute "thing_id" { type = string; computed = true }
		attribute "urn" { type = string; computed = true }
		attribute "pulumi" { `+optionalText+` }
		attribute "name" { type = string; required = true }
		attribute "key_wo" { type = string; required = true; write_only = true }
		attribute "policy" { type = set(string); optional = true }
		attribute "tag" { type = list(string); optional = true }
		attribute "tags" { `+optionalText+` }
		attribute "a_1" { `+optionalText+` }
		attribute "a1" { `+optionalText+` }
		block "only_rule" { nesting = "list"; max_items = 1; block "entry" { nesting = "set" } }
	}`)
	r := p.Resources[0]
	expectList(t, listWireNames(r.Inputs), "a1 a_1 keyWo!* name onlyRule policies pulumiInfo tag tags testThingId")
	expectList(t, listWireNames(r.Outputs), "a1 a_1 keyWo!* name! onlyRule policies pulumiInfo tag tags testThingId! testUrn! thingId!")
	expectList(t, listSymbolNames(p.Objects), "ThingOnlyRule=ThingOnlyRule ThingOnlyRuleEntry=ThingOnlyRuleEntry")
	if rule, entries := p.Property(r.Owner, "only_rule"), p.Property(r.Owner, "only_rule.entry"); !rule.IsFlattened || entries.Name != "entries" {
		t.Errorf("got %+v and %+v", rule, entries)
	}
}

func TestBridgedTokens(t *testing.T) {
	p := bindHCL(t, `resource "test_data_base" {}; resource "test_database" {}; resource "test_provider" {}
		resource "test_3d_model" {}; data "test_3d_model" {}; ephemeral "test_lease" {}`)
	expectList(t, listSymbolNames(p.Resources), "DataBase=DataBase DatabaseV2=DatabaseV2 TestProvider=TestProvider ThreeDModel=ThreeDModel")
	expectList(t, listSymbolNames(p.Functions), "get3dModel=get3dModel")
	expectList(t, listWireNames(p.Functions[0].Outputs), "")
	if len(p.Notes) != 1 || !strings.Contains(p.Notes[0].Message, "test_lease") {
		t.Errorf("notes: %v", p.Notes)
	}
}

func TestModulesAndPinsDoNotChangeTokens(t *testing.T) {
	p := bindHCL(t, `resource "test_cloud_run_job" { block "task" { nesting = "single"; block "step" { nesting = "single" } } }
		resource "test_cloud" {}; resource "test_cloudy" {}; resource "test_config_rule" {}
		override "test_cloud_run_job" { field "task" { pin = {pulumi = "Work"} } }`,
		func(source *model.Package) { source.Modules = []string{"cloud", "cloud_run", "config"} })
	expectList(t, listSymbolNames(p.Resources), "Cloud=cloud.Cloud CloudRunJob=cloud_run.Job Cloudy=Cloudy ConfigRule=cfg.Rule")
	expectList(t, listSymbolNames(p.Objects), "CloudRunJobTask=cloud_run.Work CloudRunJobTaskStep=cloud_run.WorkStep")
}

func TestPackageRenameIsPassedToThePlugin(t *testing.T) {
	p := bindHCL(t, `resource "test_thing" {}`, func(source *model.Package) { source.Name = "mine" })
	value, _ := base64.StdEncoding.DecodeString(p.Parameterization.Parameter)
	expectList(t, []string{p.Resources[0].Token, string(value)},
		`mine:index/thing:Thing {"remote":{"url":"registry.terraform.io/example/test","version":"1.0.0"},"providerName":"mine"}`)
}

func TestSameNamedTypesAreSharedOnlyWhenAssignable(t *testing.T) {
	const schema = `resource "test_acl" { block "rule_match" { nesting = "single"; attribute "a" { %s } } }
		resource "test_acl_rule" { block "match" { nesting = "single"; attribute "%s" { %[1]s } } }`
	expectList(t, listSymbolNames(bindHCL(t, fmt.Sprintf(schema, optionalText, "a")).Objects), "AclRuleMatch=AclRuleMatch")
	narrower := strings.Replace(fmt.Sprintf(schema, optionalText, "a"), "optional", "required", 1)
	expectList(t, listSymbolNames(bindHCL(t, narrower).Objects), "AclRuleMatch=AclRuleMatch")
	p := bindHCL(t, fmt.Sprintf(schema, optionalText, "b"))
	expectList(t, listSymbolNames(p.Objects), "AclRuleMatch=AclRuleMatch AclRuleMatch=AclRuleMatch2")
	part := p.Select(func(owner *model.Owner) bool { return owner.Name == "test_acl" })
	expectList(t, slices.Concat(listSymbolNames(part.Resources), listSymbolNames(part.Objects)), "Acl=Acl AclRuleMatch=AclRuleMatch2")
}

func TestAFoldedShapeIsBoundOnce(t *testing.T) {
	hcl := []string{`shape "s0" {}; resource "test_waf" { shape = "s12" }`}
	for depth := range 12 {
		hcl = append(hcl, fmt.Sprintf(`shape "s%d" { block "all" { nesting = "list"; shape = "s%d" } block "any" { nesting = "list"; shape = "s%[2]d" } }`, depth+1, depth))
	}
	if p := bindHCL(t, strings.Join(hcl, "")); len(p.Objects) != 24 {
		t.Errorf("got %d types, expected two a level", len(p.Objects))
	}
}

func TestVersionsAreSemantic(t *testing.T) {
	var actual []string
	for _, text := range []string{"1.2.3", "0.8.0a17", "1.0.0rc1+x", "1.0.0-beta.2", "1.0.0dev"} {
		actual = append(actual, version.ToSemantic(text))
	}
	expectList(t, actual, "1.2.3 0.8.0-alpha.17 1.0.0-rc.1+x 1.0.0-beta.2 1.0.0-dev")
}

func TestPluginRejectionsAreReported(t *testing.T) {
	const field = `attribute "pulumi" { type = string; optional = true }`
	if p := bindHCL(t, `resource "test_a" { `+field+` }`); len(p.Notes) > 0 {
		t.Errorf("notes: %v", p.Notes)
	}
	notes := bindHCL(t, `resource "test_a" { block "b" { nesting = "single"; `+field+` } } data "other_c" {}`).Notes.Error()
	if !strings.Contains(notes, `"test_a.b.pulumi"`) || !strings.Contains(notes, `"data.other_c" does not start with "test"`) {
		t.Errorf("notes: %s", notes)
	}
}

func TestObjectMembersAreOptionalUnlessOneIsDeclaredOptional(t *testing.T) {
	p := bindHCL(t, `resource "test_a" {
		attribute "b" { type = list(object({port = number, label = string})); required = true }
		attribute "c" { type = object({port = number, label = optional(string)}); required = true }
	}`)
	expectList(t, listWireNames(p.Objects[0].Properties), "label port")
	expectList(t, listWireNames(p.Objects[1].Properties), "label port!")
}

func TestProviderFunctionsArePositionalInvokes(t *testing.T) {
	text := model.Parameter{Name: "the_text", Type: model.StringType, Nullable: true}
	rule := &model.Type{Kind: model.Object, Shape: &model.Shape{Fields: []*model.Field{
		{Name: "port", Type: &model.Type{Kind: model.Set, Elem: model.NumberType}, Required: true},
	}}}
	p := bindHCL(t, `data "test_zone" {}`, func(source *model.Package) {
		source.Owners = append(source.Owners,
			&model.Owner{Kind: model.Function, Name: "get_zone", Body: &model.Shape{}, Signature: &model.Signature{Returns: &model.Type{Kind: model.Tuple}}},
			&model.Owner{Kind: model.Function, Name: "parse_rule", Body: &model.Shape{}, Signature: &model.Signature{
				Parameters: []model.Parameter{text, {Type: rule}, text}, Variadic: &model.Parameter{Name: "rest", Type: model.StringType}, Returns: rule,
			}})
	})
	expectList(t, listSymbolNames(p.Functions), "getZone=getZone getZone=getZoneV2 parseRule=parseRule")
	expectList(t, listWireNames(p.Functions[2].Inputs), "theText! arg2! theText2 rest")
	expectList(t, listWireNames(p.Functions[2].Outputs), "ports!")
	expectList(t, listSymbolNames(p.Objects), "parseRuleArg2=ParseRuleArg2")
	if len(p.Rejections) != 2 || p.Rejections[0].Location() != "function.get_zone" {
		t.Errorf("expected rejections for the token and the tuple of get_zone, got %v", p.Rejections)
	}
}

func TestOlderPluginVersionIsAnError(t *testing.T) {
	for version, isValid := range map[string]bool{"": true, "1.3.0": true, "1.10.0": true, "1.2.9": false, "1.3.0-alpha.1": false} {
		p := bindHCL(t, `resource "test_a" {}`, func(source *model.Package) { source.Publishing.PluginVersion = version })
		if err := p.CheckPluginVersion(); (err == nil) != isValid {
			t.Errorf("plugin version %q: got %v", version, err)
		}
	}
}
