package sdkdiff

import (
	"reflect"
	"slices"
	"strings"

	"github.com/schemagen/schemagen/generator"
	"github.com/schemagen/schemagen/internal/parallel"
	"github.com/schemagen/schemagen/internal/textdiff"
	"github.com/schemagen/schemagen/model"
)

// findUnchangedOwners returns, by path, the owners whose files in the SDK sdkID cannot differ: they are equal in both
// releases, have the same symbols, and mention no owner that is not. A Pulumi schema has none, since its owners share types.
func findUnchangedOwners(before, after *model.Package, sdkID string) (map[string]model.OwnerKind, error) {
	oldSettings, newSettings := *before, *after
	oldSettings.Version, oldSettings.Owners, newSettings.Version, newSettings.Owners = "", nil, "", nil
	plain := &deepComparer{}
	if after.Host != model.TerraformHost || !plain.areEqual(oldSettings, newSettings) || !plain.areEqual(before.Provider(), after.Provider()) {
		return nil, nil
	}
	releases := []*model.Package{before, after}
	symbols := make([]map[*model.Owner][]string, len(releases))
	err := parallel.Each(len(releases), func(i int) (err error) {
		symbols[i], err = listSymbolsByOwner(releases[i], sdkID)
		return err
	})
	if err != nil {
		return nil, err
	}
	textAware := &deepComparer{changedNames: map[string]bool{}}
	for _, owner := range slices.Concat(before.Owners, after.Owners) {
		old, next := before.Find(owner.Kind, owner.Name), after.Find(owner.Kind, owner.Name)
		if !plain.areEqual(old, next) || !slices.Equal(symbols[0][old], symbols[1][next]) {
			textAware.changedNames[owner.Name] = true
		}
	}
	unchanged := map[string]model.OwnerKind{}
	for _, old := range before.Owners {
		if old.Kind != model.Provider && textAware.areEqual(old, after.Find(old.Kind, old.Name)) {
			unchanged[old.Path()] = old.Kind
		}
	}
	return unchanged, nil
}

// listSymbolsByOwner returns what the symbols of each owner take from the rest of the package.
func listSymbolsByOwner(pkg *model.Package, sdkID string) (map[*model.Owner][]string, error) {
	apis, err := generator.DescribeAPIs(pkg, sdkID)
	if err != nil {
		return nil, err
	}
	byOwner := map[*model.Owner][]string{}
	for _, symbol := range apis[0].ListSymbols() {
		parts := byOwner[symbol.Origin.Owner]
		parts = append(parts, symbol.Origin.Path, symbol.Module, symbol.Self, symbol.Inputs, symbol.Outputs, symbol.Token, symbol.Variant)
		// A type can be shared with another owner, which then declares it.
		for _, reference := range symbol.ListReferences() {
			if reference != nil && reference.Origin.Owner != symbol.Origin.Owner {
				parts = append(parts, reference.Module, reference.Self, reference.Inputs, reference.Variant)
			}
		}
		byOwner[symbol.Origin.Owner] = parts
	}
	return byOwner, nil
}

// deepComparer compares any two values of the model, so a field that the model gains is never overlooked.
type deepComparer struct {
	// changedNames holds the names that a text must not mention.
	changedNames map[string]bool
	results      map[[2]uintptr]bool
}

func (c *deepComparer) areEqual(a, b any) bool {
	return c.areValuesEqual(reflect.ValueOf(a), reflect.ValueOf(b))
}

func (c *deepComparer) areValuesEqual(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.String:
		return a.String() == b.String() && !c.mentionsChangedName(a.String())
	case reflect.Pointer:
		return c.arePointersEqual(a, b)
	case reflect.Struct:
		return a.Type() == reflect.TypeFor[model.Position]() || matchesAll(a.NumField(), func(i int) bool { return c.areValuesEqual(a.Field(i), b.Field(i)) })
	case reflect.Slice:
		return a.Len() == b.Len() && matchesAll(a.Len(), func(i int) bool { return c.areValuesEqual(a.Index(i), b.Index(i)) })
	case reflect.Map:
		keys := a.MapKeys()
		return a.Len() == b.Len() && matchesAll(len(keys), func(i int) bool {
			return b.MapIndex(keys[i]).IsValid() && c.areValuesEqual(a.MapIndex(keys[i]), b.MapIndex(keys[i]))
		})
	}
	return a.Comparable() && b.Comparable() && a.Equal(b)
}

// arePointersEqual compares a shared shape once. One that holds itself counts as changed.
func (c *deepComparer) arePointersEqual(a, b reflect.Value) bool {
	if a.IsNil() || b.IsNil() {
		return a.IsNil() == b.IsNil()
	}
	key := [2]uintptr{a.Pointer(), b.Pointer()}
	if _, seen := c.results[key]; !seen {
		if c.results == nil {
			c.results = map[[2]uintptr]bool{}
		}
		c.results[key] = false
		c.results[key] = c.areValuesEqual(a.Elem(), b.Elem())
	}
	return c.results[key]
}

func (c *deepComparer) mentionsChangedName(text string) bool {
	if len(c.changedNames) == 0 {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !textdiff.IsIdentifierByte(byte(r)) }) {
		if c.changedNames[word] {
			return true
		}
	}
	return c.changedNames[text] && text != ""
}

func matchesAll(count int, predicate func(int) bool) bool {
	for i := range count {
		if !predicate(i) {
			return false
		}
	}
	return true
}
