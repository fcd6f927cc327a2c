package testprovider

import (
	"context"
	"errors"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// newLargeProvider returns a provider whose resources have so many fields that they are probed with the fewest plans.
func newLargeProvider() *schema.Provider {
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
		"large_plain": newLargeResource(nil),
		"large_strict": newLargeResource(func(_ context.Context, diff *schema.ResourceDiff, _ any) error {
			if diff.Get("name") != "" && diff.Get("prefix") != "" {
				return errors.New("the plan has conflicting arguments")
			}
			return nil
		}),
		"large_conditional": addOutputs(newConditionalResource()),
		// Every update replaces this resource, so the trigger says nothing about a field.
		"large_derived": newLargeResource(func(_ context.Context, diff *schema.ResourceDiff, _ any) error {
			return errors.Join(diff.SetNew("revision", "next"), diff.ForceNew("revision"))
		}),
	}}
}

func newLargeResource(onPlan schema.CustomizeDiffFunc) *schema.Resource {
	return addOutputs(&schema.Resource{CustomizeDiff: onPlan, Schema: fields{
		"name":     {Type: schema.TypeString, Optional: true, ForceNew: true, ConflictsWith: []string{"prefix"}},
		"prefix":   newString(nil),
		"public":   {Type: schema.TypeBool, Optional: true, Default: true},
		"disk":     newBlock(schema.TypeList, 1, fields{"size": {Type: schema.TypeInt, Optional: true, Default: 10}}),
		"key":      {Type: schema.TypeList, Optional: true, ForceNew: true, Elem: &schema.Resource{Schema: fields{"note": newString(nil)}}},
		"revision": {Type: schema.TypeString, Computed: true},
	}})
}

// addOutputs makes a resource large, without adding a field that can be set.
func addOutputs(resource *schema.Resource) *schema.Resource {
	const outputCount = 1000
	outputs := fields{}
	for i := range outputCount {
		outputs["output_"+strconv.Itoa(i)] = &schema.Schema{Type: schema.TypeString, Computed: true}
	}
	resource.Schema["outputs"] = &schema.Schema{Type: schema.TypeList, Computed: true, Elem: &schema.Resource{Schema: outputs}}
	return resource
}
