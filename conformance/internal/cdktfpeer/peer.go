// Package cdktfpeer runs the official CDKTF pipeline: @cdktn/provider-generator, then jsii and jsii-pacmak.
package cdktfpeer

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// The import roots of the peer's Python and Go.
const (
	PythonRoot = "official"
	GoRoot     = "example.com/peer/official"
)

// Job is one run of the peer.
type Job struct {
	// Dump is the path of a file named NAME-VERSION.json.
	Dump string
	// Runtime is "cdktn", or "cdktf", for which the peer's TypeScript is adapted.
	Runtime string
}

func (j Job) getRelease() (name, version string) {
	name, version, _ = strings.Cut(strings.TrimSuffix(filepath.Base(j.Dump), ".json"), "-")
	return name, version
}

// GetSourceDirectory returns the directory in which [Job.Generate] puts a directory for each construct.
func (j Job) GetSourceDirectory(out string) string {
	name, _ := j.getRelease()
	return filepath.Join(out, "providers", name)
}

// Generate returns the command that writes TypeScript into out.
func (j Job) Generate(out string) *exec.Cmd {
	_, version := j.getRelease()
	command := harness.NewCommand("", "node", harness.GetRootPath("conformance", "peers", "cdktn", "generate.cts"), j.Dump, out, j.Runtime, version)
	command.Env = append(command.Env, "NODE_PATH="+listModules(), "NODE_OPTIONS=--max-old-space-size=8192")
	return command
}

// ListPipelineCommands prepares the directory out and returns the commands that, run in order, write
// out/dist/python/src/official and out/dist/go/official. The languages are "python" and "go".
func (j Job) ListPipelineCommands(t harness.T, out string, languages ...string) []*exec.Cmd {
	t.Helper()
	name, _ := j.getRelease()
	known := map[string]any{
		"python": map[string]string{"distName": PythonRoot, "module": PythonRoot},
		"go":     map[string]string{"moduleName": filepath.Dir(GoRoot), "packageName": filepath.Base(GoRoot)},
	}
	targets := map[string]any{}
	for _, language := range languages {
		targets[language] = known[language]
	}
	dependencies := map[string]string{j.Runtime: "*", "constructs": "*"}
	for dependency := range dependencies {
		dependencies[dependency] = readInstalledVersion(t, dependency)
	}
	manifest, err := json.Marshal(map[string]any{
		"name": "official-" + name, "version": "0.0.0", "author": "generated", "license": "UNLICENSED",
		"repository": map[string]string{"type": "git", "url": "https://example.com/peer"},
		"main":       "providers/" + name + "/index.js", "types": "providers/" + name + "/index.d.ts",
		"jsii":         map[string]any{"outdir": "dist", "targets": targets},
		"dependencies": dependencies, "peerDependencies": dependencies, "devDependencies": dependencies,
	})
	harness.Must(t, err)
	harness.WriteFile(t, filepath.Join(out, "package.json"), string(manifest))
	harness.Must(t, os.MkdirAll(filepath.Join(out, "node_modules", "@types"), 0o777))
	for _, dependency := range []string{j.Runtime, "constructs", "@types/node"} {
		harness.Must(t, os.Symlink(listModules(dependency), filepath.Join(out, "node_modules", dependency)))
	}
	commands := []*exec.Cmd{
		harness.NewCommand(out, listModules(".bin", "jsii"), "--silence-warnings", "reserved-word"),
		harness.NewCommand(out, listModules(".bin", "jsii-pacmak"), "--code-only"),
	}
	for _, command := range commands {
		command.Env = append(command.Env, "NODE_OPTIONS=--max-old-space-size=8192")
	}
	return append([]*exec.Cmd{j.Generate(out)}, commands...)
}

// CompileTypeScript returns a directory that holds the peer's TypeScript, a directory for each construct.
func (j Job) CompileTypeScript(t harness.T) string {
	t.Helper()
	return j.GetSourceDirectory(j.runCachedCommand(t, "typescript", func(out string) { harness.ReadOutput(t, j.Generate(out)) }))
}

// BuildPackages returns the directory that holds the Python package [PythonRoot], and that of the Go module [GoRoot].
func (j Job) BuildPackages(t harness.T) (python, golang string) {
	t.Helper()
	out := j.runCachedCommand(t, "jsii", func(out string) {
		for _, command := range j.ListPipelineCommands(t, out, "python", "go") {
			harness.ReadOutput(t, command)
		}
	})
	return filepath.Join(out, "dist", "python", "src"), filepath.Join(out, "dist", "go", filepath.Base(GoRoot))
}

func listModules(parts ...string) string {
	return filepath.Join(harness.GetToolPath("peers", "node_modules"), filepath.Join(parts...))
}

func readInstalledVersion(t harness.T, name string) string {
	content, err := os.ReadFile(listModules(name, "package.json"))
	harness.Must(t, err)
	var manifest struct{ Version string }
	harness.Must(t, json.Unmarshal(content, &manifest))
	return manifest.Version
}
