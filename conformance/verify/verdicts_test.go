package verify_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/surface"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// Each owner of a random schema has a number in all its names and takes one edit, so a finding can be traced to its edit.
var ownerNumber = regexp.MustCompile(`(?i)w_?(\d{3})_?x`)

// findingsByOwner holds one finding for each owner number that has any.
type findingsByOwner map[string]string

func (f findingsByOwner) addFinding(text string) {
	if match := ownerNumber.FindStringSubmatch(text); match != nil {
		f[match[1]] = text
	}
}

func TestVerdictsAgainstDeclarations(t *testing.T) {
	for host, generate := range map[string]func(uint64, int) *schemaedit.Schema{"terraform": schemaedit.NewTerraformSchema, "pulumi": schemaedit.NewPulumiSchema} {
		schema := generate(7, 90)
		before, after := filepath.Join(t.TempDir(), "rnd-1.0.0.json"), filepath.Join(t.TempDir(), "rnd-1.0.0.json")
		harness.WriteFile(t, before, string(schema.JSON()))
		schema.Edit(80)
		harness.WriteFile(t, after, string(schema.JSON()))
		document, _, err := schemagen.Diff(before, after, schemagen.DiffOptions{})
		harness.Must(t, err)
		for _, target := range diff.Consumers()[1:] {
			if !slices.Contains(document.Consumers, target) {
				continue
			}
			t.Run(host+"/"+target, func(t *testing.T) {
				surfaces := surface.Read(t, target, harness.Generate(t, before, target, t.TempDir()), harness.Generate(t, after, target, t.TempDir()))
				checkVerdicts(t, target, document.Changes, surfaces[0], surfaces[1])
			})
		}
	}
}

// checkVerdicts expects a verdict for each certain break, and a difference or a rejection by the provider behind nearly every verdict.
func checkVerdicts(t *testing.T, target string, changes []diff.Change, before, after surface.Surface) {
	verdicts, rejected := findingsByOwner{}, findingsByOwner{}
	for _, change := range changes {
		if slices.Contains(change.Breaks, target) {
			verdicts.addFinding(change.Path + ": " + change.Message)
		}
		if slices.Contains(change.Breaks, diff.Terraform) || change.Concerns&diff.Omitted != 0 {
			rejected.addFinding(change.Path)
		}
	}
	breaks, differences := findBreaks(target, before, after)
	for owner, finding := range breaks {
		if verdicts[owner] == "" {
			t.Errorf("no verdict, though %s", finding)
		}
	}
	var unsupported []string
	for owner, verdict := range verdicts {
		if differences[owner] == "" && rejected[owner] == "" {
			unsupported = append(unsupported, verdict)
		}
	}
	t.Logf("%d verdicts, %d certain breaks, %d verdicts without support", len(verdicts), len(breaks), len(unsupported))
	if len(breaks) == 0 || len(unsupported)*20 > len(verdicts) {
		t.Errorf("%d certain breaks; verdicts without support: %q", len(breaks), unsupported)
	}
}

// findBreaks returns the removals, the inputs that became required and, in Go, the changed types; then all differences.
func findBreaks(target string, before, after surface.Surface) (breaks, differences findingsByOwner) {
	breaks, differences = findingsByOwner{}, findingsByOwner{}
	eraseOptional := strings.NewReplacer("Ptr", "", "*", "")
	for name, oldType := range before {
		newType, isKept := after[name]
		finding := name + " changes from " + oldType + " to " + newType
		becomesOptional := len(newType) > len(oldType) && eraseOptional.Replace(oldType) == eraseOptional.Replace(newType)
		if !isKept && !strings.Contains(name, ".__init__") || strings.HasPrefix(oldType, "?") && !strings.HasPrefix(newType, "?") && !strings.Contains(name, "output") ||
			strings.HasSuffix(target, "-go") && oldType != newType && (!becomesOptional || !strings.HasSuffix(newType, "Input")) {
			breaks.addFinding(finding)
		}
		if !isKept || oldType != newType {
			differences.addFinding(finding)
		}
	}
	for name := range after {
		if _, existed := before[name]; !existed {
			differences.addFinding(name)
		}
	}
	return breaks, differences
}
