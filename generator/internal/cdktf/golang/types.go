package golang

import (
	"github.com/schemagen/schemagen/generator/internal/cdktf"
)

// anyTypeName is also the type of every union, since Go has none.
const anyTypeName = "any"

// formatWholeType is the type of what may represent one value of a struct.
func formatWholeType(s *cdktf.Struct) string {
	if s.AcceptsToken || s.AcceptsRawValue {
		return anyTypeName
	}
	return "*" + s.Name
}

// formatKind formats a type as the helper package reads it.
func formatKind(t *cdktf.Type) string {
	if s := t.Innermost().Struct; s != nil && s.AcceptsRawValue {
		return "raw " + formatLayers(t)
	}
	return formatLayers(t)
}

func formatLayers(t *cdktf.Type) string {
	switch t.Kind {
	case cdktf.Object:
		return t.Struct.Name
	case cdktf.Map:
		return "map " + formatLayers(t.Elem)
	case cdktf.List, cdktf.Set:
		return "list " + formatLayers(t.Elem)
	default:
		return t.Kind.String()
	}
}
