package schemagen

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
)

func TestFindReleaseTag(t *testing.T) {
	for tags, expected := range map[string]string{
		"v1.0.0 v2.0.0":              "v2.0.0",
		"release-2.0.0":              "release-2.0.0",
		"sdk/v2.0.0+build":           "sdk/v2.0.0+build",
		"v12.0.0 v2.0.0-rc.1":        "",
		"cloud/v1.0.0 other/v2.0.0":  "",
		"cloud/v1.0.0 cloud/v2.0.0":  "cloud/v2.0.0",
		"cloud@1.0.0 v1.2.0.0 2.0.0": "2.0.0",
	} {
		if actual := findReleaseTag(strings.Fields(tags), diff.Release{Name: "cloud", Version: "2.0.0"}); actual != expected {
			t.Errorf("findReleaseTag(%q) = %q, expected %q", tags, actual, expected)
		}
	}
}
