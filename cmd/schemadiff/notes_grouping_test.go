package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemagen/schemagen/internal/cli"
)

// writeBoxReleases writes old.hcl and new.hcl, each with one resource of the given body.
func writeBoxReleases(t *testing.T, oldBody, newBody string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, body := range map[string]string{"old.hcl": oldBody, "new.hcl": newBody} {
		writeFile(t, name, "package \"test\" {}\nresource \"test_box\" {\n"+body+"}\n")
	}
}

func formatAttribute(name string, arguments ...string) string {
	return fmt.Sprintf("attribute %q {\n%s\n}\n", name, strings.Join(arguments, "\n"))
}

func TestRisksOfOneKindShareAnEntry(t *testing.T) {
	var oldBody, newBody string
	for i := range 4 {
		name := fmt.Sprintf("size%d", i)
		oldBody += formatAttribute(name, "type = number", "optional = true", fmt.Sprintf(`description = "A size. Defaults to %d."`, i))
		newBody += formatAttribute(name, "type = number", "optional = true", `description = "A size."`)
	}
	writeBoxReleases(t, oldBody, newBody)
	stdout, _ := runLine(t, cli.ExitSuccess, "old.hcl new.hcl")
	assertCounts(t, stdout, map[string]int{"\n- ": 1, "applies to 4 fields": 1, "no longer said to default to": 4, "Upgrade": 1})
	stdout, _ = runLine(t, cli.ExitSuccess, "old.hcl new.hcl -f html")
	assertCounts(t, stdout, map[string]int{"<article ": 1, "no longer said to default to": 4})
}

func TestRequiredSuccessorSharesTheEntryOfTheRemovedField(t *testing.T) {
	writeBoxReleases(t, formatAttribute("project_id", "type = number", "required = true"), formatAttribute("project", "type = string", "required = true"))
	stdout, _ := runLine(t, cli.ExitSuccess, "old.hcl new.hcl")
	assertCounts(t, stdout, map[string]int{"\n- ": 1, "not shown": 0})
	assertContains(t, stdout, "`project_id`", "`project`")
}

func TestHashiCorpStyleOmitsAStepThatRepeatsTheChange(t *testing.T) {
	writeBoxReleases(t, formatAttribute("size", "type = number", "optional = true"), formatAttribute("size", "type = number", "required = true"))
	stdout, _ := runLine(t, cli.ExitSuccess, "old.hcl new.hcl --style hashicorp")
	assertContains(t, stdout, "* resource/test_box: Make `size` argument required\n")
}

func TestNotesOfABridgedPulumiProvider(t *testing.T) {
	t.Chdir(t.TempDir())
	const schema = `{"name": "test", "resources": {"test:index/box:Box": {"inputProperties": {"type": {"type": "string", "description": %q}%s}}%s},
		"functions": {"test:index/getBox:getBox": {"outputs": {"properties": {"name": {"type": "string"}%[2]s}}}}}`
	const (
		label = `, "label": {"type": "string", "description": "See https://example.com/a_b#c for C#"}`
		crate = `, "test:index/crate:Crate": {"description": "> **Note:** Not a summary.\n\nManages a crate."}`
	)
	writeFile(t, "old.json", fmt.Sprintf(schema, "Valid values are `ip` and `label_selector`.", "", ""))
	writeFile(t, "new.json", fmt.Sprintf(schema, "Valid values are `ip` and `labelSelector`.", label, crate))
	stdout, _ := runLine(t, cli.ExitSuccess, "old.json new.json --fail-on risky")
	assertCounts(t, stdout, map[string]int{"`label` was added": 1, "See https://example.com/a_b#c for C#.\n": 1, "is new. Manages a crate.": 1})
}
