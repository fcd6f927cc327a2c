package casing

import (
	"maps"
	"strconv"
	"strings"
)

// Set allocates names that differ from one another. The zero Set is empty and is case-sensitive.
// It is not safe for concurrent use.
type Set struct {
	// IgnoreCase makes names that differ only by case the same name, as file systems do.
	IgnoreCase bool

	reservedNames map[string]struct{}
	suffixCounter Counter
}

func (s *Set) getKey(name string) string {
	if s.IgnoreCase {
		return strings.ToLower(name)
	}
	return name
}

// Has reports whether a name is taken.
func (s *Set) Has(name string) bool {
	_, isTaken := s.reservedNames[s.getKey(name)]
	return isTaken
}

// Add takes a name, and reports whether it was free.
func (s *Set) Add(name string) bool {
	if s.reservedNames == nil {
		s.reservedNames = map[string]struct{}{}
	}
	count := len(s.reservedNames)
	s.reservedNames[s.getKey(name)] = struct{}{}
	return len(s.reservedNames) > count
}

// Grow allocates capacity for count more names.
func (s *Set) Grow(count int) {
	taken := make(map[string]struct{}, len(s.reservedNames)+count)
	maps.Copy(taken, s.reservedNames)
	s.reservedNames = taken
}

// Reserve takes names that must never be allocated.
func (s *Set) Reserve(names ...string) {
	for _, name := range names {
		s.Add(name)
	}
}

// ReserveUnique takes and returns the first free one of name, name2, name3 and so on.
func (s *Set) ReserveUnique(name string) string {
	if s.Add(name) {
		return name
	}
	return name + strconv.Itoa(s.suffixCounter.Next(s.getKey(name), 2, func(number int) bool { return s.Add(name + strconv.Itoa(number)) }))
}
