package verify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// writeMirror returns a CLI configuration that installs only from a filesystem mirror. Version 2.0.0
// of each provider is the binary of tls, so that the upgrade removes every resource.
func writeMirror(t *testing.T, names ...string) string {
	mirror, platform := t.TempDir(), runtime.GOOS+"_"+runtime.GOARCH
	for _, name := range names {
		for version, served := range map[string]string{"1.0.0": name, "2.0.0": "tls"} {
			binaries, _ := filepath.Glob(harness.GetToolPath("conda", "plugins", "*", "*", served, "*", platform, "terraform-provider-*"))
			if len(binaries) == 0 {
				t.Fatalf("the provider %s is not among the tools", served)
			}
			directory := filepath.Join(mirror, "example.com", "acme", name, version, platform)
			harness.Must(t, os.MkdirAll(directory, 0o777))
			harness.Must(t, os.Symlink(binaries[0], filepath.Join(directory, "terraform-provider-"+name+"_v"+version)))
		}
	}
	name := filepath.Join(t.TempDir(), "tofurc")
	harness.WriteFile(t, name, fmt.Sprintf("provider_installation {\n filesystem_mirror { path = %q }\n}\n", mirror))
	return name
}

func TestLockFilesAgainstAMirror(t *testing.T) {
	t.Parallel()
	repository := t.TempDir()
	environment := []string{
		"TF_CLI_CONFIG_FILE=" + writeMirror(t, "random", "local"), "XDG_CACHE_HOME=" + t.TempDir(), "BASE=main",
		"PATH=" + strings.Join([]string{filepath.Dir(harness.BuildSchemadiff(t)), harness.GetToolPath("conda", "bin"), os.Getenv("PATH")}, ":"),
	}
	commitLockFile := func(version string) {
		const block = "provider \"example.com/acme/%s\" {\n  version = %q\n  hashes  = []\n}\n"
		// The mirror lacks the provider that does not change, which therefore must not be installed.
		harness.WriteFile(t, filepath.Join(repository, "stack", ".terraform.lock.hcl"),
			fmt.Sprintf(block, "local", version)+fmt.Sprintf(block, "random", version)+fmt.Sprintf(block, "unchanged", "1.0.0"))
		harness.Run(t, repository, "git", "add", ".")
		harness.Run(t, repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", version)
	}
	expectOutput := func(script string, expectedStatus int, expected ...string) {
		t.Helper()
		command := harness.NewCommand(repository, "bash", "-eo", "pipefail", "-c", script)
		command.Env = append(command.Env, environment...)
		output, _ := command.CombinedOutput()
		for _, part := range expected {
			if status := command.ProcessState.ExitCode(); status != expectedStatus || !strings.Contains(string(output), part) {
				t.Fatalf("%s exits with %d, expected %d and %q:\n%s", script, status, expectedStatus, part, output)
			}
		}
		if status := harness.Run(t, repository, "git", "status", "--porcelain", "--ignored"); status != "" {
			t.Errorf("%s changed the repository:\n%s", script, status)
		}
	}
	harness.Run(t, repository, "git", "init", "-qb", "main")
	harness.WriteFile(t, filepath.Join(repository, "stack", "main.tf"), "resource \"random_pet\" \"a\" {}\nresource \"local_file\" \"b\" {}\n")
	commitLockFile("1.0.0")
	expectOutput("schemadiff stack/.terraform.lock.hcl example.com/acme/random@2.0.0 --used-by stack --fail-on breaking", 1, "random 2.0.0", "since 1.0.0", "stack/main.tf:1")
	expectOutput("schemadiff main:stack/.terraform.lock.hcl stack/.terraform.lock.hcl --used-by stack --fail-on risky", 0, "No provider has another version")

	harness.Run(t, repository, "git", "switch", "-qc", "upgrade")
	commitLockFile("2.0.0")
	expectOutput("cd stack; schemadiff main:./.terraform.lock.hcl .terraform.lock.hcl --used-by . --fail-on breaking", 1, "local 2.0.0, random 2.0.0", "main.tf:1", "main.tf:2")

	page, err := os.ReadFile(harness.GetRootPath("docs", "used-by.md"))
	harness.Must(t, err)
	recipe, workflowFile := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(string(page))[1], filepath.Join(t.TempDir(), "providers.yml")
	harness.WriteFile(t, workflowFile, recipe)
	harness.Run(t, "", "actionlint", workflowFile)
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	harness.Must(t, yaml.Unmarshal([]byte(recipe), &workflow))
	steps := workflow.Jobs["upgrade"].Steps
	environment = append(environment, "TF_DATA_DIR="+t.TempDir()) // Only `tofu get` may write, and it writes there.
	expectOutput(steps[len(steps)-1].Run, 1, "::error file=stack/main.tf,line=1", "::error file=stack/main.tf,line=2")
}
