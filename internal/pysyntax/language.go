package pysyntax

import (
	"bytes"

	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// Language describes Python to the differ.
var Language = &sdkapi.Language{
	Name: "python", HasIntegers: true, TransparentTypes: []string{"pulumi", "InputType", "Union"},
	Samples: map[model.Kind]string{
		model.String: `"..."`, model.Number: "1.5", model.Integer: "1", model.Bool: "True",
		model.List: "[%s]", model.Map: `{"key": %s}`, model.Object: "%s(...)",
	},
	SetField: "%s(..., %s=%s)", OmitField: "%s(...)", ReadField: "value: %s = %s.%s", Comment: "  # %s",
}

// StripAliases returns an annotation without the quotes of forward references, and without the
// private import aliases that qualify its names: "'_inputs.Rule'" becomes "Rule". It overwrites annotation.
func StripAliases(annotation []byte) string {
	stripped, inString := annotation[:0], false
	for i := 0; i < len(annotation); i++ {
		c := annotation[i]
		switch {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			stripped = append(stripped, c)
			i++
			c = annotation[i]
		case inString:
		case c == '\'':
			continue
		case c == '_' && (len(stripped) == 0 || bytes.IndexByte([]byte("[ "), stripped[len(stripped)-1]) >= 0):
			if length := bytes.IndexAny(annotation[i:], ".[], "); length > 0 && annotation[i+length] == '.' {
				i += length
				continue
			}
		}
		stripped = append(stripped, c)
	}
	return string(stripped)
}
