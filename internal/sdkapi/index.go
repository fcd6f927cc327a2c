package sdkapi

import (
	"sync"

	"github.com/schemagen/schemagen/model"
)

// Index numbers the symbols of a package. The SDKs of one runtime share it.
type Index struct {
	// Origins is in a deterministic order.
	Origins []Origin
	// DerivedCount counts the symbols that follow those of Origins and have no origin of their own: the methods
	// that a plugin adds, and the copies of a Terraform provider's types in the configuration module.
	DerivedCount int

	once     sync.Once
	byOrigin map[originKey]int
}

// originKey is an [Origin] by name, so that those of two releases can be equal. A token has no kind.
type originKey struct {
	kind       model.OwnerKind
	name, path string
	isType     bool
}

func (o Origin) getKey() originKey {
	if o.Owner == nil {
		return originKey{name: o.Token, isType: true}
	}
	return originKey{kind: o.Owner.Kind, name: o.Owner.Name, path: o.Path}
}

// Equal reports whether two origins, which may be of different releases, have the same names.
func (o Origin) Equal(other Origin) bool { return o.getKey() == other.getKey() }

// Find returns the index of the symbol whose own origin equals origin.
func (x *Index) Find(origin Origin) (index int, found bool) {
	x.once.Do(func() {
		x.byOrigin = make(map[originKey]int, len(x.Origins))
		for i, own := range x.Origins {
			x.byOrigin[own.getKey()] = i
		}
	})
	index, found = x.byOrigin[origin.getKey()]
	return index, found
}

// SymbolSource builds the symbols of one SDK by their index.
type SymbolSource interface {
	// NameSymbol sets all but the Describer of a zero symbol. It leaves the names empty when the SDK lacks the symbol.
	NameSymbol(index int, symbol *Symbol)
	NewDescriber(index int) Describer
}
