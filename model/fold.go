package model

// FoldThreshold is the number of nested blocks above which an owner's repeated shapes are folded.
const FoldThreshold = 500

// Folded reports whether the owner is so large that its repeated shapes become one type each.
func (o *Owner) Folded() bool { return o.Body.Blocks > FoldThreshold }

// FoldKey identifies the fields that become one type: those with the same name and structure.
// Fields of other names stay apart, so a new sibling of the same shape renames nothing.
type FoldKey struct {
	Field     string
	Structure Digest
}

// FoldKey returns the key of a field that has a shape.
func (f *Field) FoldKey() FoldKey { return FoldKey{f.Name, f.Shape().Structure} }
