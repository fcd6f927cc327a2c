package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/source"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// inputSet lists the files and directories that a run reads.
type inputSet struct {
	// sources are inputs in which any file may be read.
	sources []string
	// configurations are the paths of --used-by, in which documents are not read.
	configurations []string
	// notes is the directory of --notes, in which a later run would read any new file.
	notes string
	stdin io.Reader
}

// listInputs must name the value of every flag that is a path to read.
func (s *commandFlags) listInputs(command *cobra.Command, args []string) inputSet {
	return inputSet{
		sources:        slices.Concat(xslices.Map(args, source.FindWorkTreePath), s.sharedOptions.Dependencies, []string{s.options.Notes, s.options.Accept, s.sharedOptions.Docs, s.sharedOptions.Overrides, s.sharedOptions.Probe.ProviderConfig, s.options.Old.Docs, s.options.New.Docs}),
		configurations: s.options.UsedBy,
		notes:          s.options.Notes,
		stdin:          command.InOrStdin(),
	}
}

var (
	// sourceNamePattern matches the files of a schema or a stack, which may be read from outside the named inputs.
	sourceNamePattern    = lazy.Regexp(`(?i)\.(?:hcl|(?:tf|tofu|tfvars|tftest|tofutest|tfquery|hcl)\.json|tf|tofu|tfvars|tfstate)$|^\.schemagen-`)
	documentNamePattern  = lazy.Regexp(`(?i)\.(?:md|markdown|txt|html?|xml|patch|diff)$`)
	changelogNamePattern = lazy.Regexp(`(?i)^(?:changelog|changes|history|news|release)`)
)

// checkDestination rejects a file to write that is an input, or that a later run would read as one.
func (inputs inputSet) checkDestination(flag, file string) error {
	if file == "" || file == "-" {
		return nil
	}
	if head := readFilePrefix(file); flag != "--prepend" && changelog.HasHistory(head) {
		return model.Errorf(model.Position{File: file}, "%s would erase the release notes in this file", flag).
			WithFix("use --prepend to add a release to it, or write to another file")
	}
	input := inputs.findOverwrittenInput(file, flag == "--prepend")
	if input == "" {
		return nil
	}
	return model.Errorf(model.Position{File: file}, "%s would overwrite an input: %s", flag, input).WithFix("write to another file")
}

// findOverwrittenInput describes the input that file belongs to, or returns "".
func (inputs inputSet) findOverwrittenInput(file string, isPrepended bool) string {
	info, err := os.Stat(file)
	if err == nil && !info.Mode().IsRegular() {
		return ""
	}
	base := filepath.Base(file)
	if resolved, err := filepath.EvalSymlinks(file); err == nil && !sourceNamePattern().MatchString(base) {
		base = filepath.Base(resolved)
	}
	all := slices.Concat(inputs.sources, inputs.configurations)
	if index := slices.IndexFunc(all, func(input string) bool { return isSameFile(input, file) }); index >= 0 {
		return all[index]
	}
	switch {
	case sourceNamePattern().MatchString(base):
		return "the file is named like a schema or Terraform configuration"
	case isSameFile(inputs.notes, filepath.Dir(file)):
		return "the file is in the directory of --notes"
	case err != nil:
		return ""
	case isStdin(inputs.stdin, info):
		return "standard input"
	case isEarlierOutput(file, isPrepended), isPrepended && changelogNamePattern().MatchString(base):
		return ""
	case documentNamePattern().MatchString(base):
		all = inputs.sources
	}
	for _, directory := range all {
		if path := findFile(directory, info, map[string]bool{}); path != "" {
			return path
		}
	}
	return ""
}

// findFile returns a path to the target beneath directory, through any links, or "".
func findFile(directory string, target fs.FileInfo, visited map[string]bool) string {
	resolved, err := filepath.EvalSymlinks(directory)
	if directory == "" || err != nil || visited[resolved] {
		return ""
	}
	visited[resolved] = true
	entries, _ := os.ReadDir(directory) // What cannot be listed is not read either.
	for _, entry := range entries {
		path := filepath.Join(directory, entry.Name())
		info, err := os.Stat(path)
		switch {
		case err != nil || entry.Name() == ".git":
		case os.SameFile(info, target):
			return path
		case info.IsDir():
			if found := findFile(path, target, visited); found != "" {
				return found
			}
		}
	}
	return ""
}

// isEarlierOutput reports whether a previous run wrote the file, so that a report can be kept inside an input directory.
func isEarlierOutput(name string, isPrepended bool) bool {
	head := readFilePrefix(name)
	return head != nil && (changelog.IsOutput(head) || isPrepended && strings.Contains(string(head), "\n<!-- schemadiff "))
}

// readFilePrefix returns the start of a regular file, or nil.
func readFilePrefix(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()                // It was only read.
	head, _ := io.ReadAll(io.LimitReader(file, 1<<20)) // The part before an error is enough.
	return head
}

func isStdin(stdin io.Reader, target fs.FileInfo) bool {
	file, isFile := stdin.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && os.SameFile(info, target)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
