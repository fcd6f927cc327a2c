package docs

import (
	"slices"
	"strings"
)

// groupWalker reads one group as the fields of one node.
type groupWalker struct {
	*matcher
	group *entryGroup
	confidence
	// isFirst is set for the group's first node. That reading decides what is prose and what is an unknown field.
	isFirst bool
	// entryStack holds the bullets that later blocks may belong to, outermost first.
	entryStack []openEntry
	// previousNode is the block that the previous field belonged to, or is itself.
	previousNode *blockNode
}

type openEntry struct {
	*fieldEntry
	// nestedNode is the block that the bullet documents, or nil.
	nestedNode *blockNode
	// isUnknown is set for a field that the schema lacks.
	isUnknown bool
	// hasFields is set once a bullet beneath it has proved to be a field.
	hasFields bool
	// isListing is set once the bullet's own list of values has begun at its level.
	isListing bool
}

func (w *groupWalker) readGroup(n *blockNode) {
	for i, b := range w.group.blocks {
		e := w.group.entries[i]
		if e != nil && w.readField(n, e) {
			continue
		}
		if !w.isFirst {
			continue
		}
		// Prose closes the bullets that are indented more than it is, except the outermost.
		for len(w.entryStack) > 1 && w.peekEntry().depth >= b.depth+boolToInt(b.kind == itemBlock) {
			w.entryStack = w.entryStack[:len(w.entryStack)-1]
		}
		if len(w.entryStack) == 0 {
			w.group.introBlocks = append(w.group.introBlocks, b)
			continue
		}
		top := w.peekEntry()
		top.continuationBlocks, top.isListing = append(top.continuationBlocks, b), b.kind == itemBlock && b.depth <= top.depth || top.isListing && b.depth > top.depth
	}
}

func (w *groupWalker) peekEntry() *openEntry { return &w.entryStack[len(w.entryStack)-1] }

// readField reports whether a bullet is a field, known or not, as opposed to part of a description.
func (w *groupWalker) readField(n *blockNode, e *fieldEntry) bool {
	if !w.isFirst && !e.isField {
		return false
	}
	outer := w.entryStack
	if index := slices.IndexFunc(outer, func(o openEntry) bool { return o.depth >= e.depth }); index >= 0 {
		outer = outer[:index]
	}
	var parent *openEntry
	if len(outer) > 0 {
		parent = &outer[len(outer)-1]
	}
	if w.isFirst && w.isValue(e, parent) {
		return false
	}
	opened := openEntry{fieldEntry: e, isUnknown: true}
	for _, name := range e.names {
		locations := []fieldLocation{w.findField(n, parent, name)}
		if locations[0].field == nil {
			locations = w.findInRelatedBlocks(n, parent, e, name)
		}
		for _, at := range locations {
			w.assignEntry(at, e, w.confidence)
			opened.isUnknown, opened.nestedNode, w.previousNode = false, at.node.children[at.field.Name], at.node
		}
	}
	if opened.isUnknown && w.isFirst {
		if !w.isProbableField(e, parent) {
			return false
		}
		if w.markUnknownEntry(e); parent == nil {
			w.unknownFields = append(w.unknownFields, unknownField{e.names[0], n, e.line})
		} else if parent.nestedNode != nil {
			w.unknownFields = append(w.unknownFields, unknownField{e.names[0], parent.nestedNode, e.line})
		}
	}
	if parent != nil {
		parent.hasFields = true
	}
	if opened.nestedNode != nil {
		w.previousNode = opened.nestedNode
	}
	e.isField = true
	w.entryStack = append(w.entryStack[:len(outer)], opened)
	return true
}

// isValue reports whether a bullet lists a value or a key of the field above it, whatever its name.
func (w *groupWalker) isValue(e *fieldEntry, parent *openEntry) bool {
	if len(w.entryStack) == 0 || e.isFlagged {
		return false
	}
	if parent != nil && parent.nestedNode != nil {
		// A block that has a group of its own lists its fields there.
		return parent.isFlagged && w.isListed[[2]string{parent.nestedNode.name, e.names[0]}]
	}
	if parent != nil {
		return !parent.isUnknown && (parent.isFlagged || endsWithColon(parent.fieldEntry))
	}
	top := w.peekEntry()
	if top.nestedNode != nil || !top.isListing && !endsWithColon(top.fieldEntry) {
		return false
	}
	return top.isFlagged && w.group.bullets[e.names[0]] > 1
}

func endsWithColon(e *fieldEntry) bool {
	if len(e.continuationBlocks) > 0 {
		return strings.HasSuffix(e.continuationBlocks[len(e.continuationBlocks)-1].text, ":")
	}
	return strings.HasSuffix(e.text, ":")
}

// isProbableField evaluates a bullet whose name is not in the schema.
func (w *groupWalker) isProbableField(e *fieldEntry, parent *openEntry) bool {
	switch name := e.names[0]; {
	case parent != nil && parent.nestedNode == nil:
		return false
	case len(w.entryStack) == 0:
		return e.isFlagged || name == strings.ToLower(name)
	case e.isFlagged:
		return true
	case parent != nil && !parent.hasFields:
		return false
	case name != strings.ToLower(name) || strings.Contains(name, "-") || e.text == "":
		return false
	}
	top := w.peekEntry()
	return !top.isListing && (top.nestedNode != nil || !endsWithColon(top.fieldEntry))
}

// findField looks up a bullet's field in the block that its indentation implies, and then in related blocks.
func (w *groupWalker) findField(n *blockNode, parent *openEntry, name string) fieldLocation {
	if parent != nil && parent.nestedNode != nil {
		if at := parent.nestedNode.findField(name); at.field != nil {
			return at
		}
	}
	if parent != nil && parent.isUnknown {
		return fieldLocation{}
	}
	at := n.findField(name)
	// A flat list may run on into the fields of the block that it has just named.
	if w.previousNode != nil && w.previousNode != n && parent == nil && (at.field == nil || w.isAssigned(at)) {
		if inner := w.previousNode.findField(name); inner.field != nil && !w.isAssigned(inner) && w.previousNode.lastPartIndex == 0 && !w.hasGroupFor(w.previousNode) {
			return inner
		}
	}
	if at.field != nil && (parent == nil || !w.isAssigned(at)) {
		return at
	}
	return fieldLocation{}
}

func (w *groupWalker) isAssigned(at fieldLocation) bool {
	return w.assignments[at].confidence >= w.confidence
}

// hasGroupFor reports whether the page has a group of its own for blocks of a node's name.
func (m *matcher) hasGroupFor(n *blockNode) bool { return m.subjects[n.name] }

// findInRelatedBlocks looks among the fields that nothing has documented: those of the node's parents,
// and then those of its blocks that have no group.
func (w *groupWalker) findInRelatedBlocks(n *blockNode, parent *openEntry, e *fieldEntry, name string) []fieldLocation {
	if w.confidence == inheritedConfidence || parent != nil && (!e.isFlagged || parent.isUnknown) {
		return nil
	}
	for outer := n.parent; outer != nil; outer = outer.parent {
		if at := outer.findField(name); at.field != nil && (w.assignments[at].entry == nil && !w.isListedForOwner(outer, name) || strings.Contains(name, ".")) {
			return []fieldLocation{at}
		}
	}
	parents := filterNodes(w.tree.byField[getLastSegment(name)], func(parent *blockNode) bool {
		if before, _, ok := strings.CutLast(name, "."); ok {
			return strings.HasSuffix(parent.path, "."+before)
		}
		return parent.parent == n && !w.hasGroupFor(parent) && !w.isAssigned(parent.findField(name))
	})
	if len(parents) > 1 && !e.isFlagged {
		return nil
	}
	locations := make([]fieldLocation, len(parents))
	for i, parent := range parents {
		locations[i] = parent.findField(getLastSegment(name))
	}
	return locations
}

// isListedForOwner reports whether a group that returns to the owner's own fields documents this one.
func (m *matcher) isListedForOwner(n *blockNode, name string) bool {
	return n.parent == nil && m.isListed[[2]string{"", name}]
}
