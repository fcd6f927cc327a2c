package version

import (
	"cmp"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Version {
	t.Helper()
	v, isValid := Parse(text)
	if !isValid {
		t.Fatalf("cannot parse %q", text)
	}
	return v
}

func TestCompareFollowsBothSpecifications(t *testing.T) {
	for _, ascending := range []string{
		"1.0.0-1 1.0.0-alpha 1.0.0-alpha.1 1.0.0-alpha.beta 1.0.0-beta.2 1.0.0-beta.11 1.0.0-rc.1 v1.0.0 1.0.1 1.10.0",
		"1.0.dev4 1.0a1 1.0a2.dev4 1.0a12 1.0b2 1.0b2.post3.dev4 1.0b2.post3 1.0rc1 1.0.0 1.0.post4.dev3 1.0.post4 1.0.0.1 1.1.dev1 1!0.1",
	} {
		texts := strings.Fields(ascending)
		for i, a := range texts {
			for j, b := range texts {
				if actual := Compare(mustParse(t, a), mustParse(t, b)); actual != cmp.Compare(i, j) {
					t.Errorf("Compare(%s, %s) = %d", a, b, actual)
				}
			}
		}
	}
	if mustParse(t, "1.0.0.post1").IsPrerelease {
		t.Error("a post-release is a pre-release")
	}
}

func TestToPEP440(t *testing.T) {
	for text, expected := range map[string]string{
		"1.2.3": "1.2.3", "1.2.0-beta.3": "1.2.0b3", "0.8.0a17": "0.8.0a17", "1.0.0-rc1+Build-5": "1.0.0rc1+build.5",
		"1.0.0-dev": "1.0.0.dev0", "2.0.0-alpha": "2.0.0a0", "": "0.0.0", "1.2.0-pre.1": "1.2.0rc1", "1.2.0-preview.2": "1.2.0rc2",
		"1.2.0-SNAPSHOT": "1.2.0.dev0+snapshot", "1.2.0-1": "1.2.0.dev1", "1.0.0-banana": "1.0.0.dev0+banana", "1.0.0+a-b": "1.0.0+a.b",
	} {
		if actual := ToPEP440(text); actual != expected {
			t.Errorf("ToPEP440(%q) = %q, expected %q", text, actual, expected)
		}
	}
}

func TestIsSemanticRejectsInvalidVersions(t *testing.T) {
	for _, text := range []string{"01.2.3", "1.2.0-01", "1.2.0-a..b", "1.2", "v1.2.3", "1.2.3+", ""} {
		if IsSemantic(text) {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzPrereleaseSortsBelowItsRelease(f *testing.F) {
	for _, prerelease := range []string{"post.1", "a", "-", "rc.1.post2", "1a", "dev.x", "-dev"} {
		f.Add(prerelease)
	}
	f.Fuzz(func(t *testing.T, prerelease string) {
		if text := "1.2.0-" + prerelease; IsSemantic(text) {
			converted, isValid := parsePEP440(ToPEP440(text))
			if !isValid || Compare(converted, mustParse(t, "1.2.0")) >= 0 {
				t.Errorf("%s became %s", text, ToPEP440(text))
			}
		}
	})
}
