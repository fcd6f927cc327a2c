package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/internal/text"
	"github.com/schemagen/schemagen/model"
)

// confidence ranks the bullets that compete for one field.
type confidence uint8

const (
	// inheritedConfidence is a bullet written for another block of the same name.
	inheritedConfidence confidence = iota + 1
	likelyConfidence
	certainConfidence
)

type assignment struct {
	entry *fieldEntry
	confidence
}

// takesPrecedence reports whether a bullet takes a field from an earlier one.
func (a assignment) takesPrecedence(earlier assignment, f *model.Field) bool {
	switch {
	case earlier.confidence <= inheritedConfidence && a.confidence > earlier.confidence:
		return true
	case earlier.entry.text == "" && len(earlier.entry.continuationBlocks) == 0:
		return a.confidence >= earlier.confidence
	}
	// An argument that is listed again among the attributes has its default and allowed values in the first place.
	relisted := f.IsInput() && earlier.entry.isFlagged && !a.entry.isFlagged
	return a.confidence > earlier.confidence && !relisted
}

// unknownField is a documented field that the schema lacks.
type unknownField struct {
	name string
	node *blockNode
	line int
}

// duplicateEntry is a bullet for a field that another bullet documents.
type duplicateEntry struct {
	fieldLocation
	*fieldEntry
}

// matcher finds the field that each bullet of a page documents, with the schema as its guide.
type matcher struct {
	page      *page
	tree      *blockTree
	groups    []*entryGroup
	partIndex int

	assignments map[fieldLocation]assignment
	// overriddenEntries holds the bullets that met another for the same field, and lost.
	overriddenEntries []duplicateEntry
	// links holds the blocks whose bullets link to an anchor. The dead ones are those of unknown fields.
	links                        map[string][]*blockNode
	brokenLinks, unresolvedNames map[string]bool
	mentionCount                 int
	// subjects holds the blocks that groups name. listed pairs each with its fields, and "" with the owner's own.
	subjects map[string]bool
	isListed map[[2]string]bool

	unknownFields []unknownField
	// introTexts holds the text above the bullets of each block, by path. The owner's own is a note.
	introTexts map[string][]string
	sameAs     []string
}

func newMatcher(p *page, owner *model.Owner) *matcher {
	tree := newTree(owner)
	return &matcher{
		page: p, tree: tree, assignments: make(map[fieldLocation]assignment, tree.fieldCount),
		subjects: map[string]bool{}, isListed: map[[2]string]bool{}, introTexts: map[string][]string{},
		links: map[string][]*blockNode{}, brokenLinks: map[string]bool{}, unresolvedNames: map[string]bool{},
	}
}

// matchGroups matches all that was read, and returns the facts by path.
func (m *matcher) matchGroups() map[string]model.Facts {
	m.indexSubjects()
	previous := m.tree.getRoot()
	for _, g := range m.groups {
		if len(g.blocks) == 0 && len(g.subjects) == 0 && !g.isRoot {
			continue
		}
		var certainty confidence
		g.nodes, certainty = m.locateGroup(g, previous)
		previous = nil
		for i, n := range g.nodes {
			n.lastPartIndex, n.isExact, previous = g.partIndex, n.isExact || certainty == certainConfidence, g.nodes[0]
			(&groupWalker{matcher: m, group: g, confidence: certainty, isFirst: i == 0}).readGroup(n)
		}
		if len(g.nodes) == 0 {
			m.skipUnknownGroup(g)
		}
	}
	m.copyFromReferencedBlocks()
	m.propagateToSameNamedBlocks()
	return m.collectFacts()
}

// indexSubjects notes what the groups name. A page may call a block by the name of its type, as in
// "`link1` - A `link` block", so the group about that type is about each such block too.
func (m *matcher) indexSubjects() {
	uses := map[string][]string{}
	for _, g := range m.groups {
		m.recordSubjects(g)
		for _, e := range g.entries {
			if e == nil || !m.tree.hasBlock(e.names[0]) {
				continue
			}
			if before, _, found := strings.Cut(e.text, "` block"); found {
				called := before[strings.LastIndexByte(before, '`')+1:]
				uses[called] = append(uses[called], e.names...)
			}
		}
	}
	for _, g := range m.groups {
		for _, subject := range g.subjects {
			for _, name := range removeDuplicates(slices.Clone(uses[subject])) {
				if !m.subjects[name] && slices.ContainsFunc(m.tree.findNodesByName(name), func(n *blockNode) bool { return 2*g.countMatchingFields(n) >= len(g.names) }) {
					g.subjects = append(g.subjects, name)
				}
			}
		}
	}
}

func (m *matcher) recordSubjects(g *entryGroup) {
	g.subjects = removeDuplicates(g.subjects)
	for _, subject := range g.subjects {
		m.subjects[getLastSegment(subject)] = true
	}
	blocks := slices.DeleteFunc(slices.Clone(g.subjects), func(subject string) bool { return !m.tree.hasBlock(subject) })
	if g.isRoot || g.preferRoot {
		blocks = append(blocks, "")
	}
	for _, block := range blocks {
		for _, name := range g.names {
			m.isListed[[2]string{getLastSegment(block), name}] = true
		}
	}
}

// skipUnknownGroup passes over a group about a block that the schema lacks. Its own bullet, if it has one, is the finding.
func (m *matcher) skipUnknownGroup(g *entryGroup) {
	reported := len(g.subjects) == 0 || m.unresolvedNames[getLastSegment(g.subjects[0])] || slices.ContainsFunc(g.anchors, func(a string) bool { return m.brokenLinks[a] })
	if !reported && len(g.blocks) > 0 {
		m.unknownFields = append(m.unknownFields, unknownField{g.subjects[0], m.tree.getRoot(), g.blocks[0].line})
	}
	for _, e := range g.entries {
		if e != nil {
			m.markUnknownEntry(e)
		}
	}
}

func (m *matcher) markUnknownEntry(e *fieldEntry) {
	m.unresolvedNames[getLastSegment(e.names[0])] = true
	for _, anchor := range listAnchorLinks(e.text) {
		m.brokenLinks[anchor] = true
	}
}

// assignEntry assigns a bullet to a field, unless a non-empty one has higher confidence or comes earlier.
func (m *matcher) assignEntry(at fieldLocation, e *fieldEntry, certainty confidence) {
	preferred, superseded := m.assignments[at], assignment{e, certainty}
	if superseded.takesPrecedence(preferred, at.field) {
		m.assignments[at], superseded = superseded, preferred
	}
	if superseded.confidence > inheritedConfidence {
		m.overriddenEntries = append(m.overriddenEntries, duplicateEntry{at, superseded.entry})
	}
	if child := at.node.children[at.field.Name]; child != nil && certainty > inheritedConfidence {
		m.mentionCount++
		child.mentionIndex = m.mentionCount
		for _, anchor := range listAnchorLinks(e.text) {
			if !slices.Contains(m.links[anchor], child) {
				m.links[anchor] = append(m.links[anchor], child)
			}
		}
	}
}

// propagateToSameNamedBlocks lets a block that is documented once serve every block of its name.
func (m *matcher) propagateToSameNamedBlocks() {
	byName := map[string][]*entryGroup{}
	for _, g := range m.groups {
		names := slices.Clone(g.subjects)
		for _, n := range g.nodes {
			names = append(names, n.name)
		}
		for _, name := range names {
			if known := byName[getLastSegment(name)]; len(g.nodes) > 0 && (len(known) == 0 || known[len(known)-1] != g) {
				byName[getLastSegment(name)] = append(known, g)
			}
		}
	}
	for _, n := range m.tree.nodes[1:] {
		if n.isExact && !slices.ContainsFunc(n.shape.Fields, func(f *model.Field) bool { return m.assignments[fieldLocation{n, f}].entry == nil }) {
			continue
		}
		groups := slices.DeleteFunc(slices.Clone(byName[n.name]), func(g *entryGroup) bool {
			return slices.Contains(g.nodes, n) || 2*g.countMatchingFields(n) < min(len(g.names), len(n.shape.Fields)+1) || n.isExact && g.nodes[0].isExact
		})
		ranks := make(map[*entryGroup][]int, len(groups))
		for _, g := range groups {
			ranks[g] = g.computeMatchScore(n)
		}
		slices.SortStableFunc(groups, func(a, b *entryGroup) int { return slices.Compare(ranks[b], ranks[a]) })
		for _, g := range groups {
			(&groupWalker{matcher: m, group: g, confidence: inheritedConfidence}).readGroup(n)
		}
	}
}

// computeMatchScore is higher for a group that matches a node better, then for one whose own block has like parents, then for a near one.
func (g *entryGroup) computeMatchScore(n *blockNode) []int {
	own, alike, near := g.nodes[0], 0, 0
	for a, b := n, own; a != nil && b != nil && a.name == b.name; a, b = a.parent, b.parent {
		alike++
	}
	for near < min(len(n.path), len(own.path)) && n.path[near] == own.path[near] {
		near++
	}
	return []int{2*g.countMatchingFields(n) - len(g.names), alike, strings.Count(n.path[:near], ".")}
}

// hasSimilarName reports whether the group's subject is a near miss for a node's name.
func (g *entryGroup) hasSimilarName(n *blockNode) bool {
	return slices.ContainsFunc(g.subjects, func(subject string) bool {
		name := getLastSegment(subject)
		return strings.Contains(n.name, name) || strings.Contains(name, n.name) || text.FindClosestName(name, []string{n.name}) != ""
	})
}

func (m *matcher) collectFacts() map[string]model.Facts {
	facts := make(map[string]model.Facts, len(m.assignments)+1)
	for at, a := range m.assignments {
		found := model.Facts{Description: a.entry.getDescription(m.page.linkResolver)}
		// Another block's text may state other defaults and values, so it only fills a gap.
		if a.confidence != inheritedConfidence {
			found = readFacts(found.Description, a.entry.forceNew, at, m.tree.owner.Kind)
		} else if at.field.Description != "" {
			continue
		}
		if found.Description != "" || found.Replaces != model.Unknown {
			facts[at.getPath()] = found
		}
	}
	for _, g := range m.groups {
		m.collectProse(g)
	}
	for path, paragraphs := range m.introTexts {
		if found := facts[path]; path != "" {
			found.Description = text.JoinParagraphs(removeDuplicates(append([]string{found.Description}, paragraphs...))...)
			facts[path] = found
		}
	}
	return facts
}

// collectProse keeps the prose above a group's bullets for its block, or else for the page's notes.
func (m *matcher) collectProse(g *entryGroup) {
	lead := slices.DeleteFunc(slices.Clone(g.introBlocks), func(b block) bool {
		return b.kind == paragraphBlock && !markdown.OpensCallout(b.text) && !strings.Contains(b.text, "](") && isBoilerplate(strings.TrimSpace(b.text))
	})
	prose := m.page.renderBlocks(lead, 0)
	if len(g.blocks) == 0 && m.tree.owner.Kind != model.Resource {
		m.sameAs = append(m.sameAs, splitNameWords(strings.ReplaceAll(prose, `\_`, "_"))...)
	}
	if g.condition != "" && len(g.names) > 0 {
		prose = text.JoinParagraphs(prose, strings.TrimSuffix(g.condition, ":")+": `"+strings.Join(g.names, "`, `")+"`.")
	}
	if prose == "" || len(g.nodes) == 0 && len(g.subjects) > 0 {
		return
	}
	if len(g.nodes) == 0 {
		m.introTexts[""] = append(m.introTexts[""], prose)
	}
	for _, n := range g.nodes {
		m.introTexts[n.path] = append(m.introTexts[n.path], prose)
	}
}

// listDuplicateEntries returns the bullets whose text is in no field's description.
func (m *matcher) listDuplicateEntries() []duplicateEntry {
	if len(m.overriddenEntries) == 0 {
		return nil
	}
	used := make(map[string]bool, len(m.assignments))
	for _, a := range m.assignments {
		used[a.entry.text] = true
	}
	return slices.DeleteFunc(m.overriddenEntries, func(r duplicateEntry) bool { return r.text == "" || used[r.text] })
}

// isListedAsArgument reports whether a top-level field's bullet marks it as optional or required.
func (m *matcher) isListedAsArgument(name string) bool {
	e := m.assignments[m.tree.getRoot().findField(name)].entry
	return e != nil && e.isArgument
}

func (m *matcher) mapLineNumbers() map[string]int {
	lines := map[string]int{}
	for _, g := range slices.Backward(m.groups) {
		for _, n := range g.nodes {
			if len(g.blocks) > 0 {
				lines[n.path] = g.blocks[0].line
			}
		}
	}
	for at, a := range m.assignments {
		if a.entry.text == "" {
			lines[at.getPath()] = a.entry.line
		}
	}
	return lines
}
