package discovery

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

const (
	valueFacts = model.OneOfFact | model.MinFact | model.MaxFact | model.MinLengthFact | model.MaxLengthFact | model.PatternFact
	// maxRoundCount bounds the values that are tried in one field.
	maxRoundCount = 48
	// echoPlaceholder replaces a long value where a message repeats it.
	echoPlaceholder = "VALUE"
)

// trial is one value of a leaf, and the errors that it caused.
type trial struct {
	value    any
	messages []string
	// lengths are the bounds on length that the messages state.
	lengths []int
}

func newTrial(value any, messages []string) trial {
	t := trial{value: value, messages: removeEchoedValues(messages, value)}
	if _, isString := value.(string); isString {
		for _, message := range t.messages {
			t.lengths = append(t.lengths, parseLengths(message)...)
		}
	}
	return t
}

func (t trial) isAccepted() bool { return len(t.messages) == 0 }

// findTrial returns the trial of value, or nil.
func (n *node) findTrial(value any) *trial {
	for i := range n.trials {
		if n.trials[i].value == value {
			return &n.trials[i]
		}
	}
	return nil
}

func (n *node) hasAccepted(value any) bool {
	t := n.findTrial(value)
	return t != nil && t.isAccepted()
}

// acceptsAnySample reports whether the field accepted both extreme values, so that its samples need no trials.
func (n *node) acceptsAnySample() bool {
	return n.hasAccepted(lowNumber) && n.hasAccepted(highNumber) || len(n.trials) > 0 && n.trials[0].isAccepted() && n.hasAccepted(longString)
}

// isValidSample reports whether a result of [node.getSample] is known to be valid.
func (n *node) isValidSample(value any) bool { return n.hasAccepted(value) || n.acceptsAnySample() }

func (n *node) hasRejected(value any) bool {
	t := n.findTrial(value)
	return t != nil && !t.isAccepted()
}

// valueSearch infers the constraints on one kind of value from a node's trials.
type valueSearch struct {
	// listCandidates returns the values to try, given the trials so far.
	listCandidates func(*node) []any
	// inferFacts returns the facts, and for those that are stated, values that violate them.
	inferFacts func(*node) (facts model.Facts, violations []any)
}

var valueSearches = map[model.Kind]valueSearch{
	model.String: {listStringCandidates, inferStringFacts},
	model.Number: {listNumberCandidates, inferNumberFacts},
}

func (n *node) getScalarKind() model.Kind { return n.field.Type.Innermost().Kind }

// probeValues finds the allowed values, ranges, lengths and patterns, and two valid samples of each leaf.
// Validators of different fields are independent, so each call tries the next value of every leaf.
func (p *prober) probeValues() {
	var pending []*node
	for _, n := range filterNodes(p.nodes, func(n *node) bool { return !n.isUnconfigurable }) {
		if _, isSearched := valueSearches[n.getScalarKind()]; isSearched {
			pending = append(pending, n)
		} else if n.isContainer() || n.getScalarKind() == model.Bool {
			n.facts.Probed |= valueFacts
		}
	}
	leaves, queues := pending, map[*node][]any{}
	tester := &valueTester{prober: p, isolatedCalls: 2 * p.getCallBudget()}
	for round := 0; round < maxRoundCount && len(pending) > 0; round++ {
		values := config{}
		pending = filterNodes(pending, func(n *node) bool {
			if len(queues[n]) == 0 {
				queues[n] = listUntriedValues(n)
			}
			if len(queues[n]) == 0 {
				return false
			}
			values[n], queues[n] = queues[n][0], queues[n][1:]
			return true
		})
		trials := tester.runTrials(p.packAllRequests(requestPresence(pending)), values)
		pending = filterNodes(pending, func(n *node) bool {
			t, found := trials[n]
			if found {
				n.trials = append(n.trials, t)
				n.acceptedSamples = n.listAcceptedSamples()
			}
			return found
		})
	}
	tester.confirmFacts(filterNodes(leaves, func(n *node) bool { return !n.isAuxiliary && len(n.trials) > 0 }))
}

func listUntriedValues(n *node) (untried []any) {
	for _, value := range valueSearches[n.getScalarKind()].listCandidates(n) {
		if n.findTrial(value) == nil && !slices.Contains(untried, value) {
			untried = append(untried, value)
		}
	}
	return untried
}

// valueTester validates values.
type valueTester struct {
	*prober
	// isolatedCalls is the remaining budget for leaves whose errors cannot be distinguished in a shared call.
	isolatedCalls int
}

// runTrials returns the trial of each subject's value in values, except where the provider did not reach it.
func (v *valueTester) runTrials(batches []*batch, values config) map[*node]trial {
	trials := map[*node]trial{}
	for i := 0; i < len(batches); i++ {
		b := batches[i]
		for n := range b.config {
			// With a truncated path, the error of an invalid sample could be taken for a subject's.
			if n.reportedAt != nil && len(n.trials) > 0 && !n.isValidSample(b.config[n]) {
				delete(b.config, n)
			}
		}
		for _, n := range b.subjects {
			b.config[n] = values[n]
		}
		o := v.validateConfig(b.config)
		if o == nil {
			continue
		}
		messages, ambiguous := v.attributeErrors(o, b.config, b.subjects)
		for _, n := range b.subjects {
			if o.wasValidated(n) && !ambiguous[n] {
				trials[n] = newTrial(values[n], messages[n])
			}
		}
		retried := filterNodes(b.subjects, func(n *node) bool { return ambiguous[n] })
		if len(retried) > 0 && v.isolatedCalls > 0 {
			halves := v.packIntoBatch(requestPresence(retried), 2)
			v.isolatedCalls, batches = v.isolatedCalls-len(halves), append(batches, halves...)
		}
	}
	return trials
}

func removeEchoedValues(messages []string, value any) []string {
	const minEchoLength = 8
	if text, isString := value.(string); isString && len(text) >= minEchoLength {
		for i := range messages {
			messages[i] = strings.ReplaceAll(messages[i], text, echoPlaceholder)
		}
	}
	return messages
}

// errorKey is equal for the leaves whose errors may look the same.
type errorKey struct{ reportedPath, name string }

func getErrorKey(n *node) errorKey { return errorKey{n.getReportedPath(), n.field.Name} }

// confirmFacts states the inferred facts of each leaf whose violating value is also rejected in a configuration that has
// only such values, and no other leaf that could be taken for it.
func (v *valueTester) confirmFacts(leaves []*node) {
	inferred, values := map[*node]model.Facts{}, config{}
	var constrained []*node
	for _, n := range leaves {
		facts, violations := valueSearches[n.getScalarKind()].inferFacts(n)
		if violations == nil {
			n.facts.Probed |= facts.Probed
			continue
		}
		// The model has no constraints on the values of a map.
		if n.field.Type.Kind != model.Map {
			inferred[n], values[n], constrained = facts, violations[0], append(constrained, n)
		}
	}
	trials := v.runTrials(packByKey(v.tree, constrained, v.getCallBudget(), getErrorKey), values)
	for _, n := range constrained {
		if facts := inferred[n]; !trials[n].isAccepted() {
			n.facts.Assign(&facts, valueFacts)
		}
	}
}
