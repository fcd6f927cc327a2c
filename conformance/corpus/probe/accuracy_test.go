package probe

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/model"
)

// comparison is one fact that both probing and an oracle state.
type comparison struct{ key, probedValue, expected string }

func formatFact(facts *model.Facts, fact model.FactSet) string {
	switch fact {
	case model.DefaultFact:
		return strings.Trim(string(facts.Default), `"`)
	case model.ReplacesFact:
		return fmt.Sprint(facts.Replaces == model.Yes)
	}
	// Docs do not list the empty string, which many validators take for an omitted value.
	return fmt.Sprint(slices.DeleteFunc(slices.Sorted(slices.Values(facts.OneOf)), func(value model.Value) bool { return value == `""` }))
}

func listComparisons(probed, documented *model.Package) (comparisons []comparison) {
	for _, owner := range probed.OfKind(model.Resource) {
		annotations := documented.Find(model.Resource, owner.Name).Annotations
		owner.Body.Walk("", func(path string, f *model.Field) bool {
			for _, fact := range []model.FactSet{model.DefaultFact, model.OneOfFact, model.ReplacesFact} {
				if docs := annotations[path]; docs != nil && (docs.Docs.Stated() & f.Stated() & f.Probed).Has(fact) {
					key := owner.Name + "." + path + " " + fact.Names()[0]
					comparisons = append(comparisons, comparison{key, formatFact(&f.Facts, fact), formatFact(&docs.Docs, fact)})
				}
			}
			return !owner.Folded()
		})
	}
	return comparisons
}

// readSourceFacts returns the values in testdata/source-facts.tsv, by the key of their comparison.
func readSourceFacts(t *testing.T) map[string]string {
	t.Helper()
	text, err := os.ReadFile("testdata/source-facts.tsv")
	harness.Must(t, err)
	values := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if columns := strings.Split(line, "\t"); len(columns) == 3 {
			values[columns[0]] = columns[1]
		}
	}
	return values
}

// checkSample compares 200 random facts. A value in testdata/source-facts.tsv overrides the expected one.
func checkSample(t *testing.T, comparisons []comparison) {
	t.Helper()
	const sampleSize, maxWrongCount = 200, 2
	if len(comparisons) < sampleSize {
		t.Fatalf("%d facts can be compared; expected at least %d", len(comparisons), sampleSize)
	}
	// In the order of a hash, a fact that is added or removed changes at most one member of the sample.
	hashes := map[string]string{}
	for _, c := range comparisons {
		hashes[c.key] = fmt.Sprintf("%x", sha256.Sum256([]byte(c.key)))
	}
	slices.SortFunc(comparisons, func(a, b comparison) int { return strings.Compare(hashes[a.key], hashes[b.key]) })
	sourceFacts := readSourceFacts(t)
	var overriddenCount, wrongCount int
	for _, c := range comparisons[:sampleSize] {
		if value, found := sourceFacts[c.key]; found {
			c.expected = value
			overriddenCount++
		}
		if c.probedValue != c.expected {
			wrongCount++
			t.Logf("%s: probed %s; expected %s", c.key, c.probedValue, c.expected)
		}
	}
	t.Logf("of %d facts drawn from %d, %d disagree; source-facts.tsv decides %d", sampleSize, len(comparisons), wrongCount, overriddenCount)
	if wrongCount > maxWrongCount {
		t.Errorf("expected at most %d disagreements", maxWrongCount)
	}
}

func TestSampledFactsAgreeWithTheDocs(t *testing.T) {
	for _, release := range []string{"google-7.33.0", "aws-6.24.0", "azurerm-4.74.0"} {
		t.Run(release, func(t *testing.T) {
			documented := loadProvider(t, harness.GetCorpusPath(t, "terraform", release+".json"), schemagen.SourceOptions{Docs: harness.GetCorpusPath(t, "docs", release)})
			checkSample(t, listComparisons(probeSample(t, release, 1), documented))
		})
	}
}
