package compare

import (
	"slices"
	"strings"
)

// resolvePath returns the field at a constraint's path, which starts inside s, or nil.
func (s *side) resolvePath(path string) *side {
	for strings.HasPrefix(path, "../") && s != nil {
		path, s = path[len("../"):], s.parent
	}
	for name := range strings.SplitSeq(path, ".") {
		if s == nil || s.getShape() == nil || s.getShape().Field(name) == nil {
			return nil
		}
		s = new(s.newChild(s.getShape().Field(name)))
	}
	return s
}

// listsField reports whether one of paths, which start inside s, leads to field.
func (s *side) listsField(paths []string, field *side) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		// The suffix avoids resolving every member of a large group.
		if !strings.HasSuffix(path, field.field.Name) {
			return false
		}
		resolved := s.resolvePath(path)
		return resolved != nil && resolved.path == field.path
	})
}

func (s *side) declaresConflict(other *side) bool {
	return s.parent.listsField(s.facts.GetConstraints().ConflictsWith, other)
}

// areExclusive reports whether the release of a and b rejects a configuration that sets both.
func areExclusive(a, b *side) bool {
	if a.declaresConflict(b) || b.declaresConflict(a) {
		return true
	}
	for parent := a.parent; parent != nil; parent = parent.parent {
		for _, group := range parent.facts.GetConstraints().ExactlyOneOf {
			if parent.listsField(group, a) && parent.listsField(group, b) {
				return true
			}
		}
	}
	return false
}

// isRequiredIn reports whether s is set in every configuration that has ancestor.
func (s *side) isRequiredIn(ancestor *side) bool {
	for ; s.field != nil && !strings.HasPrefix(ancestor.path+".", s.path+"."); s = s.parent {
		if !s.isRequired {
			return false
		}
	}
	return true
}

// impliesAtLeastOne reports whether every valid old configuration sets a member of group.
// A member that the new release lacks is ignored, since its removal is a change of its own.
func (p *pair) impliesAtLeastOne(group []string) bool {
	constraints := p.old.facts.GetConstraints()
	isSubset := func(oldGroup []string) bool {
		return !slices.ContainsFunc(subtractValues(oldGroup, group), func(path string) bool { return p.new.resolvePath(path) != nil })
	}
	return slices.ContainsFunc(constraints.AtLeastOneOf, isSubset) || slices.ContainsFunc(constraints.ExactlyOneOf, isSubset) ||
		slices.ContainsFunc(group, func(path string) bool {
			member := p.old.resolvePath(path)
			return member != nil && member.isRequiredIn(&p.old)
		})
}

// impliesAtMostOne reports whether the release of s rejects every configuration that sets two members of group.
func (s *side) impliesAtMostOne(group []string) bool {
	existing := slices.DeleteFunc(slices.Clone(group), func(path string) bool {
		member := s.resolvePath(path)
		return member == nil || !member.isInputField
	})
	if slices.ContainsFunc(s.facts.GetConstraints().ExactlyOneOf, func(oldGroup []string) bool { return len(subtractValues(existing, oldGroup)) == 0 }) {
		return true
	}
	for i, first := range existing {
		for _, second := range existing[:i] {
			if !areExclusive(s.resolvePath(first), s.resolvePath(second)) {
				return false
			}
		}
	}
	return true
}
