package main

import (
	"testing"

	"github.com/schemagen/schemagen/internal/cli"
)

func TestOutputKeepsTheWorkTreeCopyOfASide(t *testing.T) {
	writeReleases(t)
	writeFile(t, "sub/file", "")
	runGit(t, "init --quiet", "add .", "commit --quiet --message release")
	t.Chdir("sub")
	for _, side := range []string{"HEAD:old.json", "HEAD:../old.json"} {
		_, stderr := runLine(t, cli.ExitInvalidInput, side+" "+side+" --output ../old.json")
		assertContains(t, stderr, "would overwrite an input")
	}
}
