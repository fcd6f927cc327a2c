package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

const describedLevels = ownerLevel | fieldLevel | parameterLevel | typeLevel | memberLevel

var noticeRules = [][]rule{{{
	ID: "deprecated", pairLevel: describedLevels, evaluate: evaluateDeprecated,
	Summary:     "Something is now deprecated.",
	Explanation: "It still works, with a warning, and is likely to go in a major release.",
}, {
	ID: "undeprecated", pairLevel: describedLevels, evaluate: evaluateUndeprecated,
	Summary:     "Something is no longer deprecated.",
	Explanation: "Compatible.",
}, {
	ID: "deprecation-reworded", pairLevel: describedLevels, evaluate: evaluateDeprecationReworded,
	Summary:     "A deprecation notice has other words.",
	Explanation: "A change to docs.",
}}, {{
	ID: "successor-changed", pairLevel: ownerLevel | fieldLevel, evaluate: evaluateSuccessorChanged,
	Summary:     "A field or owner states another successor.",
	Explanation: "A change to docs. The successor that comes with a deprecation is part of that change.",
}}, {{
	ID: "moved-from-changed", pairLevel: ownerLevel, evaluate: evaluateMovedFromChanged,
	Summary:     "A resource accepts `moved` blocks from other resource types than before.",
	Explanation: "A new type is compatible. A lost one is risky: a `moved` block from it that has not been applied will fail.",
}}, {{
	ID: "alias-removed", pairLevel: ownerLevel | fieldLevel, evaluate: evaluateAliasRemoved,
	Summary:     "An earlier name is no longer an alias.",
	Explanation: "Risky: state that was written under that name is no longer recognised, so the resource may be replaced.",
}}, {{
	ID: "alias-added", pairLevel: ownerLevel | fieldLevel, evaluate: evaluateAliasAdded,
	Summary:     "An earlier name is now an alias.",
	Explanation: "Compatible. The alias that comes with a rename is part of that change.",
}}, {{
	ID: diff.DescriptionChanged, pairLevel: describedLevels, evaluate: evaluateDescriptionChanged,
	Summary:     "A description has other words.",
	Explanation: "A change to docs, shown by its changed words. A change to markup or white space alone is none.",
}}}

// qualifyMemberValues returns the values of a finding about a member of an enum, which shares its path with the other members.
func qualifyMemberValues(p *pair, before, after string) (string, string) {
	if p.level != memberLevel {
		return before, after
	}
	value := string(p.old.member.Value) + ": "
	return value + before, value + after
}

func evaluateDeprecated(p *pair) *finding {
	if p.old.deprecation.Deprecated || !p.new.deprecation.Deprecated {
		return nil
	}
	return p.newFinding(diff.Deprecated, p.getExistenceConcerns(), "is deprecated.").withValues(qualifyMemberValues(p, "", "")).withDetail(p.new.deprecation.Message)
}

func evaluateUndeprecated(p *pair) *finding {
	if !p.old.deprecation.Deprecated || p.new.deprecation.Deprecated {
		return nil
	}
	return p.newFinding(diff.Compatible, p.getExistenceConcerns(), "is no longer deprecated.").withValues(qualifyMemberValues(p, "", ""))
}

func evaluateDeprecationReworded(p *pair) *finding {
	return newTextFinding(p, "deprecation notice", p.old.deprecation.Message, p.new.deprecation.Message)
}

func evaluateDescriptionChanged(p *pair) *finding {
	if p.old.facts.Description == p.new.facts.Description {
		return nil
	}
	before, _ := markdown.SplitCodeBlocks(p.old.facts.Description)
	after, _ := markdown.SplitCodeBlocks(p.new.facts.Description)
	return newTextFinding(p, "description", before, after)
}

func newTextFinding(p *pair, subjectLabel, before, after string) *finding {
	if before == after {
		return nil
	}
	before, after = markdown.StripMarkup(before), markdown.StripMarkup(after)
	if slices.Equal(strings.Fields(before), strings.Fields(after)) {
		return nil
	}
	f := newFinding(diff.Docs, p.getExistenceConcerns(), "The %s of %s %s.", subjectLabel, p.formatObject(), describeEdit(before, after)).withValues(qualifyMemberValues(p, before, after))
	f.Prose = true
	return f
}

func describeEdit(before, after string) string {
	switch {
	case before == "":
		return "was added"
	case after == "":
		return "was removed"
	}
	return "changed"
}

func evaluateSuccessorChanged(p *pair) *finding {
	before, after := formatSuccessor(p.old.facts.Successor), formatSuccessor(p.new.facts.Successor)
	if before == after || p.old.deprecation.Deprecated != p.new.deprecation.Deprecated {
		return nil
	}
	return newFinding(diff.Docs, p.getExistenceConcerns(), "The successor of %s %s.", p.formatObject(), describeValueChange(before, after)).withValues(before, after)
}

func formatSuccessor(successor *model.Successor) string {
	if successor == nil {
		return ""
	}
	formatted := successor.Path
	if successor.Inverted {
		formatted = "!" + formatted
	}
	for _, mapping := range successor.Values {
		formatted += ", " + string(mapping.Old) + " => " + string(mapping.New)
	}
	return formatted
}

func evaluateMovedFromChanged(p *pair) *finding {
	before, after := p.old.owner.MovedFrom, p.new.owner.MovedFrom
	if p.old.isProbed != p.new.isProbed {
		return nil
	}
	if lost := subtractValues(before, append([]string{p.new.owner.Name}, after...)); len(lost) > 0 {
		return p.newFinding(diff.Risky, diff.Whole, "no longer accepts a %s block from %s.", diff.Code("moved"), formatCodeList(lost)).
			withValues(formatValueList(before), formatValueList(after)).withUpgrade("Apply each such block with the old release first.")
	}
	if added := subtractValues(after, append([]string{p.old.owner.Name}, before...)); len(added) > 0 {
		return p.newFinding(diff.Compatible, 0, "now accepts a %s block from %s.", diff.Code("moved"), formatCodeList(added)).
			withValues(formatValueList(before), formatValueList(after))
	}
	return nil
}

func evaluateAliasRemoved(p *pair) *finding {
	removed := subtractValues(p.old.aliases, append([]string{getOwnName(&p.new)}, p.new.aliases...))
	if len(removed) == 0 {
		return nil
	}
	return p.newFinding(diff.Risky, p.getExistenceConcerns(), "no longer has the alias %s.", formatCodeList(removed)).withValues(formatValueList(removed), "").
		withUpgrade("If your state still has that name, deploy once with the old release first.")
}

func evaluateAliasAdded(p *pair) *finding {
	known := p.old.aliases
	if p.rename == aliasEvidence {
		known = append([]string{getOwnName(&p.old)}, known...)
	}
	added := subtractValues(p.new.aliases, known)
	if len(added) == 0 {
		return nil
	}
	return p.newFinding(diff.Compatible, 0, "now has the alias %s.", formatCodeList(added)).withValues("", formatValueList(added))
}

func getOwnName(s *side) string {
	if s.field != nil {
		return s.field.Name
	}
	return s.owner.Name
}
