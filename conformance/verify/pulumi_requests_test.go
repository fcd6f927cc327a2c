package verify_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/conformance/internal/pulumiprograms"
)

// requestCase is one program, and the directories of our SDK and of Pulumi's for its schema.
type requestCase struct {
	program      *pulumiprograms.Program
	sdk, peerSDK string
	goImportPath string
}

// programBuilder builds the program against the SDK in a directory, and returns a constructor of the command that runs it.
type programBuilder func(t *testing.T, c requestCase, sdk string) func() *exec.Cmd

// SEEDS=1,2,3 tries other schemas and programs, and go test -artifacts keeps them.
func TestPulumiSDKsSendTheSameRequestsAsPulumis(t *testing.T) {
	builders := map[string]programBuilder{"python": buildPythonProgram, "typescript": buildNodeProgram, "go": buildGoProgram}
	generators := map[string]func(uint64) ([]byte, error){"pulumi": pulumiprograms.NewPulumiSchema, "terraform": pulumiprograms.NewTerraformSchema}
	for word := range strings.SplitSeq(cmp.Or(os.Getenv("SEEDS"), "1"), ",") {
		seed, err := strconv.ParseUint(word, 10, 64)
		harness.Must(t, err)
		for host, generateSchema := range generators {
			content, err := generateSchema(seed)
			harness.Must(t, err)
			for language, build := range builders {
				t.Run(host+"-"+word+"/"+language, func(t *testing.T) {
					// Only the Pulumi schemas read the environment.
					environmentCount := map[string]uint64{"pulumi": 2, "terraform": 1}[host]
					c := newRequestCase(t, content, host, language, seed)
					newCommand, newPeerCommand := build(t, c, c.sdk), build(t, c, c.peerSDK)
					for i := range environmentCount {
						environment := pulumiprograms.NewEnvironment(seed*environmentCount + i)
						compareRequests(t, recordRequests(t, newCommand(), environment), recordRequests(t, newPeerCommand(), environment), environment)
					}
				})
			}
		}
	}
}

func newRequestCase(t *testing.T, content []byte, host, language string, seed uint64) requestCase {
	const roundCount = 8
	directory := t.ArtifactDir()
	source := filepath.Join(directory, "lab-1.2.3.json")
	harness.WriteFile(t, source, string(content))
	c := requestCase{sdk: harness.Generate(t, source, "pulumi-"+language, directory), peerSDK: filepath.Join(directory, "peer")}
	if host == "terraform" {
		source = filepath.Join(harness.Generate(t, source, "pulumi-schema", directory), "schema.json")
	}
	harness.Run(t, "", harness.BuildPeer(t, "pulumigen"), language, source, c.peerSDK)
	content, err := os.ReadFile(source)
	harness.Must(t, err)
	var spec schema.PackageSpec
	var goSettings struct{ ImportBasePath string }
	harness.Must(t, json.Unmarshal(content, &spec))
	harness.Must(t, json.Unmarshal(spec.Language["go"], &goSettings))
	c.program, c.goImportPath = pulumiprograms.NewProgram(&spec, seed, roundCount), goSettings.ImportBasePath
	return c
}

func buildPythonProgram(t *testing.T, c requestCase, sdk string) func() *exec.Cmd {
	harness.WriteFile(t, filepath.Join(sdk, "main.py"), c.program.FormatPython())
	// Pulumi's SDK reads its version from the metadata of its installed distribution.
	harness.WriteFile(t, filepath.Join(sdk, "pulumi_lab-1.2.3.dist-info", "METADATA"), "Name: pulumi_lab\nVersion: 1.2.3\n")
	return func() *exec.Cmd { return harness.NewCommand(sdk, "python", "main.py") }
}

func buildNodeProgram(t *testing.T, c requestCase, sdk string) func() *exec.Cmd {
	harness.WriteFile(t, filepath.Join(sdk, "main.js"), c.program.FormatJavaScript())
	project := harness.Copy(t, sdk, harness.CreateNodeProject(t))
	arguments := []string{"--ignoreConfig", "--noCheck", "--noResolve", "--module", "nodenext", "--rootDir", ".", "--outDir", "out"}
	harness.Must(t, fs.WalkDir(os.DirFS(sdk), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".ts") {
			arguments = append(arguments, path)
		}
		return err
	}))
	harness.RunTSC(t, project, arguments...)
	harness.WriteFile(t, filepath.Join(project, "out", "package.json"), `{"version": "1.2.3"}`)
	return func() *exec.Cmd { return harness.NewCommand(project, "node", "main.js", "./out") }
}

func buildGoProgram(t *testing.T, c requestCase, sdk string) func() *exec.Cmd {
	if sdk == c.peerSDK {
		// Pulumi's generator writes the root package, which the program needs in a module of the same path.
		sdk = filepath.Join(sdk, pulumiprograms.PackageName)
		harness.WriteFile(t, filepath.Join(sdk, "go.mod"), "module "+c.goImportPath+"\n\ngo 1.27\n")
	}
	executable := harness.BuildGoProgram(t, c.program.FormatGo(c.goImportPath), sdk)
	return func() *exec.Cmd { return harness.NewCommand(sdk, executable) }
}

func recordRequests(t *testing.T, command *exec.Cmd, environment []string) pulumiprograms.Requests {
	monitor, err := pulumiprograms.StartMonitor(t.Context())
	harness.Must(t, err)
	t.Cleanup(func() { monitor.Stop() })
	command.Env = slices.Concat(command.Env, monitor.Environment(), environment)
	harness.ReadOutput(t, command)
	requests, err := pulumiprograms.NormalizeRequests(monitor.Stop())
	harness.Must(t, err)
	return requests
}

func compareRequests(t *testing.T, actual, expected pulumiprograms.Requests, environment []string) {
	const minimumRequestCount = 50
	t.Logf("%d requests; Pulumi's SDK leaves %d secrets unmarked", len(expected.Lines), len(expected.Leaks))
	if len(actual.Leaks) > 0 {
		t.Errorf("%d secrets lack a mark, such as %q", len(actual.Leaks), actual.Leaks[0])
	}
	if len(actual.Lines) != len(expected.Lines) || len(expected.Lines) < minimumRequestCount {
		t.Fatalf("got %d requests, and %d from Pulumi's SDK", len(actual.Lines), len(expected.Lines))
	}
	for _, output := range expected.SecretOutputs {
		if !slices.Contains(actual.SecretOutputs, output) {
			t.Errorf("the output %s is secret only in Pulumi's SDK", output)
		}
	}
	if !slices.Equal(actual.Lines, expected.Lines) {
		t.Fatalf("with the environment %q\nonly our SDK sent:\n%s\nonly Pulumi's sent:\n%s",
			environment, formatUnmatchedRequests(actual.Lines, expected.Lines), formatUnmatchedRequests(expected.Lines, actual.Lines))
	}
}

// formatUnmatchedRequests returns the first few lines that others lacks.
func formatUnmatchedRequests(lines, others []string) string {
	unmatched := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
	return strings.Join(unmatched[:min(2, len(unmatched))], "\n")
}
