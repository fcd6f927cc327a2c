package goapi

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/exp/apidiff"
)

func loadSource(t *testing.T, source string) *apidiff.Module {
	t.Helper()
	directory := t.TempDir()
	if err := os.WriteFile(filepath.Join(directory, "p.go"), []byte("package p\n"+source), 0o600); err != nil {
		t.Fatal(err)
	}
	module, err := (&Checker{files: token.NewFileSet()}).Load(directory, "example.com/p")
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestBatchesFindTheBreaksOfTheWholePackage(t *testing.T) {
	const shared = "type Sealed interface{ seal() }\ntype X struct{}\ntype Y struct{}\n"
	before := loadSource(t, shared+"type A struct{ F []*X }\ntype B struct{}\nfunc (B) seal() {}\nfunc C(int) {}\nconst D = 1\n")
	after := loadSource(t, shared+"type A struct{ F []*Y }\ntype B struct{}\nfunc C(string) {}\n")
	const breakCount = 4
	expected := listBreaks(before, after, maxBatchSize)
	if actual := listBreaks(before, after, 1); len(expected) != breakCount || !slices.Equal(actual, expected) {
		t.Errorf("got %q in batches and %q at once, expected the same %d breaks", actual, expected, breakCount)
	}
}
