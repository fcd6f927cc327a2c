package typescript

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "pulumi-typescript", Label: "Pulumi TypeScript", Plan: Plan,
		Language: tssyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.NewPulumiDocSyntax("nodejs"),
	}
}
