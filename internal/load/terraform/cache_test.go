package terraform

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/schemagen/schemagen/internal/jsonscan"
)

func TestCacheChangesNoResult(t *testing.T) {
	const attribute = `{"block":{"attributes":{"name":{"type":"string","optional":true}}}}`
	owners := []string{
		attribute, attribute,
		`{"block":{"attributes":{"name":{"type":"number","optional":true}}}}`,
		`{"version":1,"unknown_key":1,"block":{}}`, `{"version":1,"unknown_key":1,"block":{}}`,
		`{"block":{"attributes":{"name":{"type":"text"}}}}`, `{"block":{"attributes":{"name":{"type":"text"}}}}`,
	}
	var cache Cache
	for i, owner := range owners {
		dump := fmt.Sprintf(`{"provider_schemas":{"cloud":{"resource_schemas":{"cloud_%d":%s},"data_source_schemas":{"cloud_x":%[2]s}}}}`, i, owner)
		doc := jsonscan.Document{File: fmt.Sprint("dump", i), Data: []byte(dump)}
		actual, actualDiagnostics := ReadWithCache(doc, "", &cache)
		expected, expectedDiagnostics := Read(doc, "")
		if !reflect.DeepEqual(actual, expected) || !reflect.DeepEqual(actualDiagnostics, expectedDiagnostics) {
			t.Errorf("dump %d: read %+v with %v, expected %+v with %v", i, actual, actualDiagnostics, expected, expectedDiagnostics)
		}
	}
}
