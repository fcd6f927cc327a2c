package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// The consumers of a schema. Each but the first is a target of the generator.
const (
	Terraform        = "terraform"
	PulumiPython     = "pulumi-python"
	PulumiTypeScript = "pulumi-typescript"
	PulumiGo         = "pulumi-go"
	CDKTFTypeScript  = "cdktf-typescript"
	CDKTFPython      = "cdktf-python"
	CDKTFGo          = "cdktf-go"
)

// Consumers returns every consumer, in the order that verdicts keep.
func Consumers() []string {
	return []string{Terraform, PulumiPython, PulumiTypeScript, PulumiGo, CDKTFTypeScript, CDKTFPython, CDKTFGo}
}

// Release names one side of a comparison.
type Release struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// VersionOrigin describes where Version came from, as in "the git tag v1.2.0".
	VersionOrigin string `json:"-"`
}

// ReleaseOf names the release that a schema describes.
func ReleaseOf(pkg *model.Package) Release {
	return Release{Name: pkg.Name, Version: pkg.Version, VersionOrigin: pkg.VersionOrigin.String()}
}

// Report is all that differs between two releases.
type Report struct {
	Old, New Release
	// Changes are in order: worst first, then by path.
	Changes []Change
	// Consumers lists all that the releases have, broken or not.
	Consumers []string
	// Targets, when set, limits the consumers that count for the bump and the gate.
	Targets []string
	// Notes describe what the comparison could not see.
	Notes []string
	// Unread holds an error for each input whose API was not compared. Every gate fails with them.
	Unread model.Diagnostics
	// EmptySides holds an error for each schema that declares nothing. A gate that would otherwise pass returns them.
	EmptySides model.Diagnostics
	// FindSyntaxErrors, when set, extends Unread by a full parse of the input, which is too slow to run without a gate.
	FindSyntaxErrors func() model.Diagnostics
	// Stale lists the entries of an accept file that match no change.
	Stale []Acceptance
	// Unused counts the changes that were left out because the user's stacks do not use them.
	Unused int
}

// NewReport sets the ID of each change, masks its secrets, and sorts the changes.
func NewReport(before, after Release, changes []Change) *Report {
	for i := range changes {
		c := &changes[i]
		c.ID = c.computeID()
		c.maskSecrets()
	}
	// A change is large, so its index is what gets sorted.
	order := make([]int, len(changes))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := &changes[i], &changes[j]
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), strings.Compare(a.Path, b.Path),
			strings.Compare(a.Rule, b.Rule), strings.Compare(a.ID, b.ID), i-j)
	})
	r := &Report{Old: before, New: after, Changes: make([]Change, len(changes))}
	for at, i := range order {
		r.Changes[at] = changes[i]
	}
	return r
}

// Counts reports whether a consumer counts for the bump and the gate.
func (r *Report) Counts(consumer string) bool {
	return len(r.Targets) == 0 || slices.Contains(r.Targets, consumer)
}

// Weight returns the severity of a change for the consumers that count.
func (r *Report) Weight(c *Change) Severity {
	if c.Severity == Breaking && len(c.Breaks) > 0 && !slices.ContainsFunc(c.Breaks, r.Counts) {
		return max(c.Unbroken, Compatible)
	}
	return c.Severity
}

// Totals counts the changes by [Report.Weight].
func (r *Report) Totals() (totals [Breaking + 1]int) {
	for i := range r.Changes {
		totals[r.Weight(&r.Changes[i])]++
	}
	return totals
}
