package compare

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// renameEvidence is the evidence that two names identify one element.
type renameEvidence uint8

const (
	noRenameEvidence renameEvidence = iota
	aliasEvidence
	shapeEvidence
)

// maxCandidatePairs bounds the candidates that are scored against each other. Above it, only aliases pair names.
const maxCandidatePairs = 1 << 20

// match pairs an old element with a new one. One of them is nil when the element was added or removed.
type match[T any] struct {
	before, after *T
	rename        renameEvidence
}

// matcher holds the functions with which [matchByName] identifies an element.
type matcher[T any] struct {
	name    func(*T) string
	aliases func(*T) []string
	// similarity is above zero when one element may be the other under a new name.
	similarity func(before, after *T) float64
}

// matchByName pairs two lists that are sorted by name: by name, then by alias, then by shape.
func matchByName[T any](before, after []*T, id matcher[T]) []match[T] {
	matches := make([]match[T], 0, max(len(before), len(after)))
	var removed, added []int
	mergeJoin(before, after, func(a, b *T) int { return strings.Compare(id.name(a), id.name(b)) }, func(a, b *T) {
		if b == nil {
			removed = append(removed, len(matches))
		} else if a == nil {
			added = append(added, len(matches))
		}
		matches = append(matches, match[T]{before: a, after: b})
	})
	if len(removed) == 0 || len(added) == 0 {
		return matches
	}
	link := func(from, to int, how renameEvidence) {
		if matches[from].after == nil && matches[to].after != nil {
			matches[from].after, matches[from].rename, matches[to].after = matches[to].after, how, nil
		}
	}
	removedByName := make(map[string]int, len(removed))
	for _, from := range removed {
		removedByName[id.name(matches[from].before)] = from
	}
	for _, to := range added {
		for _, alias := range id.aliases(matches[to].after) {
			if from, found := removedByName[alias]; found {
				link(from, to, aliasEvidence)
			}
		}
	}
	removed = slices.DeleteFunc(removed, func(i int) bool { return matches[i].after != nil })
	added = slices.DeleteFunc(added, func(i int) bool { return matches[i].after == nil })
	scorePair := func(i, j int) float64 { return id.similarity(matches[removed[i]].before, matches[added[j]].after) }
	for _, best := range findMutualBestMatches(len(removed), len(added), scorePair) {
		link(removed[best[0]], added[best[1]], shapeEvidence)
	}
	return slices.DeleteFunc(matches, func(m match[T]) bool { return m.before == nil && m.after == nil })
}

// findMutualBestMatches returns the row and column of each score that beats every other in its row and its column.
func findMutualBestMatches(rows, columns int, score func(row, column int) float64) (found [][2]int) {
	if rows*columns > maxCandidatePairs {
		return nil
	}
	type best struct {
		score float64
		index int
		alone bool
	}
	updateBest := func(b *best, score float64, index int) {
		if score > b.score {
			*b = best{score, index, true}
		} else if score == b.score {
			b.alone = false
		}
	}
	inRow, inColumn := make([]best, rows), make([]best, columns)
	for row := range rows {
		for column := range columns {
			s := score(row, column)
			updateBest(&inRow[row], s, column)
			updateBest(&inColumn[column], s, row)
		}
	}
	for row, b := range inRow {
		if b.alone && inColumn[b.index].alone && inColumn[b.index].index == row {
			found = append(found, [2]int{row, b.index})
		}
	}
	return found
}

var ownerMatcher = matcher[model.Owner]{
	name:    func(o *model.Owner) string { return o.Name },
	aliases: func(o *model.Owner) []string { return o.Aliases },
	similarity: func(a, b *model.Owner) float64 {
		// Many owners share a few fields, so a small overlap also needs a similar name or an equal description.
		share, common := measureOverlap(a.Body, b.Body)
		// Most identities have the same few fields, and each has its resource's name.
		if share < 0.8 || a.Kind == model.Identity {
			return 0
		}
		names, text := scoreNames(a.Name, b.Name), equalNonEmpty(a.Description, b.Description)
		if _, oldName := splitToken(a.Name); oldName != "" && strings.HasSuffix(b.Name, ":"+oldName) && common > 0 {
			return share + names + scoreEvidence(text)
		}
		if common < 3 && !(text && share == 1) && (names == 0 || common < 2) || share < 1 && names == 0 && !text {
			return 0
		}
		return share + names + scoreEvidence(text)
	},
}

var fieldMatcher = matcher[model.Field]{
	name:    func(f *model.Field) string { return f.Name },
	aliases: func(f *model.Field) []string { return f.Aliases },
	similarity: func(a, b *model.Field) float64 {
		x, y := a.Type.Innermost(), b.Type.Innermost()
		if !equalFlags(a, b) || x.Kind != y.Kind {
			return 0
		}
		names, text := scoreNames(a.Name, b.Name), equalNonEmpty(a.Description, b.Description)
		if x.Shape == nil {
			// A value may turn into a list of values, and take the plural.
			return (names + scoreEvidence(text)) * scoreEvidence(equalTypes(a.Type, b.Type) || names == 1)
		}
		share, common := measureOverlap(x.Shape, y.Shape)
		return (share + names + scoreEvidence(text)) * scoreEvidence(share >= 0.8 && (common > 1 || names > 0 || text))
	},
}

func scoreEvidence(evidence bool) float64 {
	if evidence {
		return 1
	}
	return 0
}

func equalNonEmpty(a, b string) bool { return a == b && a != "" }

// measureOverlap returns the share and the number of fields that have the same name and kind in both shapes.
func measureOverlap(a, b *model.Shape) (share float64, common int) {
	larger := max(len(a.Fields), len(b.Fields))
	if larger == 0 {
		return 1, 0
	} else if 2*min(len(a.Fields), len(b.Fields)) < larger {
		return 0, 0
	}
	mergeJoin(a.Fields, b.Fields, func(x, y *model.Field) int { return strings.Compare(x.Name, y.Name) }, func(x, y *model.Field) {
		if x != nil && y != nil && x.Type.Kind == y.Type.Kind {
			common++
		}
	})
	return float64(common) / float64(larger), common
}

// scoreNames is above zero when all the words of one name are in the other, plurals apart.
// It is the share of the longer name that they make up.
func scoreNames(a, b string) float64 {
	short, long := splitStems(a), splitStems(b)
	if strings.Join(short, "") == strings.Join(long, "") {
		return 1
	} else if len(short) > len(long) {
		short, long = long, short
	}
	if len(subtractValues(short, long)) > 0 {
		return 0
	}
	return float64(len(short)) / float64(len(long))
}

// splitStems returns the words of a name, or of the last part of a token, without their plural suffixes.
func splitStems(name string) []string {
	words := strings.FieldsFunc(casing.Snake(name[strings.LastIndexByte(name, ':')+1:]), func(r rune) bool { return r == '_' })
	for i, word := range words {
		words[i] = strings.TrimRight(word, "seiy")
	}
	return words
}
