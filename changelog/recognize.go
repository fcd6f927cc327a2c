package changelog

import (
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
)

// outputStartPattern matches the start of each format's output.
var outputStartPattern = lazy.Regexp(`\A(?:(?:.*\n\n)?(?:No changes|\d+ changes?)[ :.]` +
	`|.*\n\n(?:[A-Z]+ )*[A-Z]+:\n` +
	`|\{\n  "old": \{` +
	`|.* → .*\n` +
	`|diff --git ` +
	`|::(?:notice|warning|error) ` +
	`|<\?xml.*\n<testsuites ` +
	`|<!doctype html>\n(?:.*\n){4}<meta http-equiv="Content-Security-Policy" content="default-src 'none'` +
	`|\z)`)

// IsOutput reports whether the first bytes of a file are empty or were written by a [Format].
func IsOutput(head []byte) bool { return outputStartPattern().Match(head) }

var versionHeading = lazy.Regexp(`(?m)^#{1,3} .*\d\.\d+\.\d|^.*\d\.\d+\.\d.*\n(?:={3}|-{3})`)

// HasHistory reports whether the first bytes of a file are a changelog that is kept by hand or by [Prepend], and not one run's output.
func HasHistory(head []byte) bool {
	head = text.Decode(head)
	headingCount := len(versionHeading().FindAllIndex(head, 2))
	return releaseMarker().Match(head) || headingCount > 0 && !IsOutput(head) || headingCount > 1 && head[0] == '#'
}
