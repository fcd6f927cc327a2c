package discovery

import (
	"maps"
	"slices"
)

// config holds the fields that a configuration sets. A container has one element, and the value true.
// A leaf has a string, a float64, a bool or [unknown], which the encoder wraps in the field's collections.
// In a validation, any collection may have a [sizedValue].
type config map[*node]any

// unknown is a value that is known only after apply.
type unknown struct{}

func (c config) hasNode(n *node) bool {
	_, found := c[n]
	return found || n.parent == nil
}

func (c config) listNodes() []*node { return slices.SortedFunc(maps.Keys(c), compareNodes) }

// removeSubtree unsets n and its descendants.
func (c config) removeSubtree(n *node) {
	if c.hasNode(n) {
		delete(c, n)
		for _, child := range n.children {
			c.removeSubtree(child)
		}
	}
}

// includeNode sets n to a sample, with its ancestors and everything that they and n require.
func (c config) includeNode(n *node) {
	if _, found := c[n]; found {
		return
	}
	c.includeOnlyNode(n)
	for _, required := range n.requires {
		c.includeNode(required)
	}
}

// includeOnlyNode is include without the fields that only n's own rules require.
func (c config) includeOnlyNode(n *node) {
	c[n] = n.getSample(0)
	if n.parent != nil {
		c.includeNode(n.parent)
	}
	for _, child := range n.children {
		if child.field.Required {
			c.includeNode(child)
		}
	}
}

// request is what one experiment needs from a configuration.
type request struct {
	// subject is the node under test.
	subject                   *node
	presentNodes, absentNodes []*node
	// omitsRequirements leaves out the fields that the rules of those in present require.
	omitsRequirements bool
}

func requestPresence(nodes []*node) []request {
	requests := make([]request, len(nodes))
	for i, n := range nodes {
		requests[i] = request{subject: n, presentNodes: []*node{n}}
	}
	return requests
}

// requestPresenceAlone is requestPresence without the fields that the nodes' own rules require.
func requestPresenceAlone(nodes []*node) []request {
	requests := requestPresence(nodes)
	for i := range requests {
		requests[i].omitsRequirements = true
	}
	return requests
}

// batch is one configuration that satisfies several requests.
type batch struct {
	config         config
	forbiddenNodes map[*node]bool
	subjects       []*node
	// allowsConflicts lets the configuration have fields that exclude each other.
	allowsConflicts bool
}

// hasConflict reports whether the configuration has fields that exclude each other.
func (b *batch) hasConflict() bool {
	for n := range b.config {
		if slices.ContainsFunc(n.excludes, b.config.hasNode) {
			return true
		}
	}
	return false
}

func (t *tree) newBatch() *batch {
	b := &batch{config: config{}, forbiddenNodes: map[*node]bool{}}
	b.config.includeNode(t.root)
	return b
}

// acceptsConfig reports whether the fields of addition are compatible with those of the batch.
func (b *batch) acceptsConfig(addition config) bool {
	for n := range addition {
		if !b.config.hasNode(n) && (b.forbiddenNodes[n] || !b.allowsConflicts && slices.ContainsFunc(n.excludes, b.config.hasNode)) {
			return false
		}
	}
	return true
}

func (b *batch) mergeConfig(addition config) {
	for n, value := range addition {
		if !b.config.hasNode(n) {
			b.config[n] = value
		}
	}
}

// tryInclude sets n unless that contradicts a known rule or a request.
func (b *batch) tryInclude(n *node) bool {
	addition := config{}
	addition.includeNode(n)
	accepted := b.acceptsConfig(addition)
	if accepted {
		b.mergeConfig(addition)
	}
	return accepted
}

// packRequests satisfies requests with few configurations, each for at most batchSize requests, by first fit.
// It drops a request that needs a field to be both present and absent.
func (t *tree) packRequests(requests []request, batchSize int, allowsConflicts bool) (batches []*batch) {
	var open []*batch
	for _, r := range requests {
		addition := config{}
		addition.includeNode(t.root)
		for _, n := range r.presentNodes {
			if r.omitsRequirements {
				addition.includeOnlyNode(n)
			} else {
				addition.includeNode(n)
			}
		}
		if slices.ContainsFunc(r.absentNodes, addition.hasNode) {
			continue
		}
		index := slices.IndexFunc(open, func(b *batch) bool {
			return !slices.ContainsFunc(r.absentNodes, b.config.hasNode) && b.acceptsConfig(addition)
		})
		if index < 0 {
			index, open = len(open), append(open, t.newBatch())
			batches, open[index].allowsConflicts = append(batches, open[index]), allowsConflicts
		}
		b := open[index]
		b.mergeConfig(addition)
		for _, n := range r.absentNodes {
			b.forbiddenNodes[n] = true
		}
		b.subjects = append(b.subjects, r.subject)
		if len(b.subjects) >= batchSize {
			open = slices.Delete(open, index, index+1)
		}
	}
	return batches
}

// packIntoBatch spreads requests evenly over callCount batches, or more if they exclude each other.
func (t *tree) packIntoBatch(requests []request, callCount int) []*batch {
	return t.packRequests(requests, (len(requests)+callCount-1)/callCount, false)
}

// packAllRequests is pack without a limit on the size of a batch.
func (t *tree) packAllRequests(requests []request) []*batch {
	return t.packRequests(requests, len(requests), false)
}

// packWithConflicts is packAllRequests for plans, which run no validators: fields that exclude each other share a batch.
func (t *tree) packWithConflicts(requests []request) []*batch {
	return t.packRequests(requests, len(requests), true)
}

// packByKey is packAllRequests for the presence of nodes, with those of equal key in different batches.
// More than maxGroupCount nodes of one key are spread evenly.
func packByKey[K comparable](t *tree, nodes []*node, maxGroupCount int, getKey func(*node) K) (batches []*batch) {
	var groups [][]*node
	keyCounts := map[K]int{}
	for _, n := range nodes {
		key := getKey(n)
		index := keyCounts[key] % maxGroupCount
		if index == len(groups) {
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], n)
		keyCounts[key]++
	}
	for _, group := range groups {
		batches = append(batches, t.packAllRequests(requestPresence(group))...)
	}
	return batches
}
