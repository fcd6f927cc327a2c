package main

import (
	"example.com/app/sdk/go/app"
	"example.com/base/sdk/v2/go/base"
	"example.com/base/sdk/v2/go/base/auth"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		key, err := auth.NewKey(ctx, "key", nil)
		if err != nil {
			return err
		}
		_, err = app.NewSite(ctx, "site", &app.SiteArgs{
			Key: key, Level: auth.LevelHigh, Login: auth.LoginArgs{Password: pulumi.String("secret-1")}, Unused: base.UnusedArgs{MaxSize: pulumi.Int(3)},
		})
		return err
	})
}
