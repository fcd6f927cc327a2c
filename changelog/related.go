package changelog

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// mergeDataSourceEntries merges the entry of a data source or function into the equal entry of the resource that it looks up.
func mergeDataSourceEntries(entries []outlineEntry) (joined []outlineEntry) {
	resources := map[string]int{}
	for _, e := range entries {
		key, owner := e.computeSharedChangeKey(), getOwner(e.changes[0])
		if index, found := resources[key]; found && (owner.Kind == model.DataSource || owner.Kind == model.PulumiFunction) {
			joined[index].dataSourceChanges = e.changes
			continue
		}
		if key != "" && owner.Kind == model.Resource {
			resources[key] = len(joined)
		}
		joined = append(joined, e)
	}
	return joined
}

// computeSharedChangeKey is equal for entries with the same changes to the same fields under one resource name.
// It is "" for one that is about several owners, or that a user's code uses.
func (e *outlineEntry) computeSharedChangeKey() string {
	if e.kind == sameRuleGroup {
		return ""
	}
	var key []string
	for _, c := range e.changes {
		if getOwner(c) == nil || getOwner(c) != getOwner(e.changes[0]) || c.Paths[0].Field == "" || c.Uses != nil || c.AlsoAt != nil {
			return ""
		}
		key = append(append(key, getResourceName(getOwner(c)), c.Paths[0].Field, c.Rule, c.Old, c.New, c.Accepted, c.Unbroken.String()), c.Breaks...)
	}
	return strings.Join(key, "\x00")
}

// getResourceName returns a name that a resource shares with its data source or function:
// "pkg:module:Box" for both "pkg:module/box:Box" and "pkg:module/getBox:getBox".
func getResourceName(owner *model.Owner) string {
	module, name, isToken := strings.CutLast(owner.Name, ":")
	if !isToken {
		return owner.Name
	}
	if parent, file, isNested := strings.CutLast(module, "/"); isNested && strings.EqualFold(file, name) {
		module = parent
	}
	if owner.Kind == model.PulumiFunction {
		name = strings.TrimPrefix(name, "get")
	}
	return module + ":" + name
}

// mergeSuccessors moves the addition of a required field into the entry of the removed field that it succeeds.
func mergeSuccessors(entries []outlineEntry) []outlineEntry {
	predecessors := map[string]int{}
	for i, e := range entries {
		if len(e.changes) == 1 && e.section == breakingSection && e.changes[0].Successor != "" {
			predecessors[e.changes[0].Successor] = i
		}
	}
	isMerged := map[*diff.Change]bool{}
	for _, e := range entries {
		c := e.changes[0]
		index, found := predecessors[c.Path]
		if found && e.countChanges() == 1 && e.section == breakingSection && c.Rule == diff.RequiredFieldAdded && c.Uses == nil && c.Accepted == "" {
			entries[index].impliedAdditions, isMerged[c] = append(entries[index].impliedAdditions, c), true
		}
	}
	return slices.DeleteFunc(entries, func(e outlineEntry) bool { return isMerged[e.changes[0]] })
}
