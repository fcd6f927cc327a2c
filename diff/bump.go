package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/version"
)

// Bump is a step in a version number.
type Bump uint8

// The bumps, smallest first.
const (
	NoBump Bump = iota
	Patch
	Minor
	Major
)

// String returns the name of the bump in the JSON changelog.
func (b Bump) String() string { return [...]string{"none", "patch", "minor", "major"}[b] }

// Bump returns the step that the changes need. Before 1.0.0 a breaking change needs a minor
// step and anything else a patch. An accepted change counts as a compatible one.
func (r *Report) Bump() Bump {
	bump := NoBump
	for i := range r.Changes {
		bump = max(bump, r.getRequiredBump(&r.Changes[i]))
	}
	return bump
}

func (r *Report) getRequiredBump(c *Change) Bump {
	bump := Minor
	switch weight := r.Weight(c); {
	case weight <= Docs:
		return Patch
	case weight == Breaking && c.Accepted == "":
		bump = Major
	}
	if strings.HasPrefix(strings.TrimPrefix(r.Old.Version, "v"), "0.") {
		bump--
	}
	return bump
}

// NextVersion returns the lowest release that the changes allow, or "" when the old version is unknown.
func (r *Report) NextVersion() string {
	old, isKnown := version.Parse(r.Old.Version)
	if !isKnown {
		return ""
	}
	next := applyBump(old, r.Bump())
	return fmt.Sprintf("%d.%d.%d", next[0], next[1], next[2])
}

// VersionTooSmall reports whether both versions are known, and the new one is below [Report.NextVersion].
func (r *Report) VersionTooSmall() bool { return r.isVersionBelow(r.Bump()) }

// isVersionBelow counts a pre-release as the release that it precedes, provided that it sorts above the old version.
func (r *Report) isVersionBelow(bump Bump) bool {
	before, isOldKnown := version.Parse(r.Old.Version)
	after, isNewKnown := version.Parse(r.New.Version)
	if !isOldKnown || !isNewKnown {
		return false
	}
	if order := version.Compare(after, before); order <= 0 {
		return order < 0 || bump != NoBump
	}
	// Lower numbers that sort higher have a new PEP 440 epoch, which allows any change.
	next := applyBump(before, bump)
	return slices.Compare(after.Release[:], before.Release[:]) >= 0 && slices.Compare(after.Release[:], next[:]) < 0
}

// applyBump returns the lowest release that is a bump above v. A pre-release of 2.0.0 already has its major bump.
func applyBump(v version.Version, bump Bump) [3]int {
	if bump == NoBump {
		return v.Release
	}
	next, index := v.Release, int(Major-bump)
	clear(next[index+1:])
	if !v.IsPrerelease || next != v.Release {
		next[index]++
	}
	return next
}

// DescribeVersions describes where each of the two versions came from.
func (r *Report) DescribeVersions() string {
	return fmt.Sprintf("the old version %s is from %s; the new version %s is from %s", r.Old.Version, r.Old.VersionOrigin, r.New.Version, r.New.VersionOrigin)
}
