package program

import (
	"testing"

	"example.com/corners/sdk/v2/go/corners"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func TestPlainSecretsConstantsAndNestedDefaults(t *testing.T) {
	t.Setenv("CORNERS_HOSTS", "a;b")
	run(t, nil, func(e *engine) {
		inner := corners.InnerArgs{Size: pulumi.Int(1)}
		for name, outer := range map[string]corners.OuterPtrInput{
			"value":   corners.OuterArgs{Inner: inner},
			"pointer": corners.OuterPtr(&corners.OuterArgs{Inner: &inner}),
			"output":  corners.OuterArgs{Inner: inner}.ToOuterPtrOutput(),
		} {
			vault := must(corners.NewVault(e.ctx, name, &corners.VaultArgs{Pin: new("1234"), Outer: outer, PlainInner: &inner}))
			e.expect(e.sent(vault).Inputs, `{"hosts":["a","b"],"kind":"vault","outer":{"inner":{"label":"a \"b\"","size":1}},`+
				`"pin":{"secret":"1234"},"plainInner":{"label":"a \"b\"","size":1}}`)
			e.expect([]string{e.sent(vault).RegisterRPC.Version, e.sent(vault).RegisterRPC.PluginDownloadURL}, `["2.1.0","https://example.com/plugins"]`)
			e.expect(vault.Outer.Inner().Size(), `1`)
		}
		e.expect(inner.Label, `null`)
		e.expect(corners.OuterPtr(nil), `null`)
	})
}

func TestNestedCollectionsAndMethods(t *testing.T) {
	run(t, nil, func(e *engine) {
		grid := corners.InnerTypeArrayMap{"row": corners.InnerTypeArray{corners.InnerArgs{Size: pulumi.Int(7)}}}
		vault := must(corners.NewVault(e.ctx, "v", &corners.VaultArgs{Grid: grid}))
		e.expect(vault.Grid.MapIndex(pulumi.String("row")).Index(pulumi.Int(0)).Size(), `7`)
		e.expect(vault.Grid.MapIndex(pulumi.String("none")), `null`)
		e.expect(corners.VaultArray{vault}.ToVaultArrayOutput().Index(pulumi.Int(0)).Grid(), `{"row":[{"Label":null,"Size":7}]}`)

		e.reply = map[string]any{"res": 5}
		e.expect(must(vault.Count(e.ctx)), `5`)
		e.expect(must(vault.Size(e.ctx)), `5`)
		e.expect(vault.Seal(e.ctx), `null`)
	})
}

func TestPositionalFunctionWithOneResult(t *testing.T) {
	run(t, nil, func(e *engine) {
		e.expect(corners.Ping(e.ctx), `null`)
		e.reply = map[string]any{"sum": 11}
		e.expect(must(corners.Add(e.ctx, 1, nil)), `11`)
		e.expect(e.call.Args, `{"ctx":10,"type":1}`)
		e.expect(corners.AddOutput(e.ctx, pulumi.Float64(2).ToFloat64Output(), nil), `11`)
		e.expect(e.call.Args, `{"ctx":10,"type":2}`)
	})
}

func TestNestedSecretAndEmptyVariable(t *testing.T) {
	t.Setenv("CORNERS_REGION", "")
	t.Setenv("CORNERS_DEFAULT_REGION", "north")
	run(t, nil, func(e *engine) {
		login, public := corners.LoginArgs{Password: pulumi.String("p")}, corners.LoginArgs{User: pulumi.String("u")}
		args := &corners.AccountArgs{Logins: corners.LoginArray{&login, login.ToLoginOutput(), public.ToLoginOutput()}}
		// A transformation receives the arguments under their own type.
		keepsType := pulumi.Transformations([]pulumi.ResourceTransformation{func(args *pulumi.ResourceTransformationArgs) *pulumi.ResourceTransformationResult {
			return &pulumi.ResourceTransformationResult{Props: args.Props.(*corners.AccountArgs), Opts: args.Opts}
		}})
		e.expect(e.sent(must(corners.NewAccount(e.ctx, "account", args, keepsType))).Inputs,
			`{"logins":[{"password":{"secret":"p"}},{"secret":{"password":"p"}},{"user":"u"}],"region":"north"}`)
		e.expect(login.Password, `"p"`)
	})
}

func TestResultIsSecretWhenItContainsASecret(t *testing.T) {
	run(t, nil, func(e *engine) {
		for _, login := range []map[string]any{{"user": "u"}, {"user": "u", "password": "p"}} {
			e.reply = map[string]any{"login": login}
			user := corners.GetLoginOutput(e.ctx).Login().User()
			e.expect(user, `"u"`)
			if isSecret := e.await(user).Secret; isSecret != (login["password"] != nil) {
				t.Errorf("%v: secret is %v", login, isSecret)
			}
		}
	})
}
