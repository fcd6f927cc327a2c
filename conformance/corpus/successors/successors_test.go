// Package successors measures the successors that the differ names against labels read from the providers' upgrade guides.
package successors

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
)

func readLabels(t *testing.T, name string) map[string][]string {
	content, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
	harness.Must(t, err)
	labels := map[string][]string{}
	for line := range strings.Lines(string(content)) {
		if words := strings.Fields(line); len(words) > 1 && words[0] != "#" {
			labels[words[0]] = words[1:]
		}
	}
	return labels
}

// isAccepted also accepts a field inside a labelled block or resource.
func isAccepted(successor string, labels []string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return strings.HasPrefix(successor+".", label+".") })
}

// copyWithoutGuides copies a docs directory, and removes its guides.
func copyWithoutGuides(t *testing.T, docs string) string {
	directory := t.TempDir()
	harness.Must(t, os.CopyFS(directory, os.DirFS(docs)))
	harness.Must(t, os.RemoveAll(filepath.Join(directory, "guides")))
	return directory
}

// resultCounts counts the labelled removed fields, and the successors named for any removed field.
type resultCounts struct{ labelledCount, foundCount, namedCount, incorrectCount int }

func (total *resultCounts) countResult(t *testing.T, changes []diff.Change, guide, other map[string][]string) {
	for _, change := range changes {
		if change.Rule != "field-removed" && change.Rule != "field-renamed" {
			continue
		}
		if guide[change.Path] != nil {
			total.labelledCount++
			if isAccepted(change.Successor, guide[change.Path]) {
				total.foundCount++
			} else {
				t.Logf("missed: %s", change.Path)
			}
		}
		if change.Successor != "" {
			total.namedCount++
			if !isAccepted(change.Successor, slices.Concat(guide[change.Path], other[change.Path])) {
				total.incorrectCount++
				t.Logf("wrong: %s %s", change.Path, change.Successor)
			}
		}
	}
}

func TestSuccessors(t *testing.T) {
	releases := map[string]struct{ Old, New string }{"aws": {"aws-5.100.0", "aws-6.24.0"}, "azurerm": {"azurerm-3.62.1", "azurerm-4.74.0"}}
	for _, test := range []struct {
		name       string
		hasGuides  bool
		minPercent int
	}{{"WithGuides", true, 90}, {"WithoutGuides", false, 60}} {
		t.Run(test.name, func(t *testing.T) {
			var total resultCounts
			for _, provider := range slices.Sorted(maps.Keys(releases)) {
				release, options := releases[provider], schemagen.DiffOptions{}
				options.Old.Docs, options.New.Docs = harness.GetCorpusPath(t, "docs", release.Old), harness.GetCorpusPath(t, "docs", release.New)
				if !test.hasGuides {
					options.New.Docs = copyWithoutGuides(t, options.New.Docs)
				}
				document, _, err := schemagen.Diff(harness.GetCorpusPath(t, "terraform", release.Old+".json"), harness.GetCorpusPath(t, "terraform", release.New+".json"), options)
				harness.Must(t, err)
				total.countResult(t, document.Changes, readLabels(t, provider+"-guide"), readLabels(t, provider+"-other"))
				t.Logf("up to %s: %+v", provider, total)
			}
			if total.labelledCount == 0 || 100*total.foundCount < test.minPercent*total.labelledCount {
				t.Errorf("found %d of %d labelled successors, expected at least %d%%", total.foundCount, total.labelledCount, test.minPercent)
			}
			if 100*total.incorrectCount > 2*total.namedCount {
				t.Errorf("%d of %d named successors are wrong, expected at most 2%%", total.incorrectCount, total.namedCount)
			}
		})
	}
}
