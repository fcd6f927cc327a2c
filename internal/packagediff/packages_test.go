package packagediff

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/archive"
	"github.com/schemagen/schemagen/internal/source"
)

type directory map[string]string

func compareDirectories(t testing.TB, before, after directory) *diff.Report {
	t.Helper()
	var sides [2]*archive.Package
	for i, files := range [2]directory{before, after} {
		tree := fstest.MapFS{}
		for name, text := range files {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
		var err error
		if sides[i], err = archive.Open(&source.Source{Name: "directory", IsDirectory: true, Directory: tree}, false); err != nil {
			t.Fatal(err)
		}
	}
	result, err := Compare(sides[0], sides[1], Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Report
}

func formatReport(report *diff.Report) string {
	var text strings.Builder
	for _, c := range report.Changes {
		fmt.Fprintf(&text, "%s %s %s", c.Severity, c.Rule, c.Path)
		if len(c.AlsoAt) > 0 {
			fmt.Fprintf(&text, " +%d", len(c.AlsoAt))
		}
		fmt.Fprintf(&text, "%s: %s\n", strings.Join(append([]string{""}, c.Breaks...), " "), c.Message)
	}
	return text.String()
}

// A fixture's comment is the changelog. In its files, a line that starts with "-" is only in the old
// release and one that starts with "+" only in the new; a file with no line is not in that release.
func readFixture(t *testing.T, name string) (sides [2]directory, expected string) {
	fixture, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	sides = [2]directory{{}, {}}
	for _, file := range fixture.Files {
		for line := range strings.Lines(string(file.Data)) {
			for side, marks := range [2]string{"-+", "+-"} {
				if line[0] != marks[1] {
					sides[side][file.Name] += strings.TrimPrefix(line, marks[:1])
				}
			}
		}
	}
	return sides, string(fixture.Comment)
}

func TestFixtures(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	unseen := map[string]bool{}
	for _, rule := range Rules() {
		unseen[rule.ID] = true
	}
	for _, name := range names {
		sides, expected := readFixture(t, name)
		report := compareDirectories(t, sides[0], sides[1])
		if actual := formatReport(report); os.Getenv("UPDATE") != "" {
			saved, _ := os.ReadFile(name)
			_ = os.WriteFile(name, append([]byte(actual), saved[len(expected):]...), 0o666)
		} else if actual != expected {
			t.Errorf("%s gives\n%sexpected\n%sRun with UPDATE=1 to accept this.", name, actual, expected)
		}
		for _, c := range report.Changes {
			if _, err := diff.FindRule(c.Rule, Rules()); err != nil {
				t.Error(err)
			}
			delete(unseen, c.Rule)
		}
		if same := formatReport(compareDirectories(t, sides[1], sides[1])); same != "" {
			t.Errorf("%s against itself gives\n%s", name, same)
		}
	}
	if len(unseen) > 0 {
		t.Errorf("no fixture shows %v", slices.Sorted(maps.Keys(unseen)))
	}
}

func TestRepeatedBreakIsNotChurn(t *testing.T) {
	before, after := directory{}, directory{}
	for i := range 30 {
		name := fmt.Sprintf("p/thing%d.py", i)
		before[name], after[name] = fmt.Sprintf("def make%d(size: int): ...\n", i), fmt.Sprintf("def make%d(size: str): ...\n", i)
	}
	changes := compareDirectories(t, before, after).Changes
	if len(changes) != 1 || changes[0].Severity != diff.Breaking || changes[0].Count != 30 || len(changes[0].AlsoAt) != 29 {
		t.Errorf("got %+v", changes)
	}
}

func TestCRLFAndByteOrderMark(t *testing.T) {
	sides, expected := readFixture(t, "testdata/python.txtar")
	for name := range sides[1] {
		for _, side := range sides {
			if text := side[name]; strings.HasSuffix(name, ".py") && text != "" {
				side[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
			}
		}
	}
	if actual := formatReport(compareDirectories(t, sides[0], sides[1])); actual != expected {
		t.Errorf("got\n%sexpected\n%s", actual, expected)
	}
}

func FuzzEveryEditIsListed(f *testing.F) {
	f.Add("class A:\n    def f(self, a: int = 1):\n        '''Valid values: `a`'''\n", "class A:\n    def f(self, b): pass # 1.2.3\n")
	f.Add("export interface A { b?: string }", "export namespace n { export class A { b(c: 1): void } }")
	f.Add("package a\ntype A struct{ B int }\n", "package a\nfunc (A) B() {}\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, name := range []string{"a.py", "a.d.ts", "a.go", "a.md"} {
			if changes := compareDirectories(t, directory{name: before}, directory{name: after}).Changes; (len(changes) == 0) != (before == after) {
				t.Errorf("%s has %d changes", name, len(changes))
			}
		}
	})
}

func TestOpaqueFileReportsNoRemoval(t *testing.T) {
	actual := formatReport(compareDirectories(t, directory{"a.go": "package a\nfunc Kept() {}\n"}, directory{"a.go": "package a\nfunc Kept() {\n"}))
	if !strings.HasPrefix(actual, "risky code-changed a.go") || strings.Count(actual, "\n") != 1 {
		t.Errorf("got\n%s", actual)
	}
}

func TestRepeatedEditIsChurnOnlyWhenBehaviorIsPreserved(t *testing.T) {
	for _, test := range []struct {
		before, after string
		expected      diff.Severity
	}{
		{"x = str(a)", "x = builtins.str(a)", diff.Churn},
		{"x = f('a',1)", `x = f("a", 1)`, diff.Churn},
		{"x = 1", "# Generated.\n    x = 1", diff.Churn},
		{"pass", `warnings.warn("""Old.""", DeprecationWarning)` + "\n    pass", diff.Churn},
		{"f(provider_version='1.2.3')", "f(provider_version='1.3.0')", diff.Churn},
		{"f(engine='1.2.3')", "f(engine='1.3.0')", diff.Risky},
		{"f(timeout=30)", "f(timeout=60)", diff.Risky},
		{"f(separator='a b')", "f(separator='a  b')", diff.Risky},
		{"return a == b", "return a != b", diff.Risky},
		{"pass", "trace(\"thing\")\n    pass", diff.Risky},
	} {
		before, after := directory{}, directory{}
		for i := range 4 {
			name := fmt.Sprintf("thing%d.py", i)
			before[name], after[name] = fmt.Sprintf("def f%d():\n    %s\n", i, test.before), fmt.Sprintf("def f%d():\n    %s\n", i, test.after)
		}
		report := compareDirectories(t, before, after)
		if lead := report.Changes[0]; lead.Severity != test.expected || lead.Count < 4 {
			t.Errorf("%q to %q: expected a folded %s change, got\n%s", test.before, test.after, test.expected, formatReport(report))
		}
	}
}

func TestGateRejectsUnreadInput(t *testing.T) {
	withAPI := func(name, content string) directory { return directory{"api.py": "def f(): ...\n", name: content} }
	for name, test := range map[string]struct {
		before, after directory
		expected      string
	}{
		"binaries":        {directory{"terraform-provider-a": "\x00a"}, directory{"terraform-provider-a": "\x00b"}, "no public"},
		"new side":        {withAPI("a.txt", "a"), directory{"a.jar": "\x00"}, "no public"},
		"no declaration":  {directory{"a.js": "run(1)"}, directory{"a.js": "run(2)"}, "no public"},
		"Go":              {withAPI("a.go", "package a\nfunc A() {}\n"), withAPI("a.go", "package a\nfunc A() {\n"), "syntax error"},
		"Python":          {withAPI("a.py", "def a(b): ...\n"), withAPI("a.py", "def a(b]: ...\n"), "syntax error"},
		"TypeScript":      {withAPI("a.d.ts", "export class A {\n"), withAPI("a.d.ts", "export class A {}\n"), "syntax error"},
		"Java":            {withAPI("A.java", "a"), withAPI("A.java", "b"), "no scanner"},
		"Go test fixture": {withAPI("testdata/a.go", "{"), withAPI("testdata/a.go", "{{"), ""},
	} {
		report := compareDirectories(t, test.before, test.after)
		for _, gate := range []diff.Gate{diff.FailOnBreaking, diff.FailOnRisky} {
			if _, err := gate.Check(report); (err == nil) != (test.expected == "") || err != nil && !strings.Contains(err.Error(), test.expected) {
				t.Errorf("%s: --fail-on %s returned %v, expected %q", name, gate, err, test.expected)
			}
		}
	}
}

func TestChangeHasItsLine(t *testing.T) {
	changes := compareDirectories(t, directory{"a.py": "\n\ndef gone(): ...\n"}, directory{"a.py": "\ndef added(): ...\n"}).Changes
	if len(changes) != 2 || changes[0].OldLine != 3 || changes[1].Pos.Line != 2 {
		t.Errorf("got %+v, expected old line 3 and new line 2", changes)
	}
}
