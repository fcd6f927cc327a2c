// Package xmaps has the functions on maps that the standard library lacks.
package xmaps

import "iter"

// Set stores a value, and allocates the map first if it is nil.
func Set[M ~map[K]V, K comparable, V any](m *M, key K, value V) {
	if *m == nil {
		*m = M{}
	}
	(*m)[key] = value
}

// GetOrCreate returns the value of a key. For a missing key, it stores the result of create first.
func GetOrCreate[M ~map[K]V, K comparable, V any](m *M, key K, create func() V) V {
	value, exists := (*m)[key]
	if !exists {
		value = create()
		Set(m, key, value)
	}
	return value
}

// NewSet returns a map in which each key is true.
func NewSet[K comparable](keys iter.Seq[K]) map[K]bool {
	set := map[K]bool{}
	for key := range keys {
		set[key] = true
	}
	return set
}
