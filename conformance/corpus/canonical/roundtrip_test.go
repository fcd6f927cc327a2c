// Package canonical_test takes every schema of the corpus through canonical HCL.
package canonical_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/compare"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

// forEachImport passes each schema, with its docs if there are any, to a test beside the same schema imported.
func forEachImport(t *testing.T, test func(t *testing.T, original, imported *model.Package, dir string)) {
	for _, pattern := range []string{"terraform/*.json", "edge/terraform/*.json", "pulumi/*.json", "bridge/*.json", "published/*.json", "edge/pulumi/*.*"} {
		for _, schema := range harness.GlobCorpus(t, pattern) {
			name := strings.TrimSuffix(filepath.Base(schema), ".json")
			t.Run(filepath.Dir(pattern)+"/"+name, func(t *testing.T) {
				options := schemagen.SourceOptions{Version: "1.2.3"}
				if docs := harness.GetCorpusPath(t, "docs", name); filepath.Dir(pattern) == "terraform" && isExistingFile(docs) {
					options.Docs = docs
				}
				original, _, err := schemagen.Load(schema, options)
				if pattern == "edge/pulumi/*.*" && harness.IsMissingTypeError(err) {
					t.Skipf("it refers to a type that it lacks: %v", err)
				}
				harness.Must(t, err)
				dir := t.TempDir()
				_, err = schemagen.Import(t.Context(), schema, schemagen.ImportOptions{Source: options, Out: dir})
				harness.Must(t, err)
				imported, notes, err := schemagen.Load(dir, schemagen.SourceOptions{})
				if harness.Must(t, err); notes != nil {
					t.Log(notes)
				}
				test(t, original, imported, dir)
			})
		}
	}
}

func isExistingFile(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestTheModelIsTheSame(t *testing.T) {
	forEachImport(t, func(t *testing.T, original, imported *model.Package, _ string) {
		if difference := schematest.FindDifference(original, imported); difference != "" {
			t.Error(difference)
		}
		report, err := compare.Compare(original, imported)
		if harness.Must(t, err); len(report.Changes) > 0 {
			t.Errorf("schemadiff finds %d changes, the first %+v", len(report.Changes), report.Changes[0])
		}
	})
}

func TestImportsAreFormatted(t *testing.T) {
	forEachImport(t, func(t *testing.T, _, _ *model.Package, dir string) {
		result, err := schemagen.Format(dir, true)
		if harness.Must(t, err); !result.UpToDate() {
			t.Errorf("not formatted: %v", result.Written)
		}
	})
}

func TestTheSameBytesAreGenerated(t *testing.T) {
	forEachImport(t, func(t *testing.T, original, imported *model.Package, _ string) {
		options := schemagen.GenerateOptions{Out: t.TempDir()}
		if len(original.Owners) > 500 {
			options.Targets = []string{"pulumi-python"}
			if original.Host == model.TerraformHost {
				options.Targets = append(options.Targets, "cdktf-typescript")
			}
		}
		// An SDK would need the schemas of the other packages.
		if original.ListExternalReferences() != nil {
			options.Targets = []string{"docs", "site", "pulumi-schema"}
		}
		_, err := schemagen.Generate(original, options)
		harness.Must(t, err)
		options.Check = true
		result, err := schemagen.Generate(imported, options)
		if harness.Must(t, err); !result.UpToDate() {
			t.Errorf("these differ: %v %v", result.Written, result.Removed)
		}
	})
}

func TestEveryPulumiSchemaGetsDocs(t *testing.T) {
	for _, pattern := range []string{"published/*.json", "edge/pulumi/*.*"} {
		for _, schema := range harness.GlobCorpus(t, pattern) {
			t.Run(filepath.Base(schema), func(t *testing.T) {
				pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
				if harness.IsMissingTypeError(err) {
					t.Skipf("it refers to a type that it lacks: %v", err)
				}
				harness.Must(t, err)
				result, err := schemagen.Generate(pkg, schemagen.GenerateOptions{Out: t.TempDir(), Targets: []string{"docs", "site"}, Check: true})
				harness.Must(t, err)
				if len(result.Written) == 0 {
					t.Error("no page is planned")
				}
			})
		}
	}
}
