package scratch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestCreateRemovesOnlyAbandonedDirectories(t *testing.T) {
	parent := t.TempDir()
	create := func() *Directory {
		d, err := Create(parent)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(d.Remove)
		return d
	}
	inUse, abandoned, unmarked := create(), create(), create()
	unrelated := filepath.Join(parent, namePrefix+"123")
	if err := errors.Join(abandoned.lock.Close(), unmarked.lock.Close(), os.Remove(filepath.Join(unmarked.Path, markerName)), os.Mkdir(unrelated, 0o700)); err != nil {
		t.Fatal(err)
	}
	create()
	for path, expected := range map[string]bool{inUse.Path: true, abandoned.Path: false, unmarked.Path: true, unrelated: true} {
		if _, err := os.Stat(path); (err == nil) != expected {
			t.Errorf("os.Stat(%q) gave error %v; expected existence to be %t", path, err, expected)
		}
	}
}
