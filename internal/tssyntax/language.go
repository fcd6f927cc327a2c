package tssyntax

import (
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

// Language describes TypeScript to the differ.
var Language = &sdkapi.Language{
	Name: "typescript", IsCompiled: true,
	Samples: map[model.Kind]string{
		model.String: `"..."`, model.Number: "1", model.Bool: "true",
		model.List: "[%s]", model.Map: "{ key: %s }", model.Object: "{ ... }%.0s",
	},
	SetField: "const args: %s = { ..., %s: %s };", OmitField: "const args: %s = { ... };",
	ReadField: "const value: %s = %s.%s;", Comment: " // %s",
}
