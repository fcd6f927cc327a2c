package harness

import (
	"path/filepath"
	"slices"

	"github.com/schemagen/schemagen"
)

// ListPulumiEdgeSchemas returns the edge schemas that load, and a published component that refers to another package.
func ListPulumiEdgeSchemas(t T) []string {
	t.Helper()
	const expectedCount = 68
	schemas := slices.DeleteFunc(slices.Concat(GlobCorpus(t, "edge/pulumi/*.json"), GlobCorpus(t, "edge/pulumi/*.yaml")), func(schema string) bool {
		_, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
		return IsMissingTypeError(err)
	})
	if len(schemas) != expectedCount {
		t.Fatalf("%d edge schemas load, expected %d", len(schemas), expectedCount)
	}
	return append(schemas, GlobCorpus(t, "published/tls-self-signed-cert-*.json")...)
}

// FindDependencies returns the corpus files of the packages that a Pulumi schema refers to.
func FindDependencies(t T, schema string) (files []string) {
	t.Helper()
	if !slices.Contains([]string{GetCorpusPath(t, "edge", "pulumi"), GetCorpusPath(t, "published")}, filepath.Dir(schema)) {
		return nil
	}
	pkg, _, err := schemagen.Load(schema, schemagen.SourceOptions{})
	Must(t, err)
	for _, dependency := range pkg.ListDependencies() {
		name := dependency.Name + "-" + dependency.Version + ".json"
		candidates := slices.Concat(GlobCorpus(t, "edge/pulumi-dependencies/*.json"), GlobCorpus(t, "published/*.json"))
		index := slices.IndexFunc(candidates, func(file string) bool { return filepath.Base(file) == name })
		if index < 0 {
			t.Fatalf("the corpus lacks %s, which %s refers to", name, schema)
		}
		files = append(files, candidates[index])
	}
	return files
}

// GenerateWithDependencies is [Generate] for a corpus schema. It also returns the SDKs of the packages that the schema refers to.
func GenerateWithDependencies(t T, schema, target, out string, flags ...string) (sdk string, dependencySDKs []string) {
	t.Helper()
	for _, dependency := range FindDependencies(t, schema) {
		flags = append(slices.Clip(flags), "--dependency", dependency)
		dependencySDKs = append(dependencySDKs, Generate(t, dependency, target, t.TempDir()))
	}
	return Generate(t, schema, target, out, flags...), dependencySDKs
}

// GenerateWithPeer writes Pulumi's own SDK of a corpus schema to out.
func GenerateWithPeer(t T, language, schema, out string) error {
	t.Helper()
	return NewCommand("", BuildPeer(t, "pulumigen"), append([]string{language, schema, out}, FindDependencies(t, schema)...)...).Run()
}
