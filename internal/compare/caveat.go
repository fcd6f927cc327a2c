package compare

import (
	"fmt"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

const validatorFacts = model.OneOfFact | model.ConstraintFacts

// unknownCounts holds, for each kind of fact, the number of arguments for which a release does not state it.
type unknownCounts struct{ defaultCount, replacementCount, validatorCount int }

// countUnknownFacts counts each folded shape once. Unless isExact is set, it stops when no count is zero.
func countUnknownFacts(pkg *model.Package, isExact bool) (counts unknownCounts) {
	for _, owner := range pkg.Owners {
		if !isExact && min(counts.defaultCount, counts.replacementCount, counts.validatorCount) > 0 {
			break
		}
		visited := map[*model.Shape]bool{}
		owner.Body.Walk("", func(path string, f *model.Field) bool {
			if f.IsInput() && !f.IsBlock() {
				facts := owner.Resolve(path, f)
				known := facts.Known()
				counts.defaultCount += boolToInt(!known.Has(model.DefaultFact) && !f.Required)
				counts.replacementCount += boolToInt(!known.Has(model.ReplacesFact) && owner.Kind == model.Resource)
				counts.validatorCount += boolToInt(!(known &^ facts.FromDocs).Has(validatorFacts))
			}
			if !f.IsInput() || f.Syntax == model.Attribute || visited[f.Shape()] {
				return false
			}
			visited[f.Shape()] = owner.Folded()
			return true
		})
	}
	return counts
}

func boolToInt(value bool) int {
	if value {
		return 1
	}
	return 0
}

// describeUnknownFacts returns the report's note on the facts that could not be compared, or "".
func describeUnknownFacts(before, after *model.Package) string {
	if before.Host == model.PulumiHost {
		return ""
	}
	isExact := isProbed(before) && isProbed(after)
	oldCounts, newCounts := countUnknownFacts(before, isExact), countUnknownFacts(after, isExact)
	var unknown []string
	add := func(count int, approximate, exact string) {
		switch {
		case count > 0 && isExact:
			unknown = append(unknown, fmt.Sprintf("the %s of %s", exact, diff.Plural(count, "argument")))
		case count > 0:
			unknown = append(unknown, approximate)
		}
	}
	add(max(oldCounts.defaultCount, newCounts.defaultCount), "every default", "default")
	add(max(oldCounts.replacementCount, newCounts.replacementCount), "all the arguments that force replacement", "replacement trigger")
	add(max(oldCounts.validatorCount, newCounts.validatorCount), "every validator (allowed values, ranges and conflicts)", "validators")
	const unseen = "does not see validators that depend on other values or on the remote API, nor limits above 100 values or 10 objects, " +
		"so a change to those may be missing here."
	switch {
	case isExact && unknown == nil:
		return "Probing " + unseen
	case isExact:
		return "Probing did not establish " + strings.Join(unknown, ", nor ") + ", and " + unseen
	case unknown == nil:
		return ""
	}
	return "These schemas do not state " + strings.Join(unknown, ", nor ") + ", so a change to those may be missing here."
}
