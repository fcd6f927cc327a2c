package compare

import (
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

var flagRules = [][]rule{{{
	ID: "input-removed", pairLevel: fieldLevel, evaluate: evaluateInputRemoved,
	Summary: "A field can no longer be set.",
	Explanation: "Breaks every program that sets it. The optional `id` that Terraform's plugin SDK adds to a resource could never be set, " +
		"so there it breaks only the SDKs that declared it.",
}, {
	ID: "input-added", pairLevel: fieldLevel, evaluate: evaluateInputAdded,
	Summary:     "A read-only field can now be set.",
	Explanation: "Compatible, unless it must be set or an SDK now declares another type for it.",
}, {
	ID: "field-required", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateFieldRequired,
	Summary:     "An optional field is now required, or a parameter no longer takes null.",
	Explanation: "Breaks every program that leaves it out.",
}, {
	ID: "field-optional", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateFieldOptional,
	Summary: "A required field is now optional, or a parameter takes null.",
	Explanation: "Safe in Terraform configuration. It breaks Pulumi's Go SDK, where the type becomes a pointer, " +
		"and programs that read a value which may now be missing.",
}, {
	ID: "computed-removed", pairLevel: fieldLevel, evaluate: evaluateComputedRemoved,
	Summary: "The provider no longer fills in an argument that is left out.",
	Explanation: "Risky: the next plan may clear the value that the provider chose. " +
		"It also breaks each SDK in which the output may now be missing.",
}, {
	ID: "computed-added", pairLevel: fieldLevel, evaluate: evaluateComputedAdded,
	Summary:     "The provider now fills in an argument that is left out.",
	Explanation: "Safe in Terraform configuration. It breaks Pulumi's Go SDK where the output stops being a pointer.",
}, {
	ID: "output-optional", pairLevel: fieldLevel, evaluate: evaluateOutputOptional,
	Summary:     "An output that was always there may now be missing.",
	Explanation: "Breaks each SDK whose programs count on the value.",
}, {
	ID: "output-required", pairLevel: fieldLevel, evaluate: evaluateOutputRequired,
	Summary:     "An output that could be missing is now always there.",
	Explanation: "Compatible, except in Pulumi's Go SDK where it stops being a pointer.",
}, {
	ID: "flags-changed", pairLevel: fieldLevel, evaluate: evaluateFlagsChanged,
	Summary:     "The required, optional or computed flag changed where it has no bearing on configuration.",
	Explanation: "This happens inside a read-only field. Compatible, unless an SDK's types change.",
}}, {{
	ID: "output-removed", pairLevel: fieldLevel, evaluate: evaluateOutputRemoved,
	Summary:     "A field of a Pulumi resource or function can no longer be read.",
	Explanation: "Breaks every program that reads it.",
}, {
	ID: "output-added", pairLevel: fieldLevel, evaluate: evaluateOutputAdded,
	Summary:     "An input of a Pulumi resource or function can now be read too.",
	Explanation: "Compatible, except for the first output of a function, which changes its signature in Go.",
}}, {{
	ID: "state-changed", pairLevel: fieldLevel, evaluate: evaluateStateChanged,
	Summary:     "A field joined or left the state by which a Pulumi resource is looked up.",
	Explanation: "Breaks the calls of `get` that pass a field which left, or lack one that is now required.",
}}, {{
	ID: "sensitive-added", pairLevel: fieldLevel, evaluate: evaluateSensitiveAdded,
	Summary: "A field is now a secret.",
	Explanation: "Risky: the mark spreads to all that is made from the value. Terraform then requires `sensitive = true` " +
		"on a root output that shows it, and rejects it in `for_each`.",
}, {
	ID: "sensitive-removed", pairLevel: fieldLevel, evaluate: evaluateSensitiveRemoved,
	Summary:     "A field is no longer a secret.",
	Explanation: "Risky: its value now shows in plans and logs, and Pulumi stores it unencrypted.",
}}, {{
	ID: "write-only-added", pairLevel: fieldLevel, evaluate: evaluateWriteOnlyAdded,
	Summary:     "An argument is no longer kept in the state.",
	Explanation: "Breaks configuration that reads it, and needs Terraform or OpenTofu 1.11.",
}, {
	ID: "write-only-removed", pairLevel: fieldLevel, evaluate: evaluateWriteOnlyRemoved,
	Summary:     "A write-only argument is now kept in the state.",
	Explanation: "Risky: a secret is now stored, and an ephemeral value is no longer accepted.",
}}}

const (
	requiredEffect = "must now be set"
	readOnlyEffect = "can no longer be set"
)

// terraformConsumers lists the consumers that pass a program's arguments on as they are. Pulumi can fill some in.
var terraformConsumers = []string{diff.Terraform, diff.CDKTFTypeScript, diff.CDKTFPython, diff.CDKTFGo}

// completeFlagFinding completes a finding about the flags of a field.
func completeFlagFinding(p *pair, f *finding) *finding {
	f.isImplied = p.insideReadOnly
	return f.withValues(formatFlags(&p.old), formatFlags(&p.new)).withChecks(checkPresence)
}

func formatFlags(s *side) string {
	var flags []string
	for i, set := range [...]bool{s.field.Required, s.field.Optional, s.field.Computed} {
		if set {
			flags = append(flags, [...]string{"required", "optional", "computed"}[i])
		}
	}
	return strings.Join(flags, ", ")
}

func evaluateInputRemoved(p *pair) *finding {
	if !p.old.isInputField || p.new.isInputField {
		return nil
	}
	if isImplicitID(&p.old) {
		return completeFlagFinding(p, p.newFinding(diff.Compatible, diff.Inputs, "is now read-only. Terraform never accepted a value for it.")).
			withUpgrade("Stop setting it.")
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, diff.Inputs, "is now read-only.")).withAllConsumersBroken(readOnlyEffect).
		withDetail(p.old.deprecation.Message).withUpgrade(unknownSuccessor)
}

// isImplicitID reports whether s is the id that Terraform's plugin SDK adds to a resource, which configuration cannot set.
func isImplicitID(s *side) bool {
	return !s.isPulumi() && s.owner.Kind == model.Resource && s.path == "id" && s.field.Optional && s.field.Computed && s.field.Type.Kind == model.String
}

func evaluateInputAdded(p *pair) *finding {
	switch {
	case p.old.isInputField || !p.new.isInputField:
		return nil
	case p.new.isRequired:
		return completeRequiredFinding(p, p.newFinding(diff.Compatible, diff.Omitted, "was read-only, and must now be set."))
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, 0, "can now be set.")).withChecks(checkType)
}

func completeRequiredFinding(p *pair, f *finding) *finding {
	return completeFlagFinding(p, f).withBrokenConsumers(requiredEffect, terraformConsumers...).withUpgrade("Set %s%s.", p.new.formatName(), formatParentClause(&p.new))
}

func evaluateFieldRequired(p *pair) *finding {
	switch {
	case !p.isInput || p.old.isRequired || !p.new.isRequired:
		return nil
	case p.level == parameterLevel:
		return completeFlagFinding(p, p.newFinding(diff.Compatible, diff.Whole, "no longer takes null.")).withAllConsumersBroken("rejects null").withUpgrade("Pass a value.")
	}
	f := completeRequiredFinding(p, p.newFinding(diff.Compatible, diff.Omitted, "is now required."))
	// No SDK asks for a configuration variable, but the provider will.
	if p.old.isConfig {
		f.Severity = diff.Risky
	}
	return f
}

func evaluateFieldOptional(p *pair) *finding {
	switch {
	case !p.isInput || !p.old.isRequired || p.new.isRequired:
		return nil
	case p.level == parameterLevel:
		return completeFlagFinding(p, p.newFinding(diff.Compatible, 0, "now takes null."))
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, 0, "is now optional."))
}

func evaluateComputedRemoved(p *pair) *finding {
	if p.old.isPulumi() || !p.isInput || !p.old.field.Computed || p.new.field.Computed {
		return nil
	}
	return completeFlagFinding(p, p.newFinding(diff.Risky, diff.Omitted|diff.Outputs, "is no longer filled in by the provider.")).
		withUpgrade("Where you leave it out, set it to its present value to keep that value.")
}

func evaluateComputedAdded(p *pair) *finding {
	if p.old.isPulumi() || !p.isInput || p.old.field.Computed || !p.new.field.Computed {
		return nil
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, diff.Omitted, "is now filled in by the provider when it is left out."))
}

// isExplainedByRequiredness reports whether a change of the input's requiredness accounts for that of the output.
func isExplainedByRequiredness(p *pair) bool {
	return p.old.isRequired != p.new.isRequired && p.old.hasViews()
}

func evaluateOutputOptional(p *pair) *finding {
	if !p.isOutput || !p.old.isAlwaysPresent || p.new.isAlwaysPresent || isExplainedByRequiredness(p) {
		return nil
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, diff.Outputs, "may now be missing from the outputs.")).withValues("always", "optional")
}

func evaluateOutputRequired(p *pair) *finding {
	if !p.isOutput || p.old.isAlwaysPresent || !p.new.isAlwaysPresent || isExplainedByRequiredness(p) {
		return nil
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, 0, "is now always among the outputs.")).withValues("optional", "always")
}

func evaluateFlagsChanged(p *pair) *finding {
	if p.old.hasViews() || equalFlags(p.old.field, p.new.field) {
		return nil
	}
	return completeFlagFinding(p, p.newFinding(diff.Compatible, 0, "is now declared %s, not %s.", formatFlags(&p.new), formatFlags(&p.old)))
}

func evaluateOutputRemoved(p *pair) *finding {
	if !p.old.isOutput || p.new.isOutput {
		return nil
	}
	return p.newFinding(diff.Compatible, diff.Outputs, "is no longer an output.").withChecks(checkPresence).withUpgrade("Stop reading it.")
}

func evaluateOutputAdded(p *pair) *finding {
	if p.old.isOutput || !p.new.isOutput {
		return nil
	}
	return p.newFinding(diff.Compatible, 0, "is now an output too.").withChecks(checkPresence)
}

func evaluateStateChanged(p *pair) *finding {
	if !p.old.hasViews() || !getPulumiOwner(p.old.owner).HasState || !getPulumiOwner(p.new.owner).HasState {
		return nil
	}
	_, before := p.old.field.In(model.StateView)
	_, after := p.new.field.In(model.StateView)
	if before == after {
		return nil
	}
	words := [...]string{model.Absent: "absent from", model.MayBePresent: "optional in", model.AlwaysPresent: "required in"}
	f := p.newFinding(diff.Compatible, 0, "is now %s the state that %s takes.", words[after], diff.Code("get")).withValues(words[before], words[after])
	if after != model.MayBePresent {
		f.withAllConsumersBroken("is now "+words[after]+" the state").withUpgrade("Update the calls of %s.", diff.Code("get"))
	} else if before == model.AlwaysPresent {
		f.withBrokenConsumers("may become a pointer in the state", diff.PulumiGo).withUpgrade("Update the calls of %s.", diff.Code("get"))
	}
	return f
}

func evaluateSensitiveAdded(p *pair) *finding {
	if p.old.field.Sensitive || !p.new.field.Sensitive {
		return nil
	}
	if !p.isOutput {
		return p.newFinding(diff.Compatible, diff.Inputs, "is now sensitive.")
	} else if p.old.isPulumi() {
		return p.newFinding(diff.Risky, diff.Outputs, "is now sensitive.").withUpgrade("Expect whatever is made from it to be a secret too.")
	}
	return p.newFinding(diff.Risky, diff.Outputs, "is now sensitive.").withUpgrade("Add %s to each root output that shows it.", diff.Code("sensitive = true"))
}

func evaluateSensitiveRemoved(p *pair) *finding {
	if !p.old.field.Sensitive || p.new.field.Sensitive {
		return nil
	}
	concerns := diff.Inputs | diff.Outputs
	if !p.new.hasMatchingInput() {
		concerns |= diff.Omitted
	}
	return p.newFinding(diff.Risky, concerns, "is no longer sensitive.").withUpgrade("Mark it yourself if its value must stay out of plans and logs.")
}

func evaluateWriteOnlyAdded(p *pair) *finding {
	if p.old.field.WriteOnly || !p.new.field.WriteOnly {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Inputs|diff.Outputs, "is now write-only.").withBrokenConsumers("can no longer be read", diff.Terraform).withChecks(checkPresence)
	f.readFormats = [2]string{"%s", "%s"}
	return f.withUpgrade("Stop reading it, and use Terraform or OpenTofu 1.11 or later.")
}

func evaluateWriteOnlyRemoved(p *pair) *finding {
	if !p.old.field.WriteOnly || p.new.field.WriteOnly {
		return nil
	}
	return p.newFinding(diff.Risky, diff.Inputs, "is no longer write-only, so its value is stored in the state.").withChecks(checkPresence).
		withUpgrade("Check that the state may hold it, and pass no ephemeral value.")
}
