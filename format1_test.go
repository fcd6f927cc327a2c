package schemagen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/canonical"
)

// The first release wrote the schemas and the SDK directory in testdata/format1, and printed
// the ids in its accept file. Every later release must open them whole, so never regenerate them.

func enterFormatOneFixtures(t *testing.T) {
	t.Helper()
	directory := t.TempDir()
	if err := os.CopyFS(directory, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(directory)
}

func TestFormatOneSchemasLoadCompletely(t *testing.T) {
	enterFormatOneFixtures(t)
	for _, name := range []string{"cloud-1.1.0", "cloud-2.0.0", "widgets"} {
		f := importDirectory{t, name}
		written := canonical.Write(f.loadPackage())
		for path, content := range f.readFiles() {
			if !strings.HasPrefix(path, ".") && written[path] != content {
				t.Errorf("%s/%s is written back as:\n%s", name, path, written[path])
			}
		}
		// This reads the manifest and the release record too.
		result, err := schemagen.Import(t.Context(), name, schemagen.ImportOptions{Out: name, Check: true})
		if err != nil || !result.UpToDate() || result.Diagnostics != nil {
			t.Errorf("importing %s over itself gives %+v, %v", name, result, err)
		}
	}
}

func TestFormatOneAcceptFileCoversItsChanges(t *testing.T) {
	enterFormatOneFixtures(t)
	for accept, expected := range map[string]bool{"": true, "accepted.txt": false} {
		document, notes, err := schemagen.Diff("cloud-1.1.0", "cloud-2.0.0", schemagen.DiffOptions{Accept: accept})
		if err != nil || notes != nil {
			t.Fatal(err, notes)
		}
		isBreaking := false
		for _, change := range document.Changes {
			isBreaking = isBreaking || change.Severity == diff.Breaking && change.Accepted == ""
		}
		if isBreaking != expected {
			t.Errorf("with accept file %q, an unaccepted breaking change is %t", accept, isBreaking)
		}
	}
}

func TestFormatOneManifestTracksItsFiles(t *testing.T) {
	enterFormatOneFixtures(t)
	options := schemagen.GenerateOptions{Out: "sdk", Targets: []string{"docs", "pulumi-schema"}}
	if _, err := schemagen.Generate(importDirectory{t, "widgets"}.loadPackage(), options); err == nil || !strings.Contains(err.Error(), "another package") {
		t.Errorf("another package gives %v", err)
	}
	edited := filepath.Join("sdk", "docs", "index.md")
	appendText(t, edited, "Edited.")
	result, err := schemagen.Generate(importDirectory{t, "cloud-2.0.0"}.loadPackage(), options)
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Removed) != 1 || filepath.Base(result.Removed[0]) != "storage_tape.md" {
		t.Errorf("removed %v, expected the page of the removed resource", result.Removed)
	}
	if backups, _ := filepath.Glob("sdk/*/*.orig"); len(backups) != 1 || backups[0] != edited+".orig" {
		t.Errorf("backups are %v", backups)
	}
}
