package cdktf_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/cdktfpeer"
	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func findPythonRoot(release string) string {
	name, _, _ := strings.Cut(release, "-")
	return "cdktf_provider_" + name
}

// importAllScript loads each module and its tables of fields. It lets go of each, to stay small.
const importAllScript = `
import glob, importlib, sys
root = importlib.import_module(glob.glob("cdkt*")[0])
for name in root.__all__:
    for member in vars(getattr(root, name)).values():
        getattr(member, "_fields", dict)()
    delattr(root, name)
    del sys.modules[root.__name__ + "." + name]
print(len(root.__all__), "modules")
`

// listNewestAndEdgeSchemas lists the newest release of each provider, and the edge-case schemas.
func listNewestAndEdgeSchemas(t *testing.T) []string {
	schemas := harness.GlobCorpus(t, "edge/terraform/*.json")
	for _, release := range []string{
		"aws-6.46.0", "azurerm-4.74.0", "google-7.33.0", "helm-3.1.2", "kubernetes-3.1.0", "local-2.9.0", "random-3.9.0", "tls-4.3.0",
	} {
		schemas = append(schemas, loadDump(t, release))
	}
	return schemas
}

func TestPythonImports(t *testing.T) {
	for _, schema := range listNewestAndEdgeSchemas(t) {
		t.Run(getFileStem(schema), func(t *testing.T) {
			directory := harness.Generate(t, schema, "cdktf-python", t.TempDir(), "--runtime", "cdktn")
			t.Log(harness.Run(t, directory, "python", "-c", importAllScript))
		})
	}
}

func TestPythonCoversThePeer(t *testing.T) {
	for _, release := range []string{"tls-4.3.0", "helm-3.1.2", "kubernetes-3.1.0"} {
		t.Run(release, func(t *testing.T) {
			theirs, _ := cdktfpeer.Job{Dump: loadDump(t, release), Runtime: "cdktf"}.BuildPackages(t)
			ours := harness.Generate(t, loadDump(t, release), "cdktf-python", t.TempDir())
			command := harness.NewCommand("", "python", "testdata/compare_api.py", cdktfpeer.PythonRoot, findPythonRoot(release))
			command.Env = append(command.Env, "PYTHONPATH="+theirs+string(filepath.ListSeparator)+ours)
			var report struct {
				Declarations int
				Missing      []string
			}
			harness.Must(t, json.Unmarshal([]byte(harness.ReadOutput(t, command)), &report))
			expectAPICoverage(t, report.Declarations, report.Missing)
		})
	}
}

func TestPythonTokensResolveAsThePeers(t *testing.T) {
	const release = "tls-4.3.0"
	program, err := filepath.Abs("testdata/tokens.py")
	harness.Must(t, err)
	dir := t.TempDir()
	synthesise := func(directory, root string) string {
		command := harness.NewCommand(dir, "python", program, root, root+".out")
		command.Env = append(command.Env, "PYTHONPATH="+directory)
		harness.ReadOutput(t, command)
		return buildTokenStacks(t, filepath.Join(dir, root+".out"))
	}
	theirs, _ := cdktfpeer.Job{Dump: loadDump(t, release), Runtime: "cdktf"}.BuildPackages(t)
	ours := harness.Generate(t, loadDump(t, release), "cdktf-python", t.TempDir())
	expectSameLines(t, "tokens", synthesise(theirs, cdktfpeer.PythonRoot), synthesise(ours, findPythonRoot(release)))
}

// buildTokenStacks returns what a tokens program wrote.
func buildTokenStacks(t *testing.T, out string) (text string) {
	for _, name := range []string{"first", "second"} {
		content, err := os.ReadFile(filepath.Join(out, "stacks", name, "cdk.tf.json"))
		harness.Must(t, err)
		text += string(content)
	}
	return text
}
