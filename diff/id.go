package diff

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
)

// idPrefixLength is the number of characters of an ID that do not depend on [Change.AlsoAt].
const idPrefixLength = 6

// ID returns the ID of a change at a single path. It does not depend on wording or version numbers.
func ID(rule, path, before, after string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q%q%q%q", rule, path, before, after))
	return hex.EncodeToString(sum[:6])
}

// computeID covers every path, so that accepting a change does not accept a wider one.
// The prefix stays that of the first path, which lets [Report.Accept] name an entry's replacement.
func (c *Change) computeID() string {
	id := ID(c.Rule, c.Path, c.Old, c.New)
	if len(c.AlsoAt) == 0 && (c.Count <= 1 || c.Severity == Churn) {
		return id
	}
	paths := fmt.Sprintf("%q", slices.Sorted(slices.Values(c.AlsoAt)))
	return getIDPrefix(id) + ID(id, paths, strconv.Itoa(c.Count), "")[idPrefixLength:]
}

func getIDPrefix(id string) string { return id[:min(len(id), idPrefixLength)] }
