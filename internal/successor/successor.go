// Package successor finds what replaces a removed or deprecated field or owner.
//
// The sources are tried in order of authority, and a successor always exists in the new release.
package successor

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/schemagen/schemagen/model"
)

// Source specifies where a successor comes from.
type Source uint8

// The sources, in order of authority.
const (
	Declared Source = iota
	DeprecationMessage
	Docs
	UpgradeGuide
	// Structure is an inference from names and types, which no source states.
	Structure
)

// Target is an owner of the new release, or the field at a dotted Path in it.
type Target struct {
	Owner *model.Owner
	Path  string
}

// Address returns the target in the form of a change's path.
func (t Target) Address() string { return strings.TrimSuffix(t.Owner.Path()+"."+t.Path, ".") }

// Result is a successor.
type Result struct {
	Source Source
	// Targets is never empty. It has several members when a field was split, or has alternatives.
	Targets []Target
	// IsEquivalent is set when the old value keeps its meaning in the only target, after Inverted and Values.
	IsEquivalent bool
	// IsWrapped marks an equivalent whose value is a list of the old one.
	IsWrapped  bool
	IsInverted bool
	Values     []model.ValueMapping
}

// Finder searches two releases. It is safe for concurrent use.
type Finder struct {
	before, after *model.Package
	guideSections func() map[ownerKey][]string
}

// NewFinder returns a finder for the upgrade from before to after.
func NewFinder(before, after *model.Package) *Finder {
	return &Finder{before, after, sync.OnceValue(func() map[ownerKey][]string { return indexGuides(before, after.Documents) })}
}

// Field locates a field of the old release, and the path that it has or would have in the new one.
type Field struct {
	OldOwner, NewOwner *model.Owner
	OldPath, NewPath   string
}

// fieldQuery is a [Field] with its declarations. current is nil when the field was removed.
type fieldQuery struct {
	Field
	*Finder
	oldField, newField *model.Field
}

// FindField returns the successor of a field, or nil.
func (f *Finder) FindField(field Field) *Result {
	q := &fieldQuery{field, f, field.OldOwner.Body.FieldAt(field.OldPath), field.NewOwner.Body.FieldAt(field.NewPath)}
	if q.oldField == nil {
		return nil
	}
	oldFacts := q.OldOwner.Resolve(q.OldPath, q.oldField)
	var newFacts model.Resolved
	var newMessage string
	if q.newField != nil {
		newFacts, newMessage = q.NewOwner.Resolve(q.NewPath, q.newField), q.newField.Deprecation.Message
	}
	for _, declared := range []*model.Successor{f.after.FindSuccessor(q.NewOwner.Kind, q.NewOwner.Name, q.NewPath), newFacts.Successor, oldFacts.Successor} {
		if declared != nil && q.NewOwner.Body.FieldAt(declared.Path) != nil {
			return &Result{Source: Declared, Targets: []Target{{q.NewOwner, declared.Path}}, IsEquivalent: true, IsInverted: declared.Inverted, Values: declared.Values}
		}
	}
	isDeprecated := q.oldField.Deprecation.Deprecated || q.newField != nil
	passages := []passage{{DeprecationMessage, newMessage, true}, {DeprecationMessage, q.oldField.Deprecation.Message, true}}
	for _, description := range []string{newFacts.Description, oldFacts.Description, q.oldField.Description} {
		passages = append(passages, passage{Docs, description, isDeprecated || mentionsRemoval(description)})
	}
	passages = append(passages, listPagePassages(q.OldOwner, false)...)
	for _, section := range f.guideSections()[ownerKey{q.OldOwner.Kind, q.OldOwner.Name}] {
		passages = append(passages, passage{UpgradeGuide, section, false})
	}
	for i, p := range passages {
		if targets, isRename := readPassage(p, q); targets != nil {
			// The guide is written last, and may choose among the candidates that the old release named.
			for _, later := range passages[i+1:] {
				if len(targets) == 1 || later.source != UpgradeGuide {
					continue
				} else if chosen, _ := readPassage(later, q); len(chosen) == 1 && slices.Contains(targets, chosen[0]) {
					p, targets = later, chosen
				}
			}
			return q.newResult(p.source, q.refineTargets(targets), isRename)
		}
	}
	if targets := q.inferTargets(); targets != nil {
		return q.newResult(Structure, targets, false)
	}
	return nil
}

// FindOwner returns the stated successor of an owner of the old release, or nil.
func (f *Finder) FindOwner(old *model.Owner) *Result {
	current := cmp.Or(f.after.Find(old.Kind, old.Name), old)
	for _, declared := range []*model.Successor{f.after.FindSuccessor(old.Kind, old.Name, ""), current.ResolveSelf().Successor, old.ResolveSelf().Successor} {
		if declared == nil {
			continue
		}
		// A successor is a name, or a path as in an override's label.
		if owner := f.after.Find(old.Kind, strings.TrimPrefix(declared.Path, old.Kind.Info().PathPrefix)); owner != nil {
			return &Result{Source: Declared, Targets: []Target{{Owner: owner}}, IsEquivalent: true}
		}
	}
	passages := []passage{{DeprecationMessage, current.Deprecation.Message, true}, {DeprecationMessage, old.Deprecation.Message, true}}
	passages = append(append(passages, listPagePassages(current, true)...), listPagePassages(old, true)...)
	for _, section := range f.guideSections()[ownerKey{old.Kind, old.Name}] {
		passages = append(passages, passage{UpgradeGuide, section, current == old})
	}
	for _, p := range passages {
		if targets, _ := readPassage(p, &ownerQuery{f, old}); targets != nil {
			targets[0] = f.findRelatedOwner(old, targets[0])
			isEquivalent := len(targets) == 1 && targets[0].Path == "" && acceptsSameInputs(old.Body, targets[0].Owner.Body)
			return &Result{Source: p.source, Targets: targets, IsEquivalent: isEquivalent}
		}
	}
	return nil
}

// findRelatedOwner returns new_iam_policy for old_iam_policy, whose docs often name only the successor of old.
func (f *Finder) findRelatedOwner(old *model.Owner, target Target) Target {
	nameWords := strings.Split(old.Name, "_")
	for start := 2; start < len(nameWords)-1 && target.Path == ""; start++ {
		if owner := f.after.Find(old.Kind, target.Owner.Name+"_"+strings.Join(nameWords[start:], "_")); owner != nil && owner.Name != old.Name {
			return Target{Owner: owner}
		}
	}
	return target
}

// listPagePassages returns the owner's summary and notes. With isAboutOwner, those that announce a removal are about it.
func listPagePassages(owner *model.Owner, isAboutOwner bool) []passage {
	texts := []string{owner.Summary()}
	if owner.Page != nil {
		for _, note := range owner.Page.Notes {
			texts = append(texts, note.Text)
		}
	}
	var passages []passage
	for _, text := range texts {
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			if mentionsRemoval(paragraph) {
				passages = append(passages, passage{Docs, paragraph, isAboutOwner})
			}
		}
	}
	return passages
}

// listFields returns the fields inside the field at path, or inside the owner when path is empty.
func listFields(owner *model.Owner, path string) []*model.Field {
	if path == "" {
		return owner.Body.Fields
	}
	if parent := owner.Body.FieldAt(path); parent != nil && parent.Shape() != nil {
		return parent.Shape().Fields
	}
	return nil
}

func getParentPath(path string) string { return path[:max(0, strings.LastIndexByte(path, '.'))] }
