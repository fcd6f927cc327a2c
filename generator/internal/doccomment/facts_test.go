package doccomment_test

import (
	"testing"

	"github.com/schemagen/schemagen/generator/internal/doccomment"
	"github.com/schemagen/schemagen/generator/internal/target"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestFactsAreStatedAndSecretsAreMasked(t *testing.T) {
	pkg := schematest.LoadPackage(t, `resource "test_thing" {}`)
	writer := doccomment.New(&target.Job{Package: pkg}, nil)
	values := model.Facts{Default: `"a"`, OneOf: []model.Value{`"a"`, `"b"`}}
	secret := &model.Field{Name: "secret", Type: model.StringType, Sensitive: true}
	const masked = "The allowed values are sensitive. The default is sensitive."
	for _, c := range []struct {
		field           model.Field
		sensitiveParent bool
		expected        string
	}{
		{model.Field{Facts: values}, false, "Allowed values are `\"a\"`, `\"b\"`. Defaults to `\"a\"`."},
		{model.Field{Facts: values, Sensitive: true}, false, masked},
		{model.Field{Facts: values}, true, masked},
		{model.Field{Facts: values, Type: &model.Type{Kind: model.Object, Shape: &model.Shape{Fields: []*model.Field{secret}}}}, false, masked},
		{model.Field{Replaces: model.Yes, Constraints: &model.Constraints{Min: "1", Max: "9", MaxLength: 3, ConflictsWith: []string{"b", "../c"}}}, false,
			"Must be between 1 and 9. Its length must be at most 3. Conflicts with `b`, `c`. Changing this forces a new resource."},
	} {
		f := &c.field
		f.Name = "inner"
		if f.Type == nil {
			f.Type = model.StringType
		}
		parent := &model.Field{Name: "outer", Sensitive: c.sensitiveParent, Type: &model.Type{Kind: model.Object, Shape: &model.Shape{Fields: []*model.Field{f}}}}
		owner := &model.Owner{Kind: model.Resource, Body: &model.Shape{Fields: []*model.Field{parent}}}
		if actual := writer.FormatField(owner, "outer.inner", f); actual != c.expected {
			t.Errorf("Field returned %q, expected %q", actual, c.expected)
		}
	}
}
