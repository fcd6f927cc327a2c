package diff

import (
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// acceptFormat is the newest version of the accept file. A file that states none is of version 1.
const acceptFormat = 1

// Acceptance is one agreed change.
type Acceptance struct {
	ID     string         `json:"id"`
	Reason string         `json:"reason"`
	Pos    model.Position `json:"position"`
	// Replacement is set on a stale entry whose change applies to other paths than were accepted. It is that change's ID.
	Replacement string `json:"replacement,omitempty"`
}

var (
	formatLine     = lazy.Regexp(`^format\s*=\s*(\d+)$`)
	acceptanceLine = lazy.Regexp(`^([0-9A-Fa-f]{12})(?:[\s:#]+(.*))?$`)
)

// ParseAccepted reads an accept file: a line "format = 1", then an id and its reason on each line.
// Blank lines and those that begin with # are skipped.
func ParseAccepted(file string, saved []byte) ([]Acceptance, error) {
	var (
		accepted    []Acceptance
		diagnostics model.Diagnostics
	)
	for i, line := range strings.Split(text.Normalize(string(text.Decode(saved))), "\n") {
		pos := model.Position{File: file, Line: i + 1}
		if line = strings.Join(strings.Fields(line), " "); line == "" || line[0] == '#' {
			continue
		}
		if format := formatLine().FindStringSubmatch(line); format != nil {
			if format[1] != strconv.Itoa(acceptFormat) {
				return nil, model.Errorf(pos, "this accept file has format %s, and this release reads format %d", format[1], acceptFormat).
					WithFix("upgrade schemadiff")
			}
			continue
		}
		switch entry := acceptanceLine().FindStringSubmatch(line); {
		case strings.ContainsRune(line, 0):
			return nil, model.Errorf(pos, "this is a binary file, or UTF-16 without a byte-order mark").WithFix("save it as UTF-8")
		case entry == nil:
			diagnostics = append(diagnostics, model.Errorf(pos, "line does not start with a change id").
				WithFix("write the 12 characters that --format text shows, then the reason"))
		case entry[2] == "":
			diagnostics = append(diagnostics, model.Errorf(pos, "%s is accepted without a reason", entry[1]).
				WithFix("add the reason after the id, on the same line"))
		default:
			accepted = append(accepted, Acceptance{ID: strings.ToLower(entry[1]), Reason: entry[2], Pos: pos})
		}
	}
	return accepted, diagnostics.Err()
}

// Accept marks the agreed changes, and lists the entries that match none as stale.
func (r *Report) Accept(accepted []Acceptance) {
	reasons, found := map[string]string{}, map[string]bool{}
	for _, entry := range accepted {
		reasons[entry.ID] = entry.Reason
	}
	for i := range r.Changes {
		if c := &r.Changes[i]; reasons[c.ID] != "" {
			c.Accepted, found[c.ID] = reasons[c.ID], true
		}
	}
	var idsByPrefix map[string]string
	for _, entry := range accepted {
		if found[entry.ID] {
			continue
		}
		if idsByPrefix == nil {
			idsByPrefix = r.indexUnacceptedIDs()
		}
		entry.Replacement = idsByPrefix[getIDPrefix(entry.ID)]
		r.Stale = append(r.Stale, entry)
	}
}

// indexUnacceptedIDs maps each ID prefix that a change could have had, with other paths, to its current ID.
func (r *Report) indexUnacceptedIDs() map[string]string {
	idsByPrefix := map[string]string{}
	for i := range r.Changes {
		if c := &r.Changes[i]; c.Accepted == "" {
			idsByPrefix[getIDPrefix(c.ID)] = c.ID
			for _, path := range c.AlsoAt {
				idsByPrefix[getIDPrefix(ID(c.Rule, path, c.Old, c.New))] = c.ID
			}
		}
	}
	return idsByPrefix
}

// Describe returns the reason why a stale entry matches no change, and how to fix it.
func (a Acceptance) Describe() (message, fix string) {
	if a.Replacement == "" {
		return "the accepted change " + a.ID + " is stale: this comparison has no such change", "delete the line"
	}
	return "the accepted change " + a.ID + " is stale: it does not cover the paths that the change applies to",
		"review the paths of " + a.Replacement + ", then replace " + a.ID + " with " + a.Replacement
}
