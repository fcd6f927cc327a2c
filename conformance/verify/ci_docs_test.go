package verify_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func TestCIJobsInTheDocs(t *testing.T) {
	page, err := os.ReadFile(harness.GetRootPath("docs", "ci.md"))
	harness.Must(t, err)
	jobs := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(jobs) != 2 {
		t.Fatalf("the page has %d jobs, not one for GitHub and one for GitLab", len(jobs))
	}
	workflow := filepath.Join(t.TempDir(), "schema.yml")
	harness.WriteFile(t, workflow, jobs[0][1])
	harness.Run(t, "", "actionlint", workflow)
	harness.Must(t, yaml.Unmarshal([]byte(jobs[1][1]), new(map[string]any)))

	help := harness.Run(t, "", harness.BuildSchemadiff(t), "--help")
	for _, command := range regexp.MustCompile(`schemadiff "\$(?:.*\\\n)*.*`).FindAllString(string(page), -1) {
		for _, flag := range regexp.MustCompile(`--[a-z-]+ `).FindAllString(command, -1) {
			if !strings.Contains(help, flag) {
				t.Errorf("schemadiff has no %s", flag)
			}
		}
	}
}
