// Package pulumipython_test checks the pulumi-python target on real schemas, against Pulumi's own generator.
package pulumipython_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

const target = "pulumi-python"

var importAllScript = harness.GetRootPath("conformance", "verify", "testdata", "pulumipython", "load_everything.py")

func getFileStem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// listPackages returns the Python packages of generated SDKs.
func listPackages(t *testing.T, sdks []string) (packages []string) {
	t.Helper()
	for _, sdk := range sdks {
		markers, err := filepath.Glob(filepath.Join(sdk, "*", "py.typed"))
		harness.Must(t, err)
		packages = append(packages, filepath.Dir(markers[0]))
	}
	return packages
}

func expectImports(t *testing.T, schemas []string) {
	t.Helper()
	args := []string{importAllScript}
	for _, schema := range schemas {
		sdk, dependencies := harness.GenerateWithDependencies(t, schema, target, filepath.Join(t.TempDir(), getFileStem(schema)))
		for _, dependency := range listPackages(t, dependencies) {
			harness.Copy(t, dependency, filepath.Join(sdk, filepath.Base(dependency)))
		}
		args = append(args, sdk)
	}
	if output := harness.Run(t, "", "python", args...); len(schemas) == 1 {
		t.Log(output)
	}
}

func TestEdgeSchemasImport(t *testing.T) {
	t.Run("pulumi", func(t *testing.T) { expectImports(t, harness.ListPulumiEdgeSchemas(t)) })
	t.Run("terraform", func(t *testing.T) {
		args := []string{importAllScript}
		for _, schema := range harness.GlobCorpus(t, "edge/terraform/*.json") {
			args = append(args, harness.GenerateUnservable(t, schema, target, t.TempDir()))
		}
		harness.Run(t, "", "python", args...)
	})
}

func TestProvidersImport(t *testing.T) {
	for _, directory := range []string{"pulumi", "terraform"} {
		for _, schema := range harness.GlobCorpus(t, directory+"/*.json") {
			t.Run(directory+"/"+getFileStem(schema), func(t *testing.T) { expectImports(t, []string{schema}) })
		}
	}
}

// generateBothSDKs generates Pulumi's SDK from one schema and ours from another.
func generateBothSDKs(t *testing.T, theirSchema, ourSchema string) (theirs, ours string) {
	t.Helper()
	theirs = t.TempDir()
	harness.Run(t, "", harness.BuildPeer(t, "pulumigen"), "python", theirSchema, theirs)
	return theirs, harness.Generate(t, ourSchema, target, t.TempDir())
}

func expectCovered(t *testing.T, theirs, ours string, exemptNames ...string) {
	t.Helper()
	t.Log(harness.Run(t, "testdata", "python", append([]string{"covers.py", theirs, ours}, exemptNames...)...))
}

func TestAPICoversThatOfTheBridgedSDK(t *testing.T) {
	for _, name := range []string{"random-3.9.0", "local-2.9.0", "tls-4.3.0", "helm-3.1.2", "kubernetes-3.1.0", "google-7.33.0"} {
		t.Run(name, func(t *testing.T) {
			theirs, ours := generateBothSDKs(t, harness.GetCorpusPath(t, "bridge", name+".json"), harness.GetCorpusPath(t, "terraform", name+".json"))
			expectCovered(t, theirs, ours)
		})
	}
}

func TestAPICoversThatOfThePublishedSDK(t *testing.T) {
	for _, schema := range harness.GlobCorpus(t, "pulumi/[hrt]*.json") {
		t.Run(getFileStem(schema), func(t *testing.T) {
			theirs, ours := generateBothSDKs(t, schema, schema)
			name, _, _ := strings.Cut(getFileStem(schema), "-")
			harness.Run(t, "testdata", "python", "breaks.py", "pulumi_"+name, theirs, ours)
			expectCovered(t, theirs, ours)
		})
	}
}

// peerFailures are the edge schemas for which Pulumi's generator fails, or writes an SDK that does not load.
var peerFailures = []string{"different-package-name-conflict", "overlay-supported-languages"}

func TestAPICoversThatOfTheEdgeSDKs(t *testing.T) {
	for _, schema := range harness.ListPulumiEdgeSchemas(t) {
		t.Run(getFileStem(schema), func(t *testing.T) {
			theirs := t.TempDir()
			err := harness.GenerateWithPeer(t, "python", schema, theirs)
			if slices.Contains(peerFailures, getFileStem(schema)) {
				if err == nil && harness.NewCommand("testdata", "python", "covers.py", theirs, theirs).Run() == nil {
					t.Error("Pulumi's SDK loads; remove this schema from peerFailures")
				}
				return
			}
			harness.Must(t, err)
			ours, dependencies := harness.GenerateWithDependencies(t, schema, target, t.TempDir())
			// Pulumi's SDK ignores the packageName of one dependency.
			aliases := t.TempDir()
			harness.WriteFile(t, filepath.Join(aliases, "pulumi_other.py"), "from third_party import *\n")
			t.Setenv("PYTHONPATH", strings.Join(append(dependencies, aliases), string(filepath.ListSeparator)))
			var exemptNames []string
			if strings.HasPrefix(getFileStem(schema), "python-typed-dict-") {
				// Pulumi gives this property a class that its SDK of the dependency lacks.
				exemptNames = []string{"MyType:.external_prop type", "MyType:.__init__#0(external_prop) type", "MyTypeDict:[external_prop]"}
			}
			expectCovered(t, theirs, ours, exemptNames...)
		})
	}
}
