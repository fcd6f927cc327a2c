package compare

import (
	"slices"

	"github.com/schemagen/schemagen/model"
)

// walker pairs two releases, and calls visit for every pair that may differ. It skips equal subtrees.
type walker struct {
	before, after *model.Package
	visit         func(*pair)
	// hasSDKs reports whether any consumer is an SDK.
	hasSDKs bool
	// owners holds every owner that both releases have.
	owners []match[model.Owner]
	// parents holds every pair whose fields may have other names in an SDK.
	parents      []parentPair
	recordedUses map[foldedUse]bool
	types        namedTypes
	// fieldMatches caches the field matches of two shapes, which may be used at thousands of paths.
	fieldMatches map[[2]*model.Shape][]match[model.Field]
	// editedPaths holds the paths of the present owner at which docs or overrides differ.
	editedPaths map[string]bool
	// isOldProbed and isNewProbed hold [isProbed] of each release.
	isOldProbed, isNewProbed bool
	// foldedVisits counts the visits of each folded shape in the present owner, and totalFoldedVisits those of the whole walk.
	foldedVisits      map[foldedVisit]int
	totalFoldedVisits int
	// truncatedOwners holds the folded owners of which some paths were not visited.
	truncatedOwners map[*model.Owner]bool
}

// parentPair is an owner, field or type, with the fields inside it.
type parentPair struct {
	pair   *pair
	fields []match[model.Field]
}

type foldedUse struct {
	owner  *model.Owner
	field  string
	shapes [2]*model.Shape
}

func (w *walker) walkPackages() {
	w.recordedUses = map[foldedUse]bool{}
	w.fieldMatches = map[[2]*model.Shape][]match[model.Field]{}
	w.truncatedOwners = map[*model.Owner]bool{}
	w.isOldProbed, w.isNewProbed = isProbed(w.before), isProbed(w.after)
	w.types.indexEdits(w.before, w.after)
	w.compareEntries(&pair{old: side{pkg: w.before}, new: side{pkg: w.after}}, getPackageEntries(w.before, w.isOldProbed), getPackageEntries(w.after, w.isNewProbed))
	w.compareOwner(match[model.Owner]{before: w.before.Provider(), after: w.after.Provider()})
	for _, info := range model.OwnerKinds(w.before.Host)[1:] {
		kind := info.Kind
		for _, m := range matchByName(w.before.OfKind(kind), w.after.OfKind(kind), ownerMatcher) {
			w.compareOwner(m)
		}
	}
	w.editedPaths = nil
	w.compareUnreachedTypes()
}

func (w *walker) compareOwner(m match[model.Owner]) {
	p := &pair{
		level: ownerLevel, old: newOwnerSide(w.before, m.before, w.isOldProbed), new: newOwnerSide(w.after, m.after, w.isNewProbed),
		rename: m.rename, insideRename: m.rename != noRenameEvidence,
	}
	if w.visit(p); !p.hasBothSides() {
		return
	}
	w.owners, w.editedPaths = append(w.owners, m), findEditedPaths(m.before, m.after)
	w.foldedVisits = nil
	w.types.enterOwner(m.before)
	w.compareEntries(p, getOwnerEntries(m.before), getOwnerEntries(m.after))
	w.compareFields(p, m.before.Body, m.after.Body)
	w.compareSignatures(p)
	if m.before.Kind == model.Provider && p.old.isPulumi() {
		config := *p
		config.old.isConfig, config.new.isConfig = true, true
		w.compareFields(&config, getConfigShape(w.before), getConfigShape(w.after))
	}
}

func getConfigShape(pkg *model.Package) *model.Shape {
	if pkg.Pulumi == nil || pkg.Pulumi.Config == nil {
		return &model.Shape{}
	}
	return pkg.Pulumi.Config
}

func (w *walker) compareFields(parent *pair, before, after *model.Shape) {
	if !parent.old.isPulumi() && before.Digest == after.Digest && len(w.editedPaths) == 0 {
		return
	}
	if !w.tryFoldedVisit(parent, before, after) {
		return
	}
	key := [2]*model.Shape{before, after}
	matches, known := w.fieldMatches[key]
	if !known {
		matches = matchByName(before.Fields, after.Fields, fieldMatcher)
		w.fieldMatches[key] = matches
	}
	if before.Structure != after.Structure || len(matches) != len(before.Fields) || len(matches) != len(after.Fields) {
		w.recordParent(parentPair{parent, matches}, key)
	}
	for _, m := range matches {
		same := m.before != nil && m.after != nil && m.rename == noRenameEvidence && equalFields(m.before, m.after) && !w.isEdited(parent, m.before)
		if same && !w.hasNestedDifference(m.before, m.after) {
			continue
		}
		for _, p := range splitViews(newChildPair(parent, fieldLevel, m)) {
			w.compareField(p, same)
		}
	}
}

// recordParent keeps only one use of a folded shape, since all its uses have one class.
func (w *walker) recordParent(h parentPair, shapes [2]*model.Shape) {
	if s := &h.pair.old; s.field != nil && s.owner.Folded() {
		use := foldedUse{s.owner, s.field.Name, shapes}
		if w.recordedUses[use] {
			return
		}
		w.recordedUses[use] = true
	}
	w.parents = append(w.parents, h)
}

func (w *walker) isEdited(parent *pair, f *model.Field) bool {
	return len(w.editedPaths) > 0 && (w.editedPaths[model.JoinPath(parent.old.path, f.Name)] || w.editedPaths[model.JoinPath(parent.new.path, f.Name)])
}

// hasNestedDifference looks into two fields for which [equalFields] holds.
func (w *walker) hasNestedDifference(before, after *model.Field) bool {
	var oldBuffer, newBuffer [4]*model.Type
	return !slices.EqualFunc(appendInnerOfViews(oldBuffer[:0], before), appendInnerOfViews(newBuffer[:0], after), func(a, b *model.Type) bool {
		if a.Named != nil {
			return !w.types.leadsToEdit[a.Named]
		}
		return a.Shape.Digest == b.Shape.Digest
	})
}

func newChildPair(parent *pair, level level, m match[model.Field]) *pair {
	p := &pair{level: level, rename: m.rename, insideRename: parent.insideRename || m.rename != noRenameEvidence, insideReadOnly: parent.insideReadOnly}
	switch {
	case m.before == nil:
		p.old, p.new = parent.old.newMissingChild(m.after.Name), parent.new.newChild(m.after)
	case m.after == nil:
		p.old, p.new = parent.old.newChild(m.before), parent.new.newMissingChild(m.before.Name)
	default:
		p.old, p.new = parent.old.newChild(m.before), parent.new.newChild(m.after)
	}
	p.isInput, p.isOutput = p.old.isInputField && p.new.isInputField, p.old.isOutput && p.new.isOutput
	return p
}

// splitViews splits a Pulumi field whose input, output and state differ in more than their presence.
func splitViews(p *pair) []*pair {
	if !p.hasBothSides() || !p.old.hasViews() {
		return []*pair{p}
	}
	var split []*pair
	for view, shared := range [...]bool{p.isInput, p.isOutput, p.old.isState && p.new.isState} {
		if !shared {
			continue
		}
		before, _ := p.old.field.In(model.View(view))
		after, _ := p.new.field.In(model.View(view))
		at := slices.IndexFunc(split, func(q *pair) bool { return q.old.field == before && q.new.field == after })
		if at < 0 {
			q := *p
			q.old, q.new, q.isInput, q.isOutput = p.old.withField(before), p.new.withField(after), model.View(view) == model.InputView, false
			at, split = len(split), append(split, &q)
		}
		split[at].isOutput = split[at].isOutput || model.View(view) == model.OutputView
	}
	if split == nil {
		return []*pair{p}
	}
	return split
}

func (w *walker) compareField(p *pair, same bool) {
	if !same {
		w.visit(p)
	}
	if !p.hasBothSides() {
		return
	}
	before, after := p.old.field, p.new.field
	if !same {
		w.compareEntries(p, getFieldEntries(before), getFieldEntries(after))
	}
	// What is inside flows only in the directions that both releases allow.
	inside := *p
	inside.old.isInputField, inside.new.isInputField, inside.old.isOutput, inside.new.isOutput = p.isInput, p.isInput, p.isOutput, p.isOutput
	inside.insideReadOnly = p.insideReadOnly || p.old.isInputField && !p.new.isInputField
	for _, inner := range matchInnerFields(before.Type, after.Type) {
		if inner[0].Named != nil {
			w.compareNamedTypes(&inside, inner[0], inner[1])
		} else {
			w.compareFields(&inside, inner[0].Shape, inner[1].Shape)
		}
	}
}

// matchInnerFields pairs the objects and enums inside two types: the only one of each, or else by token and order.
func matchInnerFields(before, after *model.Type) (pairs [][2]*model.Type) {
	oldTypes, newTypes := appendInnerPairs(nil, before), appendInnerPairs(nil, after)
	single := len(oldTypes) == 1 && len(newTypes) == 1
	for _, a := range oldTypes {
		if at := slices.IndexFunc(newTypes, func(b *model.Type) bool { return a.Kind == b.Kind && (single || a.Token == b.Token) }); at >= 0 {
			pairs, newTypes = append(pairs, [2]*model.Type{a, newTypes[at]}), slices.Delete(newTypes, at, at+1)
		}
	}
	return pairs
}

// compareSignatures pairs the parameters of a Terraform function by position, and the result of any function.
func (w *walker) compareSignatures(owner *pair) {
	oldTypes, newTypes := getSignatureFields(owner.old.owner), getSignatureFields(owner.new.owner)
	for i := range max(len(oldTypes.parameters), len(newTypes.parameters)) {
		w.compareParameters(owner, true, oldTypes.getField(i), newTypes.getField(i))
	}
	w.compareParameters(owner, true, oldTypes.variadic, newTypes.variadic)
	w.compareParameters(owner, false, oldTypes.result, newTypes.result)
}

func (w *walker) compareParameters(owner *pair, input bool, before, after *model.Field) {
	if before == nil && after == nil {
		return
	}
	p := newChildPair(owner, parameterLevel, match[model.Field]{before: before, after: after})
	p.old.isInputField, p.new.isInputField, p.isInput = input, input, input
	p.old.isOutput, p.new.isOutput, p.isOutput = !input, !input, !input
	w.compareField(p, false)
}

// signatureFields is a signature represented as fields. A parameter is Required unless it takes null.
type signatureFields struct {
	parameters       []*model.Field
	variadic, result *model.Field
}

func (c signatureFields) getField(i int) *model.Field {
	if i >= len(c.parameters) {
		return nil
	}
	return c.parameters[i]
}

func getSignatureFields(owner *model.Owner) (c signatureFields) {
	toField := func(p model.Parameter) *model.Field {
		return &model.Field{Name: p.Name, Type: p.Type, Description: p.Description, Required: !p.Nullable, Optional: p.Nullable}
	}
	returns := getPulumiOwner(owner).Returns
	if s := owner.Signature; s != nil {
		for _, parameter := range s.Parameters {
			c.parameters = append(c.parameters, toField(parameter))
		}
		if returns = s.Returns; s.Variadic != nil {
			c.variadic = toField(*s.Variadic)
		}
	}
	if returns != nil {
		c.result = &model.Field{Name: "return", Type: returns, Computed: true}
	}
	return c
}
