package encode

import (
	"math/bits"
	"slices"

	"github.com/briskjson/json/internal/layout"
)

// The maps of one document tend to share their keys. A shape is a sorted list of keys with their labels.
// If a map is as long as a shape and has each of its keys, it needs no iterating, sorting or escaping.
// Shapes last for one call, or from row to row.

const (
	shapeSets    = 64      // a map's length picks the set
	shapesPerSet = 4       // kept in order of last use
	maxKnownKeys = 1 << 15 // over all shapes; then learning stops
	maxKnownText = 1 << 20 // the same for the bytes of names that are copied
	freeMisses   = 8       // in a row, before a set starts to rest
	maxRest      = 256     // maps that a resting set lets pass
)

type knownKey struct {
	name  string
	label label
	width int // of the label; 0 if the name fits none
}

type shape struct {
	keys  []knownKey
	probe int // the key that was missing last time, and is tried first
}

// A shapeSet holds the recent shapes of some lengths. Where they keep missing it rests, for twice as
// many maps each time, so that maps with ever new keys cost next to nothing more than sorting.
type shapeSet struct {
	shapes [shapesPerSet]shape
	misses int
	rest   int
	met    bool // a map has come here before
}

type shapeMemory struct {
	sets   [shapeSets]shapeSet
	filled uint64     // a bit for each set that a map has come to
	keys   []knownKey // only appended to, so a shape stays valid while nested maps replace it

	lasting bool   // the shapes outlast the call, and so need names of their own: the user's may be borrowed
	text    []byte // of those names
	full    bool   // a shape has found no room

	scratch [8 * labelSize]byte
}

func (m *shapeMemory) ofSize(n int) *shapeSet {
	i := uint(n) % shapeSets
	m.filled |= 1 << i
	return &m.sets[i]
}

func (m *shapeMemory) reset() {
	for ; m.filled != 0; m.filled &= m.filled - 1 {
		m.sets[bits.TrailingZeros64(m.filled)] = shapeSet{}
	}
	if len(m.keys) > 0 {
		clear(m.keys)
		m.keys, m.text, m.full = m.keys[:0], m.text[:0], false
	}
}

// renew prepares m for the next row. If it is full it starts over, since the rows may have moved on.
func (m *shapeMemory) renew() {
	if m.lasting = true; m.full {
		m.reset()
	}
}

// recall returns the keys of m if set has its shape, and then has stored the values in their order.
func recall[V any](set *shapeSet, m map[string]V, values []V) []knownKey {
	if set.rest > 0 {
		return nil
	}
shapes:
	for way := range set.shapes {
		s := &set.shapes[way]
		keys, i := s.keys, s.probe
		if len(keys) != len(values) {
			continue
		}
		for range keys {
			v, found := m[keys[i].name]
			if !found {
				s.probe = i
				continue shapes
			}
			values[i] = v
			if i++; i == len(keys) {
				i = 0
			}
		}
		if way > 0 {
			set.shapes[way-1], *s = *s, set.shapes[way-1]
		}
		set.misses = max(set.misses-1, 0)
		return keys
	}
	return nil
}

// wantsToLearn counts a map that was not recalled, and reports whether to remember its shape.
// The first is never remembered: it may be the only one.
func (s *shapeSet) wantsToLearn() bool {
	switch {
	case !s.met:
		s.met = true
		return false
	case s.rest > 0:
		s.rest--
		return false
	}
	s.misses = min(s.misses+2, 2*(freeMisses+bits.Len(maxRest)-1))
	if excess := s.misses/2 - freeMisses; excess > 0 {
		s.rest = 1 << excess
	}
	return true
}

func (m *shapeMemory) hasRoom(keys int) bool {
	if len(m.keys)+keys <= maxKnownKeys && len(m.text) <= maxKnownText {
		return true
	}
	m.full = len(m.keys) > 0
	return false
}

// learn puts the shape of names, sorted by order, at the front of set, and returns its keys.
func (m *shapeMemory) learn(set *shapeSet, names []string, order []uint64, escapeHTML bool) []knownKey {
	start := len(m.keys)
	m.keys = slices.Grow(m.keys, len(order))[:start+len(order)]
	keys := m.keys[start:]
	for n, i := range order {
		k := &keys[n]
		if k.name = names[i]; m.lasting {
			m.text = append(m.text, k.name...)
			k.name = layout.String(m.text[len(m.text)-len(k.name):])
		}
		if len(k.name) < labelSize {
			k.width = k.label.set(appendLabel(m.scratch[:0], ',', k.name, escapeHTML))
		}
	}
	copy(set.shapes[1:], set.shapes[:])
	set.shapes[0] = shape{keys: keys}
	return keys
}
