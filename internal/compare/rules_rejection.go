package compare

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
)

var pluginRejectedRule = rule{
	ID:      "plugin-rejected",
	Summary: "Pulumi's Terraform plugin served the old release, and rejects the new one.",
	Explanation: "Breaks every program of the Pulumi SDKs, since the plugin then serves no part of the provider. " +
		"One name is enough, such as a resource without the provider's prefix.",
}

// findNewRejection returns one change for the consumers whose plugin rejects only the new release, or nil.
func findNewRejection(consumers []consumer, packageName string) []diff.Change {
	consumers = slices.DeleteFunc(slices.Clone(consumers), func(c consumer) bool { return len(c.old.Rejections) > 0 || len(c.new.Rejections) == 0 })
	if len(consumers) == 0 {
		return nil
	}
	rejections := consumers[0].new.Rejections
	change := diff.Change{
		Rule: pluginRejectedRule.ID, Severity: diff.Breaking, Path: packagePath, Paths: []diff.FieldPath{{}}, Concerns: diff.Whole,
		New:     rejections[0].Address(),
		Message: "Pulumi's plugin rejects this release, because " + diff.Code(rejections[0].Address()) + " " + rejections[0].Reason + ".",
		Upgrade: "Stay on the old release until the provider corrects this.",
	}
	if len(rejections) > 1 {
		change.Detail = "There are " + diff.Plural(len(rejections), "such cause") + "."
	}
	if rejections[0].Owner != nil {
		change.Pos = rejections[0].Owner.Pos
	}
	for _, c := range consumers {
		change.Breaks = append(change.Breaks, c.name)
		change.Verdicts = append(change.Verdicts, diff.Verdict{Consumer: c.name, Symbol: packageName, Effect: "can no longer be loaded"})
	}
	return []diff.Change{change}
}
