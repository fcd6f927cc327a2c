package discovery

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

const (
	// longLength is the length that tests for an upper bound. A greater bound is found only if a message states it.
	longLength      = 4200
	maxTestedLength = 1 << 20
	// maxUnquotedValueCount bounds a list of allowed values whose members must each be tried.
	maxUnquotedValueCount = 40
)

// booleanStrings are what strconv.ParseBool accepts. A provider uses a string where a boolean needs a third, unset state.
var booleanStrings = []string{"true", "false", "", "1", "0", "t", "f", "T", "F", "TRUE", "FALSE", "True", "False"}

var longString = buildString(longLength)

func buildString(length int) string { return strings.Repeat("a", length) }

// getSentinelString is different for each node, so a message that repeats it identifies the node.
func (n *node) getSentinelString() string { return fmt.Sprintf("~Probe n%d!", n.index) }

// listAllowedStrings returns the closed set of values that the provider's first message suggests, and whether each needs a trial.
func listAllowedStrings(n *node) (values []string, needsTrials bool) {
	if len(n.trials) == 0 || len(n.trials[0].messages) == 0 {
		return nil, false
	}
	if n.allowedStrings == nil {
		n.allowedStrings = new(allowedStrings)
		n.allowedStrings.values, n.allowedStrings.needsTrials = parseAllowedStrings(n.trials[0].messages)
	}
	return n.allowedStrings.values, n.allowedStrings.needsTrials
}

// allowedStrings is the result of [listAllowedStrings].
type allowedStrings struct {
	values      []string
	needsTrials bool
}

func parseAllowedStrings(messages []string) (values []string, needsTrials bool) {
	message := messages[0]
	values, isExact := parseEnum(message)
	// Several errors may come from alternatives, unless each gives the same list.
	for _, other := range messages[1:] {
		if listed, _ := parseEnum(other); values == nil || !slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(values))) {
			return nil, false
		}
	}
	// Some providers build the list from a map, so its order is not reproducible.
	slices.Sort(values)
	if values == nil && (strings.Contains(message, "boolean") || strings.Contains(message, "ParseBool")) {
		return booleanStrings, true
	}
	return values, !isExact
}

// findOtherCase returns an allowed value in a letter case that is not listed, or the unlikely string.
func findOtherCase(n *node, allowed []string) string {
	for _, value := range allowed {
		for _, other := range []string{strings.ToLower(value), strings.ToUpper(value)} {
			if !slices.Contains(allowed, other) {
				return other
			}
		}
	}
	return n.getSentinelString()
}

func listStringCandidates(n *node) (candidates []any) {
	if len(n.trials) == 0 {
		return []any{n.getSentinelString()}
	}
	if allowed, needsTrials := listAllowedStrings(n); allowed != nil {
		count := 2
		if needsTrials {
			count, candidates = maxUnquotedValueCount, []any{""}
		}
		nonEmpty := slices.DeleteFunc(slices.Clone(allowed), func(value string) bool { return value == "" })
		for _, value := range nonEmpty[:min(count, len(nonEmpty))] {
			candidates = append(candidates, value)
		}
		return append(candidates, findOtherCase(n, allowed))
	}
	if n.findTrial(longString) == nil {
		return []any{"", longString}
	}
	if lengths := listStatedLengths(n); lengths != nil {
		if least := lengths[0]; n.hasRejected("") && least < longLength {
			candidates = append(candidates, buildString(least), buildString(least-1))
		}
		greatest := lengths[len(lengths)-1]
		candidates = append(candidates, buildString(greatest), buildString(greatest+1))
	}
	return append(candidates, listSampleCandidates(n)...)
}

// listStatedLengths returns the positive integers in the first three trials' messages about length, sorted.
func listStatedLengths(n *node) (lengths []int) {
	for _, t := range n.trials[:min(3, len(n.trials))] {
		lengths = append(lengths, t.lengths...)
	}
	slices.Sort(lengths)
	return lengths
}

// mentionsLength looks for substrings first, because most messages are long lists of allowed values.
func mentionsLength(message string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc([]string{"length", "longer", "shorter", "bytes"}, func(word string) bool { return strings.Contains(message, word) }) ||
		strings.Contains(message, "char") && characterWord().MatchString(message)
}

func parseLengths(message string) (lengths []int) {
	if !strings.ContainsAny(message, "123456789") || !mentionsLength(message) || strings.Contains(message, " match ") && patternMessage().MatchString(message) {
		return nil
	}
	for _, number := range parseNumbers(message) {
		if length := int(number); float64(length) == number && 0 < length && length <= maxTestedLength && length != longLength {
			lengths = append(lengths, length)
		}
	}
	return lengths
}

func inferStringFacts(n *node) (facts model.Facts, violations []any) {
	unlikely := n.getSentinelString()
	if allowed, needsTrials := listAllowedStrings(n); allowed != nil {
		if facts.OneOf = inferAllowedStrings(n, allowed, needsTrials); facts.OneOf == nil {
			return facts, nil
		}
		facts.Probed = valueFacts
		return facts, []any{unlikely}
	}
	facts = model.Facts{Probed: model.MinFact | model.MaxFact, Constraints: &model.Constraints{}}
	if n.hasAccepted(unlikely) || len(n.acceptedSamples) > 1 && !mentionsEnum(n) {
		facts.Probed |= model.OneOfFact
	}
	violations = inferLengths(n, &facts)
	if pattern := inferPattern(n); pattern != nil {
		facts.Constraints.Pattern, violations = pattern.String(), append(violations, unlikely)
	} else if n.hasAccepted(unlikely) {
		facts.Probed |= model.PatternFact
	}
	facts.Probed |= facts.Stated()
	return facts, violations
}

func mentionsEnum(n *node) bool {
	return slices.ContainsFunc(n.trials[0].messages, func(message string) bool { return strings.Contains(message, "one of") })
}

// inferAllowedStrings returns nil unless the trials agree with the list. A list that ignores letter case cannot be stated.
func inferAllowedStrings(n *node, allowed []string, needsTrials bool) (values []model.Value) {
	isBoolean := slices.Equal(allowed, booleanStrings)
	if !n.hasRejected(findOtherCase(n, allowed)) || isBoolean && (!n.hasAccepted("true") || !n.hasAccepted("false")) {
		return nil
	}
	for _, value := range allowed {
		switch t := n.findTrial(value); {
		case t == nil && needsTrials, t != nil && !t.isAccepted() && !isBoolean:
			return nil
		case t == nil || t.isAccepted():
			values = append(values, formatValue(value))
		}
	}
	if n.hasAccepted("") {
		values = append(values, formatValue(""))
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func inferLengths(n *node, facts *model.Facts) (violations []any) {
	if n.hasAccepted("") {
		facts.Probed |= model.MinLengthFact
	}
	if n.hasAccepted(longString) {
		facts.Probed |= model.MaxLengthFact
	}
	lengths := listStatedLengths(n)
	if len(lengths) > 0 {
		if greatest := lengths[len(lengths)-1]; isLengthBound(n, greatest, greatest+1) {
			facts.Constraints.MaxLength, violations = greatest, append(violations, buildString(greatest+1))
		}
		if least := lengths[0]; isLengthBound(n, least, least-1) {
			facts.Constraints.MinLength = least
			return append(violations, buildString(least-1))
		}
	}
	if empty := n.findTrial(""); empty != nil && len(empty.messages) == 1 && emptyMessage().MatchString(empty.messages[0]) && n.hasAccepted(n.getSentinelString()) {
		facts.Constraints.MinLength, violations = 1, append(violations, "")
	}
	return violations
}

// isLengthBound reports whether a message about bound appears at the length beyond it and not at bound.
func isLengthBound(n *node, bound, beyond int) bool {
	inside, outside := n.findTrial(buildString(bound)), n.findTrial(buildString(beyond))
	if inside == nil || outside == nil || slices.Contains(inside.lengths, bound) || !slices.Contains(outside.lengths, bound) {
		return false
	}
	// When alternatives all fail, each reports an error, and another alternative may allow a longer value.
	if beyond > bound && len(outside.messages) > len(inside.messages)+1 {
		return false
	}
	return !slices.ContainsFunc(n.trials, func(t trial) bool {
		return t.isAccepted() && (len(t.value.(string))-bound)*(beyond-bound) > 0
	})
}

// inferPattern returns the one regular expression that the provider names, if every accepted value matches it.
func inferPattern(n *node) (pattern *regexp.Regexp) {
	for _, message := range n.trials[0].messages {
		switch parsed := parsePattern(message); {
		case parsed != nil && pattern == nil:
			pattern = parsed
		case parseLengths(message) == nil:
			return nil // The validators may be alternatives.
		}
	}
	if pattern == nil || len(n.acceptedSamples) == 0 || pattern.MatchString(n.getSentinelString()) ||
		slices.ContainsFunc(n.trials, func(t trial) bool { return t.isAccepted() && !pattern.MatchString(t.value.(string)) }) {
		return nil
	}
	return pattern
}
