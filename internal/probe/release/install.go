package release

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/probe/sandbox"
	"github.com/schemagen/schemagen/model"
)

var exactVersion = lazy.Regexp(`(?i)^` + versionPattern + `$`)

// installProvider has tofu or terraform install [HOST/]NAMESPACE/NAME@VERSION with the user's
// own CLI configuration, and returns the directory of installed providers.
func installProvider(ctx context.Context, name, scratchDirectory string) (string, error) {
	pos := model.Position{File: name}
	match := referencePattern().FindStringSubmatch(name)
	if match == nil || !exactVersion().MatchString(match[2]) {
		return "", model.Errorf(pos, "this is neither an existing path nor a provider with an exact version").
			WithFix("check the path, or write [HOST/]NAMESPACE/NAME@VERSION, as in hashicorp/random@3.9.0")
	}
	configuration := fmt.Sprintf("terraform {\n  required_providers {\n    target = { source = %q, version = %q }\n  }\n}\n", match[1], match[2])
	var failures []string
	// The two tools have different default hosts, so a mirror may serve an address to only one of them.
	for _, tool := range []string{"tofu", "terraform"} {
		if _, err := exec.LookPath(tool); err != nil {
			continue
		}
		project := filepath.Join(scratchDirectory, tool)
		if err := os.Mkdir(project, 0o700); err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(project, "main.tf"), []byte(configuration), 0o600); err != nil {
			return "", err
		}
		output, err := runCommand(newInitCommand(ctx, tool, project))
		if err == nil {
			return filepath.Join(project, ".terraform", "providers"), nil
		}
		if start := bytes.Index(output, []byte("Error: ")); start >= 0 {
			output = output[start:]
		}
		failures = append(failures, fmt.Sprintf("%s init failed (%v):\n%s", tool, err, bytes.TrimSpace(output)))
	}
	if failures == nil {
		return "", model.Errorf(pos, "installing a provider needs tofu or terraform, and neither is on the PATH").
			WithFix("install one, or give the provider's binary or zip")
	}
	return "", model.Errorf(pos, "%s", strings.Join(failures, "\n")).WithFix("check the address, the version and the provider_installation settings of your CLI configuration")
}

// runCommand returns the combined output of command, which does not outlive this process.
func runCommand(command *exec.Cmd) ([]byte, error) {
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	process, err := sandbox.Start(command, false)
	if err == nil {
		err = process.Wait()
	}
	return output.Bytes(), err
}

func newInitCommand(ctx context.Context, tool, project string) *exec.Cmd {
	command := exec.CommandContext(ctx, tool, "init", "-no-color", "-input=false", "-backend=false")
	command.Dir = project
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		switch {
		case strings.HasPrefix(name, "TF_CLI_ARGS") || slices.Contains([]string{"TF_DATA_DIR", "TF_WORKSPACE"}, name):
			// These describe the user's own project.
			continue
		case value != "" && (name == "TF_CLI_CONFIG_FILE" || name == "TF_PLUGIN_CACHE_DIR"):
			if absolute, err := filepath.Abs(value); err == nil {
				variable = name + "=" + absolute
			}
		}
		command.Env = append(command.Env, variable)
	}
	// The scratch project has no lock file, without which the user's plugin cache would go unused.
	command.Env = append(command.Env, "CHECKPOINT_DISABLE=1", "TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE=1")
	return command
}
