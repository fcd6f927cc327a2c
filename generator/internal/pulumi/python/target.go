package python

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "pulumi-python", Label: "Pulumi Python", Plan: Plan,
		Language: pysyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.NewPulumiDocSyntax("python"),
	}
}
