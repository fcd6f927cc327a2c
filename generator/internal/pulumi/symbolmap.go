package pulumi

// SymbolMap maps symbols to values. It indexes a slice for the symbols of one package, which may number 100,000.
type SymbolMap[T any] struct {
	pkg    *Package
	values []T
	// others holds the values of overlays, methods and the symbols of other packages.
	others map[*Symbol]T
}

// NewSymbolMap returns an empty map for the symbols of p.
func NewSymbolMap[T any](p *Package) *SymbolMap[T] {
	return &SymbolMap[T]{pkg: p.Whole, values: make([]T, len(p.Whole.symbols)), others: map[*Symbol]T{}}
}

func (m *SymbolMap[T]) isIndexed(s *Symbol) bool {
	return s != nil && s.index < len(m.values) && m.pkg.symbols[s.index] == s
}

// Get returns the value of s, or the zero value.
func (m *SymbolMap[T]) Get(s *Symbol) T {
	if m.isIndexed(s) {
		return m.values[s.index]
	}
	return m.others[s]
}

// Set stores the value of s.
func (m *SymbolMap[T]) Set(s *Symbol, value T) {
	if m.isIndexed(s) {
		m.values[s.index] = value
	} else {
		m.others[s] = value
	}
}

func (p *Package) indexSymbols() {
	p.symbols = append(make([]*Symbol, 0, 1+len(p.Resources)+len(p.Functions)+len(p.Objects)+len(p.Enums)), &p.Provider.Symbol)
	p.symbols = appendSymbols(appendSymbols(appendSymbols(appendSymbols(p.symbols, p.Resources), p.Functions), p.Objects), p.Enums)
}

func appendSymbols[T symbolHolder](symbols []*Symbol, members []T) []*Symbol {
	for _, member := range members {
		member.Head().index = len(symbols)
		symbols = append(symbols, member.Head())
	}
	return symbols
}
