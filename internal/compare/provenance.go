package compare

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// comparability specifies what a difference in one fact between two sides proves.
type comparability uint8

const (
	// knownOnBothSides: the difference is a change.
	knownOnBothSides comparability = iota
	// statedOnOneSide: the fact may or may not have changed, and is reported as such.
	statedOnOneSide
	// probedOnOneSide: only one release was probed, which probing-changed reports once.
	probedOnOneSide
)

// classifyFact returns the comparability of a fact of p.
func (p *pair) classifyFact(fact model.FactSet) comparability {
	before, after := p.old.facts.Provenance(fact), p.new.facts.Provenance(fact)
	// Docs are often wrong or incomplete, so a probed fact that contradicts them is no evidence of a change.
	if (before == model.Probed && after <= model.Documented || after == model.Probed && before <= model.Documented) && p.old.isProbed != p.new.isProbed {
		return probedOnOneSide
	}
	if before == model.Unstated || after == model.Unstated {
		return statedOnOneSide
	}
	return knownOnBothSides
}

// classifyConstraint is [pair.classifyFact] for a validator. A schema that
// declares one is its provider's definition, so in the other release its absence is known too.
func (p *pair) classifyConstraint(fact model.FactSet) comparability {
	result := p.classifyFact(fact)
	if result == statedOnOneSide && (p.old.declaresFact(fact) || p.new.declaresFact(fact)) {
		return knownOnBothSides
	}
	return result
}

// declaresFact reports whether the schema itself states fact, as opposed to docs, an override or probing.
func (s *side) declaresFact(fact model.FactSet) bool {
	own := s.getOwnFacts()
	return (own.Stated() &^ own.Probed).Has(fact)
}

// getOwnFacts returns the facts of the field, or else of the owner, without annotations.
func (s *side) getOwnFacts() *model.Facts {
	if s.field != nil {
		return &s.field.Facts
	}
	return &s.owner.Facts
}

func (p *pair) isFromDocs(fact model.FactSet) bool {
	return (p.old.facts.FromDocs | p.new.facts.FromDocs).Has(fact)
}

// isProbed reports whether any fact of pkg came from the provider's binary.
func isProbed(pkg *model.Package) bool {
	return slices.ContainsFunc(pkg.Owners, func(owner *model.Owner) bool {
		return owner.Probed != 0 || slices.ContainsFunc(owner.Body.Fields, func(f *model.Field) bool { return f.Probed != 0 })
	})
}

func evaluateProbingChanged(_ *pair, _, before, _ string) *finding {
	release := "old"
	if before == "" {
		release = "new"
	}
	return newFinding(diff.Docs, diff.Whole, "Only the %s release was probed, so its defaults, replacement triggers and validators have nothing to be compared with.", release)
}
