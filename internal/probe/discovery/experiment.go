package discovery

// experiment is one kind of plan that tests many nodes at once.
type experiment struct {
	buildRequests func([]*node) []request
	runPlan       func(c config, subjects []*node) *plan
	// recordPlan receives each successful plan.
	recordPlan func(result *plan, b *batch)
}

// splitBatch separates the subjects that the error names from the others. Failing that, it halves them.
func (p *planner) splitBatch(e experiment, b *batch, errorText string) []*batch {
	words := splitWords(normalizePaths(errorText))
	var named, others []*node
	for _, n := range b.subjects {
		if words[n.path] {
			named = append(named, n)
		} else {
			others = append(others, n)
		}
	}
	if named == nil || others == nil {
		return p.packIntoBatch(e.buildRequests(b.subjects), 2)
	}
	return append(p.packAllRequests(e.buildRequests(others)), p.packAllRequests(e.buildRequests(named))...)
}

// runWithBisection runs e on each batch. It splits one that fails, so that a field that the provider rejects costs only its own fact.
func (p *planner) runWithBisection(e experiment, batches []*batch) {
	for _, b := range batches {
		if p.isExhausted() {
			return
		}
		p.completeBatch(b)
		run := func(c config) *plan { return e.runPlan(c, b.subjects) }
		if len(b.subjects) > 1 {
			if result := run(b.config); result.errorText == "" {
				e.recordPlan(result, b)
			} else {
				p.runWithBisection(e, p.splitBatch(e, b, result.errorText))
			}
		} else if result := p.planWithRepairs(b, run); result != nil {
			e.recordPlan(result, b)
		}
	}
}
