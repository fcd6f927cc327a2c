package lazy

import "sync"

// Map builds the value of each key once. The zero value is ready, and safe for concurrent use.
type Map[K comparable, V any] struct{ entries sync.Map }

type entry[V any] struct {
	once  sync.Once
	value V
}

// Get returns the key's value, which the first call builds while any others wait.
func (m *Map[K, V]) Get(key K, build func() V) V {
	stored, known := m.entries.Load(key)
	if !known {
		stored, _ = m.entries.LoadOrStore(key, new(entry[V]))
	}
	e := stored.(*entry[V])
	e.once.Do(func() { e.value = build() })
	return e.value
}
