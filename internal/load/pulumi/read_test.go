package pulumi_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func readJSON(text string) (*model.Package, model.Diagnostics) {
	return pulumi.ReadJSON(jsonscan.Document{File: "s.json", Data: []byte(text)})
}

func readYAML(text string) (*model.Package, model.Diagnostics) {
	return pulumi.ReadYAML("s.yaml", []byte(text))
}

func mustRead(t *testing.T, yaml string) *model.Package {
	t.Helper()
	pkg, diagnostics := readYAML("name: p\nversion: 1.0.0\n" + yaml)
	if len(diagnostics) > 0 {
		t.Fatal(diagnostics)
	}
	return pkg
}

func expectEqual(t *testing.T, subjectLabel string, actual, expected any) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("%s: got %+v, expected %+v", subjectLabel, actual, expected)
	}
}

// Every way in which three views can have a property, or lack it, must read back as it was written.
func TestViewsKeepTheirPresence(t *testing.T) {
	presences := []model.Presence{model.Absent, model.MayBePresent, model.AlwaysPresent}
	list := func(properties, required string, p model.Presence) string {
		return map[model.Presence]string{
			model.Absent:        fmt.Sprintf("%s: {}", properties),
			model.MayBePresent:  fmt.Sprintf("%s: {a: {type: string}}", properties),
			model.AlwaysPresent: fmt.Sprintf("%s: {a: {type: string}}, %s: [a]", properties, required),
		}[p]
	}
	for n := 1; n < 27; n++ {
		expected := [3]model.Presence{presences[n%3], presences[n/3%3], presences[n/9]}
		pkg := mustRead(t, fmt.Sprintf("resources: {'p:m:R': {%s, %s, stateInputs: {%s}}}",
			list("inputProperties", "requiredInputs", expected[0]), list("properties", "required", expected[1]), list("properties", "required", expected[2])))
		f := pkg.Find(model.Resource, "p:m:R").Body.Field("a")
		for view, presence := range expected {
			viewField, actual := f.In(model.View(view))
			expectEqual(t, fmt.Sprint(expected, " in view ", view), actual, presence)
			expectEqual(t, "the views share one field", viewField == f, true)
		}
	}
}

func TestEqualViewsShareOneVariant(t *testing.T) {
	body := mustRead(t, `
resources:
  p:m:R:
    inputProperties:
      same: {type: array, items: {type: string}, willReplaceOnChanges: true}
      other: {type: string, default: x}
    properties:
      same: {type: array, items: {type: string}}
      other: {type: integer, secret: true}
`).Find(model.Resource, "p:m:R").Body
	expectEqual(t, "same", *body.Field("same"), model.Field{
		Name: "same", Type: &model.Type{Kind: model.List, Elem: model.StringType}, Optional: true, Replaces: model.Yes,
	})
	input, _ := body.Field("other").In(model.InputView)
	output, _ := body.Field("other").In(model.OutputView)
	expectEqual(t, "input", []any{input.Type, input.Default, input.Sensitive}, []any{model.StringType, model.Value(`"x"`), false})
	expectEqual(t, "output", []any{output.Type, output.Default, output.Sensitive}, []any{model.IntegerType, model.Value(""), true})
}

const allTypesSchema = `
types:
  p:a/b:Node:
    properties:
      self: {$ref: "#/types/p:a%2Fb:Node"}
      own: {$ref: "/p/v1.0.0/schema.json#/types/p:a/b:Node"}
      size: {$ref: "#/types/p:m:Size", plain: true, default: 2}
      tags: {type: object}
      file: {$ref: "pulumi.json#/Asset"}
      provider: {$ref: "#/provider"}
      either:
        type: string
        oneOf: [{type: string}, {$ref: "#/types/p:a/b:Node"}]
        discriminator: {propertyName: kind, mapping: {node: "#/types/p:a%2Fb:Node"}}
  p:m:Size:
    type: integer
    enum: [{name: Two, value: 2.0, deprecationMessage: Too small.}]
`

func TestTypes(t *testing.T) {
	pkg := mustRead(t, allTypesSchema)
	node, size := pkg.Types[0], pkg.Types[1]
	typeOf := func(name string) *model.Type { return node.Shape.Field(name).Type }
	expectEqual(t, "references to itself", typeOf("self") == node && typeOf("own") == node, true)
	expectEqual(t, "plain enum", typeOf("size"), &model.Type{Kind: model.Enum, Plain: true, Elem: model.IntegerType, Token: "p:m:Size", Named: size.Named})
	expectEqual(t, "members", size.Named.Values, []model.EnumValue{{Name: "Two", Value: "2", Deprecation: model.Deprecation{Deprecated: true, Message: "Too small."}}})
	expectEqual(t, "map", typeOf("tags").String(), "map(string)")
	expectEqual(t, "asset", typeOf("file").Kind, model.Asset)
	expectEqual(t, "provider", typeOf("provider"), &model.Type{Kind: model.ResourceRef, Token: "pulumi:providers:p"})
	expectEqual(t, "union", typeOf("either").String(), "union(string, p:a/b:Node)")
	expectEqual(t, "discriminator", typeOf("either").Discriminator, &model.Discriminator{Property: "kind", Mapping: map[string]string{"node": "p:a/b:Node"}})
	expectEqual(t, "line", size.Named.Pos.Line, 17)
}

func TestFunctions(t *testing.T) {
	for given, expected := range map[string]model.PulumiOwner{
		`{}`:            {},
		`{outputs: {}}`: {},
		`{inputs: {}, outputs: {properties: {}}}`:                          {EmptyInputs: true, EmptyOutputs: true},
		`{plain: false, outputs: {type: number, plain: true}}`:             {OutputFormOnly: true, Returns: model.NumberType, PlainResult: true},
		`{outputs: {description: D, properties: {a: {type: string}}}}`:     {OutputsDescription: "D"},
		`{isOverlay: true, language: {go: {b: 1, a: [true]}, java: null}}`: {Overlay: model.Overlay{Is: true}, Language: model.Language{"go": `{"a":[true],"b":1}`}},
	} {
		expectEqual(t, given, *mustRead(t, "functions: {'p:m:f': "+given+"}").Find(model.PulumiFunction, "p:m:f").Pulumi, expected)
	}
}

func TestYAMLAndJSONAgree(t *testing.T) {
	fromJSON, _ := readJSON(`{"resources": {"p:m:R": {"aliases": [{"type": "p:m:Old"}], "inputProperties": {
		"a": {"type": "string", "default": "no", "description": "Cafe\u0301\r\nbar"},
		"b": {"type": "string", "default": "2020-01-01", "description": "Café\nbar"},
		"1": {"type": "integer", "default": 16}}}}, "name": "p", "version": "1.0.0"}`)
	fromYAML := mustRead(t, `
resources:
  p:m:R:
    aliases: [p:m:Old]
    inputProperties:
      a: &text {type: string, default: no, description: "Café\nbar"}
      b: {<<: *text, default: 2020-01-01}
      1: {type: integer, default: 0x10}
`)
	expectEqual(t, "difference", schematest.FindDifference(fromJSON, fromYAML), "")
}

func TestUnknownKeysAreCounted(t *testing.T) {
	_, notes := readYAML("name: p\nresources: {'p:m:A': {colour: 1}, 'p:m:B': {colour: 2}}")
	expectEqual(t, "notes", notes.Error(), `note: left out 2 of "colour": schemagen does not read this part of a Pulumi schema`)
}

func TestErrors(t *testing.T) {
	property := func(spec string) string {
		return "name: p\ntypes:\n  p:m:T:\n    properties:\n      a: " + spec
	}
	exponentialSource := []byte("name: p\na0: &a0 [x, x]\n")
	for i := 1; i < 40; i++ {
		exponentialSource = fmt.Appendf(exponentialSource, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range [][2]string{
		{property(`{$ref: "/tls/v4.1.0/schema.json#/functions/tls:m:f"}`), "s.yaml:5: error: this reference names no member of the package tls 4.1.0"},
		{property(`{$ref: "other.json#/types/p:m:T"}`), "does not name a package"},
		{property(`{$ref: "#/types/p:m:U"}`), "s.yaml:5: error: this refers to the type p:m:U, which the schema lacks"},
		{property(`{$ref: "#/resources/p:m:T"}`), "the resource p:m:T, which the schema lacks"},
		{property(`{$ref: "pulumi.json#/Thing"}`), "is not a reference"},
		{property(`{type: array}`), "no element type"},
		{property(`{type: text}`), `"text" is not a type`},
		{property(`{}`), "there is no type here"},
		{property(`{type: integer, default: 1.5}`), "1.5 is not a value of the type integer"},
		{property(`{type: integer, default: 1e-7}`), "1e-7 is not a value of the type integer"},
		{property(`{type: number, default: .inf}`), "not a value that a schema can hold"},
		{property(`{type: string, secret: "yes"}`), "expected true or false and found a string"},
		{property("{type: string}\n      a: {type: string}"), `two properties here are named "a"`},
		{property("{type: string}\n    required: [b]"), `s.yaml:6: error: "b" is required, but is not a property`},
		{property(strings.Repeat("{type: array, items: ", 70) + "{}" + strings.Repeat("}", 70)), "limit of 64 levels"},
		{"name: p\ntypes: {'p:m:E': {type: string, enum: [{value: 1}]}}", `the string enum p:m:E has the value "1"`},
		{"name: p\ntypes: {'p:m:E': {type: string}}", "neither an object nor an enum"},
		{"name: p\nresources: {Thing: {}}", `"Thing" is not a token`},
		{"name: p\nresources: {'p:m:R': {}, 'p:m:R': {}}", "declared twice"},
		{"name: p\nresources: {'p:m:R': {methods: {go: 'p:m:R/go'}}}", "the function p:m:R/go, which the schema lacks"},
		{"name: p\nfunctions: {'p:m:f': {multiArgumentInputs: [a]}}", "are not its inputs"},
		{"name: p\nmeta: {moduleFormat: '.*'}", "not a regular expression with a group"},
		{"name: p\nparameterization: {parameter: '?'}", "not base64"},
		{"name: p\nparameterization: {parameter: AA==}", "names no base provider"},
		{"name: p\nextensionParameterization: {}", "extensionParameterization is not supported"},
		{"version: 1.0.0", "has no name"},
		{"name: p\n---\nname: q", "more than one YAML document"},
		{"name: p\n\tversion: 1", "s.yaml:2: error: invalid YAML"},
		{"name: p\na: &a [*a]", "nests too deeply"},
		{string(exponentialSource), "aliases expand"},
	} {
		if pkg, diagnostics := readYAML(c[0]); pkg != nil || !strings.Contains(diagnostics.Error(), c[1]) {
			t.Errorf("%.200s\ngot %q, expected %q", c[0], diagnostics.Error(), c[1])
		}
	}
}

func TestEachMissingReferenceIsReportedOnceAndTheListIsTruncated(t *testing.T) {
	var properties []string
	for i := range 120 {
		properties = append(properties, fmt.Sprintf(`"a%d": {"$ref": "#/types/p:m:U%d"}`, i, i/2))
	}
	_, diagnostics := readJSON(`{"name": "p", "types": {"p:m:T": {"properties": {` + strings.Join(properties, ",\n") + "}}}}")
	expectEqual(t, "count", len(diagnostics), 51)
	expectEqual(t, "second", diagnostics[1].Position, model.Position{File: "s.json", Line: 3, Column: 14})
	expectEqual(t, "last", diagnostics[50].Message, "there are 10 more errors")
}

func FuzzRead(f *testing.F) {
	f.Add("name: p\n" + allTypesSchema)
	f.Add("name: p\nconfig: &c {variables: {a: {type: string}}, defaults: [a]}\nx: {<<: [*c]}")
	f.Add(`{"name":"p","provider":{"methods":{"m":"p::f"}},"functions":{"p::f":{"inputs":{"properties":{"a":{"type":"boolean","const":true}}}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) (*model.Package, model.Diagnostics){readJSON, readYAML} {
			if pkg, diagnostics := read(text); (pkg == nil) != (diagnostics.Err() != nil) {
				t.Errorf("got the package %v and the diagnostics %v", pkg, diagnostics)
			}
		}
	})
}

func TestUndeclaredTypeFallsBackToPrimitive(t *testing.T) {
	pkg, notes := readYAML("name: p\nresources: {'p:m:R': {properties: {a: {$ref: '#/types/p:m:Arn', type: string}}}}")
	if pkg == nil || !strings.Contains(notes.Error(), `such as "p:m:Arn"`) {
		t.Fatalf("got %v", notes)
	}
	expectEqual(t, "the type", pkg.Find(model.Resource, "p:m:R").Body.Field("a").Type, model.StringType)
}
