package discovery

import (
	"slices"
	"sync"
	"time"

	"github.com/schemagen/schemagen/internal/probe/plugin"
	"github.com/schemagen/schemagen/model"
)

const (
	// maxCrashCount is the number of crashes after which an owner gets no more calls of that phase.
	maxCrashCount = 4
	// maxConsecutiveCrashCount ends a phase sooner, because each restart of a large provider costs as much as a thousand calls.
	maxConsecutiveCrashCount = 3
	// maxTimeoutCount allows one retry with unknown values, which a provider cannot look up in its API.
	maxTimeoutCount = 2
	// fieldCallBudget bounds one phase's confirming calls times the owner's fields, because a call costs in proportion to those.
	fieldCallBudget = 60_000
	minCallBudget   = 4
	// largeOwnerSize is the number of fields from which the number of plans dominates the cost: the SDK copies the schema for each.
	largeOwnerSize = 1000
	// largeShapeSize is the number of fields from which shapes of one name and structure are taken to have one definition.
	largeShapeSize = 20
)

// probeOwners returns a prober with the facts of each of the package's owners at indexes.
// Their validations are concurrent, which saves most of the system calls and context switches on both sides.
// After a failure they are repeated one at a time, so that it has one cause. Plans, which fail more often, are never concurrent.
func probeOwners(pkg *model.Package, indexes []int, s *session) []*prober {
	probers := make([]*prober, len(indexes))
	if len(indexes) > 1 {
		var validations sync.WaitGroup
		shared := s.share()
		for i, index := range indexes {
			validations.Go(func() { probers[i] = validateOwner(pkg, pkg.Owners[index], shared) })
		}
		validations.Wait()
		if slices.ContainsFunc(probers, func(p *prober) bool { return p.hasFailed }) {
			s.closeProcess()
			clear(probers)
		}
	}
	for i, index := range indexes {
		if probers[i] == nil {
			probers[i] = validateOwner(pkg, pkg.Owners[index], s)
		}
		p := probers[i]
		p.session = s
		p.probePlans()
		// A trigger on a container extends to the fields inside it, so uses that differ in that cannot share their facts.
		if !p.owner.Folded() && slices.ContainsFunc(p.nodes, hasOtherTriggerThanRepresentative) {
			p.tree, p.rules, p.ruleKeys = buildTree(p.owner, func(*node) bool { return false }), nil, nil
			p.probeValidators()
			p.probePlans()
		}
	}
	return probers
}

func hasOtherTriggerThanRepresentative(n *node) bool {
	return n.representative != nil && n.facts.Replaces != n.representative.facts.Replaces
}

// validateOwner returns a prober with the facts that validation shows.
func validateOwner(pkg *model.Package, owner *model.Owner, s *session) *prober {
	p := &prober{tree: buildTree(owner, func(*node) bool { return owner.Folded() }), pkg: pkg, owner: owner, session: s, validations: map[string]*plugin.Reply{}}
	p.detectFramework()
	if p.usesFramework && !owner.Folded() {
		p.tree = buildTree(owner, isLargeShapeInSet)
	}
	p.probeValidators()
	return p
}

// isLargeShapeInSet selects the containers that cost the framework most: it converts a set's whole element for each value inside it.
func isLargeShapeInSet(container *node) bool {
	return container.enclosingSet != nil && container.field.Shape().Size >= largeShapeSize
}

// prober probes one owner.
type prober struct {
	*tree
	pkg     *model.Package
	owner   *model.Owner
	session *session

	// rules are those that the provider has reported, in order of discovery.
	rules    []rule
	ruleKeys map[string]bool
	// validations holds the reply to each encoded configuration, because the phases repeat some.
	validations map[string]*plugin.Reply
	// hasGeneralError and hasFieldError report whether any validation gave an error about no field, and about one.
	hasGeneralError, hasFieldError bool
	// usesFramework is set by [prober.detectFramework].
	usesFramework bool
	// hasUnreliablePaths indicates that the paths of diagnostics must be truncated; see [getReliableDepth].
	hasUnreliablePaths bool

	// crashCount and timeoutCount count the failed calls of the current phase. Planning has one timeoutCount for both its phases.
	crashCount, consecutiveCrashCount, timeoutCount int
	hasFailed                                       bool
}

func (p *prober) probeValidators() {
	p.detectUnreliablePaths()
	p.probeRules()
	p.probeValues()
	p.probeSizes()
	p.confirmRules()
	p.probeDeprecations()
	if p.hasGeneralError && !p.hasFieldError {
		// The provider may have failed before it ran any validator, so their silence shows nothing.
		for _, n := range append(p.selectNodes(isAnyNode), p.root) {
			n.facts.Probed &= n.facts.Stated()
		}
	}
}

func (p *prober) probePlans() {
	if p.owner.Kind != model.Resource || !p.session.options.Process.IsIsolated {
		return
	}
	p.crashCount, p.consecutiveCrashCount, p.timeoutCount = 0, 0, 0
	(&planner{prober: p, baseRepairs: config{}, replies: map[string]*plugin.Reply{}, remainingCalls: 4*p.getCallBudget() + 16}).probePlans()
}

// callProvider returns nil if the call failed.
func (p *prober) callProvider(call callFunc) *plugin.Reply {
	if p.hasReachedFailureLimit() {
		return nil
	}
	reply, err := p.session.callProvider(p.session.options.CallTimeout+time.Duration(p.owner.Body.Size)*time.Millisecond, call)
	switch {
	case err == nil:
		p.consecutiveCrashCount = 0
		return reply
	case plugin.IsTimeout(err):
		p.timeoutCount, p.hasFailed = p.timeoutCount+1, true
	case plugin.IsDisconnected(err):
		p.crashCount, p.consecutiveCrashCount, p.hasFailed = p.crashCount+1, p.consecutiveCrashCount+1, true
	}
	return nil
}

func (p *prober) hasReachedFailureLimit() bool {
	return p.hasFailed && p.session.isShared || p.crashCount >= maxCrashCount ||
		p.consecutiveCrashCount >= maxConsecutiveCrashCount || p.timeoutCount >= maxTimeoutCount
}

func (p *prober) isLarge() bool { return p.owner.Body.Size >= largeOwnerSize }

func (p *prober) getCallBudget() int {
	return max(minCallBudget, fieldCallBudget/max(1, p.owner.Body.Size))
}
