package changelog

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/lazy"
)

var (
	headingPattern = lazy.Regexp(`(?m)^(?:(#{1,6})[ \t]+(.*)|([^-*+>#\s].*)\n(={3,}|-{3,})[ \t\r]*)$`)
	versionPattern = lazy.Regexp(`\d+\.\d+[0-9A-Za-z.+!-]*`)
	// nonProsePattern matches code, comments and front matter, which contain no headings.
	nonProsePattern = lazy.Regexp("(?ms)^(?:```.*?^```|~~~.*?^~~~|<!--.*?-->|\\A---\r?\n.*?^---)")
	linkDestination = lazy.Regexp(`\]\([^)]*\)`)
)

// releaseLocation is where the notes of a release are in a changelog file, or where they belong.
type releaseLocation struct {
	offset int
	exists bool
	// isSuperseded is set when another release of the package is above the existing notes.
	isSuperseded bool
}

// findRelease locates the heading of a release. A missing one belongs at the first release
// or, without one, after the title and any "Unreleased" section.
func findRelease(body string, release diff.Release) releaseLocation {
	prose := nonProsePattern().ReplaceAllStringFunc(body, func(hidden string) string { return strings.Repeat(" ", len(hidden)) })
	headings := headingPattern().FindAllStringSubmatchIndex(prose, -1)
	if len(headings) == 0 {
		return releaseLocation{offset: len(body) - len(strings.TrimLeft(prose, " \r\n"))}
	}
	// A version in a heading inside a release, as in "Upgrading to 2.0.0", names no release.
	firstRelease, firstSection, releaseDepth, isSuperseded := -1, len(body), 6, false
	for _, match := range headings {
		title, depth := parseHeading(prose, match)
		versions := versionPattern().FindAllString(title, -1)
		if depth > max(releaseDepth, 2) {
			continue
		}
		isUnreleased := strings.Contains(strings.ToLower(title), "unreleased")
		if versions != nil && depth <= 3 && isHeadingOfPackage(title, release.Name) {
			if slices.Contains(versions, strings.TrimPrefix(release.Version, "v")) {
				return releaseLocation{offset: match[0], exists: true, isSuperseded: isSuperseded}
			}
			isSuperseded = isSuperseded || !isUnreleased && depth > 1
		}
		switch {
		case isUnreleased:
			releaseDepth = depth
		case versions != nil && firstRelease < 0:
			firstRelease, releaseDepth = match[0], depth
		case depth == 2:
			firstSection = min(firstSection, match[0])
		}
	}
	if firstRelease < 0 {
		return releaseLocation{offset: firstSection}
	}
	return releaseLocation{offset: firstRelease}
}

// genericHeadingWords can precede a version without naming a package.
var genericHeadingWords = []string{"v", "version", "release", "released", "notes", "changes", "in", "for", "unreleased"}

// isHeadingOfPackage reports whether a title that has a version names the package before it, or names none.
func isHeadingOfPackage(title, name string) bool {
	prefix := strings.ToLower(strings.ReplaceAll(title[:versionPattern().FindStringIndex(title)[0]], `\`, ""))
	splitWords := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[]()*`:@,", r) })
	}
	words, nameWords := splitWords(prefix), splitWords(strings.ToLower(name))
	namesPackage := false
	for _, word := range words {
		word = strings.TrimRight(strings.TrimSuffix(strings.TrimSuffix(word, "-v"), "/v"), "-/")
		if slices.Contains(nameWords, word) || slices.Contains(nameWords, strings.TrimPrefix(word, "terraform-provider-")) {
			return true
		}
		namesPackage = namesPackage || strings.ContainsFunc(word, unicode.IsLetter) && !slices.Contains(genericHeadingWords, word)
	}
	return !namesPackage
}

// parseHeading returns the text and depth of a match of [headingPattern], which may be underlined.
func parseHeading(body string, match []int) (title string, depth int) {
	if match[2] >= 0 {
		title, depth = body[match[4]:match[5]], match[3]-match[2]
	} else {
		title, depth = body[match[6]:match[7]], 1+strings.IndexByte("=-", body[match[8]])
	}
	return linkDestination().ReplaceAllString(title, "]"), depth
}

// HasRelease reports whether the content of a changelog file has notes for a release.
func HasRelease(content []byte, release diff.Release) bool {
	return findRelease(strings.TrimPrefix(string(content), "\ufeff"), release).exists
}
