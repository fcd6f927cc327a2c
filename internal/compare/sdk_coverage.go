package compare

import (
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sdkapi"
)

const allConcerns = diff.Inputs | diff.Outputs | diff.Omitted | diff.Whole

// coverage holds the old symbols whose differences follow from a finding that breaks the consumer.
type coverage struct {
	// brokenSymbols holds the symbols at which a verdict applies, with the programs that their verdicts concern.
	brokenSymbols map[*sdkapi.Symbol]diff.Concern
	// reachableSymbols holds the symbols inside what a verdict applies to.
	reachableSymbols map[*sdkapi.Symbol]bool
}

func (c *consumer) findCoverage(causes []*cause, verdicts []*findingVerdict) coverage {
	covered := coverage{map[*sdkapi.Symbol]diff.Concern{}, map[*sdkapi.Symbol]bool{}}
	for i, cause := range causes {
		var concerns diff.Concern
		if verdicts[i] != nil {
			concerns = verdicts[i].concerns
			for _, f := range cause.findings {
				concerns |= f.Concerns
			}
		}
		for _, f := range cause.findings {
			// A parameter's type is compared by variance, with a verdict or without.
			if p := f.pair; verdicts[i] != nil || p.level == parameterLevel && f.checks != 0 {
				switch p.level {
				case fieldLevel:
					covered.brokenSymbols[findSymbol(c.old, p.old.parent)] |= concerns
				case parameterLevel:
					covered.brokenSymbols[findSymbol(c.old, p.old.parent)] = allConcerns
				default:
					covered.brokenSymbols[findSymbol(c.old, &p.old)] = allConcerns
				}
				covered.markReachableSymbols(findSymbol(c.old, &p.old))
			}
		}
		for _, path := range cause.fieldPaths {
			if verdicts[i] != nil && path.Owner != nil && path.Owner.Pulumi == nil {
				parent := path.Field[:max(0, strings.LastIndexByte(path.Field, '.'))]
				covered.brokenSymbols[c.old.Find(sdkapi.Origin{Owner: path.Owner, Path: parent})] |= concerns
				covered.markReachableSymbols(c.old.Find(sdkapi.Origin{Owner: path.Owner, Path: path.Field}))
			}
		}
	}
	return covered
}

func (c coverage) markReachableSymbols(symbol *sdkapi.Symbol) {
	if symbol == nil || c.reachableSymbols[symbol] {
		return
	}
	c.reachableSymbols[symbol] = true
	for _, reference := range symbol.ListReferences() {
		c.markReachableSymbols(reference)
	}
}

// coversDifference reports whether a verdict accounts for one difference of a symbol. Any other difference
// is a change with its own id, so that accepting the verdict's change does not accept it too.
func (c coverage) coversDifference(symbols symbolPair, d difference, hasSameSettings bool) bool {
	old, concerns := symbols.old, c.brokenSymbols[symbols.old]
	// A named type has other uses, so a break at one use accounts only for the variants that it loses.
	followsParent := c.reachableSymbols[old] && (old.Origin.Path != "" || old.Origin.Owner == nil && old.Variant != symbols.new.Variant)
	switch {
	case followsParent && hasSameSettings:
		return true
	case d.hasUnchangedSource:
		return false
	case d.inParameters:
		return concerns&^diff.Outputs != 0
	case d.oldType != "":
		return hasSameSettings && concerns&(diff.Outputs|diff.Whole) != 0
	}
	return hasSameSettings && concerns&^diff.Omitted != 0
}
