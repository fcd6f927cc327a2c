package docs

import (
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/model"
)

// bracketedValues matches a list such as `Possible values: ["A", "B"]`.
var bracketedValues = lazy.Regexp(`(?i)(values?(?: are)?:? *)\[("[^\]]*")\]`)

// ReadDescribedFacts returns what description states about f, a field of parent in an owner of that kind.
func ReadDescribedFacts(description string, f *model.Field, parent *model.Shape, kind model.OwnerKind) model.Facts {
	return readFacts(bracketedValues().ReplaceAllString(description, "$1$2."), false, fieldLocation{&blockNode{shape: parent}, f}, kind)
}
