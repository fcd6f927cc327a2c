package testprovider

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/setplanmodifier"
)

// repeatedProvider has resources that use one large shape twice: at the top level, and inside a set.
type repeatedProvider struct{ frameworkProvider }

func (repeatedProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return repeatedResource{name: "repeated_alike"} },
		func() resource.Resource {
			return repeatedResource{name: "repeated_replaced", setModifiers: []planmodifier.Set{setplanmodifier.RequiresReplace()}}
		},
	}
}

func (repeatedProvider) Actions(context.Context) []func() action.Action { return nil }

type repeatedResource struct {
	resource.Resource
	name         string
	setModifiers []planmodifier.Set
}

func (r repeatedResource) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = r.name
}

func (r repeatedResource) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	const outputCount = 20
	prompt := schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
		"echo": schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(true)},
	}}
	for i := range outputCount {
		prompt.Attributes["output_"+strconv.Itoa(i)] = schema.StringAttribute{Computed: true}
	}
	response.Schema.Attributes = map[string]schema.Attribute{
		"prompt": prompt,
		"slots": schema.SetNestedAttribute{
			Optional: true, PlanModifiers: r.setModifiers, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"name": schema.StringAttribute{Optional: true}, "prompt": prompt,
			}},
		},
	}
}
