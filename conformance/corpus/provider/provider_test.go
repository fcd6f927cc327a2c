// Package provider_test builds the providers that real and random schemas give.
package provider_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/generatedprovider"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func TestProvidersServeTheirSchemas(t *testing.T) {
	check := func(name, schema string, only ...string) {
		t.Run(name, func(t *testing.T) {
			differences, factCount := generatedprovider.CompareServedSchema(t, schema, only...)
			t.Logf("%d of %d facts differ", len(differences), factCount)
			if differences != nil || factCount == 0 {
				t.Error(strings.Join(differences, "\n"))
			}
		})
	}
	for _, release := range []string{"tls-4.3.0", "helm-3.1.2", "kubernetes-3.1.0"} {
		check(release, harness.GetCorpusPath(t, "terraform", release+".json"))
	}
	// A dump states no default, trigger or constraint. A probed binary does.
	check("tls-4.3.0-probed", harness.FindProviderBinary(t, "tls-4.3.0"))
	check("google-7.33.0", harness.GetCorpusPath(t, "terraform", "google-7.33.0.json"), "google_storage_*", "google_compute_instance*", "google_container_cluster")
	for seed := range uint64(3) {
		schema := filepath.Join(t.TempDir(), "schema.hcl")
		harness.WriteFile(t, schema, generatedprovider.NewRandomSchema(2+seed, 20))
		check(fmt.Sprint("random", seed), schema)
	}
}
