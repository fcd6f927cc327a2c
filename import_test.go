package schemagen_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// importDirectory is a directory that releases are imported into.
type importDirectory struct {
	*testing.T
	dir string
}

func newImportDirectory(t *testing.T) importDirectory {
	return importDirectory{t, filepath.Join(t.TempDir(), "schema")}
}

func (f importDirectory) requireNoError(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f importDirectory) tryImport(version, hcl string, options schemagen.SourceOptions) (*schemagen.Result, error) {
	options.Stdin, options.Version = strings.NewReader("package \"p\" {}\n"+hcl), version
	return schemagen.Import(f.Context(), "-", schemagen.ImportOptions{Source: options, Out: f.dir})
}

func (f importDirectory) importRelease(version, hcl string) *schemagen.Result {
	f.Helper()
	result, err := f.tryImport(version, hcl, schemagen.SourceOptions{})
	f.requireNoError(err)
	return result
}

func (f importDirectory) loadPackage() *model.Package {
	f.Helper()
	pkg, _, err := schemagen.Load(f.dir, schemagen.SourceOptions{})
	f.requireNoError(err)
	return pkg
}

func (f importDirectory) readFiles() map[string]string {
	files := map[string]string{}
	f.requireNoError(fs.WalkDir(os.DirFS(f.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content, err := os.ReadFile(filepath.Join(f.dir, path))
			f.requireNoError(err)
			files[path] = string(content)
		}
		return err
	}))
	return files
}

func (f importDirectory) editFile(path string, change func(string) string) {
	f.requireNoError(os.WriteFile(filepath.Join(f.dir, path), []byte(change(f.readFiles()[path])), 0o666))
}

func (f importDirectory) appendToFile(path, text string) {
	f.editFile(path, func(s string) string { return s + text })
}

const (
	aclResource = `
resource "p_acl" {
  block "rule" {
    attribute "port" {
      type     = number
      optional = true
    }
  }
}
`
	aclOverride = `
# Why we say so.
override "p_acl" {
  field "rule.port" {
    replaces = true
  }
}
`
	otherResource = "resource \"p_other\" {}\n"
)

func TestSequentialImportsEqualImportOfLastRelease(t *testing.T) {
	f := newImportDirectory(t)
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0", "2.0.0"} {
		_, err := schemagen.Import(t.Context(), "schemas/cloud/"+version, schemagen.ImportOptions{Out: f.dir})
		f.requireNoError(err)
	}
	expected, _, err := schemagen.Load("schemas/cloud/2.0.0", schemagen.SourceOptions{})
	f.requireNoError(err)
	if difference := schematest.FindDifference(expected, f.loadPackage()); difference != "" {
		t.Error(difference)
	}
	result, err := schemagen.Import(t.Context(), "schemas/cloud/2.0.0", schemagen.ImportOptions{Out: f.dir, Check: true})
	if f.requireNoError(err); !result.UpToDate() {
		t.Errorf("a repeated import would change %v", result)
	}
}

func TestImportKeepsSettingsAndComments(t *testing.T) {
	f := newImportDirectory(t)
	_, err := f.tryImport("1.0.0", aclResource, schemagen.SourceOptions{Name: "nice", Modules: []string{"acl"}, Publishing: model.Publishing{License: "MIT"}})
	f.requireNoError(err)
	f.editFile("package.hcl", func(s string) string {
		return strings.Replace(s, "{\n", "{\n  # Ours.\n  npm_name = \"@us/nice\"\n", 1)
	})
	_, err = f.tryImport("1.1.0", aclResource, schemagen.SourceOptions{Publishing: model.Publishing{License: "0BSD"}})
	f.requireNoError(err)
	pkg := f.loadPackage()
	if pkg.Name != "nice" || pkg.Version != "1.1.0" || len(pkg.Modules) != 1 || pkg.Publishing != (model.Publishing{NPMName: "@us/nice", License: "0BSD"}) ||
		!strings.Contains(f.readFiles()["package.hcl"], "# Ours.") {
		t.Errorf("got:\n%s", f.readFiles()["package.hcl"])
	}
}

func TestImportUpdatesUneditedSettings(t *testing.T) {
	f := newImportDirectory(t)
	release := func(text string) {
		hcl := strings.ReplaceAll("package \"p\" {\nhost = \"pulumi\"\npublisher = \"X\"\nhomepage = \"X\"\n}\n", "X", text)
		_, err := schemagen.Import(t.Context(), "-", schemagen.ImportOptions{Source: schemagen.SourceOptions{Stdin: strings.NewReader(hcl)}, Out: f.dir})
		f.requireNoError(err)
	}
	release("first")
	f.editFile("package.hcl", strings.NewReplacer(`publisher = "first"`, `publisher = "mine"`).Replace)
	release("second")
	if actual := f.loadPackage().Pulumi; actual.Publisher != "mine" || actual.Homepage != "second" {
		t.Errorf("got:\n%s", f.readFiles()["package.hcl"])
	}
}

func TestImportRefreshesALongDescriptionUnlessItWasEdited(t *testing.T) {
	f := newImportDirectory(t)
	release := func(word string) string {
		hcl := "package \"p\" {\ndescription = \"" + strings.Repeat(word+`\n`, 200) + "end\"\n}\n"
		_, err := schemagen.Import(t.Context(), "-", schemagen.ImportOptions{Source: schemagen.SourceOptions{Stdin: strings.NewReader(hcl)}, Out: f.dir})
		f.requireNoError(err)
		return f.loadPackage().Description
	}
	if release("first"); !strings.HasPrefix(release("second"), "second") {
		t.Errorf("not refreshed: %v", f.readFiles())
	}
	if f.appendToFile("package.description.md", "mine\n"); !strings.HasSuffix(release("third"), "mine") {
		t.Errorf("the edit is lost: %v", f.readFiles())
	}
}

func TestImportsIntoOneDirectoryAreSerialized(t *testing.T) {
	f := newImportDirectory(t)
	var runs sync.WaitGroup
	for name := range strings.SplitSeq("abcdef", "") {
		runs.Go(func() {
			if _, err := f.tryImport("1.0.0", aclResource+"override \"p_"+name+"\" { description = \"Said.\" }\nresource \"p_"+name+"\" {}\n", schemagen.SourceOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
	if runs.Wait(); strings.Count(f.readFiles()["overrides.hcl"], "Said.") != 6 {
		t.Errorf("got %v", f.readFiles())
	}
}

func TestImportKeepsOverridesFromAnyFile(t *testing.T) {
	for _, path := range []string{"overrides.hcl", "mine.hcl", "package.hcl", "resources/p_acl.hcl", "resources/p_other.hcl"} {
		f := newImportDirectory(t)
		f.importRelease("1.0.0", aclResource+otherResource)
		f.appendToFile(path, aclOverride)
		f.importRelease("1.1.0", aclResource)
		f.importRelease("1.2.0", aclResource)
		var all strings.Builder
		for name, content := range f.readFiles() {
			all.WriteString(name + content)
		}
		pkg := f.loadPackage()
		if use := pkg.Owners[0].Annotations["rule.port"]; len(pkg.Owners) != 1 || use == nil || use.Override.Replaces != model.Yes ||
			strings.Count(all.String(), "# Why we say so.") != 1 || strings.Contains(all.String(), ".orig") {
			t.Errorf("%s: got %v", path, f.readFiles())
		}
	}
}

func TestImportWarnsOfOverrideWithMissingTarget(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", aclResource)
	f.appendToFile("overrides.hcl", aclOverride)
	if result := f.importRelease("2.0.0", otherResource); !strings.Contains(result.Diagnostics.Error(), "has no effect") || f.readFiles()["overrides.hcl"] != aclOverride {
		t.Errorf("got %v", result.Diagnostics)
	}
}

func TestImportBacksUpOtherEdits(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", aclResource)
	f.appendToFile("resources/p_acl.hcl", "# My remark.\n")
	edited := f.readFiles()["resources/p_acl.hcl"]
	if result := f.importRelease("1.1.0", aclResource); f.readFiles()["resources/p_acl.hcl.orig"] != edited || !strings.Contains(result.Diagnostics.Error(), "override block") {
		t.Errorf("got %v in %v", result.Diagnostics, f.readFiles())
	}
}

func TestImportWithoutDocsKeepsPreviousDocs(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", strings.Replace(aclResource, "{\n", "{\ndocumented \"rule\" { description = \"Kept.\" }\n", 1))
	f.importRelease("1.1.0", aclResource)
	if use := f.loadPackage().Owners[0].Annotations["rule"]; use == nil || use.Docs.Description != "Kept." {
		t.Errorf("got %v", f.readFiles())
	}
}

func TestAnEditToKeptDocsIsBackedUpWhenDocsReplaceIt(t *testing.T) {
	f := newImportDirectory(t)
	documented := strings.Replace(aclResource, "{\n", "{\ndocumented \"rule\" { description = \"Imported.\" }\n", 1)
	f.importRelease("1.0.0", documented)
	f.editFile("resources/p_acl.hcl", strings.NewReplacer("Imported.", "Edited.").Replace)
	f.importRelease("1.1.0", aclResource)
	f.importRelease("1.2.0", documented)
	if !strings.Contains(f.readFiles()["resources/p_acl.hcl.orig"], "Edited.") {
		t.Errorf("the edit is lost from %v", f.readFiles())
	}
}

func TestImportStoresNewOverridesAndRejectsAConflict(t *testing.T) {
	f := newImportDirectory(t)
	importWith := func(arguments string) error {
		name := filepath.Join(t.TempDir(), "given.hcl")
		f.requireNoError(os.WriteFile(name, []byte(strings.Replace(aclOverride, "replaces = true", arguments, 1)), 0o666))
		_, err := f.tryImport("1.0.0", aclResource, schemagen.SourceOptions{Overrides: name})
		return err
	}
	f.requireNoError(importWith("replaces = true"))
	f.requireNoError(importWith("replaces = true\ndefault = 80"))
	if facts := f.loadPackage().Owners[0].Annotations["rule.port"].Override; facts.Replaces != model.Yes || facts.Default != "80" {
		t.Errorf("got %+v", facts)
	}
	if err := importWith("default = 443"); err == nil || !strings.Contains(err.Error(), "another value than this override of p_acl.rule.port") {
		t.Errorf("got %v", err)
	}
}

func TestAMovedOverrideReadsTheSameFile(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", aclResource)
	f.appendToFile("resources/p_acl.hcl", "\noverride \"p_acl\" { description = file(\"text.md\") }\n")
	f.appendToFile("resources/text.md", "Expected.")
	f.appendToFile("text.md", "Unrelated.")
	f.importRelease("1.1.0", aclResource)
	if summary := f.loadPackage().Owners[0].Summary(); summary != "Expected." {
		t.Errorf("got %q", summary)
	}
}

func TestImportRejectsAStaleFileWithoutAManifest(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", aclResource+otherResource)
	f.requireNoError(os.Remove(filepath.Join(f.dir, ".schemagen-manifest")))
	if _, err := f.tryImport("2.0.0", aclResource, schemagen.SourceOptions{}); err == nil || !strings.Contains(err.Error(), "p_other.hcl") {
		t.Errorf("got %v", err)
	}
}

func TestImportPinsNamesThatWouldChange(t *testing.T) {
	names := func(pkg *model.Package) [2]string {
		owner := pkg.Find(model.Resource, "p_acl_rule")
		apis, err := generator.DescribeAPIs(pkg, "pulumi-go", "cdktf-go")
		if err != nil {
			t.Fatal(err)
		}
		origin := sdkapi.Origin{Owner: owner, Path: "match_all"}
		return [2]string{apis[0].Find(origin).BaseName, apis[1].Find(origin).BaseName}
	}
	const (
		first    = "resource \"p_acl_rule\" {\nblock \"match_all\" {\nblock \"a\" {}\n}\n}\n"
		newcomer = "resource \"p_acl\" {\nblock \"rule_match_all\" {\nblock \"b\" {}\n}\n}\n" +
			"resource \"p_acl_rule_match\" {\nblock \"all\" {\nblock \"c\" {}\n}\n}\n"
	)
	f := newImportDirectory(t)
	f.importRelease("1.0.0", first)
	published := names(f.loadPackage())
	if unpinned := names(schematest.LoadPackage(t, "package \"p\" {}\n"+first+newcomer)); unpinned[0] == published[0] || unpinned[1] == published[1] {
		t.Fatalf("the newcomer does not move both of %v: %v", published, unpinned)
	}
	f.importRelease("1.1.0", first+newcomer)
	if actual := names(f.loadPackage()); actual != published {
		t.Errorf("%v became %v with:\n%s", published, actual, f.readFiles()["overrides.hcl"])
	}
	if result := f.importRelease("1.1.0", first+newcomer); !result.UpToDate() {
		t.Errorf("a repeated import changed %v", result.Written)
	}
}

func TestANewResourceDoesNotTakeAPublishedTypesName(t *testing.T) {
	f := newImportDirectory(t)
	f.importRelease("1.0.0", aclResource)
	published := f.loadPackage()
	next := aclResource + "resource \"p_acl_rule\" {}\nresource \"p_acl_output\" {}\n"
	unpinned, err := compare.Compare(published, schematest.LoadPackage(t, "package \"p\" {}\n"+next))
	f.requireNoError(err)
	f.importRelease("1.1.0", next)
	pinned, err := compare.Compare(published, f.loadPackage())
	f.requireNoError(err)
	breaks := func(c diff.Change) bool { return c.Severity == diff.Breaking }
	if !slices.ContainsFunc(unpinned.Changes, breaks) || slices.ContainsFunc(pinned.Changes, breaks) {
		t.Errorf("without pins: %+v\nwith them: %+v\n%s", unpinned.Changes, pinned.Changes, f.readFiles()["overrides.hcl"])
	}
}

func TestARejectedImportChangesNothing(t *testing.T) {
	for expected, c := range map[string]struct{ version, path, text string }{
		"--package-version":   {"", "mine.hcl", ""},
		"declared twice":      {"2.0.0", "mine.hcl", otherResource},
		"must load before":    {"2.0.0", "resources/p_acl.hcl", "oops {"},
		"will not overwrite":  {"2.0.0", "resources/p_other.hcl", "# Mine.\n"},
		"holds the terraform": {"2.0.0", "package.hcl", ""},
	} {
		f := newImportDirectory(t)
		f.importRelease("1.0.0", aclResource)
		if f.appendToFile(c.path, c.text); c.path == "package.hcl" {
			f.editFile(c.path, strings.NewReplacer(`"p"`, `"q"`).Replace)
		}
		before := f.readFiles()
		if _, err := f.tryImport(c.version, aclResource+otherResource, schemagen.SourceOptions{}); err == nil || !strings.Contains(err.Error(), expected) || !maps.Equal(before, f.readFiles()) {
			t.Errorf("expected %q and no change, got %v", expected, err)
		}
	}
}

func TestImportRepairsInterruptedImport(t *testing.T) {
	f := newImportDirectory(t)
	options := schemagen.ImportOptions{Out: f.dir}
	_, err := schemagen.Import(t.Context(), "schemas/awkward", options)
	f.requireNoError(err)
	expected := f.readFiles()
	f.requireNoError(os.RemoveAll(filepath.Join(f.dir, "shapes")))
	_, err = schemagen.Import(t.Context(), "schemas/awkward", options)
	if f.requireNoError(err); !maps.Equal(expected, f.readFiles()) {
		t.Error("the directory was not repaired")
	}
}

func TestDocsAreKeptAfterAnInterruptedImport(t *testing.T) {
	f := newImportDirectory(t)
	collidingResource := strings.Replace(aclResource, "p_acl", "p_twin", 1)
	release := strings.ReplaceAll(aclResource+collidingResource, "  attribute", strings.Repeat("block \"b\" {\n", 40)+strings.Repeat("}\n", 40)+"attribute")
	f.importRelease("1.0.0", strings.Replace(release, "{\n", "{\ndocumented \"rule.port\" { description = \"Kept.\" }\n", 1))
	f.requireNoError(os.RemoveAll(filepath.Join(f.dir, "shapes")))
	if _, _, err := schemagen.Load(f.dir, schemagen.SourceOptions{}); err == nil {
		t.Fatal("the directory still loads")
	}
	f.importRelease("1.1.0", release)
	if use := f.loadPackage().Owners[0].Annotations["rule.port"]; use == nil || use.Docs.Description != "Kept." {
		t.Errorf("got %v", f.readFiles())
	}
}

func TestInitCreatesValidSchemaAndRejectsSecondRun(t *testing.T) {
	f := newImportDirectory(t)
	_, err := schemagen.Init(f.dir, "cloud")
	f.requireNoError(err)
	if result, err := schemagen.Format(f.dir, true); err != nil || !result.UpToDate() {
		t.Errorf("not formatted: %v %v", result, err)
	}
	if pkg := f.loadPackage(); pkg.Find(model.Resource, "cloud_server") == nil {
		t.Errorf("got %v", f.readFiles())
	}
	before := f.readFiles()
	if _, err := schemagen.Init(f.dir, "other"); err == nil || !maps.Equal(before, f.readFiles()) {
		t.Errorf("a second start gave %v", err)
	}
}

func TestCheckReportsCoverageAndPlanningErrors(t *testing.T) {
	check := func(hcl string) *schemagen.CheckReport {
		return schemagen.Check("-", schemagen.SourceOptions{Stdin: strings.NewReader("package \"p\" {}\n" + aclResource + hcl)})
	}
	report := check("override \"p_acl\" {\nfield \"rule\" { description = \"Said.\" }\n}")
	if diagnostics := report.Diagnostics.Error(); report.Fields != 2 || report.Described != 1 ||
		!strings.Contains(diagnostics, "p_acl.rule.port has no description") || !strings.Contains(diagnostics, "--package-version") {
		t.Errorf("got %+v", report)
	}
	if diagnostics := check(`override "p_acl" { pin = { cdktf = "small" } }`).Diagnostics.Error(); strings.Count(diagnostics, `"small"`) != 1 {
		t.Errorf("got %s", diagnostics)
	}
}

func TestCheckWarnsOfSchemaThatTerraformRejects(t *testing.T) {
	for field, expected := range map[string]string{
		`"a b" {;optional = true`:               "not a name that Terraform accepts",
		`"count" {;optional = true`:             "reserves that name",
		`"a" {;required = true;computed = true`: "both required and computed",
		`"a" {;required = true;default = "x"`:   "never used",
		`"a" {;optional = true;max_items = 2`:   "not a collection",
	} {
		hcl := strings.ReplaceAll(`package "p" {};resource "p_r" {;attribute `+field+`;type = string;};};`, ";", "\n")
		report := schemagen.Check("-", schemagen.SourceOptions{Stdin: strings.NewReader(hcl), Version: "1.0.0"})
		if !strings.Contains(report.Diagnostics.Error(), expected) {
			t.Errorf("%s: got %v", field, report.Diagnostics)
		}
	}
}

func TestImportIntoALinkedDirectory(t *testing.T) {
	f, target := newImportDirectory(t), t.TempDir()
	f.requireNoError(os.Symlink(target, f.dir))
	if f.importRelease("1.0.0", aclResource); (importDirectory{t, target}).loadPackage().Version != "1.0.0" {
		t.Error("the release is not in the link's target")
	}
}
