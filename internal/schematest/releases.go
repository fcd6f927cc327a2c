package schematest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/model"
)

// SplitReleases loads two releases from one text, in which a line that starts with "-" is only
// in the old one, and a line that starts with "+" only in the new. A semicolon represents a newline.
func SplitReleases(t testing.TB, text string) (before, after *model.Package) {
	t.Helper()
	loadSide := func(included, excluded string) *model.Package {
		var kept strings.Builder
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(line, excluded) {
				kept.WriteString(strings.ReplaceAll(strings.TrimPrefix(line, included), ";", "\n"))
			}
		}
		return LoadPackage(t, kept.String())
	}
	return loadSide("-", "+"), loadSide("+", "-")
}

// WriteFiles writes files by name. Content of the form "-> TARGET" makes a symbolic link.
func WriteFiles(t testing.TB, files map[string]string) {
	t.Helper()
	for name, content := range files {
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if target, isLink := strings.CutPrefix(content, "-> "); err == nil && isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(content), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
