package target

import (
	"github.com/schemagen/schemagen/internal/example/program"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/internal/xslices"
	"github.com/schemagen/schemagen/model"
)

// Target is one entry of the registry.
type Target struct {
	// ID names the target on the command line, and Label in prose.
	ID, Label string
	Plan      Planner
	// TerraformOnly marks a target that needs a Terraform provider to run it.
	TerraformOnly bool
	// CDKTFOnly marks a target that cannot build on CDK Terrain.
	CDKTFOnly bool
	// NamedOnly marks a target that is written only when it is named.
	NamedOnly bool

	// The rest are set for an SDK. Each SDK is a consumer, on which the differ gives verdicts.

	Language *sdkapi.Language
	// Describe builds the API description. Readers call [Job.API].
	Describe func(*Job) (*sdkapi.API, error)
	Docs     DocSyntax
	// WriteExample prints a converted example as a program for the SDK.
	WriteExample func(*Job, *program.Program) (string, error)
}

// DocSyntax is how documentation addresses the users of one SDK.
type DocSyntax struct {
	// SchemaKey names the language in a Pulumi schema's descriptions. It is empty for another runtime.
	SchemaKey string
	// ImportTool names what imports a resource, in Markdown.
	ImportTool string
	// ImportStatement is a format that takes a quoted ID. It is empty where "pulumi import" does the job.
	ImportStatement string
}

// NewPulumiDocSyntax returns the DocSyntax of a Pulumi SDK.
func NewPulumiDocSyntax(schemaKey string) DocSyntax {
	return DocSyntax{SchemaKey: schemaKey, ImportTool: "`pulumi import` command"}
}

// IsSDK reports whether programs are written against the target.
func (t *Target) IsSDK() bool { return t.Language != nil }

// SupportsHost reports whether the target can be generated for a package of host.
func (t *Target) SupportsHost(host model.Host) bool {
	return !t.TerraformOnly || host == model.TerraformHost
}

// SupportsRuntime reports whether the target can be generated in a run with that [Job.Runtime].
func (t *Target) SupportsRuntime(runtime string) bool { return !t.CDKTFOnly || runtime != "cdktn" }

// API returns the description of an SDK over the whole package. It is built once for the job.
func (j *Job) API(sdk *Target) (*sdkapi.API, error) {
	return getOrCompute(j, sdk.ID, func() (*sdkapi.API, error) {
		api, err := sdk.Describe(j)
		if err == nil {
			api.Target = sdk.ID
		}
		return api, err
	})
}

// FindSDK returns the entry of [Job.SDKs] with that id, or nil.
func (j *Job) FindSDK(id string) *Target {
	return xslices.Find(j.SDKs, func(sdk *Target) bool { return sdk.ID == id })
}
