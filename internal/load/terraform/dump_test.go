package terraform

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/model"
)

const completeDump = `{"format_version":"1.0","provider_schemas":{"example.com/acme/cloud":{
  "provider":{"block":{"block_types":{"proxy":{"nesting_mode":"group","block":{}}}}},
  "resource_schemas":{"cloud_disk":{"version":2,"block":{"description":"Cafe\u0301\r\nfor one","deprecated":true,
    "attributes":{
      "key":{"type":"string","optional":true,"sensitive":true,"write_only":true,"deprecation_message":"Use a vault."},
      "pair":{"type":["tuple",["bool",["set","dynamic"]]],"computed":true},
      "spec":{"type":["map",["object",{"b":"number","a":"string"},["b"]]],"required":true},
      "tiers":{"nested_type":{"nesting_mode":"map","attributes":{"n":{"type":"number","computed":true}}},"optional":true}},
    "block_types":{
      "first":{"nesting_mode":"list","min_items":1,"max_items":3,"block":{"attributes":{"x":{"type":"bool","optional":true}}}},
      "second":{"block":{"attributes":{"x":{"optional":true,"type":"bool"}}},"nesting_mode":"set"}}}}},
  "data_source_schemas":{"cloud_disk":{"block":{}}},
  "ephemeral_resource_schemas":[],
  "functions":{"parse":{"summary":"Parses.","return_type":["list","string"],"parameters":[{"name":"id","type":"string","is_nullable":true}],
    "variadic_parameter":{"name":"rest","type":"number"}}},
  "action_schemas":{"cloud_stop":{"block":{"deprecated":true,"deprecation_message":"Use cloud_halt."}}},
  "list_resource_schemas":{"cloud_disk":{"version":0,"block":{"attributes":{"zone":{"type":"string","optional":true}}}}},
  "resource_identity_schemas":{"cloud_disk":{"version":1,"attributes":{"id":{"type":"string","required_for_import":true}}}},
  "state_store_schemas":{"cloud_bucket":{"block":{}}},
  "future_schemas":{"cloud_a":{},"cloud_b":{}}}}}`

func readDump(dump, provider string) (*model.Package, model.Diagnostics) {
	return Read(jsonscan.Document{File: "dump.json", Data: []byte(dump)}, provider)
}

func TestReadsAllSections(t *testing.T) {
	pkg, notes := readDump(completeDump, "")
	if pkg == nil {
		t.Fatal(notes)
	}
	disk := pkg.Find(model.Resource, "cloud_disk")
	field := disk.Body.Field
	parse := pkg.Find(model.Function, "parse").Signature
	for name, holds := range map[string]bool{
		"name":            pkg.Name == "cloud" && pkg.Source == "example.com/acme/cloud",
		"owners":          len(pkg.Owners) == 8 && pkg.Find(model.DataSource, "cloud_disk") != nil,
		"normalised text": disk.Description == "Caf\u00e9\nfor one",
		"owner facts":     disk.SchemaVersion == 2 && disk.Deprecation.Deprecated,
		"flags":           field("key").Sensitive && field("key").WriteOnly && field("key").Deprecation == model.Deprecation{Deprecated: true, Message: "Use a vault."},
		"tuple":           field("pair").Type.String() == "tuple(bool, set(any))",
		"optional member": field("spec").Shape().Field("a").Required && field("spec").Shape().Field("b").Optional,
		"nested":          field("tiers").Syntax == model.NestedAttribute && field("tiers").Type.Kind == model.Map,
		"limits":          field("first").Required && field("first").MaxItems == 3 && field("second").Optional,
		"sharing":         field("first").Shape() == field("second").Shape(),
		"counts":          disk.Body.Blocks == 4 && disk.Body.Size == 11 && disk.Body.Depth == 2,
		"group":           pkg.Provider().Body.Field("proxy").Syntax == model.GroupBlock,
		"function":        parse.Parameters[0].Nullable && parse.Variadic.Name == "rest" && parse.Returns.Kind == model.List,
		"note":            len(notes) == 1 && strings.Contains(notes[0].Message, `2 of "future_schemas"`),
		"action":          pkg.Find(model.Action, "cloud_stop").Deprecation.Message == "Use cloud_halt.",
		"list resource":   pkg.Find(model.ListResource, "cloud_disk").Body.Field("zone").Optional,
		"identity":        pkg.Find(model.Identity, "cloud_disk").Body.Field("id").Required,
		"state store":     pkg.Find(model.StateStore, "cloud_bucket") != nil,
	} {
		if !holds {
			t.Errorf("wrong: %s", name)
		}
	}
}

func TestRejectsInvalidDumps(t *testing.T) {
	attribute := func(body string) string {
		return fmt.Sprintf(`{"provider_schemas":{"p":{"resource_schemas":{"p_r":{"block":{"attributes":{
"a":%s}}}}}}}`, body)
	}
	deep := strings.Repeat(`["list",`, 500) + `"string"` + strings.Repeat("]", 500)
	for dump, expected := range map[string]string{
		`{"format_version":"1.0"}`:                    "empty dump",
		`{"format_version":"2.0"}`:                    "format_version",
		`{"provider_schemas":{"a":{},"b":{}}}`:        "--provider",
		`{"provider_schemas":{"a":{}}} {}`:            "more text",
		completeDump[:300]:                            "ends too soon",
		attribute(`{"type":"text","optional":true}`):  `dump.json:2:19: error: "text" is not a type`,
		attribute(`{"optional":true}`):                "neither",
		attribute(`{"type":"bool","optional":"yes"}`): "expected true or false",
		attribute(`{"type":"bool","optional":true},"a":{"type":"bool","optional":true}`): "two fields",
		attribute(`{"nested_type":{"nesting_mode":"bag"},"optional":true}`):              "unknown nesting_mode",
		attribute(`{"optional":true,"type":` + deep + "}"):                               "deeper than the limit",
	} {
		if pkg, diagnostics := readDump(dump, ""); pkg != nil || !strings.Contains(diagnostics.Error(), expected) {
			t.Errorf("%.80s: got %q, expected %q", dump, diagnostics, expected)
		}
	}
}

func TestSelectsProvider(t *testing.T) {
	const dump = `{"provider_schemas":{"h/acme/dns":{},"h/other/dns":{},"h/acme/cloud":{}}}`
	for choice, expected := range map[string]string{"Cloud": "h/acme/cloud", "other/dns": "h/other/dns", "dns": "", "loud": ""} {
		actual := ""
		if pkg, _ := readDump(dump, choice); pkg != nil {
			actual = pkg.Source
		}
		if actual != expected {
			t.Errorf("--provider %s chose %q, expected %q", choice, actual, expected)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(completeDump)
	f.Fuzz(func(t *testing.T, dump string) {
		if pkg, diagnostics := readDump(dump, ""); (pkg == nil) != (diagnostics.Err() != nil) {
			t.Errorf("package %v came with %v", pkg, diagnostics)
		}
	})
}
