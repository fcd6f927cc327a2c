package migrate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/dynblock"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/schemagen/schemagen/model"
)

// randomField is one field of a random schema edit. In every text, NAME represents its name and PATH for that of its parent.
type randomField struct {
	oldSchema, newSchema string
	// settings are the ways to write it, in which TEXT and FLAG represent random values.
	settings []string
	// oldValue and newValue read its value in each release from the parent X, which the oracle compares.
	oldValue, newValue string
	// reference is how the configuration reads it.
	reference string
}

const (
	textMember  = `attribute "v" {; type = string; optional = true; }; attribute "w" {; type = string; optional = true; }`
	optionalOld = `attribute "NAME" {; optional = true; `
)

var (
	blockSettings = []string{
		"NAME {\nv = TEXT COMMENT\n}", "NAME { v = TEXT }",
		"dynamic \"NAME\" {\nCOMMENT\nfor_each = var.single\ncontent {\nv = \"${NAME.key}${NAME.value}\"\nw = TEXT\n}\n}",
		"dynamic \"NAME\" {\nfor_each = var.flag ? [] : [1]\niterator = item\ncontent { v = [for item in [item.value] : item][0] }\n}",
	}
	repeatedBlockSettings = append([]string{strings.Join(blockSettings, "\nCOMMENT\n"), blockSettings[0] + "\n\n" + blockSettings[1]}, blockSettings...)
)

var randomFields = []randomField{
	{optionalOld + `type = string; successor = "PATHnew_NAME"; }`, `attribute "new_NAME" {; optional = true; type = string; }`,
		[]string{"NAME = TEXT"}, "X.NAME", "X.new_NAME", "X.NAME"},
	{optionalOld + `type = bool; successor = "PATHno_NAME"; successor_inverted = true; }`, `attribute "no_NAME" {; optional = true; type = bool; }`,
		[]string{"NAME = FLAG"}, "try(!X.NAME, null)", "X.no_NAME", "try(X.NAME ? 1 : 2, null)"},
	{optionalOld + `type = bool; successor = "PATHNAME_mode"; successor_values = [[true, "on"], [false, "off"]]; }`, `attribute "NAME_mode" {; optional = true; type = string; }`,
		[]string{"NAME = FLAG"}, `try(X.NAME ? "on" : "off", null)`, "X.NAME_mode", "1"},
	{optionalOld + `type = string; successor = "PATHNAME_list"; }`, `attribute "NAME_list" {; optional = true; type = list(string); }`,
		[]string{"NAME = TEXT"}, "X.NAME", "try(X.NAME_list[0], null)", "1"},
	{optionalOld + `type = string; successor = "PATHNAME_options.v"; }`, `block "NAME_options" {; nesting = "list"; max_items = 1; ` + textMember + `; }`,
		[]string{"NAME = TEXT"}, "X.NAME", "try(X.NAME_options[0].v, null)", "try(X.NAME, null)"},
	{optionalOld + `type = string; successor = "PATHNAME_options.v"; }; block "NAME_options" {; nesting = "list"; max_items = 1; ` + textMember + `; }`,
		`block "NAME_options" {; nesting = "list"; max_items = 1; ` + textMember + `; }`,
		[]string{
			"NAME = TEXT COMMENT\ndynamic \"NAME_options\" {\nfor_each = var.flag ? [] : [1]\ncontent { w = TEXT }\n}",
			"dynamic \"NAME_options\" {\nfor_each = var.single\ncontent {\nv = var.unset COMMENT\nw = TEXT\n}\n}\nNAME = TEXT",
			"NAME = var.unset COMMENT\nNAME_options { v = TEXT }",
		},
		"[try(coalesce(X.NAME, one(X.NAME_options[*].v)), null), one(X.NAME_options[*].w)]", "[one(X.NAME_options[*].v), one(X.NAME_options[*].w)]", "1"},
	{optionalOld + `type = bool; successor = "PATHNAME_options.off"; successor_inverted = true; }`,
		`block "NAME_options" {; nesting = "list"; max_items = 1; attribute "off" {; type = bool; optional = true; }; }`,
		[]string{"NAME = FLAG"}, "try(!X.NAME, null)", "one(X.NAME_options[*].off)", "1"},
	{`block "NAME" {; nesting = "list"; max_items = 1; attribute "v" {; type = string; optional = true; successor = "PATHNAME_v"; }; }`,
		`block "NAME" {; nesting = "list"; max_items = 1; }; attribute "NAME_v" {; optional = true; type = string; }`,
		blockSettings[:2], "try(X.NAME[0].v, null)", "X.NAME_v", "try(X.NAME[0].v, null)"},
	{`block "NAME" {; nesting = "list"; ` + textMember + `; }`, optionalOld + `nesting = "list"; ` + textMember + `; }`,
		repeatedBlockSettings, "X.NAME", "X.NAME == null ? [] : X.NAME", "try(X.NAME[0].v, null)"},
	{`block "NAME" {; nesting = "list"; max_items = 1; ` + textMember + `; }`, optionalOld + `nesting = "single"; ` + textMember + `; }`,
		blockSettings, "one(X.NAME)", "X.NAME", "[try(X.NAME[0].v, null), length(X.NAME), [for o in X.NAME : o.w]]"},
	{`block "NAME" {; nesting = "list"; successor = "PATHNAME_entry"; ` + textMember + `; }`, `block "NAME_entry" {; nesting = "list"; ` + textMember + `; }`,
		repeatedBlockSettings, "X.NAME", "X.NAME_entry", "X.NAME[*].v"},
	{optionalOld + `nesting = "single"; ` + textMember + `; }`, `block "NAME" {; nesting = "list"; max_items = 1; ` + textMember + `; }`,
		[]string{"NAME = { v = TEXT, \"w\" : TEXT }", "NAME = {\nv = TEXT, COMMENT\n}", "NAME = var.object", "NAME = null"}, "X.NAME", "one(X.NAME)", "try(X.NAME.v, null)"},
	{optionalOld + `type = string; default = "old"; }`, optionalOld + `type = string; default = "new"; }`,
		[]string{`NAME = "set"`, "NAME = null", "NAME = var.unset"}, `coalesce(X.NAME, "old")`, `coalesce(X.NAME, "new")`, "1"},
}

var (
	randomTexts = []string{`"a"`, `"${var.text}#b"`, "var.text", "var.unset", "null", `var.flag ? "c" : "d"`, "(<<EOT\n  e\nEOT\n)", "upper(/* f */ var.text)"}
	randomFlags = []string{"true", `"false"`, "var.flag", "!var.flag", "var.unset", "null", `var.text == "t"`, "var.flag ? true : null"}
)

// randomCase builds a schema edit and a configuration.
type randomCase struct {
	*rand.Rand
	schema, oldValues, newValues, references string
	nameCount, commentCount                  int
}

func (c *randomCase) pickChoice(choices []string) string { return choices[c.IntN(len(choices))] }

// addFields returns the configuration of some random fields of the object that the expression parent reads.
func (c *randomCase) addFields(path, parent string) (body string) {
	for range 1 + c.IntN(5) {
		c.nameCount++
		field, name := randomFields[c.IntN(len(randomFields))], fmt.Sprintf("f%dx", c.nameCount)
		fill := strings.NewReplacer("NAME", name, "PATH", path, "X.", parent+".").Replace
		if strings.Count(path, ".") < 2 && c.IntN(5) == 0 {
			c.schema += fill("block \"NAME\" {; nesting = \"list\"\n")
			body += name + " {\n" + c.addFields(path+name+".", parent+"."+name+"[0]") + "}\n"
			c.schema += "}\n"
			continue
		}
		c.schema += fill("-" + field.oldSchema + "\n+" + field.newSchema + "\n")
		c.oldValues, c.newValues, c.references = c.oldValues+fill(field.oldValue)+",", c.newValues+fill(field.newValue)+",", c.references+fill(field.reference)+","
		if c.IntN(5) > 0 {
			body += fill(c.pickChoice([]string{"", "\n", "COMMENT\n", "  "}) + c.pickChoice(field.settings) + c.pickChoice([]string{"", " COMMENT"}) + "\n")
		}
	}
	return body
}

func (c *randomCase) fillPlaceholders(text string) string {
	for strings.Contains(text, "COMMENT") || strings.Contains(text, "TEXT") || strings.Contains(text, "FLAG") {
		c.commentCount++
		text = strings.Replace(text, "COMMENT", fmt.Sprintf(c.pickChoice([]string{"# c%d.", "// c%d.", "/* c%d. */"}), c.commentCount), 1)
		text = strings.Replace(strings.Replace(text, "TEXT", c.pickChoice(randomTexts), 1), "FLAG", c.pickChoice(randomFlags), 1)
	}
	return text
}

func convertType(t *model.Type) cty.Type {
	switch t.Kind {
	case model.List:
		return cty.List(convertType(t.Elem))
	case model.Object:
		return cty.ObjectWithOptionalAttrs(map[string]cty.Type{"v": cty.String, "w": cty.String}, []string{"v", "w"})
	case model.Bool:
		return cty.Bool
	}
	return cty.String
}

func newSpec(shape *model.Shape) hcldec.ObjectSpec {
	spec := hcldec.ObjectSpec{}
	for _, field := range shape.Fields {
		spec[field.Name] = &hcldec.AttrSpec{Name: field.Name, Type: convertType(field.Type)}
		if field.IsBlock() {
			spec[field.Name] = &hcldec.BlockListSpec{TypeName: field.Name, Nested: newSpec(field.Shape()), MaxItems: field.MaxItems}
		}
	}
	return spec
}

// evaluateConfiguration decodes main.tf with HCL's own decoder, and returns as JSON the output and the listed values.
func evaluateConfiguration(t *testing.T, pkg *model.Package, values string) string {
	t.Helper()
	source := readFile(t, "main.tf") + "values { value = [" + values + "] }\n"
	file, diagnostics := hclsyntax.ParseConfig([]byte(source), "main.tf", hcl.InitialPos)
	context := &hcl.EvalContext{
		Variables: map[string]cty.Value{"var": cty.ObjectVal(map[string]cty.Value{
			"text": cty.StringVal("t"), "flag": cty.True, "unset": cty.NullVal(cty.DynamicPseudoType),
			"single": cty.MapVal(map[string]cty.Value{"k": cty.StringVal("v")}), "object": cty.ObjectVal(map[string]cty.Value{"w": cty.StringVal("w")}),
		})},
		Functions: map[string]function.Function{
			"try": tryfunc.TryFunc, "upper": stdlib.UpperFunc, "concat": stdlib.ConcatFunc, "length": stdlib.LengthFunc, "coalesce": stdlib.CoalesceFunc,
			"distinct": stdlib.DistinctFunc,
			"one": function.New(&function.Spec{
				Params: []function.Parameter{{Type: cty.DynamicPseudoType}}, Type: function.StaticReturnType(cty.DynamicPseudoType),
				Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
					return append(arguments[0].AsValueSlice(), cty.NullVal(cty.DynamicPseudoType))[0], nil
				},
			}),
		},
	}
	blocks := file.Body.(*hclsyntax.Body).Blocks
	resource, more := hcldec.Decode(dynblock.Expand(blocks[0].Body, context), newSpec(pkg.Find(model.Resource, "test_box").Body), context)
	diagnostics = append(diagnostics, more...)
	context.Variables["test_box"] = cty.ObjectVal(map[string]cty.Value{"a": resource})
	var results []cty.Value
	for _, block := range blocks[len(blocks)-2:] {
		result, more := block.Body.Attributes["value"].Expr.Value(context)
		results, diagnostics = append(results, result), append(diagnostics, more...)
	}
	encoded, err := ctyjson.SimpleJSONValue{Value: cty.TupleVal(results)}.MarshalJSON()
	if diagnostics.HasErrors() || err != nil {
		t.Fatalf("%v %v in\n%s", diagnostics, err, source)
	}
	return string(encoded)
}

func TestRandomEditsKeepEveryValueAndComment(t *testing.T) {
	for seed := range uint64(100) {
		c := &randomCase{Rand: rand.New(rand.NewPCG(seed, 16))}
		body := c.addFields("", "test_box.a")
		before := c.fillPlaceholders("resource \"test_box\" \"a\" {\n"+body+"}\n") + "variable \"text\" {}\noutput \"o\" { value = [" + c.references + "] }\n"
		schemas := loadReleases(t, "resource \"test_box\" {\n"+c.schema+"}\n")
		enterDirectory(t, files{"main.tf": before})
		expected := evaluateConfiguration(t, schemas.old, c.oldValues)
		remaining := schemas.fixDirectory(t, ".")
		after := readFile(t, "main.tf")
		if actual := evaluateConfiguration(t, schemas.new, c.newValues); actual != expected || remaining != "" || len(lexComments([]byte(after))) < len(lexComments([]byte(before))) {
			t.Fatalf("seed %d gives %s, expected %s\n%s\n%s\n%s", seed, actual, expected, remaining, before, after)
		}
	}
}
