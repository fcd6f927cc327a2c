package harness

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// NewPluginDocsCommand prepares a sub-command of tfplugindocs for the provider whose dump is named NAME-VERSION.json.
func NewPluginDocsCommand(t T, directory, subcommand, dump string) *exec.Cmd {
	t.Helper()
	content, err := os.ReadFile(dump)
	Must(t, err)
	// The tool looks for a provider only at the Terraform Registry's address.
	schemaPath := filepath.Join(t.TempDir(), "schema.json")
	Must(t, os.WriteFile(schemaPath, bytes.Replace(content, []byte("registry.opentofu.org/"), []byte("registry.terraform.io/"), 1), 0o666))
	name, _, _ := strings.Cut(filepath.Base(dump), "-")
	return NewCommand(directory, GetToolPath("gopeers", "tfplugindocs"), subcommand, "--provider-name", "terraform-provider-"+name, "--providers-schema", schemaPath)
}
