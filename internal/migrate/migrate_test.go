package migrate

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/usage"
	"github.com/schemagen/schemagen/model"
)

type files = map[string]string

type releases struct{ old, new *model.Package }

func loadReleases(t *testing.T, text string) releases {
	t.Helper()
	before, after := schematest.SplitReleases(t, text)
	return releases{before, after}
}

// planFix plans the edits to a directory, and returns the warnings on what is left.
func (r releases) planFix(t *testing.T, directory string) (plan *Plan, remaining string) {
	t.Helper()
	report, err := compare.Compare(r.old, r.new, "terraform")
	requireSuccess(t, err)
	relate := func(sources *usage.Sources) *usage.Upgrade {
		index, err := sources.NewIndex(r.old)
		requireSuccess(t, err)
		return index.NewUpgrade(r.new, report)
	}
	sources, diagnostics := usage.ReadSources([]string{directory})
	requireSuccess(t, diagnostics.Err())
	plan, err = NewPlan(sources, []*usage.Upgrade{relate(sources)})
	requireSuccess(t, err)
	edited, err := sources.ReloadConfiguration(plan.Overlay)
	requireSuccess(t, err)
	return plan, plan.ListRemainingChanges(relate(edited).FilterReport()).Error()
}

// fixDirectory edits a directory, and checks that a second run changes nothing.
func (r releases) fixDirectory(t *testing.T, directory string) (remaining string) {
	t.Helper()
	plan, remaining := r.planFix(t, directory)
	requireSuccess(t, plan.Write())
	if again, _ := r.planFix(t, directory); len(again.Files) > 0 {
		t.Errorf("a second run edits:\n%s", again.FormatPatch())
	}
	return remaining
}

func requireSuccess(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	requireSuccess(t, err)
	return string(content)
}

func enterDirectory(t *testing.T, inputs files) {
	t.Helper()
	t.Chdir(t.TempDir())
	schematest.WriteFiles(t, inputs)
}

const boxReleases = `
resource "test_box" {
- attribute "colour" {; type = string; optional = true; successor = "paint"; }
+ attribute "paint" {; type = string; optional = true; }
- attribute "unlocked" {; type = bool; optional = true; successor = "lock_enabled"; successor_inverted = true; }
+ attribute "lock_enabled" {; type = bool; optional = true; }
- attribute "sealed" {; type = bool; optional = true; successor = "seal"; successor_values = [[true, "On"], [false, "Off"]]; }
+ attribute "seal" {; type = string; optional = true; }
- attribute "cores" {; type = number; optional = true; successor = "cpu.count"; }
- attribute "threads" {; type = number; optional = true; successor = "cpu.threads"; }
  block "cpu" {; nesting = "list"; max_items = 1
    attribute "count" {; type = number; optional = true; }
    attribute "threads" {; type = number; optional = true; }
-   attribute "vendor" {; type = string; optional = true; successor = "vendor"; }
  }
+ attribute "vendor" {; type = string; optional = true; }
- block "tag" {; nesting = "set"; attribute "name" {; type = string; optional = true; }; }
+ attribute "tag" {; nesting = "list"; optional = true; attribute "name" {; type = string; optional = true; }; }
- block "lid" {; nesting = "list"; max_items = 1; attribute "hinge" {; type = string; optional = true; }; }
+ attribute "lid" {; nesting = "single"; optional = true; attribute "hinge" {; type = string; optional = true; }; }
- attribute "shelf" {; nesting = "list"; optional = true; attribute "a" {; type = string; optional = true; }; attribute "b" {; type = string; optional = true; }; }
+ block "shelf" {; nesting = "list"; attribute "a" {; type = string; optional = true; }; attribute "b" {; type = string; optional = true; }; }
- block "knob" {; nesting = "list"; successor = "handle"; attribute "size" {; type = number; optional = true; }; }
+ block "handle" {; nesting = "list"; attribute "size" {; type = number; optional = true; }; }
- attribute "zone" {; type = string; optional = true; deprecated = "Use zones instead."; }
+ attribute "zones" {; type = list(string); optional = true; }
- attribute "filter" {; type = string; optional = true; }
+ attribute "filter" {; type = set(string); optional = true; }
- attribute "ranges" {; type = string; optional = true; description = "A comma-separated list."; }
+ attribute "ranges" {; type = set(string); optional = true; }
- attribute "site_names" {; type = set(string); optional = true; deprecated = "Use the ` + "`site`" + ` block instead."; }
+ block "site" {; nesting = "list"; attribute "name" {; type = string; required = true; }; attribute "port" {; type = number; optional = true; }; }
- attribute "region" {; type = string; optional = true; deprecated = "This field is no longer used and will be removed."; }
- attribute "finish" {; type = string; optional = true; successor = "coat"; }
+ attribute "coat" {; type = string; optional = true; one_of = ["matte"]; }
- attribute "weight" {; type = map(number); optional = true; }
- block "wheel" {; nesting = "list"; attribute "size" {; type = number; optional = true; }; }
  block "drawer" {; nesting = "list"
-   attribute "depth" {; type = number; optional = true; }
  }
- block "log" {; nesting = "list"; deprecated = "Use active_log instead."; attribute "enabled" {; type = bool; optional = true; default = true; }
-   attribute "level" {; type = string; optional = true; }; attribute "color" {; type = bool; optional = true; }; }
+ block "active_log" {; nesting = "list"; attribute "level" {; type = string; optional = true; }; }
- attribute "policies_enabled" {; type = bool; optional = true; deprecated = "Use policies instead."; }
+ attribute "policies" {; type = string; optional = true; one_of = ["Disabled", "Enabled", "Partial"]; }
- attribute "retention_days" {; type = number; optional = true; deprecated = "Use backup_retention_days instead."; }
+ attribute "backup_retention_days" {; type = number; optional = true; }
- attribute "style" {; type = string; optional = true; one_of = ["Unix", "unix", "ntfs", "fat"]; }
+ attribute "style" {; type = string; optional = true; one_of = ["unix", "ntfs"]; }
}
resource "test_jar" {
  attribute "public" {; type = bool; optional = true
-   default = true
+   default = false
  }
}
resource "test_pot" {
- attribute "tier" {; type = string; optional = true; default = "basic"; }
+ attribute "tier" {; type = string; required = true; }
}
resource "test_vat" {
- attribute "lid_disabled" {; type = bool; optional = true; default = false; }
+ attribute "lid_disabled" {; type = bool; optional = true; default = true; deprecated = "Use lid_enabled instead."; }
+ attribute "lid_enabled" {; type = bool; optional = true; }
}
resource "test_urn" {
- attribute "closed" {; type = bool; optional = true; default = false; successor = "open"; successor_inverted = true; }
+ attribute "open" {; type = bool; optional = true; default = false; }
}
resource "test_tin" {
+ successor = "test_jar"
+ deprecated = true
}
-resource "test_crate" {; successor = "test_case"; attribute "size" {; type = number; optional = true; }; }
+resource "test_case" {; moved_from = ["test_crate"]; attribute "size" {; type = number; optional = true; }; }
-resource "test_sack" {; successor = "test_bag"; attribute "cloth" {; type = string; optional = true; }; attribute "rope" {; type = bool; optional = true; }; }
+resource "test_bag" {; attribute "cloth" {; type = string; optional = true; }; }
-resource "test_keg" {; deprecated = "Use test_jar instead."; attribute "public" {; type = bool; optional = true; default = true; }; attribute "tap" {; type = bool; optional = true; }; }
`

// TestEdits reads each case like a patch: a line with "-" is only before the edits, and one with "+" only after.
func TestEdits(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	entries, err := os.ReadDir("testdata")
	requireSuccess(t, err)
	for _, entry := range entries {
		sides, expectedRemaining := map[byte]string{}, 0
		for line := range strings.Lines(readFile(t, "testdata/"+entry.Name())) {
			for _, side := range []byte("-+") {
				if line[0] == side || line[0] == ' ' || line == "\n" {
					sides[side] += line[min(1, len(line)-1):]
				}
			}
			expectedRemaining += strings.Count(line, "# remains")
		}
		for name, newline := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(entry.Name()+"/"+name, func(t *testing.T) {
				mark := map[string]string{"CRLF": "\ufeff"}[name]
				enterDirectory(t, files{"main.tf": mark + strings.ReplaceAll(sides['-'], "\n", newline)})
				remaining := schemas.fixDirectory(t, ".")
				if actual := readFile(t, "main.tf"); actual != mark+strings.ReplaceAll(sides['+'], "\n", newline) {
					t.Errorf("the result is\n%s", actual)
				}
				if strings.Count(remaining, "was not fixed") != expectedRemaining {
					t.Errorf("expected %d remaining:\n%s", expectedRemaining, remaining)
				}
			})
		}
	}
}

func TestATypeThatACallerImportsIsListed(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	const child = `resource "test_crate" "a" {}`
	enterDirectory(t, files{"main.tf": "module \"m\" { source = \"./m\" }\nimport {\nto = module.m.test_crate.a\nid = 1\n}\n", "m/main.tf": child})
	if remaining := schemas.fixDirectory(t, "."); readFile(t, "m/main.tf") != child || !strings.Contains(remaining, "names its old type") {
		t.Errorf("expected no edit and a reason, got:\n%s", remaining)
	}
}

func TestReadOnlyFilesAreListed(t *testing.T) {
	const box = `resource "test_box" "a" { colour = 1 }`
	inputs := files{
		"root/main.tf":   "module \"far\" { source = \"a/b/c\" }\nmodule \"near\" { source = \"../near\" }",
		"root/a.tf.json": `{"resource": {"test_box": {"a": {"colour": 1}}}}`, "near/main.tf": box, "root/.terraform/far/main.tf": box,
		"root/.terraform/modules/modules.json": `{"Modules": [{"Key": "far", "Source": "a/b/c", "Dir": ".terraform/far"}]}`,
	}
	schemas := loadReleases(t, boxReleases)
	enterDirectory(t, inputs)
	remaining := schemas.fixDirectory(t, "root")
	for name, content := range inputs {
		if readFile(t, name) != content {
			t.Errorf("%s was edited", name)
		}
	}
	for _, expected := range []string{"far/main.tf:1:", "installed module", "a.tf.json:1:", "JSON syntax", "near/main.tf:1:", "outside the --used-by paths"} {
		if !strings.Contains(remaining, expected) {
			t.Errorf("no %q in:\n%s", expected, remaining)
		}
	}
}

var severalFiles = files{
	"a/main.tf":     "resource \"test_crate\" \"c\" {}\nresource \"test_box\" \"a\" {\n  colour = 1\n}\n",
	"a/override.tf": "resource \"test_box\" \"a\" {\n  colour = 2\n}\n",
	"a/out puts.tf": "-> ../shared.txt",
	"shared.txt":    "output \"o\" { value = [test_crate.c.size, test_box.a.colour] }",
}

func TestAnInterruptedRunIsCompleted(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	for writtenSet := range 1 << 3 {
		enterDirectory(t, severalFiles)
		plan, _ := schemas.planFix(t, ".")
		if len(plan.Files) != 3 {
			t.Fatalf("the plan edits %d files, expected 3", len(plan.Files))
		}
		for i, file := range plan.Files {
			if writtenSet&(1<<i) != 0 {
				requireSuccess(t, (&Plan{Files: []EditedFile{file}}).Write())
			}
		}
		if remaining := schemas.fixDirectory(t, "."); remaining != "" {
			t.Errorf("after the files %03b there remains %s", writtenSet, remaining)
		}
		for _, file := range plan.Files {
			if actual := readFile(t, file.Name); actual != string(file.New) {
				t.Errorf("after the files %03b, %s is\n%s", writtenSet, file.Name, actual)
			}
		}
	}
}

func TestGitAppliesThePatch(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	enterDirectory(t, severalFiles)
	plan, _ := schemas.planFix(t, ".")
	command := exec.Command("git", "apply")
	command.Stdin = strings.NewReader(string(plan.FormatPatch()))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, output, plan.FormatPatch())
	}
	for _, file := range plan.Files {
		if actual := readFile(t, file.Name); actual != string(file.New) {
			t.Errorf("%s is\n%s", file.Name, actual)
		}
	}
}

func TestAFileThatChangedIsNotOverwritten(t *testing.T) {
	schemas := loadReleases(t, boxReleases)
	enterDirectory(t, severalFiles)
	plan, _ := schemas.planFix(t, ".")
	schematest.WriteFiles(t, files{"a/main.tf": "# Newer."})
	if err := plan.Write(); err == nil || readFile(t, "a/main.tf") != "# Newer." {
		t.Errorf("the write returned %v, and left %q", err, readFile(t, "a/main.tf"))
	}
}
