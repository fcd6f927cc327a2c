// Package e2e_test deploys programs that use our SDKs, with the real Pulumi engine, plugin and providers.
package e2e_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// providerNamespace holds the random, local and tls providers.
const providerNamespace = "registry.terraform.io/hashicorp"

// variant is one way to generate the random SDK. The programs are templates of it.
type variant struct {
	name string
	// Package is the SDK's name, and Module is where its Password class is.
	Package, Module string
	flags           []string
}

var variants = []variant{
	{"plain", "random", "", nil},
	{"package-name", "lottery", "", []string{"--package-name", "lottery"}},
	{"modules", "random", "password", []string{"--modules", "password"}},
}

// languages prepare a program in a directory, and return the command that starts it.
var languages = []struct {
	name    string
	prepare func(t *testing.T, dir string, sdks map[string]string, v variant) []string
}{
	{"typescript", prepareTypeScript}, {"python", preparePython}, {"go", prepareGo},
}

func TestUpPreviewDestroy(t *testing.T) {
	harness.Run(t, "", harness.GetRootPath("conformance", "e2e", "build-pulumi"), harness.GetToolPath("bin"))
	for _, language := range languages {
		for _, v := range variants {
			t.Run(language.name+"/"+v.name, func(t *testing.T) {
				dir := harness.CreateNodeProject(t)
				target := "pulumi-" + language.name
				sdks := map[string]string{
					v.Package: harness.Generate(t, harness.GetRootPath("schemas", "random"), target, t.TempDir(), v.flags...),
					"local":   harness.GetGoldenPath("local", target),
					"tls":     harness.Generate(t, filepath.Join("testdata", "tls"), target, t.TempDir()),
				}
				deployStack(t, newStack(t, language.prepare(t, dir, sdks, v)), v)
			})
		}
	}
}

func deployStack(t *testing.T, s stack, v variant) {
	t.Helper()
	var outputs struct {
		Name, Password                 string
		DirectoryExists, MissingExists bool
	}
	s.runOperation("up", &outputs)
	if !strings.HasPrefix(outputs.Name, "e2e-") || len(outputs.Password) != 24 || !outputs.DirectoryExists || outputs.MissingExists {
		t.Fatalf("the provider did not act on the arguments: %+v", outputs)
	}
	state := s.readState()
	for _, token := range []string{v.Package + ":index/pet:Pet", v.Package + ":index/password:Password", outputs.Name} {
		if !strings.Contains(state, token) {
			t.Errorf("the state lacks %s", token)
		}
	}
	if strings.Contains(state, outputs.Password) || !strings.Contains(state, `"ciphertext"`) {
		t.Errorf("the password is not secret in the state:\n%s", state)
	}

	// Each count includes the stack itself.
	s.expectChanges("preview", "same", 3)
	// The plugin reports a change to an explicit provider in every preview, also with Pulumi's own SDKs, so that comes last.
	s.runOperation("up-with-provider", &outputs)
	if state := s.readState(); strings.Contains(state, "proxy-password") || !strings.Contains(state, "pulumi:providers:tls::proxied") {
		t.Errorf("the nested password is not secret in the state:\n%s", state)
	}
	s.expectChanges("destroy", "delete", 5)
	if strings.Contains(s.readState(), ":index/") {
		t.Errorf("destroy left resources in the state")
	}
}

// stack is a program with its own Pulumi home and its own state on disk.
type stack struct {
	t       *testing.T
	dir     string
	program []string
}

func newStack(t *testing.T, program []string) stack {
	t.Helper()
	s := stack{t, t.TempDir(), program}
	// The plugin looks here before it asks a registry.
	harness.Copy(t, harness.GetToolPath("conda", "plugins", providerNamespace), filepath.Join(s.dir, "home", "dynamic_tf_plugins", providerNamespace))
	harness.Must(t, os.Mkdir(filepath.Join(s.dir, "state"), 0o777))
	return s
}

// runOperation performs one operation with no network but loopback, and decodes the JSON that the program prints.
func (s stack) runOperation(operation string, into any) {
	s.t.Helper()
	isolate := []string{"--map-root-user", "--net", "sh", "-c", `ip link set lo up && exec "$@"`, "sh"}
	command := harness.NewCommand(s.dir, "unshare", slices.Concat(isolate, s.program, []string{operation})...)
	command.Env = append(command.Env, "PULUMI_HOME="+filepath.Join(s.dir, "home"),
		"PULUMI_BACKEND_URL=file://"+filepath.Join(s.dir, "state"), "PULUMI_CONFIG_PASSPHRASE=e2e")
	harness.Must(s.t, json.Unmarshal([]byte(harness.ReadOutput(s.t, command)), into))
}

func (s stack) expectChanges(operation, change string, count int) {
	s.t.Helper()
	var changes map[string]int
	s.runOperation(operation, &changes)
	if len(changes) != 1 || changes[change] != count {
		s.t.Errorf("%s: got the changes %v, expected %d of %s", operation, changes, count, change)
	}
}

func (s stack) readState() string {
	s.t.Helper()
	saved, err := os.ReadFile(filepath.Join(s.dir, "state", ".pulumi", "stacks", "e2e", "dev.json"))
	harness.Must(s.t, err)
	return string(saved)
}

func writeProgram(t *testing.T, path string, v variant) {
	t.Helper()
	var program strings.Builder
	harness.Must(t, template.Must(template.ParseFiles(filepath.Join("testdata", filepath.Base(path)+".tmpl"))).Execute(&program, v))
	harness.WriteFile(t, path, program.String())
}

func prepareTypeScript(t *testing.T, dir string, sdks map[string]string, v variant) []string {
	t.Helper()
	app := filepath.Join(dir, "app")
	for name, sdk := range sdks {
		harness.Copy(t, sdk, filepath.Join(app, "node_modules", "@pulumi", name))
	}
	writeProgram(t, filepath.Join(app, "main.ts"), v)
	harness.RunTSC(t, app, "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "main.ts")
	return []string{"node", filepath.Join(app, "main.js")}
}

func preparePython(t *testing.T, dir string, sdks map[string]string, v variant) []string {
	t.Helper()
	writeProgram(t, filepath.Join(dir, "main.py"), v)
	return []string{"env", "PYTHONPATH=" + strings.Join(slices.Collect(maps.Values(sdks)), ":"), "python", filepath.Join(dir, "main.py")}
}

func prepareGo(t *testing.T, dir string, sdks map[string]string, v variant) []string {
	t.Helper()
	app := filepath.Join(dir, "app")
	writeProgram(t, filepath.Join(app, "main.go"), v)
	harness.Run(t, app, "go", "mod", "init", "app")
	harness.NewGoWorkspace(t, slices.AppendSeq([]string{app}, maps.Values(sdks))...).Go(t, app, "build", "-o", "app", ".")
	return []string{filepath.Join(app, "app")}
}
