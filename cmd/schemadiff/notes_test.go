package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/cli"
)

// enterFixture copies a directory of testdata into a new working directory.
func enterFixture(t *testing.T, name string) {
	t.Helper()
	directory := t.TempDir()
	if err := os.CopyFS(directory, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(directory)
}

func assertCounts(t *testing.T, text string, expectedCounts map[string]int) {
	t.Helper()
	for part, expected := range expectedCounts {
		if actual := strings.Count(text, part); actual != expected {
			t.Errorf("%q occurs %d times, expected %d:\n%s", part, actual, expected, text)
		}
	}
}

func TestRepeatedExampleEditIsOneLine(t *testing.T) {
	enterFixture(t, "examples")
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json")
	assertCounts(t, stdout, map[string]int{"\n- ": 1, "6 Go examples": 1, "sdk/v3/go/shop": 1, "&#": 0})
	for _, flags := range []string{"--omit docs", "--target pulumi-python"} {
		stdout, _ = runLine(t, cli.ExitSuccess, "old.json new.json "+flags)
		assertCounts(t, stdout, map[string]int{"\n- ": 0, "6 docs": 1, "6 more changes not shown": 1})
	}
}

func TestNotesHaveNoMarkup(t *testing.T) {
	enterFixture(t, "spans")
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json")
	assertCounts(t, stdout, map[string]int{"Use `giftNote` instead.": 1, "span": 0, "&lt;": 0})
}

func TestLongDocsSectionIsSummarized(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, format := range map[string]string{"old.hcl": "Old text %d.", "new.hcl": "Word%d [link](javascript:x)."} {
		schema := "package \"test\" {}\n"
		for i := range 12 {
			schema += fmt.Sprintf("resource \"test_box%d\" {\ndescription = \""+format+"\"\n}\n", i, i)
		}
		writeFile(t, name, schema)
	}
	stdout, _ := runLine(t, cli.ExitSuccess, "old.hcl new.hcl")
	assertCounts(t, stdout, map[string]int{"\n- ": 1, "12 descriptions changed": 1})
	stdout, _ = runLine(t, cli.ExitSuccess, "old.hcl new.hcl --full-docs")
	assertCounts(t, stdout, map[string]int{"\n-": 12, "javascript": 0})
}

func TestTargetShowsOnlyItsOwnCode(t *testing.T) {
	enterFixture(t, "demo")
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json --target terraform")
	assertCounts(t, stdout, map[string]int{"Still valid in HCL, but risky": 1, "Pulumi": 0, "example.boot_script": 0, "2 breaking": 1})
	stdout, _ = runLine(t, cli.ExitSuccess, "old.json new.json --target pulumi-go")
	assertCounts(t, stdout, map[string]int{"HCL": 0, "Python": 0, `resource "`: 0})
	runLine(t, cli.ExitCheckFailed, "old.json new.json --omit breaking --fail-on breaking")
}

func writeFragments(t *testing.T) {
	t.Helper()
	const fence = "```"
	for name, content := range map[string]string{
		"11.txt":         fence + "release-note:enhancement\nresource/demo_box: Add `zone` argument to pick a site\n" + fence + "\n",
		"12.txt":         "\ufeff" + fence + "release-note:bug\r\nresource/demo_box: Fix a crash when `zone` is empty\r\n" + fence + "\r\n",
		"13.txt":         fence + "release-note:bug\nresource/demo_box: Fix a crash when `zone` is empty\n" + fence + "\n",
		"14.md":          "### Breaking changes\n\n- Removed `shelf` from `demo_attic`, which\n  never worked.\n\n### Fixed\n\n- Retry on [errors](javascript:x).\n",
		"15.txt":         fence + "release-note:none\nInternal\n" + fence + "\n",
		"README.md":      "How to write an entry.\n",
		"note.tmpl":      "{{.}}",
		"tls.feature.md": "Support TLS 1.3.\n",
	} {
		writeFile(t, "notes/"+name, content)
	}
}

func TestHandWrittenNotesAreMergedOnce(t *testing.T) {
	enterFixture(t, "demo")
	writeFragments(t)
	for _, style := range []string{"default", "hashicorp"} {
		stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json --notes notes --repository https://example.com/demo.git --style "+style)
		assertCounts(t, stdout, map[string]int{
			"`zone`": 2, "to pick a site ([#11](https://example.com/demo/pull/11))": 1, "pull/12), [#13]": 1, "`shelf` was": 0, "Remove `shelf`": 0,
			"which\n  never worked.": 1, "Retry on": 1, "](javascript": 0, "Internal": 0, "How to": 0, "TLS 1.3": 1,
		})
	}
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json --notes notes")
	assertContains(t, stdout, "### Bug fixes", "### Features", "pull/14))\n  - Upgrade: ")

	writeFile(t, "notes/16.txt", "\n```release-note:bug\nUnclosed\n")
	_, stderr := runLine(t, cli.ExitInvalidInput, "old.json new.json --notes notes")
	assertContains(t, stderr, "16.txt:2: error", "not closed")
}

func TestPublishedNotesAreNotRepeated(t *testing.T) {
	enterFixture(t, "demo")
	writeFragments(t)
	runLine(t, cli.ExitSuccess, "old.json new.json --notes notes --old-version 1.0.0 --new-version 2.0.0 --style hashicorp --prepend CHANGELOG.md")
	runGit(t, "init -q", "add .", "commit -qm first", "tag v2.0.0")
	writeFile(t, "notes/20.md", "Fix a leak.\n")
	runLine(t, cli.ExitSuccess, "new.json new.json --notes notes --old-version 2.0.0 --new-version 2.0.1 --style hashicorp --prepend CHANGELOG.md")
	assertCounts(t, readFile(t, "CHANGELOG.md"), map[string]int{"Fix a leak": 1, "Fix a crash": 1, "TLS 1.3": 1, "never worked": 1, "Retry on": 1})
	stdout, _ := runLine(t, cli.ExitSuccess, "v2.0.0:new.json new.json --notes notes")
	assertCounts(t, stdout, map[string]int{"Fix a leak": 1, "Fix a crash": 0})
}

func TestHashiCorpStyle(t *testing.T) {
	enterFixture(t, "demo")
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json --style hashicorp --new-version 2.0.0")
	assertContains(t, stdout, "## 2.0.0\n\nBREAKING CHANGES:\n\n* resource/demo_attic: Remove `shelf` argument\n",
		"* resource/demo_box: Deprecate `legacy` argument\n", "\nENHANCEMENTS:\n\n* resource/demo_box: Add `zone` argument\n")
}

func TestGitHubFormatLimitsAnnotationsPerLevel(t *testing.T) {
	workspace := t.TempDir()
	t.Setenv("GITHUB_WORKSPACE", workspace)
	var attributes string
	for i := range 12 {
		attributes += fmt.Sprintf("attribute \"field%d\" {\ntype = string\n@\n}\n", i)
	}
	for name, flag := range map[string]string{"old.hcl": "optional = true", "new.hcl": "required = true"} {
		writeFile(t, filepath.Join(workspace, "sub", name), "package \"test\" {}\nresource \"test_box\" {\n"+strings.ReplaceAll(attributes, "@", flag)+"}\n")
	}
	t.Chdir(filepath.Join(workspace, "sub"))
	stdout, _ := runLine(t, cli.ExitCheckFailed, "old.hcl new.hcl -f github --fail-on bump --old-version 1.0.0 --new-version 1.0.1")
	assertCounts(t, stdout, map[string]int{"::error ": 10, "file=sub/new.hcl,": 9, "line=7,title=field-required%3A test_box.field1:": 1})
	first, _, _ := strings.Cut(stdout, "\n")
	assertContains(t, first, "12 breaking", "3 more annotations")
}

func TestAnnotationPointsAtTheLineOfTheField(t *testing.T) {
	t.Chdir(t.TempDir())
	// In each source, line 5 declares the field whose type changes.
	for name, source := range map[string]string{
		"dump.json": `{"format_version": "1.0", "provider_schemas": {"example/test": {"resource_schemas": {
			"test_box": {"block": {"attributes": {"size": {"type": "string", "optional": true}},
			"block_types": {"attributes": {"nesting_mode": "single",
			"block": {"attributes": {
			"size": {"type": "@", "optional": true}}}}}}}}}}}`,
		"pulumi.json": `{"name": "test", "resources": {"test:index:Box": {"inputProperties": {"disk": {"$ref": "#/types/test:index:Disk"}}}},
			"types": {
			"test:index:Disk": {"type": "object",
			"properties": {
			"size": {"type": "@"}}}}}`,
		"shape.hcl": "package \"test\" {}\n\n\nshape \"disk\" {\nattribute \"size\" {\ntype = @\noptional = true\n}\n}\n" +
			"resource \"test_box\" {\nblock \"disk\" {\nshape = \"disk\"\n}\n}\n",
	} {
		writeFile(t, "old-"+name, strings.ReplaceAll(source, "@", "string"))
		writeFile(t, name, strings.ReplaceAll(source, "@", "number"))
		stdout, _ := runCommand(t, cli.ExitSuccess, "old-"+name, name, "-f", "github")
		assertContains(t, stdout, "file="+name+",line=5,")
	}
}
