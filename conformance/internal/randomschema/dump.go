package randomschema

import (
	"encoding/json"
	"strings"
)

// Dump returns what `terraform providers schema -json` would print.
func Dump(seed uint64) ([]byte, error) {
	m := newSchemaGenerator(seed)
	resources := m.generateOwners(6)
	resources["odd_crowd"] = object{"block": m.addCollidingNames()}
	return json.MarshalIndent(object{
		"format_version": "1.0",
		"provider_schemas": object{"registry.terraform.io/example/odd": object{
			"provider":            object{"block": m.generateBlock(1, 12)},
			"resource_schemas":    resources,
			"data_source_schemas": m.generateOwners(4),
			"functions":           m.generateUniqueName(3, m.generateFunction),
		}},
	}, "", " ")
}

func (m *schemaGenerator) generateOwners(count int) object {
	prefixed := object{}
	for name, owner := range m.generateUniqueName(count, func() any { return object{"block": m.generateBlock(2, 8)} }) {
		prefixed["odd_"+name] = owner
	}
	return prefixed
}

func (m *schemaGenerator) addDescription(o object) object {
	if o["description"] = m.generateText(); m.drawOneIn(6) {
		o["deprecated"], o["deprecation_message"] = true, m.generateText()
	}
	return o
}

// addCollidingNames is a block with every word for an attribute.
func (m *schemaGenerator) addCollidingNames() object {
	attributes := object{}
	for _, word := range reservedWords {
		attributes[word] = m.generateAttribute(0)
	}
	return object{"attributes": attributes}
}

func (m *schemaGenerator) generateBlock(depth, width int) object {
	attributes, blocks := object{}, object{}
	for name, field := range m.generateUniqueName(m.IntN(width+1), func() any { return m.generateField(depth) }) {
		if field.(object)["block"] != nil {
			blocks[name] = field
		} else {
			attributes[name] = field
		}
	}
	return m.addDescription(object{"attributes": attributes, "block_types": blocks})
}

func (m *schemaGenerator) generateField(depth int) object {
	if depth == 0 || !m.drawOneIn(3) {
		return m.generateAttribute(depth)
	}
	mode := pickElement(m, "single", "group", "list", "set", "map")
	block := object{"nesting_mode": mode, "block": m.generateBlock(depth-1, 5)}
	if mode == "list" || mode == "set" {
		block["min_items"], block["max_items"] = m.IntN(2), m.IntN(3)
	}
	return block
}

func (m *schemaGenerator) generateAttribute(depth int) object {
	attribute := m.addDescription(object{"sensitive": m.drawOneIn(6)})
	for flag := range strings.FieldsSeq(pickElement(m, "required", "optional", "optional", "computed", "optional computed", "optional write_only")) {
		attribute[flag] = true
	}
	if depth > 0 && m.drawOneIn(4) {
		attribute["nested_type"] = object{
			"nesting_mode": pickElement(m, "single", "list", "set", "map"),
			"attributes":   m.generateUniqueName(m.IntN(5), func() any { return m.generateAttribute(depth - 1) }),
		}
	} else {
		attribute["type"] = m.generateValueType(2*depth + m.IntN(2))
	}
	return attribute
}

func (m *schemaGenerator) generateValueType(depth int) any {
	switch n := m.IntN(12); {
	case depth <= 0 || n < 5:
		return pickElement(m, "string", "string", "number", "bool", "dynamic")
	case n < 10:
		return []any{pickElement(m, "list", "set", "map"), m.generateValueType(depth - 1)}
	case n == 10 && m.drawOneIn(2):
		return []any{"tuple", []any{m.generateValueType(depth - 2), m.generateValueType(0)}}
	}
	return []any{"object", m.generateUniqueName(m.IntN(4), func() any { return m.generateValueType(depth - 2) })}
}

func (m *schemaGenerator) generateFunction() any {
	parameter := func() any {
		return object{"name": m.generateName(nil), "type": m.generateValueType(2), "description": m.generateText(), "is_nullable": m.drawOneIn(2)}
	}
	function := m.addDescription(object{"summary": m.generateText(), "return_type": m.generateValueType(2), "parameters": []any{parameter(), parameter()}})
	if m.drawOneIn(2) {
		function["variadic_parameter"] = parameter()
	}
	return function
}
