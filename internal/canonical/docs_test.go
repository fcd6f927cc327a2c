package canonical_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsExamplesLoad(t *testing.T) {
	var schemas []string
	for _, fence := range regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(string(requireValue(os.ReadFile("../../docs/schema.md"))), -1) {
		if strings.HasPrefix(fence[1], "package") {
			schemas = append(schemas, "")
		}
		schemas[len(schemas)-1] += fence[1]
	}
	if len(schemas) != 2 {
		t.Errorf("expected a schema for each host, got %d", len(schemas))
	}
	for _, hcl := range schemas {
		if diagnostics := readDiagnostics(hcl); diagnostics != nil {
			t.Error(diagnostics)
		}
	}
}
