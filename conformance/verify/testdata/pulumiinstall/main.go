package main

import (
	"fmt"
	"log"

	"example.com/cloud/sdk/v2/go/cloud/compute"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type engine struct{ pulumi.MockResourceMonitor }

func (engine) NewResource(args pulumi.MockResourceArgs) (string, resource.PropertyMap, error) {
	fmt.Println(args.TypeToken)
	return "id", nil, nil
}

func main() {
	err := pulumi.RunErr(func(ctx *pulumi.Context) error {
		_, err := compute.NewNetwork(ctx, "main", &compute.NetworkArgs{Cidr: pulumi.String("10.0.0.0/16")})
		return err
	}, pulumi.WithMocks("project", "stack", engine{}))
	if err != nil {
		log.Fatal(err)
	}
}
