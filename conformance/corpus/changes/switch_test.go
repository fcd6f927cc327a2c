package changes

import (
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/diff"
)

// This is the first diff that a maintainer runs after switching generator.
func TestOurSDKBreaksNothingInPulumis(t *testing.T) {
	peer := harness.BuildPeer(t, "pulumigen")
	for _, release := range []string{"command-1.2.1", "docker-5.1.0", "docker-build-0.0.22", "github-6.15.0", "pulumiservice-1.3.0"} {
		schema := harness.GetCorpusPath(t, "published", release+".json")
		for language, subdirectory := range map[string]string{"go": "go", "python": "", "typescript": ""} {
			t.Run(release+"/"+language, func(t *testing.T) {
				peerSDK := t.TempDir()
				harness.Run(t, "", peer, language, schema, filepath.Join(peerSDK, subdirectory))
				document, _, err := schemagen.Diff(peerSDK, harness.Generate(t, schema, "pulumi-"+language, t.TempDir()), schemagen.DiffOptions{})
				harness.Must(t, err)
				if len(document.Unread) > 0 || len(document.Changes) == 0 {
					t.Errorf("expected a full comparison, got %d changes and the errors %v", len(document.Changes), document.Unread)
				}
				for _, change := range document.Changes {
					if change.Severity == diff.Breaking {
						t.Errorf("%s: %s", change.Path, change.Message)
					}
				}
			})
		}
	}
}
