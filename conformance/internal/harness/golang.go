package harness

import (
	"os/exec"
	"path/filepath"
)

// GoWorkspace holds generated Go modules together with the conformance module. They
// then use its versions of the runtimes, which the build cache holds once for all tests.
type GoWorkspace struct{ file string }

// NewGoWorkspace returns the workspace of the modules in some directories.
func NewGoWorkspace(t T, modules ...string) GoWorkspace {
	t.Helper()
	dir := t.TempDir()
	Run(t, dir, "go", append([]string{"work", "init", GetRootPath("conformance")}, modules...)...)
	return GoWorkspace{filepath.Join(dir, "go.work")}
}

// Command prepares a program that runs in the workspace.
func (w GoWorkspace) Command(dir, program string, args ...string) *exec.Cmd {
	command := NewCommand(dir, program, args...)
	command.Env = append(command.Env, "GOWORK="+w.file)
	return command
}

// Go runs the go command, which must succeed, and returns its standard output.
func (w GoWorkspace) Go(t T, dir string, args ...string) string {
	t.Helper()
	return ReadOutput(t, w.Command(dir, "go", args...))
}

// CheckGofmt stops if gofmt would change a file under a directory.
func CheckGofmt(t T, dir string) {
	t.Helper()
	if unformatted := Run(t, dir, "gofmt", "-l", "."); unformatted != "" {
		t.Fatalf("gofmt would change these files of %s:\n%s", dir, unformatted)
	}
}

// BuildGoProgram compiles the source of a main package that imports the modules in some directories, and returns the program's path.
func BuildGoProgram(t T, source string, modules ...string) string {
	t.Helper()
	dir := t.TempDir()
	WriteFile(t, filepath.Join(dir, "go.mod"), "module example.com/program\n\ngo 1.27\n")
	WriteFile(t, filepath.Join(dir, "main.go"), source)
	NewGoWorkspace(t, append(modules, dir)...).Go(t, dir, "build", "-ldflags=-w", "-o", "program")
	return filepath.Join(dir, "program")
}
