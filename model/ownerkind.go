package model

import "github.com/schemagen/schemagen/internal/xslices"

// OwnerKind specifies what an [Owner] is.
type OwnerKind uint8

// The kinds of owner.
const (
	Provider OwnerKind = iota
	Resource
	DataSource
	Ephemeral
	// Function is a Terraform provider function, which has a [Signature] and no fields.
	Function
	// PulumiFunction has named inputs and outputs as its fields.
	PulumiFunction
	Action
	ListResource
	// Identity holds the attributes that identify the resource of the same name.
	// A field is Required or Optional for import.
	Identity
	StateStore
)

// OwnerKindInfo is one row of the table of owner kinds.
type OwnerKindInfo struct {
	Kind OwnerKind
	// Label is the kind as prose, such as "data source". Title is the same for a heading.
	Label, Title string
	// Keyword is the block type in canonical HCL.
	Keyword string
	// PathPrefix precedes the name in [Owner.Path].
	PathPrefix string
	// DumpKey is the key in the output of "terraform providers schema -json".
	DumpKey string
	// DocsDirectory holds the kind's pages in the Terraform Registry's layout.
	DocsDirectory string
	// Terraform and Pulumi specify which hosts have the kind.
	Terraform, Pulumi bool
}

var ownerKinds = []OwnerKindInfo{
	{Provider, "provider", "Provider", "provider", "provider", "provider", "", true, true},
	{Resource, "resource", "Resource", "resource", "", "resource_schemas", "resources", true, true},
	{DataSource, "data source", "Data Source", "data", "data.", "data_source_schemas", "data-sources", true, false},
	{Ephemeral, "ephemeral resource", "Ephemeral Resource", "ephemeral", "ephemeral.", "ephemeral_resource_schemas", "ephemeral-resources", true, false},
	{Function, "function", "Function", "function", "function.", "functions", "functions", true, false},
	{PulumiFunction, "function", "Function", "function", "", "", "functions", false, true},
	{Action, "action", "Action", "action", "action.", "action_schemas", "actions", true, false},
	{ListResource, "list resource", "List Resource", "list", "list.", "list_resource_schemas", "list-resources", true, false},
	{Identity, "resource identity", "Resource Identity", "identity", "identity.", "resource_identity_schemas", "identities", true, false},
	{StateStore, "state store", "State Store", "state_store", "state_store.", "state_store_schemas", "state-stores", true, false},
}

// OwnerKinds returns the kinds that a package of that host can have, in the order of [CompareOwners].
func OwnerKinds(host Host) []OwnerKindInfo {
	return xslices.Filter(ownerKinds, func(info OwnerKindInfo) bool {
		return host == TerraformHost && info.Terraform || host == PulumiHost && info.Pulumi
	})
}

// Info returns the kind's row in the table of owner kinds.
func (k OwnerKind) Info() OwnerKindInfo { return ownerKinds[k] }

// String returns the kind as prose, such as "data source".
func (k OwnerKind) String() string { return ownerKinds[k].Label }

// DocsDirectory returns the directory of the kind's pages in the Terraform Registry. The provider's page has none.
func (k OwnerKind) DocsDirectory() string { return ownerKinds[k].DocsDirectory }
