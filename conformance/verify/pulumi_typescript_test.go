package verify_test

import (
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

const pulumiTSTarget = "pulumi-typescript"

// The program installs each SDK as a package, so it reaches them only through their manifests.
func TestPulumiTypeScriptCompilesAndRunsUnderMocks(t *testing.T) {
	app := harness.Copy(t, filepath.Join("testdata", "pulumits"), filepath.Join(harness.CreateNodeProject(t), "app"))
	sdks := map[string]string{
		"@example/widgets": harness.GetGoldenPath("widgets", pulumiTSTarget),
		"@pulumi/corners":  harness.Generate(t, filepath.Join(app, "corners.yaml"), pulumiTSTarget, t.TempDir()),
	}
	goldens, err := filepath.Glob(harness.GetGoldenPath("*", pulumiTSTarget))
	harness.Must(t, err)
	for _, golden := range goldens {
		if name := filepath.Base(filepath.Dir(golden)); name != "widgets" {
			sdks["@pulumi/"+name] = golden
		}
	}
	for name, sdk := range sdks {
		installed := harness.Copy(t, sdk, filepath.Join(app, "node_modules", name))
		harness.RunTSC(t, installed, "--noEmit", "--noUnusedLocals")
	}
	harness.RunTSC(t, app, "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "sdk.test.ts")
	harness.Run(t, app, "node", "sdk.test.js")
}
