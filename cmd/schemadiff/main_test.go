package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
)

var shouldUpdate = flag.Bool("update", false, "rewrite docs/rules.md")

func runCommand(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	command := newRootCommand()
	command.SetArgs(args)
	command.SetOut(&out)
	command.SetErr(&errs)
	if actual := cli.Run(command); actual != status {
		t.Fatalf("%q: status %d, expected %d\n%s%s", args, actual, status, &out, &errs)
	}
	return out.String(), errs.String()
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func assertContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// writeReleases writes dumps into a new working directory. Each differs from old.json in its one attribute.
func writeReleases(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, attributes := range map[string]string{
		"old":      `"size": {"type": "number", "required": true, "sensitive": true}`,
		"removed":  ``,
		"optional": `"size": {"type": "number", "optional": true, "sensitive": true}`,
		"exposed":  `"size": {"type": "number", "required": true}`,
	} {
		writeFile(t, name+".json", `{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/example/test": {
			"resource_schemas": {"test_box": {"block": {"attributes": {`+attributes+`}}}}}}}`)
	}
}

type jsonReport struct {
	Old, New struct{ Name, Version string }
	Bump     string
	Changes  []struct {
		ID, Rule, Severity, Path, Message, Accepted string
		Breaks                                      []string
	}
}

func runJSON(t *testing.T, status int, args ...string) (r jsonReport) {
	t.Helper()
	stdout, _ := runCommand(t, status, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestJSONKeysAreStable(t *testing.T) {
	writeReleases(t)
	r := runJSON(t, cli.ExitSuccess, "old.json", "removed.json", "--old-version", "1.2.0", "--new-version", "v2.0.0", "--target", "terraform")
	// Accept files hold ids, so this one must never change.
	const expected = "{{test 1.2.0} {test 2.0.0} major [{bef149ed5f9d field-removed breaking test_box.size Argument `size` was removed.  " +
		"[terraform pulumi-python pulumi-typescript pulumi-go cdktf-typescript cdktf-python cdktf-go]}]}"
	if actual := fmt.Sprint(r); actual != expected {
		t.Errorf("got  %s\nexpected %s", actual, expected)
	}
	stdout, _ := runCommand(t, cli.ExitSuccess, "old.json", "exposed.json", "-f", "json")
	assertContains(t, stdout, `"breaks": []`)
	stdout, _ = runCommand(t, cli.ExitSuccess, "old.json", "old.json", "-f", "json")
	assertContains(t, stdout, `"bump": "none"`, `"changes": []`)
}

func TestGate(t *testing.T) {
	writeReleases(t)
	for line, status := range map[string]int{
		"removed.json":                    cli.ExitSuccess,
		"removed.json --fail-on breaking": cli.ExitCheckFailed,
		"exposed.json --fail-on breaking": cli.ExitSuccess,
		"exposed.json --fail-on risky":    cli.ExitCheckFailed,
		"old.json --fail-on risky":        cli.ExitSuccess,

		"optional.json --fail-on breaking":                                        cli.ExitCheckFailed,
		"optional.json --fail-on risky --target terraform --target pulumi-python": cli.ExitSuccess,
		"optional.json --fail-on breaking --target terraform,pulumi-go":           cli.ExitCheckFailed,

		"removed.json --fail-on bump --old-version 1.2.0 --new-version 1.3.0":               cli.ExitCheckFailed,
		"removed.json --fail-on bump --old-version 1.2.0 --new-version 2.0.0-rc.1":          cli.ExitSuccess,
		"removed.json --fail-on bump --old-version 2.0.0-rc.1 --new-version 2.0.0":          cli.ExitSuccess,
		"removed.json --fail-on bump --old-version 0.2.0 --new-version 0.2.1":               cli.ExitCheckFailed,
		"removed.json --fail-on bump --old-version 0.9.0 --new-version 0.10.0":              cli.ExitSuccess,
		"removed.json --fail-on bump --old-version 3.0.0 --new-version 2.0.0":               cli.ExitCheckFailed,
		"optional.json --fail-on bump --old-version 1.2.0 --new-version 1.3.0 -t terraform": cli.ExitSuccess,
		"optional.json --fail-on bump --old-version 1.2.0 --new-version 1.2.1 -t terraform": cli.ExitCheckFailed,
		"optional.json --fail-on bump --old-version 0.2.0 --new-version 0.2.1 -t terraform": cli.ExitSuccess,
		"old.json --fail-on bump --package-version 1.2.0":                                   cli.ExitSuccess,
	} {
		runCommand(t, status, strings.Fields("old.json "+line)...)
	}
}

func TestInvalidArgumentsAreReported(t *testing.T) {
	writeReleases(t)
	writeFile(t, "bare.txt", "# agreed\n3f9a1c0e77b2\nnot an id\n")
	writeFile(t, "future.txt", "format = 2\n")
	writeFile(t, "pulumi.json", `{"name": "test"}`)
	writeFile(t, "kept.md", "kept")
	for line, expected := range map[string]string{
		"old.json":                                       "takes OLD and NEW",
		"old.json absent.json -o kept.md":                "no such file",
		"old.json old.json --fail-on=":                   "--fail-on is empty",
		"a b --fail-on breaking --fail-on bump":          "run once for each level",
		"a b --fail-on breaking --explain field-removed": "compares nothing",
		"- -":                                            "only one release",
		"old.json pulumi.json":                           "like with like",
		"old.json old.json --format jsn":                 `did you mean "json"`,
		"old.json old.json --fail-on breakin":            `did you mean "breaking"`,
		"old.json old.json --fail-on bump":               "--old-version",
		"old.json old.json --target pulumi-pyton":        `did you mean "pulumi-python"`,
		"pulumi.json pulumi.json --target terraform":     "not a consumer",
		"old.json old.json --prepend kept.md":            "--new-version",
		"old.json old.json -f json --max-size 900":       "cannot shorten",
		"old.json removed.json --max-size 9 -o kept.md":  "too small",
		"old.json old.json --omit doc":                   `did you mean "docs"`,
		"old.json old.json --style hashi":                "--style",
		"old.json old.json --notes kept.md":              "takes a directory",
		"old.json removed.json -o old.json":              "overwrite",
		"old.json old.json --used-by kept.md -o kept.md": "overwrite",
		"old.json old.json --used-by . -o main.tf":       "overwrite",
		"old.json old.json -o kept.md --prepend kept.md": "overwrite",
		"old.json old.json --accept bare.txt":            "bare.txt:2: error: 3f9a1c0e77b2 is accepted without a reason",
		"old.json old.json --accept future.txt":          "upgrade schemadiff",
		"--explain field-remove":                         `did you mean "field-removed"`,
	} {
		stdout, stderr := runCommand(t, cli.ExitInvalidInput, strings.Fields(line)...)
		if assertContains(t, stderr, expected); stdout != "" || readFile(t, "kept.md") != "kept" {
			t.Errorf("%s wrote something", line)
		}
	}
}

func TestAccept(t *testing.T) {
	writeReleases(t)
	id := runJSON(t, cli.ExitSuccess, "old.json", "removed.json").Changes[0].ID
	_, stderr := runCommand(t, cli.ExitCheckFailed, "old.json", "removed.json", "--fail-on", "breaking")
	assertContains(t, stderr, id)
	writeFile(t, "accepted.txt", "\ufeffformat = 1\r\n"+id+"  It never worked.\r\n000000000000  Long ago.\r\n")
	args := []string{"old.json", "removed.json", "--accept", "accepted.txt", "--fail-on", "breaking"}
	stdout, stderr := runCommand(t, cli.ExitSuccess, args...)
	assertContains(t, stdout, "`size` was removed", "Accepted: It never worked.", "000000000000")
	assertContains(t, stderr, "accepted.txt:3: warning", "stale")
	if r := runJSON(t, cli.ExitSuccess, args...); r.Bump != "minor" || r.Changes[0].Severity != "breaking" {
		t.Errorf("got %v", r)
	}
}

func TestPrependAddsAReleaseOnce(t *testing.T) {
	writeReleases(t)
	writeFile(t, "CHANGELOG.md", "# Changelog\n\n## 1.0.0\n\nFirst.\n")
	args := []string{"old.json", "removed.json", "--new-version", "2.0.0", "--prepend", "CHANGELOG.md"}
	runCommand(t, cli.ExitSuccess, args...)
	once := readFile(t, "CHANGELOG.md")
	assertContains(t, once, "# Changelog\n\n## test 2.0.0\n", "\n\n## 1.0.0\n\nFirst.\n")
	if runCommand(t, cli.ExitSuccess, args...); readFile(t, "CHANGELOG.md") != once {
		t.Errorf("a second run changed the file:\n%s", readFile(t, "CHANGELOG.md"))
	}
}

func TestReadsReleaseFromGit(t *testing.T) {
	writeReleases(t)
	runGit(t, "init -q", "add .", "commit -qm first", "tag v1.2.0")
	writeFile(t, "old.json", readFile(t, "removed.json"))
	runCommand(t, cli.ExitSuccess, "v1.2.0:old.json", "old.json", "--output", "notes/next.md")
	assertContains(t, readFile(t, "notes/next.md"), "1 change since 1.2.0: 1 breaking.")
}

func TestRulesPageIsUpToDate(t *testing.T) {
	var page strings.Builder
	page.WriteString("<!-- Written from the rules by: go test ./cmd/schemadiff -update -->\n\n# Rules\n\n" +
		"Every change that [schemadiff](schemadiff.md) reports has one of these rules. `schemadiff --explain RULE` prints the same text.\n" +
		"A change is breaking whenever it breaks some consumer, whatever its rule.\n")
	for _, rule := range schemagen.Rules() {
		fmt.Fprintf(&page, "\n## %s\n\n%s %s\n", rule.ID, rule.Summary, rule.Explanation)
		stdout, _ := runCommand(t, cli.ExitSuccess, "--explain", rule.ID)
		assertContains(t, stdout, rule.Explanation)
	}
	file := filepath.Join("..", "..", "docs", "rules.md")
	if *shouldUpdate {
		writeFile(t, file, page.String())
	}
	if readFile(t, file) != page.String() {
		t.Error("docs/rules.md is out of date; run: go test ./cmd/schemadiff -update")
	}
}
