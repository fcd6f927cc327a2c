package cdktf_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/stacks"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// Seeded random stacks must synthesise to the same bytes, as JSON and as HCL, with our bindings in every
// language as with the official TypeScript. Where jsii is affordable, the same program also runs on its packages.
func TestSynthesisEqualsThePeers(t *testing.T) {
	for _, c := range []struct {
		release, runtime string
		throughJSII      bool
	}{
		{"tls-4.3.0", "cdktf", true}, {"kubernetes-3.1.0", "cdktf", true}, {"helm-3.1.2", "cdktf", true},
		{"aws-6.25.0", "cdktf", false}, {"google-7.33.0", "cdktf", false}, {"azurerm-4.74.0", "cdktf", false},
		{"local-2.9.0", "cdktn", false}, {"tls-4.3.0", "cdktn", false},
	} {
		t.Run(c.release+"-"+c.runtime, func(t *testing.T) {
			job := cdktfpeer.Job{Dump: loadDump(t, c.release), Runtime: c.runtime}
			if !c.throughJSII {
				job.Dump = sampleDump(t, job.Dump, 40)
			}
			compareSynthesis(t, job, c.throughJSII)
		})
	}
}

func compareSynthesis(t *testing.T, job cdktfpeer.Job, throughJSII bool) {
	source, _, err := schemagen.Load(job.Dump, schemagen.SourceOptions{})
	harness.Must(t, err)
	pkg, err := cdktf.Bind(source, cdktf.Runtime(job.Runtime))
	harness.Must(t, err)
	classes := samplePackage(pkg.Classes[:len(pkg.Classes)-1], 60)
	if pkg.Model.Name == "kubernetes" {
		classes = samplePackage(classes, 20) // Each of its modules is megabytes.
	}
	var all []*stacks.Stack
	for seed := range uint64(6) {
		all = append(all, stacks.GenerateRandomStack(pkg, classes, seed, seed >= 4))
	}
	run := func(t *testing.T, language stacks.Language, bindings stacks.Bindings) stacks.Synthesis {
		return stacks.SynthesizeStacks(t, language, all, map[*cdktf.Package]stacks.Bindings{pkg: bindings})
	}
	expected := run(t, stacks.TypeScript{}, stacks.TypeScript{}.GenerateOfficialBindings(t, job))
	expectSame := func(t *testing.T, language stacks.Language, bindings stacks.Bindings) {
		actual := run(t, language, bindings)
		for _, stack := range all {
			text := func(from stacks.Synthesis) string {
				synthesised := from.ReadConfiguration(t, stack)
				if stack.HCL && language == (stacks.Go{}) {
					return strings.Join(stacks.SortHCL(t, synthesised), "\n")
				}
				return synthesised
			}
			if !t.Failed() {
				expectSameLines(t, stack.Name, text(expected), text(actual))
			}
		}
	}
	for _, language := range stacks.Languages {
		t.Run(language.Target(), func(t *testing.T) {
			if job.Runtime == "cdktn" && language == (stacks.Go{}) {
				t.Skip("cdktf-go builds only on the cdktf runtime")
			}
			directory := harness.Generate(t, job.Dump, language.Target(), t.TempDir(), "--runtime", job.Runtime)
			expectSame(t, language, language.GenerateBindings(pkg, directory))
		})
		if throughJSII && language != (stacks.TypeScript{}) {
			t.Run("official-"+language.Target(), func(t *testing.T) { expectSame(t, language, language.GenerateOfficialBindings(t, job)) })
		}
	}
}

func expectSameLines(t *testing.T, name, expected, actual string) {
	t.Helper()
	expectedLines, lines := strings.Split(expected, "\n"), strings.Split(actual, "\n")
	at := 0
	for at < min(len(expectedLines), len(lines)) && expectedLines[at] == lines[at] {
		at++
	}
	around := func(lines []string) string { return strings.Join(lines[max(0, at-3):min(len(lines), at+4)], "\n") }
	if expected != actual {
		t.Errorf("%s differs at line %d; the official TypeScript gives\n%s\nand this gives\n%s", name, at+1, around(expectedLines), around(lines))
	} else {
		t.Logf("%s: %d lines agree", name, at)
	}
}

// samplePackage returns the same few items on every run.
func samplePackage[T any](items []T, count int) []T {
	items = slices.Clone(items)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(count, len(items))]
}

// sampleDump writes a dump that keeps some of each kind of owner.
func sampleDump(t *testing.T, path string, count int) string {
	content, err := os.ReadFile(path)
	harness.Must(t, err)
	var whole struct {
		FormatVersion string                                           `json:"format_version"`
		Providers     map[string]map[string]map[string]json.RawMessage `json:"provider_schemas"`
	}
	harness.Must(t, json.Unmarshal(content, &whole))
	for _, provider := range whole.Providers {
		for _, owners := range provider {
			names := samplePackage(slices.Sorted(maps.Keys(owners)), len(owners))
			for _, name := range names[min(count, len(names)):] {
				delete(owners, name)
			}
		}
	}
	content, err = json.Marshal(whole)
	harness.Must(t, err)
	path = filepath.Join(t.TempDir(), filepath.Base(path))
	harness.WriteFile(t, path, string(content))
	return path
}
