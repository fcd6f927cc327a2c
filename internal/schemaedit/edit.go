// Package schemaedit makes random schemas and random edits to them, for tests and benchmarks.
// It works on the JSON of a Terraform dump or a Pulumi schema, and does not depend on the model.
package schemaedit

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
)

// Object is a JSON object, as package json decodes it.
type Object = map[string]any

// Edit is one edit that was made.
type Edit struct {
	Kind string
	// Subject is the path of an owner, or the token of a type, and Field a dotted path in it.
	Subject, Field string
}

// Path joins the subject and the field.
func (e Edit) Path() string {
	if e.Field == "" {
		return e.Subject
	}
	return e.Subject + "." + e.Field
}

// Schema is a document, and the seeded source of its edits.
type Schema struct {
	Document  Object
	random    *rand.Rand
	nameCount int
}

// Parse reads a Terraform dump or a Pulumi schema.
func Parse(content []byte, seed uint64) (*Schema, error) {
	s := newSchema(seed)
	return s, json.Unmarshal(content, &s.Document)
}

func newSchema(seed uint64) *Schema { return &Schema{random: rand.New(rand.NewPCG(seed, 0))} }

// JSON returns the document with sorted keys, and an indent of its own.
func (s *Schema) JSON() []byte {
	content, _ := json.MarshalIndent(s.Document, "", " ") // It holds only what JSON can.
	return content
}

// editTarget is an owner or a named type, where the document holds it.
type editTarget struct {
	// collisionGroup is equal for an owner and the types that were made for it.
	collisionGroup, path string
	section              Object
	key, kind            string
}

func (s editTarget) getBody() Object { return getObject(s.section, s.key) }

// editor makes one kind of edit, and returns false when the subject cannot represent it.
type editor func(*Schema, editTarget) (field string, done bool)

// Edit makes up to count edits. No two are in one subject, nor in one collision group of a schema that this package made.
func (s *Schema) Edit(count int) (edits []Edit) {
	subjects, editors := s.listPulumiSubjects(), pulumiEditors
	if s.Document["provider_schemas"] != nil {
		subjects, editors = s.listTerraformSubjects(), terraformEditors
	}
	kinds, edited := slices.Sorted(maps.Keys(editors)), map[string]bool{}
	// The kinds take turns, so the rare ones are as frequent as the others. One that finds no place drops out.
	for ; len(edits) < count && len(kinds) > 0; kinds = kinds[1:] {
		kind, start := kinds[0], s.random.IntN(len(subjects))
		for i := range subjects {
			target := subjects[(start+i)%len(subjects)]
			if edited[target.collisionGroup] {
				continue
			}
			if field, done := editors[kind](s, target); done {
				edited[target.collisionGroup], edits, kinds = true, append(edits, Edit{kind, target.path, field}), append(kinds, kind)
				break
			}
		}
	}
	return edits
}

// generateName returns one that is new, and of two words.
func (s *Schema) generateName(separator string) string {
	s.nameCount++
	return pickElement(s, []string{"amber", "birch", "coral", "dune", "ember", "fjord"}) + separator + strconv.Itoa(s.nameCount)
}

func (s *Schema) generateBool(outOf int) bool { return s.random.IntN(outOf) == 0 }

func pickElement[T any](s *Schema, items []T) T { return items[s.random.IntN(len(items))] }

// pickKey returns the key of a random member that passes a test.
func (s *Schema) pickKey(members Object, passes func(key string, member Object) bool) (string, bool) {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(members)), func(key string) bool { return !passes(key, getObject(members, key)) })
	if len(keys) == 0 {
		return "", false
	}
	return pickElement(s, keys), true
}

// getObject returns the object under some keys, or nil.
func getObject(object Object, keys ...string) Object {
	for _, key := range keys {
		object, _ = object[key].(Object)
	}
	return object
}

// ensureObject is like [getObject], and adds the object if it is missing.
func ensureObject(object Object, key string) Object {
	if object[key] == nil {
		object[key] = Object{}
	}
	return getObject(object, key)
}

func toggleFlag(object Object, key string, value any) {
	if object[key] != nil {
		delete(object, key)
	} else {
		object[key] = value
	}
}

func editDescription(object Object) {
	text, _ := object["description"].(string)
	object["description"] = text + " It is now better known."
}
