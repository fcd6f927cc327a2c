package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
)

// sameAsPhrase matches the words that refer a reader to another block for this one's fields.
var sameAsPhrase = lazy.Regexp(`(?i)\b(?:same|identical|equivalent)\b[^.]*?\b(?:as|to)\b`)

// copyFromReferencedBlocks describes each block whose introduction or bullet indicates that its fields are the same as another's.
func (m *matcher) copyFromReferencedBlocks() {
	groupsOf := map[*blockNode][]*entryGroup{}
	for _, g := range m.groups {
		for _, n := range g.nodes {
			groupsOf[n] = append(groupsOf[n], g)
		}
	}
	inherit := func(n *blockNode, prose string) {
		if !strings.Contains(prose, "same ") && !strings.Contains(prose, "Same ") && !strings.Contains(prose, "dentical") && !strings.Contains(prose, "quivalent") {
			return
		}
		match := sameAsPhrase().FindStringIndex(prose)
		if match == nil {
			return
		}
		for _, g := range m.findReferencedGroups(prose[match[1]:], groupsOf) {
			if !slices.Contains(g.nodes, n) && g.countMatchingFields(n) > 0 {
				(&groupWalker{matcher: m, group: g, confidence: inheritedConfidence}).readGroup(n)
			}
		}
	}
	for _, g := range m.groups {
		for _, n := range g.nodes {
			for _, b := range g.introBlocks {
				inherit(n, b.text)
			}
		}
	}
	for _, n := range m.tree.nodes[1:] {
		if e := m.assignments[n.parent.findField(n.name)].entry; e != nil {
			inherit(n, e.text)
		}
	}
}

// findReferencedGroups returns the groups that the first sentence of prose links to or names.
func (m *matcher) findReferencedGroups(prose string, groupsOf map[*blockNode][]*entryGroup) (referenced []*entryGroup) {
	sentence, _, _ := strings.Cut(prose, ". ")
	for _, anchor := range listAnchorLinks(sentence) {
		for _, g := range m.groups {
			if len(g.nodes) > 0 && slices.Contains(g.anchors, anchor) {
				referenced = append(referenced, g)
			}
		}
	}
	for _, span := range listCodeSpans(sentence) {
		for _, name := range splitNames(span) {
			for _, n := range m.tree.findNodesByName(name) {
				referenced = append(referenced, groupsOf[n]...)
			}
		}
	}
	return removeDuplicates(referenced)
}
