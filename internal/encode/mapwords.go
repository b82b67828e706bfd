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

// A gatherFunc copies the values of the map at p to words. If set has the map's shape it returns the keys,
// and the values are in their order. Otherwise they are in the order of names, which it fills.
type gatherFunc func(set *shapeSet, p, words layout.Pointer, names []string) []knownKey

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

func gather[V any](set *shapeSet, p, words layout.Pointer, names []string) []knownKey {
	m, values := layout.MapAt[string, V](p), layout.SliceAt[V](words, len(names))
	keys := recall(set, m, values)
	if keys == nil {
		i := 0
		for name, v := range m {
			names[i], values[i] = name, v
			i++
		}
	}
	return keys
}

// appendGathered is a membersFunc that has typed memory for the values.
func (m *reflectedMap) appendGathered(e *state, b []byte, elem *plan, p, values layout.Pointer, before byte, depth int) []byte {
	memory, n := e.mapMemory(), layout.MapLen(p)
	shapes, top := memory.shapesFor(elem), memory.order.top
	recent, names := shapes.ofSize(n), memory.names.take(n)
	words := layout.Pointer(&memory.order.take((n*int(elem.size) + 7) / 8)[0])
	keys := m.gather(recent, p, words, names)
	m.value.Move(values, words, n)
	runtime.KeepAlive(p)
	if memory.order.top = top; keys != nil {
		b = e.appendKnown(b, keys, values, elem, before, depth)
	} else {
		order := memory.order.take(n)
		if e.arrange(order, names, elem.columns); recent.wantsToLearn() && shapes.hasRoom(n) {
			shapes.learn(recent, names, order, e.escapeHTML)
		}
		b = e.appendSorted(b, names, order, values, elem, before, depth)
	}
	memory.order.top = top
	memory.names.top -= n
	return b
}
