package golang

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "pulumi-go", Label: "Pulumi Go", Plan: Plan,
		Language: gosyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.NewPulumiDocSyntax("go"),
	}
}
