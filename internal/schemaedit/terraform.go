package schemaedit

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// NewTerraformSchema returns a random dump of the provider "rnd". Its owners are rnd_w000x, rnd_w001x and so on.
func NewTerraformSchema(seed uint64, owners int) *Schema {
	s, resources, dataSources := newSchema(seed), Object{}, Object{}
	for i := range owners {
		section := resources
		if s.generateBool(4) {
			section = dataSources
		}
		section[fmt.Sprintf("rnd_w%03dx", i)] = Object{"version": 0.0, "block": s.generateBlock(0)}
	}
	s.Document = Object{"format_version": "1.0", "provider_schemas": Object{"registry.terraform.io/example/rnd": Object{
		"provider": Object{"block": Object{}}, "resource_schemas": resources, "data_source_schemas": dataSources,
	}}}
	return s
}

var terraformTypes = []any{"string", "number", "bool", []any{"list", "string"}, []any{"set", "string"}, []any{"map", "string"}}

func (s *Schema) generateAttribute(flags ...string) Object {
	attribute := Object{"type": pickElement(s, terraformTypes)}
	for _, flag := range flags {
		attribute[flag] = true
	}
	return attribute
}

func (s *Schema) generateBlock(depth int) Object {
	attributes, blocks := Object{}, Object{}
	for range 2 + s.random.IntN(3) {
		attributes[s.generateName("_n")] = s.generateAttribute(pickElement(s, [][]string{{"required"}, {"optional"}, {"optional"}, {"computed"}, {"optional", "computed"}})...)
	}
	for range s.random.IntN(3 - depth) {
		nested := Object{"nesting_mode": pickElement(s, []string{"list", "list", "set", "single"}), "block": s.generateBlock(depth + 1)}
		if nested["nesting_mode"] != "single" && s.generateBool(2) {
			nested["max_items"] = 1.0
		}
		blocks[s.generateName("_n")] = nested
	}
	return Object{"attributes": attributes, "block_types": blocks}
}

func (s *Schema) listTerraformSubjects() (subjects []editTarget) {
	providers := getObject(s.Document, "provider_schemas")
	for _, address := range slices.Sorted(maps.Keys(providers)) {
		for _, kind := range [][2]string{{"resource_schemas", ""}, {"data_source_schemas", "data."}} {
			section := getObject(providers, address, kind[0])
			for _, name := range slices.Sorted(maps.Keys(section)) {
				subjects = append(subjects, editTarget{collisionGroup: name, path: kind[1] + name, section: section, key: name, kind: kind[0]})
			}
		}
	}
	return subjects
}

// newBlockEditor makes an editor of one that works on a block at some random depth.
func newBlockEditor(edit func(s *Schema, block Object) (name string, done bool)) editor {
	return func(s *Schema, target editTarget) (string, bool) {
		block, path := getObject(target.getBody(), "block"), ""
		for s.generateBool(2) {
			name, found := s.pickKey(getObject(block, "block_types"), func(string, Object) bool { return true })
			if found {
				block, path = getObject(block, "block_types", name, "block"), path+name+"."
			}
		}
		name, done := edit(s, block)
		return path + name, done
	}
}

type predicate = func(Object) bool

func newKeyPredicate(keys ...string) predicate {
	return func(member Object) bool {
		return !slices.ContainsFunc(keys, func(key string) bool {
			name, lacks := strings.CutPrefix(key, "no ")
			return (member[name] == nil) != lacks
		})
	}
}

// newMemberEditor makes an editor of a random attribute or nested block that passes a test.
func newMemberEditor(section string, passes predicate, edit func(s *Schema, block, member Object, name string)) editor {
	return newBlockEditor(func(s *Schema, block Object) (string, bool) {
		name, found := s.pickKey(getObject(block, section), func(_ string, member Object) bool { return passes(member) })
		if found {
			edit(s, block, getObject(block, section, name), name)
		}
		return name, found
	})
}

// newToggleEditor makes an editor that sets or clears some flags of an attribute.
func newToggleEditor(passes predicate, flags ...string) editor {
	return newMemberEditor("attributes", passes, func(_ *Schema, _, attribute Object, _ string) {
		for _, flag := range flags {
			toggleFlag(attribute, flag, true)
		}
	})
}

func newLimitEditor(passes predicate, key string, limit float64) editor {
	repeats := func(nested Object) bool { return nested["nesting_mode"] != "single" && passes(nested) }
	return newMemberEditor("block_types", repeats, func(_ *Schema, _, nested Object, _ string) { toggleFlag(nested, key, limit) })
}

func newAddEditor(section string, member func(*Schema) Object) editor {
	return newBlockEditor(func(s *Schema, block Object) (string, bool) {
		name := s.generateName("_new")
		ensureObject(block, section)[name] = member(s)
		return name, true
	})
}

func newRemoveEditor(section string) editor {
	return newMemberEditor(section, newKeyPredicate(), func(_ *Schema, block, _ Object, name string) { delete(getObject(block, section), name) })
}

var terraformEditors = map[string]editor{
	"add optional": newAddEditor("attributes", func(s *Schema) Object { return s.generateAttribute("optional") }),
	"add required": newAddEditor("attributes", func(s *Schema) Object { return s.generateAttribute("required") }),
	"add computed": newAddEditor("attributes", func(s *Schema) Object { return s.generateAttribute("computed") }),
	"add block":    newAddEditor("block_types", func(s *Schema) Object { return Object{"nesting_mode": "list", "block": s.generateBlock(2)} }),
	"remove":       newRemoveEditor("attributes"),
	"remove block": newRemoveEditor("block_types"),
	"require":      newToggleEditor(newKeyPredicate("optional", "no computed"), "optional", "required"),
	"relax":        newToggleEditor(newKeyPredicate("required"), "optional", "required"),
	"compute":      newToggleEditor(newKeyPredicate("optional"), "computed"),
	"settable":     newToggleEditor(newKeyPredicate("computed"), "optional"),
	"sensitive":    newToggleEditor(newKeyPredicate(), "sensitive"),
	"write only":   newToggleEditor(newKeyPredicate("optional", "no computed"), "write_only"),
	"deprecate":    newToggleEditor(newKeyPredicate(), "deprecated"),
	"limit":        newLimitEditor(newKeyPredicate("no max_items", "no min_items"), "max_items", 2),
	"one item":     newLimitEditor(newKeyPredicate("no min_items"), "max_items", 1),
	"minimum":      newLimitEditor(newKeyPredicate("no min_items"), "min_items", 1),
	"describe":     newMemberEditor("attributes", newKeyPredicate(), func(_ *Schema, _, attribute Object, _ string) { editDescription(attribute) }),
	"retype": newMemberEditor("attributes", newKeyPredicate("type"), func(s *Schema, _, attribute Object, _ string) {
		for old := fmt.Sprint(attribute["type"]); fmt.Sprint(attribute["type"]) == old; {
			attribute["type"] = pickElement(s, terraformTypes)
		}
	}),
	"rename": newMemberEditor("attributes", newKeyPredicate(), func(_ *Schema, block, attribute Object, name string) {
		delete(getObject(block, "attributes"), name)
		getObject(block, "attributes")[name+"_name"] = attribute
	}),
	"nesting": newMemberEditor("block_types", newKeyPredicate("no max_items", "no min_items"), func(s *Schema, _, nested Object, _ string) {
		nested["nesting_mode"] = pickElement(s, slices.DeleteFunc([]any{"list", "set", "single"}, func(mode any) bool { return mode == nested["nesting_mode"] }))
	}),
	"block to attribute": newMemberEditor("block_types", func(nested Object) bool { return len(getObject(nested, "block", "block_types")) == 0 },
		func(_ *Schema, block, nested Object, name string) {
			delete(getObject(block, "block_types"), name)
			ensureObject(block, "attributes")[name] = Object{
				"optional": true, "nested_type": Object{"nesting_mode": nested["nesting_mode"], "attributes": getObject(nested, "block", "attributes")},
			}
		}),
	"schema version": func(_ *Schema, target editTarget) (string, bool) {
		version, _ := target.getBody()["version"].(float64)
		target.getBody()["version"] = version + 1
		return "", true
	},
	"remove owner": removeOwner,
	// The new resource is named as the class of a nested block is. Its path is no field's, so the edit gives none.
	"add colliding name": func(s *Schema, target editTarget) (string, bool) {
		name, found := s.pickKey(getObject(target.getBody(), "block", "block_types"), func(string, Object) bool { return target.kind == "resource_schemas" })
		if found {
			target.section[target.key+"_"+name] = Object{"block": s.generateBlock(2)}
		}
		return "", found
	},
}

func removeOwner(_ *Schema, target editTarget) (string, bool) {
	if target.kind == "types" {
		return "", false
	}
	delete(target.section, target.key)
	return "", true
}
