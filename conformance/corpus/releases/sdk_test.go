package releases

import (
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// The diff of two schemas prints only some files, and its patch must still turn one whole SDK into the other.
func TestPatchBetweenGeneratedSDKs(t *testing.T) {
	for _, target := range []string{"pulumi-python", "pulumi-typescript", "pulumi-go", "cdktf-typescript", "cdktf-python", "cdktf-go"} {
		t.Run(target, func(t *testing.T) {
			var schemas, docs, directories [2]string
			for i, release := range []string{"google-5.33.0", "google-5.34.0"} {
				schemas[i], docs[i] = harness.GetCorpusPath(t, "terraform", release+".json"), harness.GetCorpusPath(t, "docs", release)
				directories[i] = harness.Generate(t, schemas[i], target, t.TempDir(), "--docs", docs[i])
			}
			apply := harness.NewCommand(directories[0], "git", "apply", "--whitespace=nowarn")
			apply.Stdin = strings.NewReader(harness.Run(t, "", harness.BuildSchemadiff(t), schemas[0], schemas[1],
				"--old-docs", docs[0], "--new-docs", docs[1], "--target", target, "--format", "patch"))
			harness.ReadOutput(t, apply)
			harness.Run(t, "", "diff", "-r", "--exclude", ".schemagen-*", directories[0], directories[1])
		})
	}
}
