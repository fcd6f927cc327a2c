package harness

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// DownloadWheel returns the path of a wheel from PyPI. Like [DownloadNPMTarball], it downloads only what is not among the tools yet.
func DownloadWheel(t T, name, version string) string {
	t.Helper()
	return downloadPackage(t, "python", "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:", name+"=="+version)
}

// DownloadNPMTarball returns the path of a package's tarball from npm.
func DownloadNPMTarball(t T, name, version string) string {
	t.Helper()
	return downloadPackage(t, "npm", "pack", "--silent", name+"@"+version)
}

// DownloadGoModuleZip returns the path of a module's zip in Go's own cache.
func DownloadGoModuleZip(t T, module, version string) string {
	t.Helper()
	var downloaded struct{ Zip string }
	Must(t, json.Unmarshal([]byte(Run(t, t.TempDir(), "go", "mod", "download", "-json", module+"@"+version)), &downloaded))
	return downloaded.Zip
}

// downloadPackage runs a program that leaves one file in its directory, and whose last argument names that file.
func downloadPackage(t T, program string, args ...string) string {
	t.Helper()
	dir := GetToolPath("published", url.QueryEscape(args[len(args)-1]))
	if _, err := os.Stat(dir); err != nil {
		Must(t, os.MkdirAll(filepath.Dir(dir), 0o777))
		partial, err := os.MkdirTemp(filepath.Dir(dir), "partial")
		Must(t, err)
		Run(t, partial, program, args...)
		Must(t, os.Rename(partial, dir))
	}
	files, err := os.ReadDir(dir)
	if len(files) != 1 {
		t.Fatalf("%s should hold the one file from %s (%v)", dir, strings.Join(args, " "), err)
	}
	return filepath.Join(dir, files[0].Name())
}
