package verify_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/stacks"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
	"github.com/schemagen/schemagen/model"
)

var cdktfSeed = flag.Uint64("cdktf-seed", 1, "seed of the random CDKTF schemas and values")

// specialCharacterFragments are joined into strings and map keys.
var specialCharacterFragments = []string{
	"a", "for", "60", "-", " ", ".", "*", "\"", "\\", "\\n", "\n", "\r\n", "\t", "\x01", "[", "]", "{", "}", "${", "%{", "$", "%", "é", "EOF", "//", "null", "lifecycle",
}

// valueFuzzer builds a random schema, and stacks that read and set random values in it.
type valueFuzzer struct {
	*rand.Rand
	pkg       *cdktf.Package
	leafCount int
}

func (f *valueFuzzer) newText() string {
	text := ""
	for range f.IntN(4) {
		text += specialCharacterFragments[f.IntN(len(specialCharacterFragments))]
	}
	// A template has no way to write these.
	return strings.NewReplacer("$${", "$ ${", "%%{", "% %{").Replace(text)
}

// escapeSequences writes text as a template, which is what a CDKTF string is.
var escapeSequences = strings.NewReplacer("${", "$${", "%{", "%%{").Replace

func (f *valueFuzzer) newType(depth int) string {
	switch choice := f.IntN(6); {
	case depth == 0 || choice == 0:
		return "string"
	case choice <= 3:
		return []string{"list", "set", "map"}[choice-1] + "(" + f.newType(depth-1) + ")"
	}
	return "object({ a = " + f.newType(depth-1) + ", b = " + f.newType(depth-1) + " })"
}

func (f *valueFuzzer) newFields(depth, count int) string {
	fields := ""
	for i := range count {
		fields += fmt.Sprintf("attribute \"a%d\" {\ntype = %s\ncomputed = true\n}\n", i, f.newType(4))
		if depth > 0 {
			nesting := []string{`"single"`, `"list"`, `"set"`, `"map"`, "\"list\"\nmax_items = 1", "\"set\"\nmax_items = 1"}[(i+depth*f.IntN(6))%6]
			fields += fmt.Sprintf("block \"b%d\" {\nnesting = %s\n%s}\n", i, nesting, f.newFields(depth-1, 1))
		}
	}
	return fields
}

// inputTypes are the types of the resources that set values, each of which has the one attribute "input".
var inputTypes = []string{"string", "list(string)", "map(string)", "any", "list(list(string))", "map(list(string))", "list(map(string))", "list(object({ a = string }))", "list(number)", "list(bool)", "map(number)"}

func (f *valueFuzzer) newSchema() string {
	schema := "package \"lab\" {\nversion = \"1.0.0\"\nsource = \"example/lab\"\n}\n" +
		"provider {\nattribute \"headers\" {\ntype = map(string)\noptional = true\n}\n}\n" +
		"resource \"lab_box\" {\nattribute \"name\" {\ntype = string\ncomputed = true\n}\n" + f.newFields(2, 12) + "}\n"
	for i, typeExpression := range inputTypes {
		schema += fmt.Sprintf("resource \"lab_input%d\" {\nattribute \"input\" {\ntype = %s\noptional = true\n}\n}\n", i, typeExpression)
	}
	return schema
}

func quoteHCL(text string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes())
}

// sample is a value of the stub for lab_box.
type sample struct {
	expression   string
	decodedValue any
	items        map[string]sample
}

// newSample gives each collection one item, so that a set has no order to predict, and each string its own text.
func (f *valueFuzzer) newSample(t *model.Type) sample {
	switch t.Kind {
	case model.Object:
		result := sample{expression: "{", decodedValue: map[string]any{}, items: map[string]sample{}}
		for _, field := range t.Shape.Fields {
			item := f.newSample(field.Type)
			result.expression += field.Name + " = " + item.expression + ", "
			result.decodedValue.(map[string]any)[field.Name], result.items[field.Name] = item.decodedValue, item
		}
		result.expression += "}"
		return result
	case model.Map:
		key, item := f.newText(), f.newSample(t.Elem)
		return sample{"tomap({" + quoteHCL(key) + " = " + item.expression + "})", map[string]any{key: item.decodedValue}, map[string]sample{key: item}}
	case model.List, model.Set:
		item := f.newSample(t.Elem)
		return sample{"to" + t.Kind.String() + "([" + item.expression + "])", []any{item.decodedValue}, map[string]sample{"": item}}
	}
	f.leafCount++
	return sample{expression: quoteHCL(fmt.Sprint("leaf", f.leafCount)), decodedValue: fmt.Sprint("leaf", f.leafCount)}
}

// visitReferences calls visit with every reference that the bindings offer beneath s, and the value that it means.
func visitReferences(runtime cdktf.Runtime, parent stacks.Reference, s *cdktf.Struct, value sample, visit func(stacks.Reference, any)) {
	for _, m := range s.Members {
		step, item := stacks.Step{Member: m}, value.items[m.Field.Name]
		extend := func() stacks.Reference {
			return stacks.Reference{Source: parent.Source, Steps: append(slices.Clip(parent.Steps), step)}
		}
		inner := m.Type.Innermost().Struct
		if inner != nil && inner.IsSingleItem {
			item = item.items[""]
		}
		visit(extend(), item.decodedValue)
		for depth, t := 0, m.Type; t.Elem != nil && m.Access != cdktf.AsToken; depth, t = depth+1, t.Elem {
			// The runtime's classes have a method for a list only at the top, and none below the second layer.
			if m.Access == cdktf.AsCore && (depth == 2 || depth == 1 && t.Kind != cdktf.Map) {
				break
			}
			key := slices.Collect(maps.Keys(item.items))[0]
			subscript := stacks.Subscript{Method: "get", Argument: 0}
			if t.Kind == cdktf.Map {
				subscript.Argument = escapeSequences(key)
			}
			if t.Kind == cdktf.Map && m.Access == cdktf.AsCore && (depth == 1 || !strings.HasSuffix(m.Class(runtime), "ListMap")) {
				subscript.Method = "lookup"
			}
			step.Subscripts, item = append(slices.Clip(step.Subscripts), subscript), item.items[key]
			visit(extend(), item.decodedValue)
		}
		if inner != nil && m.Access == cdktf.AsReference {
			visitReferences(runtime, extend(), inner, item, visit)
		}
	}
}

// newInput returns a value of type t for a program, and what Terraform should make of it. name refers to the string nameText.
func (f *valueFuzzer) newInput(class *cdktf.Class, t *cdktf.Type, name stacks.Reference, nameText string) (stacks.Value, any) {
	if t.Kind == cdktf.Any {
		anyType := &cdktf.Type{}
		t = []*cdktf.Type{{Kind: cdktf.String}, {Kind: cdktf.String}, {Kind: cdktf.List, Elem: anyType}, {Kind: cdktf.Map, Elem: anyType}}[f.IntN(4)]
	}
	switch t.Kind {
	case cdktf.String:
		before, after := f.newText(), f.newText()
		if f.IntN(2) == 0 {
			return escapeSequences(before), before
		}
		return stacks.Concatenation{escapeSequences(before), name, escapeSequences(after)}, before + nameText + after
	case cdktf.Number:
		if f.IntN(2) == 0 {
			return stacks.Token{Type: t, Expression: "${1 + 2}"}, 3.0
		}
		return 4, 4.0
	case cdktf.Bool:
		if f.IntN(2) == 0 {
			return stacks.Token{Type: t, Expression: "${1 < 2}"}, true
		}
		return false, false
	case cdktf.Object:
		m := t.Struct.Members[0]
		value, expected := f.newInput(class, m.Type, name, nameText)
		return stacks.Object{Class: class, Struct: t.Struct, Settings: []stacks.Setting{{Member: m, Value: value}}}, map[string]any{m.Field.Name: expected}
	case cdktf.Map:
		key := f.newText()
		value, expected := f.newInput(class, t.Elem, name, nameText)
		return stacks.Map{Type: t, Keys: []string{escapeSequences(key)}, Items: []stacks.Value{value}}, map[string]any{key: expected}
	}
	value, expected := f.newInput(class, t.Elem, name, nameText)
	if t.Elem.Kind == cdktf.Any {
		return stacks.List{Type: t, Items: []stacks.Value{value, stacks.Null{}}}, []any{expected, nil}
	}
	return stacks.List{Type: t, Items: []stacks.Value{value}}, []any{expected}
}

// newStack returns a stack, the stub for its lab_box, and the expected value of each output and input.
func (f *valueFuzzer) newStack(asHCL bool) (stack *stacks.Stack, standIn string, expected map[string]any) {
	stack, expected = &stacks.Stack{Name: fmt.Sprint("hcl", asHCL), HCL: asHCL}, map[string]any{}
	stack.Add("lab", f.pkg, "provider", "headers", stacks.Map{Type: f.pkg.Provider.Member("headers").Type, Keys: []string{"X-TraceId"}, Items: []stacks.Value{"on"}})
	box := stack.Add("box", f.pkg, "lab_box")
	value := f.newSample(&model.Type{Kind: model.Object, Shape: box.Class.Owner.Body})
	visitReferences(f.pkg.Runtime, stacks.Reference{Source: box}, box.Class.Config, value, func(reference stacks.Reference, decoded any) {
		expected[fmt.Sprint("out", len(stack.Outputs))] = decoded
		stack.Outputs = append(stack.Outputs, reference)
	})
	for i := range 12 * len(inputTypes) {
		id := fmt.Sprint("input", i)
		c := stack.Add(id, f.pkg, fmt.Sprint("lab_input", i%len(inputTypes)))
		m := c.Class.Member("input")
		input, decoded := f.newInput(c.Class, m.Type, box.Get("name"), value.items["name"].decodedValue.(string))
		c.Settings, expected[id] = []stacks.Setting{{Member: m, Value: input}}, decoded
	}
	return stack, value.expression, expected
}

var (
	inputResource  = regexp.MustCompile(`lab_input\d+`)
	unusedHCLBlock = regexp.MustCompile(`(?ms)\A.*?^resource "lab_box" "box" \{\s*\}`)
)

// evaluateStack applies a configuration with a local value in place of lab_box, and terraform_data in place of the other resources.
func evaluateStack(t *testing.T, stack *stacks.Stack, configuration, standIn string) map[string]any {
	directory, support := t.TempDir(), "locals {\nbox = "+standIn+"\n}\n"
	for _, c := range stack.Constructs[2:] {
		support += fmt.Sprintf("output %q {\nvalue = terraform_data.%[1]s.input\n}\n", c.ID)
	}
	configuration = strings.ReplaceAll(configuration, "lab_box.box", "local.box")
	if stack.HCL {
		harness.WriteFile(t, filepath.Join(directory, "main.tf"), inputResource.ReplaceAllString(unusedHCLBlock.ReplaceAllString(configuration, ""), "terraform_data"))
	} else {
		var sections struct {
			Output   any
			Resource map[string]map[string]any
		}
		harness.Must(t, json.Unmarshal([]byte(configuration), &sections))
		delete(sections.Resource, "lab_box")
		resources := map[string]any{}
		for _, byName := range sections.Resource {
			maps.Copy(resources, byName)
		}
		encoded, err := json.Marshal(map[string]any{"output": sections.Output, "resource": map[string]any{"terraform_data": resources}})
		harness.Must(t, err)
		harness.WriteFile(t, filepath.Join(directory, "main.tf.json"), string(encoded))
	}
	harness.WriteFile(t, filepath.Join(directory, "support.tf"), support)
	return harness.ApplyWithTofu(t, directory)
}

func TestCDKTFReferencesAndStringsEvaluateAsExpected(t *testing.T) {
	for i, language := range stacks.Languages {
		t.Run(language.Target(), func(t *testing.T) {
			// Each language gets its own schema, and TypeScript the other runtime.
			runtime := cdktf.CDKTF
			if language == (stacks.TypeScript{}) {
				runtime = cdktf.CDKTN
			}
			f := &valueFuzzer{Rand: rand.New(rand.NewPCG(uint64(i), *cdktfSeed))}
			schemaPath := filepath.Join(t.TempDir(), "schema.hcl")
			harness.WriteFile(t, schemaPath, f.newSchema())
			source, _, err := schemagen.Load(schemaPath, schemagen.SourceOptions{})
			harness.Must(t, err)
			f.pkg, err = cdktf.Bind(source, runtime)
			harness.Must(t, err)
			asJSON, jsonStandIn, jsonExpected := f.newStack(false)
			asHCL, hclStandIn, hclExpected := f.newStack(true)
			bindings := language.GenerateBindings(f.pkg, harness.Generate(t, schemaPath, language.Target(), t.TempDir(), "--runtime", string(runtime)))
			output := stacks.SynthesizeStacks(t, language, []*stacks.Stack{asJSON, asHCL}, map[*cdktf.Package]stacks.Bindings{f.pkg: bindings})
			check := func(stack *stacks.Stack, standIn string, expected map[string]any) {
				configuration := output.ReadConfiguration(t, stack)
				if !strings.Contains(configuration, "X-TraceId") {
					t.Errorf("%s lost the provider's map key", stack.Name)
				}
				if difference := cmp.Diff(expected, evaluateStack(t, stack, configuration, standIn)); difference != "" {
					t.Errorf("%s differs (-expected +actual):\n%s", stack.Name, difference)
				}
				t.Logf("%s: %d references and %d inputs", stack.Name, len(stack.Outputs), len(stack.Constructs)-2)
			}
			check(asJSON, jsonStandIn, jsonExpected)
			check(asHCL, hclStandIn, hclExpected)
		})
	}
}
