package program

import (
	"testing"

	"example.com/widgets/sdk/go/widgets"
	assembly "example.com/widgets/sdk/go/widgets/assembly/v1"
	"example.com/widgets/sdk/go/widgets/config"
	"example.com/widgets/sdk/go/widgets/parts"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func TestDefaultsAndConfig(t *testing.T) {
	t.Setenv("WIDGETS_URL", "https://example.org")
	t.Setenv("WIDGETS_TOKEN", "t")
	run(t, map[string]string{"widgets:token": "configured"}, func(e *engine) {
		e.expect(e.sent(must(widgets.NewProvider(e.ctx, "main", nil))).Inputs, `{"endpoint":"https://example.org","retries":3,"token":{"secret":"t"}}`)
		e.expect([]any{config.GetEndpoint(e.ctx), config.GetRetries(e.ctx), config.GetToken(e.ctx)}, `["https://example.org",3,"configured"]`)
		e.expect((&widgets.Circle{}).Defaults().Radius, `1.5`)
	})
}

func TestEnumsReferencesAndOptions(t *testing.T) {
	run(t, nil, func(e *engine) {
		widget := must(widgets.NewWidget(e.ctx, "w", &widgets.WidgetArgs{
			Name:    pulumi.String("w"),
			Colour:  widgets.ColourBlue,
			Outline: widgets.SquareArgs{Kind: pulumi.String("square"), Side: pulumi.Float64(2)},
			Rule:    widgets.RuleArgs{Operator: widgets.OperatorAsterisk, Unless: widgets.RuleArgs{Operator: widgets.OperatorAnd}},
		}))
		sent := e.sent(widget)
		e.expect(sent.Inputs, `{"colour":"#00f","name":"w","outline":{"kind":"square","side":2},"rule":{"operator":"*","unless":{"operator":"and"}}}`)
		e.expect([]any{sent.RegisterRPC.Aliases[0].GetSpec().Type, sent.RegisterRPC.ReplaceOnChanges, sent.RegisterRPC.Version}, `["widgets:index:Gadget",["batch"],""]`)
		e.expect(widget.Rule.Unless().Operator().ToStringPtrOutput(), `"and"`)
		e.expect(widget.Rule.Unless().Unless().Operator().ToStringPtrOutput(), `null`)

		gear := must(parts.NewGear(e.ctx, "g", &parts.GearArgs{
			Widget: widget, Teeth: parts.TeethFine, Ratio: parts.RatioPtr(0.5), Finish: widgets.PartsFinishArgs{Coats: pulumi.Int(1)},
		}))
		e.expect(e.sent(gear).Inputs, `{"finish":{"coats":1,"colour":"red"},"ratio":0.5,"teeth":32,"widget":"w"}`)
		e.expect(gear.Teeth.ToIntOutput(), `32`)
		e.expect(gear.Widget.Name(), `"w"`)
	})
}

func TestComponentAndMethod(t *testing.T) {
	run(t, nil, func(e *engine) {
		line := must(assembly.NewLine(e.ctx, "line", &assembly.LineArgs{Stations: 3, Labels: map[string]pulumi.StringInput{"a": pulumi.String("b")}}))
		e.expect(e.sent(line).Inputs, `{"labels":{"a":"b"},"stations":3}`)
		e.expect(e.sent(line).RegisterRPC.Remote, `true`)
		e.reply = map[string]any{"report": "fine"}
		e.expect(must(line.Inspect(e.ctx, &assembly.LineInspectArgs{Thorough: pulumi.Bool(true)})).Report(), `"fine"`)
		e.expect(e.call.Args, `{"__self__":"line","thorough":true}`)
	})
}
