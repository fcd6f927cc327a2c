// Package pulumitypescript_test checks the pulumi-typescript target on real schemas, against Pulumi's own generator.
package pulumitypescript_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/tsapi"
)

const target = "pulumi-typescript"

func getFileStem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func compileSDK(t *testing.T, sdk string) {
	t.Helper()
	harness.RunTSC(t, sdk, "--noEmit", "--noUnusedLocals")
}

// installPackage compiles an SDK into the node_modules of a directory.
func installPackage(t *testing.T, sdk, directory string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(sdk, "package.json"))
	harness.Must(t, err)
	var manifest struct{ Name string }
	harness.Must(t, json.Unmarshal(content, &manifest))
	harness.RunTSC(t, harness.Copy(t, sdk, filepath.Join(directory, "node_modules", manifest.Name)), "--noCheck")
}

func TestEdgeSchemasCompileAndLoad(t *testing.T) {
	dir := harness.CreateNodeProject(t)
	var sdks []string
	for _, schema := range harness.ListPulumiEdgeSchemas(t) {
		sdks = append(sdks, filepath.Join("bin", getFileStem(schema), target))
		_, dependencies := harness.GenerateWithDependencies(t, schema, target, filepath.Join(dir, "src", getFileStem(schema)))
		for _, dependency := range dependencies {
			installPackage(t, dependency, filepath.Join(dir, "src", getFileStem(schema)))
			installPackage(t, dependency, filepath.Join(dir, "bin", getFileStem(schema)))
		}
	}
	harness.WriteFile(t, filepath.Join(dir, "tsconfig.json"), `{"include": ["src"], "compilerOptions": {"strict": true, "noUnusedLocals": true,
		"target": "es2022", "module": "nodenext", "types": ["node"], "skipLibCheck": true, "declaration": true, "rootDir": "src", "outDir": "bin"}}`)
	harness.RunTSC(t, dir)
	const loadEverything = `
		const load = (module) => Object.entries(module).forEach(([name, value]) => {
			if (value === undefined) throw new Error(name + " is undefined");
			if (value.__esModule && name !== "config") load(value);
		});
		process.argv.slice(1).forEach((sdk) => load(require("./" + sdk)));`
	harness.Run(t, dir, "node", append([]string{"-e", loadEverything}, sdks...)...)
}

func TestProvidersCompile(t *testing.T) {
	for _, pattern := range []string{"pulumi/*.json", "terraform/*.json", "edge/terraform/*.json"} {
		for _, schema := range harness.GlobCorpus(t, pattern) {
			t.Run(filepath.Dir(pattern)+"/"+getFileStem(schema), func(t *testing.T) {
				if strings.HasPrefix(pattern, "edge/") {
					compileSDK(t, harness.GenerateUnservable(t, schema, target, harness.CreateNodeProject(t)))
				} else {
					compileSDK(t, harness.Generate(t, schema, target, harness.CreateNodeProject(t)))
				}
			})
		}
	}
}

// peerFailures are the edge schemas for which Pulumi's generator fails, or declares a function named "function".
var peerFailures = []string{"different-package-name-conflict", "overlay-supported-languages"}

func TestAPICoversPulumis(t *testing.T) {
	itself := func(schema string) string { return schema }
	for _, schema := range harness.GlobCorpus(t, "pulumi/[hrt]*.json") {
		t.Run(getFileStem(schema), func(t *testing.T) { expectCovered(t, itself, schema) })
	}
	t.Run("edge", func(t *testing.T) {
		both := slices.DeleteFunc(harness.ListPulumiEdgeSchemas(t), func(schema string) bool { return slices.Contains(peerFailures, getFileStem(schema)) })
		expectCovered(t, itself, both...)
	})
}

// Pulumi's SDK comes from the schema that its plugin serves, and ours from the provider's dump.
func TestAPIOfDumpsCoversPulumis(t *testing.T) {
	served := func(dump string) string { return harness.GetCorpusPath(t, "bridge", filepath.Base(dump)) }
	for _, release := range []string{"helm-3.1.2", "kubernetes-3.1.0", "local-2.9.0", "random-3.9.0", "tls-4.3.0", "google-7.33.0"} {
		t.Run(release, func(t *testing.T) {
			expectCovered(t, served, harness.GetCorpusPath(t, "terraform", release+".json"))
		})
	}
}

// expectCovered compares our SDKs with those that Pulumi makes from the same schemas in its own format.
func expectCovered(t *testing.T, forPulumi func(string) string, schemas ...string) {
	t.Helper()
	peer, own := t.TempDir(), t.TempDir()
	for _, schema := range schemas {
		harness.Must(t, harness.GenerateWithPeer(t, "typescript", forPulumi(schema), filepath.Join(peer, getFileStem(schema), target)))
		harness.GenerateWithDependencies(t, schema, target, filepath.Join(own, getFileStem(schema)))
	}
	theirs, ours := tsapi.NormalizePulumi(tsapi.ReadSources(t, peer)), tsapi.NormalizePulumi(tsapi.ReadSources(t, own))
	// An index may pass a name on in several ways. The file that declares it is compared in full.
	maps.DeleteFunc(theirs, func(key, _ string) bool {
		file, name, _ := strings.Cut(key, ":")
		outermost, _, _ := strings.Cut(name, ".")
		return filepath.Base(file) == "index" && ours[file+":"+outermost] == "exported"
	})
	maps.DeleteFunc(theirs, func(key, _ string) bool { return invalidDeclaration.MatchString(key) })
	missing := tsapi.ListMissing(theirs, ours)
	t.Logf("%d of %d declarations are missing or differ", len(missing), len(theirs))
	if len(missing) > 0 {
		t.Errorf("the first are:\n%s", strings.Join(missing[:min(len(missing), 60)], "\n"))
	}
}

// invalidDeclaration matches declarations of Pulumi's that do not compile: a namespace in the wrong case, an Output that
// holds itself, an interface that the dependency's SDK lacks, and the export of an index that is empty.
var invalidDeclaration = regexp.MustCompile(`^regress-py-12980/.*:MemberB2\.enumFrom|^resource-property-overlap/.*:Rec\.rec$|` +
	`^python-typed-dict-.*:MyType\.externalProp$|^python-typed-dict-.*/index:module$|^simple-methods-schema/.*/index:nested$`)

func TestInstallsFromDirectoryAndTarball(t *testing.T) {
	for _, how := range []string{"directory", "tarball"} {
		t.Run(how, func(t *testing.T) {
			app := t.TempDir()
			sdk := harness.Generate(t, harness.GetCorpusPath(t, "pulumi", "tls-5.0.0.json"), target, filepath.Join(app, "sdks"))
			if how == "tarball" {
				sdk = filepath.Join(sdk, strings.TrimSpace(harness.Run(t, sdk, "npm", "pack", "--silent")))
			}
			harness.WriteFile(t, filepath.Join(app, "package.json"), `{"private": true}`)
			harness.Run(t, app, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", sdk)
			harness.WriteFile(t, filepath.Join(app, "main.ts"), `
				import * as tls from "@pulumi/tls";
				import * as inputs from "@pulumi/tls/types/input";
				import { PrivateKey } from "@pulumi/tls/privateKey";
				export const subject: inputs.CertRequestSubject = { commonName: "example.com" };
				console.log(tls.PrivateKey === PrivateKey);`)
			// Pulumi's project templates still resolve modules the old way.
			harness.Run(t, app, "node", harness.GetToolPath("node", "node_modules", "typescript", "bin", "tsc"), "--strict", "--skipLibCheck", "--target", "es2020", "--module", "commonjs", "main.ts")
			if actual := harness.Run(t, app, "node", "main.js"); actual != "true\n" {
				t.Errorf("the program printed %q", actual)
			}
		})
	}
}
