package probe

import (
	"fmt"

	"github.com/schemagen/schemagen/model"
)

// Ratio counts the fields for which a fact is known, among those that could have it.
type Ratio struct {
	Known int `json:"known"`
	Total int `json:"total"`
}

func (s *Ratio) countField(isKnown bool) {
	s.Total++
	if isKnown {
		s.Known++
	}
}

// String returns the share as "9 of 10 (90%)". The percentage is rounded down.
func (s Ratio) String() string {
	if s.Total == 0 {
		return "0 of 0"
	}
	return fmt.Sprintf("%d of %d (%d%%)", s.Known, s.Total, 100*s.Known/s.Total)
}

// Coverage counts for how many of the resources' settable fields each kind of fact is known. A folded shape counts once in each resource.
type Coverage struct {
	TopLevelReplacement Ratio `json:"top_level_replacement"`
	NestedReplacement   Ratio `json:"nested_replacement"`
	// Defaults counts only optional attributes.
	Defaults Ratio `json:"defaults"`
	// AllowedValues counts a field whose list is known, or known to be absent.
	AllowedValues   Ratio `json:"allowed_values"`
	CrossFieldRules Ratio `json:"cross_field_rules"`
}

// MeasureCoverage returns nil for a package in which no resource's field has a probed fact.
func MeasureCoverage(pkg *model.Package) *Coverage {
	var (
		coverage Coverage
		isProbed bool
	)
	for _, owner := range pkg.OfKind(model.Resource) {
		seen := map[model.FoldKey]bool{}
		owner.Body.Walk("", func(path string, f *model.Field) bool {
			if !f.IsInput() {
				return false
			}
			isProbed = isProbed || f.Probed != 0
			coverage.addField(f, path == f.Name)
			if f.Syntax == model.Attribute || f.Shape() == nil || seen[f.FoldKey()] {
				return false
			}
			seen[f.FoldKey()] = owner.Folded()
			return true
		})
	}
	if !isProbed {
		return nil
	}
	return &coverage
}

func (c *Coverage) addField(f *model.Field, isTopLevel bool) {
	known, replacement := f.Known(), &c.NestedReplacement
	if isTopLevel {
		replacement = &c.TopLevelReplacement
	}
	replacement.countField(known.Has(model.ReplacesFact))
	c.CrossFieldRules.countField(known.Has(model.ConflictsWithFact) && known.Has(model.RequiredWithFact))
	if !f.IsBlock() {
		c.AllowedValues.countField(known.Has(model.OneOfFact))
	}
	if f.Optional && !f.IsBlock() {
		c.Defaults.countField(known.Has(model.DefaultFact))
	}
}
