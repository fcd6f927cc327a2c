package harness

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// NewCommand prepares a program to run in a directory. The pinned tools come first on its PATH,
// so "python", "node", "tofu" and "mypy" are the pinned ones.
func NewCommand(dir, program string, args ...string) *exec.Cmd {
	pinned := []string{GetToolPath("bin"), GetToolPath("python", "bin"), GetToolPath("conda", "bin"), GetToolPath("node", "node_modules", ".bin")}
	for _, directory := range pinned {
		if _, err := os.Stat(filepath.Join(directory, program)); err == nil && filepath.Base(program) == program {
			program = filepath.Join(directory, program)
		}
	}
	command := exec.Command(program, args...)
	command.Dir = dir
	command.Env = append(command.Environ(),
		"PATH="+strings.Join(append(pinned, os.Getenv("PATH")), string(filepath.ListSeparator)),
		"PYTHONDONTWRITEBYTECODE=1", "CHECKPOINT_DISABLE=1", "JSII_SILENCE_WARNING_DEPRECATED_NODE_VERSION=1",
		"PULUMI_SKIP_UPDATE_CHECK=true", "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=true")
	return command
}

// ReadOutput runs a command, which must succeed, and returns its standard output.
func ReadOutput(t T, command *exec.Cmd) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("%s: %v\n%.8000s\n%.8000s", command, err, &stdout, &stderr)
	}
	return stdout.String()
}

// Run is [ReadOutput] of [NewCommand].
func Run(t T, dir, program string, args ...string) string {
	t.Helper()
	return ReadOutput(t, NewCommand(dir, program, args...))
}

// Must stops on an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// WriteFile writes a file and the directories above it.
func WriteFile(t T, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	Must(t, os.WriteFile(path, []byte(content), 0o666))
}

// Copy copies a directory's content into another, and returns that one.
func Copy(t T, from, to string) string {
	t.Helper()
	Must(t, os.CopyFS(to, os.DirFS(from)))
	return to
}

// CreateNodeProject returns a new directory in which the pinned Node packages resolve.
func CreateNodeProject(t T) string {
	t.Helper()
	dir := t.TempDir()
	Must(t, os.Symlink(GetToolPath("node", "node_modules"), filepath.Join(dir, "node_modules")))
	return dir
}

// RunTSC runs the native TypeScript compiler, which must succeed.
func RunTSC(t T, dir string, args ...string) {
	t.Helper()
	Run(t, dir, GetToolPath("node", "node_modules", "typescript-native", "bin", "tsc"), args...)
}
