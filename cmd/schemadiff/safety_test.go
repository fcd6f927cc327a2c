package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/cli"
)

func runLine(t *testing.T, status int, line string) (stdout, stderr string) {
	t.Helper()
	return runCommand(t, status, strings.Fields(line)...)
}

func runGit(t *testing.T, lines ...string) {
	t.Helper()
	settings := strings.Fields("-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false -c tag.gpgsign=false")
	for _, line := range lines {
		if out, err := exec.Command("git", append(settings, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
	}
}

func TestPrependKeepsPublishedNotes(t *testing.T) {
	writeReleases(t)
	const versions = " --old-version 1.0.0 --new-version 2.0.0 --prepend CHANGELOG.md"
	assertRejected := func(line, message string) {
		t.Helper()
		before := readFile(t, "CHANGELOG.md")
		_, stderr := runLine(t, cli.ExitInvalidInput, line)
		if assertContains(t, stderr, message); readFile(t, "CHANGELOG.md") != before {
			t.Errorf("%s modified the changelog", line)
		}
	}
	runLine(t, cli.ExitSuccess, "old.json exposed.json"+versions)
	runLine(t, cli.ExitSuccess, "old.json exposed.json"+versions)
	assertRejected("old.json removed.json"+versions, "git cannot list the tags")
	runGit(t, "init -q")
	runLine(t, cli.ExitSuccess, "old.json removed.json"+versions)
	assertContains(t, readFile(t, "CHANGELOG.md"), "`size` was removed")
	assertRejected("removed.json removed.json --package-version 2.0.0 --prepend CHANGELOG.md", "both releases are 2.0.0")
	assertRejected("removed.json removed.json"+versions, "another old release")
	assertRejected("old.json optional.json --old-version 1.5.0 --new-version 2.0.0 --prepend CHANGELOG.md", "another old release")

	assertRejected("old.json removed.json --old-version 3.0.0 --new-version 3.0.0+x --prepend CHANGELOG.md", "higher precedence")
	assertRejected("old.json removed.json --old-version 4.0.0 --new-version 3.0.0 --prepend CHANGELOG.md", "higher precedence")

	runGit(t, "add .", "commit -qm first", "clone -q . stale", "clone -q . offline", "-C offline remote set-url origin missing")
	runLine(t, cli.ExitSuccess, "old.json exposed.json"+strings.Replace(versions, "CHANGELOG", "stale/CHANGELOG", 1))
	runGit(t, "-C stale checkout -q .", "tag v2.0.0", "commit -q --allow-empty -m second", "clone -q --no-local --depth 1 . shallow", "clone -q --no-tags . untagged")
	const remoteTag = "the remote origin has the git tag v2.0.0"
	for directory, message := range map[string]string{"stale": remoteTag, "shallow": remoteTag, "untagged": remoteTag, "offline": "tags of the remote origin"} {
		_, stderr := runLine(t, cli.ExitInvalidInput, "old.json optional.json --old-version 1.0.0 --new-version 2.0.0 --prepend "+directory+"/CHANGELOG.md")
		assertContains(t, stderr+readFile(t, directory+"/CHANGELOG.md"), message, "`size` was removed")
	}
	assertRejected("old.json optional.json"+versions, "git tag v2.0.0")
	runLine(t, cli.ExitSuccess, "removed.json old.json --old-version 2.0.0 --new-version 3.0.0 --prepend CHANGELOG.md")
	assertRejected("old.json optional.json"+versions, "a later release")
	runLine(t, cli.ExitSuccess, "old.json removed.json"+versions)
}

func TestPrependWritesNothingWhenGateFails(t *testing.T) {
	writeReleases(t)
	runLine(t, cli.ExitCheckFailed, "old.json removed.json --old-version 1.0.0 --new-version 1.0.1 --fail-on bump --prepend GATE.md")
	if _, err := os.Stat("GATE.md"); err == nil {
		t.Error("GATE.md was written")
	}
}

func TestConcurrentPrependsKeepEveryPackage(t *testing.T) {
	writeReleases(t)
	names := []string{"one", "two", "three", "four", "five", "six", "seven", "eight"}
	var group sync.WaitGroup
	for _, name := range names {
		group.Go(func() {
			command := newRootCommand()
			command.SetArgs(strings.Fields("old.json removed.json --new-version 3.0.0 --prepend ALL.md --package-name " + name))
			if status := cli.Run(command); status != cli.ExitSuccess {
				t.Errorf("package %s: status %d", name, status)
			}
		})
	}
	group.Wait()
	for _, name := range names {
		assertContains(t, readFile(t, "ALL.md"), "## "+name+" 3.0.0\n")
	}
}

const boxSchema = "package \"test\" {}\nresource \"test_box\" {\nattribute \"size\" {\ntype = string\noptional = true\n%s\n}\n}\n"

func TestOutputOverwritesNoInput(t *testing.T) {
	writeReleases(t)
	inputs := map[string]string{
		"docs/resources/box.md": "# test_box\n\nA box.\n", "shared/page.md": "# Shared\n", "accepted.txt": "format = 1\n",
		"schema/box.hcl": fmt.Sprintf(boxSchema, `description = file("size.md")`), "schema/size.md": "The size.\n",
		"infra/main.tf": `resource "test_box" "a" { size = 1 }`, "modules/box/main.tf": "", "infra/stack.json": "{}",
	}
	for name, content := range inputs {
		writeFile(t, name, content)
	}
	for link, target := range map[string]string{"link.md": "docs/resources/box.md", "docs/resources/linked.md": "../../shared/page.md"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"old.json old.json --docs docs -o docs/resources/box.md",
		"old.json old.json --new-docs docs --new-version 1.0.0 --prepend docs/resources/box.md",
		"old.json old.json --old-docs docs -o link.md",
		"old.json old.json --docs docs -o shared/page.md",
		"old.json old.json --accept accepted.txt -o accepted.txt",
		"old.json old.json --provider-config accepted.txt -o accepted.txt",
		"old.json old.json --used-by infra -o infra/stack.json",
		"old.json old.json --used-by infra -o modules/box/main.tf",
		"schema schema -o schema/size.md",
		"schema schema -o schema/new.hcl",
	} {
		_, stderr := runLine(t, cli.ExitInvalidInput, line)
		assertContains(t, stderr, "would overwrite an input")
	}
	for name, content := range inputs {
		if readFile(t, name) != content {
			t.Errorf("%s was modified", name)
		}
	}
	writeFile(t, "schema/CHANGELOG.md", "# Changelog\n")
	runLine(t, cli.ExitSuccess, "schema schema --new-version 1.0.0 --prepend schema/CHANGELOG.md")
	// Each run replaces the report of the previous one.
	for _, format := range append(changelog.Formats(), "markdown") {
		runLine(t, cli.ExitSuccess, "schema schema --package-version 1.0.0 -t pulumi-python -o schema/report.out -f "+format)
	}
}

func TestOutputKeepsReleaseHistory(t *testing.T) {
	writeReleases(t)
	for _, history := range []string{
		"# Changelog\n\n## 1.0.0\n\n- The first release.\n",
		"## 1.1.0 (May 2)\n\nFEATURES:\n\n* Boxes\n\n## 1.0.0 (May 1)\n\nNOTES:\n\n* First\n",
	} {
		writeFile(t, "CHANGELOG.md", history)
		_, stderr := runLine(t, cli.ExitInvalidInput, "old.json old.json -o CHANGELOG.md")
		assertContains(t, stderr, "use --prepend")
		if readFile(t, "CHANGELOG.md") != history {
			t.Errorf("%q was modified", history)
		}
	}
	for _, style := range append(changelog.Styles(), "default") {
		runLine(t, cli.ExitSuccess, "old.json old.json --old-version 1.0.0 --new-version 1.1.0 -o notes.md --style "+style)
	}
}

func TestAcceptedIDCoversOnlyItsPaths(t *testing.T) {
	t.Chdir(t.TempDir())
	const host, port = "attribute \"host\" {\ntype = string\noptional = true\n}\n", "attribute \"port\" {\ntype = string\noptional = true\n}\n"
	writeSchema := func(name, shape string, sharing ...string) {
		schema := "package \"shop\" {}\nshape \"conn\" {\n" + shape + "}\n"
		for _, resource := range []string{"alpha", "beta", "prod"} {
			body := host + port
			if strings.Contains(strings.Join(sharing, " "), resource) {
				body = "shape = \"conn\"\n"
			}
			schema += "resource \"shop_" + resource + "\" {\nblock \"conn\" {\n" + body + "}\n}\n"
		}
		writeFile(t, name, schema)
	}
	writeSchema("release.hcl", host+port, "alpha", "beta", "prod")
	const gate = " --fail-on breaking --accept accepted.txt"
	acceptedID := "ec39201f33da"
	writeSchema("next.hcl", host, "beta")
	writeFile(t, "accepted.txt", acceptedID+" Agreed.\n")
	runLine(t, cli.ExitSuccess, "release.hcl next.hcl"+gate)
	for _, sharing := range []string{"beta prod", "alpha beta prod"} {
		writeSchema("next.hcl", host, sharing)
		id := runJSON(t, cli.ExitSuccess, "release.hcl", "next.hcl").Changes[0].ID
		_, stderr := runLine(t, cli.ExitCheckFailed, "release.hcl next.hcl"+gate)
		assertContains(t, stderr, "replace "+acceptedID+" with "+id)
		acceptedID = id
		writeFile(t, "accepted.txt", acceptedID+" Agreed.\n")
		runLine(t, cli.ExitSuccess, "release.hcl next.hcl"+gate)
	}
}

func TestAcceptedIDCoversOnlyItsSymbols(t *testing.T) {
	t.Chdir(t.TempDir())
	for directory, removedCount := range map[string]int{"old": 0, "agreed": 11, "later": 15} {
		var code string
		for i := range 20 {
			code += fmt.Sprintf("class Box%d:\n    def keep(self):\n        pass\n", i)
			if i >= removedCount {
				code += "    def close(self):\n        pass\n"
			}
		}
		writeFile(t, directory+"/lib/__init__.py", code)
	}
	var accepted string
	for _, change := range runJSON(t, cli.ExitSuccess, "old", "agreed").Changes {
		accepted += change.ID + " Agreed.\n"
	}
	writeFile(t, "accepted.txt", accepted)
	runLine(t, cli.ExitSuccess, "old agreed --fail-on breaking --accept accepted.txt")
	runLine(t, cli.ExitCheckFailed, "old later --fail-on breaking --accept accepted.txt")
}

func TestSensitiveValuesAreMaskedInEveryFormat(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, facts := range []struct{ old, new string }{
		{`default = "madeup1"`, `default = "madeup2"`},
		{``, `default = "madeup2"`},
		{`one_of = ["madeup1", "madeup2"]`, `one_of = ["madeup2", "madeup3"]`},
		{"description = \"Defaults to `madeup1`.\"", "description = \"Defaults to `madeup2`.\""},
		{`description = "The default password is madeup1."`, `description = "If unset, 'madeup2' is used."`},
		{"description = \"Valid values are `madeup1` or `madeup2`.\"", "description = \"Must be one of:\\n* `madeup2` - Two.\\n* `madeup3` - Three.\""},
	} {
		writeFile(t, "old.hcl", fmt.Sprintf(boxSchema, "sensitive = true\n"+facts.old))
		writeFile(t, "new.hcl", fmt.Sprintf(boxSchema, "sensitive = true\n"+facts.new))
		for _, format := range []string{"markdown", "text", "json", "html", "github", "junit"} {
			if stdout, stderr := runLine(t, cli.ExitSuccess, "old.hcl new.hcl -f "+format); strings.Contains(stdout+stderr, "madeup") {
				t.Errorf("%s leaks a value:\n%s", format, stdout)
			}
		}
		stdout, _ := runLine(t, cli.ExitSuccess, "old.hcl new.hcl -f json")
		assertContains(t, stdout, "(sensitive value)")
	}
}

func TestBumpGateNamesTheOriginOfEachVersion(t *testing.T) {
	writeReleases(t)
	const lock = "provider \"registry.terraform.io/example/test\" {\nversion = %q\n}\n"
	writeFile(t, "test-1.0.0-schema.json", readFile(t, "old.json"))
	writeFile(t, "test-1.0.1-schema.json", readFile(t, "removed.json"))
	_, stderr := runLine(t, cli.ExitCheckFailed, "test-1.0.0-schema.json test-1.0.1-schema.json --fail-on bump")
	assertContains(t, stderr, "old version 1.0.0 is from the file name")

	writeFile(t, ".terraform.lock.hcl", fmt.Sprintf(lock, "6.24.0"))
	_, stderr = runLine(t, cli.ExitInvalidInput, "old.json ./removed.json --fail-on bump")
	assertContains(t, stderr, "two different schemas", "--old-version")
	runGit(t, "init -q", "add .", "commit -qm first", "tag v1.4.0")
	writeFile(t, ".terraform.lock.hcl", fmt.Sprintf(lock, "6.25.0"))
	_, stderr = runLine(t, cli.ExitCheckFailed, "v1.4.0:old.json removed.json --fail-on bump")
	assertContains(t, stderr, "old version 6.24.0 is from the lock file")

	runLine(t, cli.ExitCheckFailed, "old.json removed.json --fail-on bump --old-version 2.0.0-rc.2 --new-version 2.0.0-rc.1")
	runLine(t, cli.ExitSuccess, "old.json removed.json --fail-on bump --old-version 2.0.0-rc.2 --new-version 2.0.0-rc.10")
	for directory, release := range map[string]struct{ version, code string }{"p1": {"1.0.0.post1", "def gone(): ...\n"}, "p2": {"1.0.1", ""}} {
		writeFile(t, directory+"/pyproject.toml", "[project]\nname = \"lib\"\nversion = \""+release.version+"\"\n")
		writeFile(t, directory+"/lib/__init__.py", "def kept(): ...\n"+release.code)
	}
	runLine(t, cli.ExitCheckFailed, "p1 p2 --fail-on bump")
}

func TestSensitiveDefaultsAreMaskedInHunks(t *testing.T) {
	t.Chdir(t.TempDir())
	const schema = `{"name": "test", "version": "1.0.0", "resources": {"test:index:Db": {"inputProperties": {"password": {"type": "string", "secret": true, "default": %q}}}}}`
	writeFile(t, "old.json", fmt.Sprintf(schema, "madeup1"))
	writeFile(t, "new.json", fmt.Sprintf(schema, "madeup2"))
	for _, format := range []string{"files", "html"} {
		stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json -t pulumi-python,pulumi-typescript,pulumi-go,pulumi-schema -f "+format)
		assertCounts(t, stdout, map[string]int{"madeup": 0})
		assertContains(t, stdout, "sensitive value")
	}
	stdout, stderr := runLine(t, cli.ExitInvalidInput, "old.json new.json -t pulumi-python -f patch")
	assertCounts(t, stdout+stderr, map[string]int{"madeup": 0, "--show-sensitive": 1})
	stdout, _ = runLine(t, cli.ExitSuccess, "old.json new.json -t pulumi-python -f patch --show-sensitive")
	assertContains(t, stdout, "madeup2")
}

func TestGateRejectsAnEmptySchema(t *testing.T) {
	writeReleases(t)
	writeFile(t, "empty.json", `{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/example/test": {}}}`)
	for sides, message := range map[string]string{"empty.json old.json": "OLD declares nothing", "old.json empty.json": "NEW declares nothing"} {
		_, stderr := runLine(t, cli.ExitInvalidInput, sides+" --fail-on bump --old-version 1.0.0 --new-version 2.0.0")
		assertContains(t, stderr, message)
		runLine(t, cli.ExitSuccess, sides)
	}
	runLine(t, cli.ExitInvalidInput, "empty.json old.json --fail-on breaking")
	runLine(t, cli.ExitCheckFailed, "old.json empty.json --fail-on breaking")
}

func TestGateRejectsASyntaxErrorInTypeScript(t *testing.T) {
	for _, name := range []string{"index.ts", "index.tsx", "index.d.ts"} {
		t.Chdir(t.TempDir())
		writeFile(t, "old/"+name, "export interface Box {\n  size?: number;\n}\n")
		writeFile(t, "new/"+name, "export interface Box {\n  size?: number;\n  label?: = string;\n}\n")
		_, stderr := runLine(t, cli.ExitInvalidInput, "old new --fail-on breaking")
		assertContains(t, stderr, name, "syntax error on line 3")
	}
}
