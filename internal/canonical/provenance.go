package canonical

import (
	"github.com/schemagen/schemagen/internal/canonical/internal/syntax"
	"github.com/schemagen/schemagen/model"
)

// Nearly every settable field of a probed provider has the same probed facts. A top-level block therefore
// states them once, as probed_fields, and a field inside it states only its difference, as probed and unprobed.

// inferProbedFacts returns the probed facts of a field that has neither probed nor unprobed.
func inferProbedFacts(probedFields model.FactSet, f *model.Field) model.FactSet {
	// The flags of a block that is being read are not set yet.
	if probedFields == 0 || !f.IsInput() && !f.IsBlock() {
		return 0
	}
	return probedFields | f.Stated()&^model.DescriptionFact
}

func (b *blockReader) bindFieldProvenance(f *model.Field) {
	var probed, unprobed model.FactSet
	b.bindFactSet("probed", &probed)
	b.bindFactSet("unprobed", &unprobed)
	f.Probed = (inferProbedFacts(b.probedFields, f) | probed) &^ unprobed
}

func (b *blockBuilder) bindFieldProvenance(f *model.Field) {
	inferred := inferProbedFacts(b.probedFields, f)
	b.bindFactSet("probed", new(f.Probed&^inferred))
	b.bindFactSet("unprobed", new(inferred&^f.Probed))
}

func (b *blockReader) bindFactSet(name string, set *model.FactSet) {
	n := b.readArgument(name)
	if n == nil || !b.expectKind(n, syntax.List, `a list of facts, such as ["default", "replaces"]`) {
		return
	}
	for i := range n.Items {
		keyword := b.decodeStringNode(&n.Items[i])
		fact := model.ParseFact(keyword)
		if fact == 0 {
			b.reportError(&n.Items[i], suggestName(keyword, model.AllFacts.Names()), "unknown fact %q in %s", keyword, name)
		}
		*set |= fact
	}
}

func (b *blockBuilder) bindFactSet(name string, set *model.FactSet) {
	if *set != 0 {
		b.setAttribute(name, newListNode(set.Names(), newStringNode))
	}
}

// readTopLevelFields reads the fields of an owner or a named shape under its probed_fields.
func (b *blockReader) readTopLevelFields() *model.Shape {
	outer := b.probedFields
	b.probedFields = 0
	b.bindFactSet("probed_fields", &b.probedFields)
	shape := b.readFields()
	b.probedFields = outer
	return shape
}

// writeTopLevelFields writes the fields of an owner or a named shape, after the facts that most of them have probed.
func (b *blockBuilder) writeTopLevelFields(shape *model.Shape) {
	fieldCounts := map[model.FactSet]int{}
	b.countProbedFields(shape, fieldCounts)
	b.probedFields = 0
	for fact := model.FactSet(1); model.AllFacts.Has(fact); fact <<= 1 {
		majority := 0
		for probed, fieldCount := range fieldCounts {
			if probed.Has(fact) {
				majority += fieldCount
			} else {
				majority -= fieldCount
			}
		}
		if majority > 0 {
			b.probedFields |= fact
		}
	}
	b.bindFactSet("probed_fields", &b.probedFields)
	b.writeFields(shape)
	b.probedFields = 0
}

// countProbedFields counts the settable fields that are written inline, by their probed facts.
func (d *document) countProbedFields(shape *model.Shape, fieldCounts map[model.FactSet]int) {
	for _, f := range shape.Fields {
		if f.IsInput() {
			fieldCounts[f.Probed]++
		}
		if f.Syntax != model.Attribute && d.shapes[f.Shape()].name == "" {
			d.countProbedFields(f.Shape(), fieldCounts)
		}
	}
}
