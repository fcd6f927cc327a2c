package generator

import (
	"slices"
	"testing"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/schematest"
	"github.com/schemagen/schemagen/model"
)

func TestEverySDKIsAConsumer(t *testing.T) {
	consumers := []string{diff.Terraform}
	for _, entry := range registry {
		if entry.IsSDK() != (entry.Describe != nil) || entry.IsSDK() != (entry.Docs.ImportTool != "") {
			t.Errorf("target %s must set all of Language, Describe and Docs, or none", entry.ID)
		}
		if entry.IsSDK() {
			consumers = append(consumers, entry.ID)
		}
	}
	if !slices.Equal(consumers, diff.Consumers()) {
		t.Errorf("the registry has the consumers %q, and diff.Consumers returns %q", consumers, diff.Consumers())
	}
}

func TestDescriptionsHaveDeclaredTypes(t *testing.T) {
	apis, err := DescribeAPIs(schematest.LoadPackage(t, `resource "test_barn" {
		attribute "enabled" {
			type = bool
			optional = true
		}
		attribute "doors" {
			type = list(object({ width = number }))
			computed = true
		}
	}`))
	if err != nil {
		t.Fatal(err)
	}
	expected := map[string]struct{ enabled, doors string }{
		diff.PulumiPython:     {"pulumi.Input[Optional[bool]]", "pulumi.Output[Sequence[BarnDoor]]"},
		diff.PulumiTypeScript: {"pulumi.Input<boolean | undefined>", "pulumi.Output<outputs.BarnDoor[]>"},
		diff.PulumiGo:         {"pulumi.BoolPtrInput", "BarnDoorArrayOutput"},
		diff.CDKTFTypeScript:  {"boolean | cdktf.IResolvable", "BarnDoorsList"},
		diff.CDKTFPython:      {"bool | cdktf.IResolvable | None", "BarnDoorsList"},
		diff.CDKTFGo:          {"any", "BarnDoorsList"},
	}
	for _, api := range apis {
		barn := api.FindOwner(&model.Owner{Kind: model.Resource, Name: "test_barn"})
		enabled, doors := barn.FindField("enabled").Slots().Input.Type, barn.FindField("doors").Slots().Output.Type
		if types := expected[api.Target]; enabled != types.enabled || doors != types.doors {
			t.Errorf("%s declares %q and %q, expected %q", api.Target, enabled, doors, types)
		}
	}
}
