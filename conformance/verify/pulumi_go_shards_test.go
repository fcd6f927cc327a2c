package verify_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/randomschema"
	"github.com/schemagen/schemagen/conformance/internal/surface"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
)

// writeRandomSchema writes a random Pulumi schema, with paddingCount empty object types added to each module that has a resource or function.
func writeRandomSchema(t *testing.T, paddingCount int) string {
	content, err := randomschema.GeneratePulumiSchema(2)
	harness.Must(t, err)
	var schema map[string]any
	harness.Must(t, json.Unmarshal(content, &schema))
	for _, section := range []string{"resources", "functions"} {
		for token := range schema[section].(map[string]any) {
			for i := range paddingCount {
				schema["types"].(map[string]any)[fmt.Sprint(token[:strings.LastIndex(token, ":")], ":Padding", i)] = map[string]any{"type": "object"}
			}
		}
	}
	content, err = json.Marshal(schema)
	harness.Must(t, err)
	file := filepath.Join(t.TempDir(), "odd-1.0.0.json")
	harness.WriteFile(t, file, string(content))
	return file
}

func TestShardedGoPackagesKeepTheirAPI(t *testing.T) {
	const paddingCount = 601
	paddedSchema := writeRandomSchema(t, paddingCount)
	small, sharded := harness.Generate(t, writeRandomSchema(t, 0), diff.PulumiGo, t.TempDir()), harness.Generate(t, paddedSchema, diff.PulumiGo, t.TempDir())
	// A hand-written method needs its type in the same package.
	overlays := t.TempDir()
	harness.WriteFile(t, filepath.Join(overlays, "go", "method.go"), "package odd\n\nfunc (*Provider) handWritten() {}\n")
	withOverlay := harness.Generate(t, paddedSchema, diff.PulumiGo, t.TempDir(), "--overlays", overlays)
	surfaces := surface.Read(t, diff.PulumiGo, small, sharded, withOverlay)

	pkg, _, err := schemagen.Load(paddedSchema, schemagen.SourceOptions{})
	harness.Must(t, err)
	apis, err := generator.DescribeAPIs(pkg, diff.PulumiGo)
	harness.Must(t, err)
	described := surface.ConvertDescription(apis[0])
	if described["provider.NewProvider"] == "" {
		t.Error("the provider has no package of its own")
	}
	for _, actual := range surfaces[1:] {
		for name, expected := range surfaces[0] {
			if typ, isDeclared := actual[name]; !isDeclared || typ != expected {
				t.Errorf("%s is %q without shards, and declared (%t) as %q with them", name, expected, isDeclared, typ)
			}
		}
		for name, expected := range described {
			if typ, isDeclared := actual[name]; !isDeclared || expected != "" && typ != expected {
				t.Errorf("%s is described as %q, and declared (%t) as %q", name, expected, isDeclared, typ)
			}
		}
	}

	report, _, err := schemagen.Diff(small, sharded, schemagen.DiffOptions{})
	harness.Must(t, err)
	for _, change := range report.Changes {
		if change.Severity == diff.Breaking {
			t.Errorf("the package diff takes sharding for a break: %s: %s", change.Path, change.Message)
		}
	}
}
