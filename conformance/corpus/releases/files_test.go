// Package releases checks release diffs on published packages, with git and the samples as oracles.
package releases

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

type releasePair struct {
	download       func(t harness.T, name, version string) string
	name, old, new string
}

var (
	harnessPair  = releasePair{harness.DownloadWheel, "pulumi-harness", "0.8.0a1743573050", "0.8.0a1744183239"}
	alicloudPair = releasePair{harness.DownloadWheel, "pulumi-alicloud", "3.56.0a1715923185", "3.56.0a1716566612"}
	// The two builds that the gcp sample names could not be downloaded. These releases hold the same change.
	gcpPair = releasePair{harness.DownloadWheel, "pulumi-gcp", "7.27.0", "7.28.0"}
)

func (p releasePair) getPaths(t *testing.T) (before, after string) {
	return p.download(t, p.name, p.old), p.download(t, p.name, p.new)
}

func (p releasePair) runDiff(t *testing.T, format string) string {
	before, after := p.getPaths(t)
	return harness.Run(t, "", harness.BuildSchemadiff(t), before, after, "--format", format)
}

// unpackReleases uses the system's tools, and returns the directory that the package's paths start from.
func (p releasePair) unpackReleases(t *testing.T, archive, version string) string {
	dir := t.TempDir()
	if strings.HasSuffix(archive, ".tgz") {
		harness.Run(t, dir, "tar", "xzf", archive)
		return filepath.Join(dir, "package")
	}
	harness.Run(t, dir, "python", "-m", "zipfile", "-e", archive, ".")
	if strings.HasSuffix(archive, ".zip") {
		return filepath.Join(dir, p.name+"@"+version)
	}
	return dir
}

var sectionStart = regexp.MustCompile(`\n\n([^-+@ \\\n].*)\n\n`)

// splitSections splits the files format into its title and each path's hunks.
func splitSections(text string) (title string, hunks map[string]string) {
	parts, hunks := sectionStart.Split(text, -1), map[string]string{}
	for i, path := range sectionStart.FindAllStringSubmatch(text, -1) {
		hunks[path[1]] = strings.TrimSuffix(parts[i+1], "\n")
	}
	return parts[0], hunks
}

func TestSamples(t *testing.T) {
	for name, p := range map[string]releasePair{
		"harness-generator-change.txt": harnessPair, "alicloud-docs-change.txt": alicloudPair, "gcp-feature-release.txt": gcpPair,
	} {
		t.Run(p.name, func(t *testing.T) {
			expectedTitle, expected := splitSections(harness.ReadSample(t, name))
			title, actual := splitSections(p.runDiff(t, "files"))
			if p.name != gcpPair.name && title != expectedTitle {
				t.Errorf("the title is %q, expected %q", title, expectedTitle)
			}
			for path, hunks := range expected {
				if actual[path] != hunks {
					t.Errorf("%s is not as in the sample:\n%.2000s", path, actual[path])
				}
			}
			t.Logf("compared %d sections", len(expected))
		})
	}
}

// listGitHunks returns the hunks of each file that both directories have.
func listGitHunks(before, after string) map[string]string {
	git := harness.NewCommand("", "git", "diff", "--no-index", "--no-renames", "--diff-filter=M", before, after)
	git.Env = append(git.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	output, _ := git.Output() // It exits 1 on a difference.
	all := map[string]string{}
	for file := range bytes.SplitSeq(output, []byte("\ndiff --git ")) {
		if _, rest, isText := strings.Cut(string(file), "\n+++ b"+after+"/"); isText {
			path, hunks, _ := strings.Cut(rest, "\n")
			all[path] = strings.TrimSuffix(hunks, "\n")
		}
	}
	return all
}

func TestAgainstGit(t *testing.T) {
	for _, p := range []releasePair{
		harnessPair, alicloudPair, gcpPair,
		{harness.DownloadWheel, "pulumi-tls", "4.11.1", "5.0.0"},
		{harness.DownloadNPMTarball, "@pulumi/tls", "4.11.1", "5.0.1"},
		{harness.DownloadGoModuleZip, "github.com/pulumi/pulumi-random/sdk/v4", "v4.16.0", "v4.18.0"},
		{harness.DownloadGoModuleZip, "github.com/spf13/cobra", "v1.5.0", "v1.10.2"},
	} {
		t.Run(p.name, func(t *testing.T) {
			oldArchive, newArchive := p.getPaths(t)
			before, after := p.unpackReleases(t, oldArchive, p.old), p.unpackReleases(t, newArchive, p.new)
			_, actual := splitSections(p.runDiff(t, "files"))
			expected, agreed := listGitHunks(before, after), 0
			for path, hunks := range expected {
				if actual[path] == hunks {
					agreed++
				} else {
					t.Logf("%s has other hunks than git's", path)
				}
			}
			if t.Logf("%d of %d files have git's hunks", agreed, len(expected)); len(expected) == 0 || agreed*10 < len(expected)*9 {
				t.Error("that is under 90%")
			}
			apply := harness.NewCommand(before, "git", "apply", "--whitespace=nowarn")
			apply.Stdin = strings.NewReader(p.runDiff(t, "patch"))
			harness.ReadOutput(t, apply)
			harness.Run(t, "", "diff", "-r", before, after)
		})
	}
}
