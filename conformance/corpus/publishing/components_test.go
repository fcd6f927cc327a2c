package publishing_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/tsapi"
)

// component is a published package whose schema refers to others. dependencies holds, by name, a version of each that it accepts.
type component struct {
	name, version string
	dependencies  map[string]string
}

var components = []component{
	{"awsx", "3.8.0", map[string]string{"aws": "7.38.0", "docker": "4.6.0"}},
	{"eks", "4.3.0", map[string]string{"aws": "7.14.0", "kubernetes": "4.34.2"}},
}

type object = map[string]any

// writeStubSchema returns a schema for a dependency whose own is not in the corpus. For aws it has only the tokens that schema
// refers to. For kubernetes it is an earlier release under that version.
func writeStubSchema(t *testing.T, schema, name, version string) string {
	standIn := object{
		"name": name, "meta": object{"moduleFormat": "(.*)(?:/[^/]*)"}, "resources": object{}, "types": object{},
		"language": object{"nodejs": object{"compatibility": "tfbridge20"}, "python": object{"compatibility": "tfbridge20"}},
	}
	if name == "kubernetes" {
		standIn = object{}
		harness.Must(t, json.Unmarshal(readFile(t, harness.GetCorpusPath(t, "published", "kubernetes-3.19.4.json")), &standIn))
	}
	references := regexp.MustCompile(`"/` + name + `/v[^/]*/schema\.json#/(resources|types)/([^"]*)"`)
	for _, reference := range references.FindAllStringSubmatch(string(readFile(t, schema)), -1) {
		token, err := url.PathUnescape(reference[2])
		harness.Must(t, err)
		if section := standIn[reference[1]].(object); section[token] == nil {
			section[token] = object{"type": "object"}
		}
	}
	standIn["version"] = version
	content, err := json.Marshal(standIn)
	harness.Must(t, err)
	file := filepath.Join(t.TempDir(), name+".json")
	harness.WriteFile(t, file, string(content))
	return file
}

func readFile(t *testing.T, name string) []byte {
	content, err := os.ReadFile(name)
	harness.Must(t, err)
	return content
}

func (c component) generateSDK(t *testing.T, target, outputDirectory string) string {
	schema := harness.GetCorpusPath(t, "published", c.name+"-"+c.version+".json")
	flags := []string{"--package-version", c.version}
	for name, version := range c.dependencies {
		dependency := harness.GetCorpusPath(t, "published", name+"-"+version+".json")
		if name != "docker" {
			dependency = writeStubSchema(t, schema, name, version)
		}
		flags = append(flags, "--dependency", dependency)
	}
	return harness.Generate(t, schema, target, outputDirectory, flags...)
}

func extractTarball(t *testing.T, name, version, directory string) string {
	harness.Must(t, os.MkdirAll(directory, 0o777))
	harness.Run(t, directory, "tar", "--extract", "--strip-components=1", "--exclude=*.map", "--file", harness.DownloadNPMTarball(t, "@pulumi/"+name, version))
	return directory
}

// addNarrowerInputs adds to each optional input the type that older releases of Pulumi gave it, which ours includes: one without undefined.
func addNarrowerInputs(api tsapi.API) tsapi.API {
	withoutUndefined := strings.NewReplacer(" | undefined", "", "undefined | ", "")
	for key, signature := range api {
		if strings.HasPrefix(signature, "?: pulumi.Input<") {
			api[key] = signature + "\n" + withoutUndefined.Replace(signature)
		}
	}
	return api
}

func TestComponentsInTypeScript(t *testing.T) {
	for _, c := range components {
		t.Run(c.name, func(t *testing.T) {
			project := filepath.Join(harness.CreateNodeProject(t), "project")
			for name, version := range c.dependencies {
				extractTarball(t, name, version, filepath.Join(project, "node_modules", "@pulumi", name))
			}
			sdk := c.generateSDK(t, "pulumi-typescript", project)
			harness.RunTSC(t, sdk, "--noEmit", "--noUnusedLocals")

			published := extractTarball(t, c.name, c.version, t.TempDir())
			harness.Must(t, os.RemoveAll(filepath.Join(sdk, "dist")))
			theirs := tsapi.ReadDeclarations(t, published)
			maps.DeleteFunc(theirs, func(key, _ string) bool {
				file, _, _ := strings.Cut(key, ":")
				script, _ := os.ReadFile(filepath.Join(published, file+".js")) // A file without a script is not generated.
				// An index also passes on the hand-written files. The file that declares a name is compared in full.
				return !strings.Contains(string(script), "this file was generated") || filepath.Base(file) == "index" && !strings.HasPrefix(file, "types/") || file == "utilities"
			})
			if c.name == "eks" {
				// The repository's own generator adds members to these in Node.js, which its schema lacks.
				delete(theirs, "types/enums/index:AccessEntryType")
				delete(theirs, "types/enums/index:AuthenticationMode")
			}
			missing := tsapi.ListMissing(tsapi.NormalizePulumi(theirs), addNarrowerInputs(tsapi.NormalizePulumi(tsapi.ReadSources(t, sdk))))
			t.Logf("%d of %d declarations are missing or differ", len(missing), len(theirs))
			if len(missing) > 0 || len(theirs) == 0 {
				t.Errorf("the first are:\n%s", strings.Join(missing[:min(len(missing), 30)], "\n"))
			}
		})
	}
}

// extractWheel leaves out the modules that source never names, since mypy would read all of a provider.
func extractWheel(t *testing.T, name, version, directory string, source []byte) {
	wheel, err := zip.OpenReader(harness.DownloadWheel(t, "pulumi-"+name, version))
	harness.Must(t, err)
	defer func() { harness.Must(t, wheel.Close()) }()
	isNamed := map[string]bool{}
	for _, word := range regexp.MustCompile(`\w+`).FindAll(source, -1) {
		isNamed[string(word)] = true
	}
	for _, file := range wheel.File {
		elements := strings.Split(file.Name, "/")
		if source == nil || len(elements) == 2 || strings.HasSuffix(elements[0], ".dist-info") || isNamed[elements[1]] {
			content, err := fs.ReadFile(wheel, file.Name)
			harness.Must(t, err)
			harness.WriteFile(t, filepath.Join(directory, file.Name), string(content))
		}
	}
}

func TestComponentsInPython(t *testing.T) {
	for _, c := range components {
		t.Run(c.name, func(t *testing.T) {
			sdk, libraries, published := c.generateSDK(t, "pulumi-python", t.TempDir()), t.TempDir(), t.TempDir()
			references := harness.Run(t, sdk, "grep", "-rhoE", `pulumi_(`+strings.Join(slices.Collect(maps.Keys(c.dependencies)), "|")+`)\w*\.\w+`, ".")
			for name, version := range c.dependencies {
				extractWheel(t, name, version, libraries, []byte(references))
			}
			t.Setenv("PYTHONPATH", libraries)
			harness.Run(t, sdk, "mypy", "--cache-dir", harness.GetToolPath("cache", "mypy-"+c.name), "-p", "pulumi_"+c.name)

			for name, version := range c.dependencies {
				extractWheel(t, name, version, libraries, nil)
			}
			harness.Run(t, "", "python", "-m", "pip", "install", "--quiet", "--target", libraries, "parver")
			extractWheel(t, c.name, c.version, published, nil)
			t.Log(harness.Run(t, "", "python", harness.GetRootPath("conformance", "corpus", "pulumipython", "testdata", "covers.py"), published, sdk))
		})
	}
}
