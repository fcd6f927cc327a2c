package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestIdentify(t *testing.T) {
	for _, c := range []struct {
		path, provider, address, version string
		warningCount                     int
	}{
		{"terraform-provider-a-b_v1.2.3-rc.1_x5", "", "registry.terraform.io/hashicorp/a-b", "1.2.3-rc.1", 1},
		{"terraform-provider-a.exe", "Us/a", "registry.terraform.io/us/a", "", 0},
		{"p/example.com/us/a/2.0.0/linux_amd64/terraform-provider-a", "a", "example.com/us/a", "2.0.0", 0},
	} {
		r, warnings, err := identifyRelease(c.path, c.provider)
		if err != nil || r.Address != c.address || r.Version != c.version || len(warnings) != c.warningCount {
			t.Errorf("%s: got %+v %v %v", c.path, r, warnings, err)
		}
	}
}

func writeFiles(t *testing.T, paths ...string) string {
	t.Helper()
	directory := t.TempDir()
	for _, path := range paths {
		path = filepath.Join(directory, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("text"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return directory
}

func TestIsDistinguishesProvidersFromOtherInputs(t *testing.T) {
	for name, expected := range map[string]bool{
		writeFiles(t, "1.0.0/linux_arm64/terraform-provider-a_v1.0.0", "1.0.0/linux_arm64/LICENSE"): true,
		writeFiles(t, "package.hcl", "terraform-provider-a"):                                        false,
		writeFiles(t, "index.js", "bin/terraform-provider-a"):                                       false,
		writeFiles(t, "terraform-provider-a_v1.0.0.json"):                                           false,
		"us/a@1.0.0": true, "example.com/us/a@v1.0.0-rc.1": true, "v1.0.0:us/a": false, "locate.go": false, "-": false,
	} {
		if IsRelease(name) != expected {
			t.Errorf("Is(%q) is %t", name, !expected)
		}
	}
}

func TestLocateSelectsOneBinary(t *testing.T) {
	directory := writeFiles(t,
		"example.com/us/a/1.0.0/"+platformName+"/terraform-provider-a", "example.com/us/a/1.0.0/solaris_sparc/terraform-provider-a",
		"example.com/us/b/2.0.0/"+platformName+"/terraform-provider-b")
	if r, _, err := Locate(t.Context(), directory, "a", ""); err != nil || r.Version != "1.0.0" || !strings.Contains(r.Path, platformName) {
		t.Errorf("got %+v, %v", r, err)
	}
	t.Setenv("PATH", t.TempDir())
	for _, c := range []struct{ name, provider, expected string }{
		{directory, "", "2 provider binaries"},
		{directory, "../a", "invalid provider address"},
		{filepath.Join(directory, "example.com/us/b"), "a", `not "a"`},
		{filepath.Join(directory, "example.com/us/a/1.0.0/solaris_sparc"), "", "no provider binary for"},
		{"locate.go", "", "not named like"},
		{"us/a@1.0.0", "", "neither is on the PATH"},
	} {
		if _, _, err := Locate(t.Context(), c.name, c.provider, t.TempDir()); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("%s gave %v; expected an error with %q", c.name, err, c.expected)
		}
	}
}
