package casing

import (
	"slices"
	"strconv"
)

// StemSet is a [Set] for names that are taken in groups: one stem with several suffixes. A large package
// has a million such names, so a group is stored whole until another name has the same root.
// A root is a name without its trailing Words. Equal names have equal roots, so Words affects only speed.
type StemSet struct {
	// Words are what most suffixes are made of. Each has one capital, which is its first letter.
	Words []string

	names         Set
	suffixCounter Counter
	// groups has an entry for the root of every name that is taken. An entry without suffixes has its names in names.
	groups map[string]nameGroup
}

type nameGroup struct {
	stem     string
	suffixes []string
}

// Grow allocates capacity for count groups in an empty set.
func (s *StemSet) Grow(count int) {
	if s.groups == nil {
		s.groups = make(map[string]nameGroup, count)
	}
}

func (s *StemSet) findRoot(name string) string {
	for end := len(name) - 1; end >= 0; end-- {
		if name[end] < 'A' || name[end] > 'Z' {
			continue
		}
		if !slices.Contains(s.Words, name[end:]) {
			break
		}
		name = name[:end]
	}
	return name
}

// expandGroup moves the names that could equal name into s.names.
func (s *StemSet) expandGroup(name string) {
	s.Grow(0)
	root := s.findRoot(name)
	group := s.groups[root]
	for _, suffix := range group.suffixes {
		s.names.Add(group.stem + suffix)
	}
	s.groups[root] = nameGroup{}
}

// Has reports whether a name is taken.
func (s *StemSet) Has(name string) bool {
	s.expandGroup(name)
	return s.names.Has(name)
}

// Add takes a name, and reports whether it was free.
func (s *StemSet) Add(name string) bool {
	s.expandGroup(name)
	return s.names.Add(name)
}

// ReserveUnique is like [Set.ReserveUnique].
func (s *StemSet) ReserveUnique(name string) string {
	if s.Add(name) {
		return name
	}
	return name + strconv.Itoa(s.suffixCounter.Next(name, 2, func(number int) bool { return s.Add(name + strconv.Itoa(number)) }))
}

// AddGroup takes stem followed by each of suffixes if all are free, and reports whether they were. It retains suffixes.
func (s *StemSet) AddGroup(stem string, suffixes []string) bool {
	if len(suffixes) == 0 || s.tryStoreGroup(stem, suffixes) {
		return true
	}
	if slices.ContainsFunc(suffixes, func(suffix string) bool { return s.Has(stem + suffix) }) {
		return false
	}
	for _, suffix := range suffixes {
		s.Add(stem + suffix)
	}
	return true
}

// tryStoreGroup stores the group unexpanded if its root is new, or so far has only other suffixes of the same stem.
func (s *StemSet) tryStoreGroup(stem string, suffixes []string) bool {
	s.Grow(0)
	root := s.findRoot(stem)
	group, isUsed := s.groups[root]
	if isUsed && (group.suffixes == nil || group.stem != stem) ||
		slices.ContainsFunc(suffixes, func(suffix string) bool { return s.findRoot(suffix) != "" || slices.Contains(group.suffixes, suffix) }) {
		return false
	}
	if isUsed {
		suffixes = slices.Concat(group.suffixes, suffixes)
	}
	s.groups[root] = nameGroup{stem, suffixes}
	return true
}
