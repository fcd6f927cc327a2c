package discovery

import (
	"cmp"

	"github.com/schemagen/schemagen/model"
)

const groupFacts = model.ExactlyOneOfFact | model.AtLeastOneOfFact

// buildOwner returns a copy of the owner with the probed facts.
func (p *prober) buildOwner(interner *model.Interner) *model.Owner {
	builder := shapeBuilder{interner: interner, isResource: p.owner.Kind == model.Resource, builtShapes: map[shapeUse]*model.Shape{}}
	owner := *p.owner
	owner.Body = builder.buildShape(owner.Body, p.root)
	assignProbedFacts(&owner.Facts, &p.root.facts, groupFacts)
	owner.Deprecation.Message = cmp.Or(owner.Deprecation.Message, p.root.deprecationMessage)
	return &owner
}

type shapeUse struct {
	shape     *model.Shape
	container *node
}

type shapeBuilder struct {
	interner    *model.Interner
	isResource  bool
	builtShapes map[shapeUse]*model.Shape
}

// buildShape returns shape with the facts of container's children.
func (b *shapeBuilder) buildShape(shape *model.Shape, container *node) *model.Shape {
	use := shapeUse{shape, container}
	if built := b.builtShapes[use]; built != nil {
		return built
	}
	fields := make([]model.Field, len(shape.Fields))
	for i, f := range shape.Fields {
		fields[i] = *f
		if n := container.findChild(f.Name); n != nil {
			b.applyFacts(&fields[i], n)
		}
	}
	b.builtShapes[use] = b.interner.Shape(fields)
	return b.builtShapes[use]
}

func (b *shapeBuilder) applyFacts(f *model.Field, n *node) {
	facts := n.facts
	switch {
	case n.isUnconfigurable:
		// No configuration can set the field, so nothing constrains it and no change to it replaces the resource.
		facts = model.Facts{Probed: model.ConstraintFacts | model.OneOfFact}
		if b.isResource {
			facts.Replaces, facts.Probed = model.No, facts.Probed|model.ReplacesFact|model.DefaultFact
		}
	case n.isContainer():
		source := cmp.Or(n.representative, n)
		facts.Assign(&source.facts, groupFacts)
		f.Type = replaceShape(f.Type, b.buildShape(f.Shape(), source))
	default:
		facts.Probed |= groupFacts
	}
	assignProbedFacts(&f.Facts, &facts, model.AllFacts)
	f.Deprecation.Message = cmp.Or(f.Deprecation.Message, n.deprecationMessage)
}

func assignProbedFacts(to, from *model.Facts, selected model.FactSet) {
	to.Assign(from, from.Probed&selected)
	if !to.Stated().Has(model.ConstraintFacts) {
		to.Constraints = nil
	}
}

func replaceShape(t *model.Type, shape *model.Shape) *model.Type {
	replaced := *t
	if t.IsCollection() {
		replaced.Elem = replaceShape(t.Elem, shape)
	} else {
		replaced.Shape = shape
	}
	return &replaced
}
