package compare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// fixture is a file of canonical HCL in which "-" starts the lines of the old release and "+" those
// of the new. Each line that starts with "=" is a change, as [summarizeChanges] writes it, and there are no others.
type fixture struct {
	before, after *model.Package
	expected      []string
}

func readFixture(t *testing.T, file string) (f fixture) {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var before, after strings.Builder
	for line := range strings.Lines(string(content)) {
		if line[0] == '=' {
			f.expected = append(f.expected, strings.TrimSpace(line[1:]))
		}
		if line[0] == ' ' || line[0] == '-' {
			before.WriteString(line[1:])
		}
		if line[0] == ' ' || line[0] == '+' {
			after.WriteString(line[1:])
		}
	}
	slices.Sort(f.expected)
	f.before, f.after = schematest.LoadPackage(t, before.String()), schematest.LoadPackage(t, after.String())
	return f
}

func comparePackages(t *testing.T, before, after *model.Package, targets ...string) *diff.Report {
	t.Helper()
	report, err := Compare(before, after, targets...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func summarizeChanges(r *diff.Report) (lines []string) {
	for _, c := range r.Changes {
		breaks := strings.NewReplacer(
			strings.Join(r.Consumers, " "), "all",
			"pulumi-python pulumi-typescript pulumi-go", "pulumi",
			"cdktf-typescript cdktf-python cdktf-go", "cdktf",
		).Replace(strings.Join(c.Breaks, " "))
		words := []string{c.Rule, c.Path, c.Severity.String(), breaks}
		if c.Guess {
			words = append(words, "guess")
		}
		if c.FromDocs {
			words = append(words, "documented")
		}
		if c.AlsoAt != nil {
			words = append(append(words, "also"), c.AlsoAt...)
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	slices.Sort(lines)
	return lines
}

// Every rule runs on every fixture, so a rule that fires where it should not fails another's fixture.
func TestFixtures(t *testing.T) {
	files, _ := filepath.Glob("testdata/*/*.txt")
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			f := readFixture(t, file)
			report := comparePackages(t, f.before, f.after)
			if actual := summarizeChanges(report); !slices.Equal(actual, f.expected) {
				t.Errorf("got:\n%s\nexpected:\n%s", strings.Join(actual, "\n"), strings.Join(f.expected, "\n"))
			}
			checkReportInvariants(t, report)
			checkSymbolFilter(t, f.before, f.after)
			back := comparePackages(t, f.after, f.before)
			if checkReportInvariants(t, back); len(back.Changes) == 0 {
				t.Error("the way back has no changes")
			}
			again := readFixture(t, file)
			for _, same := range [][2]*model.Package{{f.before, again.before}, {f.after, again.after}} {
				if actual := summarizeChanges(comparePackages(t, same[0], same[1])); actual != nil {
					t.Errorf("a release differs from itself: %q", actual)
				}
			}
		})
	}
}

// checkReportInvariants holds a report to what every reader of it relies on.
func checkReportInvariants(t *testing.T, r *diff.Report) {
	t.Helper()
	ids := map[string]bool{}
	for _, c := range r.Changes {
		switch _, err := diff.FindRule(c.Rule, Rules()); {
		case err != nil:
			t.Error(err)
		case ids[c.ID]:
			t.Errorf("%s %s: the id is taken", c.Rule, c.Path)
		case (c.Severity == diff.Breaking) != (len(c.Breaks) > 0) || len(c.Breaks) != len(c.Verdicts):
			t.Errorf("%s %s is %s, and breaks %q with %d verdicts", c.Rule, c.Path, c.Severity, c.Breaks, len(c.Verdicts))
		case c.Severity >= diff.Risky && c.Upgrade == "":
			t.Errorf("%s %s has no upgrade step", c.Rule, c.Path)
		case len(c.Paths) != 1+len(c.AlsoAt):
			t.Errorf("%s %s has %d paths", c.Rule, c.Path, len(c.Paths))
		case strings.Contains(c.Message+c.Upgrade, "%!") || !strings.HasSuffix(c.Message, "."):
			t.Errorf("%s %s says %q, %q", c.Rule, c.Path, c.Message, c.Upgrade)
		}
		ids[c.ID] = true
	}
}

func TestEveryRuleHasItsFixture(t *testing.T) {
	files, _ := filepath.Glob("testdata/rules/*.txt")
	if len(files) != len(Rules()) {
		t.Errorf("%d fixtures for %d rules", len(files), len(Rules()))
	}
	for _, rule := range Rules() {
		expected := readFixture(t, "testdata/rules/"+rule.ID+".txt").expected
		if !slices.ContainsFunc(expected, func(line string) bool { return strings.HasPrefix(line, rule.ID+" ") }) {
			t.Errorf("the fixture of %s does not show it", rule.ID)
		}
	}
}
