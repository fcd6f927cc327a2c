package testprovider

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

type fields = map[string]*schema.Schema

func newSDKProvider() *schema.Provider {
	return &schema.Provider{
		Schema: fields{"region": {Type: schema.TypeString, Optional: true}},
		ConfigureContextFunc: func(_ context.Context, data *schema.ResourceData) (any, diag.Diagnostics) {
			return data.Get("region"), nil
		},
		ResourcesMap: map[string]*schema.Resource{
			"sdk_values": newValuesResource(), "sdk_rules": newRulesResource(), "sdk_nested": newNestedResource(), "sdk_conditional": newConditionalResource(),
		},
		DataSourcesMap: map[string]*schema.Resource{
			"sdk_lookup": {Schema: fields{"order": newString(validation.StringInSlice([]string{"asc", "desc"}, false))}},
		},
	}
}

func newString(validate schema.SchemaValidateFunc) *schema.Schema { //nolint:staticcheck // Most providers still use this kind of validator.
	return &schema.Schema{Type: schema.TypeString, Optional: true, ValidateFunc: validate}
}

func newBlock(valueType schema.ValueType, maxItems int, nested fields) *schema.Schema {
	return &schema.Schema{Type: valueType, Optional: true, MaxItems: maxItems, Elem: &schema.Resource{Schema: nested}}
}

func validateBooleanString(value any, key string) (warnings []string, errs []error) {
	if _, err := strconv.ParseBool(value.(string)); err != nil {
		errs = append(errs, fmt.Errorf("%s: cannot parse %q as boolean", key, value))
	}
	return nil, errs
}

func newValuesResource() *schema.Resource {
	return &schema.Resource{Schema: fields{
		"name": {
			Type: schema.TypeString, Required: true, ForceNew: true,
			ValidateFunc: validation.All(validation.StringLenBetween(3, 63), validation.StringMatch(regexp.MustCompile(`^[a-z]+$`), "")),
		},
		"tier":        {Type: schema.TypeString, Optional: true, Default: "bulk", ValidateFunc: validation.StringInSlice([]string{"urgent", "bulk", "low cost"}, false)},
		"any_case":    newString(validation.StringInSlice([]string{"TCP", "UDP"}, true)),
		"enum_or_url": newString(validation.Any(validation.StringInSlice([]string{"none"}, false), validation.IsURLWithHTTPS)),
		"flag":        newString(validateBooleanString),
		"days":        {Type: schema.TypeInt, Optional: true, Default: 7, ValidateFunc: validation.IntBetween(1, 30)},
		"zero_or_range": {
			Type: schema.TypeInt, Optional: true, ValidateFunc: validation.Any(validation.IntBetween(60, 90), validation.IntInSlice([]int{0})),
		},
		"bits":    {Type: schema.TypeInt, Optional: true, ForceNew: true, ValidateFunc: validation.IntInSlice([]int{256, 128})},
		"ratio":   {Type: schema.TypeFloat, Optional: true, Default: 0.5, ValidateFunc: validation.FloatAtLeast(0.25)},
		"servers": {Type: schema.TypeSet, Optional: true, MinItems: 1, MaxItems: 20, Elem: &schema.Schema{Type: schema.TypeInt}},
		"enabled": {Type: schema.TypeBool, Optional: true, Default: true},
		"zones":   {Type: schema.TypeSet, Optional: true, ForceNew: true, Elem: &schema.Schema{Type: schema.TypeString, ValidateFunc: validation.StringInSlice([]string{"a", "b"}, false)}},
	}}
}

func newRulesResource() *schema.Resource {
	identifiers, targets := []string{"name", "prefix", "source"}, []string{"source.0.file", "source.0.text"}
	return &schema.Resource{Schema: fields{
		"name":   {Type: schema.TypeString, Optional: true, ExactlyOneOf: identifiers},
		"prefix": {Type: schema.TypeString, Optional: true, ExactlyOneOf: identifiers, ValidateFunc: validation.StringLenBetween(0, 20)},
		"source": {Type: schema.TypeList, Optional: true, MaxItems: 1, ExactlyOneOf: identifiers, Elem: &schema.Resource{Schema: fields{
			"file": {Type: schema.TypeString, Optional: true, AtLeastOneOf: targets, RequiredWith: []string{"token"}},
			"text": {Type: schema.TypeString, Optional: true, AtLeastOneOf: targets},
		}}},
		"charset":  {Type: schema.TypeString, Optional: true, ConflictsWith: []string{"snapshot", "token"}},
		"snapshot": {Type: schema.TypeString, Optional: true},
		"token":    {Type: schema.TypeString, Optional: true},
		// A rule can start inside a set or a list of several blocks, and can name the block but none of its fields.
		"route":    newBlock(schema.TypeSet, 0, fields{"host": newString(nil), "via": {Type: schema.TypeString, Optional: true, RequiredWith: []string{"tunnel"}}}),
		"tunnel":   newBlock(schema.TypeList, 0, fields{"peer": newString(nil), "key": newString(nil)}),
		"strategy": {Type: schema.TypeString, Optional: true, RequiredWith: []string{"token"}},
	}}
}

func newNestedResource() *schema.Resource {
	newType := func(values ...string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, ValidateDiagFunc: validation.ToDiagFunc(validation.StringInSlice(values, false))}
	}
	return &schema.Resource{Schema: fields{
		"disk": newBlock(schema.TypeList, 1, fields{
			"size": {Type: schema.TypeInt, Optional: true, Default: 10},
			"key":  newBlock(schema.TypeList, 1, fields{"id": {Type: schema.TypeString, Required: true, ForceNew: true}}),
		}),
		// From the fourth level, the SDK may report an error at the path of a sibling.
		"log": newBlock(schema.TypeList, 1, fields{"sink": newBlock(schema.TypeList, 1, fields{"bucket": newBlock(schema.TypeList, 1, fields{
			"class":  newString(validation.StringInSlice([]string{"cold", "hot"}, false)),
			"format": newType("csv", "json"),
			"name":   newString(validation.StringLenBetween(0, 63)),
			"note":   newString(nil),
			"prefix": newString(nil),
		})})}),
		// The SDK reports everything inside a set at the set's path.
		"rule": newBlock(schema.TypeSet, 0, fields{
			"type":   newType("allow", "deny"),
			"zone":   {Type: schema.TypeString, Optional: true, ForceNew: true},
			"target": newBlock(schema.TypeList, 1, fields{"type": newType("host", "net")}),
		}),
		"tag": newBlock(schema.TypeSet, 0, fields{
			"key":    {Type: schema.TypeString, Required: true},
			"hidden": {Type: schema.TypeBool, Optional: true},
			"shared": {Type: schema.TypeBool, Optional: true, Default: true},
			"weight": {Type: schema.TypeInt, Optional: true},
		}),
	}}
}

// newConditionalResource has behaviour that depends on values, none of which may become a fact.
func newConditionalResource() *schema.Resource {
	return &schema.Resource{
		Schema: fields{
			"name":     {Type: schema.TypeString, Required: true},
			"id":       {Type: schema.TypeString, Optional: true, Computed: true},
			"title":    {Type: schema.TypeString, Optional: true, Computed: true},
			"region":   {Type: schema.TypeString, Optional: true, Computed: true},
			"size":     {Type: schema.TypeInt, Optional: true},
			"label":    {Type: schema.TypeString, Optional: true},
			"rejected": {Type: schema.TypeBool, Optional: true},
			"zone":     {Type: schema.TypeString, Optional: true, ForceNew: true},
		},
		CustomizeDiff: customdiff.All(
			customdiff.ForceNewIfChange("size", func(_ context.Context, before, after, _ any) bool { return after.(int) < before.(int) }),
			customdiff.ForceNewIf("label", func(_ context.Context, diff *schema.ResourceDiff, _ any) bool {
				return diff.HasChange("label") && diff.HasChange("name")
			}),
			func(_ context.Context, diff *schema.ResourceDiff, region any) error {
				if diff.Id() == "" {
					return errors.Join(diff.SetNew("title", strconv.Quote(diff.Get("name").(string)[1:])), diff.SetNew("region", region))
				}
				if !diff.GetRawConfig().GetAttr("rejected").IsNull() {
					return errors.New("unsupported option")
				}
				return nil
			},
		),
	}
}
