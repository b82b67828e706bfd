package encode

import (
	"sync"

	"github.com/briskjson/json/internal/layout"
)

// mapMemory is the part of a state that maps need.
type mapMemory struct {
	names  stack[string] // also holds string values
	order  stack[uint64] // also holds 64-bit values and knownKeys
	digits stack[byte]   // the text of names that are no strings; also holds 8-bit values

	anys     stack[any]
	slices   stack[layout.Slice]
	pointers stack[layout.Pointer]
	words32  stack[uint32]

	keys keyMemory
}

// largeMapMemories holds those with a large stack. No state keeps one, so only calls with maps keep it alive.
var largeMapMemories sync.Pool // of *mapMemory

func (e *state) mapMemory() *mapMemory {
	if !e.usedMaps {
		e.startMaps()
	}
	return e.maps
}

//go:noinline
func (e *state) startMaps() {
	e.usedMaps = true
	if e.maps == nil {
		e.maps, _ = largeMapMemories.Get().(*mapMemory)
		if e.maps == nil {
			e.maps = new(mapMemory)
		}
	}
}

// releaseMaps ends the use of the state's mapMemory for a value.
func (e *state) releaseMaps() {
	e.usedMaps = false
	if e.maps.reset() {
		largeMapMemories.Put(e.maps)
		e.maps = nil
	}
}

// reset drops every reference to the user's data, and the large stacks that were of little use.
// It reports whether a large one stays. Invariant: all that was taken has been given back.
func (m *mapMemory) reset() (large bool) {
	m.keys.makeRoom()
	if len(m.names.items)|len(m.order.items)|len(m.digits.items)|len(m.words32.items)|
		len(m.anys.items)|len(m.slices.items)|len(m.pointers.items) < smallStack {
		m.names.reset()
		m.anys.reset()
		m.slices.reset()
		m.pointers.reset()
		return false
	}
	for _, stays := range [...]bool{
		m.names.trim(), m.order.trim(), m.digits.trim(), m.words32.trim(), m.anys.trim(), m.slices.trim(), m.pointers.trim(),
	} {
		large = large || stays
	}
	return large
}

// keysFor returns the key lists of the maps whose values have the plan elem.
func (m *mapMemory) keysFor(elem *plan) *keyMemory {
	if elem.columns != nil {
		return &elem.columns.keys
	}
	return &m.keys
}
