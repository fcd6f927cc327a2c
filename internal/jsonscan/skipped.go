package jsonscan

import (
	"maps"
	"slices"
	"sync"

	"github.com/schemagen/schemagen/model"
)

// SkippedKeys counts, by key, the members that the model cannot represent. Many goroutines may share it.
type SkippedKeys struct {
	mu     sync.Mutex
	counts map[string]int
}

// Add counts one member.
func (s *SkippedKeys) Add(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counts == nil {
		s.counts = map[string]int{}
	}
	s.counts[key]++
}

// ListNotes returns one line a key. The source, such as "a dump", describes what was being read.
func (s *SkippedKeys) ListNotes(source string) model.Diagnostics {
	var notes model.Diagnostics
	for _, key := range slices.Sorted(maps.Keys(s.counts)) {
		notes = append(notes, model.Notef("left out %d of %q: schemagen does not read this part of %s", s.counts[key], key, source))
	}
	return notes
}
