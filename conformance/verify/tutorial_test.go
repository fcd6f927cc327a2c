package verify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// tutorialStep matches a code block, with the name of its file if the sentence before it ends in one.
var tutorialStep = regexp.MustCompile("(?s)(?:`([\\w./]+)`:\n\n)?```(\\w+)\n(.*?)```")

func TestTutorialRuns(t *testing.T) {
	page, err := os.ReadFile(harness.GetRootPath("docs", "tutorial.md"))
	harness.Must(t, err)
	directory := t.TempDir()
	for _, step := range tutorialStep.FindAllStringSubmatch(string(page), -1) {
		fileName, syntax, code := step[1], step[2], step[3]
		if syntax != "sh" {
			harness.WriteFile(t, filepath.Join(directory, fileName), code)
			continue
		}
		harness.Run(t, directory, "bash", "-euo", "pipefail", "-c", `PATH=$0:$PATH`+"\n"+code, filepath.Dir(harness.BuildSchemagen(t)))
	}
	if _, err := os.Stat(filepath.Join(directory, "python.txt")); err != nil {
		t.Errorf("the tutorial did not reach its last step: %v", err)
	}
}
