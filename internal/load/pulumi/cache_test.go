package pulumi_test

import (
	"reflect"
	"testing"

	"github.com/schemagen/schemagen/internal/jsonscan"
	"github.com/schemagen/schemagen/internal/load/pulumi"
	"github.com/schemagen/schemagen/internal/schemaedit"
	"github.com/schemagen/schemagen/model"
)

// readWithCache fails if the cache changes the package, its positions or its diagnostics.
func readWithCache(t *testing.T, cache *pulumi.Cache, name string, content []byte) *model.Package {
	t.Helper()
	doc := jsonscan.Document{File: name, Data: content}
	actual, actualDiagnostics := pulumi.ReadJSONWithCache(doc, cache)
	expected, expectedDiagnostics := pulumi.ReadJSON(doc)
	if !reflect.DeepEqual(actual, expected) || !reflect.DeepEqual(actualDiagnostics, expectedDiagnostics) {
		t.Fatalf("%s differs with the cache: diagnostics %v, expected %v\n%s", name, actualDiagnostics, expectedDiagnostics, content)
	}
	return actual
}

func TestCacheChangesNoResultOverRandomEdits(t *testing.T) {
	for seed := range uint64(30) {
		var cache pulumi.Cache
		schema := schemaedit.NewPulumiSchema(seed, 12)
		readWithCache(t, &cache, "old.json", schema.JSON())
		schema.Edit(5)
		readWithCache(t, &cache, "new.json", schema.JSON())
	}
}

func TestCacheRepeatsWhatDependsOnTheDocument(t *testing.T) {
	const (
		user = `"p:index:User":{"type":"object","properties":{` +
			`"list":{"type":"array","items":{"$ref":"#/types/p:index:Used"}},"name":{"type":"string"}}}`
		withDefault = `"p:index:Default":{"type":"object","properties":{"a":{"$ref":"#/types/p:index:Used","default":"x"}}}`
		opaque      = `"p:index:Opaque":{"type":"object","properties":{"a":{"$ref":"#/types/p:index:Used","type":"string"}}}`
		plain       = `"p:index:Plain":{"type":"object","properties":{"a":{"$ref":"#/types/p:index:Used","plain":true}}}`
		external    = `"p:index:External":{"type":"object","properties":{"a":{"$ref":"/p/v1.0.0/schema.json#/types/p:index:Used"}}}`
		unknownKey  = `"p:index:Unknown":{"type":"object","color":1}`
	)
	used := []string{`,"p:index:Used":{"type":"string","enum":[{"value":"x"}]}`, `,"p:index:Used":{"type":"object"}`, ""}
	for _, member := range []string{user, withDefault, opaque, plain, external, unknownKey} {
		for first := range used {
			var cache pulumi.Cache
			for i := range used {
				version := []string{"1.0.0", "2.0.0", "1.0.0"}[i]
				readWithCache(t, &cache, "s.json", []byte(`{"name":"p","version":"`+version+`","types":{`+member+used[(first+i)%len(used)]+`}}`))
			}
		}
	}
}

func TestCacheSharesTheFieldsOfEqualMembers(t *testing.T) {
	const schema = `{"name":"p","resources":{"p:index:A":{"properties":{"name":{"type":"string"}}}}}`
	var cache pulumi.Cache
	before, after := readWithCache(t, &cache, "old.json", []byte(schema)), readWithCache(t, &cache, "new.json", []byte(schema))
	if before.Find(model.Resource, "p:index:A").Body != after.Find(model.Resource, "p:index:A").Body {
		t.Error("the resource was decoded twice")
	}
}
