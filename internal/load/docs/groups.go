package docs

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/lazy"
	"github.com/schemagen/schemagen/internal/markdown"
	"github.com/schemagen/schemagen/model"
)

// entryGroup is the bullets that document one block, with what introduces them.
type entryGroup struct {
	groupIntro
	// partIndex counts the returns to the owner's own fields: arguments are one part, attributes the next.
	partIndex int
	// preferRoot is set after a divider, where the owner's own fields often resume.
	preferRoot bool
	// introBlocks is the prose before the first bullet, and condition a sentence that specifies when the bullets apply.
	introBlocks []block
	condition   string
	blocks      []block
	// entries has one element for each block, nil unless it reads like a field.
	entries []*fieldEntry
	// names are those of the outermost entries.
	names []string
	// bullets counts the outermost entries of each name.
	bullets map[string]int
	// nodes are what the group turned out to be about.
	nodes []*blockNode
}

func (g *entryGroup) addBlock(b block, e *fieldEntry) {
	if e == nil && len(g.blocks) == 0 {
		g.introBlocks = append(g.introBlocks, b)
		return
	}
	g.blocks, g.entries = append(g.blocks, b), append(g.entries, e)
	if e != nil && b.depth <= g.blocks[0].depth {
		for _, name := range e.names {
			if g.bullets[name]++; g.bullets[name] == 1 {
				g.names = append(g.names, name)
			}
		}
	}
}

// readSection cuts a reference section into groups.
func (m *matcher) readSection(blocks []block) {
	blocks = convertTablesToBullets(blocks, m.tree)
	entries := make([]*fieldEntry, len(blocks))
	for i, b := range blocks {
		entries[i] = parseEntry(b)
	}
	g := m.openGroup(groupIntro{})
	for i, b := range blocks {
		switch {
		case b.kind == headingBlock:
			in := parseHeading(b, m.tree)
			in.anchors = append(in.anchors, g.cutTrailingAnchors()...)
			// "Required" or "Arguments" just below a block's name is still about that block.
			if in.isRoot || len(in.subjects) > 0 || len(g.blocks) > 0 || len(g.subjects) == 0 || !isStopWords(b.getTitle()) {
				g = m.openGroup(in)
			}
		case b.kind == ruleBlock && b.depth == 0:
			if len(g.blocks) > 0 {
				g = m.openGroup(groupIntro{})
				g.preferRoot = true
			}
		case b.kind == paragraphBlock || b.kind == indentedBlock && !strings.Contains(b.text, "\n"):
			g = m.readParagraph(g, b, findNextEntry(blocks[i+1:], entries[i+1:]), isEntryNext(b, blocks[i+1:], entries[i+1:]))
		default:
			g.addBlock(b, entries[i])
		}
	}
}

func (m *matcher) openGroup(in groupIntro) *entryGroup {
	if in.isRoot {
		m.partIndex++
	}
	g := &entryGroup{groupIntro: in, partIndex: max(1, m.partIndex), bullets: map[string]int{}}
	m.groups = append(m.groups, g)
	return g
}

// cutTrailingAnchors takes the link targets that end a group, which belong to the heading after it.
func (g *entryGroup) cutTrailingAnchors() []string {
	blocks := g.blocks
	if len(blocks) == 0 {
		blocks = g.introBlocks
	}
	if len(blocks) == 0 || blocks[len(blocks)-1].kind != paragraphBlock {
		return nil
	}
	if rest, anchors := cutAnchors(blocks[len(blocks)-1].text); strings.TrimSpace(rest) == "" {
		return anchors
	}
	return nil
}

// maxLookAhead bounds the blocks between a paragraph and the bullet that it introduces.
const maxLookAhead = 6

// findNextEntry returns the bullet that a paragraph can introduce: one that only notes and code keep from it.
func findNextEntry(blocks []block, entries []*fieldEntry) *fieldEntry {
	for i, b := range blocks[:min(len(blocks), maxLookAhead)] {
		if b.kind == itemBlock || b.kind == headingBlock || b.kind == paragraphBlock && strings.Contains(b.text, "` block") && !markdown.OpensCallout(b.text) {
			return entries[i]
		}
	}
	return nil
}

// isEntryNext reports whether the first block after intro is an entry. Callouts may come between if intro introduces a list of fields.
func isEntryNext(intro block, blocks []block, entries []*fieldEntry) bool {
	for i, b := range blocks[:min(len(blocks), maxLookAhead)] {
		if b.kind != paragraphBlock || !markdown.OpensCallout(b.text) {
			return entries[i] != nil && (i == 0 || isFieldListIntro(intro.text))
		}
	}
	return false
}

// readParagraph starts a group if the paragraph introduces one, and returns the group that is then open.
func (m *matcher) readParagraph(g *entryGroup, b block, next *fieldEntry, adjacent bool) *entryGroup {
	text := strings.TrimSpace(b.text)
	inside := b.depth > 0 && (next == nil || next.depth > 0 || !strings.HasSuffix(text, ":"))
	if inside && !strings.HasPrefix(text, "<a ") || markdown.OpensCallout(text) {
		g.addBlock(b, nil)
		return g
	}
	in, named := parseSentence(text, m.tree)
	announces := strings.HasSuffix(text, ":") || len(in.anchors) > 0 || in.isWholePath
	leadsFields := adjacent && next != nil && (next.isFlagged || m.tree.hasField(next.names[0]))
	switch {
	case named && (announces && (next != nil || len(in.anchors) > 0 || in.isWholePath || startsIntroduction(text)) || next != nil && m.matchesAnyNode(in, next) && (len(g.blocks) == 0 || len(text) < maxIntroLength)):
		return m.openNamedGroup(g, in, b)
	case leadsFields && b.depth == 0 && (announces || isBoilerplate(text)) && (next.isFlagged || !hasValueList(text)):
		if len(g.blocks) > 0 {
			g = m.openGroup(groupIntro{anchors: in.anchors})
		}
		// On a shared page, the schema already specifies which fields are whose.
		if prefix, _, _ := strings.Cut(m.tree.owner.Name, "_"); strings.Contains(text, "`"+prefix+"_") {
			return g
		}
		if text = m.page.normalizeBlock(b); announces && (hasCondition(text) || !isBoilerplate(text)) {
			g.condition = text
			return g
		}
	}
	g.addBlock(b, nil)
	return g
}

// maxIntroLength is the longest paragraph that can introduce a block without ending in a colon.
const maxIntroLength = 160

func (m *matcher) matchesAnyNode(in groupIntro, e *fieldEntry) bool {
	for _, subject := range in.subjects {
		if slices.ContainsFunc(m.tree.findNodesByName(subject), func(n *blockNode) bool { return n.findField(e.names[0]).field != nil }) {
			return true
		}
	}
	return e.isFlagged && !slices.ContainsFunc(in.subjects, m.tree.hasBlock)
}

// openNamedGroup starts the group that a sentence introduces, or adds to the heading just above it.
func (m *matcher) openNamedGroup(g *entryGroup, in groupIntro, b block) *entryGroup {
	switch {
	case len(g.blocks) > 0 || g.isRoot:
		anchors := g.cutTrailingAnchors()
		g = m.openGroup(in)
		g.anchors = append(g.anchors, anchors...)
	case len(g.subjects) == 0:
		in.anchors = slices.Concat(in.anchors, g.anchors, g.cutTrailingAnchors())
		g.groupIntro, g.preferRoot = in, false
	case !slices.ContainsFunc(in.subjects, func(s string) bool { return getLastSegment(s) == getLastSegment(g.subjects[0]) }):
		if !m.tree.hasBlock(in.subjects[0]) || g.isWholePath {
			break
		}
		in.ancestorNames = append(in.ancestorNames, getLastSegment(g.subjects[0]))
		g = m.openGroup(in)
	case len(in.subjects) > len(g.subjects) || len(in.subjects[0]) > len(g.subjects[0]):
		g.subjects = in.subjects
	}
	// Whole sentences before the announcement say something about the block.
	if end := strings.LastIndex(b.text, ". "); end > 0 && !strings.HasSuffix(b.text[:end], "e.g") {
		b.text = b.text[:end+1]
		g.introBlocks = append(g.introBlocks, b)
	}
	return g
}

// hasValueList reports whether a text ends by announcing a field's values.
func hasValueList(text string) bool {
	text = strings.ToLower(text[strings.LastIndexAny(text, ".\n")+1:])
	return strings.HasSuffix(text, ":") && (strings.Contains(text, "value") || strings.Contains(text, "one of") || strings.Contains(text, "options are"))
}

// isFieldSection reports whether a section with some other heading documents fields.
func (m *matcher) isFieldSection(blocks []block) bool {
	named := len(m.groups) > 0 && len(blocks) > 0 && blocks[0].kind == headingBlock && len(parseHeading(blocks[0], m.tree).subjects) > 0
	return slices.ContainsFunc(blocks, func(b block) bool {
		e := parseEntry(b)
		return e != nil && (e.isFlagged || named) && m.tree.hasField(e.names[0])
	})
}

// describesBlock reports whether a section headed like the one on timeouts lists the fields of a block of that name instead.
func (m *matcher) describesBlock(s section) bool {
	return slices.ContainsFunc(m.tree.byName[strings.ToLower(s.getTitle())], func(n *blockNode) bool {
		return n.path != "timeouts" && slices.ContainsFunc(s.blocks, func(b block) bool {
			e := parseEntry(b)
			return e != nil && n.findField(e.names[0]).field != nil && m.tree.getRoot().findField("timeouts."+e.names[0]).field == nil
		})
	})
}

var durationPattern = lazy.Regexp(`(?i)\d+(?:\.\d+)? ?(?:(?:hour|minute|min|second|sec)s?\b|[hms](?:\d+[ms])*\b)`)

// readTimeouts reads the section on timeouts, whose bullets also document the fields of that block.
func (m *matcher) readTimeouts(blocks []block) []model.Timeout {
	var timeouts []model.Timeout
	for _, b := range blocks {
		e := parseEntry(b)
		if e == nil {
			if markdown.OpensCallout(b.text) {
				m.introTexts[""] = append(m.introTexts[""], m.page.renderBlocks([]block{b}, b.depth))
			}
			continue
		}
		for _, name := range e.names {
			name = strings.ToLower(name)
			timeouts = append(timeouts, model.Timeout{Operation: name, Default: durationPattern().FindString(e.text)})
			if at := m.tree.getRoot().findField("timeouts." + name); at.field != nil {
				m.assignEntry(at, e, certainConfidence)
			}
		}
	}
	return timeouts
}
