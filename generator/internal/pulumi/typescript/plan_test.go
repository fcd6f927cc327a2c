package typescript_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/generator/internal/pulumi/typescript"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/model"
)

// The compiler and the runtime check the goldens. These tests pin what neither would notice.

func newJob(t *testing.T, yaml string) *target.Job {
	t.Helper()
	pkg, diagnostics := pulumi.ReadYAML("s.yaml", []byte("name: p\nversion: 1.0.0\n"+yaml))
	if pkg == nil {
		t.Fatal(diagnostics)
	}
	return &target.Job{Package: pkg}
}

// generateFiles returns the files by path, and the notes under "notes".
func generateFiles(t *testing.T, job *target.Job) map[string]string {
	t.Helper()
	plan, err := typescript.Plan(job)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"notes": plan.Notes.Error()}
	for _, file := range plan.Files {
		files[file.Path] = string(file.Bytes())
	}
	return files
}

const inputAndOutputSchema = `
types:
  p:m:Rule: {properties: {either: {oneOf: [{type: string}, {type: number}]}}}
  p:m:Filter: {properties: {values: {type: array, items: {type: string}}}}
resources:
  p:m:Wall:
    inputProperties: &rule {rule: {$ref: "#/types/p:m:Rule"}}
    properties: *rule
    requiredInputs: [rule]
functions:
  p:m:getWall:
    inputs: {properties: {filter: {$ref: "#/types/p:m:Filter"}}}
    outputs: {type: string}
`

func TestOutput(t *testing.T) {
	for name, c := range map[string]struct {
		schema   string
		expected map[string][]string
	}{
		"inputs end in Args": {inputAndOutputSchema, map[string][]string{
			"types/input/m.ts":  {"interface RuleArgs {", "interface Filter {", "values?: string[];", "interface FilterArgs {"},
			"types/output/m.ts": {"either?: string | number;"},
			"m/wall.ts":         {"args: WallArgs", "Output<outputs.m.Rule | undefined>"},
		}},
		"compatibility keeps bare names": {inputAndOutputSchema + "language: {nodejs: {compatibility: kubernetes20, disableUnionOutputTypes: true}}", map[string][]string{
			"types/input/m.ts":  {"interface Rule {", "interface Filter {", "interface FilterArgs {"},
			"types/output/m.ts": {"either?: any;"},
			"m/wall.ts":         {"args?: WallArgs", "Output<outputs.m.Rule>"},
		}},
		"settings name the package and move modules": {inputAndOutputSchema + `language: {nodejs: {packageName: "@a/b", moduleToPackage: {m: x/y}, dependencies: {left: "1"}}}`, map[string][]string{
			"package.json": {`"name": "@a/b"`, `"left": "1"`, `"./x/y": "./dist/x/y/index.js"`},
			"x/y/wall.ts":  {`"p:m:Wall"`, "inputs.x.y.RuleArgs", `from "../../types/input/x"`},
		}},
		"a module's declarations abbreviate types, and not comments": {`resources: {'p:m:A': {description: "x\n\ny: pulumi.Input<string>;\n\nz", inputProperties: {b: {type: string}}}}`, map[string][]string{
			"dist/m/index.d.ts": {"b?: $OptionalStringInput;", "type $OptionalStringInput = [pulumi.Input<string | undefined>][0];", "y: pulumi.Input<string>;"},
			"m/a.ts":            {"b?: pulumi.Input<string | undefined>;"},
		}},
		"an abbreviation yields to the schema": {"resources: {'p:m:$OptionalStringInput': {inputProperties: {b: {type: string}}}}", map[string][]string{
			"dist/m/index.d.ts": {"b?: pulumi.Input<string | undefined>;"},
		}},
		"other settings are reported": {`language: {nodejs: {colour: 1, compatibility: other, devDependencies: {typescript: "3"}}}`, map[string][]string{
			"notes": {`"language.nodejs.colour"`, `"language.nodejs.compatibility"`, `not the schema's "3"`},
		}},
		"a real name wins over a derived one": {"resources: {'p::A': {}, 'p::AArgs': {}}", map[string][]string{
			"index.ts": {`export type { AArgs2 } from "./a";`, "export const AArgs:"},
		}},
		"paths stay inside the package, and apart": {"resources: {'p:../..:A': {}, 'p::Index': {}, 'p::M': {}, 'p:m:B': {}, 'p:M:B': {}}", map[string][]string{
			"__/__/a.ts": {"class A "}, "index_.ts": {"class Index "}, "m/b.ts": {`"p:M:B"`}, "m_/b.ts": {`"p:m:B"`}, "m_2.ts": {"class M "},
		}},
		"enum members": {`types: {'p::E': {type: string, enum: [{value: a-b}, {value: a.b}, {value: "*"}, {value: 2x}, {value: ""}]}}`, map[string][]string{
			"types/enums/index.ts": {`A_b: "a-b"`, `A_b2: "a.b"`, `Asterisk: "*"`, `E_2x: "2x"`, `Empty: ""`},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			files := generateFiles(t, newJob(t, c.schema))
			for path, parts := range c.expected {
				for _, part := range parts {
					if !strings.Contains(files[path], part) {
						t.Errorf("%s, of %v, lacks %q:\n%s", path, slices.Sorted(maps.Keys(files)), part, files[path])
					}
				}
			}
		})
	}
}

func TestSubsetEqualsFullGeneration(t *testing.T) {
	whole, only := generateFiles(t, newJob(t, inputAndOutputSchema)), newJob(t, inputAndOutputSchema)
	only.Only = func(owner *model.Owner) bool { return owner.Kind == model.Resource }
	part := generateFiles(t, only)
	if part["m/wall.ts"] != whole["m/wall.ts"] || !strings.Contains(part["types/input/m.ts"], "RuleArgs") {
		t.Errorf("the part changed the resource or lost its type:\n%s", part["m/wall.ts"])
	}
	for path, content := range part {
		if strings.Contains(path+content, "getWall") || strings.Contains(content, "Filter") {
			t.Errorf("%s holds what was not asked for", path)
		}
	}
}

func TestInvalidSettingsAreRejected(t *testing.T) {
	for settings, expected := range map[string]string{
		`{packageName: "a b"}`: "cannot name an npm package",
		`{dependencies: [a]}`:  "cannot read the settings in language.nodejs",
	} {
		if _, err := typescript.Plan(newJob(t, "language: {nodejs: "+settings+"}")); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %q", settings, err, expected)
		}
	}
}

func TestRuntimeRequirementIsRaised(t *testing.T) {
	files := generateFiles(t, newJob(t, `language: {nodejs: {dependencies: {"@pulumi/pulumi": ^3.0.0}}}`))
	if !strings.Contains(files["package.json"], `"@pulumi/pulumi": "^3.269.0"`) || !strings.Contains(files["notes"], `"^3.0.0"`) {
		t.Errorf("got the notes %s and the manifest %s", files["notes"], files["package.json"])
	}
}
