package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

// rule is a [diff.Rule] with the function that detects it.
type rule struct {
	ID string
	// Summary is one sentence, and Explanation states which consumers the change affects and why. Both are Markdown.
	Summary, Explanation string

	pairLevel level
	// evaluate returns nil unless the pair shows this kind of change.
	evaluate func(*pair) *finding
	// isOneSided marks a rule for an element that only one release has. Any other rule receives both sides.
	isOneSided bool
}

// ruleGroups holds every rule. The rules of one aspect describe one fact, so only the first that
// matches a pair is reported: one cause gives one finding.
var ruleGroups = slices.Concat(presenceRules, typeRules, flagRules, valueRules, constraintRules, noticeRules, entryRules)

// Rules returns every rule for schemas, sorted by id.
func Rules() []diff.Rule {
	var rules []diff.Rule
	for _, r := range append(slices.Concat(ruleGroups...), pluginRejectedRule, symbolRenamedRule, sdkAPIChangedRule) {
		rules = append(rules, diff.Rule{ID: r.ID, Summary: r.Summary, Explanation: r.Explanation})
	}
	slices.SortFunc(rules, func(a, b diff.Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

// evaluateRules runs every rule on a pair.
func evaluateRules(p *pair) (findings []*finding) {
	for _, aspect := range ruleGroups {
		for i := range aspect {
			rule := &aspect[i]
			if rule.pairLevel&p.level == 0 || rule.isOneSided == p.hasBothSides() {
				continue
			}
			if f := rule.evaluate(p); f != nil {
				if f.Rule, f.pair = rule.ID, p; !f.isImplied {
					findings = append(findings, f)
				}
				break
			}
		}
	}
	return findings
}

// finding is a change as its rule reports it. Its severity is what it means to a consumer that it does not break.
type finding struct {
	diff.Change
	pair *pair
	// effect is the verdict's text for brokenConsumers, which the rule marks as broken without an SDK comparison.
	effect          string
	brokenConsumers []string
	// needsIntegers exempts from brokenConsumers the languages that have one type for all numbers.
	needsIntegers bool
	// checks specifies what to compare in each SDK to find the other broken consumers.
	checks sdkCheck
	// fallbackChecks are added to checks unless another finding of the pair has them.
	fallbackChecks sdkCheck
	// supersedes lists the rules whose findings on the same pair this one makes redundant.
	supersedes []string
	// secrets are further values in the message, to mask if the field is sensitive.
	secrets []model.Value
	// samples replace the field's value in the code before and after, and notes are comments there.
	samples, notes [2]string
	// readFormats, when set, holds formats for the expressions that read the field before and after.
	readFormats [2]string
	// successor is the field or owner of the new release that replaces a removed one, or nil.
	successor *side
	// comment replaces a removed field in the configuration after the change.
	comment string
	// isImplied marks a finding that follows from a change to an ancestor, and is not reported again.
	isImplied bool
}

func newFinding(severity diff.Severity, concerns diff.Concern, format string, args ...any) *finding {
	return &finding{Severity: severity, Concerns: concerns, Message: fmt.Sprintf(format, args...)}
}

// newFinding is [found] for a sentence that begins with the pair's subject.
func (p *pair) newFinding(severity diff.Severity, concerns diff.Concern, format string, args ...any) *finding {
	return newFinding(severity, concerns, "%s %s", p.formatSubject(), fmt.Sprintf(format, args...))
}

// getExistenceConcerns returns the concerns of adding or removing the element.
func (p *pair) getExistenceConcerns() diff.Concern {
	if p.old.path == "" {
		return diff.Whole
	}
	return diff.Inputs | diff.Outputs
}

func (f *finding) withValues(before, after string) *finding {
	f.Old, f.New = before, after
	return f
}

func (f *finding) withUpgrade(format string, args ...any) *finding {
	f.Upgrade = fmt.Sprintf(format, args...)
	return f
}

func (f *finding) withBrokenConsumers(effect string, consumers ...string) *finding {
	f.effect, f.brokenConsumers = effect, consumers
	return f
}

// withAllConsumersBroken is for a removal, and for a value that the provider rejects in any language.
func (f *finding) withAllConsumersBroken(effect string) *finding {
	return f.withBrokenConsumers(effect, diff.Consumers()...)
}

func (f *finding) withChecks(checks sdkCheck) *finding {
	f.checks |= checks
	return f
}

func (f *finding) markFromDocs(marks ...bool) *finding {
	f.FromDocs = slices.Contains(marks, true)
	return f
}

func (f *finding) withDetail(text string) *finding {
	f.Detail = markdown.StripMarkup(text)
	return f
}

// formatCodeList writes values as code, with commas between.
func formatCodeList[S ~string](values []S) string {
	codes := make([]string, len(values))
	for i, value := range values {
		codes[i] = diff.Code(string(value))
	}
	return strings.Join(codes, ", ")
}

// formatValueList is the form in which values enter a change's id, so it does not depend on their order.
func formatValueList[S ~string](values []S) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	slices.SortFunc(texts, cmp.Compare)
	return strings.Join(texts, ", ")
}
