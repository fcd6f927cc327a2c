package schemaedit

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// NewPulumiSchema returns a random schema of the package "rnd". The names of an owner and of its types hold W000x, W001x and so on.
func NewPulumiSchema(seed uint64, owners int) *Schema {
	s := newSchema(seed)
	s.Document = Object{"name": "rnd", "version": "1.0.0", "resources": Object{}, "functions": Object{}, "types": Object{}}
	for i := range owners {
		collisionGroup := fmt.Sprintf("W%03dx", i)
		inputs, outputs := s.generateObject(collisionGroup, 0), s.generateObject(collisionGroup, 0)
		if s.generateBool(4) {
			getObject(s.Document, "functions")["rnd:index:get"+collisionGroup] = Object{"inputs": inputs, "outputs": outputs}
			continue
		}
		for name, property := range getObject(inputs, "properties") {
			getObject(outputs, "properties")[name] = maps.Clone(property.(Object))
		}
		outputs["inputProperties"], outputs["requiredInputs"] = inputs["properties"], inputs["required"]
		outputs["required"] = slices.Concat(listNames(inputs, "required"), listNames(outputs, "required"))
		getObject(s.Document, "resources")["rnd:index:"+collisionGroup] = outputs
	}
	return s
}

func (s *Schema) generateScalar() Object {
	return Object{"type": pickElement(s, []string{"string", "integer", "number", "boolean"})}
}

func (s *Schema) generateObject(collisionGroup string, depth int) Object {
	properties, required := Object{}, []any{}
	for range 2 + s.random.IntN(2) {
		name, property := s.generateName("N"), s.generateScalar()
		declare := func(t Object) Object {
			token := "rnd:index:" + collisionGroup + "T" + s.generateName("")
			getObject(s.Document, "types")[token] = t
			return Object{"$ref": "#/types/" + token}
		}
		switch randomValue := s.random.IntN(10); {
		case randomValue == 0:
			property = declare(Object{"type": "string", "enum": []any{Object{"value": "low"}, Object{"value": "high"}}})
		case randomValue == 1:
			property = Object{"oneOf": []any{Object{"type": "string"}, Object{"type": "boolean"}}}
		case randomValue < 4 && depth < 2:
			property = declare(s.generateObject(collisionGroup, depth+1))
		}
		if s.generateBool(4) {
			property = Object{"type": "array", "items": property}
		}
		if properties[name] = property; s.generateBool(3) {
			required = append(required, name)
		}
	}
	return Object{"type": "object", "properties": properties, "required": required}
}

func listNames(object Object, key string) []any {
	list, _ := object[key].([]any)
	return list
}

var collisionGroupName = regexp.MustCompile(`W\d{3}x`)

func (s *Schema) listPulumiSubjects() (subjects []editTarget) {
	for _, kind := range []string{"resources", "functions", "types"} {
		section := getObject(s.Document, kind)
		for _, token := range slices.Sorted(maps.Keys(section)) {
			collisionGroup := collisionGroupName.FindString(token)
			if collisionGroup == "" {
				collisionGroup = token
			}
			subjects = append(subjects, editTarget{collisionGroup: collisionGroup, path: token, section: section, key: token, kind: kind})
		}
	}
	return subjects
}

// view is one list of properties: the keys under which its parent has them, and the names of the required ones.
type view struct {
	parent                  Object
	properties, requiredKey string
}

func (v view) getMembers() Object { return getObject(v.parent, v.properties) }

func (v view) setRequired(name string, required bool) {
	list := slices.DeleteFunc(slices.Clone(listNames(v.parent, v.requiredKey)), func(other any) bool { return other == name })
	if required {
		list = append(list, name)
	}
	v.parent[v.requiredKey] = append([]any{}, list...)
}

func (s editTarget) listViews() []view {
	body := s.getBody()
	all := []view{
		{body, "inputProperties", "requiredInputs"}, {body, "properties", "required"},
		{getObject(body, "stateInputs"), "properties", "required"}, {getObject(body, "inputs"), "properties", "required"}, {getObject(body, "outputs"), "properties", "required"},
	}
	return slices.DeleteFunc(all, func(v view) bool { return v.getMembers() == nil })
}

// newViewEditor makes an editor of one that works on a random list of properties.
func newViewEditor(edit func(s *Schema, target editTarget, v view) (string, bool)) editor {
	return func(s *Schema, target editTarget) (string, bool) {
		if views := target.listViews(); len(views) > 0 {
			return edit(s, target, pickElement(s, views))
		}
		return "", false
	}
}

// newPropertyEditor makes an editor of a random property that passes a test, in every view that has it.
func newPropertyEditor(passes predicate, edit func(v view, name string, property Object)) editor {
	return newViewEditor(func(s *Schema, target editTarget, chosen view) (string, bool) {
		name, found := s.pickKey(chosen.getMembers(), func(_ string, property Object) bool { return passes(property) })
		for _, v := range target.listViews() {
			if property := getObject(v.getMembers(), name); found && property != nil {
				edit(v, name, property)
			}
		}
		return name, found
	})
}

func newAddPropertyEditor(required bool) editor {
	return newViewEditor(func(s *Schema, _ editTarget, v view) (string, bool) {
		name := s.generateName("New")
		v.getMembers()[name] = s.generateScalar()
		v.setRequired(name, required)
		return name, true
	})
}

func newRequiredEditor(required bool) editor {
	return newViewEditor(func(s *Schema, _ editTarget, v view) (string, bool) {
		name, found := s.pickKey(v.getMembers(), func(name string, _ Object) bool {
			return slices.Contains(listNames(v.parent, v.requiredKey), any(name)) != required
		})
		if found {
			v.setRequired(name, required)
		}
		return name, found
	})
}

func newSetEditor(passes predicate, key string, value any) editor {
	return newPropertyEditor(passes, func(_ view, _ string, property Object) { toggleFlag(property, key, value) })
}

func newTypePredicate(keywords ...any) predicate {
	return func(property Object) bool {
		return slices.Contains(keywords, property["type"]) && property["default"] == nil
	}
}

func newEnumEditor(edit func(members []any) []any) editor {
	return func(_ *Schema, target editTarget) (string, bool) {
		members := listNames(target.getBody(), "enum")
		if len(members) < 2 || target.getBody()["type"] != "string" {
			return "", false
		}
		target.getBody()["enum"] = edit(members)
		return "", true
	}
}

var pulumiEditors = map[string]editor{
	"add optional": newAddPropertyEditor(false),
	"add required": newAddPropertyEditor(true),
	"require":      newRequiredEditor(true),
	"relax":        newRequiredEditor(false),
	"secret":       newSetEditor(newKeyPredicate(), "secret", true),
	"default":      newSetEditor(newTypePredicate("string"), "default", "usual"),
	"replace":      newSetEditor(newKeyPredicate("no willReplaceOnChanges"), "replaceOnChanges", true),
	"deprecate":    newSetEditor(newKeyPredicate(), "deprecationMessage", "It will go."),
	"describe":     newPropertyEditor(newKeyPredicate(), func(_ view, _ string, property Object) { editDescription(property) }),
	"widen":        newPropertyEditor(newTypePredicate("integer"), func(_ view, _ string, property Object) { property["type"] = "number" }),
	"retype":       newPropertyEditor(newTypePredicate("string", "number"), func(_ view, _ string, property Object) { property["type"] = "boolean" }),
	"to list": newPropertyEditor(newKeyPredicate("no items", "no default"), func(v view, name string, property Object) {
		element := Object{}
		for _, key := range []string{"type", "$ref", "oneOf", "additionalProperties"} {
			if property[key] != nil {
				element[key] = property[key]
				delete(property, key)
			}
		}
		v.getMembers()[name] = Object{"type": "array", "items": element}
	}),
	"remove": newPropertyEditor(newKeyPredicate(), func(v view, name string, _ Object) {
		delete(v.getMembers(), name)
		v.setRequired(name, false)
	}),
	"grow union": newPropertyEditor(newKeyPredicate("oneOf"), func(_ view, _ string, property Object) {
		property["oneOf"] = append(slices.Clone(listNames(property, "oneOf")), Object{"type": "number"})
	}),
	"add value":    newEnumEditor(func(members []any) []any { return append(members, Object{"value": "other"}) }),
	"remove value": newEnumEditor(func(members []any) []any { return members[1:] }),
	"remove owner": removeOwner,
	"alias": func(_ *Schema, target editTarget) (string, bool) {
		if target.kind == "resources" {
			target.getBody()["aliases"] = []any{Object{"type": target.key + "Former"}}
		}
		return "", target.kind == "resources"
	},
	"add colliding name": func(s *Schema, target editTarget) (string, bool) {
		free := target.kind == "types" && getObject(s.Document, "resources", target.key) == nil && !strings.Contains(target.key, ":config/")
		if free {
			getObject(s.Document, "resources")[target.key] = Object{"properties": Object{"size": s.generateScalar()}}
		}
		return "", free
	},
}
