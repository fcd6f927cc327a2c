package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

var symbolRenamedRule = rule{
	ID:      "symbol-renamed",
	Summary: "Something has the same name in the schema, and another in an SDK.",
	Explanation: "A new resource, type, field or enum value can take a name that was published, and the naming pass then moves one of them. " +
		"A new module, pin or folded type does the same. Safe in Terraform configuration; breaks each SDK in which the name moved. " +
		"In a canonical schema, a pin keeps the old name.",
}

// symbolPair is the symbol of one origin in both releases.
type symbolPair struct{ old, new *sdkapi.Symbol }

// pairSymbols returns the symbols that both releases have and that may differ, in the old release's order.
func (c *consumer) pairSymbols(filter *symbolFilter) (pairs []symbolPair) {
	selectsAll := comparesAllSymbols || !c.hasSameSettings()
	newOrigins, newIndex := c.new.Index.Origins, -1
	var before, after sdkapi.Symbol
	for oldIndex, origin := range c.old.Index.Origins {
		// Most symbols follow each other in both releases.
		newIndex++
		found := newIndex < len(newOrigins) && origin.Equal(newOrigins[newIndex])
		if !found {
			newIndex, found = c.new.Index.Find(origin)
		}
		if found && !selectsAll {
			before, after = sdkapi.Symbol{}, sdkapi.Symbol{}
			c.old.NameSymbol(oldIndex, &before)
			c.new.NameSymbol(newIndex, &after)
			if haveSameNames(&before, &after) && !filter.isEdited(origin, after.Origin) {
				continue
			}
		}
		symbols := symbolPair{old: c.old.GetSymbol(oldIndex)}
		if found {
			symbols.new = c.new.GetSymbol(newIndex)
		} else {
			symbols.new = c.new.Find(origin)
		}
		if symbols.old != nil && symbols.new != nil {
			pairs = append(pairs, symbols)
		}
	}
	if c.old.Config != nil {
		pairs = append(pairs, symbolPair{c.old.Config, c.new.Config})
	}
	return pairs
}

// apiChange is a difference between two descriptions of one SDK that no finding accounts for.
type apiChange struct {
	// fieldPath has no owner for a named type.
	fieldPath diff.FieldPath
	path      string
	pos       model.Position
	// before and after become the change's Old and New.
	before, after string
	verdict       diff.Verdict
	// constant is set for one value of an enum.
	constant model.Value
}

// newAPIChange returns a change at the origin of a symbol.
func newAPIChange(symbols symbolPair, after *model.Package) apiChange {
	origin := symbols.old.Origin
	change := apiChange{fieldPath: diff.FieldPath{Owner: origin.Owner, Field: origin.Path}, path: origin.Address(), pos: after.Pos}
	if owner := symbols.new.Origin.Owner; owner != nil {
		change.pos = owner.Pos
	} else if named := after.FindType(origin.Token); named != nil {
		change.pos = named.Named.Pos
	}
	return change
}

func (change apiChange) withRename(before, after string) apiChange {
	change.before, change.after = before, after
	change.verdict = diff.Verdict{Symbol: before, Effect: newRenameBreakage(after).effect}
	return change
}

// findRenames finds the published names that changed while the schema's names did not.
// The paths in explained already have a verdict on their names.
func (c *consumer) findRenames(w *walker, pairs []symbolPair, explained map[string]bool) (renames []apiChange) {
	var constants []apiChange
	for _, symbols := range pairs {
		if before, after := symbols.old.FindRename(symbols.new.Names); before != "" {
			renames = append(renames, newAPIChange(symbols, w.after).withRename(before, after))
		} else if named := w.before.FindType(symbols.old.Origin.Token); named != nil && named.Kind == model.Enum {
			constants = append(constants, findConstantRenames(symbols, named, w.after)...)
		}
	}

	// A field's name depends on its siblings, and one use of a shared class can get a class of its own.
	compared := map[symbolPair]bool{}
	for _, parent := range w.parents {
		symbols := symbolPair{findSymbol(c.old, &parent.pair.old), findSymbol(c.new, &parent.pair.new)}
		if symbols.old == nil || symbols.new == nil || parent.pair.insideRename || compared[symbols] {
			continue
		}
		compared[symbols] = true
		for _, m := range parent.fields {
			if m.before == nil || m.after == nil || m.rename != noRenameEvidence {
				continue
			}
			if before, after := findFieldRename(symbols, m.before.Name); before != "" {
				at := parent.pair.old.newMissingChild(m.before.Name)
				change := apiChange{fieldPath: diff.FieldPath{Owner: at.owner, Field: at.path}, path: at.getAddress(), pos: parent.pair.new.getPosition()}
				renames = append(renames, change.withRename(before, after))
			}
		}
	}
	return append(keepOutermostChanges(renames, explained), constants...)
}

// findFieldRename returns the old and new name of a field or of its nested class, or two empty strings.
func findFieldRename(parents symbolPair, sourceName string) (before, after string) {
	old, next := parents.old.FindField(sourceName), parents.new.FindField(sourceName)
	switch {
	case old == nil || next == nil:
	case old.Name != next.Name && old.IsInput == next.IsInput:
		return parents.old.QualifiedName() + "." + old.Name, parents.new.QualifiedName() + "." + next.Name
	case old.Nested != nil && next.Nested != nil && old.Nested.Origin.Token == "":
		return old.Nested.FindRename(next.Nested.Names)
	}
	return "", ""
}

// findConstantRenames finds the values of an enum whose constant changed while their name in the schema did not.
func findConstantRenames(symbols symbolPair, oldEnum *model.Type, after *model.Package) (renames []apiChange) {
	oldNames, newNames := indexConstants(symbols.old), indexConstants(symbols.new)
	newValues, schemaNames := map[string]model.Value{}, map[model.Value]string{}
	for _, member := range after.FindType(oldEnum.Token).Named.Values {
		newValues[newNames[member.Value]], schemaNames[member.Value] = member.Value, member.Name
	}
	for _, member := range oldEnum.Named.Values {
		oldName, newName := oldNames[member.Value], newNames[member.Value]
		if newName == "" || newName == oldName || schemaNames[member.Value] != member.Name {
			continue
		}
		change := newAPIChange(symbols, after).withRename(oldName, newName)
		if value := newValues[oldName]; value != "" {
			change.verdict.Effect = "changes its value from " + diff.Code(string(member.Value)) + " to " + diff.Code(string(value)) +
				", and the old value is " + diff.Code(newName)
		}
		change.constant = member.Value
		renames = append(renames, change)
	}
	return renames
}

// keepOutermostChanges drops the types whose names follow from that of a type around them.
func keepOutermostChanges(renames []apiChange, explained map[string]bool) []apiChange {
	slices.SortStableFunc(renames, func(a, b apiChange) int { return cmp.Or(len(a.path)-len(b.path), strings.Compare(a.path, b.path)) })
	seen := map[string]bool{}
	return slices.DeleteFunc(renames, func(r apiChange) bool {
		root := len(r.path) - len(r.fieldPath.Field) - 1
		for end := len(r.path); end >= max(root, 1); end = strings.LastIndexByte(r.path[:end], '.') {
			if seen[r.path[:end]] || explained[r.path[:end]] {
				return true
			}
		}
		seen[r.path] = true
		return false
	})
}

func describeRename(c *consumer, rename apiChange) diff.Change {
	return diff.Change{
		Rule: symbolRenamedRule.ID, Upgrade: "Use the new name.",
		Message: "The published name " + diff.Code(rename.before) + " is now " + diff.Code(rename.after) + ", though its name in the schema is the same.",
		Example: &diff.Example{Language: c.language.Name, Before: rename.before + "\n", After: rename.after + "\n"},
	}
}

// mergeAPIChanges returns one change for each path, whatever the number of SDKs that it breaks.
// byConsumer is indexed like consumers, and describe words a change for the first SDK that has it.
func mergeAPIChanges(consumers []consumer, byConsumer [][]apiChange, describe func(*consumer, apiChange) diff.Change) (changes []diff.Change) {
	type key struct {
		path     string
		constant model.Value
	}
	indexes := map[key]int{}
	for i := range consumers {
		for _, found := range byConsumer[i] {
			index, known := indexes[key{found.path, found.constant}]
			if !known {
				change := describe(&consumers[i], found)
				change.Severity, change.Path, change.Old, change.New = diff.Breaking, found.path, found.before, found.after
				change.Paths, change.Concerns, change.Pos = []diff.FieldPath{found.fieldPath}, diff.Inputs|diff.Outputs, found.pos
				if found.fieldPath.Field == "" {
					change.Concerns = diff.Whole
				}
				index, indexes[key{found.path, found.constant}] = len(changes), len(changes)
				changes = append(changes, change)
			} else if change := &changes[index]; change.Rule == sdkAPIChangedRule.ID {
				// The id covers the differences of every SDK.
				change.Old, change.New = change.Old+"; "+found.before, change.New+"; "+found.after
			}
			if change := &changes[index]; !slices.Contains(change.Breaks, consumers[i].name) {
				found.verdict.Consumer = consumers[i].name
				change.Breaks, change.Verdicts = append(change.Breaks, consumers[i].name), append(change.Verdicts, found.verdict)
			}
		}
	}
	return changes
}
