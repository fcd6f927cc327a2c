// Package folding names the repeated shapes of a large owner, for every runtime.
package folding

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// Folds holds the name of each folded type of one owner.
type Folds map[model.FoldKey][]string

// Name returns the words that follow the owner's name in the name of f's folded type, each
// written like a field. It returns nil when f is not folded, and so is named by its path.
func (folds Folds) Name(f *model.Field) []string {
	if len(folds) == 0 || f.Shape() == nil {
		return nil
	}
	return folds[f.FoldKey()]
}

// FoldShapes finds the repeated shapes of a large owner, and returns nil for any other.
//
// A folded type is named for its field and not for a path, so the name is stable when uses are added.
// Where one field name has several shapes, the one nearest the owner has the plain name;
// the others add the field that holds their nearest use, and then a number.
func FoldShapes(owner *model.Owner) Folds {
	if !owner.Folded() {
		return nil
	}
	groups := groupFields(owner.Body)
	folds, taken := Folds{}, map[string]bool{}
	for _, g := range groups {
		if !g.isRepeated {
			taken[strings.Join(g.path, "_")] = true
		}
	}
	// Plain names go first, so that a qualified name never takes one.
	for _, name := range []func(*fieldGroup) []string{formatPlainName, formatQualifiedName} {
		for _, g := range groups {
			if words := name(g); g.isRepeated && folds[g.key] == nil && !taken[strings.Join(words, "_")] {
				folds[g.key], taken[strings.Join(words, "_")] = words, true
			}
		}
	}
	var numbers casing.Counter
	for _, g := range groups {
		if !g.isRepeated || folds[g.key] != nil {
			continue
		}
		base := strings.Join(formatQualifiedName(g), "_")
		suffix := strconv.Itoa(numbers.Next(base, 2, func(number int) bool { return !taken[base+"_"+strconv.Itoa(number)] }))
		folds[g.key], taken[base+"_"+suffix] = append(formatQualifiedName(g), suffix), true
	}
	return folds
}

// fieldGroup is all the uses of one key.
type fieldGroup struct {
	key   model.FoldKey
	shape *model.Shape
	// path is the use nearest the owner.
	path       []string
	isRepeated bool
}

func formatPlainName(g *fieldGroup) []string { return []string{g.key.Field} }

func formatQualifiedName(g *fieldGroup) []string { return slices.Clone(g.path[max(0, len(g.path)-2):]) }

// groupFields lists the groups beneath a body, nearest first. It opens each group once, however often it is used.
func groupFields(body *model.Shape) []*fieldGroup {
	groups := []*fieldGroup{{shape: body}}
	byKey := map[model.FoldKey]*fieldGroup{}
	var markRepeated func(g *fieldGroup)
	markRepeated = func(g *fieldGroup) {
		if g == nil || g.isRepeated {
			return
		}
		g.isRepeated = true
		for _, f := range g.shape.Fields {
			if f.Shape() != nil {
				markRepeated(byKey[f.FoldKey()])
			}
		}
	}
	var seenAgain []*fieldGroup
	for i := 0; i < len(groups); i++ {
		for _, f := range groups[i].shape.Fields {
			if f.Shape() == nil {
				continue
			}
			if g := byKey[f.FoldKey()]; g != nil {
				seenAgain = append(seenAgain, g)
				continue
			}
			g := &fieldGroup{key: f.FoldKey(), shape: f.Shape(), path: append(slices.Clip(groups[i].path), f.Name)}
			byKey[g.key], groups = g, append(groups, g)
		}
	}
	for _, g := range seenAgain {
		markRepeated(g)
	}
	groups = groups[1:]
	// Among equally near shapes the largest leads, which depends less on its siblings' names than their order does.
	slices.SortStableFunc(groups, func(a, b *fieldGroup) int {
		return cmp.Or(len(a.path)-len(b.path), b.shape.Size-a.shape.Size)
	})
	return groups
}
