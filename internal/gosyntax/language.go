package gosyntax

import "github.com/schemagen/schemagen/internal/sdkapi"

// Language describes Go to the differ. A Go literal names its type, so each slot has its own sample.
var Language = &sdkapi.Language{
	Name: "go", ExactTypes: true, IsCompiled: true, HasIntegers: true,
	SetField: "%s{..., %s: %s}", OmitField: "%s{...}", ReadField: "var value %s = %s.%s", Comment: " // %s",
}
