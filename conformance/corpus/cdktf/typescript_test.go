// Package cdktf_test checks the CDKTF targets on real providers, against the official bindings.
package cdktf_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/tsapi"
)

func getFileStem(path string) string { return strings.TrimSuffix(filepath.Base(path), ".json") }

func loadDump(t *testing.T, release string) string {
	return harness.GetCorpusPath(t, "terraform", release+".json")
}

func TestTypeScriptTypeChecks(t *testing.T) {
	check := func(t *testing.T, schema, runtime string) {
		harness.RunTSC(t, harness.Generate(t, schema, "cdktf-typescript", harness.CreateNodeProject(t), "--runtime", runtime), "--noEmit", "--noUnusedLocals")
	}
	for _, schema := range append(harness.GlobCorpus(t, "terraform/*.json"), harness.GlobCorpus(t, "edge/terraform/*.json")...) {
		t.Run(getFileStem(schema), func(t *testing.T) { check(t, schema, "cdktf") })
	}
	for _, release := range []string{"kubernetes-3.1.0", "tls-4.3.0", "azurerm-4.74.0"} {
		t.Run(release+"-cdktn", func(t *testing.T) { check(t, loadDump(t, release), "cdktn") })
	}
}

func expectAPICoverage(t *testing.T, declarations int, missing []string) {
	t.Helper()
	t.Logf("%d of %d declarations are missing or differ", len(missing), declarations)
	if len(missing) > 0 || declarations == 0 {
		t.Errorf("the first are:\n%s", strings.Join(missing[:min(len(missing), 30)], "\n"))
	}
}

// The sample is a .d.ts file of the published aws package, which may have a heading.
func TestTypeScriptCoversThePublishedSample(t *testing.T) {
	_, declarations, _ := strings.Cut(harness.ReadSample(t, "aws-cdktf-bindings.txt"), "import ")
	published := t.TempDir()
	harness.WriteFile(t, filepath.Join(published, "batch-scheduling-policy", "index.d.ts"), "import "+declarations)
	theirs := tsapi.ReadDeclarations(t, published)
	ours := harness.Generate(t, loadDump(t, "aws-6.25.0"), "cdktf-typescript", t.TempDir(), "--only", "aws_batch_scheduling_policy")
	expectAPICoverage(t, len(theirs), tsapi.ListMissing(theirs, tsapi.ReadSources(t, filepath.Join(ours, "src"))))
}

func TestTypeScriptCoversThePeer(t *testing.T) {
	for _, release := range []string{"google-7.33.0", "azurerm-4.74.0", "kubernetes-3.1.0", "helm-3.1.2", "tls-4.3.0", "local-2.9.0"} {
		t.Run(release, func(t *testing.T) {
			theirs := tsapi.ReadSources(t, cdktfpeer.Job{Dump: loadDump(t, release), Runtime: "cdktn"}.CompileTypeScript(t))
			// A large module re-exports these files, and that is how programs reach them.
			maps.DeleteFunc(theirs, func(key, _ string) bool { return strings.Contains(key, "/index-structs/") })
			ours := harness.Generate(t, loadDump(t, release), "cdktf-typescript", t.TempDir(), "--runtime", "cdktn")
			expectAPICoverage(t, len(theirs), tsapi.ListMissing(theirs, tsapi.ReadSources(t, filepath.Join(ours, "src"))))
		})
	}
}
