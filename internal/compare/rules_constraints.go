package compare

import (
	"cmp"
	"encoding/json/v2"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

const stricterExplanation = "A tighter limit breaks every consumer that passes a value outside it, and a looser one is compatible."

var constraintRules = [][]rule{{{
	ID: "min-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.MinFact, evaluateBoundChanged),
	Summary: "A number has another minimum.", Explanation: stricterExplanation,
}}, {{
	ID: "max-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.MaxFact, evaluateBoundChanged),
	Summary: "A number has another maximum.", Explanation: stricterExplanation,
}}, {{
	ID: "min-length-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.MinLengthFact, evaluateBoundChanged),
	Summary: "A string has another minimum length.", Explanation: stricterExplanation,
}}, {{
	ID: "max-length-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.MaxLengthFact, evaluateBoundChanged),
	Summary: "A string has another maximum length.", Explanation: stricterExplanation,
}}, {{
	ID: "pattern-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.PatternFact, evaluatePatternChanged),
	Summary: "A string must match another regular expression.",
	Explanation: "A first pattern breaks every consumer that passes another value. An edited one is risky, " +
		"since it may accept more or less. Losing it is compatible.",
}}, {{
	ID: "conflicts-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.ConflictsWithFact, evaluateConflictsChanged),
	Summary:     "A field conflicts with other fields than before.",
	Explanation: "A new conflict breaks every consumer that sets both fields. A conflict with a new field, and a lost one, are compatible.",
}}, {{
	ID: "required-with-changed", pairLevel: fieldLevel, evaluate: newConstraintEvaluator(model.RequiredWithFact, evaluateRequiredWithChanged),
	Summary:     "Setting a field requires other fields than before.",
	Explanation: "A new requirement breaks every consumer that sets the field alone. A lost one is compatible.",
}}, {{
	ID: "exactly-one-of-changed", pairLevel: ownerLevel | fieldLevel, evaluate: newConstraintEvaluator(model.ExactlyOneOfFact, evaluateGroupsChanged),
	Summary:     "The groups of fields of which exactly one must be set changed.",
	Explanation: "Breaks every consumer, unless each configuration that was valid still is, as when a group gains a new field.",
}}, {{
	ID: "at-least-one-of-changed", pairLevel: ownerLevel | fieldLevel, evaluate: newConstraintEvaluator(model.AtLeastOneOfFact, evaluateGroupsChanged),
	Summary:     "The groups of fields of which at least one must be set changed.",
	Explanation: "Breaks every consumer, unless each configuration that was valid still is, as when a group gains a field.",
}}, {{
	ID: "constraint-stated", pairLevel: ownerLevel | fieldLevel, evaluate: evaluateConstraintStated,
	Summary:     "A range, length, pattern, conflict or group is known in only one release.",
	Explanation: "The validator may or may not have changed. It is listed with the docs, and is not known to be safe.",
}}}

// formatConstraint returns one constraint in a form that ignores order, or "" when it is absent.
func formatConstraint(s *side, fact model.FactSet) string {
	c := s.facts.GetConstraints()
	formatLength := func(length int) string {
		if length == 0 {
			return ""
		}
		return strconv.Itoa(length)
	}
	formatGroups := func(groups [][]string) string {
		formatted := make([]string, len(groups))
		for i, group := range groups {
			formatted[i] = "[" + formatValueList(group) + "]"
		}
		return formatValueList(formatted)
	}
	switch fact {
	case model.MinFact:
		return string(c.Min)
	case model.MaxFact:
		return string(c.Max)
	case model.MinLengthFact:
		return formatLength(c.MinLength)
	case model.MaxLengthFact:
		return formatLength(c.MaxLength)
	case model.MinSizeFact:
		return formatLength(c.MinSize)
	case model.MaxSizeFact:
		return formatLength(c.MaxSize)
	case model.PatternFact:
		return c.Pattern
	case model.ConflictsWithFact:
		return formatValueList(c.ConflictsWith)
	case model.RequiredWithFact:
		return formatValueList(c.RequiredWith)
	case model.ExactlyOneOfFact:
		return formatGroups(c.ExactlyOneOf)
	default:
		return formatGroups(c.AtLeastOneOf)
	}
}

// hasComparableConstraints is false when a change to the field's type or flags already accounts for its validators.
func hasComparableConstraints(p *pair) bool {
	return (p.old.facts.Constraints != nil || p.new.facts.Constraints != nil) && p.old.isInputField == p.new.isInputField &&
		(p.old.field == nil || p.old.field.Type.Innermost().Kind == p.new.field.Type.Innermost().Kind)
}

// newConstraintEvaluator returns an evaluator that calls evaluate when fact is known on both sides and differs.
func newConstraintEvaluator(fact model.FactSet, evaluate func(p *pair, fact model.FactSet, before, after string) *finding) func(*pair) *finding {
	return func(p *pair) *finding {
		if !hasComparableConstraints(p) {
			return nil
		}
		before, after := formatConstraint(&p.old, fact), formatConstraint(&p.new, fact)
		if before == after || p.classifyConstraint(fact) != knownOnBothSides {
			return nil
		}
		f := evaluate(p, fact, before, after)
		if f == nil {
			return nil
		}
		f.withValues(before, after).markFromDocs(p.isFromDocs(fact))
		switch {
		case !p.new.isInputField:
			f.Severity, f.brokenConsumers = diff.Compatible, nil
		case f.FromDocs && f.brokenConsumers != nil:
			f.Severity, f.brokenConsumers = diff.Risky, nil
		}
		return f
	}
}

var boundPhrases = map[model.FactSet]struct{ relation, unit, name string }{
	model.MinFact:       {"at least ", "", "minimum"},
	model.MaxFact:       {"at most ", "", "maximum"},
	model.MinLengthFact: {"at least ", " characters long", "minimum length"},
	model.MaxLengthFact: {"at most ", " characters long", "maximum length"},
}

func evaluateBoundChanged(p *pair, fact model.FactSet, before, after string) *finding {
	phrase := boundPhrases[fact]
	if after == "" {
		return p.newFinding(diff.Compatible, 0, "no longer has a %s of %s.", phrase.name, before)
	}
	if before != "" && isWithinBound(fact, before, after) {
		return p.newFinding(diff.Compatible, 0, "now has a %s of %s, not %s.", phrase.name, after, before)
	}
	isAccepted := func(value string) bool {
		if fact.Has(model.MinLengthFact | model.MaxLengthFact) {
			value = strconv.Itoa(len(value))
		}
		return isWithinBound(fact, value, after)
	}
	if p.acceptsOldAllowedValues(isAccepted) {
		return p.newFinding(diff.Compatible, 0, "now has a %s of %s.", phrase.name, after)
	}
	limit := phrase.relation + after + phrase.unit
	f := p.newFinding(diff.Compatible, diff.Inputs, "must now be %s.", limit)
	f.notes[1] = limit
	return f.withAllConsumersBroken("must be "+limit).withUpgrade("Use a value that is %s.", limit)
}

// isWithinBound reports whether number satisfies the minimum or maximum fact with that bound.
func isWithinBound(fact model.FactSet, number, bound string) bool {
	x, isNumber := new(big.Rat).SetString(number)
	y, isBound := new(big.Rat).SetString(bound)
	return isNumber && isBound && (x.Cmp(y) == 0 || (x.Cmp(y) > 0) == fact.Has(model.MinFact|model.MinLengthFact))
}

// acceptsOldAllowedValues reports whether the old release had a complete list of values, each of which isAccepted without its quotes.
func (p *pair) acceptsOldAllowedValues(isAccepted func(string) bool) bool {
	allowed := p.old.facts.OneOf
	return len(allowed) > 0 && !p.old.facts.FromDocs.Has(model.OneOfFact) && !slices.ContainsFunc(allowed, func(value model.Value) bool {
		text := string(value)
		return text[0] == '"' && json.Unmarshal([]byte(value), &text) != nil || !isAccepted(text)
	})
}

func evaluatePatternChanged(p *pair, _ model.FactSet, before, after string) *finding {
	if after == "" {
		return p.newFinding(diff.Compatible, 0, "no longer has to match %s.", diff.Code(before))
	}
	if pattern, err := regexp.Compile(after); err == nil && p.acceptsOldAllowedValues(pattern.MatchString) {
		return p.newFinding(diff.Compatible, 0, "must now match %s.", diff.Code(after))
	}
	f := p.newFinding(diff.Risky, diff.Inputs, "must now match %s.", diff.Code(after)).withUpgrade("Check that each value matches it.")
	if before == "" {
		f.Severity = diff.Compatible
		f.withAllConsumersBroken("must match " + diff.Code(after))
	}
	return f
}

func evaluateConflictsChanged(p *pair, _ model.FactSet, _, _ string) *finding {
	before, after := p.old.facts.GetConstraints().ConflictsWith, p.new.facts.GetConstraints().ConflictsWith
	// Both fields usually state their conflict. The one whose path sorts first reports it.
	isReportedByOther := func(s, otherRelease *side, path string) bool {
		other, counterpart := s.parent.resolvePath(path), otherRelease.parent.resolvePath(path)
		return other != nil && counterpart != nil && other.path < s.path && other.declaresConflict(s) && !counterpart.declaresConflict(otherRelease)
	}
	added := slices.DeleteFunc(subtractValues(after, before), func(path string) bool {
		other := p.old.parent.resolvePath(path)
		return other == nil || !other.isInputField || areExclusive(&p.old, other) || isReportedByOther(&p.new, &p.old, path)
	})
	if len(added) > 0 {
		return p.newFinding(diff.Compatible, diff.Inputs, "can no longer be set together with %s.", formatCodeList(added)).
			withAllConsumersBroken("conflicts with " + formatCodeList(added)).withUpgrade("Where both are set, keep only one of them.")
	}
	removed := slices.DeleteFunc(subtractValues(before, after), func(path string) bool {
		other := p.new.parent.resolvePath(path)
		return other == nil || !other.isInputField || areExclusive(&p.new, other) || isReportedByOther(&p.old, &p.new, path)
	})
	if len(removed) > 0 {
		return p.newFinding(diff.Compatible, 0, "can now be set together with %s.", formatCodeList(removed))
	}
	return nil
}

func evaluateRequiredWithChanged(p *pair, _ model.FactSet, _, _ string) *finding {
	before, after := p.old.facts.GetConstraints().RequiredWith, p.new.facts.GetConstraints().RequiredWith
	added := slices.DeleteFunc(subtractValues(after, before), func(path string) bool {
		other := p.old.parent.resolvePath(path)
		return other != nil && (other.path == p.old.path || other.isRequiredIn(p.old.parent))
	})
	if len(added) > 0 {
		return p.newFinding(diff.Compatible, diff.Inputs, "now requires %s to be set too.", formatCodeList(added)).
			withAllConsumersBroken("requires "+formatCodeList(added)).withUpgrade("Wherever you set it, set %s too.", formatCodeList(added))
	}
	removed := slices.DeleteFunc(subtractValues(before, after), func(path string) bool { return p.new.parent.resolvePath(path) == nil })
	if len(removed) > 0 {
		return p.newFinding(diff.Compatible, 0, "no longer requires %s.", formatCodeList(removed))
	}
	return nil
}

func evaluateGroupsChanged(p *pair, fact model.FactSet, _, _ string) *finding {
	quantifier, before, after := "at least one", p.old.facts.GetConstraints().AtLeastOneOf, p.new.facts.GetConstraints().AtLeastOneOf
	if fact == model.ExactlyOneOfFact {
		quantifier, before, after = "exactly one", p.old.facts.GetConstraints().ExactlyOneOf, p.new.facts.GetConstraints().ExactlyOneOf
	}
	for _, group := range after {
		if !p.impliesAtLeastOne(group) || fact == model.ExactlyOneOfFact && !p.old.impliesAtMostOne(group) {
			requirement := quantifier + " of " + formatCodeList(group)
			concerns := diff.Inputs
			if p.level == ownerLevel {
				concerns = diff.Whole
			}
			return p.newFinding(diff.Compatible, concerns, "now needs %s.", requirement).withAllConsumersBroken("needs "+requirement).withUpgrade("Set %s.", requirement)
		}
	}
	findMissing := func(groups, others [][]string) int {
		return slices.IndexFunc(groups, func(group []string) bool {
			return !slices.ContainsFunc(others, func(other []string) bool { return formatValueList(other) == formatValueList(group) })
		})
	}
	if i := findMissing(after, before); i >= 0 {
		return p.newFinding(diff.Compatible, 0, "now takes %s of %s.", quantifier, formatCodeList(after[i]))
	}
	if i := findMissing(before, after); i >= 0 {
		return p.newFinding(diff.Compatible, 0, "no longer needs %s of %s.", quantifier, formatCodeList(before[i]))
	}
	return nil
}

func evaluateConstraintStated(p *pair) *finding {
	if !hasComparableConstraints(p) {
		return nil
	}
	var before, after []string
	var facts model.FactSet
	for fact := model.MinFact; fact&model.ConstraintFacts != 0; fact <<= 1 {
		oldText, newText := formatConstraint(&p.old, fact), formatConstraint(&p.new, fact)
		if oldText == newText || p.classifyConstraint(fact) != statedOnOneSide {
			continue
		}
		facts |= fact
		if statement := fact.Names()[0] + " = " + cmp.Or(oldText, newText); oldText != "" {
			before = append(before, statement)
		} else {
			after = append(after, statement)
		}
	}
	if facts == 0 {
		return nil
	}
	return newFinding(diff.Docs, p.getExistenceConcerns(), "Only one release states %s for %s.", formatCodeList(slices.Concat(before, after)), p.formatObject()).
		withValues(strings.Join(before, "; "), strings.Join(after, "; ")).markFromDocs(p.isFromDocs(facts))
}
