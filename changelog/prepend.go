package changelog

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/version"
	"github.com/schemagen/schemagen/model"
)

// releaseMarker ends the notes that [Prepend] wrote. It holds their checksum and, optionally, a digest of the old release.
var (
	releaseMarker   = lazy.Regexp(`(?m)^<!-- schemadiff ([0-9a-f]+)(?: from ([0-9a-f]+))? -->\r?\n?`)
	previousVersion = lazy.Regexp(`(?m)^(?:No changes|\d+ changes?) since (\S+?)(?:: |\.\s)`)
)

// Prepend adds the release to the content of a changelog file, above the earlier releases.
//
// Notes that exist for the same package and version are updated only if they compare against the same old
// release and no later release follows them; otherwise Prepend returns an error. If they were edited or
// written by hand, the content is returned unchanged and edited is set.
func Prepend(file string, content []byte, d *Document) (updated []byte, edited bool, err error) {
	if err := validatePrepend(file, content, d); err != nil {
		return nil, false, err
	}
	body := strings.TrimPrefix(string(content), "\ufeff")
	byteOrderMark, newline := string(content[:len(content)-len(body)]), "\n"
	if strings.Contains(body, "\r\n") {
		newline = "\r\n"
	}
	location := findRelease(body, d.New)
	above, below := body[:location.offset], body[location.offset:]
	var notes strings.Builder
	if err := markdownRenderer.writeText(&notes, d.removePublishedNotes(below, location.exists)); err != nil {
		return nil, false, err
	}
	marker := computeChecksum(notes.String()) + " from " + d.computeBaselineDigest()
	release := strings.ReplaceAll(notes.String()+"\n<!-- schemadiff "+marker+" -->\n", "\n", newline)
	if !location.exists {
		for above != "" && !strings.HasSuffix(above, newline+newline) && !strings.HasSuffix(above, "\n\n") {
			above += newline
		}
		if below != "" {
			release += newline
		}
		return []byte(byteOrderMark + above + release + below), false, nil
	}

	end := releaseMarker().FindStringSubmatchIndex(below)
	if end == nil || computeChecksum(below[:end[0]]) != below[end[2]:end[3]] {
		return content, true, nil
	}
	existing, baseline := below[:end[0]], releaseMarker().FindStringSubmatch(below[end[0]:end[1]])[2]
	switch {
	case computeChecksum(existing) == computeChecksum(notes.String()):
		return content, false, nil
	case location.isSuperseded:
		return nil, false, NewReleasedError(file, d, "a later release follows them")
	case !d.hasSameBaseline(existing, baseline):
		return nil, false, NewReleasedError(file, d, "they compare against another old release")
	}
	return []byte(byteOrderMark + above + release + below[end[1]:]), false, nil
}

// NewReleasedError returns the error for existing notes that must not be replaced, for the given reason.
func NewReleasedError(file string, d *Document, reason string) error {
	return model.Errorf(model.Position{File: file}, "cannot replace the existing notes of %s: %s", d.formatTitle(), reason).
		WithFix("pass the next version as --new-version, or delete that section to write it again")
}

func validatePrepend(file string, content []byte, d *Document) error {
	oldVersion, isOldValid := version.Parse(d.Old.Version)
	newVersion, isNewValid := version.Parse(d.New.Version)
	switch {
	case d.New.Version == "":
		return model.Errorf(model.Position{}, "--prepend needs the version of the new release").
			WithFix("pass --new-version, or set version in the package block")
	case strings.TrimPrefix(d.New.Version, "v") == strings.TrimPrefix(d.Old.Version, "v"):
		return model.Errorf(model.Position{}, "--prepend needs two different versions, and both releases are %s", d.New.Version).
			WithFix("pass --old-version or --new-version, or raise version in the package block")
	case isOldValid && isNewValid && version.Compare(newVersion, oldVersion) <= 0:
		return model.Errorf(model.Position{}, "--prepend needs a new version of higher precedence than the old version %s, and it is %s", d.Old.Version, d.New.Version).
			WithFix("pass the earlier release as OLD, or correct --old-version or --new-version")
	case !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0:
		return model.Errorf(model.Position{File: file}, "the file is UTF-16 or another encoding; expected UTF-8").
			WithFix("save the file as UTF-8")
	}
	return nil
}

func (d *Document) computeBaselineDigest() string {
	return diff.ID("", d.Old.Name, d.Old.Version, d.Baseline)
}

// hasSameBaseline reports whether existing notes, with that digest in their marker, compare against d.Old.
func (d *Document) hasSameBaseline(existing, digest string) bool {
	if digest != "" {
		return digest == d.computeBaselineDigest() && d.Old.Version+d.Baseline != ""
	}
	match := previousVersion().FindStringSubmatch(existing)
	return match != nil && match[1] == d.Old.Version
}

// removePublishedNotes returns a copy of d without the hand-written notes that the earlier releases in below have.
// If exists is set, below starts with the release of d.
func (d *Document) removePublishedNotes(below string, exists bool) *Document {
	if len(d.ReleaseNotes) == 0 {
		return d
	}
	if end := releaseMarker().FindStringIndex(below); exists && end != nil {
		below = below[end[1]:]
	}
	published := map[string][]string{}
	for _, note := range parseMarkdownFragment(strings.ReplaceAll(below, "\r\n", "\n"), "") {
		firstLine, _, _ := strings.Cut(note.Text, "\n")
		key := normalizeWords(trailingLinks().ReplaceAllString(firstLine, ""))
		published[key] = append(published[key], "")
		for _, reference := range referencedNumber().FindAllStringSubmatch(note.Text, -1) {
			published[key] = append(published[key], reference[1])
		}
	}
	filtered := *d
	filtered.ReleaseNotes = slices.DeleteFunc(slices.Clone(d.ReleaseNotes), func(note Note) bool {
		forms := []string{note.formatText(), formatNewOwner(note.getTypeInfo().newKind) + note.getNewOwner()}
		return slices.ContainsFunc(forms, func(form string) bool {
			firstLine, _, _ := strings.Cut(markdownRenderer.renderVerbatim(form), "\n")
			numbers := published[normalizeWords(trailingLinks().ReplaceAllString(firstLine, ""))]
			return numbers != nil && (note.PullRequests == nil || slices.Contains(numbers, note.PullRequests[0]))
		})
	})
	return &filtered
}

var trailingLinks = lazy.Regexp(`\s*\(\[?[#!]\d+.*\)\s*$`)

// computeChecksum detects edits to notes. It ignores white space.
func computeChecksum(notes string) string { return diff.ID("", "", "", collapseWhitespace(notes)) }
