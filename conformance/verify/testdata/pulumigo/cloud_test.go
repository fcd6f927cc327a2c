package program

import (
	"strings"
	"testing"

	"example.com/cloud/sdk/v2/go/cloud"
	"example.com/cloud/sdk/v2/go/cloud/compute"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)

func TestTerraformResource(t *testing.T) {
	run(t, nil, func(e *engine) {
		args := &compute.InstanceArgs{
			AdminPassword: pulumi.String("open"),
			Disks:         compute.InstanceDiskArray{&compute.InstanceDiskArgs{SizeGb: pulumi.Float64(8)}},
			Size:          pulumi.String("small"),
			Timeouts:      compute.InstanceTimeoutsPtr(&compute.InstanceTimeoutsArgs{Create: pulumi.String("1m")}),
			Zone:          pulumi.String("north"),
		}
		web := must(compute.NewInstance(e.ctx, "web", args))
		sent := e.sent(web)
		e.expect([]any{sent.TypeToken, sent.RegisterRPC.PackageRef, sent.RegisterRPC.Version, sent.RegisterRPC.AdditionalSecretOutputs},
			`["cloud:index/computeInstance:ComputeInstance","mock-uuid","2.0.0",["adminPassword"]]`)
		e.expect(sent.Inputs, `{"adminPassword":{"secret":"open"},"disks":[{"sizeGb":8}],"size":"small","timeouts":{"create":"1m"},"zone":"north"}`)
		e.expect(args.AdminPassword == pulumi.String("open"), `true`)

		disk := web.Disks.Index(pulumi.Int(0))
		e.expect(disk.SizeGb(), `8`)
		e.expect(disk.Encryption().Elem().ToInstanceDiskEncryptionPtrOutput().ApplyT(func(v *compute.InstanceDiskEncryption) bool { return v != nil }), `true`)
		e.expect(web.ToInstanceOutput().Timeouts().Create(), `"1m"`)
		e.expect(e.await(web.ToInstanceOutput().AdminPassword()).Secret, `true`)
		if _, err := internals.UnsafeAwaitOutput(t.Context(), web.Disks.Index(pulumi.Int(1))); err == nil {
			t.Error("an index past the end gave no error")
		}
		e.expect(web.Size.ApplyT(func(string) *compute.InstanceTimeouts { return nil }).(compute.InstanceTimeoutsPtrOutput).Create(), `null`)

		e.expect(compute.InstanceExists(e.ctx, pulumi.String("web-id"), nil), `true`)
		found := e.sent(must(compute.GetInstance(e.ctx, "found", pulumi.ID("i-1"), &compute.InstanceState{AdminPassword: pulumi.String("old")})))
		e.expect(found.ID, `"i-1"`)
		e.expect(found.Inputs, `{"adminPassword":{"secret":"old"}}`)
	})
}

func TestMissingArgumentsAreNamed(t *testing.T) {
	run(t, nil, func(e *engine) {
		for _, args := range []*compute.InstanceArgs{nil, {Size: pulumi.String("small")}} {
			if _, err := compute.NewInstance(e.ctx, "web", args); err == nil || !strings.Contains(err.Error(), "Disks") {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestDataSourceAndProvider(t *testing.T) {
	run(t, nil, func(e *engine) {
		e.reply = map[string]any{"sizeGb": 4}
		e.expect(must(compute.GetImage(e.ctx, &compute.GetImageArgs{Family: "linux"})).SizeGb, `4`)
		e.expect(e.call.Token, `"cloud:index/getComputeImage:getComputeImage"`)
		e.expect(e.call.Args, `{"family":"linux"}`)

		provider := must(cloud.NewProvider(e.ctx, "main", &cloud.ProviderArgs{Token: pulumi.String("t")}))
		e.expect(e.sent(provider).Inputs, `{"token":{"secret":"t"}}`)
		e.expect(compute.GetImageOutput(e.ctx, compute.GetImageOutputArgs{Family: provider.Token.Elem()}, pulumi.Provider(provider)).SizeGb(), `4`)
		e.expect(strings.HasSuffix(e.call.Provider, "::main::main-id"), `true`)

		e.reply = map[string]any{"result": map[string]any{"region": "north"}}
		e.expect(must(provider.TerraformConfig(e.ctx)), `{"region":"north"}`)
	})
}
