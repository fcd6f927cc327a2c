package testprovider

import (
	"context"
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework-validators/float64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/mapvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/action"
	actionschema "github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// frameworkProvider implements protocol 6.
type frameworkProvider struct{}

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = "framework"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return queueResource{} },
		func() resource.Resource { return spoolResource{} },
		func() resource.Resource { return remoteResource{} },
	}
}

func (frameworkProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return flushAction{} }}
}

func (frameworkProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return joinFunction{} }}
}

// spoolResource embeds a nil interface, so a call to create, read, update or delete it crashes.
type spoolResource struct{ resource.Resource }

func (spoolResource) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "framework_spool"
}

func (spoolResource) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	newKey := func(first, second string) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.AlsoRequires(path.MatchRoot(first), path.MatchRoot(second))}}
	}
	response.Schema = schema.Schema{DeprecationMessage: "Use framework_queue.", Attributes: map[string]schema.Attribute{
		// Each of these requires both others, so a configuration that satisfies one rule satisfies all.
		"key_algorithm": newKey("key_name", "key_secret"),
		"key_name":      newKey("key_algorithm", "key_secret"),
		"key_secret":    newKey("key_algorithm", "key_name"),
		"path":          schema.StringAttribute{Optional: true, DeprecationMessage: "Use name."},
		"secret":        schema.StringAttribute{Optional: true, WriteOnly: true},
	}}
}

// remoteResource fails every plan, as one that calls its API does.
type remoteResource struct{ resource.Resource }

func (remoteResource) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "framework_remote"
}

func (remoteResource) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"wait": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
	}
}

func (remoteResource) ModifyPlan(_ context.Context, _ resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	response.Diagnostics.AddError("API unreachable", "")
}

type queueResource struct{ resource.Resource }

func (queueResource) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "framework_queue"
}

func (queueResource) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	type attributes = map[string]schema.Attribute
	newString := func(validators ...validator.String) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Validators: validators}
	}
	sibling := path.MatchRelative().AtParent().AtName
	replace := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	response.Schema.Attributes = attributes{
		"id": schema.StringAttribute{Computed: true},
		"name": schema.StringAttribute{Optional: true, PlanModifiers: replace, Validators: []validator.String{
			stringvalidator.LengthBetween(3, 63), stringvalidator.RegexMatches(regexp.MustCompile(`^[a-z][a-z0-9-]*$`), ""),
		}},
		"prefix": newString(stringvalidator.ConflictsWith(path.MatchRoot("tier"))),
		"tier":   newString(stringvalidator.OneOf("urgent", "bulk")),
		"days":   schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(7), Validators: []validator.Int64{int64validator.Between(1, 30)}},
		"ratio":  schema.Float64Attribute{Optional: true, Validators: []validator.Float64{float64validator.AtMost(2.5)}},
		"labels": schema.ListAttribute{
			ElementType: types.StringType, Optional: true, Computed: true,
			Default: listdefault.StaticValue(types.ListValueMust(types.StringType, []attr.Value{types.StringValue("new")})),
		},
		"zones": schema.SetAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.Set{setvalidator.SizeBetween(1, 50)}},
		"tags":  schema.MapAttribute{ElementType: types.StringType, Optional: true, Validators: []validator.Map{mapvalidator.SizeAtMost(2)}},
		"retry": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{
			"mode":   newString(stringvalidator.AlsoRequires(path.MatchRoot("days")), stringvalidator.AtLeastOneOf(sibling("jitter"))),
			"jitter": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)},
			"zone":   schema.StringAttribute{Required: true, PlanModifiers: replace},
		}},
		"routes": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: attributes{
			"host":    newString(stringvalidator.ExactlyOneOf(sibling("network"))),
			"network": newString(stringvalidator.OneOf("public", "private")),
		}}},
	}
	response.Schema.Blocks = map[string]schema.Block{"placement": schema.ListNestedBlock{
		PlanModifiers: []planmodifier.List{listplanmodifier.RequiresReplace()},
		Validators:    []validator.List{listvalidator.IsRequired(), listvalidator.SizeAtMost(1)},
		NestedObject: schema.NestedBlockObject{Attributes: attributes{"rack": newString()}, Blocks: map[string]schema.Block{
			"slot": schema.SetNestedBlock{Validators: []validator.Set{setvalidator.SizeAtMost(5)}, NestedObject: schema.NestedBlockObject{Attributes: attributes{
				"row": newString(stringvalidator.AlsoRequires(sibling("column"))), "column": newString(),
			}}},
		}},
	}}
}

func (queueResource) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{resourcevalidator.ExactlyOneOf(path.MatchRoot("name"), path.MatchRoot("prefix"))}
}

func (queueResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: func(ctx context.Context, request resource.MoveStateRequest, response *resource.MoveStateResponse) {
		if request.SourceTypeName == "framework_spool" {
			response.Diagnostics.Append(response.TargetState.SetAttribute(ctx, path.Root("id"), "moved")...)
		}
	}}}
}

type flushAction struct{ action.Action }

func (flushAction) Metadata(_ context.Context, _ action.MetadataRequest, response *action.MetadataResponse) {
	response.TypeName = "framework_flush"
}

func (flushAction) Schema(_ context.Context, _ action.SchemaRequest, response *action.SchemaResponse) {
	response.Schema.Attributes = map[string]actionschema.Attribute{
		"scope": actionschema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("all", "failed")}},
	}
}

type joinFunction struct{ function.Function }

func (joinFunction) Metadata(_ context.Context, _ function.MetadataRequest, response *function.MetadataResponse) {
	response.Name = "join"
}

func (joinFunction) Definition(_ context.Context, _ function.DefinitionRequest, response *function.DefinitionResponse) {
	response.Definition = function.Definition{
		Parameters:        []function.Parameter{function.ObjectParameter{Name: "options", AttributeTypes: map[string]attr.Type{"separator": types.StringType}}},
		VariadicParameter: function.StringParameter{Name: "parts"},
		Return:            function.StringReturn{},
	}
}
