package pulumi

import (
	"regexp"
	"testing"
)

func TestMatchModuleEqualsRegexp(t *testing.T) {
	for _, format := range []string{"(.*)", "(.*)(?:/[^/]*)"} {
		// The empty group matches the same text, and disables the fast path.
		fast, reference := regexp.MustCompile(format), regexp.MustCompile(format+"(?:)")
		for _, path := range []string{"", "/", "index", "s3/bucket", "a/b/c", "a/", "/a", "a//b", "é/\xff", "a\nb/c", "a/b\nc/d"} {
			if actual, expected := matchModule(fast, path), matchModule(reference, path); actual != expected {
				t.Errorf("matchModule(%q, %q) = %q, expected %q", format, path, actual, expected)
			}
		}
	}
}
