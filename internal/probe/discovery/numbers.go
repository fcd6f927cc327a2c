package discovery

import (
	"encoding/json/v2"
	"slices"
	"strconv"

	"github.com/schemagen/schemagen/model"
)

const (
	// The extreme values fit a 32-bit integer, so only a validator rejects them.
	lowNumber  = -1_999_999_973.0
	highNumber = 1_999_999_973.0

	maxExactInteger = 1 << 53
)

// numberSamples are tried, in order, until two values are valid.
var numberSamples = []float64{1, 2, 10, 60, 100, 300, 1024, 3600, 0}

// formatValue returns a scalar or a tree of them as the model's canonical JSON.
func formatValue(value any) model.Value {
	encoded, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return ""
	}
	return model.Value(encoded)
}

// listAllowedNumbers returns the closed set of values that the provider's first message states.
func listAllowedNumbers(n *node) (numbers []float64) {
	if len(n.trials[0].messages) != 1 {
		return nil
	}
	values, _ := parseEnum(n.trials[0].messages[0])
	for _, value := range values {
		number, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// listStatedNumbers returns the numbers in the messages about the two extreme values, sorted.
func listStatedNumbers(n *node) (numbers []float64) {
	for _, t := range n.trials[:min(2, len(n.trials))] {
		for _, message := range t.messages {
			numbers = append(numbers, parseNumbers(message)...)
		}
	}
	slices.Sort(numbers)
	return slices.DeleteFunc(numbers, func(number float64) bool { return number == lowNumber || number == highNumber })
}

func listNumberCandidates(n *node) (candidates []any) {
	if len(n.trials) < 2 {
		return []any{lowNumber, highNumber}
	}
	if n.acceptsAnySample() {
		return nil
	}
	if stated := listStatedNumbers(n); len(stated) > 0 {
		least, greatest := stated[0], stated[len(stated)-1]
		candidates = []any{least, greatest, least - 1, greatest + 1}
		if slices.ContainsFunc(candidates, func(value any) bool { return n.findTrial(value) == nil }) {
			return candidates
		}
		candidates = []any{least + 1, greatest - 1}
	}
	for _, sample := range numberSamples {
		candidates = append(candidates, sample)
	}
	candidates = slices.DeleteFunc(candidates, func(value any) bool { return n.findTrial(value) != nil })
	if len(n.acceptedSamples) >= 2 || len(candidates) == 0 {
		return nil
	}
	return candidates[:1]
}

func inferNumberFacts(n *node) (facts model.Facts, violations []any) {
	var accepted []float64
	for _, t := range n.trials {
		if t.isAccepted() {
			accepted = append(accepted, t.value.(float64))
		}
	}
	if len(accepted) == 0 {
		return facts, nil
	}
	if allowed := listAllowedNumbers(n); allowed != nil {
		if slices.ContainsFunc(n.trials, func(t trial) bool { return t.isAccepted() != slices.Contains(allowed, t.value.(float64)) }) {
			return facts, nil
		}
		for _, number := range allowed {
			facts.OneOf = append(facts.OneOf, formatValue(number))
		}
		facts.Probed = valueFacts
		return facts, []any{lowNumber}
	}
	facts = model.Facts{Probed: model.MinLengthFact | model.MaxLengthFact | model.PatternFact, Constraints: &model.Constraints{}}
	stated, least, greatest := listStatedNumbers(n), slices.Min(accepted), slices.Max(accepted)
	if slices.Contains(stated, least) && n.hasRejected(least-1) {
		facts.Constraints.Min, violations = formatValue(least), append(violations, least-1)
	} else if n.hasAccepted(lowNumber) {
		facts.Probed |= model.MinFact
	}
	if slices.Contains(stated, greatest) && n.hasRejected(greatest+1) {
		facts.Constraints.Max, violations = formatValue(greatest), append(violations, greatest+1)
	} else if n.hasAccepted(highNumber) {
		facts.Probed |= model.MaxFact
	}
	facts.Probed |= facts.Stated()
	if facts.Probed.Has(model.MinFact|model.MaxFact) && !mentionsEnum(n) {
		facts.Probed |= model.OneOfFact
	}
	return facts, violations
}
