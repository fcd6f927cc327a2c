package usage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

type files = map[string]string

// filterReport writes files, and returns each kept change as "PATH ADDRESS@FILE:LINE...", with "?" after a use in doubt.
func filterReport(t *testing.T, releases, usedBy string, inputs files) (kept []string, diagnostics string) {
	t.Helper()
	before, after := schematest.SplitReleases(t, releases)
	t.Chdir(t.TempDir())
	schematest.WriteFiles(t, inputs)
	sources, found := ReadSources(strings.Fields(usedBy))
	if found.Err() != nil {
		return nil, found.Error()
	}
	report, err := compare.Compare(before, after, sources.GetDefaultTargets()...)
	if err != nil {
		t.Fatal(err)
	}
	index, err := sources.NewIndex(before)
	if err != nil {
		return nil, err.Error()
	}
	if index.IsUnused {
		found = append(found, model.Notef("unused"))
	}
	upgrade := index.NewUpgrade(after, report)
	upgrade.AddRejections()
	upgrade.AddSuccessorDefaults()
	for _, change := range upgrade.FilterReport().Changes {
		line := change.Path
		for _, use := range change.Uses {
			line += " " + use.Address
			if use.File != "" {
				line += fmt.Sprintf("@%s:%d", use.File, use.Line)
			}
			if use.InDoubt {
				line += "?"
			}
		}
		kept = append(kept, line)
	}
	slices.Sort(kept)
	return kept, found.Error()
}
