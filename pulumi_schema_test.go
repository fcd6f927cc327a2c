package schemagen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/schematest"
)

// edgeCasePulumiSchema refers to another package and to itself, has keys in another
// letter case, wire values that are not NFC, and a default of a union's fallback type.
const edgeCasePulumiSchema = `{"Name":"toy","pluginDownloadUrl":"https://example.com/plugins",
"dependencies":[{"name":"base","version":"1.0.0","parameterization":{"name":"dns","version":"2.0.0","value":"e30="}}],
"Resources":{"toy:index:Box":{"InputProperties":{
  "kind":{"$ref":"/toy/v1.0.0/schema.json#/types/toy:index:Kind"},
  "subject":{"type":"array","items":{"$ref":"/tls/v4.6.1/schema.json#/types/tls:index%2FSubject:Subject","plain":true}},
  "key":{"$ref":"/tls/v4.6.1/schema.json#/resources/tls:index%2Fkey:Key"},
  "signer":{"$ref":"/tls/v4.6.1/schema.json#/provider"},
  "re\u0301sume":{"type":"string","oneOf":[{"type":"integer"},{"type":"boolean"}],"default":"x"}}}},
"types":{"toy:index:Kind":{"type":"string","enum":[{"name":"A","value":"cafe\u0301"}]}}}`

func TestPulumiSchemaNeedsNoDependencyOutsideSDKs(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", t.TempDir())
	if err := os.WriteFile("toy.json", []byte(edgeCasePulumiSchema), 0o666); err != nil {
		t.Fatal(err)
	}
	options := schemagen.SourceOptions{Version: "1.0.0"}
	pkg, notes, err := schemagen.Load("toy.json", options)
	if err != nil || notes != nil {
		t.Fatal(err, notes)
	}
	if _, err := schemagen.Generate(pkg, schemagen.GenerateOptions{Out: "out", Targets: []string{"docs", "site", "pulumi-schema"}}); err != nil {
		t.Fatal(err)
	}
	if _, err := schemagen.Import(t.Context(), "toy.json", schemagen.ImportOptions{Source: options, Out: "schema"}); err != nil {
		t.Fatal(err)
	}
	generated := filepath.Join("out", "pulumi-schema", "schema.json")
	for _, name := range []string{"schema", generated} {
		reloaded, _, err := schemagen.Load(name, options)
		if err != nil {
			t.Fatal(err)
		}
		if difference := schematest.FindDifference(pkg, reloaded); difference != "" {
			t.Errorf("%s differs: %s", name, difference)
		}
	}
	content, _ := os.ReadFile(generated)
	for _, expected := range []string{"cafe\u0301", "re\u0301sume", `"pluginDownloadURL"`, "/tls/v4.6.1/schema.json#/provider"} {
		if !strings.Contains(string(content), expected) {
			t.Errorf("%s lacks %+q", generated, expected)
		}
	}
	_, err = schemagen.Generate(pkg, schemagen.GenerateOptions{Out: "out", Targets: []string{"pulumi-python"}})
	if err == nil || !strings.Contains(err.Error(), "tls 4.6.1") || !strings.Contains(err.Error(), "--dependency") {
		t.Errorf("an SDK without the dependency gave %v", err)
	}
}
