package doccomment

import (
	"strings"

	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// Names formats a package as its SDK does. Each result is "" for what the SDK lacks.
type Names interface {
	// Owner returns the class or function, as a program refers to it.
	Owner(*model.Owner) string
	// Token returns the name of an owner to the engine.
	Token(*model.Owner) string
	Field(FieldPath) string
}

// FieldPath is a field, at a dotted path from an owner or else from a named type.
type FieldPath struct {
	Owner *model.Owner
	Type  *model.Type
	Path  string
}

// newNames falls back on the schema's own names when sdk is nil or rejects the package. Its planner reports why.
func newNames(job *target.Job, sdk *target.Target) Names {
	if sdk != nil {
		if api, err := job.API(sdk); err == nil {
			return sdkNames{api}
		}
	}
	return sourceNames{}
}

type sourceNames struct{}

func (sourceNames) Owner(owner *model.Owner) string { return owner.Name }

func (sourceNames) Token(owner *model.Owner) string { return owner.Name }

func (sourceNames) Field(at FieldPath) string { return at.Path[strings.LastIndexByte(at.Path, '.')+1:] }

type sdkNames struct{ api *sdkapi.API }

func (n sdkNames) Owner(owner *model.Owner) string {
	if symbol := n.api.FindOwner(owner); symbol != nil {
		return symbol.RootModule + symbol.QualifiedName()
	}
	return ""
}

func (n sdkNames) Token(owner *model.Owner) string {
	if symbol := n.api.FindOwner(owner); symbol != nil {
		return symbol.Token
	}
	return ""
}

func (n sdkNames) Field(at FieldPath) string {
	var symbol *sdkapi.Symbol
	if at.Owner != nil {
		symbol = n.api.FindOwner(at.Owner)
	} else {
		symbol = n.api.FindType(at.Type.Token)
	}
	if field := symbol.FindPath(at.Path); field != nil {
		return field.Name
	}
	return ""
}
