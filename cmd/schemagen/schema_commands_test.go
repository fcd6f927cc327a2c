package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/schemagen/schemagen"
	"github.com/schemagen/schemagen/internal/cli"
)

func runCommand(t *testing.T, line string, expectedStatus int) (stdout, stderr string) {
	t.Helper()
	var out, errorOutput bytes.Buffer
	root := newRootCommand()
	root.SetArgs(strings.Fields(line))
	root.SetOut(&out)
	root.SetErr(&errorOutput)
	if status := cli.Run(root); status != expectedStatus {
		t.Errorf("%s: exit status %d, expected %d\n%s%s", line, status, expectedStatus, &out, &errorOutput)
	}
	return out.String(), errorOutput.String()
}

func TestCreatingSchemaInEmptyDirectory(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "init", cli.ExitSuccess)
	runCommand(t, "init", cli.ExitInvalidInput)
	if listed, _ := runCommand(t, "init cloud", cli.ExitSuccess); !strings.Contains(listed, "cloud_server.hcl") {
		t.Errorf("listed %q", listed)
	}
	runCommand(t, "generate cloud --out=", cli.ExitInvalidInput)
	runCommand(t, "generate cloud/package.hcl", cli.ExitInvalidInput)
	runCommand(t, "import schema", cli.ExitInvalidInput)
	runCommand(t, "import schema --out copy --check", cli.ExitCheckFailed)
	runCommand(t, "import schema --out copy", cli.ExitSuccess)
	runCommand(t, "import schema --out copy --check", cli.ExitSuccess)

	if err := os.WriteFile("schema/more.hcl", []byte("data \"example_x\" {\ndescripton=\"x\"\n}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if listed, _ := runCommand(t, "fmt schema --check", cli.ExitCheckFailed); !strings.HasSuffix(listed, "more.hcl\n") {
		t.Errorf("listed %q", listed)
	}
	runCommand(t, "fmt schema", cli.ExitSuccess)
	runCommand(t, "fmt schema --check", cli.ExitSuccess)

	if _, stderr := runCommand(t, "check schema", cli.ExitInvalidInput); !strings.Contains(stderr, `2 |   descripton = "x"`) {
		t.Errorf("stderr = %s", stderr)
	}
	var report schemagen.CheckReport
	printed, _ := runCommand(t, "check schema --format json", cli.ExitInvalidInput)
	if err := json.Unmarshal([]byte(printed), &report); err != nil || len(report.Diagnostics) != 1 || report.Diagnostics[0].Fix != `did you mean "description"?` {
		t.Errorf("%v in %s", err, printed)
	}
}

func TestConfigSuppliesArgumentsAndFlagsOverrideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "generate", cli.ExitInvalidInput)
	runCommand(t, "init", cli.ExitSuccess)
	runCommand(t, "check", cli.ExitSuccess)
	runCommand(t, "generate --target docs", cli.ExitSuccess)
	writeConfig := func(content string) {
		if err := os.WriteFile(".schemagen.hcl", []byte("schema = \"schema\"\n"+content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	writeConfig("targets = [\"pulumi-schema=configured\"]\npackage_version = \"2.0.0\"\n")
	runCommand(t, "generate", cli.ExitSuccess)
	runCommand(t, "generate --check", cli.ExitSuccess)
	runCommand(t, "generate --check --package-version 3.0.0", cli.ExitCheckFailed)
	runCommand(t, "generate --target pulumi-schema=given", cli.ExitSuccess)
	for _, name := range []string{"configured/schema.json", "given/schema.json"} {
		if content, err := os.ReadFile(name); err != nil || !strings.Contains(string(content), `"2.0.0"`) {
			t.Errorf("%s lacks the configured version: %v", name, err)
		}
	}
	writeConfig("target = []\n")
	if _, stderr := runCommand(t, "generate", cli.ExitInvalidInput); !strings.Contains(stderr, ".schemagen.hcl:2:1") || !strings.Contains(stderr, `"targets"`) {
		t.Errorf("got %s", stderr)
	}
}

func TestAnInvalidSettingIsLocatedInTheConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "init schema", cli.ExitSuccess)
	for _, setting := range []string{`targets = ["doc=pages"]`, `runtime = "CDKTN"`, `python_name = "a b"`, `only = ["zz*"]`, `overlays = "missing"`} {
		if err := os.WriteFile(".schemagen.hcl", []byte("schema = \"schema\"\n"+setting+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, stderr := runCommand(t, "generate", cli.ExitInvalidInput); !strings.Contains(stderr, ".schemagen.hcl:2:1") || strings.Contains(stderr, ".schemagen.hcl:1") {
			t.Errorf("%s: expected the position of line 2 alone, got:\n%s", setting, stderr)
		}
	}
}

func TestAnUnknownDirectoryOfOverlaysIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "init schema", cli.ExitSuccess)
	if err := os.MkdirAll("overlays/typescript", 0o777); err != nil {
		t.Fatal(err)
	}
	if _, stderr := runCommand(t, "generate --overlays overlays --target pulumi-typescript", cli.ExitSuccess); !strings.Contains(stderr, "no SDK includes this directory") {
		t.Errorf("expected a warning, got:\n%s", stderr)
	}
}

func TestCheckRejectsAnUnknownTargetInTheConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "init schema", cli.ExitSuccess)
	if err := os.WriteFile(".schemagen.hcl", []byte("schema = \"schema\"\ntargets = [\"doc\"]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, stderr := runCommand(t, "check", cli.ExitInvalidInput); !strings.Contains(stderr, `unknown target "doc"`) {
		t.Errorf("expected an error, got:\n%s", stderr)
	}
}

func TestOneNameForBothRuntimesIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	runCommand(t, "init schema", cli.ExitSuccess)
	for targets, isExpected := range map[string]bool{"-t pulumi-python -t cdktf-python": true, "-t pulumi-python -t cdktf-go": false} {
		if _, stderr := runCommand(t, "generate --python-name shared "+targets, cli.ExitSuccess); strings.Contains(stderr, "are both named") != isExpected {
			t.Errorf("%s gives:\n%s", targets, stderr)
		}
	}
}
