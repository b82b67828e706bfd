package encode

import (
	"math/bits"
	"reflect"
	"runtime"

	"github.com/briskjson/json/internal/layout"
)

// A map from strings to small structs is read as a map to arrays of words, which needs no reflection.
// The collector does not see the pointers in those words, so they move to memory of their real type
// before any of the user's code can take them out of the map.

// A gatherFunc copies the values of the map at p to words, and reports whether list, which may be nil, has its keys.
// Then those are in found, and the values are in their order. Otherwise they are in the order of names, which it fills.
type gatherFunc func(keys *keyMemory, list *keyList, p, words layout.Pointer, found []knownKey, names []string) bool

// viewAsWords spares m reflection if values of type t are a few whole words.
func (m *reflectedMap) viewAsWords(t reflect.Type) {
	const wordSize = bits.UintSize / 8
	bySize := [...]gatherFunc{
		1: gather[[1]uint], gather[[2]uint], gather[[3]uint], gather[[4]uint], gather[[5]uint], gather[[6]uint],
		gather[[7]uint], gather[[8]uint], gather[[9]uint], gather[[10]uint], gather[[11]uint], gather[[12]uint],
	}
	if words := t.Size() / wordSize; t.Size()%wordSize == 0 && t.Align() <= wordSize && words < uintptr(len(bySize)) {
		m.gather, m.value = bySize[words], layout.ShapeOf(t)
	}
}

func gather[V any](keys *keyMemory, list *keyList, p, words layout.Pointer, found []knownKey, names []string) bool {
	m, values := layout.MapAt[string, V](p), layout.SliceAt[V](words, len(names))
	if list != nil && recall(keys, list, m, found, values) {
		return true
	}
	i := 0
	for name, v := range m {
		names[i], values[i] = name, v
		i++
	}
	return false
}

// appendGathered appends the members of the map at p, and has typed memory for their values.
func (m *reflectedMap) appendGathered(e *state, b []byte, p, values layout.Pointer, run memberRun) []byte {
	memory, n, elem := e.mapMemory(), layout.MapLen(p), run.elem
	keys, top := memory.keysFor(elem), memory.order.top
	list, names, order := e.listFor(keys, n), memory.names.take(n), memory.order.take(n)
	words := layout.Pointer(&memory.order.take((n*int(elem.size) + 7) / 8)[0])
	known := m.gather(keys, list, p, words, order, names)
	m.value.Move(values, words, n)
	runtime.KeepAlive(p)
	memory.order.top = top + n
	if known {
		b = e.appendKnown(b, order, keys.labels, values, run)
	} else {
		if list != nil {
			e.learn(keys, list, names, elem.columns)
		}
		e.arrange(order, names, elem.columns)
		b = e.appendSorted(b, names, order, values, run)
	}
	memory.order.top = top
	memory.names.top -= n
	return b
}
