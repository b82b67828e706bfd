package encode

import (
	"reflect"
	"sync"

	"github.com/briskjson/json/internal/layout"
)

// A reflectedMap reads maps of one type through reflection, without allocating.
type reflectedMap struct {
	word    layout.TypeWord
	key     reflect.Type
	nameOf  namer
	readers sync.Pool // of *mapReader

	refusesDuplicates bool // among the names
	mayCodeKeys       bool // see codec_keys.go; nameOf may then be nil

	gather gatherFunc // if set, it replaces reflection
	value  layout.Shape
}

// A mapReader has typed memory for one key and all values of a map.
type mapReader struct {
	entries     reflect.MapIter
	key, values reflect.Value
}

// largestReader is the most bytes of values that a pooled mapReader has room for.
const largestReader = 1 << 20

func (m *reflectedMap) reader(elem reflect.Type, n int) *mapReader {
	r, _ := m.readers.Get().(*mapReader)
	if r == nil {
		r = &mapReader{key: reflect.New(m.key).Elem(), values: reflect.New(reflect.SliceOf(elem)).Elem()}
	}
	if r.values.Len() != n {
		r.values.SetLen(0)
		r.values.Grow(n)
		r.values.SetLen(n)
	}
	return r
}

// appendMembers is a membersFunc.
func (m *reflectedMap) appendMembers(e *state, b []byte, pl *plan, p layout.Pointer, before byte, depth int) []byte {
	r, run := m.reader(pl.elem.typ, layout.MapLen(p)), memberRun{pl.elem, depth, before}
	if m.gather != nil {
		b = m.appendGathered(e, b, p, r.values.UnsafePointer(), run)
	} else {
		b = m.appendReflected(e, b, p, r, run)
	}
	if uintptr(r.values.Cap())*pl.elem.size <= largestReader {
		r.values.Clear()
		m.readers.Put(r)
	}
	return b
}

func (m *reflectedMap) appendReflected(e *state, b []byte, p layout.Pointer, r *mapReader, run memberRun) []byte {
	memory, n := e.mapMemory(), layout.MapLen(p)
	names, order, digitsTop := memory.names.take(n), memory.order.take(n), memory.digits.top

	r.entries.Reset(reflect.ValueOf(layout.Pack(m.word, *layout.At[layout.Pointer](p))))
	read, anyCoded := 0, false
	for ; read < n && r.entries.Next(); read++ { // a key's method may change the map
		r.key.SetIterKey(&r.entries)
		r.values.Index(read).SetIterValue(&r.entries)
		if m.mayCodeKeys {
			var coded bool
			b, names[read], coded = e.codedName(b, r.key, m.nameOf, run.depth)
			anyCoded = anyCoded || coded
		} else {
			names[read] = m.nameOf(e, b, r.key)
		}
	}
	names, order = names[:read], order[:read]
	e.arrange(order, names, run.elem.columns)
	if anyCoded {
		e.refuseCollision(b, names, order, m.key)
	}
	if m.refusesDuplicates {
		if k := e.firstDuplicate(names, order); k >= 0 {
			e.failForDuplicate(e.appendSorted(b, names, order[:k], r.values.UnsafePointer(), run), names[order[k]], m.key)
		}
	}
	b = e.appendSorted(b, names, order, r.values.UnsafePointer(), run)

	memory.names.top -= n
	memory.order.top -= n
	memory.digits.top = digitsTop
	r.entries.Reset(reflect.Value{})
	r.key.SetZero()
	return b
}
