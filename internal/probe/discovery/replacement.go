package discovery

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// changeMode specifies how an update changes its subjects. A container is always added.
type changeMode uint8

const (
	forwardChange changeMode = iota
	reverseChange
	// unknownChange passes the validation and normalisation that may reject or hide a change between samples.
	unknownChange
)

// verdict is what one plan shows about one changed field.
type verdict uint8

const (
	// notPlanned means that no plan succeeded.
	notPlanned verdict = iota
	// changeSuppressed means that the plan discards the change.
	changeSuppressed
	updatedInPlace
	// replacedIndirectly means that a trigger may be due to the field, and does not name it.
	replacedIndirectly
	replacedDirectly
)

func (p *planner) planUpdate(c config, subjects []*node, mode changeMode) *plan {
	return p.callPlan(p.buildUpdate(c, subjects, mode))
}

// buildUpdate returns the configurations before and after a change to the subjects.
func (p *planner) buildUpdate(c config, subjects []*node, mode changeMode) (prior, next config) {
	prior, next = maps.Clone(c), maps.Clone(c)
	for n, value := range prior {
		if value == (unknown{}) {
			prior[n] = n.getSample(0)
		}
	}
	for _, n := range subjects {
		switch {
		case n.isContainer():
			prior.removeSubtree(n)
		case p.timeoutCount > 0 && n.depth == 1 && n.field.Required && n.field.Type.Kind == model.String:
			// The call that timed out probably looked up a reference such as this one.
			next[n] = unknown{}
		case mode == forwardChange:
			next[n] = n.getSample(1)
		case mode == reverseChange:
			prior[n] = n.getSample(1)
		default:
			next[n] = unknown{}
		}
	}
	maps.DeleteFunc(prior, func(n *node, _ any) bool { return n.field.WriteOnly })
	return prior, next
}

// evaluatePlan returns the verdict on n, one of the plan's subjects.
func (p *planner) evaluatePlan(result *plan, n *node) verdict {
	if slices.Contains(result.triggers, n.path) {
		// The SDK adds id to any other trigger, and whenever it is unknown.
		if planned, _ := lookUpValue(result.plannedState, n); result.legacyTypeSystem && n.path == "id" && (len(result.triggers) > 1 || planned == unknown{}) {
			return changeSuppressed
		}
		return replacedDirectly
	}
	for _, trigger := range result.triggers {
		// The SDK names a set for its contents, and a provider may name a computed field that it derives from n.
		if strings.HasPrefix(n.path, trigger+".") || result.legacyTypeSystem && p.isDerivedField(trigger) && !slices.Contains(p.baselineTriggers, trigger) {
			return replacedIndirectly
		}
	}
	// The plan never shows a write-only value, and the SDK handles timeouts outside it.
	if n.field.WriteOnly || result.legacyTypeSystem && (n.path == "timeouts" || n.parent.path == "timeouts") {
		return updatedInPlace
	}
	prior, _ := lookUpValue(result.priorState, n)
	planned, found := lookUpValue(result.plannedState, n)
	if !found || reflect.DeepEqual(prior, planned) || n.isContainer() && (planned == nil || isEmptyValue(planned)) {
		return changeSuppressed
	}
	return updatedInPlace
}

func (p *planner) isDerivedField(path string) bool {
	f := p.owner.Body.Field(path)
	return f != nil && !f.IsInput() && path != "id"
}

// getTriggerScope returns the container within which an indirect trigger may be due to any changed field.
func (p *planner) getTriggerScope(n *node) *node {
	if p.hasDerivedTrigger {
		return p.root
	}
	for n.depth > 1 {
		n = n.parent
	}
	return n
}

// collectVerdicts changes the subjects of each batch, and returns a verdict on each.
func (p *planner) collectVerdicts(batches []*batch, mode changeMode) map[*node]verdict {
	verdicts := map[*node]verdict{}
	var retried []*node
	e := experiment{
		buildRequests: requestPresence,
		runPlan:       func(c config, subjects []*node) *plan { return p.planUpdate(c, subjects, mode) },
		recordPlan: func(result *plan, b *batch) {
			p.hasDerivedTrigger = p.hasDerivedTrigger || slices.ContainsFunc(result.triggers, p.isDerivedField)
			hasConflict := !p.isLarge() && b.hasConflict()
			for _, n := range b.subjects {
				// A provider may ignore a field in favour of one that it excludes.
				if verdicts[n] = p.evaluatePlan(result, n); verdicts[n] == changeSuppressed && hasConflict {
					retried = append(retried, n)
				}
			}
		},
	}
	p.runWithBisection(e, batches)
	p.runWithBisection(e, p.packAllRequests(requestPresence(retried)))
	return verdicts
}

// collectVerdictsOnce is collectVerdicts without a further plan for a batch that fails.
func (p *planner) collectVerdictsOnce(batches []*batch, mode changeMode) map[*node]verdict {
	verdicts := map[*node]verdict{}
	for _, b := range batches {
		p.completeBatch(b)
		if result := p.planUpdate(b.config, b.subjects, mode); result.errorText == "" {
			for _, n := range b.subjects {
				verdicts[n] = p.evaluatePlan(result, n)
			}
		}
	}
	return verdicts
}

// canChange reports whether the leaf n has two samples that can be planned.
// The SDK plans any value, while the framework's custom types reject an invalid one.
func canChange(n *node, isLegacy bool) bool {
	return isLegacy || len(n.trials) == 0 || n.isValidSample(n.getSample(1))
}

// probeReplacement plans updates that change many fields at once: every leaf, then every container.
func (p *planner) probeReplacement() {
	isLegacy, mode := !p.usesFramework, forwardChange
	if p.combinedPlan != nil {
		mode = reverseChange
	}
	isChangeableLeaf := func(n *node) bool { return isLeaf(n) && canChange(n, isLegacy) }
	first := p.tryFirstBatch(requestPresence(p.selectNodes(isChangeableLeaf)), func(b *batch) *plan { return p.planUpdate(b.config, b.subjects, mode) })
	// Only a plan without changes shows whether a derived trigger is due to a change.
	if first == nil || slices.ContainsFunc(first.triggers, p.isDerivedField) {
		if first = p.findBaseConfig(func(c config) *plan { return p.planUpdate(c, nil, forwardChange) }); first == nil {
			return
		}
		p.baselineTriggers = first.triggers
	}
	isLegacy = first.legacyTypeSystem
	undecided := p.testChanges(p.selectNodes(isChangeableLeaf), mode)
	undecided = append(undecided, p.selectNodes(func(n *node) bool { return isLeaf(n) && !canChange(n, isLegacy) })...)
	containers := p.testChanges(p.applyCombinedToContainers(), forwardChange)
	p.testWithDiscriminators(append(p.testChanges(undecided, unknownChange), containers...))
}

// testWithDiscriminators retries the nodes of each block that the provider may ignore
// unless a sibling selects it, as type = "fixed-response" selects the block fixed_response.
func (p *planner) testWithDiscriminators(undecided []*node) {
	base := p.baseRepairs
	defer func() { p.baseRepairs = base }()
	for _, block := range p.selectNodes((*node).isContainer) {
		inside := filterNodes(undecided, func(n *node) bool { return n.facts.Replaces == model.Unknown && block.containsNode(n) })
		if inside == nil {
			continue
		}
		if discriminator, value := findDiscriminator(block); discriminator != nil {
			p.baseRepairs = maps.Clone(base)
			p.baseRepairs[discriminator] = value
			p.testChanges(filterNodes(inside, isLeaf), forwardChange)
			p.testChanges(filterNodes(inside, (*node).isContainer), forwardChange)
		}
	}
}

// findDiscriminator returns a sibling of block, and an allowed value of it that is part of the block's name.
func findDiscriminator(block *node) (discriminator *node, value string) {
	separators := strings.NewReplacer("_", "", "-", "")
	name := separators.Replace(block.field.Name)
	for _, sibling := range block.parent.children {
		allowed, _ := listAllowedStrings(sibling)
		for _, candidate := range allowed {
			if sibling.getScalarKind() == model.String && len(candidate) > len(value) && strings.HasPrefix(name, separators.Replace(strings.ToLower(candidate))) {
				discriminator, value = sibling, candidate
			}
		}
	}
	return discriminator, value
}

// testChanges states the fact for each node whose two plans agree. It returns those whose change could not be planned.
func (p *planner) testChanges(nodes []*node, mode changeMode) (undecided []*node) {
	first := p.collectVerdicts(p.packWithConflicts(requestPresence(nodes)), mode)
	second := p.confirmVerdicts(nodes, first, mode)
	for _, n := range nodes {
		switch {
		case first[n] >= replacedIndirectly && second[n] >= replacedIndirectly:
			n.facts.Replaces = model.Yes
		case first[n] == updatedInPlace && second[n] != replacedDirectly, first[n] == replacedIndirectly && second[n] == updatedInPlace:
			if !p.acceptsPartialPlans {
				n.facts.Replaces = model.No
			}
		case first[n] <= changeSuppressed || first[n] == replacedIndirectly:
			undecided = append(undecided, n)
		}
		if n.facts.Replaces != model.Unknown {
			n.facts.Probed |= model.ReplacesFact
		}
	}
	return undecided
}

// confirmVerdicts returns the verdicts of a second plan on the nodes, whose first plan had that mode.
func (p *planner) confirmVerdicts(nodes []*node, first map[*node]verdict, mode changeMode) map[*node]verdict {
	second := map[*node]verdict{}
	if mode == reverseChange {
		second = p.confirmWithCombined(first)
	}
	selectByVerdict := func(v verdict) []*node {
		return filterNodes(nodes, func(n *node) bool { return first[n] == v && second[n] == notPlanned })
	}
	// The opposite change shows a trigger that depends on the direction, such as a disk that can only grow.
	opposite := map[changeMode]changeMode{forwardChange: reverseChange, reverseChange: forwardChange, unknownChange: unknownChange}[mode]
	confirmsInPlace := mode != unknownChange && len(nodes) > 0 && isLeaf(nodes[0])
	if confirmsInPlace {
		// Bisection comes after the triggers, because its crashes can end the phase.
		maps.Copy(second, p.collectVerdictsOnce(p.packWithConflicts(requestPresence(selectByVerdict(updatedInPlace))), opposite))
	}
	// The triggers change without the other fields, so that one which another field causes does not appear again.
	maps.Copy(second, p.collectVerdicts(p.packAllRequests(requestPresence(selectByVerdict(replacedDirectly))), opposite))
	ambiguous := filterNodes(nodes, func(n *node) bool { return first[n] == replacedDirectly && second[n] == replacedIndirectly })
	maps.Copy(second, p.collectVerdicts(p.packIntoBatch(requestPresence(ambiguous), p.getCallBudget()), opposite))
	if confirmsInPlace {
		maps.Copy(second, p.collectVerdicts(p.packWithConflicts(requestPresence(selectByVerdict(updatedInPlace))), opposite))
	}
	maps.Copy(second, p.collectVerdicts(packByKey(p.tree, selectByVerdict(replacedIndirectly), len(nodes), p.getTriggerScope), mode))
	unconfirmed := filterNodes(nodes, func(n *node) bool {
		return first[n] == replacedDirectly && (second[n] == notPlanned || second[n] == changeSuppressed)
	})
	maps.Copy(second, p.collectVerdicts(p.packAllRequests(requestPresence(unconfirmed)), mode))
	return second
}
