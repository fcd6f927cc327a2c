package discovery

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/schemagen/schemagen/model"
)

type ruleKind uint8

const (
	conflictRule ruleKind = iota
	requiredWithRule
	exactlyOneRule
	atLeastOneRule
)

// rule is a constraint among fields.
type rule struct {
	kind ruleKind
	// subject is the field whose validator reported the rule. It is nil for a group that the owner validates.
	subject *node
	// scope is the container in which a group applies.
	scope *node
	// members is a sorted group, or the one field that the subject conflicts with or requires.
	members []*node
}

func (r rule) isGroup() bool { return r.kind == exactlyOneRule || r.kind == atLeastOneRule }

// getKey is equal for the reports of one rule from each of its fields.
func (r rule) getKey() string {
	nodes := append([]*node{r.scope}, r.members...)
	if !r.isGroup() {
		nodes[0] = r.subject
	}
	if r.kind == conflictRule {
		slices.SortFunc(nodes, compareNodes)
	}
	key := []byte{byte(r.kind)}
	for _, n := range nodes {
		key = fmt.Append(key, " ", n.index)
	}
	return string(key)
}

func sortMembers(members []*node) []*node {
	slices.SortFunc(members, compareNodes)
	return slices.Compact(members)
}

func expandFieldRule(kind ruleKind, subject *node, members []*node) (rules []rule) {
	group := rule{kind: kind, subject: subject, scope: subject.parent}
	if group.isGroup() {
		// A validator on an object lists the object's own fields.
		if slices.ContainsFunc(members, func(member *node) bool { return member != subject && subject.containsNode(member) }) {
			group.scope, group.subject = subject, nil
		} else {
			members = append(members, subject)
		}
		group.members = sortMembers(members)
		return []rule{group}
	}
	for _, member := range members {
		if member != subject {
			rules = append(rules, rule{kind: kind, subject: subject, members: []*node{member}})
		}
	}
	return rules
}

func expandOwnerRule(kind ruleKind, root *node, members []*node) (rules []rule) {
	group := rule{kind: kind, scope: root, members: sortMembers(members)}
	if group.isGroup() {
		return []rule{group}
	}
	for _, subject := range group.members {
		rules = append(rules, expandFieldRule(kind, subject, group.members)...)
	}
	return rules
}

func (p *prober) recordRule(r rule) {
	key := r.getKey()
	if p.ruleKeys[key] || len(r.members) == 0 {
		return
	}
	if p.ruleKeys == nil {
		p.ruleKeys = map[string]bool{}
	}
	p.ruleKeys[key], p.rules = true, append(p.rules, r)
	exclusive := r.members
	switch r.kind {
	case atLeastOneRule:
		return
	case requiredWithRule:
		r.subject.requires = append(r.subject.requires, r.members[0])
		return
	case conflictRule:
		exclusive = []*node{r.subject, r.members[0]}
	}
	for _, n := range exclusive {
		for _, other := range exclusive {
			if !n.containsNode(other) && !other.containsNode(n) && !slices.Contains(n.excludes, other) {
				n.excludes = append(n.excludes, other)
			}
		}
	}
}

// probeRules finds the cross-field rules, and marks the nodes whose rules are all known.
func (p *prober) probeRules() {
	p.probeExclusions()
	if p.validateConfig(p.newBatch().config) != nil {
		p.root.facts.Probed |= model.AtLeastOneOfFact
	}
	for _, level := range groupByDepth(p.selectNodes(isAnyNode), func(n *node) int { return p.findRuleUnit(n).depth }) {
		// Fields in different batches are already separated, so each batch has codes of its own.
		for _, b := range p.packAllRequests(requestPresenceAlone(level)) {
			p.probeRequirements(b.subjects)
		}
	}
	for _, n := range append(p.selectNodes((*node).isContainer), p.root) {
		if !slices.ContainsFunc(n.children, func(child *node) bool {
			return !child.isUnconfigurable && !child.isAuxiliary && !child.facts.Probed.Has(model.ConflictsWithFact)
		}) {
			n.facts.Probed |= model.ExactlyOneOfFact
		}
	}
}

// probeExclusions validates each field together with all others that it is not known to exclude, until that
// reports nothing new. The SDK reports one conflict of a field at a time, and nothing inside a block that has one.
func (p *prober) probeExclusions() {
	pending := p.selectNodes(isAnyNode)
	for remainingCalls := 2 * p.getCallBudget(); len(pending) > 0 && remainingCalls > 0; remainingCalls-- {
		excluded := listExcludedNodes(pending[0])
		c := config{}
		for _, n := range p.nodes {
			if !n.isUnconfigurable && c.hasNode(n.parent) && !slices.Contains(excluded, n) {
				c[n] = n.getSample(0)
			}
		}
		// The call is conclusive for each field that is known to exclude everything that was left out.
		tested := filterNodes(pending, func(n *node) bool {
			own := listExcludedNodes(n)
			return c.hasNode(n) && !slices.ContainsFunc(excluded, func(other *node) bool { return !slices.Contains(own, other) })
		})
		ruleCount := len(p.rules)
		o := p.validateConfig(c)
		if o == nil {
			return
		}
		for _, n := range tested {
			if o.wasValidated(n) {
				n.facts.Probed |= model.ConflictsWithFact
			}
		}
		if len(p.rules) == ruleCount {
			pending = pending[1:]
		}
		pending = filterNodes(pending, func(n *node) bool { return !n.isUnconfigurable && !n.facts.Probed.Has(model.ConflictsWithFact) })
	}
}

// listExcludedNodes returns the fields that n or an ancestor excludes.
func listExcludedNodes(n *node) (excluded []*node) {
	for ; n != nil; n = n.parent {
		excluded = append(excluded, n.excludes...)
	}
	return excluded
}

// probeRequirements finds what the fields of the units of one depth require, and the groups that are empty when one of them is an empty block.
// Each field is set in the calls that its unit's code selects. No code contains another, so each unit is set without each other at least once.
func (p *prober) probeRequirements(level []*node) {
	isCoded := func(n *node) bool { return !n.field.Required || p.findRuleUnit(n) != n }
	coded := filterNodes(level, isCoded)
	unitIndexes := map[*node]int{}
	for _, n := range coded {
		if _, found := unitIndexes[p.findRuleUnit(n)]; !found {
			unitIndexes[p.findRuleUnit(n)] = len(unitIndexes)
		}
	}
	codes, width := buildSeparatingCodes(len(unitIndexes))
	missed := map[*node]bool{}
	for bit := range width {
		selected := filterNodes(coded, func(n *node) bool { return codes[unitIndexes[p.findRuleUnit(n)]]>>bit&1 != 0 })
		if bit == 0 {
			selected = append(selected, filterNodes(level, func(n *node) bool { return !isCoded(n) })...)
		}
		maps.Copy(missed, p.validatePresence(selected))
	}
	for _, n := range level {
		if !missed[n] {
			n.facts.Probed |= model.RequiredWithFact | model.AtLeastOneOfFact
		}
	}
}

// findRuleUnit returns n, or the outermost set or list of several blocks above it. The SDK rejects a schema in
// which a rule names a field inside one of those, so its fields need no calls that separate them from each other.
func (p *prober) findRuleUnit(n *node) *node {
	unit := n
	for block := n.parent; block != p.root && !p.usesFramework; block = block.parent {
		if f := block.field; f.Syntax == model.Block && (f.Type.Kind == model.Set || f.Type.Kind == model.List && f.MaxItems != 1) {
			unit = block
		}
	}
	return unit
}

// validatePresence validates configurations that set the nodes, and returns those that the provider did not reach.
func (p *prober) validatePresence(nodes []*node) (missed map[*node]bool) {
	const maxAttemptCount = 4
	missed = map[*node]bool{}
	for attempt := 0; attempt < maxAttemptCount && len(nodes) > 0; attempt++ {
		ruleCount := len(p.rules)
		requests := requestPresence(nodes)
		if attempt == 0 {
			// A field that one rule brings in would hide another rule that requires it too.
			requests = requestPresenceAlone(nodes)
		}
		for _, b := range p.packAllRequests(requests) {
			o := p.validateConfig(b.config)
			for _, n := range b.subjects {
				missed[n] = o == nil || !o.wasValidated(n)
			}
		}
		if attempt > 0 && len(p.rules) == ruleCount {
			break
		}
		nodes = filterNodes(nodes, func(n *node) bool { return missed[n] })
	}
	maps.DeleteFunc(missed, func(_ *node, isMissed bool) bool { return !isMissed })
	return missed
}

// buildSeparatingCodes returns count codes of the least width, each with the same number of bits set.
func buildSeparatingCodes(count int) (codes []uint, width int) {
	for width = 1; ; width++ {
		codes = codes[:0]
		for code := uint(1); code < 1<<width && len(codes) < count; code++ {
			if bits.OnesCount(code) == max(1, width/2) {
				codes = append(codes, code)
			}
		}
		if len(codes) == count {
			return codes, width
		}
	}
}
