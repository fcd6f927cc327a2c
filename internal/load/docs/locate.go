package docs

import (
	"cmp"
	"slices"
	"strings"
)

// countMatchingFields counts the group's names that are fields of a node.
func (g *entryGroup) countMatchingFields(n *blockNode) int {
	count := 0
	for _, name := range g.names {
		if n.findField(name).field != nil {
			count++
		}
	}
	return count
}

// locateGroup returns the nodes that a group is about, and how sure that is. It returns
// none for a group about a block that the schema lacks.
func (m *matcher) locateGroup(g *entryGroup, previous *blockNode) ([]*blockNode, confidence) {
	if g.isRoot {
		return m.tree.nodes[:1], certainConfidence
	}
	linked := m.findLinkedNodes(g)
	if len(g.subjects) == 0 {
		if matchingNodes := filterNodes(linked, func(n *blockNode) bool { return g.countMatchingFields(n) > 0 }); len(matchingNodes) > 0 {
			return matchingNodes, likelyConfidence
		}
		return m.locateUnnamedGroup(g, previous), likelyConfidence
	}
	if m.describesUnknownBlock(g) {
		return nil, likelyConfidence
	}
	var nodes []*blockNode
	certainty := certainConfidence
	for _, subject := range g.subjects {
		if n := m.locateByExactPath(g, subject); n != nil {
			nodes = append(nodes, n)
		} else if n := m.locateNamedGroup(g, subject, linked); n != nil {
			nodes, certainty = append(nodes, n), likelyConfidence
		}
	}
	// A heading such as "Cache Behavior" serves every block that links to it.
	for _, n := range linked {
		if !slices.ContainsFunc(g.subjects, func(s string) bool { return getLastSegment(s) == n.name }) && 2*g.countMatchingFields(n) > len(g.names) {
			nodes, certainty = append(nodes, n), likelyConfidence
		}
	}
	if !slices.ContainsFunc(nodes, func(n *blockNode) bool { return g.countMatchingFields(n) > 0 }) {
		if n := m.locateByContent(g); n != nil {
			return []*blockNode{n}, likelyConfidence
		}
		if n := m.locateContinuation(g, previous); n != nil && len(nodes) == 0 {
			return []*blockNode{n}, likelyConfidence
		}
	}
	return nodes, certainty
}

// locateContinuation handles an introduction that quotes a value and not a block, as in "`kind`-only arguments".
// It returns the preceding block or an ancestor whose undocumented fields are all that the group lists, or nil.
func (m *matcher) locateContinuation(g *entryGroup, previous *blockNode) *blockNode {
	for n := cmp.Or(previous, m.tree.getRoot()); n != nil && len(g.names) > 0; n = n.parent {
		if !slices.ContainsFunc(g.names, func(name string) bool {
			return n.findField(name).field == nil || m.assignments[n.findField(name)].entry != nil || m.isListedForOwner(n, name)
		}) {
			return n
		}
	}
	return nil
}

func (m *matcher) findLinkedNodes(g *entryGroup) []*blockNode {
	var nodes []*blockNode
	for _, anchor := range g.anchors {
		nodes = append(nodes, m.links[anchor]...)
	}
	return nodes
}

// describesUnknownBlock reports whether only bullets that the schema lacks lead to the group.
func (m *matcher) describesUnknownBlock(g *entryGroup) bool {
	for _, anchor := range g.anchors {
		if m.brokenLinks[anchor] && len(m.links[anchor]) == 0 {
			return true
		}
	}
	return m.unresolvedNames[getLastSegment(g.subjects[0])] && !slices.ContainsFunc(g.subjects, m.tree.hasBlock) && m.locateByContent(g) == nil
}

// locateByExactPath returns the node whose full path is in the subject or, for a nested block, in an anchor.
func (m *matcher) locateByExactPath(g *entryGroup, subject string) *blockNode {
	isMatch := func(n *blockNode) bool { return n != nil && (len(g.names) == 0 || g.countMatchingFields(n) > 0) }
	if n := m.tree.getRoot().findDescendant(subject); (g.isWholePath || strings.Contains(subject, ".")) && isMatch(n) {
		return n
	}
	for _, anchor := range g.anchors {
		path, found := strings.CutPrefix(anchor, "nested_")
		if !found || path == subject {
			continue
		}
		for _, n := range m.tree.byName[getLastSegment(subject)] {
			if len(n.path) == len(path) && strings.ReplaceAll(n.path, ".", "_") == path && isMatch(n) {
				return n
			}
		}
	}
	return nil
}

// locateNamedGroup picks among the blocks of one name: by the parents that the introduction
// names, by the fields, and then by which one the page has led up to.
func (m *matcher) locateNamedGroup(g *entryGroup, subject string, linked []*blockNode) *blockNode {
	candidates := m.tree.findNodesByName(subject)
	if len(candidates) < 2 {
		return cmp.Or(candidates...)
	}
	type ranked struct {
		node *blockNode
		rank []int
	}
	all := make([]ranked, len(candidates))
	for i, n := range candidates {
		within, matchScore := 0, g.countMatchingFields(n)
		for _, name := range g.ancestorNames {
			within += boolToInt(n.hasAncestors([]string{name})) + boolToInt(n.parent.name == name)
		}
		all[i] = ranked{n, []int{
			boolToInt(matchScore > 0), within, matchScore, boolToInt(n.lastPartIndex != g.partIndex), boolToInt(slices.Contains(linked, n)),
			boolToInt(n.mentionIndex > 0), -len(n.shape.Fields), n.mentionIndex,
		}}
	}
	return slices.MaxFunc(all, func(a, b ranked) int { return slices.Compare(a.rank, b.rank) }).node
}

func boolToInt(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// locateUnnamedGroup locates bullets that have no introduction: they continue the last block or one of its parents.
func (m *matcher) locateUnnamedGroup(g *entryGroup, previous *blockNode) []*blockNode {
	var candidates []*blockNode
	if g.preferRoot {
		candidates = append(candidates, m.tree.getRoot())
	}
	for n := previous; n != nil; n = n.parent {
		candidates = append(candidates, n)
	}
	candidates = append(candidates, m.tree.getRoot())
	best := slices.MaxFunc(candidates, func(a, b *blockNode) int { return g.countMatchingFields(a) - g.countMatchingFields(b) })
	if n := m.locateByTitle(g); n != nil && g.countMatchingFields(n) >= g.countMatchingFields(best) {
		return []*blockNode{n}
	}
	if 2*g.countMatchingFields(best) <= len(g.names) {
		if n := m.locateByContent(g); n != nil && g.countMatchingFields(n) > g.countMatchingFields(best) {
			best = n
		} else if previous == nil && g.countMatchingFields(best) == 0 {
			return nil
		}
	}
	return []*blockNode{best}
}

// locateByTitle returns the undocumented block that has most of a group's bullets and whose name starts a word of the
// heading, as "SAP HanaDB Options" does for hana and "MongoDB Atlas" for mongodbatlas. It returns nil if there is none.
func (m *matcher) locateByTitle(g *entryGroup) *blockNode {
	if len(g.titleWords) == 0 || len(g.names) == 0 {
		return nil
	}
	candidates := filterNodes(m.tree.byField[g.names[0]], func(n *blockNode) bool {
		return n.parent != nil && n.lastPartIndex != g.partIndex && !n.isExact && g.isNamedInTitle(n) && 3*g.countMatchingFields(n) >= 2*len(g.names)
	})
	if len(candidates) == 0 {
		return nil
	}
	return slices.MaxFunc(candidates, func(a, b *blockNode) int {
		return cmp.Or(g.countMatchingFields(a)-g.countMatchingFields(b), len(a.name)-len(b.name), a.mentionIndex-b.mentionIndex)
	})
}

func (g *entryGroup) isNamedInTitle(n *blockNode) bool {
	for start := range g.titleWords {
		if strings.HasPrefix(removeUnderscores(strings.Join(g.titleWords[start:], "")), removeUnderscores(n.name)) {
			return !isStopWords(n.name)
		}
	}
	return false
}

func removeUnderscores(name string) string { return strings.ReplaceAll(name, "_", "") }

// locateByContent returns the block, not yet documented, that most of a group's bullets belong to, or nil.
func (m *matcher) locateByContent(g *entryGroup) *blockNode {
	isMatch := map[*blockNode]int{}
	var best *blockNode
	for _, name := range g.names {
		for _, n := range m.tree.byField[name] {
			if n.lastPartIndex == g.partIndex || n.isExact || n.parent == nil {
				continue
			}
			isMatch[n]++
			if best == nil || cmp.Or(isMatch[n]-isMatch[best], boolToInt(g.hasSimilarName(n))-boolToInt(g.hasSimilarName(best)), n.mentionIndex-best.mentionIndex) > 0 {
				best = n
			}
		}
	}
	if best == nil || 3*isMatch[best] < 2*len(g.names) {
		return nil
	}
	if len(g.subjects) > 0 && !g.hasSimilarName(best) && (isMatch[best] < len(best.shape.Fields) || best.mentionIndex == 0 || m.unresolvedNames[getLastSegment(g.subjects[0])]) {
		return nil
	}
	return best
}
