package compare

import (
	"slices"

	"github.com/schemagen/schemagen/diff"
	"github.com/schemagen/schemagen/model"
)

// The paths to a shared shape can double at every level. One owner visits a shape at most
// maxFoldedVisits times, and only once after the whole walk has made maxTotalFoldedVisits.
const (
	maxFoldedVisits      = 2048
	maxTotalFoldedVisits = 200_000
)

// foldedVisit holds all that the findings inside a field depend on, apart from its path and annotations.
type foldedVisit struct {
	fieldName                                       string
	before, after                                   *model.Shape
	isInput, isOutput, insideRename, insideReadOnly bool
}

// tryFoldedVisit reports whether the walk should enter the shapes of parent. A path with edited annotations is always entered.
func (w *walker) tryFoldedVisit(parent *pair, before, after *model.Shape) bool {
	s := &parent.old
	if s.field == nil || s.isPulumi() || !s.owner.Folded() || w.editedPaths[s.path] || w.editedPaths[parent.new.path] {
		return true
	}
	if before.Digest == after.Digest {
		return false
	}
	if w.foldedVisits == nil {
		w.foldedVisits = map[foldedVisit]int{}
	}
	key := foldedVisit{s.field.Name, before, after, parent.isInput, parent.isOutput, parent.insideRename, parent.insideReadOnly}
	if count := w.foldedVisits[key]; count >= maxFoldedVisits || count > 0 && w.totalFoldedVisits > maxTotalFoldedVisits {
		w.truncatedOwners[s.owner] = true
		return false
	}
	w.foldedVisits[key]++
	w.totalFoldedVisits++
	return true
}

// markOwnerTruncated sets HasMorePaths on each nested change of an owner whose paths were not all visited.
func (w *walker) markOwnerTruncated(changes []diff.Change) {
	for i := range changes {
		c := &changes[i]
		c.HasMorePaths = c.HasMorePaths || slices.ContainsFunc(c.Paths, func(path diff.FieldPath) bool {
			return w.truncatedOwners[path.Owner] && getPathDepth(path.Field) > 0
		})
	}
}
