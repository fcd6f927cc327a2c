package diff

import "strings"

// QualifyID makes the ID of a change differ from that of the same change in another provider.
// An ID whose path has the provider's name already does, and stays as it is.
func (c *Change) QualifyID(providerName string) {
	if !strings.Contains("."+c.Path, "."+providerName+"_") {
		c.ID = getIDPrefix(c.ID) + ID(c.ID, providerName, "", "")[idPrefixLength:]
	}
}
