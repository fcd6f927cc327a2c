package cdktf

// Adapter is a function of our runtime files that wraps the parent of a reference. The runtime's classes build a
// path by concatenation, which is invalid beneath a set and for most map keys; an adapter rewrites that path.
type Adapter string

// The adapters, named as in TypeScript.
const (
	// SplitPath reads the attribute first, then appends the rest of the path.
	SplitPath Adapter = "splitPath"
	// ConvertSet converts the attribute to a list, then appends the rest of the path.
	ConvertSet Adapter = "convertSet"
	// EscapeKey, EscapeKeys and QuoteKey correct the one quoted key, two quoted keys or one bare key in the path.
	EscapeKey  Adapter = "escapeKey"
	EscapeKeys Adapter = "escapeKeys"
	QuoteKey   Adapter = "quoteKey"
)

// IsFromSet reports whether a reference to the struct is an element of a set.
func (s *Struct) IsFromSet() bool {
	return s.IsSingleItemSet || len(s.Collections) > 0 && s.Collections[0] == Set
}

// ListAdapters lists what wraps the parent of the class that m's getter returns, outermost first. s holds m.
func (m *Member) ListAdapters(s *Struct) (adapters []Adapter) {
	if t := m.Type; m.Access == AsCore {
		switch {
		case t.Kind == Map && t.Elem.Kind == Map:
			adapters = append(adapters, EscapeKeys)
		case t.Kind == Map && t.Elem.Elem != nil:
			adapters = append(adapters, QuoteKey)
		case t.Kind == Map || t.Elem.Kind == Map:
			adapters = append(adapters, EscapeKey)
		}
		if t.Kind == Set {
			return append(adapters, ConvertSet)
		}
	}
	if s.IsFromSet() {
		adapters = append(adapters, SplitPath)
	}
	return adapters
}

// ConstructorKind is the kind of collection that the constructor of m's class receives as an argument.
// [ConvertSet] has already made a list of a set for the runtime's own classes.
func (m *Member) ConstructorKind() Kind {
	if m.Access == AsCore && m.Type.Kind == Set {
		return List
	}
	return m.Type.Kind
}
