package verify_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/randomschema"
)

// sdkOracle is the real compiler or runtime that must accept a target's output.
type sdkOracle struct {
	target   string
	checkSDK func(t *testing.T, sdk string)
	flags    []string
}

var (
	pulumiOracles = []sdkOracle{
		{"pulumi-python", newPythonImportCheck("pulumipython"), nil},
		{"pulumi-typescript", assertTypeScriptCompiles, nil},
		{"pulumi-go", assertGoVetPasses, nil},
	}
	// The fork's runtime adds provider functions, and has no release for Go.
	cdktfOracles = []sdkOracle{
		{"cdktf-python", newPythonImportCheck("cdktf"), []string{"--runtime", "cdktn"}},
		{"cdktf-typescript", assertTypeScriptCompiles, []string{"--runtime", "cdktn"}},
		{"cdktf-go", assertGoVetPasses, nil},
	}
)

func newPythonImportCheck(fixtures string) func(*testing.T, string) {
	return func(t *testing.T, sdk string) {
		script := harness.GetRootPath("conformance", "verify", "testdata", fixtures, "load_everything.py")
		harness.Run(t, sdk, "python", "-W", "error::SyntaxWarning", script, sdk)
	}
}

func assertTypeScriptCompiles(t *testing.T, sdk string) {
	harness.RunTSC(t, harness.Copy(t, sdk, harness.CreateNodeProject(t)), "--noEmit", "--noUnusedLocals")
}

func assertGoVetPasses(t *testing.T, sdk string) {
	harness.NewGoWorkspace(t, sdk).Go(t, sdk, "vet", "./...")
	harness.CheckGofmt(t, sdk)
}

// SEEDS=1,2,3 tries other schemas, and go test -artifacts keeps them.
func TestRandomSchemasCompileInEveryTarget(t *testing.T) {
	for word := range strings.SplitSeq(cmp.Or(os.Getenv("SEEDS"), "2"), ",") {
		seed, err := strconv.ParseUint(word, 10, 64)
		harness.Must(t, err)
		t.Run("terraform-"+word, func(t *testing.T) {
			verifyRandomSchema(t, randomschema.Dump, seed, slices.Concat(cdktfOracles, pulumiOracles))
		})
		t.Run("pulumi-"+word, func(t *testing.T) { verifyRandomSchema(t, randomschema.GeneratePulumiSchema, seed, pulumiOracles) })
	}
}

func verifyRandomSchema(t *testing.T, random func(seed uint64) ([]byte, error), seed uint64, oracles []sdkOracle) {
	content, err := random(seed)
	harness.Must(t, err)
	dir := t.ArtifactDir()
	schema, canonical := filepath.Join(dir, "odd-1.0.0.json"), filepath.Join(dir, "hcl")
	harness.WriteFile(t, schema, string(content))
	harness.Run(t, "", harness.BuildSchemagen(t), "import", schema, "--out", canonical)
	for _, oracle := range oracles {
		t.Run(oracle.target, func(t *testing.T) {
			// No target is named, since Pulumi's plugin may reject such a schema.
			out := filepath.Join(dir, "sdk"+strings.Join(oracle.flags, ""))
			harness.Run(t, "", harness.BuildSchemagen(t), slices.Concat([]string{"generate", schema, "--out", out}, oracle.flags)...)
			harness.Run(t, "", harness.BuildSchemagen(t), slices.Concat([]string{"generate", canonical, "--out", out, "--check"}, oracle.flags)...)
			oracle.checkSDK(t, filepath.Join(out, oracle.target))
		})
	}
}
