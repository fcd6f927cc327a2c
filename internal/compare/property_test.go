package compare

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/schemaedit"
	"github.com/schemagen/schemagen/model"
)

func loadJSON(t *testing.T, content []byte) *model.Package {
	t.Helper()
	pkg, diagnostics := load.ReadPackage("-", load.Options{Stdin: bytes.NewReader(content)})
	if err := diagnostics.Err(); err != nil {
		t.Fatal(err)
	}
	return pkg
}

// coversEdit returns whether a change has the path of an edit.
func coversEdit(c diff.Change, e schemaedit.Edit) bool {
	switch {
	case e.Kind == "add colliding name":
		return strings.HasPrefix(c.Path, e.Subject) || c.Type == e.Subject
	case c.Type == e.Subject:
		return e.Field == "" || strings.HasSuffix(c.Path, "."+e.Field)
	}
	return c.Path == e.Path()
}

func TestRandomEdits(t *testing.T) {
	for host, generate := range map[string]func(uint64, int) *schemaedit.Schema{"terraform": schemaedit.NewTerraformSchema, "pulumi": schemaedit.NewPulumiSchema} {
		t.Run(host, func(t *testing.T) {
			for seed := range uint64(4) {
				schema := generate(seed, 70)
				original := schema.JSON()
				before := loadJSON(t, original)
				if actual := summarizeChanges(comparePackages(t, before, loadJSON(t, original))); actual != nil {
					t.Fatalf("seed %d: a schema differs from itself: %q", seed, actual)
				}
				edits := schema.Edit(50)
				if len(edits) < 50 {
					t.Fatalf("seed %d: only %d edits", seed, len(edits))
				}
				after := loadJSON(t, schema.JSON())
				report := comparePackages(t, before, after)
				checkReportInvariants(t, report)
				checkSymbolFilter(t, before, after)
				checkEdits(t, seed, report, edits)
			}
		})
	}
}

// checkSymbolFilter expects the same changes from the filtered symbols as from all.
func checkSymbolFilter(t *testing.T, before, after *model.Package) {
	t.Helper()
	var reports [2][]byte
	for i, comparesAll := range []bool{true, false} {
		comparesAllSymbols = comparesAll
		reports[i], _ = json.MarshalIndent(comparePackages(t, before, after).Changes, "", " ")
	}
	for _, line := range subtractValues(strings.Split(string(reports[0]), "\n"), strings.Split(string(reports[1]), "\n")) {
		t.Errorf("only the comparison of all symbols has %s", line)
	}
	if !bytes.Equal(reports[0], reports[1]) {
		t.Error("the symbol filter changes the result")
	}
}

func checkEdits(t *testing.T, seed uint64, report *diff.Report, edits []schemaedit.Edit) {
	t.Helper()
	left := report.Changes
	for _, e := range edits {
		count := len(left)
		left = slices.DeleteFunc(left, func(c diff.Change) bool { return coversEdit(c, e) })
		// A colliding name is new, and may rename a class too.
		if count -= len(left); count == 0 || count > 1 && e.Kind != "add colliding name" {
			t.Errorf("seed %d: %q at %s gave %d changes", seed, e.Kind, e.Path(), count)
		}
	}
	for _, c := range left {
		t.Errorf("seed %d: no edit accounts for %s at %s: %s", seed, c.Rule, c.Path, c.Message)
	}
}
