package discovery

import (
	"reflect"
	"slices"

	"github.com/schemagen/schemagen/model"
)

// combinedPlan is one update of a large resource that does the work of four plans: it confirms the defaults, the
// triggers and the other leaves, and it adds every container. What it does not show gets the usual plans.
type combinedPlan struct {
	*plan
	// changed holds the nodes that the update changes or adds.
	changed map[*node]bool
	// omittedNodes lists the candidates for a default whose planned value is not that of the prior state.
	omittedNodes []*node
}

// planCombinedUpdate omits the candidates for a default, makes a [forwardChange] to the other top-level leaves,
// and adds the containers with their other leaves. It returns nil if that cannot be planned.
func (p *planner) planCombinedUpdate(candidates map[*node]model.Value) *combinedPlan {
	omitted := p.selectNodes(func(n *node) bool { return candidates[n] != "" })
	present := p.selectNodes(func(n *node) bool { return candidates[n] == "" && canChange(n, !p.usesFramework) })
	batches := p.packWithConflicts(append(p.requestAbsence(omitted), requestPresence(present)...))
	if batches == nil || p.acceptsPartialPlans || p.hasFailed {
		return nil
	}
	b := batches[0]
	p.completeBatch(b)
	prior, next := p.buildUpdate(b.config, filterNodes(b.subjects, b.config.hasNode), forwardChange)
	for _, n := range omitted {
		if prior[n] = n.getSample(0); formatValue(prior[n]) == candidates[n] {
			prior[n] = n.getSample(1)
		}
	}
	combined := &combinedPlan{plan: p.callPlan(prior, next), changed: map[*node]bool{}}
	if combined.errorText != "" {
		return nil
	}
	for _, n := range b.subjects {
		combined.changed[n] = true
	}
	combined.omittedNodes = slices.DeleteFunc(omitted, func(n *node) bool {
		before, _ := lookUpValue(combined.priorState, n)
		after, _ := lookUpValue(combined.plannedState, n)
		return !combined.changed[n] || reflect.DeepEqual(before, after)
	})
	return combined
}

// getCombinedVerdict returns [notPlanned] for a node that the combined plan does not change.
func (p *planner) getCombinedVerdict(n *node) verdict {
	if p.combinedPlan == nil || !p.combinedPlan.changed[n] {
		return notPlanned
	}
	return p.evaluatePlan(p.combinedPlan.plan, n)
}

// confirmWithCombined returns the verdicts of the combined plan that agree with first.
func (p *planner) confirmWithCombined(first map[*node]verdict) map[*node]verdict {
	agreeing := map[*node]verdict{}
	for n, expected := range first {
		if v := p.getCombinedVerdict(n); v == expected && v != replacedIndirectly || expected == updatedInPlace && v == changeSuppressed {
			agreeing[n] = v
		}
	}
	return agreeing
}

// applyCombinedToContainers states the fact for each container that the combined plan adds in place. It returns those that need a plan.
func (p *planner) applyCombinedToContainers() (remaining []*node) {
	for _, n := range p.selectNodes((*node).isContainer) {
		if p.getCombinedVerdict(n) != updatedInPlace {
			remaining = append(remaining, n)
			continue
		}
		n.facts.Replaces, n.facts.Probed = model.No, n.facts.Probed|model.ReplacesFact
	}
	return remaining
}
