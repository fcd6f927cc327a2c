package main

import (
	"example.com/shop/sdk/go/shop"
	generic "example.com/shop/sdk/go/shop/x"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumix"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		part := &generic.ItemArgs{Size: pulumix.Ptr(generic.SizeSizeSmall)}
		item := &generic.ItemArgs{Coupon: pulumix.Ptr("secret-1"), Parts: pulumix.Val([]*generic.ItemArgs{part})}
		price := generic.GetPriceOutput(ctx, generic.GetPriceOutputArgs{Item: part}).Result()
		size := item.ToItemOutput().Parts().Index(pulumix.Val(0)).Size()
		count := pulumix.Apply(shop.ItemArgs{Count: pulumi.Int(7)}.ToOutput(ctx.Context()), func(item shop.Item) int { return *item.Count })
		note := pulumix.Apply3(price, size, count, func(price string, size *generic.Size, count int) *string {
			return new(price + " " + string(*size) + " " + string(rune('0'+count)))
		})
		_, err := generic.NewCart(ctx, "cart", &generic.CartArgs{Item: item, Note: note})
		return err
	})
}
