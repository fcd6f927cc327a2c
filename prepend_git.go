package schemagen

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/schemagen/schemagen/changelog"
	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// gitTimeout bounds one git command, since ls-remote may wait for a host that does not respond.
const gitTimeout = 30 * time.Second

// checkUnreleased returns an error unless git shows that the existing notes in file are not released:
// the repository has no tag of the version and, if the notes are committed, neither has any of its remotes.
func checkUnreleased(file string, document *changelog.Document) error {
	directory := filepath.Dir(file)
	newUnknownError := func(cause, fix string) error {
		return model.Errorf(model.Position{File: file}, "cannot replace the existing notes of %s, which may be released: %s", document.New.Version, cause).
			WithFix("%s, pass the next version as --new-version, or delete that section to write it again", fix)
	}
	tags, tagsErr := readGitOutput(directory, "tag", "--list")
	remotes, remotesErr := readGitOutput(directory, "remote")
	if tagsErr != nil || remotesErr != nil {
		return newUnknownError("git cannot list the tags of its directory", "run in a git clone")
	}
	if tag := findReleaseTag(strings.Fields(tags), document.New); tag != "" {
		return changelog.NewReleasedError(file, document, "the release has the git tag "+tag)
	}
	if committed, err := readGitOutput(directory, "show", "HEAD:./"+filepath.Base(file)); err == nil && isDraft(file, committed, document.New) {
		return nil
	}
	// The local tags may be stale, or missing from a shallow clone.
	for remote := range strings.FieldsSeq(remotes) {
		references, err := readGitOutput(directory, "ls-remote", "--tags", "--refs", "--", remote)
		if err != nil {
			return newUnknownError("git cannot list the tags of the remote "+remote, "make git ls-remote "+remote+" succeed")
		}
		var remoteTags []string
		for reference := range strings.FieldsSeq(references) {
			if tag, isTag := strings.CutPrefix(reference, "refs/tags/"); isTag {
				remoteTags = append(remoteTags, tag)
			}
		}
		if tag := findReleaseTag(remoteTags, document.New); tag != "" {
			return changelog.NewReleasedError(file, document, "the remote "+remote+" has the git tag "+tag)
		}
	}
	return nil
}

// isDraft reports whether committed, the content of file at HEAD, lacks the release. For a link, git stores only its target's path.
func isDraft(file, committed string, release diff.Release) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular() && !changelog.HasRelease([]byte(committed), release)
}

// findReleaseTag returns the tag of a release, or "". Any prefix counts, as in "release-1.2.0", unless
// some tags name the package, since other prefixes then belong to other packages.
func findReleaseTag(tags []string, release diff.Release) string {
	packagePrefix := `(?:\S*/)?` + regexp.QuoteMeta(release.Name) + `[/@_-]`
	prefix := `\S*[^\d.]`
	if slices.ContainsFunc(tags, regexp.MustCompile(`^`+packagePrefix+`v?\d`).MatchString) {
		prefix = packagePrefix
	}
	version, _, _ := strings.Cut(strings.TrimPrefix(release.Version, "v"), "+")
	return xslices.Find(tags, regexp.MustCompile(`(?i)^(?:`+prefix+`)?v?`+regexp.QuoteMeta(version)+`(?:\+\S*)?$`).MatchString)
}

func readGitOutput(directory string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, "git", append([]string{"-C", directory}, args...)...)
	command.Env, command.WaitDelay = append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), time.Second
	output, err := command.Output()
	return string(output), err
}
