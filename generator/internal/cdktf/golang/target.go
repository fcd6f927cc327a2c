package golang

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/gosyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "cdktf-go", Label: "CDKTF Go", Plan: Plan, TerraformOnly: true, CDKTFOnly: true,
		Language: gosyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.DocSyntax{ImportTool: "`ImportFrom` method", ImportStatement: "resource.ImportFrom(jsii.String(%s), nil)"},
	}
}
