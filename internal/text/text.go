// Package text turns what users save into the one form that the rest of the product reads.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/agext/levenshtein"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Decode returns a file as UTF-8 with LF line ends. A byte-order mark selects UTF-8 or UTF-16.
func Decode(saved []byte) []byte {
	decoded := saved
	// No mark starts with ASCII, and copying a large schema would cost a tenth of a run.
	if len(saved) > 0 && saved[0] >= utf8.RuneSelf {
		// The decoder replaces what it cannot read, so it has no error to report.
		decoded, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	}
	if bytes.IndexByte(decoded, '\r') < 0 {
		return decoded
	}
	if bytes.IndexByte(decoded, '\n') < 0 {
		return bytes.ReplaceAll(decoded, []byte("\r"), []byte("\n"))
	}
	return bytes.ReplaceAll(decoded, []byte("\r\n"), []byte("\n"))
}

// Normalize returns prose in NFC with LF line ends. HCL holds only NFC, so every source must agree with it.
func Normalize(s string) string {
	if strings.IndexByte(s, '\r') >= 0 {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	return norm.NFC.String(s)
}

// FindClosestName returns the candidate that name is most likely a misspelling of, or "".
func FindClosestName(name string, candidates []string) string {
	best, bestDistance := "", max(2, len(name)/4)+1
	name = strings.ToLower(name)
	length := utf8.RuneCountInString(name)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) >= bestDistance {
			continue
		}
		// With MaxCost, the library can return less than the distance.
		if distance := levenshtein.Distance(name, strings.ToLower(candidate), nil); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// FormatSuggestion returns `did you mean "x"?` for the closest candidate, or else the fallback.
func FormatSuggestion(name string, candidates []string, fallback string) string {
	if closest := FindClosestName(name, candidates); closest != "" {
		return `did you mean "` + closest + `"?`
	}
	return fallback
}
