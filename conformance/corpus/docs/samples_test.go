package docs_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

var (
	fileName  = regexp.MustCompile(`^pulumi_\w+/\S+$`)
	paramType = regexp.MustCompile(`:param \S+ `)
	// annotationPattern is a type in a signature. Those follow the plugin, and not the sample's hand-tuned provider.
	annotationPattern = regexp.MustCompile(`(?:: | -> )(?:Optional|pulumi\.(?:In|Out)put)\[.*|_builtins\.`)
)

// diffLines returns each file's added and removed lines, without their indentation and types.
func diffLines(diff string) map[string][]string {
	files := map[string][]string{}
	var name string
	for line := range strings.SplitSeq(diff, "\n") {
		if fileName.MatchString(line) {
			name = line
		} else if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
			text := annotationPattern.ReplaceAllString(paramType.ReplaceAllString(line[1:], ":param "), "")
			// Which line closes a call depends on the order of its arguments.
			if text = strings.TrimLeft(strings.TrimRight(text, " ,)]"), " "); text != "" {
				files[name] = append(files[name], line[:1]+text)
			}
		}
	}
	return files
}

func TestGCPSample(t *testing.T) {
	expected := diffLines(harness.ReadSample(t, "gcp-feature-release.txt"))
	dir := t.TempDir()
	for side, version := range map[string]string{"old": "5.33.0", "new": "5.34.0"} {
		source := harness.GetCorpusPath(t, "samples", "gcp", side)
		harness.Run(t, dir, harness.BuildSchemagen(t), "import", filepath.Join(source, "schema.json"), "--docs", filepath.Join(source, "docs"),
			"--package-name", "gcp", "--package-version", version, "--modules", "compute", "--out", side)
	}
	actual := diffLines(harness.Run(t, dir, harness.BuildSchemadiff(t), "old", "new", "--format", "files", "--target", "pulumi-python"))
	if len(expected) != 3 {
		t.Fatalf("the sample has %d files", len(expected))
	}
	for name, lines := range expected {
		for _, line := range lines {
			if !slices.Contains(actual[name], line) {
				t.Errorf("%s lacks %s", name, line)
			}
		}
	}
	for name, lines := range actual {
		for _, line := range lines {
			// Our constructors pass a new argument on in a line of their own.
			passesOn := strings.HasPrefix(line, `+"`) && slices.Contains(expected[name], "+"+line[strings.LastIndexByte(line, ' ')+1:])
			if strings.Contains(name, "/compute/") && !slices.Contains(expected[name], line) && !passesOn {
				t.Errorf("%s also has %s", name, line)
			}
		}
	}
}

var (
	docstringPattern = regexp.MustCompile(`^\s*(?::param \S+ (\w+):|def (\w+)\()`)
	sampleText       = regexp.MustCompile(`^\+\s*(?:(\* .*)|:param \S+ \w+: (.*))`)
)

// extractDocstrings returns each line of Python, or of a diff of it, with the argument or property whose docs it is in.
func extractDocstrings(source string, visit func(field, line string)) {
	var field string
	for line := range strings.SplitSeq(source, "\n") {
		if match := docstringPattern.FindStringSubmatch(strings.TrimLeft(line, "+-")); match != nil {
			field = match[1] + match[2]
		}
		visit(field, strings.TrimRight(line, " "))
	}
}

func TestAlicloudSample(t *testing.T) {
	sample, source := harness.ReadSample(t, "alicloud-docs-change.txt"), harness.GetCorpusPath(t, "samples", "alicloud")
	sdk := harness.Generate(t, filepath.Join(source, "schema.json"), "pulumi-python", t.TempDir(),
		"--docs", filepath.Join(source, "docs"), "--package-version", "1.0.0", "--modules", "ros,sae")
	ours, checked := map[string]string{}, 0
	extractDocstrings(sample, func(field, line string) {
		if fileName.MatchString(line) {
			clear(ours)
			extractDocstrings(readFile(t, sdk, line), func(field, line string) { ours[field] += line + "\n" })
		} else if match := sampleText.FindStringSubmatch(line); match != nil {
			if checked++; !strings.Contains(ours[field], match[1]+match[2]+"\n") {
				t.Errorf("the docs of %s lack %s", field, line)
			}
		}
	})
	if t.Logf("%d lines are in the right docstring", checked); checked == 0 {
		t.Error("the sample has no bullets")
	}
}
