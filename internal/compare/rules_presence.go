package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

var presenceRules = [][]rule{{{
	ID: diff.OwnerAdded, pairLevel: ownerLevel, isOneSided: true, evaluate: evaluateOwnerAdded,
	Summary:     "A resource, data source, function, action or other top-level block is new.",
	Explanation: "Compatible. Its fields are not listed one by one.",
}, {
	ID: diff.OwnerRemoved, pairLevel: ownerLevel, isOneSided: true, evaluate: evaluateOwnerRemoved,
	Summary: "A resource, data source, function, action or other top-level block is gone.",
	Explanation: "Breaks every consumer that had it. A resource must leave the state before the upgrade, " +
		"because the new provider can no longer read or destroy it.",
}, {
	ID: ownerRenamedRule, pairLevel: ownerLevel, evaluate: evaluateOwnerRenamed,
	Summary: "A resource, data source, function, action or other top-level block has a new name.",
	Explanation: "Breaks source code in every consumer. An alias or a stated successor confirms the rename. Without one the " +
		"rename is a guess, made when the fields are nearly the same and no other candidate is as close.",
}, {
	ID: diff.RequiredFieldAdded, pairLevel: fieldLevel, isOneSided: true, evaluate: evaluateRequiredFieldAdded,
	Summary: "A new field must be set.",
	Explanation: "Breaks every program that has the field's parent. A required field inside a new block " +
		"is part of that block, and is not reported.",
}, {
	ID: diff.FieldAdded, pairLevel: fieldLevel, isOneSided: true, evaluate: evaluateFieldAdded,
	Summary: "A new field is optional or read-only.",
	Explanation: "Compatible, except for the first argument or output of a function, " +
		"which changes its signature in Pulumi's Go or TypeScript SDK. " +
		"Risky when it has a default and forces replacement, since existing resources may be replaced.",
}, {
	ID: "field-removed", pairLevel: fieldLevel, isOneSided: true, evaluate: evaluateFieldRemoved,
	Summary: "A field is gone.",
	Explanation: "Breaks every program that sets or reads it. A removed block is one change, whatever it held. " +
		"The upgrade step names its successor, if one is stated or can be inferred.",
}, {
	ID: fieldRenamedRule, pairLevel: fieldLevel, evaluate: evaluateFieldRenamed,
	Summary: "A field has a new name.",
	Explanation: "Breaks each consumer in which its identifier changes. Without an alias the rename is a guess, made when " +
		"the flags and type agree, and so do the description, the nested fields or the words of the name. " +
		"A new type or syntax that comes with the name is part of this change.",
}, {
	ID: "parameter-added", pairLevel: parameterLevel, isOneSided: true, evaluate: evaluateParameterAdded,
	Summary:     "A function takes one more argument, or now returns a value.",
	Explanation: "Breaks every call, unless the new parameter is variadic.",
}, {
	ID: "parameter-removed", pairLevel: parameterLevel, isOneSided: true, evaluate: evaluateParameterRemoved,
	Summary:     "A function takes one argument fewer, or no longer returns a value.",
	Explanation: "Breaks every call that passes the argument or uses the result.",
}, {
	ID: "parameter-renamed", pairLevel: parameterLevel, evaluate: evaluateParameterRenamed,
	Summary:     "A parameter of a function has a new name.",
	Explanation: "Safe where arguments go by position; it breaks CDKTF Python, which can pass them by name. Risky when the old name is now at another position: the parameters were reordered.",
}, {
	ID: "type-added", pairLevel: typeLevel, isOneSided: true, evaluate: evaluateTypeAdded,
	Summary:     "A Pulumi type that nothing refers to is new.",
	Explanation: "Compatible. A type that comes with a new field or resource is part of that change.",
}, {
	ID: "type-removed", pairLevel: typeLevel, isOneSided: true, evaluate: evaluateTypeRemoved,
	Summary:     "A Pulumi type that nothing referred to is gone.",
	Explanation: "Breaks each SDK that published it. A type that goes with a field or resource is part of that change.",
}, {
	ID: "enum-value-added", pairLevel: memberLevel, isOneSided: true, evaluate: evaluateEnumValueAdded,
	Summary:     "An enum has a new value.",
	Explanation: "Compatible for an input. Risky for an output, since a program may not expect the value.",
}, {
	ID: "enum-value-removed", pairLevel: memberLevel, isOneSided: true, evaluate: evaluateEnumValueRemoved,
	Summary:     "An enum has lost a value.",
	Explanation: "Breaks every SDK, because the constant is gone.",
}, {
	ID: "enum-value-renamed", pairLevel: memberLevel, evaluate: evaluateEnumValueRenamed,
	Summary:     "A value of an enum has a new name.",
	Explanation: "Breaks every SDK, because the constant is renamed. The value on the wire is the same.",
}}, {{
	ID: "schema-version-changed", pairLevel: ownerLevel, evaluate: evaluateSchemaVersionChanged,
	Summary: "The version of a resource's state or identity changed.",
	Explanation: "Risky when it rises: the provider rewrites the state, and the old release cannot read it afterwards. " +
		"Breaking when it falls, since the new release cannot read the state that exists.",
}}}

const (
	removedEffect = "is removed"

	ownerRenamedRule = "owner-renamed"
	fieldRenamedRule = "field-renamed"
)

func evaluateOwnerAdded(p *pair) *finding {
	if !p.new.isPresent {
		return nil
	}
	f := p.newFinding(diff.Compatible, 0, "is new.").withDetail(p.new.facts.Description)
	f.isImplied = followsResource(p.new.owner, p.new.pkg, p.old.pkg)
	return f
}

// followsResource reports whether owner, of pkg, is the identity of a resource that the other release lacks too.
func followsResource(owner *model.Owner, pkg, other *model.Package) bool {
	return owner.Kind == model.Identity && pkg.Find(model.Resource, owner.Name) != nil && other.Find(model.Resource, owner.Name) == nil
}

func evaluateOwnerRemoved(p *pair) *finding {
	f := p.newFinding(diff.Compatible, diff.Whole, "was removed.").withAllConsumersBroken(removedEffect).withDetail(p.old.deprecation.Message)
	f.isImplied = followsResource(p.old.owner, p.old.pkg, p.new.pkg)
	return f.withUpgrade("%s", cmp.Or(removalUpgrades[p.old.owner.Kind], "Delete every use of it."))
}

var removalUpgrades = map[model.OwnerKind]string{
	model.Resource:     "No successor is known, but a replacement may exist. Before you upgrade, destroy it or take it out of the state, and delete it from your code.",
	model.Action:       "Delete it, and each `action_trigger` that names it.",
	model.ListResource: "Delete each `list` block of this type from your query files.",
	model.Identity:     "Write `id` in place of `identity` in each `import` block.",
	model.StateStore:   "Before you upgrade, migrate the state to another store or backend.",
}

func evaluateOwnerRenamed(p *pair) *finding {
	if p.rename == noRenameEvidence {
		return nil
	}
	name := p.new.owner.Name
	f := newRenameFinding(p, name).withValues(p.old.getRootAddress(), p.new.getRootAddress()).withAllConsumersBroken("")
	if p.old.owner.Kind == model.Resource && p.rename != aliasEvidence {
		f.Severity = diff.Risky
	}
	return f.withUpgrade("Use the new name.%s", formatStateUpgrade(&p.old, p.new.owner))
}

const (
	guessedRename       = "was removed, and seems to be renamed to"
	guessedRenameSuffix = " (a guess from its shape)"
	// unknownSuccessor is the upgrade step for an input that is gone and has no successor.
	unknownSuccessor = "No successor is known, so its setting will be lost. A replacement may exist: check the provider's release notes before you remove it."
)

func newRenameFinding(p *pair, name string) *finding {
	if p.rename == aliasEvidence {
		return p.newFinding(diff.Compatible, p.getExistenceConcerns(), "was renamed to %s.", diff.Code(name))
	}
	f := p.newFinding(diff.Compatible, p.getExistenceConcerns(), "%s %s%s.", guessedRename, diff.Code(name), guessedRenameSuffix)
	f.Guess = true
	return f
}

func evaluateRequiredFieldAdded(p *pair) *finding {
	if !p.new.isRequired {
		return nil
	}
	return p.newFinding(diff.Compatible, diff.Omitted, "is new and required.").withValues("", formatTypeName(p.new.field.Type)).withDetail(p.new.facts.Description).
		withBrokenConsumers(requiredEffect, terraformConsumers...).withChecks(checkPresence).withUpgrade("Set %s%s.", p.new.formatName(), formatParentClause(&p.new))
}

// formatParentClause completes an instruction about a nested field.
func formatParentClause(s *side) string {
	for parent := s.parent; parent != nil; parent = parent.parent {
		if parent.field != nil {
			return " in every " + parent.formatName()
		}
	}
	return ""
}

func evaluateFieldAdded(p *pair) *finding {
	if !p.new.isPresent {
		return nil
	}
	f := p.newFinding(diff.Compatible, 0, "was added.")
	if value, isFromDocs := findReplacingDefault(&p.new); value != "" {
		f = p.newFinding(diff.Risky, diff.Omitted, "was added. It defaults to %s and a change to it forces replacement, so existing resources may be replaced.", diff.Code(string(value))).
			markFromDocs(isFromDocs).withUpgrade("Read the plan. If it replaces a resource, set %s to the value that the resource already has.", p.new.formatName())
		f.secrets = []model.Value{value}
	}
	return f.withValues("", formatTypeName(p.new.field.Type)).withDetail(p.new.facts.Description).withChecks(checkPresence)
}

// findReplacingDefault returns the default of a resource's input when a change to it, or to a parent, forces replacement.
func findReplacingDefault(s *side) (value model.Value, isFromDocs bool) {
	if !s.isInputField || s.owner == nil || s.owner.Kind != model.Resource {
		return "", false
	}
	described := s.readDescribedFacts(markdown.StripMarkup(s.field.Description))
	value, isFromDocs = s.facts.Default, s.facts.FromDocs.Has(model.DefaultFact|model.ReplacesFact)
	if !s.hasAuthoritativeFact(model.DefaultFact) && described.Default != "" {
		value, isFromDocs = described.Default, true
	}
	replaces := s.facts.Replaces == model.Yes
	if !s.hasAuthoritativeFact(model.ReplacesFact) && described.Replaces == model.Yes {
		replaces, isFromDocs = true, true
	}
	// In Terraform's plugin SDK a block's trigger covers only its item count, so a probed field overrides it.
	for parent := s.parent; parent != nil && !replaces && !s.facts.Probed.Has(model.ReplacesFact); parent = parent.parent {
		replaces = parent.facts.Replaces == model.Yes && !parent.facts.FromDocs.Has(model.ReplacesFact)
	}
	if !replaces || value == model.Null {
		return "", false
	}
	return value, isFromDocs
}

func evaluateFieldRemoved(p *pair) *finding {
	f := p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "was removed.").withValues(formatTypeName(p.old.field.Type), "").withDetail(p.old.deprecation.Message)
	if f.withBrokenConsumers(removedEffect, diff.Terraform).withChecks(checkPresence); p.old.isInputField {
		f.comment = "The setting of " + p.old.field.Name + " is lost."
		return f.withUpgrade(unknownSuccessor)
	}
	return f.withUpgrade("Stop reading it. No successor is known, but a replacement may exist.")
}

func evaluateFieldRenamed(p *pair) *finding {
	if p.rename == noRenameEvidence {
		return nil
	}
	f := newRenameFinding(p, p.new.field.Name).withValues(p.old.getAddress(), p.new.getAddress()).
		withBrokenConsumers("is renamed to "+p.new.formatName(), diff.Terraform).withChecks(checkName).withUpgrade("Write %s instead.", p.new.formatName())
	if syntaxFinding := evaluateSyntaxChanged(p); syntaxFinding != nil {
		f.Message += " It " + strings.TrimPrefix(syntaxFinding.Message, p.formatSubject()+" ")
		f.Upgrade = syntaxFinding.Upgrade
	}
	return f
}

func evaluateParameterAdded(p *pair) *finding {
	if !p.new.isPresent {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Whole, "was added.").withValues("", formatTypeName(p.new.field.Type)).withDetail(p.new.facts.Description)
	switch signature := p.new.owner.Signature; {
	case !p.new.isInputField:
		return f.withBrokenConsumers("returns another type", diff.PulumiGo).withUpgrade("Take the result from each call.")
	case signature.Variadic != nil && signature.Variadic.Name == p.new.field.Name:
		f.Concerns = 0
		return f
	}
	return f.withAllConsumersBroken("takes another argument").withUpgrade("Pass %s in each call.", p.new.formatName())
}

func evaluateParameterRemoved(p *pair) *finding {
	f := p.newFinding(diff.Compatible, diff.Whole, "was removed.").withValues(formatTypeName(p.old.field.Type), "")
	if isAbsorbedByVariadic(p) {
		f.Message = p.formatSubject() + " is now the first value of the variadic parameter."
		return f.withBrokenConsumers("takes a list in its position", subtractValues(diff.Consumers(), []string{diff.Terraform})...).
			withUpgrade("In SDK code, pass %s in a list.", p.old.formatName())
	}
	if p.old.isInputField {
		return f.withAllConsumersBroken("takes an argument fewer").withUpgrade("Leave %s out of each call.", p.old.formatName())
	}
	return f.withAllConsumersBroken("no longer returns that value").withUpgrade("Stop using the result.")
}

// isAbsorbedByVariadic reports whether the new variadic parameter accepts every argument of a removed positional one.
func isAbsorbedByVariadic(p *pair) bool {
	variadic := getSignatureFields(p.new.owner).variadic
	return p.old.isInputField && variadic != nil && variadic.Type.Innermost().Shape == nil && equalTypes(p.old.field.Type, variadic.Type) &&
		(variadic.Optional || !p.old.field.Optional)
}

func evaluateParameterRenamed(p *pair) *finding {
	if p.old.field.Name == p.new.field.Name {
		return nil
	}
	f := p.newFinding(diff.Docs, 0, "is now called %s.", p.new.formatName())
	if slices.ContainsFunc(getSignatureFields(p.new.owner).parameters, func(other *model.Field) bool { return other.Name == p.old.field.Name }) {
		f = p.newFinding(diff.Risky, diff.Whole, "has moved, and its position now takes %s.", p.new.formatName()).withUpgrade("Put the arguments of each call in the new order.")
	}
	return f.withValues(p.old.field.Name, p.new.field.Name)
}

func evaluateTypeAdded(p *pair) *finding {
	if !p.new.isPresent {
		return nil
	}
	return p.newFinding(diff.Compatible, 0, "is new.").withDetail(p.new.facts.Description)
}

func evaluateTypeRemoved(p *pair) *finding {
	return p.newFinding(diff.Compatible, 0, "was removed.").withAllConsumersBroken(removedEffect).withDetail(p.old.deprecation.Message).withUpgrade("Delete every use of it.")
}

func evaluateEnumValueAdded(p *pair) *finding {
	if !p.new.isPresent {
		return nil
	}
	f := p.newFinding(diff.Compatible, 0, "was added.").withValues("", string(p.new.member.Value)).withDetail(p.new.facts.Description)
	if p.isOutput && !p.isInput {
		f.Severity, f.Concerns = diff.Risky, diff.Outputs
		f.withUpgrade("Make sure that code which reads it can take the new value.")
	}
	return f
}

func evaluateEnumValueRemoved(p *pair) *finding {
	return p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "was removed.").withValues(string(p.old.member.Value), "").
		withDetail(p.old.deprecation.Message).withAllConsumersBroken("loses a constant").withUpgrade("Use another value.")
}

func evaluateEnumValueRenamed(p *pair) *finding {
	before, after := p.old.member, p.new.member
	if before.Name == after.Name {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "is now named %s.", diff.Code(after.Name))
	if after.Name == "" {
		f = p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "is no longer named %s.", diff.Code(before.Name))
	}
	return f.withValues(before.Name+" = "+string(before.Value), after.Name+" = "+string(after.Value)).
		withChecks(checkConstant).withUpgrade("Use the new constant.")
}

func evaluateSchemaVersionChanged(p *pair) *finding {
	before, after := p.old.owner.SchemaVersion, p.new.owner.SchemaVersion
	if before == after {
		return nil
	}
	f := newFinding(diff.Compatible, diff.Whole, "The schema version went from %d to %d.", before, after).
		withValues(strconv.FormatInt(before, 10), strconv.FormatInt(after, 10))
	switch {
	case p.old.owner.Kind != model.Resource && p.old.owner.Kind != model.Identity:
		return f
	case after < before:
		return f.withAllConsumersBroken("cannot read its state").withUpgrade("Take it out of the state and import it again.")
	}
	f.Severity = diff.Risky
	return f.withUpgrade("Back up the state: the first apply upgrades it, and the old release cannot read it afterwards.")
}
