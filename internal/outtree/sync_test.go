package outtree

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/schemagen/schemagen/internal/printer"
)

type files = map[string]string

func newTree(dir string, content files) Tree {
	t := Tree{Dir: dir}
	for path, text := range content {
		t.Files = append(t.Files, NewFixedFile(path, text))
	}
	return t
}

func mustSync(t *testing.T, dir string, content files) *Result {
	t.Helper()
	result, err := Sync([]Tree{newTree(dir, content)}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func putFile(t *testing.T, dir string, content files) {
	t.Helper()
	for path, text := range content {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func expectFiles(t *testing.T, dir string, expected files) {
	t.Helper()
	actual := files{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != ManifestName {
			content, _ := os.ReadFile(filepath.Join(dir, path))
			actual[path] = string(content)
		}
		return nil
	})
	if !maps.Equal(actual, expected) {
		t.Errorf("the directory holds %q, expected %q", actual, expected)
	}
}

func TestWritesOnlyChangedFiles(t *testing.T) {
	dir := t.TempDir()
	mustSync(t, dir, files{"same": "1", "changes": "1", "old/deep/stale": "1", "becomes-directory": "1"})
	putFile(t, dir, files{"mine": "kept"})
	longAgo := time.Unix(1e9, 0)
	if err := os.Chtimes(filepath.Join(dir, "same"), longAgo, longAgo); err != nil {
		t.Fatal(err)
	}

	next := files{"same": "1", "changes": "2", "becomes-directory/new": "2"}
	checked, err := Sync([]Tree{newTree(dir, next)}, Options{IsCheckOnly: true})
	if err != nil || len(checked.Written) != 2 || len(checked.Removed) != 2 {
		t.Errorf("the check found %+v, %v", checked, err)
	}
	if result := mustSync(t, dir, next); len(result.Written) != 2 || len(result.Removed) != 2 || result.Unchanged != 1 {
		t.Errorf("the run did %+v", result)
	}
	expectFiles(t, dir, files{"same": "1", "changes": "2", "becomes-directory/new": "2", "mine": "kept"})
	if info, _ := os.Stat(filepath.Join(dir, "same")); !info.ModTime().Equal(longAgo) {
		t.Error("an identical file was rewritten")
	}
	if _, err := os.Stat(filepath.Join(dir, "old")); err == nil {
		t.Error("an emptied directory was left")
	}
}

func TestARejectionChangesNothing(t *testing.T) {
	for name, planned := range map[string]string{
		"the user's file": "mine", "a file in a directory's place": "mine/inner", "a link": "link/inner",
		"a path that leaves": "../outside", "a twin in another case": "OTHER", "a long name": strings.Repeat("x", 300),
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			putFile(t, root, files{"b/mine": "kept", "elsewhere/file": "kept"})
			if err := os.Symlink("../elsewhere", filepath.Join(root, "b/link")); err != nil {
				t.Fatal(err)
			}
			trees := []Tree{newTree(root+"/a", files{"fine": "1"}), newTree(root+"/b", files{"other": "1", planned: "1"})}
			if _, err := Sync(trees, Options{}); err == nil {
				t.Error("the run was not rejected")
			}
			expectFiles(t, root, files{"b/mine": "kept", "elsewhere/file": "kept"})
		})
	}
}

func TestManualEditsAreBackedUp(t *testing.T) {
	dir := t.TempDir()
	mustSync(t, dir, files{"edited": "1", "stale": "1", "checked-out": "a\nb\n"})
	putFile(t, dir, files{"edited": "mine", "stale": "mine too", "checked-out": "a\r\nb\r\n"})
	if result := mustSync(t, dir, files{"edited": "1", "checked-out": "a\nb\n"}); len(result.Warnings) != 2 {
		t.Errorf("the warnings are %v", result.Warnings)
	}
	expectFiles(t, dir, files{"edited": "1", "edited.orig": "mine", "stale.orig": "mine too", "checked-out": "a\r\nb\r\n"})
}

func TestRepairsAnInterruptedRun(t *testing.T) {
	dir := t.TempDir()
	// This file cannot be written, because something takes its place at the last moment.
	blocked := File{Path: "c", Print: func(*printer.Printer) { _ = os.MkdirAll(filepath.Join(dir, "t/c"), 0o777) }}
	interrupted := Tree{Dir: filepath.Join(dir, "t"), Files: []File{NewFixedFile("a", "1"), NewFixedFile("b", "1"), blocked}}
	if _, err := Sync([]Tree{interrupted}, Options{}); err == nil {
		t.Fatal("the write did not fail")
	}
	if err := os.Remove(filepath.Join(dir, "t/c")); err != nil {
		t.Fatal(err)
	}
	putFile(t, interrupted.Dir, files{"a": "edited since", "c": "half writ"})
	mustSync(t, interrupted.Dir, files{"a": "2", "c": "2"})
	expectFiles(t, interrupted.Dir, files{"a": "2", "a.orig": "edited since", "c": "2"})
}

func TestTruncatedManifestLineIsIgnored(t *testing.T) {
	for _, last := range []string{"00000", "0000000000000000 mine"} {
		dir := t.TempDir()
		putFile(t, dir, files{ManifestName: "schemagen-manifest 1\n0 a\nb7b41276360564d4 a\n" + last, "a": "1", "mine": "kept"})
		mustSync(t, dir, files{"a": "1"})
		expectFiles(t, dir, files{"a": "1", "mine": "kept"})
		if cleaned, _ := os.ReadFile(filepath.Join(dir, ManifestName)); string(cleaned) != "schemagen-manifest 1\nb7b41276360564d4 a\n" {
			t.Errorf("the manifest is %q", cleaned)
		}
	}
}

func TestRunsIntoOneDirectoryAreSerialized(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "t")
	var runs sync.WaitGroup
	for name := range strings.SplitSeq("abcdefgh", "") {
		runs.Go(func() {
			if _, err := Sync([]Tree{newTree(dir, files{"shared": name, name + "/own": name})}, Options{}); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	mustSync(t, dir, files{"shared": "last"})
	expectFiles(t, dir, files{"shared": "last"})
}

func TestManifestFormatOne(t *testing.T) {
	root := t.TempDir()
	putFile(t, root, files{"t/" + ManifestName: "schemagen-manifest 1\r\nb7b41276360564d4 stale file\r\n", "t/stale file": "1"})
	mustSync(t, root+"/t", files{"new": "1"})
	expectFiles(t, root, files{"t/new": "1"})

	putFile(t, root, files{"t/" + ManifestName: "schemagen-manifest 1\n0 ../victim\n", "victim": "kept"})
	if _, err := Sync([]Tree{newTree(root+"/t", nil)}, Options{}); err == nil {
		t.Error("a manifest that leads outside was accepted")
	}
	expectFiles(t, root, files{"t/new": "1", "victim": "kept"})
}

func TestAManifestIsNotReadThroughALink(t *testing.T) {
	root := t.TempDir()
	putFile(t, root, files{"outside": "schemagen-manifest 1\n0 mine\n", "t/mine": "kept"})
	if err := os.Symlink("../outside", filepath.Join(root, "t", ManifestName)); err != nil {
		t.Fatal(err)
	}
	if _, err := Sync([]Tree{newTree(root+"/t", nil)}, Options{}); err == nil {
		t.Error("the run was not rejected")
	}
	expectFiles(t, root+"/t", files{"mine": "kept"})
}
