// Package editedcopy makes the second input of the differ's benchmark.
package editedcopy

import (
	"os"

	"github.com/schemagen/schemagen/conformance/internal/harness"
	"github.com/schemagen/schemagen/internal/schemaedit"
)

// Edits is how many edits a copy has.
const Edits = 500

// Write saves a copy of a schema with seeded edits, sorted keys and another indent, so that it
// shares no long run of bytes with the original. It returns the edits.
func Write(t harness.T, schema, out string) []schemaedit.Edit {
	t.Helper()
	content, err := os.ReadFile(schema)
	harness.Must(t, err)
	copied, err := schemaedit.Parse(content, 1)
	harness.Must(t, err)
	edits := copied.Edit(Edits)
	if len(edits) != Edits {
		t.Fatalf("%s has room for only %d edits", schema, len(edits))
	}
	harness.Must(t, os.WriteFile(out, copied.JSON(), 0o666))
	return edits
}
