package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

const (
	keepDefaultUpgrade  = "Where you leave it out, set it to %s to keep the old behaviour."
	checkDefaultUpgrade = "Where you leave it out, check that the default suits you."
	readPlanUpgrade     = "Read the plan before you change it."
)

var valueRules = [][]rule{{describedDefaultRule, {
	ID: "default-changed", pairLevel: fieldLevel, evaluate: evaluateDefaultChanged,
	Summary:     "A field has another default, gained one, or lost it.",
	Explanation: "Risky: a program that leaves the field out gets another value. Both releases must state the default.",
}, {
	ID: "default-stated", pairLevel: fieldLevel, evaluate: evaluateDefaultStated,
	Summary: "Only one release says what a field's default is.",
	Explanation: "Risky when the new schema itself declares a first default, or when it or its docs drop a default that the old one stated. " +
		"Otherwise it may or may not have changed: it is listed with the docs, and is not known to be safe.",
}}, {describedReplacementRule, {
	ID: "replacement-added", pairLevel: fieldLevel, evaluate: evaluateReplacementAdded,
	Summary:     "A change to a field now replaces the resource.",
	Explanation: "Risky: an edit that was applied in place now destroys infrastructure. Both releases must state the fact.",
}, {
	ID: "replacement-removed", pairLevel: fieldLevel, evaluate: evaluateReplacementRemoved,
	Summary:     "A change to a field no longer replaces the resource.",
	Explanation: "Compatible. A Pulumi schema only loses a mark: its provider decides, and may still replace the resource.",
}, {
	ID: "replacement-stated", pairLevel: fieldLevel, evaluate: evaluateReplacementStated,
	Summary: "Only one release says whether a change to a field replaces the resource.",
	Explanation: "Risky when the new schema itself declares replacement, or its docs add the warning. " +
		"Otherwise the behaviour may or may not have changed: it is listed with the docs, and is not known to be safe.",
}}, {describedValueRule, {
	ID: "allowed-value-removed", pairLevel: fieldLevel, evaluate: evaluateAllowedValueRemoved,
	Summary: "A field allows fewer values.",
	Explanation: "Breaks every consumer that passes a value which is gone. " +
		"It is only risky when the list comes from docs, which are often incomplete.",
}}, {{
	ID: "allowed-value-added", pairLevel: fieldLevel, evaluate: evaluateAllowedValueAdded,
	Summary:     "A field allows more values.",
	Explanation: "Compatible for an input. Risky for a read-only field, since a program may not expect the value.",
}, {
	ID: "allowed-values-stated", pairLevel: fieldLevel, evaluate: evaluateAllowedValuesStated,
	Summary:     "The docs of only one release list a field's allowed values.",
	Explanation: "The values may or may not have changed. It is listed with the docs, and is not known to be safe.",
}}, {{
	ID: "constant-changed", pairLevel: fieldLevel, evaluate: evaluateConstantChanged,
	Summary:     "The constant value of a Pulumi property changed.",
	Explanation: "Risky: the SDK sends another value without being asked. It breaks TypeScript where the constant is a type.",
}}, {{
	ID: "environment-changed", pairLevel: fieldLevel, evaluate: evaluateEnvironmentChanged,
	Summary:     "A field takes its default from other environment variables.",
	Explanation: "Risky: a program that leaves the field out may get another value.",
}}}

func evaluateDefaultChanged(p *pair) *finding {
	before, after := p.old.facts.Default, p.new.facts.Default
	if before == after || p.classifyFact(model.DefaultFact) != knownOnBothSides || p.isFromDocs(model.DefaultFact) && trimQuoting(before) == trimQuoting(after) {
		return nil
	}
	// Becoming required or read-only, or the reverse, accounts for the default.
	if !p.old.isPulumi() && (p.old.isRequired != p.new.isRequired || p.old.isInputField != p.new.isInputField) {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Omitted, "now defaults to %s, not %s.", diff.Code(string(after)), diff.Code(string(before))).
		withUpgrade(keepDefaultUpgrade, diff.Code(string(before)))
	if before == model.Null {
		f = p.newFinding(diff.Risky, diff.Omitted, "now defaults to %s.", diff.Code(string(after))).withUpgrade(checkDefaultUpgrade)
	} else if after == model.Null {
		f.Message = p.formatSubject() + " no longer defaults to " + diff.Code(string(before)) + "."
	}
	f.fallbackChecks = checkPresence
	return f.withValues(string(before), string(after)).markFromDocs(p.isFromDocs(model.DefaultFact))
}

func evaluateDefaultStated(p *pair) *finding {
	before, after := p.old.facts.Default, p.new.facts.Default
	if before == after || p.classifyFact(model.DefaultFact) != statedOnOneSide {
		return nil
	}
	f := newStatedFinding(p, after != "", "defaults to "+diff.Code(string(cmp.Or(before, after))))
	isDropped := p.old.declaresFact(model.DefaultFact) ||
		p.old.facts.FromDocs.Has(model.DefaultFact) && p.new.hasDocs() && !mentionsDefault(p.new.facts.Description, before)
	if isDropped && before != model.Null && p.isInput && !p.new.isRequired {
		f.Severity, f.Concerns = diff.Risky, diff.Omitted
		f.withUpgrade(keepDefaultUpgrade, diff.Code(string(before)))
	}
	if p.new.declaresFact(model.DefaultFact) && after != model.Null && p.isInput && !p.old.isRequired {
		f.Severity, f.Concerns = diff.Risky, diff.Omitted
		f.withUpgrade(checkDefaultUpgrade)
	}
	return f.withValues(string(before), string(after)).markFromDocs(p.isFromDocs(model.DefaultFact))
}

// hasDocs reports whether the provider's docs describe the field.
func (s *side) hasDocs() bool {
	return s.owner != nil && s.owner.Annotations[s.path] != nil && s.owner.Annotations[s.path].Docs.Description != ""
}

// newStatedFinding reports a fact that is unknown on one side, which raises no severity.
func newStatedFinding(p *pair, now bool, fact string) *finding {
	if now {
		return p.newFinding(diff.Docs, diff.Inputs|diff.Omitted, "%s; the old release did not say.", fact)
	}
	return newFinding(diff.Docs, diff.Inputs|diff.Omitted, "The new release no longer says that %s %s.", p.formatObject(), fact)
}

func completeReplacementFinding(p *pair, f *finding) *finding {
	words := [...]string{model.Unknown: "", model.No: "updates", model.Yes: "replaces"}
	return f.withValues(words[p.old.facts.Replaces], words[p.new.facts.Replaces]).markFromDocs(p.isFromDocs(model.ReplacesFact))
}

func evaluateReplacementAdded(p *pair) *finding {
	if p.old.facts.Replaces != model.No || p.new.facts.Replaces != model.Yes || p.classifyFact(model.ReplacesFact) != knownOnBothSides {
		return nil
	}
	return completeReplacementFinding(p, p.newFinding(diff.Risky, diff.Inputs, "now replaces the resource when it changes.")).withUpgrade(readPlanUpgrade)
}

func evaluateReplacementRemoved(p *pair) *finding {
	if p.old.facts.Replaces != model.Yes || p.new.facts.Replaces != model.No || p.classifyFact(model.ReplacesFact) != knownOnBothSides {
		return nil
	}
	if p.old.isPulumi() {
		return completeReplacementFinding(p, p.newFinding(diff.Compatible, diff.Inputs, "is no longer marked as replacing the resource; the provider may still do so."))
	}
	return completeReplacementFinding(p, p.newFinding(diff.Compatible, diff.Inputs, "can now change without replacing the resource."))
}

func evaluateReplacementStated(p *pair) *finding {
	before, after := p.old.facts.Replaces, p.new.facts.Replaces
	switch {
	case before == after || p.classifyFact(model.ReplacesFact) != statedOnOneSide:
		return nil
	case p.isInput && p.new.facts.FromDocs.Has(model.ReplacesFact) && after == model.Yes && p.old.hasDocs() && !mentionsReplacement(p.old.facts.Description):
		return completeReplacementFinding(p, p.newFinding(diff.Risky, diff.Inputs, "is now said to replace the resource when it changes.")).withUpgrade(readPlanUpgrade)
	case p.isInput && after == model.Yes && p.new.declaresFact(model.ReplacesFact):
		f := completeReplacementFinding(p, newStatedFinding(p, true, "replaces the resource when it changes"))
		f.Severity, f.Concerns = diff.Risky, diff.Inputs
		return f.withUpgrade(readPlanUpgrade)
	case max(before, after) == model.Yes:
		return completeReplacementFinding(p, newStatedFinding(p, after != model.Unknown, "replaces the resource when it changes"))
	}
	return completeReplacementFinding(p, newStatedFinding(p, after != model.Unknown, "changes in place"))
}

func (p *pair) hasComparableValues() bool {
	return p.old.isInputField == p.new.isInputField && p.classifyConstraint(model.OneOfFact) == knownOnBothSides
}

func (p *pair) subtractValues(values, others []model.Value) []model.Value {
	if p.isFromDocs(model.OneOfFact) {
		return subtractDocumentedValues(values, others)
	}
	return subtractValues(values, others)
}

func evaluateAllowedValueRemoved(p *pair) *finding {
	before, after := p.old.facts.OneOf, p.new.facts.OneOf
	removed := p.subtractValues(before, after)
	if len(after) == 0 || len(before) > 0 && len(removed) == 0 || !p.hasComparableValues() {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Inputs, "is now limited to %s.", formatCodeList(after)).withValues("", formatValueList(after))
	if f.samples = [2]string{`"..."`, string(after[0])}; len(removed) > 0 {
		f.Message, f.samples[0] = p.formatSubject()+" can no longer be "+formatCodeList(removed)+".", string(removed[0])
		f.withValues(formatValueList(removed), "")
	}
	f.markFromDocs(p.isFromDocs(model.OneOfFact))
	switch {
	case !p.isInput:
		return f
	case f.FromDocs:
		f.Severity = diff.Risky
	default:
		f.withAllConsumersBroken("takes fewer values")
	}
	return f.withUpgrade("Use one of %s.", formatCodeList(after))
}

func evaluateAllowedValueAdded(p *pair) *finding {
	before, after := p.old.facts.OneOf, p.new.facts.OneOf
	added := p.subtractValues(after, before)
	if len(before) == 0 || len(after) > 0 && len(added) == 0 || !p.hasComparableValues() {
		return nil
	}
	f := p.newFinding(diff.Compatible, 0, "can now also be %s.", formatCodeList(added)).withValues("", formatValueList(added))
	if len(after) == 0 {
		f = p.newFinding(diff.Compatible, 0, "is no longer limited to %s.", formatCodeList(before)).withValues(formatValueList(before), "")
	}
	f.markFromDocs(p.isFromDocs(model.OneOfFact))
	if !p.isInput && !f.FromDocs {
		f.Severity, f.Concerns = diff.Risky, diff.Outputs
		f.withUpgrade("Make sure that code which reads it can take other values.")
	}
	return f
}

func evaluateAllowedValuesStated(p *pair) *finding {
	before, after := p.old.facts.OneOf, p.new.facts.OneOf
	if len(before)+len(after) == 0 || p.classifyConstraint(model.OneOfFact) != statedOnOneSide {
		return nil
	}
	return newStatedFinding(p, len(after) > 0, "is one of "+formatCodeList(slices.Concat(before, after))).markFromDocs(p.isFromDocs(model.OneOfFact)).
		withValues(formatValueList(before), formatValueList(after))
}

func evaluateConstantChanged(p *pair) *finding {
	before, after := string(getPulumiField(p.old.field).Const), string(getPulumiField(p.new.field).Const)
	if before == after {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Inputs|diff.Outputs|diff.Omitted, "is now always %s.", diff.Code(after))
	if after == "" {
		f.Message = p.formatSubject() + " is no longer always " + diff.Code(before) + "."
	}
	return f.withValues(before, after).withChecks(checkPresence | checkType).withUpgrade("Check the preview for changes to it.")
}

func evaluateEnvironmentChanged(p *pair) *finding {
	before, after := p.old.facts.Environment, p.new.facts.Environment
	if slices.Equal(before, after) || p.classifyFact(model.EnvironmentFact) == probedOnOneSide {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Omitted, "now takes its default from %s.", formatCodeList(after))
	if len(after) == 0 {
		f.Message = p.formatSubject() + " no longer takes its default from " + formatCodeList(before) + "."
	}
	f.fallbackChecks = checkPresence
	return f.withValues(strings.Join(before, ", "), strings.Join(after, ", ")).
		withUpgrade("Check the environment of each deployment that leaves it out.")
}
