package harness

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// PrepareDump initialises a project for an installed provider binary, which is at
// PLUGINS/HOST/NAMESPACE/NAME/VERSION/OS_ARCH/FILE. It returns the "tofu providers schema -json" command.
func PrepareDump(t T, binary string) *exec.Cmd {
	t.Helper()
	parts := strings.Split(filepath.ToSlash(binary), "/")
	plugins, address := strings.Join(parts[:len(parts)-6], "/"), strings.Join(parts[len(parts)-6:len(parts)-3], "/")
	directory := t.TempDir()
	WriteFile(t, filepath.Join(directory, "main.tf"), fmt.Sprintf("terraform {\n  required_providers {\n    target = { source = %q }\n  }\n}\n", address))
	Run(t, directory, "tofu", "init", "-no-color", "-input=false", "-plugin-dir="+plugins)
	// The provider has no network but loopback.
	return NewCommand(directory, "unshare", "--net", "--map-root-user", "sh", "-c", "ip link set lo up && exec tofu providers schema -json")
}

// FindProviderBinary returns the binary of a release such as "aws-6.24.0". It looks among the pinned tools, then in
// $PROVIDERS/RELEASE, where it installs the conda-forge package if that is missing.
func FindProviderBinary(t T, release string) string {
	t.Helper()
	name, version, _ := strings.Cut(release, "-")
	prefix := filepath.Join(cmp.Or(os.Getenv("PROVIDERS"), GetToolPath("releases")), release)
	find := func(directory string) []string {
		files, _ := filepath.Glob(filepath.Join(directory, "plugins", "*", "*", name, version, "*", "terraform-provider-*"))
		return files
	}
	if files := append(find(GetToolPath("*")), find(prefix)...); files != nil {
		return files[0]
	}
	Run(t, "", "micromamba", "create", "--quiet", "--yes", "--no-deps", "--prefix", prefix, "--channel", "conda-forge", "terraform-provider-"+name+"="+version)
	files := find(prefix)
	if files == nil {
		t.Fatalf("the package of %s has no binary", release)
	}
	return files[0]
}
