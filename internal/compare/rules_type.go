package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

var typeRules = [][]rule{{{
	ID: "syntax-changed", pairLevel: fieldLevel, evaluate: evaluateSyntaxChanged,
	Summary: "A block became an attribute, or an attribute a block.",
	Explanation: "Breaks Terraform configuration, where the two have different syntax. " +
		"An SDK breaks only if the field's name or type changes there too.",
}, {
	ID: "nesting-changed", pairLevel: fieldLevel, evaluate: evaluateNestingChanged,
	Summary: "Nested fields moved between a single object, a list, a set and a map.",
	Explanation: "Breaks configuration that gives the value in the old way, or reads it in the old way: a set has no index, " +
		"and a single object needs none. The SDKs make no difference between a list and a set.",
}, {
	ID: "type-renamed", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateTypeRenamed,
	Summary:     "The Pulumi type of a field has a new token.",
	Explanation: "Breaks each SDK in which the class is renamed. The fields of the two types are compared as well.",
}, {
	ID: "union-member-removed", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateUnionMemberRemoved,
	Summary:     "A union has lost a member.",
	Explanation: "Breaks programs that pass that member. For an output it matters only where the declared type changes.",
}, {
	ID: "union-member-added", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateUnionMemberAdded,
	Summary:     "A union has a new member, or a type became a union that holds it.",
	Explanation: "Breaks programs that read the value. For an input it matters only where the declared type must match exactly, as in Go.",
}, {
	ID: "type-changed", pairLevel: fieldLevel | parameterLevel, evaluate: evaluateTypeChanged,
	Summary: "A field, a parameter or a result has another type.",
	Explanation: "An input may widen and an output may narrow: an integer that becomes a number is safe to pass and not to read. " +
		"Terraform also converts numbers and booleans to strings, and between lists and sets. Go breaks whenever its declared type changes.",
}, {
	ID: "enum-type-changed", pairLevel: typeLevel, evaluate: evaluateEnumTypeChanged,
	Summary:     "An enum has another underlying type, or became an object, or an object an enum.",
	Explanation: "Breaks every SDK, except TypeScript between integers and numbers.",
}, {
	ID: "form-changed", pairLevel: fieldLevel, evaluate: evaluateFormChanged,
	Summary: "A field is declared in another way, and written as before.",
	Explanation: "An attribute of an object type and a nested attribute have the same syntax, as are a single block and a group. " +
		"Compatible, unless an SDK's types change.",
}}, {{
	ID: "max-items-changed", pairLevel: fieldLevel, evaluate: evaluateMaxItemsChanged,
	Summary: "A collection has another upper limit.",
	Explanation: "A new or lower limit breaks every consumer, since the provider rejects more. A limit of one also makes the " +
		"SDKs show the item in place of a list, so losing it is safe in Terraform configuration and breaks them.",
}}, {{
	ID: "min-items-changed", pairLevel: fieldLevel, evaluate: evaluateMinItemsChanged,
	Summary:     "A collection has another lower limit.",
	Explanation: "A higher limit breaks every consumer, since the provider rejects fewer. A lower one is compatible.",
}}}

func evaluateSyntaxChanged(p *pair) *finding {
	before, after := p.old.field, p.new.field
	if before.IsBlock() == after.IsBlock() || !p.isInput {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Inputs, "is now a block.").withUpgrade("Write %s, without an equals sign.", diff.Code(after.Name+" { ... }"))
	if before.IsBlock() {
		f = p.newFinding(diff.Compatible, diff.Inputs, "is now an attribute.").withUpgrade("Assign it, as in %s.", diff.Code(after.Name+" = "+formatSampleValue(after.Type)))
	}
	if f.isImplied = p.rename != noRenameEvidence; !isStillReadable(before.Type, after.Type) && p.isOutput {
		f.Concerns |= diff.Outputs
		f.Upgrade += " " + getReadUpgrade(p)
	}
	return f.withValues(formatSyntax(before), formatSyntax(after)).withBrokenConsumers("is written another way", diff.Terraform).withChecks(checkType)
}

func formatSyntax(f *model.Field) string {
	return [...]string{"attribute", "nested attribute", "block", "group block"}[f.Syntax] + " " + formatTypeName(f.Type)
}

func evaluateNestingChanged(p *pair) *finding {
	before, after := p.old.field, p.new.field
	if p.old.isPulumi() || before.Shape() == nil || after.Shape() == nil || equalTypes(before.Type, after.Type) {
		return nil
	}
	accepts := isConvertible(before.Type, after.Type)
	if before.IsBlock() && after.IsBlock() && before.Type.Kind != model.Map && after.Type.Kind != model.Map {
		// One block is written alike in every mode that has no labels.
		accepts = after.Type.Kind != model.Object || before.MaxItems == 1
	}
	return completeTypeFinding(p, p.newFinding(diff.Compatible, 0, "is now %s, not %s.", describeNesting(after.Type), describeNesting(before.Type)), accepts)
}

func describeNesting(t *model.Type) string {
	switch {
	case t.Kind == model.Object:
		return "a single object"
	case t.Elem.Kind == model.Object:
		return "a " + t.Kind.String()
	}
	return "a " + diff.Code(t.String())
}

// completeTypeFinding completes a finding about a type. It receives whether Terraform still accepts the old values.
func completeTypeFinding(p *pair, f *finding, accepts bool) *finding {
	before, after := p.old.field.Type, p.new.field.Type
	f.withValues(formatTypeName(before), formatTypeName(after)).withChecks(checkType)
	switch f.Concerns = diff.Inputs | diff.Outputs; {
	case p.old.isPulumi():
	case p.isInput && !accepts:
		f.withBrokenConsumers("takes another type", diff.Terraform).withUpgrade("Give it a value of type %s.", diff.Code(after.String()))
	case p.isOutput && !isStillReadable(before, after) && (before.Kind != model.Set || !p.old.hasMatchingInput()):
		f.withBrokenConsumers("is read another way", diff.Terraform).withUpgrade("%s", getReadUpgrade(p))
		f.readFormats = getReadFormats(before, after)
	case before.Kind == model.Set && after.Kind == model.List && p.isInput:
		f.Severity = diff.Risky
		f.withUpgrade("Check the plan: the order of its items now matters.")
	case p.isOutput && !p.old.hasMatchingInput() && !isAssignable(after, before) && before.Kind != model.Set:
		f.Severity = diff.Risky
		f.withUpgrade("Check the expressions that read it.")
	}
	return f
}

func getReadUpgrade(p *pair) string {
	switch before, after := p.old.field.Type, p.new.field.Type; {
	case before.Kind == model.List && after.Kind == model.Set:
		return "A set has no order or index: where you index it, use a " + diff.Code("for") + " expression or " + diff.Code("tolist") + "."
	case before.Kind == model.Set && after.Kind == model.List:
		return "Wrap it in " + diff.Code("toset") + " where it feeds " + diff.Code("for_each") + "."
	case isSequence(before) && !after.IsCollection():
		return "Drop the " + diff.Code("[0]") + " where you read it."
	case isSequence(after) && !before.IsCollection():
		return "Pick an item where you read it."
	}
	return "Update the expressions that read it."
}

func evaluateTypeRenamed(p *pair) *finding {
	before, after := p.old.field.Type, p.new.field.Type
	a, b := before.Innermost(), after.Innermost()
	if a.Named == nil || b.Named == nil || a.Token == b.Token || !equalCollections(before, after) || !isRenamedType(p.old.pkg, p.new.pkg, a, b) {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "now has the type %s, not %s.", diff.Code(b.Token), diff.Code(a.Token)).
		withValues(formatTypeName(before), formatTypeName(after)).withChecks(checkType).withUpgrade("Use the new type's name.")
	f.isImplied = p.insideRename
	return f
}

func equalCollections(a, b *model.Type) bool {
	return a.Kind == b.Kind && a.Plain == b.Plain && (!a.IsCollection() || equalCollections(a.Elem, b.Elem))
}

// getUnionMembers returns the members of the unions at the same depth of both sides. Another type counts as a union of one.
func getUnionMembers(p *pair) (before, after []string) {
	a, b := p.old.field.Type, p.new.field.Type
	for a.IsCollection() && a.Kind == b.Kind {
		a, b = a.Elem, b.Elem
	}
	if a.Kind != model.Union && b.Kind != model.Union {
		return nil, nil
	}
	members := func(t *model.Type) (formatted []string) {
		if t.Kind != model.Union {
			return []string{formatTypeName(t)}
		}
		for _, member := range t.Members {
			formatted = append(formatted, formatTypeName(member))
		}
		return formatted
	}
	return members(a), members(b)
}

func evaluateUnionMemberRemoved(p *pair) *finding {
	before, after := getUnionMembers(p)
	if removed := subtractValues(before, after); len(removed) > 0 && len(subtractValues(after, before)) == 0 {
		return completeTypeFinding(p, p.newFinding(diff.Compatible, 0, "can no longer be %s.", formatCodeList(removed)), false).withUpgrade("Use %s.", formatCodeList(after))
	}
	return nil
}

func evaluateUnionMemberAdded(p *pair) *finding {
	before, after := getUnionMembers(p)
	if added := subtractValues(after, before); len(added) > 0 && len(subtractValues(before, after)) == 0 {
		return completeTypeFinding(p, p.newFinding(diff.Compatible, 0, "can now also be %s.", formatCodeList(added)), true)
	}
	return nil
}

func evaluateTypeChanged(p *pair) *finding {
	before, after := p.old.field.Type, p.new.field.Type
	if equalTypes(before, after) || formatTypeName(before) == formatTypeName(after) {
		return nil
	}
	f := p.newFinding(diff.Compatible, 0, "changed type from %s to %s.", diff.Code(formatTypeName(before)), diff.Code(formatTypeName(after)))
	return completeTypeFinding(p, f, isConvertible(before, after))
}

func evaluateEnumTypeChanged(p *pair) *finding {
	declared := func(t *model.Type) string {
		if t.Kind == model.Enum {
			return "enum(" + formatTypeName(t.Elem) + ")"
		}
		return t.Kind.String()
	}
	before, after := declared(p.old.namedType), declared(p.new.namedType)
	if before == after {
		return nil
	}
	f := p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "changed from %s to %s.", diff.Code(before), diff.Code(after)).withValues(before, after)
	f.needsIntegers = strings.Replace(before, "integer", "number", 1) == strings.Replace(after, "integer", "number", 1)
	return f.withAllConsumersBroken("has another type").withUpgrade("Use values of the new type.")
}

func evaluateFormChanged(p *pair) *finding {
	before, after := p.old.field, p.new.field
	if before.Syntax == after.Syntax || p.old.isInputField != p.new.isInputField {
		return nil
	}
	return p.newFinding(diff.Compatible, diff.Inputs|diff.Outputs, "is now declared as %s, not %s.", diff.Code(formatSyntax(after)), diff.Code(formatSyntax(before))).
		withValues(formatSyntax(before), formatSyntax(after)).withChecks(checkType)
}

// isRedeclared reports whether another rule reports a change that takes the field's limits away with it.
func isRedeclared(p *pair) bool {
	before, after := p.old.field, p.new.field
	return before.IsBlock() != after.IsBlock() || p.old.isInputField != p.new.isInputField ||
		before.Type.Kind != after.Type.Kind && slices.Contains([]model.Kind{before.Type.Kind, after.Type.Kind}, model.Object)
}

// getComparableSizes returns the constraints of s, or none if the other release's limit is unknown: neither in its schema nor probed.
func (p *pair) getComparableSizes(s *side, fact model.FactSet, otherSchemaLimit int) *model.Constraints {
	if s.facts.Constraints == nil || otherSchemaLimit == 0 && p.classifyConstraint(fact) != knownOnBothSides {
		return new(model.Facts).GetConstraints()
	}
	return s.facts.Constraints
}

func evaluateMaxItemsChanged(p *pair) *finding {
	_, before := p.old.field.GetItemLimits(p.getComparableSizes(&p.old, model.MaxSizeFact, p.new.field.MaxItems))
	_, after := p.new.field.GetItemLimits(p.getComparableSizes(&p.new, model.MaxSizeFact, p.old.field.MaxItems))
	isStricter := p.isInput && after > 0 && (before == 0 || after < before) && p.old.field.Type.IsCollection()
	// Some dumps give a single block the limit that it has anyway.
	isSingle := !p.old.field.Type.IsCollection() && !p.new.field.Type.IsCollection() && p.old.field.MaxItems != p.new.field.MaxItems
	// The SDKs show the item in place of a list only for a limit of one in the schema.
	isMoved := before == after && (p.old.field.MaxItems == 1) != (p.new.field.MaxItems == 1) && p.new.field.IsBlock()
	if before == after && !isMoved || isSingle || isRedeclared(p) && !isStricter {
		return nil
	}
	var f *finding
	switch {
	case isStricter:
		limit := "at most " + diff.Plural(after, "item")
		f = p.newFinding(diff.Compatible, diff.Inputs, "now takes %s.", limit).withAllConsumersBroken("takes "+limit).withUpgrade("Cut it down to %s.", diff.Plural(after, "item"))
		f.notes = [2]string{diff.Plural(after+1, "item"), limit}
	case isMoved:
		f = p.newFinding(diff.Compatible, 0, "is still limited to 1 item, which only one release states in its schema.")
	case after == 0:
		f = p.newFinding(diff.Compatible, 0, "is no longer limited to %s.", diff.Plural(before, "item"))
	default:
		f = p.newFinding(diff.Compatible, 0, "now holds up to %s.", diff.Plural(after, "item"))
	}
	return f.withValues(strconv.Itoa(before), strconv.Itoa(after)).withChecks(checkType)
}

func evaluateMinItemsChanged(p *pair) *finding {
	before, _ := p.old.field.GetItemLimits(p.getComparableSizes(&p.old, model.MinSizeFact, p.new.field.MinItems))
	after, _ := p.new.field.GetItemLimits(p.getComparableSizes(&p.new, model.MinSizeFact, p.old.field.MinItems))
	isStricter := p.isInput && after > before
	// A block is required by its minimum, which is then no second change.
	isRequirednessChanged := p.old.field.Required != p.new.field.Required && (!isStricter || after == 1)
	if before == after || isRequirednessChanged || isRedeclared(p) && !isStricter {
		return nil
	}
	limit := "at least " + diff.Plural(after, "item")
	f := p.newFinding(diff.Compatible, 0, "now holds %s.", limit)
	if isStricter {
		concerns := diff.Inputs
		// A block cannot be empty, so a validator that asks for one item requires it.
		if after == 1 && p.new.field.IsBlock() {
			concerns = diff.Omitted
		}
		f = p.newFinding(diff.Compatible, concerns, "now needs %s.", limit).withAllConsumersBroken("needs "+limit).withUpgrade("Give it %s.", limit)
		f.notes = [2]string{diff.Plural(after-1, "item"), limit}
	} else if after == 0 {
		f = p.newFinding(diff.Compatible, 0, "may now be empty.")
	}
	return f.withValues(strconv.Itoa(before), strconv.Itoa(after))
}
