package changes

import (
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/agreement"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// The SDKs of awsx cannot be generated, since the corpus lacks the releases of aws that it refers to.
func TestDiffsAgreeOnPublishedReleases(t *testing.T) {
	for _, releases := range [][]string{
		{"command-0.11.1", "command-1.0.0", "command-1.2.1"}, {"docker-4.6.0", "docker-4.11.2", "docker-5.0.0", "docker-5.1.0"},
		{"github-5.26.0", "github-6.0.0", "github-6.14.1", "github-6.15.0"}, {"pulumiservice-1.2.1", "pulumiservice-1.3.0"},
	} {
		for i := 1; i < len(releases); i++ {
			t.Run(releases[i], func(t *testing.T) {
				before, after := harness.GetCorpusPath(t, "published", releases[i-1]+".json"), harness.GetCorpusPath(t, "published", releases[i]+".json")
				_, disagreements := agreement.Compare(t, before, after, schemagen.SourceOptions{})
				for _, disagreement := range disagreements {
					t.Error(disagreement)
				}
			})
		}
	}
}

// Each pair of releases differs by one edit, so that no break hides another.
func TestDiffsAgreeOnRandomEdits(t *testing.T) {
	const editCount = 24
	for host, generate := range map[string]func(uint64, int) *schemaedit.Schema{"terraform": schemaedit.NewTerraformSchema, "pulumi": schemaedit.NewPulumiSchema} {
		t.Run(host, func(t *testing.T) {
			before, after := filepath.Join(t.TempDir(), "rnd-1.0.0.json"), filepath.Join(t.TempDir(), "rnd-1.0.0.json")
			for seed := range uint64(editCount) {
				schema := generate(seed, 3)
				harness.WriteFile(t, before, string(schema.JSON()))
				edit := schema.EditOnce()
				harness.WriteFile(t, after, string(schema.JSON()))
				_, disagreements := agreement.Compare(t, before, after, schemagen.SourceOptions{})
				for _, disagreement := range disagreements {
					t.Errorf("seed %d, %q: %s", seed, edit.Kind, disagreement)
				}
			}
		})
	}
}
