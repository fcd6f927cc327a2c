package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/load/docs"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

// These rules read the schema's own descriptions, so that they give the same change with and without docs.
var (
	describedDefaultRule = rule{
		ID: "described-default-changed", pairLevel: fieldLevel, evaluate: evaluateDescribedDefaultChanged,
		Summary: "The description of an argument names another default, or no longer names one.",
		Explanation: "Risky: a program that leaves the argument out may get another value. Descriptions are all that a Terraform dump says " +
			"of defaults. Each must name one plain value, as in \"Defaults to `10`\".",
	}
	describedReplacementRule = rule{
		ID: "described-replacement-added", pairLevel: fieldLevel, evaluate: evaluateDescribedReplacementAdded,
		Summary:     "The description of an argument now says that a change replaces the resource.",
		Explanation: "Risky: an edit that was applied in place may now destroy infrastructure.",
	}
	describedValueRule = rule{
		ID: "described-value-removed", pairLevel: fieldLevel, evaluate: evaluateDescribedValueRemoved,
		Summary:     "The description of an argument no longer lists an allowed value.",
		Explanation: "Risky: the provider may reject the value. A change of quoting or spacing is a change to docs.",
	}
)

// getOwnDescriptions returns the schema's descriptions without markup. isComparable is false
// when they are equal, when either is empty, or when a source with more authority states fact.
func (p *pair) getOwnDescriptions(fact model.FactSet) (before, after string, isComparable bool) {
	before, after = p.old.field.Description, p.new.field.Description
	if !p.isInput || before == after || before == "" || after == "" || p.old.hasAuthoritativeFact(fact) && p.new.hasAuthoritativeFact(fact) {
		return "", "", false
	}
	if p.old.isPulumi() && (p.old.hasAuthoritativeFact(fact) || p.new.hasAuthoritativeFact(fact)) {
		return "", "", false
	}
	before, after = markdown.StripMarkup(before), markdown.StripMarkup(after)
	return before, after, before != after
}

// hasAuthoritativeFact reports whether fact is declared or probed. Pulumi's implicit defaults do not count.
func (s *side) hasAuthoritativeFact(fact model.FactSet) bool {
	if s.isPulumi() {
		return s.declaresFact(fact) || fact == model.ReplacesFact && s.facts.Replaces == model.Yes
	}
	return s.facts.Provenance(fact) > model.Documented
}

// readDescribedFacts returns what description states about the field of s.
func (s *side) readDescribedFacts(description string) model.Facts {
	kind := model.Resource
	if s.owner != nil {
		kind = s.owner.Kind
	}
	return docs.ReadDescribedFacts(description, s.field, cmp.Or(s.parent.getShape(), &model.Shape{}), kind)
}

// namedDefault captures a default that is quoted, a number, a boolean or a constant in capitals.
var namedDefault = lazy.Regexp(`\b(?i:defaults?(?: value)?(?:(?: is| to):?|:))\s+` +
	"(?:[`'\"]+([^`'\"\\s]+)[`'\"]|(-?\\d+(?:\\.\\d+)?|(?i:true|false)|[A-Z][A-Z\\d_]{2,})(?:[.,)](?:\\s|$)|\\n|$))")

// extractDescribedDefault returns "" unless a description names exactly one default.
func extractDescribedDefault(description string) string {
	if !strings.Contains(description, "efault") && !strings.Contains(description, "EFAULT") {
		return ""
	}
	if all := namedDefault().FindAllStringSubmatch(description, 2); len(all) == 1 {
		return all[0][1] + all[0][2]
	}
	return ""
}

// trimQuoting removes the quotes and backticks around a value.
func trimQuoting[S ~string](value S) string { return strings.Trim(string(value), "`'\"\\ ") }

// mentionsValue reports whether description has value as a whole word.
func mentionsValue[S ~string](description string, value S) bool {
	word := trimQuoting(value)
	isWordByte := func(i int) bool {
		return i >= 0 && i < len(description) && (description[i] == '_' || description[i] == '-' ||
			description[i] >= '0' && description[i] <= '9' || description[i]|0x20 >= 'a' && description[i]|0x20 <= 'z')
	}
	for offset := 0; word != ""; offset++ {
		index := strings.Index(description[offset:], word)
		if index < 0 {
			return false
		}
		offset += index
		if !isWordByte(offset-1) && !isWordByte(offset+len(word)) {
			return true
		}
	}
	return true
}

// mentionsDefault reports whether a reworded description may still give value as the default.
func mentionsDefault[S ~string](description string, value S) bool {
	description = strings.ToLower(description)
	return strings.Contains(description, "default") && mentionsValue(description, strings.ToLower(string(value)))
}

func evaluateDescribedDefaultChanged(p *pair) *finding {
	oldText, newText, isComparable := p.getOwnDescriptions(model.DefaultFact)
	if !isComparable || p.old.isRequired || p.new.isRequired {
		return nil
	}
	before, after := extractDescribedDefault(oldText), extractDescribedDefault(newText)
	if before == "" || strings.EqualFold(before, after) || after == "" && mentionsDefault(newText, before) {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Omitted, "is now said to default to %s, not %s.", diff.Code(after), diff.Code(before))
	if after == "" {
		f = p.newFinding(diff.Risky, diff.Omitted, "is no longer said to default to %s.", diff.Code(before))
	}
	f.Prose, f.supersedes = true, []string{diff.DescriptionChanged}
	return f.withValues(oldText, newText).markFromDocs(true).withUpgrade(keepDefaultUpgrade, diff.Code(before))
}

func evaluateDescribedReplacementAdded(p *pair) *finding {
	oldText, newText, isComparable := p.getOwnDescriptions(model.ReplacesFact)
	if !isComparable || p.new.readDescribedFacts(newText).Replaces != model.Yes || mentionsReplacement(oldText) {
		return nil
	}
	return p.newFinding(diff.Risky, diff.Inputs, "is now said to replace the resource when it changes.").
		withValues("", "replaces").markFromDocs(true).withUpgrade(readPlanUpgrade)
}

var replacementWords = lazy.Regexp(`(?i)forces? (?:a |the )?(?:new|re-?creation|replacement|creation)|re-?creat|force_?new|(?:triggers?|causes?|requires?|creates?) (?:an? )?(?:new|replacement)`)

// mentionsReplacement reports whether description warns of replacement in any words.
func mentionsReplacement(description string) bool { return replacementWords().MatchString(description) }

func evaluateDescribedValueRemoved(p *pair) *finding {
	oldText, newText, isComparable := p.getOwnDescriptions(model.OneOfFact)
	if !isComparable {
		return nil
	}
	after := p.new.readDescribedFacts(newText).OneOf
	if len(after) == 0 {
		return nil
	}
	removed := subtractDocumentedValues(p.old.readDescribedFacts(oldText).OneOf, after)
	if p.new.isPulumi() {
		// Pulumi's bridge rewrites a value in a description as if it named a property: "a_b" becomes "aB".
		removed = slices.DeleteFunc(removed, func(value model.Value) bool {
			camelCase := casing.Camel(trimQuoting(value))
			return strings.Contains(string(value), "_") && slices.ContainsFunc(after, func(other model.Value) bool { return trimQuoting(other) == camelCase })
		})
	}
	if len(removed) == 0 {
		return nil
	}
	f := p.newFinding(diff.Risky, diff.Inputs, "no longer lists %s as allowed.", formatCodeList(removed))
	f.secrets = slices.Concat(removed, after)
	return f.withValues(formatValueList(removed), "").markFromDocs(true).withUpgrade("Use one of %s.", formatCodeList(after))
}

// subtractDocumentedValues is [subtractValues] without regard to quoting and spacing.
func subtractDocumentedValues(values, others []model.Value) []model.Value {
	listed := make(map[string]bool, len(others))
	for _, other := range others {
		listed[trimQuoting(other)] = true
	}
	return slices.DeleteFunc(slices.Clone(values), func(value model.Value) bool { return listed[trimQuoting(value)] })
}
