package randomschema

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
)

type pulumiGenerator struct {
	*schemaGenerator
	modules, members []string
	// Every token is chosen first, so that anything can refer to anything.
	objects, enums, resources []string
	types, functions          object
}

// GeneratePulumiSchema returns a Pulumi package schema.
func GeneratePulumiSchema(seed uint64) ([]byte, error) {
	m := &pulumiGenerator{schemaGenerator: newSchemaGenerator(seed), modules: []string{"index", "index", "config"}, types: object{}, functions: object{}}
	for range 3 {
		m.modules = append(m.modules, pickElement(m.schemaGenerator, "", "", pickElement(m.schemaGenerator, m.modules[2:]...)+"/")+m.generateSegment(m.modules))
	}
	types := m.generateTokens(14, casing.Pascal)
	m.enums, m.objects, m.resources = types[:len(types)/3], types[len(types)/3:], m.generateTokens(6, casing.Pascal)
	for _, token := range m.enums {
		m.types[token] = m.generateEnum()
	}
	for _, token := range m.objects {
		m.types[token] = m.addDescription(m.generateObject(5))
	}
	for _, token := range m.generateTokens(6, casing.Camel) {
		m.functions[token] = m.generateFunction()
	}
	resources := object{}
	for _, token := range m.resources {
		resources[token] = m.generateResource(token)
	}
	variables := m.generateObject(6)["properties"]
	return json.MarshalIndent(object{
		"name": "odd", "description": m.generateText(), "language": m.generateSettings(), "config": object{"variables": variables},
		"provider": object{"inputProperties": variables, "properties": variables},
		"types":    m.types, "resources": resources, "functions": m.functions,
	}, "", " ")
}

// generateSegment is a name that can be part of a token.
func (m *pulumiGenerator) generateSegment(siblings []string) string {
	if name := m.generateName(siblings); name != "" {
		m.usedNames = append(m.usedNames, name)
		return name
	}
	return "x"
}

// varyCase usually follows the schema's convention.
func (m *pulumiGenerator) varyCase(name string, convention func(string) string) string {
	if formatted := convention(name); formatted != "" && !m.drawOneIn(6) {
		return formatted
	}
	return name
}

func (m *pulumiGenerator) generateTokens(count int, convention func(string) string) (tokens []string) {
	for range count {
		name := m.generateSegment(m.members)
		m.members = append(m.members, name)
		if token := "odd:" + pickElement(m.schemaGenerator, m.modules...) + ":" + m.varyCase(name, convention); !slices.Contains(tokens, token) {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func (m *pulumiGenerator) generateSettings() object {
	lift := func() object { return object{"liftSingleValueMethodReturns": m.drawOneIn(2)} }
	python, nodejs, golang := lift(), lift(), lift()
	if mode := pickElement(m.schemaGenerator, "", "", "tfbridge20", "kubernetes20"); mode != "" {
		python["compatibility"], nodejs["compatibility"] = mode, mode
	}
	python["inputTypes"] = pickElement(m.schemaGenerator, "classes", "classes-and-dicts", "classes-and-dicts")
	nodejs["disableUnionOutputTypes"], golang["generateResourceContainerTypes"] = m.drawOneIn(3), m.drawOneIn(2)
	return object{"python": python, "nodejs": nodejs, "go": golang}
}

func (m *pulumiGenerator) addDescription(o object) object {
	if o["description"] = m.generateText(); m.drawOneIn(6) {
		o["deprecationMessage"] = m.generateText()
	}
	return o
}

var scalars = []string{"string", "string", "number", "integer", "boolean"}

func (m *pulumiGenerator) generateConstant(scalar string) any {
	switch scalar {
	case "string":
		return pickElement(m.schemaGenerator, m.generateText(), m.generateName(m.usedNames), m.generateName(m.usedNames))
	case "number":
		return pickElement(m.schemaGenerator, 0, 1, -1.5, 1.5, 1e-9, 1e21)
	case "integer":
		return pickElement(m.schemaGenerator, 0, 1, -1, 15, 2147483647)
	}
	return m.drawOneIn(2)
}

func (m *pulumiGenerator) generateEnum() object {
	scalar := pickElement(m.schemaGenerator, scalars...)
	var values []any
	for range 1 + m.IntN(5) {
		value := m.addDescription(object{"value": m.generateConstant(scalar)})
		if m.drawOneIn(3) {
			value["name"] = m.varyCase(m.generateName(m.usedNames), casing.Pascal)
		}
		values = append(values, value)
	}
	return object{"type": scalar, "enum": values, "description": m.generateText()}
}

func newReference(section, token string) object {
	return object{"$ref": "#/" + section + "/" + url.PathEscape(token)}
}

func (m *pulumiGenerator) generateType(depth int) (t object) {
	switch n := m.IntN(16); {
	case n < 3:
		t = newReference("types", pickElement(m.schemaGenerator, m.objects...))
	case n < 5:
		t = newReference("types", pickElement(m.schemaGenerator, m.enums...))
	case n == 5:
		t = pickElement(m.schemaGenerator, newReference("resources", pickElement(m.schemaGenerator, m.resources...)), object{"$ref": "#/provider"})
	case n == 6:
		t = object{"$ref": "pulumi.json#/" + pickElement(m.schemaGenerator, "Any", "Json", "Asset", "Archive")}
	case depth == 0 || n < 11:
		t = object{"type": pickElement(m.schemaGenerator, scalars...)}
	case n < 13:
		t = object{"type": "array", "items": m.generateType(depth - 1)}
	case n == 13:
		t = object{"type": "object", "additionalProperties": m.generateType(depth - 1)}
	default:
		t = object{"oneOf": []any{m.generateType(depth - 1), m.generateType(depth - 1)}}
	}
	if m.drawOneIn(8) {
		t["plain"] = true
	}
	return t
}

func (m *pulumiGenerator) generateProperty() any {
	p := m.addDescription(m.generateType(3))
	p["secret"], p["replaceOnChanges"] = m.drawOneIn(6), m.drawOneIn(12)
	if scalar, _ := p["type"].(string); slices.Contains(scalars, scalar) && m.drawOneIn(2) {
		p[pickElement(m.schemaGenerator, "default", "default", "const")] = m.generateConstant(scalar)
	}
	if m.drawOneIn(10) {
		p["defaultInfo"] = object{"environment": []any{strings.ToUpper(m.generateName(nil))}}
	}
	return p
}

func (m *pulumiGenerator) generateObject(width int) object {
	made, properties, required := m.generateUniqueName(m.IntN(width+1), m.generateProperty), object{}, []string{}
	for _, name := range slices.Sorted(maps.Keys(made)) {
		properties[m.varyCase(name, casing.Camel)] = made[name]
	}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if m.drawOneIn(3) {
			required = append(required, name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required}
}

func (m *pulumiGenerator) generateFunction() object {
	inputs := m.generateObject(4)
	function := m.addDescription(object{"inputs": inputs, "outputs": pickElement(m.schemaGenerator, m.generateObject(3), m.generateObject(3), m.generateType(2), nil)})
	if names := slices.Sorted(maps.Keys(inputs["properties"].(object))); m.drawOneIn(4) {
		function["multiArgumentInputs"] = names
	}
	return function
}

func (m *pulumiGenerator) generateResource(token string) object {
	inputs, resource := m.generateObject(8), m.addDescription(m.generateObject(4))
	maps.Copy(resource["properties"].(object), inputs["properties"].(object))
	resource["inputProperties"], resource["requiredInputs"] = inputs["properties"], inputs["required"]
	if resource["isComponent"] = m.drawOneIn(4); m.drawOneIn(2) {
		resource["stateInputs"] = object{"properties": resource["properties"]}
	}
	methods := object{}
	for range m.IntN(3) {
		name, method := m.varyCase(m.generateSegment(m.usedNames), casing.Camel), m.generateFunction()
		delete(method, "multiArgumentInputs")
		method["inputs"].(object)["properties"].(object)["__self__"] = newReference("resources", token)
		methods[name], m.functions[token+"/"+name] = token+"/"+name, method
	}
	resource["methods"] = methods
	return resource
}
