package verify_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

func TestPulumiGoGenericAPIRuns(t *testing.T) {
	fixtures := filepath.Join("testdata", "pulumigenerics")
	sdk := harness.Generate(t, filepath.Join(fixtures, "shop.yaml"), "pulumi-go", t.TempDir())
	harness.CheckGofmt(t, sdk)
	source, err := os.ReadFile(filepath.Join(fixtures, "main.go"))
	harness.Must(t, err)
	requests := recordRequests(t, harness.NewCommand("", harness.BuildGoProgram(t, string(source), sdk)), nil)
	sent := strings.Join(requests.Lines, "\n")
	for _, expected := range []string{
		`"args":{"item":{"count":1,"size":"small"}}`,
		`"object":{"gift":true,"item":{"count":1,"coupon":"secret-1","parts":[{"size":"small"}]},"note":"result small 7"}`,
	} {
		if !strings.Contains(sent, expected) || requests.Leaks != nil {
			t.Errorf("expected %s and no leak, got the leaks %q in\n%s", expected, requests.Leaks, sent)
		}
	}
}
