package changelog

import (
	"io"

	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/schemagen/schemagen/diff"
)

func writeJSON(w io.Writer, d *Document) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), struct {
		Old          diff.Release      `json:"old"`
		New          diff.Release      `json:"new"`
		Bump         string            `json:"bump"`
		Targets      []string          `json:"targets,omitempty"`
		Notes        []string          `json:"notes,omitempty"`
		Stale        []diff.Acceptance `json:"stale,omitempty"`
		Unused       int               `json:"unused,omitzero"`
		Changes      []diff.Change     `json:"changes"`
		ReleaseNotes []Note            `json:"release_notes,omitempty"`
	}{d.Old, d.New, d.Bump().String(), d.Targets, d.Notes, d.Stale, d.Unused, d.Changes, d.ReleaseNotes})
}
