package types

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/briskjson/json/internal/layout"
)

// A Cache is an open-addressed table that only grows. The zero Cache is ready, and safe for concurrent use.
type Cache[V any] struct {
	table   atomic.Pointer[table[V]]
	writing sync.Mutex
	count   int
}

type table[V any] struct {
	slots []atomic.Pointer[entry[V]] // a power of two, at most half full
	shift int
}

type entry[V any] struct {
	key   layout.TypeWord
	value *V
}

// Get returns the value stored for key, or nil.
func (c *Cache[V]) Get(key layout.TypeWord) *V {
	t := c.table.Load()
	if t == nil {
		return nil
	}
	for i := int(key.Hash() >> (t.shift & 63)); ; i = (i + 1) & (len(t.slots) - 1) {
		e := t.slots[i].Load()
		if e == nil {
			return nil
		}
		if e.key == key {
			return e.value
		}
	}
}

// Put publishes value, which must not change afterwards, and returns it; if key has a value already,
// that one stays and is returned.
func (c *Cache[V]) Put(key layout.TypeWord, value *V) *V {
	c.writing.Lock()
	defer c.writing.Unlock()
	if earlier := c.Get(key); earlier != nil {
		return earlier
	}
	c.count++
	t := c.table.Load()
	if t == nil || 2*c.count > len(t.slots) {
		t = t.grown()
	}
	t.insert(&entry[V]{key, value})
	c.table.Store(t)
	return value
}

func (t *table[V]) grown() *table[V] {
	var old []atomic.Pointer[entry[V]]
	if t != nil {
		old = t.slots
	}
	size := max(64, 2*len(old))
	bigger := &table[V]{make([]atomic.Pointer[entry[V]], size), 64 - bits.TrailingZeros(uint(size))}
	for i := range old {
		if e := old[i].Load(); e != nil {
			bigger.insert(e)
		}
	}
	return bigger
}

func (t *table[V]) insert(e *entry[V]) {
	i := int(e.key.Hash() >> t.shift)
	for t.slots[i].Load() != nil {
		i = (i + 1) & (len(t.slots) - 1)
	}
	t.slots[i].Store(e)
}
