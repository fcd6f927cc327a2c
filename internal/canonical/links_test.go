package canonical_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/canonical"
)

func TestSymlinkToHCLDirectoryIsAnError(t *testing.T) {
	for linkedFile, isRejected := range map[string]bool{"nested/more.hcl": true, "notes.md": false} {
		directory := saveFiles(t, canonical.Files{"package.hcl": terraformPackage})
		requireValue(0, os.Symlink(saveFiles(t, canonical.Files{linkedFile: `resource "p_a" {}`}), filepath.Join(directory, "v1.2")))
		pkg, diagnostics := canonical.Read(openSource(t, directory))
		if (pkg == nil) != isRejected || strings.Contains(diagnostics.Error(), "not followed") != isRejected {
			t.Errorf("a link to a directory with %s gives %v", linkedFile, diagnostics)
		}
	}
}
