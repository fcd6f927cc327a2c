package jsonscan

import (
	"bytes"
	"hash/maphash"

	"github.com/schemagen/schemagen/internal/lazy"
)

// Memo holds what each distinct text decodes to, and retains the texts. The zero Memo is ready for use from many goroutines.
type Memo[T any] struct {
	entries lazy.Map[uint64, memoEntry[T]]
}

type memoEntry[T any] struct {
	text  []byte
	value *T
}

var memoSeed = maphash.MakeSeed()

// Decode calls reuse with the value of an equal text, and calls decode if there is none or reuse returns false.
// decode returns nil for a result that must not be reused.
func (m *Memo[T]) Decode(text []byte, decode func() *T, reuse func(*T) bool) {
	isDecoded := false
	entry := m.entries.Get(maphash.Bytes(memoSeed, text), func() memoEntry[T] {
		isDecoded = true
		return memoEntry[T]{text, decode()}
	})
	if !isDecoded && (entry.value == nil || !bytes.Equal(entry.text, text) || !reuse(entry.value)) {
		decode()
	}
}
