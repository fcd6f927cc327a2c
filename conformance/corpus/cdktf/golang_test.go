package cdktf_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/goapi"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/generator/testbinding/cdktf"
)

// generateGo writes our bindings under the import root of the official ones.
func generateGo(t *testing.T, schema string) string {
	return harness.Generate(t, schema, "cdktf-go", t.TempDir(), "--go-module", cdktfpeer.GoRoot, "--package-version", "1.0.0")
}

func TestGoCompiles(t *testing.T) {
	cache := t.TempDir() // The objects fill gigabytes.
	for _, schema := range listNewestAndEdgeSchemas(t) {
		t.Run(getFileStem(schema), func(t *testing.T) {
			directory := generateGo(t, schema)
			var size int64
			harness.Must(t, filepath.Walk(directory, func(_ string, info fs.FileInfo, err error) error {
				if err == nil && !info.IsDir() {
					size += info.Size()
				}
				return err
			}))
			if t.Logf("%d MB", size/1e6); size >= 250e6 {
				t.Error("expected under 250 MB")
			}
			harness.CheckGofmt(t, directory)
			// Leaving out the optimiser and the debugging tables saves time, and hides no error.
			build := harness.NewCommand(directory, "go", "build", "-gcflags=-N -l -dwarf=false", "./...")
			build.Env = append(build.Env, "GOWORK=off", "GOCACHE="+cache)
			harness.ReadOutput(t, build)
		})
	}
}

func TestGoCoversThePeer(t *testing.T) {
	checker := goapi.NewChecker(t, cdktf.GoRuntime, "github.com/aws/jsii-runtime-go", "embed", "maps")
	for _, release := range []string{"tls-4.3.0", "helm-3.1.2", "kubernetes-3.1.0"} {
		t.Run(release, func(t *testing.T) {
			_, directory := cdktfpeer.Job{Dump: loadDump(t, release), Runtime: "cdktf"}.BuildPackages(t)
			theirs, err := checker.Load(directory, cdktfpeer.GoRoot)
			harness.Must(t, err)
			ours, err := checker.Load(generateGo(t, loadDump(t, release)), cdktfpeer.GoRoot)
			harness.Must(t, err)
			declarations := 0
			for _, pkg := range theirs.Packages {
				for _, name := range pkg.Scope().Names() {
					if pkg.Scope().Lookup(name).Exported() {
						declarations++
					}
				}
			}
			var missing []string
			for _, change := range goapi.FindBreakingChanges(theirs, ours) {
				if reason := isGoException(change); reason != "" {
					t.Logf("exception: %s: %s", change, reason)
				} else {
					missing = append(missing, change)
				}
			}
			expectAPICoverage(t, declarations, missing)
		})
	}
}

// isGoException returns the reason why a program can do without a part of the official API, or returns "".
func isGoException(change string) string {
	if change == "package "+cdktfpeer.GoRoot+"/jsii: removed" {
		return "it loads the provider's assembly, and we have none"
	}
	return ""
}

func TestGoTokensResolveAsThePeers(t *testing.T) {
	source, err := os.ReadFile("testdata/tokens.go")
	harness.Must(t, err)
	synthesise := func(directory string) string {
		out := t.TempDir()
		harness.Run(t, out, harness.BuildGoProgram(t, string(source), directory), out)
		return strings.ReplaceAll(buildTokenStacks(t, out), `"4.3.0"`, `"1.0.0"`)
	}
	schema := loadDump(t, "tls-4.3.0")
	_, theirs := cdktfpeer.Job{Dump: schema, Runtime: "cdktf"}.BuildPackages(t)
	expectSameLines(t, "tokens", synthesise(theirs), synthesise(generateGo(t, schema)))
}
