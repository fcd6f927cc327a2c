package compare

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/internal/sdkapi"
	"github.com/schemagen/schemagen/model"
)

var sdkAPIChangedRule = rule{
	ID:      "sdk-api-changed",
	Summary: "An SDK loses a declaration or changes a signature, and no other change accounts for it.",
	Explanation: "A language setting can remove classes or methods, and a second output stops a method from returning its only one. " +
		"Each SDK's API is compared whole, so this is reported whatever caused it. Breaks each SDK that has the difference.",
}

// comparesAllSymbols disables the shortcut in [symbolFilter], so that a test can check that it changes no result.
var comparesAllSymbols = false

// symbolFilter selects the symbols whose declarations can differ: see Variant in package sdkapi.
type symbolFilter struct {
	// editedOwners holds the old owners that have a finding.
	editedOwners map[*model.Owner]bool
	// editedTokens holds the old types that are edited, or that refer directly to one that is.
	editedTokens map[string]bool
}

func newSymbolFilter(w *walker, causes []*cause) *symbolFilter {
	filter := &symbolFilter{map[*model.Owner]bool{}, map[string]bool{}}
	isEdited := map[*model.Named]bool{}
	for _, m := range w.types.editedTypes {
		if m.before != nil {
			isEdited[m.before.Named], filter.editedTokens[m.before.Token] = true, true
		}
	}
	for _, t := range w.before.Types {
		if w.types.leadsToEdit[t.Named] {
			visitInnerTypes(t.Shape, func(inner *model.Type) {
				if isEdited[inner.Named] {
					filter.editedTokens[t.Token] = true
				}
			})
		}
	}
	for _, c := range causes {
		for _, path := range c.fieldPaths {
			filter.editedOwners[path.Owner] = true
		}
	}
	return filter
}

func (c *consumer) hasSameSettings() bool { return reflect.DeepEqual(c.old.Settings, c.new.Settings) }

func haveSameNames(a, b *sdkapi.Symbol) bool {
	return a.Names == b.Names && a.Variant == b.Variant && a.Token == b.Token && a.File == b.File
}

// isEdited reports whether the source of a symbol differs in a way that its declarations can show. Its origins are equal.
func (f *symbolFilter) isEdited(before, after sdkapi.Origin) bool {
	switch owner := before.Owner; {
	case owner == nil:
		return f.editedTokens[before.Token]
	case owner.Pulumi != nil || owner.Kind == model.Function || owner.Kind == model.Provider:
		return f.editedOwners[owner] || owner.Kind == model.Provider
	default:
		return differsAlongPath(owner, after.Owner, before.Path)
	}
}

// differsAlongPath reports whether two Terraform owners differ in the fields on a dotted path, or beneath it.
// In a folded owner a type depends on all its uses, so a difference in any nested field counts.
func differsAlongPath(oldOwner, newOwner *model.Owner, path string) bool {
	before, after := oldOwner.Body, newOwner.Body
	if path == "" || before.Structure == after.Structure {
		return before.Structure != after.Structure
	}
	if oldOwner.Folded() || newOwner.Folded() {
		return oldOwner.Folded() != newOwner.Folded() || !containsNestedFields(before, after) || !containsNestedFields(after, before)
	}
	for name := range strings.SplitSeq(path, ".") {
		if before.Structure == after.Structure {
			return false
		}
		old, next := before.Field(name), after.Field(name)
		if old == nil || next == nil || old.Shape() == nil || next.Shape() == nil || !equalFieldsIgnoringText(old, next) {
			return true
		}
		before, after = old.Shape(), next.Shape()
	}
	return before.Structure != after.Structure
}

// containsNestedFields reports whether shape has each field of subset that holds objects, with the same structure.
func containsNestedFields(shape, subset *model.Shape) bool {
	return !slices.ContainsFunc(subset.Fields, func(field *model.Field) bool {
		if field.Shape() == nil {
			return false
		}
		other := shape.Field(field.Name)
		return other == nil || !equalFieldsIgnoringText(field, other) || field.Shape().Structure != other.Shape().Structure
	})
}

// findResidualChanges returns the breaking differences between the two descriptions that no verdict or rename accounts for.
func (c *consumer) findResidualChanges(after *model.Package, pairs []symbolPair, getCoverage func() coverage) (changes []apiChange) {
	hasSameSettings := c.hasSameSettings()
	// A type that names a renamed or removed declaration changes with it.
	removedNames, differences := map[string]bool{}, make([][]difference, len(pairs))
	for i, symbols := range pairs {
		if before, _ := symbols.old.FindRename(symbols.new.Names); before != "" {
			removedNames[symbols.old.Self], removedNames[symbols.old.Inputs], removedNames[symbols.old.Outputs] = true, true, true
			for _, declaration := range symbols.old.ListDeclarations() {
				removedNames[declaration.Name] = true
			}
		} else if comparesAllSymbols || !hasSameSettings || !haveSameNames(symbols.old, symbols.new) || !gainsOnlyIndependentFields(symbols) {
			differences[i] = compareDeclarations(c.language, symbols.old, symbols.new)
		}
		for _, d := range differences[i] {
			removedNames[d.removedName] = true
		}
	}
	for i, symbols := range pairs {
		remaining := slices.DeleteFunc(differences[i], func(d difference) bool {
			return slices.ContainsFunc(listTypeNames(d.oldType), func(name string) bool { return removedNames[name] }) ||
				d.nestedSymbol != nil && d.nestedSymbol.Origin.Path != "" && getCoverage().brokenSymbols[d.nestedSymbol] != 0 || getCoverage().coversDifference(symbols, d, hasSameSettings)
		})
		if len(remaining) > 0 {
			changes = append(changes, summarizeDifferences(newAPIChange(symbols, after), remaining))
		}
	}
	return changes
}

// findLostPackageName returns a package-wide name that only the old SDK has, or "".
func (c *consumer) findLostPackageName() string {
	if lost := subtractValues(c.old.PublishedNames, c.new.PublishedNames); len(lost) > 0 {
		return lost[0]
	}
	return ""
}

// findResidualPackageChange reports a lost package-wide name, unless a verdict does. It can follow from any setting, such as the repository.
func (c *consumer) findResidualPackageChange(verdicts []*findingVerdict, after *model.Package) []apiChange {
	name := c.findLostPackageName()
	if name == "" || slices.ContainsFunc(verdicts, func(v *findingVerdict) bool { return v != nil && v.finding.checks&checkPackageName != 0 }) {
		return nil
	}
	effect := removedEffect
	if added := subtractValues(c.new.PublishedNames, c.old.PublishedNames); len(added) > 0 {
		effect = newRenameBreakage(added[0]).effect
	}
	return []apiChange{summarizeDifferences(apiChange{path: packagePath, pos: after.Pos}, []difference{{name: name, effect: effect}})}
}

// summarizeDifferences names the first difference in the verdict, and all of them in the values that the change's id covers.
func summarizeDifferences(change apiChange, differences []difference) apiChange {
	var names, effects []string
	for _, d := range differences {
		names, effects = append(names, d.name), append(effects, strings.ReplaceAll(d.effect, "`", ""))
	}
	change.before, change.after = strings.Join(names, ", "), strings.Join(slices.Compact(effects), "; ")
	change.verdict = diff.Verdict{Symbol: differences[0].name, Effect: differences[0].effect}
	if len(differences) > 1 {
		change.verdict.Effect += " (1 of " + strconv.Itoa(len(differences)) + " differences)"
	}
	return change
}

func describeResidualChange(_ *consumer, change apiChange) diff.Change {
	return diff.Change{
		Rule: sdkAPIChangedRule.ID, Upgrade: "Update the code that uses it.",
		Message: "In the SDK, " + diff.Code(change.verdict.Symbol) + " " + change.verdict.Effect + ".",
	}
}
