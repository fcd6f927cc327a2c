package packagediff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/packagediff/scan"
	"github.com/schemagen/schemagen/internal/xslices"
)

// findingGroup is the findings that have one cause.
type findingGroup struct {
	findings []finding
	// parentGroup is the group that this one only follows from, such as the field that a new type is for.
	parentGroup *findingGroup
	// dependents are the findings of the groups that follow from this one.
	dependents []finding
	// identicalCount counts the unrelated symbols that have the same change.
	identicalCount int
}

func (g *findingGroup) getPrimaryFinding() *finding { return &g.findings[0] }

type groupKey struct {
	language scan.Language
	schemaElement
	// discriminator is the rule, and whatever else distinguishes two findings of that rule.
	discriminator string
}

func (f *finding) computeKey() groupKey {
	key := groupKey{f.node.file.language, f.node.computeSubject(), f.rule}
	switch f.rule {
	case tokenChangedRule:
		key.schemaElement, key.discriminator = schemaElement{}, f.rule+"\x00"+f.old
	case symbolRequiredRule, symbolOptionalRule:
		key.discriminator = symbolRetypedRule
	case symbolValueChangedRule, docValueAdded, docValueRemoved, docExampleAdded, docExampleChanged, docExampleRemoved:
		key.discriminator += "\x00" + f.old + "\x00" + f.new
	}
	// The docs and the deprecation of a constructor belong to its class.
	if (f.severity == diff.Docs || f.rule == symbolDeprecatedRule) && (key.member == "init" || key.member == "constructor") {
		key.member = ""
	}
	return key
}

// listSymbolChanges returns one entry for all the symbols that one change affects.
func (c *comparison) listSymbolChanges() []diff.Change {
	groups := c.groupFindings()
	foldDependents(groups)
	groups = foldIdenticalChanges(slices.DeleteFunc(groups, func(g *findingGroup) bool { return g.parentGroup != nil }))
	return xslices.Map(groups, (*findingGroup).buildChange)
}

func (c *comparison) groupFindings() (groups []*findingGroup) {
	var (
		byKey = map[groupKey]*findingGroup{}
		keys  []groupKey
	)
	for _, file := range c.files {
		for _, f := range file.findings {
			key := f.computeKey()
			if byKey[key] == nil {
				byKey[key] = &findingGroup{}
				keys, groups = append(keys, key), append(groups, byKey[key])
			}
			byKey[key].findings = append(byKey[key].findings, f)
		}
	}
	for i, key := range keys {
		slices.SortStableFunc(groups[i].findings, func(a, b finding) int {
			return cmp.Or(cmp.Compare(b.severity, a.severity), b.rankVisibility()-a.rankVisibility(), len(a.node.getOwnerName())-len(b.node.getOwnerName()))
		})
		field, whole := key, key
		// A field may itself start like an accessor.
		if field.member, whole.member = strings.TrimSuffix(key.member, "input"), ""; field == key || byKey[field] == nil {
			field.member = stripAccessor(key.member)
		}
		switch owner := byKey[whole]; {
		case key.member == "":
		case groups[i].getPrimaryFinding().node.Receiver != "" && owner != nil && owner.declaresName(groups[i].getPrimaryFinding().node.Receiver) && owner.isPresence():
			groups[i].parentGroup = owner
		case field != key && field.member != "":
			// A field also gains or loses accessors when it turns optional or required.
			retyped := groupKey{field.language, field.schemaElement, symbolRetypedRule}
			if groups[i].parentGroup = byKey[field]; groups[i].parentGroup == nil && groups[i].isPresence() {
				groups[i].parentGroup = byKey[retyped]
			}
		}
	}
	return groups
}

func (g *findingGroup) declaresName(name string) bool {
	return slices.ContainsFunc(g.findings, func(f finding) bool { return f.node.Name == name })
}

func (f *finding) isPresence() bool      { return f.rule == symbolAddedRule || f.rule == symbolRemovedRule }
func (g *findingGroup) isPresence() bool { return g.getPrimaryFinding().isPresence() }

// rankVisibility scores a finding by how visible its symbol is to users. The highest leads its group.
func (f *finding) rankVisibility() (score int) {
	for _, criterion := range []bool{
		f.node.isPublic(), f.rule == symbolRequiredRule || f.rule == symbolOptionalRule, f.node.Kind != scan.Export,
		normalizeName(f.node.getOwnerName()) == f.node.file.getNormalizedStem(), f.node.matchesFileName(),
		f.node.Kind == scan.Class || f.node.Kind == scan.Argument && f.node.inferDirection() == inputFlow && !f.node.isMethodArgument(),
		f.node.Kind != scan.Function && f.node.Kind != scan.Argument,
	} {
		if score *= 2; criterion {
			score++
		}
	}
	return score
}

// causeIndex finds an addition or a removal by a name that follows from it.
type causeIndex map[groupKey]*findingGroup

func (c causeIndex) addCause(g *findingGroup, name string) {
	for _, scope := range []string{g.getPrimaryFinding().node.getScope(), ""} {
		key := groupKey{g.getPrimaryFinding().node.file.language, schemaElement{scope: scope, groupName: name}, g.getPrimaryFinding().rule}
		c[key] = cmp.Or(c[key], g)
	}
}

func (c causeIndex) findGroup(g *findingGroup, name string) *findingGroup {
	key := groupKey{g.getPrimaryFinding().node.file.language, schemaElement{scope: g.getPrimaryFinding().node.getScope(), groupName: name}, g.getPrimaryFinding().rule}
	near := c[key]
	// A type that answers to its own name nearby may still be for a field elsewhere.
	if key.scope = ""; near == g && c[key].getPrimaryFinding().node.isMember() {
		return c[key]
	}
	return cmp.Or(near, c[key])
}

// foldDependents lists a new or removed type, helper or export under the field or class that it is there for.
func foldDependents(groups []*findingGroup) {
	known, mains := causeIndex{}, map[*changedFile]*findingGroup{}
	// A field has the first claim to a name, before the type that bears it.
	for _, members := range []bool{true, false} {
		for _, g := range groups {
			if g.isPresence() && g.parentGroup == nil && g.getPrimaryFinding().node.isMember() == members {
				g.registerCause(known, mains)
			}
		}
	}
	for _, g := range groups {
		if at := g.getPrimaryFinding().node; g.isPresence() && g.parentGroup == nil && !at.isMember() && (at.Kind == scan.Export || !at.matchesFileName()) {
			g.parentGroup = cmp.Or(mains[at.file], g.findCause(known))
		}
	}
	for _, g := range groups {
		root := g
		for steps := 0; root.parentGroup != nil && steps < 256; steps++ {
			root = root.parentGroup
		}
		if root.parentGroup != nil {
			g.parentGroup = nil // Names that lead to each other stand alone.
		} else if root != g {
			root.dependents = append(root.dependents, g.findings...)
		}
	}
}

func (g *findingGroup) registerCause(known causeIndex, mains map[*changedFile]*findingGroup) {
	for _, f := range g.findings {
		switch at := f.node; {
		case at.isMember():
			for _, stage := range stripRoleSuffixes(at.getOwnerName()) {
				for _, member := range getSingularForms(normalizeName(at.Name)) {
					known.addCause(g, stage+member)
				}
			}
			for word := range iterateWords(at.Type) {
				known.addCause(g, normalizeName(word))
			}
		case at.Kind != scan.Export && (at.Kind != scan.Variable && at.Kind != scan.Function || at.matchesFileName()):
			for _, stage := range stripRoleSuffixes(at.Name) {
				known.addCause(g, stage)
			}
			if (at.file.Old.Path == "" || at.file.New.Path == "") && at.matchesFileName() {
				mains[at.file] = cmp.Or(mains[at.file], g)
			}
		}
	}
}

func (g *findingGroup) findCause(known causeIndex) *findingGroup {
	at := g.getPrimaryFinding().node
	names := []string{stripRoleSuffixes(at.Name)[0], stripRoleSuffixes(strings.TrimPrefix(at.Name, "New"))[0]}
	if at.Kind != scan.Export && at.Kind != scan.Function {
		names = slices.Collect(iteratePrefixes(at.Name))
	}
	for _, name := range names {
		if cause := known.findGroup(g, name); cause != nil && cause != g {
			return cause
		}
	}
	return nil
}

// foldIdenticalChanges makes one entry of a change that happened to many unrelated symbols. It keeps its severity.
func foldIdenticalChanges(groups []*findingGroup) []*findingGroup {
	const manySymbols, manyTexts = 10, 3
	type foldKey struct {
		rule         string
		severity     diff.Severity
		subjectLabel string
	}
	sets := map[foldKey][]*findingGroup{}
	for _, g := range groups {
		if subjectLabel := g.getPrimaryFinding().getEditSignature(); subjectLabel != "" {
			key := foldKey{g.getPrimaryFinding().rule, g.getPrimaryFinding().severity, subjectLabel}
			sets[key] = append(sets[key], g)
		}
	}
	for key, set := range sets {
		if len(set) >= manySymbols || key.severity == diff.Docs && len(set) >= manyTexts {
			first := set[0]
			first.identicalCount = len(set) - 1
			for _, g := range set[1:] {
				g.parentGroup, first.dependents = first, append(append(first.dependents, g.findings...), g.dependents...)
			}
		}
	}
	return slices.DeleteFunc(groups, func(g *findingGroup) bool { return g.parentGroup != nil })
}

// getEditSignature returns the change without its location, or "" when the change must not be folded.
func (f *finding) getEditSignature() string {
	switch at := f.node; {
	case f.rule == symbolRetypedRule || f.rule == docTextChanged:
		var signature strings.Builder
		for _, w := range findWordEdits(f.old, f.new) {
			signature.WriteString(w.old + "\x00" + w.new + "\x00")
		}
		return signature.String()
	case at.isMember():
		return normalizeName(at.Name) + "\x00" + f.old + "\x00" + f.new
	case f.rule == symbolAddedRule && !at.matchesFileName():
		return strings.TrimPrefix(stripRoleSuffixes(at.Name)[0], getBaseName(at.Name))
	}
	return ""
}
