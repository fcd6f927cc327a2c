package successor

import (
	"slices"
	"strings"

	"github.com/schemagen/schemagen/internal/casing"
	"github.com/schemagen/schemagen/model"
)

// wordSet is the sorted set of stems in a name. isNegated is set when the name contains "disable".
type wordSet struct {
	stems     []string
	isNegated bool
}

// splitWords drops "enable" and "disable", which only indicate that the field is a flag.
func splitWords(name string) (w wordSet) {
	// stemLength makes "terminate" and "termination" one stem.
	const stemLength = 8
	for word := range strings.FieldsFuncSeq(casing.Snake(name), func(r rune) bool { return r == '_' || r == '.' }) {
		switch word {
		case "enable", "enabled":
		case "disable", "disabled":
			w.isNegated = true
		default:
			stem := word[:1] + strings.TrimRight(word[1:], "seiy")
			w.stems = append(w.stems, stem[:min(len(stem), stemLength)])
		}
	}
	slices.Sort(w.stems)
	w.stems = slices.Compact(w.stems)
	return w
}

func (w wordSet) countCommonWords(other wordSet) (count int) {
	for _, stem := range w.stems {
		if slices.Contains(other.stems, stem) {
			count++
		}
	}
	return count
}

func (w wordSet) includesWords(other wordSet) bool {
	return len(other.stems) > 0 && w.countCommonWords(other) == len(other.stems)
}

func (w wordSet) equalsWords(other wordSet) bool {
	return w.includesWords(other) && other.includesWords(w)
}

// inferTargets tries each structural pattern, from the most reliable. A field that still exists gets only the first two.
func (q *fieldQuery) inferTargets() []Target {
	patterns := []func() []Target{q.findSimilarlyNamedOwner, q.findMovedToChild}
	if q.newField == nil {
		patterns = append(patterns, q.findSeparateResource, q.findExtendedName, q.findMovedToParent, q.findShortenedName, q.findIdentifier, q.findSimilarName, q.findSimilarlyDescribed)
	}
	for _, find := range patterns {
		if targets := find(); targets != nil {
			return targets
		}
	}
	return nil
}

// isNew reports whether the old release lacks the field at the path of the new one.
func (q *fieldQuery) isNew(path string) bool {
	if rest, found := strings.CutPrefix(path, getParentPath(q.NewPath)); found {
		path = getParentPath(q.OldPath) + rest
	}
	return q.OldOwner.Body.FieldAt(path) == nil
}

// selectCandidates returns the fields inside scope that could replace the old one and that satisfy matches.
// A provider either adds a successor as it removes a field, or deprecates the field first.
func (q *fieldQuery) selectCandidates(scope string, matches func(field *model.Field, isNew bool) bool) (targets []Target) {
	for _, field := range listFields(q.NewOwner, scope) {
		path := model.JoinPath(scope, field.Name)
		isNew := q.isNew(path)
		isPlausible := isNew || !field.Deprecation.Deprecated && (q.oldField.Deprecation.Deprecated || q.newField != nil)
		if isPlausible && path != q.NewPath && (q.oldField.IsInput() && field.IsInput() || !q.oldField.IsInput() && (field.Computed || !field.IsInput())) && matches(field, isNew) {
			targets = append(targets, Target{q.NewOwner, path})
		}
	}
	return targets
}

func (q *fieldQuery) selectSiblings(matches func(field *model.Field, isNew bool) bool) []Target {
	return q.selectCandidates(getParentPath(q.NewPath), matches)
}

func keepUniqueMatch(targets []Target) []Target {
	if len(targets) != 1 {
		return nil
	}
	return targets
}

// findSimilarlyNamedOwner matches enable_lock to lock_enabled, and zone to zones.
func (q *fieldQuery) findSimilarlyNamedOwner() []Target {
	old := splitWords(q.oldField.Name)
	return keepUniqueMatch(q.selectSiblings(func(field *model.Field, _ bool) bool { return splitWords(field.Name).equalsWords(old) }))
}

// findMovedToChild matches cpu_core_count to cpu_options.core_count.
func (q *fieldQuery) findMovedToChild() (targets []Target) {
	parent := getParentPath(q.NewPath)
	for _, block := range listFields(q.NewOwner, parent) {
		path := model.JoinPath(parent, block.Name)
		// A block that already existed must share a word with the field.
		if block.Shape() != nil && block.IsInput() == q.oldField.IsInput() && path != q.NewPath && (q.isNew(path) || splitWords(block.Name).countCommonWords(splitWords(q.oldField.Name)) > 0) {
			targets = append(targets, q.findMoveTarget(path)...)
		}
	}
	return keepUniqueMatch(targets)
}

// findMoveTarget returns the fields of block whose words, with those of the block, make up the old name.
func (q *fieldQuery) findMoveTarget(block string) (targets []Target) {
	old, blockName := splitWords(q.oldField.Name), block[strings.LastIndexByte(block, '.')+1:]
	for _, field := range listFields(q.NewOwner, block) {
		own := splitWords(field.Name)
		isFlagOfBlock := own.stems == nil && splitWords(blockName).equalsWords(old)
		if equalElementKinds(q.oldField, field) && !field.Deprecation.Deprecated && (isFlagOfBlock || old.includesWords(own) && splitWords(blockName+"."+field.Name).includesWords(old)) {
			targets = append(targets, Target{q.NewOwner, model.JoinPath(block, field.Name)})
		}
	}
	return targets
}

// findMovedToParent matches cpu_options.core_count to cpu_options_core_count.
func (q *fieldQuery) findMovedToParent() []Target {
	parent := getParentPath(q.NewPath)
	if parent == "" {
		return nil
	}
	old := splitWords(strings.TrimPrefix(q.NewPath, getParentPath(parent)))
	return keepUniqueMatch(q.selectCandidates(getParentPath(parent), func(field *model.Field, isNew bool) bool {
		own := splitWords(field.Name)
		return isNew && own.includesWords(old) && len(own.stems) > len(splitWords(parent[len(getParentPath(parent)):]).stems)
	}))
}

// findSeparateResource matches the logging block of x_cluster to the resource x_cluster_logging or x_logging.
func (q *fieldQuery) findSeparateResource() []Target {
	if q.oldField.Shape() == nil || !q.oldField.IsInput() || q.NewOwner.Kind != model.Resource || q.OldPath != q.oldField.Name {
		return nil
	}
	prefixes := []string{q.NewOwner.Name}
	if end := strings.LastIndexByte(q.NewOwner.Name, '_'); end > len(q.after.ProviderName) {
		prefixes = append(prefixes, q.NewOwner.Name[:end])
	}
	for _, prefix := range prefixes {
		if owner := q.after.Find(model.Resource, prefix+"_"+q.oldField.Name); owner != nil && owner != q.NewOwner {
			return []Target{{Owner: owner}}
		}
	}
	return nil
}

// findExtendedName matches resolve_conflicts to resolve_conflicts_on_create and resolve_conflicts_on_update.
func (q *fieldQuery) findExtendedName() []Target {
	const maxTargets = 4
	old := splitWords(q.oldField.Name)
	targets := q.selectSiblings(func(field *model.Field, _ bool) bool {
		// One word is weak evidence for a scalar, since many names have it.
		return splitWords(field.Name).includesWords(old) && (len(old.stems) > 1 || q.oldField.Type.Innermost() != q.oldField.Type || q.oldField.Shape() != nil)
	})
	if len(targets) > maxTargets {
		return nil
	}
	return targets
}

// findShortenedName matches incident_configuration to incident.
func (q *fieldQuery) findShortenedName() []Target {
	old := splitWords(q.oldField.Name)
	return keepUniqueMatch(q.selectSiblings(func(field *model.Field, isNew bool) bool {
		own := splitWords(field.Name)
		return old.includesWords(own) && (isNew || len(own.stems) > 1 || field.Shape() != nil && len(old.stems) == 2)
	}))
}

// findIdentifier matches table_name to the one identifier that the new release added or began to require.
func (q *fieldQuery) findIdentifier() []Target {
	if !strings.HasSuffix(casing.Snake(q.oldField.Name), "_name") || !q.oldField.IsInput() {
		return nil
	}
	return keepUniqueMatch(q.selectSiblings(func(field *model.Field, isNew bool) bool {
		if !strings.HasSuffix(casing.Snake(field.Name), "_id") {
			return false
		}
		if isNew {
			return field.Required || splitWords(field.Name).countCommonWords(splitWords(q.oldField.Name)) > 0
		}
		return field.Required && !q.OldOwner.Body.FieldAt(model.JoinPath(getParentPath(q.OldPath), field.Name)).Required
	}))
}

// findSimilarName matches ebpf_data_plane to a new network_data_plane of the same type.
func (q *fieldQuery) findSimilarName() []Target {
	old := splitWords(q.oldField.Name)
	return keepUniqueMatch(q.selectSiblings(func(field *model.Field, isNew bool) bool {
		own := splitWords(field.Name)
		common := own.countCommonWords(old)
		return isNew && equalElementKinds(q.oldField, field) && common > 1 && common >= max(len(own.stems), len(old.stems))-1
	}))
}

// findSimilarlyDescribed matches a deprecated field to the one sibling that is described in the same words.
func (q *fieldQuery) findSimilarlyDescribed() []Target {
	return keepUniqueMatch(q.selectSiblings(func(field *model.Field, _ bool) bool {
		sibling := q.Field
		sibling.NewPath = model.JoinPath(getParentPath(q.NewPath), field.Name)
		return q.oldField.Deprecation.Deprecated && HasSameDescription(sibling)
	}))
}
