package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/conformance/internal/editedcopy"
	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// The releases that the rows share.
const (
	smallProvider = "random-3.9.0"
	google        = "google-7.33.0"
	aws           = "aws-6.25.0"
	azurerm       = "azurerm-4.74.0"
	kubernetes    = "kubernetes-3.1.0"
)

// heldOutProviders are providers from conda-forge that are not in the corpus.
var heldOutProviders = []string{"github", "datadog", "vault"}

// getOrBuildInput builds something once, in a directory of its own, and returns its path.
func (b *bench) getOrBuildInput(name string, build func(dir string) string) string {
	if b.inputs[name] == "" {
		b.inputs[name] = build(b.TempDir())
	}
	return b.inputs[name]
}

func (b *bench) getDumpFile(release string) string {
	if !slices.Contains(heldOutProviders, release) {
		return harness.GetCorpusPath(b, "terraform", release+".json")
	}
	return b.getOrBuildInput("dump "+release, func(dir string) string {
		binary := b.getProviderBinary(release)
		version := filepath.Base(filepath.Dir(filepath.Dir(binary)))
		file := filepath.Join(dir, release+"-"+version+".json")
		harness.WriteFile(b, file, harness.ReadOutput(b, harness.PrepareDump(b, binary)))
		return file
	})
}

func (b *bench) getProviderBinary(name string) string {
	found, _ := filepath.Glob(harness.GetToolPath("*", "plugins", "*", "*", name, "*", "*", "terraform-provider-*"))
	if len(found) == 0 {
		b.Fatalf("the provider %s is not installed", name)
	}
	return found[0]
}

// getCanonicalSchema returns a release as canonical HCL.
func (b *bench) getCanonicalSchema(release string) string {
	return b.getOrBuildInput("canonical "+release, func(dir string) string {
		harness.Run(b, "", harness.BuildSchemagen(b), "import", b.getDumpFile(release), "--out", dir)
		return dir
	})
}

// getGeneratedSDK returns the directory of a target.
func (b *bench) getGeneratedSDK(schema, target string) string {
	return b.getOrBuildInput(target+" of "+schema, func(dir string) string { return harness.Generate(b, schema, target, dir) })
}

// getPulumiSchema returns what Pulumi's generator reads for a release.
func (b *bench) getPulumiSchema(release string) string {
	switch {
	case release == google:
		return harness.GetCorpusPath(b, "pulumi", google+"-split-into-modules.json")
	case slices.Contains(heldOutProviders, release):
		return filepath.Join(b.getGeneratedSDK(b.getDumpFile(release), "pulumi-schema"), "schema.json")
	}
	return harness.GetCorpusPath(b, "bridge", release+".json")
}

// getDerivedInput builds a large input in another process, which keeps this one small.
func (b *bench) getDerivedInput(helper, from, name string) string {
	return b.getOrBuildInput(helper+" "+from, func(dir string) string {
		harness.ReadOutput(b, b.newSelfCommand(helper, from, filepath.Join(dir, name)))
		return filepath.Join(dir, name)
	})
}

// editCopy also writes the unedited schema in the format of the copy, at [getUneditedPath].
func editCopy(b *bench, args []string) {
	editedcopy.Write(b, args[0], args[1])
	content, err := os.ReadFile(args[0])
	harness.Must(b, err)
	schema, err := schemaedit.Parse(content, 1)
	harness.Must(b, err)
	harness.Must(b, os.WriteFile(getUneditedPath(args[1]), schema.JSON(), 0o666))
}

func getUneditedPath(editedPath string) string {
	return filepath.Join(filepath.Dir(editedPath), "unedited.json")
}

// firstAttribute finds the name that opens a list of attributes, and passes over a field that is itself called "attributes".
var firstAttribute = regexp.MustCompile(`("attributes":\{")(\w+":\{"type":)`)

// multiplyDump writes a dump with ten of every owner. The copies differ in their field names, so they share few shapes.
func multiplyDump(b *bench, args []string) {
	var dump struct {
		Providers map[string]map[string]map[string]json.RawMessage `json:"provider_schemas"`
	}
	content, err := os.ReadFile(args[0])
	harness.Must(b, err)
	harness.Must(b, json.Unmarshal(content, &dump))
	for _, provider := range dump.Providers {
		for _, owners := range []map[string]json.RawMessage{provider["resource_schemas"], provider["data_source_schemas"]} {
			for name, owner := range maps.Clone(owners) {
				for n := range 9 {
					mark := "c" + strconv.Itoa(n)
					owners[name+"_"+mark] = firstAttribute.ReplaceAll(owner, []byte("${1}"+mark+"_$2"))
				}
			}
		}
	}
	content, err = json.Marshal(dump)
	harness.Must(b, err)
	harness.Must(b, os.WriteFile(args[1], content, 0o666))
}
