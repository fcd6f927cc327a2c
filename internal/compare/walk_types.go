package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/model"
)

// The paths to a named type can be infinite, or double at every level. One owner visits a type at most
// maxVisitsPerOwner times, and only once after the whole walk has made maxTotalVisits.
const (
	maxVisitsPerOwner = 64
	maxTotalVisits    = 100_000
)

// namedTypes tracks the objects and enums of a Pulumi package.
type namedTypes struct {
	// editedTypes holds the types whose own declarations differ, with those that was added or removed.
	editedTypes []match[model.Type]
	// leadsToEdit holds the old types from which an edited one can be reached.
	leadsToEdit map[*model.Named]bool
	isReached   map[*model.Named]bool
	// truncatedOwners holds the owners whose paths were not all followed.
	truncatedOwners map[*model.Owner]bool

	owner           *model.Owner
	visitCounts     map[typeVisit]int
	stack           []typeVisit
	totalVisitCount int
}

// typeVisit is two types, and the directions in which they are used.
type typeVisit struct {
	before, after     *model.Named
	isInput, isOutput bool
}

func (n *namedTypes) indexEdits(before, after *model.Package) {
	n.leadsToEdit, n.isReached, n.truncatedOwners = map[*model.Named]bool{}, map[*model.Named]bool{}, map[*model.Owner]bool{}
	var queue []*model.Named
	mergeJoin(before.Types, after.Types, compareTokens, func(a, b *model.Type) {
		if a != nil && b != nil && equalDeclarations(a, b) {
			return
		}
		if n.editedTypes = append(n.editedTypes, match[model.Type]{before: a, after: b}); a != nil {
			queue = append(queue, a.Named)
		}
	})
	markAncestors(before, queue, n.leadsToEdit)
}

// markAncestors marks some types, and every type from which one of them can be reached.
func markAncestors(pkg *model.Package, queue []*model.Named, marked map[*model.Named]bool) {
	if queue == nil {
		return
	}
	parents := make(map[*model.Named][]*model.Named, len(pkg.Types))
	for _, t := range pkg.Types {
		visitInnerTypes(t.Shape, func(inner *model.Type) { parents[inner.Named] = append(parents[inner.Named], t.Named) })
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if !marked[queue[0]] {
			marked[queue[0]], queue = true, append(queue, parents[queue[0]]...)
		}
	}
}

func compareTokens(a, b *model.Type) int { return strings.Compare(a.Token, b.Token) }

// visitInnerTypes visits the objects and enums that the fields of a shape refer to. The shape may be nil.
func visitInnerTypes(shape *model.Shape, visit func(*model.Type)) {
	if shape == nil {
		return
	}
	var buffer [4]*model.Type
	for _, f := range shape.Fields {
		for _, inner := range appendInnerOfViews(buffer[:0], f) {
			visit(inner)
		}
	}
}

func (n *namedTypes) enterOwner(owner *model.Owner) { n.owner, n.visitCounts = owner, nil }

// tryVisit reports whether two types may be visited once more.
func (n *namedTypes) tryVisit(o typeVisit) bool {
	if n.visitCounts == nil {
		n.visitCounts = map[typeVisit]int{}
	}
	times := n.visitCounts[o]
	if times >= maxVisitsPerOwner || times > 0 && n.totalVisitCount > maxTotalVisits || len(n.stack) >= model.MaxDepth || slices.Contains(n.stack, o) {
		n.truncatedOwners[n.owner] = true
		return false
	}
	n.visitCounts[o]++
	n.totalVisitCount++
	return true
}

// compareNamedTypes compares the types that a field has in the two releases.
func (w *walker) compareNamedTypes(via *pair, before, after *model.Type) {
	n, renamed := &w.types, before.Token != after.Token
	switch {
	case renamed && !isRenamedType(w.before, w.after, before, after):
		return
	case !renamed && (via.old.owner == nil || !n.leadsToEdit[before.Named] && !w.editedPaths[via.old.path]):
		return
	}
	o := typeVisit{before.Named, after.Named, via.isInput, via.isOutput}
	if !n.tryVisit(o) {
		return
	}
	n.isReached[before.Named] = n.isReached[before.Named] || !renamed
	n.stack = append(n.stack, o)
	w.compareDeclarations(&pair{
		level: typeLevel, old: via.old.asType(before), new: via.new.asType(after),
		isInput: via.isInput, isOutput: via.isOutput, insideRename: renamed, insideReadOnly: via.insideReadOnly,
	})
	n.stack = n.stack[:len(n.stack)-1]
}

// isRenamedType distinguishes a type with a new token from a field that switched between two types that both releases have.
func isRenamedType(before, after *model.Package, a, b *model.Type) bool {
	return after.FindType(a.Token) == nil || before.FindType(b.Token) == nil
}

func (w *walker) compareDeclarations(p *pair) {
	before, after := p.old.namedType, p.new.namedType
	if w.visit(p); !p.hasBothSides() || before.Kind != after.Kind {
		return
	}
	w.compareEntries(p, getTypeEntries(before, after), getTypeEntries(after, before))
	if before.Kind == model.Object {
		w.compareFields(p, before.Shape, after.Shape)
		return
	}
	mergeJoin(listSortedMembers(before), listSortedMembers(after), compareMembers, func(a, b *model.EnumValue) {
		member := *p
		member.level, member.old, member.new = memberLevel, p.old.asMember(a), p.new.asMember(b)
		w.visit(&member)
	})
}

func (s side) asMember(member *model.EnumValue) side {
	if s.isPresent = member != nil; s.isPresent {
		s.member, s.facts.Description, s.deprecation = *member, member.Description, member.Deprecation
	}
	return s
}

func compareMembers(a, b *model.EnumValue) int {
	return strings.Compare(string(a.Value), string(b.Value))
}

func listSortedMembers(enum *model.Type) []*model.EnumValue {
	members := make([]*model.EnumValue, len(enum.Named.Values))
	for i := range members {
		members[i] = &enum.Named.Values[i]
	}
	slices.SortStableFunc(members, compareMembers)
	return members
}

// compareUnreachedTypes pairs the edited types that no owner led to. A program may still use them, in either direction.
// A type that was added or removed with a field that refers to it is not a change of its own.
func (w *walker) compareUnreachedTypes() {
	root := func(pkg *model.Package, t *model.Type) side {
		if t == nil {
			return side{pkg: pkg}
		}
		s := (&side{pkg: pkg, isInputField: true, isOutput: true}).asType(t)
		s.parent = nil
		return s
	}
	var referredTo map[*model.Named]bool
	for _, m := range w.types.editedTypes {
		only := m.before
		if only == nil {
			only = m.after
		}
		if m.before == nil || m.after == nil {
			if referredTo == nil {
				referredTo = findReferencedTypes(w.before, w.after)
			}
			if referredTo[only.Named] {
				continue
			}
		}
		if !w.types.isReached[only.Named] {
			w.types.enterOwner(nil)
			w.compareDeclarations(&pair{level: typeLevel, old: root(w.before, m.before), new: root(w.after, m.after), isInput: true, isOutput: true})
		}
	}
}

// findReferencedTypes returns the types that an owner leads to.
func findReferencedTypes(packages ...*model.Package) map[*model.Named]bool {
	referred := make(map[*model.Named]bool, len(packages[0].Types)*len(packages))
	var queue []*model.Shape
	refer := func(t *model.Type) {
		if !referred[t.Named] {
			referred[t.Named], queue = true, append(queue, t.Shape)
		}
	}
	for _, pkg := range packages {
		queue = append(queue, getConfigShape(pkg))
		for _, owner := range pkg.Owners {
			if queue = append(queue, owner.Body); getPulumiOwner(owner).Returns != nil {
				queue = append(queue, &model.Shape{Fields: []*model.Field{getSignatureFields(owner).result}})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		visitInnerTypes(queue[0], refer)
	}
	return referred
}
