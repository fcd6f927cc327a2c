package changelog

import (
	"strings"
	"testing"
)

func FuzzParseNotes(f *testing.F) {
	f.Add("```release-note:bug\nresource/a: Fix b\n```\n")
	f.Add("### Fixed\n\n- One\n  more\n\n```go\ncode\n```\nA paragraph.\n")
	f.Fuzz(func(t *testing.T, content string) {
		notes, diagnostics := ParseNotes("12.bugfix.md", []byte(content))
		for _, note := range notes {
			if note.Text == "" {
				t.Errorf("a note of %q has no text", content)
			}
		}
		for _, diagnostic := range diagnostics {
			if !strings.HasPrefix(diagnostic.Error(), "12.bugfix.md") {
				t.Errorf("the diagnostic %q does not name the file", diagnostic)
			}
		}
	})
}
