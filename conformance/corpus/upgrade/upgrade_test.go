// Package upgrade measures --used-by and --fix on real configuration, with "tofu validate" as the oracle.
//
// The configuration is the examples in the old release's docs. MODULES may name a directory with a
// subdirectory for each provider, whose modules and Markdown examples are measured too.
package upgrade

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/upgrades"
	"github.com/schemagen/schemagen/diff"
)

var (
	usesDumps       = flag.Bool("dumps", false, "compare the corpus's dumps in place of the binaries")
	otherUpgrade    = flag.String("upgrade", "", "measure `NAME,OLD,NEW` in place of the three upgrades that have a goal for --fix")
	outputDirectory = flag.String("keep", "", "keep the edited cases under `DIR`")
)

var (
	resourceBlock = regexp.MustCompile(`(?m)^(resource|data|ephemeral) "`)
	identifier    = regexp.MustCompile(`\w+`)
)

type upgrade struct {
	old, new upgrades.Release
	// minFixedPercent is the share of the oracle's errors that --fix must remove.
	minFixedPercent float64
	// minimalUse is added to an example that has only a provider block, which validation would otherwise skip.
	minimalUse string
}

func TestUpgrade(t *testing.T) {
	newUpgrade := func(name, oldVersion, newVersion string, minFixedPercent float64, minimalUse string) upgrade {
		return upgrade{upgrades.Release{Name: name, Version: oldVersion}, upgrades.Release{Name: name, Version: newVersion}, minFixedPercent, minimalUse}
	}
	selected := []upgrade{
		newUpgrade("helm", "2.17.0", "3.1.2", 100, "resource \"helm_release\" \"use\" {\n name = \"a\"\n chart = \"a\"\n}"),
		newUpgrade("azurerm", "3.62.1", "4.74.0", 60, `data "azurerm_client_config" "use" {}`),
		newUpgrade("aws", "5.100.0", "6.24.0", 60, `data "aws_partition" "use" {}`),
	}
	if parts := strings.Split(*otherUpgrade, ","); len(parts) == 3 {
		selected = []upgrade{newUpgrade(parts[0], parts[1], parts[2], 0, "")}
	} else if *otherUpgrade != "" {
		t.Fatalf("invalid -upgrade %q: expected NAME,OLD,NEW", *otherUpgrade)
	}
	for _, each := range selected {
		t.Run(each.old.Name, func(t *testing.T) {
			cases := each.selectValidCases(t)
			errorsAfter := each.new.Validate(t, cases)
			t.Run("detect", func(t *testing.T) { each.measureDetection(t, cases, errorsAfter) })
			t.Run("fix", func(t *testing.T) { each.measureFix(t, cases, errorsAfter) })
		})
	}
}

func getDocsDirectory(t *testing.T, release upgrades.Release) (directory string, exists bool) {
	directory = filepath.Join(harness.GetCorpusPath(t, "docs"), release.String())
	_, err := os.Stat(directory)
	return directory, err == nil
}

// selectValidCases returns the cases that the old release accepts.
func (u upgrade) selectValidCases(t *testing.T) (valid []upgrades.Case) {
	var cases []upgrades.Case
	if directory, exists := getDocsDirectory(t, u.old); exists {
		cases = upgrades.ReadDocsExamples(t, directory)
	}
	for _, root := range []string{harness.GetRootPath("conformance", "corpus", "upgrade", "testdata"), os.Getenv("MODULES")} {
		if directory := filepath.Join(root, u.old.Name); root != "" && fileExists(directory) {
			cases = slices.Concat(cases, upgrades.ReadModules(t, directory), upgrades.ReadDocsExamples(t, directory))
		}
	}
	runnable := u.old.SelectRunnable(cases)
	for _, each := range runnable {
		if content := each.Files["main.tf"]; content != "" && !resourceBlock.MatchString(content) {
			each.Files["use.tf"] = u.minimalUse
		}
	}
	for i, errs := range u.old.Validate(t, runnable) {
		if len(errs) == 0 {
			valid = append(valid, runnable[i])
		}
	}
	t.Logf("%d directories, of which %d need no other provider, and %d are valid before", len(cases), len(runnable), len(valid))
	if len(valid) == 0 {
		t.Fatal("no directory is valid before")
	}
	return valid
}

func fileExists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

type change struct {
	Rule, Severity, Path, Successor string
	Guess                           bool
	Breaks                          []string
	Uses                            []diff.UsageLocation `json:"used_by"`
}

// runSchemadiff returns the changes that affect the cases under directory.
func (u upgrade) runSchemadiff(t *testing.T, directory string, flags ...string) []change {
	arguments := append([]string{"--used-by", "cases", "--format", "json"}, flags...)
	for i, release := range []upgrades.Release{u.old, u.new} {
		if *usesDumps {
			arguments = append(arguments, harness.GetCorpusPath(t, "terraform", release.String()+".json"))
		} else {
			arguments = append(arguments, release.FindBinary(t))
		}
		if docs, exists := getDocsDirectory(t, release); exists {
			arguments = append(arguments, []string{"--old-docs", "--new-docs"}[i], docs)
		}
	}
	var report struct{ Changes []change }
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, directory, harness.BuildSchemadiff(t), arguments...)), &report))
	return report.Changes
}

func computePercent(part, whole int) float64 {
	if whole == 0 {
		return 100
	}
	return 100 * float64(part) / float64(whole)
}

func (u upgrade) measureDetection(t *testing.T, cases []upgrades.Case, errorsAfter [][]upgrades.Error) {
	directory := t.TempDir()
	upgrades.WriteCases(t, filepath.Join(directory, "cases"), cases)
	isFlagged, certainBreaks := map[int]bool{}, map[int][]string{}
	for _, each := range u.runSchemadiff(t, directory) {
		for _, use := range each.Uses {
			if index := upgrades.GetCaseIndex(use.File); index >= 0 && slices.Contains(each.Breaks, diff.Terraform) {
				isFlagged[index] = true
				if !use.InDoubt {
					certainBreaks[index] = append(certainBreaks[index], each.Rule+" "+each.Path)
				}
			}
		}
	}
	var invalidCount, flaggedCount, confirmedCount int
	for i, each := range cases {
		switch isInvalid := len(errorsAfter[i]) > 0; {
		case isInvalid && isFlagged[i]:
			invalidCount++
			flaggedCount++
			confirmedCount += min(1, len(certainBreaks[i]))
		case isInvalid:
			invalidCount++
			t.Logf("missed %s: %v", each.Name, errorsAfter[i][0])
		case len(certainBreaks[i]) > 0:
			t.Logf("flagged and valid %s: %v", each.Name, slices.Compact(certainBreaks[i]))
		}
	}
	recall, precision := computePercent(flaggedCount, invalidCount), computePercent(confirmedCount, len(certainBreaks))
	t.Logf("flagged %d of %d that are invalid after (%.1f%%); %d of %d certain breaks are invalid after (%.1f%%); %d more are in doubt",
		flaggedCount, invalidCount, recall, confirmedCount, len(certainBreaks), precision, len(isFlagged)-len(certainBreaks))
	if recall < 98 || precision < 90 {
		t.Error("expected at least 98% and 90%")
	}
}

// readCases returns the cases with the content that their files have under directory.
func readCases(t *testing.T, directory string, cases []upgrades.Case) []upgrades.Case {
	cases = slices.Clone(cases)
	for i := range cases {
		cases[i].Files = maps.Clone(cases[i].Files)
		for name := range cases[i].Files {
			content, err := os.ReadFile(filepath.Join(directory, "cases", strconv.Itoa(i), name))
			harness.Must(t, err)
			cases[i].Files[name] = string(content)
		}
	}
	return cases
}

// listLostTokens returns the comments, numbers and string values of before that after lacks, in any letter case.
func listLostTokens(before, after string) (lost []string) {
	count := func(content string) map[string]int {
		counts := map[string]int{}
		tokens, _ := hclsyntax.LexConfig([]byte(content), "", hcl.InitialPos)
		for i, token := range tokens {
			switch token.Type {
			case hclsyntax.TokenComment, hclsyntax.TokenNumberLit, hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
				// A block's first label is a name, and no value.
				if i < 2 || tokens[i-1].Type != hclsyntax.TokenOQuote || tokens[i-2].Type != hclsyntax.TokenIdent {
					counts[strings.ToLower(string(token.Bytes))]++
				}
			}
		}
		return counts
	}
	remaining := count(after)
	for text, expected := range count(before) {
		// An index of zero is dropped with the list that it selects from.
		if remaining[text] < expected && text != "0" {
			lost = append(lost, text)
		}
	}
	return lost
}

// classifyError returns the rule of the change that an error in one case names, and what is known of its successor.
func classifyError(validationError upgrades.Error, caseIndex int, changes []change) string {
	words := identifier.FindAllString(validationError.Summary+" "+validationError.Detail, -1)
	for _, each := range changes {
		name := each.Path[strings.LastIndexByte(each.Path, '.')+1:]
		if each.Severity != "breaking" || !slices.ContainsFunc(each.Uses, func(use diff.UsageLocation) bool { return upgrades.GetCaseIndex(use.File) == caseIndex }) ||
			!slices.Contains(words, name) {
			continue
		}
		switch {
		case each.Guess:
			return each.Rule + ", with a guessed successor"
		case each.Successor != "":
			return each.Rule + ", with a stated successor"
		}
		return each.Rule
	}
	return "other"
}

func (u upgrade) measureFix(t *testing.T, cases []upgrades.Case, errorsAfter [][]upgrades.Error) {
	directory := t.TempDir()
	upgrades.WriteCases(t, filepath.Join(directory, "cases"), cases)
	changes := u.runSchemadiff(t, directory, "--fix")
	fixed := readCases(t, directory, cases)
	u.runSchemadiff(t, directory, "--fix")
	fixedTwice := readCases(t, directory, cases)
	if *outputDirectory != "" {
		upgrades.WriteCases(t, filepath.Join(*outputDirectory, u.old.Name, "before"), cases)
		upgrades.WriteCases(t, filepath.Join(*outputDirectory, u.old.Name, "after"), fixed)
	}
	countsByKind := map[string]int{}
	var errorCount, remainingCount, editedCount int
	for i, remaining := range u.new.Validate(t, fixed) {
		name := cases[i].Name
		errorCount, remainingCount = errorCount+len(errorsAfter[i]), remainingCount+len(remaining)
		if !maps.Equal(cases[i].Files, fixed[i].Files) {
			editedCount++
		}
		for _, each := range remaining {
			kind := classifyError(each, i, changes)
			countsByKind[kind]++
			t.Logf("remains in %s (%s): %v", name, kind, each)
		}
		if len(errorsAfter[i]) == 0 && len(remaining) > 0 {
			t.Errorf("--fix broke %s", name)
		}
		if !maps.Equal(fixed[i].Files, fixedTwice[i].Files) {
			t.Errorf("a second run changed %s", name)
		}
		for file, content := range cases[i].Files {
			if content == fixed[i].Files[file] {
				continue
			}
			if lost := listLostTokens(content, fixed[i].Files[file]); len(lost) > 0 {
				t.Errorf("--fix lost %q in %s of %s", lost, file, name)
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(countsByKind)) {
		t.Logf("%4d remain: %s", countsByKind[kind], kind)
	}
	fixedPercent := computePercent(errorCount-remainingCount, errorCount)
	t.Logf("edited %d directories, and removed %d of %d errors (%.1f%%)", editedCount, errorCount-remainingCount, errorCount, fixedPercent)
	if fixedPercent < u.minFixedPercent {
		t.Errorf("expected at least %v%%", u.minFixedPercent)
	}
}
