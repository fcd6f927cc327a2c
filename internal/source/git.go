package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/schemagen/schemagen/model"
)

// LockFile is where Terraform records the provider versions of a directory.
const LockFile = ".terraform.lock.hcl"

// openGit reads a file or directory from a commit. As in git, the path starts at the
// repository's root unless it begins with "./".
func openGit(name, ref, target string) (*Source, error) {
	kind, err := runGit("", "cat-file", "-t", "--end-of-options", name)
	if err != nil {
		return nil, model.Errorf(model.Position{File: name}, "this is not a file, and git cannot read it as REF:PATH: %v", err).
			WithFix("check the path, and fetch the ref if the clone is shallow")
	}
	s := &Source{Name: name, IsDirectory: string(kind) != "blob\n"}
	dir, expected := target, func(string) bool { return true }
	var base string
	if !s.IsDirectory {
		dir, base = path.Split(target)
		expected = func(file string) bool {
			return file == base || file == LockFile || strings.EqualFold(path.Ext(base), ".hcl") && strings.EqualFold(path.Ext(file), ".md")
		}
	}
	if dir != "" && !strings.HasSuffix(dir, "/") {
		dir += "/"
	}
	s.Prefix = ref + ":" + dir
	files, err := readTree(s.Prefix, expected)
	if err != nil {
		return nil, err
	}
	if s.Directory = files; !s.IsDirectory {
		s.Data = files[base].Data
	}
	tag := "refs/tags/" + strings.TrimPrefix(ref, "refs/tags/")
	if _, err := runGit("", "show-ref", "--verify", "--quiet", "--", tag); err == nil {
		s.Tag = ref
	}
	return s, nil
}

// readTree requests blobs, not an archive, which attributes such as export-ignore would alter.
func readTree(tree string, expected func(path string) bool) (fstest.MapFS, error) {
	listing, err := runGit("", "ls-tree", "-r", "-z", "--long", "--full-tree", "--end-of-options", tree)
	if err != nil {
		return nil, err
	}
	var (
		paths   []string
		sizes   []int
		request strings.Builder
		total   int
	)
	for entry := range strings.SplitSeq(strings.TrimSuffix(string(listing), "\x00"), "\x00") {
		facts, file, _ := strings.Cut(entry, "\t")
		parts := strings.Fields(facts) // mode, type, object, size
		if len(parts) != 4 || !expected(file) {
			continue
		}
		size, err := strconv.Atoi(parts[3])
		if err != nil || parts[0] == "120000" {
			return nil, model.Errorf(model.Position{File: tree + file}, "links and submodules cannot be read from git").
				WithFix("name the path that it points to, or check the ref out and pass the directory")
		}
		if total += size; total > model.MaxInputBytes {
			return nil, NewTooLargeError(tree)
		}
		paths, sizes = append(paths, file), append(sizes, size)
		request.WriteString(parts[2] + "\n")
	}
	blobs, err := runGit(request.String(), "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	files := make(fstest.MapFS, len(paths))
	for i, file := range paths {
		if _, blobs, _ = bytes.Cut(blobs, []byte("\n")); len(blobs) <= sizes[i] {
			return nil, fmt.Errorf("git has no content for %s%s", tree, file)
		}
		files[file], blobs = &fstest.MapFile{Data: blobs[:sizes[i]:sizes[i]]}, blobs[sizes[i]+1:]
	}
	return files, nil
}

func runGit(stdin string, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Stdin = strings.NewReader(stdin)
	out, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		return nil, errors.New(cmp.Or(reason, err.Error()))
	}
	return out, err
}
