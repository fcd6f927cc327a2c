// Command awkward builds the providers and resources of awkward.py, which need nothing of CDK Terrain.
package main

import (
	"fmt"
	"strings"

	"github.com/aws/jsii-runtime-go"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"example.com/cdktf-provider-awkward/derived"
	"example.com/cdktf-provider-awkward/firewall"
	"example.com/cdktf-provider-awkward/nesting"
	"example.com/cdktf-provider-awkward/provider"
	"example.com/cdktf-provider-awkward/shadow"
	"example.com/cdktf-provider-awkward/types"
)

var text = jsii.String

type dict = map[string]any

func main() {
	defer jsii.Close()
	app := cdktf.NewApp(&cdktf.AppConfig{Outdir: text("out"), SkipValidation: jsii.Bool(true)})
	stack := cdktf.NewTerraformStack(app, text("main"))
	provider.NewAwkwardProvider(stack, text("awkward"), &provider.AwkwardProviderConfig{
		Features: &provider.AwkwardProviderFeatures{}, Endpoint: []*provider.AwkwardProviderEndpoint{{Url: text("one")}},
	})
	each := cdktf.TerraformIterator_FromList(jsii.Strings("a", "b"))

	lifecycle := dict{"ports": []int{80, 443}, "rules": []dict{{"a b": true}}}
	typed := types.NewTypes(stack, text("types"), &types.TypesConfig{
		RequiredText:  text("text"),
		SecretWo:      text("${ephemeral.awkward_token.token.value}"),
		Anything:      &dict{"lifecycle": lifecycle},
		Matrix:        [][]int{{1, 2}, {3}},
		ListMap:       &map[string]*[]*string{"Mixed/Key": jsii.Strings("x")},
		Object:        &types.TypesObject{Size: jsii.Number(1)},
		ObjectListMap: dict{"first": []dict{{"name": "n"}}},
	})
	clear(lifecycle)
	nested := nesting.NewNesting(stack, text("nesting"), &nesting.NestingConfig{
		OneBlock:        &nesting.NestingOneBlock{Key: text("old")},
		GroupBlock:      &nesting.NestingGroupBlock{Key: text("group")},
		MapBlock:        map[string]*nesting.NestingMapBlock{"label": {Key: text("mapped")}},
		SetBlock:        each.Dynamic(&dict{"key": each.Value()}),
		SingleAttribute: &nesting.NestingSingleAttribute{Key: text("single")},
		ListAttribute:   []any{},
		MapAttribute:    dict{"two words": dict{"key": typed.ReadObjectMap().Get(text("first")).Name()}},
	})
	nested.OneBlock().SetKey(typed.ReadObjectGrid().Get(jsii.Number(1)).Get(jsii.Number(2)).Name())
	nested.SingleBlock().SetKey(text("set through its reference"))

	firewall.NewFirewall(stack, text("typed"), &firewall.FirewallConfig{Name: text("typed")}).PutStatement(&firewall.FirewallStatement{
		All: []*firewall.FirewallStatementAll{{Match: &firewall.FirewallMatch{Pattern: text("p")}, Any: each.Dynamic(&dict{})}},
	})
	raw := firewall.NewFirewall(stack, text("raw"), &firewall.FirewallConfig{Name: text("raw")})
	raw.SetStatement([]dict{{"all": dict{"match": []dict{{"pattern": "p", "not_in_schema": 1}}}}})

	names := derived.NewDerived(stack, text("derived"), &derived.DerivedConfig{X: text("gone"), ResetX: text("kept"), DashedName: text("dash")})
	names.ResetTfX()
	names.PutTfRule([]*derived.DerivedRule{{Value: text("put")}})
	shadow.NewShadow(stack, text("shadow"), &shadow.ShadowConfig{
		SelfAttribute: text("self"), Property: text("property"), Typing: &shadow.ShadowTyping{FqnAttribute: text("fqn")},
	})
	app.Synth()

	if *nested.OneBlockInput().Key != *nested.OneBlock().KeyInput() {
		panic("a block's input lacks what was set through its reference")
	}
	for expected, invalidValue := range map[string]any{
		`NestingListBlock has no field "kye"`:             []dict{{"key": "k", "kye": "k"}},
		"NestingListBlock.Key is required":                []*nesting.NestingListBlock{{}},
		"NestingListBlock.Key takes a value of type":      []dict{{"key": 1}},
		"NestingConfig.ListBlock takes a value of type":   "text",
		"not a *types._Types":                             typed,
		"not a struct { Key string }":                     []struct{ Key string }{{"k"}},
		"takes a *NestingListBlock, not a *nesting.Nesti": []*nesting.NestingSetBlock{{Key: text("k")}},
	} {
		if actual := capturePanic(func() { nested.PutListBlock(invalidValue) }); !strings.Contains(actual, expected) {
			panic(fmt.Sprintf("got %q, expected %q", actual, expected))
		}
	}
}

func capturePanic(attempt func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	attempt()
	return ""
}
