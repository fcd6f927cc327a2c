// Package pulumiprograms generates seeded random schemas and Pulumi programs, and records the requests that a program sends.
// Its names are ordinary ones, because Pulumi's own SDKs must compile for the same schemas.
package pulumiprograms

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// PackageName is the name of every generated schema.
const PackageName = "lab"

type object = map[string]any

type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func pickElement[T any](r random, from ...T) T { return from[r.IntN(len(from))] }

func (r random) generateBool(n int) bool { return r.IntN(n) == 0 }

func sortKeys[T any](m map[string]T) []string { return slices.Sorted(maps.Keys(m)) }

// propertyWords include the names of dict methods.
var propertyWords = strings.Fields("name label max_size retry_count values keys items zone_id public_ip mode rule limit policy")

var scalarTypes = []string{"string", "string", "integer", "number", "boolean"}

// environmentValues lists the values that programs run with, by the type that reads the variable. None is empty.
var environmentValues = map[string][]string{
	"string": {"north", "0", "false", " "}, "integer": {"0", "7", "-3", "12abc", "0x10", "1.5", "010", " 4"},
	"number": {"0", "2.5", "1e3", "12abc", "x"}, "boolean": {"false", "true", "0", "T", "tRuE", "yes"},
}

func formatVariableName(scalarType string, index int) string {
	return "LAB_" + strings.ToUpper(scalarType) + strconv.Itoa(index)
}

// NewEnvironment returns random NAME=VALUE entries for the variables that give defaults.
func NewEnvironment(seed uint64) (entries []string) {
	r := newRandom(seed)
	for _, scalarType := range sortKeys(environmentValues) {
		for index := range 2 {
			if !r.generateBool(3) {
				entries = append(entries, formatVariableName(scalarType, index)+"="+pickElement(r, environmentValues[scalarType]...))
			}
		}
	}
	return entries
}

func (r random) newScalar(scalarType string) any {
	switch scalarType {
	case "string":
		return pickElement(r, "", "a", "two words", "0", "é")
	case "integer":
		return pickElement(r, 0, 1, -7, 65536)
	case "number":
		return pickElement(r, 0, 0.5, -2.25, 100)
	}
	return r.generateBool(2)
}

type schemaGenerator struct {
	random
	// objectTokens holds the types declared so far, so no type contains itself.
	objectTokens []string
}

func newTypeReference(token string) object { return object{"$ref": "#/types/" + token} }

// NewPulumiSchema returns a Pulumi schema with defaults, constants, secrets, enums, unions, components and methods.
func NewPulumiSchema(seed uint64) ([]byte, error) {
	g := &schemaGenerator{random: newRandom(seed)}
	types := object{"lab:index:Color": object{"type": "string", "enum": []object{{"value": "red"}, {"value": "blue"}}}}
	for i := range 5 {
		token := "lab:index:Part" + strconv.Itoa(i)
		types[token] = g.newObject()
		g.objectTokens = append(g.objectTokens, token)
	}
	result := object{"properties": object{"result": object{"type": "string"}}}
	resources, functions := object{}, object{}
	for i := range 4 {
		token, method := "lab:index:Box"+strconv.Itoa(i), g.newObject()
		method["properties"].(object)["__self__"] = object{"$ref": "#/resources/" + token}
		method["required"] = append(method["required"].([]string), "__self__")
		resource := g.newResource()
		resource["methods"], resource["isComponent"] = object{"inspect": token + "/inspect"}, i == 0
		if i > 0 {
			resource["stateInputs"] = object{"properties": resource["properties"]}
			resource["aliases"] = []object{{"type": "lab:old:Box" + strconv.Itoa(i)}}
		}
		resources[token], functions[token+"/inspect"] = resource, object{"inputs": method, "outputs": result}
		functions["lab:index:getItem"+strconv.Itoa(i)] = object{"inputs": g.newObject(), "outputs": result}
	}
	// Pulumi's generator declares no input class for a type that only a method takes.
	allParts := object{}
	for i, token := range g.objectTokens {
		allParts["part"+strconv.Itoa(i)] = newTypeReference(token)
	}
	resources["lab:index:Shelf"] = object{"inputProperties": allParts}
	respectsVersion := object{"respectSchemaVersion": true}
	return json.MarshalIndent(object{
		"name": PackageName, "version": "1.2.3", "pluginDownloadURL": pickElement(g.random, "", "https://example.com/plugins"),
		"provider": g.newResource(), "types": types, "resources": resources, "functions": functions,
		"language": object{"python": respectsVersion, "nodejs": respectsVersion, "go": object{
			"importBasePath": "example.com/lab/sdk/go/lab", "generateExtraInputTypes": true, "respectSchemaVersion": true,
		}},
	}, "", " ")
}

func (g *schemaGenerator) newResource() object {
	inputs, outputs := g.newObject(), object{}
	for _, name := range sortKeys(inputs["properties"].(object)) {
		input := inputs["properties"].(object)[name].(object)
		// An output declares a type and flags, but no value.
		output := maps.Clone(input)
		maps.DeleteFunc(output, func(key string, _ any) bool { return key == "default" || key == "defaultInfo" || key == "const" })
		outputs[name] = output
	}
	return object{"inputProperties": inputs["properties"], "requiredInputs": inputs["required"], "properties": outputs}
}

func (g *schemaGenerator) newObject() object {
	properties, required := object{}, []string{}
	for _, index := range g.Perm(len(propertyWords))[:3+g.IntN(5)] {
		name := formatCamelCase(propertyWords[index])
		properties[name] = g.newProperty()
		if g.generateBool(4) {
			required = append(required, name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required}
}

func (g *schemaGenerator) newProperty() object {
	property := g.newType()
	property["secret"], property["replaceOnChanges"] = g.generateBool(5), g.generateBool(12)
	scalarType, _ := property["type"].(string)
	switch {
	case !slices.Contains(scalarTypes, scalarType):
	case scalarType == "string" && g.generateBool(6):
		property["const"], property["secret"] = "fixed", false
	default:
		if g.generateBool(2) {
			property["default"] = g.newScalar(scalarType)
		}
		if g.generateBool(3) {
			property["defaultInfo"] = object{"environment": []string{formatVariableName(scalarType, 0), formatVariableName(scalarType, 1)}}
		}
	}
	return property
}

func (g *schemaGenerator) newType() object {
	element := object{"type": pickElement(g.random, scalarTypes...)}
	if len(g.objectTokens) > 0 && g.generateBool(3) {
		element = newTypeReference(pickElement(g.random, g.objectTokens...))
	}
	switch g.IntN(12) {
	case 0, 1:
		return object{"type": "array", "items": element}
	case 2, 3:
		return object{"type": "object", "additionalProperties": element}
	case 4:
		return pickElement(g.random, newTypeReference("lab:index:Color"), object{"$ref": anyReference})
	case 5:
		return object{"oneOf": []object{{"type": "integer"}, {"type": "string"}}}
	}
	return element
}

// NewTerraformSchema returns a provider dump with blocks, object types, sensitive attributes and a provider function.
func NewTerraformSchema(seed uint64) ([]byte, error) {
	r := newRandom(seed)
	resources, dataSources := object{}, object{}
	for i := range 3 {
		resources["lab_box"+strconv.Itoa(i)] = object{"block": r.newBlock(2)}
		dataSources["lab_item"+strconv.Itoa(i)] = object{"block": r.newBlock(1)}
	}
	function := object{
		"parameters":         []object{{"name": "first_word", "type": "string"}, {"name": "width", "type": "number", "is_nullable": true}},
		"variadic_parameter": object{"name": "words", "type": "string"},
		// Pulumi's Go SDK does not compile for a result that is not an object.
		"return_type": []any{"object", object{"result": "string"}},
	}
	return json.MarshalIndent(object{"format_version": "1.0", "provider_schemas": object{"registry.terraform.io/example/lab": object{
		"provider": object{"block": r.newBlock(1)}, "resource_schemas": resources, "data_source_schemas": dataSources,
		"functions": object{"join_words": function},
	}}}, "", " ")
}

func (r random) newBlock(depth int) object {
	attributes, blocks := object{}, object{}
	for position, index := range r.Perm(len(propertyWords))[:3+r.IntN(4)] {
		if depth > 0 && position > 0 && r.generateBool(3) {
			nesting := pickElement(r, "single", "list", "set")
			blocks[propertyWords[index]] = object{"nesting_mode": nesting, "block": r.newBlock(depth - 1)}
			if nesting == "list" {
				blocks[propertyWords[index]].(object)["max_items"] = r.IntN(2)
			}
			continue
		}
		scalarType := pickElement(r, "string", "string", "number", "bool")
		attributes[propertyWords[index]] = object{
			"type": pickElement[any](r, scalarType, scalarType, []any{pickElement(r, "list", "set", "map"), scalarType},
				[]any{"list", []any{"object", object{"from_port": "number", "cidr": "string"}}}),
			pickElement(r, "optional", "optional", "required"): true, "sensitive": r.generateBool(4),
		}
	}
	return object{"attributes": attributes, "block_types": blocks}
}

func formatCamelCase(snakeCase string) string {
	words := strings.Split(snakeCase, "_")
	for i := 1; i < len(words); i++ {
		words[i] = capitalizeWord(words[i])
	}
	return strings.Join(words, "")
}

func capitalizeWord(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
