package typescript

import (
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/tssyntax"
)

// Target returns the registry's entry for this SDK.
func Target() *target.Target {
	return &target.Target{
		ID: "cdktf-typescript", Label: "CDKTF TypeScript", Plan: Plan, TerraformOnly: true,
		Language: tssyntax.Language, Describe: describeAPI, WriteExample: writeExample,
		Docs: target.DocSyntax{ImportTool: "`importFrom` method", ImportStatement: "resource.importFrom(%s);"},
	}
}
