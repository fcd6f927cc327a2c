package canonical_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
)

const unformattedSource = "# kept\r\npackage   \"p\"{\r\nformat=1\r\n\tversion = \"1.0.0\" # also\r\n}"

func TestReformatKeepsCommentsLineEndsAndMode(t *testing.T) {
	dir := saveFiles(t, canonical.Files{"a.hcl": unformattedSource, "tidy.hcl": "provider {}\r\n", "notes.md": "a=1"})
	name := filepath.Join(dir, "a.hcl")
	requireValue(0, os.Chmod(name, 0o600))
	mode := requireValue(os.Stat(name)).Mode()
	for _, step := range []struct {
		check    bool
		expected string
	}{
		{true, unformattedSource},
		{false, "# kept\r\npackage \"p\" {\r\n  format  = 1\r\n  version = \"1.0.0\" # also\r\n}\r\n"},
	} {
		changed, unchanged, err := canonical.FormatFiles(openSource(t, dir), step.check)
		if actual := string(requireValue(os.ReadFile(name))); len(changed) != 1 || unchanged != 1 || err != nil || actual != step.expected {
			t.Errorf("check %v: %v %d %v\n%q", step.check, changed, unchanged, err, actual)
		}
	}
	if requireValue(os.Stat(name)).Mode() != mode || len(requireValue(os.ReadDir(dir))) != 3 {
		t.Error("the mode changed, or a draft was left behind")
	}
}

func TestSyntaxErrorAbortsAllFormatting(t *testing.T) {
	for _, bad := range []string{"a {", "a=\"caf\xe9\""} {
		dir := saveFiles(t, canonical.Files{"a.hcl": unformattedSource, "b.hcl": bad})
		if _, _, err := canonical.FormatFiles(openSource(t, dir), false); err == nil || string(requireValue(os.ReadFile(filepath.Join(dir, "a.hcl")))) != unformattedSource {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}
