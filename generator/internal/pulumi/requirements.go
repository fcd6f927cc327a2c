package pulumi

import (
	"strings"

	"golang.org/x/mod/semver"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// versionComparator matches one comparator of an npm range or a PEP 440 specifier, with its operator and numeric version.
var versionComparator = lazy.Regexp(`(?:^|[\s,(])([<>!=~^]*)\s*v?(\d+(?:\.\d+){0,2})`)

// RaiseRequirement returns the version range that a manifest states for a dependency that generated code uses.
// That is the schema's configured range, unless it is empty or allows a version below the required range.
func RaiseRequirement(dependency, configured, required string) (versionRange string, notes model.Diagnostics) {
	if configured == "" {
		return required, nil
	}
	// A path, a URL or a workspace reference states no version.
	if strings.ContainsAny(configured, ":/") || semver.Compare(findMinimumVersion(configured), findMinimumVersion(required)) >= 0 {
		return configured, nil
	}
	return required, model.Diagnostics{model.Notef("the SDK requires %s %q: the schema's %q allows older versions, on which it cannot run", dependency, required, configured)}
}

// findMinimumVersion returns the lowest version that a range allows, with a leading "v".
func findMinimumVersion(versionRange string) string {
	versionRange, _, _ = strings.Cut(versionRange, ";")
	minimum := ""
	for alternative := range strings.SplitSeq(versionRange, "||") {
		alternative, _, _ = strings.Cut(alternative, " - ")
		lowerBound := "v0"
		for _, match := range versionComparator().FindAllStringSubmatch(alternative, -1) {
			if operator, version := match[1], "v"+match[2]; !strings.ContainsAny(operator, "<!") && semver.Compare(version, lowerBound) > 0 {
				lowerBound = version
			}
		}
		if minimum == "" || semver.Compare(lowerBound, minimum) < 0 {
			minimum = lowerBound
		}
	}
	return minimum
}
