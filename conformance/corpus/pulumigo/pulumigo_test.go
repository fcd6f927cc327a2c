// Package pulumigo_test checks the pulumi-go target on real schemas, against Pulumi's own generator.
package pulumigo_test

import (
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	_ "github.com/pulumi/pulumi/sdk/v3/go/pulumi/config" // Pulumi's SDKs import it, so this module must hold what it needs.
	"golang.org/x/exp/apidiff"
	"golang.org/x/mod/modfile"

	"github.com/schemagen/schemagen/conformance/internal/goapi"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

const target = "pulumi-go"

func getFileStem(file string) string {
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}

func buildAndVet(t *testing.T, sdks ...string) {
	t.Helper()
	var patterns []string
	for _, sdk := range sdks {
		harness.CheckGofmt(t, sdk)
		patterns = append(patterns, filepath.Join(sdk, "..."))
	}
	workspace := harness.NewGoWorkspace(t, sdks...)
	workspace.Go(t, sdks[0], append([]string{"build"}, patterns...)...)
	workspace.Go(t, sdks[0], append([]string{"vet"}, patterns...)...)
}

func readModulePath(t *testing.T, sdk string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(sdk, "go.mod"))
	harness.Must(t, err)
	return modfile.ModulePath(text)
}

// A workspace holds a module once, so schemas that name the same one go to the next workspace.
func buildWorkspace(t *testing.T, schemas []string, flags ...string) {
	t.Helper()
	batches, uses := map[int][]string{}, map[string]int{}
	for _, schema := range schemas {
		sdk := harness.Generate(t, schema, target, filepath.Join(t.TempDir(), getFileStem(schema)), flags...)
		module := readModulePath(t, sdk)
		batches[uses[module]] = append(batches[uses[module]], sdk)
		uses[module]++
	}
	for _, sdks := range batches {
		buildAndVet(t, sdks...)
	}
}

// TestAPICoversPulumis type-checks those with dependencies, whose modules no workspace can fetch.
func TestPulumiEdgeSchemasCompile(t *testing.T) {
	buildWorkspace(t, slices.DeleteFunc(harness.ListPulumiEdgeSchemas(t), func(schema string) bool {
		return harness.FindDependencies(t, schema) != nil || getFileStem(schema) == "internal-dependencies-go"
	}))
}

func TestTerraformEdgeSchemasTypeCheck(t *testing.T) {
	checker := newChecker(t)
	for _, schema := range harness.GlobCorpus(t, "edge/terraform/*.json") {
		t.Run(getFileStem(schema), func(t *testing.T) { typeCheck(t, checker, harness.GenerateUnservable(t, schema, target, t.TempDir())) })
	}
}

func TestPublishedSchemasCompile(t *testing.T) {
	for _, schema := range harness.GlobCorpus(t, "pulumi/*.json") {
		t.Run(getFileStem(schema), func(t *testing.T) { buildWorkspace(t, []string{schema}) })
	}
}

// Compiling every release would take hours.
func TestDumpsTypeCheck(t *testing.T) {
	for _, schema := range harness.GlobCorpus(t, "terraform/*.json") {
		t.Run(getFileStem(schema), func(t *testing.T) { typeCheck(t, newChecker(t), harness.Generate(t, schema, target, t.TempDir())) })
	}
}

func typeCheck(t *testing.T, checker *goapi.Checker, sdk string) {
	t.Helper()
	harness.CheckGofmt(t, sdk)
	_, err := checker.Load(sdk, readModulePath(t, sdk))
	harness.Must(t, err)
}

func TestLargestSDKFitsInAModuleAndCompiles(t *testing.T) {
	sdk := harness.Generate(t, harness.GetCorpusPath(t, "terraform", "aws-6.46.0.json"), target, t.TempDir())
	var size int64
	harness.Must(t, filepath.Walk(sdk, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	}))
	if t.Logf("%d MB", size/1e6); size >= 150e6 {
		t.Fatal("expected under 150 MB")
	}
	harness.NewGoWorkspace(t, sdk).Go(t, sdk, "build", "./aws", "./aws/s3bucket")
}

func newChecker(t *testing.T) *goapi.Checker {
	t.Helper()
	const sdk = "github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	return goapi.NewChecker(t, sdk, sdk+"/config", sdk+"/internals", sdk+"x")
}

func TestAPICoversPulumis(t *testing.T) {
	checker := newChecker(t)
	// One schema lists these SDKs in internalDependencies.
	for _, schema := range harness.GlobCorpus(t, "edge/pulumi-dependencies/[rt]*.json") {
		sdk := harness.Generate(t, schema, target, t.TempDir())
		checker = checker.WithModule(sdk, readModulePath(t, sdk))
	}
	for _, schema := range slices.Concat(harness.GlobCorpus(t, "pulumi/[hrt]*.json"), harness.GlobCorpus(t, "published/docker-build-*.json"), harness.ListPulumiEdgeSchemas(t)) {
		t.Run(getFileStem(schema), func(t *testing.T) {
			expectCovered(t, checker, schema, schema)
		})
	}
}

// Pulumi's SDK comes from the schema that its plugin serves, and ours from the provider's dump.
func TestAPIOfDumpsCoversPulumis(t *testing.T) {
	checker := newChecker(t)
	for _, release := range []string{"helm-3.1.2", "kubernetes-3.1.0", "local-2.9.0", "random-3.9.0", "tls-4.3.0"} {
		t.Run(release, func(t *testing.T) {
			expectCovered(t, checker, harness.GetCorpusPath(t, "bridge", release+".json"), harness.GetCorpusPath(t, "terraform", release+".json"))
		})
	}
}

// peerFailures are the edge schemas for which Pulumi's generator fails, or writes declarations that do not compile. Only ours is checked.
var peerFailures = []string{
	"different-package-name-conflict", "external-go-import-aliases", "external-python-same-module-name", "external-resource-schema",
	"hyphen-url", "overlay-supported-languages", "python-typed-dict-disabled-setuppy", "python-typed-dict-pyproject",
	"python-typed-dict-setuppy", "regress-py-12980",
}

func expectCovered(t *testing.T, checker *goapi.Checker, theirSchema, ourSchema string) {
	t.Helper()
	sdk, dependencies := harness.GenerateWithDependencies(t, ourSchema, target, t.TempDir())
	for _, dependency := range dependencies {
		checker = checker.WithModule(dependency, readModulePath(t, dependency))
	}
	root, peer := findRootPackage(t, sdk), t.TempDir()
	importPath := path.Join(readModulePath(t, sdk), root)
	published, err := checker.Load(filepath.Join(sdk, root), importPath)
	harness.Must(t, err)
	inlineShards(t, filepath.Join(sdk, root))
	ours, err := checker.Load(filepath.Join(sdk, root), importPath)
	harness.Must(t, err)
	for _, change := range goapi.FindBreakingChanges(ours, published) {
		if removedName.MatchString(change) {
			t.Errorf("a shard's declaration has no alias: %s", change)
		}
	}

	var theirs *apidiff.Module
	if err = harness.GenerateWithPeer(t, "go", theirSchema, peer); err == nil {
		// Pulumi's function with a scalar result returns nil, which does not compile. Its declarations still give the API.
		theirs, err = checker.WithoutBodies().Load(filepath.Join(peer, findRootPackage(t, peer)), importPath)
	}
	if slices.Contains(peerFailures, getFileStem(theirSchema)) {
		if err == nil {
			t.Error("the declarations of Pulumi's SDK compile; remove this schema from peerFailures")
		}
		return
	}
	harness.Must(t, err)
	// A schema can give the package of helpers a public name. Programs have no use for it.
	theirs.Packages = slices.DeleteFunc(theirs.Packages, isHelperPackage)
	// Pulumi types this map of worlds as an unrelated resource that is called WorldMap.
	const corrected = "UniverseArgs.Worlds: changed from WorldMapInput to WorldTypeMapInput"
	isKnown := func(change string) bool {
		return change == corrected
	}
	if breaks := slices.DeleteFunc(goapi.FindBreakingChanges(theirs, ours), isKnown); len(breaks) > 0 {
		t.Errorf("%d incompatible changes, first:\n%s", len(breaks), strings.Join(breaks[:min(len(breaks), 12)], "\n"))
	}
}

var (
	shardImport = regexp.MustCompile(`\tshard\d+ "`)
	// removedName matches apidiff's message about a top-level name.
	removedName = regexp.MustCompile(`^(\./[\w/]+\.)?\w+: removed$`)
)

// inlineShards replaces the aliases of each large package with its shards, since apidiff would take them for changed types.
func inlineShards(t *testing.T, dir string) {
	t.Helper()
	harness.Must(t, filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".go" {
			return err
		}
		if shard := filepath.Dir(file); entry.Name() == "shard.go" {
			return os.Rename(file, filepath.Join(shard, "..", "..", filepath.Base(shard)+".go"))
		}
		source, err := os.ReadFile(file)
		if shardImport.Match(source) {
			return os.Remove(file)
		}
		return err
	}))
}

func isHelperPackage(pkg *types.Package) bool {
	return pkg.Scope().Lookup("PkgResourceDefaultOpts") != nil
}

// findRootPackage returns the directory that holds the plugin's description.
func findRootPackage(t *testing.T, sdk string) (root string) {
	t.Helper()
	harness.Must(t, fs.WalkDir(os.DirFS(sdk), ".", func(file string, _ fs.DirEntry, err error) error {
		if path.Base(file) == "pulumi-plugin.json" {
			root = path.Dir(file)
		}
		return err
	}))
	return root
}
