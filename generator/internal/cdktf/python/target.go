package python

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/pysyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "cdktf-python", Label: "CDKTF Python", Plan: Plan, TerraformOnly: true,
		Language: pysyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.DocSyntax{ImportTool: "`import_from` method", ImportStatement: "resource.import_from(%s)"},
	}
}
