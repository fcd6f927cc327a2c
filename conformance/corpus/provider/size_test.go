package provider_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/generatedprovider"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// Our side counts every Go file: the server, the adapters and the scaffolds as well as the schemas and models.
func TestCodeIsAtMostHalfTheSizeOfThePeers(t *testing.T) {
	schema, peerDirectory := harness.GetCorpusPath(t, "terraform", "azurerm-4.74.0.json"), t.TempDir()
	harness.ReadOutput(t, generatedprovider.NewPeerCommand(generatedprovider.WriteSpecification(t, schema, t.TempDir()), peerDirectory))
	size, peerSize := sumGoFileSizes(t, harness.Generate(t, schema, "terraform-provider", t.TempDir())), sumGoFileSizes(t, peerDirectory)
	t.Logf("%d bytes, and %d from tfplugingen-framework: %.3f times the size", size, peerSize, float64(size)/float64(peerSize))
	if size == 0 || 2*size > peerSize {
		t.Error("expected at most half the size")
	}
}

func sumGoFileSizes(t *testing.T, directory string) (size int64) {
	harness.Must(t, filepath.WalkDir(directory, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	}))
	return size
}
