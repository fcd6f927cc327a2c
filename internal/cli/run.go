// Package cli holds what the two commands have in common: exit statuses, shared flags and terminal output.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen/model"
)

// The exit statuses.
const (
	ExitSuccess      = 0
	ExitCheckFailed  = 1
	ExitInvalidInput = 2
)

// ErrCheckFailed ends a command with status 1. The command has already printed the reason.
var ErrCheckFailed = errors.New("a check failed")

// ErrReported ends a command with status 2. The command has already printed the errors.
var ErrReported = errors.New("bad input")

// version is set by the linker in release archives.
var version string

// Main runs a command as the whole process.
func Main(root *cobra.Command) {
	tuneGarbageCollector(0)
	status := Run(root)
	os.Exit(status)
}

// Run runs a command and returns its exit status.
func Run(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage, root.Version = true, true, readBuildVersion()
	root.SetFlagErrorFunc(newUsageError)
	switch err := root.Execute(); {
	case err == nil:
		return ExitSuccess
	case errors.Is(err, ErrCheckFailed):
		return ExitCheckFailed
	case !errors.Is(err, ErrReported):
		PrintDiagnostics(root.ErrOrStderr(), model.AsDiagnostics(err))
	}
	return ExitInvalidInput
}

func readBuildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

// RequireArguments requires exactly the named arguments, except a last one in brackets.
func RequireArguments(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == len(names) || len(args) == len(names)-1 && strings.HasPrefix(names[len(args)], "[") {
			return nil
		}
		return newUsageError(command, fmt.Errorf("%s takes %s, and was given %d arguments", command.CommandPath(), strings.Join(names, " and "), len(args)))
	}
}

func newUsageError(command *cobra.Command, err error) error {
	return model.Errorf(model.Position{}, "%v", err).WithFix("see %s --help", command.CommandPath())
}

// PrintDiagnostics prints diagnostics. A control character from the input is replaced, so it cannot drive the terminal.
func PrintDiagnostics(w io.Writer, diagnostics model.Diagnostics) {
	for _, d := range diagnostics {
		Printf(w, "%s", d.Error())
	}
}

// Printf prints one line with control characters replaced. It ignores a write error, which it could not report.
func Printf(w io.Writer, format string, args ...any) {
	_, _ = io.WriteString(w, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf(format, args...))+"\n")
}
