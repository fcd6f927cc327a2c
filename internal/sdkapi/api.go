// Package sdkapi describes the public API of a generated SDK.
//
// Each SDK target fills an [API] with the functions that its printer uses. The differ, the docs,
// the site and pinning read it, and keep no table of names or types of their own.
package sdkapi

import (
	"strings"
	"sync/atomic"

	"github.com/schemagen/schemagen/model"
)

// API describes one SDK of one release. Names are resolved over the whole package, and symbols
// and members are built on first use. It is safe for concurrent use. A lookup returns nil for what the SDK lacks.
type API struct {
	// Target is the id of the SDK's target, which is also its name as a consumer.
	Target string
	// Runtime is "pulumi" or "cdktf", the key under which a schema pins the SDK's names.
	Runtime  string
	Language *Language
	// Settings holds the package-wide inputs of the description, for [reflect.DeepEqual].
	Settings any
	// Distribution is the name under which a package manager installs the SDK.
	Distribution string
	// PublishedNames are the package-wide names that programs have in their dependencies and
	// imports. They lack a suffix that follows from the major version alone.
	PublishedNames []string
	// ResourceIDType is the type of the id that every custom resource inherits, or empty.
	ResourceIDType string
	// Config holds a Pulumi SDK's configuration variables.
	Config *Symbol
	// Rejections are the causes for which the SDK's plugin would serve no part of the package.
	Rejections []Rejection

	Index *Index
	SymbolSource
	// symbols holds those that were requested, by index. A package has up to 100,000, of which a diff reads few.
	symbols []atomic.Pointer[Symbol]
}

// Rejection is one cause for which a plugin rejects a package.
type Rejection struct {
	Origin
	// Reason completes a sentence whose subject is the origin.
	Reason string
}

// NewAPI returns a description whose symbols come from source.
func NewAPI(index *Index, source SymbolSource) *API {
	return &API{Index: index, SymbolSource: source, symbols: make([]atomic.Pointer[Symbol], len(index.Origins)+index.DerivedCount)}
}

// GetSymbol returns the one symbol with that index.
func (a *API) GetSymbol(index int) *Symbol {
	if a.symbols[index].Load() == nil {
		symbol := &Symbol{Describer: a.NewDescriber(index)}
		a.NameSymbol(index, symbol)
		a.symbols[index].CompareAndSwap(nil, symbol)
	}
	if symbol := a.symbols[index].Load(); symbol.IsDeclared() {
		return symbol
	}
	return nil
}

// ListSymbols returns the symbols that have an origin of their own, in the order of [API.Index].
func (a *API) ListSymbols() []*Symbol { return a.listSymbols(0, len(a.Index.Origins)) }

// ListDerivedSymbols returns the symbols that [Index.DerivedCount] counts.
func (a *API) ListDerivedSymbols() []*Symbol {
	return a.listSymbols(len(a.Index.Origins), len(a.symbols))
}

func (a *API) listSymbols(start, end int) (symbols []*Symbol) {
	for index := start; index < end; index++ {
		if symbol := a.GetSymbol(index); symbol != nil {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func (a *API) findByOwnOrigin(origin Origin) *Symbol {
	if index, found := a.Index.Find(origin); found {
		return a.GetSymbol(index)
	}
	return nil
}

// FindOwner returns the class, function or method of the owner with the same kind and name, which may be of another release.
func (a *API) FindOwner(owner *model.Owner) *Symbol { return a.findByOwnOrigin(Origin{Owner: owner}) }

// FindType returns the symbol of a Pulumi package's named type.
func (a *API) FindType(token string) *Symbol { return a.findByOwnOrigin(Origin{Token: token}) }

// Find returns the symbol that the SDK uses for origin, which may be of another release.
// Where several fields share a type, the symbol's own origin is the first of them.
func (a *API) Find(origin Origin) *Symbol {
	if origin.Owner == nil {
		return a.FindType(origin.Token)
	}
	root := a.FindOwner(origin.Owner)
	if origin.Path == "" {
		return root
	}
	return root.FindPath(origin.Path).NestedSymbol()
}

// Origin locates the source of a symbol in the model: an owner, the field at a dotted
// Path of an owner, or a named type.
type Origin struct {
	Owner       *model.Owner
	Path, Token string
}

// Address returns the origin as a change's path has it.
func (o Origin) Address() string {
	if o.Owner == nil {
		return o.Token
	}
	return strings.TrimSuffix(o.Owner.Path()+"."+o.Path, ".")
}
