package changes

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// Each owner of a random schema has a number in all its names, and takes one edit.
// So one pair of SDKs holds hundreds of edits, and every finding can be traced to its edit.
var ownerNumber = regexp.MustCompile(`(?i)w_?(\d{3})_?x`)

// findings holds one finding of an oracle for each owner that has any.
type findings map[string]string

func (f findings) addFinding(text string) {
	if match := ownerNumber.FindStringSubmatch(text); match != nil {
		f[match[1]] = text
	}
}

func TestVerdictsAgainstOracles(t *testing.T) {
	const owners, editCount = 260, 240
	for host, generate := range map[string]func(uint64, int) *schemaedit.Schema{"terraform": schemaedit.NewTerraformSchema, "pulumi": schemaedit.NewPulumiSchema} {
		t.Run(host, func(t *testing.T) {
			dir, schema := t.TempDir(), generate(7, owners)
			files := [2]string{filepath.Join(dir, "old.json"), filepath.Join(dir, "new.json")}
			harness.WriteFile(t, files[0], string(schema.JSON()))
			edits := map[string]schemaedit.Edit{}
			for _, e := range schema.Edit(editCount) {
				edits[ownerNumber.FindStringSubmatch(e.Subject)[1]] = e
			}
			harness.WriteFile(t, files[1], string(schema.JSON()))

			ours := map[string]findings{"terraform": {}, "pulumi-go": {}, "pulumi-python": {}, "cdktf-go": {}}
			for _, c := range listChanges(t, files[0], files[1]) {
				for _, consumer := range c.Breaks {
					if ours[consumer] != nil {
						ours[consumer].addFinding(c.Path + ": " + c.Message)
					}
				}
			}
			incompatible, comparability := runGoOracle(t, files)
			python := runPythonOracle(t, files)
			invalid, rejected := runConfigurationOracle(t, files)
			t.Logf("%d edits; in %d of them, apidiff finds only that a struct can no longer be compared with ==", len(edits), comparability)

			// A value that is newly required, or that the provider rejects, fails a program in any language.
			assertVerdicts(t, "pulumi-go", edits, ours["pulumi-go"], []findings{incompatible}, python["required"], rejected)
			assertVerdicts(t, "pulumi-python", edits, ours["pulumi-python"], []findings{python["removed"], python["required"]}, python["mypy"], rejected)
			if host == "terraform" {
				assertVerdicts(t, "cdktf-go", edits, ours["cdktf-go"], []findings{runCDKTFGoOracle(t, files)}, python["required"], invalid, rejected)
			}
			for owner, finding := range invalid {
				if ours["terraform"][owner] == "" {
					t.Errorf("%v: we do not say that it breaks terraform, and HCL finds %s", edits[owner], finding)
				}
			}
		})
	}
}

// assertVerdicts expects our verdict wherever an oracle has a finding, and a finding or a failing program behind nearly every verdict.
func assertVerdicts(t *testing.T, consumer string, edits map[string]schemaedit.Edit, ours findings, oracles []findings, programs ...findings) {
	t.Helper()
	for _, oracle := range oracles {
		for owner, finding := range oracle {
			if ours[owner] == "" {
				t.Errorf("%v: we do not say that it breaks %s, and the oracle finds %s", edits[owner], consumer, finding)
			}
		}
	}
	var confirmed, failing, bare int
	for owner, verdict := range ours {
		switch has := func(f findings) bool { return f[owner] != "" }; {
		case slices.ContainsFunc(oracles, has):
			confirmed++
		case slices.ContainsFunc(programs, has):
			failing++
		default:
			bare++
			t.Logf("%s: nothing backs %q after %q", consumer, verdict, edits[owner].Kind)
		}
	}
	t.Logf("%s: of %d breaking verdicts, %d have the oracle's finding, %d a failing program, and %d neither", consumer, len(ours), confirmed, failing, bare)
	if confirmed < len(edits)/10 || bare*20 > len(ours) {
		t.Errorf("%s: too few verdicts are backed", consumer)
	}
}

func generateBothSDKs(t *testing.T, files [2]string, target string) (sdks [2]string) {
	for i, file := range files {
		sdks[i] = harness.Generate(t, file, target, t.TempDir(), "--package-version", "1.0.0")
	}
	return sdks
}

func runPythonOracle(t *testing.T, files [2]string) map[string]findings {
	sdks := generateBothSDKs(t, files, "pulumi-python")
	byKind := map[string]findings{"removed": {}, "required": {}, "mypy": {}}
	for line := range strings.Lines(harness.Run(t, "", "python", "testdata/oracle.py", sdks[0], sdks[1], "pulumi_rnd")) {
		if kind, _, found := strings.Cut(strings.TrimPrefix(line, "griffe "), " "); found {
			byKind[kind].addFinding(strings.TrimSpace(line))
		}
	}
	return byKind
}

// runGoOracle counts apart the edits that only make a struct incomparable, as any new list in it does.
func runGoOracle(t *testing.T, files [2]string) (incompatible findings, comparability int) {
	exports := map[string]string{}
	for line := range strings.Lines(harness.Run(t, "", "go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "github.com/pulumi/pulumi/sdk/v3/go/pulumi")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	positions := token.NewFileSet()
	imports := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var packages [2]*types.Package
	for i, sdk := range generateBothSDKs(t, files, "pulumi-go") {
		// Only function bodies use the SDK's internal package, which is not compiled.
		config := types.Config{IgnoreFuncBodies: true, Importer: imports, Error: func(err error) {
			if !strings.Contains(err.Error(), "/internal") {
				t.Error(err)
			}
		}}
		packages[i], _ = config.Check("rnd", positions, parseRootPackage(t, positions, sdk), nil)
	}
	incompatible, incomparable := findings{}, findings{}
	for _, c := range apidiff.Changes(packages[0], packages[1]).Changes {
		if strings.Contains(c.Message, "old is comparable, new is not") {
			incomparable.addFinding(c.Message)
		} else if !c.Compatible && !isOptionalInput(c.Message) {
			incompatible.addFinding(c.Message)
		}
	}
	for owner := range incomparable {
		if incompatible[owner] == "" {
			comparability++
		}
	}
	return incompatible, comparability
}

var inputTypeChange = regexp.MustCompile(`Args\.\w+: changed from (\S+)Input to (\S+)PtrInput$`)

// isOptionalInput reports whether a field of an Args struct only became optional. Programs write these structs, and do not read them.
func isOptionalInput(message string) bool {
	match := inputTypeChange.FindStringSubmatch(message)
	return match != nil && match[1] == match[2]
}

func parseRootPackage(t *testing.T, positions *token.FileSet, sdk string) (files []*ast.File) {
	harness.Must(t, filepath.WalkDir(sdk, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name == "rnd" {
			files = append(files, file)
		}
		return err
	}))
	return files
}
