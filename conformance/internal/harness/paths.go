// Package harness finds the repository, the corpus and the pinned tools, and runs programs with them.
package harness

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
)

// T is the part of testing.TB that the harness uses, so that the benchmarks can use it too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	TempDir() string
}

var findRoot = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "conformance", "go.mod")); err == nil {
			break
		}
	}
	return dir
})

// GetRootPath returns a path in the repository.
func GetRootPath(parts ...string) string { return joinPath(findRoot(), parts) }

// GetGoldenPath returns the directory of one target of one of our own schemas.
func GetGoldenPath(schema, target string) string { return GetRootPath("golden", schema, target) }

// GetToolPath returns a path among the tools that conformance/tools/install has installed.
func GetToolPath(parts ...string) string {
	return joinPath(cmp.Or(os.Getenv("SCHEMAGEN_TOOLS"), GetRootPath(".tools")), parts)
}

// GetCorpusPath returns a path in the directory of real schemas. A relative CORPUS starts at the repository.
func GetCorpusPath(t T, parts ...string) string {
	t.Helper()
	dir := os.Getenv("CORPUS")
	if dir == "" {
		t.Fatalf("set CORPUS to the directory of real provider schemas")
	}
	if !filepath.IsAbs(dir) {
		dir = GetRootPath(dir)
	}
	return joinPath(dir, parts)
}

// GlobCorpus returns the corpus files that match a pattern, of which there must be some.
func GlobCorpus(t T, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(GetCorpusPath(t, pattern))
	if len(files) == 0 {
		t.Fatalf("nothing in the corpus matches %s (%v)", pattern, err)
	}
	return files
}

func joinPath(dir string, parts []string) string { return filepath.Join(dir, filepath.Join(parts...)) }
