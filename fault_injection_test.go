package schemagen_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/outtree"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// runWithFault fails every change to a file after the first writeCount, as a crash would. It reports whether one failed.
func runWithFault(t *testing.T, writeCount int, run func() error) bool {
	t.Helper()
	var attemptCount atomic.Int64
	outtree.InjectFault = func() error {
		if attemptCount.Add(1) > int64(writeCount) {
			return errors.New("injected fault")
		}
		return nil
	}
	defer func() { outtree.InjectFault = nil }()
	err := run()
	isInjected := attemptCount.Load() > int64(writeCount)
	if isInjected != (err != nil) {
		t.Fatalf("after %d writes: fault injected is %t, and the error is %v", writeCount, isInjected, err)
	}
	return isInjected
}

func appendText(t *testing.T, name, text string) {
	t.Helper()
	content, _ := os.ReadFile(name)
	writeFiles(t, map[string]string{name: string(content) + text})
}

func expectTexts(t *testing.T, files map[string]string, texts ...string) {
	t.Helper()
	all := strings.Join(slices.Collect(maps.Values(files)), "")
	for _, text := range texts {
		if !strings.Contains(all, text) {
			t.Fatalf("%q is lost from %v", text, slices.Sorted(maps.Keys(files)))
		}
	}
}

func formatResources(description string, names ...string) (hcl string) {
	for _, name := range names {
		hcl += `resource "p_` + name + `" { description = "` + description + `" }` + "\n"
	}
	return hcl
}

var (
	firstRelease  = formatResources("First.", "kept", "edited", "overridden", "removed", "removed_edited")
	secondRelease = formatResources("Second.", "kept", "edited", "overridden", "added")
)

func TestImportRecoversFromAFaultAtEachWrite(t *testing.T) {
	userTexts := []string{"# In the package.", "# In an imported file.", "# In a removed file.", "In an override."}
	for name, prepare := range map[string]func(importDirectory) (before *model.Package){
		"first import": func(importDirectory) *model.Package { return nil },
		"update": func(f importDirectory) *model.Package {
			f.importRelease("1.0.0", firstRelease)
			appendText(t, filepath.Join(f.dir, "package.hcl"), userTexts[0]+"\n")
			appendText(t, filepath.Join(f.dir, "resources/p_edited.hcl"), userTexts[1]+"\n")
			appendText(t, filepath.Join(f.dir, "resources/p_removed_edited.hcl"), userTexts[2]+"\n")
			appendText(t, filepath.Join(f.dir, "resources/p_overridden.hcl"), `override "p_kept" { description = "`+userTexts[3]+`" }`+"\n")
			return f.loadPackage()
		},
	} {
		t.Run(name, func(t *testing.T) {
			reference := newImportDirectory(t)
			prepare(reference)
			reference.importRelease("2.0.0", secondRelease)
			if reference.loadPackage().Find(model.Resource, "p_removed_edited") != nil {
				t.Fatal("an edit kept a removed resource in the schema")
			}
			for writeCount := 0; ; writeCount++ {
				f := newImportDirectory(t)
				before := prepare(f)
				if !runWithFault(t, writeCount, func() error {
					_, err := f.tryImport("2.0.0", secondRelease, schemagen.SourceOptions{})
					return err
				}) {
					t.Logf("%d writes", writeCount)
					return
				}
				partial, _, err := schemagen.Load(f.dir, schemagen.SourceOptions{})
				if err == nil && (before == nil || schematest.FindDifference(before, partial) != "") {
					t.Fatalf("after %d writes a partial import loads", writeCount)
				}
				if err != nil && before != nil && !strings.Contains(err.Error(), "import again") {
					t.Fatalf("after %d writes the error is %v", writeCount, err)
				}
				f.importRelease("2.0.0", secondRelease)
				if expected, actual := reference.readFiles(), f.readFiles(); !maps.Equal(expected, actual) {
					t.Fatalf("after %d writes the repair gives %q, expected %q", writeCount, actual, expected)
				}
				if before != nil {
					expectTexts(t, f.readFiles(), userTexts...)
				}
			}
		})
	}
}

func TestGenerateRecoversFromAFaultAtEachWrite(t *testing.T) {
	generate := func(f importDirectory, release string, check bool) (*schemagen.Result, error) {
		pkg, _, err := schemagen.Load("-", schemagen.SourceOptions{Stdin: strings.NewReader(`package "p" { version = "1.0.0" }` + "\n" + release)})
		f.requireNoError(err)
		return schemagen.Generate(pkg, schemagen.GenerateOptions{Targets: []string{"docs=" + f.dir}, Check: check})
	}
	prepare := func() importDirectory {
		f := newImportDirectory(t)
		_, err := generate(f, firstRelease, false)
		f.requireNoError(err)
		for _, name := range []string{"resources/edited.md", "resources/removed_edited.md", "own.md"} {
			appendText(t, filepath.Join(f.dir, name), "Text in "+name)
		}
		return f
	}
	reference := prepare()
	_, err := generate(reference, secondRelease, false)
	reference.requireNoError(err)
	if files := reference.readFiles(); files["resources/removed_edited.md"] != "" || files["resources/removed_edited.md.orig"] == "" {
		t.Fatalf("an edited stale file was not renamed: %v", slices.Sorted(maps.Keys(files)))
	}
	for writeCount := 0; ; writeCount++ {
		f := prepare()
		before := f.readFiles()
		if !runWithFault(t, writeCount, func() error {
			_, err := generate(f, secondRelease, false)
			return err
		}) {
			t.Logf("%d writes", writeCount)
			return
		}
		partial := f.readFiles()
		expectTexts(t, partial, "Text in resources/edited.md", "Text in resources/removed_edited.md", "Text in own.md")
		if result, err := generate(f, secondRelease, true); err != nil || result.UpToDate() {
			t.Fatalf("after %d writes the check gives %+v, %v", writeCount, result, err)
		}
		delete(partial, outtree.ManifestName+".new")
		// A manifest makes the directory a package that can be compared.
		writeFiles(t, map[string]string{filepath.Join(f.dir, "pyproject.toml"): "[project]\n"})
		_, _, err := schemagen.Diff(f.dir, f.dir, schemagen.DiffOptions{})
		if !maps.Equal(before, partial) && (err == nil || !strings.Contains(err.Error(), "did not finish")) {
			t.Fatalf("after %d writes a comparison gives %v", writeCount, err)
		}
		f.requireNoError(os.Remove(filepath.Join(f.dir, "pyproject.toml")))
		_, err = generate(f, secondRelease, false)
		f.requireNoError(err)
		if expected, actual := reference.readFiles(), f.readFiles(); !maps.Equal(expected, actual) {
			t.Fatalf("after %d writes the repair gives %q, expected %q", writeCount, actual, expected)
		}
	}
}
