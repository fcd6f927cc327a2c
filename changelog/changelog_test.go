package changelog

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/load"
	"github.com/schemagen/schemagen/internal/schemaedit"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func renderFormat(t *testing.T, name string, d *Document) string {
	t.Helper()
	var out strings.Builder
	format, err := FindFormat(name)
	if err == nil {
		err = format.Write(&out, d)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func newDocument(changes ...diff.Change) *Document {
	return &Document{Report: diff.NewReport(diff.Release{Name: "test", Version: "1.0.0"}, diff.Release{Name: "test", Version: "2.0.0"}, changes)}
}

func newEditedDocument(t *testing.T) *Document {
	t.Helper()
	schema := schemaedit.NewTerraformSchema(1, 300)
	read := func() *model.Package {
		pkg, _ := load.ReadPackage("-", load.Options{Stdin: strings.NewReader(string(schema.JSON()))})
		return pkg
	}
	before := read()
	schema.Edit(280)
	report, err := compare.Compare(before, read())
	if err != nil {
		t.Fatal(err)
	}
	return &Document{Report: report, FullDocs: true}
}

func TestNotesListEveryChange(t *testing.T) {
	d := newEditedDocument(t)
	for _, format := range []string{"markdown", "text", "junit"} {
		notes := renderFormat(t, format, d)
		for _, c := range d.Changes {
			if at := c.Paths[0]; !strings.Contains(notes, at.Owner.Name) || !strings.Contains(notes, at.Field) && c.Rule != "symbol-renamed" {
				t.Errorf("%s lacks %s", format, c.Path)
			}
			if format != "markdown" && c.Severity >= diff.Risky && !strings.Contains(notes, c.ID) {
				t.Errorf("%s lacks the id of %s", format, c.Path)
			}
		}
		if again := renderFormat(t, format, newEditedDocument(t)); again != notes {
			t.Errorf("%s differs between runs", format)
		}
	}
}

func TestNotesMergeRepeatedChanges(t *testing.T) {
	schema := func(fields string) *model.Package {
		return schematest.LoadPackage(t, "resource \"test_box\" {\n"+fields+"}\ndata \"test_box\" {\n"+fields+"}\n")
	}
	field := func(name, more string) string {
		return fmt.Sprintf("attribute %q {\ntype = string\noptional = true\n%s\n}\n", name, more)
	}
	before, after := field("gone", "")+field("zone", "computed = true"), field("zone", "")
	for _, name := range []string{"a", "b", "c"} {
		before += field(name, `description = "The `+name+`. Ask first."`)
		after += field(name, `description = "The `+name+`"`)
	}
	report, err := compare.Compare(schema(before), schema(after))
	if err != nil {
		t.Fatal(err)
	}
	notes := renderFormat(t, "markdown", &Document{Report: report})
	for text, expected := range map[string]int{
		"`gone` was removed": 1, "The same goes for `data.test_box`": 2, "`Gone` (Go) is removed": 1,
		"Ask first": 1, "6 descriptions changed": 1, "Still valid in HCL, but risky": 1, "Safe in HCL": 0,
	} {
		if actual := strings.Count(notes, text); actual != expected {
			t.Errorf("%q is there %d times, expected %d:\n%s", text, actual, expected, notes)
		}
	}
}

func TestTruncatedNotesKeepTotals(t *testing.T) {
	d := newEditedDocument(t)
	for _, format := range []string{"markdown", "text"} {
		d.MaxSize = 0
		whole, lastHidden := renderFormat(t, format, d), len(d.Changes)
		for d.MaxSize = 120; d.MaxSize < 2*len(whole); d.MaxSize = d.MaxSize*3/2 + 1 {
			notes, hidden := renderFormat(t, format, d), 0
			if match := regexp.MustCompile(`(\d+) more changes? not shown`).FindStringSubmatch(notes); match != nil {
				hidden, _ = strconv.Atoi(match[1])
			}
			if len(notes) > d.MaxSize || !strings.Contains(notes, d.formatTotals()) || hidden > lastHidden || strings.Count(notes, "```")%2 != 0 {
				t.Fatalf("%s in %d bytes:\n%s", format, d.MaxSize, notes)
			}
			if d.MaxSize > 500 {
				lastHidden = hidden
			}
		}
		if d.MaxSize = len(whole); renderFormat(t, format, d) != whole {
			t.Errorf("%s is shortened though it fits", format)
		}
	}
}

var markupSamples = []string{
	"`", "``", "```", "\n", "\r", " ", "word", "<script>", "</details>", "<!--", "]]>", "[a](b)", "![a](b)", "*", "**", "_", "~~", "# ", "- ", "1. ", "> ",
	"|", "\\", "&lt;", "@team", "#12", "\x1b[31m", "\x00", "\u202e", "::error::", "%0A", ",", "---", "===", "    ",
}

func generateMarkup(random *rand.Rand) string {
	text := "x"
	for range 1 + random.IntN(6) {
		text = markupSamples[random.IntN(len(markupSamples))] + text + markupSamples[random.IntN(len(markupSamples))]
	}
	return text
}

// For any schema, the page has the same elements, and each CI format stays well formed.
func TestUserTextIsEscaped(t *testing.T) {
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	tags := regexp.MustCompile(`<[^>]*>`)
	structure := func(d *Document) string {
		var page strings.Builder
		if err := renderer.Convert([]byte(renderFormat(t, "markdown", d)), &page); err != nil {
			t.Fatal(err)
		}
		return strings.NewReplacer("<code>", "", "</code>", "").Replace(strings.Join(tags.FindAllString(page.String(), -1), ""))
	}
	with := func(text func() string) *Document {
		return newDocument(diff.Change{
			Rule: "field-removed", Severity: diff.Breaking, Breaks: []string{diff.Terraform}, Path: text(), Message: "Argument " + diff.Code(text()) + " was removed.",
			Detail: "Text " + text(), Accepted: text(), Example: &diff.Example{Language: "hcl", Before: text(), After: text()}, Pos: model.Position{File: text()},
			Uses: []diff.UsageLocation{{Address: text(), File: text(), Line: 1}},
		}, diff.Change{Rule: "docs-changed", Severity: diff.Docs, Path: "a", Message: "It changed.", Prose: true, New: "Text " + text()})
	}
	expected, random := structure(with(func() string { return "plain" })), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		d := with(func() string { return generateMarkup(random) })
		if actual := structure(d); actual != expected {
			t.Fatalf("got %s\nexpected %s\nfrom %s", actual, expected, renderFormat(t, "markdown", d))
		}
		if github := renderFormat(t, "github", d); !regexp.MustCompile(`\A(::(notice|error) [^:\r\n]*::[^\r\n]*\n){2}\z`).MatchString(github) {
			t.Fatalf("annotations: %q", github)
		}
		if err := xml.Unmarshal([]byte(renderFormat(t, "junit", d)), new(struct{})); err != nil {
			t.Fatal(err)
		}
		if text := renderFormat(t, "text", d); strings.ContainsAny(text, "\x1b\x00\r\u202e") {
			t.Fatalf("text: %q", text)
		}
	}
}

func TestChangedWords(t *testing.T) {
	for _, c := range [][3]string{
		{"The size in inches.", "The size in metres.", "The size in [-inches.-] {+metres.+}"},
		{"a b c d e f g h old", "a b c d e f g h new", "… d e f g h [-old-] {+new+}"},
		{"Use ipv4 or v6.", "Use ipv4.", "Use [-ipv4 or v6.-] {+ipv4.+}"},
		{"", "New text.", "{+New text.+}"},
		{"One  line", "One\nline", "Only its formatting changed."},
	} {
		if actual := newTextRenderer(false).renderWordDiff(&diff.Change{Old: c[0], New: c[1]}); actual != c[2] {
			t.Errorf("got %q, expected %q", actual, c[2])
		}
	}
}

func FuzzChangedWords(f *testing.F) {
	f.Add("one two, three four", "one too three fou r")
	f.Fuzz(func(t *testing.T, before, after string) {
		var sides [2][]string
		for _, p := range diffWords(before, after) {
			if p.operation != insertOperation {
				sides[0] = append(sides[0], p.text)
			}
			if p.operation != deleteOperation {
				sides[1] = append(sides[1], p.text)
			}
		}
		actual, expected := strings.Join(sides[0], " ")+"|"+strings.Join(sides[1], " "), collapseWhitespace(before)+"|"+collapseWhitespace(after)
		if actual != expected && collapseWhitespace(before) != collapseWhitespace(after) && !strings.Contains(actual, "…") {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	})
}

func TestCIFormatsReportGateFailures(t *testing.T) {
	d := newDocument(
		diff.Change{Rule: "a", Severity: diff.Breaking, Path: "x", Pos: model.Position{File: "x.hcl", Line: 3}},
		diff.Change{Rule: "b", Severity: diff.Breaking, Path: "y", Accepted: "Agreed."},
		diff.Change{Rule: "c", Severity: diff.Risky, Path: "z"},
		diff.Change{Rule: "d", Severity: diff.Compatible, Path: "w"},
	)
	for gate, failures := range map[diff.Gate]int{"": 1, diff.FailOnRisky: 2, diff.FailOnBump: 0} {
		d.Gate = gate
		if github := renderFormat(t, "github", d); strings.Count(github, "::error ") != failures || !strings.Contains(github, " file=x.hcl,line=3,") {
			t.Errorf("gate %q:\n%s", gate, github)
		}
		if junit := renderFormat(t, "junit", d); !strings.Contains(junit, fmt.Sprintf(`tests="4" failures="%d" skipped="1"`, failures)) {
			t.Errorf("gate %q:\n%s", gate, junit)
		}
	}
}

func TestPrepend(t *testing.T) {
	d := newDocument()
	prepend := func(content string) (string, bool) {
		updated, edited, err := Prepend("CHANGELOG.md", []byte(content), d)
		if err != nil {
			t.Fatal(err)
		}
		return string(updated), edited
	}
	release, _ := prepend("")
	for content, expected := range map[string]string{
		"Older notes.\n":                           "@\nOlder notes.\n",
		"# Changelog":                              "# Changelog\n\n@",
		"# 1.0.0\n":                                "@\n# 1.0.0\n",
		"## 12.0.0\n## 2.0.0-rc.1\n":               "@\n## 12.0.0\n## 2.0.0-rc.1\n",
		"## Unreleased\n- x\n## [1.0.0]\n":         "## Unreleased\n- x\n\n@\n## [1.0.0]\n",
		"Log\n===\n\n1.0.0\n-----\n":               "Log\n===\n\n@\n1.0.0\n-----\n",
		"---\ntitle: Log\n---\n\nOld.\n":           "---\ntitle: Log\n---\n\n@\nOld.\n",
		"<!--\n## 0.0.0\n-->\n\n## 1.0.0\n":        "<!--\n## 0.0.0\n-->\n\n@\n## 1.0.0\n",
		"## Unreleased\n### TLS 1.3\n\n## 1.0.0\n": "## Unreleased\n### TLS 1.3\n\n@\n## 1.0.0\n",
		"## 1.0.0\n### Preparing for 2.0.0\n":      "@\n## 1.0.0\n### Preparing for 2.0.0\n",
		"# Log\n```\n# 2.0.0\n```\n":               "# Log\n```\n# 2.0.0\n```\n\n@",
		"\ufeff## 1.0.0\r\n":                       "\ufeff" + strings.ReplaceAll(release, "\n", "\r\n") + "\r\n## 1.0.0\r\n",
	} {
		once, _ := prepend(content)
		if secondOutput, edited := prepend(once); once != strings.Replace(expected, "@", release, 1) || secondOutput != once || edited {
			t.Errorf("%q became %q, and then %q", content, once, secondOutput)
		}
	}

	d = newDocument(diff.Change{Rule: "a", Path: "x", Message: "Later news."})
	if actual, _ := prepend(release + "\n## 1.0.0\n"); strings.Count(actual, "## test 2.0.0") != 1 || !strings.Contains(actual, "Later news.") {
		t.Errorf("untouched notes were not brought up to date:\n%s", actual)
	}
	for _, own := range []string{strings.Replace(release, "No changes", "Nothing much", 1), "## v2.0.0 (May)\n"} {
		if actual, edited := prepend(own); actual != own || !edited {
			t.Errorf("%q became %q", own, actual)
		}
	}
	if _, _, err := Prepend("CHANGELOG.md", []byte("\xff\xfe#\x00"), d); err == nil {
		t.Error("UTF-8 was added to UTF-16")
	}
}
