package releases

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// TestHugeFiles logs the processor time of each run. The output must be the same on one thread as on sixteen.
func TestHugeFiles(t *testing.T) {
	numbered := func(format string, number func(i int) int) string {
		var text []byte
		for i := range 1_200_000 {
			text = fmt.Appendf(text, format, number(i))
		}
		return string(text)
	}
	same := func(i int) int { return i }
	long := strings.Repeat("word = 1; ", 10<<20)
	for name, texts := range map[string]func() (string, string){
		"distinct.py": func() (string, string) {
			return numbered("x%d = 1\n", same), numbered("x%d = 1\n", func(i int) int { return i + i%1000/999*2_000_000 })
		},
		"shuffled.txt": func() (string, string) {
			return numbered("line %d\n", same), numbered("line %d\n", func(i int) int { return i * 700_001 % 1_200_000 })
		},
		"rewritten.txt": func() (string, string) { return numbered("old line %d\n", same), numbered("new line %d\n", same) },
		"rewritten.py":  func() (string, string) { return numbered("x%d = 1\n", same), numbered("x%d = 2\n", same) },
		"one-line.js":   func() (string, string) { return long, long[:len(long)/2] + "edit; " + long[len(long)/2:] },
		"one-line.txt":  func() (string, string) { return long, "edit " + long },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			before, after := texts()
			harness.WriteFile(t, filepath.Join(dir, "old", name), before)
			harness.WriteFile(t, filepath.Join(dir, "new", name), after)
			for _, format := range []string{"files", "html"} {
				outputs := map[[sha256.Size]byte]bool{}
				for _, threads := range []string{"1", "16"} {
					command := harness.NewCommand(dir, harness.BuildSchemadiff(t), "old", "new", "--format", format)
					command.Env = append(command.Env, "GOMAXPROCS="+threads)
					output := harness.ReadOutput(t, command)
					outputs[sha256.Sum256([]byte(output))] = true
					t.Logf("%s, %s threads: %d bytes in %.1f CPU s", format, threads, len(output), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds())
				}
				if len(outputs) != 1 {
					t.Errorf("the %s output depends on the threads", format)
				}
			}
		})
	}
}
