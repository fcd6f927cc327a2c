package cdktfpeer

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// runCachedCommand returns a directory that build has filled. The peer takes minutes, so its output is kept
// with the tools until the dump or the peer's version changes.
func (j Job) runCachedCommand(t harness.T, stage string, build func(out string)) string {
	t.Helper()
	hash := sha256.New()
	for _, input := range []string{j.Dump, harness.GetRootPath("conformance", "tools", "peers", "package-lock.json")} {
		content, err := os.ReadFile(input)
		harness.Must(t, err)
		hash.Write(content)
	}
	name := strings.TrimSuffix(filepath.Base(j.Dump), ".json")
	out := harness.GetToolPath("cache", fmt.Sprintf("%s-%s-%s-%.4x", j.Runtime, stage, name, hash.Sum(nil)))
	done := filepath.Join(out, ".done")
	if _, err := os.Stat(done); err != nil {
		harness.Must(t, os.RemoveAll(out))
		build(out)
		harness.WriteFile(t, done, "")
	}
	return out
}
