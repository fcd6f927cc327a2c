package pulumi

// FindStrongComponents numbers the nodes of a graph so that two share a number when each leads to the other.
func FindStrongComponents[N comparable](nodes []N, edges func(from N, follow func(N))) map[N]int {
	order, component := make(map[N]int, len(nodes)), make(map[N]int, len(nodes))
	var open []N
	// visit returns the earliest open node that n leads to, as in Tarjan's algorithm.
	var visit func(n N) int
	visit = func(n N) int {
		at, depth := len(order)+1, len(open)
		order[n], open = at, append(open, n)
		earliest := at
		edges(n, func(next N) {
			if order[next] == 0 {
				earliest = min(earliest, visit(next))
			} else if component[next] == 0 {
				earliest = min(earliest, order[next])
			}
		})
		if earliest == at {
			for _, member := range open[depth:] {
				component[member] = at
			}
			open = open[:depth]
		}
		return earliest
	}
	for _, n := range nodes {
		if order[n] == 0 {
			visit(n)
		}
	}
	return component
}
