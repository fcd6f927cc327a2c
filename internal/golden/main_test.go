package main

import (
	"io/fs"
	"os"
	"testing"

	"github.com/schemagen/schemagen/internal/outtree"
)

func TestGoldensAreUpToDateAndHaveNoOrphans(t *testing.T) {
	result, err := updateGoldens("../..", true)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range result.outdatedPaths {
		t.Errorf("%s has drifted: run make generate and review the change", file)
	}
	found := 0
	err = fs.WalkDir(os.DirFS("../../golden"), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != outtree.ManifestName {
			found++
		}
		return err
	})
	if err != nil || found != result.expectedCount {
		t.Errorf("golden/ holds %d files and should hold %d (%v): delete it and run make generate", found, result.expectedCount, err)
	}
}
