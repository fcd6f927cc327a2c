package pulumischema_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schematest"
)

func TestPulumiSchemaRoundTrips(t *testing.T) {
	sources := slices.Concat(harness.GlobCorpus(t, "pulumi/[hrt]*.json"), harness.GlobCorpus(t, "edge/pulumi/*.json"), harness.GlobCorpus(t, "edge/pulumi/*.yaml"))
	for _, source := range sources {
		t.Run(strings.TrimSuffix(filepath.Base(source), filepath.Ext(source)), func(t *testing.T) {
			before, _, err := schemagen.Load(source, schemagen.SourceOptions{})
			if harness.IsMissingTypeError(err) {
				t.Skip("it refers to something outside itself")
			}
			harness.Must(t, err)
			printed := filepath.Join(harness.Generate(t, source, "pulumi-schema", t.TempDir()), "schema.json")
			after, _, err := schemagen.Load(printed, schemagen.SourceOptions{})
			harness.Must(t, err)
			// A version in Python's format comes back in Pulumi's.
			after.Version = strings.Replace(after.Version, "-alpha.", "a", 1)
			if difference := schematest.FindDifference(before, after); difference != "" {
				t.Error(difference)
			}
		})
	}
}
