package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/model"
)

// Gate specifies what stops a release. The empty gate stops nothing.
type Gate string

// The gates.
const (
	FailOnBreaking Gate = "breaking"
	FailOnRisky    Gate = "risky"
	FailOnBump     Gate = "bump"
)

// Gates returns the name of every gate.
func Gates() []string {
	return []string{string(FailOnBreaking), string(FailOnRisky), string(FailOnBump)}
}

// Validate returns an error for a gate that does not exist.
func (g Gate) Validate() error {
	if g == "" || slices.Contains(Gates(), string(g)) {
		return nil
	}
	return model.Errorf(model.Position{}, "--fail-on has no level %q", g).
		WithFix("%s", text.FormatSuggestion(string(g), Gates(), "choose from "+strings.Join(Gates(), ", ")))
}

// Stops reports whether one change of a report fails the gate.
func (g Gate) Stops(r *Report, c *Change) bool {
	switch g {
	case FailOnBreaking:
		return c.Accepted == "" && r.Weight(c) == Breaking
	case FailOnRisky:
		return c.Accepted == "" && r.Weight(c) >= Risky
	case FailOnBump:
		return r.isVersionBelow(r.getRequiredBump(c))
	}
	return false
}

// Check returns why a report fails the gate, or "" when it passes.
// It returns an error when the gate needs a version that the report lacks.
func (g Gate) Check(r *Report) (reason string, err error) {
	if g != "" && len(r.Unread) > 0 {
		return "", r.Unread
	}
	if g != "" && r.FindSyntaxErrors != nil {
		if err := r.FindSyntaxErrors().Err(); err != nil {
			return "", err
		}
	}
	reason, err = g.evaluateReport(r)
	if g != "" && reason == "" && len(r.EmptySides) > 0 {
		return "", r.EmptySides
	}
	return reason, err
}

func (g Gate) evaluateReport(r *Report) (reason string, err error) {
	if g == FailOnBump {
		return checkBump(r)
	}
	count := 0
	for i := range r.Changes {
		if g.Stops(r, &r.Changes[i]) {
			count++
		}
	}
	switch {
	case count == 0:
		return "", g.Validate()
	case g == FailOnRisky:
		return Plural(count, "breaking or risky change"), nil
	}
	return Plural(count, "breaking change"), nil
}

func checkBump(r *Report) (string, error) {
	for _, side := range []struct{ name, version string }{{"old", r.Old.Version}, {"new", r.New.Version}} {
		if side.version == "" {
			return "", model.Errorf(model.Position{}, "--fail-on bump needs the version of the %s release", side.name).
				WithFix("pass --%s-version, or set version in the package block", side.name)
		}
		if _, isValid := version.Parse(side.version); !isValid {
			return "", model.Errorf(model.Position{}, "--fail-on bump cannot order the %s version %q: expected semver or PEP 440", side.name, side.version).
				WithFix("pass --%s-version", side.name)
		}
	}
	if !r.VersionTooSmall() {
		return "", nil
	}
	return fmt.Sprintf("version %s is too small: these changes to %s need at least %s", r.New.Version, r.Old.Version, r.NextVersion()), nil
}
