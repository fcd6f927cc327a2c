// Package probe measures probing on real providers. $PROVIDERS holds their binaries; see [harness.FindProviderBinary].
package probe

import (
	"flag"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/probe"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// minSampledResourceCount is the size below which a provider is always probed whole.
const minSampledResourceCount = 500

var sampleDivisor = flag.Uint("sample", 1, "probe about one in this many resources, chosen by a hash of the name")

func loadProvider(t *testing.T, name string, options schemagen.SourceOptions) *model.Package {
	t.Helper()
	pkg, _, err := schemagen.Load(name, options)
	harness.Must(t, err)
	return pkg
}

func loadSchema(t *testing.T, release string) *model.Package {
	t.Helper()
	return loadProvider(t, harness.FindProviderBinary(t, release), schemagen.SourceOptions{Probe: schemagen.ProbeOptions{Skip: true}})
}

// probeSample returns the release with about one resource in divisor.
func probeSample(t *testing.T, release string, divisor uint) *model.Package {
	t.Helper()
	var options schemagen.SourceOptions
	resources := loadSchema(t, release).OfKind(model.Resource)
	if divisor == 1 || len(resources) < minSampledResourceCount {
		return loadProvider(t, harness.FindProviderBinary(t, release), options)
	}
	for _, owner := range resources {
		if uint(crc32.ChecksumIEEE([]byte(owner.Name)))%divisor == 0 {
			options.Probe.Only = append(options.Probe.Only, owner.Path())
		}
	}
	sample := *loadProvider(t, harness.FindProviderBinary(t, release), options)
	sample.Owners = slices.DeleteFunc(slices.Clone(sample.Owners), func(owner *model.Owner) bool { return !slices.Contains(options.Probe.Only, owner.Path()) })
	return &sample
}

func TestReplacementCoverage(t *testing.T) {
	for _, c := range []struct {
		release                        string
		topLevelPercent, nestedPercent int
	}{
		{"github-5.45.0", 97, 90}, {"vault-5.9.0", 97, 90}, {"tls-4.3.0", 97, 90}, {"google-7.33.0", 97, 90},
		{"aws-6.24.0", 93, 85}, {"azurerm-4.74.0", 93, 85},
	} {
		t.Run(c.release, func(t *testing.T) {
			coverage := probe.MeasureCoverage(probeSample(t, c.release, *sampleDivisor))
			t.Logf("%+v", coverage)
			topLevel, nested := coverage.TopLevelReplacement, coverage.NestedReplacement
			if 100*topLevel.Known < c.topLevelPercent*topLevel.Total || 100*nested.Known < c.nestedPercent*nested.Total {
				t.Errorf("expected at least %d%% of top-level and %d%% of nested fields", c.topLevelPercent, c.nestedPercent)
			}
		})
	}
}

func TestProbingTwiceGivesNoChange(t *testing.T) {
	for _, release := range []string{"github-5.45.0", "vault-5.9.0", "helm-3.1.2"} {
		t.Run(release, func(t *testing.T) {
			cached := probeSample(t, release, *sampleDivisor)
			t.Setenv("XDG_CACHE_HOME", t.TempDir())
			if difference := schematest.FindDifference(cached, probeSample(t, release, *sampleDivisor)); difference != "" {
				t.Error(difference)
			}
		})
	}
}

// A dump has no deprecation messages, and an older tool leaves out the newer kinds of owner.
func TestTheSchemaEqualsTheDump(t *testing.T) {
	for _, release := range []string{"random-3.9.0", "tls-4.3.0", "helm-3.1.2", "google-7.33.0", "azurerm-4.74.0", "aws-6.24.0"} {
		t.Run(release, func(t *testing.T) {
			schema := loadSchema(t, release)
			for _, expected := range loadProvider(t, harness.GetCorpusPath(t, "terraform", release+".json"), schemagen.SourceOptions{}).Owners {
				actual := schema.Find(expected.Kind, expected.Name)
				if actual == nil || actual.Body.Structure != expected.Body.Structure || actual.SchemaVersion != expected.SchemaVersion || actual.Description != expected.Description {
					t.Errorf("%s differs from the dump", expected.Path())
					continue
				}
				for i, f := range expected.Body.Fields {
					if actual.Body.Fields[i].Description != f.Description {
						t.Errorf("the description of %s.%s differs from the dump", expected.Path(), f.Name)
					}
				}
			}
		})
	}
}
