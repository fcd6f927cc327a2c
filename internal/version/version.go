// Package version parses, orders and converts semantic versions and PEP 440 versions.
package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/schemagen/schemagen/internal/lazy"
)

// Version is a parsed semantic or PEP 440 version.
type Version struct {
	// Release holds the major, minor and patch numbers. A missing one is zero.
	Release [3]int
	// IsPrerelease is false for a final release and for a PEP 440 post-release of one.
	IsPrerelease bool

	epoch int
	// extraNumbers are the PEP 440 release numbers after the third, without trailing zeros.
	extraNumbers []int
	// semantic is the version as package semver takes it, or "" when it is not a semantic version.
	semantic string
	// suffix orders the PEP 440 suffixes: phase, its number, post-release, not a development release, its number.
	suffix [5]int
}

var pep440Pattern = lazy.Regexp(`^(?:(\d{1,9})!)?(\d{1,18}(?:\.\d{1,18})*)` +
	`(?:[-_.]?(alpha|a|beta|b|preview|pre|rc|c)[-_.]?(\d*))?` +
	`(?:-(\d+)|[-_.]?(post|rev|r)[-_.]?(\d*))?(?:[-_.]?(dev)[-_.]?(\d*))?(?:\+[a-z0-9._-]+)?$`)

// phases holds the normal form of each PEP 440 pre-release phase.
var phases = map[string]string{"alpha": "a", "a": "a", "beta": "b", "b": "b", "preview": "rc", "pre": "rc", "rc": "rc", "c": "rc"}

// phaseOrder starts with a development release and ends with a final one.
var phaseOrder = []string{"dev", "a", "b", "rc", ""}

// IsSemantic reports whether text is a complete semantic version, without a leading "v".
func IsSemantic(text string) bool {
	withoutBuild, _, _ := strings.Cut("v"+text, "+")
	return semver.IsValid("v"+text) && semver.Canonical("v"+text) == withoutBuild
}

// Parse reads text as a semantic version, or else as a PEP 440 version. It allows a leading "v".
func Parse(text string) (Version, bool) {
	text = strings.TrimPrefix(text, "v")
	if !IsSemantic(text) {
		return parsePEP440(text)
	}
	v, isValid := parsePEP440(ToPEP440(text))
	v.semantic = "v" + text
	return v, isValid
}

func parsePEP440(text string) (v Version, isValid bool) {
	match := pep440Pattern().FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return v, false
	}
	var numbers []int
	for digits := range strings.SplitSeq(match[2], ".") {
		numbers = append(numbers, parseNumber(digits))
	}
	v.epoch, v.extraNumbers = parseNumber(match[1]), numbers[copy(v.Release[:], numbers):]
	for len(v.extraNumbers) > 0 && v.extraNumbers[len(v.extraNumbers)-1] == 0 {
		v.extraNumbers = v.extraNumbers[:len(v.extraNumbers)-1]
	}
	phase, postRelease, notDevelopment := phases[match[3]], -1, 1
	if match[5] != "" || match[6] != "" {
		postRelease = parseNumber(match[5] + match[7])
	}
	if match[8] != "" {
		notDevelopment = 0
		if phase == "" && postRelease < 0 {
			phase = "dev"
		}
	}
	v.IsPrerelease = phase != ""
	v.suffix = [...]int{slices.Index(phaseOrder, phase), parseNumber(match[4]), postRelease, notDevelopment, parseNumber(match[9])}
	return v, true
}

// parseNumber returns zero for no digits, and the largest int on overflow.
func parseNumber(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

// Compare orders two semantic versions as semver specifies, and any other pair as PEP 440 does.
// It ignores build metadata and local versions.
func Compare(a, b Version) int {
	if a.semantic != "" && b.semantic != "" {
		return semver.Compare(a.semantic, b.semantic)
	}
	return cmp.Or(
		cmp.Compare(a.epoch, b.epoch), slices.Compare(a.Release[:], b.Release[:]),
		slices.Compare(a.extraNumbers, b.extraNumbers), slices.Compare(a.suffix[:], b.suffix[:]),
	)
}
