// Package examples type-checks converted examples against the SDK that they are written for.
package examples

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/conformance/internal/harness"
)

// Failures holds the first error of each example that has one, by its index.
type Failures map[int]string

// TypeCheck checks programs against the SDK of a target, which is in a directory.
func TypeCheck(t harness.T, target, sdk string, programs []string) Failures {
	t.Helper()
	switch target[strings.IndexByte(target, '-')+1:] {
	case "typescript":
		return checkTypeScript(t, sdk, programs)
	case "python":
		return checkPython(t, sdk, programs)
	}
	return checkGo(t, sdk, programs)
}

func writePrograms(t harness.T, dir, extension string, programs []string) {
	for i, program := range programs {
		harness.WriteFile(t, filepath.Join(dir, fmt.Sprintf("example%d.%s", i, extension)), program+"\n")
	}
}

var exampleError = regexp.MustCompile(`(?m)example(\d+)\.\w+[(:].*error.*$`)

// runPrograms collects the errors of a checker. One that fails with no error in an example has not done its job.
func runPrograms(t harness.T, dir, program string, args ...string) Failures {
	t.Helper()
	out, err := harness.NewCommand(dir, program, args...).CombinedOutput()
	failures := Failures{}
	for _, match := range exampleError.FindAllStringSubmatch(string(out), -1) {
		if i, _ := strconv.Atoi(match[1]); failures[i] == "" {
			failures[i] = match[0]
		}
	}
	if err != nil && len(failures) == 0 {
		t.Fatalf("%s: %v\n%.4000s", program, err, out)
	}
	return failures
}

func readNPMName(t harness.T, sdk string) string {
	var manifest struct{ Name string }
	content, err := os.ReadFile(filepath.Join(sdk, "package.json"))
	harness.Must(t, err)
	harness.Must(t, json.Unmarshal(content, &manifest))
	return manifest.Name
}

func checkTypeScript(t harness.T, sdk string, programs []string) Failures {
	dir, name := harness.CreateNodeProject(t), readNPMName(t, sdk)
	harness.Copy(t, sdk, filepath.Join(dir, "sdk"))
	writePrograms(t, dir, "ts", programs)
	harness.WriteFile(t, filepath.Join(dir, "tsconfig.json"), fmt.Sprintf(`{"include": ["*.ts"], "compilerOptions": {
		"strict": true, "noEmit": true, "skipLibCheck": true, "target": "ES2022", "module": "nodenext", "types": ["node"],
		"paths": {%q: ["./sdk/index.ts"], %q: ["./sdk/src/*/index.ts"]}}}`, name, name+"/lib/*"))
	return runPrograms(t, dir, harness.GetToolPath("node", "node_modules", "typescript-native", "bin", "tsc"), "--pretty", "false")
}

func checkPython(t harness.T, sdk string, programs []string) Failures {
	dir := t.TempDir()
	writePrograms(t, dir, "py", programs)
	harness.WriteFile(t, filepath.Join(dir, "pyrightconfig.json"), fmt.Sprintf(`{"typeCheckingMode": "standard", "extraPaths": [%q]}`, sdk))
	return runPrograms(t, dir, "node", "--max-old-space-size=8192", harness.GetToolPath("node", "node_modules", "pyright", "index.js"),
		"--pythonpath", harness.GetToolPath("python", "bin", "python"))
}
