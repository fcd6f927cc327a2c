package discovery

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

// noReply is the error of a plan that crashed the provider, timed out or exceeded the call budget.
const noReply = "no reply"

// planner probes one resource with plans.
type planner struct {
	*prober
	remainingCalls int
	// baseRepairs are the values without which the provider does not plan even the smallest configuration.
	baseRepairs config
	// baselineTriggers are the paths that require replacement when nothing has changed.
	baselineTriggers []string
	// hasDerivedTrigger reports whether an update has named a computed field as a trigger.
	hasDerivedTrigger bool
	// replies holds the reply to each encoded pair of prior state and configuration, because the phases repeat some.
	replies map[string]*plugin.Reply
	// combinedPlan is the result of [planner.planCombinedUpdate], or nil.
	combinedPlan *combinedPlan
	// acceptsPartialPlans is set when no plan succeeds. The framework applies the schema's defaults and triggers before the
	// resource's own plan logic, and returns them beside its error. Such a plan shows what is present, and never what is absent.
	acceptsPartialPlans bool
	// avoidsEmptyBlocks is set after a crash. The SDK represents an empty block as nil, which providers often dereference.
	avoidsEmptyBlocks bool
}

// plan is the outcome of one call.
type plan struct {
	// errorText is empty when the plan succeeded.
	errorText                string
	priorState, plannedState any
	triggers                 []string
	legacyTypeSystem         bool
}

// planFunc plans one experiment in the configuration c.
type planFunc func(c config) *plan

func (p *planner) probePlans() {
	candidates := p.findDefaults()
	if p.isLarge() {
		p.combinedPlan = p.planCombinedUpdate(candidates)
	}
	p.confirmDefaults(candidates)
	// Empty blocks, which only defaults need, cause most crashes.
	p.crashCount, p.consecutiveCrashCount = 0, 0
	p.probeReplacement()
}

func (p *planner) planCreate(c config) *plan { return p.callPlan(nil, c) }

// callPlan plans the change from prior, or a creation if that is nil.
func (p *planner) callPlan(prior, next config) *plan {
	result := &plan{}
	request := plugin.PlanRequest{PriorState: encodedNull, Config: encodeValue(p.buildObject(p.root, next))}
	request.ProposedState = request.Config
	if prior != nil {
		result.priorState = p.buildState(prior)
		request.PriorState, request.ProposedState = encodeValue(result.priorState), encodeValue(p.buildState(next))
	}
	reply := p.getReply(request)
	if reply == nil {
		p.avoidsEmptyBlocks = p.avoidsEmptyBlocks || p.crashCount > 0
		return &plan{errorText: noReply}
	}
	result.errorText, result.triggers, result.legacyTypeSystem = reply.ErrorText(), reply.RequiresReplace, reply.LegacyTypeSystem
	if p.acceptsPartialPlans && !reply.LegacyTypeSystem && len(reply.State) > len(encodedNull) {
		result.errorText = ""
	}
	if result.errorText == "" {
		var err error
		if result.plannedState, err = decodeValue(msgpack.NewDecoder(bytes.NewReader(reply.State))); err != nil {
			result.errorText = err.Error()
		}
	}
	return result
}

// getReply returns nil if the call failed or exceeded the call budget.
func (p *planner) getReply(request plugin.PlanRequest) *plugin.Reply {
	key := string(request.PriorState) + string(request.Config)
	if reply, found := p.replies[key]; found || p.remainingCalls <= 0 {
		return reply
	}
	p.remainingCalls--
	p.replies[key] = p.callProvider(func(ctx context.Context, client *plugin.Client) (*plugin.Reply, error) {
		return client.Plan(ctx, p.owner.Name, request)
	})
	return p.replies[key]
}

func (p *planner) isExhausted() bool { return p.remainingCalls <= 0 || p.hasReachedFailureLimit() }

// completeBatch adds the base repairs to a batch, and a member of each group that has none.
func (p *planner) completeBatch(b *batch) {
	b.allowsConflicts = false
	for _, n := range p.baseRepairs.listNodes() {
		if !slices.Contains(b.subjects, n) && b.tryInclude(n) {
			b.config[n] = p.baseRepairs[n]
		}
	}
	for isChanged := true; isChanged; {
		isChanged = false
		for _, r := range p.rules {
			if r.isGroup() && b.config.hasNode(r.scope) && !slices.ContainsFunc(r.members, b.config.hasNode) {
				isChanged = slices.ContainsFunc(r.members, b.tryInclude) || isChanged
			}
		}
	}
	if p.avoidsEmptyBlocks {
		p.fillEmptyBlocks(b)
	}
}

// findFieldToSet returns a field other than excluded that keeps the block from being empty, or nil if it needs none or has none.
func findFieldToSet(block, excluded *node) *node {
	if block.parent == nil || slices.ContainsFunc(block.children, func(n *node) bool { return n.field.Required }) {
		return nil
	}
	candidates := filterNodes(block.children, func(n *node) bool { return n != excluded })
	if candidates == nil {
		return nil
	}
	return candidates[max(0, slices.IndexFunc(candidates, isLeaf))]
}

// fillEmptyBlocks sets one field in each block that has none, where the batch allows it.
func (p *planner) fillEmptyBlocks(b *batch) {
	for _, n := range p.nodes {
		if n.isContainer() && b.config.hasNode(n) && !slices.ContainsFunc(n.children, b.config.hasNode) {
			if filler := findFieldToSet(n, nil); filler != nil {
				b.tryInclude(filler)
			}
		}
	}
}

// tryFirstBatch avoids the call of [planner.findBaseConfig]: if the first batch of requests can be planned,
// no repair is needed. It returns that plan, or nil.
func (p *planner) tryFirstBatch(requests []request, run func(*batch) *plan) *plan {
	batches := p.packWithConflicts(requests)
	if batches == nil {
		return nil
	}
	p.completeBatch(batches[0])
	p.acceptsPartialPlans = false
	if result := run(batches[0]); result.errorText == "" {
		return result
	}
	return nil
}

// findBaseConfig looks for the repairs with which the smallest configuration can be planned. It returns that plan, or nil.
func (p *planner) findBaseConfig(run planFunc) *plan {
	b := p.newBatch()
	p.completeBatch(b)
	original := maps.Clone(b.config)
	p.acceptsPartialPlans = false
	initialCrashCount := p.crashCount
	if p.timeoutCount > 0 {
		// The call that timed out probably looked up a reference.
		makeUnknown(b, hasStringType)
	}
	result := p.planWithRepairs(b, run)
	if result == nil {
		if p.crashCount > initialCrashCount {
			return nil
		}
		b.config, p.acceptsPartialPlans = original, true
		if result = run(b.config); result.errorText != "" {
			return nil
		}
	}
	for n, value := range b.config {
		if original[n] != value {
			p.baseRepairs[n] = value
		}
	}
	return result
}

// planWithRepairs returns nil if the plan fails even after the fields that are not under test have been adjusted to the errors.
func (p *planner) planWithRepairs(b *batch, run planFunc) *plan {
	original := maps.Clone(b.config)
	result := run(b.config)
	for _, repair := range []func(*batch, string){p.setMentionedNodes, p.setMentionedNodes, p.setMentionedNodes, p.makeMentionedUnknown, nil} {
		// A provider that rejected its settings crashes for lack of an API client, whatever the values.
		if result.errorText == "" || p.isExhausted() || result.errorText == noReply && p.session.configureError != "" {
			break
		}
		before := maps.Clone(b.config)
		if repair == nil {
			b.config = original
			makeUnknown(b, hasStringType)
		} else {
			repair(b, result.errorText)
		}
		if !maps.Equal(before, b.config) {
			result = run(b.config)
		}
	}
	if result.errorText != "" {
		return nil
	}
	return result
}

// findMentionedNodes returns the fields that an error names, in the containers that the batch has.
func (p *planner) findMentionedNodes(b *batch, errorText string) []*node {
	words := splitWords(normalizePaths(errorText))
	return p.selectNodes(func(n *node) bool {
		return (words[n.path] || words[n.field.Name] && b.config.hasNode(n.parent)) && !slices.Contains(b.subjects, n)
	})
}

// setMentionedNodes sets each field that the error names, to a value that the error names where there is one.
func (p *planner) setMentionedNodes(b *batch, errorText string) {
	words := splitWords(errorText)
	for _, n := range p.findMentionedNodes(b, errorText) {
		wasSet := b.config.hasNode(n)
		if !b.tryInclude(n) || n.isContainer() {
			continue
		}
		allowed, _ := listAllowedStrings(n)
		index := slices.IndexFunc(allowed, func(value string) bool { return value != "" && value != b.config[n] && words[value] })
		switch {
		case n.getScalarKind() == model.Bool:
			b.config[n] = !wasSet || strings.Contains(errorText, "true") || strings.Contains(errorText, "enabled")
		case n.getScalarKind() == model.String && index >= 0:
			b.config[n] = allowed[index]
		case wasSet && b.config[n] == n.getSample(0):
			b.config[n] = n.getSample(1)
		}
	}
}

func (p *planner) makeMentionedUnknown(b *batch, errorText string) {
	mentioned := p.findMentionedNodes(b, errorText)
	makeUnknown(b, func(n *node) bool { return slices.Contains(mentioned, n) })
}

func hasStringType(n *node) bool { return n.field.Type.Kind == model.String }

// makeUnknown leaves out the fields inside sets, where an unknown value would change the whole set.
func makeUnknown(b *batch, keep func(*node) bool) {
	for n := range b.config {
		if isLeaf(n) && n.enclosingSet == nil && !slices.Contains(b.subjects, n) && keep(n) {
			b.config[n] = unknown{}
		}
	}
}
