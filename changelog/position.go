package changelog

import (
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/locate"
	"github.com/schemagen/schemagen/model"
)

// findPosition returns the position of the changed field in the new source, or of its nearest remaining parent.
func findPosition(locator *locate.Locator, c *diff.Change) model.Position {
	position := locator.FindOwner(c.Pos, getOwner(c))
	if len(c.Paths) == 0 || c.Paths[0].Field == "" {
		return position
	}
	path := strings.Split(c.Paths[0].Field, ".")
	if c.Rule == "field-renamed" {
		path[len(path)-1] = getLastName(c.New)
	}
	// The position of a change in a Pulumi type is that of the type, which declares only the last name.
	if c.Type != "" {
		path = path[len(path)-1:]
	}
	return locator.FindField(position, path)
}
