package load

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/tfconfig"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/model"
)

// prereleaseInName matches only the usual phases, so that another word after the version, such as "schema", is not taken for one.
const prereleaseInName = `(?:-?(?i:alpha|beta|rc|preview|pre|dev|snapshot|nightly|canary|next)|[ab]\d)(?:[.-]?\d+)*`

var (
	versionInTag  = lazy.Regexp(`(?:^|[/@_-])v?(\d+\.\d+\.\d+[0-9A-Za-z.+-]*)$`)
	versionInName = lazy.Regexp(`-v?(\d+\.\d+\.\d+(?:` + prereleaseInName + `)?(?:\+[0-9A-Za-z.-]+)?)(?:-[0-9A-Za-z.-]+|\.[A-Za-z]+)?\.(?i:json)$`)
)

const versionFlagFix = "pass --package-version, or --old-version and --new-version to schemadiff"

func trimVersionPrefix(text string) string { return strings.TrimPrefix(text, "v") }

// isValidVersion accepts a semantic version, also with a pre-release in PEP 440's form, as in 0.8.0a1.
func isValidVersion(text string) bool { return version.IsSemantic(version.ToSemantic(text)) }

// versionCandidate is a version that the surroundings of a schema suggest.
type versionCandidate struct {
	version string
	origin  model.VersionOrigin
}

// resolveVersion sets the package's version and its origin. Without flagVersion and a version
// in the schema, it infers one, and fails if the candidates disagree.
func resolveVersion(pkg *model.Package, src *source.Source, flagVersion string) error {
	switch {
	case flagVersion != "":
		pkg.Version, pkg.VersionOrigin.Source = trimVersionPrefix(flagVersion), model.VersionFromFlag
		return nil
	case pkg.Version != "":
		pkg.Version, pkg.VersionOrigin.Source = trimVersionPrefix(pkg.Version), model.VersionFromSchema
		return nil
	}
	candidates, err := findVersionCandidates(pkg, src)
	if err != nil || candidates == nil {
		return err
	}
	first := candidates[0]
	for _, other := range candidates[1:] {
		if other.version != first.version {
			return model.Errorf(pkg.Pos, "ambiguous version: %s gives %s, and %s gives %s", first.origin, first.version, other.origin, other.version).
				WithFix(versionFlagFix)
		}
	}
	pkg.Version, pkg.VersionOrigin = first.version, first.origin
	return nil
}

func findVersionCandidates(pkg *model.Package, src *source.Source) (candidates []versionCandidate, err error) {
	add := func(text string, kind model.VersionSource, location string) {
		candidates = append(candidates, versionCandidate{text, model.VersionOrigin{Source: kind, Location: location}})
	}
	var lockedVersion string
	if !src.IsDirectory && src.Directory != nil {
		if lockedVersion, err = readLockedVersion(pkg.Source, src); err != nil {
			return nil, err
		}
		if lockedVersion != "" {
			add(lockedVersion, model.VersionFromLockFile, src.Prefix+source.LockFile)
		}
		fileName := src.Name[strings.LastIndexAny(src.Name, `/\:`)+1:]
		if match := versionInName().FindStringSubmatch(fileName); match != nil && isValidVersion(match[1]) {
			add(match[1], model.VersionFromFileName, fileName)
		}
	}
	// A repository with a lock file uses the provider, so its tags are its own versions.
	if match := versionInTag().FindStringSubmatch(src.Tag); lockedVersion == "" && match != nil && isValidVersion(match[1]) {
		add(match[1], model.VersionFromGitTag, src.Tag)
	}
	return candidates, nil
}

// DescribeInferredVersion returns a note that names the origin of a version that nothing stated.
func DescribeInferredVersion(pkg *model.Package) model.Diagnostics {
	if !pkg.VersionOrigin.IsInferred() {
		return nil
	}
	return model.Diagnostics{model.Notef("version %s comes from %s; --package-version overrides it", pkg.Version, pkg.VersionOrigin)}
}

func readLockedVersion(address string, src *source.Source) (string, error) {
	saved, err := fs.ReadFile(src.Directory, source.LockFile)
	if address == "" || errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	providers, err := tfconfig.ParseLockFile(src.Prefix+source.LockFile, saved)
	if err != nil {
		return "", model.AsDiagnostics(err)[0].WithFix("run terraform init to repair the lock file, or pass --package-version")
	}
	for _, provider := range providers {
		if strings.EqualFold(provider.Address, address) {
			return provider.Version, nil
		}
	}
	return "", nil
}
