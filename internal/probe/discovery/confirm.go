package discovery

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

var ruleFacts = map[ruleKind]model.FactSet{
	conflictRule: model.ConflictsWithFact, requiredWithRule: model.RequiredWithFact,
	exactlyOneRule: model.ExactlyOneOfFact, atLeastOneRule: model.AtLeastOneOfFact,
}

// confirmRules keeps each rule that the provider also reports for the smallest configuration that breaks it, with
// other values. The fact that an unconfirmed rule belongs to becomes unknown.
func (p *prober) confirmRules() {
	var confirmed, unconfirmed []rule
	for i, r := range slices.Clone(p.rules) {
		if r.isGroup() && len(r.members) < 2 || r.kind == requiredWithRule && r.members[0].containsNode(r.subject) {
			continue
		}
		if i < 4*p.getCallBudget() && p.isRuleReproduced(r) {
			confirmed = append(confirmed, r)
		} else {
			unconfirmed = append(unconfirmed, r)
		}
	}
	for _, r := range confirmed {
		if !slices.ContainsFunc(confirmed, r.isImpliedBy) {
			recordStatedRule(r)
		}
	}
	for _, r := range unconfirmed {
		for _, n := range listStatingNodes(r) {
			markUnknown(n, r)
		}
	}
}

// isImpliedBy reports whether other is a different rule on r's group that is as strict, in the same or an enclosing container.
func (r rule) isImpliedBy(other rule) bool {
	if !r.isGroup() || other.kind != r.kind && other.kind != exactlyOneRule || other.kind == r.kind && other.scope == r.scope {
		return false
	}
	return other.scope.containsNode(r.scope) && slices.Equal(other.members, r.members)
}

// markUnknown keeps a rule that cannot be stated from being recorded as absent.
func markUnknown(n *node, r rule) { n.facts.Probed &^= ruleFacts[r.kind] &^ n.facts.Stated() }

func (p *prober) isRuleReproduced(r rule) bool {
	c := p.newBatch().config
	switch r.kind {
	case conflictRule:
		c.includeNode(r.subject)
		c.includeNode(r.members[0])
	case requiredWithRule:
		c.includeNode(r.subject)
		c.removeSubtree(r.members[0])
	default:
		c.includeNode(r.scope)
		for _, member := range r.members {
			if !member.containsNode(r.scope) {
				c.removeSubtree(member)
			}
		}
	}
	for n := range c {
		c[n] = n.getSample(1)
	}
	o := p.validateConfig(c)
	return o != nil && slices.ContainsFunc(o.rules, func(reported rule) bool {
		// Older SDKs report an empty group of either kind with one message.
		if r.kind == exactlyOneRule && reported.kind == atLeastOneRule {
			reported.kind = exactlyOneRule
		}
		return reported.getKey() == r.getKey()
	})
}

// listStatingNodes returns the nodes whose facts hold r. A conflict is symmetric, whichever side declares it.
func listStatingNodes(r rule) []*node {
	switch r.kind {
	case conflictRule:
		return []*node{r.subject, r.members[0]}
	case requiredWithRule:
		return []*node{r.subject}
	}
	return []*node{r.scope}
}

func recordStatedRule(r rule) {
	for i, n := range listStatingNodes(r) {
		members, origin := r.members, n.parent
		if r.isGroup() {
			origin = n
		} else if i == 1 {
			members = []*node{r.subject}
		}
		if leavesSharedShape(origin, members) {
			markUnknown(n, r)
			continue
		}
		var paths []string
		for _, member := range members {
			paths = append(paths, origin.formatRelativePath(member))
		}
		slices.Sort(paths)
		n.facts.Probed |= ruleFacts[r.kind]
		switch c := n.getConstraints(); r.kind {
		case conflictRule:
			c.ConflictsWith = slices.Sorted(slices.Values(append(c.ConflictsWith, paths...)))
		case requiredWithRule:
			c.RequiredWith = slices.Sorted(slices.Values(append(c.RequiredWith, paths...)))
		case exactlyOneRule:
			c.ExactlyOneOf = slices.SortedFunc(slices.Values(append(c.ExactlyOneOf, paths)), slices.Compare)
		case atLeastOneRule:
			c.AtLeastOneOf = slices.SortedFunc(slices.Values(append(c.AtLeastOneOf, paths)), slices.Compare)
		}
	}
}

// leavesSharedShape reports whether a path from origin to a member would not hold in the other uses of a folded shape.
func leavesSharedShape(origin *node, members []*node) bool {
	for ; origin != nil; origin = origin.parent {
		if origin.isShared && slices.ContainsFunc(members, func(member *node) bool { return member == origin || !origin.containsNode(member) }) {
			return true
		}
	}
	return false
}
