package v2bridge

import (
	"slices"
	"sync/atomic"
)

// A Memo keeps a value for each of a few keys, and is safe for concurrent use. A program has few sets of options,
// and comparing them in turn is much faster than hashing one.
type Memo[K comparable, V any] struct {
	entries atomic.Pointer[[]memoEntry[K, V]]
}

type memoEntry[K comparable, V any] struct {
	key   K
	value V
}

// Get returns the value for key, which it has built if there is none.
func (m *Memo[K, V]) Get(key K, build func(K) V) V {
	for {
		var entries []memoEntry[K, V]
		old := m.entries.Load()
		if old != nil {
			entries = *old
		}
		for i := range entries {
			if entries[i].key == key {
				return entries[i].value
			}
		}
		m.entries.CompareAndSwap(old, new(append(slices.Clip(entries), memoEntry[K, V]{key, build(key)})))
	}
}
