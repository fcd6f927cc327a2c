package harness

import (
	"path/filepath"
	"strings"
	"sync"
)

var builtBinaries sync.Map

// buildBinary compiles a main package into the repository's bin directory, once a process.
func buildBinary(t T, module, pkg string) string {
	t.Helper()
	binary := GetRootPath("bin", filepath.Base(pkg))
	once, _ := builtBinaries.LoadOrStore(binary, new(sync.Once))
	once.(*sync.Once).Do(func() { Run(t, module, "go", "build", "-o", binary, pkg) })
	return binary
}

// BuildSchemagen returns the path of a freshly built schemagen.
func BuildSchemagen(t T) string { return buildBinary(t, GetRootPath(), "./cmd/schemagen") }

// BuildSchemadiff returns the path of a freshly built schemadiff.
func BuildSchemadiff(t T) string { return buildBinary(t, GetRootPath(), "./cmd/schemadiff") }

// BuildPeer returns the path of one of the programs in conformance/peers.
func BuildPeer(t T, name string) string {
	return buildBinary(t, GetRootPath("conformance"), "./peers/"+name)
}

// Generate writes one target of a schema under out, and returns the target's directory.
func Generate(t T, schema, target, out string, flags ...string) string {
	t.Helper()
	Run(t, "", BuildSchemagen(t), append([]string{"generate", schema, "--target", target, "--out", out}, flags...)...)
	return filepath.Join(out, target)
}

// IsMissingTypeError reports whether a Pulumi schema was rejected for a reference to a type that it lacks.
func IsMissingTypeError(err error) bool {
	return err != nil && strings.Contains(err.Error(), "error: this refers to")
}
