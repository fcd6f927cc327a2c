package harness

import (
	"os"
	"path/filepath"
	"testing"
)

// ReadSample returns one of the sample release diffs. A relative SAMPLES starts at the repository.
func ReadSample(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("SAMPLES")
	if dir == "" {
		t.Fatal("set SAMPLES to the directory of sample release diffs")
	}
	if !filepath.IsAbs(dir) {
		dir = GetRootPath(dir)
	}
	text, err := os.ReadFile(filepath.Join(dir, name))
	Must(t, err)
	return string(text)
}
