package version

import (
	"cmp"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

var (
	pythonPrerelease = lazy.Regexp(`^(\d+\.\d+\.\d+)(alpha|a|beta|b|rc|dev)(\d*)([.+].*)?$`)
	// knownPrerelease matches the start of a semantic pre-release that PEP 440 can express.
	knownPrerelease = lazy.Regexp(`^(?:(alpha|a|beta|b|preview|pre|rc|c)[-.]?(\d*)\b(?:[-.]?post[-.]?(\d+)\b)?)?(?:[-.]?(dev)[-.]?(\d*)\b)?`)
	leadingNumber   = lazy.Regexp(`^\d+\b`)
	localSegment    = lazy.Regexp(`[a-z0-9]+`)
)

// ToSemantic converts a PEP 440 pre-release, as in 1.0.0a2 to 1.0.0-alpha.2. It returns any other text unchanged.
func ToSemantic(text string) string {
	match := pythonPrerelease().FindStringSubmatch(text)
	if match == nil {
		return text
	}
	phase := cmp.Or(map[string]string{"a": "alpha", "b": "beta"}[match[2]], match[2])
	return match[1] + "-" + strings.TrimSuffix(phase+"."+match[3], ".") + match[4]
}

// ToPEP440 converts a semantic version, as in 1.2.0-beta.3 to 1.2.0b3, and an empty one to 0.0.0.
// A pre-release of another name becomes a development release, so it too sorts below
// its release. What PEP 440 cannot express becomes the local version.
func ToPEP440(text string) string {
	text, build, _ := strings.Cut(strings.ToLower(ToSemantic(cmp.Or(text, "0.0.0"))), "+")
	converted, prerelease, isPrerelease := strings.Cut(text, "-")
	match := knownPrerelease().FindStringSubmatch(prerelease)
	consumed := match[0]
	if match[1] != "" {
		converted += phases[match[1]] + cmp.Or(match[2], "0")
	}
	if match[3] != "" {
		converted += ".post" + match[3]
	}
	if match[4] != "" {
		converted += ".dev" + cmp.Or(match[5], "0")
	}
	if isPrerelease && consumed == "" {
		consumed = leadingNumber().FindString(prerelease)
		converted += ".dev" + cmp.Or(consumed, "0")
	}
	if segments := localSegment().FindAllString(prerelease[len(consumed):]+"+"+build, -1); segments != nil {
		converted += "+" + strings.Join(segments, ".")
	}
	return converted
}
