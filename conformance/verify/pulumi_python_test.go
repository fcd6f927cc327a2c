package verify_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

const pulumiPythonTarget = "pulumi-python"

func TestPulumiPythonTypeChecksAndRunsUnderMocks(t *testing.T) {
	app := harness.Copy(t, filepath.Join("testdata", "pulumipython"), t.TempDir())
	sdks, err := filepath.Glob(harness.GetGoldenPath("*", pulumiPythonTarget))
	harness.Must(t, err)
	sdks = append(sdks, harness.Generate(t, filepath.Join(app, "corners.yaml"), pulumiPythonTarget, t.TempDir()))
	check := []string{"--strict", "--allow-untyped-calls", "--no-warn-return-any", "--cache-dir", harness.GetToolPath("cache", "mypy-pulumi"), "-m", "test_sdk"}
	for _, sdk := range sdks {
		packages, err := filepath.Glob(filepath.Join(sdk, "pulumi_*"))
		harness.Must(t, err)
		harness.Copy(t, packages[0], filepath.Join(app, filepath.Base(packages[0])))
		check = append(check, "-p", filepath.Base(packages[0]))
	}
	t.Run("imports", func(t *testing.T) { harness.Run(t, app, "python", append([]string{"load_everything.py"}, sdks...)...) })
	t.Run("mocks", func(t *testing.T) {
		harness.Run(t, app, "python", "-m", "pytest", "-q", "--tb=short", "-x", "test_sdk.py")
	})
	t.Run("mypy", func(t *testing.T) { harness.Run(t, app, "mypy", check...) })
}

func TestPulumiPythonPackagesWithEveryFile(t *testing.T) {
	sdk := harness.Copy(t, harness.GetGoldenPath("widgets", pulumiPythonTarget), t.TempDir())
	harness.Run(t, sdk, "python", "-m", "build", "--sdist", "--no-isolation")
	listing := harness.Run(t, sdk, "python", "-m", "tarfile", "--list", filepath.Join("dist", "pulumi_widgets-1.4.0.tar.gz"))
	harness.Must(t, filepath.WalkDir(filepath.Join(sdk, "pulumi_widgets"), func(path string, entry os.DirEntry, err error) error {
		if name := filepath.ToSlash(path[len(sdk)+1:]); err == nil && !entry.IsDir() && !strings.Contains(listing, name+" ") {
			t.Errorf("the package lacks %s", name)
		}
		return err
	}))
}
